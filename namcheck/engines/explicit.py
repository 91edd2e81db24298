"""Explicit search: every reachable state of a finite machine, breadth first, so that a counterexample is a shortest."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..asm.run import ON_STEPS
from ..asm.source import counted
from ..native.general.graph import Graph
from ..native.general.kernel import Stopped
from ..native.general.runtime.layout import FULL
from ..symbolic.terms import Unsupported
from .explicit_lasso import lasso
from .explicit_replay import LONGEST, PathWorld, replayed
from .explicit_system import System
from .findings import Aim, Finding, Goal, IsOpen, Job, Never, NotWithin, Obstacle
from .paths import Explorer

METHOD = "explicit search"
_CHUNK = 2**24  # lines of code that run between looks at the goals
_ROOM = 2**25  # words for the states
_PER_VISIT = 50  # what the look-up of a state costs, in lines
_ROUNDED = "floats stand in for some of its reals, so explicit search can find a fault but prove nothing"


class Search:
    """Raises `Unsupported` or `Refusal` if the machine is not finite, and `InputError` if it has no first state."""

    def __init__(self, job: Job) -> None:
        self.job, self.system = job, System(job)
        Explorer(job, single_pass=False).start()
        self.graph = Graph(self.system.variables, self.system.first, self.system.step)
        self.goals = list(job.goals)  # those that have not been met

    def findings(self, is_open: IsOpen, effort: float = math.inf, room: int = _ROOM) -> Iterator[Finding]:
        """`effort` counts lines of code, so that the outcome does not depend on the speed of the machine."""
        graph, depth, problem = self.graph, self.job.depth, ""
        cost = (graph.lines + _PER_VISIT * len(graph.step.branches)) * graph.step.count
        if (effort := effort - _PER_VISIT * graph.first.count) < cost:
            raise Unsupported("its free values have too many combinations")
        try:
            graph.start(room)
            level, level_end = 0, math.inf if depth is None else graph.end
            while graph.cursor < graph.end and level <= (depth or 0) and not problem:
                graph.expand(int(min(level_end, graph.cursor + graph.size * (1 + _CHUNK // cost))))
                if graph.cursor == level_end:
                    level, level_end = level + 1, graph.end
                yield from self._sighted()
                if not any(map(is_open, self.goals)):
                    return
                if (effort := effort - max(_CHUNK, cost)) < 0:
                    problem = f"explicit search gave up after {counted(graph.count, 'state')}"
        except Stopped as stop:
            yield from self._sighted()
            cause = "it has too many states, or is not finite" if stop.status == FULL else "a number outgrew 64 bits"
            problem = f"explicit search stopped after {counted(graph.count, 'state')}: {cause}"
        is_complete = not problem and graph.cursor == graph.end
        yield from self._loops(is_open, is_complete)
        for goal in self.goals:
            if problem or not graph.is_exact:
                yield Obstacle(goal, problem or _ROUNDED)
            else:
                yield Never(goal, METHOD) if is_complete else NotWithin(goal, depth or 0, True, METHOD)

    def _sighted(self) -> Iterator[Finding]:
        for goal in list(self.goals):
            if labels := self.graph.sighting(goal):
                takes_step = self.job.instance.machine.properties[goal.property].form in ON_STEPS
                yield self._replay(goal, labels, len(labels) - 2 + takes_step, shortest=True)

    def _loops(self, is_open: IsOpen, is_complete: bool) -> Iterator[Finding]:
        for number, name in enumerate(self.system.progress):
            if not is_open(goal := Goal(name, Aim.LOOP)):
                self.goals.remove(goal)
            elif self.graph.can_wait_for_ever(number):
                labels, shortest = lasso(self.graph, number)
                yield self._replay(goal, labels, len(labels) - 1, shortest and is_complete)

    def _replay(self, goal: Goal, labels: list[int], steps: int, shortest: bool) -> Finding:
        self.goals.remove(goal)
        if steps > LONGEST:
            return Obstacle(goal, f"a run of {steps:,} steps seems to settle it, but is too long to replay")
        is_exact = self.graph.is_exact
        found = replayed(self.job, goal, steps, PathWorld(self.system, labels), METHOD, shortest and is_exact)
        cause = "; please report this" if is_exact else " on exact numbers, as floats have rounded in it"
        return found or Obstacle(goal, f"explicit search's run of {counted(steps, 'step')} does not replay{cause}")
