"""What is worked out for all rows at once: their order, and how many are classed right."""

from __future__ import annotations

from typing import Any

import numpy as np


class Orders:
    """An epoch's order depends on nothing but the seed and its number, so a resumed run finds it again."""

    def __init__(self, rows: int, seed: int | None) -> None:
        self.rows, self.seed = np.arange(rows, dtype=np.int64), seed
        self.random = np.random.RandomState(0)  # unlike `Generator`, it draws the same in every release of NumPy

    def of(self, epoch: int) -> Any:
        if self.seed is None:
            return self.rows
        self.random.seed([self.seed % 2**32, (self.seed >> 32) % 2**32, epoch % 2**32])
        order = self.rows.copy()
        self.random.shuffle(order)
        return order


def accuracy(predictions: Any, targets: Any) -> float | None:
    """The share of rows whose class is right, if the targets are classes: two levels, and one high output at most."""
    low, high = targets.min(), targets.max()
    is_high = targets == high
    if low == high or not (is_high | (targets == low)).all():
        return None
    if not isinstance(predictions, np.ndarray) and None in predictions:
        return None
    outputs = np.asarray(predictions, float)
    if targets.shape[1] == 1:
        return float(np.mean((outputs[:, 0] > (low + high) / 2) == is_high[:, 0]))
    return float(np.mean(outputs.argmax(1) == is_high.argmax(1))) if (is_high.sum(1) == 1).all() else None
