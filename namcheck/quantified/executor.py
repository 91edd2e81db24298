"""States and steps for all networks at once. The specialised code is the same that checks and simulations run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import NoReturn

from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.machine import STORED, Definition, Role, network_functions
from ..asm.syntax import Expression, Mode, Operation, descendants
from ..asm.types import Domain, Enum, Kind, ListOf, Record, SetOf, Type, Value, is_finite, is_numbered, parts
from ..lowering.guarded import Procedure
from ..lowering.lower import Lowering
from ..lowering.specialise import Specialiser
from ..symbolic.executor import Outcome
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
    negate,
    variable,
)
from ..symbolic.updates import Store, Updates
from ..symbolic.values import Guarded, Maybe, SymbolicSet, unwrap
from .logic import Vocabulary, ever, exists, for_all, implies
from .operators import Operators, sort_of_type
from .updates import Family, Table, conflicts, flat, value_after
from .values import OpenList, UnitSet, contains, substituted

Argument = tuple[Scalar, Sort]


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
            return range(0)  # the specialised code compares only numbered units with it, and there are none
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
        raise Unsupported("for all networks, `seq` has no meaning yet")


class QuantifiedExecutor:
    """What a network may give is free. `first` is the first state, and `any_state` one of which nothing is known."""

    def __init__(self, instance: Instance) -> None:
        self.machine, self.given = instance.machine, network_functions(instance.machine) | set(instance.given)
        self.given -= set(instance.settings)
        self.concrete, self.instance = instance, replace(instance, extents=_FixedExtents(instance))
        self.vocabulary = Vocabulary()
        self.operators = Operators(self.instance, self.vocabulary)
        self.lowering = Lowering(self.machine, instance.footprints)
        self.specialiser = Specialiser(self.instance, self.operators.runtime, self.operators.operator)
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
            key = tuple(self._value(f"{function.name}.{it.name}.any", it.type, []) for it in function.parameters)
            self._compute_first(function, faults, key[0] if len(key) == 1 else key)
        return disjoin(*map(ever, faults))

    def unknown(self, function: Definition, name: str, may_be_undef: bool = False) -> Value:
        sorts = [sort for parameter in function.parameters for sort in _sorts(parameter.type)]

        def at(key: Value) -> Value:
            arguments = list(zip(flat(key), sorts, strict=True))
            value = self._value(name, function.type, arguments)
            return Maybe(self._apply(f"{name}.defined", arguments, BOOL), value) if may_be_undef else value

        return Table(at) if function.parameters else at(())

    def _apply(self, name: str, arguments: list[Argument], sort: Sort, low: float = -inf, high: float = inf) -> Term:
        symbol = self.vocabulary.symbol(("state", name), name, [sort for _, sort in arguments], sort, low, high)
        return symbol(*(argument for argument, _ in arguments))

    def _value(self, name: str, type: Type, arguments: list[Argument]) -> Value:
        match type:
            case Record():
                return tuple(self._value(f"{name}.{field}", of, arguments) for field, of in type.fields)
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
            case ListOf(element=element, length=length):
                size = self._constrained(f"{name}.size", arguments, INT, partial(self._is_length, length))
                return OpenList.of(size, lambda n: self._value(f"{name}.item", element, [*arguments, (n, INT)]))
            case Kind():
                return self._constrained(name, arguments, Sort.UNIT, partial(self.operators.is_of, type))
        if is_numbered(type):
            self.vocabulary.legends[name] = type.members if isinstance(type, Enum) else ()
            return self._apply(
                name, arguments, INT, self.instance.extent(type).start, self.instance.extent(type).stop - 1
            )
        return self._apply(name, arguments, sort_of_type(type))

    def _constrained(self, name: str, arguments: list[Argument], sort: Sort, fact: Callable[[Term], Formula]) -> Term:
        anywhere = self._apply(name, [(variable(of), of) for _, of in arguments], sort)
        if not self.vocabulary.is_defined(anywhere):
            self.vocabulary.define(anywhere, fact(anywhere))
        return self._apply(name, arguments, sort)

    def _is_length(self, domain: Domain | None, size: Term) -> Formula:
        if domain is None:
            return size >= 0
        ends = (self.specialiser.function(self.lowering.condition(end)) for end in self.machine.domains[domain.name])
        low, high = (end(None, self._first, True, []) for end in ends)
        return conjoin(size >= 0, size >= low, size <= high)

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
                faults += [family.guard for family in families if family.mode is Mode.ACCUMULATE]
        clash, lost = (disjoin(*(pair[side] for pair in pairs)) for side in (0, 1))
        failures = {name: [ever(it) for it in conditions] for name, conditions in execution.failures.items()}
        return Outcome(after, disjoin(*map(ever, faults)), clash, lost, failures), unsure

    def _updated(self, function: Definition, old: Value, families: list[Family]) -> Value:
        name = f"{function.name}.total#{len(self.vocabulary.axioms)}"

        def at(key: Value) -> Value:
            def total() -> Value:
                totals = self.unknown(function, name)
                return totals[key] if function.parameters else totals

            return value_after(old[key] if function.parameters else old, families, flat(key), total, self.vocabulary)

        return Table(at) if function.parameters else at(())

    def evaluate(self, expression: Expression, store: Store, after: Store | None = None) -> tuple[Value, Formula]:
        if expression not in self._conditions:
            self._conditions[expression] = self.lowering.condition(expression)
        faults: list[Formula] = []
        value = self.specialiser.function(self._conditions[expression])(_Execution(self, after), store, True, faults)
        return value, disjoin(*map(ever, faults))

    def holds(self, conditions: list[Expression], store: Store) -> Formula:
        results = [self.evaluate(condition, store) for condition in conditions]
        return conjoin(*(conjoin(value, negate(ill_defined)) for value, ill_defined in results))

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


def _sorts(type: Type) -> list[Sort]:
    return (
        [sort for _, field in type.fields for sort in _sorts(field)]
        if isinstance(type, Record)
        else [sort_of_type(type)]
    )
