"""Sound bounds for a batch of regions, by intervals and by substituting lines backwards (CROWN).

Rounding is allowed for in advance. Whatever a backward pass computes from a unit's factor is off by at most that
factor, times `Graph.rounding`, times the sum of the sizes of the terms in the unit's lines. This covers the rounding
of the weights too. Moving the lines apart by that much makes every pass sound, in any order of summation.

Arrays have an axis for the regions, one for the rows that are bounded in each, and one for the units.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .functions import HUGE, RELU, TINY, Array, Lines
from .graph import Graph, times

_CUT_SHARES = (0.5, 1.5)
_UNDERFLOW = TINY * TINY  # more than all factors that underflow can add up to, on values of at most HUGE


class Cut(NamedTuple):
    """For each region, a linear function of the variables. Only the points where it is at most 0 matter."""

    slopes: Array
    offset: Array


class Descent(NamedTuple):
    """A linear function of the variables that lies below the one asked for, and its least value."""

    slopes: Array
    offset: Array
    least: Array
    factors: dict[int, Array]  # that the values of each layer had on the way


@dataclass
class Relaxation:
    """`low` and `high` bound the operands of all layers, and are narrowed in place. Where they cross, a region is
    empty. `errors` bound the rounding in each layer's operands, and `room` is what the lines were moved by."""

    graph: Graph
    low: Array
    high: Array
    lines: dict[int, Lines] = field(default_factory=dict)
    errors: dict[int, Array] = field(default_factory=dict)
    room: dict[int, Array] = field(default_factory=dict)

    def ends(self, number: int) -> tuple[Array, Array]:
        span = self.graph.layers[number].span
        return self.low[..., span], self.high[..., span]

    def empty(self) -> Array:
        return np.asarray((self.low > self.high).any(axis=(1, 2)))

    def only(self, regions: Array) -> Relaxation:
        lines = {number: Lines(*(part[regions] for part in its)) for number, its in self.lines.items()}
        errors, room = ({number: its[regions] for number, its in them.items()} for them in (self.errors, self.room))
        return Relaxation(self.graph, self.low[regions], self.high[regions], lines, errors, room)

    def narrow(self, number: int, low: Array, high: Array) -> None:
        old_low, old_high = self.ends(number)
        np.maximum(old_low, low, out=old_low, where=np.isfinite(low))
        np.minimum(old_high, high, out=old_high, where=np.isfinite(high))

    def descend(self, pulls: Mapping[int, Array], lower_slopes: Mapping[int, Array] | None = None) -> Descent:
        """Bounds the sum of some layers' operands, each times its pull. Relus may be given other lower slopes."""
        factors: dict[int, Array] = {}
        shape = next(iter(pulls.values())).shape[:-1]
        offset = np.full(shape, -_UNDERFLOW)
        for number in range(max(pulls), 0, -1):
            layer, total = self.graph.layers[number], pulls.get(number)
            if total is not None:
                offset -= dot(abs(total), self.errors[number])
            if number in factors:
                lines, spread = self.lines[number], layer.function.spread
                rising = np.maximum(factors[number], 0)
                falling = factors[number] - rising
                offset += dot(rising, lines.lower_offset) + dot(falling, lines.upper_offset)
                rising, falling = spread(rising), spread(falling)
                rising *= (lower_slopes or {}).get(number, lines.lower_slope)
                falling *= lines.upper_slope
                rising += falling
                total = rising if total is None else total + rising
            if total is not None:
                offset += times(total, layer.bias)[..., 0]
                layer.pass_back(total, factors)
        slopes = factors.pop(0) if 0 in factors else np.zeros((*shape, len(self.graph.variables)))
        return Descent(slopes, offset, least(slopes, offset, *self.ends(0), self.graph.rounding), factors)

    def bent(self, number: int) -> Array:
        """The operands whose bounds are worth narrowing."""
        bends = self.graph.layers[number].function.bends(*self.ends(number))
        return bends | (number == len(self.graph.layers) - 1)

    def substitute(self, number: int, cut: Cut | None) -> None:
        bent = self.bent(number)[:, 0]
        if count := int(bent.sum(axis=1).max()):
            # Every region gets the same number of rows, its bent operands first.
            units = np.argsort(~bent, axis=1, kind="stable")[:, :count]
            descent = self.descend({number: both_ways(units, bent.shape[1])})
            self.narrow_by(number, units, self._least_within(cut, descent) if cut else descent.least)

    def _least_within(self, cut: Cut, descent: Descent) -> Array:
        """Adding any multiple of the cut keeps a lower bound. It helps most where both vary about as much."""
        (low, high), rounding, best = self.ends(0), self.graph.rounding, descent.least
        sizes, extent = np.maximum(-low, high) + TINY, high - low
        even = dot(abs(descent.slopes), extent) / dot(abs(cut.slopes), extent)
        error, cut_error = (rounding * (dot(abs(it.slopes), sizes) + abs(it.offset)) for it in (descent, cut))
        for share in _CUT_SHARES:
            multiple = share * even
            offset = descent.offset - error + multiple * (cut.offset - cut_error)
            best = np.maximum(
                best, least(descent.slopes + multiple[..., None] * cut.slopes, offset, low, high, rounding)
            )
        return best

    def narrow_by(self, number: int, units: Array, least: Array) -> None:
        """`least` bounds the rows of `both_ways`."""
        found = np.full((2, *self.ends(number)[0].shape), -np.inf)
        regions, count = np.arange(len(units))[:, None], units.shape[1]
        found[0, regions, 0, units], found[1, regions, 0, units] = least[:, :count], least[:, count:]
        self.narrow(number, found[0], -found[1])

    def enclose(self, number: int) -> None:
        function, rounding, ends = self.graph.layers[number].function, self.graph.rounding, self.ends(number)
        lines = function.lines(*ends)
        steepest = ends[1] > 0 if function is RELU else abs(lines.lower_slope) + abs(lines.upper_slope)
        offsets = abs(lines.lower_offset) + abs(lines.upper_offset)
        room = self.room[number] = function.gather(steepest * self.errors[number]) + rounding * offsets
        self.lines[number] = Lines(
            lines.lower_slope, lines.lower_offset - room, lines.upper_slope, lines.upper_offset + room
        )


def relax(graph: Graph, low: Array, high: Array, substitute: bool, cut: Cut | None = None) -> Relaxation:
    """Narrows the bounds layer by layer: by intervals and, if asked, by substitution."""
    relaxation = Relaxation(graph, low, high)
    centres: list[Array] = []
    radii: list[Array] = []
    sizes: list[Array] = []
    for number, layer in enumerate(graph.layers):
        if number:
            centre, radius, size = layer.operands(centres), np.zeros(1), abs(layer.bias) + TINY
            for source, matrix in layer.sizes.items():
                radius, size = radius + times(radii[source], matrix.T), size + times(sizes[source], matrix.T)
            error = relaxation.errors[number] = np.broadcast_to(graph.rounding * _capped(size), centre.shape)
            relaxation.narrow(number, centre - radius - error, centre + radius + error)
            if substitute and (cut or any(layer.weights)):  # on a box of the variables alone, intervals are exact
                relaxation.substitute(number, cut)
            relaxation.enclose(number)
        least, most = layer.function.image(*relaxation.ends(number))
        centres.append((least + most) / 2)
        radii.append((most - least) / 2)
        sizes.append(_capped(np.maximum(-least, most) + TINY))
    return relaxation


def least(slopes: Array, offset: Array, low: Array, high: Array, rounding: float) -> Array:
    """A lower bound of linear functions on boxes."""
    radius = (high - low) / 2 + rounding * (np.maximum(-low, high) + TINY)
    value = offset - rounding * abs(offset) + dot(slopes, (low + high) / 2) - dot(abs(slopes), radius) - _UNDERFLOW
    return np.where(np.isfinite(value), value, -np.inf)


def both_ways(units: Array, width: int) -> Array:
    """Pulls that pick out each of some operands, and then the negative of each."""
    regions, count = units.shape
    pulls = np.zeros((regions, 2, count, width))
    pulls[np.arange(regions)[:, None], :, np.arange(count), units] = (1, -1)
    return pulls.reshape(regions, 2 * count, width)


def dot(rows: Array, vector: Array) -> Array:
    """Each region's rows times its one vector."""
    return np.asarray(rows @ vector.swapaxes(1, 2))[..., 0]


def _capped(size: Array) -> Array:
    return np.where(size <= HUGE, size, np.inf)
