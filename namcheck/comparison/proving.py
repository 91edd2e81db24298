"""Proofs that the sides agree on runs of any length.

Namesakes that are equal whenever a pass starts are twins, and start it with the very same terms. What the sides then
compute alike is again the same term, so that most equalities never reach the solver.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ..asm.machine import Property
from ..engines.findings import Aim, Finding, Goal, IsOpen, Job, Never, Stage
from ..engines.induction import INDUCTION, Hypothesis
from ..engines.prover import Obligation, Prover
from ..engines.survey import TEMPLATES, Survey
from ..engines.unbounded import all_methods
from ..symbolic.tables import Table
from ..symbolic.terms import Formula, Unsupported, conjoin, disjoin, negate
from ..symbolic.unknowns import fresh
from ..symbolic.updates import Store
from ..symbolic.values import equal
from .exploring import PairExplorer
from .product import Product
from .sides import A, B


def prove_agreement(product: Product, job: Job, is_open: IsOpen) -> Iterator[Finding]:
    prover = _PairProver(product, job, is_open)  # refuses assumptions that admit no run
    if product.is_symmetric():
        yield from (Never(goal, "symmetry") for goal in job.goals if goal.aim is not Aim.TARGET)
    yield from all_methods(prover)


def prove_stepwise(product: Product, job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """Where the data decide how long a pass is, only the methods that work on single steps can follow it."""
    instance = replace(job.instance, machine=replace(job.instance.machine, boundary=None))
    return all_methods(_PairProver(product, replace(job, instance=instance), is_open))


class _PairProver(Prover):
    def __init__(self, product: Product, job: Job, is_open: IsOpen) -> None:
        super().__init__(job, is_open, PairExplorer(product, job, single_pass=True))
        self.product, self.survey = product, cache(self._survey_with_twins)
        for text, guess in product.guesses().items():
            self.lemmas[text] = guess
            self.stated_lemmas[Goal(text, Aim.LEMMA)] = Property(text, "lemma", (guess,))

    def _survey_with_twins(self, keep_reals: bool) -> Survey:
        """Supposes all twins and all goals, and drops what a pass may break, until the rest support one another."""
        slots = self.explorer.executor.slots
        twins = {slots[f"{B}.{it}"]: slots[f"{A}.{it}"] for it in self.product.namesakes() if self._start_equal(it)}
        claims = [goal for goal in self.unproved() if goal.aim is Aim.FAULT]
        survey = Survey(self.explorer, self.first, keep_reals, twins)
        while twins:
            kept = {copy: it for copy, it in twins.items() if self.hold(self._stay_equal(survey, copy, it, claims))}
            if kept != twins:
                twins, survey = kept, Survey(self.explorer, self.first, keep_reals, kept)
            elif not claims or self.hold(o for it in twins.items() for o in self._stay_equal(survey, *it, [])):
                break
            else:
                stage = Stage(INDUCTION, tuple(claims), keep_reals)
                hypothesis = Hypothesis(self, stage, survey)
                claims = [claim for claim in claims if self.hold(hypothesis.obligations(claim))]
                if len(claims) == len(stage.claims):
                    break
        return survey

    def _start_equal(self, name: str) -> bool:
        if self.product.pairing.starts_alike(name):
            return True
        executor = self.explorer.executor
        ours, theirs = (self.first.store[executor.slots[f"{letter}.{name}"]] for letter in (A, B))
        if isinstance(ours, Table):
            try:
                key = fresh(ours.signature.key_type, self.job.instance)
            except Unsupported:
                return False
            ours, theirs = ours[key], theirs[key]
        differ = negate(equal(ours, theirs))
        return self.hold(Obligation(TEMPLATES, "at first", conjoin(it.guard, differ)) for it in self.first_states)

    def _stay_equal(self, survey: Survey, copy: int, original: int, supposed: list[Goal]) -> Iterator[Obligation]:
        for it in survey.passes:
            for state in it.closings:
                assert state.arrival
                differ = self._differ(state.arrival.store, copy, original)
                yield Obligation(TEMPLATES, "after a pass", conjoin(self.at_start(supposed, it), state.guard, differ))

    def _differ(self, store: Store, copy: int, original: int) -> Formula:
        """Twins start from one table, so only what either has written can differ."""
        ours, theirs = store[original], store[copy]
        if not isinstance(ours, Table):
            return negate(equal(ours, theirs))
        keys = {**ours.signature.written(ours), **ours.signature.written(theirs)}
        return disjoin(*(negate(equal(ours[key], theirs[key])) for key in keys))
