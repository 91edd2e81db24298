"""Interval arithmetic on terms, rounded outwards. It gives the linear solver bounds for what it treats as opaque."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

from ..asm.arithmetic import EXACT
from ..asm.exact import enclose
from .models import box
from .terms import BOOL, FUNCTION_BOUNDS, Formula, Scalar, Term, conjoin, disjoin, in_domain, is_nonlinear

Interval = tuple[Any, Any]

_GRID = 2**24
_FAR = 10**15
_MAX_TERMS = 30_000


def enclosures(formula: Formula, terms: list[Term]) -> Iterator[Formula]:
    """Bounds on nonlinear terms that follow from the formula's plain bounds on others."""
    limits = box(formula)
    known: dict[Term, Interval] = {}
    for term in terms if limits and len(terms) < _MAX_TERMS else ():
        if term.sort is not BOOL:
            low, high = _interval(term, known)
            stated_low, stated_high = limits.get(term, (term.low, term.high))
            low, high = known[term] = _down(max(low, stated_low)), -_down(-min(high, stated_high))
            if low > high:
                yield False
                return
            if is_nonlinear(term):
                yield from [term >= low] if low > -inf else []
                yield from [term <= high] if high < inf else []


def signs(terms: list[Term]) -> Iterator[Formula]:
    """The rule of signs for products and quotients. It serves where bounds hold only under a condition."""
    for term in terms:
        if term.operator in ("*", "/") and is_nonlinear(term):
            a, b = term.arguments
            # A divisor of 0 says nothing of the quotient.
            not_up, not_down = (b < 0, b > 0) if term.operator == "*" else (b <= 0, b >= 0)
            yield conjoin(disjoin(a < 0, not_up, term >= 0), disjoin(a > 0, not_down, term >= 0))
            yield conjoin(disjoin(a > 0, not_up, term <= 0), disjoin(a < 0, not_down, term <= 0))


def _down(end: Any) -> Any:
    return -inf if end < -_FAR else _FAR if end > _FAR else Fraction(math.floor(end * _GRID), _GRID)


def _interval(term: Term, known: dict[Term, Interval]) -> Interval:
    operands = term.arguments[1:] if term.operator == "ite" else term.arguments
    ends = [known[it] if type(it) is Term else (_down(it), -_down(-it)) for it in operands]
    lows, highs = [low for low, _ in ends], [high for _, high in ends]
    match term.operator:
        case "+":
            return sum(lows), sum(highs)
        case "*":
            return _parabola(term.arguments[0], term.arguments[1], known) or _product(*ends)
        case "/" if lows[1] > 0 or highs[1] < 0:
            return _product(ends[0], (_inverse(highs[1]), _inverse(lows[1])))
        case "ite":
            return min(lows), max(highs)
        case "min" | "max":
            return (min(lows), min(highs)) if term.operator == "min" else (max(lows), max(highs))
        case "abs":
            return max(0, lows[0], -highs[0]), max(-lows[0], highs[0])
        case name if name in FUNCTION_BOUNDS and in_domain(name, lows[0]):  # all of them rise
            low = enclose(EXACT.functions[name](lows[0]), 32)[0] if abs(lows[0]) < 1000 else -inf
            return low, enclose(EXACT.functions[name](highs[0]), 32)[1] if abs(highs[0]) < 1000 else inf
    return -inf, inf


def _inverse(end: Any) -> Any:
    return 0 if abs(end) == inf else 1 / Fraction(end)


def _product(a: Interval, b: Interval) -> Interval:
    corners = [x * y if x and y else 0 for x in a for y in b]
    return min(corners), max(corners)


def _parabola(a: Scalar, b: Scalar, known: dict[Term, Interval]) -> Interval | None:
    """The exact range of a product whose factors are lines in one term, as in y (1 − y)."""
    (x, a_slope, a_offset), (y, b_slope, b_offset) = _line(a), _line(b)
    if x is not y or inf in map(abs, known[x]):
        return None
    low, high = known[x]
    vertex = -(Fraction(a_offset) / a_slope + Fraction(b_offset) / b_slope) / 2
    values = [(a_slope * at + a_offset) * (b_slope * at + b_offset) for at in (low, high, min(max(vertex, low), high))]
    return min(values), max(values)


def _line(value: Scalar) -> tuple[Any, Any, Any]:
    if type(value) is Term and len(value.arguments) == 2 and type(value.arguments[1]) is not Term:
        inner, constant = value.arguments
        if value.operator in ("+", "*"):
            x, slope, offset = _line(inner)
            return (x, slope, offset + constant) if value.operator == "+" else (x, slope * constant, offset * constant)
    return value, 1, 0
