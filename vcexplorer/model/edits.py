"""Pure edits: each takes a scene and returns the next one."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from vcexplorer.core.geometry.points import Points
from vcexplorer.model.scene import PaneId, Scene
from vcexplorer.model.settings.panes import Game, OwnData, Record, SetChoice
from vcexplorer.text.errors import InputError


def _afresh(scene: Scene) -> Scene:
    """What was drawn, collected or asked was about the old points and set."""
    game = scene.shatter.game
    return adjust(scene, "shatter", knobs=(), collected=(), game=game and Game(game.level))


def with_points(scene: Scene, points: Points) -> Scene:
    """Other points. Without labels of their own, they are all ○."""
    labels = "+" * len(points) if points.labels is None else points.labels
    if points.rows != scene.points:
        scene = _afresh(scene)
    return replace(scene, points=points.rows, labels=labels, axes=points.axes)


def _with_rows(scene: Scene, rows: Sequence[Sequence[object]], labels: str) -> Scene:
    return with_points(scene, Points(rows, labels, scene.axes if rows else ()))


def add_point(scene: Scene, coordinates: Sequence[Decimal]) -> Scene:
    points = scene.placement
    row = (*coordinates, *[Decimal(0)] * points.dimension)[: points.dimension]
    return _with_rows(scene, [*points, row], scene.labels + "+")


def move_point(scene: Scene, index: int, coordinates: Sequence[object], first: int = 0) -> Scene:
    """Change coordinates from the `first` on. The others stay, so a drag on the line keeps y."""
    rows: list[Sequence[object]] = list(scene.placement)
    rows[index] = (*rows[index][:first], *coordinates, *rows[index][first + len(coordinates) :])
    return _with_rows(scene, rows, scene.labels)


def remove_points(scene: Scene, indexes: Sequence[int]) -> Scene:
    kept = [index for index in range(len(scene.points)) if index not in indexes]
    return _with_rows(scene, [scene.points[i] for i in kept], "".join(scene.labels[i] for i in kept))


def paste_points(scene: Scene, at: int, first: int, pasted: Points) -> Scene:
    """Write over the cells from point `at` and coordinate `first` on, adding points as needed."""
    dimension, end = max(scene.placement.dimension, first + pasted.dimension), at + len(pasted)
    rows = list(scene.placement.read_as(dimension))
    rows += [(Decimal(0),) * dimension] * (end - len(rows))
    for index, cells in enumerate(pasted, at):
        rows[index] = (*rows[index][:first], *cells, *rows[index][first + len(cells) :])
    labels = pasted.labels or scene.labels[at:end].ljust(len(pasted), "+")
    return _with_rows(scene, rows, scene.labels[:at] + labels + scene.labels[end:])


def relabel(scene: Scene, labels: str) -> Scene:
    return replace(scene, labels=labels)


def flip(scene: Scene, index: int) -> Scene:
    labels = scene.labels
    return relabel(scene, labels[:index] + ("-" if labels[index] == "+" else "+") + labels[index + 1 :])


def choose_set(scene: Scene, name: str, **options: int | str) -> Scene:
    """The points stay, unless the set is defined only on points of its own and these are not among them."""
    known = {choice.id: choice for choice in (*scene.other_sets, scene.set) if choice.options}
    earlier = known.pop(name, SetChoice(name))
    try:
        earlier.build().check(scene.placement)
    except InputError:
        # Features that fail on these points would bar the way to the field in which to mend them.
        if earlier.build().domain is None:
            known[name], earlier = earlier, SetChoice(name)
    scene = replace(scene, set=SetChoice(name, options) if options else earlier, other_sets=tuple(known.values()))
    scene = _afresh(scene)
    hypotheses = scene.hypotheses
    if hypotheses.domain and not set() < set(hypotheses.read(scene.placement)) <= set(hypotheses.domain):
        return with_points(scene, hypotheses.domain)
    return scene


def with_dimension(scene: Scene, dimension: int) -> Scene:
    """Add coordinates that are 0, or drop the last ones."""
    return _with_rows(scene, scene.placement.read_as(dimension).rows, scene.labels)


def setting(scene: Scene, path: str) -> Any:
    return attrgetter(path)(scene)


def _changed(settings: Any, path: str, value: object) -> Any:
    name, _dot, rest = path.partition(".")
    return replace(settings, **{name: _changed(getattr(settings, name), rest, value) if rest else value})


def adjust(scene: Scene, part: str, /, **changes: Any) -> Scene:
    """Change settings of one pane, such as `adjust(scene, "bounds", n=100)`. A name may be a dotted path."""
    for path, value in changes.items():
        scene = _changed(scene, f"{part}.{path}", value)
    return scene


def choose_source(scene: Scene, part: str, source: str) -> Scene:
    """A threshold in the old population's units means nothing in the new one."""
    return adjust(adjust(scene, part, source=source), "convergence", threshold=None)


def with_own_population(scene: Scene, part: str, own: OwnData) -> Scene:
    return choose_source(replace(scene, data=replace(scene.data, own=own)), part, "own")


def reseed(scene: Scene, part: str) -> Scene:
    return adjust(scene, part, seed=getattr(scene, part).seed + 1)


def show_panes(scene: Scene, pane: PaneId, beside: PaneId | None) -> Scene:
    return replace(scene, pane=pane, beside=None if beside == pane else beside)


def records(scene: Scene) -> list[Record]:
    """What searches have found for the scene's set."""
    return [record for record in scene.growth.records if record.set.build() == scene.set.build()]


def keep_record(scene: Scene, points: Points, count: int) -> Scene:
    """Make these points the record for this set and N. The seed moves on, so that the next search differs."""
    rivals = [record for record in records(scene) if len(record.points) == len(points)]
    kept = [record for record in scene.growth.records if record not in rivals]
    best = Record(scene.set, points.rows, count)
    return adjust(replace(scene, seed=scene.seed + 1), "growth", records=(*kept, best))
