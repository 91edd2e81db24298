"""Which draw or choice of one side is the partner of which of the other.

With all calls written out, each has a place: the first draw of a step, the second choice of the environment. So new
names, helper rules and edits that neither draw nor choose leave the pairs as they were.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import fields
from typing import NamedTuple

from ..asm.evaluator import Path, element_type
from ..asm.instance import Instance
from ..asm.machine import STORED
from ..asm.source import Span
from ..asm.syntax import Apply, Call, Choose, Clauses, Comprehension, Draw, Forall, Node, binders
from ..asm.types import INT, UNIT, Enum, Kind, ListOf, Record, SetOf, Type, is_whole
from .sides import split_name


class Place(NamedTuple):
    letter: str
    name: str  # equal for partners
    span: Span


class Places:
    def __init__(self, instance: Instance, actions: list[str]) -> None:
        """`actions` names the rules that make up the sides' moves and steps."""
        self._definitions, self._footprints = instance.machine.definitions, instance.footprints
        self._places: dict[Path, Place] = {}
        self._counts = Counter[str]()
        roots = dict.fromkeys(actions, "") | {it.name: it.name for it in instance.machine.with_role(*STORED)}
        for root, site in roots.items():
            self._root, definition = root, self._definitions[root]
            self._visit(definition.body, (site,), (), definition.span)

    def __getitem__(self, path: Path) -> Place:
        return self._places[tuple(part for part in path if isinstance(part, str))]

    def common(self, path: Path) -> Path:
        """The same for partners: their place, and the values of the loops around them."""
        return self[path].name, *(part for part in path if not isinstance(part, str))

    def _visit(self, part: object, sites: Path, loops: Clauses, span: Span) -> None:
        if isinstance(part, tuple):
            for item in part:
                self._visit(item, sites, loops, span)
        if not isinstance(part, Node):
            return
        span = part.span if part.span.source.path else span
        match part:
            case Draw(site):
                self._number("draw", (*sites, site), loops, span)
            case Choose(clauses, site=site):
                self._number("choice", (*sites, site), (*loops, *clauses), span)
            case Forall(clauses) | Comprehension(clauses=clauses):
                loops = (*loops, *clauses)
        self._visit(tuple(getattr(part, it.name) for it in fields(part)), sites, loops, span)
        if isinstance(part, Apply | Call) and (called := self._definitions[part.name]).role not in STORED:
            footprint = self._footprints.of_definition(part.name)
            if footprint.draws or footprint.choices:
                self._visit(called.body, (*sites, part.site), loops, span)

    def _number(self, word: str, sites: Path, loops: Clauses, span: Span) -> None:
        """The types keep a loop over sets, say, from being paired with one over numbers."""
        if sites not in self._places:
            sort = f"{word} in {[_broadly(element_type(it.collection)) for it in binders(loops)]}"
            self._counts[counted := f"{self._root}: {sort}"] += 1
            letter, rest = split_name(counted)
            self._places[sites] = Place(letter, f"{rest} #{self._counts[counted]}", span)


def _broadly(type: Type) -> str:
    """Members and fields are held by position, so two values are the same only if these are named alike, in order."""
    if isinstance(type, Enum):
        return " | ".join(type.members)
    if isinstance(type, SetOf | ListOf):
        return f"{type.__class__.__name__}[{_broadly(type.element)}]"
    if isinstance(type, Record):
        return str([(name, _broadly(field)) for name, field in type.fields])
    return str(INT if is_whole(type) else UNIT if isinstance(type, Kind) else type)
