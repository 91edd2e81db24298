"""A world in which each answer is a function of the seed and the question, as it is in compiled code."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from . import seeds
from .arithmetic import Arithmetic
from .evaluator import Evaluator, Frame, IllDefined, Path, State
from .instance import Instance
from .machine import Definition
from .source import InputError
from .types import BOOL, INT, REAL, ListOf, Record, SetOf, Type, Value, is_finite, is_numbered

_INT_RANGE = range(-10, 11)


class DrawnWorld:
    def __init__(self, instance: Instance, arithmetic: Arithmetic, seed: int) -> None:
        self.instance, self.arithmetic, self.seed = instance, arithmetic, seed

    def _bits(self, time: int, path: Path) -> int:
        bits: int = seeds.bits(seeds.path_key(self.seed, path), time)
        return bits

    def draw(self, time: int, path: Path) -> Value:
        bits = self._bits(time, path)
        return bits / 2**seeds.BITS if self.arithmetic.real is float else Fraction(bits, 2**seeds.BITS)

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        return candidates[self._bits(time, path) % len(candidates)]

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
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
