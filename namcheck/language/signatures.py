"""The types that each operator takes and gives."""

from __future__ import annotations

from dataclasses import replace

from ..asm.source import InputError, Span, counted
from ..asm.syntax import Expression, Literal, Operation
from ..asm.types import (
    BOOL,
    INT,
    NOTHING,
    REAL,
    UNIT,
    Enum,
    Kind,
    ListOf,
    SetOf,
    Type,
    always_fits,
    is_number,
    is_whole,
    join,
    list_of,
    may_fit,
    set_of,
)

_REAL_FUNCTIONS = ("sqrt", "exp", "log", "tanh", "sigmoid")
_FIXED: dict[str, tuple[tuple[Type, ...], Type]] = {
    **dict.fromkeys(("and", "or", "implies"), ((BOOL, BOOL), BOOL)),
    **dict.fromkeys(("//", "%", "whole**"), ((INT, INT), INT)),
    **dict.fromkeys(_REAL_FUNCTIONS, ((REAL,), REAL)),
    **dict.fromkeys(("floor", "trunc", "round"), ((REAL,), INT)),
    "not": ((BOOL,), BOOL),
    "/": ((REAL, REAL), REAL),
    "**": ((REAL, INT), REAL),
    "..": ((INT, INT), set_of(INT)),
    "indices": ((UNIT,), list_of(INT)),
}
_ON_SETS = {"|": "union", "&": "intersection", "-": "difference", "<=": "subset"}
BUILT_IN_FUNCTIONS = {  # with their numbers of arguments
    **dict.fromkeys((*_REAL_FUNCTIONS, "floor", "trunc", "round", "abs", "relu", "size", "indices"), 1),
    **{"min": 2, "max": 2, "clamp": 3},
}


def mismatch(expression: Expression, wanted: str, hint: str = "") -> InputError:
    message = f"expected {wanted}, but `{expression.span.text}` is {expression.type}"
    if not hint and isinstance(expression.type, SetOf | ListOf):
        hint = "take its elements one by one, as in `sum(x for x in S)` or `forall x in S do ...`"
    return InputError(message, expression.span, hint or f"put {wanted} here, or change the declared type")


def _conversion(given: Type, wanted: Type) -> str:
    """How a user gets from one type to the other."""
    if wanted == BOOL:
        return "only a bool is a condition: compare it, as in `x != 0`"
    if given == BOOL and is_number(wanted):
        return "write `if p then 1 else 0`"
    if given == REAL and is_whole(wanted):
        return "write a whole number, or use `floor` or `round`"
    if isinstance(wanted, Enum):
        return f"its values are: {', '.join(wanted.members)}"
    if isinstance(wanted, SetOf | ListOf):
        return "a set is written `{a, b}`, and a list `[a, b]`; all elements must have the declared type"
    return ""


def convert(expression: Expression, wanted: Type) -> Expression:
    given = expression.type
    if not may_fit(given, wanted):
        raise mismatch(expression, str(wanted), _conversion(given, wanted))
    if isinstance(expression, Literal) and wanted == REAL and given != NOTHING:
        return replace(expression, type=REAL)
    if always_fits(given, wanted) and not (wanted == REAL and is_whole(given)):
        return expression
    return Operation("fit", (expression,), type=wanted, span=expression.span)


def common_type(expressions: list[Expression]) -> Type:
    type = NOTHING
    for expression in expressions:
        joined = join(type, expression.type)
        if joined is None:
            raise mismatch(expression, str(type), "both sides must have one type")
        type = joined
    return type


def common(expressions: list[Expression]) -> list[Expression]:
    """The expressions, all at the narrowest type that holds them."""
    type = common_type(expressions)
    return [e if e.type == type else Operation("fit", (e,), type=type, span=e.span) for e in expressions]


def collection_element(collection: Expression) -> Type:
    if not isinstance(collection.type, SetOf | ListOf):
        raise mismatch(collection, "a set, a list, a range or a finite type", "a range is written `0..n - 1`")
    return collection.type.element


def typed_operation(operator: str, operands: list[Expression], span: Span) -> Expression:
    wanted = BUILT_IN_FUNCTIONS.get(operator, 2 if operator == "index" else len(operands))
    if len(operands) != wanted:
        usage = {"index": "list[i]", "clamp": "clamp(x, low, high)"}.get(
            operator, f"{operator}({', '.join('xy'[:wanted])})"
        )
        raise InputError(
            f"`{operator}` takes {counted(wanted, 'argument')}, not {len(operands)}", span, f"write `{usage}`"
        )
    operator, operands, type = _resolve(operator, operands)
    if operator == "negate" and isinstance(operands[0], Literal) and type == REAL and operands[0].type == REAL:
        return Literal(-operands[0].value, type=REAL, span=span)
    return Operation(operator, tuple(operands), type=type, span=span)


def _resolve(operator: str, operands: list[Expression]) -> tuple[str, list[Expression], Type]:
    if operator in _FIXED:
        parameters, result = _FIXED[operator]
        return operator, [convert(*pair) for pair in zip(operands, parameters, strict=True)], result
    match operator, operands:
        case "set" | "list", _:
            element = common_type(operands)
            return operator, common(operands), set_of(element) if operator == "set" else list_of(element)
        case "==" | "!=", _:
            common_type(operands)
            return operator, operands, BOOL
        case "defined", [operand]:
            return operator, operands, operand.type
        case "size" | "sole", [collection]:
            element = collection_element(collection)
            return operator, operands, INT if operator == "size" else element
        case "index", [items, position]:
            if not isinstance(items.type, ListOf):
                raise mismatch(items, "a list", "a function takes its arguments in parentheses")
            return operator, [items, convert(position, INT)], items.type.element
        case "in", [element, collection]:
            return (*_membership(element, collection), BOOL)
        case _, [left, _] if operator in ("|", "&") or (operator in _ON_SETS and isinstance(left.type, SetOf)):
            for operand in operands:
                if not isinstance(operand.type, SetOf):
                    raise mismatch(operand, "a set", "`and` and `or` join conditions; `{x}` is the set of one element")
            type = common_type(operands)
            return _ON_SETS[operator], operands, {"<=": BOOL, "|": type}.get(operator, left.type)
        case "+", [left, _] if isinstance(left.type, ListOf):
            return "concatenate", operands, list_of(collection_element(common(operands)[0]))
    return (operator, *_arithmetic(operator, operands))


def _membership(element: Expression, collection: Expression) -> tuple[str, list[Expression]]:
    if join(element.type, collection_element(collection)) is None:
        raise mismatch(element, str(collection_element(collection)))
    match collection:  # ranges and types are tested without being listed
        case Operation("..", (low, high)):
            return "between", [convert(element, INT), low, high]
        case Operation("members", ()):
            if not may_fit(element.type, collection_element(collection)):
                raise mismatch(element, "int", "compare it with the ends of the range")
            return "is", [element, collection]
    return "in", [element, collection]


def _arithmetic(operator: str, operands: list[Expression]) -> tuple[list[Expression], Type]:
    compares = operator in ("<", "<=", ">", ">=")
    if compares and all(isinstance(operand.type, Kind) for operand in operands):
        return operands, BOOL
    for operand in operands:
        if not is_number(operand.type) and operand.type != NOTHING:
            raise mismatch(operand, "a number", "write `if p then 1 else 0`" if operand.type == BOOL else "")
    type = REAL if any(operand.type == REAL for operand in operands) else INT
    return (operands, BOOL) if compares else ([convert(operand, type) for operand in operands], type)
