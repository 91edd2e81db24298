"""Exact real arithmetic: every comparison is either right or raises `Undecided`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from namcheck.asm.identities import cancels_near_top, is_provably_zero
from namcheck.asm.irrational import PRECISIONS, Root, Term, Value, apply, ball, real_roots

if TYPE_CHECKING:
    from flint import arb

_MAGNITUDE_BITS = 2**18
_FORMULA_LENGTH = 300
_INCREASING = ("sqrt", "exp", "log", "tanh", "sigmoid")
_OPEN_RANGE: dict[object, tuple[float, float]] = {"exp": (0, math.inf), "sigmoid": (0, 1), "tanh": (-1, 1)}


class Undecided(Exception):
    """A comparison could not be decided within the limits on precision and size."""


def _arithmetic(operation: Callable[[Value, Value], Value]) -> Callable[[Real, Number], Number]:
    def method(self: Real, other: Number) -> Number:
        if not isinstance(other, Number):
            return NotImplemented
        return _number(operation(self.term, _value(other)))

    return method


def _comparison(*signs: int) -> Callable[[Real, object], bool]:
    def method(self: Real, other: object) -> bool:
        if not isinstance(other, Number):
            return NotImplemented  # type: ignore[no-any-return]
        return _compare(self.term, _value(other)) in signs

    return method


class Real:
    """A number not known to be rational. Arithmetic only records the operation; comparing evaluates it."""

    __slots__ = ("_hash", "term")

    def __init__(self, term: Term) -> None:
        self.term = term
        self._hash: int | None = None

    __add__ = _arithmetic(lambda x, y: apply("+", x, y))
    __radd__ = _arithmetic(lambda x, y: apply("+", y, x))
    __sub__ = _arithmetic(lambda x, y: apply("-", x, y))
    __rsub__ = _arithmetic(lambda x, y: apply("-", y, x))
    __mul__ = _arithmetic(lambda x, y: apply("*", x, y))
    __rmul__ = _arithmetic(lambda x, y: apply("*", y, x))
    __truediv__ = _arithmetic(lambda x, y: apply("*", x, apply("inverse", y)))
    __rtruediv__ = _arithmetic(lambda x, y: apply("*", y, apply("inverse", x)))
    __lt__ = _comparison(-1)
    __le__ = _comparison(-1, 0)
    __gt__ = _comparison(1)
    __ge__ = _comparison(0, 1)

    def __eq__(self, other: object) -> bool:
        return _compare(self.term, _value(other)) == 0 if isinstance(other, Number) else NotImplemented

    def __hash__(self) -> int:
        """That of the nearest fraction with a denominator up to 2**64.

        Equal numbers hash alike, except that a rational in disguise, like sqrt(2) * sqrt(8), is only
        sure to if its denominator is at most 2**64 and its magnitude below 2**256.
        """
        if self._hash is None:
            try:
                self._hash = hash(enclose(self, 400)[0].limit_denominator(2**64))
            except Undecided:
                self._hash = 0
        return self._hash

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> Number:
        return 0 - self

    def __abs__(self) -> Number:
        return -self if self < 0 else self

    def __pow__(self, exponent: int) -> Number:
        result: Value = 1
        for bit in f"{abs(exponent):b}":
            result = apply("*", apply("*", result, result), self.term if bit == "1" else 1)
        return _number(apply("inverse", result) if exponent < 0 else result)

    def __floor__(self) -> int:
        magnitude = int(abs(enclose(self, 4)[1])).bit_length()
        low, high = map(math.floor, enclose(self, magnitude + 32))
        return high if low == high or self >= high else low

    def __ceil__(self) -> int:
        return -math.floor(-self)

    def __trunc__(self) -> int:
        return math.ceil(self) if self < 0 else math.floor(self)

    def __round__(self) -> int:
        shifted = self + Fraction(1, 2)
        nearest = math.floor(shifted)
        return nearest - 1 if nearest % 2 and shifted == nearest else nearest

    def __float__(self) -> float:
        for enclosure in _balls(self.term):
            if enclosure.rel_accuracy_bits() >= 64 or float(enclosure.abs_upper()) == 0:
                return float(enclosure) + 0.0  # never a negative zero
        raise Undecided(f"cannot approximate {_brief(self.term)}")

    def __str__(self) -> str:
        return f"{_decimal(self.term, 6)}…"

    def __repr__(self) -> str:
        return f"Real({formula(self)})"


Number: TypeAlias = int | Fraction | Real


def sqrt(x: Number) -> Number:
    return _number(apply("sqrt", _value(x)))


def exp(x: Number) -> Number:
    return _number(apply("exp", _value(x)))


def log(x: Number) -> Number:
    return _number(apply("log", _value(x)))


def tanh(x: Number) -> Number:
    return _number(apply("tanh", _value(x)))


def sigmoid(x: Number) -> Number:
    return _number(apply("sigmoid", _value(x)))


def algebraic(coefficients: Sequence[int], low: Fraction, high: Fraction) -> Number:
    """The one root in [low, high] of the polynomial with these coefficients, lowest degree first."""
    import flint

    roots: list[Value] = []
    for factor, _ in flint.fmpz_poly(list(coefficients)).factor()[1]:
        minimal = tuple(map(int, factor.coeffs()))
        if len(minimal) == 2:
            roots.append(apply("*", -minimal[0], apply("inverse", minimal[1])))
        else:
            # Not interned: the interval is true of one of these at most.
            roots += [Term(Root(minimal, index, low, high), ()) for index in range(len(real_roots(minimal)))]
    inside = [root for root in roots if low <= _number(root) <= high]
    if len(inside) != 1:
        raise ValueError(f"the polynomial has {len(inside)} roots in [{low}, {high}], not one")
    return _number(apply(inside[0].op) if isinstance(inside[0], Term) else inside[0])


def enclose(x: Number, bits: int) -> tuple[Fraction, Fraction]:
    """Rigorous bounds on x, at most 2**-bits * max(1, |x|) apart."""
    if not isinstance(x, Real):
        return Fraction(x), Fraction(x)
    import flint

    grid = bits + 3
    for enclosure in _balls(x.term, grid):
        if enclosure.abs_lower() > flint.arb((1, _MAGNITUDE_BITS)):
            break
        if enclosure.is_finite() and enclosure.rel_one_accuracy_bits() >= grid:
            middle, radius = _scaled_floor(enclosure.mid(), grid), _scaled_floor(enclosure.rad(), grid) + 1
            return Fraction(middle - radius, 2**grid), Fraction(middle + 1 + radius, 2**grid)
    raise Undecided(f"cannot enclose {_brief(x.term)}: it is too large or too sensitive to rounding")


def formula(x: Number) -> str:
    """An exact expression for x or, if that is too long, `~` and an approximation."""
    return _text(_value(x), _FORMULA_LENGTH)


def whole_formula(x: Number) -> str:
    """An exact expression for x, however long. Shared parts are written out each time that they occur."""
    return _spelled(_value(x))


def _value(x: Number) -> Value:
    return x.term if isinstance(x, Real) else x


def _number(value: Value) -> Number:
    return Real(value) if isinstance(value, Term) else value


def _compare(left: Value, right: Value) -> int:
    """The sign of left - right."""
    # These two rules hold however far the functions saturate, where balls would run out of precision.
    while isinstance(left, Term) and isinstance(right, Term) and left.op == right.op in _INCREASING:
        left, right = left.args[0], right.args[0]
    for term, bound, sign in (left, right, 1), (right, left, -1):
        if isinstance(term, Term) and term.op in _OPEN_RANGE and not isinstance(bound, Term):
            low, high = _OPEN_RANGE[term.op]
            if not low < bound < high:
                return sign if bound <= low else -sign
    difference = apply("-", left, right)
    if not isinstance(difference, Term):
        return (difference > 0) - (difference < 0)
    for attempt, enclosure in enumerate(_balls(difference)):
        if enclosure > 0 or enclosure < 0:
            return 1 if enclosure > 0 else -1
        if enclosure.is_zero() or (attempt == 0 and cancels_near_top(difference)):
            return 0
    if is_provably_zero(difference):
        return 0
    raise Undecided(f"cannot compare {_brief(left)} with {_brief(right)}")


def _balls(value: Value, bits: int = 0) -> Iterator[arb]:
    """Ever tighter balls around the value, from a precision safely above `bits`."""
    precisions = [precision for precision in PRECISIONS if precision > bits * 9 // 8] or [bits + PRECISIONS[-1]]
    return (ball(value, precision) for precision in precisions)


def _scaled_floor(point: arb, bits: int) -> int:
    mantissa, exponent = map(int, point.man_exp())
    shift = exponent + bits
    return mantissa << shift if shift >= 0 else mantissa >> min(-shift, mantissa.bit_length())


def _decimal(value: Value, digits: int) -> str:
    for enclosure in _balls(value):
        if enclosure.rel_accuracy_bits() >= 4 * digits and not enclosure.is_zero():
            printable = enclosure.mid().man_exp()[1].bit_length() < 128
            return enclosure.mid().str(digits, radius=False) if printable else "?"
    return "0" if float(enclosure.abs_upper()) == 0 else "?"


def _brief(value: Value) -> str:
    return _text(value, 80)


def _text(value: Value, length: int) -> str:
    # The size check comes first because it also bounds the recursion.
    if not isinstance(value, Term) or value.size <= length // 3:
        with suppress(ValueError):  # Python may refuse to print a very long integer
            if len(text := _spelled(value)) <= length:
                return text
    return f"~{_decimal(value, 17)}"


def _spelled(value: Value, context: int = 0) -> str:
    """The text of a value, in parentheses if it binds less tightly than its context: sums 0, products 1."""
    match value:
        case Term(op=Root() as root):
            powers = enumerate(root.coefficients)
            polynomial = " + ".join(_spelled(c) + (f"*x^{i}" if i else "") for i, c in powers if c)
            return f"root({polynomial.replace('+ -', '- ')}, {_spelled(root.low)}, {_spelled(root.high)})"
        case Term(op="-", args=(0, x)):
            binding, text = 0, f"-{_spelled(x, 1)}"
        case Term(op="+" | "-", args=(x, y)):
            binding, text = 0, f"{_spelled(x)} {value.op} {_spelled(y, 1)}"
        case Term(op="*", args=(x, Term(op="inverse", args=(y,)))):
            binding, text = 1, f"{_spelled(x, 1)} / {_spelled(y, 2)}"
        case Term(op="*", args=(x, y)):
            binding, text = 1, f"{_spelled(x, 1)} * {_spelled(y, 2)}"
        case Term(op="inverse", args=(x,)):
            binding, text = 1, f"1 / {_spelled(x, 2)}"
        case Term():
            return f"{value.op}({_spelled(value.args[0])})"
        case _:
            binding, text = 0 if value < 0 else 2 if value.denominator == 1 else 1, str(value)
    return f"({text})" if binding < context else text
