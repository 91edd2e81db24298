"""The files that a report can be written to."""

from __future__ import annotations

import json
from dataclasses import replace
from os import fspath
from typing import NamedTuple

from ..asm.files import write_text
from ..asm.verdicts import Result, Verdict
from ..report.reports import Report
from .common import File


class Outputs(NamedTuple):
    trace: File | None = None
    html: File | None = None
    junit: File | None = None

    def write(self, report: Report) -> Report:
        """Returns the report with a note for each file."""
        notes = [_write_trace(self.trace, report.results)] if self.trace is not None else []
        if self.html is not None:
            from ..report.page.document import page_html

            write_text(fspath(self.html), page_html(report))
            notes.append(f"{self.html} holds the report as a page")
        if self.junit is not None:
            from ..report.junit import junit_xml

            write_text(fspath(self.junit), junit_xml(report))
            notes.append(f"{self.junit} holds the report as JUnit XML")
        return replace(report, warnings=report.warnings + notes)


def _write_trace(file: File, results: list[Result]) -> str:
    runs = sorted((it for it in results if it.trace), key=lambda it: (it.verdict is not Verdict.VIOLATED, it.steps))
    if not runs:
        return f"there is no run to write to {file}"
    write_text(fspath(file), json.dumps(runs[0].trace, ensure_ascii=False) + "\n")
    return f"{file} holds the run for {runs[0].property}"
