"""Writing ONNX: an imported model with its new weights, or a new model from any circuit."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..asm.extras import needing
from ..asm.source import InputError
from .circuit import ONE, Array, Circuit, Layer
from .onnx_import import Import
from .readout import Readout
from .tracing import check_meaning, circuit_of, factor_of
from .units import Imported

with needing("onnx", "writing ONNX"):
    import onnx
    from onnx import helper, numpy_helper

_OPSET, _IR_VERSION = 18, 8
_REDUCTIONS = {"total": "ReduceSum", "maximum": "ReduceMax", "minimum": "ReduceMin", "logSumExp": "ReduceLogSumExp"}
_STRUCTURE = ("activation", "function", "factor", "source", "dest", "share", "feature", "position", "outputUnits")


def onnx_bytes(state: Readout) -> bytes:
    instance = state.instance
    changed = {
        *(name for name, its in state.values.items() if its),
        *(it.partition("(")[0] for it in instance.settings),
    }
    if isinstance(instance.origin, Imported) and changed.isdisjoint(_STRUCTURE):
        model = _retrained(state, instance.origin)
    else:
        model = _Writer(circuit_of(state)).model()
    return bytes(model.SerializeToString())


def _rounded(numbers: Array, number_type: Any) -> Array:
    with np.errstate(over="ignore"):
        rounded = np.asarray(numbers).astype(number_type)
    if (np.isfinite(numbers) != np.isfinite(rounded)).any():
        raise InputError(f"a weight is too large for {np.dtype(number_type).name}", hint="the training has diverged")
    return rounded


def _retrained(state: Readout, imported: Imported) -> onnx.ModelProto:
    """The graph stays as it was, with its names and shapes. External data move into the file."""
    check_meaning(state)
    origin: Import = imported.circuit.origin
    parameters = imported.circuit.parameters
    for parameter, unit in imported.holders.items():
        parameters[parameter] = factor_of(state, unit)
    model = onnx.load_from_string(origin.model.content)
    stored = [(tensor.name, tensor) for tensor in model.graph.initializer]
    stored += [(node.output[0], it.t) for node in model.graph.node for it in node.attribute if it.HasField("t")]
    for name, tensor in stored:
        values = origin.stored[name]
        if name in origin.parameters:
            values = _rounded(parameters[origin.parameters[name]], values.dtype)
        if tensor.data_location == tensor.EXTERNAL or not np.array_equal(values, origin.stored[name]):
            tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))
    return model


class _Writer:
    """Each layer gives a tensor of the shape [batch, cells]."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit, self.number_type = circuit, np.dtype(circuit.number_type or "float64")
        self.parameters, self.trained = _rounded(circuit.parameters, self.number_type), circuit.trained
        self.layers = circuit.needed(circuit.outputs)
        self.uses = np.bincount(np.concatenate([[0], *(layer.weight for layer in self.layers)]))
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: list[onnx.TensorProto] = []
        self.tensors = {1: ("input", circuit.features)}  # by their first values
        self.pooled: Array | None = None  # the parameters in the tensor `weights`, from which layers pick theirs

    def model(self) -> onnx.ModelProto:
        for layer in self.layers:
            self.tensors[layer.first] = self._layer(layer), layer.size
        self.nodes.append(helper.make_node("Identity", [self._gather(self.circuit.outputs)], ["output"]))
        element = helper.np_dtype_to_tensor_dtype(self.number_type)
        inputs, outputs = (
            [helper.make_tensor_value_info(name, element, ["batch", size])]
            for name, size in (("input", self.circuit.features), ("output", len(self.circuit.outputs)))
        )
        graph = helper.make_graph(self.nodes, "network", inputs, outputs, self.initializers)
        opsets = [helper.make_opsetid("", _OPSET)]
        return helper.make_model(graph, producer_name="namcheck", opset_imports=opsets, ir_version=_IR_VERSION)

    def _node(self, operator: str, *operands: str | Array, **attributes: Any) -> str:
        name = f"{operator.lower()}{len(self.nodes)}"
        inputs = [it if isinstance(it, str) else self._constant(f"{name}.{n}", it) for n, it in enumerate(operands)]
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def _constant(self, name: str, values: Array) -> str:
        self.initializers.append(numpy_helper.from_array(values, name))
        return name

    def _gather(self, values: Array) -> str:
        if ONE in values and ONE not in self.tensors:
            padded = self._node("Pad", "input", np.array([0, 1, 0, 0]), np.ones((), self.number_type))
            self.tensors[ONE] = self._node("Gather", padded, np.array([0]), axis=1), 1
        firsts = np.array(sorted(self.tensors))
        used = np.unique(firsts[np.searchsorted(firsts, values, "right") - 1]).tolist()
        names = [self.tensors[first][0] for first in used]
        held = np.concatenate([first + np.arange(self.tensors[first][1]) for first in used])
        joined = names[0] if len(names) == 1 else self._node("Concat", *names, axis=1)
        return (
            joined if np.array_equal(held, values) else self._node("Gather", joined, held.searchsorted(values), axis=1)
        )

    def _layer(self, layer: Layer) -> str:
        source, weight = layer.source.reshape(layer.size, -1), layer.weight.reshape(layer.size, -1)
        if self.trained[weight].any():
            return self._dense(source, weight) or self._sparse(source, weight)
        if layer.operator == "product":
            return self._node("Mul", *(self._scaled(source[:, n], weight[:, n]) for n in range(2)))
        if layer.operator in _REDUCTIONS:
            return self._node(_REDUCTIONS[layer.operator], self._scaled(source, weight), np.array([2]), keepdims=0)
        return self._node(layer.operator.capitalize(), self._scaled(source[:, 0], weight[:, 0]))

    def _scaled(self, source: Array, weight: Array) -> str:
        terms, factors = self._gather(source), self.parameters[weight]
        return terms if (factors == 1).all() else self._node("Mul", terms, factors)

    def _dense(self, source: Array, weight: Array) -> str | None:
        """A Gemm, if all cells have the same sources and share no weight."""
        order = np.argsort(source, axis=1, kind="stable")
        source, weight = np.take_along_axis(source, order, 1), np.take_along_axis(weight, order, 1)
        biases = int((source[0] == ONE).sum())
        if (source != source[0]).any() or (self.uses[weight] > 1).any() or biases > 1 or biases == source.shape[1]:
            return None
        matrix, bias = self.parameters[weight[:, biases:]], self.parameters[weight[:, :biases]].T
        return self._node("Gemm", self._gather(source[0, biases:]), matrix, *bias, transB=1)

    def _sparse(self, source: Array, weight: Array) -> str:
        """Each cell multiplies a row of its sources with a column of its weights. So no link or weight is added."""
        if self.pooled is None:
            self.pooled = np.flatnonzero(self.trained)
            self._constant("weights", self.parameters[self.pooled])
        columns = self._node("Gather", "weights", self.pooled.searchsorted(weight)[:, :, None])
        return self._node("Squeeze", self._node("MatMul", self._gather(source[:, None, :]), columns), np.array([2, 3]))
