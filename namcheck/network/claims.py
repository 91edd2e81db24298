"""What is claimed of a network's inputs `X(i)` and outputs `Y(j)`, as unchecked syntax for an invariant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..asm.source import Span
from ..asm.syntax import Apply, Expression, Operation
from .vnnlib import Query

PORTS = ("answered", "X", "Y")  # what a spec defines, for such a claim to be made of it


def never(query: Query) -> Expression:
    """That no answer of the network meets all the assertions."""
    span = query.assertions[0].span.to(query.assertions[-1].span)
    return _once_answered(Operation("not", (flat(Operation("and", tuple(query.assertions), span=span)),), span=span))


def _once_answered(claim: Expression) -> Expression:
    return Operation("implies", (Apply("answered", span=claim.span), claim), span=claim.span)


def flat(condition: Expression) -> Expression:
    """With `all` and `any` of lists, since a chain of a thousand `and`s would nest a thousand deep."""
    match condition:
        case Operation("and" | "or", operands):
            return _folded("all" if condition.operator == "and" else "any", list(map(flat, operands)), condition.span)
        case Operation("not", (operand,)):
            return replace(condition, operands=(flat(operand),))
    return condition


def _folded(fold: str, operands: Sequence[Expression], span: Span) -> Expression:
    if len(operands) == 1:
        return operands[0]
    return Apply(fold, (Operation("list", tuple(operands), span=span),), span=span)
