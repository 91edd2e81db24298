"""Terms evaluated modulo a prime, as polynomials in their other parts. That suggests multiples, and proves nothing.

Floats blur in a deep network, where slopes fade and whole layers of relus are off. Residues never do, but they know
nothing of what a function or a comparison means.
"""

from __future__ import annotations

import math
import random
from collections.abc import Container, Hashable, Mapping
from fractions import Fraction
from typing import Any

from .terms import Scalar, Term, subterms

_PRIME = 2**61 - 1
_SIMPLE = math.isqrt(_PRIME // 2)  # no two fractions of smaller numbers have one residue
_POLYNOMIAL = ("+", "*", "ite")

Pair = tuple[int, int]  # at two random points


class Residues:
    """`same` gives terms that are known to be a factor times another, or to be 0. It may grow.

    A function among the `common` terms is not looked into.
    """

    def __init__(self, same: Mapping[Term, tuple[Any, Term | None]], common: Container[Term]) -> None:
        self._same, self._common, self._random = same, common, random.Random(0)
        self._drawn: dict[Hashable, Pair] = {}
        self._known: dict[Term, Pair] = {}
        self._first: dict[int, tuple[int, Term]] = {}  # by the quotient of the pair, which multiples share

    def __call__(self, term: Term) -> Pair:
        for part in subterms(term, opaque=lambda it: it in self._known or self._is_atom(it)):
            if part not in self._known:
                self._known[part] = self._evaluated(part)
        return self._of(term)

    def _is_atom(self, term: Term) -> bool:
        return not term.arguments or (term.operator not in _POLYNOMIAL and term in self._common)

    def multiple(self, term: Term) -> tuple[Any, Term | None] | None:
        """A factor and a term asked about before, whose product this one seems to be, or `(0, None)`."""
        x, y = self(term)
        if not y:
            return 0, None
        other_y, other = self._first.setdefault(x * pow(y, -1, _PRIME) % _PRIME, (y, term))
        return None if other is term else (_fraction(y * pow(other_y, -1, _PRIME) % _PRIME), other)

    def _of(self, value: Scalar) -> Pair:
        if type(value) is not Term:
            return (residue := _residue(value)), residue
        if value in self._same:
            factor, other = self._same[value]
            return _times(self._of(factor), self._of(0 if other is None else other))
        if value not in self._known:  # one that only `same` leads to
            self._known[value] = self._evaluated(value)
        return self._known[value]

    def _evaluated(self, term: Term) -> Pair:
        if term.operator == "*":
            return _times(*map(self._of, term.arguments))
        if term.operator == "+":
            return _sum(*map(self._of, term.arguments))
        if term.operator == "ite":
            chance, a, b = map(self._of, term.arguments)
            return _sum(b, _times(chance, _sum(a, _times(b, (-1, -1)))))
        key = term if self._is_atom(term) else (term.operator, *map(self._of, term.arguments))
        if key not in self._drawn:
            self._drawn[key] = self._random.randrange(_PRIME), self._random.randrange(_PRIME)
        return self._drawn[key]


def _times(a: Pair, b: Pair) -> Pair:
    return a[0] * b[0] % _PRIME, a[1] * b[1] % _PRIME


def _sum(*pairs: Pair) -> Pair:
    return sum(x for x, _ in pairs) % _PRIME, sum(y for _, y in pairs) % _PRIME


def _residue(number: Any) -> int:
    return int(number.numerator * pow(number.denominator % _PRIME or 1, -1, _PRIME) % _PRIME)


def _fraction(residue: int) -> Any:
    """The simplest with that residue, by Euclid's algorithm."""
    (a, p), (b, q) = (_PRIME, 0), (residue, 1)
    while b > _SIMPLE:
        (a, p), (b, q) = (b, q), (a % b, p - a // b * q)
    return Fraction(b, q)
