"""The reference meaning of a `gradient` property: a batch is run again on numbers that remember where they came from.

At a kink, `min` and `max` follow their first best argument, and `relu`, `abs` and `sqrt` have the slope 0.
"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from .arithmetic import EXACT, Arithmetic, differ
from .evaluator import Frame, IllDefined, State
from .interpreter import Interpreter
from .machine import Gradient
from .syntax import Apply, Expression
from .types import Location, Value, holds_a

if TYPE_CHECKING:
    from .run import Run

_numbers = itertools.count()


@dataclass(frozen=True)
class WrongChange:
    """The batch began with state `start`, and its loss was counted in the states `counted`."""

    locations: tuple[Location, ...]  # the weights that are wrong; the values are those of the first
    found: Value
    due: Value
    slope: Value
    start: int
    counted: tuple[int, ...]


def _on_value(function: Any) -> Callable[..., Any]:
    return lambda *operands: function(*map(_plain, operands))


class Traced:
    """A number that depends on the weights. `parts` has its operands, each with its slope by that operand."""

    def __init__(self, value: Value, *parts: tuple[Value, Value]) -> None:
        self.value, self.number = value, next(_numbers)
        self.parts = [(operand, slope) for operand, slope in parts if isinstance(operand, Traced)]

    def __add__(self, other: Value) -> Traced:
        return Traced(self.value + _plain(other), (self, 1), (other, 1))

    def __mul__(self, other: Value) -> Traced:
        return Traced(self.value * _plain(other), (self, _plain(other)), (other, self.value))

    def __neg__(self) -> Traced:
        return self * -1

    def __sub__(self, other: Value) -> Traced:
        return Traced(self.value - _plain(other), (self, 1), (other, -1))

    def __rsub__(self, other: Value) -> Traced:
        return Traced(other - self.value, (self, -1))

    def __pow__(self, exponent: int) -> Traced:
        return Traced(self.value**exponent, (self, exponent and exponent * self.value ** (exponent - 1)))

    def __abs__(self) -> Traced:
        return Traced(abs(self.value), (self, (self.value > 0) - (self.value < 0)))

    __radd__, __rmul__ = __add__, __mul__
    __lt__, __le__, __gt__, __ge__ = map(_on_value, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__, __hash__ = _on_value(operator.eq), _on_value(hash)
    __floor__, __trunc__, __round__ = map(_on_value, (math.floor, math.trunc, round))


def _plain(number: Value) -> Value:
    return number.value if isinstance(number, Traced) else number


def _divide(a: Value, b: Value) -> Value:
    quotient, inverse = EXACT.divide(_plain(a), _plain(b)), EXACT.divide(1, _plain(b))
    return Traced(quotient, (a, inverse), (b, -quotient * inverse))


_SLOPES: dict[str, Callable[[Value, Value], Value]] = {  # from the argument and the result
    "sqrt": lambda _, y: EXACT.divide(1, 2 * y) if y != 0 else 0,
    "exp": lambda _, y: y,
    "log": lambda x, _: EXACT.divide(1, x),
    "tanh": lambda _, y: 1 - y * y,
    "sigmoid": lambda _, y: y * (1 - y),
}


def _apply(name: str, x: Value) -> Traced:
    y = EXACT.functions[name](_plain(x))
    return Traced(y, (x, _SLOPES[name](_plain(x), y)))


_TRACED = Arithmetic(EXACT.real, _divide, {name: partial(_apply, name) for name in _SLOPES})


class _Tracer(Interpreter):
    def _repeatable(self, location: Location, frame: Frame) -> bool:
        """Equal numbers can have different slopes."""
        return not holds_a(Traced, location[1]) and super()._repeatable(location, frame)


def _slopes(total: Value) -> dict[int, Value]:
    """Of the total by each number that it was computed from, by that one's `number`."""
    if not isinstance(total, Traced):
        return {}
    found, pending = {total.number: total}, [total]
    while pending:
        for operand, _ in pending.pop().parts:
            if operand.number not in found:
                found[operand.number] = operand
                pending.append(operand)
    slopes: dict[int, Value] = {total.number: 1}
    for number in sorted(found, reverse=True):
        for operand, slope in found[number].parts:
            slopes[operand.number] = slopes.get(operand.number, 0) + slopes[number] * slope
    return slopes


def wrong_change(run: Run, gradient: Gradient) -> WrongChange | None:
    """What the latest step shows. Raises `IllDefined` if the property is so."""
    interpreter, last = run.interpreter, len(run.steps) - 1
    frame = Frame(run.states[last])
    if interpreter.defined(gradient.when, frame):
        interpreter.defined(gradient.loss, frame)
    if not interpreter.defined(gradient.until, frame):
        return None
    start = next((n + 1 for n in reversed(range(last)) if run.holds(gradient.until, run.states[n])), 0)
    counted = tuple(n for n in range(start, last + 1) if run.holds(gradient.when, run.states[n]))
    locations = [(name, arguments) for name in gradient.changes for arguments in run.instance.arguments(name)]
    weights = {at: Traced(_weight(run, at, run.arrivals[start])) for at in locations}
    slopes = _slopes(_batch_loss(run, gradient, weights, start, counted))
    wrong = {}
    for at, weight in reversed(weights.items()):  # the last are often nearest the output, and the simplest
        change, slope = interpreter.definitions[gradient.changes[at[0]]], slopes.get(weight.number, 0)
        assert isinstance(change.body, Expression)
        due = interpreter.defined(change.body, frame.enter(change, (*at[1], slope)))
        if differ(found := _weight(run, at, run.arrivals[-1]) - weight.value, due):
            wrong[at] = found, due, slope
    return WrongChange(tuple(wrong), *next(iter(wrong.values())), start, counted) if wrong else None


def _weight(run: Run, location: Location, state: State) -> Value:
    if (value := run.interpreter.read(location, state)) is None:
        function = run.interpreter.definitions[location[0]]
        raise IllDefined("is undef where a batch begins or ends", Apply("", span=function.span), Frame(state))
    return value


def _batch_loss(
    run: Run, gradient: Gradient, weights: dict[Location, Traced], start: int, counted: tuple[int, ...]
) -> Value:
    tracer = _Tracer(run.instance.seen_by(gradient.loss), _TRACED, run.world)
    state: State | None = State(run.arrivals[start].time, run.arrivals[start].values | weights)
    total = 0
    for position in range(start, max(counted, default=-1) + 1):
        assert state, "the run has taken these steps before"
        state = tracer.move(state).after
        assert state
        total += tracer.defined(gradient.loss, Frame(state)) if position in counted else 0
        state = tracer.step(state).after if position < counted[-1] else None
    return total
