"""Challenges about placements, and about the rows of B(N, k)."""

from typing import Annotated, ClassVar

from msgspec import Meta

from vcexplorer.core.geometry.points import Points
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.dichotomies import Dichotomies
from vcexplorer.core.hypotheses.words import set_name
from vcexplorer.core.theory.growth import bounding_function
from vcexplorer.core.theory.sauer import MAX_COLUMNS, faults
from vcexplorer.model.challenges.contract import AboutASet, Challenge, Outcome
from vcexplorer.model.scene_state import SceneState
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import N_, _

MOST_POINTS = 12  # Every set lists so many between two frames.


class _Placement(AboutASet, frozen=True, kw_only=True):
    """n distinct points under one set."""

    prompts: ClassVar = {"set": N_("Hypothesis set"), "n": N_("N, the number of points")}

    n: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 0

    def task(self, scene: SceneState) -> Outcome:
        hypotheses = self.hypotheses(scene)
        if scene.hypotheses != hypotheses:
            return Outcome(False, _("This challenge is about {name}.").format(name=set_name(hypotheses)))
        points = hypotheses.read(scene.placement)
        if len(points) != self.n or len(frozenset(points)) != self.n:
            return Outcome(False, _("Place exactly {n} points, all different.").format(n=self.n))
        if undefined := hypotheses.undefined_on(points):
            return Outcome(False, str(undefined))
        return self._judge(scene, hypotheses, points)

    def _judge(self, scene: SceneState, hypotheses: HypothesisSet, points: Points) -> Outcome:
        found = hypotheses.dichotomies(points)
        reason = _("These points have {found} of {total} dichotomies.")
        return Outcome(self._accepts(found), reason.format(found=len(found), total=1 << self.n))

    def _accepts(self, found: Dichotomies) -> bool:
        raise NotImplementedError


class Shatter(_Placement, frozen=True, tag="shatter"):
    title: ClassVar = N_("Place points that are shattered")

    def _accepts(self, found: Dichotomies) -> bool:
        return found.shattered


class Unshattered(_Placement, frozen=True, tag="unshattered"):
    title: ClassVar = N_("Place points that are not shattered")

    def _accepts(self, found: Dichotomies) -> bool:
        return not found.shattered


class ReachCount(_Placement, frozen=True, kw_only=True, tag="count"):
    title: ClassVar = N_("Reach a number of dichotomies")
    prompts: ClassVar = {**_Placement.prompts, "dichotomies": N_("The number of dichotomies")}

    dichotomies: Annotated[int, Meta(ge=1)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.dichotomies > 1 << self.n:
            message = _("{n} points have only {total} labelings.")
            raise InputError(message.format(n=self.n, total=1 << self.n))

    def _accepts(self, found: Dichotomies) -> bool:
        return len(found) == self.dichotomies


class ImpossibleLabeling(_Placement, frozen=True, tag="impossible"):
    title: ClassVar = N_("Find a labeling that is not realized")

    def _judge(self, scene: SceneState, hypotheses: HypothesisSet, points: Points) -> Outcome:
        verdict = hypotheses.decide(points, scene.labels)
        if verdict.realized:
            return Outcome(False, _("This labeling is realized."))
        return Outcome(True, verdict.reason)


class CollectAll(_Placement, frozen=True, tag="collect"):
    title: ClassVar = N_("Collect every dichotomy by hand")

    def _judge(self, scene: SceneState, hypotheses: HypothesisSet, points: Points) -> Outcome:
        found = hypotheses.dichotomies(points)
        have = sum(labels in found for labels in frozenset(scene.shatter.collected))
        return Outcome(have == len(found), _("Found {n} of {total}.").format(n=have, total=len(found)))


class _Puzzle(Challenge, frozen=True, kw_only=True):
    prompts: ClassVar = {"n": N_("N, the number of points"), "k": N_("k, the break point")}

    n: Annotated[int, Meta(ge=1, le=MAX_COLUMNS)]
    k: Annotated[int, Meta(ge=1, le=MAX_COLUMNS + 1)]

    def task(self, scene: SceneState) -> Outcome:
        puzzle = scene.sauer
        if (puzzle.n, puzzle.k) != (self.n, self.k):
            return Outcome(False, _("This challenge is about {name}.").format(name=f"B({self.n}, {self.k})"))
        fitting = sum(fault is None for fault in faults(puzzle.rows, self.n, self.k).values())
        is_full = len(puzzle.rows) == bounding_function(self.n, self.k)
        reason = _("Rows so far: {rows}. Rows that still fit: {fitting}.")
        return self._judge(is_full, fitting, reason.format(rows=len(puzzle.rows), fitting=fitting))

    def _judge(self, is_full: bool, fitting: int, reason: str) -> Outcome:
        raise NotImplementedError


class FillRows(_Puzzle, frozen=True, tag="rows"):
    title: ClassVar = N_("Fill the puzzle with as many rows as possible")

    def _judge(self, is_full: bool, fitting: int, reason: str) -> Outcome:
        return Outcome(is_full, reason)


class GetStuck(_Puzzle, frozen=True, tag="stuck"):
    title: ClassVar = N_("Reach a dead end in the puzzle")

    def _judge(self, is_full: bool, fitting: int, reason: str) -> Outcome:
        if is_full:
            return Outcome(False, _("That is the most, not a dead end. Take some rows out, and try others."))
        return Outcome(fitting == 0, reason)
