"""The part of `check` that reports stationary distributions."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import replace

from ..asm.exact import Undecided
from ..asm.instance import Instance
from ..asm.machine import Distribution
from ..asm.source import InputError, Source
from ..asm.syntax import Expression
from ..asm.types import BOOL
from ..asm.verdicts import Result, Verdict
from ..language.parse_declarations import parse_expression
from ..report.reports import Report
from ..spec import Setup
from .common import alarm, require

_UNASKED_SECONDS = 3.0


def read_conditions(setup: Setup, texts: list[str], properties: list[str]) -> dict[str, Expression]:
    conditions = {it: setup.checker.expect(parse_expression(Source("--probability", it)), BOOL, {}) for it in texts}
    footprint = setup.instance.footprints.of(*conditions.values())
    for span in (footprint.draws | footprint.primes).values():
        raise InputError("a condition on a state can have no prime and no `random()`", span)
    has_chain = any(isinstance(setup.instance.machine.properties[name], Distribution) for name in properties)
    require(has_chain or not texts, "--probability needs a `distribution` property", "it says what the chain samples")
    require(not (texts and setup.all_networks), "--probability needs one network", "leave out --all-networks")
    return conditions


def with_chains(instance: Instance, report: Report, conditions: Mapping[str, Expression], deadline: float) -> Report:
    """Unless a probability is asked for, a chain that cannot be worked out is passed over."""
    results, warnings = list(report.results), list(report.warnings)
    for place, result in enumerate(report.results):
        if not isinstance(distribution := instance.machine.properties[result.property], Distribution):
            continue
        from ..engines.chain import NoChain, markov_chain

        try:
            with alarm(deadline if conditions else min(deadline, time.monotonic() + _UNASKED_SECONDS)):
                chain = markov_chain(instance, distribution, conditions)
                text, fields = "\n".join(chain.lines(instance)), chain.to_json(instance)
        except (NoChain, TimeoutError, Undecided) as error:
            reason = str(error) or "time ran out; try a longer --timeout"
            results += [
                Result(
                    f"P({condition})",
                    Verdict.UNKNOWN,
                    reason=f"the chain of {result.property} cannot be worked out: {reason}",
                )
                for condition in conditions
            ]
            continue
        explanation = "\n\n".join(filter(None, [result.explanation, text]))
        results[place] = replace(result, explanation=explanation, chain=fields)
        warnings += [f"the chain of {result.property} is {remark}" for remark in chain.remarks()]
    return replace(report, results=results, warnings=warnings)
