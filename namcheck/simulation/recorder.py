"""The table of a simulation: what is watched, and its values as Python's own."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..asm.arithmetic import lowest_terms
from ..asm.exact import Real
from ..asm.instance import Instance
from ..asm.machine import Role
from ..asm.syntax import Expression
from ..asm.types import BOOL, ListOf, Location, Type, Value, is_number

_MAX_DEFAULT_COLUMNS = 1000  # for one function


class Recorder:
    def __init__(self, instance: Instance, leading: list[str], watched: dict[str, Expression]) -> None:
        self.instance, self.watched = instance, watched
        self.expressions = list(watched.values())
        self.columns = [*leading, *watched]
        self.rows: list[list[Any]] = []

    def record(self, leading: Sequence[Value], values: Sequence[Value]) -> None:
        """`values` are those of `expressions`."""
        plain = (self._plain(value, it.type) for value, it in zip(values, self.expressions, strict=True))
        self.rows.append([*map(plain_number, leading), *plain])

    def _plain(self, value: Value, type: Type) -> Any:
        """Numbers, truth values and lists as they are; the rest as a spec would write it."""
        if value is None or type == BOOL or is_number(type):
            return plain_number(value)
        if isinstance(type, ListOf):
            return [self._plain(item, type.element) for item in value]
        return self.instance.show(value, type)


def plain_number(value: Value) -> Any:
    return float(value) if isinstance(value, Real) else lowest_terms(value)


def default_watch(instance: Instance, inputs: Iterable[Location]) -> list[str]:
    """The inputs, and then the state; of a machine that works in passes, only its mode and what goes in and out."""
    machine, given = instance.machine, list(map(instance.show_location, inputs))
    if machine.boundary:
        parts = (machine.training[part] for part in ("request", "prediction", "watch") if part in machine.training)
        return [*given, *instance.footprints.of(machine.boundary).reads, *parts]
    return given + [
        function.name
        for function in machine.with_role(Role.CONTROLLED, Role.INTERACTION)
        if math.prod(instance.count(parameter.type) for parameter in function.parameters) <= _MAX_DEFAULT_COLUMNS
    ]
