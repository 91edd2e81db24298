"""Linear facts about products and quotients. They settle bounds on averages, such as `w + rate * (x - w)`."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from .terms import Formula, Term, conjoin, implies, is_nonlinear

_MAX_TERMS = 400
_MAX_COMPARED = 8  # products with one factor in common


def product_facts(terms: list[Term]) -> Iterator[Formula]:
    """Each holds for all values of the variables."""
    nonlinear = list(filter(is_nonlinear, terms))
    multiples: dict[Term, list[tuple[Term, Term]]] = defaultdict(list)
    for term in nonlinear if len(nonlinear) <= _MAX_TERMS else ():
        if term.operator == "*":
            a, b = term.arguments
            for factor, other in dict.fromkeys([(a, b), (b, a)]):
                multiples[factor].append((other, term))
                yield from _scaled(term, other, factor >= 0, factor <= 1)
                yield implies(conjoin(factor > 0, other > 0), term > 0)
        elif term.operator == "/":
            a, b = term.arguments
            yield from _scaled(term, a, b > 0, b >= 1)
            yield implies(conjoin(b > 0, a > 0), term > 0)
        elif term.operator == "exp":
            yield implies(term.arguments[0] <= 0, term <= 1)
    for factor, products in multiples.items():
        for (x, fx), (y, fy) in itertools.combinations(products[:_MAX_COMPARED], 2):
            yield from _scaled(fx - fy, x - y, factor >= 0, factor <= 1)
            yield from _scaled(fx + fy, x + y, factor >= 0, factor <= 1)


def _scaled(result: Any, value: Any, keeps_sign: Formula, shrinks: Formula) -> Iterator[Formula]:
    for sign in (1, -1):
        yield implies(
            conjoin(keeps_sign, sign * value >= 0),
            conjoin(sign * result >= 0, implies(shrinks, sign * result <= sign * value)),
        )
