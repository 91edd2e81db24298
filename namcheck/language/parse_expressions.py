"""The grammar of expressions and types. Every name is an `Apply` until the checker has looked it up."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..asm.arithmetic import lowest_terms
from ..asm.source import InputError, Span
from ..asm.syntax import Apply, Binder, Clauses, Comprehension, Conditional, Expression, LetIn, Literal, Operation
from ..asm.types import BOOL, INT, REAL
from .tokens import MAX_NESTING, Cursor, too_deep

MAX_DIGITS = 1000
MAX_CHAIN = 10_000  # operators in a row
MAX_BINDINGS = 1000  # of one `let`, each of which copies the scope

FOLDS = ("all", "any", "sum", "min", "max", "argmin", "argmax", "acyclic")
IMPLIES, OR, AND, NOT, COMPARISON, RANGE, UNION, INTERSECTION, SUM, PRODUCT, NEGATION, POWER = range(12)
_LEVELS = (
    {"implies": IMPLIES, "or": OR, "and": AND, "..": RANGE, "|": UNION, "&": INTERSECTION, "**": POWER}
    | dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in", "not"), COMPARISON)
    | dict.fromkeys(("+", "-"), SUM)
    | dict.fromkeys(("*", "/", "//", "%"), PRODUCT)
)
_NOT_VALUES = {
    **{word: f"put this `{word}` and what belongs to it in parentheses" for word in ("if", "let", "not")},
    "arbitrary": "only a first value may be `arbitrary`",
    "forall": "as a condition, write `all(p(x) for x in S)`",
    "&": "write `and`",
    "|": "write `or`",
    "+": "a number takes no plus sign",
}


class Binding(NamedTuple):
    name: str
    value: Expression


class ExpressionParser(Cursor):
    """`membership` is off in the value of a `let`, where `in` ends that value."""

    def expression(self, membership: bool = True) -> Expression:
        start = self.token.span
        with self.nested():
            if self.accept("let"):
                bindings, body = self.bindings(), self.expression(membership)
                for name, value in reversed(bindings):
                    body = LetIn(name, value, body, span=self.since(start))
                return body
            arms: list[tuple[Expression, Expression]] = []
            while self.accept("if") or (arms and self.accept("elif")):
                test = self.expression()
                self.expect("then", "write `if condition then a else b`")
                arms.append((test, self.expression()))
                if not self.at("elif"):
                    self.expect("else", "an `if` that gives a value needs both branches")
            if arms:
                return Conditional(tuple(arms), self.expression(membership), span=self.since(start))
            return self.binary(IMPLIES, membership)

    def bindings(self) -> tuple[Binding, ...]:
        bindings = self.separated(self._binding)
        if len(bindings) > MAX_BINDINGS:
            message = f"this `let` has more than the limit of {MAX_BINDINGS:,} names"
            raise InputError(message, bindings[MAX_BINDINGS].value.span, "declare some as `derived`")
        self.expect("in", "write `let x = value in ...`")
        return bindings

    def _binding(self) -> Binding:
        start = self.token.span
        closing = "}" if self.accept("{") else "]" if self.accept("[") else ""
        name = self.name().text
        if closing:
            self.expect(closing, "a pattern names the one element of a set or list")
        self.expect("=")
        value = self.expression(membership=False)
        return Binding(name, Operation("sole", (value,), span=self.since(start)) if closing else value)

    def binary(self, level: int, membership: bool = True) -> Expression:
        start = self.token.span
        if self.at("-") or (self.at("not") and level <= NOT):
            operator, inner = ("negate", NEGATION) if self.advance().text == "-" else ("not", NOT)
            with self.nested():
                left: Expression = Operation(operator, (self.binary(inner, membership),), span=self.since(start))
        else:
            left = self._postfix()
        for _ in range(MAX_CHAIN):
            binds = self._level(membership)
            if binds < level:
                return left
            if binds == COMPARISON:
                left = self._comparison(left, start, membership)
            else:
                operator = self.advance().text
                with self.nested():
                    right = self.binary(binds if binds in (IMPLIES, POWER) else binds + 1, membership)
                left = Operation(operator, (left, right), span=self.since(start))
        raise InputError(f"more than the limit of {MAX_CHAIN:,} operators in a row", start, "use `sum` or `all`")

    def _level(self, membership: bool) -> int:
        if (self.at("in") and not membership) or (self.at("not") and not self.followed_by("in")):
            return -1
        return _LEVELS.get(self.token.text, -1)

    def _comparison(self, left: Expression, start: Span, membership: bool) -> Expression:
        negated = self.accept("not")
        operator, middle_start = self.advance().text, self.token.span
        right = self.binary(RANGE, membership)
        chained = self._level(membership) == COMPARISON
        middle = stand_in(right) if chained else right
        result = Operation(operator, (left, middle), span=self.since(start))
        if negated:
            result = Operation("not", (result,), span=result.span)
        if not chained:
            return result
        with self.nested():
            rest = self._comparison(middle, middle_start, membership)
        both = Operation("and", (result, rest), span=self.since(start))
        return LetIn(stand_in(right).name, right, both, span=both.span)

    def _postfix(self) -> Expression:
        start, result = self.token.span, self._atom()
        while self.at(".", "[") and self.token.indent is None:
            if self.advance().text == ".":
                field = self.name("a field's name")
                result = Operation(".", (result, Literal(field.text, span=field.span)), span=self.since(start))
            else:
                result = Operation("index", (result, *self.enclosed(self.expression, "]")), span=self.since(start))
        return result

    def _atom(self) -> Expression:
        token = self.token
        if token.kind == "number":
            return self._number()
        if token.kind == "name":
            return self.application()
        if self.accept("true", "false"):
            return Literal(token.text == "true", type=BOOL, span=token.span)
        if self.accept("undef"):
            return Literal(None, span=token.span)
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("{", "["):
            fold, closing = ("set", "}") if token.text == "{" else ("list", "]")
            elements, clauses = self._elements(closing)
            if clauses:
                return Comprehension(fold, elements[0], clauses, span=self.since(token.span))
            return Operation(fold, elements, span=self.since(token.span))
        raise self.unexpected("a value", _NOT_VALUES.get(token.text, ""))

    def _number(self) -> Literal:
        token = self.advance()
        digits, _, exponent = token.text.lower().partition("e")
        if len(token.text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
            raise InputError(f"this number has more than the limit of {MAX_DIGITS} digits", token.span, "round it")
        type = INT if re.fullmatch("[0-9]+", token.text) else REAL
        return Literal(lowest_terms(Fraction(digits) * Fraction(10) ** int(exponent or 0)), type=type, span=token.span)

    def application(self) -> Expression:
        name = self.name()
        primed = self.accept("'")
        arguments, clauses = self._elements(")") if self.token.indent is None and self.accept("(") else ((), ())
        if not clauses:
            return Apply(name.text, arguments, primed, span=self.since(name.span))
        if name.text not in FOLDS:
            raise InputError(f"`{name.text}` takes no generator", name.span, f"these do: {', '.join(FOLDS)}")
        return Comprehension(name.text, arguments[0], clauses, span=self.since(name.span))

    def _elements(self, closing: str) -> tuple[tuple[Expression, ...], Clauses]:
        if self.accept(closing):
            return (), ()
        first = self._argument()
        clauses: list[Binder | Expression] = []
        while self.at("for") or (clauses and self.at("if")):
            clauses.append(self.binder() if self.advance().text == "for" else self.binary(IMPLIES))
        self.limit_clauses(clauses)
        if not clauses and self.accept(","):
            return (first, *self.enclosed(self._argument, closing)), ()
        self.expect(closing, "write `if condition then a else b`" if self.at("if") else "")
        return (first,), tuple(clauses)

    def limit_clauses(self, clauses: Sequence[Binder | Expression]) -> None:
        """Each stands inside the one before."""
        if len(clauses) > MAX_NESTING:
            raise too_deep(clauses[MAX_NESTING].span)

    def _argument(self) -> Expression:
        if self.token.kind == "name" and self.followed_by("="):
            name, _ = self.advance(), self.advance()
            return Operation("=", (Literal(name.text, span=name.span), self.expression()), span=self.since(name.span))
        return self.expression()

    def binder(self) -> Binder:
        name = self.name()
        self.expect("in", f"write `{name.text} in Collection`")
        return Binder(name.text, self.expression(), span=name.span)

    def type(self) -> Expression:
        if self.token.kind not in ("name", "number") and not self.at("-", "("):
            raise self.unexpected("a type", "such as bool, int, real, or the name of a domain or an enum")
        return self.binary(RANGE)


def stand_in(expression: Expression) -> Apply:
    """A name for a value that is evaluated once and used twice. No spec can write it."""
    return Apply(f"<{expression.span.start}:{expression.span.end}>", span=expression.span)
