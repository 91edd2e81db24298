"""The values of one function in one state. A location's key is its arguments as one int."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...asm.types import Value
from .values import Array, Diverged, Form, decode, encode, settled, spread, take


class Group(NamedTuple):
    """The locations whose values have one form, by rising key."""

    keys: Array
    columns: list[Any]

    def find(self, keys: Any) -> tuple[Any, Any]:
        """The places of the keys, and whether they are there."""
        own = self.keys
        if own[-1] - own[0] + 1 == len(own):
            places = keys - own[0]
            return places, (places >= 0) & (places < len(own))
        places = np.minimum(np.searchsorted(own, keys), len(own) - 1)
        return places, own[places] == keys

    def only(self, places: Array) -> Group:
        return Group(self.keys[places], [take(column, places) for column in self.columns])


class Table:
    """It never changes. `otherwise` gives the values that have not been written."""

    def __init__(self, otherwise: Callable[[Any], Value], groups: dict[Form, Group] | None = None) -> None:
        self.otherwise, self.groups = otherwise, groups or {}
        self._single: dict[int, Value] = {}

    def read(self, keys: Any) -> Value:
        if type(keys) is np.ndarray:
            return self._read(keys)
        if keys not in self._single:
            self._single[keys] = self._read(keys)
        return self._single[keys]

    def _read(self, keys: Any) -> Value:
        for form, group in self.groups.items():
            places, found = group.find(keys)
            if found.all():
                return decode(form, (settled(it[places]) if type(it) is np.ndarray else it for it in group.columns))
            if found.any():
                raise Diverged(found)
        return self.otherwise(keys)

    def has(self, keys: Array) -> Array:
        found = np.zeros(len(keys), bool)
        for group in self.groups.values():
            found |= group.find(keys)[1]
        return found

    def entries(self) -> Iterator[tuple[Array, Value]]:
        return ((group.keys, decode(form, iter(group.columns))) for form, group in self.groups.items())

    def written(self, keys: Array, value: Value) -> Table:
        """The keys are distinct."""
        columns: list[Any] = []
        form, new = encode(value, columns), Group(keys, columns)
        if len(keys) > 1 and not (keys[1:] > keys[:-1]).all():
            new = new.only(np.argsort(keys, kind="stable"))
        groups = {}
        for its, group in self.groups.items():
            places, found = group.find(new.keys)
            if not found.any():
                groups[its] = group
            elif np.count_nonzero(found) < len(group.keys):
                kept = np.ones(len(group.keys), bool)
                kept[places[found]] = False
                groups[its] = group.only(kept)
        groups[form] = _merged(groups[form], new) if form in groups else new
        return Table(self.otherwise, groups)


def _merged(a: Group, b: Group) -> Group:
    places = np.searchsorted(a.keys, b.keys)

    def column(x: Any, y: Any) -> Any:
        is_uniform = np.ndarray not in (type(x), type(y)) and x == y
        if is_uniform:
            return x
        kind = np.result_type(x, y)  # that of an array, beside a scalar
        return np.insert(spread(x, len(a.keys)).astype(kind, copy=False), places, y)

    return Group(np.insert(a.keys, places, b.keys), list(map(column, a.columns, b.columns)))
