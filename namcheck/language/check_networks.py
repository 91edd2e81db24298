"""Names and types in network declarations and in calls of them."""

from __future__ import annotations

from dataclasses import replace

from ..asm.machine import STORED, Constant, Family, NetworkCall, NetworkPlan, Parameter, Role, Units, Wiring
from ..asm.source import InputError, counted, suggest
from ..asm.syntax import Apply, Expression, Operation, Variable, binders
from ..asm.types import BOOL, INT, Kind, ListOf, Type, list_of, may_fit
from .check_expressions import ExpressionChecker, Scope, named_arguments
from .parse_declarations import Declaration


def check_network(declaration: Declaration, checker: ExpressionChecker) -> NetworkPlan:
    scope: Scope = {}
    defaults = {}
    for position, item in enumerate(declaration.items):
        if item.variadic and position:
            raise InputError("only the first parameter can take many arguments", item.span, "move it to the front")
        type = checker.names.type(item.type) if item.type else INT
        if item.value:
            value = checker.expect(item.value, type, scope) if item.type else checker.check(item.value, scope)
            defaults[item.name], type = value, type if item.type else value.type
        scope[item.name] = list_of(type) if item.variadic else type
    parameters = tuple(Parameter(name, type) for name, type in scope.items())
    families: dict[str, Family] = {}
    statements: list[Family | Wiring | Constant] = []
    for statement in declaration.statements:
        if isinstance(statement, Constant):
            value = (
                checker.check(statement.value, scope)
                if statement.name
                else checker.expect(statement.value, BOOL, scope)
            )
            scope[statement.name] = value.type
            statements.append(replace(statement, value=value))
        elif isinstance(statement, Family):
            if statement.name in families:
                raise InputError(f"there are already units called `{statement.name}`", statement.span, "rename them")
            if checker.names.named_type(statement.kind, statement.span) not in checker.names.machine.kinds:
                raise InputError(f"`{statement.kind}` is not a kind of unit", statement.span, "see `kind A, B of Unit`")
            families[statement.name] = replace(statement, indices=checker.clauses(statement.indices, scope)[0])
            statements.append(families[statement.name])
        else:
            statements.append(_wiring(statement, families, dict(scope), checker))
    variadic = any(item.variadic for item in declaration.items)
    return NetworkPlan(declaration.name, parameters, defaults, variadic, tuple(statements), declaration.span)


def _wiring(wiring: Wiring, families: dict[str, Family], scope: Scope, checker: ExpressionChecker) -> Wiring:
    for units in wiring.units:
        if units.family not in families:
            hint = suggest(units.family, families, "declare them with `units` before this line")
            raise InputError(f"there are no units called `{units.family}`", units.span, hint)
        count = len(binders(families[units.family].indices))
        if units.indices and len(units.indices) != count:
            message = f"`{units.family}` has {counted(count, 'dimension')}, not {len(units.indices)}"
            raise InputError(message, units.span, f"it is declared as {families[units.family].span.text}")
        for index in units.indices:
            match index:
                case Apply(name, ()) if name not in scope and not _is_constant(name, checker):
                    scope[name] = INT
    all_units = tuple(_indices(units, scope, checker) for units in wiring.units)
    value_type = _given_type(wiring, families, checker) if wiring.function else INT
    value = wiring.value and checker.expect(wiring.value, value_type, scope)
    condition = wiring.condition and checker.expect(wiring.condition, BOOL, scope)
    return replace(wiring, units=all_units, value=value, condition=condition)


def _is_constant(name: str, checker: ExpressionChecker) -> bool:
    function = checker.definitions.get(name)
    return function is not None and function.role is Role.STATIC and not function.parameters and function.type == INT


def _indices(units: Units, scope: Scope, checker: ExpressionChecker) -> Units:
    return replace(units, indices=tuple(checker.expect(index, INT, scope) for index in units.indices))


def _given_type(wiring: Wiring, families: dict[str, Family], checker: ExpressionChecker) -> Type:
    if wiring.function not in checker.definitions:
        raise checker.unknown(wiring.function, {}, wiring.span)
    function = checker.definitions[wiring.function]
    if function.role not in STORED or function.role is Role.MONITORED:
        raise InputError(f"`{function.name}` is {function.role}", wiring.span, "a network gives first values only")
    units = tuple(Variable(u.family, type=Kind(families[u.family].kind), span=u.span) for u in wiring.units)
    checker.arguments(function, units, {}, wiring.span)
    for unit, parameter in zip(units, function.parameters, strict=True):
        if not may_fit(unit.type, parameter.type) or parameter.type.name not in ("Unit", unit.type.name):
            message = f"`{function.name}` takes a {parameter.type}, not a {unit.type}"
            raise InputError(message, unit.span, f"name units of the kind {parameter.type}")
    return function.type


def check_network_call(call: Expression, checker: ExpressionChecker) -> NetworkCall:
    networks = checker.names.machine.networks
    if not isinstance(call, Apply) or call.name not in networks:
        name = call.name if isinstance(call, Apply) else call.span.text
        known = f"the spec declares: {', '.join(networks)}" if networks else "the spec declares no network"
        raise InputError(f"there is no network `{name}`", call.span, suggest(name, networks, known))
    plan = networks[call.name]
    if plan.variadic:
        named = tuple(a for a in call.arguments if isinstance(a, Operation) and a.operator == "=")
        positional = tuple(argument for argument in call.arguments if argument not in named)
        many = plan.parameters[0]
        assert isinstance(many.type, ListOf)
        for argument in positional:  # one by one, so that a mistake is shown where it stands
            checker.expect(argument, many.type.element, {})
        call = replace(call, arguments=(Operation("list", positional, span=call.span), *named))
    given = named_arguments(call, [parameter.name for parameter in plan.parameters])
    arguments = {}
    for parameter in plan.parameters:
        if parameter.name in given:
            arguments[parameter.name] = checker.expect(given[parameter.name], parameter.type, {})
        elif parameter.name not in plan.defaults:
            usage = ", ".join(parameter.name for parameter in plan.parameters)
            raise InputError(f"`{parameter.name}` has no value", call.span, f"write `{plan.name}({usage})`")
    return NetworkCall(plan, arguments, call.span)
