"""Names and types in the properties about learning rules: `energy`, `gradient` and `distribution`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..asm.footprint import Footprints
from ..asm.machine import Definition, Distribution, Energy, Gradient, Parameter, Property, Role
from ..asm.source import InputError, counted
from ..asm.syntax import Apply, Expression, Literal, Operation
from ..asm.types import BOOL, REAL, SetOf, is_finite, is_number, is_numbered, set_of
from .check_expressions import ExpressionChecker
from .parse_declarations import Declaration, Item
from .signatures import mismatch

SLOPE = "slope"


def _energy(declaration: Declaration, checker: ExpressionChecker) -> Energy:
    amount, when = checker.check(declaration.conditions[0], {}), _condition(declaration, "when", checker)
    if not is_number(amount.type):
        raise mismatch(amount, "a number", "write `energy name: amount`, or state a condition as a `transition`")
    for span in Footprints(checker.names.machine).of(amount, when).primes.values():
        raise InputError("a prime cannot stand in an energy", span, "it is compared with its next value already")
    if not isinstance(amount, Apply):  # only a function can be primed
        name = f"({amount.span.text})"
        checker.definitions[name] = Definition(name, Role.DERIVED, (), amount.type, amount, span=amount.span)
        amount = Apply(name, type=amount.type, span=amount.span)
    falls = Operation("<=", (replace(amount, primed=True), amount), type=BOOL, span=amount.span)
    claim = (
        falls
        if isinstance(when, Literal) and when.value
        else replace(falls, operator="implies", operands=(when, falls))
    )
    return Energy(declaration.name, "transition", (claim,), declaration.span, amount=amount, when=when)


def _gradient(declaration: Declaration, checker: ExpressionChecker) -> Gradient:
    loss = checker.expect(_required(declaration, "loss", "loss E"), REAL, {})
    when, until = (_condition(declaration, word, checker) for word in ("when", "until"))
    _required(declaration, "changes", f"w(i) changes by -rate * {SLOPE}", once=False)
    changes, bodies = {}, []
    for function, parameters, line in _functions(declaration, "changes", checker):
        if function.type != REAL:
            raise InputError(f"`{function.name}` is {function.type}, so it has no slope", line.span, "make it real")
        assert line.value
        parameters += (Parameter(SLOPE, REAL),)
        bodies.append(checker.expect(line.value, REAL, {it.name: it.type for it in parameters}))
        name = changes[function.name] = f"<{declaration.name}: change of {function.name}>"
        checker.definitions[name] = Definition(name, Role.DERIVED, parameters, REAL, bodies[-1], span=line.span)
    parts = (loss, when, until, *bodies)
    return Gradient(
        declaration.name, "gradient", parts, declaration.span, loss=loss, when=when, until=until, changes=changes
    )


def _distribution(declaration: Declaration, checker: ExpressionChecker) -> Distribution:
    density = checker.expect(_required(declaration, "proportional", "proportional to f"), REAL, {})
    when, chain = (_condition(declaration, word, checker) for word in ("when", "chain"))
    over = {
        function.name: _values(function, line, checker)
        for function, _, line in _functions(declaration, "over", checker)
    }
    if not over:
        raise InputError("this distribution is over nothing", declaration.span, "add a line `over x(i) in {-1, 1}`")
    parts = (density, when, chain)
    return Distribution(
        declaration.name, "distribution", parts, declaration.span, over=over, density=density, when=when, chain=chain
    )


def _values(function: Definition, line: Item, checker: ExpressionChecker) -> Expression:
    type = function.type
    if not (type == BOOL or is_number(type) or is_numbered(type)):
        raise InputError(f"`{function.name}` is {type}", line.span, "sample bools, numbers, enums or units")
    if line.value is None:
        if not is_finite(type):
            hint = f"list those that it takes, as in `over {function.name}(...) in {{-1, 1}}`"
            raise InputError(f"`{function.name}` has infinitely many values", line.span, hint)
        return Operation("members", (), type=set_of(type), span=line.span)
    values = checker.check(line.value, {})
    if not isinstance(values.type, SetOf):
        raise mismatch(values, "a set")
    for name, span in Footprints(checker.names.machine).of(values).reads.items():
        if checker.definitions[name].role is not Role.STATIC:
            raise InputError(f"`{name}` is not static", span, "the values of a distribution are the same throughout")
    return checker.expect(line.value, set_of(type), {})


def _functions(
    declaration: Declaration, word: str, checker: ExpressionChecker
) -> list[tuple[Definition, tuple[Parameter, ...], Item]]:
    """The functions that some lines are about, with the lines' own names for their parameters."""
    found: dict[str, tuple[Definition, tuple[Parameter, ...], Item]] = {}
    for line in (item for item in declaration.items if item.name == word):
        pattern = line.type
        if not isinstance(pattern, Apply) or pattern.primed:
            raise InputError("expected a function", line.span, "name one with its parameters, as in `w(i, j)`")
        if pattern.name not in checker.definitions:
            raise checker.unknown(pattern.name, {}, pattern.span)
        function = checker.definitions[pattern.name]
        if function.role is not Role.CONTROLLED or not function.is_listable:
            hint = "name a controlled function with finitely many locations"
            raise InputError(f"a {declaration.word} cannot be about `{function.name}`", pattern.span, hint)
        if function.name in found:
            raise InputError(f"`{function.name}` has a line already", pattern.span, "remove one")
        names = [it.name for it in pattern.arguments if isinstance(it, Apply) and not it.arguments]
        if not len(set(names) - {SLOPE}) == len(pattern.arguments) == len(function.parameters):
            message = f"`{function.name}` has {counted(len(function.parameters), 'parameter')}"
            raise InputError(message, pattern.span, "give each a name of its own, as in `w(i, j)`")
        parameters = tuple(Parameter(name, it.type) for name, it in zip(names, function.parameters, strict=True))
        found[function.name] = function, parameters, line
    return list(found.values())


def _part(declaration: Declaration, word: str, once: bool = True) -> Expression | None:
    lines = [item for item in declaration.items if item.name == word]
    if once and len(lines) > 1:
        raise InputError(f"`{word}` is given twice", lines[1].span, "remove one")
    return lines[0].value if lines else None


def _required(declaration: Declaration, word: str, line: str, once: bool = True) -> Expression:
    if (part := _part(declaration, word, once)) is None:
        raise InputError(f"this {declaration.word} lacks a line", declaration.span, f"add `{line}`")
    return part


def _condition(declaration: Declaration, word: str, checker: ExpressionChecker) -> Expression:
    part = _part(declaration, word)
    return checker.expect(part, BOOL, {}) if part else Literal(True, type=BOOL)


FORMS: dict[str, Callable[[Declaration, ExpressionChecker], Property]] = {
    "energy": _energy,
    "gradient": _gradient,
    "distribution": _distribution,
}
