"""Induction over passes: suppose all claims when a pass starts, and drop those that it may break, until the rest
support one another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..symbolic.terms import conjoin
from .findings import Aim, Goal, Never, Stage
from .prover import Obligation, Prover
from .survey import Survey

INDUCTION = "induction"
INFERRED = "induction with inferred invariants"


def obligations(
    prover: Prover, stage: Stage, claims: Iterable[Goal] | None = None, survey: Survey | None = None
) -> Iterator[Obligation]:
    supposed = [*prover.known(stage.keep_reals), *stage.claims]
    for claim in stage.claims if claims is None else claims:
        for event in prover.met(claim, prover.first_states, prover.first_events):
            yield Obligation(claim, "in the initial states", event)
        for number, it in enumerate((survey or prover.survey(stage.keep_reals)).passes, 1):
            for event in dict.fromkeys(prover.met(claim, it.closings, it.events)):
                title = f"through a pass from control state {number}" if prover.machine.boundary else "through a step"
                yield Obligation(claim, title, conjoin(prover.at_start(supposed, it), event))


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
        broken = [chain for chain in chains if not prover.hold(obligations(prover, stage, chain[:1]))]
        if not broken:
            uses_lemmas = any(claim.aim is Aim.LEMMA for claim in stage.claims)
            yield from prover.accept(stage, how if how and uses_lemmas else _method(prover))
            return
        for chain in broken:
            del chain[0]


def _method(prover: Prover) -> str:
    return "induction over passes" if prover.machine.boundary else INDUCTION
