"""VNN-LIB properties as invariants of a spec, and their counterexamples as inputs and outputs."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..asm.arithmetic import EXACT, FLOATS
from ..asm.evaluator import Evaluator, Frame, IllDefined, State
from ..asm.files import write_text
from ..asm.instance import show_number
from ..asm.machine import Role
from ..asm.source import InputError
from ..asm.syntax import Expression
from ..asm.types import BOOL, REAL, Location, Value
from ..asm.verdicts import Result, Verdict
from ..network.claims import Ports, only_ranks_outputs, ports_of
from ..network.instantiate import NothingFree
from ..network.regions import NoBoxes, empty_region, region, require_inputs
from ..network.vnnlib import Query, read_vnnlib
from ..report.wording import listed
from ..spec import Setup
from .common import File

_MAX_SHOWN = 30


def add_query(setup: Setup, ports: Ports, query: Query) -> None:
    query.fit(len(ports.inputs), len(ports.outputs), setup.instance.network or setup.spec.name)
    inputs = region(query.condition)
    try:
        require_inputs(inputs)
    except NoBoxes:
        if not _may_hold(inputs, query.sizes["X"]):
            raise empty_region(inputs) from None
    setup.claim(query.name, ports.never(ports.bound(query.condition), query.source.path, "the unsafe case is avoided"))


def _may_hold(inputs: Expression, count: int) -> bool:
    from ..symbolic.executor import Executor
    from ..symbolic.solver import may_hold
    from ..symbolic.unknowns import Unknowns
    from .loading import loads

    setup = Setup(loads(f"static X(i: 0..{count}): real\nstatic Y(j: 0..0): real\nrule main = skip\n"))
    condition = setup.checker.expect(ports_of(setup.instance).bound(inputs), BOOL, {})
    executor = Executor(setup.instance, EXACT, Unknowns(setup.instance))
    return may_hold(executor.holds([condition], executor.first_store()))


class _LastState(Evaluator):
    """Reads from the last state of a trace."""

    def __init__(self, setup: Setup, trace: dict[str, Any]) -> None:
        from ..traces.values import Values

        super().__init__(setup.instance, FLOATS, NothingFree())
        self.shown, self.values = trace["states"][-1], Values(setup, FLOATS)
        self._maps: dict[str, dict[str, Any]] = {}

    def read(self, location: Location, state: State) -> Value:
        if location not in self.first_values:
            function, data = self.definitions[location[0]], self._encoded(location)
            if function.role is Role.GHOST or (data is None and function.role is Role.MONITORED):
                raise InputError("a trace does not show this")
            if data is None:
                return super().read(location, state)
            self.first_values[location] = _unrounded(self.values.observed(data, function.type))
        return self.first_values[location]

    def _encoded(self, location: Location) -> Any:
        (name, arguments), parameters = location, self.definitions[location[0]].parameters
        if name not in self.shown or not arguments:
            return self.shown.get(name)
        if name not in self._maps:
            self._maps[name] = {json.dumps(key): value for key, value in self.shown[name]["#map"]}
        shown = (self.instance.show(it, of.type) for it, of in zip(arguments, parameters, strict=True))
        keys = [{"#bigint": it} if it.lstrip("-").isdigit() else it for it in shown]
        return self._maps[name].get(json.dumps(keys[0] if len(keys) == 1 else {"#tup": keys}))


def _unrounded(value: Value) -> Value:
    """A trace abbreviates a long formula to a decimal, whose middle is near enough."""
    return tuple(map(_unrounded, value)) if isinstance(value, tuple) else getattr(value, "middle", value)


def with_witness(result: Result, setup: Setup, ports: Ports) -> Result:
    """Adds the inputs and outputs of the replayed run, each rounded to the nearest float."""
    if result.verdict is not Verdict.VIOLATED or not result.trace:
        return result
    evaluator, frame = _LastState(setup, result.trace), Frame(State())
    try:
        inputs, outputs = (
            [float(evaluator.defined(setup.checker.expect(port, REAL, {}), frame)) for port in side]
            for side in (ports.inputs, ports.outputs)
        )
    except (IllDefined, InputError, OverflowError):  # the run never looked at them, or they lie beyond floats
        return result
    history = (result.explanation or "").split("\n\n")[1:]  # the first paragraph is about the invariant as it was built
    explanation = "\n".join(["every assertion of the file holds", *witness_lines(inputs, outputs)])
    return replace(result, inputs=inputs, outputs=outputs, explanation="\n\n".join([explanation, *history]))


def witness_lines(inputs: list[float], outputs: list[float]) -> list[str]:
    sides = (("inputs:  ", "X", inputs), ("outputs: ", "Y", outputs))
    return [
        line
        for lead, side, values in sides
        for line in listed(lead, (f"{side}_{n} = {show_number(it)}" for n, it in enumerate(values)), _MAX_SHOWN)
    ]


def with_subject(result: Result, **about: object) -> Result:
    """No spec states the property, so its trace says what `replay` needs to state it again."""
    if not result.trace:
        return result
    meta = result.trace["#meta"]
    return replace(result, trace=result.trace | {"#meta": meta | {"namcheck": meta["namcheck"] | about}})


def restate(setup: Setup, about: Mapping[str, Any], trace: str) -> None:
    """A VNN-LIB file is looked for as a spec is: from the current folder, and then beside the trace."""
    name, file = about.get("property"), about.get("vnnlib")
    if not name or name in setup.instance.machine.properties:
        return
    if "robustness" in about:
        from .robustness import restate_row

        restate_row(setup, name, about["robustness"], trace)
    elif file:
        places = (Path(file), Path(trace).parent / file, Path(trace).parent / Path(file).name)
        if not (path := next(filter(os.path.isfile, places), None)):
            raise InputError(f"{trace} was made for `{file}`, which is not here", hint="put it beside the trace")
        query = read_vnnlib(path)
        if about.get("settings", {}).get("logits") and not only_ranks_outputs(query.condition):
            raise InputError(f"{trace} shows logits, but {path} now needs the outputs", hint="run `check` again")
        add_query(setup, ports_of(setup.instance), query)


def write_result(file: File, result: Result) -> str:
    """As the VNN-COMP competition asks: `sat` means that the unsafe case can occur."""
    lines = ["timeout" if "time ran out" in (result.reason or "") else "unknown"]
    if result.verdict is Verdict.PROVED:
        lines = ["unsat"]
    elif result.inputs is not None:
        sides = (("X", result.inputs), ("Y", result.outputs or []))
        pairs = (f"({side}_{n} {value!r})" for side, values in sides for n, value in enumerate(values))
        lines = ["sat", "(" + "\n ".join(pairs) + ")"]
    write_text(str(file), "\n".join(lines) + "\n")
    return f"{file} holds the result as VNN-COMP writes it"
