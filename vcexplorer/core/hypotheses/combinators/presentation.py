"""The words and the handles of combinations, made from those of their members."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import TypeVar

from vcexplorer.core.geometry.points import Points
from vcexplorer.core.hypotheses.combinators.sets import (
    OPPOSITE,
    Chosen,
    CombinedHypothesis,
    Composite,
    EitherSign,
    Pointwise,
    SetUnion,
)
from vcexplorer.core.hypotheses.handles import Handles, handles_of
from vcexplorer.core.hypotheses.manipulators import Handle, Knob, Manipulator, swap_switch
from vcexplorer.core.hypotheses.verdicts import Hypothesis
from vcexplorer.core.hypotheses.words import About, Words, words_of
from vcexplorer.text.messages import Message, Phrase, listed
from vcexplorer.text.symbols import TeX

Made = TypeVar("Made", bound=Composite)


class CompositeWords(Words[Made]):
    def _about(self, name: Phrase, definition: TeX) -> About:
        dimension = self.hypotheses.vc_dimension
        argument = Message("A member has no break point, so counting gives no upper bound.")
        if not math.isinf(dimension):
            argument = Message(
                "Counting the members' dichotomies gives fewer than the {labelings:,} labelings of {n} points."
            )
            argument = argument.format(labelings=2 << int(dimension), n=dimension + 1)
        can = Message("This combination does it")
        return About(name, definition, can, Message("No combination can do this"), argument)

    @property
    def _names(self) -> list[Phrase]:
        return [words_of(member).about.name for member in self.hypotheses.members]


class UnionWords(CompositeWords[SetUnion], of=SetUnion):
    @property
    def about(self) -> About:
        name = Message("The union of {members}").format(members=listed(self._names))
        return self._about(name, TeX(r"H = H_1 \cup H_2 \cup \cdots"))


class EitherSignWords(CompositeWords[EitherSign], of=EitherSign):
    @property
    def about(self) -> About:
        name = Message("{member}, of either sign").format(member=self._names[0])
        return self._about(name, TeX(r"H = H_1 \cup \{-h : h \in H_1\}"))


class PointwiseWords(CompositeWords[Pointwise], of=Pointwise):
    @property
    def about(self) -> About:
        name = Message("{formula}, from {members}").format(formula=self.hypotheses.text, members=listed(self._names))
        return self._about(name, TeX(r"h(\mathbf{x}) = f(h_1(\mathbf{x}), h_2(\mathbf{x}), \ldots)"))


def _moved_along(handle: Handle, offset: int) -> Handle:
    return Handle(handle.at, lambda x, y: {index + offset: value for index, value in handle.move(x, y).items()})


class CompositeHandles(Handles[Made]):
    @property
    def anchored(self) -> bool:
        return any(handles_of(member).anchored for member in self.hypotheses.members)

    @property
    def lattice(self) -> Fraction | None:
        return max(filter(None, (handles_of(member).lattice for member in self.hypotheses.members)), default=None)

    def _side_by_side(
        self, points: Points, build: Callable[[list[Hypothesis], int], Hypothesis], selector: Knob | None = None
    ) -> Manipulator:
        """The members' values one after another, and then that of the selector, which `build` gets as an int."""
        parts = [handles_of(member).manipulator(member.read(points)) for member in self.hypotheses.members]
        edges = [0, *accumulate(len(part.start) for part in parts)]
        spans = [(part, slice(low, high)) for part, (low, high) in zip(parts, pairwise(edges), strict=True)]

        def build_all(*values: Fraction) -> Hypothesis:
            return build([part.build(*values[span]) for part, span in spans], int(values[-1]))

        def handles(*values: float) -> list[Handle]:
            return [_moved_along(handle, span.start) for part, span in spans for handle in part.handles(*values[span])]

        start = [value for part in parts for value in part.start]
        knobs = {span.start + index: knob for part, span in spans for index, knob in part.knobs.items()}
        if selector:
            knobs[len(start)] = selector
            start.append(selector.low)
        return Manipulator(start, build_all, handles, knobs)


class UnionHandles(CompositeHandles[SetUnion], of=SetUnion):
    def manipulator(self, points: Points) -> Manipulator:
        members = self.hypotheses.members

        def build(parts: list[Hypothesis], number: int) -> Hypothesis:
            index = min(max(number, 1), len(members)) - 1
            return CombinedHypothesis("h", (Chosen("h", members[index], parts[index]),))

        return self._side_by_side(points, build, Knob(Message("member"), 1, max(2, len(members)), whole=True))


class EitherSignHandles(CompositeHandles[EitherSign], of=EitherSign):
    def manipulator(self, points: Points) -> Manipulator:
        def build(parts: list[Hypothesis], swapped: int) -> Hypothesis:
            return CombinedHypothesis(
                OPPOSITE if swapped else "h", (Chosen("h", self.hypotheses.members[0], parts[0]),)
            )

        return self._side_by_side(points, build, swap_switch())


class PointwiseHandles(CompositeHandles[Pointwise], of=Pointwise):
    def manipulator(self, points: Points) -> Manipulator:
        combination = self.hypotheses

        def build(parts: list[Hypothesis], _no_selector: int) -> Hypothesis:
            return CombinedHypothesis(
                combination.text, tuple(map(Chosen, combination.names, combination.members, parts))
            )

        return self._side_by_side(points, build)
