"""The parts of the input space that are still open, and the order in which they are taken."""

from __future__ import annotations

import heapq
import itertools
from dataclasses import dataclass

import numpy as np

from .functions import Array
from .graph import Graph
from .relaxation import Cut

_MAX_BYTES = 100_000_000  # beyond which the newest regions go first, so that their number stops growing


@dataclass(frozen=True)
class Regions:
    """For each region, six rows over the operands of all layers.

    `side` is 1 where `high` is a constraint rather than a consequence, and -1 where `low` is. `weight` has the
    multipliers of those constraints, and `slope` the lower slopes of relus: a region starts from its parent's.
    The last row has the cut, a linear function of the variables that is at most 0 wherever the constraints are met.
    """

    rows: Array

    low = property(lambda self: self.rows[:, 0:1])
    high = property(lambda self: self.rows[:, 1:2])
    side = property(lambda self: self.rows[:, 2:3])
    weight = property(lambda self: self.rows[:, 3:4])
    slope = property(lambda self: self.rows[:, 4:5])

    @staticmethod
    def root(graph: Graph, low: Array, high: Array) -> Regions:
        """From bounds on the first operands."""
        root, asked = Regions(np.zeros((1, 6, graph.width))), graph.layers[-1].span
        root.low[:], root.high[:], root.slope[:] = -np.inf, np.inf, np.nan
        root.low[..., : low.shape[-1]], root.high[..., : high.shape[-1]] = low, high
        root.high[..., asked], root.side[..., asked], root.weight[..., asked] = 0, 1, 1 / (asked.stop - asked.start)
        return root

    def __len__(self) -> int:
        return len(self.rows)

    def cut(self, variables: int) -> Cut:
        return Cut(self.rows[:, 5:, :variables], self.rows[:, 5:, -1])

    def set_cut(self, slopes: Array, offset: Array) -> None:
        self.rows[:, 5:, : slopes.shape[-1]], self.rows[:, 5:, -1] = slopes, offset

    def only(self, regions: Array) -> Regions:
        return Regions(self.rows[regions])

    def split(self, columns: Array, below: Array, above: Array) -> Regions:
        """All the lower parts, and then all the upper ones."""
        halves = Regions(np.concatenate([self.rows, self.rows]))
        lower, upper = np.arange(2 * len(self)).reshape(2, -1)
        halves.high[lower, 0, columns], halves.side[lower, 0, columns] = below, 1
        halves.low[upper, 0, columns], halves.side[upper, 0, columns] = above, -1
        return halves


class Frontier:
    def __init__(self) -> None:
        self._heap: list[tuple[int, float, int, Array]] = []
        self._numbers = itertools.count()

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, regions: Regions, ranks: Array) -> None:
        """The lowest rank is taken first."""
        for rows, rank in zip(regions.rows, ranks.tolist(), strict=True):
            number = next(self._numbers)
            urgency = -number if len(self._heap) * rows.nbytes > _MAX_BYTES else 0
            heapq.heappush(self._heap, (urgency, rank, number, rows.copy()))

    def take(self, count: int) -> Regions:
        return Regions(np.array([heapq.heappop(self._heap)[-1] for _ in range(min(count, len(self)))]))
