"""The values of one function in one state. A table is never changed once a state holds it.

A key is the argument itself for a function of one argument, and otherwise a tuple. A symbolic key is spread over
its plain possibilities where they are few. Otherwise it is stored as it is, and compared with the other keys.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeAlias

from ..asm.instance import Instance
from ..asm.machine import Definition
from ..asm.types import Kind, Record, Value
from .terms import Formula
from .values import Guarded, equal, filler, is_concrete, merge, one_of, possibilities, select

MAX_SPREAD_KEYS = 4096

Key: TypeAlias = Value


class Signature:
    """How a function's arguments become keys."""

    def __init__(self, function: Definition, instance: Instance) -> None:
        self.function, self.instance = function, instance
        types = [parameter.type for parameter in function.parameters]
        self.unary = len(types) == 1
        self.key_type = types[0] if self.unary else Record("key", tuple(("", type) for type in types))
        self.dense = all(isinstance(type, Kind) or instance.count(type) <= MAX_SPREAD_KEYS for type in types)

    def arguments(self, key: Key) -> tuple[Value, ...]:
        return (key,) if self.unary else key

    def key(self, arguments: tuple[Value, ...]) -> Key:
        return arguments[0] if self.unary else arguments

    def written(self, held: Value) -> Mapping[Key, Value]:
        """What has been written to the function, given its slot in a state."""
        return entries(held) if self.function.parameters else {(): held}

    def spread(self, key: Key) -> Guarded:
        if not self.dense or is_concrete(key):
            return [(True, key)]
        cases = ((equal(key, plain), plain) for plain in possibilities(key, self.key_type, self.instance))
        return [case for case in cases if case[0] is not False]


class Table(dict[Key, Value]):
    signature: Signature
    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__  # type: ignore[assignment]

    def _at_symbolic(self, key: Key) -> Value:
        cases = [(condition, self[plain]) for condition, plain in self.signature.spread(key)]
        return one_of(cases, filler(self.signature.function.type))


class Source(Table):
    """Values that are worked out when first read. Its keys are those that have been read."""

    def __init__(self, signature: Signature, compute: Callable[[Key], Value]) -> None:
        self.signature, self.compute = signature, compute

    def __missing__(self, key: Key) -> Value:
        if type(key) is not int and self.signature.dense and not is_concrete(key):
            return self._at_symbolic(key)
        value = self[key] = self.compute(key)
        return value


class Written(Table):
    """The locations that have been written, over a source for the rest. Equal keys have equal values."""

    def __init__(self, earlier: Table, changes: Mapping[Key, Value]) -> None:
        self.signature = earlier.signature
        self.source: Table = earlier.source if isinstance(earlier, Written) else earlier
        self.update(entries(earlier))
        self.update(changes)
        self.plain_keys = self.signature.dense or all(map(is_concrete, self))

    def __missing__(self, key: Key) -> Value:
        if self.plain_keys and (type(key) is int or is_concrete(key)):
            return self.source[key]
        if self.signature.dense:
            return self._at_symbolic(key)
        return select([(equal(key, other), value) for other, value in self.items()], self.source[key])


def entries(table: Table) -> Mapping[Key, Value]:
    return table if isinstance(table, Written) else {}


def merge_tables(condition: Formula, a: Table, b: Table) -> Table:
    """Both must rest on one source."""
    if a is b:
        return a
    return Written(a, {key: merge(condition, a[key], b[key]) for key in {**entries(a), **entries(b)}})
