"""A simulation that goes row by row, and can take its latest row again on the reference interpreter."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from ..asm.arithmetic import Arithmetic
from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.machine import STEP, Role
from ..asm.odometer import Odometer
from ..asm.run import Run
from ..asm.types import Location, Value
from ..simulation.resumable import Resumable
from ..simulation.training import Trainer
from ..symbolic.executor import Executor
from ..symbolic.updates import Store
from .causes import CHOICE
from .layout import reading
from .world import NotingWorld

_MAX_CHOICES = 10_000  # ways to take one step that are tried


class _Arrival(NamedTuple):
    time: int
    store: Store
    pinned: dict[Location, Value]
    settled: dict[Location, Value]
    steered: dict[Path, Value]


class Stepper(Resumable):
    world: NotingWorld

    def __init__(self, instance: Instance, arithmetic: Arithmetic, seed: int) -> None:
        super().__init__(instance, arithmetic, seed)
        self.world = NotingWorld(instance, arithmetic, seed)
        self.executor = Executor(instance, arithmetic, self.world)
        self.chooses = bool(instance.footprints.of_definition(STEP).choices)
        self.trail: list[_Arrival] = []  # the states since it was last emptied
        self.reading = cache(partial(reading, instance))
        self._derived = {function.name for function in self.machine.with_role(Role.DERIVED)}
        inputs = {function.name for function in self.machine.with_role(Role.MONITORED, Role.INTERACTION)}
        reads = {name: instance.footprints.of_definition(name).reads for name in self._derived}
        self.before_step = inputs | {name for name in reads if not inputs.isdisjoint(reads[name])}

    def arrive(self, pinned: dict[Location, Value]) -> None:
        try:
            super().arrive(pinned)
        finally:
            world = self.world
            self.trail.append(_Arrival(self.time, self.arrival, world.pinned, world.settled, world.steered))

    def finish(self) -> None:
        """Judges the state after the last row, but not by the properties that read its inputs, which are not known."""
        reads = self.instance.footprints.of
        self._on_states = [it for it in self._on_states if self.before_step.isdisjoint(reads(*it.conditions).reads)]
        self.world.filled, filled = {}, self.world.filled
        try:
            self.stay()
        finally:
            self.world.filled = filled

    def read(self, location: Location, store: Store) -> Value:
        """None where it is undef or ill defined."""
        if location[0] not in self._derived:
            return self._read(store, location)
        value, ill_defined = self.executor.evaluate(self.reading(location), store, condition=False)
        return None if ill_defined else value

    def steer(self, fits: Callable[[Store], bool]) -> None:
        """Leads the machine's choices in the next step to a state that fits, and notes if that leaves them in doubt."""
        world, odometer = self.world, Odometer()
        world.steering, ways = odometer, []
        try:
            outcomes = odometer.each(lambda: self.executor.step(self.state, self.time))
            for outcome in itertools.islice(outcomes, _MAX_CHOICES):
                if fits(outcome.store):
                    ways.append((dict(world.steered), self._contents(outcome.store)))
            if next(outcomes, None) or any(contents != ways[0][1] for _, contents in ways):
                world.filled[CHOICE] = CHOICE
        finally:
            world.steering = None
        world.steered.update(ways[0][0] if ways else {})

    def _contents(self, store: Store) -> dict[Location, Value]:
        """What a step to this state changes."""
        slots = (slot for slot in self._dynamic if store[slot] is not self.state[slot])
        written = ((self._location(slot, key), it) for slot in slots for key, it in self._written(store, slot).items())
        return {location: value for location, value in written if value != self._read(self.state, location)}

    def retrace(self) -> Run:
        """The steps of the trail. The simulation cannot go on after this."""
        world, end = self.world, self.time
        if self.trail:
            self.time, self.arrival = self.trail[0][:2]
        run = Run(self.instance, self.arithmetic, world, self._reference_state())
        self.time = end
        for time, _, world.pinned, world.settled, world.steered in self.trail:
            if not (run.move() and time < end and run.step()):
                break
        return run


class Teacher(Trainer):
    def teach(self, inputs: dict[Location, Value], ends_batch: bool) -> None:
        self._teach(self._lessons[ends_batch] if "lesson" in self.parts else None, inputs)

    def ask(self, inputs: dict[Location, Value]) -> None:
        self._teach(self._calls.get("recall"), inputs)
