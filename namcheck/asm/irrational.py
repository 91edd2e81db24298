"""Irrational numbers as a shared graph of terms, evaluated on demand to rigorous balls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import isqrt, prod
from typing import TYPE_CHECKING, Any, TypeAlias
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from flint import arb

PRECISIONS = (128, 512, 2048, 16384)  # few and fixed, so that cached balls are reused
_SIZE_CAP = 10**6
_SMALL, _MAX_EXPONENT = 200, 1000


@dataclass(frozen=True)
class Root:
    """The real root number `index`, from below, of an irreducible polynomial; it is alone in [low, high]."""

    coefficients: tuple[int, ...]
    index: int
    low: Fraction = field(compare=False)
    high: Fraction = field(compare=False)


class Term:
    """An operation on values. Terms are interned: the same computation gives the same object."""

    __slots__ = ("__weakref__", "args", "ball", "is_algebraic", "op", "precision", "size")
    ball: arb

    def __init__(self, op: str | Root, args: tuple[Value, ...]) -> None:
        self.op = op
        self.args = args
        self.precision = 0
        terms = [arg for arg in args if isinstance(arg, Term)]
        self.size: int = min(_SIZE_CAP, 1 + sum(term.size for term in terms))  # as a tree, without sharing
        self.is_algebraic: bool = op not in _AT_SPECIAL_POINT and all(term.is_algebraic for term in terms)


Value: TypeAlias = int | Fraction | Term

_AT_SPECIAL_POINT: dict[object, tuple[int, Value]] = {
    "exp": (0, 1),
    "log": (1, 0),
    "tanh": (0, 0),
    "sigmoid": (0, Fraction(1, 2)),
}
_interned: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()


def apply(op: str | Root, *args: Value) -> Value:
    """The result of +, -, *, inverse, sqrt, exp, log, tanh, sigmoid or a root; rational where that is evident."""
    result = _simplified(op, args)
    if result is None:
        key = (op, *args)
        result = _interned.get(key)
        if result is None:
            result = _interned[key] = Term(op, args)
    if isinstance(result, Term):
        return result
    return result.numerator if result.denominator == 1 else result


def _simplified(op: str | Root, args: tuple[Value, ...]) -> Value | None:
    if len(args) == 2:
        a, b = args
        if not isinstance(a, Term) and not isinstance(b, Term):
            return a + b if op == "+" else a - b if op == "-" else a * b
    match op, *args:
        case ("+", 0, x) | ("+" | "-", x, 0) | ("*", 1, x) | ("*", x, 1):
            return x  # type: ignore[return-value]
        case ("*", 0, _) | ("*", _, 0):
            return 0
        case "-", x, y if x is y:
            return 0
        case "*", Term(op="sqrt") as x, y if x is y:
            return x.args[0]
        case ("*", x, Term(op="inverse") as y) if y.args[0] is x:
            return 1
        case ("log", Term(op="exp") as x) | ("exp", Term(op="log") as x) | ("inverse", Term(op="inverse") as x):
            return x.args[0]
        case "inverse", int() | Fraction() as x:
            return Fraction(1, x)
        case "sqrt", int() | Fraction() as x:
            root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
            return root if root * root == x else None
        case "exp" | "sigmoid", Term() as x if x.size < _SMALL and (power := _exp_of_logs(x)):
            return power if op == "exp" else power / (1 + power)
        case _, x if op in _AT_SPECIAL_POINT and x == _AT_SPECIAL_POINT[op][0]:
            return _AT_SPECIAL_POINT[op][1]
    return None


def _exp_of_logs(x: Term) -> Fraction | None:
    """exp(x), if x is a sum of whole multiples of logarithms of rationals, as at the temperature 1 / log(2)."""
    logs = _as_logs(x, Fraction(1))
    if logs is None or any(factor.denominator != 1 or abs(factor) > _MAX_EXPONENT for _, factor in logs):
        return None
    return prod((base ** int(factor) for base, factor in logs), start=Fraction(1))


def _as_logs(x: Value, factor: Fraction) -> list[tuple[Fraction, Fraction]] | None:
    match x:
        case 0:
            return []
        case Term(op="log", args=(int() | Fraction() as base,)):
            return [(Fraction(base), factor)]
        case Term(op="*", args=(int() | Fraction() as c, y)) | Term(op="*", args=(y, int() | Fraction() as c)):
            return _as_logs(y, factor * c)
        case Term(op="inverse", args=(Term(op="*", args=(int() | Fraction() as c, Term(op="inverse") as y)),)):
            return _as_logs(y.args[0], factor / c)
        case Term(op="+" | "-", args=(a, b)):
            left, right = _as_logs(a, factor), _as_logs(b, factor if x.op == "+" else -factor)
            return None if left is None or right is None else left + right
    return None


def bottom_up(value: Value, skip: Callable[[Term], bool]) -> Iterator[Term]:
    """Each term of a value once, after its arguments. The walk does not enter terms to skip."""
    seen = set()
    stack = [(value, False)]
    while stack:
        term, ready = stack.pop()
        if not isinstance(term, Term):
            continue
        if ready:
            yield term
        elif term not in seen and not skip(term):
            seen.add(term)
            stack.append((term, True))
            stack.extend((arg, False) for arg in term.args)


def ball(value: Value, precision: int) -> arb:
    """A ball that holds the value, computed with at least this precision. It may be infinite."""
    if isinstance(value, Term) and value.precision >= precision:
        return value.ball
    import flint

    def known(value: Value) -> arb:
        return value.ball if isinstance(value, Term) else flint.arb(flint.fmpq(value.numerator, value.denominator))

    with flint.ctx.workprec(precision):
        for term in bottom_up(value, skip=lambda term: term.precision >= precision):
            if isinstance(term.op, Root):
                term.ball = real_roots(term.op.coefficients)[term.op.index]
            else:
                term.ball = _ON_BALLS[term.op](*map(known, term.args))
            term.precision = precision
        return known(value)


def real_roots(irreducible: tuple[int, ...]) -> list[arb]:
    """Disjoint balls around the real roots of a polynomial, in ascending order."""
    import flint

    roots: Any = flint.fmpz_poly(list(irreducible)).complex_roots()  # the stubs omit the multiplicities
    return [root.real for root, _ in roots if root.imag.is_zero()]


_ON_BALLS: dict[str, Callable[..., arb]] = {
    "+": lambda x, y: x + y,
    "-": lambda x, y: x - y,
    "*": lambda x, y: x * y,
    "inverse": lambda x: 1 / x,
    "sqrt": lambda x: x.nonnegative_part().sqrt(),  # the ball around an exact zero reaches below it
    "exp": lambda x: x.exp(),
    "log": lambda x: x.log(),
    "tanh": lambda x: x.tanh(),
    "sigmoid": lambda x: 1 / (1 + (-x).exp()),
}
