"""A formula as alternatives, each a box and a conjunction of linear constraints on the units of a circuit."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache, reduce
from typing import Any, NamedTuple

from ..symbolic.terms import BOOL, REAL, Formula, Term, Unsupported, as_atom, conjoin, conjuncts, negate
from .circuit import ONE, Circuit, Form, combine, constant, difference, on_integers

_MAX_CASES = 256  # a conjunction is multiplied out only so far
_MAX_NESTING = 8


class Range(NamedTuple):
    low: Any
    high: Any
    open_below: bool = False
    open_above: bool = False

    @staticmethod
    def of(variable: Term) -> Range:
        return (
            Range(0, 1) if variable.sort is BOOL else Range(variable.low, variable.high, False, variable.sort is REAL)
        )

    def has(self, value: Any) -> bool:
        above = self.low < value if self.open_below else self.low <= value
        return bool(above and (value < self.high if self.open_above else value <= self.high))

    @property
    def is_empty(self) -> bool:
        return bool(self.low > self.high or (self.low == self.high and (self.open_below or self.open_above)))

    @property
    def is_finite(self) -> bool:
        return bool(self.low != -math.inf and self.high != math.inf)

    def at_most(self, end: Any, strict: bool) -> Range:
        tighter = end < self.high or (end == self.high and strict)
        return self._replace(high=end, open_above=strict) if tighter else self

    def at_least(self, end: Any, strict: bool) -> Range:
        tighter = end > self.low or (end == self.low and strict)
        return self._replace(low=end, open_below=strict) if tighter else self


class Constraint(NamedTuple):
    """That the form is at most 0, or below it."""

    form: Form
    strict: bool


class Case(NamedTuple):
    """It has all the models of its part of the formula. With `omitted`, which says why, it may have more."""

    box: dict[Term, Range]
    constraints: list[Constraint]
    omitted: str = ""


class Cases:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self._cubes, self._constraints, self._margin = cache(self._expand), cache(self._translate), cache(self._fold)

    def of(self, formula: Formula) -> list[Case]:
        return [case for cube in self._cubes(formula, _MAX_NESTING) if (case := self._case(cube))]

    def _expand(self, formula: Formula, nesting: int) -> list[list[Term]]:
        cubes: list[list[Term]] = [] if formula is False else [[]]
        parts = []
        for part in conjuncts(formula):
            options = _alternatives(part) if nesting else []
            parts.append((part, options, [cube for option in options for cube in self._cubes(option, nesting - 1)]))
        # Boxes come first: any other alternatives can stay one constraint, but without a box there are no bounds.
        for part, options, choices in sorted(parts, key=lambda it: bool(it[1]) and not _are_boxes(it[2])):
            if not options or len(cubes) * len(choices) > max(_MAX_CASES, len(options)):
                for cube in cubes:
                    cube.append(part)
            else:
                cubes = [cube + choice for cube in cubes for choice in choices]
        return cubes

    def _case(self, cube: list[Term]) -> Case | None:
        """None if it is plainly impossible."""
        box: dict[Term, Range] = {}
        constraints, omitted = [], ""
        for literal in dict.fromkeys(cube):
            try:
                parts = self._constraints(literal)
            except Unsupported as error:
                parts, omitted = [], str(error)
            for form, strict in parts:
                units, offset = form.keys() - {ONE}, form.get(ONE, 0)
                if not units:
                    if offset > 0 or (strict and offset == 0):
                        return None
                elif len(units) == 1 and (variable := self.circuit.variables.get(unit := units.pop())) is not None:
                    old = box.get(variable) or Range.of(variable)
                    box[variable] = _limited(old, variable, form[unit], offset, strict)
                else:
                    constraints.append(Constraint(form, strict))
        return None if any(it.is_empty for it in box.values()) else Case(box, constraints, omitted)

    def _translate(self, literal: Term) -> list[Constraint]:
        (atom, truth), form = as_atom(literal), self.circuit.form
        if atom.operator == "<":
            a, b = atom.arguments if truth else atom.arguments[::-1]
            # Both sides of an absolute value are stated, since that is how a ball about a point is written.
            sides = [a.arguments[0], -a.arguments[0]] if type(a) is Term and a.operator == "abs" else [a]
            gap = constant(int(truth and on_integers(atom)))
            return [Constraint(combine((form(side), 1), (form(b), -1), (gap, 1)), truth and not gap) for side in sides]
        if atom.operator == "=" and truth:
            a, b = map(form, atom.arguments)
            return [Constraint(difference(a, b), False), Constraint(difference(b, a), False)]
        return [Constraint(self._margin(literal, _MAX_NESTING), False)]

    def _fold(self, formula: Formula, nesting: int) -> Form:
        """A form that is at most 0 wherever the formula holds."""
        if nesting and isinstance(formula, Term):
            if len(parts := conjuncts(formula)) > 1:
                return reduce(self.circuit.maximum, (self._margin(part, nesting - 1) for part in parts))
            if options := _alternatives(formula):
                return reduce(self.circuit.minimum, (self._margin(option, nesting - 1) for option in options))
            if as_atom(formula)[0].operator in ("<", "="):
                return reduce(self.circuit.maximum, (it.form for it in self._constraints(formula)))
        return difference(constant(Fraction(1, 2)), self.circuit.form(formula))


def _alternatives(literal: Term) -> list[Formula]:
    """Those of a disjunction, however it is written; none for any other literal."""
    atom, truth = as_atom(literal)
    if atom.operator == "ite":
        test, a, b = atom.arguments
        return [conjoin(test, a if truth else negate(a)), conjoin(negate(test), b if truth else negate(b))]
    if atom.operator == "=" and not truth:
        a, b = atom.arguments
        return [a < b, b < a]
    parts = conjuncts(negate(literal))
    return [negate(part) for part in parts] if len(parts) > 1 else []


def _are_boxes(cubes: list[list[Term]]) -> bool:
    def limits_a_variable(literal: Term) -> bool:
        terms = [it for it in as_atom(literal)[0].arguments if type(it) is Term]
        return len(terms) == 1 and not terms[0].arguments

    return all(any(map(limits_a_variable, cube)) for cube in cubes)


def _limited(old: Range, variable: Term, factor: Any, offset: Any, strict: bool) -> Range:
    end = -offset if factor == 1 else offset if factor == -1 else Fraction(-offset, factor)
    if variable.sort is REAL:
        return old.at_most(end, strict) if factor > 0 else old.at_least(end, strict)
    if factor > 0:
        return old.at_most(math.ceil(end) - 1 if strict else math.floor(end), False)
    return old.at_least(math.floor(end) + 1 if strict else math.ceil(end), False)
