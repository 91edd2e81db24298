"""First-order terms: uninterpreted functions and quantifiers, on top of `symbolic.terms`."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import Any

from ..symbolic.terms import (
    BOOL,
    Formula,
    Scalar,
    Sort,
    Substitution,
    Term,
    conjoin,
    equals,
    implies,
    interned,
    negate,
    subterms,
    variable,
)


class Symbol(str):
    """An uninterpreted function. As a term's operator, it also rebuilds the term."""

    domain: tuple[Sort, ...]
    sort: Sort
    bounds: tuple[Any, Any]

    def __new__(cls, name: str, domain: Iterable[Sort], sort: Sort, low: Any = -inf, high: Any = inf) -> Symbol:
        symbol = super().__new__(cls, name)
        symbol.domain, symbol.sort, symbol.bounds = tuple(domain), sort, (low, high)
        return symbol

    def __call__(self, *arguments: Scalar) -> Term:
        return interned(self, arguments, self.sort, *self.bounds)

    def __eq__(self, other: object) -> bool:
        return self is other  # a function that a spec calls `not` or `floor` is not that operator

    def __ne__(self, other: object) -> bool:
        return self is not other

    __hash__ = object.__hash__


class _Forall(str):
    def __call__(self, *arguments: Scalar) -> Formula:
        return for_all(arguments[:-1], arguments[-1])


FORALL = _Forall("forall")  # its arguments are the variables, and then the body
_free: dict[Term, tuple[Term, ...]] = {}


def free_variables(*roots: Scalar) -> tuple[Term, ...]:
    """In order of appearance. Only what a quantifier may bind is a variable here; the state is made of symbols."""
    for term in subterms(*roots, opaque=_free.__contains__):
        if term not in _free:
            inner = (it for argument in term.arguments if type(argument) is Term for it in _free[argument])
            bound = set(term.arguments[:-1]) if term.operator is FORALL else ()
            _free[term] = (
                (term,) if term.operator == "variable" else tuple(it for it in dict.fromkeys(inner) if it not in bound)
            )
    return tuple(dict.fromkeys(it for root in roots if type(root) is Term for it in _free[root]))


def for_all(variables: Iterable[Term], body: Formula) -> Formula:
    """Every sort is inhabited, so a variable that does not occur needs no quantifier."""
    occurring = set(free_variables(body))
    variables = [it for it in variables if it in occurring]
    return interned(FORALL, (*variables, body), BOOL) if variables else body


def exists(variables: Iterable[Term], body: Formula) -> Formula:
    return negate(for_all(variables, negate(body)))


def ever(body: Formula) -> Formula:
    return exists(free_variables(body), body)


def copies(variables: Iterable[Term]) -> dict[Term, Term]:
    return {it: variable(it.sort) for it in variables}


def unify(
    variables: Iterable[Term], patterns: Iterable[Scalar], values: Iterable[Scalar]
) -> tuple[Substitution, list[Term], Formula]:
    """Solves `patterns == values` for the variables that stand bare: how, which remain, and what must still hold."""
    remaining, solved, pairs = dict.fromkeys(variables), {}, []
    for pattern, value in zip(patterns, values, strict=True):
        if type(pattern) is Term and pattern in remaining:
            solved[pattern] = value
            del remaining[pattern]
        else:
            pairs.append((pattern, value))
    substitution = Substitution(solved)
    return substitution, list(remaining), conjoin(*(equals(substitution(pattern), value) for pattern, value in pairs))


class Vocabulary:
    """The symbols of one proof, and the axioms that say what each means."""

    def __init__(self) -> None:
        self.axioms: dict[str, list[Formula]] = {}
        self.legends: dict[str, tuple[str, ...]] = {}  # by symbol, what its values 0, 1, … stand for
        self._symbols: dict[object, Symbol] = {}
        self._names: dict[str, int] = {}
        self._canonical: dict[tuple[int, Sort], Term] = {}

    def symbol(
        self, key: object, name: str, domain: Iterable[Sort], sort: Sort, low: Any = -inf, high: Any = inf
    ) -> Symbol:
        """The same key gives the same symbol. As for variables, a real stays below its upper bound."""
        if key not in self._symbols:
            self._names[name] = count = self._names.get(name, 0) + 1
            symbol = self._symbols[key] = Symbol(name if count == 1 else f"{name}#{count}", domain, sort, low, high)
            self.axioms[symbol] = []
        return self._symbols[key]

    def is_defined(self, application: Term) -> bool:
        return bool(self.axioms[application.operator])

    def define(self, application: Term, fact: Formula) -> None:
        """The fact, for all values of its variables, goes into every script that has the application's symbol."""
        self.axioms[application.operator].append(for_all(free_variables(fact), fact))

    def redefine(self, application: Term, fact: Formula) -> None:
        self.axioms[application.operator].clear()
        self.define(application, fact)

    def opaque(self, name: str, about: tuple[Scalar, ...], bound: Iterable[Term], sort: Sort, low: Any = -inf) -> Term:
        """Some function of the free variables of the terms: the same one for terms that differ only in their names."""
        inner = list(bound)
        outer = [it for it in free_variables(*about) if it not in inner]
        names = {it: self._canonical.setdefault((n, it.sort), variable(it.sort)) for n, it in enumerate(outer + inner)}
        key = name, sort, len(outer), tuple(map(Substitution(names), about))
        return self.symbol(key, name, [it.sort for it in outer], sort, low)(*outer)

    def witnesses(
        self, name: str, variables: list[Term], condition: Formula, given: Iterable[Term] | None = None
    ) -> Substitution:
        """Values for the variables that meet the condition if any do. With `given`, a new choice for each of those."""
        if given is None:
            terms = [
                self.opaque(f"{name}{n or ''}", (condition,), variables, it.sort) for n, it in enumerate(variables)
            ]
        else:
            outer = [it for it in dict.fromkeys((*given, *free_variables(condition))) if it not in variables]
            terms = [
                self.symbol(object(), name, [it.sort for it in outer], chosen.sort)(*outer) for chosen in variables
            ]
        chosen = Substitution(dict(zip(variables, terms, strict=True)))
        for term in terms:
            if not self.is_defined(term):
                self.define(term, implies(condition, chosen(condition)))
        return chosen
