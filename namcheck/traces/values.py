"""From JSON to the values of a spec, and from those to plain Python. The spec's types say what a value means."""

from __future__ import annotations

import json
import math
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from ..asm.arithmetic import Arithmetic, as_written, lowest_terms
from ..asm.exact import Real
from ..asm.instance import Instance
from ..asm.source import InputError
from ..asm.types import BOOL, REAL, Enum, Kind, ListOf, Record, SetOf, Type, Value, is_whole, rank
from ..report.wording import short
from ..simulation.inputs import value_of
from ..spec import Setup
from .agreement import part_types
from .formulas import Rounded, read_real

UNREAD = {"tag": "Unread", "value": ""}
_NOT_FINITE = ("nan", "inf", "infinity")


def brief(data: Any) -> str:
    return f"`{short(data if isinstance(data, str) else json.dumps(data, default=repr))}`"


class Values:
    """An observed value is taken as it is, even out of range: it is for the comparison to find that wrong."""

    def __init__(self, setup: Setup, arithmetic: Arithmetic) -> None:
        self.setup, self.instance, self.arithmetic = setup, setup.instance, arithmetic
        self._named = cache(lambda text, type: value_of(setup, text, type))

    def observed(self, data: Any, type: Type) -> Value:
        """A plain JSON number becomes a float, which marks it as a measurement."""
        match data:
            case bool() if type == BOOL:
                return data
            case float() | int() if type == REAL:
                return float(data) if isinstance(data, float) or abs(data) <= 2**53 else data
            case float() | int() if is_whole(type):
                return int(data) if isinstance(data, int) or data.is_integer() else data
            case 0 | 1 if type == BOOL:
                return bool(data)
            case None | "undef" | {"tag": "Undef"}:
                return None
            case Fraction() if type == REAL or is_whole(type):
                return lowest_terms(data)
            case str(text) | {"#bigint": str(text)} | {"tag": "Real", "value": str(text)} if type == REAL or is_whole(
                type
            ):
                number = float(text) if text.lower().lstrip("+-") in _NOT_FINITE else read_real(text)
                if type == REAL or not isinstance(number, Real | Rounded):
                    return lowest_terms(number)
            case str():
                return self._named(data, type)
            case list(items) | {"#tup": list(items)} | {"#set": list(items)} if isinstance(
                type, Record | ListOf | SetOf
            ):
                if len(types := part_types(type, len(items))) == len(items):
                    parts = map(self.observed, items, types)
                    if None not in (value := frozenset(parts) if isinstance(type, SetOf) else tuple(parts)):
                        return value
            case [item] if type in (REAL, BOOL) or is_whole(type):  # as NumPy often holds one number
                return self.observed(item, type)
            case dict() if isinstance(type, Record) and data.keys() == dict(type.fields).keys():
                return self.observed([data[name] for name, _ in type.fields], type)
        raise InputError(f"{brief(data)} is not a `{type}`")

    def as_input(self, value: Value, type: Type) -> Value:
        """An observed value as one that the run can take in."""
        if isinstance(value, Rounded):
            raise InputError(f"`{value}` is rounded, but an input must be exact", hint="write it without `~`")
        if value is None or (isinstance(value, float) and not math.isfinite(value)):
            raise InputError(f"an input cannot be {'undef' if value is None else value}")
        if type == REAL:
            if isinstance(value, float) and self.arithmetic.real is not float:
                return as_written(value)
            try:
                return self.arithmetic.real(value)
            except OverflowError:
                raise InputError("this number is too large for float64", hint="use --exact") from None
        if isinstance(type, Record | ListOf | SetOf):
            value = value.__class__(map(self.as_input, value, part_types(type, len(value))))
        if (is_whole(type) and not isinstance(value, int)) or not self.instance.contains(type, value):
            raise InputError(f"`{short(self.instance.show(value, type))}` is not in `{type}`", hint=self._size(type))
        return value

    def _size(self, type: Type) -> str:
        if not isinstance(type, ListOf) or not type.length:
            return ""
        lengths = self.instance.extent(type.length)
        return f"its length must be {' to '.join(dict.fromkeys(map(str, (lengths[0], lengths[-1]))))}"


def plain(instance: Instance, value: Value, type: Type) -> Any:
    """A value as a Python program would hold it. `Values` reads it back."""
    if isinstance(type, Enum | Kind) and value is not None:
        return instance.show(value, type)
    if isinstance(type, Record) and value is not None:
        return {name: plain(instance, part, of) for (name, of), part in zip(type.fields, value, strict=True)}
    if isinstance(type, ListOf | SetOf) and value is not None:
        return [
            plain(instance, it, type.element) for it in (sorted(value, key=rank) if isinstance(type, SetOf) else value)
        ]
    return float(value) if isinstance(value, Real) else value


def as_json(data: Any) -> Any:
    """A Python value as JSON would hold it: arrays, tensors and NumPy's scalars become lists and numbers."""
    if hasattr(data, "tolist"):
        return data.astype(float).tolist() if getattr(data, "dtype", None) == "longdouble" else data.tolist()
    if isinstance(data, Decimal):
        return float(data)
    if isinstance(data, dict):
        return {name if isinstance(name, str) else _key(name): as_json(part) for name, part in data.items()}
    return [as_json(part) for part in data] if isinstance(data, list | tuple | set | frozenset) else data


def _key(key: Any) -> str:
    return (
        ", ".join(map(_key, key)) if isinstance(key, tuple) else str(key).lower() if isinstance(key, bool) else str(key)
    )
