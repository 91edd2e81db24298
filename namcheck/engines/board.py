"""Combining what the engines find into one verdict for each property."""

from __future__ import annotations

import time
from dataclasses import replace
from functools import partial
from textwrap import indent

from ..asm.machine import CONSISTENT_UPDATES, WELL_DEFINED, Property
from ..asm.source import counted
from ..asm.verdicts import Result, Verdict
from .findings import (
    Aim,
    BrokenStep,
    Finding,
    Found,
    Goal,
    Job,
    Never,
    NotWithin,
    Obstacle,
    Review,
    Stage,
    goals_of,
)

_REVIEW_PATIENCE = 2.0  # seconds that the verdicts wait for the review


class Board:
    """What is known so far of each goal."""

    def __init__(self, job: Job) -> None:
        machine = job.instance.machine
        self.job, self.started = job, time.monotonic()
        self.properties = [machine.properties[name] for name in dict.fromkeys(goal.property for goal in job.goals)]
        asserted = job.instance.footprints.of_run().asserts
        self.idle = {p.name for p in self.properties if p.form == "assert" and p.name not in asserted}
        self.open = {property.name for property in self.properties} - self.idle
        self.latest: dict[Goal, Never | Found | NotWithin] = {}
        self.reasons: dict[tuple[Goal, str], str] = {}
        self.unsearched: set[Goal] = set()
        self.obstacles: dict[str, None] = {}
        self.seconds: dict[str, float] = {}
        self.proved_on: dict[str, str] = {}
        self.broken_steps: dict[Goal, str] = {}
        self.remarks: list[str] | None = None

    def proof(self) -> tuple[Stage, ...]:
        """Each proof extends those before it."""
        proofs = (finding.proof for finding in self.latest.values() if isinstance(finding, Never))
        return max(proofs, key=lambda stages: sum(len(stage.claims) for stage in stages), default=())

    def has_work(self, names: set[str], reviews: bool) -> bool:
        """For an engine with these properties, which may also be the one that `reviews` the spec."""
        if not self.open.isdisjoint(names):
            return True
        waited = time.monotonic() - self.started - max(self.seconds.get(name, 0) for name in names)
        return reviews and self.remarks is None and waited < _REVIEW_PATIENCE

    def review(self, results: list[Result]) -> list[str]:
        ending = [
            r for r in results if r.property in (CONSISTENT_UPDATES, WELL_DEFINED) and r.verdict is Verdict.VIOLATED
        ]
        lemmas = {goal.property: step for goal, step in self.broken_steps.items() if goal.aim is Aim.LEMMA}
        remarks = [f"the lemma {name} is broken by a step\n{indent(step, '  ')}" for name, step in lemmas.items()]
        if ending:  # rules that only fire in a step that fails would seem dead
            return [f"a run is cut short {r.when}, where {r.property} fails" for r in ending] + remarks
        return (self.remarks or []) + remarks

    def note(self, finding: Finding) -> list[Goal]:
        """Returns the goals that need no more work."""
        if isinstance(finding, Review):
            self.remarks = finding.remarks
            return []
        if isinstance(finding, BrokenStep):
            self.broken_steps[finding.goal] = finding.explanation
            return []
        if isinstance(finding, Obstacle):
            return self._note_obstacle(finding)
        goal, known = finding.goal, self.latest.get(finding.goal)
        runs = [it for it in (known, finding) if isinstance(it, Found) and not it.rests_on]
        if runs and any(isinstance(it, Never) for it in (known, finding)):
            raise AssertionError(f"the engines disagree about `{goal.property}`")
        if _is_better(finding, known):
            self.latest[goal] = finding
        goals = goals_of(self.job.instance.machine.properties[goal.property])
        settled = [goal for goal in goals if _is_final(self.latest.get(goal))]
        if any(isinstance(self.latest[goal], Found) and goal.aim is not Aim.TARGET for goal in settled):
            settled = goals
        if goal.property in self.open:
            self.seconds[goal.property] = time.monotonic() - self.started
        if settled == goals:
            self.open.discard(goal.property)
        return settled

    def _note_obstacle(self, obstacle: Obstacle) -> list[Goal]:
        if not (goal := obstacle.goal):
            self.obstacles[obstacle.reason] = None
            return []
        self.reasons[goal, obstacle.source] = obstacle.reason
        if obstacle.proved_on:
            self.proved_on[goal.property] = obstacle.proved_on
        if obstacle.is_last:
            self.unsearched.add(goal)
        if goal not in self.unsearched or (goal, "") not in self.reasons:
            return []
        self.open.discard(goal.property)
        return goals_of(self.job.instance.machine.properties[goal.property])

    def summary(self) -> str:
        depths = [
            it.depth for it in self.latest.values() if isinstance(it, NotWithin) and it.goal.property in self.open
        ]
        searched = f", no violation in {min(depths)} steps" if depths else ""
        return f"{len(self.properties) - len(self.open)} of {len(self.properties)} properties decided{searched}"

    def results(self, ending: str) -> list[Result]:
        results = {property.name: self._result(property, ending) for property in self.properties}
        unproved = [name for name in (CONSISTENT_UPDATES, WELL_DEFINED) if results[name].verdict is not Verdict.PROVED]
        for name, result in results.items():
            if result.verdict in (Verdict.PROVED, Verdict.VIOLATED) and result.steps is None:
                results[name] = replace(result, rests_on=tuple(unproved))
        return list(results.values())

    def _result(self, property: Property, ending: str) -> Result:
        result = partial(Result, property.name, seconds=round(self.seconds.get(property.name, 0), 3))
        if property.name in self.idle:
            return result(Verdict.UNKNOWN, reason="no rule that runs asserts it; an override may have dropped it")
        goals = goals_of(property)
        known = [self.latest.get(goal) for goal in goals]
        found = [it for it in known if isinstance(it, Found)]
        if found:
            run = min(found, key=lambda it: (it.goal.aim is Aim.TARGET, it.steps))
            if run.rests_on and isinstance(self.latest.get(Goal(run.rests_on, Aim.FAULT)), Found):
                return result(Verdict.UNKNOWN, reason=f"a run seems to loop, but may end as {run.rests_on} is violated")
            verdict = Verdict.PROVED if run.goal.aim is Aim.TARGET else Verdict.VIOLATED
            return result(
                verdict,
                run.method,
                steps=run.steps,
                shortest=run.shortest,
                units=run.units,
                when=run.when,
                explanation=run.explanation,
                trace=run.trace,
                view=run.view,
            )
        if property.form == "reachable" and isinstance(known[-1], Never):
            return result(
                Verdict.VIOLATED, known[-1].method, explanation=f"no run reaches `{property.conditions[0].span.text}`"
            )
        if all(isinstance(it, Never) for it in known):
            return result(Verdict.PROVED, next(it.method for it in reversed(known) if isinstance(it, Never)))
        searched = [it for it in known if isinstance(it, NotWithin)]
        depth = min(it.depth for it in searched) if None not in known else None
        if steps := [self.broken_steps[goal] for goal in goals if goal in self.broken_steps]:
            result = partial(result, explanation=f"induction is broken by a step {steps[0]}")
        if depth is not None and all(it.far_enough for it in searched) and property.form != "reachable":
            return result(Verdict.BOUNDED, searched[0].method, depth=depth)
        reason = self._reason(property, depth, ending)
        return result(Verdict.UNKNOWN, reason=reason, proved_on=self.proved_on.get(property.name))

    def _reason(self, property: Property, depth: int | None, ending: str) -> str:
        verb = "reaches" if property.form == "reachable" else "violates"
        causes = [ending, "" if depth is None else f"no run {verb} it within {counted(depth, 'step')}"]
        causes += [why for (goal, _), why in self.reasons.items() if goal.property == property.name]
        causes = list(dict.fromkeys(filter(None, [*causes, *self.obstacles]))) or ["induction did not prove it"]
        if ending:
            return "; ".join([*causes, "try a longer --timeout, a `lemma`, or fewer free values and units"])
        if depth is None and self.job.deepen:
            return "; ".join(causes)
        other = "--engine auto" if depth is None else "a greater --depth"
        return "; ".join([*causes, f"try {other}, or a `lemma` (--show-induction helps to find one)"])


def _is_better(new: Never | Found | NotWithin, old: Never | Found | NotWithin | None) -> bool:
    """So that the outcome does not depend on which engine is first. A proof with stages can become a certificate."""
    if isinstance(new, Found) and isinstance(old, Found):
        return (new.units or 0, new.steps, not new.shortest) < (old.units or 0, old.steps, not old.shortest)
    if isinstance(new, Never) and isinstance(old, Never):
        return bool(new.proof) or not old.proof
    if isinstance(new, Never) and isinstance(old, Found):  # its loop ends after all
        return True
    if isinstance(new, NotWithin) and isinstance(old, NotWithin):
        return (new.far_enough, new.depth) >= (old.far_enough, old.depth)
    return not isinstance(old, Never | Found)


def _is_final(finding: Finding | None) -> bool:
    return isinstance(finding, Never) or (isinstance(finding, Found) and finding.shortest)
