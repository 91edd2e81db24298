"""A run as a trace in the Informal Trace Format, with exact values. docs/replay.md has the conventions."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ..asm.evaluator import Path, State
from ..asm.exact import Real, formula, whole_formula
from ..asm.machine import Definition, Role
from ..asm.run import Conflict, Evidence, Lasso, Run
from ..asm.types import BOOL, REAL, Enum, Kind, ListOf, Location, Record, SetOf, Type, Value, rank

TRACE_FORMAT = 1

Key = tuple[Value, ...]


def itf_trace(run: Run, spec: str, property: str, evidence: Evidence | None) -> dict[str, Any]:
    instance, definitions = run.instance, run.instance.machine.definitions
    states = _states(run, evidence)
    statics = {at for at in run.world.first if definitions[at[0]].role is Role.STATIC}
    encoder = _Encoder(run, statics | _lasting_locations(run, states[-1]))
    encoded = [encoder.state(state) for state in states]
    if not isinstance(evidence, Lasso):
        stages = {"step": len(run.steps), "move": len(run.states), "attempt": len(run.moves)}
        encoded[-1]["#meta"]["ends"] = next((it for it, count in stages.items() if count == len(states)), "arrival")
    for state, shown in zip(states, encoded, strict=True):
        shown["#meta"] |= encoder.hidden(state)
    names = sorted({name for state in encoded for name in state} - {"#meta"})
    for shown in encoded:
        shown |= {name: _unread(definitions[name]) for name in names if name not in shown}
    parameters = sorted({name for name, _ in statics})
    about = {"spec": spec, "network": instance.network, "settings": instance.settings, "property": property}
    free = sorted({name for answers in (run.world.first, *run.world.monitored.values()) for name, _ in answers})
    return {
        "#meta": {"format": "ITF", "source": spec, "namcheck": {"format": TRACE_FORMAT, **about, "free": free}},
        "params": parameters,
        "vars": [name for name in names if name not in parameters],
        "states": encoded,
        **({"loop": evidence.start} if isinstance(evidence, Lasso) else {}),
    }


def _states(run: Run, evidence: Evidence | None) -> list[State]:
    """One more than the counterexample has steps, except that a lasso does not repeat the state that it returns to."""
    loses_update_in_step = isinstance(evidence, Conflict) and len(run.steps) == len(run.moves)
    if isinstance(evidence, Lasso) or loses_update_in_step:
        return run.states
    return [*run.states, *run.arrivals[len(run.states) :]]


def _lasting_locations(run: Run, last: State) -> set[Location]:
    """Those that the run used, and the plain variables whose first value the spec gives."""
    functions = run.instance.machine.with_role(Role.CONTROLLED, Role.INTERACTION)
    names = {function.name for function in functions}
    used = {at for at in (*run.interpreter.first_values, *last.values) if at[0] in names}
    return used | {(function.name, ()) for function in functions if function.body and not function.parameters}


def _unread(function: Definition) -> Any:
    return {"#map": []} if function.parameters else {"tag": "Unread", "value": ""}


class _Encoder:
    def __init__(self, run: Run, lasting: set[Location]) -> None:
        self.run, self.instance, self.definitions = run, run.instance, run.instance.machine.definitions
        self.lasting = _by_function(lasting)
        self._latest: dict[str, tuple[list[Value], Any]] = {}

    def state(self, state: State) -> dict[str, Any]:
        world = self.run.world
        # These come first, since a first value may read a monitored one.
        values = {name: self._shared(name, keys, state) for name, keys in self.lasting.items()}
        moved = {at for at in state.values if self.definitions[at[0]].role is Role.MONITORED}
        monitored = _by_function(moved | set(world.monitored[state.time]))
        values |= {name: self._function(name, keys, state) for name, keys in monitored.items()}
        index, boundary = state.time - self.run.arrivals[0].time, self.instance.machine.boundary
        rests = {"boundary": True} if boundary and self.run.holds(boundary, self.run.arrivals[index]) else {}
        return {"#meta": {"index": index, **rests}} | dict(sorted(values.items()))

    def hidden(self, state: State) -> dict[str, Any]:
        """What a replay needs beside a state's values. Showing later states may add to it, so it is asked for last."""
        world, time = self.run.world, state.time
        lasting = {(name, key) for name, keys in self.lasting.items() for key in keys} if not time else set()
        free = (
            {at: value for at, value in world.first.items() if at in state.values or at not in lasting}
            if not time
            else {}
        )
        free |= {at: value for at, value in world.monitored[time].items() if at in state.values}
        unseen = {name: self._map(name, keys, free, free) for name, keys in _by_function(set(free)).items()}
        return {
            "draws": [[path_text(path), self.value(draw, REAL, True)] for path, draw in world.draws[time].items()],
            "choices": [[path_text(path), position] for path, position in world.choices[time].items()],
        } | ({"free": unseen} if unseen else {})

    def _shared(self, name: str, keys: list[Key], state: State) -> Any:
        """A function that a step leaves alone keeps its encoding, which saves a long trace most of its memory."""
        values = [self.run.interpreter.read((name, key), state) for key in keys]
        if name not in self._latest or not all(map(operator.is_, self._latest[name][0], values)):
            self._latest[name] = values, self._function(name, keys, state)
        return self._latest[name][1]

    def _function(self, name: str, keys: list[Key], state: State) -> Any:
        values = {(name, key): self.run.interpreter.read((name, key), state) for key in keys}
        is_monitored = self.definitions[name].role is Role.MONITORED
        return self._map(
            name, keys, values, self.run.world.monitored[state.time] if is_monitored else self.run.world.first
        )

    def _map(self, name: str, keys: list[Key], held: Mapping[Location, Value], free: Mapping[Location, Value]) -> Any:
        function, locations = self.definitions[name], ((name, key) for key in keys)
        values = [self.value(held[at], function.type, whole=held[at] is free.get(at)) for at in locations]
        if not function.parameters:
            return values[0]
        return {"#map": [[self._key(key, function), value] for key, value in zip(keys, values, strict=True)]}

    def _key(self, key: Key, function: Definition) -> Any:
        parts = [self.value(part, of.type, True) for part, of in zip(key, function.parameters, strict=True)]
        return parts[0] if len(parts) == 1 else {"#tup": parts}

    def value(self, value: Value, type: Type, whole: bool) -> Any:
        """A computed formula can double in length with each step, so only one that a replay takes in is `whole`."""
        if value is None:
            return {"tag": "Undef", "value": ""}
        match type:
            case Enum() | Kind():
                return self.instance.show(value, type)
            case Record():
                return {"#tup": [self.value(part, of, whole) for part, (_, of) in zip(value, type.fields, strict=True)]}
            case SetOf():
                return {"#set": [self.value(it, type.element, whole) for it in sorted(value, key=rank)]}
            case ListOf():
                return [self.value(it, type.element, whole) for it in value]
        if type == REAL:
            if isinstance(value, float):
                return {"tag": "Real", "value": repr(value)}
            return {
                "tag": "Real",
                "value": (formula if isinstance(value, Real) and not whole else whole_formula)(value),
            }
        return value if type == BOOL else {"#bigint": str(value)}


def _by_function(locations: set[Location]) -> dict[str, list[Key]]:
    keys = defaultdict(list)
    for name, key in sorted(locations, key=rank):
        keys[name].append(key)
    return keys


def path_text(path: Path) -> str:
    return "/".join(str(rank(part)) for part in path)
