"""Polynomial normal forms, so that equal products become one term and common parts of a comparison cancel."""

from __future__ import annotations

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, reduce
from typing import Any

from ..asm.arithmetic import lowest_terms
from .terms import (
    BOOL,
    REAL,
    Formula,
    Scalar,
    Substitution,
    Term,
    add,
    divide,
    equals,
    is_nonlinear,
    less,
    multiply,
    rebuild,
    subterms,
    variable,
)

_MAX_MONOMIALS = 400  # in the expansion of one product; a larger one stays a factor
_MAX_DEGREE = 12

Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, Any]


class Normaliser:
    def __init__(self) -> None:
        self._polynomials: dict[Term, Polynomial] = {}
        self._normal: dict[Term, Scalar] = {}

    def __call__(self, root: Scalar) -> Scalar:
        self._visit_all(root)
        return self._term(root)

    def polynomial(self, root: Scalar) -> Polynomial:
        self._visit_all(root)
        return dict(self._known(root))

    def _visit_all(self, root: Scalar) -> None:
        for term in subterms(root, opaque=self._is_known):
            if not self._is_known(term):
                self._visit(term)

    def _is_known(self, term: Term) -> bool:
        return term in self._normal or term in self._polynomials

    def _visit(self, term: Term) -> None:
        if term.operator == "+":
            self._polynomials[term] = _sum([self._known(argument) for argument in term.arguments])
        elif term.operator == "*" and _is_small_product(*(factors := [self._known(a) for a in term.arguments])):
            self._polynomials[term] = _product(*factors)
        elif term.operator == "/" and (type(term.arguments[0]) is Term or term.arguments[0] != 1):
            inverse = _atom(divide(1, self._term(term.arguments[1])))
            self._polynomials[term] = _product(self._known(term.arguments[0]), inverse)
        elif term.operator in ("<", "="):
            left, right = (self._known(argument) for argument in term.arguments)
            gap = _sum([left, _product(right, {(): -1})])
            constant = -gap.pop((), 0)
            self._normal[term] = (less if term.operator == "<" else equals)(as_term(gap), constant)
        else:
            self._normal[term] = rebuild(term.operator, map(self._term, term.arguments)) if term.arguments else term

    def _known(self, value: Scalar) -> Polynomial:
        if type(value) is Term and value in self._polynomials:
            return self._polynomials[value]
        return _atom(self._term(value))

    def _term(self, value: Scalar) -> Scalar:
        if type(value) is not Term:
            return value
        if value not in self._normal:
            self._normal[value] = as_term(self._polynomials[value])
        return self._normal[value]


def _atom(value: Scalar) -> Polynomial:
    return {(value,): 1} if type(value) is Term else {(): value} if value else {}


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


def _ages(monomial: Monomial) -> list[int]:
    return [factor.number for factor in monomial]


def as_term(polynomial: Polynomial) -> Scalar:
    monomials = sorted(polynomial, key=_ages)
    return add(*(multiply(reduce(multiply, monomial, 1), polynomial[monomial]) for monomial in monomials))


def difference(a: Scalar, b: Scalar) -> Scalar:
    """a − b, without the summands that they share. Nothing is multiplied out."""
    factors: dict[Scalar, Any] = defaultdict(int)
    factors[a] += 1
    factors[b] -= 1
    for term in reversed(subterms(a, b, opaque=lambda it: not _is_linear(it))):
        if _is_linear(term) and (factor := factors.pop(term, 0)):
            *summands, scale = term.arguments if term.operator == "*" else (*term.arguments, 1)
            scale = lowest_terms(factor * scale)
            for summand in summands:
                factors[summand] += scale
    return add(*(multiply(value, factor) for value, factor in factors.items() if factor))


def _is_linear(term: Term) -> bool:
    return term.operator == "+" or (term.operator == "*" and not is_nonlinear(term))


def without_sums(root: Scalar) -> Scalar:
    """With a variable for each long sum in an argument of a function or a comparison, and for its multiples.

    What is true of the result for all values is true of the root. The variables are the same from call to call.
    """
    normalise, sums, known = Normaliser(), dict[Scalar, Term](), dict[Term, Scalar]()

    def shortened(value: Scalar) -> Scalar:
        if len(polynomial := normalise.polynomial(value)) < 2:
            return as_term(polynomial)
        shared = reduce(Counter.__and__, map(Counter, polynomial))
        rests = {tuple((Counter(monomial) - shared).elements()): factor for monomial, factor in polynomial.items()}
        lead = Fraction(rests[min(rests, key=_ages)])
        primitive = as_term({rest: lowest_terms(factor / lead) for rest, factor in rests.items()})
        return reduce(multiply, shared.elements(), sums.setdefault(primitive, _stand_in(len(sums)))) * lead

    def is_cut(term: Term) -> bool:
        is_plain = (not _calls(it) for it in term.arguments)
        return term.operator in ("<", "exp", "sigmoid", "tanh") and all(is_plain)

    for term in filter(is_cut, subterms(root, opaque=is_cut)):
        if term.operator == "<":
            known[term] = less(shortened(term.arguments[0] - term.arguments[1]), 0)
        else:
            known[term] = rebuild(term.operator, [shortened(term.arguments[0])])
    return Substitution(known)(root)


def _calls(value: Scalar) -> bool:
    return any(term.operator in ("exp", "sigmoid", "tanh") for term in subterms(value))


@cache
def _stand_in(_: int) -> Term:
    return variable(REAL)


def best_split(formula: Formula) -> Term | None:
    """The condition whose cases make the most products simpler."""
    products = (term for term in subterms(formula) if is_nonlinear(term) and term.operator == "*")
    counts = Counter(condition for product in products for condition in _conditions(product))
    return max(counts, key=counts.__getitem__, default=None)


def _conditions(product: Term) -> list[Term]:
    factors = subterms(product, opaque=lambda term: term.operator != "*")
    return list(dict.fromkeys(it.arguments[0] for it in factors if it.operator == "ite" and it.sort is not BOOL))
