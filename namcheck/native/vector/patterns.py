"""Patterns: what is known of the state between two tapes, with the addresses of the rest.

A pattern takes in a location only when something reads it there. So a message that the next lesson overwrites
without reading it gets no address, and is never stored.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...asm.types import Record, Type, Value
from .operators import equal
from .tables import Table
from .tape import Heap, Tape
from .updates import State
from .values import HOME, Array, Expr, Sets, apart, are_identical, distinct, settled, spread, within

Path = tuple[int, ...]  # of a number within a list or a record


class Store(NamedTuple):
    keys: Array
    home: Expr
    value: Value


class Mismatch(Exception):
    """A state does not fit a pattern. `is_drift` says that both know a real, and that it differs."""

    def __init__(self, function: str, is_drift: bool) -> None:
        self.function, self.is_drift = function, is_drift


class Homes:
    """A location has one address in all patterns. Addresses follow the order of reading, which suits the reader."""

    def __init__(self, heap: Heap) -> None:
        self.heap = heap
        self._tables: dict[tuple[str, Path], Table] = defaultdict(lambda: Table(lambda _: None))

    def of(self, function: str, path: Path, keys: Array) -> Expr:
        table = self._tables[function, path]
        if len(new := keys[~table.has(keys)]):
            table = self._tables[function, path] = table.written(new, self.heap.allocate(len(new)))
        return Expr(HOME, table.read(keys))


def parts(value: tuple[Value, ...], type: Type) -> Iterator[tuple[Value, Type]]:
    types = [it for _, it in type.fields] if isinstance(type, Record) else [getattr(type, "element", type)] * len(value)
    return zip(value, types, strict=True)


class Pattern:
    """It is modelled on the first state that arrives. `varies` says which numbers get an address even if known."""

    def __init__(self, model: State, types: dict[str, Type], homes: Homes, varies: Callable[[str, Type], bool]) -> None:
        self.model, self.types, self.homes, self.varies = model, types, homes, varies
        self.known = {name: Table(lambda _: None) for name in types}
        self.state = {**model, **{name: Table(partial(self._read, name)) for name in types}}
        self.size = 0

    def _read(self, name: str, keys: Any) -> Value:
        self.take_in(name, distinct(spread(keys, 1)))
        return self.known[name].read(keys)

    def take_in(self, name: str, keys: Array) -> None:
        def add(lanes: Array | None) -> None:
            some = new if lanes is None else new[lanes]
            value = self._housed(name, (), some, self.model[name].read(settled(some)), self.types[name])
            self.known[name] = self.known[name].written(some, value)

        new = keys[~self.known[name].has(keys)]
        self.size += len(new)
        apart(len(new), add)

    def _housed(self, name: str, path: Path, keys: Array, value: Value, its: Type) -> Value:
        if type(value) is tuple:
            return tuple(self._housed(name, (*path, n), keys, *part) for n, part in enumerate(parts(value, its)))
        is_data = type(value) is Expr or (type(value) is np.ndarray and value.dtype.kind == "f")
        return self.homes.of(name, path, keys) if is_data or (_is_number(value) and self.varies(name, its)) else value

    def stores(self, state: State) -> list[Store]:
        """What must be written for a state to be an instance of the pattern. Raises `Mismatch` if it cannot be."""
        found: list[Store] = []

        def compare(name: str, keys: Array, own: Value, lanes: Array | None) -> None:
            keys = keys if lanes is None else keys[lanes]
            found.extend(list(_stores(name, keys, within(own, lanes), state[name].read(settled(keys)))))

        for name, table in sorted(
            self.known.items(), key=lambda item: sum(len(it.keys) for it in item[1].groups.values())
        ):
            for keys, own in table.entries():
                apart(len(keys), partial(compare, name, keys, own))
        return found


def _is_number(value: Value) -> bool:
    return value is not None and not isinstance(value, tuple | frozenset | Sets)


def _stores(name: str, keys: Array, own: Value, value: Value) -> Iterator[Store]:
    if type(own) is Expr and _is_number(value):
        yield from [] if are_identical(own, value) else [Store(keys, own, value)]
    elif type(own) is tuple is type(value) and len(own) == len(value):
        for pair in zip(own, value, strict=True):
            yield from _stores(name, keys, *pair)
    elif Expr in (type(own), type(value)) or tuple in (type(own), type(value)):
        raise Mismatch(name, False)
    elif not np.all(equal(Tape(Heap(), 0), len(keys), own, value)):
        raise Mismatch(name, _is_number(own) and _is_number(value) and float in (type(own), type(value)))
