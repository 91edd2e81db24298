"""Finding free values that meet the assumptions, where the drawn ones do not."""

from __future__ import annotations

import math
import random
from fractions import Fraction
from typing import Any

from ..asm.arithmetic import as_written, lowest_terms
from ..asm.machine import Role
from ..asm.types import Location, Value
from ..symbolic.executor import Executor
from ..symbolic.models import Model, admits, box
from ..symbolic.operators import SYMBOLIC
from ..symbolic.solver import solve
from ..symbolic.terms import BOOL, INT, Formula, Substitution, Term, as_atom, conjoin, conjuncts, equals, subterms
from ..symbolic.unknowns import Unknowns
from ..symbolic.values import equal, map_scalars, scalars
from .seeded import SeededWorld

_TRIES = 30
_MAX_NUDGED = 100  # variables that the solver tries to give random values
_SECONDS = 10


class Assumptions:
    def __init__(self, world: SeededWorld) -> None:
        self.world, self.machine = world, world.instance.machine
        self.unknowns = Unknowns(world.instance)
        executor = Executor(world.instance, SYMBOLIC, self.unknowns)
        store = executor.first_store()
        always = executor.holds(self.machine.assumptions, store)
        self.at_first = conjoin(always, executor.holds(self.machine.initially, store))
        self.values = {location: value for location, _, value in self.unknowns.free_locations()}
        monitored = {function.name for function in self.machine.with_role(Role.MONITORED)}
        changing = {term for (name, _), value in self.values.items() if name in monitored for term in scalars(value)}
        self.later = conjoin(*(part for part in conjuncts(always) if not changing.isdisjoint(subterms(part))))
        self.exact: dict[Term, Any] = {}  # the values found at time 0, before any rounding to floats

    def settle(self, time: int) -> bool:
        """Gives the world values for this state. Statics and first values are chosen at time 0, and then stay."""
        world, definitions = self.world, self.machine.definitions
        drawn: dict[Term, Any] = {}
        fixed: dict[Term, Any] = {}
        chosen: list[Location] = []
        for location, symbolic in self.values.items():
            function = definitions[location[0]]
            is_monitored = function.role is Role.MONITORED
            is_open = (time == 0 or is_monitored) and location not in world.pinned
            value = world.free(function, location[1], time if is_monitored else 0)
            (drawn if is_open else fixed).update(_assignment(equal(symbolic, as_written(value))))
            chosen += [location] if is_open else []
        formula = Substitution(fixed | self.exact)(self.later) if time else Substitution(fixed)(self.at_first)
        model = _random_model(formula, drawn, random.Random(f"{world.seed} {time}"))
        if model is None:
            return False
        for location in chosen:
            symbolic = self.values[location]
            value = map_scalars(lambda term: self._number(term, model), symbolic)
            (world.settled if time else world.at_start)[location] = value
            if definitions[location[0]].role is not Role.MONITORED:
                self.exact |= _assignment(equal(symbolic, as_written(map_scalars(model.value, symbolic))))
        return True

    def _number(self, variable: Term, model: Model) -> Value:
        value = model.value(variable)
        return value if variable.sort in (BOOL, INT) else self.world.arithmetic.real(value)


def _assignment(equation: Formula) -> dict[Term, Any]:
    """The values that `value == plain value` gives to its variables."""
    return dict(it.arguments if it.operator == "=" else as_atom(it) for it in conjuncts(equation))


def _random_model(formula: Formula, drawn: dict[Term, Any], draw: random.Random) -> Model | None:
    limits = box(formula)
    variables = [term for term in subterms(formula) if term.operator == "variable"]
    wish = drawn
    for attempt in range(_TRIES):
        wish = drawn | {
            v: _within(v, limits.get(v, (v.low, v.high)), None if attempt else drawn.get(v), draw) for v in variables
        }
        if (model := Model(wish)).satisfies(formula):
            return model
    found = solve(formula, _SECONDS)
    if not isinstance(found, Model):
        return None
    for variable in variables[:_MAX_NUDGED]:
        nudged = conjoin(formula, equals(variable, wish[variable]))
        if isinstance(better := solve(nudged, 1), Model):
            formula, found = nudged, better
    return Model(drawn | {variable: found.value(variable) for variable in variables})


def _within(variable: Term, limits: tuple[Any, Any], preferred: Any, draw: random.Random) -> Any:
    low, high = limits
    if variable.sort is BOOL:
        return draw.random() < 0.5 if preferred is None else preferred
    if preferred is not None and low <= preferred <= high:
        return preferred
    width = 20 if variable.sort is INT else 2
    if low == -math.inf:
        low = -width // 2 if high == math.inf else high - width
    value = low + ((low + width if high == math.inf else high) - low) * Fraction(draw.randrange(10**6), 10**6)
    value = round(value) if variable.sort is INT else lowest_terms(value)
    return value if admits(variable, value) else Model({}).value(variable)
