"""Terms as a circuit: units that each apply one function to linear forms of earlier units. All of it is exact."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from ..symbolic.terms import INT, Scalar, Term, Unsupported, sort_of, subterms
from .functions import CURVES, FLOOR, IDENTITY, INVERSE, PRODUCT, RELU, SQUARE, STEP, Function

Form: TypeAlias = dict[int, Any]  # a rational factor for each unit; never changed once it is made

ONE = -1  # stands in a form for the constant 1
_DENSE = 4  # a sum of more than so many forms, each longer than this, is not multiplied out


class Unit(NamedTuple):
    function: Function
    operands: tuple[Form, ...]
    depth: int


def combine(*parts: tuple[Form, Any]) -> Form:
    """The sum of some forms, each times its factor."""
    total: Form = {}
    for form, factor in parts:
        if not total and factor == 1:
            total = dict(form)
            continue
        for unit, weight in form.items():
            part = factor if weight == 1 else weight * factor
            total[unit] = part = total[unit] + part if unit in total else part
            if not part:
                del total[unit]
    return total


def difference(a: Form, b: Form) -> Form:
    return combine((a, 1), (b, -1))


def constant(value: Any) -> Form:
    return {ONE: value} if value else {}


class Circuit:
    """It grows as terms are asked for, so formulas about one network share the work. A truth value is 0 or 1."""

    def __init__(self) -> None:
        self.units: list[Unit] = []
        self.variables: dict[int, Term] = {}
        self._forms: dict[Term, Form] = {}

    def form(self, root: Scalar) -> Form:
        if type(root) is Term and root not in self._forms:
            for term in subterms(root, opaque=self._forms.__contains__):
                # Most terms of a network are weighted inputs, which their sums take in directly.
                if not _is_scaled(term) and term not in self._forms:
                    self._forms[term] = self._translate(term)
        return self._known(root)

    def maximum(self, a: Form, b: Form) -> Form:
        a, b = sorted((a, b), key=len)
        return combine((a, 1), (self._unit(RELU, difference(b, a)), 1))

    def minimum(self, a: Form, b: Form) -> Form:
        a, b = sorted((a, b), key=len)
        return difference(a, self._unit(RELU, difference(a, b)))

    def _known(self, value: Scalar) -> Form:
        if type(value) is not Term:
            return constant(+value)
        return self._sum([value]) if _is_scaled(value) else self._forms[value]

    def _sum(self, values: Iterable[Scalar]) -> Form:
        forms, parts, long = self._forms, [], []
        for value in values:
            if type(value) is not Term:
                parts.append(({ONE: 1}, value))
                continue
            term, factor = value.arguments if _is_scaled(value) else (value, 1)
            if len(forms[term]) > _DENSE:
                long.append((len(parts), term))
            parts.append((forms[term], factor))
        for place, term in long if len(long) > _DENSE else ():
            forms[term] = self._unit(IDENTITY, forms[term])
            parts[place] = forms[term], parts[place][1]
        return combine(*parts)

    def _unit(self, function: Function, *operands: Form) -> Form:
        units = self.units
        depth = max((units[unit].depth for form in operands for unit in form if unit != ONE), default=0)
        units.append(Unit(function, operands, depth + 1 if operands else 0))
        return {len(units) - 1: 1}

    def _translate(self, term: Term) -> Form:
        if term.operator == "+":
            return self._sum(term.arguments)
        forms = [self._known(argument) for argument in term.arguments]
        match term.operator, forms:
            case "variable", _:
                self.variables[len(self.units)] = term
                return self._unit(IDENTITY)
            case "max", [a, b]:
                return self.maximum(a, b)
            case "min", [a, b]:
                return self.minimum(a, b)
            case "abs", [a]:
                return combine((self._unit(RELU, a), 2), (a, -1))
            case "*", [a, b]:
                return self._product(a, b)
            case "/", [a, b]:
                return self._product(a, self._unit(INVERSE, b))
            case "floor", [a]:
                return self._unit(FLOOR, a)
            case "//" | "%", [a, b] if b.keys() == {ONE}:
                gap = constant(_gap(term) if b[ONE] > 0 else 0)
                quotient = self._unit(FLOOR, combine((a, Fraction(1, b[ONE])), (gap, Fraction(1, b[ONE]))))
                return quotient if term.operator == "//" else combine((a, 1), (quotient, -b[ONE]))
            case "ite", [truth, a, b]:
                return combine((b, 1), (self._where(term.arguments[0], truth, difference(a, b)), 1))
            case "<", [a, b]:
                return self._less(term, a, b)
            case "=", [a, b]:
                return reduce(difference, (self._less(term, a, b), self._less(term, b, a)), constant(1))
            case "not", [a]:
                return difference(constant(1), a)
            case "and", _:
                return self._unit(RELU, combine(*((form, 1) for form in forms), (constant(1), 1 - len(forms))))
            case "or", _:
                return self.minimum(constant(1), combine(*((form, 1) for form in forms)))
            case "sqrt", [a]:
                return self._unit(CURVES["sqrt"], self._unit(RELU, a))
            case name, [a] if name in CURVES:
                return self._unit(CURVES[name], a)
        raise Unsupported(f"bounds cannot follow `{term.operator}` here")

    def _less(self, comparison: Term, a: Form, b: Form) -> Form:
        return self._unit(STEP, combine((b, 1), (a, -1), (constant(_gap(comparison)), -1)))

    def _product(self, a: Form, b: Form) -> Form:
        for x, y in (a, b), (b, a):
            if x.keys() <= {ONE}:
                return combine((y, x.get(ONE, 0)))
        return self._unit(SQUARE, a) if a == b else self._unit(PRODUCT, a, b)

    def _where(self, condition: Term, truth: Form, change: Form) -> Form:
        """The change if the condition holds, and else 0. One that sets in without a jump is a relu."""
        if condition.operator == "<":
            excess = difference(*map(self._known, condition.arguments[::-1]))
            if excess and change.keys() == excess.keys():
                unit = next(iter(excess))
                ratio = Fraction(change[unit]) / excess[unit]
                if change == combine((excess, ratio)):
                    return combine((self._unit(RELU, excess), ratio))
        return self._product(truth, change)


def on_integers(term: Term) -> bool:
    return all(sort_of(argument) is INT for argument in term.arguments)


def _gap(term: Term) -> Any:
    """On integers, a jump is moved to halfway between two of them, where rounding cannot blur it."""
    return Fraction(on_integers(term), 2)


def _is_scaled(term: Term) -> bool:
    return term.operator == "*" and type(term.arguments[1]) is not Term
