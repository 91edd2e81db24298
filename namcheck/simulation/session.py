"""A whole simulation, by steps or by epochs, from its start or from a saved state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..asm.arithmetic import EXACT, FLOATS
from ..asm.machine import ACROSS_RUNS, DYNAMIC, Role
from ..asm.source import InputError, counted
from ..asm.syntax import Apply
from ..asm.types import Location, Value
from ..asm.verdicts import Result, Verdict
from ..network.formats import Network, is_network_file, write_network
from ..report.progress import Share
from ..report.simulations import Simulation
from ..report.wording import after, short
from ..spec import Setup
from .choice import simulator_for
from .inputs import InputReader
from .interrupts import Interrupts
from .learner import Learner, Snapshot
from .recorder import Recorder, default_watch
from .resumable import Resumable
from .sheets import read_sheet
from .simulator import METHOD, Halt

if TYPE_CHECKING:
    from .course import Plan, Standing
    from .saved import Saved

DEFAULT_STEPS = 20


class Session:
    """`network` is as the user gave it. `runner` holds the state, and `saves` are the files yet to be written."""

    def __init__(
        self,
        setup: Setup,
        network: Network,
        seed: int,
        exact: bool,
        watch: Sequence[str],
        saves: list[str],
        progress: Callable[[str], None],
    ) -> None:
        self.setup, self.machine, self.saves, self.progress = setup, setup.instance.machine, saves, progress
        self.network, self.seed, self.arithmetic = network, seed, EXACT if exact else FLOATS
        self.simulator = Resumable(setup.instance, self.arithmetic, seed)
        self.runner: Resumable | Learner | None = None
        self.scope: dict[str, Any] = setup.scope("exact numbers" if exact else "float64") | {"seed": seed}
        self.watched = setup.watched(watch)
        self.recorder = Recorder(setup.instance, [], {})
        self.measures: dict[str, Any] = {}
        self.notes: list[str] = []
        self.interrupts = Interrupts(waits=bool(saves))
        self.start: Snapshot | None = None
        self.standing: Standing | None = None
        self.is_reseeded, self.has_other_rules, self._between_passes = False, False, True

    def resume(self, saved: Saved) -> None:
        manifest, start = saved.manifest, saved.snapshot(self.setup, self.arithmetic)
        self.start, self.standing = start, manifest.training
        self.is_reseeded, self._between_passes = manifest.seed != self.seed, manifest.between_passes
        self.has_other_rules = not saved.has_rules_of(self.setup)
        state = {name for name in start.values if self.machine.definitions[name].role in DYNAMIC}
        self.scope["free"] = [name for name in self.scope["free"] if name.partition(" ")[0] not in state]
        self.notes += [f"resumed from {saved.path}, {self._moment(start.time)}", *saved.differences(self.setup)]

    def _moment(self, time: int) -> str:
        if not self.standing or self.runner is self.simulator:
            return after(time)
        rows = f" and {counted(self.standing.done, 'row')}" if self.standing.done else ""
        return f"after {counted(self.standing.epoch, 'epoch')}{rows}"

    def run(self, work: Callable[[], None]) -> Simulation:
        """Does `steps` or `training`, and reports on as much of it as was done."""
        results, interrupted = [], False
        with self.interrupts.handled():
            try:
                with self.simulator.within_arithmetic():
                    self._try_exports()
                    work()
            except Halt as halt:
                results = halt.results
            except KeyboardInterrupt:
                interrupted = True
                if self.runner and not self.interrupts.torn:
                    with suppress(KeyboardInterrupt):
                        self._save()
        unsaved = [f"{path} was not written, as the run was cut short" for path in self.saves]
        failed = {result.property for result in results}
        held = self.runner.reached if self.runner else {}
        reached = {name: steps for name, steps in held.items() if name not in failed}
        results += [Result(name, Verdict.PROVED, METHOD, steps=n, when=after(n)) for name, n in reached.items()]
        return Simulation(
            self.setup.spec.name,
            self.scope | {"drawn": self._drawn_constants()},
            results,
            ["interrupted"] * interrupted + self.notes + unsaved,
            interrupted,
            watched=[property.name for property in self.simulator.properties],
            unwatched=[it.name for it in self.machine.properties.values() if it.form in ACROSS_RUNS],
            steps=self.runner.time if self.runner else 0,
            columns=self.recorder.columns,
            rows=self.recorder.rows,
            **self.measures,
        )

    def _drawn_constants(self) -> dict[str, str]:
        statics = self.machine.with_role(Role.STATIC) if self.recorder.rows or self.measures else []
        calls = [Apply(it.name, type=it.type) for it in statics if not it.body and not it.parameters]
        values = zip(calls, self.runner.values(calls), strict=True) if self.runner and calls else ()
        return {call.name: short(self.setup.instance.show(value, call.type)) for call, value in values}

    def steps(self, count: int | None, inputs: str | PathLike[str] | None, engine: str) -> None:
        if self.start and self.start.dropped:
            raise InputError(
                "the saved state cannot go on step by step: compiled training did not keep "
                f"the messages in {', '.join(self.start.dropped)}, which only a lesson is sure not to read",
                hint="go on with --data, --test or --predict, or train with --engine python",
            )
        simulator = self.simulator
        rows = [] if inputs is None else self._input_rows(fspath(inputs), count)
        count = (len(rows) or DEFAULT_STEPS) if count is None else count
        watched = self.watched or self.setup.watched(default_watch(simulator.instance, rows[0][1] if rows else ()))
        self.recorder = Recorder(simulator.instance, ["step"], watched)
        if self.start:
            simulator.restore(self.start)
        self.runner = self.simulator = simulator_for(simulator, self.recorder.expressions, engine, count, self.progress)
        with self.simulator.within_arithmetic():
            for step in range(count + 1):
                self.interrupts.whole(self._arrive, rows[step] if step < len(rows) else None)
                if step < count:
                    self.interrupts.whole(self.simulator.step)
                    self.progress(Share(f"step {step + 1:,} of {count:,}", (step + 1) / count))
        self._save()

    def _arrive(self, row: tuple[str, dict[Location, Value]] | None) -> None:
        simulator = self.simulator
        try:
            if row:
                simulator.where = row[0]
                simulator.arrive(row[1])
            else:
                simulator.stay()
        except Halt:
            self._record_step()
            raise
        self._record_step()

    def _record_step(self) -> None:
        self.recorder.record([self.simulator.time], list(map(self.simulator.value, self.recorder.expressions)))

    def _input_rows(self, path: str, count: int | None) -> list[tuple[str, dict[Location, Value]]]:
        rows = list(InputReader(self.setup, self.simulator.arithmetic).rows(read_sheet(path)))
        if count is not None and count > len(rows):
            raise InputError(f"{path} has rows for {counted(len(rows), 'step')}, not {count}", hint="leave out --steps")
        for name, arguments in rows[0][1]:
            label = [f"{name} (where none is given)"] if arguments else []
            self.scope["free"] = [kept for it in self.scope["free"] for kept in (label if it == name else [it])]
        return rows

    def training(self, plan: Plan) -> None:
        from .course import Course

        if not self._between_passes:
            hint = "go on with --steps until the pass has ended, and save that state"
            raise InputError("the saved state lies within a pass, where no row can begin", hint=hint)
        self.scope["free"] = [name for name in self.scope["free"] if name not in self.machine.training.values()]
        course = Course(self, plan)
        drawn = [it.name for it in self.machine.with_role(*DYNAMIC) if it.name in self.scope["free"]]
        if drawn and plan.data is None:
            self.notes.append(f"{', '.join(drawn)} is drawn and not trained: give --data or --resume")
        course.train()
        self._save()
        course.conclude()

    def _save(self) -> None:
        if self.saves:
            self.interrupts.whole(self._write)

    def _write(self) -> None:
        assert self.runner
        self.progress("saving")
        snapshot = self.simulator.completed(self.runner.snapshot())
        for path in sorted(self.saves, key=is_network_file):  # states first, since an export may be refused
            self.notes += self._export(path, snapshot) if is_network_file(path) else self._write_state(path, snapshot)
            self.saves.remove(path)

    def _write_state(self, path: str, snapshot: Snapshot) -> list[str]:
        from .saved import Manifest, Origin, write_state

        dropped = list(dict.fromkeys((*snapshot.dropped, *(self.start.dropped if self.start else ()))))
        boundary = self.machine.boundary if self.runner is self.simulator else None
        between_passes = not boundary or bool(self.simulator.values([boundary])[0])
        origin, exact = Origin.of(self.setup, self.network, path), self.arithmetic is EXACT
        manifest = Manifest(origin, self.seed, exact, snapshot.time, between_passes, dropped, self.standing)
        notes = write_state(path, manifest, self.setup.instance, snapshot)
        return [*notes, f"{path} holds the state {self._moment(snapshot.time)}"]

    def _export(self, path: str, snapshot: Snapshot) -> list[str]:
        write_network(path, self.setup.instance, snapshot.values)
        is_scaled = self.standing and self.standing.scaling
        caution = ", but not the scaling: it takes features that are scaled already" if is_scaled else ""
        return [f"{path} holds the network {self._moment(snapshot.time)}{caution}"]

    def _try_exports(self) -> None:
        """A network that a format cannot hold is refused before the work, not after it."""
        if paths := list(filter(is_network_file, self.saves)):
            from tempfile import TemporaryDirectory

            values = self.simulator.completed(self.start or Snapshot(0, {})).values
            with TemporaryDirectory() as folder:
                for path in paths:
                    try:
                        write_network(trial := Path(folder, Path(path).name), self.setup.instance, values)
                    except InputError as error:
                        raise InputError(error.message.replace(str(trial), path), error.span, error.hint) from None
