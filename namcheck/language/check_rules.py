"""Names and types in rules."""

from __future__ import annotations

from dataclasses import replace

from ..asm.machine import STORED, Role
from ..asm.source import InputError
from ..asm.syntax import Apply, Assert, Assign, Call, Choose, Forall, If, Let, Mode, Parallel, Rule, Sequential
from ..asm.types import BOOL, INT, REAL, is_number
from .check_expressions import ExpressionChecker, Scope


class RuleChecker(ExpressionChecker):
    def rule(self, rule: Rule, scope: Scope) -> Rule:
        match rule:
            case Assign():
                return self._assign(rule, scope)
            case Parallel(rules) | Sequential(rules):
                return replace(rule, rules=tuple(self.rule(part, scope) for part in rules))
            case If(arms, otherwise):
                arms = tuple((self.expect(test, BOOL, scope), self.rule(arm, scope)) for test, arm in arms)
                return replace(rule, arms=arms, otherwise=self.rule(otherwise, scope))
            case Let(name, value, body):
                value = self.check(value, scope)
                return replace(rule, value=value, body=self.rule(body, scope | {name: value.type}))
            case Forall(clauses, body):
                clauses, inner = self.clauses(clauses, scope)
                return replace(rule, clauses=clauses, body=self.rule(body, inner))
            case Choose(clauses, body, ifnone):
                clauses, inner = self.clauses(clauses, scope)
                ifnone = ifnone and self.rule(ifnone, scope)
                return Choose(clauses, self.rule(body, inner), ifnone, self.new_site("choose"), span=rule.span)
            case Call(name, arguments):
                if name not in self.definitions:
                    raise self.unknown(name, {}, rule.span)
                called = self.definitions[name]
                if called.role is not Role.RULE:
                    raise InputError(f"`{name}` is not a rule", rule.span, "an update is written `f(x) := value`")
                return Call(
                    name, self.arguments(called, arguments, scope, rule.span), self.new_site(name), span=rule.span
                )
            case Assert(_, condition):
                return replace(rule, condition=self.expect(condition, BOOL, scope))
        raise TypeError(rule)

    def _assign(self, rule: Assign, scope: Scope) -> Rule:
        name, span = rule.target.name, rule.target.span
        if (name in scope and not rule.target.arguments) or name in self.names.members or name in self.names.types:
            raise InputError(f"`{name}` is not a function, so it cannot be updated", span, "declare it `controlled`")
        if name not in self.definitions:
            raise self.unknown(name, {}, span)
        function = self.definitions[name]
        if function.role is Role.STATIC or function.role not in STORED:
            raise InputError(f"`{name}` is {function.role}, so it cannot be updated", span, "declare it `controlled`")
        target = Apply(
            name, self.arguments(function, rule.target.arguments, scope, span), type=function.type, span=span
        )
        wanted = function.type
        if rule.mode is Mode.ACCUMULATE:
            if not is_number(wanted):
                raise InputError(f"`{name}` is {wanted}, and only numbers accumulate", span, "use `:=`")
            wanted = REAL if wanted == REAL else INT  # a range limits the total, not the contributions
        return replace(rule, target=target, value=self.expect(rule.value, wanted, scope))
