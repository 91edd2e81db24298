"""k-induction: what holds for k steps holds for one more. For `progress`, a response within k steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..symbolic.terms import Formula, conjoin, disjoin
from .findings import Aim, Goal, Never, Stage
from .paths import Layer
from .prover import Obligation, Prover
from .survey import START

K_INDUCTION = "k-induction"


def obligations(prover: Prover, stage: Stage, claims: Iterable[Goal] | None = None) -> Iterator[Obligation]:
    k = stage.steps
    *before, last = window = prover.layers(prover.survey(stage.keep_reals).passes[0].start, START, k + 1)
    facts = [prover.supposing(prover.facts, layer.states, layer.events) for layer in window]
    supposed = [prover.supposing(stage.claims, layer.states, layer.events) for layer in before]
    for claim in stage.claims if claims is None else claims:
        if claim.aim is Aim.LOOP:
            yield Obligation(claim, f"within {k} steps", conjoin(*facts, _unanswered(claim.property, window)))
            continue
        event = disjoin(*prover.met(claim, last.states, last.events))
        yield Obligation(claim, f"after {k} steps in which it held", conjoin(*facts, *supposed, event))
        for layer in prover.layers(prover.first, 0, k):
            event = disjoin(*prover.met(claim, layer.states, layer.events))
            yield Obligation(claim, f"after {layer.steps} steps from the start", event)


def _unanswered(name: str, window: list[Layer]) -> Formula:
    triggered = disjoin(*(conjoin(state.guard, state.waits(name)) for state in window[0].states))
    silent = disjoin(*(conjoin(state.guard, state.waits(name, window[0].arrivals[0])) for state in window[-1].states))
    return conjoin(triggered, silent)


def k_induction(prover: Prover, depths: Iterable[int]) -> Iterator[Never]:
    """A window may start in any state, so the survey must cover them all: the machine has no passes."""
    for k in () if prover.machine.boundary else depths:
        claims = prover.unproved()
        claims += [lemma for lemma in prover.stated_lemmas if claims and lemma not in prover.facts]
        while claims:
            stage = Stage(K_INDUCTION, tuple(claims), True, k)
            claims = [claim for claim in claims if prover.hold(obligations(prover, stage, [claim]))]
            if len(claims) == len(stage.claims):
                yield from prover.accept(stage, f"{k}-induction")
                break
