"""A circuit as a network of `specs/forward.nam`, which has one unit for each layer."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise

import numpy as np

from ..asm.source import InputError
from ..asm.types import Value
from .circuit import ONE, PLUS, Array, Circuit, Layer
from .units import Units


def as_layers(circuit: Circuit) -> Units:
    """The first unit passes on the inputs, and the last gathers the outputs."""
    inputs = _copy("features", 1, np.arange(1, 1 + circuit.features))
    layers = [inputs, *_needed(circuit), _copy("result", circuit.size, circuit.outputs)]
    firsts, sizes = np.array([[layer.first, layer.size] for layer in layers]).T
    numbers = _exact(circuit, layers)
    units = Units(circuit.number_type)
    for number, layer in enumerate(layers):
        units.add(layer.name, "Layer", [()])
        places = layer.source
        if number:
            senders = np.searchsorted(firsts, layer.source, "right") - 1
            sources = np.flatnonzero(np.bincount(senders[layer.source != ONE]))
            units.links += [(source, number) for source in sources.tolist()]
            offsets = np.zeros(len(layers), int)
            offsets[sources] = 1 + np.cumsum(sizes[sources]) - sizes[sources]
            places = np.where(layer.source == ONE, 0, layer.source - firsts[senders] + offsets[senders])
        terms = tuple(zip(places.tolist(), numbers[layer.weight].tolist(), strict=True))
        units.values["cells"][number] = tuple(terms[start:stop] for start, stop in pairwise(layer.starts.tolist()))
        units.values["operator"][number] = layer.operator
    units.inputs, units.outputs, units.features = {0: 0}, [len(layers) - 1], circuit.features
    return units


def _copy(name: str, first: int, sources: Array) -> Layer:
    return Layer(name, "total", first, len(sources), np.arange(len(sources)), sources, np.full(len(sources), PLUS))


def _needed(circuit: Circuit) -> list[Layer]:
    needed, layers = np.zeros(circuit.size, bool), []
    needed[circuit.outputs] = True
    for layer in reversed(circuit.layers):
        if needed[layer.first : layer.first + layer.size].any():
            needed[layer.source] = True
            layers.append(layer)
    return layers[::-1]


def _exact(circuit: Circuit, layers: list[Layer]) -> Array:
    parameters = circuit.parameters
    used = np.zeros(len(parameters), bool)
    for layer in layers:
        used[layer.weight] = True
    if np.isnan(parameters[used]).any():
        raise InputError(
            "some links of the network have no weight", hint="a trained network gives each link a `weight`"
        )
    numbers = np.zeros(len(parameters), object)
    numbers[used] = [exact(number) for number in parameters[used].tolist()]
    return numbers


def exact(number: float) -> Value:
    numerator, denominator = number.as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)
