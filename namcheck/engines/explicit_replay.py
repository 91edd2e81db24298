"""Runs that compiled code has found, taken again by the reference interpreter on exact numbers."""

from __future__ import annotations

from collections.abc import Sequence

from ..asm.arithmetic import EXACT
from ..asm.evaluator import Path as CallPath
from ..asm.evaluator import World
from ..asm.exact import Undecided
from ..asm.interpreter import NoLegalMove
from ..asm.machine import Definition, Role
from ..asm.run import Run
from ..asm.source import InputError
from ..asm.types import Value
from ..report.explain import explain, moment, no_legal_move
from ..report.itf import itf_trace
from ..report.view import run_view
from ..symbolic.models import Model
from ..symbolic.terms import Scalar, Term
from ..symbolic.values import map_scalars
from .board import FoundBy
from .explicit_system import Pick, System
from .findings import Goal, Job
from .replay import _evidence

LONGEST = 100_000  # steps of a run that is replayed


def replayed(job: Job, goal: Goal, steps: int, world: World, method: str, shortest: bool) -> FoundBy | None:
    property, run = job.instance.machine.properties[goal.property], Run(job.instance, EXACT, world)
    try:
        if (evidence := _evidence(run, goal, steps)) is None:
            return None
        when, explanation = moment(run, evidence), explain(run, property, evidence)
        trace, view = itf_trace(run, job.spec, property.name, evidence), run_view(run, property, evidence)
        return FoundBy(goal, steps, shortest, when, explanation, trace, view, method=method)
    except (Undecided, InputError):  # the second, for a number or a set beyond the limits
        return None
    except NoLegalMove as stuck:
        raise no_legal_move(stuck, run) from None


class PathWorld:
    """The world of the run with these labels, for the reference interpreter."""

    def __init__(self, system: System, labels: Sequence[int]) -> None:
        self.choices = system.choices

        def model(values: dict[Term, Scalar]) -> Model:
            return Model(values | {draw: its[values.get(picker, 0)] for draw, (picker, its) in system.draws.items()})

        inputs = system.first.meaning(labels[0])[1]
        self.first, branch = model(inputs), system.first.branches[0]
        self.steps: list[tuple[Model, list[Pick]]] = []
        for label in labels[1:]:
            latest = self.steps[-1][0] if self.steps else self.first
            state = {variable: latest.value(term) for variable, term in branch.values.items()}
            position, news = system.step.meaning(label)
            self.steps.append((model(inputs | state | news), system.picks[position]))
            branch = system.step.branches[position]

    def _model(self, time: int) -> Model:
        return self.steps[min(time, len(self.steps) - 1)][0]

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        if function.role is Role.MONITORED:
            return map_scalars(self._model(time).value, self.choices.free(function, arguments, 1))
        return map_scalars(self.first.value, self.choices.free(function, arguments, 0))

    def draw(self, time: int, path: CallPath) -> Value:
        model, at = (self._model(time), 1) if path[0] == "" else (self.first, 0)
        return map_scalars(model.value, self.choices.draw(at, path))

    def choose(self, time: int, path: CallPath, candidates: Sequence[Value]) -> Value:
        model, picks = self.steps[time] if time < len(self.steps) else (self.first, [])
        picks = [it for it in picks if model.value(it.guard) and map_scalars(model.value, it.path) == path]
        chosen = (map_scalars(model.value, value) for it in picks for fits, value in it.picked if model.value(fits))
        return next((value for value in chosen if value in candidates), candidates[0])
