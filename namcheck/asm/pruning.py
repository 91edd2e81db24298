"""A machine without the updates that a question does not need."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from functools import cache

from .machine import Machine
from .syntax import Assign, Call, Choose, Forall, If, Let, Parallel, Rule, Sequential


def writing_only(machine: Machine, written: Container[str]) -> Machine:
    """No rule is left that does not lead to such an update, since it might read what is no longer written."""

    @cache
    def body(name: str) -> Rule | None:
        rule = machine.definitions[name].body
        return pruned(rule) if isinstance(rule, Rule) else None

    def pruned(rule: Rule | None) -> Rule | None:
        match rule:
            case Assign(target) if target.name in written:
                return rule
            case Call(name) if body(name):
                return rule
            case Parallel(rules) | Sequential(rules) if kept := tuple(filter(None, map(pruned, rules))):
                return replace(rule, rules=kept)
            case Let(body=inner) | Forall(body=inner) if part := pruned(inner):
                return replace(rule, body=part)
            case If(arms, otherwise) if any(parts := [pruned(it) for _, it in (*arms, (None, otherwise))]):
                *bodies, last = (it or Parallel() for it in parts)
                return replace(rule, arms=tuple(zip((test for test, _ in arms), bodies, strict=True)), otherwise=last)
            case Choose(body=inner, ifnone=ifnone) if any(parts := [pruned(inner), pruned(ifnone)]):
                return replace(rule, body=parts[0] or Parallel(), ifnone=ifnone and (parts[1] or Parallel()))
        return None

    definitions = {
        name: replace(it, body=body(name) or Parallel()) if isinstance(it.body, Rule) else it
        for name, it in machine.definitions.items()
    }
    on_write = {function: list(filter(body, observers)) for function, observers in machine.on_write.items()}
    return replace(machine, definitions=definitions, on_read={}, on_write=on_write)
