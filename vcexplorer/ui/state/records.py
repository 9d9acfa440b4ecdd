"""The placements that searches have found, counted again: a document's own count proves nothing."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from vcexplorer.core.geometry.points import Points
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.tasks import Task
from vcexplorer.model import edits
from vcexplorer.model.scene import Scene
from vcexplorer.text.errors import InputError
from vcexplorer.ui.state.jobs import Job


@dataclass(frozen=True)
class CountedPlacement:
    points: Points
    count: int


class Records(QObject):
    recounted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._counts: dict[tuple[HypothesisSet, Points], int | None] = {}  # None where there is no count.
        self._job = Job(self)

    def remember(self, hypotheses: HypothesisSet, placement: CountedPlacement) -> None:
        """Take a count that was made just now."""
        self._counts[hypotheses, placement.points] = placement.count

    def _uncounted(self, scene: Scene) -> list[Points]:
        placements = (Points(record.points) for record in edits.records(scene))
        return [points for points in placements if (scene.hypotheses, points) not in self._counts]

    def recounting(self, scene: Scene) -> Task[None]:
        hypotheses = scene.hypotheses
        for points in self._uncounted(scene):
            try:
                found = yield from hypotheses.listing(points)
            except InputError:
                self._counts[hypotheses, points] = None
            else:
                self._counts[hypotheses, points] = len(found) or None

    def best(self, scene: Scene) -> dict[int, CountedPlacement]:
        """By N, the best records of the scene's set. One that is not counted yet is left out until it is."""
        if scene.hypotheses.formula:
            return {}
        if self._uncounted(scene) and not self._job.running:
            self._job.start(self.recounting(scene), lambda _none: self.recounted.emit(), at_once=0)
        placements = [Points(record.points) for record in edits.records(scene)]
        counted = [
            CountedPlacement(points, count)
            for points in placements
            if (count := self._counts.get((scene.hypotheses, points)))
        ]
        return {len(each.points): each for each in sorted(counted, key=lambda each: each.count)}

    def best_count(self, scene: Scene, n: int) -> int | None:
        record = self.best(scene).get(n)
        return record.count if record else None
