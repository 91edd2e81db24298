"""Interned terms over Booleans, integers and reals. Constants are plain Python values, and are folded.

Every operator is total: dividing by zero, and `sqrt` or `log` out of range, give 0. The lowering has raised an
obligation wherever that matters. Equal terms are one object, so `is` compares them; `==` is not overloaded.
"""

from __future__ import annotations

import enum
import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import inf
from operator import attrgetter
from typing import Any, TypeAlias

from ..asm.arithmetic import EXACT, lowest_terms
from ..asm.exact import Real

Scalar: TypeAlias = Any  # a Term, or a plain number
Formula: TypeAlias = "Term | bool"

_FAR = 10**30  # bounds beyond this are dropped, so that they stay cheap


class Sort(enum.StrEnum):
    BOOL = "Bool"
    INT = "Int"
    REAL = "Real"
    UNIT = "Unit"  # uninterpreted, in proofs for all networks


BOOL, INT, REAL = Sort.BOOL, Sort.INT, Sort.REAL
_numbers = itertools.count()
_interned: dict[tuple[Any, ...], Term] = {}
_fold_comparisons = True


def start_afresh(fold: bool) -> None:
    """Forgets all terms. Without `fold`, comparisons of terms are kept even where their outcome is plain, so that a
    second solver has them to check. Only for a process that has no other use for terms."""
    global _fold_comparisons
    _fold_comparisons = fold
    _interned.clear()


class Unsupported(Exception):
    """The spec needs something that cannot be encoded, so no engine can decide it."""


class Term:
    """`low` and `high` bound a number in every model. Arguments have smaller `number`s than their terms."""

    __slots__ = ("arguments", "high", "low", "number", "operator", "sort")

    def __init__(self, operator: str, arguments: tuple[Any, ...], sort: Sort, low: Any = -inf, high: Any = inf) -> None:
        self.operator, self.arguments, self.sort = operator, arguments, sort
        self.low, self.high, self.number = low, high, next(_numbers)

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value")

    def __repr__(self) -> str:
        return f"<{self.operator} {self.number}>"

    def __add__(self, other: Scalar) -> Scalar:
        return add(self, other)

    def __sub__(self, other: Scalar) -> Scalar:
        return 0 if other is self else add(self, -other)

    def __rsub__(self, other: Scalar) -> Scalar:
        return add(-self, other)

    def __mul__(self, other: Scalar) -> Scalar:
        return multiply(self, other)

    def __neg__(self) -> Scalar:
        return multiply(self, -1)

    def __lt__(self, other: Scalar) -> Formula:
        return less(self, other)

    def __gt__(self, other: Scalar) -> Formula:
        return less(other, self)

    def __le__(self, other: Scalar) -> Formula:
        return negate(less(other, self))

    def __ge__(self, other: Scalar) -> Formula:
        return negate(less(self, other))

    __radd__, __rmul__ = __add__, __mul__


def variable(sort: Sort, low: Any = -inf, high: Any = inf) -> Term:
    """An int may equal its upper bound, and a real never does: a draw lies in [0, 1)."""
    return Term("variable", (), sort, low, high)


def interned(operator: str, arguments: tuple[Any, ...], sort: Sort, low: Any = -inf, high: Any = inf) -> Term:
    key = operator, arguments
    term = _interned.get(key)
    if term is None:
        term = _interned[key] = Term(operator, arguments, sort, low, high)
    return term


def sort_of(value: Scalar) -> Sort:
    if type(value) is Term:
        return value.sort
    return BOOL if type(value) is bool else INT if value.denominator == 1 else REAL


def bounds(value: Scalar) -> tuple[Any, Any]:
    return (value.low, value.high) if type(value) is Term else (value, value)


def _near(low: Any, high: Any) -> tuple[Any, Any]:
    return -inf if low < -_FAR else min(low, _FAR), inf if high > _FAR else max(high, -_FAR)


def _common_sort(*values: Scalar) -> Sort:
    sorts = set(map(sort_of, values))
    return Sort.UNIT if Sort.UNIT in sorts else REAL if REAL in sorts else INT


_by_number = attrgetter("number")


def negate(formula: Formula) -> Formula:
    if not isinstance(formula, Term):
        return not formula
    negated: Formula = formula.arguments[0] if formula.operator == "not" else interned("not", (formula,), BOOL)
    return negated


def _connect(operator: str, decisive: bool, formulas: Iterable[Formula]) -> Formula:
    parts: set[Term] = set()
    for formula in formulas:
        if not isinstance(formula, Term):
            if formula is decisive:
                return decisive
        elif formula.operator == operator and len(formula.arguments) < 8:
            parts.update(formula.arguments)
        else:
            parts.add(formula)
    if len(parts) < 2:
        return parts.pop() if parts else not decisive
    if any(part.operator == "not" and part.arguments[0] in parts for part in parts):
        return decisive
    return interned(operator, tuple(sorted(parts, key=_by_number)), BOOL)


def conjoin(*formulas: Formula) -> Formula:
    return _connect("and", False, formulas)


def disjoin(*formulas: Formula) -> Formula:
    return _connect("or", True, formulas)


def implies(premise: Formula, conclusion: Formula) -> Formula:
    return disjoin(negate(premise), conclusion)


def as_atom(literal: Term) -> tuple[Term, bool]:
    """The term under any negation, and the value that the literal gives it."""
    return (literal.arguments[0], False) if literal.operator == "not" else (literal, True)


def conjuncts(formula: Formula) -> list[Term]:
    found, pending, seen = [], [formula], set()
    while pending:
        part = pending.pop()
        if isinstance(part, Term) and part not in seen:
            seen.add(part)
            if part.operator == "and":
                pending += part.arguments
            elif part.operator == "not" and part.arguments[0].operator == "or":
                pending += map(negate, part.arguments[0].arguments)
            else:
                found.append(part)
    return found


def ite(condition: Formula, a: Scalar, b: Scalar) -> Scalar:
    if not isinstance(condition, Term):
        return a if condition else b
    if condition.operator == "not":
        condition, a, b = condition.arguments[0], b, a
    a = a.arguments[1] if type(a) is Term and a.operator == "ite" and a.arguments[0] is condition else a
    b = b.arguments[2] if type(b) is Term and b.operator == "ite" and b.arguments[0] is condition else b
    if a is b or (type(a) is not Term and type(b) is not Term and a == b):
        return a
    if sort_of(a) is BOOL:
        if type(a) is bool:
            return disjoin(condition, b) if a else conjoin(negate(condition), b)
        if type(b) is bool:
            return disjoin(negate(condition), a) if b else conjoin(condition, a)
        return interned("ite", (condition, a, b), BOOL)
    a, b = lowest_terms(a), lowest_terms(b)
    lows, highs = zip(bounds(a), bounds(b), strict=True)
    return interned("ite", (condition, a, b), _common_sort(a, b), min(lows), max(highs))


def less(a: Scalar, b: Scalar) -> Formula:
    if not _fold_comparisons and Term in (type(a), type(b)):
        return interned("<", (lowest_terms(a), lowest_terms(b)), BOOL)
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    if a_high < b_low:
        return True
    if a is b or a_low >= b_high:
        return False
    return interned("<", (lowest_terms(a), lowest_terms(b)), BOOL)


def equals(a: Scalar, b: Scalar) -> Formula:
    if type(a) is not Term:
        a, b = b, a
    if type(a) is not Term or (a is b and (_fold_comparisons or a.sort is BOOL)):
        return bool(a == b)
    if type(b) is Term and b.number < a.number:
        a, b = b, a
    result: Formula
    if a.sort is BOOL:
        result = ite(a, b, negate(b))
    elif bounds(b)[1] < a.low or bounds(b)[0] > a.high:
        result = False
    elif a.operator == "ite" and type(b) is not Term and any(type(arm) is not Term for arm in a.arguments[1:]):
        condition, *arms = a.arguments
        result = ite(condition, equals(arms[0], b), equals(arms[1], b))
    else:
        result = interned("=", (a, lowest_terms(b)), BOOL)
    return result


def add(*values: Scalar) -> Scalar:
    constant, terms, sort = 0, [], INT
    for value in values:
        if type(value) is not Term:
            constant += value
        else:
            terms.append(value)
            if value.sort is REAL:
                sort = REAL
    if not terms:
        return constant
    if constant:
        terms.append(lowest_terms(constant))
    elif len(terms) == 1:
        return terms[0]
    if sort is REAL or constant.denominator != 1:
        return interned("+", tuple(terms), REAL)
    lows, highs = zip(*(_near(*bounds(term)) for term in terms), strict=True)
    return interned("+", tuple(terms), INT, *_near(sum(lows), sum(highs)))


def multiply(a: Scalar, b: Scalar) -> Scalar:
    """In a product, a constant comes second."""
    if type(a) is not Term:
        a, b = b, a
        if type(a) is not Term:
            return a * b
    if type(b) is Term:
        if b.number < a.number:
            a, b = b, a
        if a.sort is REAL or b.sort is REAL:
            return interned("*", (a, b), REAL, 0 if a is b else -inf)
    elif b == 0 or b == 1:
        return a if b else 0
    elif a.operator == "*" and type(a.arguments[1]) is not Term:
        return multiply(a.arguments[0], a.arguments[1] * b)
    elif a.sort is REAL or b.denominator != 1:
        return interned("*", (a, lowest_terms(b)), REAL)
    b = lowest_terms(b)
    corners = [x * y if x and y else 0 for x in _near(a.low, a.high) for y in _near(*bounds(b))]
    return interned("*", (a, b), INT, *_near(min(corners), max(corners)))


def divide(a: Scalar, b: Scalar) -> Scalar:
    if type(b) is Term:
        return interned("/", (lowest_terms(a), b), REAL)
    return lowest_terms(a * (1 / Fraction(b))) if b else 0


def floor_divide(a: Scalar, b: Scalar) -> Scalar:
    if type(b) is not Term and (b == 0 or type(a) is not Term):
        return a // b if b else 0
    if type(b) is not Term and b > 0:
        return interned("//", (a, b), INT, *(end if abs(end) == inf else end // b for end in bounds(a)))
    return interned("//", (a, b), INT)


def modulo(a: Scalar, b: Scalar) -> Scalar:
    if type(b) is not Term and (b == 0 or type(a) is not Term):
        return a % b if b else 0
    if _fold_comparisons and bounds(a)[0] >= 0 and bounds(a)[1] < bounds(b)[0]:
        return a
    low, high = bounds(b)
    return interned("%", (a, b), INT, min(0, low + 1), max(0, high - 1))


def minimum(a: Scalar, b: Scalar) -> Scalar:
    return _extreme("min", min, b < a, a, b)


def maximum(a: Scalar, b: Scalar) -> Scalar:
    return _extreme("max", max, a < b, a, b)


def _extreme(operator: str, best: Callable[..., Any], second_wins: Formula, a: Scalar, b: Scalar) -> Scalar:
    if not isinstance(second_wins, Term):
        return b if second_wins else a
    a, b = lowest_terms(a), lowest_terms(b)
    lows, highs = zip(bounds(a), bounds(b), strict=True)
    return interned(operator, (a, b), _common_sort(a, b), best(lows), best(highs))


def absolute(a: Scalar) -> Scalar:
    if type(a) is not Term:
        return abs(a)
    return interned("abs", (a,), a.sort, max(0, a.low, -a.high), max(-a.low, a.high))


def floor(a: Scalar) -> Scalar:
    if type(a) is not Term:
        return math.floor(a)
    if a.sort is INT:
        return a
    return interned("floor", (a,), INT, *(end if abs(end) == inf else math.floor(end) for end in bounds(a)))


FUNCTION_BOUNDS = {"sqrt": (0, inf), "exp": (0, inf), "log": (-inf, inf), "tanh": (-1, 1), "sigmoid": (0, 1)}


def in_domain(function: str, argument: Scalar) -> Any:
    return argument >= 0 if function == "sqrt" else argument > 0 if function == "log" else True


def apply_function(function: str, argument: Scalar) -> Scalar:
    """An irrational constant stays a term."""
    if type(argument) is not Term:
        value = EXACT.functions[function](argument) if in_domain(function, argument) else 0
        if not isinstance(value, Real):
            return value
    return interned(function, (lowest_terms(argument),), REAL, *FUNCTION_BOUNDS[function])


_CONSTRUCTORS: dict[str, Callable[..., Scalar]] = {
    **{"not": negate, "and": conjoin, "or": disjoin, "ite": ite, "<": less, "=": equals},
    **{"+": add, "*": multiply, "/": divide, "//": floor_divide, "%": modulo},
    **{"min": minimum, "max": maximum, "abs": absolute, "floor": floor},
}


def rebuild(operator: str, arguments: Iterable[Scalar]) -> Scalar:
    if callable(operator):
        return operator(*arguments)
    if operator in FUNCTION_BOUNDS:
        return apply_function(operator, *arguments)
    return _CONSTRUCTORS[operator](*arguments)


def subterms(*roots: Scalar, opaque: Callable[[Term], bool] = lambda _: False) -> list[Term]:
    """Each term under the roots once, arguments first. The walk stops at opaque terms."""
    found = {root for root in roots if type(root) is Term}
    pending = list(found)
    for term in pending:
        for argument in () if opaque(term) else term.arguments:
            if type(argument) is Term and argument not in found:
                found.add(argument)
                pending.append(argument)
    return sorted(pending, key=_by_number)


class Substitution:
    """Replaces terms, and folds what that makes constant."""

    def __init__(self, replacements: Mapping[Term, Scalar]) -> None:
        self.known = dict(replacements)

    def __call__(self, root: Scalar) -> Scalar:
        if type(root) is not Term:
            return root
        known = self.known
        for term in subterms(root, opaque=known.__contains__):
            if term not in known:
                new = [known[argument] if type(argument) is Term else argument for argument in term.arguments]
                same = all(a is b for a, b in zip(new, term.arguments, strict=True))
                known[term] = term if same else rebuild(term.operator, new)
        return known[root]


def is_nonlinear(term: Term) -> bool:
    if term.operator in ("*", "/", "//", "%"):
        return type(term.arguments[1]) is Term
    return term.operator in FUNCTION_BOUNDS
