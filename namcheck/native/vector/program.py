"""The tapes of all the rows that training can meet, and the patterns between them."""

from __future__ import annotations

import enum
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...asm.machine import DYNAMIC
from ...asm.syntax import Expression, is_constant
from ...asm.types import REAL, Type, Value, is_whole
from .levels import gathered
from .machine import Machine, Passes
from .patterns import Homes, Mismatch, Pattern, Store
from .stores import emit_stores
from .tape import SET, Heap, Statement, Tape, check_range
from .updates import State
from .values import HOME, TEMP, Expr, NotVectorised

_WHOLE = 4  # passes in a row that is traced in one piece; a longer one is put together from its passes
_FEW = 8  # values of a range of ints that patterns tell apart
_MAX_PATTERNS = 64


class Row(enum.IntEnum):
    WITHIN_BATCH, ENDS_BATCH, RECALL = range(3)


class Lessons(NamedTuple):
    """What a row is. `data` has the monitored functions that it gives, with their lengths."""

    data: Mapping[str, int]
    request: str
    requests: Mapping[Row, Sequence[Value] | None]  # None for one pass without a request
    loss: Expression | None
    prediction: Expression | None


class Segment(NamedTuple):
    requests: tuple[Value, ...] | None
    is_last: bool
    predicts: bool


@dataclass(eq=False)
class Edge:
    """A segment from one pattern. Its `statements` end with those that put its state in the form of the target."""

    source: Pattern | None
    tape: Tape
    end: State
    steps: int = 0
    target: Pattern | None = None
    compared: int = -1  # the size that its patterns had
    stores: list[Store] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)


class _Drift(Exception):
    pass


def compiled(machine: Machine, lessons: Lessons, kept: Collection[str], is_first: bool) -> Program:
    """`kept` names functions to store though no lesson reads them."""
    drifting: set[str] = set()
    while True:
        try:
            return Program(machine, lessons, kept, is_first, drifting)
        except _Drift as drift:
            drifting.add(drift.args[0])


class Program:
    """`rows` has, for a pattern and a kind of row, the edges to take. The first pattern is that of the start."""

    def __init__(
        self, machine: Machine, lessons: Lessons, kept: Collection[str], is_first: bool, drifting: set[str]
    ) -> None:
        self.machine, self.lessons, self.kept, self.drifting = machine, lessons, kept, drifting
        self.heap, spec = Heap(), machine.machine
        written = machine.instance.footprints.of_run().writes
        self.types = {it.name: it.type for it in spec.with_role(*DYNAMIC) if it.name in written}
        self.homes, self.patterns = Homes(self.heap), list[Pattern]()
        self.loss, self.prediction = self.heap.allocate(1).item(), np.zeros(0, int)
        self.inputs = sum(lessons.data.values())
        self._is_long = any(len(it or ()) > _WHOLE for it in lessons.requests.values())
        self._edges: dict[tuple[Pattern, Segment], Edge] = {}
        self.rows: dict[tuple[Pattern, Row], list[Edge]] = {}
        if is_first and not all(map(machine.constant, spec.initially)):
            raise NotVectorised("the first values must be searched for")
        self.entry, size = Edge(None, Tape(self.heap, 0), machine.start), -1
        while size != (size := sum(it.size + 1 for it in self.patterns)) or not self.rows:
            self._walk()
        for _, home, value in self.entry.stores:
            check_range(value)
            self.heap.contents.append((home.arguments[0], value))
        self.edges = list(dict.fromkeys(edge for edges in self.rows.values() for edge in edges))
        for edge in self.edges:
            tape, before = edge.tape, len(edge.tape.statements)
            emit_stores(tape, edge.stores)
            needed = tape.needed()
            body = len(needed) - (len(tape.statements) - before)
            edge.statements = gathered(needed[:body], tape.temporaries) + needed[body:]

    def _walk(self) -> None:
        """Prediction follows a whole batch, and training never follows prediction."""
        self.rows, start = {}, self._target(self.entry)
        pending = [(start, row) for row in self.lessons.requests]
        for pattern, row in pending:
            if (pattern, row) not in self.rows:
                edges = self.rows[pattern, row] = []
                for segment in self._segments(row):
                    edges.append(self._edge(pattern, segment))
                    pattern = self._target(edges[-1])
                follows = {Row.WITHIN_BATCH: (Row.WITHIN_BATCH, Row.ENDS_BATCH), Row.RECALL: (row,)}.get(row, Row)
                pending += [(pattern, it) for it in self.lessons.requests if it in follows]

    def _segments(self, row: Row) -> list[Segment]:
        requests, predicts = self.lessons.requests[row], row is Row.RECALL
        if requests is None or not self._is_long or not requests:
            return [Segment(None if requests is None else tuple(requests), True, predicts)]
        return [*(Segment((it,), False, False) for it in requests[:-1]), Segment((requests[-1],), True, predicts)]

    def _edge(self, pattern: Pattern, segment: Segment) -> Edge:
        if (pattern, segment) not in self._edges:
            lessons, tape, inputs = self.lessons, Tape(self.heap, self.inputs), iter(range(self.inputs))
            data = {name: tuple(Expr(TEMP, next(inputs)) for _ in range(width)) for name, width in lessons.data.items()}
            passes = Passes(self.machine, pattern.state, tape, data)
            for request in [None] if segment.requests is None else [(lessons.request, it) for it in segment.requests]:
                passes.take(request)
            if segment.is_last:
                passes.judge()  # there may be no next row, whose first step would judge this state
                if lessons.loss and (loss := passes.value(lessons.loss)) is not None:
                    tape.emit("+", 1, Expr(HOME, self.loss), tape.stored(tape.lifted(loss)))  # storing checks it
            if segment.predicts and lessons.prediction:
                self._predict(tape, passes.value(lessons.prediction))
            passes.tracer.forget()
            self._edges[pattern, segment] = Edge(pattern, tape, passes.state, passes.steps)
        return self._edges[pattern, segment]

    def _predict(self, tape: Tape, prediction: Value) -> None:
        if not prediction or len(self.prediction) not in (0, len(prediction)):
            raise NotVectorised("the prediction is not a list of one length")
        self.prediction = self.prediction if len(self.prediction) else self.heap.allocate(len(prediction))
        for address, value in zip(self.prediction.tolist(), prediction, strict=True):
            tape.emit(SET, 1, Expr(HOME, address), value)

    def _target(self, edge: Edge) -> Pattern:
        """The oldest pattern that the edge's last state fits, as far as that has been read."""
        inherited = edge.source.size if edge.source else 0  # what is kept passes from each pattern to the next
        if edge.target and edge.compared == edge.target.size + inherited:
            return edge.target
        older = self.patterns[self.patterns.index(edge.target) if edge.target else 0 :]
        for pattern in (*older, None):
            pattern = pattern or self._new_pattern(edge.end)
            for name in self.types.keys() & self.kept:
                for table in (edge.end[name], *([edge.source.known[name]] if edge.source else [])):
                    for keys, _ in list(table.entries()):
                        pattern.take_in(name, keys)
            try:
                edge.compared = pattern.size + inherited
                edge.stores, edge.target = pattern.stores(edge.end), pattern
                return pattern
            except Mismatch as mismatch:
                if mismatch.is_drift and mismatch.function not in self.drifting:
                    raise _Drift(mismatch.function) from None
        raise AssertionError("a state fits the pattern that is modelled on it")

    def _new_pattern(self, model: State) -> Pattern:
        if len(self.patterns) >= _MAX_PATTERNS:
            raise NotVectorised(f"there are more than {_MAX_PATTERNS} control states between passes")
        self.patterns.append(pattern := Pattern(model, self.types, self.homes, self._varies))
        for name in self.types:
            if not self.machine.machine.definitions[name].parameters:
                pattern.state[name].read(0)
        return pattern

    def _varies(self, name: str, type: Type) -> bool:
        """A sum that is known to be 0 between batches need not be kept at all, but each such fact takes a pattern."""
        function = self.machine.machine.definitions[name]
        if type != REAL:
            return is_whole(type) and self.machine.instance.count(type) > _FEW
        is_plain = function.parameters and function.body and is_constant(function.body)
        return self._is_long or name in self.drifting or not is_plain
