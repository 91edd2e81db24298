"""The learner that runs general loops. It hands the kernel many rows at once, and finishes one in which that stops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..asm.arithmetic import FLOATS
from ..asm.types import REAL, Location, Value, list_of, parts
from ..native.general.kernel import COURSE_ROOM, Plan, Taught
from ..native.general.program import Program
from .compiled import AMPLE_GROWTH, CompiledSimulator, Pins
from .learner import Snapshot
from .training import PythonLearner

_FEW_UNITS = 2000


class CompiledLearner(PythonLearner):
    """Raises `Refusal`. The program must be one for training."""

    simulator: CompiledSimulator
    pace = 1_000_000

    def __init__(
        self, program: Program, seed: int, start: Snapshot | None = None, progress: Callable[..., None] = lambda _: None
    ) -> None:
        super().__init__(program.instance, FLOATS, seed, start, progress)
        # Rows of data soon fill a small kernel.
        growth = AMPLE_GROWTH if program.instance.unit_count < _FEW_UNITS else 1
        self.simulator = CompiledSimulator(program, self.simulator, growth)
        self._plan, self._stride = self._planned(program), 1

    def _planned(self, program: Program) -> Plan | None:
        """None if a loss or a request would need converting."""
        lessons, loss, widths = list(self._lessons.values()), self._calls.get("loss"), self.curriculum.widths
        due = [(it, list_of(self.parts["request"].type)) for it in lessons] + ([(loss, REAL)] if loss else [])
        for expression, type in due:
            if not (query := program.query(expression)) or (query.type != type and REAL in parts(type)):
                return None
        given = [part for part, width in widths.items() if width] + ["request"] * bool(lessons)
        steps = min(self.curriculum.step_limit, self.simulator.steps_in_call)
        pinned: list[Location] = [(self.parts[part].name, ()) for part in given]
        if not widths["features"] or len(set(pinned)) < len(pinned):
            return None
        return Plan(pinned, (widths["features"], widths["targets"]), lessons, loss, steps)

    def _run_ahead(
        self, features: Any, targets: Any, order: Sequence[int], ends_batch: list[bool], done: int, total: Value
    ) -> tuple[int, Value, Callable[[Pins], None] | None]:
        while plan := self._plan:
            most = min(self._stride, 1 + plan.steps // 16, COURSE_ROOM // (1 + sum(plan.widths)))
            rows = order[done : min(done + most, len(order) - 1)]
            words = np.column_stack([np.zeros(len(rows)), features[rows], targets[rows]]).astype(float) + 0.0
            if not len(rows) or not np.isfinite(words).all():
                break
            words.view(np.int64)[:, 0] = ends_batch[done : done + len(rows)]
            if not (taught := self.simulator.teach(plan, words.tobytes(), float(total))):
                break
            done, total = done + taught.rows, taught.loss
            # Where the kernel keeps stopping, it would not pay to hand it many rows.
            self._stride = 2 * most if taught.rows == len(rows) else 1
            if taught.rows < len(rows):
                return done, total, partial(self._finish_row, taught) if taught.passes >= 0 else None
        return done, total, None

    def _finish_row(self, taught: Taught, pins: Pins) -> None:
        simulator, boundary, limit = self.simulator, self.machine.boundary, self.curriculum.step_limit
        firsts = [pins | {(self.parts["request"].name, ()): it} for it in taught.requests] if self._lessons else [pins]
        firsts = firsts[taught.passes :]
        if steps := simulator.time - taught.began:
            del firsts[0]
            if boundary and not simulator.value(boundary, before_move=True):
                simulator.finish_pass(pins, pins, limit, taken=steps)
        for first in firsts:
            self._pass(first, pins)

    def _pass(self, first: Pins, pins: Pins) -> None:
        self.simulator.finish_pass(first, pins, self.curriculum.step_limit)
