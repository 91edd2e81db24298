"""Inputs for a user's own code: drawn within the spec's assumptions, or taken from a counterexample."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

from ..asm.arithmetic import EXACT, FLOATS
from ..asm.machine import STORED, Definition, Role
from ..asm.types import Location, Value
from ..simulation.simulator import Halt
from ..spec import Setup
from ..symbolic.updates import Store
from .causes import Causes
from .files import Trace
from .layout import Layout
from .logs import fix_start
from .moments import STEP, Moment, MomentReader
from .stepper import Stepper, Teacher
from .values import Values

Plain = dict[str, Any]


def generate(
    setup: Setup, start: Plain, trace: Trace | None, count: int, seed: int, exact: bool
) -> tuple[Plain, list[Plain]]:
    """The free first values, and the inputs of each row. They end early where the spec violates a property."""
    instance, machine = setup.instance, setup.instance.machine
    arithmetic, causes = EXACT if exact else FLOATS, Causes(instance)
    layout = Layout(Values(setup, arithmetic))
    free = [it for it in machine.with_role(*STORED) if it.body is None and it.role is not Role.MONITORED]
    fix_start(layout, causes, start)
    by_example = "features" in machine.training
    inputs = [it for it in machine.with_role(Role.MONITORED, Role.INTERACTION) if _is_input(it, causes, by_example)]
    wishes: list[dict[Location, Value]] = [{} for _ in range(count)]
    if trace:
        moments = MomentReader(trace, Layout(Values(setup, EXACT)), causes, inputs_only=True).moments()
        for (name, arguments), value in moments[0].free.items():
            if machine.definitions[name] in free:
                instance.given.setdefault(name, {}).setdefault(arguments, value)
        wishes = _wishes(moments, layout, inputs, machine.training.get("features"))
    stepper = Stepper(instance, arithmetic, seed)
    stepper.where = trace.name if trace else ""
    stepper.prepare(wishes[0])
    first = {it.name: layout.arrays(it, partial(stepper.read, store=stepper.arrival)) for it in free}
    rows: list[Plain] = []
    teacher = Teacher(stepper, lambda _: None) if by_example else None

    def take(store: Store) -> dict[Location, Value]:
        taken: dict[Location, Value] = {}
        rows.append(
            {it.name: layout.arrays(it, lambda at: taken.setdefault(at, stepper.read(at, store))) for it in inputs}
        )
        return taken

    with suppress(Halt):  # the replay of these rows will report it
        for wish in wishes:
            stepper.trail.clear()
            if teacher:
                stepper.prepare(wish)
                teacher.teach(take(stepper.arrival), ends_batch=True)
                continue
            try:
                stepper.arrive(wish)
            except Halt:
                take(stepper.state)
                raise
            take(stepper.state)
            stepper.step()
    return first | start, rows


def _is_input(function: Definition, causes: Causes, by_example: bool) -> bool:
    if function.name in causes.from_environment:
        return function.name in causes.chosen and not by_example
    return function.role is Role.MONITORED


def _wishes(
    moments: list[Moment], layout: Layout, inputs: list[Definition], features: str | None
) -> list[dict[Location, Value]]:
    """The trace's inputs for each step or, where new features begin one, for each example."""
    types, values = {function.name: function.type for function in inputs}, layout.values
    wishes: list[dict[Location, Value]] = []
    for moment in moments:
        given = {
            at: values.as_input(it, types[at[0]])
            for at, it in (moment.free | moment.demanded).items()
            if at[0] in types
        }
        if features and wishes and not ((features, ()) in given and (features, ()) in wishes[-1]):
            wishes[-1] = given | wishes[-1]
        elif given or moment.ends == STEP or not wishes:
            wishes.append(given)
    return wishes
