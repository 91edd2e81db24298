"""A simulator for any machine, whose steps native code takes as long as nothing goes wrong.

Python takes the first step, and each that the kernel stops at. It explains a violation, and it has ints of any size.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from ..asm.arithmetic import FLOATS
from ..asm.evaluator import State
from ..asm.instance import Instance
from ..asm.syntax import Expression
from ..asm.types import Location, Value
from ..native.general import library
from ..native.general.kernel import Kernel, Plan, Stopped, Taught
from ..native.general.library import Refusal
from ..native.general.program import ENTRIES, Program
from ..native.general.runtime.layout import FAULT, FULL, UNASSUMED
from ..symbolic.tables import Written
from .assumptions import Assumptions
from .curriculum import Curriculum
from .learner import Snapshot
from .resumable import Resumable

__all__ = ["CompiledSimulator", "Refusal", "program_for"]

Pins = dict[Location, Value]

_UNIT_STEPS = 2**20  # in one call of the kernel, which Ctrl-C cannot stop
AMPLE_GROWTH, _BRIEF = 16, 1000  # beyond this growth, a kernel is made larger only if it was full in so few steps


def program_for(instance: Instance, watched: Sequence[Expression] = (), training: bool = False) -> Program:
    """Takes milliseconds, and compiles nothing. Raises `Refusal`."""
    boundary, expressions = instance.machine.boundary, list(watched)
    if training:
        curriculum = Curriculum(instance)
        calls = (call for part, call in curriculum.calls.items() if part in ("recall", "prediction", "loss"))
        expressions += [*calls, *curriculum.lessons.values()]
    return Program(instance, expressions + ([boundary] if boundary else []))


class CompiledSimulator(Resumable):
    """It goes on from where a simulator of floats is, and is used as that would be. Raises `Refusal`.

    While there is a `kernel`, that has the state, and the stores here are out of date.
    """

    def __init__(self, program: Program, simulator: Resumable, growth: int = 1) -> None:
        if simulator.arithmetic is not FLOATS:
            raise Refusal("compiled code has no exact numbers")
        library.load(program.source, ENTRIES)
        vars(self).update(vars(simulator))
        self.program = program
        self.kernel: Kernel | None = None
        self.steps_in_call = 1 + _UNIT_STEPS // (16 + self.instance.unit_count)
        self._has_arrived = False
        self._growth, self._pause, self._entry = growth, 1, 1  # `_entry` is the time from which a kernel is used
        self._awaited = [property.name for property in self.properties if property.form == "progress"]
        self._targets = [property.name for property in self.properties if property.form == "reachable"]

    def take(self, count: int, first: Pins, pins: Pins, to_boundary: bool = False) -> bool:
        """Arrives and steps `count` times, with `first` pinned in the first state and `pins` in the others.

        With `to_boundary` it stops at the end of a pass, and returns whether it has come to one.
        """
        start, boundary, self._has_arrived = self.time, self.machine.boundary, False
        while self.time < start + count:
            if kernel := self._entered():
                until = min(start + count, self.time + self.steps_in_call)
                try:
                    if kernel.run(kernel.pins(first), kernel.pins(pins), start, until, to_boundary):
                        return True
                    continue
                except Stopped:
                    pass  # one step at a time finds out why
                finally:
                    if kernel.time > self.time:
                        self.world.pinned, self.world.settled = first if kernel.time == start + 1 else pins, {}
                    self._follow(kernel)
            if self.time > start and to_boundary and (not boundary or self.value(boundary, before_move=True)):
                return True
            if self.time < start + count:
                self.arrive(first if self.time == start else pins)
                self.step()
        return to_boundary and (not boundary or bool(self.value(boundary, before_move=True)))

    def finish_pass(self, first: Pins, pins: Pins, limit: int, taken: int = 0) -> None:
        """Gives up if the pass, of which some steps may be `taken` already, has not ended after `limit` in all."""
        if not self.take(limit - taken, first, pins, to_boundary=True):
            self.give_up_waiting(limit)

    def teach(self, plan: Plan, rows: bytes, loss: float) -> Taught | None:
        """None if the kernel has not begun."""
        if not self._has_arrived and (kernel := self._entered()):
            with suppress(Stopped):
                taught = kernel.teach(plan, rows, loss)
                if taught.pinned:
                    self.world.pinned, self.world.settled = taught.pinned, {}
                self._follow(kernel)
                return taught
        return None

    def arrive(self, pinned: Pins) -> None:
        if kernel := self._entered():
            try:
                self._arrive(kernel, pinned)
                return
            except Stopped as stop:
                self._leave(stop.status)
        super().arrive(pinned)

    def _arrive(self, kernel: Kernel, pinned: Pins) -> None:
        world = self.world
        world.pinned, world.settled, world.steered = pinned, {}, {}
        try:
            kernel.arrive(kernel.pins(pinned))
        except Stopped as stop:
            if stop.status != UNASSUMED:
                raise
            self._assumptions = self._assumptions or Assumptions(world)
            if not self._assumptions.settle(self.time):
                raise
            kernel.arrive(kernel.pins(pinned, world.settled), trusted=True)
        self._has_arrived = True
        self._follow(kernel)

    def step(self) -> None:
        if self.kernel:
            try:
                self.kernel.step()
                self.time, self._has_arrived = self.time + 1, False
                return
            except Stopped as stop:
                self._leave(stop.status)
        super().step()

    def value(self, expression: Expression, before_move: bool = False) -> Value:
        if self.kernel and before_move != self._has_arrived:
            try:
                return self.kernel.value(expression)
            except Stopped as stop:
                if stop.status == FAULT:
                    return None
                self._leave(stop.status if self.program.query(expression) else 0)
        self._leave()
        return super().value(expression, before_move)

    def prepare(self, pinned: Pins) -> None:
        self._leave()
        super().prepare(pinned)

    def snapshot(self) -> Snapshot:
        self._leave()
        return super().snapshot()

    @contextmanager
    def aside(self) -> Iterator[None]:
        kernel, image = self.kernel, self.kernel.image() if self.kernel else []
        try:
            with super().aside():
                yield
        finally:
            if kernel and kernel is self.kernel:
                kernel.restore(image)

    def _follow(self, kernel: Kernel) -> None:
        self.time = kernel.time
        for name in self._awaited:
            self.waiting[name] = kernel.waits(name)
        if len(self.reached) < len(self._targets):
            for name, time in kernel.reached().items():
                self.reached.setdefault(name, time)

    def _entered(self) -> Kernel | None:
        """The kernel, unless Python is to take the next step."""
        while not self.kernel and self.time >= self._entry:
            self._entry = self.time
            try:
                kernel = Kernel(self.program, self.world.seed, self._growth)
                kernel.give_free(self.world.at_start)
                kernel.resume(self._reference_state(), self.waiting)
                self.kernel = kernel
            except (Stopped, Refusal) as stop:
                self._back_off(stop.status if isinstance(stop, Stopped) else FAULT)
        return self.kernel

    def _back_off(self, status: int) -> None:
        """Python takes ever more steps where the kernel keeps stopping, since passing the state over takes time."""
        if status == FULL and (self._growth < AMPLE_GROWTH or self.time - self._entry < _BRIEF):
            self._growth *= 2
        elif status != FULL:
            self._pause *= 2
        self._entry = self.time + self._pause

    def _leave(self, status: int = 0) -> None:
        """Takes the state back from the kernel."""
        kernel, self.kernel = self.kernel, None
        if not kernel:
            return
        tables: dict[int, dict[Value, Value]] = defaultdict(dict)
        for (name, arguments), value in kernel.written():
            slot = self.executor.slots[name]
            tables[slot][self.executor.signatures[slot].key(arguments)] = value
        self.arrival = self.executor.first_store()
        for slot, value in self.executor.monitored(kernel.drawn).items():
            self.arrival[slot] = value
        for slot, table in tables.items():
            is_table = self.executor.signatures[slot].function.parameters
            self.arrival[slot] = Written(self.arrival[slot], table) if is_table else table[()]
        if self.time > self._entry:
            self._previous = _rewound(kernel) if status == FAULT else None
        if status:
            self._back_off(status)
        if self._has_arrived:
            self._has_arrived = False
            super().arrive(self.world.pinned)


def _rewound(kernel: Kernel) -> Callable[[], State]:
    kernel.rewind()
    state = State(kernel.time - 1, dict(kernel.written()))
    return lambda: state
