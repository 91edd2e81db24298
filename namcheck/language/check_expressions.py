"""Names and types in expressions. Wherever a value must lie in a range or become a real, a `fit` says so."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..asm.machine import Definition, Role
from ..asm.source import InputError, Span, counted, suggest
from ..asm.syntax import (
    Apply,
    Binder,
    Clauses,
    Comprehension,
    Conditional,
    Draw,
    Expression,
    LetIn,
    Literal,
    Operation,
    Variable,
    binders,
)
from ..asm.types import (
    BOOL,
    INT,
    NOTHING,
    REAL,
    Kind,
    ListOf,
    Record,
    SetOf,
    Type,
    is_finite,
    is_number,
    join,
    list_of,
    set_of,
)
from .names import Names
from .parse_expressions import FOLDS
from .signatures import BUILT_IN_FUNCTIONS, collection_element, common, convert, mismatch, typed_operation

Scope = dict[str, Type]


class ExpressionChecker:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.definitions = names.machine.definitions
        self.unit_named: Callable[[Expression], Literal | None] = lambda _: None  # set once a network is built
        self._sites = 0

    def new_site(self, name: str) -> str:
        self._sites += 1
        return f"{name}#{self._sites}"

    def start_definition(self) -> None:
        """Sites are numbered within a definition, so an edit elsewhere leaves its seeded draws as they were."""
        self._sites = 0

    def expect(self, expression: Expression, wanted: Type, scope: Scope) -> Expression:
        return convert(self.check(expression, scope, whole=is_number(wanted) and wanted != REAL), wanted)

    def check(self, expression: Expression, scope: Scope, whole: bool = False) -> Expression:
        """`whole` says that an int is wanted, which decides the type of `2 ** n`."""
        span = expression.span
        match expression:
            case Apply():
                return self._apply(expression, scope, whole)
            case Operation():
                return self._operation(expression, scope, whole)
            case Conditional(arms, otherwise):
                tests = [self.expect(test, BOOL, scope) for test, _ in arms]
                *values, last = common([self.check(value, scope, whole) for _, value in (*arms, (None, otherwise))])
                return Conditional(tuple(zip(tests, values, strict=True)), last, type=last.type, span=span)
            case LetIn(name, value, body):
                value = self.check(value, scope)
                body = self.check(body, scope | {name: value.type}, whole)
                return LetIn(name, value, body, type=body.type, span=span)
            case Comprehension():
                return self._comprehension(expression, scope, whole)
        return expression

    def clauses(self, clauses: Clauses, scope: Scope) -> tuple[Clauses, Scope]:
        checked: list[Binder | Expression] = []
        for clause in clauses:
            if isinstance(clause, Binder):
                collection = self.check(clause.collection, scope)
                scope = scope | {clause.name: collection_element(collection)}
                checked.append(replace(clause, collection=collection))
            else:
                checked.append(self.expect(clause, BOOL, scope))
        return tuple(checked), scope

    def arguments(
        self, called: Definition, given: tuple[Expression, ...], scope: Scope, span: Span
    ) -> tuple[Expression, ...]:
        if len(given) != len(called.parameters):
            wanted = ", ".join(f"{parameter.name}: {parameter.type}" for parameter in called.parameters)
            message = f"`{called.name}` takes {counted(len(called.parameters), 'argument')}, not {len(given)}"
            raise InputError(message, span, f"it is declared as {called.name}({wanted}) at {called.span.place}")
        return tuple(self.expect(value, p.type, scope) for value, p in zip(given, called.parameters, strict=True))

    def unknown(self, name: str, scope: Scope, span: Span) -> InputError:
        known = [*scope, *self.definitions, *self.names.members, *self.names.types, *BUILT_IN_FUNCTIONS, *FOLDS]
        hint = suggest(name, [*known, "true", "false", "undef", "random", "uniform"], "declare it, or `use` its module")
        return InputError(f"unknown name `{name}`", span, hint)

    def _apply(self, call: Apply, scope: Scope, whole: bool) -> Expression:
        name, arguments, span = call.name, call.arguments, call.span
        function = self.definitions.get(name)
        is_local = name in scope and not arguments
        # A declared name hides a built-in only at its own number of arguments.
        if function and not is_local and (name not in BUILT_IN_FUNCTIONS or len(arguments) == len(function.parameters)):
            if function.role in (Role.RULE, Role.ENVIRONMENT):
                raise InputError(f"`{name}` is a rule, and has no value", span, "call it on a line of its own")
            arguments = self.arguments(function, arguments, scope, span)
            return Apply(name, arguments, call.primed, self.new_site(name), type=function.type, span=span)
        if call.primed:
            raise InputError(f"`{name}` cannot be primed", span, "only controlled and derived functions can")
        if is_local:
            return Variable(name, type=scope[name], span=span)
        if name in self.names.members and not arguments:
            enum, number = self.names.members[name]
            return Literal(number, type=enum, span=span)
        if name in self.names.types:
            return self._type_as_value(self.names.types[name], call, scope)
        return self.unit_named(call) or self._built_in(call, scope, whole)

    def _built_in(self, call: Apply, scope: Scope, whole: bool) -> Expression:
        name, span = call.name, call.span
        match name, call.arguments:
            case "random", ():
                return Draw(self.new_site(name), type=REAL, span=span)
            case "uniform", (low, high):
                start = Apply("<low>", span=low.span)
                width, draw = Operation("-", (high, start), span=span), Draw(self.new_site(name), type=REAL)
                offset = Operation("*", (width, draw), span=span)
                return self.check(LetIn(start.name, low, Operation("+", (start, offset)), span=span), scope)
            case _, (collection,) if name in FOLDS:
                element = Apply("<element>", span=collection.span)
                return self.check(Comprehension(name, element, (Binder(element.name, collection),), span=span), scope)
        if name in BUILT_IN_FUNCTIONS:
            passes_on = whole and name in ("abs", "min", "max", "clamp", "relu")
            return typed_operation(name, [self.check(value, scope, passes_on) for value in call.arguments], span)
        if name in (*FOLDS, "random", "uniform"):
            usage = {"random": "random()", "uniform": "uniform(low, high)"}.get(name, f"{name}(f(x) for x in S)")
            raise InputError(f"`{name}` does not take these arguments", span, f"write `{usage}`")
        if name in scope or name in self.names.members:
            raise InputError(f"`{name}` is a value, and takes no arguments", span, "index a list with `[i]`")
        raise self.unknown(name, scope, span)

    def _type_as_value(self, type: Type, call: Apply, scope: Scope) -> Expression:
        if call.arguments and isinstance(type, Record):
            given = named_arguments(call, [name for name, _ in type.fields])
            if missing := [name for name, _ in type.fields if name not in given]:
                raise InputError(f"the field `{missing[0]}` has no value", call.span, f"add `{missing[0]} = ...`")
            fields = tuple(self.expect(given[name], field, scope) for name, field in type.fields)
            return Operation("record", fields, type=type, span=call.span)
        if call.arguments:
            raise InputError(f"`{type}` is a type, and takes no arguments", call.span, "`floor` and `round` give ints")
        if not is_finite(type):
            raise InputError(f"`{type}` has infinitely many values", call.span, "use a domain, a range or a set")
        return Operation("members", (), type=set_of(type), span=call.span)

    def _operation(self, operation: Operation, scope: Scope, whole: bool) -> Expression:
        operator, span = operation.operator, operation.span
        match operator, operation.operands:
            case "=", _:
                raise InputError("only records and networks take named arguments", span, "compare with `==`")
            case ".", (record, Literal(name) as field):
                return _field(self.check(record, scope), name, field.span, span)
            case "index", _ if unit := self.unit_named(operation):
                return unit
            case "**", (base, exponent):
                base, exponent = self.check(base, scope, whole), self.expect(exponent, INT, scope)
                is_int = base.type != REAL and (whole or isinstance(exponent, Literal))
                return typed_operation("whole**" if is_int else "**", [base, exponent], span)
        whole = operator in ("//", "%", "..", "index") or (whole and operator in ("+", "-", "*", "negate"))
        return typed_operation(operator, [self.check(operand, scope, whole) for operand in operation.operands], span)

    def _comprehension(self, comprehension: Comprehension, scope: Scope, whole: bool) -> Expression:
        fold = comprehension.fold
        clauses, scope = self.clauses(comprehension.clauses, scope)
        element = self.check(comprehension.element, scope, whole and not fold.startswith("arg"))
        type = element.type
        if fold in ("all", "any"):
            element, type = convert(element, BOOL), BOOL
        elif fold == "acyclic":
            first, *others = binders(clauses)
            if others:
                raise InputError("`acyclic` takes one `for`", comprehension.span, "write `acyclic(next(x) for x in S)`")
            if not isinstance(type, SetOf) or join(type.element, scope[first.name]) is None:
                raise mismatch(element, f"a set of {scope[first.name]}", "write `acyclic(next(x) for x in S)`")
            type = BOOL
        elif fold in ("set", "list"):
            type = set_of(type) if fold == "set" else list_of(type)
        elif not is_number(type) and type != NOTHING and (fold == "sum" or not isinstance(type, Kind)):
            raise mismatch(element, "a number")
        elif fold == "sum":
            type = REAL if type == REAL else INT
        elif fold.startswith("arg"):
            if len(binders(clauses)) > 1:
                raise InputError(f"`{fold}` takes one `for`", comprehension.span, "it gives one element")
            type = scope[binders(clauses)[0].name]
        return Comprehension(fold, element, clauses, type=type, span=comprehension.span)


def _field(record: Expression, name: str, name_span: Span, span: Span) -> Expression:
    if not isinstance(record.type, Record):
        raise mismatch(record, "a record" if not isinstance(record.type, SetOf | ListOf) else "one record")
    names = [field for field, _ in record.type.fields]
    if name not in names:
        raise InputError(f"`{record.type}` has no field `{name}`", name_span, suggest(name, names, ", ".join(names)))
    position = names.index(name)
    return Operation("field", (record, Literal(position, type=INT)), type=record.type.fields[position][1], span=span)


def named_arguments(call: Apply, names: list[str]) -> dict[str, Expression]:
    """The arguments of a record or a network, given by position or by name."""
    given: dict[str, Expression] = {}
    for position, argument in enumerate(call.arguments):
        match argument:
            case Operation("=", (Literal(name), value)):
                if name not in names:
                    hint = suggest(name, names, f"it has: {', '.join(names)}")
                    raise InputError(f"`{call.name}` has no `{name}`", argument.span, hint)
            case _ if position < len(names):
                name, value = names[position], argument
            case _:
                message = f"`{call.name}` takes at most {counted(len(names), 'argument')}"
                raise InputError(message, argument.span, f"write `{call.name}({', '.join(names)})`")
        if name in given:
            raise InputError(f"`{name}` is given twice", argument.span, "remove one")
        given[name] = value
    return given
