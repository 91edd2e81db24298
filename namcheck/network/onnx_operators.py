"""What each ONNX operator adds to a circuit. A `ValueError` says what is wrong with the node."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from .circuit import Array, check_weights
from .onnx_file import Node, layout
from .tensors import Builder, Reals, Tensor, broadcast

_IN_TRAINING = "it is in training mode; call `model.eval()` before the export"


class Call:
    """A node with its operands. It notes which attributes are read, so that none is silently ignored."""

    def __init__(self, node: Node, operands: list[Tensor | None], opset: int, build: Builder) -> None:
        self.node, self.operands, self.opset, self.build = node, operands, opset, build
        self.unread = set(node.attributes) - {"consumed_inputs"}
        self.after_product = False  # whether an operand comes straight from a MatMul, a Gemm or a Conv

    def get(self, name: str, default: Any = None) -> Any:
        self.unread.discard(name)
        if self.node.attributes.get(name, 0) is None:
            raise ValueError(f"its attribute `{name}` has a type that is not supported")
        return self.node.attributes.get(name, default)

    def only(self, name: str, *allowed: Any) -> None:
        if (value := self.get(name, allowed[0])) not in allowed:
            raise ValueError(f"{name} = {value} is not supported")

    def has(self, position: int) -> bool:
        return position < len(self.operands) and self.operands[position] is not None

    def tensor(self, position: int) -> Tensor:
        if position >= len(self.operands) or (operand := self.operands[position]) is None:
            raise ValueError(f"it lacks input {position + 1}")
        return operand

    def real(self, position: int) -> Reals:
        if not isinstance(operand := self.tensor(position), Reals):
            raise ValueError(f"input {position + 1} must hold floating-point numbers")
        return operand

    def reals(self) -> list[Reals]:
        return [self.real(position) for position in range(max(1, len(self.operands)))]

    def whole(self, position: int) -> Array:
        if isinstance(operand := self.tensor(position), Reals):
            raise ValueError(f"input {position + 1} must hold whole numbers that do not depend on the network's input")
        return operand

    def ints(self, name: str, position: int, default: Any = None) -> Any:
        """An attribute that later versions of the operator have turned into an input."""
        return self.whole(position).ravel().tolist() if self.has(position) else self.get(name, default)

    def known(self, position: int) -> Array:
        """The numbers of a constant."""
        if not self.real(position).is_constant:
            raise ValueError(f"input {position + 1} must be a constant")
        return np.asarray(self.build.circuit.parameters[~self.real(position).names])

    def number(self, name: str, default: float) -> Reals:
        return self.build.constant(np.float32(self.get(name, default)).item())


def elements(tensor: Tensor) -> Array:
    return tensor.names if isinstance(tensor, Reals) else tensor


def _like(tensor: Tensor, moved: Array) -> Tensor:
    check_weights(moved.size)
    return Reals(np.asarray(moved)) if isinstance(tensor, Reals) else np.asarray(moved)


def _axis(axis: int, rank: int) -> int:
    if not -rank <= axis < rank:
        raise ValueError(f"there is no axis {axis} in a tensor of rank {rank}")
    return axis % rank


# Moving elements ----------------------------------------------------------------------------------------------------


def _moving(move: Callable[[Call, Array], Array]) -> Callable[[Call], Tensor]:
    return lambda call: _like(call.tensor(0), move(call, elements(call.tensor(0))))


def _flatten(call: Call, x: Array) -> Array:
    axis = call.get("axis", 1)
    return x.reshape(math.prod(x.shape[: axis if axis == x.ndim else _axis(axis, x.ndim)]), -1)


def _reshape(call: Call, x: Array) -> Array:
    copies = not call.get("allowzero", 0)
    return x.reshape([x.shape[n] if size == 0 and copies else size for n, size in enumerate(call.ints("shape", 1))])


def _squeeze(call: Call, x: Array) -> Array:
    axes = call.ints("axes", 1)
    return x.squeeze(None if axes is None else tuple(axes))


def _slice(call: Call, x: Array) -> Array:
    starts, ends = call.ints("starts", 1), call.ints("ends", 2)
    axes, steps = call.ints("axes", 3, range(len(starts))), call.ints("steps", 4, [1] * len(starts))
    cuts = [slice(None)] * x.ndim
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        if step < 0 and end in (2**31 - 1, 2**63 - 1):
            raise ValueError("runtimes disagree on a backward slice that ends at the greatest integer")
        cuts[axis] = slice(max(start, -x.shape[axis]), end, step)
    return x[tuple(cuts)]


def _split(call: Call) -> list[Tensor]:
    x, count = elements(call.tensor(0)), len(call.node.outputs)
    axis = _axis(call.get("axis", 0), x.ndim)
    call.only("num_outputs", count)
    length = x.shape[axis]
    even = -(-length // count)
    sizes = call.ints("split", 1) or [even] * (count - 1) + [length - even * (count - 1)]
    if len(sizes) != count or sum(sizes) != length or min(sizes) < 0:
        raise ValueError(f"{count} parts of the sizes {sizes} do not fit the shape {list(x.shape)}")
    return [_like(call.tensor(0), part) for part in np.split(x, np.cumsum(sizes[:-1], dtype=int), axis)]


def _gather(call: Call, x: Array) -> Array:
    axis = _axis(call.get("axis", 0), x.ndim)
    check_weights(x.size // max(1, x.shape[axis]) * call.whole(1).size)
    return np.take(x, call.whole(1), axis)


def _dropout(call: Call, x: Array) -> Array:
    call.unread -= {"ratio", "seed"}
    if not call.get("is_test", call.opset >= 7) or (call.has(2) and call.whole(2).any()):
        raise ValueError(_IN_TRAINING)
    return x


def _concat(call: Call) -> Tensor:
    parts = call.reals() if isinstance(call.tensor(0), Reals) else list(map(call.whole, range(len(call.operands))))
    check_weights(sum(elements(part).size for part in parts))
    return _like(parts[0], np.concatenate([elements(part) for part in parts], call.get("axis", 1)))


def _pad(call: Call) -> Tensor:
    call.only("mode", "constant")
    x, pads = call.real(0), call.ints("pads", 1)
    axes = call.ints("axes", 3, range(len(x.shape)))
    widths = np.zeros((len(x.shape), 2), int)
    widths[list(axes)] = np.reshape(pads, (2, len(axes))).T
    check_weights(math.prod((widths.sum(1) + x.shape).tolist()))
    filler = call.real(2) if call.has(2) else call.number("value", 0)
    return Reals(np.pad(x.names, widths, constant_values=call.build.values(filler).names.item()))


# Constants and shapes -----------------------------------------------------------------------------------------------


def _constant(call: Call) -> Tensor:
    for name in ("value", "value_float", "value_floats", "value_int", "value_ints"):
        if (value := call.get(name)) is not None:
            return call.build.loaded(np.asarray(value, int if "int" in name else None))
    raise ValueError("its value is not a dense tensor of numbers")


def _constant_of_shape(call: Call) -> Tensor:
    value = call.build.loaded(call.get("value", np.zeros(1)).reshape(()))
    return _like(value, np.broadcast_to(elements(value), call.whole(0).tolist()))


def _cast(call: Call) -> Tensor:
    call.get("saturate")
    x, dtype = call.tensor(0), layout(call.get("to"), f"the result of the node `{call.node.name}`")
    if not isinstance(x, Reals):
        return call.build.loaded(x.astype(dtype))
    if x.is_constant and (dtype.kind != "f" or (call.known(0).astype(dtype) != call.known(0)).any()):
        return call.build.loaded(call.known(0).astype(dtype))
    if dtype.kind != "f":
        raise ValueError("rounding a computed value to a whole number is not supported")
    return x


def _shape(call: Call) -> Tensor:
    return np.array(call.tensor(0).shape[call.get("start", 0) : call.get("end")], int)


def _count(call: Call) -> Tensor:
    if call.whole(0).ndim != 1 or call.ints("axes", 1) not in (None, [0], [-1]):
        raise ValueError("it is supported only on a shape")
    return np.asarray(np.prod(call.whole(0), keepdims=bool(call.get("keepdims", 1))))


def _where(call: Call) -> Tensor:
    a, b = (call.real(1), call.real(2)) if isinstance(call.tensor(1), Reals) else (call.whole(1), call.whole(2))
    return _like(a, np.where(*broadcast(call.whole(0), elements(a), elements(b))))


# Arithmetic ---------------------------------------------------------------------------------------------------------


def _binary(whole: Callable[..., Array], real: Callable[[Call, Reals, Reals], Reals]) -> Callable[[Call], Tensor]:
    def operator(call: Call) -> Tensor:
        call.get("broadcast")  # the oldest versions ask for it, and may name an axis, which is refused
        if isinstance(call.tensor(0), Reals):
            return real(call, call.real(0), call.real(1))
        return np.asarray(whole(*broadcast(call.whole(0), call.whole(1))))

    return operator


def _quotient(a: Array, b: Array) -> Array:
    if not b.all():
        raise ValueError("it divides by zero")
    return np.asarray(np.sign(a) * np.sign(b) * (abs(a) // abs(b)))


def _add(call: Call, a: Reals, b: Reals) -> Reals:
    return call.build.layer("total", *(call.build.each(it, trained=call.after_product) for it in (a, b)))


def _divide(call: Call, a: Reals, b: Reals) -> Reals:
    if b.is_constant and not call.known(1).all():
        raise ValueError("it divides by zero")
    return call.build.divide(a, b)


def _function(operator: str) -> Callable[[Call], Tensor]:
    return lambda call: call.build.apply(operator, call.real(0))


def _fold(operator: str) -> Callable[[Call], Tensor]:
    return lambda call: call.build.apply(operator, *call.reals())


def _leaky_relu(call: Call) -> Tensor:
    build, x = call.build, call.real(0)
    operator = "maximum" if call.get("alpha", 0) <= 1 else "minimum"
    return build.layer(operator, build.times(x, call.number("alpha", 0.01)), build.each(x))


def _parametric_relu(call: Call) -> Tensor:
    build, x = call.build, call.real(0)
    if call.opset < 7 and call.real(1).names.size > 1:
        raise ValueError("before version 7 of the operators, it is supported with one slope only")
    positive = build.apply("relu", x)
    return build.layer("total", build.each(positive), build.times(build.subtract(x, positive), call.real(1), True))


def _abs(call: Call) -> Tensor:
    return call.build.layer("maximum", call.build.each(call.real(0)), call.build.negated(call.real(0)))


def _clip(call: Call) -> Tensor:
    x = call.real(0)
    for position, name, operator, endless in ((1, "min", "maximum", -math.inf), (2, "max", "minimum", math.inf)):
        if call.has(position):
            if not (call.real(position).is_constant and (call.known(position) == endless).all()):
                x = call.build.apply(operator, call.real(position), x)
        elif call.get(name, endless) != endless:
            x = call.build.apply(operator, call.number(name, 0), x)
    return x


def softmax_rows(call: Call) -> tuple[Reals, Callable[[Array], Array]]:
    """The operand with each distribution along the last axis, and the way back to its own shape."""
    x = call.real(0)
    axis = _axis(call.get("axis", -1 if call.opset >= 13 else 1), len(x.shape))
    if call.opset >= 13:
        return Reals(np.moveaxis(x.names, axis, -1)), lambda rows: np.moveaxis(rows, -1, axis)
    return x.reshape(math.prod(x.shape[:axis]), -1), lambda rows: rows.reshape(x.shape)


def _log_softmax(call: Call) -> Reals:
    rows, restore = softmax_rows(call)
    total = call.build.layer("logSumExp", call.build.along(rows))
    return Reals(restore(call.build.subtract(rows, total.reshape(*total.shape, 1)).names))


def _batch_normalization(call: Call) -> Tensor:
    call.get("momentum")
    # From version 7 to 13, only its further results show that it uses the statistics of the batch.
    if call.get("training_mode") or len(call.node.outputs) > 1 or not call.get("is_test", call.opset >= 7):
        raise ValueError(_IN_TRAINING)
    call.only("spatial", 1)
    build, x = call.build, call.real(0)
    scale, shift, mean, variance = (call.real(n).reshape(x.shape[1], *[1] * (len(x.shape) - 2)) for n in range(1, 5))
    if call.real(4).is_constant and (call.known(4) + np.float32(call.get("epsilon", 1e-5)) <= 0).any():
        raise ValueError("a variance is not positive")
    # The root comes last, so that the division is by a rational number.
    factor = build.apply(
        "sqrt", build.apply("reciprocal", build.apply("total", variance, call.number("epsilon", 1e-5)))
    )
    normal = build.multiply(build.subtract(x, mean), factor)
    return build.layer("total", build.times(normal, scale, trained=True), build.each(shift, trained=True))


# Matrices -----------------------------------------------------------------------------------------------------------


def _factors(a: Array, b: Array) -> tuple[Reals, Reals]:
    """Rows against columns, along the last axis."""
    if a.shape[-1] != b.shape[-2]:
        raise ValueError(f"the shapes {list(a.shape)} and {list(b.shape)} do not fit")
    return Reals(a[..., :, None, :]), Reals(np.swapaxes(b, -1, -2)[..., None, :, :])


def _mat_mul(call: Call) -> Tensor:
    a, b = call.real(0).names, call.real(1).names
    factors = _factors(a[None] if a.ndim == 1 else a, b[:, None] if b.ndim == 1 else b)
    result = call.build.layer("total", call.build.products(*factors, trained=True))
    return Reals(result.names.squeeze((-2,) * (a.ndim == 1) + (-1,) * (b.ndim == 1)))


def _gemm(call: Call) -> Tensor:
    call.get("broadcast")
    build, a, b = call.build, call.real(0).names, call.real(1).names
    if a.ndim != 2 or b.ndim != 2:
        raise ValueError(f"it needs two matrices, not the shapes {list(a.shape)} and {list(b.shape)}")
    terms = [
        build.products(*_factors(a.T if call.get("transA") else a, b.T if call.get("transB") else b), trained=True)
    ]
    if call.get("alpha", 1) != 1:
        terms = [build.times(build.layer("total", *terms), call.number("alpha", 1))]
    if call.get("beta", 1) == 1 and call.has(2):
        terms.append(build.each(call.real(2), trained=True))
    elif call.has(2):
        terms.append(build.times(build.values(call.real(2), trained=True), call.number("beta", 1)))
    return build.layer("total", *terms)


# Windows ------------------------------------------------------------------------------------------------------------


def _windows(call: Call, x: Reals, kernel: list[int]) -> tuple[Array, Array, Array]:
    """The elements under each window, along a last axis; which lie in the tensor; and which in it or its padding."""
    sizes, rank = x.shape[2:], len(kernel)
    strides, dilations = call.get("strides", [1] * rank), call.get("dilations", [1] * rank)
    pads, rounds_up, rule = call.get("pads", [0] * 2 * rank), call.get("ceil_mode", 0), call.get("auto_pad", "NOTSET")
    call.only("auto_pad", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")
    if {len(sizes), len(strides), len(dilations), len(pads) / 2} != {rank} or min(*kernel, *strides, *dilations) < 1:
        raise ValueError(f"its window does not fit the shape {list(x.shape)}")
    if rounds_up and rule != "NOTSET":
        raise ValueError("ceil_mode together with auto_pad is not supported")
    if rule.startswith("SAME") and max(dilations) > 1 and call.node.operator != "Conv":
        raise ValueError(f"runtimes disagree on a dilated pool with auto_pad = {rule}; give it `pads`")
    places, inside, padded, volume = [], [], [], math.prod(x.shape[:2])
    for axis, (size, width, stride, dilation) in enumerate(zip(sizes, kernel, strides, dilations, strict=True)):
        reach = (width - 1) * dilation + 1
        before, after = (pads[axis], pads[rank + axis]) if rule == "NOTSET" else (0, 0)
        if rule.startswith("SAME"):
            missing = (-(-size // stride) - 1) * stride + reach - size
            if missing + (rule == "SAME_LOWER") < -1:  # onnxruntime pads by a negative amount, and others by none
                raise ValueError(f"runtimes disagree on so long a stride with auto_pad = {rule}; give it `pads`")
            before = (max(0, missing) + (rule == "SAME_LOWER")) // 2
            after = max(0, missing) - before
        if (room := before + size + after - reach) < 0 or min(before, after) < 0:
            raise ValueError(f"its window does not fit the shape {list(x.shape)}")
        count = room // stride + 1
        count += bool(rounds_up and room % stride and count * stride < before + size)
        check_weights(volume := volume * count * width)
        shape = [1] * 2 * rank
        shape[axis], shape[rank + axis] = count, width
        place = (np.arange(count)[:, None] * stride + np.arange(width) * dilation - before).reshape(shape)
        places.append(place.clip(0, size - 1))
        inside.append((place >= 0) & (place < size))
        padded.append(place < size + after)
    windows = x.names[(slice(None), slice(None), *places)]
    counts = windows.shape[2 : 2 + rank]
    masks = (reduce(np.logical_and, mask).reshape(*counts, -1) for mask in (inside, padded))
    return windows.reshape(*x.shape[:2], *counts, -1), next(masks), next(masks)


def _conv(call: Call) -> Tensor:
    build, x, w, groups = call.build, call.real(0), call.real(1), call.get("group", 1)
    (maps, channels, *kernel), batch = w.shape, x.shape[0]
    if x.shape[1] != channels * groups or maps % groups or call.get("kernel_shape", kernel) != kernel:
        raise ValueError(f"the shapes {list(x.shape)} and {list(w.shape)} do not fit")
    windows, inside, _ = _windows(call, x, kernel)
    # The axes are batch, group, map of the group, place, and the terms: channel by channel, the window.
    patches = windows.reshape(batch, groups, 1, channels, -1, inside.shape[-1]).swapaxes(3, 4)
    patches = patches.reshape(*patches.shape[:4], -1)
    present = np.tile(inside.reshape(-1, inside.shape[-1]), channels)
    terms = [build.products(Reals(patches), w.reshape(groups, maps // groups, 1, -1), present, trained=True)]
    if call.has(2):
        terms.append(build.each(call.real(2).reshape(groups, maps // groups, 1), trained=True))
    return build.layer("total", *terms).reshape(batch, maps, *inside.shape[:-1])


def _max_pool(call: Call) -> Tensor:
    call.get("storage_order")
    windows, inside, _ = _windows(call, call.real(0), call.get("kernel_shape"))
    return call.build.layer("maximum", call.build.along(Reals(windows), inside))


def _mean(build: Builder, total: Reals, counts: Array) -> Reals:
    distinct, which = np.unique(counts, return_inverse=True)
    if not distinct.all():
        raise ValueError("it takes the mean of nothing")
    return build.multiply(
        total, Reals(build.apply("reciprocal", build.constant(distinct)).names[which.reshape(counts.shape)])
    )


def _average_pool(call: Call) -> Tensor:
    windows, inside, padded = _windows(call, call.real(0), call.get("kernel_shape"))
    counts = (padded if call.get("count_include_pad", 0) else inside).sum(-1)
    return _mean(call.build, call.build.layer("total", call.build.along(Reals(windows), inside)), counts)


def _reducing(operator: str, everywhere: bool = False) -> Callable[[Call], Tensor]:
    """`everywhere` is for the global pools, which reduce all axes but batch and channel."""

    def reduction(call: Call) -> Tensor:
        x, rank = call.real(0), len(call.real(0).shape)
        skips, given = call.get("noop_with_empty_axes"), range(2, rank) if everywhere else call.ints("axes", 1)
        axes = [_axis(axis, rank) for axis in given or ([] if skips or everywhere else range(rank))]
        kept = [size for axis, size in enumerate(x.shape) if axis not in axes]
        rows = Reals(np.moveaxis(x.names, axes, range(len(kept), rank))).reshape(*kept, -1)
        result = call.build.layer("total" if operator == "mean" else operator, call.build.along(rows))
        result = _mean(call.build, result, np.array(rows.shape[-1])) if operator == "mean" else result
        return Reals(np.expand_dims(result.names, axes)) if call.get("keepdims", 1) else result

    return reduction


OPERATORS: dict[str, Callable[[Call], Tensor | list[Tensor]]] = {
    "Abs": _abs,
    "Add": _binary(np.add, _add),
    "AveragePool": _average_pool,
    "BatchNormalization": _batch_normalization,
    "Cast": _cast,
    "Clip": _clip,
    "Concat": _concat,
    "Constant": _constant,
    "ConstantOfShape": _constant_of_shape,
    "Conv": _conv,
    "Div": _binary(_quotient, _divide),
    "Dropout": _moving(_dropout),
    "Equal": lambda call: np.equal(*broadcast(call.whole(0), call.whole(1))),
    "Exp": _function("exp"),
    "Expand": _moving(lambda call, x: broadcast(x, np.broadcast_to(0, call.whole(1).tolist()))[0]),
    "Flatten": _moving(_flatten),
    "Gather": _moving(_gather),
    "Gemm": _gemm,
    "GlobalAveragePool": _reducing("mean", everywhere=True),
    "GlobalMaxPool": _reducing("maximum", everywhere=True),
    "Identity": lambda call: call.tensor(0),
    "LeakyRelu": _leaky_relu,
    "Log": _function("log"),
    "LogSoftmax": _log_softmax,
    "MatMul": _mat_mul,
    "Max": _fold("maximum"),
    "MaxPool": _max_pool,
    "Min": _fold("minimum"),
    "Mul": _binary(np.multiply, lambda call, a, b: call.build.multiply(a, b)),
    "Neg": lambda call: call.build.layer("total", call.build.negated(call.real(0))),
    "Pad": _pad,
    "PRelu": _parametric_relu,
    "Reciprocal": _function("reciprocal"),
    "ReduceLogSumExp": _reducing("logSumExp"),
    "ReduceMax": _reducing("maximum"),
    "ReduceMean": _reducing("mean"),
    "ReduceMin": _reducing("minimum"),
    "ReduceProd": _count,
    "ReduceSum": _reducing("total"),
    "Relu": _function("relu"),
    "Reshape": _moving(_reshape),
    "Shape": _shape,
    "Sigmoid": _function("sigmoid"),
    "Slice": _moving(_slice),
    "Softmax": lambda call: call.build.apply("exp", _log_softmax(call)),
    "Split": _split,
    "Sqrt": _function("sqrt"),
    "Squeeze": _moving(_squeeze),
    "Sub": _binary(np.subtract, lambda call, a, b: call.build.subtract(a, b)),
    "Sum": _fold("total"),
    "Tanh": _function("tanh"),
    "Transpose": _moving(lambda call, x: x.transpose(call.get("perm"))),
    "Unsqueeze": _moving(lambda call, x: np.expand_dims(x, tuple(call.ints("axes", 1)))),
    "Where": _where,
}
