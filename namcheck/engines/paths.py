"""Symbolic runs, one step at a time, with the conditions under which each goal is met on the way.

All the runs of one length form a few paths that exclude one another. A machine without a `boundary` has one. With
one, paths stay apart while their control state differs, so that schedules are computed and never solved for.
"""

from __future__ import annotations

import copy
import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import NamedTuple, TypeAlias

from ..asm.instance import Instance
from ..asm.machine import CONSISTENT_UPDATES, DYNAMIC, NO_LOST_UPDATES, STORED, WELL_DEFINED, Definition, Property
from ..asm.source import InputError
from ..asm.types import Value, is_finite
from ..symbolic.executor import Executor, Outcome
from ..symbolic.operators import SYMBOLIC
from ..symbolic.solver import LONGEST_QUERY, may_hold, solve
from ..symbolic.tables import Table, Written, entries, merge_tables
from ..symbolic.terms import (
    BOOL,
    Formula,
    Substitution,
    Term,
    Unsupported,
    as_atom,
    conjoin,
    conjuncts,
    disjoin,
    equals,
    ite,
    negate,
)
from ..symbolic.unknowns import Unknowns, fresh
from ..symbolic.updates import Store
from ..symbolic.values import equal, is_concrete, map_scalars, merge, scalars
from ..symbolic.z3_backend import NoModel
from .findings import Aim, Goal, Job

_FANOUT = 128
_MAX_PIECES = 32
_ON_STATES = ("invariant", "reachable", "progress")

Events: TypeAlias = defaultdict[Goal, list[Formula]]
Waiting: TypeAlias = "dict[tuple[str, Path | None], Formula]"


@dataclass(frozen=True, eq=False)
class Path:
    """`waiting[name, earlier]` says that the run went through that earlier path, and that a progress property has
    had no response since. With None for the path, it has had none since a trigger.
    """

    guard: Formula
    store: Store
    passes: int = 0
    waiting: Waiting = field(default_factory=dict)
    met: dict[Goal, Formula] = field(default_factory=dict)  # when each goal was met in the latest state
    arrival: Path | None = None  # that state before the environment's move

    def waits(self, progress: str, since: Path | None = None) -> Formula:
        return self.waiting.get((progress, since), False)


class Layer(NamedTuple):
    """The runs of one length. `events` has what counts as happening after exactly that many steps."""

    steps: int
    arrivals: list[Path]
    states: list[Path]
    events: Events


class Explorer:
    def __init__(self, job: Job, single_pass: bool, finds_ends: bool = True) -> None:
        """In a single pass, splitting and pruning paths is cheap. In a long run, the cost would pile up.

        With `finds_ends`, the solver is asked whether a pass that may have ended can also go on.
        """
        self.single_pass, self.finds_ends = single_pass, finds_ends
        self.instance, self.machine = job.instance, job.instance.machine
        self.unknowns = Unknowns(job.instance, _FANOUT if single_pass or self.machine.boundary else 1)
        self.executor = Executor(job.instance, SYMBOLIC, self.unknowns)
        names = {goal.property for goal in job.goals}
        self.properties = [property for property in self.machine.properties.values() if property.name in names]
        functions = [signature.function for signature in self.executor.signatures]
        self.dynamic = [slot for slot, function in enumerate(functions) if function.role in DYNAMIC]
        self.discrete = [slot for slot in self.dynamic if is_finite(functions[slot].type)]
        self.control = [slot for slot in self.discrete if self.machine.boundary and not functions[slot].parameters]
        self._monitored: dict[int, dict[int, Value]] = {}

    def watching(self, goals: list[Goal]) -> Explorer:
        """The same explorer, without the work for other properties."""
        narrowed, names = copy.copy(self), {goal.property for goal in goals}
        narrowed.properties = [property for property in self.properties if property.name in names]
        return narrowed

    def start(self) -> Path:
        """The initial states, once it is sure that there are some and that their first values are well defined."""
        if function := without_values(self.instance):
            message = f"`{function.name}` needs a value, but this network has no `{function.type}`"
            raise InputError(message, function.span, "add such units, or let it start as undef")
        store = self.executor.first_store()
        assumed = self.executor.holds(self.machine.assumptions, store)
        self._check_first_values(assumed)
        initially = self.executor.holds(self.machine.initially, store)
        if not _satisfiable(conjoin(assumed, initially)):
            conditions, first = self.machine.assumptions + self.machine.initially, self.executor.holds
            culprit = next(c for n, c in enumerate(conditions) if not _satisfiable(first(conditions[: n + 1], store)))
            message = "the assumptions admit no initial state, so every property would hold for no reason"
            raise InputError(
                message, culprit.span, "this one cannot hold with the first values, settings and assumptions before it"
            )
        return Path(initially, store)

    def _check_first_values(self, assumed: Formula) -> None:
        for slot, signature in enumerate(self.executor.signatures):
            function = signature.function
            faults = self.executor.first_faults[function.name]
            other: Formula = True
            if (
                function.parameters
                and function.body
                and self.executor.can_fail(function)
                and _has_locations(function, self.instance)
            ):
                key = fresh(signature.key_type, self.instance)
                faults.clear()
                self.executor.compute_first(slot, key)
                given = self.instance.given.get(function.name, {})
                other = conjoin(*(negate(equal(key, signature.key(at))) for at in given))
            if _satisfiable(conjoin(assumed, other, disjoin(*faults))):
                hint = "it may leave its range, divide by zero or use undef; mend it, or exclude that with `assume`"
                raise InputError(f"the first value of `{function.name}` can be ill defined", function.span, hint)

    def arrive(self, paths: Iterable[Path], time: int) -> tuple[list[Path], Events]:
        """Completes states with the environment's move."""
        if time not in self._monitored:
            self._monitored[time] = self.executor.monitored(time)
        events: Events = defaultdict(list)
        states = []
        for path in paths:
            store = [self._monitored[time].get(slot, value) for slot, value in enumerate(path.store)]
            guard = conjoin(path.guard, self.executor.holds(self.machine.assumptions, store))
            for state, _ in self._perform(replace(path, guard=guard), partial(self.executor.move, store, time), events):
                state = replace(state, waiting={}, met={}, arrival=path)
                for property in self.properties:
                    if property.form in _ON_STATES:
                        self._watch(property, path, state)
                for goal, condition in state.met.items():
                    # A condition that the step has left as it was can only be met again, never for the first time.
                    if condition is not path.met.get(goal):
                        _note(events, goal, state.guard, condition)
                states.append(state)
        return states, events

    def _watch(self, property: Property, arrival: Path, state: Path) -> None:
        results = [self.executor.evaluate(condition, state.store) for condition in property.conditions]
        values = [conjoin(value, negate(fault)) for value, fault in results]
        broken = property.form == "invariant" and negate(results[0][0])
        state.met[Goal(property.name, Aim.FAULT)] = disjoin(broken, *(fault for _, fault in results))
        if property.form == "reachable":
            state.met[Goal(property.name, Aim.TARGET)] = values[0]
        elif property.form == "progress":
            state.waiting.update(_still_waiting(property.name, arrival, *values))

    def unroll(self, start: Path, time: int) -> Iterator[Layer]:
        """All runs from some states, by length."""
        paths, taken = [start], Events(list)
        for steps in itertools.count():
            states, arrived = self.arrive(paths, time + steps)
            following, failed, next_taken = self.step(states, time + steps)
            yield Layer(steps, paths, states, gathered(taken, arrived, failed))
            paths, taken = self.merged(following), next_taken

    def step(self, states: Iterable[Path], time: int) -> tuple[list[Path], Events, Events]:
        """The next states, what happens instead of the step or regardless of it, and what happens on taking it."""
        before: Events = defaultdict(list)
        after: Events = defaultdict(list)
        paths = []
        for state in states:
            for path, outcome in self._perform(state, partial(self.executor.step, state.store, time), before):
                for name, failures in outcome.failures.items():
                    _note(after, Goal(name, Aim.FAULT), path.guard, disjoin(*failures))
                for property in self.properties:
                    if property.form == "transition":
                        value, fault = self.executor.evaluate(property.conditions[0], state.store, path.store)
                        _note(after, Goal(property.name, Aim.FAULT), path.guard, disjoin(fault, negate(value)))
                paths += self._by_boundary(path)
        return paths, before, after

    def _perform(self, path: Path, action: partial[Outcome], events: Events) -> Iterator[tuple[Path, Outcome]]:
        for chosen, outcome in self.unknowns.each_choice(action):
            guard = conjoin(path.guard, chosen)
            _note(events, Goal(WELL_DEFINED, Aim.FAULT), guard, outcome.ill_defined)
            guard = conjoin(guard, negate(outcome.ill_defined))
            _note(events, Goal(CONSISTENT_UPDATES, Aim.FAULT), guard, outcome.clash)
            _note(events, Goal(NO_LOST_UPDATES, Aim.FAULT), guard, outcome.lost)
            guard = conjoin(guard, negate(outcome.clash))
            if guard is not False:
                yield replace(path, guard=guard, store=outcome.store), outcome

    def at_boundary(self, path: Path) -> bool:
        return not self.machine.boundary or self.executor.holds([self.machine.boundary], path.store) is True

    def _by_boundary(self, path: Path) -> list[Path]:
        """Splits a path until it is plain whether the pass has ended, and there until its control state is plain."""
        if not self.machine.boundary:
            return [path]
        deciding = [self.executor.slots[name] for name in self.instance.footprints.of(self.machine.boundary).reads]
        pieces = []
        for piece in self._separate(path, [slot for slot in self.control if slot in deciding], self.finds_ends):
            if self.at_boundary(piece):
                pieces += self._separate(replace(piece, passes=piece.passes + 1), self.control, self.single_pass)
            else:
                pieces.append(piece)
        return pieces

    def _separate(self, path: Path, slots: list[int], prune: bool) -> list[Path]:
        pieces, pending = [], [path]
        while pending:
            piece = pending.pop()
            term = next(scalars(tuple(piece.store[slot] for slot in slots)), None)
            if term is None:
                pieces.append(piece)
            elif len(pieces) + len(pending) > _MAX_PIECES or (
                term.sort is not BOOL and term.high - term.low > _MAX_PIECES
            ):
                return [path]
            else:
                for value in (False, True) if term.sort is BOOL else range(term.low, term.high + 1):
                    condition = equals(term, value)
                    guard = conjoin(piece.guard, condition)
                    if may_hold(guard) if prune else guard is not False:
                        known = {term: value} | dict(map(as_atom, conjuncts(condition)))
                        pending.append(
                            replace(piece, guard=guard, store=self.substitute(piece.store, known, self.discrete))
                        )
        return pieces

    def substitute(self, store: Store, known: Mapping[Term, Value], slots: list[int]) -> Store:
        simplify, store = partial(map_scalars, Substitution(known)), list(store)
        for slot in slots:
            old = store[slot]
            changes = {key: simplify(v) for key, v in entries(old).items() if not is_concrete(v)}
            store[slot] = simplify(old) if not isinstance(old, Table) else Written(old, changes) if changes else old
        return store

    def control_state(self, path: Path) -> Hashable:
        return tuple(value if is_concrete(value := path.store[slot]) else ... for slot in self.control)

    def merged(self, paths: Iterable[Path]) -> list[Path]:
        groups = defaultdict(list)
        for path in paths:
            groups[self.control_state(path)].append(path)
        return [reduce(self._merge, group) for group in groups.values()]

    def _merge(self, a: Path, b: Path) -> Path:
        store = list(a.store)
        for slot in self.dynamic:
            store[slot] = (merge_tables if isinstance(store[slot], Table) else merge)(
                b.guard, b.store[slot], store[slot]
            )
        waiting = {
            key: ite(b.guard, b.waiting.get(key, False), a.waiting.get(key, False)) for key in a.waiting | b.waiting
        }
        met = {goal: condition for goal, condition in a.met.items() if condition is b.met.get(goal)}
        return Path(disjoin(a.guard, b.guard), store, min(a.passes, b.passes), waiting, met)

    def same_state(self, a: Path, b: Path, slots: list[int]) -> Formula:
        same = []
        for slot in sorted(slots, key=lambda slot: isinstance(a.store[slot], Table)):
            x, y = a.store[slot], b.store[slot]
            keys = {**entries(x), **entries(y)} if x is not y else {}
            same.append(conjoin(*(equal(x[key], y[key]) for key in keys)) if isinstance(x, Table) else equal(x, y))
            if same[-1] is False:
                return False
        return conjoin(*same)


def without_values(instance: Instance) -> Definition | None:
    """A free function whose type is empty on this network, so that there is no state at all."""
    free = (it for it in instance.machine.with_role(*STORED) if it.body is None and _has_locations(it, instance))
    return next((function for function in free if not instance.count(function.type)), None)


def _has_locations(function: Definition, instance: Instance) -> bool:
    return all(instance.count(parameter.type) for parameter in function.parameters)


def gathered(*sources: Events) -> Events:
    events = Events(list)
    for source in sources:
        for goal, conditions in source.items():
            events[goal] += conditions
    return events


def longest_pass(instance: Instance) -> int:
    """A pass that takes more steps than this is not followed to its end."""
    return 4 * instance.unit_count + 64


def _still_waiting(name: str, arrival: Path, trigger: Formula, response: Formula) -> Waiting:
    waiting = {key: since for key, since in arrival.waiting.items() if key[0] == name} | {(name, arrival): True}
    waiting[name, None] = disjoin(arrival.waits(name), trigger)
    return {key: still for key, since in waiting.items() if (still := conjoin(since, negate(response))) is not False}


def _note(events: Events, goal: Goal, guard: Formula, condition: Formula) -> None:
    if condition is not False and (event := conjoin(guard, condition)) is not False:
        events[goal].append(event)


def _satisfiable(formula: Formula) -> bool:
    """Nothing can be said of a spec before this is known, so it takes whatever time there is."""
    seconds = 2.0
    while (answer := solve(formula, seconds)) is NoModel.UNKNOWN:
        if (seconds := seconds * 4) > LONGEST_QUERY:
            raise Unsupported("the solver cannot tell whether the assumptions admit an initial state")
    return answer is not NoModel.IMPOSSIBLE
