"""Ready-made placements, and the examples that the app opens."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from operator import add

from msgspec.structs import replace

from vcexplorer.assets import asset
from vcexplorer.core.decimals import number
from vcexplorer.core.errors import InputError
from vcexplorer.core.placements import circle, cube, grid, units
from vcexplorer.core.points import Points
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.i18n import N_
from vcexplorer.io.tables.points import read_points
from vcexplorer.model.edits import adjust, with_points
from vcexplorer.model.scene import Scene


@dataclass(frozen=True)
class Arrangement:
    name: str
    # From a number of points and a source of chance.
    build: Callable[[int, random.Random], Points]
    # The numbers of points on offer, if it is not a fixed figure.
    sizes: tuple[int, ...] = ()


def _scattered(size: int, chance: random.Random, coordinates: int) -> Points:
    rows = [[chance.randint(-400, 400) / 100 for _axis in range(coordinates)] for _point in range(size)]
    return Points(sorted(rows) if coordinates == 1 else rows)


def _fixed(name: str, rows: list[object], labels: str) -> Arrangement:
    return Arrangement(name, lambda _size, _chance: Points(rows, labels))


_FEW = (3, 4, 5, 6, 7, 8, 10, 12, 16, 20)
IN_THE_PLANE = [
    _fixed(N_("Triangle"), [(0, 2.5), (2.5, -2), (-2.5, -2)], "+-+"),
    _fixed(N_("Line"), [(-2.5, -1.5), (0, 0), (2.5, 1.5)], "+-+"),
    _fixed(N_("Square"), [(-2, 2), (2, 2), (2, -2), (-2, -2)], "+-+-"),
    _fixed(N_("Point inside a triangle"), [(0, 3), (3, -2), (-3, -2), (0.5, -0.5)], "+++-"),
    Arrangement(N_("Circle"), lambda size, _chance: circle(size), _FEW),
    Arrangement(N_("Grid"), lambda size, _chance: grid(size), (4, 9, 16, 25, 64)),
    Arrangement(N_("Random"), lambda size, chance: _scattered(size, chance, 2), (*_FEW, 64)),
]
# Here the size on offer is the number of coordinates.
IN_SPACE = [
    Arrangement(N_("d + 1 corners of a simplex"), lambda d, _chance: Points([[0] * d, *units(d)]), (3, 4, 5)),
    Arrangement(N_("A simplex and one more"), lambda d, _chance: Points([[0] * d, *units(d), [1] * d]), (3, 4, 5)),
    Arrangement(N_("Corners of a cube"), lambda d, _chance: cube(d), (3, 4, 5)),
]
ON_THE_LINE = [
    Arrangement(N_("Evenly spaced"), lambda size, _chance: Points(range(1, size + 1)), (1, 2, *_FEW)),
    _fixed(N_("With a tie"), [1, 2, 2, 3], "-+--"),
    Arrangement(N_("Doubling"), lambda size, _chance: Points(2**i for i in range(size)), (3, 4, 5, 6)),
    Arrangement(N_("Random"), lambda size, chance: _scattered(size, chance, 1), (*_FEW, 64)),
]


# Moves that keep a figure's shape, and take it off the origin and the axes.
_SHIFTS = [(0, 0), (0.5, 1), (0.25, 0.65), (0.125, 0.375), (5, 7)]


def _is_labelled(hypotheses: HypothesisSet, points: Points) -> bool:
    try:
        hypotheses.suited_to(points).check(points)
    except InputError:
        return False
    return not hypotheses.suited_to(points).undefined_on(points)


def _shifted(points: Points, shift: tuple[float, float]) -> Points:
    offsets = [number(offset) for offset in (*shift, *[0] * points.dimension)]
    return Points((map(add, row, offsets) for row in points), points.labels)


def arrange(scene: Scene, arrangement: Arrangement, size: int = 0) -> Scene:
    """The figure, moved aside if the scene's set cannot label one of its points where it stands.

    The seed moves on, so that Random gives other points each time, and the same ones after an undo.
    """
    figure = arrangement.build(size, random.Random(scene.seed))
    places = (_shifted(figure, shift) for shift in _SHIFTS)
    points = next((each for each in places if _is_labelled(scene.hypotheses, each)), figure)
    return replace(with_points(scene, points), seed=scene.seed + 1)


def opening_example() -> Scene:
    scene = with_points(Scene(), Points([(-2.2, 1.9), (2.6, 2.3), (2.1, -2.4), (-1.9, -1.7)], "+-+-"))
    return adjust(scene, "sauer", rows=("+++", "++-", "+-+"))


def penguins() -> Scene:
    birds = read_points(
        asset("data/penguins.csv"),
        columns=["bill_length_mm", "bill_depth_mm"],
        label="species",
        positive="Gentoo",
        skip_missing=True,
    )
    return with_points(Scene(), birds)


EXAMPLES: dict[str, Callable[[], Scene]] = {
    N_("Four points that no line can split"): opening_example,
    N_("Palmer penguins: Gentoo or not, by bill"): penguins,
}
