"""The rows of a log, sorted into what the spec is given and what it is held against."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..asm.machine import Definition, Role
from ..asm.source import InputError
from ..asm.types import BOOL, Location, Value
from .causes import Causes
from .files import BLANK, Log, located
from .layout import Layout
from .values import brief

ENDS_BATCH = "endsBatch"
_COUNTERS = ("step", "row", "epoch")  # columns that only number the rows


@dataclass
class Row:
    number: int
    line: int | None
    where: str
    inputs: dict[Location, Value] = field(default_factory=dict)
    observed: dict[Location, Value] = field(default_factory=dict)
    ends_batch: bool | None = None


class RowReader:
    """`by_example` tells whether a row is a training example, or a step."""

    def __init__(self, log: Log, layout: Layout, causes: Causes) -> None:
        self.log, self.layout, self.causes = log, layout, causes
        self.columns: dict[str, Definition] = {}
        for number, (line, cells) in enumerate(log.rows, 1):
            for title in () if cells.keys() <= self.columns.keys() else cells:
                is_own = title.lower() in _COUNTERS or title == ENDS_BATCH
                if not layout.is_ignored(title) and (title in layout.functions or not is_own):
                    try:
                        self.columns[title] = layout.function(title)
                    except InputError as error:
                        raise located(error, self._where(number, line)) from None
        self.names = {function.name for function in self.columns.values()}
        training = layout.instance.machine.training
        self.by_example = training.get("features") in self.names and training.get("request") not in self.names
        self._inputs = {title for title, function in self.columns.items() if self._is_input(function)}

    @property
    def observed_columns(self) -> dict[str, Definition]:
        return {title: function for title, function in self.columns.items() if title not in self._inputs}

    @property
    def counters(self) -> list[str]:
        """The columns that number the steps or examples."""
        return [it for it in self.log.rows[0][1] if it.lower() in ("step", "row") and it not in self.columns]

    def _is_input(self, function: Definition) -> bool:
        if function.name in self.causes.from_environment:
            return self.causes.is_demand(function)
        return function.role is Role.MONITORED

    def _where(self, number: int, line: int | None) -> str:
        return f"row {number} of {self.log.name}" + (f" (line {line})" if line not in (None, number) else "")

    def rows(self, start: int, stop: int) -> Iterator[Row]:
        needed = {self.columns[title].name for title in self._inputs if self.columns[title].role is Role.MONITORED}
        needed -= self.causes.from_environment
        most, first = 0, max(0, start - 1)  # the row before tells how many inputs are due
        for number, (line, cells) in enumerate(self.log.rows[first:stop], first + 1):
            row = Row(number, line, self._where(number, line))
            for title, data in cells.items():
                try:
                    self._sort(row, title, data)
                except InputError as error:
                    raise located(error, f"{row.where}, {brief(title)}") from None
            given = [name for name, _ in row.inputs if name in needed]
            most = max(most, len(given))
            if len(given) < most or not needed.issubset(given):
                missing = f"`{min(needed - set(given))}`" if needed - set(given) else "an input that earlier rows have"
                raise InputError(f"{row.where} has no value for {missing}", hint="give every input in every row")
            if number > start:
                yield row

    def _sort(self, row: Row, title: str, data: Any) -> None:
        values = self.layout.values
        if title not in self.columns:
            if title == ENDS_BATCH and not self.layout.is_ignored(title):
                row.ends_batch = values.as_input(values.observed("" if data is BLANK else data, BOOL), BOOL)
            return
        function = self.columns[title]
        is_input, may_be_undef = title in self._inputs, function.role is Role.INTERACTION
        if data is BLANK and not (is_input and may_be_undef):
            if is_input and function.name not in self.causes.from_environment:
                raise InputError("the cell is empty", hint="fill it in, or remove the row")
            return
        found = self.layout.entry(title, None if data is BLANK else data).values
        if not (row.inputs if is_input else row.observed).keys().isdisjoint(found):
            raise InputError("another column gives this value too", hint="remove one")
        if not is_input:
            row.observed |= found
            return
        for location, value in found.items():
            row.inputs[location] = None if value is None and may_be_undef else values.as_input(value, function.type)
