"""From a recipe to its obligations, each a complete SMT-LIB script that must be unsatisfiable."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..asm.source import InputError
from ..engines import induction, k_induction, ranking
from ..engines.every_network import EVERY_NETWORK, Induction, Step
from ..engines.findings import Aim, Goal, Job, Stage
from ..engines.prover import Obligation, Prover
from ..engines.smallest_network import check_some_network
from ..engines.survey import TEMPLATES
from ..quantified.script import laid_out
from ..symbolic import terms
from ..symbolic.smtlib import Script
from ..symbolic.solver import refutation
from ..symbolic.terms import Formula, disjoin, is_nonlinear, subterms
from .invariant import described
from .recipe import Recipe

_SECONDS = 20.0
_METHODS: dict[str, Callable[[Prover, Stage], Iterable[Obligation]]] = {
    induction.INDUCTION: induction.obligations,
    k_induction.K_INDUCTION: k_induction.obligations,
    ranking.RANKING: ranking.obligations,
}


class Written(NamedTuple):
    claim: Goal
    title: str
    script: str
    trusts: tuple[str, ...] = ()  # beyond what every certificate does


class Derivation(NamedTuple):
    obligations: list[Written]
    invariant: list[str]  # what is known between passes, beside the lemmas


class NotDerived(Exception):
    """An obligation is not known to hold."""


def derive(job: Job, recipe: Recipe) -> Derivation:
    """Terms are numbered as they are made, so this must run in a process of its own to give the same text each time."""
    if recipe.all_networks:
        check_some_network(job)
    terms.start_afresh(fold=recipe.folded or recipe.all_networks)
    return _for_all_networks(job, recipe) if recipe.all_networks else _for_one_network(job, recipe)


def _for_all_networks(job: Job, recipe: Recipe) -> Derivation:
    proof, written = Induction(job), []
    for stage in recipe.stages:
        _require(stage.method == EVERY_NETWORK and len(stage.premises) == len(stage.claims) and len(recipe.stages) == 1)
        _require(all(claim in proof.lemmas or claim in job.goals for claim in stage.claims))
        for claim, needs in zip(stage.claims, stage.premises, strict=True):
            steps = list(proof.steps(claim, list(stage.claims)))
            _require(len(steps) == len(needs))
            # Cases that need the same premises make one obligation.
            alike: dict[tuple[str, tuple[str, ...]], list[Step]] = defaultdict(list)
            for step, premises in zip(steps, needs, strict=True):
                alike[step.title, premises].append(step)
            for (title, premises), cases in alike.items():
                step = cases[0]._replace(contrary=disjoin(*(case.contrary for case in cases)))
                written.append(Written(claim, title, laid_out(proof.script(step, premises).text())))
    return Derivation(written, [])


def _for_one_network(job: Job, recipe: Recipe) -> Derivation:
    prover = Prover(job, lambda _: True)
    surveys = [prover.survey(keep_reals) for keep_reals in sorted({stage.keep_reals for stage in recipe.stages})]
    obligations = [Obligation(TEMPLATES, title, escape) for survey in surveys for title, escape in survey.escapes()]
    for stage in recipe.stages:
        _require(stage.method in _METHODS and 0 < stage.steps < 1000)
        _require(
            all(
                prover.lemma(claim.property) if claim.aim is Aim.LEMMA else claim in job.goals for claim in stage.claims
            )
        )
        _require(stage.method != k_induction.K_INDUCTION or not prover.machine.boundary)
        _require(stage.method != ranking.RANKING or [claim.aim for claim in stage.claims] == [Aim.LOOP])
        obligations += _METHODS[stage.method](prover, stage)
        prover.stages.append(stage)
    return Derivation(list(_scripts(obligations, prover)), [line for survey in surveys for line in described(survey)])


def _scripts(obligations: list[Obligation], prover: Prover) -> Iterator[Written]:
    """The linear obligations under one title make one script. A nonlinear one is written as it was refuted."""
    grouped: dict[tuple[Goal, str], list[Formula]] = defaultdict(list)
    for claim, title, contrary in obligations:
        grouped[claim, title].append(contrary)
    labels = prover.explorer.unknowns.labels()
    for (claim, title), contraries in grouped.items():
        hard = {it: None for it in contraries if any(map(is_nonlinear, subterms(it)))}
        for contrary in (disjoin(*(it for it in contraries if it not in hard)), *hard):
            if (cases := refutation(contrary, _SECONDS)) is None:
                raise NotDerived(f"the obligation for {claim.property}, {title}, could not be proved again")
            for formula, relaxed, trusts in cases if contrary is not False else ():
                script = Script(formula, relaxed=relaxed)
                text = "\n".join([*script.lines(labels), f"(assert {script.reference(formula)})"])
                yield Written(claim, title, _renumbered(text), trusts)


def _renumbered(script: str) -> str:
    numbers: dict[str, int] = {}
    lines = (line.partition(";") for line in script.split("\n"))
    return "\n".join(
        re.sub(r"\bt\d+\b", lambda it: f"t{numbers.setdefault(it[0], len(numbers))}", code) + mark + comment
        for code, mark, comment in lines
    )


def _require(condition: object) -> None:
    if not condition:
        raise InputError("the certificate's recipe does not describe a proof for this spec")
