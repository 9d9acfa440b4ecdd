"""The hypothesis sets. Each is one class, and one entry here."""

from dataclasses import fields
from typing import Any

from vcexplorer.core.decimals import quoted
from vcexplorer.core.errors import InputError
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.core.sets.boxes import Rectangles, Squares
from vcexplorer.core.sets.convex import Convex
from vcexplorer.core.sets.curves import Polynomial, TypedFeatures
from vcexplorer.core.sets.line import Intervals, PositiveRays, Rays
from vcexplorer.core.sets.perceptron import Perceptron, PerceptronAtOrigin
from vcexplorer.core.sets.polygons import Polygons
from vcexplorer.core.sets.radial import Discs, Rings
from vcexplorer.core.sets.sine import Sine
from vcexplorer.core.sets.stumps import Stumps
from vcexplorer.core.sets.table import HypothesisTable
from vcexplorer.core.text import listed
from vcexplorer.i18n import N_, _

GROUPS: dict[str, list[type[HypothesisSet]]] = {
    N_("On the line"): [PositiveRays, Rays, Intervals, Sine],
    N_("Lines and curves"): [Perceptron, PerceptronAtOrigin, Stumps, Polynomial],
    N_("Shapes"): [Rings, Discs, Squares, Rectangles, Polygons, Convex],
    N_("Your own"): [TypedFeatures, HypothesisTable],
}
SETS = {kind.id: kind for group in GROUPS.values() for kind in group}


def hypothesis_set(name: str, /, **options: Any) -> HypothesisSet:
    """The set with this id, such as `hypothesis_set("intervals", k=2)`."""
    if name not in SETS:
        message = _("There is no hypothesis set {name}. The sets are {known}.")
        raise InputError(message.format(name=quoted(name), known=listed(list(SETS))))
    for option in options.keys() - {field.name for field in fields(SETS[name])}:
        raise InputError(_("{name} has no option {option}.").format(name=name, option=quoted(option)))
    return SETS[name](**options)
