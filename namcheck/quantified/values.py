"""Sets of units and lists whose size is unknown, and the operations of `symbolic.values` extended to them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..asm.types import Value
from ..symbolic import values as listed
from ..symbolic.terms import (
    INT,
    Formula,
    Scalar,
    Sort,
    Substitution,
    Term,
    Unsupported,
    conjoin,
    equals,
    implies,
    ite,
    variable,
)
from ..symbolic.values import Guarded, Maybe, maybe
from .logic import exists, for_all, free_variables


@dataclass(frozen=True, eq=False)
class UnitSet:
    """The units for which `present` holds."""

    unit: Term
    present: Formula

    @staticmethod
    def where(condition: Callable[[Term], Formula]) -> UnitSet:
        unit = variable(Sort.UNIT)
        return UnitSet(unit, condition(unit))


@dataclass(frozen=True, eq=False)
class OpenList:
    length: Scalar
    position: Term
    item: Value

    @staticmethod
    def of(length: Scalar, item: Callable[[Term], Value]) -> OpenList:
        position = variable(INT)
        return OpenList(length, position, item(position))


def is_open(value: Value) -> bool:
    if isinstance(value, tuple):
        return any(map(is_open, value))
    return is_open(value.value) if isinstance(value, Maybe) else isinstance(value, UnitSet | OpenList)


def substituted(substitution: Substitution, value: Value) -> Value:
    match value:
        case UnitSet(unit, present):
            return UnitSet(unit, substitution(present))
        case OpenList(length, position, item):
            return OpenList(substitution(length), position, substituted(substitution, item))
        case Maybe(defined, inner):
            return maybe(substitution(defined), substituted(substitution, inner))
        case tuple():
            return tuple(substituted(substitution, part) for part in value)
    return listed.map_scalars(substitution, value)


def variables_of(value: Value) -> Iterator[Term]:
    match value:
        case UnitSet(own, inner) | OpenList(_, own, inner):
            yield from (it for it in variables_of(inner) if it is not own)
            yield from variables_of(value.length) if isinstance(value, OpenList) else ()
        case Maybe(defined, inner):
            yield from variables_of((defined, inner))
        case tuple():
            yield from (it for part in value for it in variables_of(part))
        case _:
            yield from free_variables(*listed.scalars(value))


def length_of(items: Value) -> Scalar:
    return items.length if isinstance(items, OpenList) else listed.list_parts(items)[0]


def item_at(items: Value, position: Scalar) -> Value:
    """None for a list that is surely empty."""
    if isinstance(items, OpenList):
        return substituted(Substitution({items.position: position}), items.item)
    cases = [(equals(position, n), item) for n, item in enumerate(listed.list_parts(items)[1])]
    return select(cases[:-1], cases[-1][1]) if cases else None


def in_range(position: Scalar, items: Value) -> Formula:
    return conjoin(position >= 0, position < length_of(items))


def contains(collection: Value, element: Value) -> Formula:
    if isinstance(collection, UnitSet):
        present: Formula = Substitution({collection.unit: element})(collection.present)
        return present
    if isinstance(collection, OpenList):
        return exists([n := variable(INT)], conjoin(in_range(n, collection), equal(item_at(collection, n), element)))
    return listed.contains(closed(collection), closed(element))


def subset(a: Value, b: Value) -> Formula:
    if isinstance(a, UnitSet):
        return for_all([unit := variable(Sort.UNIT)], implies(contains(a, unit), contains(b, unit)))
    return conjoin(*(implies(present, contains(b, element)) for present, element in listed.elements(a)))


def equal(a: Value, b: Value) -> Formula:
    if a is b or not (is_open(a) or is_open(b)):
        return listed.equal(a, b)
    if a is None or b is None or Maybe in (type(a), type(b)):
        return listed.equal_or_both_undef(a, b, equal)
    if UnitSet in (type(a), type(b)):
        return for_all([unit := variable(Sort.UNIT)], equals(contains(a, unit), contains(b, unit)))
    if type(a) is tuple is type(b):
        return len(a) == len(b) and conjoin(*map(equal, a, b))
    n = variable(INT)
    x, y = item_at(a, n), item_at(b, n)
    items = x is None or y is None or for_all([n], implies(in_range(n, a), equal(x, y)))
    return conjoin(equals(length_of(a), length_of(b)), items)


def merge(condition: Formula, a: Value, b: Value) -> Value:
    if a is b or not isinstance(condition, Term) or not (is_open(a) or is_open(b)):
        return listed.merge(condition, a, b)
    if a is None or b is None or Maybe in (type(a), type(b)):
        return listed.merge_with_undef(condition, a, b, merge)
    if UnitSet in (type(a), type(b)):
        return UnitSet.where(lambda unit: ite(condition, contains(a, unit), contains(b, unit)))
    if type(a) is tuple is type(b) and len(a) == len(b):
        return tuple(merge(condition, x, y) for x, y in zip(a, b, strict=True))
    length = ite(condition, length_of(a), length_of(b))
    return OpenList.of(length, lambda n: merge_parts(condition, item_at(a, n), item_at(b, n)))


def merge_parts(condition: Formula, a: Value, b: Value) -> Value:
    """A side that is None does not matter."""
    return b if a is None else a if b is None else merge(condition, a, b)


def select(cases: Guarded, otherwise: Value) -> Value:
    for condition, value in reversed(cases):
        otherwise = merge(condition, value, otherwise)
    return otherwise


def closed(value: Value) -> Value:
    if is_open(value):
        raise Unsupported(
            "for all networks, a set of units or a list of unknown length cannot be an element or an argument"
        )
    return value
