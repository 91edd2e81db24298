"""Matching patterns such as `a[i, j] -> b[j + 1]` against a network's units, as a join on their index names."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..asm.arithmetic import EXACT
from ..asm.evaluator import Evaluator, Frame
from ..asm.instance import check_size
from ..asm.machine import Units
from ..asm.operators import operators
from ..asm.source import InputError
from ..asm.syntax import Binder, Expression, LetIn, Literal, Node, Operation, Variable, children
from ..asm.types import BOOL, INT, Value

Array = Any

_PLAIN = {
    name: operators(EXACT)[name] for name in ("+", "-", "*", "//", "%", "<", "<=", ">", ">=", "min", "max", "abs")
}
_PLAIN |= {"==": operator.eq, "!=": operator.ne, "and": operator.and_, "or": operator.or_, "not": operator.not_}


class _NotPlain(Exception):
    pass


class Members(NamedTuple):
    """A family's first unit, its size, and a column for each index."""

    first: int
    count: int  # type: ignore[assignment]
    indices: list[Array]


@dataclass
class Table:
    """Columns of ints. A column holds the values of an index name or, if its name is a number, a pattern's units."""

    columns: dict[str | int, Array]
    rows: int = 1

    def taken(self, rows: Array) -> Table:
        return Table({name: column[rows] for name, column in self.columns.items()}, len(rows))

    def where(self, flags: Array) -> Table:
        return self.taken(np.flatnonzero(flags))


def repeated(counts: Array) -> tuple[Array, Array]:
    """Each row as often as its count says, and the number of each repetition."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]


def _codes(columns: list[Array], rows: int) -> Array:
    """An int for each row, equal for equal rows."""
    codes = np.zeros(rows, int)
    for column in columns if rows else ():
        if column.dtype == object or (int(column.max()) - int(column.min()) + 1) * (int(codes.max()) + 1) > 2**62:
            codes, column = (np.unique(it, return_inverse=True)[1] for it in (codes, column))
        codes = codes * (column.max() - column.min() + 1) + (column - column.min())
    return codes


class Matcher:
    """`frame` binds the network's parameters and constants. Every other name in a pattern is an index name."""

    def __init__(self, evaluator: Evaluator, frame: Frame, families: dict[str, Members]) -> None:
        self.evaluator, self.frame, self.families = evaluator, frame, families

    def values(self, expression: Expression, table: Table) -> Array:
        """The expression on each row, evaluated once for each case that it can tell apart."""
        if isinstance(expression, Variable) and expression.name in table.columns:
            return table.columns[expression.name]
        names = [name for name in _free_names(expression) if name in table.columns]
        _, firsts, cases = np.unique(_codes([table.columns[it] for it in names], table.rows), True, True)
        try:
            values = self._by_column(expression, table.taken(firsts))
        except (_NotPlain, ZeroDivisionError):  # the interpreter knows what a guard spares, and explains a fault
            values = [self._on_row(expression, names, table, row) for row in firsts]
        is_small = all(type(it) is int and abs(it) < 2**62 for it in values)
        return np.fromiter(values, int if is_small else object, len(values))[cases]

    def _by_column(self, expression: Expression, table: Table) -> list[Value]:
        """Plain arithmetic on indices, which is most of the work for a large network."""
        match expression:
            case Variable(name) if name in table.columns:
                return list(table.columns[name].tolist())
            case Variable() | Literal() if expression.type in (INT, BOOL):
                return [self.evaluator.value(expression, self.frame)] * table.rows
            case Operation(name, operands) if name in _PLAIN:
                return list(map(_PLAIN[name], *(self._by_column(operand, table) for operand in operands)))
        raise _NotPlain

    def _on_row(self, expression: Expression, names: list[str], table: Table, row: int) -> Value:
        frame = self.frame
        for name in names:
            frame = frame.bind(name, table.columns[name].item(row), INT)
        return self.evaluator.defined(expression, frame)

    def needs(self, *expressions: Expression) -> set[str]:
        return {name for expression in expressions for name in _free_names(expression)} - self.frame.variables.keys()

    def gives(self, *patterns: Units) -> set[str]:
        """The index names that stand alone as an index."""
        return self.needs(*(index for pattern in patterns for index in pattern.indices if isinstance(index, Variable)))

    def require(self, expression: Expression, known: set[str]) -> None:
        if missing := self.needs(expression) - known:
            name = min(missing)
            hint = f"let `{name}` stand alone as an index, as in `a[{name}] -> b[{name} + 1]`"
            raise InputError(f"no index here gives `{name}` its value", expression.span, hint)

    def matches(self, patterns: Sequence[Units]) -> Table:
        """Every way to pick one unit for each pattern such that equal index names have equal values."""
        table = Table({})
        # A pattern such as `a[i + 1]` waits for the pattern that gives `i`.
        for number, pattern in sorted(enumerate(patterns), key=lambda item: self._must_wait(item[1])):
            table = self._join(table, number, pattern)
        return table

    def _must_wait(self, pattern: Units) -> bool:
        return not self.needs(*pattern.indices) <= self.gives(pattern)

    def _join(self, table: Table, number: int, pattern: Units) -> Table:
        known = {name for name in table.columns if isinstance(name, str)}
        fixed: dict[int, Expression] = {}  # indices that the table determines, by their positions
        fresh: dict[str, int] = {}  # names that this pattern gives
        dependent: dict[int, Expression] = {}  # indices that use those names
        for position, index in enumerate(pattern.indices):
            self.require(index, known | self.gives(pattern))
            if self.needs(index) <= known:
                fixed[position] = index
            elif isinstance(index, Variable) and index.name not in fresh:
                fresh[index.name] = position
            else:
                dependent[position] = index
        family = self.families[pattern.family]
        keys = [np.concatenate([self.values(index, table), family.indices[at]]) for at, index in fixed.items()]
        wanted, offered = np.split(_codes(keys, table.rows + family.count), [table.rows])
        order = np.argsort(offered, kind="stable")
        starts, stops = (np.searchsorted(offered[order], wanted, side) for side in ("left", "right"))
        check_size(int((stops - starts).sum()), "the network", pattern.span)
        rows, places = repeated(stops - starts)
        if table.rows and pattern.indices and not self.needs(*pattern.indices) and not len(rows):
            raise InputError(f"the network has no unit `{pattern.span.text}`", pattern.span, "indices count from 0")
        joined, members = table.taken(rows), order[starts[rows] + places]
        joined.columns |= {name: family.indices[at][members] for name, at in fresh.items()}
        joined.columns[number] = family.first + members
        for at, index in dependent.items():
            joined = joined.where(
                family.indices[at][joined.columns[number] - family.first] == self.values(index, joined)
            )
        return joined


def _free_names(expression: Expression) -> set[str]:
    pending: list[Node] = [expression]
    used, bound = set(), set()
    for node in pending:
        if isinstance(node, Variable):
            used.add(node.name)
        elif isinstance(node, Binder | LetIn):
            bound.add(node.name)
        pending.extend(children(node))
    return used - bound
