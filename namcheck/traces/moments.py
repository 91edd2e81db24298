"""The states of a trace, sorted into what the run takes in and what it is held against."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..asm.machine import Definition, Role
from ..asm.source import InputError
from ..asm.types import REAL, Location, Value
from .causes import Causes
from .files import Trace, at
from .layout import Entry, Layout
from .values import brief

ENDS = ARRIVAL, ATTEMPT, MOVE, STEP = "arrival", "attempt", "move", "step"


@dataclass(frozen=True)
class Moment:
    """One state. `ends` says how far the run goes in it: it arrives, the environment moves, and the machine steps."""

    index: int | None = None  # in the trace
    free: dict[Location, Value] = field(default_factory=dict)
    guessed: set[Location] = field(default_factory=set)  # free values that the environment may have replaced
    demanded: dict[Location, Value] = field(default_factory=dict)  # of the environment
    on_arrival: dict[Location, Value] = field(default_factory=dict)
    after_move: dict[Location, Value] = field(default_factory=dict)
    draws: dict[str, Value] = field(default_factory=dict)
    choices: dict[str, int] = field(default_factory=dict)
    at_boundary: bool = False
    ends: str = STEP

    @property
    def shows_move(self) -> bool:
        """An `attempt` at a move has failed, so the trace has the values from before it."""
        return self.ends in (MOVE, STEP)


class MomentReader:
    """With `inputs_only`, what the spec works out for itself is left out."""

    def __init__(self, trace: Trace, layout: Layout, causes: Causes, inputs_only: bool) -> None:
        self.trace, self.layout, self.causes, self.inputs_only = trace, layout, causes, inputs_only
        self.values, self.footprints = layout.values, layout.instance.footprints
        self._latest: dict[str, tuple[Any, Entry]] = {}

    def moments(self) -> list[Moment]:
        moments = [self._moment(index, state) for index, state in enumerate(self.trace.states)]
        first = moments[0].free
        for moment in moments[1:] if not self.trace.saved else ():  # a static can be given in any state
            for location, value in moment.on_arrival.items():
                function = self.causes.definitions[location[0]]
                if function.role is Role.STATIC and self.causes.is_free(location) and location not in first:
                    with at(f"{self.trace.name}, state {moment.index}, `{function.name}`"):
                        first[location] = self.values.as_input(value, function.type)
        return moments

    def _moment(self, index: int, state: dict[str, Any]) -> Moment:
        where, meta = f"{self.trace.name}, state {index}", state.get("#meta", {})
        with at(where):
            moment = self._frame(index, meta)
        for title, data in state.items():
            if title != "#meta" and self._is_wanted(title):
                with at(f"{where}, {brief(title)}"):
                    self._sort(self._entry(title, data), moment)
        for title, data in meta.get("free", {}).items():  # what the environment read, and then replaced
            if self._is_wanted(title):
                with at(f"{where}, {brief(title)}"):
                    function, values = self.layout.entry(title, data)
                    free = filter(self.causes.is_free, values)
                    moment.free.update({it: self.values.as_input(values[it], function.type) for it in free})
        return moment

    def _frame(self, index: int, meta: dict[str, Any]) -> Moment:
        is_last = index == len(self.trace.states) - 1 and self.trace.loop is None
        ends = meta.get("ends", MOVE) if is_last else STEP
        if ends not in ENDS:
            raise InputError(f"`ends` must be one of {', '.join(ENDS)}, not {brief(ends)}")
        if not isinstance(meta.get("free", {}), dict):
            raise InputError(f"`free` must be an object, not {brief(meta['free'])}")
        draws = {path: self.values.as_input(self.values.observed(it, REAL), REAL) for path, it in _pairs(meta, "draws")}
        if not all(0 <= draw < 1 for draw in draws.values()):
            raise InputError("a draw of `random()` lies outside [0, 1)")
        choices = dict(_pairs(meta, "choices"))
        if not all(type(position) is int and position >= 0 for position in choices.values()):
            raise InputError("a choice must be the position of a candidate, counted from 0")
        return Moment(index, draws=draws, choices=choices, at_boundary=meta.get("boundary") is True, ends=ends)

    def _is_wanted(self, title: str) -> bool:
        """A mended spec may have dropped a variable. One that was an input must not go unnoticed."""
        was_computed = self.trace.saved and title not in self.trace.about.get("free", [title])
        if self.inputs_only and was_computed and title not in self.layout.functions:
            return False
        return not self.layout.is_ignored(title)

    def _entry(self, title: str, data: Any) -> Entry:
        """Most functions are the same from one state to the next."""
        if title not in self._latest or self._latest[title][0] != data:
            self._latest[title] = data, self.layout.entry(title, data)
        return self._latest[title][1]

    def _sort(self, entry: Entry, moment: Moment) -> None:
        function, values = entry
        set_outside = function.name in self.causes.from_environment
        is_input = moment.index == 0 or function.role is Role.MONITORED
        for location in filter(self.causes.is_free, values) if is_input and function.body is None else ():
            try:
                moment.free[location] = self.values.as_input(values[location], function.type)
                moment.guessed.update([location] if set_outside and not self.trace.saved else [])
            except InputError:
                if not set_outside:  # otherwise it may be a value that the environment computed
                    raise
        if self.inputs_only:
            if moment.shows_move and function.name in self.causes.chosen:
                moment.demanded.update({it: value for it, value in values.items() if value is not None})
        elif moment.shows_move and self.causes.is_demand(function):
            moment.demanded.update(values)
        elif set_outside or function.role is not Role.MONITORED:
            is_late = moment.shows_move and self._awaits_move(function)
            checks = (
                values if set_outside or not moment.free else {it: values[it] for it in values if it not in moment.free}
            )
            (moment.after_move if is_late else moment.on_arrival).update(checks)

    def _awaits_move(self, function: Definition) -> bool:
        reads = self.footprints.of_definition(function.name).reads if function.role is Role.DERIVED else [function.name]
        return not self.causes.from_environment.isdisjoint(reads)


def _pairs(meta: dict[str, Any], key: str) -> list[tuple[str, Any]]:
    pairs = meta.get(key, [])
    if not isinstance(pairs, list) or not all(
        isinstance(it, list) and len(it) == 2 and isinstance(it[0], str) for it in pairs
    ):
        raise InputError(f"`{key}` must be a list of pairs, each a place in the spec and a value")
    return [(path, value) for path, value in pairs]
