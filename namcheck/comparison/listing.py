"""Deciding a formula by trying all values. Rounding makes the solver slow even where the inputs are a few bits."""

from __future__ import annotations

import math
import time

from ..symbolic.models import Model
from ..symbolic.terms import BOOL, INT, Formula, Substitution, Term, subterms
from ..symbolic.z3_backend import NoModel

_MAX_CASES = 2**20


def solve_by_listing(formula: Formula, seconds: float) -> Model | NoModel:
    """The oldest variable comes first, so that each value folds one step of a run away for all that follow it."""
    variables = [term for term in subterms(formula) if term.operator == "variable"]
    counts = (2 if it.sort is BOOL else it.high - it.low + 1 if it.sort is INT else math.inf for it in variables)
    if math.prod(min(count, _MAX_CASES + 1) for count in counts) > _MAX_CASES:
        return NoModel.UNKNOWN
    deadline = time.monotonic() + seconds

    def search(rest: Formula, chosen: dict[Term, int]) -> Model | NoModel:
        if not isinstance(rest, Term):
            return Model(chosen) if rest else NoModel.IMPOSSIBLE
        if len(chosen) == len(variables) or time.monotonic() > deadline:  # an irrational constant does not fold
            return NoModel.UNKNOWN
        variable = variables[len(chosen)]
        for value in (False, True) if variable.sort is BOOL else range(variable.low, variable.high + 1):
            answer = search(Substitution({variable: value})(rest), chosen | {variable: value})
            if answer is not NoModel.IMPOSSIBLE:
                return answer
        return NoModel.IMPOSSIBLE

    return search(formula, {})
