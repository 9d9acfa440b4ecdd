"""The answer about one labeling, with its reason: a witness, or a proof that there is none."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.geometry.points import Points
from vcexplorer.core.geometry.regions import ProofShape, Region
from vcexplorer.text.messages import Phrase


def by_sign(values: Iterable[int | Fraction]) -> str:
    """The label "+" for each positive value, "-" for each negative one, and "0" for zero."""
    labels = {1: "+", -1: "-", 0: "0"}
    return "".join(labels[(value > 0) - (value < 0)] for value in values)


class Hypothesis(ABC):
    """One member of a hypothesis set, with exact parameters."""

    @abstractmethod
    def labels(self, points: Points) -> str:
        """What it says of each point: "+", "-", or "0" on its boundary."""

    @abstractmethod
    def regions(self, points: Points) -> tuple[Region, ...]:
        """Where it says ○, in the picture of these points."""

    def layout(self, points: Points) -> Floats:
        """Where that picture has the points."""
        return points.xy

    @abstractmethod
    def parameters(self) -> str | Phrase:
        """Its parameters, in full."""

    def __str__(self) -> str:
        return str(self.parameters())


@dataclass(frozen=True)
class Proof:
    """Points whose labels no hypothesis gives, though without any one of them some hypothesis does."""

    culprits: tuple[int, ...]
    sentence: Phrase
    shapes: tuple[ProofShape, ...] = ()


@dataclass(frozen=True)
class Verdict:
    labels: str
    witness: Hypothesis | None = None
    proof: Proof | None = None

    @property
    def realized(self) -> bool:
        return self.witness is not None

    @property
    def culprits(self) -> tuple[int, ...]:
        return tuple(sorted(self.proof.culprits)) if self.proof else ()

    @property
    def reason(self) -> str:
        return str(self.proof.sentence if self.proof else self.witness)
