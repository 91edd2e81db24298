"""A compiled machine with its state, as Python sees it."""

from __future__ import annotations

import math
import struct
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...asm import seeds
from ...asm.evaluator import State
from ...asm.machine import Role
from ...asm.syntax import Expression
from ...asm.types import BOOL, REAL, Domain, ListOf, Location, Record, SetOf, Type, Value, parts, rank
from .library import Process
from .program import ENTRIES, Program, is_compound, row_type, scalar_word
from .runtime import layout as L

Image = list[tuple[int, bytes]]

_LEAST_ROOM, _ROOM_PER_UNIT = 2**18, 128  # words in each region
COURSE_ROOM = 2**16  # words for the rows that are taught at once


class Plan(NamedTuple):
    """How a row is taught. `pinned` has the features, any targets and any request, in that order."""

    pinned: list[Location]
    widths: tuple[int, int]
    lessons: Sequence[Expression]  # within a batch and at its end, if the spec has them
    loss: Expression | None
    steps: int  # the most that a pass is given


class Taught(NamedTuple):
    """How far a course has come. Of the next row, `passes` are done, or -1 if its requests are not yet known."""

    rows: int
    passes: int
    began: int  # when the next pass did
    requests: Sequence[Value]
    loss: float
    pinned: dict[Location, Value]  # in the last step, if there was one


class Stopped(Exception):
    """The kernel has not done what was asked. The state is the one that the last complete step left."""

    def __init__(self, status: int, property: str = "") -> None:
        self.status, self.property = status, property


class Kernel:
    """The first state at time 0, with every property watched. Objects are never freed: a full kernel is replaced."""

    def __init__(self, program: Program, seed: int, growth: int = 1) -> None:
        self.program, instance = program, program.instance
        room = growth * max(_LEAST_ROOM, 1 << (_ROOM_PER_UNIT * instance.unit_count).bit_length())
        buckets = room // 16
        self._course = program.size + 2 * buckets + len(L.REGIONS) * room
        self._process = Process(program.source, ENTRIES, self._course + L.COURSE + COURSE_ROOM)
        memory = self.memory = self._process.memory
        memory[L.BUCKETS], memory[L.MASK], memory[L.STAMP] = program.size, buckets - 1, L.MODES + 1
        for number, region in enumerate(L.REGIONS):
            start = program.size + 2 * buckets + number * room
            memory[region + L.START], memory[region], memory[region + L.END] = start, start, start + room
        memory[L.KEPT] = memory[L.TRAIL]
        self._names = {address: name for name, address in (*program.properties.items(), *program.slots.items())}
        self._queries: dict[Expression, tuple[int, int, Type]] = {}
        self._pins: dict[Location, tuple[Value, tuple[int, ...]]] = {}
        self.reseed(seed)
        for name in program.properties:
            self.watch(name, True)
        for address, value, type in program.pool.values():
            memory[address] = self.encode(value(), type)
        for name in program.slots:
            self._lay_out(name)
        self.give({(name, at): value for name, table in instance.given.items() for at, value in table.items()})

    def _lay_out(self, name: str) -> None:
        memory, slot, function = self.memory, self.program.slots[name], self.program.definitions[name]
        memory[slot + L.IS_MONITORED], memory[slot + L.IS_REAL] = function.role is Role.MONITORED, function.type == REAL
        is_ranged = isinstance(function.type, Domain)
        memory[slot + L.LOW], memory[slot + L.HIGH] = (
            self.program.limits(function.type) if is_ranged else (L.UNDEF, L.UNSET)
        )
        if row := self.program.row(name):
            memory[slot + L.FIRST_KEY], memory[slot + L.KEYS] = row[0], row[1] + 1 - row[0]
            self._call("lay_row", slot)

    def _call(self, entry: str, *words: int) -> int:
        result = self._process.call(entry, *words)
        if status := self.memory[L.STATUS]:
            self.memory[L.STATUS] = 0
            raise Stopped(status, self._names[self.memory[L.CULPRIT]] if status == L.FAULT else "")
        return result

    # Values

    def encode(self, value: Value, type: Type) -> int:
        if value is None or not is_compound(type):
            try:
                return scalar_word(value, type)
            except OverflowError:
                raise Stopped(L.UNFIT) from None
        if isinstance(type, Record):
            return self._object([self.encode(part, of) for part, (_, of) in zip(value, type.fields, strict=True)])
        assert isinstance(type, SetOf | ListOf)
        items = sorted(value, key=rank) if isinstance(type, SetOf) else value
        if type.element == REAL and all(isinstance(item, float) and math.isfinite(item) for item in items):
            return self._object(array("d", [item + 0.0 for item in items]).tobytes())
        return self._object([self.encode(item, type.element) for item in items])

    def _object(self, items: list[int] | bytes) -> int:
        words, start = array("q", items), self.memory[L.STACK + L.START]
        if start + len(words) > self.memory[L.STACK + L.END]:
            raise Stopped(L.FULL)
        self.memory[start : start + len(words)] = words
        return self._call("interned", start, len(words))

    def decode(self, word: int, type: Type) -> Value:
        if word == L.UNDEF:
            return None
        if type == REAL:
            return struct.unpack("d", struct.pack("q", word))[0]
        if not isinstance(type, Record | SetOf | ListOf):
            return bool(word) if type == BOOL else word
        words = self.memory[word + 1 : word + 1 + self.memory[word]]
        if isinstance(type, Record):
            return tuple(self.decode(part, of) for part, (_, of) in zip(words, type.fields, strict=True))
        items = (self.decode(item, type.element) for item in words)
        return frozenset(items) if isinstance(type, SetOf) else tuple(items)

    # The state

    def _cell(self, location: Location) -> int:
        name, arguments = location
        types, slot = self.program.parameter_types(name), self.program.slots[name]
        keys = [*map(self.encode, arguments, types), 0, 0]
        if self.program.row(name):
            return self._call("row_cell", slot, keys[0])
        return self._call("hashed_cell", slot, keys[0], self._object(keys[1:-2]) if types[2:] else keys[1])

    def _held(self, location: Location, value: Value) -> tuple[int, int]:
        return self._cell(location), self.encode(value, self.program.definitions[location[0]].type)

    def give(self, values: Mapping[Location, Value], field: int = L.FIRST) -> None:
        """Sets first values or, with `VALUE`, current ones. Only before the kernel has worked anything out."""
        for location, value in values.items():
            cell, word = self._held(location, value)
            self.memory[cell + field] = word

    def give_free(self, values: Mapping[Location, Value]) -> None:
        definitions, given = self.program.definitions, self.program.instance.given
        self.give(
            {at: v for at, v in values.items() if not definitions[at[0]].body and at[1] not in given.get(at[0], ())}
        )

    def written(self) -> Iterator[tuple[Location, Value]]:
        """In the state that the last complete step left."""
        memory = self.memory
        self._call("undo", memory[L.KEPT])
        for cell in range(memory[L.CELLS + L.START], memory[L.CELLS], L.CELL):
            if memory[cell] != L.UNSET:
                name = self._names[memory[cell + L.OWNER]]
                types, other = self.program.parameter_types(name), memory[cell + L.OTHER_KEY]
                rest = (
                    self.decode(other, row_type(types[1:]))
                    if types[2:]
                    else [self.decode(other, it) for it in types[1:]]
                )
                arguments = (self.decode(memory[cell + L.KEY], types[0]), *rest) if types else ()
                yield (name, arguments), self.decode(memory[cell], self.program.definitions[name].type)

    def rewind(self) -> None:
        """Makes `written` give the state from which the last step was taken. The kernel cannot go on after this."""
        self._call("rewind")

    def resume(self, state: State, waiting: Mapping[str, bool]) -> None:
        self.give(state.values, L.VALUE)
        self.memory[L.TIME] = state.time
        for name, waits in waiting.items():
            self.memory[self.program.properties[name] + L.WAITING] = waits

    def image(self) -> Image:
        memory = self.memory
        spans = [
            (0, memory[L.HEAP]),
            *((memory[region + L.START], memory[region]) for region in (L.CELLS, L.TRAIL, L.PAST)),
        ]
        return [(start, memory[start:stop].tobytes()) for start, stop in spans]

    def restore(self, image: Image) -> None:
        for start, content in image:
            self.memory[start : start + len(content) // 8] = memoryview(content).cast("q")
        self._queries.clear()
        self._pins.clear()

    def reseed(self, seed: int, hold: int = 0, patience: int = 0) -> None:
        """`patience` is only for runs without pins."""
        self.memory[L.SEED] = L.signed(seeds.path_key(seed, ()))
        self.memory[L.HOLD], self.memory[L.PATIENCE] = hold, patience

    @property
    def time(self) -> int:
        return self.memory[L.TIME]

    @property
    def drawn(self) -> int:
        """The time of the monitored values."""
        return self.memory[L.DRAWN]

    def redraws(self) -> list[int]:
        return self.memory[self.memory[L.REDRAWS + L.START] : self.memory[L.REDRAWS]].tolist()

    def waits(self, name: str) -> bool:
        return bool(self.memory[self.program.properties[name] + L.WAITING])

    def watch(self, name: str, watched: bool) -> None:
        self.memory[self.program.properties[name] + L.WATCHED] = watched

    def reached(self) -> dict[str, int]:
        times = {name: self.memory[at + L.REACHED] - 1 for name, at in self.program.properties.items()}
        return {name: time for name, time in times.items() if time >= 0}

    # Running

    def pins(self, pinned: Mapping[Location, Value], settled: Mapping[Location, Value] | None = None) -> int:
        """What `arrive` takes for the values that the user gives, and those that the assumptions force."""
        words = [word for at, value in (settled or {}).items() for word in (*self._held(at, value), L.GIVEN)]
        for location, value in pinned.items():
            if location not in self._pins or self._pins[location][0] is not value:  # a row serves several passes
                function = self.program.definitions[location[0]]
                role = L.GIVEN * (function.role is Role.MONITORED) | L.HINTED * (REAL not in parts(function.type))
                role |= L.WANTED * (function.name in self.program.set_by_environment)
                self._pins[location] = value, (*self._held(location, value), role)
            words += self._pins[location][1]
        return self._object(words)

    def _attempt(self, entry: str, *words: int) -> int:
        """Tries again as long as all that the kernel lacks is the code of a value."""
        memory = self.memory
        while True:
            mark = memory[L.TRAIL]
            try:
                return self._call(entry, *words)
            except Stopped as stop:
                if stop.status != L.UNCODED:
                    raise
                cell = memory[L.ASKED]
                value = self.decode(memory[cell + L.KEY], self.program.coded[-1 - memory[cell + L.OWNER]])
                memory[cell + L.FIRST] = L.signed(seeds.code(value))
                self._call("undo", max(mark, memory[L.KEPT]))

    def arrive(self, pins: int, trusted: bool = False) -> None:
        self._attempt("arrive", pins, trusted)

    def step(self) -> None:
        self._attempt("step")

    def run(self, first: int, pins: int, start: int, until: int, to_boundary: bool = False) -> bool:
        """Steps until that time, with `first` pinned at `start`. Returns whether it has come to a boundary since."""
        return bool(self._attempt("run", first, pins, start, until, to_boundary))

    def teach(self, plan: Plan, rows: bytes, loss: float) -> Taught:
        """Adds to the loss. It ends early, without a word, at whatever needs Python."""
        memory, course, words = self.memory, self._course, array("q", rows)
        lessons = [self._query(it) for it in plan.lessons] or [(-1, 0, REAL)] * 2
        queries = [lessons[0][0], lessons[0][1], lessons[1][1], *(self._query(plan.loss)[:2] if plan.loss else (-1, 0))]
        model = self.pins(dict.fromkeys(plan.pinned))
        header = [0, -1, 0, 0, self.encode(loss, REAL), model, *queries, plan.steps, *plan.widths]
        memory[course : course + L.COURSE + len(words)], memory[L.STEPPED] = array("q", header) + words, 0
        with suppress(Stopped):
            self._call("teach", course, len(words) // (1 + sum(plan.widths)))
        done, passes, began, requests, total = memory[course : course + L.MODEL]
        last = memory[L.STEPPED]
        values = memory[last + 2 : last + 1 + memory[last] : 3] if last else ()
        types = self.program.definitions
        pinned = {at: self.decode(word, types[at[0]].type) for at, word in zip(plan.pinned, values, strict=False)}
        asked = self.decode(requests, lessons[0][2]) if requests else ()
        return Taught(done, passes, began, asked, self.decode(total, REAL), pinned)

    def value(self, expression: Expression) -> Value:
        number, arguments, type = self._query(expression)
        return self.decode(self._attempt("evaluate", number, arguments), type)

    def _query(self, expression: Expression) -> tuple[int, int, Type]:
        if expression not in self._queries:
            if not (query := self.program.query(expression)):
                raise Stopped(L.UNFIT)
            self._queries[expression] = query.number, self.encode(query.arguments, query.parameters), query.type
        return self._queries[expression]
