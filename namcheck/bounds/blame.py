"""Guessing what makes a bound loose, and so what to split. Nothing here bears on soundness."""

from __future__ import annotations

import numpy as np

from .functions import Array
from .graph import times
from .relaxation import Descent, Relaxation, dot

_LOWER_LINE = 0.3  # how much of a gap counts as lost under a lower line, whose slope can be tuned
_LEAST, _MOST = 1e-300, 1e300


def unit_losses(relaxation: Relaxation, descent: Descent) -> Array:
    """For each operand, how much of the bound may have been lost between its unit's lines. 0 only if it is linear."""
    losses = np.zeros_like(relaxation.low)
    for number, layer in enumerate(relaxation.graph.layers[1:-1], 1):
        (low, high), factors = relaxation.ends(number), descent.factors.get(number, 0.0)
        loss = layer.function.spread(_gaps(relaxation, number) * np.maximum(-factors, _LOWER_LINE * factors))
        if layer.function.arity > 1:  # the factor that is least sure is the one to split
            loss = loss * (high - low) / np.maximum(-low, high)
        losses[..., layer.span] = np.where(layer.function.bends(low, high), np.fmin(abs(loss), _MOST) + _LEAST, 0)
    return losses[:, 0]


def input_blame(relaxation: Relaxation, losses: Array, widths: Array) -> Array:
    """Each unit's loss is shared among the inputs as they make up its range.

    They do so through their slopes, and through the gaps that they open in earlier units, whose squares add up.
    """
    reaches = [np.eye(widths.shape[1]) * widths[:, None]]
    noises, blame = [np.zeros_like(reaches[0])], np.zeros_like(widths)
    for number, layer in enumerate(relaxation.graph.layers[1:-1], 1):
        reach = noise = np.zeros((*widths.shape, len(layer.bias)))
        for source, matrix in layer.weights.items():
            reach, noise = reach + times(reaches[source], matrix.T), noise + times(noises[source], np.square(matrix.T))
        shares = np.square(reach) + noise
        shares /= shares.sum(axis=1, keepdims=True) + _LEAST
        blame += dot(shares, losses[:, None, layer.span])
        slope, gather = relaxation.lines[number].upper_slope, layer.function.gather
        reaches.append(gather(reach * slope))
        noises.append(gather(noise * np.square(slope)) + gather(shares) * np.square(_gaps(relaxation, number)))
    return blame


def _gaps(relaxation: Relaxation, number: int) -> Array:
    """Between each unit's lines, where it would be split."""
    lines, function = relaxation.lines[number], relaxation.graph.layers[number].function
    apart = function.gather((lines.upper_slope - lines.lower_slope) * function.split(*relaxation.ends(number))[0])
    return np.asarray(apart + lines.upper_offset - lines.lower_offset)
