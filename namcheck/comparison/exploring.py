"""Symbolic runs of the product: the sides get paired unknowns, and each can end on its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple, TypeVar

from ..asm import evaluator
from ..asm.instance import Instance
from ..asm.machine import ENVIRONMENT, STEP, Definition
from ..asm.types import Value
from ..engines.findings import Aim, Goal, Job
from ..engines.paths import Events, Explorer, Path
from ..lowering.guarded import Context
from ..symbolic.executor import Executor, Outcome
from ..symbolic.operators import SYMBOLIC
from ..symbolic.terms import Formula, conjoin, disjoin, equals, implies, negate
from ..symbolic.unknowns import Unknowns
from ..symbolic.updates import Store
from ..symbolic.values import Guarded, equal, make_set
from .product import COMMON, END_TOGETHER, Product, part_name
from .sides import A, B

T = TypeVar("T")

ONE_ENDS, BOTH_END = Goal(END_TOGETHER, Aim.FAULT), Goal(END_TOGETHER, Aim.TARGET)


class _Offer(NamedTuple):
    """A choice of the first side."""

    guard: Formula
    candidates: Guarded
    picked: Guarded


class PairedUnknowns(Unknowns):
    """The symbolic counterpart of `PairedWorld`."""

    def __init__(self, product: Product, fanout: int) -> None:
        super().__init__(product.instance, fanout)
        self.partners, self.places = product.partners, product.places
        self._offers: dict[str, dict[evaluator.Path, _Offer]] = {}
        self._links: list[Formula] = []

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        return super().free(self.partners.get(function.name, function), arguments, time)

    def draw(self, time: int, path: evaluator.Path) -> Value:
        return super().draw(time, self.places.common(path))

    def pick(self, time: int, path: evaluator.Path, guard: Formula, candidates: Guarded) -> Guarded:
        place, at = self.places[path], self.places.common(path)[1:]
        offers = self._offers.setdefault(place.name, {})
        if place.letter == A:
            offers[at] = _Offer(guard, candidates, super().pick(time, path, guard, candidates))
            return offers[at].picked
        if at in offers and offers[at].guard is guard and list(offers[at].candidates) == list(candidates):
            return offers[at].picked  # the very same terms, which spares the solver an equation
        picked = super().pick(time, path, guard, candidates)
        for its, offer in offers.items():
            if (meet := conjoin(guard, offer.guard, equal(at, its))) is not False:
                alike = equal(make_set(candidates), make_set(offer.candidates))
                same = (implies(conjoin(p, q), equal(x, y)) for p, x in offer.picked for q, y in picked)
                self._links.append(implies(conjoin(meet, alike), conjoin(*same)))
        return picked

    def each_choice(self, action: Callable[[], T]) -> Iterator[tuple[Formula, T]]:
        def run() -> T:
            self._offers, self._links = {}, []
            return action()

        return ((conjoin(chosen, *self._links), result) for chosen, result in super().each_choice(run))


@dataclass(slots=True)
class _Joint(Outcome):
    ends: dict[str, Formula]


class _PairedExecutor(Executor):
    """The parts of a step write different functions, so they can run one by one, each with its own faults."""

    def __init__(self, instance: Instance, unknowns: Unknowns) -> None:
        super().__init__(instance, SYMBOLIC, unknowns)
        self._part = cache(lambda name, context: self._entry(self.lowering.definition(name, context)))

    def move(self, store: Store, time: int) -> Outcome:
        return self._jointly(ENVIRONMENT, Context.ENVIRONMENT, store, time)

    def step(self, store: Store, time: int) -> Outcome:
        return self._jointly(STEP, Context.MACHINE, store, time)

    def _jointly(self, action: str, context: Context, store: Store, time: int) -> Outcome:
        after, ends = store, {}
        for owner in (COMMON, A, B):
            part = self._perform(self._part(part_name(owner, action), context), store, time)
            after = [kept if new is old else new for old, new, kept in zip(store, part.store, after, strict=True)]
            ends[owner] = disjoin(part.ill_defined, part.clash)
        return _Joint(after, False, False, False, {}, ends)


class PairExplorer(Explorer):
    def __init__(self, product: Product, job: Job, single_pass: bool) -> None:
        super().__init__(job, single_pass)
        self.unknowns = PairedUnknowns(product, self.unknowns.fanout)
        self.executor = _PairedExecutor(job.instance, self.unknowns)
        self._steering = {self.executor.slots[name] for name in product.steering}

    def same_state(self, a: Path, b: Path, slots: list[int]) -> Formula:
        return super().same_state(a, b, [slot for slot in slots if self.single_pass or slot in self._steering])

    def _perform(self, path: Path, action: partial[Outcome], events: Events) -> Iterator[tuple[Path, Outcome]]:
        for after, outcome in super()._perform(path, action, events):
            assert isinstance(outcome, _Joint)
            ends = outcome.ends
            one = disjoin(ends[COMMON], negate(equals(ends[A], ends[B])))
            for goal, condition in ((ONE_ENDS, one), (BOTH_END, conjoin(ends[A], ends[B]))):
                if (event := conjoin(after.guard, condition)) is not False:
                    events[goal].append(event)
            if (guard := conjoin(after.guard, negate(disjoin(*ends.values())))) is not False:
                yield replace(after, guard=guard), outcome
