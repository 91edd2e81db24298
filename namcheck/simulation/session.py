"""A whole simulation, by steps or by epochs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from typing import Any

from ..asm.arithmetic import EXACT, FLOATS
from ..asm.exact import Undecided
from ..asm.machine import Role
from ..asm.source import InputError, counted
from ..asm.syntax import Apply
from ..asm.types import Location, Value
from ..asm.verdicts import Result, Verdict
from ..report.reports import Simulation
from ..report.wording import after, short
from ..spec import Setup
from . import overflow
from .dataset import Dataset, load_dataset
from .inputs import InputReader
from .recorder import Recorder, default_watch, plain_number
from .sheets import read_sheet
from .simulator import METHOD, Halt, Simulator
from .training import Trainer, accuracy

DEFAULT_STEPS = 20


class Session:
    def __init__(
        self, setup: Setup, seed: int, exact: bool, watch: Sequence[str], progress: Callable[[str], None]
    ) -> None:
        self.setup, self.machine, self.progress = setup, setup.instance.machine, progress
        self.simulator = Simulator(setup.instance, EXACT if exact else FLOATS, seed)
        self.scope: dict[str, Any] = setup.scope("exact numbers" if exact else "float64") | {"seed": seed}
        self.watched = setup.watched(watch)
        self.recorder = Recorder(self.simulator, [], {})
        self.measures: dict[str, Any] = {}

    def run(self, work: Callable[[], None]) -> Simulation:
        """Does `steps` or `training`, and reports on as much of it as was done."""
        results, interrupted = [], False
        try:
            self._within_arithmetic(work)
        except Halt as halt:
            results = halt.results
        except KeyboardInterrupt:
            interrupted = True
        failed = {result.property for result in results}
        reached = {name: steps for name, steps in self.simulator.reached.items() if name not in failed}
        results += [Result(name, Verdict.PROVED, METHOD, steps=n, when=after(n)) for name, n in reached.items()]
        return Simulation(
            self.setup.spec.name,
            self.scope | {"drawn": self._drawn_constants()},
            results,
            ["interrupted"] if interrupted else [],
            interrupted,
            watched=[property.name for property in self.simulator.properties],
            steps=self.simulator.time,
            columns=self.recorder.columns,
            rows=self.recorder.rows,
            **self.measures,
        )

    def _within_arithmetic(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Undecided as error:
            self.simulator.give_up(f"exact arithmetic stopped ({error})", "leave out --exact")
        except (OverflowError, ValueError) as error:
            if self.simulator.arithmetic is not FLOATS or not overflow.is_overflow(error):
                raise
            self.simulator.give_up("a value overflows float64", overflow.ADVICE)

    def _drawn_constants(self) -> dict[str, str]:
        statics = self.machine.with_role(Role.STATIC) if self.simulator.arrival else []
        calls = [Apply(it.name, type=it.type) for it in statics if not it.body and not it.parameters]
        show, value = self.setup.instance.show, self.simulator.value
        return {call.name: short(show(value(call, before_move=True), call.type)) for call in calls}

    def steps(self, count: int | None, inputs: str | PathLike[str] | None) -> None:
        simulator = self.simulator
        rows = [] if inputs is None else self._input_rows(fspath(inputs), count)
        count = (len(rows) or DEFAULT_STEPS) if count is None else count
        watched = self.watched or self.setup.watched(default_watch(simulator.instance, rows[0][1] if rows else ()))
        self.recorder = Recorder(simulator, ["step"], watched)
        for step in range(count + 1):
            try:
                if step < len(rows):
                    simulator.where, pinned = rows[step]
                    simulator.arrive(pinned)
                else:
                    simulator.stay()
            except Halt:
                self.recorder.record(step)
                raise
            self.recorder.record(step)
            if step < count:
                simulator.step()
                self.progress(f"step {step + 1:,} of {count:,}")

    def _input_rows(self, path: str, count: int | None) -> list[tuple[str, dict[Location, Value]]]:
        rows = list(InputReader(self.setup, self.simulator.arithmetic).rows(read_sheet(path)))
        if count is not None and count > len(rows):
            raise InputError(f"{path} has rows for {counted(len(rows), 'step')}, not {count}", hint="leave out --steps")
        for name, arguments in rows[0][1]:
            label = [f"{name} (where none is given)"] if arguments else []
            self.scope["free"] = [kept for it in self.scope["free"] for kept in (label if it == name else [it])]
        return rows

    def training(self, data: object, target: Sequence[str], epochs: int, batch: int, shuffle: bool) -> None:
        trainer = Trainer(self.simulator, self.progress)
        dataset = load_dataset(data, trainer.widths["features"], trainer.widths.get("targets", 0), target)
        watched = self.watched or self.setup.watched([trainer.parts["watch"].name] if "watch" in trainer.parts else [])
        has_loss = "loss" in trainer.parts
        self.recorder = Recorder(self.simulator, ["epoch", "loss"] if has_loss else ["epoch"], watched)
        self.measures["classes"] = dataset.classes
        self.scope["free"] = [name for name in self.scope["free"] if name not in self.machine.training.values()]
        for epoch, loss in enumerate(trainer.epochs(dataset, epochs, batch, shuffle)):
            self.recorder.record(epoch, *([loss] if has_loss else []), before_move=True)
        if "prediction" in trainer.parts and dataset.targets:
            self._measure(trainer, dataset)
        self.simulator.stay()

    def _measure(self, trainer: Trainer, dataset: Dataset) -> None:
        predictions: list[Value] = []
        loss = 0
        for number, row in enumerate(zip(dataset.features, dataset.targets, strict=True), 1):
            self.simulator.where = f"data row {number}, after training"
            predictions.append(trainer.predict(*row))
            loss += trainer.value("loss") or 0
        self.measures |= {
            "predictions": [list(map(plain_number, prediction or ())) for prediction in predictions],
            "loss": float(loss) if "loss" in trainer.parts else None,
            "accuracy": accuracy(predictions, dataset.targets),
        }
