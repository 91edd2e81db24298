"""Runs that compiled code has found, taken again by the reference interpreter on exact numbers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..asm.evaluator import Path as CallPath
from ..asm.evaluator import World
from ..asm.interpreter import NoLegalMove
from ..asm.machine import Definition, Role
from ..asm.source import InputError
from ..asm.types import Value
from ..symbolic.models import Model
from ..symbolic.terms import Scalar, Term
from ..symbolic.values import map_scalars
from .explicit_system import Pick, System
from .findings import Found, Goal, Job
from .replay import replay_in

LONGEST = 100_000  # steps of a run that is replayed


def replayed(job: Job, goal: Goal, steps: int, world: World, method: str, shortest: bool) -> Found | None:
    try:
        found = replay_in(world, job, goal, steps)
    except InputError as error:  # a number or a set may be beyond the limits
        if isinstance(error.__context__, NoLegalMove):
            raise
        return None
    return replace(found, method=method, shortest=shortest) if isinstance(found, Found) else None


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
