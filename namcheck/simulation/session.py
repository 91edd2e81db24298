"""A whole simulation, by steps or by epochs, and the table of what was watched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from os import PathLike, fspath
from typing import Any

from ..asm.arithmetic import EXACT, FLOATS, lowest_terms
from ..asm.exact import Real, Undecided
from ..asm.machine import Role
from ..asm.source import InputError
from ..asm.syntax import Expression
from ..asm.types import BOOL, ListOf, Location, Type, Value, is_finite, is_number
from ..asm.verdicts import Result, Verdict
from ..report.reports import Simulation
from ..spec import Setup
from .dataset import load_dataset
from .inputs import InputReader
from .sheets import read_sheet
from .simulator import METHOD, Halt, Simulator
from .training import Trainer, accuracy

DEFAULT_STEPS = 20
_MAX_DEFAULT_COLUMNS = 1000


class Session:
    def __init__(
        self, setup: Setup, seed: int, exact: bool, watch: Sequence[str], progress: Callable[[str], None]
    ) -> None:
        self.setup, self.machine, self.progress = setup, setup.instance.machine, progress
        self.simulator = Simulator(setup.instance, EXACT if exact else FLOATS, seed)
        self.scope = setup.scope("exact numbers" if exact else "float64") | {"seed": seed}
        self.watched = setup.watched(watch)
        self.table: dict[str, Any] = {"rows": []}

    def run(self, work: Callable[[], None]) -> Simulation:
        simulator, results, interrupted = self.simulator, [], False
        try:
            try:
                work()
            except Undecided as error:
                simulator.give_up(f"exact arithmetic stopped ({error})")
            except (OverflowError, ValueError) as error:
                if simulator.arithmetic is not FLOATS or not any(
                    word in str(error) for word in ("range", "large", "convert")
                ):
                    raise
                simulator.give_up("a value overflows float64")
        except Halt as halt:
            results = halt.results
        except KeyboardInterrupt:
            interrupted = True
        failed = {result.property for result in results}
        results += [
            Result(name, Verdict.PROVED, METHOD, steps=steps, when=f"after step {steps}")
            for name, steps in simulator.reached.items()
            if name not in failed
        ]
        warnings = ["interrupted"] * interrupted
        watched = [property.name for property in simulator.properties]
        name = self.setup.spec.name
        return Simulation(
            name, self.scope, results, warnings, interrupted, watched=watched, steps=simulator.time, **self.table
        )

    def steps(self, count: int | None, inputs: str | PathLike[str] | None) -> None:
        simulator = self.simulator
        rows: list[tuple[str, dict[Location, Value]]] = [("", {})]
        if inputs is not None:
            rows = list(InputReader(self.setup, simulator.arithmetic).rows(read_sheet(fspath(inputs))))
            if count is not None and count > len(rows):
                raise InputError(
                    f"{fspath(inputs)} has rows for {len(rows)} steps, not {count}", hint="leave out --steps"
                )
        if count is None:
            count = DEFAULT_STEPS if inputs is None else len(rows)
        watched = self.watched or self.setup.watched(self._default_watch(rows[0][1]))
        self.table["columns"] = ["step", *watched]
        for step in range(count + 1):
            simulator.where, pinned = rows[min(step, len(rows) - 1)]
            if step == len(rows):  # the last state keeps the last inputs, save those that depend on the state
                pinned = {at: value for at, value in pinned.items() if at[0] not in simulator.set_by_environment}
            try:
                simulator.arrive(pinned)
            except Halt:
                self._record([step], watched.values())
                raise
            self._record([step], watched.values())
            if step < count:
                simulator.step()
                self.progress(f"step {step + 1:,} of {count:,}")

    def _default_watch(self, pinned: dict[Location, Value]) -> list[str]:
        instance = self.setup.instance
        if self.machine.boundary:
            shown = [
                self.machine.training[part]
                for part in ("request", "prediction", "watch")
                if part in self.machine.training
            ]
            return [*instance.footprints.of(self.machine.boundary).reads, *shown]
        functions = [
            f
            for f in self.machine.with_role(Role.CONTROLLED, Role.INTERACTION)
            if all(is_finite(p.type) for p in f.parameters)
        ]
        small = [
            f.name
            for f in functions
            if all(instance.count(p.type) ** len(f.parameters) <= _MAX_DEFAULT_COLUMNS for p in f.parameters)
        ]
        return [*map(instance.show_location, pinned), *small]

    def training(self, data: object, target: Sequence[str], epochs: int, batch: int, shuffle: bool) -> None:
        trainer = Trainer(self.simulator, self.progress)
        dataset = load_dataset(data, trainer.widths["features"], trainer.widths.get("targets", 0), target)
        watched = self.watched or self.setup.watched([trainer.parts["watch"].name] if "watch" in trainer.parts else [])
        has_loss = "loss" in trainer.parts
        self.table |= {"columns": ["epoch", *["loss"] * has_loss, *watched], "classes": dataset.classes}
        self.scope["free"] = [name for name in self.scope["free"] if name not in self.machine.training.values()]
        for epoch, loss in enumerate(trainer.epochs(dataset, epochs, batch, shuffle)):
            self._record([epoch, *[_number(loss)] * has_loss], watched.values(), before_move=True)
        if "prediction" in trainer.parts and dataset.targets:
            predictions: list[Value] = []
            total = 0
            for row, (features, targets) in enumerate(zip(dataset.features, dataset.targets, strict=True), 1):
                self.simulator.where = f"data row {row}, after training"
                predictions.append(trainer.predict(features, targets))
                total += trainer.value("loss") or 0
            self.table["predictions"] = [[_number(value) for value in prediction or ()] for prediction in predictions]
            self.table |= {
                "loss": float(total) if has_loss else None,
                "accuracy": accuracy(predictions, dataset.targets),
            }
        self.simulator.arrive(
            {at: v for at, v in self.simulator.world.pinned.items() if at[0] not in self.simulator.set_by_environment}
        )

    def _record(self, start: list[Any], expressions: Iterable[Expression], before_move: bool = False) -> None:
        values = [
            self._plain(self.simulator.value(expression, before_move), expression.type) for expression in expressions
        ]
        self.table["rows"].append(start + values)

    def _plain(self, value: Value, type: Type) -> Any:
        """Numbers, truth values and lists as Python's own; the rest as a spec would write it."""
        if value is None or type == BOOL or is_number(type):
            return _number(value)
        if isinstance(type, ListOf):
            return [self._plain(item, type.element) for item in value]
        return self.setup.instance.show(value, type)


def _number(value: Value) -> Any:
    return float(value) if isinstance(value, Real) else lowest_terms(value) if isinstance(value, Fraction) else value
