"""A run of the reference interpreter, and the evidence that it gives against a property."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from .arithmetic import Arithmetic
from .balance import Imbalance, imbalance
from .evaluator import Frame, IllDefined, Path, State, World
from .instance import Instance
from .interpreter import Falsehood, Interpreter, Step, Update
from .machine import (
    ACROSS_RUNS,
    CONSISTENT_UPDATES,
    NO_LOST_UPDATES,
    WELL_DEFINED,
    Definition,
    Distribution,
    Gradient,
    Property,
    Role,
)
from .slopes import WrongChange, wrong_change
from .syntax import Expression
from .types import Location, Value


@dataclass(frozen=True)
class Conflict:
    """Two updates of one location, which clash or of which one is lost."""

    first: Update
    second: Update
    lost: bool


@dataclass(frozen=True)
class Lasso:
    """The run returns to state `start`, so it can go round for ever; it has been waiting since state `since`."""

    start: int
    since: int


@dataclass(frozen=True)
class Reached:
    condition: Expression


Evidence: TypeAlias = IllDefined | Conflict | Falsehood | Lasso | Reached | WrongChange | Imbalance

ON_STEPS = ("assert", "transition", *ACROSS_RUNS)  # the forms of property that a step violates by being taken


class RecordedWorld:
    """Notes a world's answers, by time. With them a run can be repeated."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.first: dict[Location, Value] = {}
        self.monitored: dict[int, dict[Location, Value]] = defaultdict(dict)
        self.draws: dict[int, dict[Path, Value]] = defaultdict(dict)
        self.choices: dict[int, dict[Path, int]] = defaultdict(dict)

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        answers = self.monitored[time] if function.role is Role.MONITORED else self.first
        if (function.name, arguments) not in answers:
            answers[function.name, arguments] = self.world.free(function, arguments, time)
        return answers[function.name, arguments]

    def draw(self, time: int, path: Path) -> Value:
        return self.draws[time].setdefault(path, self.world.draw(time, path))

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        choice = self.world.choose(time, path, candidates)
        self.choices[time][path] = candidates.index(choice)
        return choice


class Run:
    """`arrivals` are the states before the environment has moved, and `states` those after."""

    def __init__(self, instance: Instance, arithmetic: Arithmetic, world: World, start: State | None = None) -> None:
        self.instance, self.world = instance, RecordedWorld(world)
        self.interpreter = Interpreter(instance, arithmetic, self.world)
        self.arrivals = [start or State()]
        self.states: list[State] = []
        self.moves: list[Step] = []
        self.steps: list[Step] = []

    def admissible(self) -> bool:
        """Whether the latest arrival meets the assumptions."""
        arrival, machine = self.arrivals[-1], self.instance.machine
        conditions = machine.assumptions + (machine.initially if arrival.time == 0 else [])
        return all(self.holds(condition, arrival) for condition in conditions)

    def move(self) -> bool:
        self.moves.append(move := self.interpreter.move(self.arrivals[-1]))
        self.states += [move.after] if move.after else []
        return move.after is not None

    def step(self) -> bool:
        self.steps.append(step := self.interpreter.step(self.states[-1]))
        self.arrivals += [step.after] if step.after else []
        return step.after is not None

    def violation(self, property: Property) -> Evidence | None:
        """What the latest move, state or step shows against a property, lassos aside."""
        step = self.steps[-1] if self.steps and len(self.steps) == len(self.moves) else None
        if property.form == "built-in":
            return next(filter(None, (_fault(property.name, it) for it in (*self.moves[-1:], step) if it)), None)
        if property.form in ON_STEPS:
            if not step or not step.after:
                return None
            if isinstance(property, Gradient | Distribution):
                return self._discrepancy(property)
            if property.form == "assert":
                return step.failed_assertions.get(property.name)
            return self.interpreter.falsehood(property.conditions[0], Frame(self.states[-1], step.after))
        for condition in property.conditions if len(self.states) == len(self.moves) > 0 else ():
            falsehood = self.interpreter.falsehood(condition, Frame(self.states[-1]))
            if falsehood and (falsehood.ill_defined or property.form == "invariant"):
                return falsehood
        return None

    def _discrepancy(self, property: Gradient | Distribution) -> Evidence | None:
        try:
            return wrong_change(self, property) if isinstance(property, Gradient) else imbalance(self, property)
        except IllDefined as fault:
            return Falsehood(fault.expression, fault.frame, fault)

    def holds(self, condition: Expression, state: State) -> bool:
        return self.interpreter.falsehood(condition, Frame(state)) is None

    def lasso(self, progress: Property) -> Lasso | None:
        """A loop that ends in the latest arrival, and in which the run waits without end."""
        trigger, response = progress.conditions
        since = start = None
        for position in reversed(range(len(self.arrivals) - 1)):
            if self.holds(response, self.states[position]):
                break
            since = position if self.holds(trigger, self.states[position]) else since
            start = position if start is None and self._same(self.arrivals[position], self.arrivals[-1]) else start
        return None if since is None or start is None else Lasso(start, since)

    def _same(self, a: State, b: State) -> bool:
        read = self.interpreter.read
        return all(read(location, a) == read(location, b) for location in a.values | b.values)


def _fault(built_in: str, step: Step) -> Evidence | None:
    if built_in == WELL_DEFINED:
        return step.ill_defined
    pairs = {CONSISTENT_UPDATES: step.clashes, NO_LOST_UPDATES: step.lost}[built_in]
    return Conflict(*pairs[0], lost=built_in == NO_LOST_UPDATES) if pairs else None
