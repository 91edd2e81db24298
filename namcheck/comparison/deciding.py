"""From a product machine to the verdicts of a comparison."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..asm.source import counted
from ..asm.verdicts import Result, Verdict
from ..engines.findings import Job, goals_of
from ..engines.strategy import Decision, decide
from ..engines.workers import Assignment
from .product import AGREEMENT, COMPARED, END_TOGETHER, READY_TOGETHER, RESUMED, Product
from .proving import prove_agreement, prove_stepwise
from .searching import FOR_THE_BOARD, review, shortest_difference

_REPORTED = (AGREEMENT, END_TOGETHER, READY_TOGETHER)


def decide_comparison(
    product: Product, title: str, engine: str, depth: int | None, deadline: float, progress: Callable[[str], None]
) -> Decision:
    properties = product.machine.properties
    names = [name for name in (*_REPORTED, *FOR_THE_BOARD) if name in properties]
    goals = [goal for name in names for goal in goals_of(properties[name])]
    job = Job(title, product.instance, goals, depth, engine == "auto", product.reader.inferred)
    methods = {"review": review}
    if engine != "induction":
        methods["bmc"] = shortest_difference
    if engine != "bmc":
        methods["induction"] = prove_agreement
        if product.machine.boundary and not product.instance.unit_count:
            methods["stepwise induction"] = prove_stepwise
    engines = {name: Assignment(partial(method, product), job) for name, method in methods.items()}
    decision = decide(job, engines, deadline, lambda summary: progress(summary.partition(", ")[2] or "comparing"))
    results = {it.property: it for it in decision.results}
    if results[END_TOGETHER].verdict is not Verdict.PROVED:
        proved = (it for it in decision.results if it.verdict is Verdict.PROVED)
        results |= {it.property: replace(it, rests_on=(END_TOGETHER,)) for it in proved}
    if READY_TOGETHER in results and results[READY_TOGETHER].verdict is Verdict.BOUNDED and engine == "auto":
        reason = "no run goes round while a side waits, but one that counts for ever has not been ruled out"
        results[READY_TOGETHER] = Result(READY_TOGETHER, Verdict.UNKNOWN, reason=f"{reason}; try a `lemma`")
    if (lack := _lack_of_comparisons(results)) and results[AGREEMENT].verdict in (Verdict.PROVED, Verdict.BOUNDED):
        why = "; try another --when" if product.question.when else ", as they do not both reach their `boundary`"
        results[AGREEMENT] = Result(AGREEMENT, Verdict.UNKNOWN, reason=lack + why)
    return replace(decision, results=[results[name] for name in _REPORTED if name in results])


def _lack_of_comparisons(results: dict[str, Result]) -> str:
    """Why an agreement would be empty, if it would."""
    if COMPARED in results and results[COMPARED].verdict is not Verdict.PROVED:
        certain = results[COMPARED].verdict is Verdict.VIOLATED
        return f"{'no run' if certain else 'no run that was searched'} compares the sides after the start"
    if RESUMED in results and (steps := results[RESUMED].steps):
        return f"the sides can differ after {counted(steps, 'step')} and never be compared again"
    return ""
