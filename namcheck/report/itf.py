"""A run as a trace in the Informal Trace Format, with exact values. docs/results.md has the conventions."""

from __future__ import annotations

import operator
from collections import defaultdict
from typing import Any

from ..asm.evaluator import Path, State
from ..asm.exact import formula
from ..asm.machine import Definition, Role
from ..asm.run import Conflict, Evidence, Lasso, Run
from ..asm.types import BOOL, REAL, Enum, Kind, ListOf, Location, Record, SetOf, Type, Value, rank

TRACE_FORMAT = 1

Key = tuple[Value, ...]


def itf_trace(run: Run, spec: str, property: str, evidence: Evidence) -> dict[str, Any]:
    instance, definitions = run.instance, run.instance.machine.definitions
    states = _states(run, evidence)
    statics = {at for at in run.world.first if definitions[at[0]].role is Role.STATIC}
    encoder = _Encoder(run, statics | _lasting_locations(run, states[-1]))
    encoded = [encoder.state(state) for state in states]
    names = sorted({name for state in encoded for name in state} - {"#meta"})
    for state in encoded:
        state |= {name: _unread(definitions[name]) for name in names if name not in state}
    parameters = sorted({name for name, _ in statics})
    about = {"spec": spec, "network": instance.network, "settings": instance.settings, "property": property}
    return {
        "#meta": {"format": "ITF", "source": spec, "namcheck": {"format": TRACE_FORMAT, **about}},
        "params": parameters,
        "vars": [name for name in names if name not in parameters],
        "states": encoded,
        **({"loop": evidence.start} if isinstance(evidence, Lasso) else {}),
    }


def _states(run: Run, evidence: Evidence) -> list[State]:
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
        moved = {at for at in state.values if self.definitions[at[0]].role is Role.MONITORED}
        monitored = _by_function(moved | set(world.monitored[state.time]))
        values = {name: self._function(name, keys, state) for name, keys in monitored.items()}
        values |= {name: self._shared(name, keys, state) for name, keys in self.lasting.items()}
        meta = {
            "index": state.time - self.run.arrivals[0].time,
            "draws": [[_path(path), self.value(draw, REAL)] for path, draw in world.draws[state.time].items()],
            "choices": [[_path(path), position] for path, position in world.choices[state.time].items()],
        }
        return {"#meta": meta} | dict(sorted(values.items()))

    def _shared(self, name: str, keys: list[Key], state: State) -> Any:
        """A function that a step leaves alone keeps its encoding, which saves a long trace most of its memory."""
        values = [self.run.interpreter.read((name, key), state) for key in keys]
        if name not in self._latest or not all(map(operator.is_, self._latest[name][0], values)):
            self._latest[name] = values, self._function(name, keys, state)
        return self._latest[name][1]

    def _function(self, name: str, keys: list[Key], state: State) -> Any:
        function = self.definitions[name]
        values = [self.value(self.run.interpreter.read((name, key), state), function.type) for key in keys]
        if not function.parameters:
            return values[0]
        return {"#map": [[self._key(key, function), value] for key, value in zip(keys, values, strict=True)]}

    def _key(self, key: Key, function: Definition) -> Any:
        parts = [self.value(part, parameter.type) for part, parameter in zip(key, function.parameters, strict=True)]
        return parts[0] if len(parts) == 1 else {"#tup": parts}

    def value(self, value: Value, type: Type) -> Any:
        if value is None:
            return {"tag": "Undef", "value": ""}
        match type:
            case Enum() | Kind():
                return self.instance.show(value, type)
            case Record():
                return {"#tup": [self.value(part, of) for part, (_, of) in zip(value, type.fields, strict=True)]}
            case SetOf():
                return {"#set": [self.value(element, type.element) for element in sorted(value, key=rank)]}
            case ListOf():
                return [self.value(element, type.element) for element in value]
        if type == REAL:
            return {"tag": "Real", "value": repr(value) if isinstance(value, float) else formula(value)}
        return value if type == BOOL else {"#bigint": str(value)}


def _by_function(locations: set[Location]) -> dict[str, list[Key]]:
    keys = defaultdict(list)
    for name, key in sorted(locations, key=rank):
        keys[name].append(key)
    return keys


def _path(path: Path) -> str:
    return "/".join(str(rank(part)) for part in path)
