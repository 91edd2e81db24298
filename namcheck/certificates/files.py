"""The files of a certificate: its recipe, its obligations, and an account of them for people."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..asm.footprint import Footprints
from ..asm.machine import CONSISTENT_UPDATES, WELL_DEFINED, Machine
from ..engines.findings import Aim, Goal, Job, Stage, goals_of
from ..engines.ranking import RANKING
from ..engines.survey import TEMPLATES
from ..symbolic.smtlib import comment
from .obligations import Derivation, derive
from .recipe import ACCOUNT_FILE, RECIPE_FILE, Recipe

_BUILT_IN = {
    "consistentUpdates": "no step gives a location two values",
    "wellDefined": "no step is ill defined",
    "noLostUpdates": "no step has two parallel increments of a location",
}
_TRUSTED = {
    "lowering": "The lowering: reading the spec, and turning its rules into guarded updates and obligations.",
    "specialising": "Specialising: whatever is concrete on this network, such as a schedule, is computed and not "
    "encoded. A claim without an obligation was settled by that computation.",
    "templates": "That the templates cover the first state and the locations that a pass does not write.",
    "quantifying": "Reading loops over units as quantifiers. Sums, products of unknowns and draws are uninterpreted "
    "functions, and a function that is never given `undef` is taken to be defined. A claim without an obligation "
    "has no rule that could break it.",
    "finiteness": "Finiteness: a measure cannot fall for ever, as sets are finite and numbers fall by a fixed step "
    "above a floor.",
    "order": "Finiteness: in a network without cycles, each set of units has a first and a last one.",
    "axioms": "The axioms for sigmoid, tanh, exp and log that stand in the obligations.",
    "algebra": "Algebra: bringing polynomials to normal form, and splitting an obligation into the cases shown.",
    "intervals": "Interval arithmetic, for the bounds on nonlinear terms that stand in the obligations.",
    "products": "The facts about the signs and sizes of products and quotients that stand in the obligations.",
    "folding": "Simplifying comparisons whose outcome follows from the bounds of their terms.",
}


def certificate_files(job: Job, recipe: Recipe, scope: dict[str, Any]) -> dict[str, str]:
    derivation = derive(job, recipe)
    machine, counts, scripts = job.instance.machine, Counter[str](), {}
    stems = {claim: _stem(machine, claim, number) for number, claim in enumerate((TEMPLATES, *recipe.claims))}
    for claim, title, script, _ in derivation.obligations:
        counts[stems[claim].lower()] += 1  # some file systems ignore letter case
        heading = "\n".join(map(comment, (_claim(machine, claim), f"This obligation: {title}. It must be unsat.")))
        name = f"{stems[claim]}.{counts[stems[claim].lower()]}.smt2"
        scripts[name] = f"{heading}\n(set-logic ALL)\n{script}\n(check-sat)\n"
    account = "\n".join(_account(machine, recipe, scope, derivation, list(scripts)))
    return {RECIPE_FILE: recipe.text(), ACCOUNT_FILE: account + "\n", **scripts}


def certified(machine: Machine, recipe: Recipe) -> list[str]:
    """The properties that the claims settle. For `reachable`, that means refuted. An assertion must be made."""
    claims, asserted = set(recipe.claims), Footprints(machine).of_run().asserts
    stated = (it for it in machine.properties.values() if it.form != "assert" or it.name in asserted)
    return [it.name for it in stated if claims.issuperset(goals_of(it)[it.form == "reachable" :])]


def _stem(machine: Machine, claim: Goal, number: int) -> str:
    is_named = claim == TEMPLATES or claim.property in machine.properties
    return re.sub(r"[^A-Za-z0-9_]", "_", claim.property)[:60] if is_named else f"lemma{number}"


def _claim(machine: Machine, claim: Goal) -> str:
    property = machine.properties.get(claim.property)
    if claim == TEMPLATES:
        return "Each state between passes fits its template"
    if not property:
        return f"Lemma: `{' '.join(claim.property.split())}`"
    conditions = " leadsto ".join(condition.span.text for condition in property.conditions)
    if claim.aim is Aim.TARGET:
        return f"{property.name}: no run reaches `{conditions}`"
    if claim.aim is Aim.FAULT and property.form in ("progress", "reachable"):
        return f"{property.name}: its conditions are well defined"
    said = f"`{conditions}`" if conditions else _BUILT_IN.get(property.name, "every assertion of this name holds")
    return f"{'Lemma ' * (claim.aim is Aim.LEMMA)}{property.name}: {said}"


def _account(
    machine: Machine, recipe: Recipe, scope: dict[str, Any], derivation: Derivation, files: list[str]
) -> Iterator[str]:
    yield f"# Certificate for {recipe.spec}\n"
    settled = ", ".join(certified(machine, recipe)) or "nothing"
    yield f"Settled for runs of any length, over {scope['numbers']}: {settled}."
    yield "`namcheck recheck` derives these files again from the spec, and has cvc5 refute each obligation.\n"
    yield "## Assumptions\n"
    yield from [f"- Network: {scope['network']}"] if "network" in scope else []
    yield from (
        f"- Admitted, as `{name}`: `{it.span.text}`" for name, it in machine.admits.items() if recipe.all_networks
    )
    yield from (f"- Fixed: `{name} = {value}`" for name, value in scope["fixed"].items())
    yield from (f"- Assumed: `{text}`" for text in scope["assumptions"])
    yield f"- Free: {', '.join(scope['free']) or 'nothing'}"
    for name in (CONSISTENT_UPDATES, WELL_DEFINED):
        if Goal(name, Aim.FAULT) not in recipe.claims:
            yield f"- {name} is not proved. A run is followed only until it fails."

    def entry(claim: Goal) -> str:
        own: dict[str, list[str]] = {}
        for it, name in zip(derivation.obligations, files, strict=True):
            if it.claim == claim:
                own.setdefault(it.title, []).append(f"[{name.split('.')[1]}]({name})")
        return "\n  - ".join(
            [f"- {_claim(machine, claim)}", *(f"{title}: {', '.join(them)}" for title, them in own.items())]
        )

    if derivation.invariant:
        yield "\n## The invariant between passes\n"
        yield from (*(f"- {line}" for line in derivation.invariant), entry(TEMPLATES))
    for stage in recipe.stages:
        yield f"\n## By {_method(stage)}\n\nThese claims may suppose one another before a step, and those above.\n"
        yield from map(entry, stage.claims)
    yield "\n## Trusted, and not rechecked\n"
    yield from (f"- {_TRUSTED[step]}" for step in _trusted(recipe, derivation))


def _method(stage: Stage) -> str:
    if stage.method == RANKING:
        return f"the ranking function `{stage.measure}`" if stage.measure else "the spec's ranking function"
    return stage.method.replace("k-", f"{stage.steps}-")


def _trusted(recipe: Recipe, derivation: Derivation) -> list[str]:
    scripts = "".join(it.script for it in derivation.obligations)
    descends = any(
        s.method == RANKING or (recipe.all_networks and any(c.aim is Aim.LOOP for c in s.claims)) for s in recipe.stages
    )
    used = {"lowering", *(["quantifying"] if recipe.all_networks else ["specialising", "templates"])}
    used |= {step for it in derivation.obligations for step in it.trusts}
    flags = {"finiteness": descends, "order": "$acyclic" in scripts, "folding": recipe.folded}
    flags["axioms"] = any(f"{function}.Real" in scripts for function in ("sigmoid", "tanh", "exp"))
    return [step for step in _TRUSTED if step in used or flags.get(step)]
