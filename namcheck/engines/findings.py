"""The one interface of the engines: they take a job, and yield findings about its goals."""

from __future__ import annotations

import enum
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

from ..asm.instance import Instance
from ..asm.machine import ACROSS_RUNS, Energy, Machine, Property
from ..asm.syntax import Expression
from ..asm.types import Type
from ..spec import Setup


class Aim(enum.Enum):
    FAULT = enum.auto()  # a state or a step in which the property is false or ill defined
    LOOP = enum.auto()  # a run that waits for ever, against `progress`
    TARGET = enum.auto()  # the state that `reachable` asks for
    LEMMA = enum.auto()  # a state between passes in which a lemma is false


class Goal(NamedTuple):
    """Something to look for in the runs. Engines find it, or show that it never happens.

    An inferred lemma is named by its own text.
    """

    property: str
    aim: Aim


def stated_lemmas(machine: Machine) -> dict[Goal, Property]:
    """The spec's lemmas, and its conditions on the first state, which often go on holding."""
    lemmas = [it for it in machine.properties.values() if it.form == "lemma"]
    lemmas += [Property(f"initially {it.span.text}", "lemma", (it,)) for it in machine.initially]
    return {Goal(lemma.name, Aim.LEMMA): lemma for lemma in lemmas}


def goals_of(property: Property) -> list[Goal]:
    further = {"progress": [Aim.LOOP], "reachable": [Aim.TARGET]}.get(property.form, [])
    return [Goal(property.name, aim) for aim in (Aim.FAULT, *further)]


@dataclass(frozen=True)
class Job:
    spec: str
    instance: Instance
    goals: list[Goal]
    depth: int | None  # as the user asked
    deepen: bool  # whether to search past the default depth
    read: Callable[[str, Type], Expression] | None = None  # text in the spec's language, for what is inferred
    show_induction: bool = False


def needs_algebra(job: Job, goal: Goal) -> bool:
    """Between passes, the other engines forget how messages depend on states, and an energy rests on that."""
    machine = job.instance.machine
    property = machine.properties[goal.property]
    return property.form in ACROSS_RUNS or (isinstance(property, Energy) and machine.boundary is not None)


def job_for(setup: Setup, properties: list[str], depth: int | None = None, deepen: bool = False) -> Job:
    goals = [goal for name in properties for goal in goals_of(setup.instance.machine.properties[name])]
    return Job(setup.spec.name, setup.instance, goals, depth, deepen, setup.expression)


@dataclass(frozen=True)
class Stage:
    """One use of a proof method, which may suppose the claims of earlier stages. It determines its obligations."""

    method: str
    claims: tuple[Goal, ...]
    keep_reals: bool = False
    steps: int = 1  # of k-induction
    measure: str = ""  # of a ranking proof, unless the spec gives one
    while_triggered: bool = False  # the trigger holds until the response, so the measure need fall only there
    premises: tuple[tuple[tuple[str, ...], ...], ...] = ()  # for all networks: by claim and obligation, those it uses

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes from process to process with each of its claims, so it is packed and unpacked only once."""
        return _unpacked, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps([getattr(self, it.name) for it in fields(self)])


@lru_cache
def _unpacked(packed: bytes) -> Stage:
    return Stage(*pickle.loads(packed))


@dataclass(frozen=True)
class Never:
    goal: Goal
    method: str
    proof: tuple[Stage, ...] = ()


@dataclass(frozen=True)
class Found:
    """A run that the reference interpreter has replayed."""

    goal: Goal
    steps: int
    shortest: bool
    when: str
    explanation: str
    trace: dict[str, Any]
    view: dict[str, Any]
    units: int | None = None
    method: str = "bmc"
    rests_on: str | None = None  # of a loop in which only some of the state repeats: the property that it never ends


@dataclass(frozen=True)
class NotWithin:
    goal: Goal
    depth: int
    far_enough: bool
    method: str = "bmc"


@dataclass(frozen=True)
class Obstacle:
    """Why a goal, or every goal, is not decided yet."""

    goal: Goal | None
    reason: str
    source: str = ""  # a later obstacle replaces an earlier one from the same source
    is_last: bool = False  # the search has given up, so the goal is left once a proof has failed too
    proved_on: str | None = None  # one network, where the goal is about all


@dataclass(frozen=True)
class BrokenStep:
    """A step against the goal, from a state that no run need reach."""

    goal: Goal
    explanation: str


@dataclass(frozen=True)
class Review:
    """What makes the spec's proofs emptier than they look."""

    remarks: list[str]


Finding: TypeAlias = Never | Found | NotWithin | Obstacle | BrokenStep | Review
IsOpen: TypeAlias = Callable[[Goal], bool]  # false once no engine need work on a goal
Engine: TypeAlias = Callable[[Job, IsOpen], Iterator[Finding]]
