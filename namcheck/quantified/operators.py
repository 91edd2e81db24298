"""The operators of the lowered form where a loop runs once, for a variable, and a fold quantifies over it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ..asm.instance import Instance
from ..asm.types import BOOL, UNIT, Kind, ListOf, Record, SetOf, Type, Value, is_finite, parts
from ..symbolic import operators as listed
from ..symbolic.terms import (
    INT,
    Formula,
    Scalar,
    Sort,
    Term,
    Unsupported,
    conjoin,
    disjoin,
    equals,
    implies,
    ite,
    negate,
    variable,
)
from ..symbolic.unknowns import sort_of_type
from ..symbolic.values import Guarded, elements, filler, make_set, unwrap, within
from .logic import Symbol, Vocabulary, exists, for_all, free_variables, unify
from .values import (
    OpenList,
    UnitSet,
    closed,
    contains,
    equal,
    in_range,
    is_open,
    item_at,
    length_of,
    merge_parts,
    select,
    subset,
    variables_of,
)


class Entry(NamedTuple):
    """An entry of a bag, which stands for one entry for all values of its own variables."""

    variables: list[Term]
    present: Formula
    value: Value


class Operators:
    def __init__(self, instance: Instance, vocabulary: Vocabulary) -> None:
        self.instance, self.vocabulary, self.kinds = instance, vocabulary, instance.machine.kinds
        self.scope: list[Term] = []  # the variables of the loops that are running
        self.orders: dict[Symbol, Entry] = {}  # for each use of `acyclic`, its units and what they lead to
        self._kind = vocabulary.symbol("kind", "kind", [Sort.UNIT], INT, 0, len(self.kinds) - 1)
        self._is_unit = vocabulary.symbol("is unit", "isUnit", [Sort.UNIT], Sort.BOOL)
        vocabulary.define(any_unit := self._is_unit(variable(Sort.UNIT)), any_unit)
        vocabulary.legends[self._kind] = tuple(kind.name for kind in self.kinds)
        self._anywhere = vocabulary.symbol("some unit", "someUnit", [], Sort.UNIT)()
        self.runtime = listed.RUNTIME | {"equal": equal, "select": select, "elements": self.elements, "size": self.size}
        self.runtime["member"] = lambda element, collection: contains(collection, element)

    def elements(self, collection: Value) -> Iterator[tuple[Formula, Value]]:
        if not isinstance(collection, UnitSet | OpenList):
            yield from elements(collection)
            return
        self.scope.append(it := variable(Sort.UNIT if isinstance(collection, UnitSet) else INT))
        if isinstance(collection, OpenList):
            yield in_range(it, collection), item_at(collection, it)
        else:
            # The guard must name the variable, or a body that ignores it would seem to run only once.
            present = contains(collection, it)
            yield conjoin(present, it in free_variables(present) or self._is_unit(it)), it
        self.scope.pop()

    def entries(self, bag: Guarded) -> list[Entry]:
        scope = set(self.scope)
        return [Entry([it for it in dict.fromkeys(variables_of(entry)) if it not in scope], *entry) for entry in bag]

    def size(self, collection: Value) -> Scalar:
        """Of a set of units, it tells apart none, one and more."""
        if not isinstance(collection, UnitSet):
            return collection.length if isinstance(collection, OpenList) else listed.size(collection)
        some = self._some(collection)
        many = self.vocabulary.opaque("size", (collection.present,), [collection.unit], INT, 2)
        return ite(contains(collection, some), ite(subset(collection, make_set([(True, some)])), 1, many), 0)

    def _some(self, units: UnitSet) -> Scalar:
        return self.vocabulary.witnesses("some", [units.unit], units.present)(units.unit)

    def is_of(self, kind: Type, unit: Scalar) -> Formula:
        return kind == UNIT or (isinstance(kind, Kind) and equals(self._kind(unit), self.kinds.index(kind)))

    def within(self, type: Type, value: Value) -> Formula:
        defined, plain = unwrap(value)
        if defined is False or not (is_open(plain) or any(isinstance(part, Kind) for part in parts(type))):
            return within(value, type, self.instance)
        if not isinstance(type, SetOf | ListOf):
            return implies(defined, isinstance(type, Record) or self.is_of(type, plain))
        bag = [(present, self.within(type.element, element)) for present, element in self.elements(plain)]
        sized = not isinstance(type, ListOf) or not type.length or within(length_of(plain), type.length, self.instance)
        return implies(defined, conjoin(sized, self._fold("all of", BOOL, bag)))

    def filler(self, type: Type) -> Value:
        if isinstance(type, Record):
            return tuple(self.filler(field) for _, field in type.fields)
        return self._anywhere if isinstance(type, Kind) else filler(type)

    def operator(self, name: str, type: Type) -> Callable[..., Value]:
        match name:
            case "within":
                return partial(self.within, type)
            case "uncovered":
                return lambda *_: self.filler(type)
            case "members" if isinstance(type, Kind):
                units = UnitSet.where(partial(self.is_of, type))
                return lambda: units
            case "indices":
                count = self.vocabulary.symbol("indices", "indices.size", [Sort.UNIT], INT, 0)
                index = self.vocabulary.symbol("index", "indices", [Sort.UNIT, INT], INT)
                return lambda unit: OpenList.of(count(unit), partial(index, unit))
            case "sole" | "index":
                return partial(self._element, type)
            case _ if name == "inhabited" or name.endswith(" of"):
                return partial(self._fold, name, type)
        plain = listed.operator_for(self.instance, listed.SYMBOLIC, name, type)
        if name in _ON_OPEN:
            return lambda *operands: (_ON_OPEN[name] if any(map(is_open, operands)) else plain)(*operands)
        return lambda *operands: plain(*map(closed, operands))

    def _element(self, type: Type, collection: Value, position: Scalar = None) -> Value:
        if isinstance(collection, UnitSet):
            return self._some(collection)
        if position is None and not isinstance(collection, OpenList):
            cases = list(elements(collection))
            return select(cases[:-1], cases[-1][1]) if cases else self.filler(type)
        return merge_parts(True, item_at(collection, 0 if position is None else position), self.filler(type))

    def _fold(self, name: str, type: Type, bag: Guarded) -> Value:
        entries = self.entries(bag)
        match name:
            case "all of":
                return conjoin(*(for_all(variables, implies(present, value)) for variables, present, value in entries))
            case "any of" | "inhabited":
                return disjoin(
                    *(exists(it.variables, conjoin(it.present, name == "inhabited" or it.value)) for it in entries)
                )
            case "acyclic of" if len(entries) == 1 and entries[0].variables == [entries[0].value[1]] and not self.scope:
                symbol = self.vocabulary.symbol(object(), "acyclic", [], Sort.BOOL)
                self.orders[symbol] = entries[0]._replace(value=entries[0].value[0])
                return symbol()
            case "set of" if isinstance(type, SetOf) and isinstance(type.element, Kind):
                return UnitSet.where(partial(_yields, entries))
            case "set of" if isinstance(type, SetOf) and is_finite(type):
                return make_set([(_yields(entries, it), it) for it in self.instance.members(type.element)])
            case "min of" | "max of" | "argmin of" | "argmax of" if isinstance(type, Kind):
                units = [it._replace(value=it.value[1]) for it in entries] if name.startswith("arg") else entries
                candidates = UnitSet.where(partial(_yields, units))
                # The result is remembered for other calls, so it may mention no loop that the bag does not.
                given = [it for it in variables_of(tuple(bag)) if it in self.scope]
                best = self.vocabulary.witnesses(name[:-3], [candidates.unit], candidates.present, given)
                return best(candidates.unit)
        if not any(entry.variables for entry in entries) and name != "acyclic of":
            return listed.operator_for(self.instance, listed.SYMBOLIC, name, type)([(p, closed(v)) for p, v in bag])
        if name in ("sum of", "min of", "max of"):
            about = tuple(part for entry in entries for part in entry[1:])
            return self.vocabulary.opaque(
                name[:-3], about, [it for entry in entries for it in entry.variables], sort_of_type(type)
            )
        raise Unsupported(f"for all networks, this `{name[:-3]}` over units is not supported")


def _yields(entries: list[Entry], element: Value) -> Formula:
    cases = []
    for variables, present, value in entries:
        if isinstance(value, Term):
            solved, variables, rest = unify(variables, [value], [element])
            cases.append(exists(variables, conjoin(solved(present), rest)))
        else:
            cases.append(exists(variables, conjoin(present, equal(value, element))))
    return disjoin(*cases)


def _concatenate(a: Value, b: Value) -> OpenList:
    split = length_of(a)
    return OpenList.of(split + length_of(b), lambda n: merge_parts(n < split, item_at(a, n), item_at(b, n - split)))


_ON_OPEN: dict[str, Callable[..., Any]] = {
    "union": lambda a, b: UnitSet.where(lambda unit: disjoin(contains(a, unit), contains(b, unit))),
    "intersection": lambda a, b: UnitSet.where(lambda unit: conjoin(contains(a, unit), contains(b, unit))),
    "difference": lambda a, b: UnitSet.where(lambda unit: conjoin(contains(a, unit), negate(contains(b, unit)))),
    "subset": subset,
    "concatenate": _concatenate,
    "ordered": lambda collection: collection,
}
