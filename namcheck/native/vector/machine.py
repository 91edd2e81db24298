"""A machine on lanes: its first state, and the passes of a lesson, with all its properties checked on the way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from ...asm.footprint import Footprints
from ...asm.instance import Instance
from ...asm.machine import DYNAMIC, ENVIRONMENT, STORED, Definition, Role
from ...asm.odometer import Odometer
from ...asm.syntax import Expression
from ...asm.types import BOOL, REAL, Value
from ...lowering.lower import Lowering
from ...network.columns import Columns
from .operators import Operators, has_ints, on_lanes, plain
from .tables import Table
from .tape import Heap, Tape
from .tracer import Keys, Tracer
from .updates import State, applied
from .values import NotVectorised, Pool, Sets

Given = Mapping[tuple[Value, ...], Value]


class Machine:
    def __init__(self, instance: Instance, seed: int = 0, start: Mapping[str, Given] | None = None) -> None:
        self.instance, self.seed, self.machine = instance, seed, instance.machine
        self.operators, self.keys = Operators(instance), cache(partial(Keys, instance))
        stored = self.machine.with_role(*STORED)
        # How a free value is drawn is lowered as a function of its location.
        samples = {
            f"~{it.name}": replace(it, name=f"~{it.name}", role=Role.DERIVED, body=it.sample)
            for it in stored
            if it.sample
        }
        machine = replace(self.machine, definitions=self.machine.definitions | samples)
        self.lowering = Lowering(machine, Footprints(machine))
        self.condition, self.expression = cache(self.lowering.condition), cache(self.lowering.expression)
        self._before = self.tracer(Tape(Heap(), 0))
        self._before.time = None
        self.first: dict[str, Table] = {}
        for it in stored:
            given = cache(
                partial(self._given, it, instance.given.get(it.name, {}), Table(partial(self._first_value, it)))
            )
            self.first[it.name] = Table(lambda keys, given=given: given().read(keys))  # type: ignore[misc]
        self.start = self.first | {
            name: self._given(self.machine.definitions[name], values, self.first[name])
            for name, values in (start or {}).items()
        }

    def tracer(self, tape: Tape) -> Tracer:
        return Tracer(self.instance, self.operators, self.keys, tape, self.seed)

    def constant(self, expression: Expression) -> Value:
        """In the first state."""
        return plain(self._before.call(self.expression(expression), self.first))

    def _given(self, function: Definition, given: Given, under: Table) -> Table:
        table, keys = Table(under.read), self.keys(function.name) if given else None
        if isinstance(given, Columns) and given.arrays and keys:
            units, values, counts = given.arrays
            values = values if counts is None else Sets(Pool(values), np.cumsum(counts) - counts, counts)
            return table.written(keys.of([units]), values)
        numbers: dict[type, dict[int, Value]] = defaultdict(dict)
        sets: dict[int, list[int]] = {}
        for arguments, value in given.items() if keys else ():
            assert keys
            value = _floats(value) if function.type == REAL else value
            if type(value) in (bool, float) or (type(value) is int and abs(value) < 2**53):
                numbers[type(value)][keys.of(arguments)] = value
            elif value is not None and has_ints(function.type) and function.parameters:
                sets[keys.of(arguments)] = sorted(value)
            else:
                table = table.written(np.array([keys.of(arguments)]), on_lanes(value, function.type))
        for values in numbers.values():
            table = table.written(np.array(list(values)), np.array(list(values.values())))
        if sets:
            counts, items = np.array(list(map(len, sets.values()))), [it for run in sets.values() for it in run]
            table = table.written(
                np.array(list(sets)), Sets(Pool(np.array(items, int)), np.cumsum(counts) - counts, counts)
            )
        return table

    def _first_value(self, function: Definition, keys: Any) -> Value:
        if function.role is Role.MONITORED:
            raise NotVectorised("a first value reads a monitored function")
        if function.body is None:
            return self.free(self._before, function, keys)
        arguments = self.keys(function.name).arguments(keys)
        procedure = self.lowering.definition(function.name)
        return self._before.call(
            procedure, self.first, arguments, np.size(keys), (*arguments, function.name) * procedure.draws
        )

    def free(self, tracer: Tracer, function: Definition, keys: Any) -> Value:
        arguments = self.keys(function.name).arguments(keys)
        path = (*arguments, function.name)
        if function.sample:
            return tracer.call(
                self.lowering.definition(f"~{function.name}"), self.first, arguments, np.size(keys), path
            )
        if function.type != REAL:
            raise NotVectorised(f"`{function.name}` is free and is no real; say with `~` how it is drawn")
        return tracer.tape.apply("-", tracer.tape.apply("*", 2.0, tracer.draw(tracer.path_key(path))), 1.0)


class Passes:
    """Takes passes from a state, and leaves their statements on a tape."""

    def __init__(self, machine: Machine, state: State, tape: Tape, pinned: Mapping[str, Value]) -> None:
        self.machine, self.spec, self.state, self.tape = machine, machine.machine, state, tape
        self.pinned = {name: Table(partial(lambda value, _: value, value)) for name, value in pinned.items()}
        self.tracer, self.steps = machine.tracer(tape), 0
        properties = self.spec.properties.values()
        if any(it.form == "reachable" for it in properties):
            raise NotVectorised("it has a `reachable` property")
        if not pinned.keys().isdisjoint(machine.instance.footprints.of_definition(ENVIRONMENT).writes):
            raise NotVectorised("the environment sets what the data gives")
        self.invariants = [it.conditions[0] for it in properties if it.form == "invariant"]
        self.defined = [condition for it in properties if it.form == "progress" for condition in it.conditions]
        self.transitions = [it.conditions[0] for it in properties if it.form == "transition"]

    def value(self, expression: Expression) -> Value:
        return self.tracer.call(self.machine.expression(expression), self.state)

    def take(self, request: tuple[str, Value] | None) -> None:
        for _ in range(4 * self.machine.instance.unit_count + 64):
            self._arrive(request)
            self._step()
            if not self.spec.boundary or plain(self.value(self.spec.boundary)):
                self._settle_flags()
                return
            request = None
        raise NotVectorised("a pass does not end")

    def _settle_flags(self) -> None:
        """One that has been asserted is known from then on, which spares later passes its checks."""
        for function in (it for it in self.spec.with_role(*DYNAMIC) if it.type == BOOL):
            for keys, flag in self.state[function.name].entries():
                if (truth := self.tape.settles(flag)) is not None:
                    self.state = {**self.state, function.name: self.state[function.name].written(keys, truth)}

    def _holds(self, conditions: Sequence[Expression]) -> None:
        for condition in conditions:
            self.tape.check(self.tracer.call(self.machine.condition(condition), self.state))

    def _arrive(self, request: tuple[str, Value] | None) -> None:
        self.tracer.time = self.steps
        self.state = {**self.state, **{it.name: self._monitored(it) for it in self.spec.with_role(Role.MONITORED)}}
        self._holds(self.spec.assumptions)
        self.state = self._requested(*request) if request else self._performed(self.machine.lowering.environment())
        self.judge()

    def judge(self) -> None:
        self._holds(self.invariants)
        for condition in self.defined:
            self.tracer.call(self.machine.condition(condition), self.state)

    def _monitored(self, function: Definition) -> Table:
        if function.name in self.pinned:
            return self.pinned[function.name]
        time = self.steps

        def drawn(keys: Any) -> Value:
            now, self.tracer.time = self.tracer.time, time
            try:
                return self.machine.free(self.tracer, function, keys)
            finally:
                self.tracer.time = now

        return Table(drawn)

    def _requested(self, name: str, wanted: Value) -> State:
        """The environment's choices are led to the request, as they are in Python."""
        odometer, statements = Odometer(), len(self.tape.statements)

        def pick(candidates: list[Value]) -> Value:
            likely = sorted(candidates, key=lambda candidate: wanted not in plain(candidate))
            return likely[odometer.ask(len(likely))]

        self.tracer.pick = pick
        for state in odometer.each(partial(self._performed, self.machine.lowering.environment())):
            if plain(state[name].read(0)) == wanted:
                self.tracer.pick = None
                return state
            if len(self.tape.statements) > statements:
                break
        raise NotVectorised("the environment does not give a request")

    def _performed(self, procedure: Any) -> State:
        self.tracer.updates = []
        self.tracer.call(procedure, self.state, path=("",))
        return applied(self.machine.instance, self.machine.operators, self.tape, self.state, self.tracer.updates)

    def _step(self) -> None:
        self.tracer.after = after = self._performed(self.machine.lowering.step())
        self._holds(self.transitions)
        self.state, self.steps = after, self.steps + 1


def _floats(value: Value) -> Value:
    return None if value is None else float(value)
