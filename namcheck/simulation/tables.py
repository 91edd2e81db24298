"""Data from a file or from memory, by columns. Plain numbers go straight into arrays, and the rest cell by cell."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..asm.source import InputError, counted
from .sheets import BETWEEN, NUMBER, Row, Sheet, holds_values, read_sheet

_BLOCK = 100_000  # cells that are read at once


class Table:
    """Cells as text, with every check that a sheet makes. `given` has the columns that came from y in a pair (X, y)."""

    def __init__(self, sheet: Sheet, exact: bool) -> None:
        self.sheet, self.exact = sheet, exact
        self.name, self.header, self.lines = sheet.name, sheet.header or [], sheet.lines
        self.width = sheet.texts[0].count(BETWEEN) + 1 if sheet.texts else 0
        self.given: list[int] = []
        self._texts: dict[int, list[str]] = {}

    def error(self, row: int, column: int, problem: str, hint: str = "") -> InputError:
        return self.sheet.error(Row(self.lines[row], []), column, problem, hint)

    def texts(self, column: int) -> list[str]:
        if column not in self._texts:
            left, right = column + 1, self.width - column  # the splits that reach it from each end
            split, splits, at = (str.split, left, column) if left < right else (str.rsplit, right, -right)
            self._texts[column] = [split(text, BETWEEN, splits)[at].strip() for text in self.sheet.texts]
        return self._texts[column]

    def has_numbers(self, column: int) -> bool:
        return bool(NUMBER.fullmatch(self._first[column])) or any(map(NUMBER.fullmatch, set(self.texts(column))))

    @cached_property
    def _first(self) -> list[str]:
        return self.sheet.row(0).cells

    def numbers(self, columns: list[int]) -> Any:
        """An array of float64 or, if exact, of fractions."""
        array = np.empty((len(self.lines), len(columns)), object if self.exact else float)
        step = _BLOCK // self.width + 1
        for start in range(0, len(array) if columns else 0, step):
            block = None if self.exact else self._at_once(slice(start, start + step), columns)
            rows = map(self.sheet.row, range(len(array))[start : start + step])
            array[start : start + step] = self._by_cell(rows, columns) if block is None else block
        return array

    def _at_once(self, rows: slice, columns: list[int]) -> Any:
        """NumPy reads the rows that leave nothing to interpret."""
        is_lone = len(columns) == 1 and columns[0] in self._texts
        texts, columns = (self._texts[columns[0]][rows], [0]) if is_lone else (self.sheet.texts[rows], columns)
        if self.sheet.decimal_marks == {","}:
            texts = [text.replace(".", "?").replace(",", ".") for text in texts]
        with suppress(ValueError):
            if len(self.sheet.decimal_marks) == 1 and all(texts):
                block = np.loadtxt(texts, delimiter=BETWEEN, usecols=columns, comments=None, ndmin=2)
                return block if len(block) == len(texts) and np.isfinite(block).all() else None
        return None

    def _by_cell(self, rows: Iterable[Row], columns: list[int]) -> list[list[Fraction | float]]:
        known: dict[str, Fraction | float] = {}
        block = []
        for row in rows:
            for column in columns:
                if row.cells[column] not in known:
                    known[row.cells[column]] = self._number(row, column)
            block.append([known[row.cells[column]] for column in columns])
        return block

    def _number(self, row: Row, column: int) -> Fraction | float:
        numeral = self.sheet.numeral(row, column)
        if self.exact:
            return Fraction(numeral)
        if math.isinf(float(numeral.partition("/")[0])):
            raise self.sheet.error(row, column, "the number is too large for float64", "scale it down, or use --exact")
        return float(Fraction(numeral) if "/" in numeral else numeral)


class _Arrays(Table):
    """Blocks of numbers that stand side by side. A column of `words` has only a placeholder in its block."""

    def __init__(self, header: list[str] | None, blocks: list[Any], words: dict[int, list[str]]) -> None:
        super().__init__(Sheet("the data", header, range(1, len(blocks[0]) + 1), [], row_word="row"), exact=False)
        self.blocks, self.words = blocks, words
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
    if isinstance(data, Table):
        return data
    if isinstance(data, str | Path):
        return Table(read_sheet(data), exact)
    parts = list(data) if isinstance(data, tuple) and len(data) == 2 and _has_rows(data[0]) else [data]
    titles = list(getattr(parts[0], "columns", ()))  # of a data frame
    header = titles if len(parts) == 1 and titles and all(isinstance(title, str) for title in titles) else None
    table = (None if exact else _plain_arrays(parts, header)) or Table(_sheet_of(parts, header), exact)
    if len(parts) == 2:
        table.given = list(range(len(next(iter(_unframed(parts[0])))), table.width))
    return table


def _are_names(cells: set[str]) -> bool:
    return not any(not cell or NUMBER.fullmatch(cell) for cell in cells)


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
    return _Arrays(header, blocks, words)


def _sheet_of(parts: list[object], header: list[str] | None) -> Sheet:
    """So that data in memory meets the same checks as a file."""
    if len(parts) == 2:
        inputs, targets = _cells(parts[0], "X"), _cells(parts[1], "y", flat=True)
        if len(inputs) != len(targets):
            raise InputError(f"X has {counted(len(inputs), 'row')}, but y has {len(targets)}")
        table = [left + right for left, right in zip(inputs, targets, strict=True)]
    else:
        table = _cells(parts[0], "the data")
    lines = range(1, len(table) + 1)
    if len(parts) == 1 and not header and len(table) > 1 and all(table[0]) and not holds_values(table[0]):
        header, lines, table = table[0], lines[1:], table[1:]
    return Sheet("the data", header, lines, list(map(BETWEEN.join, table)), row_word="row")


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
    return "" if cell is None else str(int(cell) if isinstance(cell, bool) else cell).strip().replace(BETWEEN, "␀")
