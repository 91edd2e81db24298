"""A compiled program at work on its heap."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...asm.types import BOOL, REAL, Type, Value
from ..cache import load
from .operators import plain
from .patterns import parts
from .program import Program, Row
from .source import Source
from .values import Array, Expr, Sets, spread, take

_NO_RESULTS = np.zeros((0, 0))
_PER_CHARACTER = 1.2e-4


class Position(NamedTuple):
    pattern: int
    time: int


class _Kernel:
    def __init__(self, program: Program, kinds: tuple[Row, ...], features: int) -> None:
        rows = {at: edges for at, edges in program.rows.items() if at[1] in kinds}
        batched = [its[0] for (_, kind), its in rows.items() if kind is Row.WITHIN_BATCH and len(its) == 1]
        source = Source(program, list(dict.fromkeys(it for its in rows.values() for it in its)), batched, features)
        routes, edges = np.zeros((len(program.patterns), len(Row), 3), int), list[tuple[int, int, int]]()
        for (pattern, kind), its in rows.items():
            end = program.patterns.index(its[-1].target or pattern)
            routes[program.patterns.index(pattern), kind] = len(edges), len(edges) + len(its), end
            edges += [(source.numbers[edge], edge.steps, source.together.get(edge, -1)) for edge in its]
        self.fixed = np.zeros(source.temporaries), source.table, routes, np.array(edges, int)
        self.run, self.length = load(source.text), len(source.text)


class Runner:
    def __init__(self, program: Program, time: int, features: int) -> None:
        self.program, self.features, self.heap = program, features, program.heap.filled()
        self.position = Position(program.patterns.index(program.entry.target or program.patterns[0]), time)

    @cached_property
    def _training(self) -> _Kernel:
        return _Kernel(self.program, (Row.WITHIN_BATCH, Row.ENDS_BATCH), self.features)

    @cached_property
    def _recall(self) -> _Kernel:
        return _Kernel(self.program, (Row.RECALL,), self.features)

    @property
    def compile_time(self) -> float:
        """Of the kernel that trains: a rough guess in seconds, made before it is compiled."""
        return _PER_CHARACTER * self._training.length

    def train(self, data: list[Array], order: Array, batch: int) -> tuple[int, float]:
        """How many rows were taken before the batch in which a check fails, and the sum of their losses."""
        kinds = np.full(len(order), Row.WITHIN_BATCH, np.uint8)
        kinds[batch - 1 :: batch] = kinds[-1] = Row.ENDS_BATCH
        self.heap[self.program.loss] = 0
        heap, position, done = self.heap.copy(), self.position, len(order)
        # A row changes the state in place, so the way back to one that fails is from the start.
        while (taken := self._rows(self._training, data, order[:done], kinds)) < done:
            self.heap[:], self.position, done = heap, position, taken - taken % batch
        return done, float(self.heap[self.program.loss])

    def _rows(
        self, kernel: _Kernel, data: list[Array], order: Array, kinds: Array, results: Array = _NO_RESULTS
    ) -> int:
        done, *position = kernel.run(self.heap, *kernel.fixed, *data, order, kinds, results, *self.position)
        self.position = Position(*position)
        return int(done)

    def predict(self, data: list[Array]) -> tuple[Array, float] | None:
        """None if a check fails. The state stays as it is."""
        heap, position, rows = self.heap, self.position, len(data[0])
        self.heap, results = heap.copy(), np.zeros((rows, len(self.program.prediction)))
        self.heap[self.program.loss] = 0
        try:
            done = self._rows(self._recall, data, np.arange(rows), np.full(rows, Row.RECALL, np.uint8), results)
            return (results, float(self.heap[self.program.loss])) if done == rows else None
        finally:
            self.heap, self.position = heap, position

    def values(self, name: str) -> Iterator[tuple[tuple[Value, ...], Value]]:
        """The locations of a function that the present state holds, with their values."""
        program = self.program
        for keys, value in program.patterns[self.position.pattern].known[name].entries():
            yield from zip(self._arguments(name, keys), self._plain(value, program.types[name], len(keys)), strict=True)

    def _arguments(self, name: str, keys: Array) -> Iterable[tuple[Value, ...]]:
        arguments = [spread(it, len(keys)).tolist() for it in self.program.machine.keys(name).arguments(keys)]
        return zip(*arguments, strict=True) if arguments else [()]

    def _plain(self, value: Value, its: Type, count: int) -> Sequence[Any]:
        if type(value) is tuple:
            return list(zip(*(self._plain(*part, count) for part in parts(value, its)), strict=True)) or [()] * count
        if type(value) is Sets:
            return [plain(take(value, np.array([lane]))) for lane in range(count)]
        if value is None or type(value) is frozenset:
            return [value] * count
        numbers = spread(self.heap[spread(value.arguments[0], count)] if type(value) is Expr else value, count)
        return list(numbers.astype(float if its == REAL else bool if its == BOOL else int).tolist())

    def dropped(self) -> list[str]:
        """The functions with locations that are written and not kept."""
        return [name for name in self.program.types if any(map(len, self._unkept(name)))]

    def outdated(self, name: str) -> set[tuple[Value, ...]]:
        """Those locations of one function."""
        return {at for keys in self._unkept(name) if len(keys) for at in self._arguments(name, keys)}

    def _unkept(self, name: str) -> Iterator[Array]:
        known = self.program.patterns[self.position.pattern].known[name]
        return (keys[~known.has(keys)] for edge in self.program.edges for keys, _ in edge.end[name].entries())
