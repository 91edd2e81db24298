"""The grammar of rules. `case`, `+=` and `-=` are rewritten here into the rules that they abbreviate."""

from __future__ import annotations

from ..asm.source import InputError, suggest
from ..asm.syntax import (
    Apply,
    Assert,
    Assign,
    Call,
    Choose,
    Clauses,
    Expression,
    Forall,
    If,
    Let,
    Literal,
    Mode,
    Operation,
    Parallel,
    Rule,
    Sequential,
)
from .parse_expressions import ExpressionParser, stand_in

_RULE_WORDS = ("if", "forall", "choose", "let", "case", "seq", "skip", "accumulate", "assert", "else", "elif", "ifnone")
_NOT_UPDATES = {
    "[": "a function takes its arguments in parentheses, and a list is replaced as a whole",
    ".": "a record is replaced as a whole, as in `r := Name(field = value)`",
    "*": "write `x := x * y`",
    "/": "write `x := x / y`",
}


class RuleParser(ExpressionParser):
    def block(self) -> Rule:
        if self.ahead.indent is None:
            return self.rule()
        start, rules = self.ahead.span, self.lines(self.rule, "a rule")
        return rules[0] if len(rules) == 1 else Parallel(rules, span=self.since(start))

    def rule(self) -> Rule:
        start = self.token.span
        with self.nested():
            rule = self._rule(starts_line=self.position == self.line_start)
        rule.span = self.since(start)
        return rule

    def _rule(self, starts_line: bool) -> Rule:
        if self.accept("skip"):
            return Parallel()
        if self.accept("seq"):
            return Sequential(self.lines(self.rule, "a rule"))
        if self.accept("if"):
            return self._if(starts_line)
        if self.accept("case"):
            return self._case()
        if self.accept("let"):
            bindings, body = self.bindings(), self.block()
            for name, value in reversed(bindings):
                body = Let(name, value, body)
            return body
        if self.accept("forall"):
            return Forall(self._clauses(), self.block())
        if self.accept("choose"):
            clauses, body = self._clauses(), self.block()
            return Choose(clauses, body, self.block() if self._continues("ifnone", starts_line) else None)
        if self.followed_by("name") and self.accept("accumulate"):
            target = self._target()
            self.expect("by", "write `accumulate f(x) by amount`")
            return Assign(target, self.expression(), Mode.ACCUMULATE)
        if self.followed_by("name") and self.accept("assert"):
            name = self.name().text
            self.expect(":", "write `assert name: condition`")
            return Assert(name, self.expression())
        if self.at("elif", "else", "ifnone"):
            opener = "choose" if self.at("ifnone") else "if"
            hint = f"it must line up with an `{opener}` that starts its line"
            raise InputError(f"this `{self.token.text}` continues nothing", self.token.span, hint)
        return self._update_or_call()

    def _continues(self, word: str, starts_line: bool) -> bool:
        token = self.ahead
        if token.text != word or not (token.indent is None or (starts_line and token.indent == self.margin)):
            return False
        self.advance()
        return True

    def _if(self, starts_line: bool) -> Rule:
        arms = []
        while True:
            test = self.expression()
            self.expect("then", "write `if condition then rule`" if not self.at("=") else "")
            arms.append((test, self.block()))
            if self._continues("elif", starts_line):
                continue
            if not self._continues("else", starts_line):
                return If(tuple(arms), Parallel())
            if self.ahead.indent is not None or not self.accept("if"):
                return If(tuple(arms), self.block())

    def _case(self) -> Rule:
        subject = self.expression()
        self.expect("of", "write `case value of`, with a line `value -> rule` for each case")
        name, arms = stand_in(subject), self.lines(self._arm, "a case")
        if not any(isinstance(value, Literal) and value.value is None for value, _ in arms):
            subject = Operation("defined", (subject,), span=subject.span)
        tests = [(Operation("==", (name, value), span=value.span), rule) for value, rule in arms if value]
        if any(value is None for value, _ in arms[:-1]):
            raise InputError("`else` must be the last case", subject.span, "move it to the end")
        return Let(name.name, subject, If(tuple(tests), Parallel() if arms[-1][0] else arms[-1][1]))

    def _arm(self) -> tuple[Expression | None, Rule]:
        value = None if self.accept("else") else self.expression()
        self.expect("->", "write `value -> rule`")
        return value, self.block()

    def _clauses(self) -> Clauses:
        clauses: Clauses = self.separated(self.binder)
        self.limit_clauses(clauses)
        if self.accept("with"):
            clauses += (self.expression(),)
        self.expect("do", "write `... x in Collection with condition do rule`" if not self.at("=") else "")
        return clauses

    def _target(self) -> Apply:
        if self.token.kind != "name":
            raise self.unexpected("a rule", "such as `f(x) := value`, `if`, `forall`, `choose` or `skip`")
        target = self.application()
        if not isinstance(target, Apply) or target.primed:
            raise InputError("expected a rule or a location", target.span, "write `f(x) := value`, without a prime")
        return target

    def _update_or_call(self) -> Rule:
        target = self._target()
        if self.accept(":="):
            return Assign(target, self.expression(), Mode.ASSIGN)
        if self.at("+=", "-="):
            return self._increment(target)
        if self.token.indent is None and not self.at("else", "elif", "ifnone"):
            hint = (
                suggest(target.name, _RULE_WORDS)
                if self.token.kind == "name"
                else _NOT_UPDATES.get(self.token.text, "")
            )
            raise self.unexpected("`:=`, `+=` or `-=`", hint)
        return Call(target.name, target.arguments)

    def _increment(self, target: Apply) -> Rule:
        operator, amount = self.advance().text[0], self.expression()
        span, names = self.since(target.span), tuple(stand_in(argument) for argument in target.arguments)
        location = Apply(target.name, names, span=target.span)
        rule: Rule = Assign(location, Operation(operator, (location, amount), span=span), Mode.INCREMENT, span=span)
        for name, argument in reversed(list(zip(names, target.arguments, strict=True))):
            rule = Let(name.name, argument, rule)
        return rule
