"""Shapes: what is known of a value in every state that starts a pass.

A shape is a plain value, or one of the classes here. Joins widen, so that a shape can only grow a few times.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import Any, TypeAlias

from ..asm.instance import Instance
from ..asm.types import INT, REAL, Domain, ListOf, Record, SetOf, Type, Value, is_finite, is_whole
from ..symbolic.terms import Formula, Sort, Term, bounds, conjoin, disjoin, negate, variable
from ..symbolic.unknowns import fresh
from ..symbolic.values import Maybe, SymbolicSet, elements, equal, is_concrete, list_parts, make_list, subset, unwrap

Shape: TypeAlias = Any

_LANDMARKS = (-1, 0, 1)  # where a widening bound stops on its way to infinity
_MAX_ITEMS = 64  # by which a list or a set of unbounded size may vary


ANY = object()  # any value of the type, but not undef


@dataclass(frozen=True, slots=True)
class OrUndef:
    shape: Shape


@dataclass(frozen=True, slots=True)
class Between:
    low: Any
    high: Any


@dataclass(frozen=True, slots=True)
class Subset:
    possible: frozenset[Value]


@dataclass(frozen=True, slots=True)
class Prefix:
    """A list that has at least the first `shortest` items."""

    shortest: int
    items: tuple[Shape, ...]


def shape_of(value: Value, type: Type, keep_reals: bool) -> Shape:
    kind = value.__class__
    if kind is bool or value is None:
        return value
    if kind is Maybe:
        return OrUndef(shape_of(value.value, type, keep_reals))
    if type is REAL:
        return value if keep_reals and kind is not Term else ANY
    if isinstance(type, Record):
        return tuple(shape_of(part, of, keep_reals) for part, (_, of) in zip(value, type.fields, strict=True))
    if isinstance(type, ListOf):
        length, items = list_parts(value)
        shapes = tuple([shape_of(item, type.element, keep_reals) for item in items])
        return shapes if kind is tuple else Prefix(max(0, length.low), shapes)
    if kind is SymbolicSet and all(map(is_concrete, value.members)):
        return Subset(frozenset(element for _, element in elements(value)))
    if kind is Term and is_whole(type):
        return Between(*bounds(value))
    return value if is_concrete(value) else ANY


def join(old: Shape, new: Shape, type: Type) -> Shape:
    if old == new:
        return old
    if old is None or new is None or OrUndef in (old.__class__, new.__class__):
        defined = [shape.shape if isinstance(shape, OrUndef) else shape for shape in (old, new) if shape is not None]
        return OrUndef(join(defined[0], defined[-1], type))
    if old is ANY or new is ANY:
        return ANY
    if isinstance(type, Record):
        return tuple(join(a, b, of) for a, b, (_, of) in zip(old, new, type.fields, strict=True))
    if isinstance(type, ListOf):
        old, new = (shape if isinstance(shape, Prefix) else Prefix(len(shape), shape) for shape in (old, new))
        return _join_lists(old, new, type)
    if isinstance(type, SetOf):
        was, now = (shape.possible if isinstance(shape, Subset) else shape for shape in (old, new))
        grows = isinstance(old, Subset) and not now <= was
        return ANY if grows and (is_finite(type) or len(was | now) > _MAX_ITEMS) else Subset(was | now)
    if is_whole(type):
        was, now = (shape if isinstance(shape, Between) else Between(shape, shape) for shape in (old, new))
        low = was.low if was.low <= now.low else max((mark for mark in _LANDMARKS if mark <= now.low), default=-inf)
        high = was.high if now.high <= was.high else min((mark for mark in _LANDMARKS if mark >= now.high), default=inf)
        return Between(low, high)
    return ANY


def _join_lists(old: Prefix, new: Prefix, type: ListOf) -> Shape:
    common = tuple(join(a, b, type.element) for a, b in zip(old.items, new.items, strict=False))
    items, shortest = common + old.items[len(common) :] + new.items[len(common) :], min(old.shortest, new.shortest)
    return items if shortest == len(items) else Prefix(shortest, items) if len(items) - shortest <= _MAX_ITEMS else ANY


def fits(value: Value, shape: Shape) -> Formula:
    defined, value = unwrap(value)
    if shape is None or defined is False:
        return negate(defined) if shape is None else isinstance(shape, OrUndef)
    inside: Formula
    match shape:
        case OrUndef(inner):
            return disjoin(negate(defined), fits(value, inner))
        case Between(low, high):
            inside = conjoin(low == -inf or value >= low, high == inf or value <= high)
        case Subset(possible):
            inside = subset(value, possible)
        case Prefix() | tuple():
            shortest, shapes = (shape.shortest, shape.items) if isinstance(shape, Prefix) else (len(shape), shape)
            length, items = list_parts(value)
            parts = (disjoin(length <= n, fits(*pair)) for n, pair in enumerate(zip(items, shapes, strict=False)))
            inside = conjoin(length >= shortest, length <= len(shapes), *parts)
        case _:
            inside = shape is ANY or equal(value, shape)
    return conjoin(defined, inside)


def any_value(shape: Shape, type: Type, instance: Instance) -> Value:
    """A symbolic value that covers the shape."""
    match shape:
        case _ if shape is ANY:
            return fresh(type, instance)
        case OrUndef(inner):
            return Maybe(variable(Sort.BOOL), any_value(inner, type, instance))
        case Between(low, high):
            if isinstance(type, Domain):
                low, high = max(low, instance.extent(type).start), min(high, instance.extent(type).stop - 1)
            return variable(Sort.INT, low, high) if low < high else low
        case Subset(possible):
            return SymbolicSet({element: variable(Sort.BOOL) for element in possible})
        case Prefix(shortest, items):
            return make_list(any_value(Between(shortest, len(items)), INT, instance), any_value(items, type, instance))
        case tuple() if isinstance(type, Record):
            return tuple(any_value(part, of, instance) for part, (_, of) in zip(shape, type.fields, strict=True))
        case tuple() if isinstance(type, ListOf):
            return tuple([any_value(item, type.element, instance) for item in shape])
    return shape
