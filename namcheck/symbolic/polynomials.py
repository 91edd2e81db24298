"""Polynomial normal forms, so that equal products become one term and common parts of a comparison cancel."""

from __future__ import annotations

from collections import Counter
from functools import reduce
from typing import Any

from .terms import BOOL, Formula, Scalar, Term, add, equals, is_nonlinear, less, multiply, rebuild, subterms

_MAX_MONOMIALS = 400  # in the expansion of one product; a larger one stays a factor
_MAX_DEGREE = 12

Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, Any]


class Normaliser:
    def __init__(self) -> None:
        self._polynomials: dict[Term, Polynomial] = {}
        self._normal: dict[Term, Scalar] = {}

    def __call__(self, formula: Formula) -> Formula:
        for term in subterms(formula, opaque=self._is_known):
            if not self._is_known(term):
                self._visit(term)
        normal: Formula = self._term(formula)
        return normal

    def _is_known(self, term: Term) -> bool:
        return term in self._normal or term in self._polynomials

    def _visit(self, term: Term) -> None:
        if term.operator == "+":
            self._polynomials[term] = _sum([self._polynomial(argument) for argument in term.arguments])
        elif term.operator == "*" and _is_small_product(*(factors := [self._polynomial(a) for a in term.arguments])):
            self._polynomials[term] = _product(*factors)
        elif term.operator in ("<", "="):
            left, right = (self._polynomial(argument) for argument in term.arguments)
            difference = _sum([left, _product(right, {(): -1})])
            constant = -difference.pop((), 0)
            self._normal[term] = (less if term.operator == "<" else equals)(_as_term(difference), constant)
        else:
            self._normal[term] = rebuild(term.operator, map(self._term, term.arguments)) if term.arguments else term

    def _polynomial(self, value: Scalar) -> Polynomial:
        if type(value) is Term and value in self._polynomials:
            return self._polynomials[value]
        value = self._term(value)
        return {(value,): 1} if type(value) is Term else {(): value} if value else {}

    def _term(self, value: Scalar) -> Scalar:
        if type(value) is not Term:
            return value
        if value not in self._normal:
            self._normal[value] = _as_term(self._polynomials[value])
        return self._normal[value]


def _is_small_product(a: Polynomial, b: Polynomial) -> bool:
    if min(len(a), len(b)) > 1 and len(a) * len(b) > _MAX_MONOMIALS:
        return False
    return max(map(len, a), default=0) + max(map(len, b), default=0) <= _MAX_DEGREE


def _sum(polynomials: list[Polynomial]) -> Polynomial:
    total = dict(polynomials[0])
    for polynomial in polynomials[1:]:
        for monomial, coefficient in polynomial.items():
            if combined := total.get(monomial, 0) + coefficient:
                total[monomial] = combined
            else:
                del total[monomial]
    return total


def _product(a: Polynomial, b: Polynomial) -> Polynomial:
    rows = [{_times(m, n): c * d for m, c in a.items()} for n, d in b.items()]
    return _sum(rows) if rows else {}


def _times(a: Monomial, b: Monomial) -> Monomial:
    return tuple(sorted(a + b, key=lambda factor: factor.number)) if a and b else a or b


def _as_term(polynomial: Polynomial) -> Scalar:
    monomials = sorted(polynomial, key=lambda monomial: [factor.number for factor in monomial])
    return add(*(multiply(reduce(multiply, monomial, 1), polynomial[monomial]) for monomial in monomials))


def best_split(formula: Formula) -> Term | None:
    """The condition whose cases make the most products simpler."""
    products = (term for term in subterms(formula) if is_nonlinear(term) and term.operator == "*")
    counts = Counter(condition for product in products for condition in _conditions(product))
    return max(counts, key=counts.__getitem__, default=None)


def _conditions(product: Term) -> list[Term]:
    factors = subterms(product, opaque=lambda term: term.operator != "*")
    return list(dict.fromkeys(it.arguments[0] for it in factors if it.operator == "ite" and it.sort is not BOOL))
