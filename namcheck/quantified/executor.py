"""States and steps for all networks at once. The specialised code is the same that checks and simulations run."""

from __future__ import annotations

import itertools
from collections import defaultdict
from dataclasses import replace
from functools import partial
from math import inf
from typing import NoReturn

from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.machine import STORED, Definition, Role, network_functions
from ..asm.syntax import Expression, Mode, Operation, descendants
from ..asm.types import UNIT, Domain, Enum, Kind, ListOf, Record, SetOf, Type, Value, is_finite, parts
from ..lowering.guarded import Procedure
from ..lowering.lower import Lowering
from ..lowering.specialise import Specialiser
from ..symbolic.executor import Outcome, all_hold
from ..symbolic.terms import (
    BOOL,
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
    negate,
    variable,
)
from ..symbolic.unknowns import sort_of_type
from ..symbolic.updates import Store, Updates
from ..symbolic.values import Guarded, Maybe, SymbolicSet, unwrap
from .logic import Vocabulary, ever, exists, for_all
from .operators import Operators
from .updates import Family, Table, conflicts, flat, value_after
from .values import OpenList, UnitSet, contains, in_range, substituted

Argument = tuple[Scalar, Sort]

_FIELD = "/"  # in the name of a symbol, it keeps a field called `size` or `defined` apart from those of our own


def depends_on_network(instance: Instance, domain: Type) -> bool:
    machine, given = instance.machine, network_functions(instance.machine) | set(instance.given)
    pending = list(machine.domains[domain.name]) if isinstance(domain, Domain) else []
    seen = set()
    for root in pending:
        for node in descendants(root):
            name = getattr(node, "name", None)
            if name in given or (
                isinstance(node, Operation) and any(isinstance(part, Kind) for part in parts(node.type))
            ):
                return True
            if (
                name in machine.definitions
                and name not in seen
                and isinstance(body := machine.definitions[name].body, Expression)
            ):
                seen.add(name)
                pending.append(body)
            if isinstance(node, Expression):
                inner = {part.name for part in parts(node.type) if isinstance(part, Domain)} - seen
                seen |= inner
                pending += [end for part in inner for end in machine.domains[part]]
    return False


class _FixedExtents(dict[Type, range]):
    def __init__(self, instance: Instance) -> None:
        self.instance = instance

    def __missing__(self, type: Type) -> range:
        if isinstance(type, Kind):
            raise Unsupported("for all networks, units cannot be listed inside records, lists or sets of sets")
        if depends_on_network(self.instance, type):
            raise Unsupported(
                f"for all networks, `{type}` can only be the length of a free list, as it depends on the network"
            )
        return self.instance.extent(type)


class _Execution:
    def __init__(self, executor: QuantifiedExecutor, after: Store | None = None) -> None:
        self.vocabulary, self.operators, self.after = executor.vocabulary, executor.operators, after
        self.updates: Updates = defaultdict(list)
        self.failures: dict[str, list[Formula]] = defaultdict(list)

    def _anew(self, name: str, sort: Sort, low: float = -inf, high: float = inf) -> Term:
        scope = self.operators.scope
        return self.vocabulary.symbol(object(), name, [it.sort for it in scope], sort, low, high)(*scope)

    def draw(self, path: Path) -> Value:
        return self._anew("random", Sort.REAL, 0, 1)

    def pick(self, guard: Formula, path: Path, bag: Guarded) -> Guarded:
        candidates = []
        for variables, present, value in self.operators.entries(bag):
            chosen = self.vocabulary.witnesses("chosen", variables, present, self.operators.scope)
            candidates.append((chosen(present), substituted(chosen, value)))
        choice = self._anew("choice", INT)
        if len(candidates) < 2:
            return candidates
        picked = [(conjoin(fits, equals(choice, number)), value) for number, (fits, value) in enumerate(candidates)]
        some_fits, one_is_picked = (disjoin(*(fits for fits, _ in bag)) for bag in (candidates, picked))
        self.vocabulary.define(choice, implies(some_fits, one_is_picked))
        return picked

    def sequence(self, *_: object) -> NoReturn:
        raise Unsupported("for all networks, `seq` is not supported")


class QuantifiedExecutor:
    """What a network may give is free. `first` is the first state, and `any_state` one of which nothing is known."""

    def __init__(self, instance: Instance) -> None:
        self.machine = instance.machine
        self.given = (network_functions(instance.machine) - instance.settings.keys()) | instance.given.keys()
        self.instance = replace(instance, extents=_FixedExtents(instance))
        self.vocabulary = Vocabulary()
        self.operators = Operators(self.instance, self.vocabulary)
        self.lowering = Lowering(self.machine, instance.footprints)
        # The specialised code compares only numbered units with the extent of a kind, and here there are none.
        unnumbered = replace(instance, extents=_FixedExtents(instance))
        unnumbered.extents |= dict.fromkeys([UNIT, *self.machine.kinds], range(0))
        self.specialiser = Specialiser(unnumbered, self.operators.runtime, self.operators.operator)
        self._totals = itertools.count(1)
        self.functions = self.machine.with_role(*STORED)
        self._first = Table(self._first_value)
        self.first: Store = [self._first[slot] for slot in range(len(self.functions))]
        self._conditions: dict[Expression, Procedure] = {}

    def _first_value(self, slot: int) -> Value:
        function = self.functions[slot]
        if function.body is None or function.name in self.given:
            may_be_undef = function.body is not None and not self.lowering.definition(function.name).defined
            return self.unknown(function, function.name + ".first" * (function.role is not Role.STATIC), may_be_undef)
        procedure = self.lowering.definition(function.name)
        if procedure.draws:  # whatever it draws, all that is used is its type
            return self.unknown(function, f"{function.name}.first", not procedure.defined)
        compute = partial(self._compute_first, function, [])
        return Table(compute) if function.parameters else compute(())

    def _compute_first(self, function: Definition, faults: list[Formula], key: Value) -> Value:
        procedure = self.lowering.definition(function.name)
        arguments = [()] * procedure.draws + ([key] if len(function.parameters) == 1 else list(key))
        return self.specialiser.function(procedure)(_Execution(self), self._first, True, faults, *arguments)

    def first_faults(self) -> Formula:
        """That some first value is ill defined."""
        faults: list[Formula] = []
        for function in (it for it in self.functions if it.body and it.name not in self.given):
            key = tuple(self._value(f"{function.name}.any.{it.name}", it.type, []) for it in function.parameters)
            own: list[Formula] = []
            self._compute_first(function, own, key[0] if len(key) == 1 else key)
            is_key = conjoin(*map(self.operators.within, (it.type for it in function.parameters), key))
            faults += [conjoin(is_key, fault) for fault in own]
        return disjoin(*map(ever, faults))

    def unknown(self, function: Definition, name: str, may_be_undef: bool = False) -> Value:
        types = _key_types(function)

        def at(key: Value) -> Value:
            arguments = list(zip(flat(key), map(sort_of_type, types), strict=True))
            value = self._value(name, function.type, arguments)
            return Maybe(self._apply(f"{name}.defined", arguments, BOOL), value) if may_be_undef else value

        anywhere = tuple(variable(sort_of_type(type)) for type in types)
        defined, value = unwrap(at(anywhere))
        of_kinds = (
            self.operators.is_of(of, it) for of, it in zip(types, anywhere, strict=True) if it.sort is Sort.UNIT
        )
        self._constrain(value, function.type, conjoin(defined, *of_kinds))
        return Table(at) if function.parameters else at(())

    def _constrain(self, value: Value, type: Type, is_there: Formula) -> None:
        """Only a value that is there fits its type. Else a kind or a range of lengths would seem never to be empty."""
        match type:
            case Record():
                for part, (_, of) in zip(value, type.fields, strict=True):
                    self._constrain(part, of, is_there)
            case ListOf(element=element, length=length):
                self.vocabulary.redefine(value.length, implies(is_there, self._is_length(length, value.length)))
                self._constrain(value.item, element, conjoin(is_there, in_range(value.position, value)))
            case Kind():
                self.vocabulary.redefine(value, implies(is_there, self.operators.is_of(type, value)))

    def _apply(self, name: str, arguments: list[Argument], sort: Sort, low: float = -inf, high: float = inf) -> Term:
        domain = [sort for _, sort in arguments]
        symbol = self.vocabulary.symbol(("state", name), name.replace(_FIELD, "."), domain, sort, low, high)
        return symbol(*(argument for argument, _ in arguments))

    def _value(self, name: str, type: Type, arguments: list[Argument]) -> Value:
        match type:
            case Record():
                return tuple(self._value(name + _FIELD + field, of, arguments) for field, of in type.fields)
            case SetOf(element=Kind() as kind):
                member = partial(self._apply, name, sort=BOOL)
                return UnitSet.where(
                    lambda u: conjoin(member([*arguments, (u, Sort.UNIT)]), self.operators.is_of(kind, u))
                )
            case SetOf() if is_finite(type) and not any(isinstance(part, Kind) for part in parts(type)):
                members = enumerate(self.instance.members(type.element))
                return SymbolicSet({element: self._apply(f"{name}.{n}", arguments, BOOL) for n, element in members})
            case SetOf():
                raise Unsupported(f"for all networks, a state cannot hold a `{type}`")
            case ListOf(element=element):
                size = self._apply(f"{name}.size", arguments, INT, 0)
                return OpenList.of(size, lambda n: self._value(f"{name}.item", element, [*arguments, (n, INT)]))
            case Domain() | Enum():
                extent = self.instance.extent(type)
                number = self._apply(name, arguments, INT, extent.start, extent.stop - 1)
                self.vocabulary.legends[number.operator] = type.members if isinstance(type, Enum) else ()
                return number
        return self._apply(name, arguments, sort_of_type(type))

    def _is_length(self, domain: Domain | None, size: Term) -> Formula:
        if domain is None:
            return True
        ends = (self.specialiser.function(self.lowering.condition(end)) for end in self.machine.domains[domain.name])
        low, high = (end(None, self._first, True, []) for end in ends)
        return conjoin(size >= low, size <= high)

    def any_state(self, unsure: set[str]) -> Store:
        """Only the functions in `unsure` may be undef."""
        written = self.instance.footprints.of_run().writes
        changes = (function.name in written or function.role is Role.MONITORED for function in self.functions)
        pairs = zip(self.functions, changes, self.first, strict=True)
        return [
            self.unknown(f, f.name, f.name in unsure and f.role is not Role.MONITORED) if changed else first
            for f, changed, first in pairs
        ]

    def with_new_inputs(self, store: Store) -> Store:
        pairs = zip(self.functions, store, strict=True)
        return [self.unknown(f, f"{f.name}.next") if f.role is Role.MONITORED else value for f, value in pairs]

    def perform(self, procedure: Procedure, store: Store) -> tuple[Outcome, set[str]]:
        """Also gives the functions to which it may write undef."""
        execution, faults = _Execution(self), list[Formula]()
        self.specialiser.function(procedure)(execution, store, True, faults, *[()] * procedure.draws)
        after, unsure, pairs = list(store), set(), list[tuple[Formula, Formula]]()
        for slot, updates in execution.updates.items():
            function, families = self.functions[slot], list(map(Family.of, updates))
            after[slot] = self._updated(function, store[slot], families)
            pairs += conflicts(families)
            if any(unwrap(family.value)[0] is not True for family in families):
                unsure.add(function.name)
            if isinstance(function.type, Domain):  # nothing is known of a total, so it may leave its range
                leaves = self.vocabulary.symbol(object(), f"{function.name}.outOfRange", [], BOOL)()
                faults += [conjoin(it.guard, leaves) for it in families if it.mode is Mode.ACCUMULATE]
        clash, lost = (disjoin(*(pair[side] for pair in pairs)) for side in (0, 1))
        failures = {name: [ever(it) for it in conditions] for name, conditions in execution.failures.items()}
        return Outcome(after, disjoin(*map(ever, faults)), clash, lost, failures), unsure

    def _updated(self, function: Definition, old: Value, families: list[Family]) -> Value:
        _key_types(function)
        accumulates = any(family.mode is Mode.ACCUMULATE for family in families)
        totals = self.unknown(function, f"{function.name}.total{next(self._totals)}") if accumulates else old

        def at(key: Value) -> Value:
            was, total = (old[key], totals[key]) if function.parameters else (old, totals)
            return value_after(was, families, flat(key), total, self.vocabulary)

        return Table(at) if function.parameters else at(())

    def evaluate(self, expression: Expression, store: Store, after: Store | None = None) -> tuple[Value, Formula]:
        if expression not in self._conditions:
            self._conditions[expression] = self.lowering.condition(expression)
        faults: list[Formula] = []
        value = self.specialiser.function(self._conditions[expression])(_Execution(self, after), store, True, faults)
        return value, disjoin(*map(ever, faults))

    def holds(self, conditions: list[Expression], store: Store) -> Formula:
        return all_hold([self.evaluate(condition, store) for condition in conditions])

    def induct_on_orders(self, store: Store) -> None:
        """In a finite network without cycles, the units that are in a set of the state, and those that are not, each
        have a first and a last one. No first-order axiom says so of every set."""
        for symbol, ((unit,), present, before) in self.operators.orders.items():
            for function, units in zip(self.functions, store, strict=True):
                if isinstance(units, UnitSet) and function.role is Role.CONTROLLED:
                    for inside in (True, False):
                        some = UnitSet(unit, conjoin(present, equals(contains(units, unit), inside)))
                        self.vocabulary.define(symbol(), implies(symbol(), _has_ends(some, before)))


def _has_ends(units: UnitSet, before: Value) -> Formula:
    """`before` is the set of units that precede `units.unit`."""
    this, other = units.unit, variable(Sort.UNIT)
    edge = conjoin(units.present, contains(units, other), contains(before, other))
    first = exists([this], conjoin(units.present, for_all([other], negate(edge))))
    last = exists([other], conjoin(contains(units, other), for_all([this], negate(edge))))
    return implies(exists([this], units.present), conjoin(first, last))


def _key_types(function: Definition) -> list[Type]:
    """Of its arguments, with records spread out."""

    def spread(type: Type) -> list[Type]:
        if isinstance(type, SetOf | ListOf):
            raise Unsupported(f"for all networks, the stored function `{function.name}` cannot take a set or a list")
        return [it for _, field in type.fields for it in spread(field)] if isinstance(type, Record) else [type]

    return [type for parameter in function.parameters for type in spread(parameter.type)]
