"""The search for a shortest difference, and for what makes an agreement emptier than it looks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..asm.machine import CONSISTENT_UPDATES, WELL_DEFINED
from ..engines.bmc import DEEPEST, Search, depths
from ..engines.findings import Aim, Finding, Found, Goal, IsOpen, Job, Never, Obstacle, Review
from ..engines.paths import Path
from ..symbolic.models import Model
from ..symbolic.solver import solve
from ..symbolic.terms import Formula, conjoin, negate
from ..symbolic.unknowns import ModelWorld
from ..symbolic.z3_backend import NoModel
from .exploring import BOTH_END, PairExplorer
from .listing import solve_by_listing
from .product import COMPARED, RESUMED, Product
from .replaying import replay

IS_COMPARED, STALLS = Goal(COMPARED, Aim.TARGET), Goal(RESUMED, Aim.LOOP)
# Their faults are not looked for: those of a side count against `endTogether`, and those of --when against `agreement`.
FOR_THE_BOARD = (COMPARED, RESUMED, CONSISTENT_UPDATES, WELL_DEFINED)
_REVIEW_SECONDS = 2.0


def shortest_difference(product: Product, job: Job, is_open: IsOpen) -> Iterator[Finding]:
    goals = [goal for goal in job.goals if goal.property not in FOR_THE_BOARD]
    return _PairSearch(product, replace(job, goals=goals), is_open).findings()


class _PairSearch(Search):
    """The bounded search, on the runs of a pair and with their replay."""

    def __init__(self, product: Product, job: Job, is_open: IsOpen) -> None:
        super().__init__(job, is_open)
        self.product, self.explorer = product, PairExplorer(product, job, single_pass=False)

    def solve(self, query: Formula, seconds: float) -> Model | NoModel:
        answer = solve(query, seconds)
        return solve_by_listing(query, 2 * seconds) if answer is NoModel.UNKNOWN else answer

    def replay(self, goal: Goal, steps: int, model: Model) -> Found | Obstacle:
        return replay(self.product, self.job, goal, steps, ModelWorld(self.explorer.unknowns, model))


class _Reviewer(PairExplorer):
    """A loop counts only if the sides differ in it."""

    def __init__(self, product: Product, job: Job) -> None:
        super().__init__(product, job, single_pass=False)
        self.observed = product.relation.observed

    def same_state(self, a: Path, b: Path, slots: list[int]) -> Formula:
        same = super().same_state(a, b, slots)
        return same is not False and conjoin(same, negate(self.executor.holds(self.observed, b.store)))


def review(product: Product, job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """Looks for a state that is compared, a loop that hides a difference, and a step in which both end."""
    yield from (Never(goal, "") for goal in job.goals if goal.property in FOR_THE_BOARD and goal.aim is Aim.FAULT)
    sought = [BOTH_END, *(goal for goal in job.goals if goal in (IS_COMPARED, STALLS))]
    job = replace(job, goals=list(sought), depth=None)
    for layer in depths(job, _Reviewer(product, job)):
        met = [goal for goal in sought if isinstance(solve(layer.events[goal], _REVIEW_SECONDS), Model)]
        for goal in (it for it in met if it != BOTH_END):
            yield Found(goal, layer.steps, True, "", "", {}, {}, rests_on=WELL_DEFINED if goal == STALLS else None)
        if STALLS in sought and STALLS not in met and layer.far_enough:
            met.append(STALLS)
            yield Never(STALLS, "")
        if BOTH_END in met:
            note = f"both sides can end in step {layer.steps + 1}, which is no difference; `namcheck check` shows why"
            yield Review([note])
        elif BOTH_END in sought and layer.far_enough:
            met.append(BOTH_END)
            yield Review([])
        sought = [goal for goal in sought if goal not in met and (goal == BOTH_END or is_open(goal))]
        if not sought or layer.steps >= DEEPEST:
            return
