"""Values that a network gives to a function of one unit, kept in arrays until someone asks for them one by one."""

from __future__ import annotations

from collections import UserDict
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from ..asm.types import Value


class Columns(UserDict[tuple[Value, ...], Value]):
    """`arrays` has the units, and their values or, with counts, their sets as sorted runs. A change drops it."""

    def __init__(self, units: Any, values: Any, counts: Any = None) -> None:
        self.arrays: tuple[Any, Any, Any] | None = units, values, counts

    @cached_property
    def data(self) -> dict[tuple[Value, ...], Value]:  # type: ignore[override]
        assert self.arrays
        units, values, counts = (None if it is None else it.tolist() for it in self.arrays)
        assert units is not None and values is not None
        if counts is not None:
            values = [frozenset(values[start:stop]) for start, stop in pairwise(accumulate(counts, initial=0))]
        return dict(zip(zip(units, strict=True), values, strict=True))

    def __len__(self) -> int:
        return len(self.arrays[0] if self.arrays else self.data)

    def items(self) -> Any:
        return self.data.items()

    def __setitem__(self, key: tuple[Value, ...], value: Value) -> None:
        self.data[key], self.arrays = value, None

    def __delitem__(self, key: tuple[Value, ...]) -> None:
        del self.data[key]
        self.arrays = None
