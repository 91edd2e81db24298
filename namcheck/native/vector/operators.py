"""The operators of the lowered form, on lanes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np

from ...asm.arithmetic import FLOATS
from ...asm.instance import Instance, check_size
from ...asm.types import REAL, ListOf, SetOf, Type, Value, is_numbered, is_whole, rank
from ...symbolic.operators import operator_for
from ...symbolic.values import filler
from .scalars import FOLDS, OPERATORS
from .tape import EXACT_INTS, SET, Tape, check_range
from .values import Array, Expr, NotVectorised, Sets, distinct, is_uniform, settled, spread, take, uniform

_NO_INTS = np.zeros(0, int)


class Yielded(NamedTuple):
    """Some values of a bag. `owners` has the lane of the bag that each belongs to."""

    owners: Array
    guard: Value
    value: Value


class InOrder(tuple[Value, ...]):
    """Elements that a loop takes one by one."""


def has_ints(type: Type) -> bool:
    """Whether its sets are `Sets`. Others are frozensets, the same on all lanes."""
    return isinstance(type, SetOf) and (is_whole(type.element) or is_numbered(type.element))


def plain(value: Value) -> Value:
    """As the interpreter holds it."""
    if type(value) is Sets:
        return frozenset(Sets(value.pool, uniform(value.starts), uniform(value.counts)).items.tolist())
    return tuple(map(plain, value)) if isinstance(value, tuple) else uniform(value)


def on_lanes(value: Value, type: Type) -> Value:
    """The reverse of `plain`."""
    if isinstance(value, frozenset) and has_ints(type):
        return Sets.of(np.sort(np.fromiter(value, int, len(value))))
    if isinstance(value, tuple):
        types = (
            [type.element] * len(value) if isinstance(type, ListOf) else [it for _, it in getattr(type, "fields", ())]
        )
        return tuple(map(on_lanes, value, types))
    return value


def as_sets(value: Value) -> Sets:
    return value if type(value) is Sets else Sets.of(np.array(sorted(value), int))


class Operators:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.members = cache(self._members)
        self._indices = cache(lambda first: np.array(instance.family_of(first).indices, int))

    def compute(self, tape: Tape, lanes: int, operator: str, type: Type, operands: list[Value]) -> Value:
        apply = tape.apply
        if operator in OPERATORS and operator != "==":
            return self._whole(tape, operator, operands) if is_whole(type) else apply(operator, *operands)
        call: tuple[Any, ...] = (operator, *operands)
        match call:
            case ">" | ">=", a, b:
                return apply(operator.replace(">", "<"), b, a)
            case "==", a, b:
                return equal(tape, lanes, a, b)
            case "!=", a, b:
                return apply("not", equal(tape, lanes, a, b))
            case "real", x:
                return x if x is None or isinstance(x, Expr) else x * 1.0
            case "narrowed", x:
                return x
            case "relu", x:
                return apply("max", x, 0)
            case "clamp", x, low, high:
                return apply("min", apply("max", x, low), high)
            case "between", x, low, high:
                return apply("both", apply("<=", low, x), apply("<=", x, high))
            case "**" | "whole**", base, exponent:
                return self._power(tape, base, uniform(exponent), type)
            case "within", value:
                return self._within(tape, lanes, value, type)
            case (("record" | "list"), *_):
                return tuple(operands)
            case "field", record, position:
                return record[position]
            case "index", items, position:
                return _index(items, position, type)
            case "concatenate", a, b:
                return a + b
            case "size", collection:
                return collection.counts if isinstance(collection, Sets) else len(collection)
            case "sole", Sets() as sets:
                return settled(sets.pool.items[sets.starts]) if uniform(sets.counts) else 0
            case "sole", collection:
                return (
                    on_lanes(next(iter(collection), filler(type)), type)
                    if isinstance(collection, frozenset)
                    else _index(collection, 0, type)
                )
            case "ordered", collection:
                return InOrder(collection if isinstance(collection, tuple) else sorted(plain(collection), key=rank))
            case "in", element, Sets() as sets:
                return _contains(sets, known(element), lanes)
            case "in", element, collection:
                return reduce(partial(apply, "either"), (equal(tape, lanes, element, it) for it in collection), False)
            case ("members",):
                return self.members(type)
            case "indices", unit:
                first = uniform(np.array([it.first for it in self.instance.families])[self._family(unit)])
                return tuple(settled(column[unit - first]) for column in self._indices(first).T)
            case "..", low, high:
                check_size(uniform(high) - uniform(low), "a range")
                return Sets.of(np.arange(uniform(low), uniform(high) + 1))
            case "set", *elements if has_ints(type):
                return _set_of(lanes, [Yielded(np.arange(lanes), True, it) for it in elements])
            case (("union" | "intersection" | "difference" | "subset"), a, b) if Sets in map(_kind, operands):
                return _on_sets(operator, as_sets(a), as_sets(b), lanes)
            case _, list() as bag:
                return _fold(tape, lanes, operator.removesuffix(" of"), type, bag)
        return on_lanes(operator_for(self.instance, FLOATS, operator, type)(*map(plain, operands)), type)

    def _family(self, unit: Any) -> Any:
        return np.searchsorted([it.first for it in self.instance.families], known(unit), side="right") - 1

    def _members(self, type: Type) -> Value:
        if not is_numbered(type):
            return frozenset(self.instance.members(type))
        check_size(self.instance.count(type), f"`{type}`")
        return Sets.of(np.arange(self.instance.extent(type).start, self.instance.extent(type).stop))

    def _whole(self, tape: Tape, operator: str, operands: list[Value]) -> Value:
        """An int must stay where floats are exact."""
        result = tape.apply(operator, *operands)
        if operator in ("+", "-", "*", "floor", "trunc", "round"):
            if type(result) is Expr:
                tape.check(tape.apply("<", tape.apply("abs", result), float(EXACT_INTS)))
            elif all(type(it) is int for it in operands):  # only arrays wrap round
                check_range(result)
            elif np.all(abs(tape.apply(operator, *(it * 1.0 for it in operands))) < EXACT_INTS):
                return settled(np.asarray(result).astype(int))
            else:
                raise NotVectorised("a number is too large")
        return result

    def _power(self, tape: Tape, base: Value, exponent: int, type: Type) -> Value:
        if exponent < 0:
            return tape.apply("/", 1.0, self._power(tape, base, -exponent, REAL))
        if exponent < 2:
            return base if exponent else 1.0 if type == REAL else 1
        half = self._power(tape, base, exponent // 2, type)
        half = tape.stored(half) if exponent > 3 and isinstance(half, Expr) else half
        factors = [half, half, base][: 2 + exponent % 2]
        return reduce(lambda a, b: self.compute(tape, 0, "*", type, [a, b]), factors)

    def _within(self, tape: Tape, lanes: int, value: Value, type: Type) -> Value:
        if value is None:
            return True
        if isinstance(value, Sets) and isinstance(type, SetOf):
            owners, items = value.pairs(1 if value.is_uniform else lanes)
            outside = owners[~spread(self._within(tape, len(items), items, type.element), len(items))]
            return not len(outside) or (not value.is_uniform and np.bincount(outside, minlength=lanes) == 0)
        if isinstance(type, SetOf | ListOf):
            fits = not isinstance(type, ListOf) or not type.length or len(value) in self.instance.extent(type.length)
            return reduce(
                partial(tape.apply, "both"), (self._within(tape, lanes, it, type.element) for it in value), fits
            )
        if not is_numbered(type):
            return True
        extent = self.instance.extent(type)
        return tape.apply("both", tape.apply("<=", extent.start, value), tape.apply("<", value, extent.stop))


_kind: Callable[[object], object] = type


def known(value: Value) -> Any:
    if type(value) is Expr:
        raise NotVectorised("a location, a set or an index depends on data")
    return value


def equal(tape: Tape, lanes: int, a: Value, b: Value) -> Value:
    if a is None or b is None:
        return a is b
    if Sets in (type(a), type(b)):
        a, b = as_sets(a), as_sets(b)
        same = tape.apply("==", a.counts, b.counts)
        return same is not False and tape.apply("both", same, _on_sets("subset", a, b, lanes))
    if isinstance(a, tuple):
        parts = (equal(tape, lanes, x, y) for x, y in zip(a, b, strict=False))
        return len(a) == len(b) and reduce(partial(tape.apply, "both"), parts, True)
    return a == b if isinstance(a, frozenset) else tape.apply("==", a, b)


def select(tape: Tape, condition: Value, a: Value, b: Value) -> Value:
    if type(condition) is bool or a is b:
        return b if condition is False else a
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
        return tuple(select(tape, condition, x, y) for x, y in zip(a, b, strict=True))
    if any(it is None or isinstance(it, tuple | frozenset | Sets) for it in (a, b)):
        if type(condition) is Expr:
            raise NotVectorised("a set, a list's length or whether a value is undef depends on data")
        return a if uniform(condition) else b
    return tape.apply("select", condition, a, b)


def stacked(items: tuple[Value, ...]) -> Value:
    """With a lane for each item, if they are alike."""
    if all(
        type(it) is Expr and not it.size and it.lanes == 1 and it.operator == items[0].operator != "literal"
        for it in items
    ):
        return Expr(items[0].operator, np.array([it.arguments[0] for it in items], np.int32))
    return np.array(items) if all(type(it) in (int, float) for it in items) else None


def _index(items: tuple[Value, ...], position: Any, type: Type) -> Value:
    if isinstance(known(position), np.ndarray) and (column := stacked(items) if items else None) is not None:
        return take(column, position)
    position = uniform(position)
    return items[position] if 0 <= position < len(items) else on_lanes(filler(type), type)


def _among_own(sets: Sets, elements: Array) -> Array:
    """A search by halves, in each lane's own run."""
    items, places = sets.pool.items, spread(sets.starts, len(elements))
    left = sets.counts
    while np.any(left > 1):
        half = left // 2
        places, left = places + half * (items.take(places + half, mode="clip") <= elements), left - half
    return (left > 0) & (items.take(places, mode="clip") == elements) if len(items) else np.zeros(len(elements), bool)


def _contains(sets: Sets, element: Any, lanes: int) -> Any:
    return settled(_among(sets, element) if sets.is_uniform else _among_own(sets, spread(element, lanes)))


def _among(sets: Sets, elements: Any) -> Any:
    items = sets.items
    if not len(items):
        return np.zeros_like(elements, bool)
    if len(items) < len(sets.pool.items) or items[-1] - items[0] > 10**8:
        return items[np.minimum(np.searchsorted(items, elements), len(items) - 1)] == elements
    return sets.pool.flags.take(elements - (items[0] - 1), mode="clip")


def _on_sets(operator: str, a: Sets, b: Sets, lanes: int) -> Value:
    if a.is_uniform and b.is_uniform:
        lanes = 1
        if not b.counts and operator in ("union", "difference"):
            return a
    if operator == "intersection" and a.is_uniform and not b.is_uniform:
        a, b = b, a
    owners, items = a.pairs(lanes)
    if operator == "union":
        return Sets.of_pairs(
            np.concatenate([owners, (more := b.pairs(lanes))[0]]), np.concatenate([items, more[1]]), lanes
        )
    shared = _among(b, items) if b.is_uniform else _among_own(take(b, owners), items)
    if operator == "subset":
        return settled(np.bincount(owners[~shared], minlength=lanes) == 0)
    kept = shared if operator == "intersection" else ~shared
    return Sets.of_pairs(owners[kept], items[kept], lanes)


def _set_of(lanes: int, bag: list[Yielded]) -> Sets:
    owners, items = [it.owners for it in bag], [spread(known(it.value), len(it.owners)) for it in bag]
    return Sets.of_pairs(np.concatenate([_NO_INTS, *owners]), np.concatenate([_NO_INTS, *items]), lanes)


def _fold(tape: Tape, lanes: int, fold: str, type: Type, bag: list[Yielded]) -> Value:
    if fold in ("inhabited", "any", "all"):
        parts = [it._replace(value=True) for it in bag] if fold == "inhabited" else bag
        result = reduced(tape, lanes, "min" if fold == "all" else "max", fold == "all", parts)
        return result if isinstance(result, Expr) else settled(np.asarray(result) != 0)
    if fold in ("sum", "min", "max"):
        operator = "+" if fold == "sum" else fold
        if fold == "sum" and type != REAL:
            return whole_sum(tape, lanes, 0, bag)
        result = reduced(tape, lanes, operator, FOLDS[operator], bag)
        if fold != "sum":  # on lanes that do not get here the bag is empty, and what it gives must fail no check
            result = select(tape, tape.apply("==", result, np.nan_to_num(FOLDS[operator]).item()), 0.0, result)
        if type != REAL and not isinstance(result, Expr):
            return settled(np.nan_to_num(result, posinf=0, neginf=0).astype(int))
        return result
    if any(it.guard is not True for it in bag):
        raise NotVectorised("what a set or a list holds depends on data")
    if fold == "set" and has_ints(type):
        return _set_of(lanes, bag)
    if fold == "acyclic" and lanes == 1:
        return _is_acyclic(bag)
    if any(len(it.owners) != lanes for it in bag):
        raise NotVectorised("a set holds reals or records that differ from unit to unit")
    values = [it.value for it in bag]
    if fold in ("set", "list"):
        return tuple(values) if fold == "list" else frozenset(map(plain, values))
    best = values[0] if values else (0, on_lanes(filler(type), type))
    for pair in values[1:]:
        wins = tape.apply("<", *((pair[0], best[0]) if fold == "argmin" else (best[0], pair[0])))
        best = tuple(tape.stored(it) if isinstance(it, Expr) else it for it in select(tape, wins, pair, best))
    return best[1]


def whole_sum(tape: Tape, lanes: int, start: Value, bag: list[Yielded]) -> Value:
    """It is exact in any order if the sum of its magnitudes is."""
    magnitudes = [it._replace(value=tape.apply("abs", it.value)) for it in bag]
    tape.check(tape.apply("<", reduced(tape, lanes, "+", tape.apply("abs", start), magnitudes), float(EXACT_INTS)))
    total = reduced(tape, lanes, "+", start, bag)
    return total if type(total) is Expr else settled(np.asarray(total).astype(int))


def reduced(tape: Tape, lanes: int, operator: str, start: Value, bag: list[Yielded]) -> Value:
    """A loop is needed only for the parts that do not give one value to each lane."""
    loops, total = [], start
    for owners, guard, value in bag:
        value = select(tape, guard, value, 0 if operator == "+" else np.nan_to_num(start).item())
        if len(owners) == lanes and len(distinct(owners)) == lanes:
            part = value if is_uniform(value) or distinct(owners) is owners else take(value, np.argsort(owners))
            total = part if total is start and operator != "+" else tape.apply(operator, total, part)
            total = tape.stored(total) if type(total) is Expr and total.size > 24 else total
        elif type(value) is Expr:
            loops.append((owners, value))
        else:
            check_range(value)
            folded = np.full(lanes, FOLDS[operator], float)
            {"+": np.add, "min": np.minimum, "max": np.maximum}[operator].at(folded, owners, value)
            total = tape.apply(operator, total, settled(folded))
    if not loops:
        return total
    tape.emit(SET, lanes, result := tape.allocate(lanes, operator), total)
    for owners, value in loops:
        tape.emit(operator, len(owners), take(result, owners), value)
    if operator == "+":
        tape.check(tape.apply("<", tape.apply("abs", result), np.inf))
    return result


def _is_acyclic(bag: list[Yielded]) -> bool:
    """Strikes out, round after round, the nodes that lead to none that is left."""
    nodes, tails, heads = [_NO_INTS], [_NO_INTS], [_NO_INTS]
    for owners, _, (successors, node) in bag:
        nodes.append(spread(known(node), len(owners)))
        lanes, items = as_sets(successors).pairs(len(owners))
        tails.append(nodes[-1][lanes])
        heads.append(items)
    tail, head = np.concatenate(tails), np.concatenate(heads)
    while len(tail):
        if (kept := _among(Sets.of(distinct(tail)), head)).all():
            return False
        tail, head = tail[kept], head[kept]
    return True
