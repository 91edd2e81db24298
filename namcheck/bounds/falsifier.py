"""Looking for a point that meets all constraints, by following gradients from many starts at once."""

from __future__ import annotations

import numpy as np

from .functions import Array
from .graph import Graph


def excess(graph: Graph, points: Array) -> Array:
    """By how much each point misses its worst constraint."""
    return _worst(graph.run(points)[0][-1])


def descend(graph: Graph, points: Array, low: Array, high: Array, steps: int, stride: float) -> tuple[Array, Array]:
    """The best point on the way from each start, and its excess. `stride` is the first step's share of the box."""
    best, least = points.copy(), np.full(len(points), np.inf)
    momentum = np.zeros_like(points)
    for share in np.geomspace(stride, stride / 100, steps):
        rounded = np.where(graph.whole, np.rint(points), points)
        operands = graph.run(rounded)[0]
        worst = _worst(operands[-1])
        better = worst < least
        best[better], least[better] = rounded[better], worst[better]
        gradient = _gradient(graph, operands) * (high - low)
        momentum = momentum / 2 + np.nan_to_num(gradient / abs(gradient).sum(axis=1, keepdims=True))
        points = np.clip(points - share * (high - low) * np.sign(momentum), low, high)
    return best, least


def _worst(constraints: Array) -> Array:
    worst = constraints.max(axis=-1)
    return np.where(np.isnan(worst), np.inf, worst)


def _gradient(graph: Graph, operands: list[Array]) -> Array:
    constraints = operands[-1]
    factors = {len(operands) - 1: np.eye(constraints.shape[1])[constraints.argmax(axis=1)]}
    for number, layer in reversed(list(enumerate(graph.layers))):
        if number and number in factors:
            layer.pass_back(layer.function.spread(factors[number]) * layer.function.slope(operands[number]), factors)
    return factors[0] if 0 in factors else np.zeros_like(operands[0])
