"""The global names of a program: its types, its enums' members, and the signatures of its functions and rules."""

from __future__ import annotations

from ..asm.machine import Definition, Machine, Parameter, Role
from ..asm.source import InputError, Span, suggest
from ..asm.syntax import Apply, Expression, Operation
from ..asm.types import BOOL, INT, NOTHING, REAL, UNIT, Domain, Enum, Kind, Record, Type, join, list_of, set_of
from .modules import Program
from .parse_declarations import TYPES, Declaration, Item

_BASIC = {"bool": BOOL, "int": INT, "real": REAL}
_FOREIGN = {"float": "real", "double": "real", "integer": "int", "boolean": "bool"}


class Names:
    def __init__(self, program: Program) -> None:
        self.machine = Machine()
        self.declared = {name: cases for (space, name), cases in program.named.items() if not space}
        self.types: dict[str, Type] = dict(_BASIC)
        self.members: dict[str, tuple[Enum, int]] = {}
        self.domain_ends: dict[str, tuple[Expression, Expression]] = {}
        self._open: set[str] = set()
        for name, cases in self.declared.items():
            if name in _BASIC:
                raise InputError(f"`{name}` is a built-in type", cases[0].span, "choose another name")
            if all(case.modifier == "abstract" for case in cases):
                message = f"`{name}` is abstract, and nothing defines it"
                raise InputError(message, cases[0].span, f"a model that uses this module must declare `{name}`")
        if "Unit" not in self.declared:
            self.types["Unit"] = UNIT
        for name, cases in self.declared.items():
            if cases[-1].word in TYPES:
                self.named_type(name, cases[-1].span)
        for name in self.declared:
            if name not in self.types:
                self.machine.definitions[name] = self._signature(name)

    def cases(self, name: str) -> list[Declaration]:
        return [case for case in self.declared[name] if case.modifier != "abstract"]

    def named_type(self, name: str, span: Span) -> Type:
        if name not in self.types:
            if name not in self.declared or self.cases(name)[0].word not in TYPES:
                known = [*self.types, *(other for other, cases in self.declared.items() if cases[0].word in TYPES)]
                hint = suggest(_FOREIGN.get(name, name), known, "declare it with `enum`, `domain`, `record` or `type`")
                raise InputError(f"there is no type `{name}`", span, hint)
            if name in self._open:
                raise InputError(f"the type `{name}` contains itself", span, "types cannot be recursive")
            self._open.add(name)
            self.types[name] = self._declared_type(self.cases(name)[0])
        return self.types[name]

    def _declared_type(self, declaration: Declaration) -> Type:
        name, items = declaration.name, declaration.items
        match declaration.word, declaration.type:
            case "kind", _:
                self.machine.kinds.append(Kind(name))
                return Kind(name)
            case "record", _:
                return Record(name, tuple((field.name, field.type) for field in self.parameters(items)))
            case "domain", Operation("..", (low, high)):
                return self._domain(name, low, high)
            case "domain", _:
                raise InputError("a domain is a range of integers", declaration.span, f"write `domain {name} = 0..3`")
            case "type", Expression() as alias:
                return self.type(alias)
        enum = Enum(name, tuple(item.name for item in items))
        for number, item in enumerate(items):
            if item.name in self.members or item.name in self.declared:
                raise InputError(f"`{item.name}` is already declared", item.span, "choose another name")
            self.members[item.name] = enum, number
        return enum

    def _domain(self, name: str, low: Expression, high: Expression) -> Domain:
        self.domain_ends[name] = low, high
        return Domain(name)

    def type(self, written: Expression) -> Type:
        match written:
            case Apply(name, (), False):
                return self.named_type(name, written.span)
            case Operation("..", (low, high)):
                return self._domain(written.span.text, low, high)
            case Operation("index", (Apply("set"), element)):
                return set_of(self.type(element))
            case Operation("index", (Apply("list"), element)):
                return list_of(self.type(element))
            case Operation("index", (Apply("list"), element, Operation("..", (low, high)) as length)):
                return list_of(self.type(element), self._domain(length.span.text, low, high))
            case Operation("index", (Apply("list"), element, length)):
                name = length.span.text
                return list_of(self.type(element), self._domain(f"length {name}", length, length))
        hint = "a type is bool, int, real, a declared name, a..b, set[T], list[T] or list[T, length]"
        raise InputError("this is not a type", written.span, hint)

    def parameters(self, items: tuple[Item, ...]) -> tuple[Parameter, ...]:
        for position, item in enumerate(items):
            if item.name in (earlier.name for earlier in items[:position]):
                raise InputError(f"`{item.name}` is named twice", item.span, "choose another name")
        return tuple(Parameter(item.name, self.type(item.type) if item.type else INT) for item in items)

    def _signature(self, name: str) -> Definition:
        """What all the cases of a name have in common: where their kinds differ, a parameter is any unit."""
        first, *rest = self.declared[name]
        parameters = self.parameters(first.items)
        result = self.type(first.type) if first.type else NOTHING
        for case in rest:
            own, own_result = self.parameters(case.items), self.type(case.type) if case.type else NOTHING
            pairs = list(zip(parameters, own, strict=False))
            if (
                len(own) != len(parameters)
                or (case.word != first.word and "rule" in (case.word, first.word))
                or (case.word != first.word and len(self.cases(name)) > 1)
                or any(a.type != b.type and join(a.type, b.type) != UNIT for a, b in pairs)
                or join(result, own_result) is None
            ):
                message = f"this `{name}` does not match its declaration at {first.span.place}"
                raise InputError(message, case.span, "give it the same parameter and result types")
            parameters = tuple(Parameter(a.name, join(a.type, b.type) or a.type) for a, b in pairs)
            result = result if first.modifier == "abstract" else join(result, own_result) or result
        defining = self.cases(name)[0]
        return Definition(name, Role(defining.word), parameters, result, span=defining.span)
