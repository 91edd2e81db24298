"""Bounded model checking: all runs of 0, 1, 2, … steps, so that the first counterexample is a shortest one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..asm.syntax import Apply
from ..symbolic.models import Model, shrink
from ..symbolic.solver import LONGEST_QUERY, solve
from ..symbolic.terms import Formula, conjoin, disjoin
from ..symbolic.z3_backend import NoModel
from .findings import Aim, Finding, Found, Goal, IsOpen, Job, NotWithin, Obstacle
from .paths import Events, Explorer, Path, gathered, longest_pass
from .replay import replay

DEFAULT_DEPTH = 20
DEFAULT_PASSES = 2  # a forward and a backward one
DEEPEST = 2000
_DEEPEST_CYCLES, _DEEPEST_WITH_BOUNDARY = 3, 400
_FIRST_SECONDS = 1.0
_MAX_POSTPONED = 3  # hard queries for one goal, after which deeper ones wait too


class Depth(NamedTuple):
    """For each goal, the condition under which a run meets it after exactly `steps` steps."""

    steps: int
    events: dict[Goal, Formula]
    far_enough: bool


def depths(job: Job, explorer: Explorer) -> Iterator[Depth]:
    start = explorer.start()
    passes = cycle_passes(job, explorer, start)
    for layer in explorer.unroll(start, 0):
        events = gathered(layer.events, loops(explorer, layer.arrivals))
        far_enough = is_far_enough(job, layer.steps, (path.passes for path in layer.arrivals), passes)
        yield Depth(layer.steps, {goal: disjoin(*events[goal]) for goal in job.goals}, far_enough)


def is_far_enough(job: Job, steps: int, passes: Iterable[int], cycle: int) -> bool:
    """Whether a search has come to the depth that is asked for, given the passes that its runs have ended."""
    if job.depth is not None:
        return steps >= job.depth
    return steps >= DEFAULT_DEPTH and (all(it >= cycle for it in passes) or steps >= cycle * longest_pass(job.instance))


def deepest(job: Job, target: int) -> int:
    if not job.deepen or job.depth is not None:
        return target
    return max(target * _DEEPEST_CYCLES, _DEEPEST_WITH_BOUNDARY) if job.instance.machine.boundary else DEEPEST


def cycle_passes(job: Job, explorer: Explorer, start: Path) -> int:
    """The number of passes in a training cycle."""
    machine = job.instance.machine
    if "passes" not in machine.training:
        return DEFAULT_PASSES if machine.boundary else 0
    passes = explorer.executor.evaluate(Apply(machine.training["passes"]), start.store)[0]
    return passes if isinstance(passes, int) else DEFAULT_PASSES


def loops(explorer: Explorer, paths: list[Path]) -> Events:
    events = Events(list)
    for path in paths:
        for (name, earlier), silent in path.waiting.items():
            pending = path.waits(name)
            if earlier and pending is not False:
                loop = conjoin(explorer.same_state(earlier, path, explorer.dynamic), silent, pending, path.guard)
                events[Goal(name, Aim.LOOP)].append(loop)
    return events


def bounded_search(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    return Search(job, is_open).findings()


class Search:
    def __init__(self, job: Job, is_open: IsOpen) -> None:
        self.job, self.is_open = job, is_open
        self.explorer = Explorer(job, single_pass=False)
        self.postponed: dict[Goal, dict[int, Formula]] = defaultdict(dict)
        self.found: dict[Goal, Found] = {}
        self.blocked: dict[Goal, int] = {}  # at the depth of a model that did not replay
        self.reached: dict[Goal, int] = {}  # the depth of the latest query
        self.target: int | None = None

    def findings(self) -> Iterator[Finding]:
        seconds = _FIRST_SECONDS
        for layer in depths(self.job, self.explorer):
            beyond = self.target is not None
            goals = [g for g in self._searched() if not (beyond and self.postponed[g])]
            if layer.far_enough and not beyond:
                self.target = layer.steps
            for goal in goals:
                self.postponed[goal][layer.steps], self.reached[goal] = layer.events[goal], layer.steps
                if len(self.postponed[goal]) <= _MAX_POSTPONED or layer.events[goal] is False:
                    yield from self._attempt(goal, layer.steps, seconds)
            if self.target == layer.steps:
                yield from self._retry(seconds := seconds * 4)
            if not goals or (self.target is not None and layer.steps >= deepest(self.job, self.target)):
                break
        while seconds < LONGEST_QUERY and any(self.postponed[goal] for goal in self.job.goals if self.is_open(goal)):
            yield from self._retry(seconds := seconds * 4)

    def solve(self, query: Formula, seconds: float) -> Model | NoModel:
        return solve(query, seconds)

    def replay(self, goal: Goal, steps: int, model: Model) -> Found | Obstacle:
        return replay(self.job, goal, steps, self.explorer.unknowns, model)

    def _searched(self) -> list[Goal]:
        return [
            goal
            for goal in self.job.goals
            if self.is_open(goal) and goal not in self.found and goal not in self.blocked
        ]

    def _cleared(self, goal: Goal) -> int:
        """The depth up to which the goal is surely not met."""
        met = [self.found[goal].steps] if goal in self.found else []
        return min([self.blocked.get(goal, self.reached[goal] + 1), *self.postponed[goal], *met]) - 1

    def _retry(self, seconds: float) -> Iterator[Finding]:
        for goal in self.job.goals:
            for steps in sorted(self.postponed[goal]):
                if self.is_open(goal) and steps in self.postponed[goal]:
                    yield from self._attempt(goal, steps, seconds)

    def _attempt(self, goal: Goal, steps: int, seconds: float) -> Iterator[Finding]:
        queries = self.postponed[goal]
        answer = self.solve(queries[steps], seconds)
        if answer is NoModel.UNKNOWN:
            yield Obstacle(goal, f"the solver could not decide the runs of {min(queries)} step(s)")
            return
        event = queries.pop(steps)
        if not isinstance(answer, NoModel):
            finding = self.replay(goal, steps, shrink(event, answer))
            if isinstance(finding, Found):
                self.found[goal] = finding
                self.postponed[goal] = {earlier: query for earlier, query in queries.items() if earlier < steps}
            else:
                self.blocked[goal] = min(steps, self.blocked.get(goal, steps))
                yield finding
        cleared = self._cleared(goal)
        if goal in self.found:
            yield replace(self.found[goal], shortest=cleared == self.found[goal].steps - 1)
        elif cleared >= 0:
            yield NotWithin(goal, cleared, self.target is not None and cleared >= self.target)
