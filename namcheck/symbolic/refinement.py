"""True facts about exp, log, tanh and sigmoid that rule out a model in which they take wrong values."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..asm.arithmetic import EXACT
from ..asm.exact import Undecided, enclose
from .models import Model
from .terms import Formula, Term, conjoin, equals, implies, in_domain

TRANSCENDENTAL = ("exp", "log", "tanh", "sigmoid")  # all strictly increasing
_SLOPES = {"sigmoid": Fraction(1, 4), "tanh": 1}  # the steepest
_MAX_ARGUMENT = 1000


def refuting_lemmas(applications: list[Term], model: Model) -> list[Formula]:
    """`model` gives each application the value that the solver supposed."""
    lemmas = [lemma for a, b in itertools.combinations(applications[:60], 2) for lemma in _pair_lemmas(a, b)]
    found = [lemma for lemma in lemmas if not model.satisfies(lemma)]
    for application in applications:
        try:
            for lemmas in _point_lemmas(application, model.value(application.arguments[0])):
                if broken := [lemma for lemma in lemmas if not model.satisfies(lemma)]:
                    found += broken
                    break
        except Undecided:
            continue
    return found


def _pair_lemmas(a: Term, b: Term) -> Iterator[Formula]:
    if a.operator != b.operator:
        return
    name, x, y = a.operator, a.arguments[0], b.arguments[0]
    yield implies(equals(x, y), equals(a, b))
    for (low, at_low), (high, at_high) in (((x, a), (y, b)), ((y, b), (x, a))):
        yield implies(conjoin(in_domain(name, low), low < high), at_low < at_high)
        if name in _SLOPES:
            yield implies(low < high, at_high - at_low < _SLOPES[name] * (high - low))
    if name != "log":
        symmetry = equals(a * b, 1) if name == "exp" else equals(a + b, 1 if name == "sigmoid" else 0)
        yield implies(equals(x, -y), symmetry)


def _point_lemmas(application: Term, near: Any) -> Iterator[list[Formula]]:
    """Bounds from the points on either side of the argument, on finer and finer grids: coarse ones rule out more."""
    name, x = application.operator, application.arguments[0]
    near = enclose(near, 80)[0]
    if name != "log":
        near = max(-_MAX_ARGUMENT, min(near, _MAX_ARGUMENT))
    for bits in (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64):
        if type(x) is Term:
            left = Fraction(math.floor(near * 2**bits), 2**bits)
            points = [point for point in (left, left + Fraction(1, 2**bits)) if in_domain(name, point)]
        else:
            points = [x]
        values = [_rounded(name, point, 2 * bits + 16) for point in points]
        lemmas = []
        for point, (low, high) in zip(points, values, strict=True):
            lemmas.append(implies(x >= point, application >= low))
            lemmas.append(implies(conjoin(in_domain(name, x), x <= point), application <= high))
        if len(points) == 2:
            lemmas += _chord_lemmas(application, points, values)
        yield lemmas


def _chord_lemmas(application: Term, points: list[Any], values: list[tuple[Fraction, Fraction]]) -> list[Formula]:
    """A convex function lies under a chord between its ends, and over it beyond them; a concave one the reverse."""
    name, x, (left, right) = application.operator, application.arguments[0], points
    convex = name == "exp" or (name != "log" and right <= 0)
    same_bend = True if name == "exp" else x > 0 if name == "log" else x <= 0 if convex else x >= 0
    sign = 1 if convex else -1
    (left_low, left_high), (right_low, right_high) = (sorted((sign * low, sign * high)) for low, high in values)
    y, share = sign * application, (x - left) * (1 / (right - left))

    def chord(at_left: Fraction, at_right: Fraction) -> Any:
        return at_left + (at_right - at_left) * share

    return [
        implies(conjoin(x >= left, x <= right), y <= chord(left_high, right_high)),
        implies(conjoin(same_bend, x >= right), y >= chord(left_high, right_low)),
        implies(conjoin(same_bend, x <= left), y >= chord(left_low, right_high)),
    ]


def _rounded(name: str, point: Any, bits: int) -> tuple[Fraction, Fraction]:
    """Bounds on a function's value, with short numerators, which keep the solver fast."""
    if name != "log":
        bits += min(int(abs(point)) * 3, 3 * _MAX_ARGUMENT)  # the tails need more
    low, high = enclose(EXACT.functions[name](point), bits + 4)
    return Fraction(math.floor(low * 2**bits), 2**bits), Fraction(math.ceil(high * 2**bits), 2**bits)
