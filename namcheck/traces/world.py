"""The worlds of a replay, which note what they had to take from the seed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ..asm.arithmetic import EXACT, Arithmetic
from ..asm.evaluator import Path, World
from ..asm.instance import Instance
from ..asm.machine import Definition, Role
from ..asm.source import InputError, counted
from ..asm.types import Value
from ..report.itf import path_text
from ..simulation.seeded import SeededWorld
from .causes import CHOICE, DRAW
from .moments import Moment


class NotingWorld(SeededWorld):
    """`filled` maps each cause that was not given to an example of it."""

    def __init__(self, instance: Instance, arithmetic: Arithmetic, seed: int) -> None:
        super().__init__(instance, arithmetic, seed)
        self.filled: dict[str, str] = {}
        self._sampling = False  # a draw that only serves to fill a free value is no cause of its own

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        location = function.name, arguments
        if location in self.pinned and function.role is Role.MONITORED:
            return self.pinned[location]
        if function.name not in self.filled:
            self.filled[function.name] = self.instance.show_location(location)
        was_sampling, self._sampling = self._sampling, True
        try:
            return super().free(function, arguments, time)
        finally:
            self._sampling = was_sampling

    def draw(self, time: int, path: Path) -> Value:
        if not self._sampling:
            self.filled[DRAW] = DRAW
        return super().draw(time, path)

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        if len(candidates) > 1 and not self.steering and (time, path) not in self.steered:
            self.filled[CHOICE] = CHOICE
        return super().choose(time, path, candidates)


class TraceWorld(NotingWorld):
    """Answers from the trace where it can. A `plan`, which is a solver's, comes before the seed up to its `horizon`."""

    def __init__(self, instance: Instance, seed: int, strict: bool, plan: World | None, horizon: int) -> None:
        super().__init__(instance, EXACT, seed)
        self.strict, self.plan, self.horizon = strict, plan, horizon
        self.moments: list[Moment] = []  # by time
        self._matched: dict[int, dict[str, str]] = {}

    def enter(self, moment: Moment) -> None:
        self.moments.append(moment)
        self.pinned, self.settled = moment.free, {}

    def _at(self, time: int) -> Moment:
        return self.moments[time] if time < len(self.moments) else Moment()

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        location, moment = (function.name, arguments), self._at(time)
        if location in moment.free and location not in moment.guessed:
            return moment.free[location]
        self.filled.setdefault(function.name, self.instance.show_location(location))
        if self.plan and time < self.horizon:
            return self.plan.free(function, arguments, time)
        return moment.free[location] if location in moment.free else super().free(function, arguments, time)

    def draw(self, time: int, path: Path) -> Value:
        if self._sampling:
            return super().draw(time, path)
        if (recorded := self._recorded(self._at(time).draws, time, path)) is not None:
            return recorded
        if self.plan and time < self.horizon:
            self.filled[DRAW] = DRAW
            return self.plan.draw(time, path)
        return super().draw(time, path)

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        if self.steering or (time, path) in self.steered:
            return super().choose(time, path, candidates)
        position = self._recorded(self._at(time).choices, time, path)
        if position is not None and position < len(candidates):
            return candidates[position]
        if position is not None and self.strict and not self._at(time).demanded:
            found = counted(len(candidates), "candidate")
            problem = f"step {time + 1} of the trace takes candidate {position} of a `choose` that has {found}"
            raise InputError(problem, hint="they are counted from 0; if the spec has changed, try --inputs-only")
        if self.plan and time < self.horizon:
            self.filled[CHOICE] = CHOICE
            return self.plan.choose(time, path, candidates)
        return super().choose(time, path, candidates)

    def _recorded(self, answers: Mapping[str, Value], time: int, path: Path) -> Value:
        """An edit renumbers the calls in a definition, so paths that differ only in those numbers match too."""
        text = path_text(path)
        if text in answers or not answers:
            return answers.get(text)
        matched = self._matched.setdefault(time, {})
        if text not in matched:
            taken = set(matched.values())
            alike = (it for it in answers if it not in taken and _unnumbered(it) == _unnumbered(text))
            matched[text] = next(alike, text)
        return answers.get(matched[text])


def _unnumbered(path: str) -> str:
    return re.sub(r"#\d+", "", path)
