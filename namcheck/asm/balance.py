"""The reference meaning of a `distribution` property.

The run is repeated from every configuration of the variables and with every outcome of the draws, on the same inputs
and choices. That gives the chance P(x, y) that its latest step leads from x to y, and Σ π(x) P(x, y) must be π(y).
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .arithmetic import EXACT, differ
from .chances import Choices, Configuration, Sampler
from .evaluator import Frame, IllDefined, State
from .exact import Undecided
from .interpreter import Step
from .machine import Distribution
from .types import Location, Value

if TYPE_CHECKING:
    from .run import Run

_ALL_VARIED = 32  # configurations; of more, only the variables that the step writes are varied
_MAX_STATES = 1024

Ensemble = list[tuple[Value, State]]
Law = dict[Configuration, Value]


@dataclass(frozen=True)
class Imbalance:
    """A configuration has the values at `locations`. The chances are conditional on the values in `given`."""

    locations: tuple[Location, ...]
    given: dict[Location, Value]
    start: Configuration
    branches: Law  # of the step from `start`
    found: Law  # after the step, if `due` held before it
    due: Law


def imbalance(run: Run, distribution: Distribution) -> Imbalance | None:
    """What the latest step shows. Raises `IllDefined` if the property is so."""
    state = run.states[-1]
    if not run.interpreter.defined(distribution.when, Frame(state)):
        return None
    sampler = Sampler(distribution, run.interpreter, Choices(run.world.world, run.world.choices))
    if sampler.density(state) < 0:
        raise IllDefined("is negative", distribution.density, Frame(state))
    varied = set(sampler.variables)
    if math.prod(map(len, sampler.variables.values())) > _ALL_VARIED:
        varied &= {update.location for _, step in sampler.ways(sampler.step, state) for update in step.updates}
    kernel = _kernel(sampler, run, varied)
    changes = (zip(x, y, strict=True) for x, law in kernel.items() for y in law)
    moved = sorted({place for pairs in changes for place, (old, new) in enumerate(pairs) if old != new})
    own = sampler.configuration(state)
    found = (_judge(sampler, state, kernel, x, moved) for x in sorted(kernel, key=lambda x: x != own))
    return next(filter(None, found), None)


def _kernel(sampler: Sampler, run: Run, varied: set[Location]) -> dict[Configuration, Law]:
    last, first = run.states[-1], run.arrivals[0]
    options = [values if at in varied else [sampler.read(at, first)] for at, values in sampler.variables.items()]
    if math.prod(map(len, options)) > _MAX_STATES:
        raise Undecided(f"the step samples more than {_MAX_STATES:,} configurations at once")
    starts = ((sampler.density(sampler.placed(last, x)), sampler.placed(first, x)) for x in itertools.product(*options))
    ensemble = [(weight, state) for weight, state in starts if weight > 0]
    fixed = [at for at in sampler.variables if at not in varied]
    for arrival in run.arrivals[1:-1]:
        ensemble = _advanced(sampler, sampler.step, _advanced(sampler, sampler.move, ensemble))
        ensemble = [it for it in ensemble if all(sampler.read(at, it[1]) == sampler.read(at, arrival) for at in fixed)]
    masses: Law = defaultdict(int)
    flows: dict[Configuration, Law] = defaultdict(lambda: defaultdict(int))
    for weight, state in _advanced(sampler, sampler.move, ensemble):
        x = sampler.configuration(state)
        # Runs on which the draws have changed the distribution itself, by learning, are about another one.
        if not differ(sampler.density(state), sampler.density(sampler.placed(last, x))):
            if not sampler.defined(sampler.distribution.when, Frame(state)):
                raise Undecided("whether a step samples depends on the draws")
            masses[x] += weight
            for chance, after in _advanced(sampler, sampler.step, [(weight, state)]):
                flows[x][sampler.configuration(after)] += chance
    return {x: {y: EXACT.divide(flow, masses[x]) for y, flow in law.items()} for x, law in flows.items()}


def _advanced(sampler: Sampler, perform: Callable[[State], Step], ensemble: Ensemble) -> Ensemble:
    merged: dict[Hashable, tuple[Value, State]] = {}
    for weight, state in ensemble:
        for chance, step in sampler.ways(perform, state):
            if not step.after:
                raise Undecided("with other draws, the run ends at a step that is ill defined or inconsistent")
            total, like = merged.get(identity := sampler.identity(step.after), (0, step.after))
            merged[identity] = total + weight * chance, like
            if len(merged) > _MAX_STATES:
                raise Undecided(f"the draws lead to more than {_MAX_STATES:,} states")
    return list(merged.values())


def _judge(
    sampler: Sampler, state: State, kernel: dict[Configuration, Law], start: Configuration, moved: list[int]
) -> Imbalance | None:
    """Among the configurations that the step can reach from one, if the runs get to all that have a chance."""
    locations = list(sampler.variables)
    options = (sampler.variables[at] if place in moved else [start[place]] for place, at in enumerate(locations))
    densities = {x: sampler.density(sampler.placed(state, x)) for x in itertools.product(*options)}
    possible = [x for x, density in densities.items() if density > 0]
    if start not in possible or not kernel.keys() >= set(possible):
        return None
    total = sum(densities.values())
    due = {x: EXACT.divide(density, total) for x, density in densities.items()}
    found: Law = dict.fromkeys(due, 0)
    for x in possible:
        for y, chance in kernel[x].items():
            found[y] = found.get(y, 0) + due[x] * chance
    if not any(differ(chance, due.get(y, 0)) for y, chance in found.items()):
        return None

    def part(x: Iterable[Value]) -> Configuration:
        return tuple(value for place, value in enumerate(x) if place in moved)

    given = {at: value for place, (at, value) in enumerate(zip(locations, start, strict=True)) if place not in moved}
    laws = ({part(x): chance for x, chance in law.items()} for law in (kernel[start], found, due))
    return Imbalance(part(locations), given, part(start), *laws)
