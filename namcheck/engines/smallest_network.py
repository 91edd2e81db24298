"""The search for the smallest network with a violation: all networks of 1, 2, 3, … units, their links left open.

A model only proposes a network. The ordinary bounded search then finds the run on it, and replays it.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from ..asm.instance import Instance
from ..asm.machine import BUILT_IN, TOPOLOGY, network_functions
from ..asm.source import InputError, counted
from ..asm.types import UNIT, Value
from ..network.describe import declaration
from ..network.instantiate import with_units
from ..symbolic.models import Model
from ..symbolic.solver import may_hold, solve
from ..symbolic.terms import BOOL, Formula, add, conjoin, disjoin, equals, ite, negate, variable
from ..symbolic.unknowns import fresh
from ..symbolic.values import Maybe, SymbolicSet, map_scalars
from .bmc import DEFAULT_DEPTH, bounded_search, cycle_passes, loops
from .findings import Aim, Finding, Found, Goal, IsOpen, Job, Obstacle
from .paths import Events, Explorer, Path, gathered, without_values

MAX_UNITS = 12
_FIRST_PASSES = 3
_SECONDS = 2.0

Given = dict[str, dict[tuple[Value, ...], Value]]


class _Networks:
    """All the networks with so many units of each kind."""

    def __init__(self, job: Job, counts: tuple[int, ...]) -> None:
        self.job, self.counts, size = job, counts, sum(counts)
        # The lengths of patterns and targets must be known. The longest that can be needed will do.
        self.instance = with_units(
            job.instance, counts, {"features": {(): size}, "outputUnits": {(): frozenset(range(size))}}
        )
        self.instance.given = {name: its for name, its in self.instance.given.items() if name not in TOPOLOGY}
        self.given = _open_values(self.instance)
        self.instance.given |= self.given
        self.explorer = Explorer(replace(job, instance=self.instance), single_pass=False, finds_ends=False)

    def passes(self) -> Iterator[tuple[int, Events]]:
        """What can happen in the first pass, the second and so on, and within how many steps.

        A run that ends a pass early waits for the others. Runs out of step with one another would be far harder.
        """
        if not (start := _start(self.explorer)):
            return
        explorer, ended, time = self.explorer, [start], 0
        count = cycle_passes(self.job, explorer, start) + 1 if self.instance.machine.boundary else DEFAULT_DEPTH
        for _ in range(count):
            going, ended, events = explorer.merged(ended), [], Events(list)
            for _ in range(2 * sum(self.counts) + 2 if self.instance.machine.boundary else 1):
                states, arrived = explorer.arrive(going, time)
                paths, failed, taken = explorer.step(states, time)
                ended += [path for path in paths if explorer.at_boundary(path)]
                going, time = explorer.merged(path for path in paths if not explorer.at_boundary(path)), time + 1
                events = gathered(events, arrived, failed, taken, loops(explorer, paths))
                if not may_hold(disjoin(*(path.guard for path in going))):
                    break
            yield time, events

    def plainest(self, event: Formula, model: Model) -> Model:
        """A model without the sharing, the links and the outputs that the event can do without."""
        wishes = [equals(owner, unit) for (unit,), owner in self.given.get("share", {}).items()]
        sets = (units for name in ("dest", "outputUnits") for units in self.given.get(name, {}).values())
        for wish in (*wishes, *(negate(present) for units in sets for present in units.members.values())):
            better = model if model.satisfies(wish) else solve(conjoin(event, wish), _SECONDS / 10)
            if isinstance(better, Model):
                event, model = conjoin(event, wish), better
        return model

    def network(self, model: Model) -> Instance | None:
        """None if the spec does not admit it, now that its inputs and outputs are numbered as a declaration would."""
        given = {
            name: {at: map_scalars(model.value, value) for at, value in its.items()} for name, its in self.given.items()
        }
        if given.keys() >= {"feature", "inputUnits"}:
            reading = [unit for unit in sorted(given["inputUnits"][()]) if given["feature"][unit,] is not None]
            given["feature"], given["features"] = {(unit,): n for n, unit in enumerate(reading)}, {(): len(reading)}
        try:
            instance = with_units(self.job.instance, self.counts, {name: given[name] for name in self.given})
        except InputError:
            return None
        instance.network = declaration(instance, "found")
        return instance if _start(Explorer(replace(self.job, instance=instance), single_pass=False)) else None


def _start(explorer: Explorer) -> Path | None:
    """None unless the spec admits the network, or one of those left open, and it has an initial state."""
    if without_values(explorer.instance):
        return None
    executor, machine = explorer.executor, explorer.machine
    store = executor.first_store()
    admitted = executor.holds([*machine.admits.values(), *machine.initially], store)
    possible = solve(conjoin(admitted, executor.holds(machine.assumptions, store)), _SECONDS)
    return Path(admitted, store) if isinstance(possible, Model) else None


def _open_values(instance: Instance) -> Given:
    definitions, units = instance.machine.definitions, instance.extent(UNIT)
    varying = network_functions(instance.machine)
    given: Given = {}
    if not varying.issuperset(TOPOLOGY):  # without `use topology`, such names are the spec's own
        varying -= set(TOPOLOGY)
    else:
        linked = {pair: variable(BOOL) for pair in itertools.product(units, repeat=2)}
        outputs = [variable(BOOL) for _ in units]
        given = {
            "source": {(u,): SymbolicSet({s: linked[s, u] for s in units}) for u in units},
            "dest": {(u,): SymbolicSet({d: linked[u, d] for d in units}) for u in units},
            "outputUnits": {(): SymbolicSet(dict(enumerate(outputs)))},
            "position": {(u,): Maybe(outputs[u], add(*(ite(earlier, 1, 0) for earlier in outputs[:u]))) for u in units},
            "feature": {(u,): Maybe(variable(BOOL), u) for u in units},
            "features": {(): len(units)},
            "reserve": {(): frozenset()},
        }
    for name in sorted(varying - given.keys()):
        function = definitions[name]
        keys = itertools.product(*(instance.members(parameter.type) for parameter in function.parameters))
        given[name] = {at: fresh(function.type, instance) for at in keys if instance.count(function.type)}
    return {name: values for name, values in given.items() if name not in instance.settings}


def _of_size(job: Job, size: int) -> Iterator[_Networks]:
    kinds = range(len(job.instance.machine.kinds))
    for pick in itertools.combinations_with_replacement(kinds, size):
        try:
            yield _Networks(job, tuple(map(pick.count, kinds)))
        except InputError:  # a domain is empty or ill defined with these units
            continue


def check_some_network(job: Job) -> None:
    """Refuses a spec that admits nothing, of which everything would be proved."""
    if job.instance.unit_count:
        Explorer(job, single_pass=False).start()
    elif not any(_start(it.explorer) for size in range(1, MAX_UNITS + 1) for it in _of_size(job, size)):
        hint = "check its `admit` and `assume` declarations, or name a `default network` that meets them"
        raise InputError(f"the spec admits no network of up to {MAX_UNITS} units with an initial state", hint=hint)


def smallest_network(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """Each size gets its first few passes at once, and one more whenever a larger size has its turn."""
    found: set[Goal] = set()
    searches: list[tuple[_Networks, Iterator[tuple[int, Events]]]] = []
    for size in range(1, MAX_UNITS + 1):
        turns = [(networks, itertools.islice(passes, 1)) for networks, passes in searches]
        for networks in _of_size(job, size):
            searches.append((networks, passes := networks.passes()))
            turns.append((networks, itertools.islice(passes, _FIRST_PASSES if job.instance.machine.boundary else None)))
        for networks, passes in turns:
            for steps, events in passes:
                for finding in _search(networks, steps, events, lambda goal: is_open(goal) and goal not in found):
                    found.add(finding.goal)
                    yield finding
        reason = f"no violation was found on networks of up to {counted(size, 'unit')}"
        # Each size takes many times as long as the last, and the spec is known to need mending.
        if faults := sorted({it.property for it in found if it.aim is not Aim.TARGET}.difference(BUILT_IN)):
            reason += f", where the search ended as {faults[0]} is violated (--property searches on without that)"
        yield from (Obstacle(goal, reason, "search", is_last=bool(faults)) for goal in job.goals)
        if faults:
            return


def _search(networks: _Networks, steps: int, events: Events, is_open: IsOpen) -> Iterator[Found]:
    goals = list(filter(is_open, networks.job.goals))
    anything = disjoin(*(event for goal in goals for event in events[goal]))
    for goal in goals if may_hold(anything) else ():
        if isinstance(model := solve(event := disjoin(*events[goal]), _SECONDS), Model):
            plainest = networks.plainest(event, model)
            if instance := networks.network(plainest) or networks.network(model):
                yield from _run_on(replace(networks.job, instance=instance, goals=[goal], depth=steps), is_open)


def _run_on(job: Job, is_open: IsOpen) -> Iterator[Found]:
    if run := next((it for it in bounded_search(job, is_open) if isinstance(it, Found)), None):
        explanation = f"{job.instance.network}\n\n{run.explanation}"
        yield replace(run, explanation=explanation, units=job.instance.unit_count, shortest=True)
