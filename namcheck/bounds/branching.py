"""Branch and bound for one conjunction of constraints on one box: by halving inputs, or by splitting units."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from . import lp
from .blame import input_blame, unit_losses
from .duals import Outcome, lowest_corner, refute
from .falsifier import excess
from .functions import Array
from .graph import Graph
from .regions import Frontier, Regions
from .relaxation import Relaxation, dot, relax

_BATCH_OPERANDS = 16_000  # in all the regions of a batch: enough to hide the cost of a call, and still in the cache
_STEPS = {True: (0, 4), False: (0, 6, 6)}  # of ascent, in stages between which the refuted regions are dropped
_MAX_ASPECT = 2**14
_TIE = 4  # a bound within so many allowances for rounding of a point's value cannot be improved on

# For each region: an operand, where its lower part ends and its upper part starts, and whether both are smaller.
Splits: TypeAlias = "tuple[Array, Array, Array, Array]"


class Branching:
    """It has refuted the conjunction once `frontier` is empty, unless it is `stuck`."""

    def __init__(self, graph: Graph, root: Regions, on_inputs: bool) -> None:
        self.graph, self.on_inputs = graph, on_inputs
        self.frontier, self.stuck = Frontier(), False
        self.frontier.add(root, np.zeros(1))
        self._inputs = graph.layers[0].span
        self._straddling = (root.low <= 0)[0, 0] & (root.high >= 0)[0, 0]  # the operands whose sign was open at first
        self._straddling[self._inputs] = False
        self._extent = (root.high - root.low)[0, 0, self._inputs]

    def advance(self) -> tuple[Array, Array]:
        """Bounds one batch, and splits what stays open. Returns promising points, each with its excess."""
        regions = self.frontier.take(max(8, min(256, _BATCH_OPERANDS // self.graph.width)))
        relaxation = relax(self.graph, regions.low, regions.high, substitute=True, cut=regions.cut(len(self._extent)))
        open = ~relaxation.empty()
        for steps in _STEPS[self.on_inputs]:
            if not open.any():
                break
            regions, relaxation = regions.only(open), relaxation.only(open)
            outcome = refute(relaxation, regions, steps)
            open = outcome.bound <= 0
        if not open.any():
            return np.zeros((0, len(self._extent))), np.zeros(0)
        points, misses = self._probe(relaxation, outcome)
        losses = unit_losses(relaxation, outcome.descent)
        blur = _TIE * self._room(relaxation, regions, outcome)
        tied = misses - outcome.bound <= blur
        open &= self._clip(relaxation, regions, outcome)
        regions.set_cut(outcome.descent.slopes, outcome.descent.offset)
        if self.on_inputs:
            columns, below, above, splittable = self._input_splits(relaxation, regions, losses)
        else:
            columns, below, above, splittable = self._unit_splits(relaxation, losses)
        linear = ~losses.any(axis=1)
        for region in np.flatnonzero(open & linear & ~tied & (misses > 0)):
            answer = self._solve(relaxation.only(np.array([region])))
            open[region] = not answer.refuted
            if answer.point is not None:
                points[region], misses[region] = answer.point, excess(self.graph, answer.point)
                tied[region] = abs(misses[region]) <= blur[region]  # as on an equation, which no split would settle
        go_on = open & splittable & ~(tied & self._is_fixed_where_whole(regions))
        self.stuck |= bool((open & ~go_on).any())
        ranks = np.tile(misses[go_on], 2)
        self.frontier.add(regions.only(go_on).split(columns[go_on], below[go_on], above[go_on]), ranks)
        return points[open], misses[open]

    def _is_fixed_where_whole(self, regions: Regions) -> Array:
        return np.asarray((regions.low == regions.high)[:, 0, self._inputs][:, self.graph.whole].all(axis=1))

    def _probe(self, relaxation: Relaxation, outcome: Outcome) -> tuple[Array, Array]:
        low, high = relaxation.ends(0)
        centre = np.where(self.graph.whole, np.floor((low + high) / 2), (low + high) / 2)
        points = np.concatenate([lowest_corner(relaxation, outcome.descent), centre], axis=1)
        misses = excess(self.graph, points)
        return points[np.arange(len(points)), misses.argmin(axis=1)], misses.min(axis=1)

    def _room(self, relaxation: Relaxation, regions: Regions, outcome: Outcome) -> Array:
        """What the bound has given up for rounding."""
        room = dot(regions.weight[..., self.graph.layers[-1].span], relaxation.errors[len(self.graph.layers) - 1])
        for number, factors in outcome.descent.factors.items():
            room = room + dot(abs(factors), relaxation.room[number])
        return np.where(np.isfinite(room), room, 0)[:, 0]

    def _unit_splits(self, relaxation: Relaxation, losses: Array) -> Splits:
        columns = losses.argmax(axis=1)
        low, high = (ends[np.arange(len(columns)), 0, columns] for ends in (relaxation.low, relaxation.high))
        below, above = low.copy(), high.copy()
        for layer in self.graph.layers[1:]:
            here = (layer.span.start <= columns) & (columns < layer.span.stop)
            below[here], above[here] = layer.function.split(low[here], high[here])
        return columns, below, above, losses.any(axis=1) & (below < high) & (low < above)

    def _input_splits(self, relaxation: Relaxation, regions: Regions, losses: Array) -> Splits:
        low, high = regions.low[:, 0, self._inputs], regions.high[:, 0, self._inputs]
        blame = input_blame(relaxation, losses, high - low)
        middle = (low + high) / 2
        below = np.where(self.graph.whole, np.floor(middle), middle)
        above = below + (self.graph.whole & (abs(below) < 2**52))  # beyond that, adding 1 may round up
        splittable = (below < high) & (low < above)
        # An input that is never blamed must still be split in the end: it may decide a jump.
        widths = np.where(splittable, (high - low) / self._extent, 0)
        blamed = np.where(splittable, np.nan_to_num(blame / blame.sum(axis=1, keepdims=True)) + 1e-6 * widths, -1)
        columns = blamed.argmax(axis=1)
        neglected = widths.max(axis=1) > _MAX_ASPECT * widths[np.arange(len(columns)), columns]
        columns = np.where(neglected, widths.argmax(axis=1), columns)
        at = np.arange(len(columns)), columns
        return columns, below[at], above[at], splittable[at]

    def _clip(self, relaxation: Relaxation, regions: Regions, outcome: Outcome) -> Array:
        """Cuts off the parts of each box that a linear bound refutes, and says whether anything is left."""
        last, rounding = len(self.graph.layers) - 1, self.graph.rounding
        count = len(self.graph.layers[last].bias)
        each = relaxation.descend({last: np.tile(np.eye(count), (len(regions), 1, 1))})
        slopes = np.concatenate([each.slopes, outcome.descent.slopes], axis=1)
        lowest = np.concatenate([each.least, outcome.descent.least], axis=1)
        # From its lowest corner, a bound rises to 0 within this distance along each input.
        distance = (np.maximum(-lowest, 0)[..., None] + 1e-200) / abs(slopes) * (1 + rounding)
        low, high = regions.low[..., self._inputs], regions.high[..., self._inputs]
        new_high = np.where(slopes > 0, np.nextafter(low + distance, np.inf), np.inf).min(axis=1, keepdims=True)
        new_low = np.where(slopes < 0, np.nextafter(high - distance, -np.inf), -np.inf).max(axis=1, keepdims=True)
        np.fmin(high, np.where(self.graph.whole, np.floor(new_high), new_high), out=high)
        np.fmax(low, np.where(self.graph.whole, np.ceil(new_low), new_low), out=low)
        return np.asarray((low <= high).all(axis=(1, 2)) & (lowest <= 0).all(axis=1))

    def _solve(self, region: Relaxation) -> lp.Answer:
        """Settles a region in which the network is linear, where ascent can be slow to find the right mix."""
        low, high = region.low[0, 0], region.high[0, 0]
        columns = np.flatnonzero(self._straddling & ((high <= 0) | (low >= 0)))
        pulls = np.zeros((1, len(columns), self.graph.width))
        pulls[0, np.arange(len(columns)), columns] = np.where(high[columns] <= 0, 1, -1)
        descent = region.descend({n: pulls[..., layer.span] for n, layer in enumerate(self.graph.layers) if n})
        return lp.solve(descent.slopes[0], descent.offset[0], low[self._inputs], high[self._inputs])
