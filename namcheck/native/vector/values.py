"""Values on lanes. A loop's body runs once, with a lane for each element.

A value that is known while compiling is a Python scalar, the same on all lanes, or an array. One that is not is an
`Expr`. Lists and records are tuples of such values. Lanes on which a value has different shapes are run apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from ...asm.types import Value

Array: TypeAlias = Any
Form: TypeAlias = tuple[Any, ...]  # a value without its columns

HOME, TEMP, DRAW = LEAVES = ("home", "temp", "draw")  # an address in the heap; in a row's own space; of a draw's key
LITERAL = "literal"
_MAX_LANES = 50_000_000


class NotVectorised(Exception):
    """The run needs what this compiler does not do."""


class Diverged(Exception):
    """The lanes with the mask must be run apart from the others."""

    def __init__(self, mask: Array) -> None:
        self.mask = mask


class Expr:
    """A float for each lane, which is 0 or 1 for a bool. A leaf's argument is its addresses."""

    __slots__ = ("arguments", "lanes", "operator", "size")

    def __init__(self, operator: str, *arguments: Any) -> None:
        self.operator, self.arguments = operator, arguments
        parts = [it for it in arguments if type(it) is Expr]
        self.size: int = sum(part.size for part in parts) + bool(parts)
        self.lanes: int = max(part.lanes for part in parts) if parts else np.size(arguments[0])


class Pool:
    """Ints, in runs that are sorted."""

    def __init__(self, items: Array) -> None:
        self.items = items

    @cached_property
    def flags(self) -> Array:
        """For a pool that is one set: whether each int is in it, from one below the least to one above the greatest."""
        flags = np.zeros(self.items[-1] - self.items[0] + 3, bool)
        flags[self.items - (self.items[0] - 1)] = True
        return flags


class Sets:
    """A set of ints for each lane, as a run in a pool."""

    __slots__ = ("counts", "pool", "starts")

    def __init__(self, pool: Pool, starts: Any, counts: Any) -> None:
        self.pool, self.starts, self.counts = pool, starts, counts

    @staticmethod
    def of(items: Array) -> Sets:
        """The same on all lanes."""
        return Sets(Pool(items), 0, len(items))

    @staticmethod
    def of_pairs(lanes: Array, items: Array, count: int) -> Sets:
        if count == 1 or not len(items):
            return Sets.of(distinct(items))
        low, width = items.min(), int(items.max() - items.min()) + 1
        if width * count > 2**62:
            raise NotVectorised("a set holds very large numbers")
        lanes, items = np.divmod(distinct(lanes * width + (items - low)), width)
        counts = np.bincount(lanes, minlength=count)
        return Sets(Pool(items + low), np.cumsum(counts) - counts, counts)

    @property
    def is_uniform(self) -> bool:
        return type(self.starts) is int is type(self.counts)

    @property
    def items(self) -> Array:
        return self.pool.items[self.starts : self.starts + self.counts]

    def pairs(self, count: int) -> tuple[Array, Array]:
        """Each element with its lane."""
        if count == 1:
            return np.zeros(self.counts, int), self.items
        if type(self.counts) is int and self.counts == 1:
            return np.arange(count), self.pool.items[spread(self.starts, count)]
        counts = spread(self.counts, count)
        if (total := int(counts.sum())) > _MAX_LANES:
            raise NotVectorised(f"a loop has more than {_MAX_LANES:,} turns in one step")
        lanes = np.repeat(np.arange(count), counts)
        return lanes, self.pool.items[np.arange(total) + (self.starts - (np.cumsum(counts) - counts))[lanes]]


def distinct(items: Array) -> Array:
    """Sorted. They often are already."""
    if len(items) < 2 or (items[1:] > items[:-1]).all():
        return items
    items = np.sort(items)
    return items[np.concatenate([[True], items[1:] != items[:-1]])]


def spread(value: Any, count: int) -> Array:
    return value if type(value) is np.ndarray else np.full(count, value)


def settled(value: Any) -> Any:
    """As a Python scalar, if it is the same on all lanes."""
    if type(value) is not np.ndarray or not value.ndim:
        return value.item() if isinstance(value, np.generic | np.ndarray) else value
    return value.item(0) if len(value) and value[0] == value[-1] and (value == value[0]).all() else value


def uniform(value: Any) -> Any:
    """The one value of all the lanes that are run together."""
    if type(value := settled(value)) is np.ndarray:
        raise Diverged(value == value[0])
    if type(value) is Expr:
        raise NotVectorised("the shape of a value depends on data")
    return value


def is_uniform(value: Value) -> bool:
    if type(value) is tuple:
        return all(map(is_uniform, value))
    return (
        value.lanes == 1
        if type(value) is Expr
        else value.is_uniform
        if type(value) is Sets
        else type(value) is not np.ndarray
    )


def take(value: Value, index: Array) -> Value:
    """The value on other lanes."""
    if type(value) is np.ndarray:
        return settled(value[index])
    if is_uniform(value):
        return value
    if type(value) is tuple:
        return tuple([take(part, index) for part in value])
    if type(value) is Sets:
        return Sets(value.pool, take(value.starts, index), take(value.counts, index))
    return Expr(value.operator, *[take(it, index) for it in value.arguments])


def apart(count: int, work: Callable[[Array | None], object]) -> None:
    """Does the work on all lanes, given as None, or on parts of them. What diverges must have had no effect."""
    pending: list[Array | None] = [None] * bool(count)
    while pending:
        lanes = pending.pop()
        try:
            work(lanes)
        except Diverged as diverged:
            lanes = np.arange(count) if lanes is None else lanes
            pending += [lanes[diverged.mask != diverged.mask[0]], lanes[diverged.mask == diverged.mask[0]]]


def within(value: Value, lanes: Array | None) -> Value:
    return value if lanes is None else take(value, lanes)


def encode(value: Value, columns: list[Any]) -> Form:
    """Adds its columns, each a scalar or an array, to the list."""
    if type(value) is Expr:
        if value.operator in LEAVES:
            columns.append(value.arguments[0])
            return (value.operator,)
        parts = value.arguments if value.operator == LITERAL else [encode(it, columns) for it in value.arguments]
        return (value.operator, *parts)
    if type(value) is tuple:
        return ("tuple", *[encode(part, columns) for part in value])
    if type(value) is Sets:
        columns += [value.starts, value.counts]
        return "sets", value.pool
    if value is None or type(value) is frozenset:
        return "constant", value
    columns.append(value)
    return "known", np.asarray(value).dtype.kind


def decode(form: Form, columns: Iterator[Any]) -> Value:
    match form[0]:
        case "known":
            return next(columns)
        case "constant":
            return form[1]
        case "sets":
            return Sets(form[1], next(columns), next(columns))
        case "tuple":
            return tuple([decode(part, columns) for part in form[1:]])
        case "literal":
            return Expr(*form)
    return Expr(form[0], *([next(columns)] if form[0] in LEAVES else [decode(part, columns) for part in form[1:]]))


def are_identical(a: Value, b: Value) -> bool:
    if a is b:
        return True
    first, second = list[Any](), list[Any]()
    return encode(a, first) == encode(b, second) and all(np.all(x == y) for x, y in zip(first, second, strict=True))
