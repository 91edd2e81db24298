"""`exp` and `tanh` as plain arithmetic, since a loop that calls the C library cannot run in vector registers.

Both are right to a few units in the last place.
"""

from __future__ import annotations

import math
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]

_FLOAT, _INT = ir.DoubleType(), ir.IntType(64)
_LOG_2 = 0.6931471803691238, 1.9082149292705877e-10  # in two parts, of which the first has a short mantissa
_ROUNDER = 1.5 * 2**52  # adding it leaves the nearest int in the last bits
_DEGREE = 13


def _reduced(b: Any, x: Any, limit: float) -> tuple[Any, Any]:
    """k and m, with exp(x) = 2^k (1 + m). NaN stays so in m."""
    for sign, bound in ((">", limit), ("<", -limit)):
        x = b.select(b.fcmp_ordered(sign, x, _FLOAT(bound)), _FLOAT(bound), x)
    shifted = b.fadd(b.fmul(x, _FLOAT(1 / math.log(2))), _FLOAT(_ROUNDER))
    for part in _LOG_2:
        x = b.fsub(x, b.fmul(b.fsub(shifted, _FLOAT(_ROUNDER)), _FLOAT(part)))
    series = _FLOAT(0)
    for n in range(_DEGREE, 0, -1):
        series = b.fmul(b.fadd(series, _FLOAT(1 / math.factorial(n)), flags=["contract"]), x, flags=["contract"])
    return b.sub(b.bitcast(shifted, _INT), b.bitcast(_FLOAT(_ROUNDER), _INT)), series


def _power_of_two(b: Any, k: Any) -> Any:
    return b.bitcast(b.shl(b.add(k, _INT(1023)), _INT(52)), _FLOAT)


def exp(b: Any, x: Any) -> Any:
    """Scaling in two halves lets it overflow and underflow as it should."""
    k, m = _reduced(b, x, 800)
    half = b.ashr(k, _INT(1))
    return b.fmul(b.fmul(b.fadd(_FLOAT(1), m), _power_of_two(b, half)), _power_of_two(b, b.sub(k, half)))


def tanh(b: Any, x: Any) -> Any:
    """From exp(2|x|) − 1, which keeps the digits of a small x. It never passes ±1."""
    is_negative = b.fcmp_ordered("<", x, _FLOAT(0))
    k, m = _reduced(b, b.fmul(x, b.select(is_negative, _FLOAT(-2), _FLOAT(2))), 80)
    scale = _power_of_two(b, k)
    excess = b.fadd(b.fmul(scale, m), b.fsub(scale, _FLOAT(1)))
    size = b.fdiv(excess, b.fadd(excess, _FLOAT(2)))
    return b.select(is_negative, b.fneg(size), size)
