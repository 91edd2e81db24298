"""Running the specialised program: first states, the environment's moves, steps and conditions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

from ..asm.arithmetic import Arithmetic
from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.machine import STORED, Definition, Role
from ..asm.syntax import Expression, is_constant
from ..asm.types import REAL, Value
from ..lowering.guarded import Procedure
from ..lowering.lower import Lowering
from ..lowering.specialise import Specialiser
from .operators import RUNTIME, operator_for
from .tables import Key, Signature, Source, Written
from .terms import Formula, conjoin, disjoin, negate
from .updates import Faults, Store, Updates, apply_updates, net_effect
from .values import Guarded, filler


class Inputs(Protocol):
    """Like the interpreter's world, but its answers may be symbolic."""

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value: ...

    def draw(self, time: int, path: Path) -> Value: ...

    def pick(self, time: int, path: Path, guard: Formula, candidates: Guarded) -> Guarded: ...


@dataclass(slots=True)
class Outcome:
    """The state after a step if it is taken, and the conditions under which things go wrong in it."""

    store: Store
    ill_defined: Formula
    clash: Formula
    lost: Formula
    failures: dict[str, list[Formula]]


def all_hold(results: list[tuple[Value, Formula]]) -> Formula:
    """That evaluated conditions are all well defined and true."""
    return conjoin(*(conjoin(value, negate(ill_defined)) for value, ill_defined in results))


class Execution:
    """One run of a specialised function: the `x` of the generated code."""

    def __init__(self, executor: Executor, time: int, after: Store | None = None) -> None:
        self.executor, self.time, self.after = executor, time, after
        self.updates: Updates = defaultdict(list)
        self.failures: dict[str, list[Formula]] = defaultdict(list)
        self.faults = Faults([])

    def draw(self, path: Path) -> Value:
        return self.executor.inputs.draw(self.time, path)

    def pick(self, guard: Formula, path: Path, candidates: Guarded) -> Guarded:
        return self.executor.inputs.pick(self.time, path, guard, candidates) if candidates else ()

    def sequence(self, store: Store, guard: Formula, ill_defined: list[Formula]) -> _Sequence:
        return _Sequence(self, store, guard, Faults(ill_defined, self.faults.clashes, self.faults.lost))


class _Sequence:
    def __init__(self, execution: Execution, store: Store, guard: Formula, faults: Faults) -> None:
        self.execution, self.store, self.guard, self.faults = execution, store, guard, faults
        self.signatures = execution.executor.signatures
        self.outer, execution.updates = execution.updates, defaultdict(list)
        self.lines: Updates = defaultdict(list)
        self.earlier_clashes = len(faults.clashes)

    def next_line(self) -> tuple[Store, Formula]:
        updates, self.execution.updates = self.execution.updates, defaultdict(list)
        self.store = apply_updates(self.store, updates, self.signatures, self.faults)
        for slot, group in updates.items():
            self.lines[slot] += group
        return self.store, conjoin(self.guard, negate(disjoin(*self.faults.clashes[self.earlier_clashes :])))

    def finish(self) -> None:
        self.next_line()
        self.execution.updates = self.outer
        for slot, group in net_effect(self.lines, self.store, self.signatures).items():
            self.outer[slot] += group


class LazyStore(dict[int, Value]):
    """A state whose slots are worked out on demand, as first values are, which may read one another in any order."""

    def __init__(self, first: Callable[[int], Value]) -> None:
        self.first = first

    def __missing__(self, slot: int) -> Value:
        value = self[slot] = self.first(slot)
        return value


class Executor:
    def __init__(self, instance: Instance, arithmetic: Arithmetic, inputs: Inputs) -> None:
        self.instance, self.arithmetic, self.inputs = instance, arithmetic, inputs
        self.lowering = Lowering(instance.machine, instance.footprints)
        self.specialiser = Specialiser(instance, RUNTIME, partial(operator_for, instance, arithmetic))
        self.slots = self.specialiser.slots
        self.signatures = [Signature(function, instance) for function in instance.machine.with_role(*STORED)]
        self.first_faults: dict[str, list[Formula]] = defaultdict(list)  # of the first values read so far
        self._monitored = [self.slots[function.name] for function in instance.machine.with_role(Role.MONITORED)]
        self.first = LazyStore(self._first_value)
        self._functions: dict[tuple[Expression, bool], Callable[..., Value]] = {}
        self._derived: dict[str, Callable[..., Value]] = {}

    @cached_property
    def _environment(self) -> Callable[..., Value]:
        return self._entry(self.lowering.environment())

    @cached_property
    def _step(self) -> Callable[..., Value]:
        return self._entry(self.lowering.step())

    def _entry(self, procedure: Procedure) -> Callable[..., Value]:
        function = self.specialiser.function(procedure)
        return (lambda x, s, g, f: function(x, s, g, f, ("",))) if procedure.draws else function

    def first_store(self) -> Store:
        return [self.first[slot] for slot in range(len(self.signatures))]

    def _first_value(self, slot: int) -> Value:
        signature = self.signatures[slot]
        function = signature.function
        given = self.instance.given.get(function.name, {})
        given = {signature.key(at): self.arithmetic.real(v) if function.type == REAL else v for at, v in given.items()}
        if function.body is None:
            source = self._free(signature, 0)
        else:
            source = Source(signature, partial(self.compute_first, slot))
            if function.parameters and is_constant(function.body):
                value = self.compute_first(slot, filler(signature.key_type))
                source = Source(signature, lambda _: value)
        table = Written(source, given) if given else source
        return table if function.parameters else table[()]

    def compute_first(self, slot: int, key: Key) -> Value:
        name, arguments = self.signatures[slot].function.name, self.signatures[slot].arguments(key)
        procedure = self.lowering.definition(name)
        execution, path = (Execution(self, 0), [(*arguments, name)]) if procedure.draws else (None, [])
        faults: list[Formula] = []
        value = self.specialiser.function(procedure)(execution, self.first, True, faults, *path, *arguments)
        if faults:
            self.first_faults[name].append(disjoin(*faults))
        return value

    def can_fail(self, function: Definition) -> bool:
        """Whether its first value has an obligation that `first_store` has not raised already."""
        return not (
            function.body is None or is_constant(function.body) or self.lowering.definition(function.name).total
        )

    def _free(self, signature: Signature, time: int) -> Source:
        return Source(signature, lambda key: self.inputs.free(signature.function, signature.arguments(key), time))

    def monitored(self, time: int) -> dict[int, Value]:
        """The monitored functions in one state, before the environment's move."""
        sources = {slot: self._free(self.signatures[slot], time) for slot in self._monitored}
        return {slot: table if table.signature.function.parameters else table[()] for slot, table in sources.items()}

    def move(self, store: Store, time: int) -> Outcome:
        return self._perform(self._environment, store, time)

    def step(self, store: Store, time: int) -> Outcome:
        return self._perform(self._step, store, time)

    def _perform(self, rule: Callable[..., Any], store: Store, time: int) -> Outcome:
        execution = Execution(self, time)
        faults = execution.faults
        rule(execution, store, True, faults.ill_defined)
        if execution.updates:
            store = apply_updates(store, execution.updates, self.signatures, faults)
        ill_defined, clash, lost = (bool(them) and disjoin(*them) for them in vars(faults).values())
        return Outcome(store, ill_defined, clash, lost, execution.failures)

    def evaluate(
        self, expression: Expression, store: Store, after: Store | None = None, condition: bool = True
    ) -> tuple[Value, Formula]:
        """The value of an expression that does not draw, and when it is ill defined. A condition may not be undef."""
        if (expression, condition) not in self._functions:
            lower = self.lowering.condition if condition else self.lowering.expression
            self._functions[expression, condition] = self.specialiser.function(lower(expression))
        faults: list[Formula] = []
        value = self._functions[expression, condition](after and Execution(self, 0, after), store, True, faults)
        return value, bool(faults) and disjoin(*faults)

    def call(self, name: str, store: Store, *arguments: Value) -> tuple[Value, Formula]:
        """The like for a derived function that does not draw."""
        if name not in self._derived:
            self._derived[name] = self.specialiser.function(self.lowering.definition(name))
        faults: list[Formula] = []
        return self._derived[name](None, store, True, faults, *arguments), bool(faults) and disjoin(*faults)

    def holds(self, conditions: list[Expression], store: Store) -> Formula:
        return all_hold([self.evaluate(condition, store) for condition in conditions])
