"""Probes: properties that are violated when a rule fires or a premise holds. One that is proved shows a dead spot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..asm.machine import Machine, Property, Role
from ..asm.source import Span
from ..asm.syntax import (
    Apply,
    Assert,
    Choose,
    Comprehension,
    Expression,
    Forall,
    If,
    Let,
    LetIn,
    Literal,
    Operation,
    Parallel,
    Rule,
    Sequential,
)
from ..asm.types import BOOL
from ..language.modules import SHIPPED
from ..report.wording import short
from .findings import Aim, Goal, Job

_QUOTED = 60  # characters

_FALSE = Literal(False, type=BOOL)


class Probes:
    """`job` is for the machine with probes in its root file and in all that are not shipped."""

    def __init__(self, job: Job) -> None:
        self.machine = machine = job.instance.machine
        self.root = machine.root
        self.remarks: dict[Goal, str] = {}
        self.inside: dict[Goal, Goal | None] = {}  # a rule within a dead rule is not worth a remark
        self.properties = dict(machine.properties)
        definitions = {
            name: replace(it, body=self._rule(it.body, None))
            if isinstance(it.body, Rule) and it.role is not Role.ENVIRONMENT
            else it
            for name, it in machine.definitions.items()
        }
        for name in dict.fromkeys(goal.property for goal in job.goals):
            self._property(machine.properties[name])
        probed: Machine = replace(machine, definitions=definitions, properties=self.properties)
        self.job = replace(job, instance=replace(job.instance, machine=probed), goals=[*job.goals, *self.remarks])

    def remarks_on(self, dead: set[Goal]) -> list[str]:
        return [remark for probe, remark in self.remarks.items() if probe in dead and self.inside[probe] not in dead]

    def _is_users(self, span: Span) -> bool:
        return span.source is self.root or bool(span.source.path and SHIPPED not in Path(span.source.path).parents)

    def _probe(self, form: str, conditions: tuple[Expression, ...], remark: str, outer: Goal | None = None) -> Goal:
        goal = Goal(f"<probe {len(self.remarks)}>", Aim.FAULT)
        self.properties[goal.property] = Property(goal.property, form, conditions)
        self.remarks[goal], self.inside[goal] = remark, outer
        return goal

    def _branch(self, rule: Rule, outer: Goal | None) -> Rule:
        if not self._is_users(rule.span) or (isinstance(rule, Parallel) and not rule.rules):
            return self._rule(rule, outer)
        goal = self._probe(
            "assert", (), f"the rule at {rule.span.place} can never fire: `{short(rule.span.text, _QUOTED)}`", outer
        )
        return Parallel((Assert(goal.property, _FALSE), self._rule(rule, goal)))

    def _rule(self, rule: Rule, outer: Goal | None) -> Rule:
        match rule:
            case Parallel(rules) | Sequential(rules):
                return replace(rule, rules=tuple(self._rule(part, outer) for part in rules))
            case If(arms, otherwise):
                is_dispatch = not rule.span.source.path and not arms[0][0].span.source.path
                visit = self._rule if is_dispatch else self._branch
                return replace(
                    rule, arms=tuple((test, visit(arm, outer)) for test, arm in arms), otherwise=visit(otherwise, outer)
                )
            case Let(body=body):
                return replace(rule, body=self._rule(body, outer))
            case Forall(body=body):
                return replace(rule, body=self._branch(body, outer))
            case Choose(body=body, ifnone=ifnone):
                return replace(rule, body=self._branch(body, outer), ifnone=ifnone and self._branch(ifnone, outer))
            case Assert(name, condition):
                probes = [
                    Assert(self._probe("assert", (), _vacuous(name, at), outer).property, never)
                    for at, never in self._premises(condition)
                ]
                return Parallel((rule, *probes))
        return rule

    def _property(self, property: Property) -> None:
        for condition in property.conditions:
            for at, never in self._premises(condition):
                self._probe(
                    "transition" if property.form == "transition" else "invariant",
                    (never,),
                    _vacuous(property.name, at),
                )
        if property.form == "progress" and self._is_users(trigger := property.conditions[0].span):
            self._probe("invariant", (_negated(property.conditions[0]),), _vacuous(property.name, trigger))

    def _premises(self, condition: Expression) -> Iterator[tuple[Span, Expression]]:
        """For each implication that the condition asserts, its premise and the claim that it never applies."""
        match condition:
            case Operation("implies", (premise, conclusion)) if self._is_users(premise.span):
                yield premise.span, _negated(premise)
                yield from (
                    (at, replace(condition, operands=(premise, never))) for at, never in self._premises(conclusion)
                )
            case Operation("and", parts):
                yield from (found for part in parts for found in self._premises(part))
            case Comprehension("all", element):
                yield from ((at, replace(condition, element=never)) for at, never in self._premises(element))
            case LetIn(body=body):
                yield from ((at, replace(condition, body=never)) for at, never in self._premises(body))
            case Apply(name, arguments, False) if self.machine.definitions[name].role is Role.DERIVED:
                function = self.machine.definitions[name]
                for at, never in self._premises(function.body) if isinstance(function.body, Expression) else ():
                    for parameter, argument in zip(function.parameters, arguments, strict=True):
                        never = LetIn(parameter.name, argument, never, type=BOOL)
                    yield at, never


def _negated(condition: Expression) -> Expression:
    return Operation("not", (condition,), type=BOOL)


def _vacuous(property: str, premise: Span) -> str:
    return f"the premise `{short(premise.text, _QUOTED)}` of {property}, at {premise.place}, never holds"
