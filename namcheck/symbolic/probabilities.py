"""The probability of a condition on draws, as a term in all else that it mentions."""

from __future__ import annotations

import math
from collections.abc import Collection
from fractions import Fraction

from ..asm.chances import MAX_ROUNDED, NOT_COMPARED
from .solver import may_hold
from .terms import (
    Formula,
    Scalar,
    Substitution,
    Term,
    Unsupported,
    add,
    apply_function,
    bounds,
    conjoin,
    divide,
    ite,
    maximum,
    minimum,
    subterms,
)
from .vanishing import is_never_negative, is_positive

Ranges = dict[Term, tuple[Scalar, Scalar]]


def probability(event: Formula, draws: Collection[Term], known: Formula, ranges: Ranges | None = None) -> Scalar:
    """That the event happens and each draw lies in its range."""
    ranges, random = ranges or {}, set(draws)
    for term in subterms(event):
        if term.operator in ("<", "=", "floor") and not random.isdisjoint(term.arguments):
            break
        if not random.isdisjoint(term.arguments):
            random.add(term)
    else:
        return ite(event, math.prod(_width(*ends) for ends in ranges.values()), 0)
    if term.operator == "floor":
        return probability(Substitution({term: _as_cases(term.arguments[0], random)})(event), draws, known, ranges)
    draw, threshold, rises = _crossing(term.arguments[0], term.arguments[1], random, known)
    if term.operator == "=":
        return probability(Substitution({term: False})(event), draws, known, ranges)
    low, high = ranges.get(draw, (0, 1))
    sides = ((rises, (low, _lesser(high, threshold))), (not rises, (_greater(low, threshold), high)))
    return add(
        *(probability(Substitution({term: truth})(event), draws, known, ranges | {draw: ends}) for truth, ends in sides)
    )


def _is_at_most(a: Scalar, b: Scalar) -> bool:
    return bool(bounds(a)[1] <= bounds(b)[0]) or is_never_negative(b - a)


def _lesser(a: Scalar, b: Scalar) -> Scalar:
    return b if _is_at_most(b, a) else a if _is_at_most(a, b) else minimum(a, b)


def _greater(a: Scalar, b: Scalar) -> Scalar:
    return b if _is_at_most(a, b) else a if _is_at_most(b, a) else maximum(a, b)


def _width(low: Scalar, high: Scalar) -> Scalar:
    return high - low if _is_at_most(low, high) else _greater(0, high - low)


def _crossing(left: Scalar, right: Scalar, random: set[Term], known: Formula) -> tuple[Term, Scalar, bool]:
    """The draw, its value where the sides meet, and whether the left one is the smaller below that."""
    (draws, slope, offset), (others, other_slope, other_offset) = _line(left, random), _line(right, random)
    slope, offset = slope - other_slope, offset - other_offset
    rises, falls = (is_positive(it) or not may_hold(conjoin(known, it <= 0)) for it in (slope, -slope))
    if len(draws | others) != 1 or rises == falls:
        raise Unsupported(NOT_COMPARED)
    (draw,), threshold = draws | others, divide(-offset, slope)
    if draw.operator != "log":
        return draw, threshold, rises
    draw, threshold, further = _crossing(draw.arguments[0], apply_function("exp", threshold), random, known)
    return draw, threshold, rises == further


def _line(value: Scalar, random: set[Term]) -> tuple[set[Term], Scalar, Scalar]:
    """The draws in it, or their logarithms, and its slope and offset in them."""
    if value not in random:
        return set(), 0, value
    if value.operator in ("variable", "log"):
        return {value}, 1, 0
    draws, slopes, offsets = zip(*(_line(it, random) for it in value.arguments), strict=True)
    if value.operator == "+":
        return set().union(*draws), add(*slopes), add(*offsets)
    if value.operator == "*" and not all(draws):
        return draws[0] | draws[1], slopes[0] * offsets[1] + slopes[1] * offsets[0], offsets[0] * offsets[1]
    if value.operator == "/" and not draws[1]:
        return draws[0], divide(slopes[0], offsets[1]), divide(offsets[0], offsets[1])
    raise Unsupported(NOT_COMPARED)


def _as_cases(value: Term, random: set[Term]) -> Scalar:
    """The floor of a line in one draw, by comparisons."""
    draws, slope, offset = _line(value, random)
    if [it.operator for it in draws] != ["variable"]:
        raise Unsupported(NOT_COMPARED)
    if not all(isinstance(it, int | Fraction) for it in (slope, offset)) or abs(slope) > MAX_ROUNDED:
        raise Unsupported(NOT_COMPARED)
    low, high = sorted((offset, offset + slope))
    result: Scalar = math.floor(low)
    for whole in range(math.floor(low) + 1, math.ceil(high)):
        result = ite(value < whole, result, whole)
    return result
