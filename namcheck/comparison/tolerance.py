"""Loosening the equations of a relation."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import reduce

from ..asm.arithmetic import lowest_terms
from ..asm.syntax import (
    Binder,
    Comprehension,
    Conditional,
    Expression,
    LetIn,
    Literal,
    Operation,
    Variable,
    binders,
    descendants,
)
from ..asm.types import BOOL, INT, REAL, ListOf, Record, is_number
from ..language.signatures import typed_operation
from .reading import sides_in
from .sides import LETTERS


class Tolerance:
    """It applies to each `==` that the relation asserts and that reads both sides. One that is only tested, as in a
    premise, a filter or under `not`, stays exact.
    """

    def __init__(self, bound: Fraction) -> None:
        self.bound, self.used = Literal(lowest_terms(bound), type=REAL), False

    def loosen(self, claim: Expression, bound: dict[str, set[str]]) -> Expression:
        """`bound` gives the sides that each local name stands for."""
        match claim:
            case Operation("and" | "or", parts):
                return replace(claim, operands=tuple(self.loosen(part, bound) for part in parts))
            case Operation("implies", (premise, conclusion)):
                return replace(claim, operands=(premise, self.loosen(conclusion, bound)))
            case Comprehension("all" | "any", element, clauses):
                for binder in binders(clauses):
                    bound = bound | {binder.name: _sides(binder.collection, bound)}
                return replace(claim, element=self.loosen(element, bound))
            case LetIn(name, value, body):
                return replace(claim, body=self.loosen(body, bound | {name: _sides(value, bound)}))
            case Conditional(arms, otherwise):
                arms = tuple((test, self.loosen(arm, bound)) for test, arm in arms)
                return replace(claim, arms=arms, otherwise=self.loosen(otherwise, bound))
            case Operation("==", (left, right)) if _sides(claim, bound) == set(LETTERS):
                return self._close(left, right, claim, depth=0)
        return claim

    def _close(self, left: Expression, right: Expression, equation: Expression, depth: int) -> Expression:
        def op(operator: str, *operands: Expression) -> Expression:
            return typed_operation(operator, list(operands), equation.span)

        if is_number(left.type) and is_number(right.type):
            self.used, near = True, [op("<=", op("abs", op("-", left, right)), self.bound)]
        elif isinstance(left.type, ListOf) and isinstance(right.type, ListOf):
            place = Variable(f"<place {depth}>", type=INT)
            places = op("..", Literal(0, type=INT), op("-", op("size", left), Literal(1, type=INT)))
            items = self._close(op("index", left, place), op("index", right, place), equation, depth + 1)
            each = Comprehension("all", items, (Binder(place.name, places),), type=BOOL, span=equation.span)
            near = [op("==", op("size", left), op("size", right)), each]
        elif isinstance(left.type, Record) and isinstance(right.type, Record):
            fields = (
                [Operation("field", (it, Literal(number, type=INT)), type=type) for it in (left, right)]
                for number, (_, type) in enumerate(left.type.fields)
            )
            near = [self._close(ours, theirs, equation, depth) for ours, theirs in fields]
        else:
            return op("==", left, right)
        defined = [op("!=", it, Literal(None)) for it in (left, right)]
        return op("or", op("==", left, right), reduce(lambda p, q: op("and", p, q), [*defined, *near]))


def _sides(expression: Expression, bound: dict[str, set[str]]) -> set[str]:
    variables = (node.name for node in descendants(expression) if isinstance(node, Variable))
    return sides_in(expression).union(*(bound.get(name, ()) for name in variables))
