"""The two readings of `real`: exact numbers in every check, float64 in a default simulation."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from . import exact
from .source import InputError
from .types import Value

MAX_POWER_BITS = 1_000_000


@dataclass(frozen=True)
class Arithmetic:
    real: Callable[[Value], Value]
    divide: Callable[[Value, Value], Value]
    functions: dict[str, Callable[[Value], Value]]

    def power(self, base: Value, exponent: int) -> Value:
        if isinstance(base, int | Fraction):
            bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
            if bits * abs(exponent) > MAX_POWER_BITS:
                raise InputError(f"a power needs more than the limit of {MAX_POWER_BITS:,} bits")
        return base**exponent if exponent >= 0 else self.divide(1, base**-exponent)


def lowest_terms(number: Value) -> Value:
    """Whole numbers as ints, which Python handles many times faster than fractions."""
    return number.numerator if type(number) is Fraction and number.denominator == 1 else number


def as_written(value: Value) -> Value:
    """With each float as the decimal that it is shown as, and each irrational number as that of the nearest float."""
    if isinstance(value, tuple | frozenset):
        return type(value)(map(as_written, value))
    return lowest_terms(Fraction(repr(float(value)))) if isinstance(value, float | exact.Real) else value


def differ(a: Value, b: Value) -> bool:
    """Whether two exact numbers are surely unequal. It seeks no proof of equality, which can be dear."""
    low, high = exact.enclose(a - b, 1500)
    return not low <= 0 <= high


def _divide_exactly(a: Value, b: Value) -> Value:
    return lowest_terms(Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b)


def _sigmoid(x: float) -> float:
    small = math.exp(-abs(x))  # cannot overflow
    return 1 / (1 + small) if x >= 0 else small / (1 + small)


EXACT = Arithmetic(
    lambda number: lowest_terms(Fraction(number) if isinstance(number, float) else number),
    _divide_exactly,
    {"sqrt": exact.sqrt, "exp": exact.exp, "log": exact.log, "tanh": exact.tanh, "sigmoid": exact.sigmoid},
)
FLOATS = Arithmetic(
    float,
    operator.truediv,
    {"sqrt": math.sqrt, "exp": math.exp, "log": math.log, "tanh": math.tanh, "sigmoid": _sigmoid},
)
