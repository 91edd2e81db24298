"""Matching patterns such as `a[i, j] -> b[j + 1]` against a network's units, as a join on their index names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from ..asm.evaluator import Evaluator, Frame
from ..asm.instance import check_size
from ..asm.machine import Units
from ..asm.source import InputError
from ..asm.syntax import Binder, Expression, LetIn, Node, Variable, children
from ..asm.types import INT, Value

Row = tuple[int, ...]


@dataclass
class Table:
    """Columns of ints. A column holds the values of an index name or, if its name is a number, a pattern's units."""

    names: list[str | int]
    rows: list[Row]

    def column(self, name: str | int) -> list[int]:
        return list(map(itemgetter(self.names.index(name)), self.rows))

    def keep(self, flags: Sequence[Value]) -> None:
        self.rows = [row for row, flag in zip(self.rows, flags, strict=True) if flag]


class Matcher:
    """`frame` binds the network's parameters and constants. Every other name in a pattern is an index name."""

    def __init__(self, evaluator: Evaluator, frame: Frame, families: dict[str, dict[Row, int]]) -> None:
        self.evaluator, self.frame, self.families = evaluator, frame, families

    def values(self, expression: Expression, table: Table) -> list[Value]:
        """The expression on each row, evaluated once for each case that it can tell apart."""
        if isinstance(expression, Variable) and expression.name in table.names:
            return table.column(expression.name)
        names = [name for name in _free_names(expression) if name in table.names]
        keys = _rows([table.column(name) for name in names], len(table.rows))
        values = {}
        for key in dict.fromkeys(keys):
            frame = self.frame
            for name, index in zip(names, key, strict=True):
                frame = frame.bind(name, index, INT)
            values[key] = self.evaluator.defined(expression, frame)
        return [values[key] for key in keys]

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
        table = Table([], [()])
        # A pattern such as `a[i + 1]` waits for the pattern that gives `i`.
        for number, pattern in sorted(enumerate(patterns), key=lambda item: self._must_wait(item[1])):
            table = self._join(table, number, pattern)
        return table

    def _must_wait(self, pattern: Units) -> bool:
        return not self.needs(*pattern.indices) <= self.gives(pattern)

    def _join(self, table: Table, number: int, pattern: Units) -> Table:
        known = {name for name in table.names if isinstance(name, str)}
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
        candidates = self._candidates(pattern, list(fixed), [*fresh.values(), *dependent])
        keys = _rows([self.values(index, table) for index in fixed.values()], len(table.rows))
        found = [candidates.get(key, ()) for key in keys]
        check_size(sum(map(len, found)), "the network", pattern.span)
        if table.rows and pattern.indices and not self.needs(*pattern.indices) and not any(found):
            raise InputError(f"the network has no unit `{pattern.span.text}`", pattern.span, "indices count from 0")
        actual = {f"<{number}:{position}>": index for position, index in dependent.items()}
        rows = [row + new for row, some in zip(table.rows, found, strict=True) for new in some]
        joined = Table([*table.names, number, *fresh, *actual], rows)
        for name, index in actual.items():
            joined.keep([a == b for a, b in zip(joined.column(name), self.values(index, joined), strict=True)])
        return joined

    def _candidates(self, pattern: Units, key: list[int], rest: list[int]) -> dict[Row, list[Row]]:
        """Each unit of the family followed by its `rest` indices, grouped by its `key` indices."""
        family = self.families[pattern.family]
        keys, rests = ([list(map(itemgetter(position), family)) for position in part] for part in (key, rest))
        groups = defaultdict(list)
        for group, row in zip(_rows(keys, len(family)), zip(family.values(), *rests, strict=True), strict=True):
            groups[group].append(row)
        return groups


def _rows(columns: list[list[int]], count: int) -> list[Row]:
    return list(zip(*columns, strict=True)) if columns else [()] * count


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
