"""Finding the loops in a statement: blocks of its lanes, in rows and columns, over which addresses move evenly."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .tape import Statement
from .values import Array, settled

_FEW_BLOCKS, _LANES_IN_BLOCK = 6, 16


class Strided(NamedTuple):
    start: int
    outer: int
    inner: int


class Nest(NamedTuple):
    """Two loops. An operand's addresses are `Strided`, or else listed in an array of the nest's shape."""

    statement: Statement
    shape: tuple[int, int]
    operands: list[Strided | Array]


def nests(statement: Statement) -> list[Nest]:
    """A sum may take its terms in any order, and that of its last operand may give fewer loops."""
    found = list(_nests(statement))
    if statement.kind != "+" or len(found) <= _FEW_BLOCKS or np.size(last := statement.columns[-1]) == 1:
        return found
    order = np.argsort(last, kind="stable")
    columns = [it[order] if isinstance(it, np.ndarray) and it.size > 1 else it for it in statement.columns]
    other = list(_nests(statement._replace(columns=columns)))
    is_even = all(isinstance(it, Strided) for nest in other for it in nest.operands)
    return other if is_even and len(other) < len(found) else found


def _nests(statement: Statement) -> Iterator[Nest]:
    columns = [settled(column) for column in statement.columns]
    even = {place: _bends(it) for place, it in enumerate(columns) if isinstance(it, np.ndarray)}
    while (blocks := _blocks(statement.lanes, [columns[place] for place in even], list(even.values()))) is None:
        del even[max(even, key=lambda place: len(even[place]))]
    for start, rows, width in blocks:
        operands: list[Strided | Array] = []
        for place, column in enumerate(columns):
            if not isinstance(column, np.ndarray):
                operands.append(Strided(column, 0, 0))
                continue
            block = column[start : start + rows * width].reshape(rows, width)
            first = block.item(0)
            steps = (block.item(min(1, rows - 1), 0) - first, block.item(0, min(1, width - 1)) - first)
            operands.append(Strided(first, *steps) if place in even else block)
        yield _in_best_order(Nest(statement._replace(columns=[]), (rows, width), operands))


def _bends(column: Array) -> Array:
    """The lanes at which a run of equal steps ends."""
    steps = np.diff(column)
    return np.flatnonzero(steps[1:] != steps[:-1]) + 1


def _blocks(lanes: int, columns: list[Array], bends: list[Array]) -> list[tuple[int, int, int]] | None:
    """The first lane, the rows and the width of each. None if they would be too many."""
    ends, blocks, start = np.unique(np.concatenate([[lanes - 1], *bends])), list[tuple[int, int, int]](), 0
    while start < lanes:
        if len(blocks) >= max(_FEW_BLOCKS, lanes // _LANES_IN_BLOCK):
            return None
        width = int(ends.take(np.searchsorted(ends, start + 1), mode="clip")) + 1 - start
        rows, most = 1, (lanes - start) // width
        while rows < most and (fitting := _even_rows(columns, start, width, min(2 * rows, most))) > rows:
            rows, is_last = fitting, fitting < min(2 * rows, most)
            if is_last:
                break
        blocks.append((start, rows, width))
        start += rows * width
    return blocks


def _even_rows(columns: list[Array], start: int, width: int, rows: int) -> int:
    """How many of the first rows are each the one before, moved by the same amount."""
    for column in columns:
        block = column[start : start + rows * width].reshape(rows, width)
        if len(
            uneven := np.flatnonzero((np.diff(block, axis=0) != block[min(1, rows - 1), 0] - block[0, 0]).any(axis=1))
        ):
            rows = int(uneven[0]) + 1
    return rows


def _in_best_order(nest: Nest) -> Nest:
    """The inner loop should go through memory one by one, and be the longer."""
    strided, (rows, width) = [it for it in nest.operands if isinstance(it, Strided)], nest.shape
    if len(strided) < len(nest.operands) or rows == 1:
        return nest
    jumps = [sum(stride not in (0, 1) for stride in strides) for strides in list(zip(*strided, strict=True))[1:]]
    if (jumps[0], -rows) < (jumps[1], -width):
        return Nest(nest.statement, (width, rows), [Strided(start, inner, outer) for start, outer, inner in strided])
    return nest
