"""What every hypothesis set offers."""

import cmath
import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from vcexplorer.core.exact.bit_masks import everyone
from vcexplorer.core.exact.decimals import whole
from vcexplorer.core.geometry.points import MAX_POINTS, Points, labeling
from vcexplorer.core.geometry.regions import Spot
from vcexplorer.core.hypotheses.dichotomies import Batches, Dichotomies, collect
from vcexplorer.core.hypotheses.manipulators import Manipulator, ParameterSpace
from vcexplorer.core.hypotheses.proofs import coincidence, places
from vcexplorer.core.hypotheses.verdicts import Hypothesis, Proof, Verdict
from vcexplorer.core.tasks import Task, finish
from vcexplorer.core.theory.growth import MAX_N, BinomialSum, GrowthFunction
from vcexplorer.text.errors import TooLargeError
from vcexplorer.text.i18n import _
from vcexplorer.text.symbols import TeX, point_name


@dataclass(frozen=True)
class About:
    """A set in words, translated."""

    name: str
    definition: TeX
    can: str  # The heading over a witness.
    cannot: str  # The heading over a proof.
    argument: str  # Why no d_VC + 1 points are shattered.


@dataclass(frozen=True)
class Typed:
    """An option that the user writes as text."""

    option: str
    name: str
    advice: str
    long: bool = False


@dataclass(frozen=True)
class HypothesisSet(ABC):
    """A set's options are its dataclass fields."""

    id: ClassVar[str]
    # How many coordinates it reads; None is all of them.
    coordinates: ClassVar[int | None] = 2
    # Whether the opposite of each dichotomy is one too. Then `_batches` may leave either out.
    mirrored: ClassVar[bool] = False
    # Whether the origin is special, and so belongs in the picture.
    anchored: ClassVar[bool] = False
    # The step between the places where a point may be, if it may not be anywhere.
    lattice: ClassVar[Fraction | None] = None
    # The least and greatest value of each whole-number option.
    choices: ClassVar[dict[str, tuple[int, int]]] = {}

    def __post_init__(self) -> None:
        for name, (low, high) in self.choices.items():
            object.__setattr__(self, name, whole(getattr(self, name), name, low, high))

    @property
    @abstractmethod
    def about(self) -> About: ...

    @property
    @abstractmethod
    def vc_dimension(self) -> float:
        """An int, or `math.inf`."""

    @property
    def formula(self) -> GrowthFunction | None:
        """The growth function, where one is proved for every N."""
        return None

    @abstractmethod
    def _batches(self, points: Points) -> Batches:
        """Every dichotomy of one or more points."""

    def _decide(self, points: Points, labels: str) -> Hypothesis | Proof:
        """Decide a labeling under which coincident points agree."""
        raise NotImplementedError

    def _deciding(self, points: Points, labels: str) -> Task[Hypothesis | Proof]:
        """A set whose decisions can take longer than a frame has this in place of `_decide`."""
        yield from ()
        return self._decide(points, labels)

    @abstractmethod
    def example(self) -> Points:
        """d_VC points that it shatters, with a labeling that shows it off."""

    @abstractmethod
    def manipulator(self, points: Points) -> Manipulator:
        """Handles and knobs that reach its hypotheses."""

    def spread_out(self, size: int) -> Points:
        """A placement that reaches m_H(size), or is a good start in the search for one."""
        if self.coordinates == 1:
            return Points(range(1, size + 1))
        rng, dimension = random.Random(size), self.coordinates or self.example().dimension
        if dimension != 2:
            return Points([rng.randint(-4000, 4000) / 1000 for _axis in range(dimension)] for _point in range(size))
        # Unevenly round a ring: convex, yet seldom four on a circle or two in line with the origin.
        rough, places = 0.5 / max(size, 1) ** 2, 2 if size <= 12 else 5
        corners = (
            cmath.rect(3 + rng.random() * 9 * rough, 2 * math.pi * (i + rng.random() / 3) / size) for i in range(size)
        )
        return Points((round(corner.real, places), round(corner.imag, places)) for corner in corners)

    def space(self, points: Points) -> ParameterSpace | None:
        """Its parameters, if they fit in a plane."""
        return None

    def pitfalls(self, points: Points, index: int) -> list[tuple[int, int]]:
        """Pairs of other points on whose line this point loses dichotomies."""
        return []

    def unlabelled(self, points: Points) -> int | None:
        """A point that lies on the boundary of every hypothesis."""
        return None

    @property
    def typed(self) -> Typed | None:
        return None

    @property
    def summary(self) -> str:
        """What was worked out about a set that the user wrote."""
        return ""

    @property
    def domain(self) -> Points | None:
        """All the points that it is defined on, if they are few."""
        return None

    @property
    def proved_shattered(self) -> float:
        """The most points that are known to be shattered. Less than `vc_dimension` if that is only a ceiling."""
        return self.vc_dimension

    def limit(self, points: Points) -> int:
        """The most points like these whose dichotomies it lists. It decides a labeling beyond that."""
        return MAX_POINTS

    def growth(self, n: int) -> int | None:
        """m_H(n), or None where the app has no formula."""
        n = whole(n, "N", 0, MAX_N)
        formula = self.formula or (BinomialSum(n) if n <= self.proved_shattered else None)
        return formula(n) if formula else None

    def suited_to(self, points: Points) -> "HypothesisSet":
        """The set with any option that follows from the points filled in."""
        return self

    def check(self, points: Points) -> None:
        """Raise `InputError` if the set has no meaning on these points."""
        return

    def read(self, points: Points | Iterable[object]) -> Points:
        """The points as this set sees them."""
        given = points if isinstance(points, Points) else Points(points)
        return given.read_as(self.coordinates or given.dimension)

    def _whole(self, points: Points | Iterable[object]) -> Points:
        """The points, unless this is a set in the plane and they are not. `read` is how to leave coordinates out."""
        given = points if isinstance(points, Points) else Points(points)
        return given.within(2) if self.coordinates == 2 else given

    def undefined_on(self, points: Points) -> str:
        """Why these points have no count, or "" if they have one."""
        index = self.unlabelled(self.read(points))
        if index is None:
            return ""
        sentence = _("{point} lies on the boundary of every hypothesis, so none gives it a label. Move it.")
        return sentence.format(point=point_name(index))

    def listing(self, points: Points) -> Task[Dichotomies]:
        """`dichotomies`, a slice at a time."""
        points = self.read(points)
        self.check(points)
        if self.unlabelled(points) is not None:
            return collect([], len(points))
        if len(points) > self.limit(points):
            message = _("This set lists the dichotomies of at most {limit} points.")
            raise TooLargeError(message.format(limit=self.limit(points)))
        if not points:
            return collect([(everyone(0)[None], 1.0)], 0)
        return collect(self._batches(points), len(points), mirrored=self.mirrored)

    def dichotomies(self, points: Points) -> Dichotomies:
        """Every labeling of the points that some hypothesis gives."""
        return finish(self.listing(self._whole(points)))

    def deciding(self, points: Points, labels: str | Iterable[int]) -> Task[Verdict]:
        """`decide`, a slice at a time."""
        points = self.read(points)
        self.check(points)
        text = labeling(labels, len(points))
        if (index := self.unlabelled(points)) is not None:
            spot = Spot(places(points, [index])[0], _("on every boundary"))
            return Verdict(text, proof=Proof((index,), self.undefined_on(points), (spot,)))
        answer = self._tie(points, text) or (yield from self._deciding(points, text))
        return Verdict(text, proof=answer) if isinstance(answer, Proof) else Verdict(text, witness=answer)

    def _tie(self, points: Points, labels: str) -> Proof | None:
        return coincidence(points, labels)

    def decide(self, points: Points, labels: str | Iterable[int]) -> Verdict:
        """A hypothesis that gives this labeling, or a minimal proof that none does."""
        return finish(self.deciding(self._whole(points), labels))
