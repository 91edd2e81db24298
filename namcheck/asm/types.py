"""The types of the language, and the values that inhabit them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias

# Specs are type-checked before they run, so values carry no tags: None is undef, enum names and units are
# numbered from 0, sets are frozensets, and lists and records are tuples.
Value: TypeAlias = Any
Location: TypeAlias = tuple[str, tuple[Value, ...]]


@dataclass(frozen=True)
class Type:
    name: str

    def __str__(self) -> str:
        return self.name


class Domain(Type):
    """A range of integers. Its ends may depend on settings, so an `Instance` knows them."""


class Kind(Type):
    """All units of the network, or those of one kind."""


@dataclass(frozen=True)
class Enum(Type):
    members: tuple[str, ...] = field(hash=False)  # there may be thousands


@dataclass(frozen=True)
class Record(Type):
    fields: tuple[tuple[str, Type], ...] = field(hash=False)


@dataclass(frozen=True)
class SetOf(Type):
    element: Type


@dataclass(frozen=True)
class ListOf(Type):
    element: Type
    length: Domain | None


BOOL, INT, REAL = Type("bool"), Type("int"), Type("real")
UNIT = Kind("Unit")
NOTHING = Type("undef")  # of `undef`, and of the elements of `{}` and `[]`


def set_of(element: Type) -> SetOf:
    return SetOf(f"set[{element}]", element)


def list_of(element: Type, length: Domain | None = None) -> ListOf:
    return ListOf(f"list[{element}, {length}]" if length else f"list[{element}]", element, length)


def is_whole(type: Type) -> bool:
    return type == INT or isinstance(type, Domain)


def is_number(type: Type) -> bool:
    return type == REAL or is_whole(type)


def is_numbered(type: Type) -> bool:
    """Whether its values are the integers of some range."""
    return isinstance(type, Domain | Kind | Enum)


def parts(type: Type) -> set[Type]:
    """The scalar types that values of this type are made of."""
    if isinstance(type, Record):
        return {part for _, of in type.fields for part in parts(of)}
    return parts(type.element) if isinstance(type, SetOf | ListOf) else {type}


def is_finite(type: Type) -> bool:
    match type:
        case Record():
            return all(is_finite(of) for _, of in type.fields)
        case SetOf():
            return is_finite(type.element)
        case ListOf():
            return type.length is not None and is_finite(type.element)
    return type == BOOL or is_numbered(type)


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds the values of both, if there is one."""
    if a == b or b == NOTHING:
        return a
    if a == NOTHING:
        return b
    if is_number(a) and is_number(b):
        return REAL if REAL in (a, b) else INT
    if isinstance(a, Kind) and isinstance(b, Kind):
        return UNIT
    if isinstance(a, SetOf) and isinstance(b, SetOf) and (element := join(a.element, b.element)):
        return set_of(element)
    if isinstance(a, ListOf) and isinstance(b, ListOf) and (element := join(a.element, b.element)):
        return list_of(element)
    return None


def may_fit(given: Type, wanted: Type) -> bool:
    """Whether a value of one type may stand for the other, if it lies in its range."""
    return join(given, wanted) is not None and (REAL not in parts(given) or REAL in parts(wanted))


def always_fits(given: Type, wanted: Type) -> bool:
    if isinstance(given, ListOf) and isinstance(wanted, ListOf):
        return wanted.length in (None, given.length) and always_fits(given.element, wanted.element)
    if isinstance(given, SetOf) and isinstance(wanted, SetOf):
        return always_fits(given.element, wanted.element)
    return join(given, wanted) == wanted


def holds_a(sort: type, value: Value) -> bool:
    """Whether the value, or any part of it, is of this Python class."""
    if isinstance(value, tuple | frozenset):
        return any(holds_a(sort, part) for part in value)
    return isinstance(value, sort)


def rank(value: Value) -> Any:
    """A sort key for values of one type. Python orders sets by inclusion, which leaves ties."""
    if isinstance(value, frozenset):
        return sorted(map(rank, value))
    return tuple(map(rank, value)) if isinstance(value, tuple) else value
