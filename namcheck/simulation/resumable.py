"""A simulator whose state can be taken out and put back."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from ..asm.arithmetic import FLOATS
from ..asm.exact import Undecided
from ..asm.instance import MAX_ELEMENTS
from ..asm.machine import DYNAMIC, Role
from ..asm.syntax import Expression
from ..asm.types import Location, Value
from ..symbolic.tables import Written
from . import overflow
from .learner import Snapshot
from .simulator import Simulator


class Resumable(Simulator):
    @cached_property
    def read_at_first(self) -> set[str]:
        """The functions that first values read."""
        stored = self.machine.with_role(Role.STATIC, *DYNAMIC)
        return {name for it in stored for name in self.instance.footprints.of_definition(it.name).reads}

    def restore(self, start: Snapshot) -> None:
        self.prepare({})  # the settings may be new, and must meet the assumptions too
        for name, table in start.values.items():
            # At time 0 every arrival makes the first state afresh, from what the world says.
            if self.machine.definitions[name].role not in DYNAMIC or not start.time:
                self.world.at_start |= {(name, arguments): value for arguments, value in table.items()}
        self._draw_state()
        for slot in self._dynamic:
            signature = self.executor.signatures[slot]
            if table := start.values.get(signature.function.name, {}):
                written = {signature.key(arguments): value for arguments, value in table.items()}
                self.arrival[slot] = (
                    Written(self.arrival[slot], written) if signature.function.parameters else table[()]
                )
        self.time = start.time
        if self.time:
            self.prepare({})

    def snapshot(self) -> Snapshot:
        values: dict[str, dict[tuple[Value, ...], Value]] = {}
        for (name, arguments), value in self.world.at_start.items():
            if self.machine.definitions[name].role is not Role.MONITORED or name in self.read_at_first:
                values.setdefault(name, {})[arguments] = value
        for slot in self._dynamic if self.time else []:
            signature = self.executor.signatures[slot]
            if written := self._written(self.arrival, slot):
                table = values.setdefault(signature.function.name, {})
                table.update(zip(map(signature.arguments, written), written.values(), strict=True))
        return Snapshot(self.time, values)

    def completed(self, snapshot: Snapshot) -> Snapshot:
        """With the first values that were drawn, so that it does not rest on how a seed becomes numbers."""
        instance, values = self.instance, dict(snapshot.values)
        missing = {
            it.name: [at for at in instance.arguments(it.name) if at not in values.get(it.name, ())]
            for it in self.machine.with_role(Role.STATIC, *DYNAMIC)
            if it.body is None or instance.footprints.of_definition(it.name).draws
            if len(values.get(it.name, ())) < math.prod(instance.count(p.type) for p in it.parameters) <= MAX_ELEMENTS
        }
        if missing:
            first = Resumable(instance, self.arithmetic, self.world.seed)
            fixed = {
                name: table for name, table in values.items() if self.machine.definitions[name].role not in DYNAMIC
            }
            first.restore(Snapshot(0, fixed))
            for name, locations in missing.items():
                values[name] = {at: first._read(first.arrival, (name, at)) for at in locations} | dict(
                    values.get(name, {})
                )
        return replace(snapshot, values=values)

    def values(self, expressions: Sequence[Expression], first_row: dict[Location, Value] | None = None) -> list[Value]:
        """Before the environment's move."""
        with self.aside(), self.within_arithmetic():
            if expressions and not self.arrival:
                self.prepare(first_row or {})
            return [self.value(expression, before_move=True) for expression in expressions]

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What happens in here is undone."""
        mine, worlds = dict(vars(self)), dict(vars(self.world))
        self.arrival, self.waiting = list(self.arrival), dict(self.waiting)
        self.world.at_start = dict(self.world.at_start)
        try:
            yield
        finally:
            # The solver of assumptions is dear to make, but it remembers what it chose at time 0.
            vars(self).update(mine, _assumptions=self._assumptions if mine["time"] else None)
            vars(self.world).update(worlds)

    @contextmanager
    def within_arithmetic(self, names: Sequence[str] = ()) -> Iterator[None]:
        """Halts where the numbers run out, and leaves the properties with these names unknown."""
        try:
            yield
        except Undecided as error:
            self.give_up(f"exact arithmetic stopped ({error})", "leave out --exact", names)
        except (OverflowError, ValueError) as error:
            if self.arithmetic is not FLOATS or not overflow.is_overflow(error):
                raise
            self.give_up("a value overflows float64", overflow.ADVICE, names)
