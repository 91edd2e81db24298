"""Proofs that a small term is zero wherever some conditions hold: by normal forms, by cases, by sympy, and by z3."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache

from ..asm.arithmetic import differ
from ..asm.exact import Undecided
from .models import Model, box, guess
from .polynomials import Normaliser, as_term
from .solver import may_hold, solve
from .sympy_backend import SMOOTH, is_identically_zero
from .terms import (
    BOOL,
    FUNCTION_BOUNDS,
    REAL,
    Formula,
    Scalar,
    Substitution,
    Term,
    as_atom,
    conjoin,
    conjuncts,
    equals,
    in_domain,
    ite,
    negate,
    rebuild,
    subterms,
)
from .z3_backend import NoModel

_MAX_CASES = 512
_SECONDS = 2.0
_GUESSES = 6
_GENERIC = tuple(Fraction(n, 7) for n in (-9, -5, -3, -1, 2, 4, 6, 11))


@cache
def is_positive(value: Scalar) -> bool:
    """By its form alone."""
    if type(value) is not Term:
        return bool(value > 0)
    if value.operator in ("+", "*", "/", "sqrt"):
        return all(is_positive(argument) for argument in value.arguments)
    return value.operator in ("exp", "sigmoid") or (value.sort is not BOOL and value.low > 0)


@cache
def is_never_negative(value: Scalar) -> bool:
    """By its form, once its positive divisors are multiplied away. That orders the partial sums of a softmax."""
    normalise = Normaliser()
    polynomial = normalise.polynomial(value)
    for inverse in {it for monomial in polynomial for it in monomial if it.operator == "/" and is_positive(it)}:
        if inverse.arguments[0] != 1 or any(monomial.count(inverse) > 1 for monomial in polynomial):
            return False
        over = {tuple(it for it in them if it is not inverse): n for them, n in polynomial.items() if inverse in them}
        rest = {monomial: n for monomial, n in polynomial.items() if inverse not in monomial}
        polynomial = normalise.polynomial(as_term(over) + as_term(rest) * inverse.arguments[1])
    return all(n > 0 and all(map(is_positive, monomial)) for monomial, n in polynomial.items())


@cache
def vanishes(term: Scalar, known: Formula = True) -> bool | None:
    """False if it is not zero at some ordinary point, and None if it seems to be zero and yet no proof is found."""
    normal = Normaliser()(term)
    if type(normal) is not Term and normal == 0:
        return True
    if _has_counterexample(term, known):
        return False
    return _by_cases(_with_cases(normal), _with_cases(known), iter(range(1, _MAX_CASES))) or None


def _has_counterexample(term: Scalar, known: Formula) -> bool:
    """A look at a few points, which spares the dearer methods most claims that are false."""
    limits, draw = box(known), random.Random(0)

    def value(variable: Term) -> Scalar:
        if variable.sort is BOOL:
            return draw.random() < 0.5
        return guess(variable, limits.get(variable, (variable.low, variable.high)), _GENERIC, draw)

    variables = [it for it in subterms(term, known) if it.operator == "variable"]
    for model in (Model({it: value(it) for it in variables}) for _ in range(_GUESSES)):
        with suppress(Undecided):
            if model.satisfies(known) and differ(model.value(term), 0):
                return True
    return False


_AS_CASES: dict[str, Callable[..., Scalar]] = {
    "min": lambda a, b: ite(b < a, b, a),
    "max": lambda a, b: ite(a < b, b, a),
    "abs": lambda a: ite(a < 0, -a, a),
}


def _with_cases(root: Scalar) -> Scalar:
    """With every kink as an `ite`."""
    known: dict[Scalar, Scalar] = {}
    for term in subterms(root):
        arguments = [known[it] if type(it) is Term else it for it in term.arguments]
        spelt = _AS_CASES.get(term.operator)
        known[term] = spelt(*arguments) if spelt else rebuild(term.operator, arguments) if arguments else term
    return known[root] if type(root) is Term else root


def _by_cases(term: Scalar, known: Formula, budget: Iterator[int]) -> bool:
    normalise, solved = Normaliser(), solutions(known)
    term, known = normalise(solved(term)), normalise(solved(known))
    if known is False or (type(term) is not Term and term == 0):
        return True
    if not next(budget, 0):
        return False
    smooth = subterms(term, opaque=lambda part: part.operator not in SMOOTH)
    beyond_polynomials = [part for part in smooth if part.operator in ("/", *FUNCTION_BOUNDS)]
    is_regular = (_is_regular(part, known) for part in beyond_polynomials)
    if beyond_polynomials and is_identically_zero(term, is_positive) and all(is_regular):
        return True
    condition = next((part.arguments[0] for part in subterms(term) if part.operator == "ite"), None)
    if condition is None:
        return solve(conjoin(known, negate(equals(term, 0))), _SECONDS) is NoModel.IMPOSSIBLE
    for truth, literal in ((True, condition), (False, negate(condition))):
        taken = Substitution({condition: truth})
        case = conjoin(taken(known), literal)
        if may_hold(case) and not _by_cases(taken(term), case, budget):
            return False
    return True


def _is_regular(part: Term, known: Formula) -> bool:
    """Whether it is away from the points at which our total operators differ from those of algebra."""
    argument = part.arguments[-1]
    if is_positive(argument):
        return True
    irregular = equals(argument, 0) if part.operator == "/" else negate(in_domain(part.operator, argument))
    return solve(conjoin(known, irregular), _SECONDS) is NoModel.IMPOSSIBLE


def solutions(known: Formula) -> Substitution:
    """Replaces the variables that linear equations among the conditions determine."""
    solved: dict[Term, Scalar] = {}
    used: set[Term] = set()  # in the solutions
    for left, right in _equations(known):
        earlier = Substitution({it: solved[it] for it in subterms(left, right) if it in solved})
        polynomial = Normaliser().polynomial(earlier(left - right))
        if not all(len(monomial) < 2 and not any(it.arguments for it in monomial) for monomial in polynomial):
            continue
        whole = len(polynomial.keys() - {()}) == 1 and all(type(it) is int for it in (right, *polynomial.values()))
        variables = [it for monomial in polynomial for it in monomial if it.sort is REAL or whole]
        if variables:
            variable = max(variables, key=lambda it: it.number)
            factor = Fraction(-polynomial.pop((variable,)))
            value = as_term({monomial: coefficient / factor for monomial, coefficient in polynomial.items()})
            if variable in used:
                solved = dict(zip(solved, map(Substitution({variable: value}), solved.values()), strict=True))
            solved[variable] = value
            used.update(*polynomial)
    return Substitution(solved)


def real_solutions(known: Formula) -> Substitution:
    """Equations between ints mostly say which choice was made, and are not worth a walk through a large term."""
    return solutions(conjoin(*(it for it in conjuncts(known) if it.operator == "=" and it.arguments[0].sort is REAL)))


def _equations(known: Formula) -> Iterator[tuple[Scalar, Scalar]]:
    literals = [as_atom(literal) for literal in conjuncts(known)]
    yield from (atom.arguments for atom, truth in literals if truth and atom.operator == "=")
    # A case that lies between two strict ones, as x does where neither x < 0 nor -x < 0.
    normalise, bounds = Normaliser(), set[Scalar]()
    for atom in (atom for atom, truth in literals if not truth and atom.operator == "<"):
        left, right = atom.arguments
        if (opposite := normalise(right - left)) in bounds:
            yield opposite, 0
        bounds.add(normalise(left - right))
