"""Guesses at lemmas and at ranking functions, as text in the spec's language. Each is proved before it is used."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ..asm.machine import DYNAMIC, Definition, Machine, Role
from ..asm.syntax import Apply, Literal, Node, Operation, descendants
from ..asm.types import BOOL, SetOf, is_number

_MAX_CONSTANTS = 16
_MAX_RELATED = 8  # functions that are compared in pairs
_MAX_MEASURES = 60


def signs(machine: Machine, written: list[str]) -> Iterator[list[str]]:
    """That a number is never negative. These are few, and are what `sqrt` and a division most often need."""
    for function in machine.with_role(Role.CONTROLLED):
        if function.name in written and function.is_listable and is_number(function.type) and not function.starts_undef:
            yield [_for_all(function, f"{_location(function)} {sign} 0") for sign in (">", ">=")]


def lemma_chains(machine: Machine, written: list[str]) -> Iterator[list[str]]:
    """Chains of lemmas about the written functions; in each, one implies the next."""
    functions = [f for f in machine.with_role(*DYNAMIC) if f.name in written and f.is_listable]
    numbers = [function for function in functions if is_number(function.type)]
    statics = [f.name for f in machine.with_role(Role.STATIC) if is_number(f.type) and not f.parameters]
    constants = _constants(machine)
    for function in numbers:
        at = _location(function)
        guard = f"{at} == undef or " if function.starts_undef else ""
        for ends, strict in (
            (constants, "<"),
            (constants[::-1], ">"),
            *(([s], sign) for s in statics for sign in "<>"),
        ):
            yield [_for_all(function, f"{guard}{at} {sign} {end}") for end in ends for sign in (strict, strict + "=")]
    plain = [function.name for function in numbers if not function.parameters][:_MAX_RELATED]
    yield from ([f"{a} < {b}", f"{a} <= {b}"] for a, b in itertools.permutations(plain, 2))
    flags = [function.name for function in functions if function.type == BOOL and not function.parameters]
    for flag, function in itertools.product(flags[:_MAX_RELATED], functions):
        if function.starts_undef:
            defined = _for_all(function, f"{_location(function)} != undef")
            yield from ([f"{premise} implies {defined}"] for premise in (flag, f"not {flag}"))


def measures(machine: Machine) -> list[str]:
    found = []
    for function in (it for it in machine.with_role(Role.CONTROLLED) if it.is_listable):
        at, type = _location(function), function.type
        amount = f"size({at})" if isinstance(type, SetOf) else f"(if {at} then 1 else 0)" if type == BOOL else at
        if (is_number(type) or amount != at) and not (machine.boundary and function.parameters):
            total = _over("sum", function, amount)
            found += [total, f"-{total}"]
    for node in _nodes(machine):
        match node:
            case Operation("<" | "<=" | ">" | ">=" | "==" | "!=", (a, b)) if (
                is_number(a.type) and a.span.text and b.span.text
            ):
                a_text, b_text = (
                    side.span.text if isinstance(side, Apply | Literal) else f"({side.span.text})" for side in (a, b)
                )
                found += [f"{a_text} - {b_text}", f"{b_text} - {a_text}", f"abs({a_text} - {b_text})"]
    return list(dict.fromkeys(found))[:_MAX_MEASURES]


def _nodes(machine: Machine) -> Iterator[Node]:
    stated = [condition for property in machine.properties.values() for condition in property.conditions]
    bodies = [definition.body for definition in machine.definitions.values() if definition.body]
    return descendants(*stated, *machine.assumptions, *machine.initially, *bodies)


def _constants(machine: Machine) -> list[str]:
    """In rising order."""
    literals = (node.value for node in _nodes(machine) if isinstance(node, Literal) and is_number(node.type))
    sizes = list(dict.fromkeys([0, 1, *map(abs, literals)]))[:_MAX_CONSTANTS]
    return [str(value) for value in sorted({sign * size for size in sizes for sign in (1, -1)})]


def _location(function: Definition) -> str:
    arguments = ", ".join(f"_{position}" for position in range(len(function.parameters)))
    return f"{function.name}({arguments})" if arguments else function.name


def _over(fold: str, function: Definition, element: str) -> str:
    clauses = "".join(f" for _{position} in {parameter.type}" for position, parameter in enumerate(function.parameters))
    return f"{fold}({element}{clauses})" if clauses else element


def _for_all(function: Definition, condition: str) -> str:
    return _over("all", function, condition)
