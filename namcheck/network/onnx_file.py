"""An ONNX file as plain data. The numbers of fields are those of `onnx.proto`."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..asm.source import InputError
from .circuit import MAX_WEIGHTS, Array
from .files import read_bytes
from .protobuf import Malformed, Message

# For each element type: its layout, and the field that holds it when there are no raw bytes.
ELEMENTS = {1: ("<f4", 4), 11: ("<f8", 10), 6: ("<i4", 5), 7: ("<i8", 7), 9: ("?", 5)}
_OTHER_ELEMENTS = {2: "uint8", 3: "int8", 4: "uint16", 5: "int16", 8: "string", 10: "float16", 16: "bfloat16"}
STANDARD_DOMAINS = ("", "ai.onnx")


@dataclass(frozen=True)
class Node:
    operator: str
    name: str
    inputs: list[str]  # an empty name stands for an optional input that is left out
    outputs: list[str]
    attributes: dict[str, Any]


@dataclass(frozen=True)
class Port:
    name: str
    element: int
    shape: list[int | None] | None  # a symbolic size is None


@dataclass(frozen=True)
class Model:
    path: Path
    content: bytes
    opset: int
    nodes: list[Node]
    initializers: dict[str, Array]
    inputs: list[Port]  # without the initializers that older files list among them
    outputs: list[str]


def read_model(path: Path) -> Model:
    content = read_bytes(path)
    try:
        model = Message(memoryview(content))
        if 7 not in model:
            raise Malformed("it has no graph" if content else "it is empty")
        graph = model.message(7)
        opsets = [it.integer(2) for it in model.messages(8) if it.text(1) in STANDARD_DOMAINS]
        if not opsets:
            raise Malformed("it names no version of the operators")
        if 15 in graph:
            raise InputError(f"{path} has sparse tensors, which are not supported", hint="export them as dense ones")
        initializers = {it.text(8): _tensor(it, path) for it in graph.messages(5)}
        inputs = [_port(it) for it in graph.messages(11) if it.text(1) not in initializers]
        nodes = [_node(it, path) for it in graph.messages(1)]
        return Model(path, content, opsets[0], nodes, initializers, inputs, [it.text(1) for it in graph.messages(12)])
    except Malformed as error:
        hint = "it may be cut short, or hold something else; PyTorch writes ONNX with `torch.onnx.export`"
        raise InputError(f"{path} is not a whole ONNX model: {error}", hint=hint) from None


def layout(element: int, what: str) -> np.dtype[Any]:
    if element not in ELEMENTS:
        name = _OTHER_ELEMENTS.get(element, f"number {element}")
        raise InputError(f"{what} has the element type {name}", hint="export the model in float32 or float64")
    return np.dtype(ELEMENTS[element][0])


def _port(info: Message) -> Port:
    tensor = info.message(2).message(1)
    sizes = [size if (size := it.integer(1)) > 0 else None for it in tensor.message(2).messages(1)]
    return Port(info.text(1), tensor.integer(1), sizes if 2 in tensor else None)


def _node(node: Message, path: Path) -> Node:
    domain, outputs = node.text(7), node.texts(2)
    operator = node.text(4) if domain in STANDARD_DOMAINS else f"{domain}.{node.text(4)}"
    attributes = {it.text(1): _attribute(it, path) for it in node.messages(5)}
    return Node(operator, node.text(3) or "".join(outputs[:1]), node.texts(1), outputs, attributes)


def _attribute(attribute: Message, path: Path) -> Any:
    match attribute.integer(20):
        case 1:
            return [0.0, *_numbers(attribute.joined(2), np.dtype("<f4")).tolist()][-1]
        case 2:
            return attribute.integer(3)
        case 3:
            return attribute.joined(4).decode(errors="replace")
        case 4:
            return _tensor(attribute.message(5), path)
        case 6:
            return _numbers(attribute.joined(7), np.dtype("<f4"))
        case 7:
            return attribute.integers(8)
    return None


def _numbers(data: bytes, dtype: np.dtype[Any]) -> Array:
    if len(data) % dtype.itemsize:
        raise Malformed("it ends in the middle of a number")
    return np.frombuffer(data, dtype)


def _tensor(tensor: Message, path: Path) -> Array:
    what, shape = f"{path}: the tensor `{tensor.text(8)}`", tensor.integers(1)
    dtype, size = layout(tensor.integer(2), what), math.prod(shape)
    if min(shape, default=0) < 0 or len(shape) > 32 or math.prod(filter(None, shape)) > MAX_WEIGHTS:
        raise InputError(f"{what} has the shape {shape}; the limit is {MAX_WEIGHTS:,} numbers")
    field = ELEMENTS[tensor.integer(2)][1]
    if tensor.integer(14) == 1:
        places = {it.text(1): it.text(2) for it in tensor.messages(13)}
        values = _numbers(_external(places, size * dtype.itemsize, path, what), dtype)
    elif 9 in tensor or dtype.kind == "f":
        values = _numbers(tensor.joined(9 if 9 in tensor else field), dtype)
    else:
        values = np.array(tensor.integers(field), np.int64).astype(dtype)
    if values.size != size:
        raise InputError(f"{what} holds {values.size:,} numbers, but its shape {shape} needs {size:,}")
    return values.reshape(shape)


def _external(places: dict[str, str], size: int, path: Path, what: str) -> bytes:
    folder, name = path.parent.resolve(), places.get("location", "")
    try:
        file = (folder / name).resolve()
        if not file.is_relative_to(folder):
            raise InputError(
                f"{what} is stored in `{name}`, outside the model's folder", hint="move it beside the model"
            )
        if not file.is_file():
            raise InputError(f"{what} is stored in `{name}`, which is missing", hint="copy it along with the model")
        with file.open("rb") as data:
            data.seek(int(places.get("offset", 0)))
            return data.read(min(size, int(places.get("length", size))) if size else 0)
    except (OSError, ValueError, OverflowError, RuntimeError) as error:
        raise InputError(f"{what} cannot be read from `{name}`: {error}") from None
