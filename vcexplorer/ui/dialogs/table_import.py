"""Bringing a table into the scene: as points, or as a population."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vcexplorer.core.learning.population import MAX_ROWS
from vcexplorer.io.files import read_bytes
from vcexplorer.io.tables.columns import Reading
from vcexplorer.io.tables.points import PointTable
from vcexplorer.io.tables.populations import MAX_POPULATION_MEGABYTES, account_of
from vcexplorer.model import edits
from vcexplorer.model.populations import AnyPopulation
from vcexplorer.model.scene_state import PANES
from vcexplorer.text.errors import InputError, TooLargeError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.point_import import ask_points
from vcexplorer.ui.dialogs.population_import import TableDialog
from vcexplorer.ui.dialogs.questions import Button, ask, complain
from vcexplorer.ui.state.store import Store


def offer_as_population(parent: QWidget, too_large: TooLargeError) -> str | None:
    """The pane in which the user wants it, if any."""
    question = _(
        "{cause}\n\nUp to {limit:,} rows can be a population: two columns in Learn, or one in Convergence."
    ).format(cause=too_large, limit=MAX_ROWS)
    answer = ask(parent, question, {Button.Yes: _("Open in Learn"), Button.Open: _("Open in Convergence")})
    return {Button.Yes: "learn", Button.Open: "convergence"}.get(answer)


def ask_population(
    parent: QWidget, source: Path | str, features: int, reading: Reading | None = None
) -> AnyPopulation | None:
    """From a file, or from pasted text. None if it cannot be read or the user gives up."""
    if isinstance(source, str):
        return TableDialog(parent, source, _("the clipboard"), reading, features).ask()
    try:
        data = read_bytes(source, MAX_POPULATION_MEGABYTES)
    except InputError as error:
        complain(parent, _("Cannot open {file}.").format(file=source.name), error)
        return None
    return TableDialog(parent, data, source.name, reading, features).ask()


def use_population(store: Store, pane: str, population: AnyPopulation) -> None:
    store.look_at(pane)
    store.apply(partial(edits.with_own_population, part=pane, population=population))
    store.notice.emit(account_of(population))


def import_population(parent: QWidget, store: Store, pane: str, source: Path | str) -> None:
    if population := ask_population(parent, source, PANES[pane].population_features):
        use_population(store, pane, population)
        if isinstance(source, Path):
            store.desk.tables.append(source.resolve())


def pasted_points(parent: QWidget, store: Store, text: str) -> PointTable | None:
    """None if there are none. Too many may have been taken as a population instead."""
    try:
        return ask_points(parent, text, _("the clipboard"), Reading())
    except TooLargeError as error:
        if pane := offer_as_population(parent, error):
            import_population(parent, store, pane, text)
    except InputError as error:
        complain(parent, _("Cannot read points from {file}.").format(file=_("the clipboard")), error)
    return None
