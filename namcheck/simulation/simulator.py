"""One run on numbers, with every property watched.

The specialised program takes the steps. When one goes wrong, the reference interpreter takes it again to explain it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NoReturn

from ..asm.arithmetic import Arithmetic
from ..asm.evaluator import State
from ..asm.instance import Instance
from ..asm.interpreter import NoLegalMove
from ..asm.machine import ACROSS_RUNS, DYNAMIC, ENVIRONMENT, WELL_DEFINED, Property, Role
from ..asm.odometer import Odometer
from ..asm.run import Evidence, Run
from ..asm.source import InputError
from ..asm.syntax import Expression
from ..asm.types import REAL, Location, Value, parts
from ..asm.verdicts import Result, Verdict
from ..report.explain import explain, moment, no_legal_move
from ..report.view import run_view
from ..report.wording import content
from ..symbolic.executor import Executor, Outcome
from ..symbolic.updates import Store
from . import overflow, rounding
from .assumptions import Assumptions
from .seeded import SeededWorld

METHOD = "simulation"


class Halt(Exception):
    """The run cannot go on."""

    def __init__(self, results: list[Result]) -> None:
        self.results = results


class Simulator:
    """Call `arrive` and `step` in turn. `where` says which row of the user's data is in play."""

    def __init__(self, instance: Instance, arithmetic: Arithmetic, seed: int) -> None:
        self.instance, self.machine, self.arithmetic = instance, instance.machine, arithmetic
        self.world = SeededWorld(instance, arithmetic, seed)
        self.executor = Executor(instance, arithmetic, self.world)
        self.time, self.where = 0, ""
        self.arrival: Store = []  # the state before the environment's move
        self.state: Store = []
        self._previous: Callable[[], State] | None = None  # the state from which the last step was taken
        self.reached: dict[str, int] = {}
        self.waiting: dict[str, bool] = {}
        self.properties = [it for it in self.machine.properties.values() if it.form not in ("lemma", *ACROSS_RUNS)]
        self._on_states = [p for p in self.properties if p.form in ("invariant", "reachable", "progress")]
        self._on_steps = [property for property in self.properties if property.form == "transition"]
        footprints = instance.footprints
        self.set_by_environment = footprints.of_definition(ENVIRONMENT).writes
        reads = footprints.of(*self.machine.assumptions).reads
        self._assume_always = any(self.machine.definitions[name].role is Role.MONITORED for name in reads)
        self._assumptions: Assumptions | None = None
        functions = [signature.function for signature in self.executor.signatures]
        self._dynamic = [slot for slot, function in enumerate(functions) if function.role in DYNAMIC]
        self._floats = [s for s in self._dynamic if arithmetic.real is float and REAL in parts(functions[s].type)]

    def arrive(self, pinned: dict[Location, Value]) -> None:
        """Completes the current state, with these values for monitored and interaction functions."""
        self.prepare(pinned)
        outcome = self._move({at: value for at, value in pinned.items() if at[0] in self.set_by_environment})
        self.state = outcome.store
        if outcome.ill_defined or outcome.clash or outcome.lost or not all(map(self._watch, self._on_states)):
            self._explain(stepping=False)

    def stay(self) -> None:
        """Completes the last state. It keeps the inputs of the one before, save those that the environment gives."""
        self.arrive({at: value for at, value in self.world.pinned.items() if at[0] not in self.set_by_environment})

    def step(self) -> None:
        outcome = self.executor.step(self.state, self.time)
        self._check_finite(outcome.store)
        if outcome.ill_defined or outcome.clash or outcome.lost or any(map(any, outcome.failures.values())):
            self._explain(stepping=True)
        for transition in self._on_steps:
            if self.executor.evaluate(transition.conditions[0], self.state, outcome.store) != (True, False):
                self._explain(stepping=True)
        self._previous = partial(self._whole, self.time, self.state, self.world.settled, self.world.pinned)
        self.arrival, self.time = outcome.store, self.time + 1

    def value(self, expression: Expression, before_move: bool = False) -> Value:
        """None where it is undef or ill defined."""
        value, ill_defined = self.executor.evaluate(
            expression, self.arrival if before_move else self.state, condition=False
        )
        return None if ill_defined else value

    def prepare(self, pinned: dict[Location, Value]) -> None:
        """Draws what is free in the current state, within the assumptions. The environment has not moved yet."""
        self.world.pinned, self.world.settled, self.world.steered = pinned, {}, {}
        conditions = self.machine.assumptions + (self.machine.initially if self.time == 0 else [])
        if self.time == 0:
            definitions = self.machine.definitions
            self.world.at_start |= {at: v for at, v in pinned.items() if definitions[at[0]].role is Role.MONITORED}
        self._draw_state()
        if (self.time and not self._assume_always) or self.executor.holds(conditions, self.arrival):
            return
        self._assumptions = self._assumptions or Assumptions(self.world)
        if not self._assumptions.settle(self.time):
            broken = next(c for c in conditions if not self.executor.holds([c], self.arrival))
            if self.world.pinned:
                raise InputError(f"{self.where} breaks an assumption", broken.span, "mend that row, or the assumption")
            raise InputError("found no state that meets the assumptions", broken.span, "do they contradict each other?")
        self._draw_state()

    def _draw_state(self) -> None:
        if self.time == 0:
            self.executor = Executor(self.instance, self.arithmetic, self.world)  # the last one remembers first values
            self.arrival = self.executor.first_store()
        for slot, value in self.executor.monitored(self.time).items():
            self.arrival[slot] = value
        for name, faults in self.executor.first_faults.items():
            if any(faults):
                hint = "it leaves its range, divides by zero or uses undef"
                raise InputError(
                    f"the first value of `{name}` is ill defined", self.machine.definitions[name].span, hint
                )

    def _move(self, wanted: dict[Location, Value]) -> Outcome:
        if not wanted:
            return self.executor.move(self.arrival, self.time)
        self.world.steering = odometer = Odometer()
        try:
            for outcome in odometer.each(lambda: self.executor.move(self.arrival, self.time)):
                if outcome.ill_defined or all(self._read(outcome.store, at) == value for at, value in wanted.items()):
                    return outcome
        finally:
            self.world.steering = None
        shown = ", ".join(content(self.instance, *item) for item in wanted.items())
        hint = "the spec's `environment` says what may be given in each state"
        raise InputError(f"{self.where}: the environment cannot give {shown} in step {self.time + 1}", hint=hint)

    def _read(self, store: Store, location: Location) -> Value:
        slot = self.executor.slots[location[0]]
        return store[slot][self.executor.signatures[slot].key(location[1])] if location[1] else store[slot]

    def _watch(self, property: Property) -> bool:
        """Whether the current state leaves the property standing."""
        holds, ill_defined = self.executor.evaluate(property.conditions[0], self.state)
        if ill_defined or property.form == "invariant":
            return bool(holds) and not ill_defined
        if property.form == "progress":
            answered, ill_defined = self.executor.evaluate(property.conditions[1], self.state)
            self.waiting[property.name] = (holds or self.waiting.get(property.name, False)) and not answered
        elif holds:
            self.reached.setdefault(property.name, self.time)
        return not ill_defined

    def _check_finite(self, store: Store) -> None:
        for slot in self._floats:
            if store[slot] is not self.state[slot] and not overflow.all_finite(self._written(store, slot).values()):
                key = next(key for key, value in self._written(store, slot).items() if not overflow.is_finite(value))
                location = self.instance.show_location(self._location(slot, key))
                self.give_up(f"{location} overflows float64", overflow.ADVICE)

    def _location(self, slot: int, key: Value) -> Location:
        signature = self.executor.signatures[slot]
        return signature.function.name, signature.arguments(key)

    def _written(self, store: Store, slot: int) -> Mapping[Value, Value]:
        return self.executor.signatures[slot].written(store[slot])

    def give_up(self, problem: str, advice: str, names: Sequence[str] = ()) -> NoReturn:
        reason = f"{problem} in step {self.time + 1}{self.where and f' ({self.where})'}; {advice}"
        raise Halt([Result(name, Verdict.UNKNOWN, METHOD, reason=reason) for name in names or [WELL_DEFINED]])

    def give_up_waiting(self, limit: int) -> NoReturn:
        waiting = [name for name, waits in self.waiting.items() if waits]
        self.give_up(f"a pass of {limit:,} steps has still not ended", "look for a cycle in the schedule", waiting)

    def _explain(self, stepping: bool) -> NoReturn:
        run = Run(self.instance, self.arithmetic, self.world, self._reference_state())
        try:
            if run.move() and stepping:
                run.step()
        except NoLegalMove as stuck:
            raise no_legal_move(stuck, run, with_history=False) from None
        results = [self._violation(run, it, evidence) for it in self.properties if (evidence := run.violation(it))]
        assert results, "the interpreter does not confirm a fault in the simulation"
        raise Halt(results)

    def _reference_state(self) -> State:
        """The latest arrival, as the reference interpreter holds it."""
        slots = self._dynamic if self.time else []
        written = ((slot, *entry) for slot in slots for entry in self._written(self.arrival, slot).items())
        return State(self.time, {self._location(slot, key): value for slot, key, value in written})

    def _whole(self, time: int, store: Store, settled: dict[Location, Value], pinned: dict[Location, Value]) -> State:
        """A complete state, with its monitored values."""
        slots = (slot for slot, it in enumerate(self.executor.signatures) if it.function.role is not Role.STATIC)
        written = ((slot, *entry) for slot in slots for entry in self._written(store, slot).items())
        return State(time, settled | pinned | {self._location(slot, key): value for slot, key, value in written})

    def _violation(self, run: Run, property: Property, evidence: Evidence) -> Result:
        text = explain(run, property, evidence) + (self.where and f"\nat {self.where}")
        if self.arithmetic.real is float:
            previous = self._previous() if self._previous else None
            if rounding.is_to_blame(self.world, property, run.arrivals[0], previous, stepping=bool(run.steps)):
                text += f"\n{rounding.LABEL}"
        steps = self.time + (property.form in ("transition", "assert"))
        when, view = moment(run, evidence), run_view(run, property, evidence)
        return Result(property.name, Verdict.VIOLATED, METHOD, steps=steps, when=when, explanation=text, view=view)
