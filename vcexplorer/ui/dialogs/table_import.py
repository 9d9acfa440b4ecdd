"""Bringing a table into the scene: as points, or as a population."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vcexplorer.core.learning.population import MAX_ROWS, Population
from vcexplorer.io.files import read_bytes
from vcexplorer.io.tables.columns import Reading
from vcexplorer.io.tables.points import PointTable
from vcexplorer.io.tables.populations import MAX_POPULATION_MEGABYTES, account_of
from vcexplorer.model import edits
from vcexplorer.model.populations import stored
from vcexplorer.text.errors import InputError, TooLargeError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.point_import import ask_points
from vcexplorer.ui.dialogs.population_import import TableDialog
from vcexplorer.ui.dialogs.questions import Button, ask, complain
from vcexplorer.ui.state.store import Store


def offer_as_population(parent: QWidget, too_large: TooLargeError) -> bool:
    question = _("{cause}\n\nConvergence can take up to {limit:,} rows as a population. Open it there?")
    return ask(parent, question.format(cause=too_large, limit=MAX_ROWS), {Button.Open: ""}) == Button.Open


def ask_population(parent: QWidget, source: Path | str, reading: Reading | None = None) -> Population | None:
    """From a file, or from pasted text. None if it cannot be read or the user gives up."""
    if isinstance(source, str):
        return TableDialog(parent, source, _("the clipboard"), reading).ask()
    try:
        data = read_bytes(source, MAX_POPULATION_MEGABYTES)
    except InputError as error:
        complain(parent, _("Cannot open {file}.").format(file=source.name), error)
        return None
    return TableDialog(parent, data, source.name, reading).ask()


def use_population(store: Store, pane: str, population: Population) -> None:
    store.look_at(pane)
    store.apply(partial(edits.with_own_population, part=pane, own=stored(population)))
    store.notice.emit(account_of(population))


def import_population(parent: QWidget, store: Store, pane: str, source: Path | str) -> None:
    if population := ask_population(parent, source):
        use_population(store, pane, population)
        if isinstance(source, Path):
            store.desk.tables.append(source.resolve())


def pasted_points(parent: QWidget, store: Store, text: str) -> PointTable | None:
    """None if there are none. Too many may have been taken as a population instead."""
    try:
        return ask_points(parent, text, _("the clipboard"), Reading())
    except TooLargeError as error:
        if offer_as_population(parent, error):
            import_population(parent, store, "convergence", text)
    except InputError as error:
        complain(parent, _("Cannot read points from {file}.").format(file=_("the clipboard")), error)
    return None
