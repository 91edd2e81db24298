"""Whether linear constraints have a common point in a box. HiGHS only proposes: its multipliers are checked here."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .functions import Array
from .relaxation import least


class Answer(NamedTuple):
    refuted: bool
    point: Array | None = None  # as far inside the constraints as there is one


def solve(slopes: Array, offsets: Array, low: Array, high: Array) -> Answer:
    """The constraints are `slopes @ x + offsets <= 0`."""
    proposal = (
        _propose(slopes, offsets, low, high) if np.isfinite(slopes).all() and np.isfinite(offsets).all() else None
    )
    if proposal is None:
        return Answer(False)
    point, multipliers = proposal
    return Answer(refutes(multipliers, slopes, offsets, low, high), point)


def refutes(multipliers: Array, slopes: Array, offsets: Array, low: Array, high: Array) -> bool:
    """Whether this mix of the constraints is positive all over the box."""
    mix, rounding = np.maximum(multipliers, 0), 4 * (sum(slopes.shape) + 8) * 2.0**-53
    error = rounding * (mix @ (abs(slopes) @ np.maximum(-low, high) + abs(offsets)))
    row, low, high = (it[None, None] for it in (mix @ slopes, low, high))
    return bool(least(row, mix @ offsets - error, low, high, rounding) > 0)


def _propose(slopes: Array, offsets: Array, low: Array, high: Array) -> tuple[Array, Array] | None:
    """Lowers the greatest excess of any constraint, which makes the program feasible whatever they are."""
    import highspy  # most checks never get here

    rows, columns = slopes.shape
    # On the unit box and with rows of length 1, the solver's tolerances mean the same for every network.
    centre, radius = (low + high) / 2, (high - low) / 2
    scaled, limits = slopes * radius, -offsets - slopes @ centre
    lengths = abs(scaled).sum(axis=1) + abs(limits) + 1e-300
    matrix = np.hstack([scaled / lengths[:, None], np.full((rows, 1), -1.0)])
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("threads", 1)
    solver.addVars(columns + 1, np.append(-np.ones(columns), -np.inf), np.append(np.ones(columns), np.inf))
    solver.changeColCost(columns, 1)
    starts, places = (
        np.arange(rows, dtype=np.int32) * (columns + 1),
        np.tile(np.arange(columns + 1, dtype=np.int32), rows),
    )
    solver.addRows(rows, np.full(rows, -np.inf), limits / lengths, matrix.size, starts, places, matrix.ravel())
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    solution = solver.getSolution()
    return centre + radius * np.array(solution.col_value[:-1]), -np.array(solution.row_dual) / lengths
