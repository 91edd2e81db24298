"""The learner that runs vectorised kernels. Where they cannot go on, another learner takes over from their state."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..asm.arithmetic import FLOATS
from ..asm.instance import Instance
from ..asm.machine import Role
from ..asm.syntax import Apply, Expression
from ..asm.types import Value
from ..native.vector.machine import Machine
from ..native.vector.program import Lessons, Row, compiled
from ..native.vector.runner import Runner
from ..native.vector.values import NotVectorised
from ..symbolic.executor import Executor, LazyStore
from ..symbolic.tables import Written
from .curriculum import Curriculum
from .learner import Learner, Snapshot
from .seeded import SeededWorld
from .training import PythonLearner

_PACE = 200_000_000  # rows times units: a fraction of a second

# Given the state, and the reason if the spec cannot be vectorised at all. Otherwise a check has failed.
Successor = Callable[[Snapshot | None, str | None], Learner]


class VectorLearner:
    """It compiles when it is first given rows, as it then knows whether there are batches and what is watched."""

    def __init__(
        self,
        instance: Instance,
        seed: int,
        start: Snapshot | None,
        successor: Successor,
        progress: Callable[[str], None],
        kept: Iterable[str] = (),
    ) -> None:
        self.instance, self.seed, self.start, self.progress = instance, seed, start, progress
        self.curriculum, self._successor = Curriculum(instance), successor
        self.patience = math.inf  # the seconds that compiling may take
        self._heir: Learner | None = None
        self._runner: Runner | None = None
        self._watched = set(kept)
        self._last_row: dict[str, Value] = {}
        world = SeededWorld(instance, FLOATS, seed)
        statics = (it.name for it in instance.machine.with_role(Role.STATIC) if start and it.name in start.values)
        world.at_start = {(name, at): value for name in statics if start for at, value in start.values[name].items()}
        self._executor = Executor(instance, FLOATS, world)

    @property
    def time(self) -> int:
        running = self._heir or (self._runner and self._runner.position) or self.start
        return running.time if running else 0

    @property
    def reached(self) -> dict[str, int]:
        return self._heir.reached if self._heir else {}

    @property
    def pace(self) -> int:
        return self._heir.pace if self._heir else _PACE

    def passes_in_row(self) -> int:
        lesson = self.curriculum.lessons.get(True)
        return len((lesson and self.values([lesson])[0]) or [None])

    def _ready(self, kinds: set[Row]) -> Runner | None:
        if self._heir or (self._runner and kinds <= self._runner.program.lessons.requests.keys()):
            return None if self._heir else self._runner
        self.progress("compiling")
        self.start, self._runner = self.snapshot() if self._runner else self.start, None
        try:
            machine = Machine(self.instance, self.seed, self.start.values if self.start else None)
            program = compiled(machine, _lessons(self.curriculum, machine, kinds), self._watched, not self.time)
            runner = Runner(program, self.time, self.curriculum.widths["features"])
            if Row.ENDS_BATCH in kinds and runner.compile_time > self.patience:
                raise NotVectorised("compiling would take longer than training")
            self._runner = runner
        except NotVectorised as reason:
            self._heir = self._successor(self.start, str(reason))
        return self._runner

    def train(self, features: Any, targets: Any, order: Sequence[int], batch: int, epoch: int) -> Value:
        rows: Any = np.ascontiguousarray(order, int)
        total = 0.0
        if (runner := self._ready(_training_rows(batch))) and len(rows):
            done, total = runner.train(data := _arrays(features, targets), rows, batch)
            for (part, width), values in zip(self.curriculum.widths.items(), data, strict=True):
                self._last_row |= {self.curriculum.parts[part].name: values[rows[done - 1]]} if width else {}
            if len(rows := rows[done:]):
                self._heir = self._successor(self.snapshot() if self.time else self.start, None)
        if self._heir:
            total += self._heir.train(features, targets, rows, batch, epoch) or 0
        return total if "loss" in self.curriculum.parts else None

    def predict(self, features: Any, targets: Any) -> tuple[Sequence[Sequence[Value]], Value]:
        runner = self._ready({Row.RECALL})
        if runner and (found := runner.predict(_arrays(features, targets))):
            return found[0], found[1] if "loss" in self.curriculum.parts else None
        return (self._heir or self._successor(self.snapshot(), None)).predict(features, targets)

    def values(self, expressions: Sequence[Expression]) -> list[Value]:
        if self._heir:
            return self._heir.values(expressions)
        reads = self.instance.footprints.of(*expressions).reads.keys()
        self._watched |= reads if not self._runner else set()
        if not self.time and self._may_be_searched_for(reads):
            return PythonLearner(self.instance, FLOATS, self.seed, self.start).values(expressions)
        # Monitored values are those that the last step had.
        executor, monitored = self._executor, self._executor.monitored(self.time - bool(self._last_row))

        def held(slot: int) -> Value:
            signature = executor.signatures[slot]
            if (name := signature.function.name) in self._last_row:
                return tuple(self._last_row[name].tolist())
            first, values = monitored[slot] if slot in monitored else executor.first[slot], self._locations(name)
            if not signature.function.parameters:
                return values.get((), first)
            return Written(first, {signature.key(at): value for at, value in values.items()}) if values else first

        store: Any = LazyStore(held)
        results = [executor.evaluate(expression, store, condition=False) for expression in expressions]
        return [None if ill_defined else value for value, ill_defined in results]

    def _may_be_searched_for(self, names: Iterable[str]) -> bool:
        """Whether their first values may be others than those drawn, so as to meet a condition."""
        machine, footprints = self.instance.machine, self.instance.footprints
        constrained = footprints.of(*machine.initially, *machine.assumptions).reads
        sources = (source for name in names for source in (name, *footprints.of_definition(name).reads))
        return any(name in constrained for name in sources)

    def _locations(self, name: str) -> dict[tuple[Value, ...], Value]:
        values = dict(self.start.values.get(name, {})) if self.start else {}
        if self._runner and name in self._runner.program.types:
            for at in self._runner.outdated(name) if values else ():
                values.pop(at, None)
            values.update(self._runner.values(name))
        return values

    def snapshot(self) -> Snapshot:
        dropped = {*(self._runner.dropped() if self._runner else ()), *(self.start.dropped if self.start else ())}
        if self._heir:
            return replace(self._heir.snapshot(), dropped=tuple(sorted(dropped)))
        if not self._runner:
            return self.start or Snapshot(0, {})
        names = dict.fromkeys([*self._runner.program.types, *(self.start.values if self.start else ())])
        values = {name: values for name in names if (values := self._locations(name))}
        return Snapshot(self.time, values, tuple(sorted(dropped)))


def lacking_messages(instance: Instance, seed: int, start: Snapshot, batch: int, exact: bool) -> list[str]:
    """The functions of which a row may read a value that the state has dropped. Tracing tells, with no compiling."""
    suspects = [name for name in start.dropped if name in instance.footprints.of_run().reads]
    if exact or not suspects:
        return suspects
    try:
        machine = Machine(instance, seed, start.values)
        program = compiled(machine, _lessons(Curriculum(instance), machine, _training_rows(batch)), (), not start.time)
    except NotVectorised:
        return suspects
    runner = Runner(program, start.time, 0)
    return [
        name
        for name in suspects
        if name not in program.types or any(at not in start.values.get(name, ()) for at, _ in runner.values(name))
    ]


def _training_rows(batch: int) -> set[Row]:
    return {Row.ENDS_BATCH, *[Row.WITHIN_BATCH] * (batch > 1)}


def _lessons(curriculum: Curriculum, machine: Machine, kinds: set[Row]) -> Lessons:
    parts, calls, definitions = curriculum.parts, curriculum.calls, machine.machine.definitions
    lists: dict[Row, Apply | None] = {
        kind: curriculum.lessons.get(kind is Row.ENDS_BATCH) for kind in sorted(kinds - {Row.RECALL})
    }
    lists |= {Row.RECALL: calls.get("recall")} if parts.keys() & {"prediction", "recall"} or Row.RECALL in kinds else {}
    reads = machine.instance.footprints.of(*filter(None, lists.values())).reads
    if any(definitions[name].role is not Role.STATIC for name in reads):
        raise NotVectorised("its lessons depend on its state")
    requests = {kind: machine.constant(it) if it else None for kind, it in lists.items()}
    if any(it and requests[kind] is None for kind, it in lists.items()):
        raise NotVectorised("a lesson is undef")
    data = {parts[part].name: width for part, width in curriculum.widths.items() if width}
    request = parts["request"].name if "request" in parts else ""
    return Lessons(data, request, requests, calls.get("loss"), calls.get("prediction"))


def _arrays(features: Any, targets: Any) -> list[Any]:
    """Of one type, so that one kernel serves."""
    return [np.require(it, float, ["C", "W"]) for it in (features, targets)]
