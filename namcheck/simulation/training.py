"""Training and prediction in Python, step by step with every property watched."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..asm.arithmetic import Arithmetic
from ..asm.instance import Instance
from ..asm.source import InputError
from ..asm.syntax import Apply, Expression
from ..asm.types import Location, Value
from .curriculum import Curriculum
from .learner import Snapshot
from .overflow import is_finite
from .resumable import Resumable
from .simulator import Simulator


class Trainer:
    """Takes a simulator through the passes of one row."""

    def __init__(self, simulator: Simulator, progress: Callable[[str], None]) -> None:
        self.simulator, self.machine, self.progress = simulator, simulator.machine, progress
        self.curriculum = Curriculum(simulator.instance)
        self.parts, self._calls, self._lessons = self.curriculum.parts, self.curriculum.calls, self.curriculum.lessons

    def _teach(self, requests: Apply | None, pins: dict[Location, Value]) -> None:
        if requests is None:
            self._pass(pins, pins)
            return
        inputs = self.simulator.value(requests, before_move=True)
        if inputs is None:
            raise InputError(f"`{requests.name}` is undef or ill defined", self.machine.definitions[requests.name].span)
        for request in inputs:
            self._pass(pins | {(self.parts["request"].name, ()): request}, pins)

    def _pass(self, first: dict[Location, Value], pins: dict[Location, Value]) -> None:
        simulator, boundary, limit = self.simulator, self.machine.boundary, self.curriculum.step_limit
        for step in range(limit):
            simulator.arrive(pins if step else first)
            simulator.step()
            if not boundary or simulator.value(boundary, before_move=True):
                return
        simulator.give_up_waiting(limit)


class PythonLearner(Trainer):
    """The `Learner` that takes every spec, and that the others must agree with."""

    simulator: Resumable
    pace = 500

    def __init__(
        self,
        instance: Instance,
        arithmetic: Arithmetic,
        seed: int,
        start: Snapshot | None = None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        super().__init__(Resumable(instance, arithmetic, seed), progress)
        if start:
            self.simulator.restore(start)
        self.time, self.reached = self.simulator.time, self.simulator.reached

    def train(self, features: Any, targets: Any, order: Sequence[int], batch: int, epoch: int) -> Value:
        simulator, total, done = self.simulator, 0, 0
        ends_batch = [number % batch == 0 or number == len(order) for number in range(1, len(order) + 1)]
        try:
            with simulator.within_arithmetic():
                while done < len(order):
                    done, total, finish_row = self._run_ahead(features, targets, order, ends_batch, done, total)
                    row = order[done]
                    simulator.where = f"data row {row + 1} in epoch {epoch}"
                    if finish_row:
                        finish_row(self.curriculum.pins(features[row], targets[row], simulator.arithmetic))
                    else:
                        self._present(self._lessons.get(ends_batch[done]), features[row], targets[row])
                    done, total = done + 1, total + (self._value("loss") or 0)
                if len(order):
                    with simulator.aside():
                        simulator.stay()  # there may be no next row, whose first step would judge this state
        finally:
            self.time = simulator.time
        return total if "loss" in self.parts else None

    def _run_ahead(
        self, features: Any, targets: Any, order: Sequence[int], ends_batch: list[bool], done: int, total: Value
    ) -> tuple[int, Value, Callable[[dict[Location, Value]], None] | None]:
        """A quicker learner takes some rows here, but never the last. If it stops within one, it says how to finish."""
        return done, total, None

    def predict(self, features: Any, targets: Any) -> tuple[Sequence[Sequence[Value]], Value]:
        simulator, predictions, total = self.simulator, [], 0
        with simulator.aside(), simulator.within_arithmetic():
            for number, row in enumerate(zip(features, targets, strict=True), 1):
                simulator.where = f"data row {number}, in prediction"
                self._present(self._calls.get("recall"), *row)
                predictions.append(self._value("prediction"))
                total += self._value("loss") or 0
                self.progress(f"predicting row {number:,} of {len(features):,}")
        return predictions, total if "loss" in self.parts else None

    def values(self, expressions: Sequence[Expression]) -> list[Value]:
        return self.simulator.values(expressions)

    def snapshot(self) -> Snapshot:
        return self.simulator.snapshot()

    def _present(self, requests: Apply | None, features: Any, targets: Any) -> None:
        pins = self.curriculum.pins(features, targets, self.simulator.arithmetic)
        if not self.simulator.time:
            self.simulator.prepare(pins)  # the requests are read in the first state
        self._teach(requests, pins)

    def _value(self, part: str) -> Value:
        value = self.simulator.value(self._calls[part], before_move=True) if part in self.parts else None
        if not is_finite(value):
            raise OverflowError
        return value
