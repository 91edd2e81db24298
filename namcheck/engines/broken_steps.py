"""The step that breaks an induction, replayed. Its start need not be reachable, so it only shows what a lemma lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..asm.arithmetic import EXACT
from ..asm.evaluator import Path, State
from ..asm.exact import Undecided
from ..asm.interpreter import NoLegalMove
from ..asm.machine import Definition, Property, Role
from ..asm.run import Evidence, Reached, Run
from ..asm.types import Location, Value
from ..report.explain import explain
from ..symbolic.models import Model, shrink
from ..symbolic.solver import solve
from ..symbolic.tables import Table
from ..symbolic.terms import conjoin
from ..symbolic.unknowns import ModelWorld
from ..symbolic.values import is_concrete, map_scalars
from .findings import Aim, BrokenStep, Goal
from .paths import longest_pass
from .prover import Prover
from .survey import START, Pass

_MAX_SHOWN = 16


class _LaterWorld(ModelWorld):
    """The world as a pass sees it, with its steps counted from 0."""

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        return super().free(function, arguments, time + START * (function.role is Role.MONITORED))

    def draw(self, time: int, path: Path) -> Value:
        return super().draw(time + START, path)

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        return super().choose(time + START, path, candidates)


def broken_steps(prover: Prover) -> Iterator[BrokenStep]:
    lemmas = [it for it in prover.stated_lemmas if it not in prover.facts and it.property in prover.machine.properties]
    for goal in (*prover.unproved(), *lemmas) if prover.unproved() else ():
        if explanation := next(filter(None, _explanations(prover, goal)), None):
            yield BrokenStep(goal, explanation)


def _explanations(prover: Prover, goal: Goal) -> Iterator[str | None]:
    for it in prover.survey(True).passes if goal.aim is not Aim.LOOP else ():
        for event in prover.met(goal, it.closings, it.events):
            formula = conjoin(prover.at_start([*prover.known(True), goal], it), event)
            if isinstance(model := solve(formula, prover.seconds), Model):
                with suppress(Undecided, NoLegalMove):
                    yield _replay(prover, goal, it, shrink(formula, model))


def _replay(prover: Prover, goal: Goal, it: Pass, model: Model) -> str | None:
    instance, property = prover.job.instance, prover.machine.properties[goal.property]
    values: dict[Location, Value] = {}
    for slot in it.template:
        signature, held = prover.explorer.executor.signatures[slot], it.start.store[slot]
        for key, value in held.items() if isinstance(held, Table) else [((), held)]:
            key = key if is_concrete(key) else map_scalars(model.value, key)
            values[signature.function.name, signature.arguments(key)] = map_scalars(model.value, value)
    run = Run(instance, EXACT, _LaterWorld(prover.explorer.unknowns, model), State(0, values))
    if evidence := _evidence(run, goal, property):
        definitions = prover.machine.definitions
        shown = [
            f"{instance.show_location(at)} = {instance.show(value, definitions[at[0]].type)}"
            for at, value in values.items()
        ]
        start = ", ".join(shown[:_MAX_SHOWN]) + (", …" if len(shown) > _MAX_SHOWN else "")
        return f"from a state that no run need reach: {start}\n\n{explain(run, property, evidence)}"
    return None


def _evidence(run: Run, goal: Goal, property: Property) -> Evidence | None:
    boundary = run.instance.machine.boundary
    watched = Property(property.name, "invariant", property.conditions) if goal.aim is Aim.LEMMA else property
    for _ in range(longest_pass(run.instance) + 1):
        moved = run.move()
        counts = goal.aim is not Aim.LEMMA or not boundary or run.holds(boundary, run.arrivals[-1])
        if goal.aim is Aim.TARGET:
            if moved and run.holds(property.conditions[0], run.states[-1]):
                return Reached(property.conditions[0])
        elif counts and (evidence := run.violation(watched)):
            return evidence
        taken = moved and run.step()
        evidence = run.violation(property) if property.form in ("built-in", "assert", "transition") else None
        if evidence or not taken:
            return evidence
    return None
