"""Arithmetic that stops where a word cannot hold the result, and the seeded bits."""

# ruff: noqa: F821  (what is only declared here is defined when it is compiled)

from collections.abc import Callable

from . import layout as L
from .layout import M, Stop

# The compiler's own.
fadd: Callable[[int, int], int]
fdiv: Callable[[int, int], int]
fpow: Callable[[int, int], int]
fexp: Callable[[int], int]
to_float: Callable[[int], int]
from_float: Callable[[int], int]


def fitting(n: int) -> int:
    if not -L.LIMIT < n < L.LIMIT:
        raise Stop(L.UNFIT)
    return n


def magnitude(n: int) -> int:
    return -n if n < 0 else n


def times(a: int, b: int) -> int:
    if (magnitude(a) | magnitude(b)) >> 31 and b and magnitude(a) > L.LIMIT // magnitude(b):
        raise Stop(L.UNFIT)
    return fitting(a * b)


def quotient(a: int, b: int) -> int:
    """Rounded down. Like the other operators it is total: dividing by 0 gives 0."""
    if b < 0:
        a, b = -a, -b
    return 0 if b == 0 else a // b if a >= 0 else -((b - 1 - a) // b)


def remainder(a: int, b: int) -> int:
    return a - quotient(a, b) * b if b else 0


def whole_power(base: int, exponent: int) -> int:
    result = 1
    while exponent > 0:
        result = times(result, base) if exponent & 1 else result
        exponent >>= 1
        base = times(base, base) if exponent else base
    return result


def finite(x: int) -> int:
    if x & L.MAGNITUDE >= L.INFINITY:
        raise Stop(L.UNFIT)
    return 0 if x == L.UNDEF else x


def real(n: int) -> int:
    if magnitude(n) > L.EXACT_LIMIT:
        raise Stop(L.UNFIT)
    return to_float(n)


def whole(x: int) -> int:
    if x & L.MAGNITUDE >= to_float(L.EXACT_LIMIT):
        raise Stop(L.UNFIT)
    return from_float(x)


def order(x: int) -> int:
    """An int that is ordered as the real is."""
    return x ^ L.MAGNITUDE if x < 0 else x


def real_power(base: int, exponent: int) -> int:
    power = finite(fpow(base, real(magnitude(exponent))))
    return power if exponent >= 0 else finite(fdiv(L.ONE, power))


def fsigmoid(x: int) -> int:
    small = fexp(x | L.UNDEF)
    return fdiv(L.ONE if x >= 0 else small, fadd(L.ONE, small))


def mix(word: int) -> int:
    word = (word ^ word >> L.SHIFT_1) * L.FACTOR_1
    word = (word ^ word >> L.SHIFT_2) * L.FACTOR_2
    return (word ^ word >> L.SHIFT_3) * L.FACTOR_3


def extended(key: int, word: int) -> int:
    return mix(key + L.GOLDEN ^ word)


def bits(key: int, time: int) -> int:
    redraws = M[L.REDRAWS] - M[L.REDRAWS + L.START] if time else 0
    return mix(key + ((time >> M[L.HOLD]) + (redraws << 32)) * L.GOLDEN) >> 64 - L.BITS


def draw(key: int, time: int) -> int:
    return fdiv(to_float(bits(key, time)), to_float(1 << L.BITS))


def draw_between(low: int, high: int, key: int, time: int) -> int:
    if not 0 <= high - low < 1 << 32:
        raise Stop(L.UNFIT)
    return low + bits(key, time) % (high - low + 1)
