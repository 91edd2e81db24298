"""Monitored values from a table: a column for each location, and a row for each step."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ..asm.arithmetic import Arithmetic, lowest_terms
from ..asm.machine import Definition, Role
from ..asm.source import InputError, suggest
from ..asm.types import BOOL, REAL, Enum, Location, Type, Value, is_number
from ..spec import Setup
from .sheets import Row, Sheet

_TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def in_any_case(text: str, names: Collection[str]) -> str | None:
    """The one name that the text spells, letter case aside."""
    matches = [text] if text in names else [name for name in names if name.casefold() == text.casefold()]
    return matches[0] if len(matches) == 1 else None


def value_of(setup: Setup, text: str, type: Type) -> Value:
    """A truth value or an enum's member by its name, and anything else as a spec would write it."""
    if type != BOOL and not isinstance(type, Enum):
        return setup.constant(text, type)
    values = {name: number for number, name in enumerate(type.members)} if isinstance(type, Enum) else _TRUTHS
    if not (name := in_any_case(text, values)):
        raise InputError(f"`{text}` is not a `{type}`", hint=f"write one of: {', '.join(values)}")
    return values[name]


@dataclass
class InputReader:
    setup: Setup
    arithmetic: Arithmetic

    def rows(self, sheet: Sheet) -> Iterator[tuple[str, dict[Location, Value]]]:
        if not sheet.header:
            raise InputError(f"{sheet.name} has no header", hint="name a monitored value above each column")
        locations = [self._location(sheet, title) for title in sheet.header]
        if len(set(locations)) < len(locations):
            raise InputError(f"{sheet.name} has two columns for one value", hint="remove one")
        for row in sheet.rows:
            functions = (self.setup.instance.machine.definitions[name] for name, _ in locations)
            values = [self._cell(sheet, row, column, function) for column, function in enumerate(functions)]
            yield f"line {row.line} of {sheet.name}", dict(zip(locations, values, strict=True))

    def _location(self, sheet: Sheet, title: str) -> Location:
        names = [function.name for function in self.setup.instance.machine.with_role(Role.MONITORED, Role.INTERACTION)]
        name, bracket, arguments = title.partition("(")
        name = name.strip()
        if not (known := in_any_case(name, names)):
            hint = suggest(name, names, f"remove the column; the spec monitors: {', '.join(names) or 'nothing'}")
            raise InputError(f"the column `{title}` of {sheet.name} names no monitored function", hint=hint)
        try:
            return self.setup.location(known + bracket + arguments)
        except InputError as error:
            raise InputError(f"in the column `{title}` of {sheet.name}: {error.message}", hint=error.hint) from None

    def _cell(self, sheet: Sheet, row: Row, column: int, function: Definition) -> Value:
        text, type = row.cells[column], function.type
        if function.role is Role.INTERACTION and text in ("", "undef"):
            return None
        if not text:
            raise sheet.error(row, column, "the cell is empty", "fill it in, or remove the row")
        if is_number(type):
            number = lowest_terms(sheet.number(row, column))
            if type != REAL and not (isinstance(number, int) and self.setup.instance.contains(type, number)):
                raise sheet.error(row, column, f"`{text}` is not in `{type}`")
            return self.arithmetic.real(number) if type == REAL else number
        try:
            return value_of(self.setup, text, type)
        except InputError as error:
            raise sheet.error(row, column, error.message, error.hint) from None
