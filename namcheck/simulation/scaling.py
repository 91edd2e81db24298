"""Bringing features to a common scale."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ..asm.arithmetic import as_written
from ..asm.source import InputError


@dataclass(frozen=True)
class Scaling:
    """A feature becomes (x − offset) / spread."""

    method: str
    offsets: list[float]
    spreads: list[float]

    @staticmethod
    def fit(method: str, features: Any) -> Scaling:
        low, high = features.min(0), features.max(0)
        try:
            with np.errstate(over="raise", invalid="raise"):
                floats = np.asarray(features, float)
                offsets, spreads = (low, high - low) if method == "range" else (floats.mean(0), floats.std(0))
        except ArithmeticError:
            raise InputError("the features are too large to scale in float64") from None
        # A constant feature's deviation may be a rounding error, which must not be blown up.
        spreads = np.where((low == high) | (spreads == 0), 1, spreads)
        return Scaling(method, list(map(float, offsets)), list(map(float, spreads)))

    def apply(self, features: Any) -> Any:
        offsets, spreads = (
            np.array([Fraction(as_written(it)) for it in numbers] if features.dtype == object else numbers)
            for numbers in (self.offsets, self.spreads)
        )
        scaled = features - offsets
        scaled /= spreads
        return scaled
