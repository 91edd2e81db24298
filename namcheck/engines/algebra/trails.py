"""Following one pass on exact terms, with a claim that takes notes on the way and says what must be shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ...asm.evaluator import Path as DrawPath
from ...asm.machine import Definition, Property
from ...asm.run import Evidence
from ...asm.types import REAL, Value, is_finite, parts
from ...symbolic.executor import Outcome
from ...symbolic.generalising import Generaliser, Match, Variables, values_of
from ...symbolic.tables import Key, Source, Table
from ...symbolic.terms import Formula, Scalar, Substitution, Term, Unsupported, conjoin, conjuncts, equals, negate
from ...symbolic.unknowns import Unknowns
from ...symbolic.updates import Store
from ...symbolic.values import is_concrete, map_scalars, one_of, scalars
from ..findings import Job
from ..paths import Events, Explorer, Path, longest_pass

_FEW = 64  # values of a function by which states are told apart, in a machine without a `boundary`

Place = tuple[int, Key]  # a location, by its slot


def value_at(store: Store, place: Place) -> Value:
    held = store[place[0]]
    return held[place[1]] if isinstance(held, Table) else held


@dataclass(frozen=True, eq=False)
class Trail:
    path: Path
    time: int
    notes: Any = None
    past: frozenset[Hashable] = frozenset()  # what has steered it in this pass; meeting that again suggests a loop


class Doubt(NamedTuple):
    """The property holds if the formula is impossible. If it is `exact`, a model shows a violation; else it may."""

    formula: Formula
    reason: str
    exact: bool = True
    details: Callable[[Evidence], list[str]] = lambda _: []


class Obligation(NamedTuple):
    """Nothing is worked out until `doubts` is called, as most are of states that are later generalised."""

    steps: int
    doubts: Callable[[], Iterable[Doubt]]


class Leg(NamedTuple):
    ends: list[Trail]
    obligations: list[Obligation]


class _Inputs:
    """A free value is a variable, which does not show on what its arguments depend. Taint and patterns need that."""

    def __init__(self, unknowns: Unknowns, variables: Variables, exact: bool) -> None:
        self.unknowns, self.variables, self.exact, self.pick = unknowns, variables, exact, unknowns.pick

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        if is_concrete(arguments):
            return self.unknowns.free(function, arguments, time)
        term = next(scalars(arguments))
        if values := values_of(term):
            cases = ((equals(term, it), map_scalars(Substitution({term: it}), arguments)) for it in sorted(values))
            return one_of([(case, self.free(function, them, time)) for case, them in cases], None)
        if not (time or self.exact) or any(map(self.variables.is_tainted, scalars(arguments))):
            raise Unsupported(f"`{function.name}` is free, and is read at arguments that can have any value")
        return self.unknowns.free(function, arguments, time)

    def draw(self, time: int, path: DrawPath) -> Value:
        if not (time or self.exact or is_concrete(tuple(it for it in path if not isinstance(it, str)))):
            raise Unsupported("a first value is drawn at arguments that can have any value")
        return self.unknowns.draw(time, path)


class _Explorer(Explorer):
    """Notes the variables of the first state, and the conditions that say only that a run has not ended in a fault."""

    def __init__(self, job: Job, variables: Variables, exact: bool) -> None:
        super().__init__(job, single_pass=True)
        self.excused: set[Term] = set()
        self.unknowns.on_first = lambda value: variables.fixed.update(scalars(value))
        self.executor.inputs = _Inputs(self.unknowns, variables, exact)

    def _perform(self, path: Path, action: partial[Outcome], events: Events) -> Iterator[tuple[Path, Outcome]]:
        for after, outcome in super()._perform(path, action, events):
            self.excused.update(conjuncts(conjoin(negate(outcome.ill_defined), negate(outcome.clash))))
            yield after, outcome

    def separated(self, path: Path, slots: list[int]) -> list[Path]:
        return self._separate(path, slots, prune=True)


class Claim:
    """One property's part in the engine. With `exact`, it serves a search, and each trail must be one of real runs.

    A claim may put a new variable in place of a value. `meaning` then leads back to the value, in a search.
    """

    method = "algebra"

    def __init__(self, job: Job, property: Property, exact: bool, about: Iterable[str] = ()) -> None:
        self.instance, self.exact = job.instance.seen_by(*property.conditions, functions=about), exact
        self.variables, self.meaning = Variables(), Substitution({})
        self.explorer = _Explorer(replace(job, instance=self.instance, goals=[]), self.variables, exact)
        self.executor, self.signatures = self.explorer.executor, self.explorer.executor.signatures
        plain = [slot for slot in self.explorer.dynamic if not self.signatures[slot].function.parameters]
        types = {slot: self.signatures[slot].function.type for slot in plain}
        few = [slot for slot in plain if is_finite(types[slot]) and self.instance.count(types[slot]) <= _FEW]
        self.control = self.explorer.control or few
        writes = self.instance.footprints.of_run().writes
        self.written = [slot for slot in self.explorer.dynamic if self.signatures[slot].function.name in writes]
        self._steering = [slot for slot in plain if REAL not in parts(types[slot])]

    def begin(self, first: Path) -> Trail:
        return Trail(first, 0)

    def moved(self, trail: Trail, path: Path) -> Trail:
        """The trail after the environment's move."""
        return replace(trail, path=path)

    def stepped(self, state: Trail, after: Path, obligations: list[Obligation]) -> Iterator[tuple[Trail, bool]]:
        """The trails after a step, each with whether it is to be cut there even if its pass goes on."""
        raise NotImplementedError

    def is_urgent(self, opening: Trail) -> bool:
        """Whether its pass is likely to show that a pattern is too special, which makes the others' work useless."""
        return False

    def key(self, trail: Trail) -> Hashable:
        """Trails with one key are covered by one pattern."""
        return tuple(value if is_concrete(value := trail.path.store[slot]) else ... for slot in self.control)

    def joined(self, old: Trail, new: Trail, generalise: Generaliser) -> Any:
        """The notes of a pattern that covers two trails."""
        return old.notes

    def as_pattern(self, trail: Trail) -> Trail:
        return trail

    def entering(
        self, pattern: Trail, trail: Trail, match: Match
    ) -> tuple[dict[int, Container[Key]], list[Obligation]]:
        """Compares the notes. Returns the locations that are not to be matched, and what must hold in place of that."""
        return {}, []

    def define(self, variable: Term, value: Scalar) -> None:
        if self.exact:
            self.meaning.known[variable] = self.meaning(value)

    def places(self, slots: Iterable[int]) -> list[Place]:
        signatures = ((slot, self.signatures[slot]) for slot in slots)
        return [(slot, it.key(at)) for slot, it in signatures for at in self.instance.arguments(it.function.name)]

    def name(self, place: Place) -> str:
        signature = self.signatures[place[0]]
        return self.instance.show_location((signature.function.name, signature.arguments(place[1])))

    def table(self, slot: int, compute: Callable[[Key], Value]) -> Value:
        """What a state holds in a slot whose values are worked out as they are read, each for a known location."""
        signature = self.signatures[slot]

        def at(key: Key) -> Value:
            if type(key) is not int and not is_concrete(key):
                raise Unsupported(f"`{signature.function.name}` has very many locations, and is read at an unknown one")
            return compute(key)

        return Source(signature, at) if signature.function.parameters else compute(())

    def mapped(self, store: Store, slots: Iterable[int], function: Callable[[int, Key, Value], Value]) -> Store:
        """A state in which some functions have other values, worked out as they are read."""

        def at(slot: int, held: Value, key: Key) -> Value:
            return function(slot, key, held[key] if isinstance(held, Table) else held)

        store = list(store)
        for slot in slots:
            store[slot] = self.table(slot, partial(at, slot, store[slot]))
        return store

    def legs(self, trail: Trail) -> Iterator[Leg]:
        """All the ways in which a pass can go on, for each move of the environment in turn."""
        last = trail.time + longest_pass(self.instance)
        for opening in sorted(
            self._completed([replace(trail, past=frozenset())]), key=lambda it: not self.is_urgent(it)
        ):
            leg, states = Leg([], []), [opening]
            while states:
                going: list[Trail] = []
                for state in states:
                    for path in self.explorer.step([state.path], state.time)[0]:
                        for after, is_cut in self.stepped(state, path, leg.obligations):
                            is_cut = is_cut or self.explorer.at_boundary(after.path)
                            (leg.ends if is_cut else going).append(replace(after, time=state.time + 1, past=state.past))
                states = []
                for it in self._merged(going):
                    steering = tuple(it.path.store[slot] for slot in self._steering)
                    is_endless = (is_concrete(steering) and steering in it.past) or it.time > last
                    (leg.ends if is_endless else states).append(replace(it, past=it.past | {steering}))
                states = self._completed(states)
            yield leg

    def _completed(self, trails: list[Trail]) -> list[Trail]:
        return [self.moved(it, path) for it in trails for path in self.explorer.arrive([it.path], it.time)[0]]

    def _merged(self, trails: list[Trail]) -> list[Trail]:
        groups = defaultdict(list)
        for trail in trails:
            groups[trail.time, trail.notes, self.explorer.control_state(trail.path)].append(trail)
        return [
            replace(them[0], path=path, past=frozenset().union(*(it.past for it in them)))
            for them in groups.values()
            for path in self.explorer.merged(it.path for it in them)
        ]
