"""Expressions and rules. The parser builds these nodes; the checker rebuilds them with names and types resolved."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass, field, fields

from .source import NOWHERE, Span
from .types import NOTHING, Type, Value


@dataclass(eq=False)
class Node:
    span: Span = field(default=NOWHERE, kw_only=True)


@dataclass(eq=False)
class Expression(Node):
    type: Type = field(default=NOTHING, kw_only=True)


@dataclass(eq=False)
class Literal(Expression):
    value: Value


@dataclass(eq=False)
class Variable(Expression):
    name: str


@dataclass(eq=False)
class Apply(Expression):
    """A function at some arguments. `site` tells this call from the others, for the identity of draws."""

    name: str
    arguments: tuple[Expression, ...] = ()
    primed: bool = False
    site: str = ""


@dataclass(eq=False)
class Operation(Expression):
    operator: str
    operands: tuple[Expression, ...]


@dataclass(eq=False)
class Conditional(Expression):
    arms: tuple[tuple[Expression, Expression], ...]
    otherwise: Expression


@dataclass(eq=False)
class LetIn(Expression):
    name: str
    value: Expression
    body: Expression


@dataclass(eq=False)
class Draw(Expression):
    site: str


@dataclass(eq=False)
class Binder(Node):
    name: str
    collection: Expression


Clauses = tuple[Binder | Expression, ...]  # an expression among them is a filter


@dataclass(eq=False)
class Comprehension(Expression):
    """`fold` is one of all, any, sum, min, max, argmin, argmax, acyclic, set and list."""

    fold: str
    element: Expression
    clauses: Clauses


class Rule(Node):
    pass


class Mode(enum.Enum):
    ASSIGN = ":="
    INCREMENT = "+="  # the value already includes the old one; the mode only serves noLostUpdates
    ACCUMULATE = "accumulate"


@dataclass(eq=False)
class Assign(Rule):
    target: Apply
    value: Expression
    mode: Mode


@dataclass(eq=False)
class Parallel(Rule):
    rules: tuple[Rule, ...] = ()


@dataclass(eq=False)
class Sequential(Rule):
    rules: tuple[Rule, ...]


@dataclass(eq=False)
class If(Rule):
    arms: tuple[tuple[Expression, Rule], ...]
    otherwise: Rule


@dataclass(eq=False)
class Let(Rule):
    name: str
    value: Expression
    body: Rule


@dataclass(eq=False)
class Forall(Rule):
    clauses: Clauses
    body: Rule


@dataclass(eq=False)
class Choose(Rule):
    clauses: Clauses
    body: Rule
    ifnone: Rule | None
    site: str = ""


@dataclass(eq=False)
class Call(Rule):
    name: str
    arguments: tuple[Expression, ...] = ()
    site: str = ""


@dataclass(eq=False)
class Assert(Rule):
    name: str
    condition: Expression


def binders(clauses: Clauses) -> list[Binder]:
    return [clause for clause in clauses if isinstance(clause, Binder)]


def children(node: Node) -> Iterator[Node]:
    pending = [getattr(node, part.name) for part in fields(node)] if not isinstance(node, Literal) else []
    for value in pending:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            pending.extend(value)


def is_constant(node: Node) -> bool:
    return isinstance(node, Literal | Operation) and all(map(is_constant, children(node)))


def descendants(*roots: Node) -> Iterator[Node]:
    """The roots and all nodes under them."""
    pending = list(roots)
    for node in pending:
        yield node
        pending.extend(children(node))
