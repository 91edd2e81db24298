"""From an ONNX model to a circuit."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np

from ..asm.source import InputError
from .circuit import Array, Circuit, check_weights
from .onnx_file import Model, Node, Port, layout, read_model
from .onnx_operators import OPERATORS, Call, softmax_rows
from .tensors import Builder, Reals, Tensor

MAX_ELEMENTS = 100_000_000  # in the results of all nodes together
_WEIGHING = ("MatMul", "Gemm", "Conv")


def read_onnx(path: Path) -> Circuit:
    return Import(read_model(path)).circuit


class Import:
    """Inputs and outputs are numbered tensor by tensor, each in row-major order, with a batch of one."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._refuse_unsupported()
        if not model.inputs or not model.outputs:
            raise InputError(f"{model.path} has no {'output' if model.inputs else 'input'}")
        self.shapes = [self._shape(port) for port in model.inputs]
        check_weights(features := sum(map(math.prod, self.shapes)))
        number_type = min(layout(port.element, "").name for port in model.inputs)
        self.circuit = Circuit(features, number_type, name=str(model.path), origin=self)
        self.build = Builder(self.circuit)
        self.stored = dict(model.initializers)  # the file's tensors of numbers, by their names
        self.parameters: dict[str, Array] = {}  # those of them that training may change
        self.tensors = {name: self.build.loaded(values) for name, values in model.initializers.items()}
        first = 1
        for port, shape in zip(model.inputs, self.shapes, strict=True):
            self.tensors[port.name] = Reals(np.arange(first, first := first + math.prod(shape)).reshape(shape))
        self._weighed: set[int] = set()  # the first value of each result of a matrix product
        self._softmaxes: list[tuple[Array, Array]] = []  # of one distribution each: its values, and their logits
        self._elements = 0
        for node in model.nodes:
            self._run(node)
        self._finish()
        self._fix_unstored()

    def _refuse_unsupported(self) -> None:
        unsupported = {node.operator: node for node in reversed(self.model.nodes) if node.operator not in OPERATORS}
        if unsupported:
            places = ", ".join(f"{operator} (node `{node.name}`)" for operator, node in sorted(unsupported.items()))
            hint = f"the supported ones are {', '.join(OPERATORS)}"
            raise InputError(f"{self.model.path} uses an operator that is not supported: {places}", hint=hint)

    def _shape(self, port: Port) -> list[int]:
        what = f"{self.model.path}: the input `{port.name}`"
        if layout(port.element, what).kind != "f":
            raise InputError(f"{what} does not hold floating-point numbers", hint="export it in float32 or float64")
        if port.shape is None or None in port.shape[1:] or len(port.shape) > 32:
            raise InputError(f"{what} has no fixed shape", hint="only its first size, the batch, may be symbolic")
        return [size or 1 for size in port.shape]

    def _tensor(self, name: str, reader: str) -> Tensor:
        if name not in self.tensors:
            hint = "of a node's results only the first is supported, except for a Split"
            raise InputError(f"{self.model.path}: {reader} needs `{name}`, which no earlier node gives", hint=hint)
        return self.tensors[name]

    def _run(self, node: Node) -> None:
        what = f"the {node.operator} node `{node.name}`"
        operands = [self._tensor(name, what) if name else None for name in node.inputs]
        call, self.build.name = Call(node, operands, self.model.opset, self.build), node.name
        call.after_product = any(isinstance(it, Reals) and _least(it) in self._weighed for it in operands)
        if not any(node.outputs[:1]) or any(name in self.tensors for name in node.outputs):
            raise InputError(f"{self.model.path}: {what} does not give its result a new name")
        try:
            result = OPERATORS[node.operator](call)
            if call.unread:
                raise ValueError(f"its attribute `{min(call.unread)}` is not supported")
        except (ValueError, IndexError, TypeError, AttributeError, ArithmeticError) as error:
            # NumPy raises these for operands and attributes that make no sense.
            raise InputError(f"{self.model.path}: cannot import {what}: {error}") from None
        results = zip(node.outputs, result if isinstance(result, list) else [result], strict=False)
        for name, tensor in results:
            if name:
                self.tensors[name] = tensor
                self._elements += (tensor.names if isinstance(tensor, Reals) else tensor).size
        if self._elements > MAX_ELEMENTS:
            raise InputError(f"{self.model.path}: its nodes give more than the limit of {MAX_ELEMENTS:,} numbers")
        if isinstance(value := node.attributes.get("value"), np.ndarray):
            self.stored[node.outputs[0]] = value
        if isinstance(result, Reals) and node.operator in _WEIGHING:
            self._weighed.add(_least(result))
        if (
            isinstance(result, Reals)
            and node.operator.endswith("Softmax")
            and softmax_rows(call)[0].shape[-1] == result.names.size > 1  # alone, a logit has no say
        ):
            self._softmaxes.append((result.names.ravel(), call.real(0).names.ravel()))

    def _finish(self) -> None:
        circuit, outputs, self.build.name = self.circuit, [], "output"
        for name in self.model.outputs:
            if not isinstance(tensor := self._tensor(name, "its output"), Reals) or not tensor.names.size:
                raise InputError(f"{self.model.path}: the output `{name}` holds no floating-point numbers")
            outputs.append(self.build.values(tensor).names.ravel())
        circuit.outputs = np.concatenate(outputs)
        for values, logits in self._softmaxes:
            if np.array_equal(values, circuit.outputs) and logits.min() > 0:
                circuit.logits = logits
        is_bad = ~np.isfinite(circuit.parameters)
        for layer in circuit.layers if is_bad.any() else ():
            if len(bad := layer.weight[is_bad[layer.weight]]):
                holders = (n for n, it in self.tensors.items() if isinstance(it, Reals) and ~bad[0] in it.names)
                problem = "NaN" if np.isnan(circuit.parameters[bad[0]]) else "an infinite number"
                message = f"{self.model.path}: `{next(holders, layer.name)}` holds {problem}"
                raise InputError(message, hint="weights must be real numbers; the training may have diverged")

    def _fix_unstored(self) -> None:
        """A number can be trained only if the file has a place for its new value."""
        is_stored = np.zeros(len(self.circuit.parameters), bool)
        for name, values in self.stored.items():
            if isinstance(tensor := self.tensors[name], Reals) and tensor.is_constant and tensor.shape == values.shape:
                self.parameters[name] = ~tensor.names
                is_stored[~tensor.names] = True
        self.circuit.use(np.flatnonzero(~is_stored), trained=False)


def _least(tensor: Reals) -> int:
    return int(tensor.names.min()) if tensor.names.size else -1
