"""Challenges, checked by the mathematics."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import msgspec
from msgspec.structs import replace

from vcexplorer.core.learning.learners import IntervalUnions, Learning
from vcexplorer.core.learning.population import ray_mistakes
from vcexplorer.core.theory.growth import sauer
from vcexplorer.core.theory.sauer import faults
from vcexplorer.core.theory.tails import deviation_probability, ratio
from vcexplorer.model.populations import population_for, worst_gap
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings.panes import Goal
from vcexplorer.model.summaries.guarantee import Guarantee
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _, authored
from vcexplorer.text.quantities import about, plain, probability


@dataclass(frozen=True)
class Outcome:
    met: bool
    reason: str


def _points(scene: Scene, goal: Goal) -> Outcome:
    hypotheses, size = scene.hypotheses, len(scene.points)
    if hypotheses != goal.set.build().suited_to(scene.placement):
        return Outcome(False, _("This challenge is about {name}.").format(name=goal.set.build().about.name))
    if size != goal.n or len(set(hypotheses.read(scene.placement))) < size:
        return Outcome(False, _("Place exactly {n} points, all different.").format(n=goal.n))
    points = hypotheses.read(scene.placement)
    if undefined := hypotheses.undefined_on(points):
        return Outcome(False, undefined)
    if goal.kind == "impossible":
        verdict = hypotheses.decide(points, scene.labels)
        return Outcome(not verdict.realized, _("This labeling is realized.") if verdict.realized else verdict.reason)
    found = hypotheses.dichotomies(points)
    if goal.kind == "collect":
        have = sum(labels in found for labels in set(scene.shatter.collected))
        return Outcome(have == len(found), _("Found {n} of {total}.").format(n=have, total=len(found)))
    met = {"shatter": found.shattered, "unshattered": not found.shattered, "count": len(found) == goal.value}
    reason = _("These points have {found} of {total} dichotomies.").format(found=len(found), total=1 << size)
    return Outcome(met[goal.kind], reason)


def _rows(scene: Scene, goal: Goal) -> Outcome:
    puzzle = scene.sauer
    if (puzzle.n, puzzle.k) != (goal.n, goal.value):
        return Outcome(False, _("This challenge is about {name}.").format(name=f"B({goal.n}, {goal.value:g})"))
    fitting, most = (
        sum(not fault for fault in faults(puzzle.rows, puzzle.n, puzzle.k).values()),
        sauer(puzzle.n, puzzle.k - 1),
    )
    reason = _("Rows so far: {rows}. Rows that still fit: {fitting}.").format(rows=len(puzzle.rows), fitting=fitting)
    if goal.kind == "stuck" and len(puzzle.rows) == most:
        reason = _("That is the most, not a dead end. Take some rows out, and try others.")
    return Outcome(len(puzzle.rows) == most if goal.kind == "rows" else not fitting and len(puzzle.rows) < most, reason)


def _guarantee(scene: Scene, goal: Goal) -> Outcome:
    """N is enough for the goal's own bound, and no more than a share `value` above the least."""
    guarantee = Guarantee(goal.bounds, goal.set.build())
    least, n = guarantee.samples, scene.bounds.n
    if least is None or not guarantee.suffices(n):
        return Outcome(False, _("N = {n:,} is not enough for that guarantee.").format(n=n))
    if n > least * (1 + goal.value):
        return Outcome(False, _("N = {n:,} is enough, but so is a smaller N.").format(n=n))
    if guarantee.bound.one_sided:
        return Outcome(True, _("N = {n:,} is enough for that guarantee.").format(n=n))
    return Outcome(True, _("The least N for this bound is {n:,}.").format(n=least))


def _deviation(scene: Scene, goal: Goal) -> Outcome:
    settings = scene.hoeffding.bin
    if (settings.mu, settings.epsilon) != (goal.bin.mu, goal.bin.epsilon) or settings.n > goal.bin.n:
        reason = _("Keep μ = {mu} and ε = {epsilon}, and N at most {n:,}.")
        return Outcome(False, reason.format(mu=plain(goal.bin.mu), epsilon=plain(goal.bin.epsilon), n=goal.bin.n))
    chance = deviation_probability(settings.n, settings.mu, settings.epsilon)
    shown = probability(about(chance).beside(goal.value))
    return Outcome(chance <= goal.value, _("The exact probability is {probability}.").format(probability=shown))


def _sample(scene: Scene, goal: Goal) -> Outcome:
    """The largest gap is above `value`, for a bad sample, or at most that."""
    experiment = worst_gap(population_for(scene.convergence.source, scene.data), scene.convergence)
    gap = int(experiment.gaps(ray_mistakes(*experiment.sample(scene.convergence.seed, scene.convergence.trial))).max())
    shown = about(Fraction(gap, experiment.n * experiment.population.size)).beside(goal.value)
    reason = _("The largest gap on this sample is {gap}.").format(gap=shown)
    return Outcome((gap > experiment.limit(ratio(goal.value))) == (goal.kind == "bad-sample"), reason)


def _level(scene: Scene, _goal: Goal) -> Outcome:
    settings, sets = scene.tradeoff, IntervalUnions()
    population = population_for(settings.source, scene.data)
    outside = sets.fit(population, Learning(population, sets, settings.n).first_sample(settings.seed)[None]).outside[0]
    mine = outside[settings.level - 1]
    reason = _("With k = {k}, E_out is {error}.").format(k=settings.level, error=about(mine / population.size))
    return Outcome(settings.family == "intervals" and bool(mine == outside.min()), reason)


_CHECKS: dict[str, Callable[[Scene, Goal], Outcome]] = {
    **dict.fromkeys(["shatter", "unshattered", "impossible", "count", "collect"], _points),
    **dict.fromkeys(["rows", "stuck"], _rows),
    **dict.fromkeys(["bad-sample", "good-sample"], _sample),
    "guarantee": _guarantee,
    "deviation": _deviation,
    "best-level": _level,
    "question": lambda _scene, _goal: Outcome(True, ""),
}


def check(scene: Scene, goal: Goal) -> Outcome:
    """The task comes first, and then the question, if there is one."""
    try:
        outcome = _CHECKS[goal.kind](scene, goal)
    except InputError as error:
        return Outcome(False, str(error))
    if not outcome.met:
        early = "" if scene.reply is None else _("Your answer is checked once the task is done.")
        return Outcome(False, f"{outcome.reason} {early}".strip())
    if goal.options and scene.reply != goal.answer:
        advice = _("Choose an answer.") if scene.reply is None else _("Not that one. Try another.")
        return Outcome(False, f"{outcome.reason} {advice}".strip())
    return Outcome(True, f"{outcome.reason} {authored(goal.because)}".strip())


def is_covered(scene: Scene) -> bool:
    """Until an option is chosen, or where there are none, until the goal is met."""
    if not (scene.goal and scene.goal.covered):
        return False
    return scene.reply is None if scene.goal.options else not check(scene, scene.goal).met


def _merged(base: Any, patch: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    return base | {key: _merged(base.get(key), value) for key, value in patch.items()}


def solved(scene: Scene) -> Scene:
    """With the goal's sample solution laid over it."""
    if scene.goal is None:
        return scene
    try:
        changed = msgspec.convert(_merged(msgspec.json.decode(msgspec.json.encode(scene)), scene.goal.solution), Scene)
    except msgspec.ValidationError as error:
        raise InputError(_("The solution in this document is damaged: {cause}").format(cause=error)) from None
    changed.check()
    return replace(changed, reply=scene.goal.answer if scene.goal.options else None)
