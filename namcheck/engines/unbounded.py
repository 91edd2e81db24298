"""The engine for runs of any length: the methods of proof from the cheapest to the dearest, and the spec's review."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator

from ..asm.machine import Machine
from ..symbolic.solver import LONGEST_QUERY, may_hold
from ..symbolic.terms import conjoin, disjoin
from .broken_steps import broken_steps
from .candidates import lemma_chains, signs
from .findings import Finding, Goal, IsOpen, Job, Never, Obstacle, Review
from .induction import INFERRED, strengthened, without_solver
from .k_induction import k_induction
from .probes import Probes
from .prover import Prover
from .ranking import ranking
from .reachability import linear_equations, reachability

_MAX_UNITS_FOR_GUESSES = 300
_REVIEW_DEPTH = 12
_REVIEW_SECONDS = 0.5


def unbounded(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    probes = Probes(job)
    prover = Prover(probes.job, lambda goal: goal in probes.remarks or is_open(goal))
    prover.wanted = job.goals
    yield from _plain_methods(prover)
    yield _review(prover, probes)
    yield from _dearer_methods(prover)


def all_methods(prover: Prover) -> Iterator[Finding]:
    yield from _plain_methods(prover)
    yield from _dearer_methods(prover)


def _dearer_methods(prover: Prover) -> Iterator[Finding]:
    yield from _inferring_methods(prover)
    if prover.job.show_induction:
        yield from broken_steps(prover)
    for lemma in prover.stated_lemmas if prover.unproved() else ():
        if lemma not in prover.facts and lemma.property in prover.machine.properties:
            yield Obstacle(None, f"the lemma `{lemma.property}` is not inductive, so it was not used")
    yield from _slow_methods(prover)
    while prover.timed_out and prover.seconds < LONGEST_QUERY and prover.unproved():
        prover.seconds, prover.timed_out = prover.seconds * 4, False
        for methods in (_plain_methods, _inferring_methods, _slow_methods):
            yield from methods(prover)


def review_only(job: Job, _: IsOpen) -> Iterator[Finding]:
    probes = Probes(job)
    yield _review(Prover(probes.job, lambda _: True), probes) if probes.remarks else Review([])


def _plain_methods(prover: Prover) -> Iterator[Never]:
    # Forgetting reals makes the templates settle sooner, and is nearly always enough.
    yield from without_solver(prover)
    if prover.stated_lemmas:  # they may be dear, but a solver can take long to find that they are needed
        prover.is_hasty = True
        yield from strengthened(prover, [], keep_reals=False)
        prover.is_hasty = False
    yield from strengthened(prover, [[lemma] for lemma in prover.stated_lemmas], keep_reals=False)
    yield from ranking(prover, keep_reals=False, infer=False)


def _inferring_methods(prover: Prover) -> Iterator[Never]:
    yield from strengthened(prover, [[lemma] for lemma in prover.stated_lemmas], keep_reals=True)
    yield from k_induction(prover, [2])
    yield from _with_guesses(prover, signs)
    yield from _with_guesses(prover)
    yield from ranking(prover, keep_reals=True, infer=True)


def _slow_methods(prover: Prover) -> Iterator[Never]:
    yield from linear_equations(prover)
    yield from reachability(prover, prover.seconds)
    yield from k_induction(prover, [2, 3, 4, 6, 8, 12, 16, 24])
    yield from ranking(prover, keep_reals=True, infer=True)
    yield from reachability(prover, 4 * prover.seconds)


def _with_guesses(
    prover: Prover, guess: Callable[[Machine, list[str]], Iterator[list[str]]] = lemma_chains
) -> Iterator[Never]:
    instance = prover.job.instance
    if prover.unproved() and instance.unit_count <= _MAX_UNITS_FOR_GUESSES:
        guesses = guess(prover.machine, list(instance.footprints.of_run().writes))
        chains = [[lemma] for lemma in prover.stated_lemmas] + [
            list(filter(None, map(prover.lemma, it))) for it in guesses
        ]
        yield from strengthened(prover, chains, True, INFERRED)


def _review(prover: Prover, probes: Probes) -> Review:
    """Remarks only on what is proved. It leaves the prover as it was, so that no proof comes to rest on it."""
    saved = prover.wanted, list(prover.stages), prover.seconds, prover.timed_out
    prover.wanted, prover.seconds = _not_seen_early(prover, list(probes.remarks)), _REVIEW_SECONDS
    dead = {never.goal for never in without_solver(prover)} if prover.wanted else set()
    dead |= {never.goal for never in strengthened(prover, [], keep_reals=False)}
    if not prover.machine.boundary:
        dead |= {never.goal for never in (*_with_guesses(prover), *reachability(prover, _REVIEW_SECONDS))}
    prover.wanted, prover.stages, prover.seconds, prover.timed_out = saved
    return Review(probes.remarks_on(dead))


def _not_seen_early(prover: Prover, probes: list[Goal]) -> list[Goal]:
    """Without the probes that may well be set off, so that no time is spent on proving that they are not."""
    if prover.machine.boundary:
        for it in prover.survey(False).passes:
            known = prover.at_start(prover.known(False), it)
            probes = [probe for probe in probes if not any(may_hold(conjoin(known, e)) for e in it.events[probe])]
        return probes
    layers = itertools.islice(prover.explorer.watching(probes).unroll(prover.first, 0), _REVIEW_DEPTH)
    while probes and (layer := next(layers, None)):
        probes = [probe for probe in probes if not may_hold(disjoin(*layer.events[probe]))]
    return probes
