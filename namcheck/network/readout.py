"""Reading a network's links and values out of a state, for export."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from ..asm.arithmetic import FLOATS
from ..asm.evaluator import Evaluator, IllDefined, State
from ..asm.instance import Instance
from ..asm.machine import TOPOLOGY, Definition
from ..asm.source import InputError
from ..asm.types import BOOL, REAL, UNIT, Enum, Value, is_whole
from .instantiate import NothingFree
from .units import is_of_units

Values: TypeAlias = Mapping[str, Mapping[tuple[Value, ...], Value]]  # the locations that have left their first values


def is_attribute(function: Definition) -> bool:
    """Whether it gives each unit a number, a truth value or a member of an enum, as a graph's nodes can hold."""
    is_plain = function.type in (REAL, BOOL) or is_whole(function.type) or isinstance(function.type, Enum)
    # The kernel's outputs are what the last pass left behind, and no part of the network.
    return is_of_units(function) and is_plain and function.name not in ("output", "outputBack")


def is_exported(function: Definition) -> bool:
    return is_attribute(function) or function.name in TOPOLOGY


class Readout:
    def __init__(self, instance: Instance, values: Values) -> None:
        if not instance.unit_count or not instance.machine.definitions.keys() >= set(TOPOLOGY):
            raise InputError("the spec has no network to export")
        self.instance, self.values = instance, values
        self.evaluator = Evaluator(instance, FLOATS, NothingFree())
        self.kinds = [kind.name for kind in instance.machine.kinds for _ in instance.extent(kind)]

    def get(self, name: str, *arguments: int) -> Value:
        """None also where the value is free or still to be drawn. The members of enums come by name."""
        function = self.instance.machine.definitions.get(name)
        for known in (self.values.get(name, {}), self.instance.given.get(name, {})):
            if arguments in known:
                value = known[arguments]
                break
        else:
            try:
                value = self.evaluator.read((name, arguments), State()) if function else None
            except (InputError, IllDefined):
                return None
        is_member = function and isinstance(function.type, Enum) and value is not None
        return self.instance.show(value, function.type) if function and is_member else value

    def name(self, unit: int) -> str:
        return self.instance.show(unit, UNIT)
