"""`compare`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ..asm.source import suggest
from ..asm.verdicts import Result, Verdict
from ..report.reports import Report, bare_scope
from ..spec import Spec
from .common import DEFAULT_TIMEOUT, File, Progress, alarm, deadline_after, listed, number, protect, require, room
from .outputs import Outputs

ENGINES = ("auto", "bmc", "induction")


def compare(
    a: Spec | File,
    b: Spec | File,
    *,
    observe: Sequence[str] = (),
    when: str | None = None,
    tolerance: float | Fraction | str | None = None,
    assume: Sequence[str] = (),
    hold_inputs: bool = False,
    network: str | None = None,
    settings: Mapping[str, object] | None = None,
    engine: str = "auto",
    depth: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    require_proved: bool = False,
    trace: File | None = None,
    html: File | None = None,
    junit: File | None = None,
    progress: Progress = lambda _: None,
) -> Report:
    """Prove that two specs agree on the same network and inputs, or find the shortest run on which they differ."""
    from ..comparison.deciding import decide_comparison
    from ..comparison.product import AGREEMENT, Product
    from ..comparison.relation import Question
    from ..comparison.report import Comparison, notes_on, scope_of
    from ..comparison.sides import set_up_sides

    deadline = deadline_after(timeout)
    require(engine in ENGINES, f"there is no engine `{engine}`", suggest(engine, ENGINES, ", ".join(ENGINES)))
    require(depth is None or depth >= 0, "the depth cannot be negative")
    question = Question(listed(observe), when, number(tolerance or 0, "--tolerance"), listed(assume), hold_inputs)
    outputs = Outputs(trace, html, junit)
    with room():
        first, second = (it if isinstance(it, Spec) else Spec.read(it) for it in (a, b))
        protect(first, *outputs, read=second.program.files)
        title = f"{first.name} (a) against {second.name} (b)"
        try:
            with alarm(deadline):
                product = Product(*set_up_sides((first, second), network, settings or {}), question)
                scope = scope_of(product)
        except TimeoutError:
            reason = "time ran out while the specs and their network were set up; try a longer --timeout"
            return outputs.write(Report(title, bare_scope(), [Result(AGREEMENT, Verdict.UNKNOWN, reason=reason)]))
        decision = decide_comparison(product, title, engine, depth, deadline, progress)
        warnings = [*notes_on(product), *decision.warnings]
        return outputs.write(Comparison(title, scope, decision.results, warnings, decision.interrupted, require_proved))
