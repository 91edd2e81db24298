"""Turning a solver's model into a run of the reference interpreter. Nothing is reported that does not replay."""

from __future__ import annotations

from collections.abc import Callable

from ..asm.arithmetic import EXACT
from ..asm.evaluator import World
from ..asm.exact import Undecided
from ..asm.interpreter import NoLegalMove
from ..asm.run import ON_STEPS, Evidence, Reached, Run
from ..report.explain import explain, moment, no_legal_move
from ..report.itf import itf_trace
from ..report.view import run_view
from ..symbolic.models import Model
from ..symbolic.unknowns import ModelWorld, Unknowns
from .findings import Aim, Found, Goal, Job, Obstacle


def replay(
    job: Job,
    goal: Goal,
    steps: int,
    unknowns: Unknowns,
    model: Model,
    details: Callable[[Evidence], list[str]] = lambda _: [],
) -> Found | Obstacle:
    return replay_in(ModelWorld(unknowns, model), job, goal, steps, details)


def replay_in(
    world: World, job: Job, goal: Goal, steps: int, details: Callable[[Evidence], list[str]] = lambda _: []
) -> Found | Obstacle:
    """`details` gives lines to add to the explanation."""
    property = job.instance.machine.properties[goal.property]
    run = Run(job.instance, EXACT, world)
    try:
        evidence = _evidence(run, goal, steps)
        if evidence is None:
            return Obstacle(goal, f"the solver's run of {steps} steps does not replay; please report this")
        when, explanation = moment(run, evidence), explain(run, property, evidence, details(evidence))
        trace, view = itf_trace(run, job.spec, property.name, evidence), run_view(run, property, evidence)
        return Found(goal, steps, True, when, explanation, trace, view)
    except Undecided as error:
        return Obstacle(goal, f"a run of {steps} steps may settle it, but its replay stopped: {error}")
    except NoLegalMove as stuck:
        raise no_legal_move(stuck, run) from None


def _evidence(run: Run, goal: Goal, steps: int) -> Evidence | None:
    property = run.instance.machine.properties[goal.property]
    if not all(run.admissible() and run.move() and run.step() for _ in range(steps)):
        return None
    if goal.aim is Aim.LOOP:
        return run.lasso(property)
    if property.form in ON_STEPS:
        return run.violation(property)
    if not run.admissible():
        return None
    moved = run.move()
    if goal.aim is Aim.TARGET:
        return Reached(property.conditions[0]) if moved and run.holds(property.conditions[0], run.states[-1]) else None
    if moved and property.form == "built-in":
        run.step()
    return run.violation(property)
