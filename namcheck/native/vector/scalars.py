"""The operators on numbers, on arrays. They are total, as in the lowered form."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np


def _unless_zero(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda a, b: np.where(b != 0, function(a, np.where(b != 0, b, 1)), 0)


OPERATORS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negate": operator.neg, "abs": abs},
    **{"/": _unless_zero(np.divide), "//": _unless_zero(np.floor_divide), "%": _unless_zero(np.mod)},
    **{"<": operator.lt, "<=": operator.le, "==": operator.eq, "min": np.minimum, "max": np.maximum},
    **{"not": np.logical_not, "both": np.logical_and, "either": np.logical_or, "select": np.where},
    **{"floor": np.floor, "trunc": np.trunc, "round": np.rint, "exp": np.exp, "tanh": np.tanh},
    "sqrt": lambda x: np.sqrt(np.maximum(x, 0)),
    "log": lambda x: np.log(np.where(x <= 0, 1, x)),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}
DEAR = ("exp", "log", "tanh", "sigmoid")  # worth storing, and not computing again
OVERFLOWING = ("+", "-", "*", "/", "exp")
FOLDS = {"+": 0, "min": np.inf, "max": -np.inf}  # each with the value that it starts from
