"""The reachable states of a finite system of terms, found by compiled breadth-first search."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import NamedTuple

from ...symbolic.terms import BOOL, REAL, Formula, Scalar, Term
from .kernel import Stopped
from .library import Process
from .runtime import layout as L
from .straight import Lines

_ENTRIES = ("start", "expand", "can_wait_for_ever")


@dataclass
class Branch:
    """One way to go on. `waits` has, for each progress property, when it has no response, and a trigger as well."""

    guard: Formula
    values: dict[Term, Scalar]  # of the state's variables afterwards
    events: dict[Hashable, Formula]
    waits: list[tuple[Formula, Formula]]


@dataclass
class Move:
    inputs: dict[Term, range]
    branches: list[Branch]

    @property
    def count(self) -> int:
        return math.prod(values.stop - values.start for values in self.inputs.values())

    def meaning(self, label: int) -> tuple[int, dict[Term, int | bool]]:
        """The branch and the inputs that a label stands for."""
        (number, branch), inputs = divmod(label, len(self.branches)), dict[Term, int | bool]()
        for variable, values in self.inputs.items():
            number, digit = divmod(number, len(values))
            inputs[variable] = bool(digit) if variable.sort is BOOL else values[digit]
        return branch, inputs


class Edge(NamedTuple):
    source: int
    label: int
    target: int
    triggered: bool


class _Field(NamedTuple):
    word: int
    shift: int
    bits: int
    low: int


def _packed(variables: list[Term]) -> dict[Term, _Field]:
    fields, word, shift = {}, 0, 0
    for variable in variables:
        low, high = (0, 1) if variable.sort is BOOL else (variable.low, variable.high)
        is_small = variable.sort is not REAL and max(-low, high) < L.LIMIT // 2
        bits = max(1, (high - low).bit_length()) if is_small else 64
        if shift + bits > 64:
            word, shift = word + 1, 0
        fields[variable], shift = _Field(word, shift, bits, low if is_small else 0), shift + bits
    return fields


class Graph:
    """A state is known by its address. Those before `cursor` have been expanded. `lines` measures one expansion."""

    def __init__(self, variables: list[Term], first: Move, step: Move) -> None:
        self.first, self.step, self._fields = first, step, _packed(variables)
        self._width = 1 + max((field.word for field in self._fields.values()), default=0)
        events = dict.fromkeys(event for branch in step.branches for event in branch.events)
        self._sightings = {event: L.SCRATCH + self._width + 2 * n for n, event in enumerate(events)}
        self.is_exact, self.size = True, L.WORDS + self._width
        texts = [self._function("first_states", first, False), self._function("next_states", step, True)]
        self.source, self.lines = "\n".join([f"def width(): return {self._width}", *texts]), texts[1].count("\n")

    def _function(self, name: str, move: Move, has_state: bool) -> str:
        variables, stride = {}, 1
        for variable, (word, shift, bits, low) in self._fields.items() if has_state else ():
            variables[variable] = f"(w{word} >> {shift} & {L.signed(2**bits - 1)}) + {low}"
        for variable, values in move.inputs.items():
            variables[variable], stride = f"number // {stride} % {len(values)} + {values.start}", stride * len(values)
        code, seen = Lines(variables), set[tuple[Hashable, Formula]]()
        for position, branch in enumerate(move.branches):
            label = f"number * {len(move.branches)} + {position}"
            for event, condition in branch.events.items():
                if condition is not False and (event, condition) not in seen:
                    seen.add((event, condition))
                    code.lines.append(f"if {code.word(condition)}: meet({self._sightings[event]}, state, {label})")
            if branch.guard is not False:
                self._successor(code, branch, label, has_state)
        self.is_exact &= code.is_exact
        words = (f"w{n} = {f'M[state + L.WORDS + {n}]' if has_state else 0}" for n in range(self._width))
        return f"def {name}(state, number):\n" + indent("\n".join([*words, *code.lines]), "    ")

    def _successor(self, code: Lines, branch: Branch, label: str, has_state: bool) -> None:
        """Only the fields that may change are packed again, and a step that changes nothing is not looked up."""
        guard, places = code.word(branch.guard), range(self._width)
        code.lines += [f"n{n} = w{n}" for n in places]
        for variable, (word, shift, bits, low) in self._fields.items():
            if (value := branch.values[variable]) is not variable or not has_state:
                new, kept = code.word(value, variable.sort is REAL), L.signed(~(2**bits - 1 << shift))
                code.lines.append(f"n{word} = n{word} & {kept} | {new} - {low} << {shift}")
        flags = [code.word(it) for pair in branch.waits for it in pair]
        waits = " | ".join(f"{flag} << {n}" for n, flag in enumerate(flags)) or "0"
        code.lines.append(f"news = {waits}" if has_state else "news = 1")
        code.lines += [f"news |= n{n} ^ w{n}" for n in places]
        stores = (f"    M[L.SCRATCH + {n}] = n{n}" for n in places)
        code.lines += [f"if {guard} & (news != 0):", *stores, f"    visit(state, {label}, {waits})"]

    def start(self, room: int) -> None:
        """Compiles, and finds the initial states. This and `expand` raise `Stopped`.

        There are `room` words for the states, and as many for the edges.
        """
        self.cursor = start = L.SCRATCH + self._width + 2 * len(self._sightings)
        buckets = 2 << (2 * (room // self.size)).bit_length()
        self._process = Process(self.source, _ENTRIES, start + 2 * room + buckets)
        memory = self._memory = self._process.memory
        for region, at in ((L.STATES, start), (L.EDGES, start + room)):
            memory[region + L.START], memory[region], memory[region + L.END] = at, at, at + room
        memory[L.BUCKETS], memory[L.MASK] = start + 2 * room, 1
        self._call("start", self.first.count)

    def _call(self, entry: str, *words: int) -> int:
        result = self._process.call(entry, *words)
        if status := self._memory[L.STATUS]:
            self._memory[L.STATUS] = 0
            raise Stopped(status)
        return result

    @property
    def end(self) -> int:
        return self._memory[L.STATES]

    @property
    def count(self) -> int:
        return self._memory[L.COUNT]

    def expand(self, until: int) -> None:
        self.cursor = self._call("expand", self.cursor, until, self.step.count)

    def path(self, state: int) -> list[int]:
        """The labels of a shortest way to it, beginning with that of its initial state."""
        labels = []
        while state:
            labels.append(self._memory[state + L.LABEL])
            state = self._memory[state + L.PARENT]
        return labels[::-1]

    def depths(self) -> dict[int, int]:
        depths = {0: -1}
        for state in range(self._memory[L.STATES + L.START], self.end, self.size):
            depths[state] = depths[self._memory[state + L.PARENT]] + 1
        return depths

    def sighting(self, event: Hashable) -> list[int] | None:
        """The labels up to the first step in which it has happened, with that one."""
        if not (at := self._sightings.get(event)) or not self._memory[at]:
            return None
        return [*self.path(self._memory[at]), self._memory[at + 1]]

    def can_wait_for_ever(self, progress: int) -> bool:
        """Nothing can be expanded after this."""
        return bool(self._call("can_wait_for_ever", 1 << 2 * progress, 2 << 2 * progress))

    def silent_edges(self, progress: int) -> Iterator[Edge]:
        for at in range(self._memory[L.EDGES + L.START], self._memory[L.EDGES], L.EDGE):
            source, label, target, waits = self._memory[at : at + L.EDGE]
            if waits >> 2 * progress & 1:
                yield Edge(source, label, target, bool(waits >> 2 * progress & 2))
