"""Many rows of a batch at once, with BLAS. That is possible where rows meet only in sums that none of them reads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from .nests import Nest, Strided, nests
from .program import Edge
from .scalars import OPERATORS
from .tape import CHECK, SET, Statement, leaves
from .values import DRAW, HOME, LITERAL, TEMP, Array, Form

_WORTH = 20_000  # lanes in a row, from which NumPy's cost for each call is made up for
_UFUNCS = {"+": np.add, "min": np.minimum, "max": np.maximum}


def side_by_side(edge: Edge, heap_size: int) -> Batch | None:
    if edge.source is not edge.target or sum(it.lanes for it in edge.statements) < _WORTH:
        return None
    statements = [part for statement in edge.statements for part in _as_sums(statement)]
    is_written, is_read = np.zeros((2, heap_size), bool)
    for statement in statements:
        for place, (space, column) in enumerate(zip(statement.spaces, statement.columns, strict=True)):
            if space == DRAW:
                return None
            if space == HOME:
                (is_written if place < statement.targets else is_read)[column] = True
    carried = np.flatnonzero(is_written & is_read)
    stages = _stages(statements, carried, edge.tape.temporaries) if len(carried) else (statements, [])
    return stages and Batch([[nest for it in stage for nest in nests(it)] for stage in stages], carried, edge)


def _stages(statements: list[Statement], carried: Array, width: int) -> tuple[list[Statement], list[Statement]] | None:
    """A row may read what the one before has left, if it only checks that. Such statements come in a second stage.

    In both, the carried addresses become temporaries from `width` on.
    """
    stages: tuple[list[Statement], list[Statement]] = [], []
    is_late, is_set = np.arange(width + len(carried)) >= width, np.zeros(width + len(carried), bool)
    for statement in statements:
        spaces, columns = statement.spaces, list(statement.columns)
        for place, column in enumerate(columns):
            if spaces[place] == HOME and (among := np.isin(column, carried)).any():
                if not among.all():
                    return None
                spaces[place], columns[place] = TEMP, width + np.searchsorted(carried, column)
        sets = statement.kind == SET
        read = [column for space, column in list(zip(spaces, columns, strict=True))[sets:] if space == TEMP]
        late = any(is_late[column].any() for column in read)
        if any(is_set[column].any() for column in read) or (late and statement.spaces[: statement.targets] == [HOME]):
            return None
        if statement.targets and spaces[0] == TEMP:
            (is_set if statement.spaces[0] == HOME else is_late)[columns[0]] |= late or statement.spaces[0] == HOME
        renamed = iter(spaces)
        forms = tuple(_with_leaves(form, renamed) for form in statement.forms)
        stages[late].append(statement._replace(forms=forms, columns=columns))
    return stages


def _with_leaves(form: Form, spaces: Iterator[str]) -> Form:
    if len(form) == 1 or form[0] == LITERAL:
        return (next(spaces),) if len(form) == 1 else form
    return (form[0], *[_with_leaves(part, spaces) for part in form[1:]])


def _as_sums(statement: Statement) -> Iterator[Statement]:
    """One statement for each target, with `x = x + e` as a fold."""
    count = statement.targets
    if statement.kind != SET:
        yield statement
        return
    start = count
    for target, home, form in zip(statement.columns, statement.forms[:count], statement.forms[count:], strict=False):
        columns = statement.columns[start : (start := start + len(leaves(form)))]
        if home == (HOME,) and form[:2] == ("+", home) and np.all(columns[0] == target):
            yield Statement("+", statement.lanes, (home, form[2]), [target, *columns[1:]])
        else:
            yield Statement(SET, statement.lanes, (home, form), [target, *columns])


class Batch:
    """Operands have three axes: the rows, and a nest's two loops. One along which nothing changes has length 1."""

    def __init__(self, stages: list[list[Nest]], carried: Array, edge: Edge) -> None:
        self.stages, self.carried, self.steps, self._width = stages, carried, edge.steps, edge.tape.temporaries
        self._temps = np.zeros((0, 0))

    def run(self, heap: Array, data: list[Array], order: Array) -> bool:
        """Returns whether all checks hold."""
        if len(self._temps) != len(order):
            self._temps = np.zeros((len(order), self._width + len(self.carried)))
        start = 0
        for part in data:
            self._temps[:, start : (start := start + part.shape[1])] = part[order]
        if not self._stage(self.stages[0], heap):
            return False
        left = np.vstack([heap[self.carried], self._temps[:, self._width :]])
        self._temps[:, self._width :], heap[self.carried] = left[:-1], left[-1]
        return self._stage(self.stages[1], heap)

    def _stage(self, nests: list[Nest], heap: Array) -> bool:
        spaces = {HOME: heap[None], TEMP: self._temps}
        with np.errstate(all="ignore"):
            return all(self._run(nest, [spaces[it] for it in nest.statement.spaces]) for nest in nests)

    def _run(self, nest: Nest, spaces: list[Array]) -> bool:
        statement, shape = nest.statement, (len(self._temps), *nest.shape)
        operands = [_view(space, it, nest.shape) for space, it in zip(spaces, nest.operands, strict=True)]
        kind, form, target = statement.kind, statement.forms[-1], operands[0]
        is_strided = isinstance(nest.operands[0], Strided)
        if (
            kind == "+"
            and is_strided
            and form[0] == "*"
            and all(len(it) == 1 for it in form[1:])
            and _multiplied(*operands)
        ):
            return True
        value = _value(form, iter(operands[statement.targets :]))
        if kind == CHECK:
            return bool(np.all(value))
        value = np.broadcast_to(value, shape)
        if kind == SET:
            value = value[-len(target) :]  # what a row leaves at home, the next one overwrites
            if is_strided:
                target[...] = value
            else:
                spaces[0][:, nest.operands[0]] = value
            return len(form) == 1 or form[0] == LITERAL or bool(np.isfinite(value).all())
        ufunc: Any = _UFUNCS[kind]
        value = ufunc.reduce(value, tuple(axis for axis in range(3) if target.shape[axis] == 1), float, keepdims=True)
        if is_strided:
            ufunc(target, value, out=target)
        else:
            ufunc.at(spaces[0], (slice(None), nest.operands[0]), value)
        return True


def _view(space: Array, operand: Strided | Array, shape: tuple[int, int]) -> Array:
    if not isinstance(operand, Strided):
        return space[:, operand]
    strides = operand[1:]
    lengths = [length if stride else 1 for length, stride in zip(shape, strides, strict=True)]
    return as_strided(
        space[:, operand.start :], (len(space), *lengths), (space.strides[0], *(8 * it for it in strides))
    )


def _value(form: Form, operands: Iterator[Array]) -> Any:
    if len(form) == 1 or form[0] == LITERAL:
        return next(operands) if len(form) == 1 else form[1]
    return OPERATORS[form[0]](*[_value(part, operands) for part in form[1:]])


def _multiplied(target: Array, a: Array, b: Array) -> bool:
    """Adds the product of two matrices to the target, if that is what the three are."""
    missing = [[axis for axis in range(3) if it.shape[axis] == 1] for it in (b, a, target)]
    if sorted(missing) != [[0], [1], [2]]:
        return False
    (own,), (other,), (shared,) = missing
    total = target.transpose(shared, own, other)[0]
    left, right = a.transpose(other, own, shared)[0], b.transpose(own, shared, other)[0]
    if total.strides[0] < total.strides[1]:
        total, left, right = total.T, right.T, left.T
    total += left @ right
    return True
