"""Training and prediction, led by the spec's `training` declaration."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from ..asm.machine import Definition, Role
from ..asm.source import InputError
from ..asm.syntax import Apply, Literal
from ..asm.types import BOOL, REAL, ListOf, Location, Type, Value, list_of, may_fit
from .dataset import Dataset
from .simulator import Simulator

Numbers = Sequence[Fraction]


class Trainer:
    def __init__(self, simulator: Simulator, progress: Callable[[str], None]) -> None:
        self.simulator, self.instance, self.progress = simulator, simulator.instance, progress
        machine = self.machine = simulator.machine
        if "features" not in machine.training:
            hint = "declare `training` with `features = ...`, or give monitored values with --inputs"
            raise InputError("this spec does not say how it takes data", hint=hint)
        self.parts = {part: machine.definitions[name] for part, name in machine.training.items()}
        self.widths = {part: self._width(self.parts[part]) for part in ("features", "targets") if part in self.parts}
        self._check_parts()
        self._calls = {part: Apply(function.name, type=function.type) for part, function in self.parts.items()}
        lesson = machine.training.get("lesson", "")
        self._lessons = {ends: Apply(lesson, (Literal(ends, type=BOOL),)) for ends in (False, True)}
        self.step_limit = 10 * self.instance.unit_count + 10_000

    def _width(self, function: Definition) -> int:
        type = function.type
        is_vector = isinstance(type, ListOf) and type.length and type.element == REAL and not function.parameters
        if function.role is not Role.MONITORED or not isinstance(type, ListOf) or not type.length or not is_vector:
            raise InputError(
                f"`{function.name}` cannot take data", function.span, "make it a monitored `list[real, n]`"
            )
        return self.instance.extent(type.length).stop - 1

    def _check_parts(self) -> None:
        requests = list_of(self.parts["request"].type) if "request" in self.parts else None
        wanted: dict[str, tuple[list[Type], Type | None]] = {
            "lesson": ([BOOL], requests),
            "recall": ([], requests),
            "prediction": ([], list_of(REAL)),
            "loss": ([], REAL),
        }
        for part, (parameters, type) in wanted.items():
            function = self.parts.get(part)
            if function and not (
                type and may_fit(function.type, type) and [p.type for p in function.parameters] == parameters
            ):
                hint = f"it must take ({', '.join(map(str, parameters))}) and give {type}" if type else "add `request`"
                raise InputError(f"`{function.name}` cannot serve as the {part}", function.span, hint)

    def epochs(self, data: Dataset, count: int, batch: int, shuffle: bool) -> Iterator[Value]:
        """Trains, and after each epoch yields the sum of the losses that its rows had in their turn."""
        rows = [self._pins(*row) for row in zip(data.features, data.targets or [()] * len(data.features), strict=True)]
        order, draw = list(range(len(rows))), random.Random(self.simulator.world.seed)
        self.simulator.prepare(rows[0])
        yield None
        for epoch in range(1, count + 1):
            if shuffle:
                draw.shuffle(order)
            total = 0
            for done, row in enumerate(order, 1):
                self.simulator.where = f"data row {row + 1} in epoch {epoch}"
                ends_batch = done % batch == 0 or done == len(rows)
                self._teach(self._lessons[ends_batch] if "lesson" in self.parts else None, rows[row])
                total += self.value("loss") or 0
                self.progress(f"epoch {epoch} of {count}, row {done} of {len(rows)}")
            yield total if "loss" in self.parts else None

    def predict(self, features: Numbers, targets: Numbers) -> Value:
        self._teach(self._calls.get("recall"), self._pins(features, targets))
        return self.value("prediction")

    def value(self, part: str) -> Value:
        return self.simulator.value(self._calls[part], before_move=True) if part in self.parts else None

    def _pins(self, features: Numbers, targets: Numbers) -> dict[Location, Value]:
        vectors = {"features": features, "targets": targets}
        real = self.simulator.arithmetic.real
        return {(self.parts[part].name, ()): tuple(map(real, vector)) for part, vector in vectors.items() if vector}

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
        simulator, boundary = self.simulator, self.machine.boundary
        for step in range(self.step_limit):
            simulator.arrive(pins if step else first)
            simulator.step()
            if not boundary or simulator.value(boundary, before_move=True):
                return
        waiting = [name for name, waits in simulator.waiting.items() if waits]
        simulator.give_up(
            f"a pass of {self.step_limit:,} steps has still not ended", "look for a cycle in the schedule", waiting
        )


def accuracy(predictions: Sequence[Value], targets: Sequence[Numbers]) -> float | None:
    """The share of rows whose class is right, if the targets are classes: two levels, and one high output at most."""
    levels = sorted({value for row in targets for value in row})
    if len(levels) != 2 or None in predictions or any(len(row) > 1 and row.count(levels[1]) != 1 for row in targets):
        return None

    def chosen(outputs: Sequence[Value]) -> int:
        return max(range(len(outputs)), key=outputs.__getitem__) if len(outputs) > 1 else outputs[0] > sum(levels) / 2

    return sum(chosen(outputs) == chosen(due) for outputs, due in zip(predictions, targets, strict=True)) / len(targets)
