"""Raising a bound by gradient ascent on the relus' lower slopes and on the multipliers of constraints.

Every choice of these gives a sound bound, so nothing here need be exact but `Relaxation.descend` and `_allowance`.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from .functions import RELU, TINY, Array
from .regions import Regions
from .relaxation import Descent, Relaxation, both_ways

_SLOPE_RATE, _MIX_RATE, _SPLIT_RATE = 0.3, 0.1, 0.6
_DECAY = 0.92


class Outcome(NamedTuple):
    """A region whose `bound` is positive has no point that meets its constraints."""

    bound: Array
    descent: Descent


class _Adam:
    def __init__(self) -> None:
        self.mean: Array | float = 0.0
        self.square: Array | float = 0.0
        self.steps = 0

    def step(self, gradient: Array) -> Array:
        self.steps += 1
        self.mean = 0.7 * self.mean + gradient
        self.square = 0.9 * self.square + gradient * gradient
        scale = _DECAY**self.steps * 0.3 / (1 - 0.7**self.steps) / (0.1 / (1 - 0.9**self.steps)) ** 0.5
        step = self.mean / (np.sqrt(self.square) + TINY) * scale
        step[np.isnan(step)] = 0
        return np.asarray(step)


def refute(relaxation: Relaxation, regions: Regions, steps: int) -> Outcome:
    """Looks for a mix of each region's constraints that none of its points can meet. It updates the regions' duals."""
    layers, last = relaxation.graph.layers, len(relaxation.graph.layers) - 1
    sides = {n: side for n, layer in enumerate(layers) if n and (side := regions.side[..., layer.span]).any()}
    limits = {n: np.where(side > 0, relaxation.ends(n)[1], relaxation.ends(n)[0]) for n, side in sides.items()}
    limits = {n: np.where((sides[n] == 0) | (n == last), 0, limit) for n, limit in limits.items()}
    weights = {n: regions.weight[..., layers[n].span] for n in sides}
    slopes = _Slopes(relaxation, last, regions.slope)
    ascents = {n: _Adam() for n in sides}
    bound = np.full(len(regions), -np.inf)
    for step in range(steps + 1):
        pulls = {n: sides[n] * weights[n] for n in sides}
        descent = relaxation.descend(pulls, slopes.values)
        allowance = _allowance(pulls, limits, relaxation.graph.rounding)
        bound = np.fmax(bound, (descent.least - allowance)[:, 0])
        if step == steps or (bound > 0).all():
            break
        operands = slopes.ascend(descent)
        for n, weight in weights.items():
            excess = sides[n] * (operands[n] - limits[n])
            if n == last:
                weight += _MIX_RATE * ascents[n].step(excess - (excess * weight).sum(axis=2, keepdims=True))
                np.maximum(weight, 1e-9, out=weight)
                weight /= weight.sum(axis=2, keepdims=True)
            elif n in descent.factors:
                scale = np.nan_to_num(abs(descent.factors[n]).mean(axis=2, keepdims=True))
                np.maximum(weight + _SPLIT_RATE * scale * ascents[n].step(excess), 0, out=weight)
    for n, values in slopes.values.items():
        np.copyto(regions.slope[..., layers[n].span], values, where=slopes.free[n])
    offset, least = (np.nextafter(it - allowance, -np.inf) for it in (descent.offset, descent.least))
    return Outcome(bound, descent._replace(offset=offset, least=least))


def sharpen(relaxation: Relaxation, number: int, steps: int) -> None:
    """Narrows one layer of one region, with slopes of their own for each bound."""
    units = np.flatnonzero(relaxation.bent(number))[None]
    slopes = _Slopes(relaxation, number, np.full_like(relaxation.low, np.nan))
    if units.size and slopes.values:
        pulls = {number: both_ways(units, relaxation.ends(number)[0].shape[-1])}
        for _ in range(steps):
            descent = relaxation.descend(pulls, slopes.values)
            relaxation.narrow_by(number, units, descent.least)
            slopes.ascend(descent)
        relaxation.enclose(number)


def lowest_corner(relaxation: Relaxation, descent: Descent) -> Array:
    return np.where(descent.slopes > 0, *relaxation.ends(0))


def _allowance(pulls: Mapping[int, Array], limits: Mapping[int, Array], rounding: float) -> Array:
    """The most that the pulled sum can be at a point that meets the constraints."""
    parts = np.concatenate([pull * limits[n] for n, pull in pulls.items()], axis=2)
    total = (parts + rounding * abs(parts)).sum(axis=2)
    return np.where(np.isfinite(total), total, np.inf)


class _Slopes:
    """The lower slopes of the relus before a layer. Where `start` has NaN, they start as the lines have them."""

    def __init__(self, relaxation: Relaxation, end: int, start: Array) -> None:
        self.relaxation, self.layers = relaxation, relaxation.graph.layers[: end + 1]
        relus = [n for n, layer in enumerate(self.layers[:end]) if layer.function is RELU]
        self.free = {n: bent for n in relus if (bent := relaxation.bent(n)).any()}
        self.values = {}
        for n, free in self.free.items():
            given = start[..., self.layers[n].span]
            self.values[n] = np.where(free & (given >= 0), given, relaxation.lines[n].lower_slope)
        self._ascents = {n: _Adam() for n in self.free}

    def ascend(self, descent: Descent) -> list[Array]:
        """Takes one step. Returns the operands of the relaxed network at its lowest, from which gradients follow."""
        values = [lowest_corner(self.relaxation, descent)]
        operands = list(values)
        for n, layer in enumerate(self.layers[1:], 1):
            operands.append(z := layer.operands(values))
            lines, gather, factors = self.relaxation.lines[n], layer.function.gather, descent.factors.get(n, 0.0)
            lower = gather(self.values.get(n, lines.lower_slope) * z) + lines.lower_offset
            values.append(np.where(factors >= 0, lower, gather(lines.upper_slope * z) + lines.upper_offset))
            if n in self.free:
                step = self._ascents[n].step(np.maximum(factors, 0) * z * self.free[n])
                self.values[n] = np.clip(self.values[n] + _SLOPE_RATE * step, 0, 1)
        return operands
