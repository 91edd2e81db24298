"""What training needs of a machine that runs, whether in Python or compiled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..asm.syntax import Expression
from ..asm.types import Value


@dataclass(frozen=True)
class Snapshot:
    """A state between passes. A location that `values` lacks has its first value.

    Compiled code does not keep the messages that no lesson reads again. `dropped` names the functions that lack them.

    `values` may also hold free statics, and monitored functions that first values read, as they were at time 0.
    """

    time: int
    values: Mapping[str, Mapping[tuple[Value, ...], Value]]
    dropped: tuple[str, ...] = ()


class Learner(Protocol):
    """Rows come as two-dimensional arrays of float64, or of fractions for exact arithmetic. Without targets, that array
    has no columns. A violation raises `Halt`, with the row's number in its text.
    """

    @property
    def time(self) -> int: ...

    @property
    def reached(self) -> dict[str, int]:
        """For each `reachable` property that has held, the time at which it first did."""

    @property
    def pace(self) -> int:
        """Rows times units for one call, between which progress is shown and Ctrl-C takes effect.

        It is not found by the clock, since the parts of an epoch decide how its loss is rounded.
        """

    def train(self, features: Any, targets: Any, order: Sequence[int], batch: int, epoch: int) -> Value:
        """One epoch, or whole batches of one. `order` is an array of int64, and its last row ends a batch.

        The first call has no rows, and comes before any `predict`, so that all can be compiled at once.
        Returns the sum of the losses that the rows had in their turn, or None without a loss.
        """

    def predict(self, features: Any, targets: Any) -> tuple[Sequence[Sequence[Value]], Value]:
        """The prediction for each row, and the sum of their losses. It leaves the state and the time as they were."""

    def values(self, expressions: Sequence[Expression]) -> list[Value]:
        """In the current state. None where one is undef or ill defined."""

    def snapshot(self) -> Snapshot: ...
