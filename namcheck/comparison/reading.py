"""Expressions about both sides, in which `a.w` is the first spec's `w`."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterator
from dataclasses import replace

from ..asm.machine import Machine, Parameter
from ..asm.source import InputError, Source, Span, suggest
from ..asm.syntax import Apply, Binder, Comprehension, Expression, Literal, Operation, descendants
from ..asm.types import BOOL, Type, is_finite, set_of
from ..language.check_expressions import ExpressionChecker, Scope
from ..language.parse_expressions import ExpressionParser
from ..language.signatures import BUILT_IN_FUNCTIONS
from ..language.tokens import Token
from .renaming import Renamer
from .sides import LETTERS, A, split_name


def parse(origin: str, text: str) -> Expression:
    parser, tokens = ExpressionParser(Source(origin, text)), list[Token]()
    for token in parser.tokens:
        before = [it.text for it in tokens[-3:]]
        if token.kind == "name" and before[-2:] in ([it, "."] for it in LETTERS) and before[:-2] != ["."]:
            letter = tokens[-2]
            tokens[-2:] = [letter._replace(text=f"{letter.text}.{token.text}", span=letter.span.to(token.span))]
        else:
            tokens.append(token)
    parser.tokens = tokens
    expression = parser.expression()
    if parser.ahead.kind != "end":
        raise parser.unexpected("nothing more", "give one expression")
    return expression


def conjuncts(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Operation) and expression.operator == "and":
        for operand in expression.operands:
            yield from conjuncts(operand)
    else:
        yield expression


def names_in(*expressions: Expression) -> set[str]:
    return {node.name for node in descendants(*expressions) if isinstance(node, Apply)}


def sides_in(*expressions: Expression) -> set[str]:
    return {split_name(name)[0] for name in names_in(*expressions)} - {""}


def members(type: Type) -> Expression:
    return Operation("members", (), type=set_of(type))


def for_all(parameters: tuple[Parameter, ...], condition: Expression) -> Expression:
    clauses = tuple(Binder(it.name, members(it.type)) for it in parameters)
    return Comprehension("all", condition, clauses, type=BOOL, span=condition.span) if clauses else condition


class Reader(ExpressionChecker):
    """A name without a letter is that of the side being read or, failing one, means the same on both.

    A function that is named without its arguments is read at `implicit`, which the caller must bind.
    """

    def __init__(self, machine: Machine, renamers: dict[str, Renamer]) -> None:
        names = copy.copy(renamers[A].side.setup.checker.names)
        names.machine, names.types, names.members = machine, {}, {}
        for letter, renamer in renamers.items():
            own = renamer.side.setup.checker.names
            names.types |= {f"{letter}.{name}": renamer.type(type) for name, type in own.types.items()}
            names.members |= {f"{letter}.{name}": renamer.copy(member) for name, member in own.members.items()}
        super().__init__(names)
        self.renamers, self.unit_named = renamers, self._unit_named
        self.letter = ""
        self.implicit: tuple[Parameter, ...] = ()
        self._locations: Hashable = ()

    def read(self, written: Expression, letter: str = "", type: Type | None = None) -> Expression:
        self.letter, self.implicit = letter, ()
        expression = self.expect(written, type, {}) if type else self.check(written, {})
        for node in descendants(expression):
            if isinstance(node, Apply) and node.primed:
                raise InputError("a comparison is about one state, so it has no primes", node.span, "remove it")
        return expression

    def condition(self, written: Expression, letter: str = "") -> Expression:
        condition = self.read(written, letter, BOOL)
        if not all(is_finite(parameter.type) for parameter in self.implicit):
            raise InputError("this is about infinitely many locations", written.span, "give the arguments")
        return for_all(self.implicit, condition)

    def inferred(self, text: str, type: Type) -> Expression:
        expression = self.read(parse("inferred", text), type=type)
        if self.implicit:
            raise InputError("a function lacks its arguments")
        return expression

    def _apply(self, call: Apply, scope: Scope, whole: bool) -> Expression:
        if call.name in scope and not call.arguments:
            return super()._apply(call, scope, whole)
        call = replace(call, name=self._resolved(call))
        function = self.definitions.get(call.name)
        if function and function.parameters and not call.arguments:
            letter, name = split_name(call.name)
            locations = self.renamers[letter or A].side.locations(name)
            if self.implicit and locations != self._locations:
                message = f"`{call.name}` takes different arguments from the function before it"
                raise InputError(message, call.span, "give the arguments, as in `all(a.f(i) == b.f(i) for i in 0..3)`")
            self._locations = locations
            self.implicit = self.implicit or tuple(
                Parameter(f"<{number}>", it.type) for number, it in enumerate(function.parameters)
            )
            scope = scope | {it.name: it.type for it in self.implicit}
            call = replace(call, arguments=tuple(Apply(it.name) for it in self.implicit))
        return super()._apply(call, scope, whole)

    def _resolved(self, call: Apply) -> str:
        letter, name = split_name(call.name)
        found = {}
        for renamer in [self.renamers[letter or self.letter]] if letter or self.letter else self.renamers.values():
            own, function = f"{renamer.side.letter}.{name}", renamer.side.definitions.get(name)
            if function and (
                letter or name not in BUILT_IN_FUNCTIONS or len(call.arguments) == len(function.parameters)
            ):
                found[renamer.name(name)] = renamer.pairing.is_alike(name) or own
            elif own in self.names.types or own in self.names.members:
                found[own] = self.names.types.get(own) or self.names.members[own]  # type: ignore[assignment]
        if len(set(found.values())) > 1:
            raise InputError(f"each side has its own `{name}`", call.span, f"write `a.{name}` or `b.{name}`")
        return next(iter(found), call.name)

    def _unit_named(self, expression: Expression) -> Literal | None:
        for renamer in self.renamers.values():
            if unit := renamer.side.setup.checker.unit_named(expression):
                return renamer.copy(unit)
        return None

    def unknown(self, name: str, scope: Scope, span: Span) -> InputError:
        letter, name = split_name(name)
        sides = [it.side for it in self.renamers.values() if (letter or self.letter) in ("", it.side.letter)]
        if any(name in side.instance.machine.definitions for side in sides):
            return InputError(f"`{name}` rests on a ghost, and a comparison leaves those out", span, "use the state")
        hint = suggest(name, [*scope, *(known for side in sides for known in side.definitions)])
        lack = f"{sides[0]} has no" if len(sides) == 1 else "neither spec has a"
        return InputError(f"{lack} `{name}`", span, hint or "name the sides' functions as in `a.w == b.v`")
