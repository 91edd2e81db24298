"""The bounded run as an SMT-LIB file, for other solvers and for the curious."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ..asm.files import write_text
from ..symbolic.smtlib import Script, quoted
from ..symbolic.terms import Formula, disjoin
from .bmc import depths
from .findings import Aim, Finding, Goal, IsOpen, Job
from .paths import Explorer

_NAMES = {Aim.FAULT: "violates", Aim.LOOP: "loops against", Aim.TARGET: "reaches"}


def write_encoding(path: str, job: Job, _: IsOpen) -> Iterator[Finding]:
    explorer = Explorer(job, single_pass=False)
    events: dict[Goal, list[Formula]] = defaultdict(list)
    for layer in depths(job, explorer):
        for goal, event in layer.events.items():
            events[goal].append(event)
        if layer.far_enough:
            break
    goals = {quoted(f"{_NAMES[goal.aim]} {goal.property}"): disjoin(*ways) for goal, ways in events.items()}
    script = Script(*goals.values())
    faults = [name for name, goal in zip(goals, events, strict=True) if goal.aim is not Aim.TARGET]
    lines = [
        f"; All runs of up to {layer.steps} steps. `unsat` means that none violates a property.",
        "; exp, log, tanh and sigmoid are over-approximated, so where they occur `sat` may be spurious.",
        "(set-logic ALL)",
        *script.lines(explorer.unknowns.labels()),
        *(f"(define-fun {name} () Bool {script.reference(formula)})" for name, formula in goals.items()),
        f"(assert (or {' '.join(faults)}))",
        "(check-sat)",
    ]
    write_text(path, "\n".join(lines) + "\n")
    yield from ()
