"""A circuit as a network of `specs/forward.nam`, which has one unit for each layer."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise

import numpy as np

from ..asm.types import Value
from .circuit import ONE, Array, Circuit, Layer
from .units import Checked, Units


def as_layers(circuit: Circuit, outputs: Array) -> Units:
    """The first unit passes on the inputs, and the last gathers the outputs."""
    inputs = Layer.copy("features", 1, np.arange(1, 1 + circuit.features))
    layers = [inputs, *circuit.needed(outputs), Layer.copy("result", circuit.size, outputs)]
    firsts, sizes = np.array([[layer.first, layer.size] for layer in layers]).T
    numbers = _exact(circuit, layers)
    units = Units(circuit.number_type)
    units.add("layer", "Layer", [(number,) for number in range(len(layers))])
    for number, layer in enumerate(layers):
        places = layer.source
        if number:
            senders = np.searchsorted(firsts, layer.source, "right") - 1
            sources = np.flatnonzero(np.bincount(senders[layer.source != ONE]))
            units.links += [(source, number) for source in sources.tolist()]
            offsets = np.zeros(len(layers), int)
            offsets[sources] = 1 + np.cumsum(sizes[sources]) - sizes[sources]
            places = np.where(layer.source == ONE, 0, layer.source - firsts[senders] + offsets[senders])
        terms = tuple(zip(places.tolist(), numbers[layer.weight].tolist(), strict=True))
        units.values["cells"][number] = Checked(terms[start:stop] for start, stop in pairwise(layer.starts.tolist()))
        units.values["operator"][number] = layer.operator
    units.inputs, units.outputs, units.features = {0: 0}, [len(layers) - 1], circuit.features
    return units


def _exact(circuit: Circuit, layers: list[Layer]) -> Array:
    parameters = circuit.parameters
    used = np.zeros(len(parameters), bool)
    for layer in layers:
        used[layer.weight] = True
    numbers = np.zeros(len(parameters), object)
    numbers[used] = [exact(number) for number in parameters[used].tolist()]
    return numbers


def exact(number: float) -> Value:
    numerator, denominator = number.as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)
