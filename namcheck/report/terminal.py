"""The paragraphs of a report as lines of text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..asm.instance import show_number
from ..asm.source import counted
from ..asm.verdicts import Result, Verdict

# The worst verdict comes first.
MARKS = {Verdict.VIOLATED: "✗", Verdict.UNKNOWN: "?", Verdict.BOUNDED: "~", Verdict.PROVED: "✓"}
_COLOURS = {Verdict.VIOLATED: 31, Verdict.UNKNOWN: 33, Verdict.BOUNDED: 36, Verdict.PROVED: 32}
_MAX_ROWS, _MAX_COLUMNS = 32, 12
_WIDTH = 118


def joined(paragraphs: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def heading(spec: str, scope: dict[str, Any]) -> list[str]:
    reserve = f", {scope['reserve']} of them in reserve" if "reserve" in scope else ""
    network = f" on {scope['network']}" if "network" in scope else ""
    network += f" ({counted(scope['units'], 'unit')}{reserve})" if "units" in scope else ""
    seed = f", seed {scope['seed']}" if "seed" in scope else ""
    drawn = scope.get("drawn", {})
    details = {
        "fixed": ", ".join(f"{name} = {value}" for name, value in scope["fixed"].items()),
        "drawn" if seed else "free": ", ".join(f"{n} = {drawn[n]}" if n in drawn else n for n in scope["free"]),
        "admitting": ", ".join(scope.get("admits", ())),
        "assuming": "; ".join(scope["assumptions"]),
    }
    lines = [
        textwrap.shorten(f"{label}: {text}", 3 * _WIDTH, placeholder=" …") for label, text in details.items() if text
    ]
    return [f"{spec}{network}, over {scope['numbers']}{seed}", *(f"  {line}" for line in lines)]


def _title(result: Result, width: int, colour: bool) -> str:
    mark, code = MARKS[result.verdict], _COLOURS[result.verdict]
    mark = f"\x1b[1;{code}m{mark}\x1b[0m" if colour else mark
    return f"{mark} {result.property:<{width}}   {_account(result)}"


def _account(result: Result) -> str:
    doubt = " (a shorter run may exist)" if result.shortest is False else ""
    match result.verdict:
        case Verdict.BOUNDED:
            return f"bounded: no violation within {counted(result.depth or 0, 'step')}"
        case Verdict.UNKNOWN:
            return f"unknown: {result.reason}"
        case _ if result.steps is None:
            return f"{result.verdict} by {result.method}"
        case Verdict.PROVED:
            return f"proved: reached {result.when}{doubt}"
    network = f" on a network of {counted(result.units, 'unit')}," if result.units else ""
    return f"violated{network} {result.when}{doubt}"


def verdicts(results: list[Result], colour: bool) -> list[str]:
    width = max((len(result.property) for result in results), default=0)
    return [_title(result, width, colour) for result in results]


def explanations(results: list[Result], colour: bool) -> list[list[str]]:
    return [[_title(r, 0, colour), "", textwrap.indent(r.explanation, "  ")] for r in results if r.explanation]


def notes(results: list[Result], warnings: list[str]) -> list[str]:
    premises = next((result.rests_on for result in results if result.rests_on), ())
    resting = (
        [f"these proofs rest on {' and '.join(premises)}: a run is followed only until that fails"] if premises else []
    )
    return [f"note: {note}" for note in resting + warnings]


def table(columns: list[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    """A long table shows evenly spaced rows, and a wide one its first columns."""
    stride = next(
        step for power in range(20) for base in (1, 2, 5) if len(rows) <= (step := base * 10**power) * _MAX_ROWS
    )
    shown = [row for position, row in enumerate(rows) if position % stride == 0 or position == len(rows) - 1]
    cells = [[_cell(value) for value in row[:_MAX_COLUMNS]] for row in (columns, *shown)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in cells]
    if stride > 1 or len(columns) > _MAX_COLUMNS:
        lines.append(
            f"(of {counted(len(rows), 'row')} and {counted(len(columns), 'column')}; --out FILE saves them all)"
        )
    return lines if rows else []


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return textwrap.shorten("[" + ", ".join(map(_cell, value)) + "]", 70, placeholder=" …]")
    if isinstance(value, bool) or value is None:
        return "-" if value is None else str(value).lower()
    if isinstance(value, float):
        return f"{value:.6g}"
    return show_number(value) if isinstance(value, int | Fraction) else str(value)
