"""Data from a file or from memory, by columns. Plain numbers go straight into arrays, and the rest cell by cell."""

from __future__ import annotations

import csv
import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from ..asm.source import InputError, counted
from .sheets import NUMBER, Row, Sheet, holds_values, read_lines, read_sheet

_SEPARATORS = ",;\t|"


class Table:
    """Cells as text, with every check that a sheet makes. `given` has the columns that came from y in a pair (X, y)."""

    def __init__(self, sheet: Sheet, exact: bool) -> None:
        self.sheet, self.exact = sheet, exact
        self.name, self.header = sheet.name, sheet.header or []
        self.lines: Sequence[int] = [row.line for row in sheet.rows]
        self.width = len(sheet.rows[0].cells) if sheet.rows else 0
        self.given: list[int] = []

    def error(self, row: int, column: int, problem: str, hint: str = "") -> InputError:
        return self.sheet.error(Row(self.lines[row], []), column, problem, hint)

    def texts(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.sheet.rows]

    def has_numbers(self, column: int) -> bool:
        return any(NUMBER.fullmatch(row.cells[column]) for row in self.sheet.rows)

    def numbers(self, columns: list[int]) -> Any:
        """An array of float64 or, if exact, of fractions."""
        array = np.empty((len(self.lines), len(columns)), object if self.exact else float)
        known: dict[str, Fraction | float] = {}
        for position, row in enumerate(self.sheet.rows):
            for column in columns:
                if row.cells[column] not in known:
                    known[row.cells[column]] = self._number(row, column)
            array[position] = [known[row.cells[column]] for column in columns]
        return array

    def _number(self, row: Row, column: int) -> Fraction | float:
        numeral = self.sheet.numeral(row, column)
        if self.exact:
            return Fraction(numeral)
        if math.isinf(float(numeral.partition("/")[0])):
            raise self.sheet.error(row, column, "the number is too large for float64", "scale it down, or use --exact")
        return float(Fraction(numeral) if "/" in numeral else numeral)


class _Arrays(Table):
    """Blocks of numbers that stand side by side. A column of `words` has only a placeholder in its block."""

    def __init__(self, heading: Sheet, lines: Sequence[int], blocks: list[Any], words: dict[int, list[str]]) -> None:
        super().__init__(heading, exact=False)
        self.lines, self.blocks, self.words = lines, blocks, words
        self.width = sum(block.shape[1] for block in blocks)

    def texts(self, column: int) -> list[str]:
        return self.words.get(column) or [repr(it).removesuffix(".0") for it in self.numbers([column])[:, 0].tolist()]

    def has_numbers(self, column: int) -> bool:
        return column not in self.words

    def numbers(self, columns: list[int]) -> Any:
        for column in self.words.keys() & columns:
            raise self.error(0, column, f"`{self.words[column][0]}` is not a finite number")
        array = np.ascontiguousarray(self._take(columns), float)
        if not (finite := np.isfinite(array)).all():
            row, place = np.argwhere(~finite)[0].tolist()
            raise self.error(row, columns[place], f"`{array[row, place]}` is not a finite number")
        return array

    def _take(self, columns: list[int]) -> Any:
        first = 0
        for block in self.blocks:
            own = [column - first for column in columns]
            if all(0 <= column < block.shape[1] for column in own):
                return block if own == list(range(block.shape[1])) else block.take(own, axis=1)
            first += block.shape[1]
        return np.hstack(self.blocks).take(columns, axis=1)


def read_table(data: object, exact: bool) -> Table:
    """From a path, rows in memory or a pair (X, y)."""
    if isinstance(data, str | Path):
        return (None if exact else _plain_file(str(data))) or Table(read_sheet(data), exact)
    parts = list(data) if isinstance(data, tuple) and len(data) == 2 and _has_rows(data[0]) else [data]
    titles = list(getattr(parts[0], "columns", ()))  # of a data frame
    header = titles if len(parts) == 1 and titles and all(isinstance(title, str) for title in titles) else None
    table = (None if exact else _plain_arrays(parts, header)) or Table(_sheet_of(parts, header), exact)
    if len(parts) == 2:
        table.given = list(range(len(next(iter(_unframed(parts[0])))), table.width))
    return table


def _plain_file(name: str) -> Table | None:
    """A file that leaves nothing to interpret, read by NumPy. `read_sheet` takes the others, and names their faults."""
    numbered = [(number, line) for number, line in enumerate(read_lines(name), 1) if line != "\n"]
    lines = list(map(itemgetter(1), numbered))
    separators = [separator for separator in _SEPARATORS if any(separator in line for line in lines)]
    if len(lines) < 2 or len(separators) != 1:
        return None
    try:
        first, second = (
            [" ".join(cell.split()) for cell in next(csv.reader([line], delimiter=separators[0], strict=True))]
            for line in lines[:2]
        )
        header = None if holds_values(first) else first
        is_in_doubt = first == [str(column) for column in range(len(first))] or any(
            not title or "(" in title or '"' in title for title in first
        )
        if (
            is_in_doubt
            or len(first) != len(second)
            or not holds_values(second)
            or len(set(header or ())) < len(header or ())
        ):
            return None
        words: dict[int, list[str]] = {at: [] for at, cell in enumerate(second) if not NUMBER.fullmatch(cell)}
        collect: Any = {at: lambda cell, its=its: its.append(cell.strip()) or 0 for at, its in words.items()}
        start = 1 if header else 0
        block = np.loadtxt(
            lines[start:], delimiter=separators[0], comments=None, quotechar='"', converters=collect, ndmin=2
        )
    except (ValueError, csv.Error):
        return None
    has_names = all(_are_names(set(cells)) for cells in words.values())
    if len(block) != len(lines) - start or not has_names or np.isinf(block).any():
        return None
    return _Arrays(Sheet(name, header, []), list(map(itemgetter(0), numbered[start:])), [block], words)


def _are_names(cells: set[str]) -> bool:
    return not any(not cell or NUMBER.fullmatch(cell) or '"' in cell or "\n" in cell for cell in cells)


def _plain_arrays(parts: list[object], header: list[str] | None) -> Table | None:
    try:
        blocks = [np.asarray(part) for part in parts]
    except (ValueError, TypeError):  # rows of unequal length
        return None
    words = {}
    if len(blocks) == 2 and blocks[0].ndim == 2 and blocks[1].ndim == 1:
        labels = blocks[1].tolist() if blocks[1].dtype.kind in "UO" else []
        if labels and set(map(type, labels)) == {str} and _are_names({it.strip() for it in set(labels)}):
            words[blocks[0].shape[1]], blocks[1] = list(map(str.strip, labels)), np.zeros(len(labels))
        blocks[1] = blocks[1][:, None]
    if not all(it.ndim == 2 and it.size and it.dtype.kind in "fiub" and len(it) == len(blocks[0]) for it in blocks):
        return None
    if any(map(np.ma.is_masked, parts)):
        return None
    return _Arrays(Sheet("the data", header, [], row_word="row"), range(1, len(blocks[0]) + 1), blocks, words)


def _sheet_of(parts: list[object], header: list[str] | None) -> Sheet:
    """So that data in memory meets the same checks as a file."""
    if len(parts) == 2:
        inputs, targets = _cells(parts[0], "X"), _cells(parts[1], "y", flat=True)
        if len(inputs) != len(targets):
            raise InputError(f"X has {counted(len(inputs), 'row')}, but y has {len(targets)}")
        table = [left + right for left, right in zip(inputs, targets, strict=True)]
    else:
        table = _cells(parts[0], "the data")
    rows = [Row(line, cells) for line, cells in enumerate(table, 1)]
    if len(parts) == 1 and not header and len(table) > 1 and all(table[0]) and not holds_values(table[0]):
        header, rows = table[0], rows[1:]
    return Sheet("the data", header, rows, row_word="row")


def _cells(data: object, name: str, flat: bool = False) -> list[list[str]]:
    table: list[list[str]] = []
    for line, row in enumerate(_items(data) or [], 1):
        if (cells := _items(row)) is None and not flat:
            raise InputError(f"{name} must have two dimensions, but row {line} is not a list of values")
        table.append([_text(cell) for cell in ([row] if cells is None else cells)])
        if len(table[-1]) != len(table[0]):
            raise InputError(f"{name}, row {line}: {counted(len(table[-1]), 'value')}, but row 1 has {len(table[0])}")
    if not table or not table[0]:
        raise InputError(
            f"{name} has no rows of values", hint="give a CSV file's path, a list of rows or a pair (X, y)"
        )
    return table


def _has_rows(value: object) -> bool:
    return value.ndim > 1 if hasattr(value, "ndim") else any(_items(row) is not None for row in _items(value) or [])


def _unframed(value: Any) -> Any:
    """Iterating over a data frame would give its column names."""
    return value.to_numpy() if hasattr(value, "to_numpy") else value


def _items(value: object) -> list[object] | None:
    """The items of a list or an array, or None for a single value."""
    value = _plain(_unframed(value))
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) else None


def _plain(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else value


def _text(cell: object) -> str:
    cell = _plain(cell)
    return "" if cell is None else str(int(cell) if isinstance(cell, bool) else cell).strip()
