"""Many rows of a batch at once, so that their sums of products become products of matrices."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .nests import Nest, Strided, nests
from .program import Edge
from .tape import SET, Statement, leaves
from .values import HOME, TEMP, Form

_WORTH = 200  # lanes in a sum of products
_MAX_WIDTH = 250_000  # temporaries in a row
_MAX_NESTS = 200


class Matrix(NamedTuple):
    space: str
    start: int
    down: int
    across: int


class Product(NamedTuple):
    """`total += left · right`. The sizes are of `total`, and then the shared one. None is the number of rows."""

    sizes: tuple[int | None, int, int | None]
    total: Matrix
    left: Matrix
    right: Matrix


def side_by_side(edge: Edge, heap_size: int, stride: int) -> list[Product | list[Nest]]:
    """Products for all rows, and between them nests to take row by row. Empty if there is nothing to gain."""
    if edge.source is not edge.target or edge.tape.temporaries > _MAX_WIDTH:
        return []
    early, late = _stages(edge, heap_size)
    parts: list[Product | list[Nest]] = [run := list[Nest]()]
    for nest in (nest for statement in early for nest in nests(statement)):
        if product := _product(nest, stride):
            parts += [product, run := []]
        else:
            run.append(nest)
    run += [nest for statement in late for nest in nests(statement)]
    is_worth = len(parts) > 1 and sum(len(it) if type(it) is list else 1 for it in parts) <= _MAX_NESTS
    return [part for part in parts if part] if is_worth else []


def _stages(edge: Edge, heap_size: int) -> tuple[list[Statement], list[Statement]]:
    """What does not depend on the rows before, and what does. A home is written by one statement only."""
    sums = [_as_sums(statement) for statement in edge.statements]
    is_written, is_read = np.zeros((2, heap_size), bool)
    for part in (part for parts in sums for part in parts):
        for place, (space, column) in enumerate(zip(part.spaces, part.columns, strict=True)):
            if space == HOME:
                (is_written if place < part.targets else is_read)[column] = True
    waits = {HOME: is_written & is_read, TEMP: np.zeros(edge.tape.temporaries, bool)}
    early, late = [], []
    for statement, parts in zip(edge.statements, sums, strict=True):
        operands = [it for it in zip(statement.spaces, statement.columns, strict=True) if it[0] in waits]
        if any(waits[space][column].any() for space, column in operands):
            late.append(statement)
            for space, column in operands[: statement.targets]:
                waits[space][column] = True
        else:
            early += parts
    return early, late


def _as_sums(statement: Statement) -> list[Statement]:
    """A fold for each term, if all targets have the form `x = x + e + …`. Otherwise the statement itself."""
    start = count = statement.targets
    folds = []
    for target, home, form in zip(statement.columns, statement.forms[:count], statement.forms[count:], strict=False):
        terms: list[Form] = []
        while form[0] == "+":
            form, terms = form[1], [form[2], *terms]
        if (
            statement.kind != SET
            or not terms
            or not home == form == (HOME,)
            or np.any(statement.columns[start] != target)
        ):
            return [statement]
        start += 1
        for term in terms:
            columns = statement.columns[start : (start := start + len(leaves(term)))]
            folds.append(Statement("+", statement.lanes, (home, term), [target, *columns]))
    return folds or [statement]


def _product(nest: Nest, stride: int) -> Product | None:
    """It is one if each of its three operands stays put along another of the three axes: the rows and its two loops."""
    statement, operands = nest.statement, [it for it in nest.operands if isinstance(it, Strided)]
    operator, *factors = statement.forms[-1]
    is_plain = (statement.kind, operator, len(operands)) == ("+", "*", 3) and set(factors) <= {(HOME,), (TEMP,)}
    if not is_plain or min(nest.shape) == 1 or nest.shape[0] * nest.shape[1] < _WORTH:
        return None
    strides = [(stride * (space == TEMP), *it[1:]) for space, it in zip(statement.spaces, operands, strict=True)]
    still = [[axis for axis in range(3) if not its[axis]] for its in strides]
    if sorted(still) != [[0], [1], [2]] or 1 not in strides[0]:
        return None
    shared, across = still[0][0], strides[0].index(1)
    down, sizes = 3 - shared - across, (None, *nest.shape)
    if abs(strides[0][down]) < nest.shape[across - 1]:
        return None  # the rows of the total overlap, as they do in a convolution

    def matrix(operand: int, *axes: int) -> Matrix:
        return Matrix(statement.spaces[operand], operands[operand].start, *(strides[operand][axis] for axis in axes))

    left, right = matrix(still.index([across]), down, shared), matrix(still.index([down]), shared, across)
    return Product((sizes[down], nest.shape[across - 1], sizes[shared]), matrix(0, down, across), left, right)
