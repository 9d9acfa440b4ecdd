"""Seeded experiments, and what may be said about their results."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcexplorer.core.tasks import Task
from vcexplorer.text.i18n import _, ngettext
from vcexplorer.text.quantities import about, at_least, at_most

Outcomes: TypeAlias = NDArray[Any]  # A row per trial.
Rng: TypeAlias = np.random.Generator


class Experiment(ABC):
    """Trials come in blocks with a generator each, so trial t is the same however the work was sliced."""

    @property
    @abstractmethod
    def block_size(self) -> int:
        """As many trials as take a few milliseconds."""

    @abstractmethod
    def block(self, rng: Rng) -> Outcomes: ...

    def rng_for(self, seed: int, trial: int) -> tuple[Rng, int]:
        """The generator of a trial's block, and the trial's place in it."""
        block, place = divmod(trial, self.block_size)
        return np.random.default_rng([seed, block]), place


class Run:
    def __init__(self, experiment: Experiment, seed: int) -> None:
        self.experiment, self.seed = experiment, seed
        self.done = 0
        self._rows: Outcomes | None = None

    def until(self, trials: int) -> Task[None]:
        while self.done < trials or self._rows is None:
            block = self.experiment.block(self.experiment.rng_for(self.seed, self.done)[0])
            if self._rows is None or len(self._rows) < self.done + len(block):
                room = np.empty((max(trials, 2 * self.done) + len(block), block.shape[1]), block.dtype)
                room[: self.done] = 0 if self._rows is None else self._rows[: self.done]
                self._rows = room
            self._rows[self.done : self.done + len(block)] = block
            self.done += len(block)
            yield min(1, self.done / max(trials, 1))

    def first(self, trials: int) -> Outcomes:
        """As many of the first trials as are done. There must be one block at least."""
        assert self._rows is not None
        return self._rows[: min(trials, self.done)]


@dataclass(frozen=True)
class Proportion:
    """A probability that was simulated."""

    hits: int
    trials: int

    @staticmethod
    def of(events: ArrayLike) -> "Proportion":
        return Proportion(int(np.count_nonzero(events)), int(np.size(events)))

    @property
    def value(self) -> float:
        return self.hits / max(self.trials, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        z2, trials = 1.96**2, max(self.trials, 1)
        middle = (self.hits + z2 / 2) / (trials + z2)
        half = math.sqrt(z2 * (self.hits * (1 - self.value) + z2 / 4)) / (trials + z2)
        return middle - half if self.hits else 0.0, min(middle + half, 1.0)

    @property
    def estimate(self) -> Fraction:
        return Fraction(self.hits, max(self.trials, 1))

    @property
    def text(self) -> str:
        return self.text_times(1)

    def text_times(self, factor: int) -> str:
        """A multiple of it. With no hits, only the top of the interval is known."""
        if not self.trials:
            return "—"
        if not self.hits:
            return f"< {at_most(factor * self.interval[1], 2)}"
        return str(about(factor * self.estimate).apart_from(1))

    @property
    def caption(self) -> str:
        if not self.trials:
            return _("no trials yet")
        if not self.hits:
            return ngettext(
                "below the resolution of {trials:,} trial", "below the resolution of {trials:,} trials", self.trials
            ).format(trials=self.trials)
        low, high = self.interval
        return _("simulated, 95%: {low} to {high}").format(low=at_least(low, 3), high=at_most(high, 3))
