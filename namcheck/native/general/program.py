"""A machine as source for `words`: its procedures, its stored functions, and what the runtime's steps call.

What depends on the network lies in the memory, so one compiled program serves every network of a spec.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Hashable, Sequence
from textwrap import indent
from typing import NamedTuple

from ...asm import seeds
from ...asm.instance import MAX_ELEMENTS, Instance
from ...asm.machine import BUILT_IN, ENVIRONMENT, STORED, Definition, Role
from ...asm.syntax import Apply, Expression, Literal, Mode
from ...asm.types import (
    BOOL,
    INT,
    NOTHING,
    REAL,
    Kind,
    ListOf,
    Record,
    SetOf,
    Type,
    Value,
    is_finite,
    is_numbered,
    list_of,
    set_of,
)
from ...lowering.guarded import Block, Context, Procedure, Read
from ...lowering.lower import Lowering
from .library import Refusal
from .operators import Word, converted
from .procedures import Body, View
from .runtime import layout as L

ENTRIES = (
    *("arrive", "step", "run", "teach", "rewind", "evaluate"),
    *("undo", "interned", "lay_row", "row_cell", "hashed_cell"),
)
_MAX_ROW = 4096  # cells that are laid out ahead for a function of something other than units


class Query(NamedTuple):
    """An expression as the kernel evaluates it: the number of a procedure, with arguments."""

    number: int
    arguments: tuple[Value, ...]
    parameters: Record
    type: Type


class _Lowering(Lowering):
    def sample(self, function: Definition) -> Procedure:
        assert function.sample
        parameters = dict.fromkeys((it.name for it in function.parameters), True)
        footprint = self.footprints.of(function.sample)
        return self._procedure(function.name, parameters, function.sample, footprint, Context.ONLOOKER)

    def reading(self, function: Definition) -> Procedure:
        count = len(function.parameters)
        body = Block([Read(count, function.name, list(range(count)), False)], count)
        return Procedure(function.name, list(range(count)), body, [function.name], True, False, False, True)


def row_type(types: Sequence[Type]) -> Record:
    return Record("row", tuple(("", type) for type in types))


def is_compound(type: Type) -> bool:
    return isinstance(type, Record | SetOf | ListOf)


def scalar_word(value: Value, type: Type) -> int:
    """Raises `OverflowError` for a number that no word holds."""
    if value is None:
        return L.UNDEF
    word: int = struct.unpack("q", struct.pack("d", float(value) + 0.0))[0] if type == REAL else int(value)
    if word & L.MAGNITUDE >= L.INFINITY if type == REAL else abs(word) >= L.LIMIT:
        raise OverflowError
    return word


class Program:
    """The kernel can evaluate the `expressions`. `pool` says what to put at some addresses."""

    def __init__(self, instance: Instance, expressions: Sequence[Expression] = ()) -> None:
        machine = instance.machine
        self.instance, self.definitions = instance, machine.definitions
        self.lowering, self.size = _Lowering(machine, instance.footprints), L.FIXED
        self.properties = {name: self._reserve(L.PROPERTY) for name in dict.fromkeys([*BUILT_IN, *machine.properties])}
        self.slots = {function.name: self._reserve(L.SLOT) for function in machine.with_role(*STORED)}
        self.set_by_environment = instance.footprints.of_definition(ENVIRONMENT).writes
        self.pool: dict[Hashable, tuple[int, Callable[[], Value], Type]] = {}
        self.coded: list[Type] = []
        self._texts: list[str] = []
        self._functions: dict[Hashable, Word] = {}
        self._fetched = dict.fromkeys(self.set_by_environment)
        self._evaluated: dict[Expression | Definition, tuple[str, Query]] = {}
        for subject in dict.fromkeys(self._subject(expression)[0] for expression in expressions):
            self._offer(subject)
        self._write_entries()
        self.source = "\n".join(self._texts)

    def _reserve(self, words: int) -> int:
        self.size += words
        return self.size - words

    def _define(self, name: str, parameters: Sequence[str], *lines: str) -> None:
        self._texts.append(f"def {name}({', '.join(parameters)}):\n" + indent("\n".join(lines) or "pass", "    "))

    def parameter_types(self, name: str) -> list[Type]:
        return [parameter.type for parameter in self.definitions[name].parameters] if name else []

    # Constants

    def _pooled(self, key: Hashable, value: Callable[[], Value], type: Type) -> str:
        if key not in self.pool:
            self.pool[key] = self._reserve(1), value, type
        return f"M[{self.pool[key][0]}]"

    def constant(self, value: Value, type: Type) -> str:
        if value is not None and is_compound(type):
            return self._pooled((value, type), lambda: value, type)
        try:
            word = scalar_word(value, type)
        except OverflowError:
            raise Refusal("it has a number that is too large for 64 bits") from None
        return f"({word})" if word < 0 else str(word)

    def members(self, type: Type) -> str:
        if self.instance.count(type) > MAX_ELEMENTS:
            raise Refusal(f"`{type}` has too many values to list")
        return self._pooled(("members", type), lambda: frozenset(self.instance.members(type)), set_of(type))

    def indices(self) -> str:
        units = range(self.instance.unit_count)
        return self._pooled("indices", lambda: tuple(map(self.instance.indices, units)), list_of(list_of(INT)))

    def limits(self, type: Type) -> tuple[int, int]:
        """The ends of a range, as far as words reach."""
        extent = range(2) if type == BOOL else self.instance.extent(type)
        return min(max(extent.start, 1 - L.LIMIT), L.LIMIT - 1), max(min(extent.stop, L.LIMIT) - 1, 1 - L.LIMIT)

    def ends(self, type: Type) -> tuple[str, str]:
        extent = self.instance.extent(type)
        if extent.start >= L.LIMIT - 1 or extent.stop <= 2 - L.LIMIT:
            raise Refusal(f"`{type}` lies beyond 64 bits")
        low, high = self.limits(type)
        return self._pooled(("low", type), lambda: low, INT), self._pooled(("high", type), lambda: high, INT)

    def shape(self, type: Type) -> str:
        def described(of: Type) -> tuple[Value, Type]:
            if not isinstance(of, Record | SetOf | ListOf):
                return L.FLOAT if of == REAL else L.WHOLE, INT
            parts = [described(it) for it in ([it for _, it in of.fields] if isinstance(of, Record) else [of.element])]
            return tuple(value for value, _ in parts), row_type([its for _, its in parts])

        return self.constant(*described(type))

    def path(self, key: str, parts: Sequence[Word], *names: str) -> str:
        for text, type in parts:
            if type == REAL or is_compound(type):
                self.coded += [] if type in self.coded else [type]
                text = f"code({self.coded.index(type)}, {text})"
            key = f"extended({key}, {text})"
        for name in names:
            key = f"extended({key}, {L.signed(seeds.code(name))})"
        return key

    # Procedures

    def function(self, procedure: Procedure, view: View) -> Word:
        """Its name, and the type of its result."""
        if (procedure, view) not in self._functions:
            types = self.parameter_types(procedure.name)
            body, parameters = Body(self, procedure, view, types), [f"a{n}" for n in range(len(types))]
            name = f"p{len(self._functions)}"
            self._functions[procedure, view] = Word(name, body.result.type)
            is_narrow = not any(isinstance(type, Kind) or type == REAL for type in types)
            if procedure.pure and body.is_costly and is_narrow and view is View.NOW:
                self._remember(name, parameters, procedure.reads)
                name += "_anew"
            lines = [*(line[4:] for line in body.lines), f"return {body.result.text}"]
            self._define(name, ["k", "t"] * procedure.draws + parameters, *lines)
        return self._functions[procedure, view]

    def _remember(self, name: str, parameters: list[str], reads: list[str]) -> None:
        """This works out a schedule once. A function of no argument is known by its value, and others by version."""
        keys = ["1", *parameters]
        for function in (self.definitions[read] for read in reads):
            version = f"M[{self.slots[function.name] + L.VERSION}]"
            if function.role is not Role.STATIC:
                keys.append(version if function.parameters else f"M[{self.cell(function.name, [])}]")
            if function.role is Role.MONITORED and not function.parameters:  # it may be yet to be drawn
                keys.append(f"select({keys[-1]} == L.UNSET, {version}, 0)")
        table, places = self._reserve(L.MEMO_LINES * (len(keys) + 1)), range(len(keys))
        self._define(
            name,
            parameters,
            "line = 0",
            *(f"k{n} = {key}; line = (line + k{n}) * L.GOLDEN" for n, key in enumerate(keys)),
            f"line = {table} + (line >> 48 & L.MEMO_LINES - 1) * {len(keys) + 1}",
            f"if {' | '.join(f'(M[line + {n}] ^ k{n})' for n in places)}:",
            f"    M[line + {len(keys)}] = {name}_anew({', '.join(parameters)})",
            *(f"    M[line + {n}] = k{n}" for n in places),
            f"return M[line + {len(keys)}]",
        )

    # Stored functions

    def row(self, name: str) -> tuple[int, int] | None:
        """The first and the last key, if its cells are laid out ahead."""
        match self.parameter_types(name):
            case []:
                return 0, 0
            case [type] if isinstance(type, Kind) or (is_numbered(type) and self.instance.count(type) <= _MAX_ROW):
                return self.limits(type)
        return None

    def cell(self, name: str, keys: list[str], mode: Mode | None = None) -> str:
        slot = self.slots[name]
        if mode is Mode.ACCUMULATE:
            self._fetched[name] = None
        if self.row(name):
            return f"row_cell({slot}, {keys[0]})" if keys else f"M[{slot + L.ROW}]"
        if len(keys) > 2:
            if (maker := f"row{len(keys) - 1}") not in self._functions:
                self._functions[maker], rest = Word(maker, NOTHING), [f"a{n}" for n in range(1, len(keys))]
                self._define(maker, rest, "start = M[L.STACK]", *(f"push({it})" for it in rest), "return made(start)")
            keys = [keys[0], f"{maker}({', '.join(keys[1:])})"]
        return f"hashed_cell({slot}, {keys[0]}, {keys[1] if keys[1:] else 0})"

    def reader(self, name: str, view: View) -> str:
        """The function from a cell to its value."""
        function = self.definitions[name]
        view = View.FIRST if function.role is Role.STATIC else view
        if (reader := f"{view}{self.slots[name]}") not in self._functions:
            self._functions[reader] = Word(reader, function.type)
            if view is View.FIRST:
                lines = [f"if M[c + L.FIRST] == L.UNSET: M[c + L.FIRST] = {self._source(function)}(c, 0)"]
                lines.append("return M[c + L.FIRST]")
            elif view is View.AFTER:
                lines = [f"return M[c + L.PENDING] if modes(c) else {self.reader(name, View.NOW)}(c)"]
            elif function.role is Role.MONITORED:
                drawn = f"{self._source(function)}(c, M[L.DRAWN]) if M[L.DRAWN] else {self.reader(name, View.FIRST)}(c)"
                lines = [f"if M[c] == L.UNSET: put(c, {drawn})", "return M[c]"]
            else:
                lines = [f"return M[c] if M[c] != L.UNSET else {self.reader(name, View.FIRST)}(c)"]
            self._define(reader, ["c"], *lines)
        return reader

    def _source(self, function: Definition) -> str:
        """The function from a cell and a time to a value that nothing has given or written."""
        if (name := f"source{self.slots[function.name]}") in self._functions:
            return name
        self._functions[name], types = Word(name, function.type), self.parameter_types(function.name)
        rest = [f"M[M[c + L.OTHER_KEY] + {n}]" for n in range(1, len(types))] if types[2:] else ["M[c + L.OTHER_KEY]"]
        keys = ["M[c + L.KEY]", *rest][: len(types)]

        def path() -> str:
            return self.path("M[L.SEED]", list(map(Word, keys, types)), function.name)

        if function.body or function.sample:
            procedure = self.lowering.definition(function.name) if function.body else self.lowering.sample(function)
            called = self.function(procedure, View.FIRST)
            call = f"{called.text}({', '.join([path(), 't', *keys] if procedure.draws else keys)})"
            lines = [f"value = {converted(Word(call, called.type), function.type)}"]
            lines += [] if function.body else ["require(value != L.UNDEF)"]
        else:
            lines = [f"value = {self._any(function.type, path())}"]
        self._define(name, ["c", "t"], *lines, "return value")
        return name

    def _any(self, type: Type, key: str) -> str:
        """As the simulator's world draws it."""
        if type == REAL:
            return f"finite(fsub(fmul(real(2), draw({key}, t)), L.ONE))"
        if not is_compound(type):
            low, high = ("-10", "10") if type == INT else ("0", "1") if type == BOOL else self.ends(type)
            return f"draw_between({low}, {high}, {key}, t)"
        if isinstance(type, Record):
            lines = [f"push({self._any(of, self.path('k', [], field))})" for field, of in type.fields]
        elif isinstance(type, SetOf) and is_finite(type.element):
            members, present = (
                self.members(type.element),
                self._any(BOOL, self.path("k", [Word("M[at]", type.element)])),
            )
            lines = [f"for at in range({members} + 1, {members} + 1 + M[{members}]):", f"    if {present}: push(M[at])"]
        elif isinstance(type, ListOf) and type.length:
            length = self._any(type.length, self.path("k", [], "length"))
            lines = [f"for n in range({length}): push({self._any(type.element, 'extended(k, n)')})"]
        else:
            lines = ["raise Stop(L.UNFIT)"]
        self._define(name := f"any{len(self._texts)}", ["k", "t"], "start = M[L.STACK]", *lines, "return made(start)")
        return f"{name}({key}, t)"

    # Entries

    def _subject(self, expression: Expression) -> tuple[Expression | Definition, tuple[Value, ...]]:
        """All locations of a function share one procedure, as there may be thousands to watch."""
        if isinstance(expression, Apply):
            values = tuple(it.value if isinstance(it, Literal) else None for it in expression.arguments)
            if None not in values:
                return self.definitions[expression.name], values
        return expression, ()

    def _offer(self, subject: Expression | Definition) -> None:
        if isinstance(subject, Expression):
            procedure = self.lowering.expression(subject)
        else:
            procedure = (
                self.lowering.reading(subject) if subject.role in STORED else self.lowering.definition(subject.name)
            )
        if procedure.draws:
            raise Refusal("a part of its training draws")
        called, types = self.function(procedure, View.NOW), self.parameter_types(procedure.name)
        call = f"{called.text}({', '.join(f'M[arguments + {n + 1}]' for n in range(len(types)))})"
        self._evaluated[subject] = call, Query(len(self._evaluated), (), row_type(types), called.type)

    def query(self, expression: Expression) -> Query | None:
        """How the kernel evaluates it, if it can."""
        subject, arguments = self._subject(expression)
        return self._evaluated[subject][1]._replace(arguments=arguments) if subject in self._evaluated else None

    def _holds(self, condition: Expression) -> str:
        return f"{self.function(self.lowering.condition(condition), View.NOW).text}()"

    def _watch(self, *forms: str) -> list[str]:
        lines = []
        for property in self.instance.machine.properties.values():
            if property.form in forms:
                at, (first, *others) = self.properties[property.name], map(self._holds, property.conditions)
                if property.form == "reachable":
                    check = f"if {first} and not M[{at} + L.REACHED]: M[{at} + L.REACHED] = M[L.TIME] + 1"
                elif property.form == "progress":
                    check = f"M[{at} + L.WAITING] = ({first} | M[{at} + L.WAITING]) & ({others[0]} ^ 1)"
                else:
                    check = f"require({first})"
                lines += [f"if M[{at} + L.WATCHED]:", f"    M[L.CULPRIT] = {at}", f"    {check}"]
        return [*lines, "M[L.CULPRIT] = L.WELL_DEFINED"]

    def _write_entries(self) -> None:
        machine = self.instance.machine
        for name, procedure in (("environment", self.lowering.environment()), ("main", self.lowering.step())):
            arguments = f"{self.path('M[L.SEED]', [], '')}, M[L.TIME]" if procedure.draws else ""
            self._define(name, [], f"{self.function(procedure, View.NOW).text}({arguments})")
        self._define("watch_state", [], *self._watch("invariant", "reachable", "progress"))
        self._define("watch_step", [], *self._watch("transition"))
        self._define("at_boundary", [], f"return {self._holds(machine.boundary) if machine.boundary else 1}")
        checks = [f"if M[L.TIME] == 0 and not {self._holds(it)}: return 0" for it in machine.initially]
        for condition in machine.assumptions:
            reads = self.instance.footprints.of(condition).reads
            changes = any(self.definitions[name].role is Role.MONITORED for name in reads)
            checks.append(f"if {'' if changes else 'M[L.TIME] == 0 and '}not {self._holds(condition)}: return 0")
        self._define("assumed", [], *checks, "return 1")
        monitored = (self.slots[function.name] for function in machine.with_role(Role.MONITORED))
        self._define("forget_monitored", [], *(f"M[{slot} + L.VERSION] += 1" for slot in monitored))
        cases = (f"if number == {query.number}: return {call}" for call, query in self._evaluated.values())
        self._define("evaluate", ["number", "arguments"], "begin()", *cases)
        readers = {self.slots[name]: self.reader(name, View.NOW) for name in self._fetched}
        self._define("fetch", ["c"], *(f"if M[c + L.OWNER] == {slot}: return {it}(c)" for slot, it in readers.items()))
