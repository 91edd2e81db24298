"""The total operators of the lowered form, on values that may be symbolic."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial, reduce
from typing import Any

from ..asm.arithmetic import EXACT, Arithmetic, lowest_terms
from ..asm.instance import Instance, check_size
from ..asm.operators import find_cycle
from ..asm.types import Type, Value
from . import terms
from .terms import (
    Formula,
    Scalar,
    Term,
    Unsupported,
    absolute,
    add,
    bounds,
    conjoin,
    disjoin,
    equals,
    floor,
    ite,
    maximum,
    minimum,
    negate,
)
from .values import (
    MAX_SPREAD,
    Guarded,
    Maybe,
    SymbolicList,
    SymbolicSet,
    contains,
    elements,
    equal,
    filler,
    is_concrete,
    list_parts,
    make_list,
    make_set,
    merge,
    narrowed,
    one_of,
    select,
    subset,
    unwrap,
    within,
)

_MEMO_SIZE = 256

SYMBOLIC = Arithmetic(
    EXACT.real, terms.divide, {name: partial(terms.apply_function, name) for name in terms.FUNCTION_BOUNDS}
)


def _require_defined(value: Value, otherwise: Value, guard: Formula, faults: list[Formula]) -> Value:
    defined, value = unwrap(value)
    faults.append(conjoin(guard, negate(defined)))
    return otherwise if value is None else value


def _remember(memo: dict[Any, Any], key: Any, function: Callable[..., Value], x: Any, s: Any, *arguments: Value) -> Any:
    faults: list[Formula] = []
    value = function(x, s, True, faults, *arguments)
    if len(memo) >= _MEMO_SIZE:
        memo.clear()
    memo[key] = value, disjoin(*faults)
    return memo[key]


def size(collection: Value) -> Scalar:
    if type(collection) is SymbolicSet:
        return add(*(ite(present, 1, 0) for present in collection.members.values()))
    return list_parts(collection)[0]


RUNTIME: dict[str, Any] = {
    **{function.__name__: function for function in (conjoin, negate, equal, select, elements)},
    **{"require_defined": _require_defined, "remember": _remember, "size": size},
    "member": lambda element, collection: contains(collection, element),
    "UNSURE": frozenset({type(None), Maybe}),
    "PLAIN": frozenset({frozenset, tuple}),
    "ALWAYS": itertools.repeat(True),
}


def _spread(value: Scalar, what: str) -> range:
    low, high = bounds(value)
    if high - low > MAX_SPREAD:
        raise Unsupported(f"{what} depends on the run and has no small bound; declare it with a domain")
    return range(low, high + 1)


def _range(low: Scalar, high: Scalar) -> Value:
    first, last = _spread(low, "an end of a range").start, _spread(high, "an end of a range").stop
    check_size(last - first, "a range")
    if type(low) is int is type(high):
        return frozenset(range(first, last))
    return make_set([(conjoin(low <= n, n <= high), n) for n in range(first, last)])


def _power(arithmetic: Arithmetic, whole: bool, base: Scalar, exponent: Scalar) -> Scalar:
    if type(exponent) is Term:
        powers = [(equals(exponent, n), _power(arithmetic, whole, base, n)) for n in _spread(exponent, "an exponent")]
        return select(powers, powers[-1][1])
    if exponent < 0 and (whole or (type(base) is not Term and base == 0)):
        return 0
    if type(base) is not Term:
        return arithmetic.power(base, exponent)
    if exponent < 0:
        return terms.divide(1, _power(arithmetic, whole, base, -exponent))
    half = _power(arithmetic, whole, base, exponent // 2) if exponent > 1 else 1
    return half * half * (base if exponent % 2 else 1)


def _round(x: Scalar) -> Scalar:
    if type(x) is not Term:
        return round(x)
    shifted = x + Fraction(1, 2)
    nearest = floor(shifted)
    return ite(conjoin(equals(nearest, shifted), equals(terms.modulo(nearest, 2), 1)), nearest - 1, nearest)


def _sole(otherwise: Value, collection: Value) -> Value:
    if type(collection) is frozenset or type(collection) is tuple:
        return next(iter(collection), otherwise)
    return one_of(elements(collection), otherwise)


def _index(otherwise: Value, items: Value, position: Scalar) -> Value:
    items = list_parts(items)[1]
    if type(position) is not Term:
        return items[position] if 0 <= position < len(items) else otherwise
    return one_of([(equals(position, n), item) for n, item in enumerate(items)], otherwise)


def _list_of(bag: Guarded) -> Value:
    result: Value = tuple(item for _, item in itertools.takewhile(lambda entry: entry[0] is True, bag))
    for present, item in bag[len(result) :]:
        length, items = list_parts(result)
        longer = (*(merge(equals(length, n), item, old) for n, old in enumerate(items)), item)
        result = merge(present, make_list(length + 1, longer), result)
    return result


def _concatenate(a: Value, b: Value) -> Value:
    return a + b if SymbolicList not in (type(a), type(b)) else _list_of([*elements(a), *elements(b)])


def _best(better: Callable[[Scalar, Scalar], Formula], otherwise: Value, bag: Guarded) -> Value:
    """The second part of the first pair whose first part is best."""
    seen: Formula = False
    best = (0, otherwise)
    for present, pair in bag:
        best = (
            pair
            if seen is False
            else merge(conjoin(present, disjoin(negate(seen), better(pair[0], best[0]))), pair, best)
        )
        seen = disjoin(seen, present)
    return best[1]


def _extreme(best: Callable[[Scalar, Scalar], Scalar], better: Callable[..., Formula], bag: Guarded) -> Scalar:
    if bag and all(present is True for present, _ in bag):
        return reduce(best, (value for _, value in bag))
    return _best(better, 0, [(present, (value, value)) for present, value in bag])


def _filter(keep: bool, a: Value, b: Value) -> Value:
    if type(a) is frozenset is type(b):
        return a & b if keep else a - b
    return make_set(
        [(conjoin(present, equals(contains(b, element), keep)), element) for present, element in elements(a)]
    )


def _ordered(collection: Value) -> Value:
    """A collection whose `elements` are in order: a list, in place of a set with symbolic elements."""
    if type(collection) is not SymbolicSet or all(map(is_concrete, collection.members)):
        return collection
    members = elements(collection)
    places = [
        (add(*(ite(conjoin(p, _precedes(other, member)), 1, 0) for p, other in members)), present, member)
        for present, member in members
    ]
    items = (
        one_of([(conjoin(present, equals(place, n)), member) for place, present, member in places], None)
        for n in range(len(members))
    )
    return make_list(size(collection), tuple(items))


def _precedes(a: Value, b: Value) -> Formula:
    """The order of `rank`."""
    if a is b:
        return False
    if type(a) in (frozenset, SymbolicSet):
        a, b = (_list_of(elements(_ordered(side))) for side in (a, b))
    if type(a) not in (tuple, SymbolicList):
        return conjoin(negate(a), b) if terms.sort_of(a) is terms.BOOL else terms.less(a, b)
    (a_length, a_items), (b_length, b_items) = list_parts(a), list_parts(b)
    pairs = enumerate(zip(a_items, b_items, strict=False))
    differences = [(conjoin(n < a_length, n < b_length, negate(equal(x, y))), _precedes(x, y)) for n, (x, y) in pairs]
    result: Formula = select(differences, a_length < b_length)
    return result


def _acyclic(bag: Guarded) -> Formula:
    """Strikes out, round after round, the nodes that lead to none that is left."""
    if all(present is True and is_concrete(pair) for present, pair in bag):
        return not find_cycle({node: successors for _, (successors, node) in bag})
    left = [present for present, _ in bag]
    edges = [[contains(successors, node) for _, (_, node) in bag] for _, (successors, _) in bag]
    for _ in bag:
        left = [conjoin(this, disjoin(*map(conjoin, row, left))) for this, row in zip(left, edges, strict=True)]
    return negate(disjoin(*left))


def _less(a: Scalar, b: Scalar) -> Any:
    return a < b


def _greater(a: Scalar, b: Scalar) -> Any:
    return a > b


_UNTYPED: dict[str, Callable[..., Value]] = {
    "either": disjoin,
    "//": terms.floor_divide,
    "%": terms.modulo,
    "abs": absolute,
    "min": minimum,
    "max": maximum,
    "relu": lambda x: maximum(0, x) if x == x else x,  # 0 comes first, for its slope at 0; a NaN is passed on
    "clamp": lambda x, low, high: minimum(maximum(x, low), high),
    "floor": floor,
    "trunc": lambda x: ite(x >= 0, floor(x), -floor(-x)),
    "round": _round,
    "..": _range,
    "between": lambda x, low, high: conjoin(low <= x, x <= high),
    "set": lambda *members: make_set([(True, member) for member in members]),
    "union": lambda a, b: a | b if type(a) is frozenset is type(b) else make_set([*elements(a), *elements(b)]),
    "intersection": partial(_filter, True),
    "difference": partial(_filter, False),
    "subset": subset,
    "concatenate": _concatenate,
    "ordered": _ordered,
    "inhabited": lambda bag: disjoin(*[present for present, _ in bag]),
    "all of": lambda bag: conjoin(*[value if p is True else disjoin(negate(p), value) for p, value in bag]),
    "any of": lambda bag: disjoin(*[value if p is True else conjoin(p, value) for p, value in bag]),
    "sum of": lambda bag: add(*[value if p is True else ite(p, value, 0) for p, value in bag]),
    "min of": partial(_extreme, minimum, _less),
    "max of": partial(_extreme, maximum, _greater),
    "acyclic of": _acyclic,
    "set of": make_set,
    "list of": _list_of,
}


def operator_for(instance: Instance, arithmetic: Arithmetic, operator: str, type: Type) -> Callable[..., Value]:
    if operator in arithmetic.functions:
        function = arithmetic.functions[operator]
        return lambda x: function(x) if terms.in_domain(operator, x) is not False else 0
    match operator:
        case "real":
            return lambda x: x if x is None else lowest_terms(arithmetic.real(x))
        case "/":
            return lambda a, b: arithmetic.divide(a, b) if isinstance(b, Term) or b else 0
        case "**" | "whole**":
            return partial(_power, arithmetic, operator == "whole**")
        case "within":
            return lambda value: within(value, type, instance)
        case "narrowed":
            return partial(narrowed, extent=instance.extent(type))
        case "members":
            return cache(lambda: frozenset(instance.members(type)))
        case "indices":
            return partial(_indices, instance)
        case "uncovered":
            return lambda *_: filler(type)
        case "sole" | "index":
            return partial(_sole if operator == "sole" else _index, filler(type))
        case "argmin of" | "argmax of":
            return partial(_best, _less if operator == "argmin of" else _greater, filler(type))
    return _UNTYPED[operator]


def _indices(instance: Instance, unit: Scalar) -> Value:
    units = range(instance.unit_count) if type(unit) is Term else [unit]
    return one_of([(equals(unit, candidate), instance.indices(candidate)) for candidate in units], ())
