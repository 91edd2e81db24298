"""A proof by patterns first and, if that fails, a search through the passes of real runs, the shortest first."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...asm.arithmetic import EXACT
from ...asm.exact import Undecided
from ...asm.machine import Distribution, Energy, Gradient
from ...asm.run import Run
from ...symbolic.models import Model, shrink
from ...symbolic.solver import may_hold, solve
from ...symbolic.terms import REAL, Formula, Unsupported, subterms
from ...symbolic.unknowns import ModelWorld
from ...symbolic.z3_backend import NoModel
from ..bmc import cycle_passes, deepest, is_far_enough
from ..findings import Finding, Found, Goal, IsOpen, Job, Never, NotWithin, Obstacle, needs_algebra
from ..replay import replay
from .closure import Closure
from .energy import EnergyClaim
from .steps import StepClaim
from .trails import Claim, Doubt, Obligation, Trail

_SECONDS = 2.0
_SMALL = 2000  # terms in a doubt that the solver is asked about, in a proof
_WIDE = 500  # terms in a formula whose witness is scaled down
_MAX_TRAILS = 1500


def algebra(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """For a goal that other engines have too, it only tries a proof."""
    for goal in filter(is_open, job.goals):
        try:
            claim = _claim(job, goal, exact=False)
            if (doubt := _first_doubt(closure := Closure(claim))) and closure.start_again():
                doubt = _first_doubt(closure)
            obstacle = doubt.reason if doubt else None
        except Unsupported as error:
            obstacle = str(error)
        if obstacle is None:
            yield Never(goal, claim.method)
        elif needs_algebra(job, goal):
            yield Obstacle(goal, f"no proof was found: {obstacle}")
            try:
                yield from _Search(job, goal).findings(is_open)
            except Unsupported as error:
                yield Obstacle(goal, str(error), "search")


def on_the_default_network(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """What can be said for all networks: a violation on one is a violation, and a proof on one is not a proof."""
    reason = "this form of property is decided on one network at a time"
    yield from (Obstacle(goal, reason, "networks") for goal in job.goals)
    for finding in algebra(job, is_open) if job.instance.network else ():
        if isinstance(finding, Found):
            explanation = f"on {job.instance.network}\n\n{finding.explanation}"
            yield replace(finding, explanation=explanation, units=job.instance.unit_count)
        elif isinstance(finding, Never):
            network = job.instance.network
            yield Obstacle(finding.goal, f"it is proved on {network}; --network tries another", proved_on=network)


def _claim(job: Job, goal: Goal, exact: bool) -> Claim:
    match property := job.instance.machine.properties[goal.property]:
        case Gradient():
            from .gradient import GradientClaim

            return GradientClaim(job, property, exact)
        case Distribution():
            from .distribution import DistributionClaim

            return DistributionClaim(job, property, exact)
        case Energy():
            return EnergyClaim(job, property, exact)
    return StepClaim(job, property, exact)


def _first_doubt(closure: Closure) -> Doubt | None:
    return next((it for obligation in closure.obligations() for it in obligation.doubts() if not _is_idle(it)), None)


def _is_idle(doubt: Doubt) -> bool:
    if not may_hold(doubt.formula):
        return True
    return (
        doubt.exact and len(subterms(doubt.formula)) < _SMALL and solve(doubt.formula, _SECONDS) is NoModel.IMPOSSIBLE
    )


class _Search:
    def __init__(self, job: Job, goal: Goal) -> None:
        self.job, self.goal, self.claim = job, goal, _claim(job, goal, exact=True)
        first = self.claim.explorer.start()
        self.passes, self.order = cycle_passes(job, self.claim.explorer, first), itertools.count()
        # By the fewest steps of a violation that each may hold.
        self.pending: list[tuple[int, int, Trail | Obligation]] = [(1, next(self.order), self.claim.begin(first))]
        self.is_whole = True  # no shorter run is left in doubt

    def findings(self, is_open: IsOpen) -> Iterator[Finding]:
        job, target, trails = self.job, None, itertools.count()
        while self.pending and is_open(self.goal):
            steps, _, item = self.pending[0]
            if target is None:
                passes = (it.path.passes for *_, it in self.pending if isinstance(it, Trail))
                target = steps - 1 if is_far_enough(job, steps - 1, passes, self.passes) else None
            if self.is_whole:
                yield NotWithin(
                    self.goal, steps - 1 if job.depth is None else min(steps - 1, job.depth), target is not None
                )
            if target is not None and steps > (deepest(job, target) if job.depth is None else job.depth):
                return
            heapq.heappop(self.pending)
            if isinstance(item, Obligation):
                for finding in self._attempt(item):
                    yield finding
                    if isinstance(finding, Found):
                        return
            elif next(trails) > _MAX_TRAILS:
                return
            else:
                for leg in self.claim.legs(item):
                    for obligation in leg.obligations:
                        heapq.heappush(self.pending, (obligation.steps, next(self.order), obligation))
                    for end in leg.ends:
                        heapq.heappush(self.pending, (end.time + 1, next(self.order), end))

    def _attempt(self, obligation: Obligation) -> Iterator[Finding]:
        for doubt in itertools.islice(obligation.doubts(), _SMALL):
            formula = self.claim.meaning(doubt.formula)
            if (answer := solve(formula, _SECONDS)) is NoModel.IMPOSSIBLE:
                continue
            finding: Finding = Obstacle(
                self.goal, f"the solver could not decide a run of {obligation.steps} step(s)", "search"
            )
            if isinstance(answer, Model):
                finding = self._replayed(obligation.steps, _readable(formula, answer), doubt)
            if isinstance(finding, Found):
                yield replace(finding, shortest=self.is_whole)
                return
            if doubt.exact and self.is_whole:
                yield finding
            self.is_whole = False

    def _replayed(self, steps: int, model: Model, doubt: Doubt) -> Finding:
        unknowns = self.claim.explorer.unknowns
        finding = replay(self.job, self.goal, steps, unknowns, model, doubt.details)
        if isinstance(finding, Obstacle):  # the updates that were left out may have ended the run
            run = Run(self.job.instance, EXACT, ModelWorld(unknowns, model))
            with suppress(Undecided):
                if not all(run.move() and run.step() for _ in range(steps)):
                    reason = "a run that would violate it ends at an ill-defined or inconsistent step; mend that first"
                    return Obstacle(self.goal, reason, "search")
        return finding


def _readable(formula: Formula, model: Model) -> Model:
    """Whole numbers saturate a wide layer, and then a change found and a change due are both next to nothing."""
    if len(terms := subterms(formula)) > _WIDE:
        reals = [it for it in terms if it.sort is REAL and not it.arguments and it.low < 0]
        if (gentle := Model(model.assignment | {it: EXACT.divide(model.value(it), 10) for it in reals})).satisfies(
            formula, terms
        ):
            return gentle
    return shrink(formula, model)
