"""What `batch` returns."""

from __future__ import annotations

import html
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..asm.source import counted
from ..asm.verdicts import Result, Verdict
from . import terminal
from .reports import BAD_INPUT, INTERNAL_FAULT, INTERRUPTED, UNDECIDED, VIOLATED, Report

_WORST_FIRST = (Verdict.VIOLATED, Verdict.UNKNOWN, Verdict.BOUNDED, Verdict.PROVED)


def report_from(document: dict[str, Any]) -> Report:
    """The reverse of `Report.to_json`."""
    results = [
        Result(**it | {"verdict": Verdict(it["verdict"]), "rests_on": tuple(it.get("rests_on", ()))})
        for it in document["results"]
    ]
    return Report(document["spec"], document["scope"], results, document["warnings"])


@dataclass(frozen=True)
class Outcome:
    """Of one job. If it could not be done, `error` says why, and its report has one `unknown` result."""

    name: str
    options: dict[str, Any]
    report: Report
    resumed: bool = False
    error: str | None = None
    error_status: int = 0
    misclassified: list[dict[str, int]] | None = None

    @property
    def exit_status(self) -> int:
        return self.error_status or self.report.exit_status or (0 if self.report.results else UNDECIDED)

    def to_json(self) -> dict[str, Any]:
        report = self.report
        document = {"name": self.name, "spec": report.spec, "options": self.options, "scope": report.scope}
        optional = {"error": self.error, "misclassified": self.misclassified}
        return (
            document
            | {"warnings": report.warnings, "resumed": self.resumed, "status": self.exit_status}
            | {key: value for key, value in optional.items() if value is not None}
        )

    def lines(self, colour: bool) -> list[str]:
        report = self.report
        wrong = [f"misclassified, and so without a verdict: {counted(len(self.misclassified or ()), 'row')}"]
        lines = [] if self.error else terminal.heading(report.spec, report.scope)
        lines += terminal.verdicts(report.results, colour)
        for explanation in terminal.explanations(report.results, colour):
            lines += ["", *explanation]
        lines += terminal.notes(report.results, report.warnings + wrong * bool(self.misclassified))
        return [f"[{self.name}]", textwrap.indent("\n".join(lines), "  ")]


@dataclass(frozen=True)
class Batch(Report):
    """`results` has those of all the `jobs`, in the order of the job file."""

    jobs: list[Outcome] = field(default_factory=list)

    def __getitem__(self, property: str) -> Result:
        """Its worst result in any job."""
        if not (found := [result for result in self.results if result.property == property]):
            raise KeyError(property)
        return min(found, key=lambda result: _WORST_FIRST.index(result.verdict))

    @property
    def exit_status(self) -> int:
        statuses = {job.exit_status for job in self.jobs}
        worst = next((it for it in (INTERNAL_FAULT, BAD_INPUT, VIOLATED, UNDECIDED) if it in statuses), 0)
        return INTERRUPTED if self.interrupted else worst

    def to_json(self) -> dict[str, Any]:
        results = [
            {"job": job.name, "spec": job.report.spec} | result
            for job in self.jobs
            for result in job.report.to_json()["results"]
        ]
        return super().to_json() | {"results": results, "jobs": [job.to_json() for job in self.jobs]}

    def text(self, colour: bool = False) -> str:
        counts = Counter(result.verdict for result in self.results)
        tally = ", ".join(f"{counts[it]:,} {it}" for it in reversed(_WORST_FIRST) if counts[it]) or "no verdicts"
        summary = [f"{counted(len(self.jobs), 'job')}: {tally}", *terminal.notes([], self.warnings)]
        return terminal.joined([*(job.lines(colour) for job in self.jobs), summary])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text())}</pre>"
