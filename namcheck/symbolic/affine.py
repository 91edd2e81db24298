"""The linear equations that all steps keep, such as `2 * a + b == 200`."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from fractions import Fraction

from .horn import Clause, Observable
from .models import Model
from .terms import BOOL, Formula, Scalar, add, conjoin, equals, multiply, negate
from .z3_backend import NoModel, query

Row = list[int]  # a factor for each number, and then a constant; their sum is to be 0


def find_equations(observables: list[Observable], clauses: list[Clause], seconds: float) -> list[str]:
    """In the spec's language. It starts from all equations, and gives one up for each state that breaks them."""
    places = [place for place, it in enumerate(observables) if it.sort is not BOOL]
    rows = [[int(i == j) for j in range(len(places) + 1)] for i in range(len(places) + 1)]
    deadline = time.monotonic() + seconds

    def hold(side: list[Scalar] | None) -> Formula:
        if side is None:
            return True
        return conjoin(*(equals(_total(row, [side[place] for place in places]), 0) for row in rows))

    pending = list(clauses)
    while rows and pending:
        before, condition, after = pending.pop(0)
        escape = conjoin(hold(before), condition, negate(hold(after)))
        values = query(escape, deadline - time.monotonic(), relaxed=True)
        if values is NoModel.IMPOSSIBLE:
            continue
        if isinstance(values, NoModel) or after is None or time.monotonic() > deadline:
            return []
        point = Model(values).rationals([after[place] for place in places])
        if point is None or not any(errors := [_total(row, point) for row in rows]):
            return []
        rows, pending = _without(rows, errors), list(clauses)
    return [_text(row, [observables[place].text for place in places]) for row in rows if any(row[:-1])]


def _total(row: Row, numbers: Sequence[Scalar]) -> Scalar:
    return add(*map(multiply, numbers, row), row[-1])


def _without(rows: list[Row], errors: list[Fraction]) -> list[Row]:
    """The combinations of the rows in which their errors at one point cancel."""
    pivot = next(place for place, error in enumerate(errors) if error)
    return [
        _whole([a - b * Fraction(error) / errors[pivot] for a, b in zip(row, rows[pivot], strict=True)])
        for place, (row, error) in enumerate(zip(rows, errors, strict=True))
        if place != pivot
    ]


def _whole(row: list[Fraction]) -> Row:
    scale = Fraction(math.lcm(*(it.denominator for it in row)), math.gcd(*(it.numerator for it in row)))
    sign = 1 if next(filter(None, row)) > 0 else -1
    return [int(it * scale * sign) for it in row]


def _text(row: Row, names: list[str]) -> str:
    terms = (name if factor == 1 else f"{factor} * {name}" for factor, name in zip(row, names, strict=False) if factor)
    return f"{' + '.join(terms).replace(' + -', ' - ')} == {-row[-1]}"
