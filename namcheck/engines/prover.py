"""What the methods of unbounded proof share: the surveys, the claims proved so far, and the checking of obligations."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..asm.source import InputError
from ..asm.syntax import Expression
from ..asm.types import BOOL, Type
from ..symbolic.solver import may_hold, solve
from ..symbolic.terms import Formula, conjoin, disjoin, negate
from ..symbolic.z3_backend import NoModel
from .findings import Aim, Goal, IsOpen, Job, Never, Stage, stated_lemmas
from .paths import Events, Explorer, Layer, Path
from .survey import Pass, Survey


class Obligation(NamedTuple):
    """`contrary` must be impossible."""

    claim: Goal
    title: str
    contrary: Formula


class Prover:
    def __init__(self, job: Job, is_open: IsOpen, explorer: Explorer | None = None) -> None:
        self.job, self.is_open, self.machine = job, is_open, job.instance.machine
        self.explorer = explorer or Explorer(job, single_pass=True)
        self.first = self.explorer.start()
        self.first_states, self.first_events = self.explorer.arrive([self.first], 0)
        self.stages: list[Stage] = []
        self.wanted = job.goals
        self.seconds, self.timed_out = 2.0, False
        self.is_hasty = False  # products are then opaque, and a failure means little
        self.stated_lemmas = stated_lemmas(self.machine)
        self.lemmas = {lemma.name: lemma.conditions[0] for lemma in self.stated_lemmas.values()}
        self.survey = cache(lambda keep_reals: Survey(self.explorer, self.first, keep_reals))
        self._answers: dict[Formula, bool] = {}
        self._unrolled: dict[Path, tuple[Iterator[Layer], list[Layer]]] = {}
        self._breaks = cache(self._break)

    @property
    def facts(self) -> list[Goal]:
        return [claim for stage in self.stages for claim in stage.claims]

    def known(self, keep_reals: bool) -> list[Goal]:
        """The facts for one survey. A lemma holds between passes, and the other survey may end them elsewhere."""
        return [
            claim
            for stage in self.stages
            for claim in stage.claims
            if claim.aim is not Aim.LEMMA or stage.keep_reals == keep_reals or not self.machine.boundary
        ]

    def unproved(self) -> list[Goal]:
        facts = set(self.facts)
        return [goal for goal in self.wanted if goal not in facts and self.is_open(goal)]

    def layers(self, start: Path, time: int, count: int) -> list[Layer]:
        source, known = self._unrolled.setdefault(start, (self.explorer.unroll(start, time), []))
        known += itertools.islice(source, max(0, count - len(known)))
        return known[:count]

    def read(self, text: str, type: Type) -> Expression | None:
        """An inferred expression, if it makes sense and has no effect but to read."""
        try:
            expression = self.job.read(text, type) if self.job.read else None
        except InputError:
            return None
        footprint = self.job.instance.footprints.of(*filter(None, [expression]))
        return None if footprint.draws or footprint.primes else expression

    def lemma(self, text: str) -> Goal | None:
        if text not in self.lemmas and (expression := self.read(text, BOOL)):
            self.lemmas[text] = expression
        return Goal(text, Aim.LEMMA) if text in self.lemmas else None

    def met(self, claim: Goal, states: list[Path], events: Events) -> list[Formula]:
        """When a claim fails in some states. Lemmas are evaluated only now, as most proofs need none."""
        if claim.aim is not Aim.LEMMA:
            return events[claim]
        return [event for state in states if (event := self._breaks(claim.property, state)) is not False]

    def _break(self, lemma: str, state: Path) -> Formula:
        return conjoin(negate(self.explorer.executor.holds([self.lemmas[lemma]], state.store)), state.guard)

    def supposing(self, claims: Iterable[Goal], states: list[Path], events: Events) -> Formula:
        """That the claims hold there. Proved progress says nothing of one pass, as a response may take many."""
        safety = (claim for claim in claims if claim.aim is not Aim.LOOP)
        return conjoin(*(negate(disjoin(*self.met(claim, states, events))) for claim in safety))

    def at_start(self, claims: Iterable[Goal], it: Pass) -> Formula:
        return self.supposing(claims, it.openings, it.premises)

    def hold(self, obligations: Iterable[Obligation]) -> bool:
        return all(self._impossible(obligation.contrary) for obligation in obligations)

    def _impossible(self, formula: Formula) -> bool:
        if formula not in self._answers:
            if not any(map(self.is_open, self.wanted)):  # another engine has been quicker
                return False
            if self.is_hasty:
                return not may_hold(formula)
            answer = solve(formula, self.seconds)
            if answer is NoModel.UNKNOWN:
                self.timed_out = True
                return False
            self._answers[formula] = answer is NoModel.IMPOSSIBLE
        return self._answers[formula]

    def accept(self, stage: Stage, method: str) -> Iterator[Never]:
        if stage.claims:
            self.stages.append(stage)
        yield from (Never(claim, method, tuple(self.stages)) for claim in stage.claims if claim.aim is not Aim.LEMMA)
