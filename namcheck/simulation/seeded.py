"""The world of a simulation. Each answer is a function of the seed and the question, so engines agree on a run."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ..asm import seeds
from ..asm.arithmetic import Arithmetic
from ..asm.evaluator import Evaluator, Frame, IllDefined, Path, State
from ..asm.instance import Instance
from ..asm.machine import Definition
from ..asm.source import InputError
from ..asm.types import BOOL, INT, REAL, ListOf, Location, Record, SetOf, Type, Value, is_finite, is_numbered
from ..symbolic.terms import Formula
from ..symbolic.unknowns import Odometer
from ..symbolic.values import Guarded

_INT_RANGE = range(-10, 11)


class SeededWorld:
    """`pinned` holds values that the user gives for the current state, and `settled` those that assumptions force."""

    def __init__(self, instance: Instance, arithmetic: Arithmetic, seed: int) -> None:
        self.instance, self.arithmetic, self.seed = instance, arithmetic, seed
        self.pinned: dict[Location, Value] = {}
        self.settled: dict[Location, Value] = {}
        self.at_start: dict[Location, Value] = {}  # both, at time 0: first values are read when first needed
        self.steering: Odometer | None = None  # while the environment is being led to the pinned values
        self.steered: dict[Path, Value] = {}

    def _bits(self, time: int, path: Path) -> int:
        bits: int = seeds.bits(seeds.path_key(self.seed, path), time)
        return bits

    def draw(self, time: int, path: Path) -> Value:
        bits = self._bits(time, path)
        return bits / 2**seeds.BITS if self.arithmetic.real is float else Fraction(bits, 2**seeds.BITS)

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        if self.steering:
            wanted = list(self.pinned.values())
            likely = sorted(candidates, key=lambda candidate: not any(part in wanted for part in candidate))
            self.steered[time, path] = likely[self.steering.ask(len(likely))]
        if (time, path) in self.steered:
            return self.steered[time, path]
        return candidates[self._bits(time, path) % len(candidates)]

    def pick(self, time: int, path: Path, guard: Formula, candidates: Guarded) -> Guarded:
        return [(True, self.choose(time, path, [candidate for _, candidate in candidates]))]

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        location = function.name, arguments
        for known in (self.pinned, self.settled) if time else (self.at_start,):
            if location in known:
                return known[location]
        if not function.sample:
            return self._any(function, function.type, time, (*arguments, function.name))
        frame = Frame(State(time), path=arguments).enter(function, arguments, function.name)
        try:
            return Evaluator(self.instance, self.arithmetic, self).defined(function.sample, frame)
        except IllDefined as fault:
            raise InputError(f"`{fault.expression.span.text}` {fault.reason}", fault.expression.span) from None

    def _any(self, function: Definition, type: Type, time: int, path: Path) -> Value:
        def part(of: Type, tag: Value) -> Value:
            return self._any(function, of, time, (*path, tag))

        if type == REAL:
            return 2 * self.draw(time, path) - 1
        if type in (BOOL, INT) or is_numbered(type):
            values = _INT_RANGE if type == INT else range(2) if type == BOOL else self.instance.extent(type)
            count, bits = values.stop - values.start, self._bits(time, path)
            if count > 2**32:  # one draw would favour some values, or miss them
                bits = bits << 75 | self._bits(time, (*path, ""))
            value = values.start + bits % count
            return bool(value) if type == BOOL else value
        if isinstance(type, Record):
            return tuple(part(field, name) for name, field in type.fields)
        if isinstance(type, SetOf) and is_finite(type.element):
            return frozenset(element for element in self.instance.members(type.element) if part(BOOL, element))
        if isinstance(type, ListOf) and type.length:
            return tuple(part(type.element, position) for position in range(part(type.length, "length")))
        raise InputError(f"cannot draw a `{type}`, whose size has no bound", function.span, "say how with `~`")
