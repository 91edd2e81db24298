"""Looking at the states of a finished run, without asking its world for anything new."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nsmallest
from typing import NoReturn

from ...asm.evaluator import Evaluator, Frame, IllDefined, Path, State
from ...asm.exact import Undecided
from ...asm.machine import Definition, Role
from ...asm.run import RecordedWorld, Run
from ...asm.syntax import Expression
from ...asm.types import ListOf, Location, SetOf, Type, Value, rank
from ..wording import short

_MAX_ELEMENTS = 12
_MAX_CHARACTERS = 160


class _NotRead(Exception):
    """The run never asked for this value, so any would do."""


class _Answers:
    """The world that repeats what a run was told."""

    def __init__(self, world: RecordedWorld) -> None:
        self.world = world

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        answers = self.world.monitored.get(time, {}) if function.role is Role.MONITORED else self.world.first
        if (function.name, arguments) not in answers:
            raise _NotRead
        return answers[function.name, arguments]

    def draw(self, time: int, path: Path) -> NoReturn:
        raise _NotRead

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> NoReturn:
        raise _NotRead


class Recollection:
    def __init__(self, run: Run) -> None:
        self.instance, self.definitions = run.instance, run.instance.machine.definitions
        self._evaluator = Evaluator(run.instance, run.interpreter.arithmetic, _Answers(run.world))
        self._evaluator.first_values |= run.interpreter.first_values

    def value(self, location: Location, state: State, otherwise: Value = None) -> Value:
        """Of a stored or a derived function; `otherwise` if the run does not settle it."""
        function = self.definitions[location[0]]
        try:
            if function.role is Role.DERIVED and isinstance(function.body, Expression):
                return self._evaluator.value(function.body, Frame(state).enter(function, location[1]))
            return self._evaluator.read(location, state)
        except (_NotRead, IllDefined, Undecided):
            return otherwise

    def text(self, location: Location, state: State) -> str | None:
        value = self.value(location, state, otherwise=_NotRead)
        return None if value is _NotRead else self.show(value, self.definitions[location[0]].type)

    def difference(self, location: Location, before: State, after: State) -> str | None:
        """For a set that mostly stays, which says more than its two values."""
        type = self.definitions[location[0]].type
        if not isinstance(type, SetOf):
            return None
        old, new = (self.value(location, state) or frozenset() for state in (before, after))
        if len(old & new) < 2:
            return None
        parts = {"gains": new - old, "loses": old - new}
        return ", ".join(f"{verb} {self.show(part, type)}" for verb, part in parts.items() if part)

    def show(self, value: Value, type: Type) -> str:
        """As a spec would write it, but short however large the value is."""
        if isinstance(type, SetOf | ListOf) and len(value or ()) > _MAX_ELEMENTS:
            few = _MAX_ELEMENTS // 3
            start = nsmallest(few, value, key=rank) if isinstance(type, SetOf) else value[:few]
            text = self.instance.show(start, type)
            return f"{text[:-1][:_MAX_CHARACTERS]}, … {len(value) - few:,} more{text[-1]}"
        try:
            text = self.instance.show(value, type)
        except Undecided:  # a picture of the run is no reason to lose the counterexample
            return "(too large to show)"
        return short(text, _MAX_CHARACTERS)
