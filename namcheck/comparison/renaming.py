"""One side's definitions as they stand in the product machine."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import fields, replace
from typing import Any, TypeVar

from ..asm.evaluator import element_type
from ..asm.machine import Definition, Parameter
from ..asm.syntax import (
    Apply,
    Assert,
    Call,
    Choose,
    Clauses,
    Comprehension,
    Draw,
    Forall,
    Literal,
    Node,
    Parallel,
    binders,
)
from ..asm.types import INT, UNIT, Domain, Kind, ListOf, Record, SetOf, Type, is_whole, list_of, set_of
from .pairing import Pairing, site_name
from .sides import Side

T = TypeVar("T")


class Renamer:
    """Functions and rules get the side's letter, and so does a range that the other side has with other ends."""

    def __init__(self, side: Side, other: Side, pairing: Pairing) -> None:
        self.side, self.pairing = side, pairing
        ours, theirs = side.instance.extents, other.instance.extents
        self._clashing = {type for type in ours if type in theirs and ours[type] != theirs[type]} - {UNIT}
        self._owner = ""
        self._sites: dict[str, dict[str, int]] = defaultdict(dict)

    def name(self, name: str) -> str:
        return name if self.pairing.is_shared(name) else f"{self.side.letter}.{name}"

    def type(self, type: Type) -> Type:
        match type:
            case Record():
                return replace(type, fields=tuple((name, self.type(field)) for name, field in type.fields))
            case SetOf():
                return set_of(self.type(type.element))
            case ListOf():
                length = type.length and self.type(type.length)
                return list_of(self.type(type.element), length if isinstance(length, Domain) else None)
        return replace(type, name=f"{self.side.letter}.{type.name}") if type in self._clashing else type

    def definition(self, old: Definition) -> Definition:
        self._owner, self._sites = self.name(old.name), defaultdict(dict)
        parameters = tuple(Parameter(it.name, self.type(it.type)) for it in old.parameters)
        return Definition(self._owner, old.role, parameters, self.type(old.type), self.copy(old.body), span=old.span)

    def copy(self, part: T, within: Clauses = ()) -> T:
        """`within` has the clauses of the enclosing loops."""
        copied: Any = part
        if isinstance(part, Assert):
            copied = Parallel()
        elif isinstance(part, Literal):
            copied = replace(part, type=self.type(part.type))
        elif isinstance(part, Node):
            copied = self._node(part, within)
        elif isinstance(part, tuple):
            copied = tuple(self.copy(item, within) for item in part)
        elif isinstance(part, Type):
            copied = self.type(part)
        result: T = copied
        return result

    def _node(self, node: Node, within: Clauses) -> Node:
        named: dict[str, Any] = {}
        match node:
            case Apply(name, site=site) | Call(name, site=site):
                footprint = self.side.instance.footprints.of_definition(name)
                named["name"] = self.name(name)
                if footprint.draws or footprint.choices:
                    named["site"] = self._site("call", site, within)
            case Draw(site):
                named["site"] = self._site("random", site, within)
            case Choose(clauses, site=site):
                named["site"] = self._site("choose", site, (*within, *clauses))
            case Forall(clauses) | Comprehension(clauses=clauses):
                within = (*within, *clauses)
        return replace(node, **{it.name: self.copy(getattr(node, it.name), within) for it in fields(node)} | named)

    def _site(self, kind: str, old: str, clauses: Clauses) -> str:
        """Only what draws or chooses is counted, so that other edits and new names leave the pairs as they were.

        The types keep a loop over sets, say, from being paired with one over numbers.
        """
        place = f"{kind}({', '.join(_broadly(element_type(it.collection)) for it in binders(clauses))})"
        number = self._sites[place].setdefault(old, len(self._sites[place]) + 1)
        return site_name(self._owner, f"{place}#{number}")


def _broadly(type: Type) -> str:
    if isinstance(type, SetOf | ListOf):
        return f"{type.__class__.__name__}[{_broadly(type.element)}]"
    if isinstance(type, Record):
        return f"({', '.join(_broadly(field) for _, field in type.fields)})"
    return str(INT if is_whole(type) else UNIT if isinstance(type, Kind) else type)
