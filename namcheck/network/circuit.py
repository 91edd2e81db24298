"""A feed-forward network as layers of cells: what every import makes, whichever spec it is then run on.

No arithmetic is done on a file's numbers. Whatever the file computes from its constants, the circuit computes too.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..asm.source import InputError

Array: TypeAlias = NDArray[Any]

MAX_WEIGHTS = 20_000_000  # counting each use of a shared one
ONE = 0  # the value that a bias weighs. The inputs follow it, and then the cells of each layer.
PLUS, MINUS = 0, 1  # the parameters that hold 1 and -1
_PARTIAL = ("reciprocal", "sqrt", "log")
_INCREASING = ("sigmoid", "tanh")
_FOLDS: dict[str, Any] = {
    "product": np.multiply,
    "maximum": np.maximum,
    "minimum": np.minimum,
    "logSumExp": np.logaddexp,
}
_FUNCTIONS: dict[str, Any] = {
    **{name: getattr(np, name) for name in ("tanh", "exp", *_PARTIAL)},
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}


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

    @staticmethod
    def copy(name: str, first: int, sources: Array) -> Layer:
        return Layer(name, "total", first, len(sources), np.arange(len(sources)), sources, np.full(len(sources), PLUS))

    @cached_property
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
    name: str = ""
    origin: Any = None  # the import from ONNX, through which trained weights find their way back

    def __post_init__(self) -> None:
        self.size = 1 + self.features
        self._blocks, self._parameter_count = [np.array([1.0, -1.0])], 2
        self._trained: list[Array] = []
        self._fixed = [np.array([PLUS, MINUS])]
        self._names = set(_family_names("result"))
        self._terms = 0

    @property
    def parameters(self) -> Array:
        """As float64, which holds every float32 exactly."""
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
        if not self._names.isdisjoint(_family_names(name)):
            name = f"{stem}__{len(self.layers)}"
        self._names.update(_family_names(name))
        self.layers.append(Layer(name, operator, self.size, size, cell, source, weight))
        self.size += size
        return np.arange(self.size - size, self.size)

    def needed(self, values: Array) -> list[Layer]:
        """The layers that these values depend on."""
        needed, layers = np.zeros(self.size, bool), []
        needed[values] = True
        for layer in reversed(self.layers):
            if needed[layer.first : layer.first + layer.size].any():
                needed[layer.source] = True
                layers.append(layer)
        return layers[::-1]

    @cached_property
    def scores(self) -> Array:
        """Values that rank as the outputs do, from before a last softmax or sigmoid, which would only blur bounds."""
        if self.logits is not None:
            return self.logits
        last = self.needed(self.outputs)[-1:]
        if last and last[0].operator in _INCREASING and self.outputs.min() >= last[0].first:
            cells = self.outputs - last[0].first
            if (last[0].weight[cells] == PLUS).all():
                return np.asarray(last[0].source[cells])
        return self.outputs

    def evaluate(self, inputs: Array) -> Array:
        """All values in float64, with a row for each row of inputs. No verdict rests on them."""
        values, parameters = np.ones((len(inputs), self.size)), self.parameters
        values[:, 1 : 1 + self.features] = inputs
        with np.errstate(all="ignore"):
            for layer in self.layers:
                terms = values[:, layer.source] * parameters[layer.weight]
                values[:, layer.first : layer.first + layer.size] = applied(layer.operator, terms, layer.starts)
        return values

    def is_partial(self) -> bool:
        """Whether it divides by, or takes a root or a logarithm of, anything but a constant that allows this."""
        partial = [layer for layer in self.needed(self.outputs) if layer.operator in _PARTIAL]
        if not partial:
            return False
        values = self.evaluate(np.full((1, self.features), np.nan))[0]  # NaN spreads to all that an input reaches
        return not all(np.isfinite(values[layer.first : layer.first + layer.size]).all() for layer in partial)


def _family_names(layer: str) -> tuple[str, ...]:
    return layer, f"{layer}_weight", f"{layer}_factor"


def applied(operator: str, terms: Array, starts: Array) -> Array:
    """An operator on each cell's stretch of the last axis, in floats."""
    with np.errstate(all="ignore"):
        padded = np.concatenate([terms, np.zeros((*terms.shape[:-1], 1))], axis=-1)
        folded = np.where(np.diff(starts), _FOLDS.get(operator, np.add).reduceat(padded, starts, axis=-1)[..., :-1], 0)
        return np.asarray(_FUNCTIONS[operator](folded) if operator in _FUNCTIONS else folded)


def check_weights(count: int) -> None:
    if count > MAX_WEIGHTS:
        raise InputError(f"the network has more than the limit of {MAX_WEIGHTS:,} weights and links")
