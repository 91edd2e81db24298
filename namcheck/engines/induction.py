"""Induction over passes: suppose all claims when a pass starts, and drop those that it may break, until the rest
support one another."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import cache

from ..symbolic.premises import Premises
from ..symbolic.terms import Formula, Substitution, as_atom, conjoin, conjuncts
from .findings import Aim, Goal, Never, Stage
from .prover import Obligation, Prover
from .survey import Pass, Survey

INDUCTION = "induction"
INFERRED = "induction with inferred invariants"
_MANY = 24  # claims, beyond which each is shown from those alone that bear on it


class Hypothesis:
    """That the claims of a stage, and all that is known, hold when a pass starts."""

    def __init__(self, prover: Prover, stage: Stage, survey: Survey | None = None) -> None:
        self.prover, self.passes = prover, (survey or prover.survey(stage.keep_reals)).passes
        self._supposed = [*prover.known(stage.keep_reals), *stage.claims]
        self._whole = cache(lambda it: prover.at_start(self._supposed, it))
        self._in_parts = cache(lambda it, known: Premises(Substitution(dict(map(as_atom, known)))(self._whole(it))))
        self._guards = cache(lambda it: frozenset(part for state in it.openings for part in conjuncts(state.guard)))

    def obligations(self, claim: Goal) -> Iterator[Obligation]:
        prover = self.prover
        for event in prover.met(claim, prover.first_states, prover.first_events):
            yield Obligation(claim, "in the initial states", event)
        for number, it in enumerate(self.passes, 1):
            for event in dict.fromkeys(prover.met(claim, it.closings, it.events)):
                title = f"through a pass from control state {number}" if prover.machine.boundary else "through a step"
                yield Obligation(claim, title, conjoin(self._about(event, it), event))

    def _about(self, event: Formula, it: Pass) -> Formula:
        """The pass's first guard would connect all claims, so they are read where it holds, if the event says so."""
        if len(self._supposed) <= _MANY:
            return self._whole(it)
        return self._in_parts(it, self._guards(it).intersection(conjuncts(event))).about(event)


def obligations(prover: Prover, stage: Stage) -> Iterator[Obligation]:
    return itertools.chain.from_iterable(map(Hypothesis(prover, stage).obligations, stage.claims))


def without_solver(prover: Prover) -> Iterator[Never]:
    """Specialising alone rules out most goals."""
    passes = prover.survey(False).passes
    claims = [
        goal
        for goal in prover.unproved()
        if not any(e[goal] for e in (prover.first_events, *(it.events for it in passes)))
    ]
    return prover.accept(Stage(INDUCTION, tuple(claims)), _method(prover))


def strengthened(prover: Prover, chains: list[list[Goal]], keep_reals: bool, how: str = "") -> Iterator[Never]:
    """In a chain of lemmas each implies those after it, so only the first that has not been dropped is tried."""
    known = set(prover.known(keep_reals))
    chains = [[claim for claim in chain if claim not in known] for chain in chains]
    chains += [[goal] for goal in prover.unproved()]
    while prover.unproved() and (chains := [chain for chain in chains if chain]):
        stage = Stage(INDUCTION, tuple(chain[0] for chain in chains), keep_reals)
        hypothesis = Hypothesis(prover, stage)
        broken = [chain for chain in chains if not prover.hold(hypothesis.obligations(chain[0]))]
        if not broken:
            uses_lemmas = any(claim.aim is Aim.LEMMA for claim in stage.claims)
            yield from prover.accept(stage, how if how and uses_lemmas else _method(prover))
            return
        for chain in broken:
            del chain[0]


def _method(prover: Prover) -> str:
    return "induction over passes" if prover.machine.boundary else INDUCTION
