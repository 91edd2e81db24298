"""A circuit as a network of `backprop`, which has a unit for each use of a weight."""

from __future__ import annotations

import numpy as np

from ..asm.instance import check_size
from .circuit import PLUS, Array, Circuit, Layer
from .units import Units

# For each operator: the kind of its units, and the function, if any, that tells it from the others of that kind.
KINDS = {
    "total": ("Junction", ""),
    **dict.fromkeys(("relu", "sigmoid", "tanh"), ("Functional", "activation")),
    **dict.fromkeys(("exp", "log", "sqrt", "reciprocal"), ("Elementary", "function")),
    **{
        operator: (operator[0].upper() + operator[1:], "")
        for operator in ("product", "maximum", "minimum", "logSumExp")
    },
}


def as_synapses(circuit: Circuit) -> Units:
    layers, outputs = circuit.needed(circuit.outputs), circuit.outputs
    check_size(sum(len(layer.source) for layer in layers), "the network")
    if outputs.min() <= circuit.features or len(np.unique(outputs)) < len(outputs):  # each needs a unit of its own
        layers.append(Layer.copy("result", circuit.size, outputs))
        outputs = circuit.size + np.arange(len(outputs))
    expansion = _Expansion(circuit)
    for layer in layers:
        expansion.add(layer)
    expansion.units.outputs = expansion.unit_of[outputs].tolist()
    return expansion.units


class _Expansion:
    def __init__(self, circuit: Circuit) -> None:
        self.features, self.parameters, self.trained = circuit.features, circuit.parameters, circuit.trained
        self.units = Units(circuit.number_type, features=circuit.features, circuit=circuit)
        self.unit_of = np.zeros(circuit.size + len(circuit.outputs), int)

    def add(self, layer: Layer) -> None:
        units, (kind, function) = self.units, KINDS[layer.operator]
        cells = np.array(units.add(layer.name, kind, [(n,) for n in range(layer.size)]))
        self.unit_of[layer.first : layer.first + layer.size] = cells
        if function:
            units.values[function] |= dict.fromkeys(cells.tolist(), layer.operator)
        # Two units have one link at most, so a source that a cell takes twice needs a unit in between.
        is_first = np.zeros(len(layer.source), bool)
        is_first[np.unique(layer.cell * len(self.unit_of) + layer.source, return_index=True)[1]] = True
        direct = is_first & (layer.weight == PLUS) & (layer.source > self.features)
        self._link(self.unit_of[layer.source[direct]], cells[layer.cell[direct]])
        trained = self.trained[layer.weight]
        for unit, parameter in self._weigh(layer, trained, "weight", "Synapse"):
            if (owner := units.holders.setdefault(parameter, unit)) != unit:
                units.owners[unit] = owner
        self._weigh(layer, ~trained & ~direct, "factor", "Gain")

    def _weigh(self, layer: Layer, chosen: Array, function: str, kind: str) -> list[tuple[int, int]]:
        """Adds a unit for each of these terms, and returns it with its parameter."""
        cell, source, weight = layer.cell[chosen], layer.source[chosen], layer.weight[chosen]
        place = np.flatnonzero(chosen) - layer.starts[cell]
        new = self.units.add(f"{layer.name}_{function}", kind, list(zip(cell.tolist(), place.tolist(), strict=True)))
        numbers, inner = np.array(new, int), source > self.features
        self._link(self.unit_of[source[inner]], numbers[inner])
        self._link(numbers, self.unit_of[layer.first + cell])
        for unit, value in zip(numbers[~inner].tolist(), source[~inner].tolist(), strict=True):
            self.units.inputs[unit] = value - 1 if value else None
        if new:
            self.units.values[function].update(zip(new, self.parameters[weight].tolist(), strict=True))
        return list(zip(new, weight.tolist(), strict=True))

    def _link(self, senders: Array, receivers: Array) -> None:
        self.units.links += zip(senders.tolist(), receivers.tolist(), strict=True)
