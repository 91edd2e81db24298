"""Values for variables: evaluating terms under them exactly, guessing them, and making them small."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from ..asm.arithmetic import EXACT, lowest_terms
from ..asm.exact import Real, Undecided
from .terms import BOOL, FUNCTION_BOUNDS, INT, REAL, Formula, Scalar, Term, as_atom, conjuncts, in_domain, subterms

_UNDECIDED: Any = object()
_SHRINK_WORK = 150_000  # terms evaluated
# In order of simplicity. For a real, 1 comes before 0, which would blank out every product that it is in.
_SMALL = {
    INT: (0, 1, 2, -1, 3, -2, 4, 5, 10),
    REAL: (1, 2, 0, -1, 3, -2, Fraction(1, 2), Fraction(-1, 2), 4, 5, 10, -10),
}

_MEANINGS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "<": operator.lt,
    "=": operator.eq,
    "*": operator.mul,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "+": lambda *values: sum(values),
    "/": lambda a, b: EXACT.divide(a, b) if b != 0 else 0,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
}


class Model:
    """A variable without a value takes a simple one."""

    def __init__(self, assignment: Mapping[Term, Any]) -> None:
        self.assignment = dict(assignment)
        self._values = dict(assignment)

    def value(self, root: Scalar) -> Any:
        """Raises `Undecided` if the value rests on a comparison that exact arithmetic cannot settle."""
        if type(root) is not Term:
            return root
        if root not in self._values:
            self._evaluate(subterms(root, opaque=self._values.__contains__))
        if self._values[root] is _UNDECIDED:
            raise Undecided("a value in the solver's model cannot be worked out exactly")
        return self._values[root]

    def rationals(self, roots: list[Scalar]) -> list[Scalar] | None:
        """Their values, if all are rational."""
        try:
            values = [self.value(root) for root in roots]
        except Undecided:
            return None
        return values if all(isinstance(value, int | Fraction) for value in values) else None

    def satisfies(self, formula: Formula, terms: list[Term] | None = None) -> bool:
        self._evaluate(terms or subterms(formula))
        return formula is True or (type(formula) is Term and self._values[formula] is True)

    def _evaluate(self, terms: Iterable[Term]) -> None:
        values = self._values
        for term in terms:
            if term not in values:
                try:
                    values[term] = _meaning(term, [values[a] if type(a) is Term else a for a in term.arguments])
                except Undecided:
                    values[term] = _UNDECIDED


def _meaning(term: Term, arguments: list[Any]) -> Any:
    name = term.operator
    if name == "variable":
        return (
            False
            if term.sort is BOOL
            else 1
            if term.sort is REAL and term.high > 1 > term.low
            else min(max(0, term.low), term.high)
        )
    if name == "ite":
        return _UNDECIDED if arguments[0] is _UNDECIDED else arguments[1 if arguments[0] else 2]
    if name in ("and", "or") and any(argument is (name == "or") for argument in arguments):
        return name == "or"
    if any(argument is _UNDECIDED for argument in arguments):
        return _UNDECIDED
    if name in FUNCTION_BOUNDS:
        return EXACT.functions[name](arguments[0]) if in_domain(name, arguments[0]) else 0
    return name == "and" if name in ("and", "or") else _MEANINGS[name](*arguments)


def admits(variable: Term, value: Any) -> bool:
    if variable.sort is INT:
        return isinstance(value, int) and bool(variable.low <= value <= variable.high)
    return bool(variable.low <= value < variable.high)


def box(formula: Formula) -> dict[Term, tuple[Any, Any]]:
    """The bounds that the formula plainly puts on its variables, strict or not."""
    found: dict[Term, tuple[Any, Any]] = {}

    def at_most(a: Scalar, b: Scalar) -> None:
        for term, low, high in ((a, -math.inf, b), (b, a, math.inf)):
            if type(term) is Term and Term not in (type(low), type(high)):
                if term.operator == "abs":
                    term, low = term.arguments[0], -high
                old_low, old_high = found.get(term, (term.low, term.high))
                found[term] = max(low, old_low), min(high, old_high)

    for literal in conjuncts(formula):
        atom, truth = as_atom(literal)
        if atom.operator == "<":
            at_most(*(atom.arguments if truth else atom.arguments[::-1]))
        elif literal.operator == "=":
            at_most(*literal.arguments)
            at_most(*literal.arguments[::-1])
    return found


def guess(variable: Term, limits: tuple[Any, Any], pool: tuple[Any, ...], draw: random.Random) -> Any:
    """A value from the pool or, if that breaks the limits, a simple one within them."""
    low, high = limits
    value = draw.choice(pool)
    if not low < value < high:
        step = Fraction(draw.randint(1, 7), 8)
        value = (
            high - abs(value) - step
            if low == -math.inf
            else low + (abs(value) + step if high == math.inf else (high - low) * step)
        )
    value = math.floor(value) if variable.sort is INT else lowest_terms(value)
    return value if admits(variable, value) else Model({}).value(variable)


def shrink(formula: Formula, model: Model) -> Model:
    """A model of the formula with simpler numbers, changed one at a time."""
    terms = subterms(formula)
    tries = _SHRINK_WORK // (len(terms) + 1)
    for variable in (term for term in terms if term.operator == "variable" and term.sort is not BOOL):
        for simpler in _simpler(model.value(variable), _SMALL[variable.sort]):
            if (tries := tries - 1) < 0:
                return model
            if admits(variable, simpler) and (new := Model(model.assignment | {variable: simpler})).satisfies(
                formula, terms
            ):
                model = new
                break
    return model


def _simpler(value: Any, small: tuple[Any, ...]) -> tuple[Any, ...]:
    if not isinstance(value, Real) and value in small:
        return small[: small.index(value)]
    near = Fraction(float(value)) if isinstance(value, Real) else Fraction(value)
    rounded = [
        lowest_terms(Fraction(way(near * scale), scale))
        for scale in (1, 10, 100, 10**4)
        for way in (math.floor, math.ceil)
    ]
    return (*small, *dict.fromkeys(rounded))
