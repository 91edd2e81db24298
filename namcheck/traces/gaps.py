"""What is missing from a log: cells, which may hide a fault, and rows, which may feign one."""

from __future__ import annotations

from itertools import pairwise
from shlex import quote

from ..asm.machine import Role
from ..asm.types import REAL, parts
from .files import BLANK
from .rows import RowReader


def empty_cells(reader: RowReader, count: int) -> int:
    """Of the observed columns, in the first `count` rows."""
    titles = reader.observed_columns
    return sum(cells.get(title) is BLANK for _, cells in reader.log.rows[:count] for title in titles)


def silent_column(reader: RowReader, count: int) -> str | None:
    """pandas writes NaN as an empty cell, so a run that diverges leaves a column empty from some row to the last.

    A column that is only filled in now and then has had a gap as long before.
    """
    silences = []
    for title, function in reader.observed_columns.items():
        if function.role is not Role.STATIC and REAL in parts(function.type):
            filled = [n for n, (_, cells) in enumerate(reader.log.rows[:count], 1) if cells.get(title) is not BLANK]
            gaps = [after - before - 1 for before, after in pairwise([0, *filled, count + 1])]
            if gaps[-1] > max(gaps[:-1], default=0):
                silences.append((count - gaps[-1], title))
    if not silences:
        return None
    last, title = min(silences)
    advice = f"if it was not logged, pass --ignore {quote(title)}" + f" or --steps {last}" * bool(last)
    return f"`{title}` is empty from row {last + 1} to the end, which is how pandas writes NaN; {advice}"


def skipped_rows(reader: RowReader, count: int) -> str | None:
    """Where the log's own numbering first breaks, within `count` rows."""
    for title in reader.counters:
        for before, after in pairwise(cells.get(title) for _, cells in reader.log.rows[:count]):
            if isinstance(before, int) and isinstance(after, int) and after != before + 1:
                return f"`{title}` goes from {before} to {after} in the log; the spec needs every row, and in order"
    return None
