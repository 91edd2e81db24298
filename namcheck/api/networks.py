"""Checks of a trained network's forward pass, and networks as graphs and files."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from ..asm.machine import BUILT_IN, WELL_DEFINED
from ..asm.syntax import Expression
from ..asm.types import BOOL
from ..asm.verdicts import Result, Verdict
from ..network.claims import only_ranks_outputs, ports_of
from ..network.formats import Network, write_network
from ..network.readout import Readout
from ..network.regions import region
from ..network.vnnlib import Query
from ..report.reports import Report, bare_scope
from ..spec import FORWARD, Setup, Spec, circuit_for
from .common import File, Progress, protect, room, set_up
from .properties import add_query, with_witness, witness_lines

if TYPE_CHECKING:
    from ..network.circuit import Circuit

_ADVICE = re.compile(r"; try (--engine|a greater).*|, a `lemma`.*|no run violates it within \w+ steps?; ")
_STEPS = re.compile(r"the runs of \w+ steps?")


class ForwardCheck:
    """Claims about one pass of a circuit. With `logits`, `Y(j)` stands for the score before a last softmax."""

    def __init__(self, circuit: Circuit, logits: bool) -> None:
        self.circuit, self.logits = circuit, logits and circuit.scores is not circuit.outputs
        self.setup = set_up(Spec.read(FORWARD), circuit, {"logits": True} if self.logits else {})
        self.ports = ports_of(self.setup.instance)
        self.names: list[str] = []
        self.is_partial = circuit.is_partial()
        self.unsafe: dict[str, Expression] = {}  # for each name, over `X(i)` and, as `Y(j)`, the values in `judged`
        self.judged = circuit.outputs

    def restrict(self, inputs: Expression) -> None:
        """A division by zero matters only at the inputs that are asked about."""
        if self.is_partial:
            self.setup.instance.machine.assumptions.append(self.setup.checker.expect(inputs, BOOL, {}))

    def report(self, engine: str, deadline: float, progress: Progress) -> Report:
        from ..engines import bounds  # noqa: F401  (once here, and not in each process that is forked)
        from ..engines.findings import job_for
        from ..engines.strategy import decide, engines_for

        job = job_for(self.setup, [*BUILT_IN, *self.names])
        engines = engines_for(job, "bounds" if engine == "auto" else engine, False, False) if self.names else {}
        decision = decide(job, engines, deadline, progress)
        results = {result.property: result for result in decision.results}
        scope = bare_scope() | {"network": f"the forward pass of {PurePath(self.circuit.name).name}"}
        scope |= {"number_type": self.circuit.number_type} if self.circuit.number_type else {}
        stated = [self._stated(results[name], results[WELL_DEFINED]) for name in self.names]
        return Report(self.circuit.name, scope, stated, decision.warnings, decision.interrupted)

    def _stated(self, result: Result, defined: Result) -> Result:
        if result.verdict is Verdict.VIOLATED:
            return self._counterexample(result)
        doubted = defined.verdict is Verdict.VIOLATED or (self.is_partial and defined.verdict is not Verdict.PROVED)
        if result.verdict is Verdict.PROVED and doubted:  # a run ends where the network has no value
            reason = "it holds wherever the network has a value, but a divisor, root or logarithm may be out of range"
            return Result(result.property, Verdict.UNKNOWN, seconds=result.seconds, reason=reason)
        # The engines' advice is for the authors of specs.
        return replace(result, rests_on=(), reason=result.reason and _STEPS.sub("it", _ADVICE.sub("", result.reason)))

    def _counterexample(self, result: Result) -> Result:
        import numpy as np

        from ..network.rounding import survives

        result, circuit = with_witness(result, self.setup, self.ports), self.circuit
        if result.inputs is None or result.outputs is None:
            return result
        inputs = np.array([result.inputs])
        outputs = circuit.evaluate(inputs)[0, circuit.outputs].tolist() if self.logits else result.outputs
        lines = witness_lines(result.inputs, outputs)
        with np.errstate(over="ignore"):
            if circuit.number_type and (inputs.astype(circuit.number_type) != inputs).any():
                lines.append(f"{circuit.number_type} cannot hold these inputs, and rounding them may matter")
            elif circuit.number_type and not survives(
                self.unsafe[result.property], circuit, result.inputs, self.judged
            ):
                lines.append(f"the margin is so thin that a run in {circuit.number_type} may not confirm it")
        return replace(result, outputs=outputs, when="by an input", shortest=None, explanation="\n".join(lines))


def for_query(network: Network, query: Query) -> ForwardCheck:
    check = ForwardCheck(circuit_for(network), only_ranks_outputs(query.condition))
    add_query(check.setup, check.ports, query)
    if check.circuit.origin:
        query.fit_shapes(check.circuit.origin.shapes, check.circuit.name)
    check.names.append(query.name)
    check.unsafe[query.name] = query.condition
    if check.is_partial:
        check.restrict(check.ports.bound(region(query.condition)))
    return check


def to_networkx(spec: Spec | File, *, network: Network = None, settings: Mapping[str, object] | None = None) -> Any:
    """A spec's network as a `networkx.DiGraph`, with a node for each unit."""
    from ..network.graphs import to_graph

    with room():
        return to_graph(Readout(_set_up(spec, network, settings).instance, {}))


def export(
    spec: Spec | File, path: File, *, network: Network = None, settings: Mapping[str, object] | None = None
) -> None:
    """Write a spec's network, with its first values, as `.onnx` or `.graphml`."""
    with room():
        setup = _set_up(spec, network, settings)
        protect(setup.spec, path, read=[network])
        write_network(path, setup.instance, {})


def _set_up(spec: Spec | File, network: Network, settings: Mapping[str, object] | None) -> Setup:
    return set_up(spec if isinstance(spec, Spec) else Spec.read(spec), network, settings)
