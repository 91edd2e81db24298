"""A machine on one network, with its settings: everything that is fixed before a run starts."""

from __future__ import annotations

import itertools
import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from .footprint import Footprints
from .machine import Machine
from .pruning import writing_only
from .source import NOWHERE, InputError, Span
from .syntax import Expression
from .types import BOOL, UNIT, Enum, Kind, ListOf, Location, Record, SetOf, Type, Value, is_numbered, rank

MAX_ELEMENTS = 2_000_000  # of a set that is listed, and of a network
MAX_LINKS = 8_000_000


@dataclass
class UnitFamily:
    name: str
    first: int
    indices: list[tuple[int, ...]]


@dataclass
class Instance:
    """`given` holds values that a network or a setting puts in place of the declared first values."""

    machine: Machine
    network: str = ""
    families: list[UnitFamily] = field(default_factory=list)
    extents: dict[Type, range] = field(default_factory=dict)
    given: dict[str, dict[tuple[Value, ...], Value]] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    number_type: str | None = None  # "float32" or "float64", if the network comes from a file that computes so
    origin: object = field(default=None, repr=False)  # what it takes to write new weights back into that file

    def __post_init__(self) -> None:
        self.footprints = Footprints(self.machine)

    @property
    def unit_count(self) -> int:
        return len(self.extents.get(UNIT, ()))

    def extent(self, type: Type) -> range:
        return range(len(type.members)) if isinstance(type, Enum) else self.extents[type]

    def count(self, type: Type) -> float:
        """How many values the type has; infinite also when there are far too many to list."""
        match type:
            case Record():
                return math.prod(self.count(field) for _, field in type.fields)
            case SetOf():
                return 2 ** self.count(type.element) if self.count(type.element) < 64 else math.inf
            case ListOf(length=length) if length and self.extent(length).stop < 64:
                return sum(self.count(type.element) ** size for size in self.extent(length))
        if is_numbered(type):
            return max(0, self.extent(type).stop - self.extent(type).start)
        return 2 if type == BOOL else math.inf

    def members(self, type: Type) -> Sequence[Value]:
        """The values of a finite type, in order."""
        check_size(self.count(type), f"`{type}`")
        match type:
            case Record():
                return list(itertools.product(*(self.members(field) for _, field in type.fields)))
            case SetOf():
                members = self.members(type.element)
                subsets = (itertools.combinations(members, size) for size in range(len(members) + 1))
                return sorted(map(frozenset, itertools.chain.from_iterable(subsets)), key=rank)
            case ListOf(length=length) if length:
                lists = (itertools.product(self.members(type.element), repeat=size) for size in self.extent(length))
                return sorted(itertools.chain.from_iterable(lists), key=rank)
        return (False, True) if type == BOOL else self.extent(type)

    def arguments(self, name: str) -> list[tuple[Value, ...]]:
        """Those of all the locations of a function that has finitely many."""
        members = [self.members(parameter.type) for parameter in self.machine.definitions[name].parameters]
        check_size(math.prod(map(len, members)), f"`{name}`")
        return list(itertools.product(*members))

    def seen_by(self, *expressions: Expression, functions: Iterable[str] = ()) -> Instance:
        """Without the updates that cannot matter to these, and without assertions. No run ends sooner for that."""
        machine = self.machine
        reads = self.footprints.of(*expressions, *filter(None, [machine.boundary])).reads
        return replace(self, machine=writing_only(machine, self.footprints.influences([*reads, *functions])))

    def contains(self, type: Type, value: Value) -> bool:
        """Whether a well-typed value lies within the ranges that the type declares."""
        if isinstance(type, ListOf) and type.length and len(value) not in self.extent(type.length):
            return False
        if isinstance(type, SetOf | ListOf):
            return all(self.contains(type.element, element) for element in value)
        return not is_numbered(type) or self.extent(type).start <= value < self.extent(type).stop

    def family_of(self, unit: int) -> UnitFamily:
        return self.families[bisect_right(self.families, unit, key=lambda family: family.first) - 1]

    def indices(self, unit: int) -> tuple[int, ...]:
        family = self.family_of(unit)
        return family.indices[unit - family.first]

    def show(self, value: Value, type: Type) -> str:
        """A value as a spec would write it."""
        if value is None or isinstance(value, bool):
            return {None: "undef", True: "true", False: "false"}[value]
        match type:
            case Enum():
                return type.members[value]
            case Kind():
                indices = ",".join(map(str, self.indices(value)))
                return self.family_of(value).name + (f"[{indices}]" if indices else "")
            case Record():
                fields = (
                    f"{name} = {self.show(part, of)}" for (name, of), part in zip(type.fields, value, strict=True)
                )
                return f"{type.name}({', '.join(fields)})"
            case SetOf():
                return "{" + ", ".join(self.show(element, type.element) for element in sorted(value, key=rank)) + "}"
            case ListOf():
                return "[" + ", ".join(self.show(element, type.element) for element in value) + "]"
        return show_number(value)

    def show_location(self, location: Location) -> str:
        name, arguments = location
        parameters = self.machine.definitions[name].parameters
        shown = (self.show(value, parameter.type) for value, parameter in zip(arguments, parameters, strict=True))
        return f"{name}({', '.join(shown)})" if arguments else name


def check_size(size: float, what: str, span: Span = NOWHERE) -> None:
    if size > MAX_ELEMENTS:
        message = f"{what} has more than the limit of {MAX_ELEMENTS:,} elements to go through"
        raise InputError(message, span, "choose smaller sizes")


def check_links(count: int, span: Span = NOWHERE) -> None:
    if count > MAX_LINKS:
        raise InputError(f"the network has more than the limit of {MAX_LINKS:,} links", span, "choose smaller sizes")


def show_number(number: Value) -> str:
    """Floats in full, as a last digit can decide a comparison; long exact numbers rounded, and marked so."""
    if isinstance(number, float):
        return repr(number).removesuffix(".0")
    if not isinstance(number, int | Fraction):
        return str(number)
    if abs(number.numerator) < 10**18 and number.denominator == 1:
        return str(number)
    from decimal import Decimal

    decimal = Decimal(number.numerator) / Decimal(number.denominator)
    if abs(decimal) < 10**9 and 10**12 % number.denominator == 0:
        return f"{decimal:f}"
    return str(number) if max(abs(number.numerator), number.denominator) < 10**6 else f"≈{decimal:.9g}"
