"""One learner's g on one sample, with its errors; and the same for every degree of polynomial."""

from dataclasses import dataclass
from fractions import Fraction

from vcexplorer.core.exact.predicates import Truths
from vcexplorer.core.hypotheses.verdicts import Hypothesis
from vcexplorer.core.learning.plane.learners import MAX_DEGREE, Learner, LeastSquares
from vcexplorer.core.learning.plane.population import PlanePopulation
from vcexplorer.core.tasks import Task, rescaled
from vcexplorer.model.learning.setup import Sampling

DEGREES = range(1, MAX_DEGREE + 1)


@dataclass(frozen=True, eq=False)
class Learned:
    sample: PlanePopulation
    g: Hypothesis
    is_wrong: Truths  # For each row of the sample, whether g errs on some example there.
    mistakes: int
    e_out: Fraction

    @property
    def e_in(self) -> Fraction:
        """The share of the sample on which g errs."""
        return Fraction(self.mistakes, self.sample.size)


def judging(g: Hypothesis, sample: PlanePopulation, outside: PlanePopulation) -> Task[Learned]:
    """g with its exact errors, on the sample and outside it."""
    wrong = sample.wrong((yield from rescaled(sample.signs(g), 0.0)))
    return Learned(sample, g, wrong > 0, int(wrong.sum()), (yield from outside.error(g)))


def learning(learner: Learner, sample: PlanePopulation, sampling: Sampling) -> Task[Learned]:
    """What the learner makes of the sample."""
    g = yield from rescaled(learner.learning(sample, sampling.seed), 0.0, 0.8)
    return (yield from rescaled(judging(g, sample, sampling.outside), 0.8, 0.2))


@dataclass(frozen=True)
class ByDegree:
    """Least squares at each of `DEGREES`. Of degrees that tie, each rule chooses the lowest."""

    fits: list[Learned]
    validation_errors: list[Fraction]

    @property
    def by_validation(self) -> int:
        """The degree with the least validation error."""
        return DEGREES[self.validation_errors.index(min(self.validation_errors))]

    @property
    def by_truth(self) -> int:
        """The degree with the least E_out."""
        return min(DEGREES, key=lambda degree: self.fits[degree - 1].e_out)

    def bounds(self, delta: float) -> list[float]:
        """E_in + Ω at each degree. Each gets an equal part of δ, so that they all hold at once."""
        return [
            float(fit.e_in) + LeastSquares(degree).vc_bound.epsilon(fit.sample.size, delta / len(DEGREES))
            for degree, fit in zip(DEGREES, self.fits, strict=True)
        ]


def fitting_degrees(sampling: Sampling, validation_size: int) -> Task[ByDegree]:
    """Every degree on one sample, each checked on one validation set."""
    sample, validation = sampling.with_validation(validation_size)
    fits = []
    errors = []
    for degree in DEGREES:
        fit = yield from rescaled(learning(LeastSquares(degree), sample, sampling), (degree - 1) / len(DEGREES))
        fits.append(fit)
        errors.append((yield from rescaled(validation.error(fit.g), degree / len(DEGREES))))
    return ByDegree(fits, errors)
