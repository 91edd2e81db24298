"""The code for each operator of the lowered form. An int that stands where a real is wanted is converted here."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from ...asm.types import BOOL, INT, NOTHING, REAL, ListOf, Record, SetOf, Type, join, list_of
from .library import Refusal


class Word(NamedTuple):
    """Code without effects, and the type of the value as it is held."""

    text: str
    type: Type


_ON_INTS = {
    **{"+": "fitting({0} + {1})", "-": "fitting({0} - {1})", "*": "times({0}, {1})", "negate": "-{0}"},
    **{"//": "quotient({0}, {1})", "%": "remainder({0}, {1})", "abs": "magnitude({0})"},
    **dict.fromkeys(("floor", "trunc", "round"), "{0}"),
}
_ON_REALS = {
    **{sign: f"finite(f{name}({{0}}, {{1}}))" for sign, name in zip("+-*/", ("add", "sub", "mul", "div"), strict=True)},
    **{name: f"finite(f{name}({{0}}))" for name in ("sqrt", "exp", "log", "tanh", "sigmoid")},
    **{"negate": "finite({0} ^ L.UNDEF)", "abs": "{0} & L.MAGNITUDE"},
    **{"floor": "whole(ffloor({0}))", "trunc": "whole(ftrunc({0}))", "round": "whole(frint({0}))"},
}
_ON_BOTH = {  # {2} and {3} are ordered as {0} and {1} are
    **{operator: f"{{2}} {operator} {{3}}" for operator in ("<", "<=", ">", ">=")},
    **{"min": "select({3} < {2}, {1}, {0})", "max": "select({2} < {3}, {1}, {0})"},
}
_PLAIN = {
    "not": ("{0} ^ 1", BOOL),
    "either": ("{0} | {1}", BOOL),
    "size": ("M[{0}]", INT),
}


def element_of(type: Type) -> Type:
    return type.element if isinstance(type, SetOf | ListOf) else NOTHING


def common_type(*types: Type) -> Type:
    def both(a: Type, b: Type) -> Type:
        if (type := join(a, b)) is None:
            raise Refusal(f"it mixes `{a}` with `{b}`")
        return type

    return reduce(both, types, NOTHING)


def converted(word: Word, wanted: Type) -> str:
    given, depth = word.type, 0
    while isinstance(given, SetOf | ListOf):
        given, wanted, depth = given.element, element_of(wanted), depth + 1
    if NOTHING in (given, wanted) or (given == REAL) == (wanted == REAL):
        return word.text
    if given == REAL:
        raise Refusal(f"it uses reals as `{wanted}`")
    return f"widened({word.text}, {depth})" if depth else f"widened_int({word.text})"


def on_numbers(operator: str, operands: list[Word]) -> Word:
    type = common_type(*(operand.type for operand in operands))
    if operator not in _ON_INTS and operator not in _ON_BOTH:
        type = REAL
    texts = [converted(operand, type) for operand in operands]
    if operator in ("min", "max") and type == REAL:
        return Word(f"f{operator}({texts[0]}, {texts[1]})", REAL)
    if operator in _ON_BOTH:
        keys = [f"order({text})" for text in texts] if type == REAL else texts
        return Word(_ON_BOTH[operator].format(*texts, *keys), type if operator in ("min", "max") else BOOL)
    text = (_ON_REALS if type == REAL else _ON_INTS)[operator].format(*texts)
    return Word(text, REAL if type == REAL and operator not in ("floor", "trunc", "round") else INT)


def computed(operator: str, operands: list[Word], result: Type, shape: Callable[[Type], str]) -> Word:
    """For the operators that need neither statements nor the network. `result` is the checker's type."""
    if operator in _PLAIN:
        return Word(_PLAIN[operator][0].format(*(operand.text for operand in operands)), _PLAIN[operator][1])
    if operator in _ON_INTS or operator in _ON_REALS or operator in _ON_BOTH:
        return on_numbers(operator, operands)
    match operator, operands:
        case "uncovered", _:
            return Word("0", result)
        case "narrowed" | "ordered", [x]:
            return x
        case "real", [x]:
            return Word(converted(x, REAL), REAL)
        case "relu", [x]:
            return Word(f"select({x.text} < 0, 0, {x.text})", x.type)
        case "clamp", [x, low, high]:
            return on_numbers("min", [on_numbers("max", [x, low]), high])
        case "between", [x, low, high]:
            return Word(f"({on_numbers('<=', [low, x]).text}) & ({on_numbers('<=', [x, high]).text})", BOOL)
        case "**" | "whole**", [base, exponent] if REAL in (result, base.type):
            return Word(f"real_power({converted(base, REAL)}, {exponent.text})", REAL)
        case "**" | "whole**", [base, exponent]:
            return Word(f"whole_power({base.text}, {exponent.text})", INT)
        case "sole", [items]:
            return Word(f"M[{items.text} + 1]", element_of(items.type))
        case "index", [items, position]:
            return Word(f"M[{items.text} + 1 + {position.text}]", element_of(items.type))
        case "field", [record, position]:
            type = record.type.fields[int(position.text)][1] if isinstance(record.type, Record) else NOTHING
            return Word(f"M[{record.text} + 1 + {position.text}]", type)
        case "in", [x, items]:
            type = common_type(x.type, element_of(items.type))
            pair = f"{converted(x, type)}, {converted(items, list_of(type))}"
            return Word(f"in_set({shape(type)}, {pair})" if isinstance(items.type, SetOf) else f"in_list({pair})", BOOL)
        case "==" | "!=" | "concatenate" | "subset" | "union" | "intersection" | "difference", [a, b]:
            type = common_type(a.type, b.type)
            left, right = converted(a, type), converted(b, type)
            if operator in ("==", "!="):
                return Word(f"{left} {operator} {right}", BOOL)
            if operator == "concatenate":
                return Word(f"concatenated({left}, {right})", type)
            return Word(
                f"{operator}({shape(element_of(type))}, {left}, {right})", BOOL if operator == "subset" else type
            )
    raise Refusal(f"it uses `{operator.removesuffix(' of')}`")
