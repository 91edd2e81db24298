"""What `simulate` returns: a report with the table of the run, its measures and its predictions."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..asm.source import counted
from ..asm.verdicts import Verdict
from . import terminal
from .reports import Report

HELD_OUT_LOSS, HELD_OUT_ACCURACY = "held-out loss", "held-out accuracy"  # columns


@dataclass(frozen=True)
class Measure:
    """How a model does on some rows. The loss is their sum."""

    rows: int
    loss: float | None
    accuracy: float | None

    def text(self, where: str) -> list[str]:
        figures = [f"loss {self.loss:.6g}"] if self.loss is not None else []
        figures += [f"accuracy {self.accuracy:.1%}"] if self.accuracy is not None else []
        return [f"{', '.join(figures)} on {where}"] if figures else []


@dataclass(frozen=True)
class Predictions:
    """`outputs` and `classes` may be arrays, since lists would be dear for millions of rows that nobody reads."""

    titles: list[str]
    outputs: Any
    classes: Any = ()
    asked: bool = False  # as against those for the training rows
    printed: bool = True

    @property
    def columns(self) -> list[str]:
        return ["row", *["class"] * bool(len(self.classes)), *self.titles]

    def rows(self) -> Iterator[list[Any]]:
        for row, outputs in enumerate(_listed(self.outputs)):
            yield [row + 1, *self.classes[row : row + 1], *outputs, *[None] * (len(self.titles) - len(outputs))]


@dataclass(frozen=True)
class Simulation(Report):
    """`results` has only what happened: violations, and the `reachable` states that were reached.

    `rows` has one row for each state or, in training, for each epoch. `loss` and `accuracy` are measured on the
    training rows in the final state, and `held_out` on the others.
    """

    watched: list[str] = field(default_factory=list)
    unwatched: list[str] = field(default_factory=list)
    steps: int = 0
    columns: list[str] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list, repr=False)
    loss: float | None = None
    accuracy: float | None = None
    training_rows: int = 0
    held_out: Measure | None = None
    predicted: Predictions = field(default=Predictions([], []), repr=False)
    classes: list[str] = field(default_factory=list)

    @cached_property
    def predictions(self) -> list[list[Any]]:
        """For the rows given as `predict`, or else for the training rows."""
        return _listed(self.predicted.outputs)

    @cached_property
    def predicted_classes(self) -> list[str]:
        return _listed(self.predicted.classes)

    def column(self, title: str) -> list[Any]:
        position = {column: position for position, column in enumerate(self.columns)}[title]
        return [row[position] for row in self.rows]

    def to_json(self) -> dict[str, Any]:
        table = {"watched": self.watched, "steps": self.steps, "columns": self.columns, "rows": self.rows}
        asked = self.predicted.asked
        optional = {
            "unwatched": self.unwatched,
            "loss": self.loss,
            "accuracy": self.accuracy,
            "training_rows": self.training_rows or None,
            "held_out": self.held_out and {key: it for key, it in vars(self.held_out).items() if it is not None},
            "classes": self.classes,
            "predictions": self.predictions if asked else None,
            "predicted_classes": self.predicted_classes if asked else None,
        }
        table |= {key: value for key, value in optional.items() if value not in (None, [])}
        return super().to_json() | {key: _jsonable(value) for key, value in table.items()}

    def svg(self) -> str:
        """The table as a picture."""
        from .plot import plot

        return plot(self)

    def _prediction_table(self) -> list[str]:
        predicted = self.predicted
        lines = (
            terminal.table(predicted.columns, list(predicted.rows())) if predicted.asked and predicted.printed else []
        )
        return [*lines[:-1], *(line.replace("--out FILE", "--predictions FILE") for line in lines[-1:])]

    def text(self, colour: bool = False) -> str:
        summary = Measure(self.training_rows, self.loss, self.accuracy).text("the training data")
        summary += self.held_out.text(f"the {counted(self.held_out.rows, 'held-out row')}") if self.held_out else []
        unwatched = f"a simulation does not watch {', '.join(self.unwatched)}, which `namcheck check` decides"
        if all(result.verdict is Verdict.PROVED for result in self.results):
            summary.append(
                f"no violation in this run of {counted(self.steps, 'step')}; watched: {', '.join(self.watched)}"
            )
        return terminal.joined(
            [
                terminal.heading(self.spec, self.scope),
                terminal.table(self.columns, self.rows),
                self._prediction_table(),
                terminal.verdicts([result for result in self.results if not result.explanation], colour),
                *terminal.explanations(self.results, colour),
                summary + terminal.notes([], [unwatched] * bool(self.unwatched) + self.warnings),
            ]
        )


def _listed(items: Any) -> list[Any]:
    return list(items.tolist() if hasattr(items, "tolist") else items)


def _jsonable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _jsonable(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_jsonable(part) for part in value]
    lacks_json = isinstance(value, Fraction) or (isinstance(value, float) and not math.isfinite(value))
    return str(value) if lacks_json else value
