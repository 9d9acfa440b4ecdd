"""What the settings of all panes share."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from vcexplorer.core.geometry.points import MAX_POINTS, labeling
from vcexplorer.model.settings.ranges import ParameterRange
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

Rows = Annotated[tuple[tuple[Decimal, ...], ...], Meta(max_length=MAX_POINTS)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that this release does not know is an error, because saving would drop it."""

    def check(self, points: int) -> None:
        """Raise `InputError` unless the fields fit each other, and a scene with so many points."""


def check_labels(labelings: Iterable[str], size: int) -> None:
    """Raise `InputError` unless each labeling is `size` characters, all of them + or -."""
    for labels in labelings:
        if labeling(labels, size) != labels:
            raise InputError(_("Labels are + (○) and - (×), not {text}.").format(text=quoted(labels)))


class RangedSettings(Settings, frozen=True):
    """Settings with numbers that sliders set."""

    ranges: ClassVar[dict[str, ParameterRange]] = {}

    def __post_init__(self) -> None:
        for name, span in self.ranges.items():
            span.check(getattr(self, name))


class PaneSettings(RangedSettings, frozen=True):
    """A pane, as the model knows it. A field of `SceneState` registers one, and the field's name is its id."""

    title: ClassVar[str]
    group: ClassVar[str]  # Its heading in the list of panes.
    population_features: ClassVar[int] = 0  # If it takes a population, how many. Then it has a field `source`.

    @property
    def place_in_proof(self) -> tuple[str, int] | None:
        """Which of its proofs is on show, and at which step."""
        return None


@cache
def _annotations(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def checked(kind: type[Struct], name: str, value: object) -> Any:
    """The value as a document would give it back for this field. Raises `InputError` if no document could hold it."""
    if name not in _annotations(kind):
        raise InputError(_("There is no setting {name}.").format(name=quoted(name)))
    try:
        return msgspec.convert(value, _annotations(kind)[name])
    except msgspec.ValidationError as error:
        message = _("{name} cannot be {value}: {cause}")
        raise InputError(message.format(name=name, value=quoted(value), cause=error)) from None


def changed(settings: Any, path: str, value: object) -> Any:
    """With one setting changed. A dotted path reaches into the parts. It raises as `checked` does."""
    name, _dot, rest = path.partition(".")
    if rest and isinstance(part := getattr(settings, name, None), Settings):
        return replace(settings, **{name: changed(part, rest, value)})
    return replace(settings, **{name: checked(type(settings), path, value)})


# Each pane with experiments has its own, so that starting one again leaves the others as they were prepared.
Seed = Annotated[int, Meta(ge=0)]
Trials = Annotated[int, Meta(ge=0, le=200_000)]
# How many samples a figure averages, if not the usual number.
Samples = Annotated[int, Meta(ge=1, le=200_000)] | None
EPSILON_RANGE = ParameterRange("ε", 0.0001, 1, dragged=(0.01, 0.5), log=False)
SAMPLE_SIZE_RANGE = ParameterRange("N", 1, 10_000, dragged=(5, 5000), whole=True)
