"""The values of a state as JSON and raw arrays, and back. What is read is checked against the spec's types."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from ..asm.arithmetic import EXACT, Arithmetic
from ..asm.exact import Real
from ..asm.instance import Instance
from ..asm.types import BOOL, INT, REAL, ListOf, Record, SetOf, Type, Value, is_numbered, rank

_ARRAYS = {"float": "<f8", "int": "<i8", "bool": "?"}


class Packer:
    """A column of plain numbers goes into `arrays`, with integers as differences, since those compress well."""

    def __init__(self) -> None:
        self.arrays = bytearray()
        self.rounded = False

    def column(self, values: Sequence[Value]) -> Any:
        kinds = {kind.__name__ for kind in set(map(type, values))}
        if len(kinds) == 1 and (kind := kinds.pop()) in _ARRAYS:
            with suppress(OverflowError):
                array = np.array(values, _ARRAYS[kind])
                start = len(self.arrays)
                self.arrays += (np.diff(array, prepend=0).astype(array.dtype) if kind == "int" else array).tobytes()
                return {"kind": kind, "start": start, "count": len(values)}
        return list(map(self._json, values))

    def _json(self, value: Value) -> Any:
        if isinstance(value, tuple | frozenset):
            return list(map(self._json, value if isinstance(value, tuple) else sorted(value, key=rank)))
        if isinstance(value, Real):
            self.rounded = True
            return float(value)
        return f"{value.numerator}/{value.denominator}" if isinstance(value, Fraction) else value


class Unpacker:
    """Raises `ValueError` for what is not a value of its type."""

    def __init__(self, arrays: bytes, instance: Instance, arithmetic: Arithmetic) -> None:
        self.arrays, self.instance, self.arithmetic = arrays, instance, arithmetic

    def column(self, packed: Any, type: Type) -> list[Value]:
        if isinstance(packed, list):
            return [self._value(item, type) for item in packed]
        array = np.frombuffer(self.arrays, _ARRAYS[packed["kind"]], packed["count"], packed["start"])
        array = array.cumsum() if packed["kind"] == "int" else array
        for extreme in (array.min(), array.max()):
            self._value(extreme.item(), type)
        values: list[Value] = array.tolist()
        return list(map(EXACT.real, values)) if type == REAL and self.arithmetic is EXACT else values

    def _value(self, item: Any, of: Type) -> Value:
        value = item
        if item is None or (of == BOOL and type(item) is bool):
            return item
        if isinstance(of, Record) and type(item) is list:
            return tuple(self._value(part, field) for part, (_, field) in zip(item, of.fields, strict=True))
        if isinstance(of, SetOf | ListOf) and type(item) is list:
            value = (frozenset if isinstance(of, SetOf) else tuple)(self._value(part, of.element) for part in item)
        elif of == REAL and type(item) is str and re.fullmatch(r"-?\d+/[1-9]\d*", item):
            return self.arithmetic.real(Fraction(item))
        elif of == REAL and type(item) is float and math.isfinite(item):
            return self.arithmetic.real(item)
        elif type(item) is not int or not (of in (INT, REAL) or is_numbered(of)):
            raise ValueError
        if not self.instance.contains(of, value):
            raise ValueError
        return value
