"""Checking a trained network's forward pass."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from os import fspath
from pathlib import Path
from typing import Any

from ..asm.machine import BUILT_IN
from ..asm.verdicts import Result, Verdict
from ..report.reports import Report
from ..spec import Setup, Spec
from .common import File, Progress


def check_forward(network: File, vnnlib: File, engine: str, deadline: float, progress: Progress) -> Report:
    from ..engines.findings import job_for
    from ..engines.strategy import decide, engines_for
    from ..network.claims import never
    from ..network.vnnlib import read_vnnlib

    query = read_vnnlib(Path(vnnlib))
    setup = Setup(Spec.read("forward"), fspath(network))
    circuit = setup.circuit
    assert circuit
    query.fit(circuit.features, len(circuit.outputs), fspath(network))
    setup.claim(query.name, never(query))
    job = job_for(setup, [*BUILT_IN, query.name], None, deepen=True)
    decision = decide(job, engines_for(job, "bounds" if engine == "auto" else engine, False, False), deadline, progress)
    results = [_with_witness(result) for result in decision.results if result.property == query.name]
    return Report(fspath(network), setup.scope("the reals"), results, decision.warnings, decision.interrupted)


def _with_witness(result: Result) -> Result:
    if result.verdict is not Verdict.VIOLATED or not result.trace:
        return result
    state = result.trace["states"][-1]
    return replace(result, inputs=_numbers(state["pattern"]), outputs=_numbers(state["output"]["#map"][0][1]))


def _numbers(encoded: list[dict[str, Any]]) -> list[float]:
    from ..traces.formulas import read_real

    texts = (number["value"] for number in encoded)
    return [float(Fraction(text[1:]) if text[0] == "~" else read_real(text)) for text in texts]  # type: ignore[arg-type]
