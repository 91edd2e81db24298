"""From a feed-forward network of units back to a circuit."""

from __future__ import annotations

import math
from collections import defaultdict
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from ..asm.evaluator import Frame, IllDefined, State
from ..asm.source import InputError, counted
from ..asm.syntax import Apply, Literal
from ..asm.types import Location, Value
from .circuit import MINUS, ONE, PLUS, Circuit, applied
from .readout import Readout
from .synapses import KINDS

_FACTORS = {"Synapse": "weight", "Gain": "factor"}
_OPERANDS = {**dict.fromkeys((*_FACTORS, "Functional", "Elementary"), 1), "Product": 2}
_PROBES = (-40.5, -1.25, 0.375, 2.5, 40.5)
_ONLY = "only feed-forward networks with the units of `backprop` can be written as ONNX; GraphML takes any"


class _Term(NamedTuple):
    cell: int  # numbered as the circuit's values are, but in the order in which they are found
    parameter: int


def operator_of(state: Readout, unit: int) -> str:
    kind = state.kinds[unit]
    for operator, (its, function) in KINDS.items():
        if its == kind and (not function or state.get(function, unit) == operator):
            return operator
    if kind in _FACTORS or (kind == "Functional" and state.get("activation", unit) == "linear"):
        return "total"
    raise InputError(f"the unit {state.name(unit)}, of the kind `{kind}`, has no counterpart in ONNX", hint=_ONLY)


def factor_of(state: Readout, unit: int) -> float:
    if (name := _FACTORS.get(state.kinds[unit])) is None:
        return 1.0
    value = state.get(name, state.get("share", unit) if name == "weight" else unit)
    if value is None or not math.isfinite(value):
        hint = "give it a value, or save the network with `namcheck simulate --save`"
        raise InputError(f"{name}({state.name(unit)}) is {'not set' if value is None else value}", hint=hint)
    return float(value)


def check_meaning(state: Readout) -> None:
    """A spec may redefine what a kind computes. So one unit of each sort is tried on a few numbers."""
    sorts = {(state.kinds[u], operator_of(state, u), bool(state.get("source", u))): u for u in range(len(state.kinds))}
    for (_, operator, _), unit in sorts.items():
        sources, is_input = sorted(state.get("source", unit)), unit in state.get("inputUnits")
        for probe in _PROBES if sources or is_input else ():
            given = [probe / (n + 1) for n in range(len(sources) or 1)]
            values: dict[Location, Value] = {("inForward", (unit, s)): x for s, x in zip(sources, given, strict=False)}
            values |= {("inForwardExt", (unit,)): (probe,) * is_input, ("weight", (state.get("share", unit),)): 0.75}
            factor = 0.75 if state.kinds[unit] == "Synapse" else factor_of(state, unit)
            due = applied(operator, np.array(given) * factor, np.array([0, len(given)])).item()
            if math.isfinite(due) and not all(
                math.isclose(it, due, rel_tol=1e-9) for it in _sent(state, unit, State(0, values))
            ):
                raise InputError(
                    f"in this spec, {state.name(unit)} does not compute what it does in `backprop`", hint=_ONLY
                )


def _sent(state: Readout, unit: int, probe: State) -> list[float]:
    def call(name: str, *arguments: float) -> float:
        return float(state.evaluator.defined(Apply(name, tuple(map(Literal, arguments))), Frame(probe)))

    with suppress(IllDefined, InputError, KeyError, TypeError):
        result = call("forwardValue", unit)
        receivers = sorted(state.get("dest", unit))[:1]
        return [call("extValueForw", unit, result), *(call("intValueForw", d, unit, result) for d in receivers)]
    return [math.nan]


def circuit_of(state: Readout) -> Circuit:
    """In each layer, the cells have equally many terms, and the weights are all trained or all fixed."""
    circuit = _Tracer(state).circuit()
    check_meaning(state)
    return circuit


class _Tracer:
    def __init__(self, state: Readout) -> None:
        self.state, self.features = state, state.get("features")
        self.numbers, self.is_trained = [1.0, -1.0], [False, False]
        self.parameters: dict[int, int] = {}  # of each unit that holds one
        self.depths = [0] * (1 + self.features)
        self.groups: dict[tuple[int, str, int, bool], dict[int, list[_Term]]] = defaultdict(dict)
        self.terms: dict[int, _Term] = {}  # what each unit sends

    def circuit(self) -> Circuit:
        state, reserve = self.state, self.state.get("reserve")
        sources = {unit: sorted(state.get("source", unit)) for unit in range(len(state.kinds)) if unit not in reserve}
        try:
            order = list(TopologicalSorter(sources).static_order())
        except CycleError as error:
            raise InputError(f"{state.name(error.args[1][0])} lies on a cycle", hint=_ONLY) from None
        inputs = state.get("inputUnits")
        for unit in order:
            if unit in reserve or (unit in inputs and state.kinds[unit] not in _FACTORS):
                role = "is in reserve, and yet linked" if unit in reserve else "takes an input, and is no synapse"
                raise InputError(f"{state.name(unit)} {role}", hint=_ONLY)
            terms = [self.terms[source] for source in sources[unit]]
            if unit in inputs:
                feature = state.get("feature", unit)
                terms.append(_Term(ONE if feature is None else 1 + feature, PLUS))
            self.terms[unit] = self._unit(unit, terms)
        outputs = sorted(state.get("outputUnits"), key=lambda unit: state.get("position", unit))
        if not outputs or not self.features:
            raise InputError(f"the network has no {'input' if outputs else 'output'}")
        if reserve.intersection(outputs):
            raise InputError("an output unit is in reserve")
        return self._layers([self._cell("total", [self.terms[unit]]).cell for unit in outputs])

    def _unit(self, unit: int, terms: list[_Term]) -> _Term:
        kind = self.state.kinds[unit]
        if len(terms) != _OPERANDS.get(kind, len(terms) or int(kind != "Junction")):
            message = f"{self.state.name(unit)} has {counted(len(terms), 'source')}, which does not suit a {kind}"
            raise InputError(message, hint=_ONLY)
        result = self._cell(operator_of(self.state, unit), terms)
        if kind not in _FACTORS:
            return result
        holder = self.state.get("share", unit) if kind == "Synapse" else unit
        if holder not in self.parameters:
            self.parameters[holder] = len(self.numbers)
            self.numbers.append(factor_of(self.state, unit))
            self.is_trained.append(kind == "Synapse")
        return _Term(result.cell, self.parameters[holder])

    def _cell(self, operator: str, terms: list[_Term]) -> _Term:
        trained = [term for term in terms if self.is_trained[term.parameter]]
        if operator == "total" and len(terms) == 1 and terms[0].parameter == PLUS:
            return terms[0]
        if trained and operator != "total":
            terms = [self._cell("total", [term]) for term in terms]
        elif trained and len(trained) < len(terms):
            terms = [self._cell("total", trained), *(term for term in terms if not self.is_trained[term.parameter])]
        terms = terms or [_Term(ONE, PLUS), _Term(ONE, MINUS)]  # an empty sum
        self.depths.append(1 + max(self.depths[term.cell] for term in terms))
        cell = len(self.depths) - 1
        self.groups[self.depths[cell], operator, len(terms), self.is_trained[terms[0].parameter]][cell] = terms
        return _Term(cell, PLUS)

    def _layers(self, outputs: list[int]) -> Circuit:
        circuit, places = Circuit(self.features, self.state.instance.number_type), np.arange(len(self.depths))
        parameters = circuit.new_parameters(np.array(self.numbers[2:]))
        circuit.use(parameters[np.array(self.is_trained[2:], bool)], trained=True)
        for (depth, operator, count, _), cells in sorted(self.groups.items()):
            terms = np.array(list(cells.values())).reshape(-1, 2)
            cell = np.repeat(np.arange(len(cells)), count)
            new = circuit.add(f"{operator}{depth}", operator, len(cells), cell, places[terms[:, 0]], terms[:, 1])
            places[list(cells)] = new
        circuit.outputs = places[outputs]
        return circuit
