"""A network that is listed unit by unit, where a declaration would give patterns."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ..asm.instance import Instance, UnitFamily, check_links, check_size
from ..asm.machine import STORED, TOPOLOGY, Definition, NetworkPlan, Role, Wiring
from ..asm.source import NOWHERE, InputError, suggest
from ..asm.types import BOOL, REAL, UNIT, Enum, Kind, Value, is_whole

if TYPE_CHECKING:
    from .circuit import Circuit

_LISTED = "<listed>"


class Checked(tuple[Value, ...]):
    """A list that namcheck has built, and so is known to have its function's type."""


class Imported(NamedTuple):
    circuit: Circuit
    holders: dict[int, int]


@dataclass
class Units:
    """Units are numbered as they are added. `values` has first values, with the members of enums by name."""

    number_type: str | None = None
    families: list[tuple[str, UnitFamily]] = field(default_factory=list)  # each with its kind
    links: list[tuple[int, int]] = field(default_factory=list)
    owners: dict[int, int] = field(default_factory=dict)
    inputs: dict[int, int | None] = field(default_factory=dict)  # the feature that each reads; None for a bias
    features: int = 0
    outputs: list[int] = field(default_factory=list)
    reserve: list[int] = field(default_factory=list)
    values: dict[str, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))
    is_lenient: bool = False  # whether `values` may also hold what a spec has no use for, such as a drawing's colours
    holders: dict[int, int] = field(default_factory=dict)  # the unit that owns each trained parameter of a circuit
    circuit: Circuit | None = None
    count: int = 0

    def add(self, name: str, kind: str, indices: list[tuple[int, ...]]) -> range:
        if indices:
            self.families.append((kind, UnitFamily(name, self.count, indices)))
        self.count += len(indices)
        check_size(self.count, "the network")
        return range(self.count - len(indices), self.count)

    def install(self, instance: Instance) -> None:
        check_links(len(self.links))
        numbers = self._number(instance)
        if not instance.machine.definitions.keys() >= set(TOPOLOGY):
            raise InputError("the spec has no topology for a network to fill", hint="add `use topology`")
        sources, destinations = defaultdict(list), defaultdict(list)
        for sender, receiver in self.links:
            sources[numbers[receiver],].append(numbers[sender])
            destinations[numbers[sender],].append(numbers[receiver])
        given: dict[str, dict[tuple[Value, ...], Value]] = {
            "source": {at: frozenset(units) for at, units in sources.items()},
            "dest": {at: frozenset(units) for at, units in destinations.items()},
            "share": {(numbers[unit],): numbers[owner] for unit, owner in self.owners.items()},
            "inputUnits": {(): frozenset(numbers[unit] for unit in self.inputs)},
            "feature": {(numbers[unit],): feature for unit, feature in self.inputs.items() if feature is not None},
            "features": {(): self.features},
            "outputUnits": {(): frozenset(numbers[unit] for unit in self.outputs)},
            "position": {(numbers[unit],): position for position, unit in enumerate(self.outputs)},
            "reserve": {(): frozenset(numbers[unit] for unit in self.reserve)} if self.reserve else {},
        }
        for name, values in self.values.items():
            function = instance.machine.definitions.get(name)
            if not function or not is_of_units(function):
                hint = suggest(name, [it.name for it in instance.machine.definitions.values() if is_of_units(it)])
                if self.is_lenient and not hint:
                    continue
                message = f"the network sets `{name}`, which is no static or controlled function of a unit in this spec"
                raise InputError(message, hint=hint)
            given[name] = {(numbers[u],): _value(instance, function, numbers[u], it) for u, it in values.items()}
        instance.given |= {name: values for name, values in given.items() if values}
        instance.number_type = self.number_type
        if self.circuit and self.circuit.origin:
            instance.origin = Imported(self.circuit, {it: numbers[unit] for it, unit in self.holders.items()})
        # A proof for all networks must leave these functions free, as it does those that a declaration sets.
        wirings = tuple(Wiring(":=", (), function=name) for name in given)
        instance.machine.networks[_LISTED] = NetworkPlan(_LISTED, (), {}, False, wirings, NOWHERE)

    def _number(self, instance: Instance) -> list[int]:
        """Kind by kind, so that a kind is a range."""
        kinds = [kind.name for kind in instance.machine.kinds]
        for name, _ in self.families:
            if name not in kinds:
                hint = suggest(name, kinds, f"its kinds are: {', '.join(kinds) or 'none'}")
                raise InputError(f"the network has units of the kind `{name}`, which the spec lacks", hint=hint)
        numbers, count = [0] * self.count, 0
        for kind in kinds:
            first = count
            for family in (family for its, family in self.families if its == kind):
                size = len(family.indices)
                instance.families.append(UnitFamily(family.name, count, family.indices))
                numbers[family.first : family.first + size] = range(count, count + size)
                count += size
            instance.extents[Kind(kind)] = range(first, count)
        instance.extents[UNIT] = range(count)
        return numbers


def is_of_units(function: Definition) -> bool:
    """Whether a network can give the function a first value for each unit."""
    is_stored = function.role in STORED and function.role not in (Role.MONITORED, Role.GHOST)
    return is_stored and [type(it.type) for it in function.parameters] == [Kind] and function.name not in TOPOLOGY


def _value(instance: Instance, function: Definition, unit: int, value: Any) -> Value:
    wanted = function.type
    if isinstance(wanted, Enum):
        fits, value = value in wanted.members, wanted.members.index(value) if value in wanted.members else value
    elif wanted == REAL:
        fits = type(value) in (int, Fraction) or (type(value) is float and value - value == 0)
    elif wanted == BOOL or is_whole(wanted):
        fits = type(value) is (bool if wanted == BOOL else int) and instance.contains(wanted, value)
    else:
        fits = isinstance(value, Checked)
    if not fits or unit not in instance.extent(function.parameters[0].type):
        hint = f"it is declared as {function.name}({function.parameters[0].type}): {wanted}"
        location = instance.show_location((function.name, (unit,)))
        raise InputError(f"the network cannot set {location} to {value!r}", hint=hint)
    return tuple(value) if isinstance(value, Checked) else value
