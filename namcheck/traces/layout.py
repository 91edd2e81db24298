"""Which locations a name in a trace or a log stands for, and where each stands in an array."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from shlex import quote
from typing import Any, NamedTuple, TypeAlias

from ..asm.instance import Instance, UnitFamily, check_size
from ..asm.machine import STORED, Definition, Role
from ..asm.source import InputError, counted, suggest
from ..asm.syntax import Apply, Literal
from ..asm.types import Kind, Location, Type, Value, is_finite
from ..simulation.inputs import in_any_case
from .files import is_ignored
from .values import UNREAD, Values, brief, plain

# The locations of an array, in its shape. None is a place without a unit, such as the diagonal of `full(n)`.
Grid: TypeAlias = "Location | list[Grid] | None"

_PARTS = ("prediction", "loss")  # of `training`: these words can stand for the functions that it names
_FAMILY = re.compile(r"\(\s*(\w+)\s*(?:\[([0-9]{1,9}(?:\s*,\s*[0-9]{1,9})*)\])?\s*\)")


class Entry(NamedTuple):
    """The values that one name holds, as they were observed."""

    function: Definition
    values: dict[Location, Value]


class Layout:
    def __init__(self, values: Values, ignored: Collection[str] = ()) -> None:
        self.values, self.setup, self.instance, self.ignored = values, values.setup, values.instance, ignored
        machine = self.instance.machine
        self.functions = {part: machine.definitions[name] for part, name in machine.training.items() if part in _PARTS}
        self.functions |= {function.name: function for function in machine.with_role(*STORED, Role.DERIVED)}
        self._grids: dict[str, Grid] = {}
        self._named: dict[str, Definition] = {}

    def is_ignored(self, title: str) -> bool:
        return is_ignored(title, self.ignored)

    def function(self, title: str) -> Definition:
        if title not in self._named:
            name = title.partition("(")[0].strip()
            if not (known := in_any_case(name, self.functions)):
                hint = f"{suggest(name, self.functions, 'rename it,')} or leave it out with --ignore {quote(name)}"
                raise InputError(f"the spec has no function {brief(name)}", hint=hint)
            footprint = self.instance.footprints.of_definition(self.functions[known].name)
            if self.functions[known].role is Role.DERIVED and (footprint.draws or footprint.primes):
                raise InputError(f"`{known}` has a prime or a `random()`, so it has no one value in a state")
            self._named[title] = self.functions[known]
        return self._named[title]

    def entry(self, title: str, data: Any) -> Entry:
        function = self.function(title)
        observed, type = self.values.observed, function.type
        if not function.parameters and "(" not in title:  # most columns of a long log
            return Entry(function, {} if data == UNREAD else {(function.name, ()): observed(data, type)})
        return Entry(function, {at: observed(it, type) for at, it in self._places(title, data) if it != UNREAD})

    def _places(self, title: str, data: Any) -> Iterator[tuple[Location, Any]]:
        function = self.function(title)
        if "(" in title or isinstance(data, list):
            if title not in self._grids:
                self._grids[title] = self._grid(function, title)
            yield from _paired(self._grids[title], data, title)
        elif not isinstance(data, dict) or not isinstance(pairs := data.get("#map", []), list):
            hint = f"give an array or an object, or name one location, as in `{function.name}(...)`"
            raise InputError(f"`{function.name}` has parameters, but {brief(data)} is one value", hint=hint)
        elif "#map" in data:
            yield from (self._pair(function, pair) for pair in pairs)
        else:
            for arguments, part in data.items():
                yield from self._places(f"{function.name}({arguments})", part)

    def _pair(self, function: Definition, pair: Any) -> tuple[Location, Any]:
        types = [parameter.type for parameter in function.parameters]
        match pair:
            case [key, value] if len(types) == 1:
                parts = [key]
            case [{"#tup": list(parts)} | list(parts), value] if len(parts) == len(types):
                pass
            case _:
                raise InputError(f"{brief(pair)} is not a pair of {counted(len(types), 'argument')} and a value")
        arguments = (
            self.values.as_input(self.values.observed(it, of), of) for it, of in zip(parts, types, strict=True)
        )
        return (function.name, tuple(arguments)), value

    def _grid(self, function: Definition, title: str) -> Grid:
        _, bracket, rest = title.partition("(")
        if not bracket:
            return self._whole(function)
        if (named := _FAMILY.fullmatch(bracket + rest)) and (family := self._families(function).get(named[1])):
            prefix = tuple(map(int, named[2].split(","))) if named[2] else ()
            if grid := _family_grid(function.name, family, prefix):
                return grid
        return self.setup.location(function.name + bracket + rest)

    def _whole(self, function: Definition, given: tuple[Value, ...] = ()) -> Grid:
        types = [parameter.type for parameter in function.parameters]
        if not given:
            if not all(map(is_finite, types)):
                raise InputError(f"`{function.name}` has infinitely many locations", hint="name each one that is meant")
            check_size(math.prod(map(self.instance.count, types)), f"`{function.name}`")
        if len(given) == len(types):
            return function.name, given
        return [self._whole(function, (*given, member)) for member in self.instance.members(types[len(given)])]

    def _families(self, function: Definition) -> dict[str, UnitFamily]:
        """Those that a function of one unit takes."""
        types = [parameter.type for parameter in function.parameters]
        if len(types) != 1 or not isinstance(types[0], Kind):
            return {}
        return {
            it.name: it for it in self.instance.families if it.indices and self.instance.contains(types[0], it.first)
        }

    def arrays(self, function: Definition, read: Callable[[Location], Value]) -> Any:
        """A whole function as plain Python, in a form that `entry` reads."""
        if families := self._families(function):
            grids = {name: _family_grid(function.name, family, ()) for name, family in families.items()}
            return {name: self._filled(grid, read, function.type) for name, grid in grids.items()}
        return self._filled(self._whole(function), read, function.type)

    def _filled(self, grid: Grid, read: Callable[[Location], Value], type: Type) -> Any:
        if isinstance(grid, list):
            return [self._filled(part, read, type) for part in grid]
        return plain(self.instance, read(grid), type) if grid else 0


def reading(instance: Instance, location: Location) -> Apply:
    """An expression for the value at a location."""
    function = instance.machine.definitions[location[0]]
    arguments = (Literal(value, type=it.type) for value, it in zip(location[1], function.parameters, strict=True))
    return Apply(function.name, tuple(arguments), type=function.type)


def _family_grid(name: str, family: UnitFamily, prefix: tuple[int, ...]) -> Grid:
    units = enumerate(family.indices, family.first)
    return _nested([(at[len(prefix) :], (name, (unit,))) for unit, at in units if at[: len(prefix)] == prefix])


def _nested(places: Sequence[tuple[tuple[int, ...], Location]]) -> Grid:
    if not places or not places[0][0]:
        return places[0][1] if places else None
    groups: list[list[tuple[tuple[int, ...], Location]]] = [[] for _ in range(max(at[0] for at, _ in places) + 1)]
    for at, location in places:
        groups[at[0]].append((at[1:], location))
    parts = list(map(_nested, groups))
    rows = [part for part in parts if isinstance(part, list)]
    if any(None in row for row in rows):  # a matrix with gaps may have one at the end of a row too
        width = max(map(len, rows))
        for row in rows:
            row += [None] * (width - len(row))
    return parts


def _paired(grid: Grid, data: Any, title: str) -> list[tuple[Location, Any]]:
    pairs: list[tuple[Location, Any]] = []

    def pair(grid: Grid, data: Any, where: str) -> None:
        if not isinstance(grid, list):
            pairs.extend([(grid, data)] if grid else [])
        elif not isinstance(data, list) or len(data) != len(grid):
            due, found = _shape(grid), _shape(data)
            hint = "transpose it" if len(due) > 1 and due == found[::-1] else "its axes follow the indices, in order"
            if not where and "(" not in title:
                hint += '; units can also be given by family, as in {"synapse": ..., "bias": ...}'
            raise InputError(f"`{title}`{where} must have the shape {due}, not {found}", hint=hint)
        elif all(type(part) is tuple for part in grid):
            pairs.extend(zip(grid, data, strict=True))  # type: ignore[arg-type]
        else:
            for position, (part, item) in enumerate(zip(grid, data, strict=True)):
                pair(part, item, f"{where}[{position}]")

    pair(grid, data, "")
    return pairs


def _shape(array: Any) -> list[int]:
    return [len(array), *(_shape(array[0]) if array else ())] if isinstance(array, list) else []
