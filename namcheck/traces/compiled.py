"""Native code for the rows of a long log. It only confirms that rows fit: Python judges and explains all else."""

from __future__ import annotations

from collections.abc import Collection

from ..asm.types import Location, Value
from ..native.general.program import Program
from ..simulation.compiled import CompiledSimulator, Pins, Refusal, program_for
from ..simulation.costs import pays
from ..symbolic.updates import Store
from .stepper import Stepper, Teacher


class CompiledStepper(CompiledSimulator, Stepper):
    """It goes on from a stepper, and leaves the state of that one as it is."""

    def __init__(self, program: Program, stepper: Stepper, observed: Collection[Location]) -> None:
        super().__init__(program, stepper)
        self.arrival, self.trail = list(self.arrival), []
        self.reached, self.waiting = dict(self.reached), dict(self.waiting)
        # A kernel has one state, so what has its value before a step is read before each.
        self.early: dict[Location, Value] = {at: None for at in observed if at[0] in self.before_step}
        self._is_before_step = False

    def arrive(self, pinned: Pins) -> None:
        super().arrive(pinned)
        self._is_before_step = True

    def step(self) -> None:
        self.early = {at: self.value(self.reading(at)) for at in self.early}
        self._is_before_step = False
        super().step()

    def read(self, location: Location, store: Store) -> Value:
        if self._is_before_step or location[0] not in self.before_step:
            return self.value(self.reading(location), before_move=not self._is_before_step)
        if location not in self.early:
            raise Refusal("the first rows did not observe this value")
        return self.early[location]

    def in_python(self) -> Stepper:
        """Between two steps, a stepper that goes on from here."""
        self._leave()
        stepper = object.__new__(Stepper)
        vars(stepper).update(vars(self), arrival=list(self.arrival), trail=[])
        stepper.reached, stepper.waiting = dict(self.reached), dict(self.waiting)
        return stepper

    def finish(self) -> None:
        self._leave()
        self._entry = self.time + 1  # a kernel would watch the properties that `finish` leaves out
        super().finish()


class CompiledTeacher(Teacher):
    simulator: CompiledStepper

    def _pass(self, first: Pins, pins: Pins) -> None:
        if self.simulator.early:
            super()._pass(first, pins)
        else:
            self.simulator.finish_pass(first, pins, self.curriculum.step_limit)


def compiled(stepper: Stepper, observed: Collection[Location], by_example: bool, steps: int) -> CompiledStepper | None:
    """None unless compiling pays over so many further steps. Raises `Refusal`."""
    one_of_each = {at[0]: at for at in observed}.values()
    program = program_for(stepper.instance, list(map(stepper.reading, one_of_each)), training=by_example)
    return CompiledStepper(program, stepper, observed) if pays(program, steps) else None
