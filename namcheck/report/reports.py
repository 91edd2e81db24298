"""What `check` returns, and the other commands build on: results that can be printed or written as JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..asm.verdicts import Result, Verdict
from . import terminal

JSON_FORMAT = 1
VIOLATED, BAD_INPUT, UNDECIDED, INTERNAL_FAULT, INTERRUPTED = 1, 2, 3, 4, 130


def bare_scope() -> dict[str, Any]:
    return {"numbers": "the reals", "fixed": {}, "free": [], "assumptions": []}


@dataclass(frozen=True)
class Report:
    spec: str
    scope: dict[str, Any]
    results: list[Result]
    warnings: list[str] = field(default_factory=list)
    interrupted: bool = False
    require_proved: bool = False

    def __getitem__(self, property: str) -> Result:
        return {result.property: result for result in self.results}[property]

    @property
    def exit_status(self) -> int:
        verdicts = {result.verdict for result in self.results}
        undecided = Verdict.UNKNOWN in verdicts or (self.require_proved and Verdict.BOUNDED in verdicts)
        if self.interrupted:
            return INTERRUPTED
        return VIOLATED if Verdict.VIOLATED in verdicts else UNDECIDED if undecided else 0

    @property
    def ok(self) -> bool:
        return self.exit_status == 0

    def to_json(self) -> dict[str, Any]:
        results = [
            {key: value for key, value in vars(result).items() if value not in (None, ()) and key != "view"}
            for result in self.results
        ]
        return {
            "format": JSON_FORMAT,
            "spec": self.spec,
            "scope": self.scope,
            "warnings": self.warnings,
            "results": results,
        }

    def text(self, colour: bool = False) -> str:
        paragraphs = [terminal.heading(self.spec, self.scope), terminal.verdicts(self.results, colour)]
        return terminal.joined(
            [*paragraphs, *terminal.explanations(self.results, colour), terminal.notes(self.results, self.warnings)]
        )

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from .page.document import notebook_html

        return notebook_html(self)


def account(result: Result) -> str:
    """The verdict in words, as the terminal gives it after the property's name."""
    return terminal.verdicts([result], colour=False)[0].partition(f"{result.property}   ")[2]
