"""One side's definitions as they stand in the product machine."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any, TypeVar

from ..asm.machine import Definition, Parameter
from ..asm.syntax import Apply, Assert, Call, Choose, Draw, Node, Parallel
from ..asm.types import UNIT, Domain, Enum, ListOf, Record, SetOf, Type, list_of, set_of
from .pairing import Pairing
from .sides import Side

T = TypeVar("T")


class Renamer:
    """Functions and rules get the side's letter, and so does a type whose name means another on the other side."""

    def __init__(self, side: Side, other: Side, pairing: Pairing) -> None:
        self.side, self.pairing = side, pairing
        ours, theirs = side.instance.extents, other.instance.extents
        self._clashing = {type for type in ours if type in theirs and ours[type] != theirs[type]} - {UNIT}
        own, others = (it.setup.checker.names.types for it in (side, other))
        self._clashing |= {
            type
            for name, type in own.items()
            if isinstance(type, Enum | Record) and others.get(name, type) != type and type.name == name
        }

    def name(self, name: str) -> str:
        return name if self.pairing.is_shared(name) else f"{self.side.letter}.{name}"

    def type(self, type: Type) -> Type:
        match type:
            case Record():
                name = f"{self.side.letter}.{type.name}" if type in self._clashing else type.name
                return Record(name, tuple((name, self.type(field)) for name, field in type.fields))
            case SetOf():
                return set_of(self.type(type.element))
            case ListOf():
                length = type.length and self.type(type.length)
                return list_of(self.type(type.element), length if isinstance(length, Domain) else None)
        return replace(type, name=f"{self.side.letter}.{type.name}") if type in self._clashing else type

    def definition(self, old: Definition) -> Definition:
        parameters = tuple(Parameter(it.name, self.type(it.type)) for it in old.parameters)
        name, body = self.name(old.name), self.copy(old.body)
        return Definition(name, old.role, parameters, self.type(old.type), body, span=old.span)

    def copy(self, part: T) -> T:
        """Without assertions, which are the spec's own properties."""
        copied: Any = part
        if isinstance(part, Assert):
            copied = Parallel()
        elif isinstance(part, Node):
            copied = replace(part, **{it.name: self.copy(getattr(part, it.name)) for it in fields(part)})
            if isinstance(copied, Apply | Call):
                copied.name = self.name(copied.name)
            elif isinstance(copied, Draw | Choose):
                copied.site = f"{self.side.letter}.{copied.site}"
        elif isinstance(part, tuple):
            copied = tuple(map(self.copy, part))
        elif isinstance(part, Type):
            copied = self.type(part)
        result: T = copied
        return result
