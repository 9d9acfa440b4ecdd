"""Tables that the app writes."""

import csv
import io

import numpy as np

from vcexplorer.core.learning.population import Counts, Population


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return "'" + text if text.lstrip()[:1] in tuple("=+-@") or text[:1] in ("\t", "\r") else text


def as_csv(header: list[str], rows: list[list[object]]) -> bytes:
    """With a byte order mark, without which Excel garbles Chinese."""
    text = io.StringIO()
    lines = [list[object](header), *rows]
    csv.writer(text).writerows([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in lines)
    return text.getvalue().encode("utf-8-sig")


def sample_csv(population: Population, sample: tuple[Counts, Counts]) -> bytes:
    rows: list[list[object]] = []
    for counts, label, name in zip(sample, (1, -1), population.names, strict=True):
        rows += [[value, label, name] for value in np.repeat(population.values, counts).tolist()]
    return as_csv([population.feature, "label", "name"], rows)
