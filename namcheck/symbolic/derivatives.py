"""Reverse differentiation of terms. At a kink it follows the conventions of `asm.slopes`, which judges it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container

from .terms import REAL, Scalar, Term, add, divide, ite, multiply, negate, subterms

SLOPES: dict[str, Callable[[Scalar, Term], Scalar]] = {  # from the argument and the result
    "sqrt": lambda _, y: divide(1, 2 * y),
    "exp": lambda _, y: y,
    "log": lambda x, _: divide(1, x),
    "tanh": lambda _, y: 1 - y * y,
    "sigmoid": lambda _, y: y * (1 - y),
    "abs": lambda x, _: ite(x > 0, 1, ite(x < 0, -1, 0)),
}


def differentiate(total: Scalar, variables: Container[Term]) -> tuple[dict[Term, Scalar], set[Term]]:
    """The slope of the total by each of the variables that it depends on, and all the terms that it is made of."""
    terms, varying = subterms(total), set[Term]()
    for term in terms:
        if term.sort is REAL and (term in variables or not varying.isdisjoint(term.arguments)):
            varying.add(term)
    parts: dict[Term, list[Scalar]] = defaultdict(list, {total: [1]} if total in varying else {})
    slopes = {}
    for term in reversed(terms):
        if found := parts.pop(term, None):
            slope = add(*found) if len(found) > 1 else found[0]
            if not term.arguments:
                slopes[term] = slope
                continue
            for argument, factor in _partial_slopes(term):
                if argument in varying:
                    parts[argument].append(multiply(slope, factor))
    return slopes, set(terms)


def _partial_slopes(term: Term) -> list[tuple[Scalar, Scalar]]:
    match term.operator, term.arguments:
        case "*", (a, b):
            return [(a, b), (b, a)]
        case "+", summands:
            return [(summand, 1) for summand in summands]
        case "/", (a, b):
            return [(a, divide(1, b)), (b, -divide(term, b))]
        case "ite", (condition, a, b):
            pass
        case "min" | "max", (a, b):
            condition = negate(b < a if term.operator == "min" else a < b)
        case _:
            return [(term.arguments[0], SLOPES[term.operator](term.arguments[0], term))]
    return [(a, ite(condition, 1, 0)), (b, ite(condition, 0, 1))]
