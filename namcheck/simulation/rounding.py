"""Whether rounding alone has caused a violation: the steps that led to it are taken again on exact numbers."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ..asm.arithmetic import EXACT, FLOATS, as_written
from ..asm.evaluator import Path, State
from ..asm.exact import Undecided
from ..asm.interpreter import NoLegalMove
from ..asm.machine import Definition, Property
from ..asm.run import Run
from ..asm.source import InputError
from ..asm.types import Value
from .seeded import SeededWorld

LABEL = "rounding alone causes this: on exact numbers, the same step does not violate it (try --exact)"


class _ExactWorld:
    """The answers of a float run's world at one time. Before that, it knows only the seed and the first values."""

    def __init__(self, world: SeededWorld, time: int) -> None:
        self.time, self.earlier, self.latest = (
            time,
            *(SeededWorld(world.instance, FLOATS, world.seed) for _ in range(2)),
        )
        self.earlier.at_start = self.latest.at_start = world.at_start
        self.latest.pinned, self.latest.settled, self.latest.steered = world.pinned, world.settled, world.steered

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        return as_written((self.latest if time == self.time else self.earlier).free(function, arguments, time))

    def draw(self, time: int, path: Path) -> Value:
        return Fraction(self.latest.draw(time, path))

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        return as_written(self.latest.choose(time, path, candidates))


def is_to_blame(world: SeededWorld, property: Property, arrival: State, previous: State | None, stepping: bool) -> bool:
    """`previous` is the state, with its monitored values, whose step led to `arrival`. That may be what rounded."""

    def run_from(state: State) -> Run:
        values = {(name, as_written(at)): as_written(value) for (name, at), value in state.values.items()}
        return Run(world.instance, EXACT, _ExactWorld(world, arrival.time), State(state.time, values))

    def is_clear(state: State | None) -> bool:
        if state is None or not (run := run_from(state)).move():
            return False
        return (not stepping or run.step()) and not run.violation(property)

    try:
        if is_clear(arrival):
            return True
        earlier = run_from(previous or arrival)
        return previous is not None and is_clear(earlier.interpreter.step(earlier.arrivals[0]).after)
    except (Undecided, NoLegalMove, InputError, ValueError):  # the last, if a steered choice is no longer on offer
        return False
