"""Training data from a file or from memory, split into inputs and targets that fit a network."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from textwrap import shorten
from unicodedata import normalize

from ..asm.source import InputError, counted, suggest
from .sheets import MISSING, NUMBER, Row, Sheet, holds_values, read_sheet


@dataclass
class Dataset:
    features: list[tuple[Fraction, ...]]
    targets: list[tuple[Fraction, ...]]
    classes: list[str]


def load_dataset(data: object, features: int, outputs: int, target: Sequence[str] = ()) -> Dataset:
    """Read a path, rows in memory or a pair (X, y), for a network with this many features and outputs."""
    sheet, given = (read_sheet(data), []) if isinstance(data, str | Path) else _from_memory(data)
    width = len(sheet.rows[0].cells)
    target_columns = _named_columns(sheet, target) or given or _last_columns(sheet, features, outputs)
    input_columns = [column for column in range(width) if column not in target_columns]
    classes, labels = _classes(sheet, target_columns[0], outputs) if len(target_columns) == 1 else ([], [])
    # Before the counts, so that a bad cell is not reported as a wrong choice of network.
    for column in input_columns:
        if outputs and not MISSING.fullmatch(cell := sheet.rows[0].cells[column]) and not _has_numbers(sheet, column):
            hint = "remove the column or, if it holds the classes, put it last or name it as the target"
            raise sheet.error(sheet.rows[0], column, f"an input must be a number, not `{cell}`", hint)
    inputs = _numbers(sheet, input_columns)

    needed = 1 if len(classes) == 2 and outputs == 1 else len(classes or target_columns)
    if (len(input_columns), needed) != (features, outputs):
        found = counted(len(classes), "class") if classes else counted(needed, "target")
        # The names show up a misspelt class, which the count alone would hide.
        names = f" (the classes are {shorten(', '.join(classes), 100)})" if classes else ""
        raise InputError(
            f"{sheet.name} has {counted(len(input_columns), 'input column')} and {found}, "
            f"but the network has {counted(features, 'input')} and {counted(outputs, 'output')}{names}",
            hint=f"choose a network with `--network` that has {counted(len(input_columns), 'input')} "
            f"and {counted(needed, 'output')}",
        )
    if not classes:
        return Dataset(inputs, _numbers(sheet, target_columns), [])
    signalled = [1] if len(classes) > outputs else range(outputs)  # a lone output signals the second class
    return Dataset(inputs, [tuple(Fraction(label == each) for each in signalled) for label in labels], classes)


def _numbers(sheet: Sheet, columns: list[int]) -> list[tuple[Fraction, ...]]:
    return [tuple(sheet.number(row, column) for column in columns) for row in sheet.rows]


def _named_columns(sheet: Sheet, names: Sequence[str]) -> list[int]:
    header, columns = sheet.header or [], []
    for name in [names] if isinstance(names, str) and names else names:
        if not header:
            raise InputError(f"{sheet.name} has no header, so no column is named `{name}`")
        matches = [column for column, title in enumerate(header) if _folded(title) == _folded(name)]
        if not matches:
            hint = suggest(name, header, f"its columns are {', '.join(header)}")
            raise InputError(f"{sheet.name} has no column `{name}`", hint=hint)
        if len(matches) > 1 and name not in header:
            raise InputError(f"{sheet.name} has several columns named like `{name}`", hint="match the letter case")
        column = header.index(name) if name in header else matches[0]
        if column in columns:
            raise InputError(f"the target `{name}` is named twice")
        columns.append(column)
    return columns


def _last_columns(sheet: Sheet, features: int, outputs: int) -> list[int]:
    width = len(sheet.rows[0].cells)
    one_for_each_output = outputs == 0 or (width == features + outputs and _has_numbers(sheet, width - 1))
    return list(range(width - outputs, width)) if one_for_each_output else [width - 1]


def _has_numbers(sheet: Sheet, column: int) -> bool:
    return any(NUMBER.fullmatch(row.cells[column]) for row in sheet.rows)


def _classes(sheet: Sheet, column: int, outputs: int) -> tuple[list[str], list[int]]:
    """The classes in a column and each row's index among them, or nothing if the column holds quantities."""
    if _has_numbers(sheet, column):
        values = [sheet.number(row, column) for row in sheet.rows]
        distinct = sorted(set(values))
        if len(distinct) == outputs > 1 and all(value.denominator == 1 for value in distinct):
            return [str(value) for value in distinct], [distinct.index(value) for value in values]
        return [], []
    spellings: dict[str, str] = {}
    for row in sheet.rows:
        cell = row.cells[column]
        if MISSING.fullmatch(cell):
            problem = f"`{cell}` marks a missing value" if cell else "the cell is empty"
            raise sheet.error(row, column, problem, "fill in the target, or remove the row")
        spellings.setdefault(_folded(cell), cell)
    # True must be 1 whichever row comes first.
    order = sorted(spellings) if set(spellings) in ({"false", "true"}, {"no", "yes"}) else list(spellings)
    index = {key: position for position, key in enumerate(order)}
    return [spellings[key] for key in order], [index[_folded(row.cells[column])] for row in sheet.rows]


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def _from_memory(data: object) -> tuple[Sheet, list[int]]:
    """The data as a sheet, so that it meets the same checks as a file, and the columns that came from y."""
    pair = data if isinstance(data, tuple) and len(data) == 2 else None
    if pair and any(_items(row) is not None for row in _items(pair[0]) or []):
        inputs, targets = _table(pair[0], "X"), _table(pair[1], "y", flat=True)
        if len(inputs) != len(targets):
            raise InputError(f"X has {counted(len(inputs), 'row')}, but y has {len(targets)}")
        table = [left + right for left, right in zip(inputs, targets, strict=True)]
        header, given = None, list(range(len(inputs[0]), len(table[0])))
    else:
        table, given = _table(data, "the data"), []
        header = table[0] if len(table) > 1 and all(table[0]) and not holds_values(table[0]) else None
    rows = [Row(line, cells) for line, cells in enumerate(table, 1)]
    return Sheet("the data", header, rows[1:] if header else rows, row_word="row"), given


def _table(data: object, name: str, flat: bool = False) -> list[list[str]]:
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


def _items(value: object) -> list[object] | None:
    """The items of a list or an array, or None for a single value."""
    if hasattr(value, "to_numpy"):  # iterating over a data frame would give its column names
        value = value.to_numpy()
    value = _plain(value)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) else None


def _plain(value: object) -> object:
    return value.tolist() if hasattr(value, "tolist") else value


def _text(cell: object) -> str:
    cell = _plain(cell)
    return "" if cell is None else str(int(cell) if isinstance(cell, bool) else cell).strip()
