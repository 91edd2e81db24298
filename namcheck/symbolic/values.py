"""Values that are partly unknown. A value takes its plain form whenever it can, so concrete runs stay fast."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..asm.instance import Instance
from ..asm.types import BOOL, ListOf, Record, SetOf, Type, Value, is_numbered, rank
from .terms import Formula, Scalar, Term, conjoin, disjoin, equals, ite, maximum, minimum, negate

MAX_SPREAD = 1000  # values that a symbolic exponent or end of a range may take

Guarded: TypeAlias = Sequence[tuple[Formula, Value]]


@dataclass(frozen=True, eq=False, slots=True)
class Maybe:
    """`value` if `defined`, and else undef."""

    defined: Formula
    value: Value


@dataclass(frozen=True, eq=False, slots=True)
class SymbolicSet:
    """Each possible element with the condition for its presence. Two that are present are never equal."""

    members: dict[Value, Formula]


@dataclass(frozen=True, eq=False, slots=True)
class SymbolicList:
    """The first `length` of the items."""

    length: Scalar
    items: tuple[Value, ...]


_SYMBOLIC = frozenset({Term, Maybe, SymbolicSet, SymbolicList})
_MAYBE_SYMBOLIC = _SYMBOLIC | {tuple}


def is_concrete(value: Value) -> bool:
    if type(value) is tuple:
        return _MAYBE_SYMBOLIC.isdisjoint(map(type, value)) or all(map(is_concrete, value))
    return type(value) not in _SYMBOLIC


def maybe(defined: Formula, value: Value) -> Value:
    return value if defined is True else None if defined is False else Maybe(defined, value)


def unwrap(value: Value) -> tuple[Formula, Value]:
    return (value.defined, value.value) if type(value) is Maybe else (value is not None, value)


def make_list(length: Scalar, items: tuple[Value, ...]) -> Value:
    return SymbolicList(length, items) if type(length) is Term else items[:length]


def list_parts(value: Value) -> tuple[Scalar, tuple[Value, ...]]:
    return (value.length, value.items) if type(value) is SymbolicList else (len(value), value)


def make_set(candidates: Guarded) -> Value:
    members: dict[Value, Formula] = {}
    for present, element in candidates:
        if present is not False:
            members[element] = disjoin(members[element], present) if element in members else present
    if all(map(is_concrete, members)):
        return frozenset(members) if all(present is True for present in members.values()) else SymbolicSet(members)
    distinct: dict[Value, Formula] = {}
    for element, present in members.items():
        distinct[element] = conjoin(present, negate(contains(SymbolicSet(distinct), element)))
    return SymbolicSet(distinct)


def elements(collection: Value) -> Guarded:
    """The elements of a set or a list with their guards: in order, unless a set's elements are symbolic."""
    if type(collection) is frozenset:
        return [(True, element) for element in sorted(collection, key=rank)]
    if type(collection) is SymbolicSet:
        members = collection.members
        ordered = sorted(members, key=rank) if all(map(is_concrete, members)) else members
        return [(members[element], element) for element in ordered]
    length, items = list_parts(collection)
    return [(position < length, item) for position, item in enumerate(items)]


def contains(collection: Value, element: Value) -> Formula:
    if is_concrete(element):
        if type(collection) is frozenset:
            return element in collection
        if type(collection) is SymbolicSet and all(map(is_concrete, collection.members)):
            return collection.members.get(element, False)
    return disjoin(*(conjoin(present, equal(element, member)) for present, member in elements(collection)))


def subset(a: Value, b: Value) -> Formula:
    if type(a) is frozenset is type(b):
        return bool(a <= b)
    return conjoin(*(disjoin(negate(present), contains(b, element)) for present, element in elements(a)))


def equal(a: Value, b: Value) -> Formula:
    if a is b:
        return type(a) is not Term or equals(a, a)
    if b is None and type(a) is Term:
        return False
    kinds = {type(a), type(b)}
    if kinds.isdisjoint(_MAYBE_SYMBOLIC):
        return bool(a == b)
    if Maybe in kinds or a is None or b is None:
        return equal_or_both_undef(a, b, equal)
    if SymbolicSet in kinds:
        return conjoin(subset(a, b), subset(b, a))
    if Term in kinds:
        return equals(a, b)
    (a_length, a_items), (b_length, b_items) = list_parts(a), list_parts(b)
    pairs = enumerate(zip(a_items, b_items, strict=False))
    return conjoin(equals(a_length, b_length), *(disjoin(a_length <= n, equal(x, y)) for n, (x, y) in pairs))


def equal_or_both_undef(a: Value, b: Value, same: Callable[[Value, Value], Formula]) -> Formula:
    (a_defined, a), (b_defined, b) = unwrap(a), unwrap(b)
    both = conjoin(a_defined, b_defined)
    return disjoin(both is not False and conjoin(both, same(a, b)), negate(disjoin(a_defined, b_defined)))


def merge_with_undef(condition: Formula, a: Value, b: Value, either: Callable[[Formula, Value, Value], Value]) -> Value:
    (a_defined, a), (b_defined, b) = unwrap(a), unwrap(b)
    return maybe(ite(condition, a_defined, b_defined), b if a is None else a if b is None else either(condition, a, b))


def merge(condition: Formula, a: Value, b: Value) -> Value:
    """`a` if the condition holds, and else `b`."""
    if a is b or not isinstance(condition, Term):
        return a if condition is True else b
    kinds = {type(a), type(b)}
    if Maybe in kinds or a is None or b is None:
        return merge_with_undef(condition, a, b, merge)
    if kinds & {frozenset, SymbolicSet}:
        a, b = ({element: present for present, element in elements(side)} for side in (a, b))
        return make_set([(ite(condition, a.get(e, False), b.get(e, False)), e) for e in a | b])
    if kinds & {tuple, SymbolicList}:
        (a_length, a), (b_length, b) = list_parts(a), list_parts(b)
        common = tuple(merge(condition, x, y) for x, y in zip(a, b, strict=False))
        return make_list(ite(condition, a_length, b_length), common + a[len(b) :] + b[len(a) :])
    return ite(condition, a, b)


def select(cases: Guarded, otherwise: Value) -> Value:
    """The value of the first case whose guard holds."""
    for condition, value in reversed(cases):
        otherwise = merge(condition, value, otherwise)
    return otherwise


def one_of(cases: Guarded, otherwise: Value) -> Value:
    """The first case whose guard holds, given that one does. `otherwise` stands in where there are none."""
    return select(cases[:-1], cases[-1][1]) if cases else otherwise


def scalars(value: Value) -> Iterator[Term]:
    """The terms that a value is made of."""
    match value:
        case Term():
            yield value
        case Maybe(first, second) | SymbolicList(first, second):
            yield from scalars((first, second))
        case SymbolicSet(members):
            yield from scalars(tuple(members.items()))
        case tuple():
            for part in value:
                yield from scalars(part)


def map_scalars(function: Callable[[Term], Scalar], value: Value) -> Value:
    match value:
        case Term():
            return function(value)
        case Maybe(defined, inner):
            defined = map_scalars(function, defined)
            return None if defined is False else maybe(defined, map_scalars(function, inner))
        case SymbolicList(length, items):
            return make_list(map_scalars(function, length), map_scalars(function, items))
        case SymbolicSet(members):
            guards = [(map_scalars(function, present), element) for element, present in members.items()]
            return make_set([(present, map_scalars(function, e)) for present, e in guards if present is not False])
        case tuple():
            return tuple(map_scalars(function, part) for part in value)
    return value


def possibilities(value: Value, type: Type, instance: Instance) -> Iterable[Value]:
    """Plain values of a finite type, among which is every one that the value can take within that type."""
    if is_concrete(value):
        return [value]
    if isinstance(type, Record):
        fields = zip(value, type.fields, strict=True)
        return itertools.product(*(possibilities(part, of, instance) for part, (_, of) in fields))
    if not is_numbered(type):
        return instance.members(type)
    extent, found = instance.extent(type), set()
    pending, seen = [value], {value}
    for term in pending:
        if not isinstance(term, Term):
            found.add(term)
        elif term.operator == "ite":
            pending += set(term.arguments[1:]) - seen
            seen.update(term.arguments[1:])
        else:
            found.update(range(max(term.low, extent.start), min(term.high + 1, extent.stop)))
    return sorted(found)


def within(value: Value, type: Type, instance: Instance) -> Formula:
    """Whether a value is undef or lies in the ranges that its type declares."""
    defined, value = unwrap(value)
    if defined is False:
        return True
    inside: Formula = True
    if isinstance(type, SetOf | ListOf):
        parts = (disjoin(negate(present), within(part, type.element, instance)) for present, part in elements(value))
        sized = isinstance(type, ListOf) and type.length
        inside = conjoin(within(list_parts(value)[0], sized, instance) if sized else True, *parts)
    elif is_numbered(type):
        inside = conjoin(value >= instance.extent(type).start, value < instance.extent(type).stop)
    return disjoin(negate(defined), inside)


def narrowed(value: Value, extent: range) -> Value:
    """The same value where it lies in a small range, with bounds that show it to be small."""
    defined, number = unwrap(value)
    if type(number) is not Term or not number.high - number.low > MAX_SPREAD >= extent.stop - extent.start:
        return value
    return maybe(defined, minimum(maximum(number, extent.start), extent.stop - 1))


def filler(type: Type) -> Value:
    """A value of the right shape to go on with after an obligation has failed."""
    if isinstance(type, Record):
        return tuple(filler(field) for _, field in type.fields)
    return frozenset() if isinstance(type, SetOf) else () if isinstance(type, ListOf) else False if type == BOOL else 0
