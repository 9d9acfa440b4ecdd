"""Either sign, the union of sets, and pointwise combinations."""

import math
import operator
from abc import abstractmethod
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from vcexplorer.core.exact.bit_masks import Masks, everyone, mask_of, words
from vcexplorer.core.exact.boolean_formulas import Algebra, parse_boolean, variables
from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.geometry import regions
from vcexplorer.core.geometry.points import Points
from vcexplorer.core.geometry.regions import Region
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.dichotomies import Dichotomies
from vcexplorer.core.hypotheses.proofs import halos, minimal
from vcexplorer.core.hypotheses.verdicts import Hypothesis, Proof
from vcexplorer.core.tasks import Task, finish, rescaled
from vcexplorer.text.errors import InputError, TooLargeError
from vcexplorer.text.messages import Message, Phrase, listed
from vcexplorer.text.symbols import marks, point_names

MAX_MEMBERS = 8
_MOST_TUPLES = 10**8  # Of dichotomies, one from each member, that a pointwise combination goes through.
_BATCH = 100_000
OPPOSITE = "not h"

# With a point on a boundary as "0", halfway between × and ○.
_RANKS = "-0+"
_ON_RANKS = Algebra[int](lambda rank: 2 - rank, min, max)
_ON_ESTIMATES = Algebra[Floats](np.negative, np.minimum, np.maximum)
_ON_MASKS = Algebra[Masks](operator.invert, operator.and_, operator.or_)
_ON_REGIONS = Algebra[Region](
    lambda part: regions.Complement((part,)),
    lambda left, right: regions.Intersection((left, right)),
    lambda left, right: regions.Union((left, right)),
)


@dataclass(frozen=True)
class Chosen:
    """A hypothesis from one member."""

    name: str
    member: HypothesisSet
    hypothesis: Hypothesis


@dataclass(frozen=True)
class CombinedHypothesis(Hypothesis):
    """○ where a formula of the chosen hypotheses is true."""

    formula: str
    chosen: tuple[Chosen, ...]

    def labels(self, points: Points) -> str:
        formula = parse_boolean(self.formula)
        votes = {each.name: each.hypothesis.labels(each.member.read(points)) for each in self.chosen}
        ranks = ({name: _RANKS.index(vote[index]) for name, vote in votes.items()} for index in range(len(points)))
        return "".join(_RANKS[_ON_RANKS.evaluate(formula, each)] for each in ranks)

    def estimate(self, x: Floats, y: Floats) -> Floats:
        parts = {each.name: each.hypothesis.estimate(x, y) for each in self.chosen}
        return _ON_ESTIMATES.evaluate(parse_boolean(self.formula), parts)

    def regions(self, points: Points) -> tuple[Region, ...]:
        parts = {each.name: regions.Union(each.hypothesis.regions(points)) for each in self.chosen}
        return (_ON_REGIONS.evaluate(parse_boolean(self.formula), parts),)

    def parameters(self) -> Phrase:
        parts = [Message("{name}: {part}").format(name=each.name, part=each.hypothesis) for each in self.chosen]
        return Message("○ where {formula}, with {parts}").format(formula=self.formula, parts=listed(parts))


def _subset(points: Points, labels: str, indexes: Sequence[int]) -> tuple[Points, str]:
    rows = Points(points[index] for index in indexes).read_as(points.dimension)
    return rows, "".join(labels[index] for index in indexes)


@dataclass(frozen=True)
class Composite(HypothesisSet):
    """A set on the line or in the plane that is made of `members`."""

    members: tuple[HypothesisSet, ...]

    def __post_init__(self) -> None:
        if not all(isinstance(member, HypothesisSet) for member in self.members):
            raise InputError(Message("Only hypothesis sets can be combined. Make one with hypothesis_set."))
        if not self.members or self._leaves > MAX_MEMBERS:
            raise InputError(Message("A combination has from 1 to {limit} members.").format(limit=MAX_MEMBERS))
        if any(member.coordinates is None and member.example().dimension > 2 for member in self.members):
            raise InputError(Message("Only sets on the line or in the plane can be combined."))

    @property
    def _leaves(self) -> int:
        """The members, those of any combination among them included."""
        return sum(1 + (member._leaves if isinstance(member, Composite) else 0) for member in self.members)

    @property
    def coordinates(self) -> int:
        return max(member.coordinates or 2 for member in self.members)

    @property
    def domain(self) -> Points | None:
        return min(filter(None, (member.domain for member in self.members)), key=len, default=None)

    def check(self, points: Points) -> None:
        for member in self.members:
            member.check(member.read(self.read(points)))

    def _unlabelled_by_members(self, points: Points) -> list[int | None]:
        return [member.unlabelled(member.read(points)) for member in self.members]

    def limit(self, points: Points) -> int:
        return min(member.limit(member.read(points)) for member in self.members)

    @abstractmethod
    def _counting_bound(self, n: int) -> int:
        """An upper bound on m_H(n), from those of the members."""

    @cached_property
    def vc_dimension(self) -> float:
        if any(math.isinf(member.vc_dimension) for member in self.members):
            return math.inf
        return next(n for n in count(1) if self._counting_bound(n) < 1 << n) - 1

    @cached_property
    def _shattered(self) -> Points:
        """The longest start of a member's example that is shattered."""
        examples = [self.read(member.example()) for member in self.members]
        starts = [Points(example.rows[:size]) for example in examples for size in range(1, len(example) + 1)]
        for points in sorted(starts, key=len, reverse=True):
            with suppress(InputError):
                if self.dichotomies(points).shattered:
                    return points
        return Points()

    @property
    def proved_shattered(self) -> float:
        return len(self._shattered)

    def example(self) -> Points:
        return self._shattered

    @abstractmethod
    def _witness(self, points: Points, labels: str) -> Task[Hypothesis | None]:
        """A hypothesis that gives the labeling, if there is one."""

    def _tie(self, points: Points, labels: str) -> None:
        """A tie may not be minimal here: one label alone can be impossible."""

    def _deciding(self, points: Points, labels: str) -> Task[Hypothesis | Proof]:
        witness = yield from self._witness(points, labels)
        if witness:
            return witness

        def is_possible(indexes: Sequence[int]) -> bool:
            return finish(self._witness(*_subset(points, labels, indexes))) is not None

        culprits = yield from minimal(range(len(points)), is_possible)
        sentence = Message("No choice from the members of this set reads {pattern} at {points}.")
        sentence = sentence.format(pattern=marks(labels[i] for i in culprits), points=point_names(culprits))
        return Proof(tuple(culprits), sentence, halos(points, labels, culprits))


def _relayed(listing: Task[Dichotomies], size: int) -> Generator[tuple[Masks, float], None, Masks]:
    """Run a member's listing, with an empty batch for each of its slices."""
    nothing = np.empty((0, words(size)), np.uint64)
    try:
        while True:
            next(listing)
            yield nothing, 0.0
    except StopIteration as stop:
        found: Dichotomies = stop.value
        return found.masks


@dataclass(frozen=True)
class SetUnion(Composite):
    """Every hypothesis of every member."""

    id = "union"

    def unlabelled(self, points: Points) -> int | None:
        indexes = set(self._unlabelled_by_members(points))
        return indexes.pop() if len(indexes) == 1 else None

    def _counting_bound(self, n: int) -> int:
        return sum(member.most_dichotomies(n) for member in self.members)

    @property
    def proved_shattered(self) -> float:
        return max(member.proved_shattered for member in self.members)

    def _batches(self, points: Points) -> Iterator[tuple[Masks, float]]:
        for done, member in enumerate(self.members, 1):
            masks = yield from _relayed(member.listing(points), len(points))
            for start in range(0, len(masks), _BATCH):
                yield masks[start : start + _BATCH], done / len(self.members)

    def _witness(self, points: Points, labels: str) -> Task[Hypothesis | None]:
        for member in self.members:
            verdict = yield from member.deciding(points, labels)
            if verdict.witness:
                return CombinedHypothesis("h", (Chosen("h", member, verdict.witness),))
        return None


@dataclass(frozen=True)
class EitherSign(SetUnion):
    """Every hypothesis of its one member, and the opposite of each."""

    id = "either-sign"
    mirrored = True

    def _counting_bound(self, n: int) -> int:
        return 2 * super()._counting_bound(n)

    def _witness(self, points: Points, labels: str) -> Task[Hypothesis | None]:
        (member,) = self.members
        for formula, wanted in (("h", labels), (OPPOSITE, labels.translate(str.maketrans("+-", "-+")))):
            verdict = yield from member.deciding(points, wanted)
            if verdict.witness:
                return CombinedHypothesis(formula, (Chosen("h", member, verdict.witness),))
        return None


@dataclass(frozen=True)
class Pointwise(Composite):
    """○ where a formula of the members is true, with a hypothesis chosen freely from each."""

    names: tuple[str, ...]
    text: str

    id = "combination"

    def __post_init__(self) -> None:
        super().__post_init__()
        used = variables(parse_boolean(self.text))
        if sorted(used) != sorted(self.names):
            message = Message("The formula uses {used}, but the members are {given}.")
            raise InputError(message.format(used=listed(sorted(used)), given=listed(self.names)))

    def unlabelled(self, points: Points) -> int | None:
        return next((index for index in self._unlabelled_by_members(points) if index is not None), None)

    def _counting_bound(self, n: int) -> int:
        return math.prod(member.most_dichotomies(n) for member in self.members)

    def _combined(self, listings: list[Masks], size: int) -> Iterator[tuple[Masks, range]]:
        """The labeling that each tuple of dichotomies gives, in batches, with the numbers of those tuples."""
        shape = [len(masks) for masks in listings]
        total = math.prod(shape)
        if total > _MOST_TUPLES:
            raise TooLargeError(Message("The members have too many dichotomies on these points to be combined."))
        for start in range(0, total, _BATCH):
            numbers = range(start, min(start + _BATCH, total))
            indexes = np.unravel_index(np.arange(numbers.start, numbers.stop), shape)
            values = {name: masks[at] for name, masks, at in zip(self.names, listings, indexes, strict=True)}
            yield _ON_MASKS.evaluate(parse_boolean(self.text), values) & everyone(size), numbers

    def _batches(self, points: Points) -> Iterator[tuple[Masks, float]]:
        listings = []
        for member in self.members:
            listings.append((yield from _relayed(member.listing(points), len(points))))
        for masks, numbers in self._combined(listings, len(points)):
            yield masks, numbers.stop / math.prod(map(len, listings))

    def _witness(self, points: Points, labels: str) -> Task[Hypothesis | None]:
        found = []
        for member in self.members:
            found.append((yield from rescaled(member.listing(points), 0.0)))
        wanted = mask_of(labels)
        for masks, numbers in self._combined([each.masks for each in found], len(points)):
            matches = np.flatnonzero((masks == wanted).all(axis=1))
            if len(matches):
                indexes = np.unravel_index(numbers[matches[0]], [len(each) for each in found])
                return (
                    yield from self._realizing(points, [each[int(at)] for each, at in zip(found, indexes, strict=True)])
                )
            yield 0.0
        return None

    def _realizing(self, points: Points, dichotomies: list[str]) -> Task[Hypothesis]:
        chosen = []
        for name, member, labels in zip(self.names, self.members, dichotomies, strict=True):
            verdict = yield from member.deciding(points, labels)
            assert verdict.witness
            chosen.append(Chosen(name, member, verdict.witness))
        return CombinedHypothesis(self.text, tuple(chosen))


def either_sign(hypotheses: HypothesisSet) -> HypothesisSet:
    """Every h of the set, and its opposite."""
    return EitherSign((hypotheses,))


def union(*members: HypothesisSet) -> HypothesisSet:
    """The set H₁ ∪ H₂ ∪ …, each of whose hypotheses comes from one member."""
    return SetUnion(members)


def combine(formula: str, /, **members: HypothesisSet) -> HypothesisSet:
    """A pointwise combination, such as `combine("a and not b", a=discs, b=discs)`."""
    return Pointwise(tuple(members.values()), tuple(members), str(formula))
