"""A circuit as layers of float64 matrices. Each entry is the float nearest to the exact factor."""

from __future__ import annotations

import copy
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..symbolic.terms import REAL, Unsupported
from .circuit import ONE, Circuit, Form
from .functions import IDENTITY, Array, Function

_MAX_ENTRIES = 50_000_000  # of one layer


@dataclass(frozen=True, eq=False)
class Layer:
    """Its operands are a sum over earlier layers. `span` is their place in a row that has those of all layers."""

    function: Function
    weights: dict[int, Array]  # by source layer, with a row for each operand
    bias: Array
    span: slice

    @cached_property
    def sizes(self) -> dict[int, Array]:
        return {source: abs(matrix) for source, matrix in self.weights.items()}

    def operands(self, values: Sequence[Array]) -> Array:
        total = np.broadcast_to(self.bias, (*values[0].shape[:-1], len(self.bias)))
        for source, matrix in self.weights.items():
            total = total + times(values[source], matrix.T)
        return total

    def pass_back(self, factors: Array, onto: dict[int, Array]) -> None:
        """Turns factors of its operands into factors of the values of its sources."""
        for source, matrix in self.weights.items():
            part = times(factors, matrix)
            onto[source] = onto[source] + part if source in onto else part


def times(rows: Array, matrix: Array) -> Array:
    """In one call of BLAS, where `@` would make one for each leading index."""
    return np.asarray(rows.reshape(-1, rows.shape[-1]) @ matrix).reshape(*rows.shape[:-1], -1)


def support(circuit: Circuit, roots: Iterable[int]) -> set[int]:
    """The units on which some depend, with themselves."""
    found = set(roots) - {ONE}
    pending = list(found)
    for unit in pending:
        for form in circuit.units[unit].operands:
            new = form.keys() - found - {ONE}
            found |= new
            pending += new
    return found


class Graph:
    """Layer 0 has the variables. `asking` adds a last layer, whose operands are all to be at most 0."""

    def __init__(self, circuit: Circuit, units: Iterable[int]) -> None:
        groups: dict[tuple[int, Function], list[int]] = defaultdict(list, {(0, IDENTITY): []})
        for unit in sorted(units):
            groups[circuit.units[unit].depth, circuit.units[unit].function].append(unit)
        keys = sorted(groups, key=lambda key: key[0])
        self.variables = [circuit.variables[unit] for unit in groups[0, IDENTITY]]
        self.whole = np.array([variable.sort is not REAL for variable in self.variables], bool)
        self._starts = [0, *itertools.accumulate(len(groups[key]) for key in keys)]
        self._columns = {unit: place for place, unit in enumerate(u for key in keys for u in groups[key])} | {ONE: -1}
        self.layers = [Layer(IDENTITY, {}, np.zeros(len(self.variables)), slice(0, len(self.variables)))]
        for depth, function in keys[1:]:
            members = [circuit.units[unit] for unit in groups[depth, function]]
            self._add(function, [unit.operands[n] for n in range(function.arity) for unit in members])

    @property
    def width(self) -> int:
        return int(self.layers[-1].span.stop)

    @property
    def rounding(self) -> float:
        """Four times the relative error of the longest sum of products that a pass through the graph can form."""
        return 4 * (self.width + 4 * len(self.layers) + 32) * 2.0**-53

    @property
    def work(self) -> int:
        """Multiplications in one pass."""
        return sum(matrix.size for layer in self.layers for matrix in layer.weights.values())

    def asking(self, forms: Sequence[Form]) -> Graph:
        graph = copy.copy(self)
        graph.layers = list(self.layers)
        graph._add(IDENTITY, forms)
        return graph

    def _add(self, function: Function, forms: Sequence[Form]) -> None:
        if len(forms) * len(self._columns) > _MAX_ENTRIES:
            raise Unsupported("the network is too large for dense matrices")
        matrix = np.zeros((len(forms), len(self._columns)))
        try:
            for row, form in zip(matrix, forms, strict=True):
                row[[self._columns[unit] for unit in form]] = [it.numerator / it.denominator for it in form.values()]
        except OverflowError:
            raise Unsupported("a constant is too large for floating point") from None
        blocks = enumerate(matrix[:, start:end] for start, end in itertools.pairwise(self._starts))
        weights = {source: block.copy() for source, block in blocks if block.any()}
        self.layers.append(Layer(function, weights, matrix[:, -1].copy(), slice(self.width, self.width + len(forms))))

    def run(self, points: Array) -> tuple[list[Array], list[Array]]:
        """The operands and the values of each layer, in plain floating point."""
        operands, values = [points], [points]
        for layer in self.layers[1:]:
            operands.append(layer.operands(values))
            values.append(layer.function.value(operands[-1]))
        return operands, values
