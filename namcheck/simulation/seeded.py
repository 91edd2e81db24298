"""The world of a simulation. What the user does not give comes from the seed."""

from __future__ import annotations

from collections.abc import Sequence

from ..asm.arithmetic import Arithmetic
from ..asm.drawn import DrawnWorld
from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.machine import Definition
from ..asm.odometer import Odometer
from ..asm.types import REAL, Location, Value, parts
from ..symbolic.terms import Formula
from ..symbolic.values import Guarded


class SeededWorld(DrawnWorld):
    """`pinned` holds values that the user gives for the current state, and `settled` those that assumptions force."""

    def __init__(self, instance: Instance, arithmetic: Arithmetic, seed: int) -> None:
        super().__init__(instance, arithmetic, seed)
        self.pinned: dict[Location, Value] = {}
        self.settled: dict[Location, Value] = {}
        self.at_start: dict[Location, Value] = {}  # both, at time 0: first values are read when first needed
        self.steering: Odometer | None = None  # while the environment is being led to the pinned values
        self.steered: dict[Path, Value] = {}

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        if self.steering:
            definitions = self.instance.machine.definitions
            wanted = [value for (name, _), value in self.pinned.items() if REAL not in parts(definitions[name].type)]
            likely = sorted(candidates, key=lambda candidate: not any(part in wanted for part in candidate))
            self.steered[time, path] = likely[self.steering.ask(len(likely))]
        if (time, path) in self.steered:
            return self.steered[time, path]
        return super().choose(time, path, candidates)

    def pick(self, time: int, path: Path, guard: Formula, candidates: Guarded) -> Guarded:
        return [(True, self.choose(time, path, [candidate for _, candidate in candidates]))]

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        location = function.name, arguments
        for known in (self.pinned, self.settled) if time else (self.at_start,):
            if location in known:
                return known[location]
        return super().free(function, arguments, time)
