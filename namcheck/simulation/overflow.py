"""Noticing that float64 has run out, which Python reports in some operations and passes over in others."""

from __future__ import annotations

import math

from ..asm.types import Value

ADVICE = "try a lower rate, smaller values, or --exact"


def is_overflow(error: Exception) -> bool:
    """A `ValueError` comes from rounding a NaN."""
    return isinstance(error, OverflowError) or (isinstance(error, ValueError) and "NaN" in str(error))


def all_finite(values: Value) -> bool:
    try:
        return all(map(math.isfinite, values))
    except (TypeError, OverflowError):  # some are undef, large ints or collections
        return all(map(is_finite, values))


def is_finite(value: Value) -> bool:
    if isinstance(value, tuple | frozenset):
        return all_finite(value)
    return not isinstance(value, float) or math.isfinite(value)
