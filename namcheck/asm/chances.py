"""`random()` read as probability: every way in which a step can go, with its exact chance."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple, NoReturn

from .arithmetic import EXACT, Arithmetic
from .evaluator import Evaluator, Frame, Path, State, World
from .exact import Undecided
from .instance import Instance
from .interpreter import Interpreter, Step
from .machine import Definition, Distribution
from .odometer import Odometer
from .source import InputError
from .syntax import is_constant
from .types import Location, Value, holds_a, rank

NOT_COMPARED = (
    "a draw has a probability only where it is scaled, shifted or its log taken, and then compared or rounded"
)
MAX_ROUNDED = 256

Configuration = tuple[Value, ...]


class Choices(NamedTuple):
    """Those of one run: the world that answers them, and which candidate was taken where one was `made`, by time."""

    world: World
    made: Mapping[int, Mapping[Path, int]]


def _refuse(*_: object) -> NoReturn:
    raise Undecided(NOT_COMPARED)


@dataclass(frozen=True, eq=False)
class _Chance:
    """A monotone function of one draw. `draw_at` is its inverse."""

    is_below: Callable[[Value], bool]  # whether the draw is
    draw_at: Callable[[Value], Value] = lambda y: y
    rises: bool = True

    def _then(self, inverse: Callable[[Value], Value], rises: bool = True) -> _Chance:
        return replace(self, draw_at=lambda y: self.draw_at(inverse(y)), rises=self.rises == rises)

    def __add__(self, other: Value) -> _Chance:
        return self._then(lambda y: y - other) if not isinstance(other, _Chance) else _refuse()

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, _Chance):
            _refuse()
        return self._then(lambda y: EXACT.divide(y, other), other > 0) if other != 0 else 0

    def __neg__(self) -> Value:
        return self * -1

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __lt__(self, other: Value) -> bool:
        return self.is_below(self.draw_at(other)) == self.rises if not isinstance(other, _Chance) else _refuse()

    def __gt__(self, other: Value) -> bool:
        return not self < other

    def __floor__(self) -> int:
        """A logarithm has no bound, so there must be a limit."""
        whole, direction = 0, -1 if self < 0 else 1
        while not whole < self < whole + 1:
            if abs(whole := whole + direction) > MAX_ROUNDED:
                raise Undecided(f"a draw is rounded to a number beyond {MAX_ROUNDED}")
        return whole

    def __trunc__(self) -> int:
        return math.floor(self) + (self < 0)

    def __round__(self) -> int:
        return math.floor(self + Fraction(1, 2))

    __radd__, __rmul__, __le__, __ge__ = __add__, __mul__, __lt__, __gt__  # equality has no chance
    __abs__ = __pow__ = _refuse


def _apply(name: str, x: Value) -> Value:
    if not isinstance(x, _Chance):
        return EXACT.functions[name](x)
    return x._then(EXACT.functions["exp"]) if name == "log" else _refuse()


def _divide(a: Value, b: Value) -> Value:
    if isinstance(b, _Chance):
        _refuse()
    return a * EXACT.divide(1, b) if isinstance(a, _Chance) else EXACT.divide(a, b)


_CHANCES = Arithmetic(EXACT.real, _divide, {name: partial(_apply, name) for name in EXACT.functions})


def _site(time: int, path: Path) -> tuple[int, Path]:
    return time, tuple(part for part in path if isinstance(part, str))


class _Dice:
    """The world of one way through a step. Without `choices`, each candidate is as likely as the others."""

    def __init__(self, given: World, choices: Choices | None) -> None:
        self.free, self.choices, made = given.free, choices, choices.made if choices else {}
        self.rounds = {_site(time, path): path for time, paths in made.items() for path in paths}
        self.odometer, self.offered = Odometer(), dict[tuple[int, Path], Sequence[Value]]()
        self.ranges: dict[Path, tuple[Value, Value]] = {}  # in which the draws are known to lie

    def draw(self, time: int, path: Path) -> Value:
        return _Chance(partial(self._is_below, path))

    def _is_below(self, path: Path, threshold: Value) -> bool:
        low, high = self.ranges.get(path, (0, 1))
        if not low < threshold < high:
            return bool(threshold >= high)
        below = not self.odometer.ask(2)
        self.ranges[path] = (low, threshold) if below else (threshold, high)
        return below

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        if not self.choices:
            self.ranges[path] = 0, Fraction(1, len(candidates))
            return candidates[self.odometer.ask(len(candidates))]
        # Which rounds a loop has may depend on the variables. A choice may not, so other rounds take one that was made.
        if path not in (made := self.choices.made.get(time, {})):
            site = _site(time, path)
            if len({choice for other, choice in made.items() if _site(time, other) == site}) > 1:
                raise Undecided("which rounds of a loop come to a `choose` depends on the sampled variables")
            path = self.rounds.setdefault(site, path)
        if self.offered.setdefault((time, path), candidates) != candidates:
            raise Undecided("the candidates of a `choose` depend on the draws")
        return self.choices.world.choose(time, path, candidates)


class Sampler(Interpreter):
    """Runs from any configuration of a distribution's variables. First and free values are those of `like`."""

    def __init__(self, distribution: Distribution, like: Evaluator, choices: Choices | None) -> None:
        self.like, self.dice = like, _Dice(like.world, choices)
        super().__init__(
            like.instance.seen_by(*distribution.conditions, functions=distribution.over), _CHANCES, self.dice
        )
        self.distribution, self.variables = distribution, sampled_locations(self.instance, distribution, like)

    def _first_value(self, function: Definition, arguments: tuple[Value, ...]) -> Value:
        return self.like.read((function.name, arguments), State())

    def ways(self, perform: Callable[[State], Step], state: State) -> Iterator[tuple[Value, Step]]:
        """The outcomes of a move or a step that have a chance, each with that chance."""

        def attempt() -> Step:
            self.dice.ranges = {}
            return perform(state)

        for step in self.dice.odometer.each(attempt):
            if any(holds_a(_Chance, (it.location, it.value)) for it in step.updates):
                _refuse()
            yield math.prod(high - low for low, high in self.dice.ranges.values()), step

    def configuration(self, state: State) -> Configuration:
        return tuple(self.read(location, state) for location in self.variables)

    def placed(self, state: State, configuration: Configuration) -> State:
        return State(state.time, state.values | dict(zip(self.variables, configuration, strict=True)))

    def configurations(self) -> Iterator[Configuration]:
        return itertools.product(*self.variables.values())

    def density(self, state: State) -> Value:
        return self.defined(self.distribution.density, Frame(state))

    def identity(self, state: State) -> Hashable:
        return frozenset(entry for entry in state.values.items() if not self._is_first(*entry))

    def _is_first(self, location: Location, value: Value) -> bool:
        body = self.definitions[location[0]].body
        return bool(body and is_constant(body) and value == self.read(location, State()))


def sampled_locations(
    instance: Instance, distribution: Distribution, evaluator: Evaluator
) -> dict[Location, list[Value]]:
    """Each with the values that it takes."""
    found: dict[Location, list[Value]] = {}
    for name, expression in distribution.over.items():
        values = sorted(evaluator.defined(expression, Frame(State())), key=rank)
        if not values:
            raise InputError(f"`{name}` has no value to take", expression.span, "list at least one")
        found |= dict.fromkeys([(name, arguments) for arguments in instance.arguments(name)], values)
    return found
