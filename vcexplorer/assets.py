"""The one lookup of the files in `resources/`."""

from importlib.resources import files
from pathlib import Path


def asset(name: str) -> Path:
    return Path(str(files("vcexplorer.resources").joinpath(name)))
