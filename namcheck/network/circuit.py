"""A feed-forward network as layers of cells: what every import makes, whichever spec it is then run on.

No arithmetic is done on a file's numbers. Whatever the file computes from its constants, the circuit computes too.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..asm.source import InputError

Array: TypeAlias = NDArray[Any]

MAX_WEIGHTS = 20_000_000  # counting each use of a shared one
ONE = 0  # the value that a bias weighs. The inputs follow it, and then the cells of each layer.
PLUS, MINUS = 0, 1  # the parameters that hold 1 and -1
PARTIAL = ("reciprocal", "sqrt", "log")


@dataclass(frozen=True)
class Layer:
    """Term k belongs to `cell[k]`, in rising order, and is the value `source[k]` times the parameter `weight[k]`.

    `operator` is one of those in `specs/forward.nam`. The functions of one number have one term for each cell.
    """

    name: str
    operator: str
    first: int
    size: int
    cell: Array
    source: Array
    weight: Array

    @property
    def starts(self) -> Array:
        """Where the terms of each cell begin, and where the last end."""
        return np.searchsorted(self.cell, np.arange(self.size + 1))


@dataclass
class Circuit:
    features: int
    number_type: str | None = None
    layers: list[Layer] = field(default_factory=list)
    outputs: Array = field(default_factory=lambda: np.zeros(0, int))
    logits: Array | None = None  # what a final softmax is taken of
    origin: Any = None  # the import from ONNX, through which trained weights find their way back

    def __post_init__(self) -> None:
        self.size = 1 + self.features
        self._blocks, self._parameter_count = [np.array([1.0, -1.0])], 2
        self._trained: list[Array] = []
        self._fixed = [np.array([PLUS, MINUS])]
        self._names = {"features", "result"}
        self._terms = 0

    @property
    def parameters(self) -> Array:
        """As float64, which holds every float32 exactly. NaN stands for a weight that is left free."""
        return np.concatenate(self._blocks)

    @property
    def trained(self) -> Array:
        """Whether each parameter serves as a weight, and as nothing else."""
        flags = np.zeros(self._parameter_count, bool)
        for uses, flag in ((self._trained, True), (self._fixed, False)):
            for used in uses:
                flags[used] = flag
        return flags

    def new_parameters(self, values: Array) -> Array:
        first = self._parameter_count
        self._blocks.append(np.asarray(values, float).ravel())
        self._parameter_count += values.size
        check_weights(self._parameter_count)
        return np.arange(first, self._parameter_count).reshape(values.shape)

    def use(self, parameters: Array, trained: bool) -> None:
        (self._trained if trained else self._fixed).append(parameters)

    def add(self, name: str, operator: str, size: int, cell: Array, source: Array, weight: Array) -> Array:
        """Returns the numbers of the new values. A layer's name is made into one that a spec can write."""
        self._terms += len(cell)
        check_weights(self._terms)
        stem = "_".join(re.findall("[A-Za-z0-9]+", name))
        name = stem = stem if stem[:1].isalpha() else f"n{stem}"
        if name in self._names:
            name = f"{stem}__{len(self.layers)}"
        self._names.add(name)
        self.layers.append(Layer(name, operator, self.size, size, cell, source, weight))
        self.size += size
        return np.arange(self.size - size, self.size)


def check_weights(count: int) -> None:
    if count > MAX_WEIGHTS:
        raise InputError(f"the network has more than the limit of {MAX_WEIGHTS:,} weights and links")
