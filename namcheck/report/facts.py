"""Looking into an expression: which part of it fails, and on which values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..asm.evaluator import Evaluator, Frame, IllDefined
from ..asm.machine import Role
from ..asm.syntax import (
    Apply,
    Binder,
    Comprehension,
    Conditional,
    Expression,
    LetIn,
    Literal,
    Operation,
    Variable,
    binders,
    children,
)
from ..asm.types import Location
from .wording import equation

_MAX_ELEMENTS = 50  # of a comprehension, whose values are looked at


class Fact(NamedTuple):
    """`text` gives the value of `subject`, which is a variable, or a function at `location`."""

    text: str
    subject: Variable | Apply
    location: Location | None = None


def failing_part(evaluator: Evaluator, condition: Expression, frame: Frame) -> tuple[Expression, Frame]:
    """The conjunct, and the element, that makes a condition false."""
    value, part = evaluator.value, condition
    match condition:
        case Operation("and"):
            part = next(conjunct for conjunct in _conjuncts(condition) if not value(conjunct, frame))
        case Operation("implies", (_, conclusion)):
            part = conclusion
        case Conditional():
            part = _evaluated(evaluator, condition, frame)[-1]
        case LetIn(name, bound, body):
            part, frame = body, frame.bind(name, value(bound, frame), bound.type)
        case Comprehension("all", element, clauses):
            part, frame = element, next(it for it in evaluator.bindings(clauses, frame) if not value(element, it))
        case Apply(name, arguments, False) if (function := evaluator.definitions[name]).role is Role.DERIVED:
            assert isinstance(function.body, Expression)
            part, frame = function.body, frame.enter(function, [value(argument, frame) for argument in arguments])
    if part is condition or isinstance(part, Literal):
        return condition, frame
    return failing_part(evaluator, part, frame)


def _conjuncts(conjunction: Expression) -> Iterator[Expression]:
    pending = [conjunction]
    while pending:
        match pending.pop():
            case Operation("and", operands):
                pending += reversed(operands)
            case conjunct:
                yield conjunct


def _evaluated(evaluator: Evaluator, conditional: Conditional, frame: Frame) -> list[Expression]:
    """The tests that are made, and then the arm that is taken."""
    tests = []
    for test, arm in conditional.arms:
        tests.append(test)
        if evaluator.defined(test, frame):
            return [*tests, arm]
    return [*tests, conditional.otherwise]


def facts(evaluator: Evaluator, expressions: Iterable[Expression], frame: Frame) -> list[Fact]:
    """The values of the variables and functions that occur in the expressions, where they have one."""
    found: list[Fact] = []
    for expression in expressions:
        with suppress(IllDefined):
            found.extend(_facts(evaluator, expression, frame._replace(observed=False)))
    return found


def _facts(evaluator: Evaluator, expression: Expression, frame: Frame) -> Iterator[Fact]:
    instance = evaluator.instance
    match expression:
        case Variable(name) if not name.startswith("<"):  # the others stand in for a value that is shown already
            yield Fact(equation(instance, *frame.variables[name]), expression)
        case Variable(name) if expression.span.text[:1].isalpha() and name != "<element>":
            yield Fact(equation(instance, expression.span.text, *frame.variables[name][1:]), expression)
        case Apply(name, arguments, primed):
            yield from facts(evaluator, arguments, frame)
            location = name, tuple(evaluator.defined(argument, frame) for argument in arguments)
            label = instance.show_location(location).replace(name, f"{name}'" if primed else name, 1)
            yield Fact(
                equation(instance, label, evaluator.value(expression, frame), expression.type), expression, location
            )
        case Conditional():
            yield from facts(evaluator, _evaluated(evaluator, expression, frame), frame)
        case LetIn(name, bound, body):
            yield from facts(evaluator, [bound], frame)
            yield from facts(evaluator, [body], frame.bind(name, evaluator.value(bound, frame), bound.type))
        case Comprehension(_, element, clauses):
            names = {binder.name for binder in binders(clauses)}
            for position, clause in enumerate((*clauses, element)):
                part = clause.collection if isinstance(clause, Binder) else clause
                for inner in islice(evaluator.bindings(clauses[:position], frame), _MAX_ELEMENTS):
                    yield from (
                        it for it in facts(evaluator, [part], inner) if it.location or it.subject.name not in names
                    )
        case _:
            yield from facts(evaluator, (it for it in children(expression) if isinstance(it, Expression)), frame)
