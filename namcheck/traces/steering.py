"""Solving for what a scenario leaves out, so that the run fits what it gives. The interpreter judges the answer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from ..asm.arithmetic import lowest_terms
from ..asm.evaluator import Path, World
from ..asm.exact import Real, enclose
from ..asm.instance import Instance
from ..asm.types import REAL, ListOf, Location, Record, SetOf, Type, Value, parts
from ..report.itf import path_text
from ..symbolic.executor import Executor, Outcome
from ..symbolic.models import Model
from ..symbolic.operators import SYMBOLIC
from ..symbolic.solver import solve
from ..symbolic.terms import Formula, Unsupported, conjoin, disjoin, equals, less, negate
from ..symbolic.unknowns import ModelWorld, Unknowns
from ..symbolic.updates import Store
from ..symbolic.values import equal, list_parts, unwrap
from ..symbolic.z3_backend import NoModel
from .agreement import Tolerance, part_types
from .layout import reading
from .moments import STEP, Moment

_SECONDS = 5


class Plan(NamedTuple):
    """`world` makes the first `horizon` states fit. If `final`, there is one more, which nothing makes fit."""

    world: World | None
    horizon: int
    final: bool


def plan(instance: Instance, moments: Sequence[Moment], tolerance: Tolerance) -> Plan:
    """A fit without tolerance is tried first, as it gives plainer numbers."""
    try:
        exact = _Scenario(instance, moments, Tolerance(0))
        if isinstance(model := exact.solve(len(moments)), Model):
            return Plan(ModelWorld(exact.unknowns, model), len(moments), False)
        scenario = _Scenario(instance, moments, tolerance)
    except Unsupported:
        return Plan(None, 0, False)
    world, fitting, failing, final = None, 0, len(moments) + 1, False
    while fitting + 1 < failing:
        count = len(moments) if failing > len(moments) else (fitting + failing) // 2
        if isinstance(model := scenario.solve(count), Model):
            world, fitting = ModelWorld(scenario.unknowns, model), count
        else:
            failing, final = count, model is NoModel.IMPOSSIBLE
    return Plan(world, fitting, final)


class _Open(Unknowns):
    """Variables only for what the trace does not give."""

    def __init__(self, instance: Instance, moments: Sequence[Moment]) -> None:
        super().__init__(instance)
        self.moments = moments
        for time, moment in enumerate(moments):
            for (name, arguments), value in moment.free.items():
                if (name, arguments) not in moment.guessed:
                    self.lookup((name, time), arguments, partial(_rational, value))

    def draw(self, time: int, path: Path) -> Value:
        draws = self.moments[time].draws
        return _rational(draws[text]) if draws and (text := path_text(path)) in draws else super().draw(time, path)


class _Scenario:
    def __init__(self, instance: Instance, moments: Sequence[Moment], tolerance: Tolerance) -> None:
        self.instance, self.tolerance = instance, tolerance
        self.unknowns = _Open(instance, moments)
        self.executor = Executor(instance, SYMBOLIC, self.unknowns)
        self._reading = cache(partial(reading, instance))
        self.conditions = list(self._each_state(moments))

    def solve(self, count: int) -> Model | NoModel:
        return solve(conjoin(*self.conditions[:count]), _SECONDS)

    def _each_state(self, moments: Sequence[Moment]) -> Iterator[Formula]:
        """That the run gets to the state, and fits it."""
        executor, machine = self.executor, self.instance.machine
        store = executor.first_store()
        reached = executor.holds(machine.initially, store)
        for time, moment in enumerate(moments):
            store = list(store)
            for slot, value in executor.monitored(time).items():
                store[slot] = value
            fits = conjoin(reached, executor.holds(machine.assumptions, store), self._fit(moment.on_arrival, store))
            if moment.shows_move:
                moved, store = self._take(executor.move, store, time)
                fits = conjoin(fits, moved, self._fit(moment.demanded | moment.after_move, store))
            yield fits
            if moment.ends == STEP:
                reached, store = self._take(executor.step, store, time)

    def _take(self, rule: Callable[[Store, int], Outcome], store: Store, time: int) -> tuple[Formula, Store]:
        ((chosen, outcome),) = self.unknowns.each_choice(lambda: rule(store, time))
        return conjoin(chosen, negate(disjoin(outcome.ill_defined, outcome.clash))), outcome.store

    def _fit(self, observed: dict[Location, Value], store: Store) -> Formula:
        conditions = []
        for location, value in observed.items():
            expression = self._reading(location)
            due, ill_defined = self.executor.evaluate(expression, store, condition=False)
            agrees = self._agree(value, due, expression.type)
            conditions.append(disjoin(ill_defined, agrees) if value is None else conjoin(negate(ill_defined), agrees))
        return conjoin(*conditions)

    def _agree(self, observed: Value, due: Value, type: Type) -> Formula:
        defined, value = unwrap(due)
        if observed is None or defined is False or REAL not in parts(type):
            return equal(observed, due)
        if isinstance(type, SetOf):
            raise Unsupported("a set of reals")
        if isinstance(type, Record | ListOf):
            length, items = list_parts(value)
            fits = map(self._agree, observed, items, part_types(type, len(items)))
            return conjoin(defined, equals(length, len(observed)), *fits)
        if isinstance(observed, float) and not math.isfinite(observed):
            return False
        middle, radius = self.tolerance.interval(observed)
        if isinstance(middle, Real):  # a little more is let through, and the interpreter has the last word
            low, high = enclose(middle, 100)
            return conjoin(defined, negate(less(value, low - radius)), negate(less(high + radius, value)))
        if not radius:
            return conjoin(defined, equals(value, lowest_terms(middle)))
        return conjoin(defined, negate(less(value, middle - radius)), negate(less(middle + radius, value)))


def _rational(value: Value) -> Value:
    if isinstance(value, Real):
        raise Unsupported("an irrational input")
    return value.__class__(map(_rational, value)) if isinstance(value, tuple | frozenset) else value
