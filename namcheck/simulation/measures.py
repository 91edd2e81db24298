"""What is worked out for all rows at once: their order, which are held out, and their classes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..asm.source import InputError, counted


class Orders:
    """An epoch's order depends on nothing but the seed and its number, so a resumed run finds it again."""

    def __init__(self, rows: Any, seed: int | None) -> None:
        self.rows, self.seed = rows, seed
        self.random = np.random.RandomState(0)  # unlike `Generator`, it draws the same in every release of NumPy

    def of(self, epoch: int) -> Any:
        if self.seed is None:
            return self.rows
        self.random.seed([self.seed % 2**32, (self.seed >> 32) % 2**32, epoch % 2**32])
        order = self.rows.copy()
        self.random.shuffle(order)
        return order


def split(count: int, share: float, seed: int) -> tuple[Any, Any]:
    """The rows to train on and those to hold out, both in the file's order."""
    rows, held = np.arange(count, dtype=np.int64), round(share * count)
    if share and not 0 < held < count:
        problem = "leaves no row to train on" if held else "holds out no row"
        raise InputError(f"--holdout {share} {problem}, as the data has {counted(count, 'row')}")
    is_held = np.zeros(count, bool)
    if held:
        is_held[Orders(rows, seed).of(0)[:held]] = True  # no epoch has that number
    return rows[~is_held], rows[is_held]


def class_levels(targets: Any) -> tuple[Any, Any] | None:
    """The low and the high target, if the targets are classes: two levels, and one high output at most."""
    if not targets.size:
        return None
    low, high = targets.min(), targets.max()
    is_high = targets == high
    has_two = low != high and (is_high | (targets == low)).all()
    return (low, high) if has_two and (targets.shape[1] == 1 or (is_high.sum(1) == 1).all()) else None


def chosen(outputs: Any, levels: tuple[Any, Any]) -> Any:
    """The class of each row: its highest output or, for a lone output, whether it is nearer the high level."""
    return outputs.argmax(1) if outputs.shape[1] > 1 else (outputs[:, 0] > sum(levels) / 2).astype(int)


def as_floats(predictions: Any) -> Any:
    """None unless all rows have a prediction, and those are equally long."""
    try:
        outputs = np.asarray(predictions, float)
    except (TypeError, ValueError, OverflowError):
        return None
    return outputs if outputs.ndim == 2 and outputs.size else None
