"""What every hypothesis set offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from vcexplorer.core.decimals import whole
from vcexplorer.core.dichotomies import Batches, Dichotomies, collect, everyone
from vcexplorer.core.errors import TooLargeError
from vcexplorer.core.growth import MAX_N, Formula
from vcexplorer.core.points import MAX_POINTS, Points, labeling
from vcexplorer.core.proofs import coincidence
from vcexplorer.core.text import TeX
from vcexplorer.core.verdicts import Hypothesis, Proof, Verdict
from vcexplorer.core.work import Work, finish
from vcexplorer.i18n import _


@dataclass(frozen=True)
class About:
    """A set in words, translated."""

    name: str
    definition: TeX
    can: str  # The heading over a witness.
    cannot: str  # The heading over a proof.


@dataclass(frozen=True)
class HypothesisSet(ABC):
    """A set's options are its dataclass fields."""

    id: ClassVar[str]
    # How many coordinates it reads; None is all of them.
    coordinates: ClassVar[int | None] = 2
    # Whether the opposite of each dichotomy is one too. Then `_batches` may leave either out.
    mirrored: ClassVar[bool] = False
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
    def formula(self) -> Formula | None:
        """The growth function, where one is proved for every N."""
        return None

    @abstractmethod
    def _batches(self, points: Points) -> Batches:
        """Every dichotomy of one or more points."""

    @abstractmethod
    def _decide(self, points: Points, labels: str) -> Hypothesis | Proof:
        """Decide a labeling under which coincident points agree."""

    def limit(self, points: Points) -> int:
        """The most points like these whose dichotomies it lists. It decides a labeling beyond that."""
        return MAX_POINTS

    def growth(self, n: int) -> int | None:
        """m_H(n), or None where nothing is proved."""
        n = whole(n, "N", 0, MAX_N)
        formula = self.formula or (Formula(n) if n <= self.vc_dimension else None)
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

    def listing(self, points: Points) -> Work[Dichotomies]:
        """`dichotomies`, a slice at a time."""
        points = self.read(points)
        if len(points) > self.limit(points):
            message = _("{name} can list the dichotomies of at most {limit} points.")
            raise TooLargeError(message.format(name=self.about.name, limit=self.limit(points)))
        if not points:
            return collect([(everyone(0)[None], 1.0)], 0)
        return collect(self._batches(points), len(points), mirrored=self.mirrored)

    def dichotomies(self, points: Points) -> Dichotomies:
        """Every labeling of the points that some hypothesis gives."""
        return finish(self.listing(points))

    def decide(self, points: Points, labels: str | Iterable[int]) -> Verdict:
        """A hypothesis that gives this labeling, or a minimal proof that none does."""
        points = self.read(points)
        text = labeling(labels, len(points))
        answer = coincidence(points, text) or self._decide(points, text)
        return Verdict(text, proof=answer) if isinstance(answer, Proof) else Verdict(text, witness=answer)
