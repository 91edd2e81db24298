"""The inputs that a VNN-LIB property speaks of. With none, any network would pass."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any, NamedTuple

from ..asm.source import InputError
from ..asm.syntax import Apply, Expression, Literal, Operation
from ..asm.types import BOOL
from .claims import reads_outputs

_MAX_WORK = 200_000  # bounds in all the boxes of a region
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==", "and": "or", "or": "and"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class _Range(NamedTuple):
    """An open end lies a hair further in: its second part is 1 or -1."""

    low: tuple[Any, int] = (-math.inf, 0)
    high: tuple[Any, int] = (math.inf, 0)


Box = dict[int, _Range]


class NoBoxes(Exception):
    """The region is no small union of boxes."""


def region(condition: Expression, holds: bool = True) -> Expression:
    """What is left of a condition when all that it says of outputs is granted. It has no `not`."""
    match condition:
        case Operation("not", (operand,)):
            return region(operand, not holds)
        case Operation(operator, operands) if operator in ("and", "or") or not reads_outputs(condition):
            parts = tuple(region(it, holds) for it in operands) if operator in ("and", "or") else operands
            return replace(condition, operator=operator if holds else _OPPOSITE[operator], operands=parts)
        case Literal(value):
            return replace(condition, value=value == holds)
    return Literal(True, type=BOOL, span=condition.span)


def require_inputs(region: Expression) -> None:
    """Raises `NoBoxes` where it takes a solver to tell."""
    culprits: list[tuple[int, Expression]] = []
    if not _boxes(region, culprits):
        place, bound = culprits[-1] if culprits else (None, region)
        raise empty_region(bound, "" if place is None else f"this leaves no value for input {place}; ")


def empty_region(culprit: Expression, cause: str = "") -> InputError:
    return InputError("the property's input region is empty", culprit.span, f"{cause}any network would pass")


def _boxes(condition: Expression, culprits: list[tuple[int, Expression]]) -> list[Box]:
    match condition:
        case Literal(value):
            return [{}] if value else []
        case Operation("or", operands):
            boxes = [box for operand in operands for box in _boxes(operand, culprits)]
            return [{}] if {} in boxes else boxes
        case Operation("and", operands):
            boxes = [{}]
            for operand in operands:
                others = _boxes(operand, culprits)
                if len(others) > 1:
                    if len(others) * sum(len(box) + 1 for box in boxes) > _MAX_WORK:
                        raise NoBoxes
                    pairs = [(dict(box), other) for box in boxes for other in others]
                else:
                    pairs = [(box, other) for box in boxes for other in others]
                boxes = [box for box, other in pairs if _narrow(box, other, operand, culprits)]
            return boxes
        case Operation(operator, (Literal() as bound, Apply() as variable)):
            return _boxes(Operation(_MIRRORED[operator], (variable, bound)), culprits)
        case Operation(operator, (Apply(_, (Literal(place),)), Literal(bound))) if operator != "!=":
            low = (-math.inf, 0) if "<" in operator else (bound, int(operator == ">"))
            return [{place: _Range(low, (math.inf, 0) if ">" in operator else (bound, -int(operator == "<")))}]
    raise NoBoxes


def _narrow(box: Box, other: Box, cause: Expression, culprits: list[tuple[int, Expression]]) -> bool:
    """Whether anything is left of the box."""
    for place, new in other.items():
        old = box.get(place, _Range())
        box[place] = both = _Range(max(old.low, new.low), min(old.high, new.high))
        if both.low > both.high:
            culprits.append((place, cause))
            return False
    return True
