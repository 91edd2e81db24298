"""The statements that a lesson leaves, once its control is worked out, and the heap on which they act."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...asm.types import Value
from .scalars import DEAR, OPERATORS, OVERFLOWING
from .values import DRAW, HOME, LITERAL, TEMP, Array, Expr, Form, NotVectorised, are_identical, encode, settled, take

SET, CHECK = "set", "check"
EXACT_INTS = 2**53  # an int is held in a float
_LITERALS = (0, 1, -1, 2, 0.5, np.inf, -np.inf)
_LEAST_DRAW = 5e-324
_BLOCK = 128
_MAX_REMEMBERED = 100_000  # lanes


class Statement(NamedTuple):
    """On each lane, `kind` sets the targets to the values, folds a value into its target, or checks that it is true.

    `forms` has the targets and then the values, and `columns` their addresses.
    """

    kind: str
    lanes: int
    forms: tuple[Form, ...]
    columns: list[Any]

    @staticmethod
    def of(kind: str, lanes: int, targets: Sequence[Expr], values: Sequence[Expr]) -> Statement:
        columns: list[Any] = []
        return Statement(kind, lanes, tuple([encode(it, columns) for it in (*targets, *values)]), columns)

    @property
    def targets(self) -> int:
        return len(self.forms) // 2

    @property
    def spaces(self) -> list[str]:
        """Of each column."""
        return [leaf for form in self.forms for leaf in leaves(form)]


def leaves(form: Form) -> list[str]:
    if len(form) == 1 or form[0] == LITERAL:
        return [form[0]] * (len(form) == 1)
    return [leaf for part in form[1:] for leaf in leaves(part)]


class Heap:
    """The addresses of all that outlasts a row: the state, constants and results."""

    def __init__(self) -> None:
        self.size = 0
        self.contents: list[tuple[Any, Any]] = []  # addresses, and the values that they start with
        self._scalars: dict[Any, int] = {}

    def allocate(self, count: int) -> Array:
        self.size += count
        return _addresses(self.size, count)

    def constant(self, values: Any) -> Any:
        if type(values) is np.ndarray:
            self.contents.append((addresses := self.allocate(len(values)), values))
            return addresses
        if (key := np.asarray(values).tobytes()) not in self._scalars:
            self._scalars[key] = self.constant(np.array([values])).item()
        return self._scalars[key]

    def filled(self) -> Array:
        heap = np.zeros(self.size)
        for addresses, values in self.contents:
            heap[addresses] = values
        return heap


def _addresses(stop: int, count: int) -> Array:
    """Narrow, as they are most of what compiling a large network holds."""
    if stop >= 2**30:
        raise NotVectorised("it needs too much memory")
    return np.arange(stop - count, stop, dtype=np.int32)


def check_range(values: Any) -> None:
    if type(values) is not bool and not np.all(
        abs(values) < (np.inf if np.asarray(values).dtype.kind == "f" else EXACT_INTS)
    ):
        raise NotVectorised("a number is too large")


class Tape:
    """Arithmetic is put off until a statement needs it, which fuses loops. Its first temporaries hold a row of data."""

    def __init__(self, heap: Heap, inputs: int) -> None:
        self.heap, self.temporaries = heap, inputs
        self.statements: list[Statement] = []
        self._stored: dict[Hashable, Expr] = {}
        self._checked: dict[bool, list[Array]] = {False: [], True: []}
        self._logits: dict[Expr, Expr] = {}
        self._blocks: dict[Hashable, range] = {}

    def lifted(self, value: Value) -> Expr:
        if type(value) is Expr:
            return value
        if type(value) is not np.ndarray and value in _LITERALS:
            return Expr(LITERAL, float(value))
        check_range(value)
        return Expr(HOME, self.heap.constant(value * 1.0))

    def apply(self, operator: str, *operands: Value) -> Value:
        if Expr not in map(type, operands):
            with np.errstate(all="ignore"):
                known = settled(OPERATORS[operator](*operands))
            if operator in OVERFLOWING and np.asarray(known).dtype.kind == "f":
                check_range(known)
            return known
        if (simpler := _simplified(operator, *operands)) is not None:
            return simpler
        result = Expr(operator, *map(self.lifted, operands))
        if operator == "<" and result.arguments[0].operator == DRAW and result.arguments[1] in self._logits:
            return self._toss(result.arguments[0], self._logits[result.arguments[1]])
        result, its = self.stored(result) if operator in DEAR else result, result.arguments[0]
        if operator == "sigmoid" and result.lanes == 1:
            self._logits[result] = its
        return result

    def _toss(self, draw: Expr, logit: Expr) -> Value:
        """`draw < sigmoid(logit)`, with the dear part on the side that need not wait for the toss before it."""
        odds = self.apply("/", self.apply("max", draw, _LEAST_DRAW), self.apply("-", 1, draw))
        return self.apply("<", self.apply("log", odds), self.stored(logit))

    def allocate(self, count: int, purpose: Hashable) -> Expr:
        """Single values of one purpose lie side by side, so that a later loop over them is a simple one."""
        if count > 1:
            self.temporaries += count
            return Expr(TEMP, _addresses(self.temporaries, count))
        if not (block := self._blocks.get(purpose)):
            size = 1 if block is None else _BLOCK
            block, self.temporaries = range(self.temporaries, self.temporaries + size), self.temporaries + size
        self._blocks[purpose] = block[1:]
        return Expr(TEMP, block[0])

    def stored(self, value: Expr) -> Expr:
        """Computed here, once."""
        if not value.size:
            return value
        columns: list[Any] = []
        form = encode(value, columns)
        key = (form, *[np.asarray(it).tobytes() for it in columns]) if value.lanes <= _MAX_REMEMBERED else value
        if key not in self._stored:
            self._stored[key] = self.allocate(value.lanes, form)
            self.emit(SET, value.lanes, self._stored[key], value)
        return self._stored[key]

    def widened(self, value: Value, index: Array) -> Value:
        """The value on more lanes than it has."""
        return take(self.stored(value) if type(value) is Expr and len(index) > value.lanes else value, index)

    def emit(self, kind: str, lanes: int, target: Expr, value: Value) -> None:
        self.statements.append(Statement.of(kind, lanes, [target], [self.lifted(value)]))

    def check(self, holds: Value) -> None:
        if type(holds) is Expr:
            self.statements.append(Statement.of(CHECK, holds.lanes, [], [holds]))
            flag = holds.arguments[0] if holds.operator == "not" else holds
            if flag.operator == TEMP:
                self._checked[flag is holds].append(np.ravel(flag.arguments[0]))
        elif not np.all(holds):
            raise NotVectorised("a step goes wrong whatever the data")

    def settles(self, flag: Value) -> bool | None:
        """The value that a stored flag must have had for the checks so far to hold."""
        for truth, checked in self._checked.items() if type(flag) is Expr and flag.operator == TEMP else ():
            if checked and np.isin(flag.arguments[0], np.concatenate(checked)).all():
                return truth
        return None

    def needed(self) -> list[Statement]:
        """Without the statements whose results nothing uses."""
        used, kept = np.zeros(self.temporaries, bool), []
        for statement in reversed(self.statements):
            temporaries = [
                it if space == TEMP else None for space, it in zip(statement.spaces, statement.columns, strict=True)
            ]
            if statement.kind == CHECK or temporaries[0] is None or used[temporaries[0]].any():
                kept.append(statement)
                for addresses in (it for it in temporaries[statement.targets :] if it is not None):
                    used[addresses] = True
        return kept[::-1]


def _is(value: Value, number: int) -> bool:
    return type(value) not in (Expr, np.ndarray) and bool(value == number)


def _simplified(operator: str, *operands: Value) -> Value:
    match operator, *operands:
        case ("+" | "-" | "either", a, b) if _is(b, 0):
            return a
        case ("+" | "either", a, b) if _is(a, 0):
            return b
        case ("*" | "/" | "both", a, b) if _is(b, 1):
            return a
        case ("*" | "both", a, b) if _is(a, 1):
            return b
        case ("both" | "either", a, b) if _is(a, operator == "either") or _is(b, operator == "either"):
            return operator == "either"
        case "==", a, b if are_identical(a, b):
            return True
        case "select", condition, False, b if are_identical(condition, b):
            return False
        case "select", condition, a, b if type(condition) is bool or are_identical(a, b):
            return b if condition is False else a
    return None
