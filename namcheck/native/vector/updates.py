"""Applying a step's updates on lanes, with the checks that they neither clash nor are lost."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from ...asm.instance import Instance
from ...asm.syntax import Mode
from ...asm.types import BOOL, REAL, Value
from .operators import Operators, Yielded, equal, reduced, select, whole_sum
from .tables import Table
from .tape import Tape, check_range
from .values import Array, Expr, NotVectorised, apart, distinct, is_uniform, settled, take, within

_MAX_ROUNDS = 16
_LAZY = 24  # operations in a value that is computed anew wherever it is read

State = Mapping[str, Table]


class Update(NamedTuple):
    function: str
    keys: Array
    guard: Value
    value: Value
    mode: Mode
    lanes: Array = None  # those of the `seq` that it stands in


def applied(instance: Instance, operators: Operators, tape: Tape, state: State, updates: list[Update]) -> State:
    groups: dict[str, list[Update]] = defaultdict(list)
    for update in updates:
        groups[update.function].append(update)
    return {**state, **{name: _Step(instance, operators, tape, state[name], its).table for name, its in groups.items()}}


class _Step:
    def __init__(self, instance: Instance, operators: Operators, tape: Tape, old: Table, updates: list[Update]) -> None:
        self.operators, self.tape, self.old, self.table = operators, tape, old, old
        self.type = instance.machine.definitions[updates[0].function].type
        sums = [it for it in updates if it.mode is Mode.ACCUMULATE]
        assignments = [it for it in updates if it.mode is not Mode.ACCUMULATE]
        keys = np.concatenate([it.keys for it in assignments]) if assignments else np.zeros(0, int)
        if sums and assignments and any(np.isin(it.keys, keys).any() for it in sums):
            raise NotVectorised("a location may be both assigned and accumulated")
        if len(distinct(keys)) < len(keys):
            assignments = self._reconciled(assignments)
        for it in assignments:
            apart(len(it.keys), partial(self._assign, it))
        for it in sums:
            keys = distinct(it.keys)
            apart(
                len(keys),
                partial(self._accumulate, it, keys, None if keys is it.keys else np.searchsorted(keys, it.keys)),
            )

    def _write(self, keys: Array, value: Value) -> None:
        if type(value) in (float, np.ndarray):
            check_range(value)
        if type(value) is Expr and (value.size > _LAZY or self.type == BOOL):  # a check may come to settle a flag
            value = self.tape.stored(value)
        self.table = self.table.written(keys, value)

    def _assign(self, update: Update, lanes: Array | None) -> None:
        keys, value = update.keys if lanes is None else update.keys[lanes], within(update.value, lanes)
        if update.guard is not True:
            value = select(self.tape, within(update.guard, lanes), value, self.old.read(settled(keys)))
        self._write(keys, value)

    def _accumulate(self, update: Update, keys: Array, owners: Array | None, lanes: Array | None) -> None:
        part = Yielded(np.arange(len(keys)) if owners is None else owners, update.guard, update.value)
        if lanes is not None:
            places = np.full(len(keys), -1)
            places[lanes] = np.arange(len(lanes))
            kept, keys = np.flatnonzero(places[part.owners] >= 0), keys[lanes]
            part = Yielded(places[part.owners[kept]], take(part.guard, kept), take(part.value, kept))
        if (start := self.table.read(settled(keys))) is None:
            raise NotVectorised("a sum is undef")
        if self.type == REAL:
            total = reduced(self.tape, len(keys), "+", start, [part])
        else:
            total = whole_sum(self.tape, len(keys), start, [part])
            self.tape.check(self.operators.compute(self.tape, len(keys), "within", self.type, [total]))
        self._write(keys, total)

    def _reconciled(self, updates: list[Update]) -> list[Update]:
        """One update for each location."""
        tape, merged = self.tape, Table(lambda _: (False, False, None))  # whether assigned, whether increased, value

        def meet(update: Update, lanes: Array | None) -> None:
            nonlocal merged
            keys = update.keys if lanes is None else update.keys[lanes]
            guard, value = within((update.guard, update.value), lanes)
            assigned, increased, old = merged.read(settled(keys))
            increases = update.mode is Mode.INCREMENT and guard
            if assigned is not False:
                differs = tape.apply("not", equal(tape, len(keys), old, value))
                tape.check(tape.apply("not", tape.apply("both", tape.apply("both", assigned, guard), differs)))
                tape.check(tape.apply("not", tape.apply("both", increased, increases)))
                value = select(tape, guard, value, old)
            if assigned is True and increases is False:
                return
            merged = merged.written(
                keys, (tape.apply("either", assigned, guard), tape.apply("either", increased, increases), value)
            )

        for update in updates:
            for round in self._rounds(update):
                apart(len(round.keys), partial(meet, round))
        return [
            updates[0]._replace(keys=keys, guard=guard, value=value) for keys, (guard, _, value) in merged.entries()
        ]

    def _rounds(self, update: Update) -> Iterator[Update]:
        """In each the keys are distinct, unless it has only to agree with what is surely assigned already."""
        if update.mode is Mode.ASSIGN and is_uniform(update.value):
            keys = distinct(update.keys)
            guards = Yielded(np.searchsorted(keys, update.keys), True, update.guard)
            guard = update.guard if is_uniform(update.guard) else reduced(self.tape, len(keys), "max", False, [guards])
            yield update._replace(keys=keys, guard=guard)
            return
        rest = np.arange(len(update.keys))
        for number in range(_MAX_ROUNDS):
            places = np.sort(np.unique(update.keys[rest], return_index=True)[1])
            if number and update.guard is True and update.mode is Mode.ASSIGN:
                places = np.arange(len(rest))
            guard, value = take((update.guard, update.value), rest[places])
            yield update._replace(keys=update.keys[rest[places]], guard=guard, value=value)
            if not len(rest := np.delete(rest, places)):
                return
        raise NotVectorised("many units may write one location, depending on data")
