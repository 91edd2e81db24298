"""A run as a trace in the Informal Trace Format, with exact values. docs/results.md has the conventions."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from ..asm.evaluator import Path, State
from ..asm.exact import formula
from ..asm.machine import DYNAMIC, Role
from ..asm.run import Conflict, Evidence, Lasso, Run
from ..asm.types import BOOL, REAL, Enum, Kind, ListOf, Location, Record, SetOf, Type, Value, rank

TRACE_FORMAT = 1


def itf_trace(run: Run, spec: str, property: str, evidence: Evidence) -> dict[str, Any]:
    instance, definitions = run.instance, run.instance.machine.definitions
    states = [*run.states, *run.arrivals[len(run.states) :]]
    if isinstance(evidence, Lasso) or (len(run.steps) == len(run.moves) and isinstance(evidence, Conflict)):
        states = run.states
    lasting = {at for at in (*run.interpreter.first_values, *states[-1].values) if definitions[at[0]].role in DYNAMIC}
    lasting |= {
        (f.name, ()) for f in instance.machine.with_role(*DYNAMIC) if not f.parameters and _is_known(run, f.name)
    }
    lasting = {at for at in lasting if definitions[at[0]].role is not Role.GHOST}
    fixed = {at for at in run.world.first if definitions[at[0]].role is Role.STATIC}
    encoder = _Encoder(run)
    encoded = [encoder.state(state, lasting | fixed) for state in states]
    names = sorted({name for state in encoded for name in state} - {"#meta"})
    for state in encoded:
        state |= {name: _unread(bool(definitions[name].parameters)) for name in names if name not in state}
    parameters = sorted({name for name, _ in fixed})
    about = {"spec": spec, "network": instance.network, "settings": instance.settings, "property": property}
    return {
        "#meta": {"format": "ITF", "source": spec, "namcheck": {"format": TRACE_FORMAT, **about}},
        "params": parameters,
        "vars": [name for name in names if name not in parameters],
        "states": encoded,
        **({"loop": evidence.start} if isinstance(evidence, Lasso) else {}),
    }


def _is_known(run: Run, name: str) -> bool:
    """Whether a first value can be had without asking the world for something that the run never used."""
    return run.instance.machine.definitions[name].body is not None


def _unread(has_parameters: bool) -> Any:
    return {"#map": []} if has_parameters else {"tag": "Unread", "value": ""}


class _Encoder:
    def __init__(self, run: Run) -> None:
        self.run, self.instance = run, run.instance
        self._latest: dict[str, tuple[list[Value], Any]] = {}  # so that unchanged functions share their encoding

    def state(self, state: State, lasting: set[Location]) -> dict[str, Any]:
        world, definitions = self.run.world, self.instance.machine.definitions
        moved = {at for at in state.values if definitions[at[0]].role is Role.MONITORED}
        arguments = defaultdict(list)
        for name, at in lasting | moved | set(world.monitored[state.time]):
            arguments[name].append(at)
        meta = {
            "index": state.time - self.run.arrivals[0].time,
            "draws": [[_path(path), self.value(draw, REAL)] for path, draw in world.draws[state.time].items()],
            "choices": [[_path(path), position] for path, position in world.choices[state.time].items()],
        }
        return {"#meta": meta} | {
            name: self._function(name, sorted(arguments[name], key=rank), state) for name in sorted(arguments)
        }

    def _function(self, name: str, keys: list[tuple[Value, ...]], state: State) -> Any:
        function = self.instance.machine.definitions[name]
        values = [self.run.interpreter.read((name, key), state) for key in keys]
        if not function.parameters:
            return self.value(values[0], function.type)
        old_values, encoded = self._latest.get(name, ([], None))
        if (
            function.role is Role.MONITORED
            or len(old_values) != len(values)
            or any(a is not b for a, b in zip(old_values, values, strict=True))
        ):
            arguments = [[self.value(a, p.type) for a, p in zip(key, function.parameters, strict=True)] for key in keys]
            pairs = zip(arguments, values, strict=True)
            encoded = {
                "#map": [[at[0] if len(at) == 1 else {"#tup": at}, self.value(v, function.type)] for at, v in pairs]
            }
            self._latest[name] = values, encoded
        return encoded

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


def _path(path: Path) -> str:
    return "/".join(str(rank(part)) for part in path)
