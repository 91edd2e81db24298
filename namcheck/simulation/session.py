"""A whole simulation, by steps or by epochs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from typing import Any

from ..asm.arithmetic import EXACT, FLOATS
from ..asm.machine import Role
from ..asm.source import InputError, counted
from ..asm.syntax import Apply
from ..asm.types import Location, Value
from ..asm.verdicts import Result, Verdict
from ..report.reports import Simulation
from ..report.wording import after, short
from ..spec import Setup
from .choice import learner_for
from .curriculum import Curriculum
from .dataset import load_dataset
from .inputs import InputReader
from .learner import Learner
from .recorder import Recorder, default_watch, plain_number
from .resumable import Resumable
from .sheets import read_sheet
from .simulator import METHOD, Halt

DEFAULT_STEPS = 20


class Session:
    def __init__(
        self, setup: Setup, seed: int, exact: bool, watch: Sequence[str], progress: Callable[[str], None]
    ) -> None:
        self.setup, self.machine, self.progress = setup, setup.instance.machine, progress
        self.simulator = Resumable(setup.instance, EXACT if exact else FLOATS, seed)
        self.runner: Resumable | Learner = self.simulator
        self.scope: dict[str, Any] = setup.scope("exact numbers" if exact else "float64") | {"seed": seed}
        self.watched = setup.watched(watch)
        self.recorder = Recorder(setup.instance, [], {})
        self.measures: dict[str, Any] = {}

    def run(self, work: Callable[[], None]) -> Simulation:
        """Does `steps` or `training`, and reports on as much of it as was done."""
        results, interrupted = [], False
        try:
            with self.simulator.within_arithmetic():
                work()
        except Halt as halt:
            results = halt.results
        except KeyboardInterrupt:
            interrupted = True
        failed = {result.property for result in results}
        reached = {name: steps for name, steps in getattr(self.runner, "reached", {}).items() if name not in failed}
        results += [Result(name, Verdict.PROVED, METHOD, steps=n, when=after(n)) for name, n in reached.items()]
        return Simulation(
            self.setup.spec.name,
            self.scope | {"drawn": self._drawn_constants()},
            results,
            ["interrupted"] if interrupted else [],
            interrupted,
            watched=[property.name for property in self.simulator.properties],
            steps=self.runner.time,
            columns=self.recorder.columns,
            rows=self.recorder.rows,
            **self.measures,
        )

    def _drawn_constants(self) -> dict[str, str]:
        statics = self.machine.with_role(Role.STATIC) if self.recorder.rows else []
        calls = [Apply(it.name, type=it.type) for it in statics if not it.body and not it.parameters]
        values = zip(calls, self.runner.values(calls) if calls else [], strict=True)
        return {call.name: short(self.setup.instance.show(value, call.type)) for call, value in values}

    def steps(self, count: int | None, inputs: str | PathLike[str] | None) -> None:
        simulator = self.simulator
        rows = [] if inputs is None else self._input_rows(fspath(inputs), count)
        count = (len(rows) or DEFAULT_STEPS) if count is None else count
        watched = self.watched or self.setup.watched(default_watch(simulator.instance, rows[0][1] if rows else ()))
        self.recorder = Recorder(simulator.instance, ["step"], watched)
        for step in range(count + 1):
            try:
                if step < len(rows):
                    simulator.where, pinned = rows[step]
                    simulator.arrive(pinned)
                else:
                    simulator.stay()
            except Halt:
                self.recorder.record([step], [simulator.value(it) for it in watched.values()])
                raise
            self.recorder.record([step], [simulator.value(it) for it in watched.values()])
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

    def training(
        self, data: object, target: Sequence[str], epochs: int, batch: int, shuffle: bool, engine: str
    ) -> None:
        import numpy as np

        from .measures import Orders, accuracy

        instance, arithmetic, seed = self.setup.instance, self.simulator.arithmetic, self.scope["seed"]
        curriculum = Curriculum(instance)
        parts = curriculum.parts
        dataset = load_dataset(data, curriculum.widths["features"], curriculum.widths["targets"], target)
        features, targets = (
            np.array(rows, float if arithmetic is FLOATS else object) for rows in (dataset.features, dataset.targets)
        )
        watched = self.watched or self.setup.watched([parts["watch"].name] if "watch" in parts else [])
        self.recorder = Recorder(instance, ["epoch", "loss"] if "loss" in parts else ["epoch"], watched)
        self.measures["classes"] = dataset.classes
        self.scope["free"] = [name for name in self.scope["free"] if name not in self.machine.training.values()]
        learner = self.runner = learner_for(
            instance, arithmetic, seed, engine, len(features) * epochs, None, self.progress
        )
        orders = Orders(len(features), seed if shuffle else None)
        for epoch in range(epochs + 1):
            loss = learner.train(features, targets, orders.of(epoch), batch, epoch) if epoch else None
            values = learner.values(self.recorder.expressions) if watched else []
            self.recorder.record([epoch, loss] if "loss" in parts else [epoch], values)
            self.progress(f"epoch {epoch} of {epochs}")
        if "prediction" in parts and "targets" in parts:
            predictions, loss = learner.predict(features, targets)
            self.measures |= {
                "predictions": [[] if row is None else list(map(plain_number, row)) for row in predictions],
                "loss": None if loss is None else float(loss),
                "accuracy": accuracy(predictions, targets),
            }
