"""Data split into inputs and targets that fit a network."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse
from textwrap import shorten
from typing import Any
from unicodedata import normalize

import numpy as np

from ..asm.source import InputError, counted, suggest
from .sheets import MISSING, NUMBER
from .tables import Table, read_table


@dataclass(frozen=True)
class Layout:
    """How the training data was read, and so how all later data must be. `header` is empty if there was none."""

    header: list[str]
    inputs: list[int]
    targets: list[int]
    classes: list[str]

    def titles(self, columns: list[int]) -> list[str]:
        return [self.header[column] for column in columns if self.header]


@dataclass(frozen=True)
class Dataset:
    """Arrays with a row for each example. `by_default` is true if only their being last made columns the targets."""

    features: Any
    targets: Any
    layout: Layout
    by_default: bool


def load_dataset(
    data: object,
    features: int,
    outputs: int,
    target: Sequence[str] = (),
    *,
    exact: bool = False,
    like: Layout | None = None,
) -> Dataset:
    """Reads a path, rows in memory or a pair (X, y), for a network with this many features and outputs."""
    table = read_table(data, exact)
    named = _named_columns(table, [target] if isinstance(target, str) and target else target)
    if named and not outputs and not like:  # a model without targets can still learn from labelled data
        kept = [title for column, title in enumerate(table.header) if column not in named]
        like = Layout(kept, list(range(len(kept))), [], [])
    if like:
        input_columns, target_columns = _columns_like(table, like, named if outputs else [], with_targets=True)
    else:
        target_columns = named or table.given or _last_columns(table, features, outputs)
        input_columns = _other_columns(table, target_columns)
    classes = like.classes if like else _classes(table, target_columns[0], outputs) if len(target_columns) == 1 else []
    # Before the counts, so that a bad cell is not reported as a wrong choice of network.
    wordy = next(filterfalse(table.has_numbers, input_columns), None) if outputs else None
    if wordy is not None and not MISSING.fullmatch(cell := table.texts(wordy)[0]):
        hint = "remove the column or, if it holds the classes, put it last or name it as the target"
        raise table.error(0, wordy, f"an input must be a number, not `{cell}`", hint)
    inputs = table.numbers(input_columns)

    needed = 1 if len(classes) == 2 and outputs == 1 else len(classes or target_columns)
    if (len(input_columns), needed) != (features, outputs):
        found = counted(len(classes), "class") if classes else counted(needed, "target")
        # The names show up a misspelt class, which the count alone would hide.
        names = f" ({_listing(classes)})" if classes else ""
        raise InputError(
            f"{table.name} has {counted(len(input_columns), 'input column')} and {found}, "
            f"but the network has {counted(features, 'input')} and {counted(outputs, 'output')}{names}",
            hint=f"choose a network with `--network` that has {counted(len(input_columns), 'input')} "
            f"and {counted(needed, 'output')}",
        )
    layout = like or Layout(table.header, input_columns, target_columns, classes)
    by_default = bool(target_columns) and not (like or named or table.given)
    if not classes:
        return Dataset(inputs, table.numbers(target_columns), layout, by_default)
    signalled = np.arange(len(classes))[-outputs:]  # a lone output signals the second class
    targets = _labels(table, target_columns[0], classes)[:, None] == signalled
    return Dataset(inputs, targets.astype(int).astype(inputs.dtype), layout, by_default)


def default_targets(layout: Layout) -> str:
    """A note that names them, since columns in another order would train just as readily."""
    count = len(layout.targets)
    taken = "the target is the last column" if count == 1 else f"the targets are the last {count:,} columns"
    if not layout.header:
        return f"{taken} of {len(layout.inputs) + count:,}"
    names = ", ".join(f"`{title}`" for title in layout.titles(layout.targets))
    return f"{taken}, {shorten(names, 200, placeholder=' …')}; --target names others"


def load_features(data: object, features: int, outputs: int, *, exact: bool, like: Layout | None) -> Any:
    """The inputs alone, of data that may or may not have targets."""
    table = read_table(data, exact)
    if not like:
        last = [] if table.width <= features else _last_columns(table, features, outputs)
        like = Layout([], list(range(features)), list(range(features, features + len(last))), [])
    if len(like.inputs) != features:
        raise InputError(f"the model was trained on {counted(len(like.inputs), 'input')}, but now takes {features}")
    return table.numbers(_columns_like(table, like, [], with_targets=False)[0])


def _columns_like(table: Table, like: Layout, named: list[int], with_targets: bool) -> tuple[list[int], list[int]]:
    """By their names if both have names, and otherwise by their places."""
    width = len(like.inputs) + len(like.targets)
    if table.header and like.header:
        inputs = _named_columns(table, like.titles(like.inputs))
        targets = _named_columns(table, like.titles(like.targets)) if with_targets else []
    elif table.given or (named and not like.header):
        targets = table.given or named
        inputs = _other_columns(table, targets)
    elif table.width == width:
        inputs, targets = like.inputs, like.targets
    else:
        inputs, targets = list(range(table.width)), []
    if len(inputs) != len(like.inputs) or (with_targets and len(targets) != len(like.targets)):
        wanted = f" and {counted(len(like.targets), 'target column')}" if with_targets and like.targets else ""
        raise InputError(
            f"{table.name} has {counted(table.width, 'column')}, "
            f"but the model takes {counted(len(like.inputs), 'input column')}{wanted}"
        )
    if named and named != targets:
        raise InputError("--target names other columns than the model was trained on", hint="leave it out")
    return inputs, targets


def _named_columns(table: Table, names: Sequence[str]) -> list[int]:
    places: dict[str, list[int]] = {}
    for column, title in enumerate(table.header if names else ()):
        places.setdefault(_folded(title), []).append(column)
    header, columns = table.header, {}
    for name in names:
        if not header:
            raise InputError(f"{table.name} has no header, so no column is named `{name}`")
        if not (matches := places.get(_folded(name))):
            hint = suggest(name, header, f"its columns are {shorten(', '.join(header), 200)}")
            raise InputError(f"{table.name} has no column `{name}`", hint=hint)
        if len(matches) > 1 and name not in header:
            raise InputError(f"{table.name} has several columns named like `{name}`", hint="match the letter case")
        column = header.index(name) if len(matches) > 1 else matches[0]
        if column in columns:
            raise InputError(f"the column `{name}` is named twice")
        columns[column] = name
    return list(columns)


def _other_columns(table: Table, columns: list[int]) -> list[int]:
    return sorted(set(range(table.width)) - set(columns))


def _last_columns(table: Table, features: int, outputs: int) -> list[int]:
    width = table.width
    one_for_each_output = outputs == 0 or (width == features + outputs and table.has_numbers(width - 1))
    return list(range(width - outputs, width)) if one_for_each_output else [width - 1]


def _classes(table: Table, column: int, outputs: int) -> list[str]:
    """The classes in a column, or none if it holds quantities."""
    if table.has_numbers(column):
        values = table.numbers([column])
        distinct = np.unique(values).tolist() if outputs > 1 else []
        is_whole = len(distinct) == outputs and all(value == int(value) for value in distinct)
        return [str(int(value)) for value in distinct] if is_whole else []
    spellings: dict[str, str] = {}
    for cell in dict.fromkeys(cells := table.texts(column)):
        if MISSING.fullmatch(cell):
            problem = f"`{cell}` marks a missing value" if cell else "the cell is empty"
            raise table.error(cells.index(cell), column, problem, "fill in the target, or remove the row")
        spellings.setdefault(_folded(cell), cell)
    # True must be 1 whichever row comes first.
    order = sorted(spellings) if set(spellings) in ({"false", "true"}, {"no", "yes"}) else list(spellings)
    return [spellings[key] for key in order]


def _labels(table: Table, column: int, classes: list[str]) -> Any:
    """Each row's place among the classes."""
    places = {_folded(name): place for place, name in enumerate(classes)}
    if all(map(NUMBER.fullmatch, classes)) and table.has_numbers(column):
        values, rows = np.unique(table.numbers([column])[:, 0], return_inverse=True)
        labels = np.array([places.get(str(int(it)), -1) if it == int(it) else -1 for it in values.tolist()])[rows]
    else:
        cells = table.texts(column)
        by_cell = {cell: places.get(_folded(cell), -1) for cell in set(cells)}
        labels = np.fromiter(map(by_cell.__getitem__, cells), int, len(cells))
    if labels.min() < 0:
        row = int(labels.argmin())
        problem = f"the model was not trained on a class `{table.texts(column)[row]}`"
        raise table.error(row, column, problem, _listing(classes))
    return labels


def _listing(classes: list[str]) -> str:
    return f"the classes are {shorten(', '.join(classes), 100)}"


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())
