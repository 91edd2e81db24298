"""What `check` and `simulate` return: typed results that can also be printed or written as JSON."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..asm.source import counted
from ..asm.verdicts import Result, Verdict
from . import terminal

JSON_FORMAT = 1
VIOLATED, BAD_INPUT, UNDECIDED, INTERNAL_FAULT, INTERRUPTED = 1, 2, 3, 4, 130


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


@dataclass(frozen=True)
class Simulation(Report):
    """`results` has only what happened: violations, and the `reachable` states that were reached.

    `rows` has one row for each state or, in training, for each epoch. `loss` and `accuracy` are measured on the
    training data with the final weights.
    """

    watched: list[str] = field(default_factory=list)
    steps: int = 0
    columns: list[str] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list, repr=False)
    loss: float | None = None
    accuracy: float | None = None
    predictions: list[list[Any]] = field(default_factory=list, repr=False)
    classes: list[str] = field(default_factory=list)

    def column(self, title: str) -> list[Any]:
        position = {column: position for position, column in enumerate(self.columns)}[title]
        return [row[position] for row in self.rows]

    def to_json(self) -> dict[str, Any]:
        measured = {
            name: _jsonable(value) for name in ("loss", "accuracy") if (value := getattr(self, name)) is not None
        }
        table = {"watched": self.watched, "steps": self.steps, "columns": self.columns, "rows": _jsonable(self.rows)}
        return super().to_json() | table | measured | ({"classes": self.classes} if self.classes else {})

    def text(self, colour: bool = False) -> str:
        measured = [f"loss {self.loss:.6g}"] if self.loss is not None else []
        measured += [f"accuracy {self.accuracy:.1%}"] if self.accuracy is not None else []
        summary = [f"{', '.join(measured)} on the training data"] if measured else []
        if all(result.verdict is Verdict.PROVED for result in self.results):
            summary.append(
                f"no violation in this run of {counted(self.steps, 'step')}; watched: {', '.join(self.watched)}"
            )
        return terminal.joined(
            [
                terminal.heading(self.spec, self.scope),
                terminal.table(self.columns, self.rows),
                terminal.verdicts([result for result in self.results if not result.explanation], colour),
                *terminal.explanations(self.results, colour),
                summary + terminal.notes([], self.warnings),
            ]
        )


def account(result: Result) -> str:
    """The verdict in words, as the terminal gives it after the property's name."""
    return terminal.verdicts([result], colour=False)[0].partition(f"{result.property}   ")[2]


def _jsonable(value: Any) -> Any:
    if isinstance(value, list):
        return [_jsonable(part) for part in value]
    lacks_json = isinstance(value, Fraction) or (isinstance(value, float) and not math.isfinite(value))
    return str(value) if lacks_json else value
