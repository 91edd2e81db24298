"""From a point in floating point to exact values that satisfy the formula, in the network's own number type."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..asm.arithmetic import lowest_terms
from ..symbolic.models import Model
from ..symbolic.terms import BOOL, REAL, Formula, Term
from .cases import Case, Range
from .functions import HUGE, Array
from .graph import Graph
from .regions import Regions
from .relaxation import relax

_MARGIN = 32  # roundings in the number type, of the terms of a constraint, that a firm witness can bear


class Witness(NamedTuple):
    model: Model
    representable: bool
    firm: bool  # it should survive the rounding of a run in the number type

    @property
    def grade(self) -> int:
        return self.representable + (self.representable and self.firm)


def enclosure(ranges: list[Range]) -> tuple[Array, Array]:
    """The least box of floats around exact ranges."""
    lows, highs = [_at_most(it.low) for it in ranges], [-_at_most(-it.high) for it in ranges]
    return np.array(lows, float), np.array(highs, float)


def _at_most(end: Any) -> float:
    if abs(end) > HUGE:
        return HUGE if end > 0 else -math.inf
    near = float(end)
    return near if near <= end else math.nextafter(near, -math.inf)


def witness(formula: Formula, case: Case, graph: Graph, point: Array, number_type: str) -> Witness | None:
    """One at the point or next to it, if exact arithmetic agrees."""
    near = dict(zip(graph.variables, point.tolist(), strict=True))
    ranges = {variable: Range.of(variable) for variable in near} | case.box
    for type in dict.fromkeys([np.dtype(number_type).type, np.float64]):
        values = {variable: _within(its, variable, near.get(variable, 0.0), type) for variable, its in ranges.items()}
        low, high = enclosure([Range(values[variable], values[variable]) for variable in graph.variables])
        region = Regions.root(graph, low, high)
        region.high[..., graph.layers[-1].span] = np.inf
        at_point = relax(graph, region.low, region.high, substitute=False)
        least, most = at_point.ends(len(graph.layers) - 1)
        model = Model({variable: bool(it) if variable.sort is BOOL else it for variable, it in values.items()})
        # Exact evaluation takes seconds on a large network, so it is kept for what the bounds leave in doubt.
        if (least <= 0).all() and (((most < 0).all() and not case.omitted) or model.satisfies(formula)):
            sizes = at_point.errors[len(graph.layers) - 1] / graph.rounding
            firm = bool((most < -_MARGIN * np.finfo(number_type).eps * sizes).all())
            reals = (value for variable, value in values.items() if variable.sort is REAL)
            return Witness(model, all(_is_of_type(value, number_type) for value in reals), firm)
    return None


def _is_of_type(value: Any, number_type: str) -> bool:
    return bool(abs(value) <= HUGE and float(np.dtype(number_type).type(float(value))) == value)


def _within(range: Range, variable: Term, near: float, type: Any) -> Any:
    """A value of the range near the given one: of the type, if the range has one there."""
    if variable.sort is not REAL:
        return min(max(round(near), range.low), range.high)
    rounded = type(float(min(max(min(max(near, range.low), range.high), -HUGE), HUGE)))
    for candidate in (rounded, np.nextafter(rounded, type(np.inf)), np.nextafter(rounded, type(-np.inf))):
        if math.isfinite(candidate) and range.has(value := Fraction(float(candidate))):
            return lowest_terms(value)
    if range.is_finite:
        return lowest_terms(Fraction(range.low + range.high, 2))
    return range.low + 1 if range.high == math.inf else range.high - 1
