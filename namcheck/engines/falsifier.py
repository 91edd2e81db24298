"""Compiled random runs on floats, for faults that lie too deep for a solver. They prove nothing."""

from __future__ import annotations

import itertools
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from ..asm.arithmetic import EXACT
from ..asm.drawn import DrawnWorld
from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.run import ON_STEPS
from ..native.general.kernel import Kernel, Stopped
from ..native.general.program import Program
from ..native.general.runtime.layout import FAULT
from .explicit_replay import LONGEST
from .findings import Aim, Goal, IsOpen, Job

METHOD = "random runs"
_LENGTHS = (64, 512, 4096, 32768, LONGEST)
_HOLDS = (0, 20, 0, 3, 0, 6)  # some faults need an input that stays, which independent draws never give
_EFFORT = 400_000  # steps for each length, on a machine without units
_PER_RUN = 200  # what starting again costs, in steps
_MAX_REPLAYS = 3  # for one goal: rounding may be all that breaks it
_PATIENCE = 1000  # redraws for one state


class RandomWorld(DrawnWorld):
    """Draws stay for 2 ** `hold` steps. `redraws` has the times at which they broke an assumption, in order."""

    def __init__(self, instance: Instance, seed: int) -> None:
        super().__init__(instance, EXACT, seed)
        self.hold, self.redraws = _HOLDS[seed % len(_HOLDS)], list[int]()

    def _bits(self, time: int, path: Path) -> int:
        return super()._bits((time >> self.hold) + (bisect_right(self.redraws, time) << 32), path)


class Falsifier:
    """Its runs depend on the spec alone, and short ones come first. Raises `Refusal` or `Stopped`."""

    def __init__(self, job: Job) -> None:
        self.job, self.kernel = job, Kernel(Program(job.instance), 0)
        self.nothing_pinned, self.start = self.kernel.pins({}), self.kernel.image()
        self.tries = Counter[Goal]()

    def suspects(self, is_open: IsOpen) -> Iterator[tuple[Goal, int, RandomWorld]]:
        """Runs that meet a goal on floats, with their steps."""
        seeds, instance = itertools.count(), self.job.instance
        for length in _LENGTHS:
            effort = _EFFORT * 16 // (16 + instance.unit_count)
            while effort > 0:
                goals = [goal for goal in self.job.goals if is_open(goal) and self.tries[goal] < _MAX_REPLAYS]
                if not goals:
                    return
                world = RandomWorld(instance, next(seeds))
                met = self._run(world, min(length, effort), {goal.property for goal in goals})
                effort -= self.kernel.time + len(world.redraws) + _PER_RUN
                for goal in goals:
                    if goal in met:
                        self.tries[goal] += 1
                        yield goal, met[goal], world

    def _run(self, world: RandomWorld, length: int, watched: set[str]) -> dict[Goal, int]:
        kernel, met, properties = self.kernel, {}, self.job.instance.machine.properties
        kernel.restore(self.start)
        for name in properties:
            kernel.watch(name, name in watched)
        kernel.reseed(world.seed, world.hold, _PATIENCE)
        try:
            kernel.run(self.nothing_pinned, self.nothing_pinned, 0, length)
        except Stopped as stop:
            if stop.status == FAULT:
                met[Goal(stop.property, Aim.FAULT)] = kernel.time + (properties[stop.property].form in ON_STEPS)
        world.redraws = kernel.redraws()
        return met | {Goal(name, Aim.TARGET): time for name, time in kernel.reached().items()}
