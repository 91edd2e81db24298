"""The meaning of the strict operators on concrete values, for the reference interpreter."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from .arithmetic import Arithmetic
from .instance import check_size
from .types import Value


def _range(low: int, high: int) -> frozenset[int]:
    check_size(high - low + 1, "a range")
    return frozenset(range(low, high + 1))


def find_cycle(graph: Mapping[Value, Iterable[Value]]) -> list[Value]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def operators(arithmetic: Arithmetic) -> dict[str, Callable[..., Value]]:
    return {
        "not": operator.not_,
        "<": operator.lt,
        "<=": operator.le,
        ">": operator.gt,
        ">=": operator.ge,
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "/": arithmetic.divide,
        "//": operator.floordiv,
        "%": operator.mod,
        "**": arithmetic.power,
        "whole**": arithmetic.power,
        "negate": operator.neg,
        "abs": abs,
        "min": min,
        "max": max,
        "relu": lambda x: 0 if x <= 0 else x,
        "clamp": lambda x, low, high: min(max(x, low), high),
        "floor": math.floor,
        "trunc": math.trunc,
        "round": round,
        "defined": lambda x: x,
        "..": _range,
        "between": lambda x, low, high: low <= x <= high,
        "in": lambda x, collection: x in collection,
        "set": lambda *elements: frozenset(elements),
        "list": lambda *elements: elements,
        "record": lambda *fields: fields,
        "field": operator.getitem,
        "index": operator.getitem,
        "union": operator.or_,
        "intersection": operator.and_,
        "difference": operator.sub,
        "subset": operator.le,
        "concatenate": operator.add,
        "size": len,
        "sole": lambda collection: next(iter(collection)),
        **arithmetic.functions,
    }


# Where a partial operator is defined, and what went wrong elsewhere.
PRECONDITIONS: dict[str, tuple[Callable[..., bool], str]] = {
    "/": (lambda _, divisor: divisor != 0, "divides by zero"),
    "//": (lambda _, divisor: divisor != 0, "divides by zero"),
    "%": (lambda _, divisor: divisor != 0, "divides by zero"),
    "**": (lambda base, exponent: exponent >= 0 or base != 0, "raises zero to a negative power"),
    "whole**": (lambda _, exponent: exponent >= 0, "must be an int, but its exponent is negative"),
    "sqrt": (lambda x: x >= 0, "takes the square root of a negative number"),
    "log": (lambda x: x > 0, "takes the logarithm of a number that is not positive"),
    "index": (lambda items, position: 0 <= position < len(items), "is past the ends of the list"),
    "sole": (lambda collection: len(collection) == 1, "needs exactly one element"),
    "uncovered": (lambda *_: False, "has no definition for this kind of unit"),
}
