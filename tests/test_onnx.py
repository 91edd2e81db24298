"""ONNX in and out, held against onnxruntime."""

import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper
from onnx_models import FIXTURES, node, runtime, save, weights

import namcheck
from namcheck import InputError
from namcheck.asm.arithmetic import EXACT, FLOATS
from namcheck.asm.run import Run
from namcheck.network.formats import read_network, write_network
from namcheck.network.instantiate import NothingFree
from namcheck.spec import Setup, Spec

IMAGE, ROW = [1, 2, 5, 4], ["batch", 3]
POSITIVE = [0.5, 2.0]
CASES = {
    "gemm": ([node("Gemm", "x w b", alpha=0.3, beta=-1.7, transB=1)], ROW, {"w": (2, 3), "b": (2,)}),
    "gemm of a column": ([node("Gemm", "w x", transA=1)], [3, 1], {"w": (3, 2), "listed": True}),
    "matmul of a vector": ([node("MatMul", "w x")], [3], {"w": (2, 2, 3), "dtype": np.float64}),
    "matmul of inputs": ([node("Transpose", "x", "t"), node("MatMul", "x t")], [2, 3], {}),
    "broadcasts": (
        [node("Sub", "c x", "a"), node("Mul", "a d", "b"), node("Div", "b c", "e"), node("Add", "e x")],
        [2, 1, 3],
        {"c": (2, 3), "d": ()},
    ),
    "one source twice": ([node("Relu", "x", "r"), node("Mul", "r r", "s"), node("Add", "s s")], ROW, {}),
    "division": ([node("Exp", "x", "e"), node("Div", "x e", "q"), node("Neg", "q")], ROW, {}),
    "roots": ([node("Sigmoid", "x", "s"), node("Sqrt", "s", "r"), node("Log", "r")], ROW, {}),
    "leaky": ([node("LeakyRelu", "x", "a"), node("LeakyRelu", "a", alpha=3.0)], [8], {}),
    "prelu": ([node("PRelu", "x s", "p"), node("Abs", "p")], [1, 2, 4], {"s": (2, 1)}),
    "clip": ([node("Clip", "x l h", "a"), node("Clip", "a  m")], [8], {"l": -0.5, "h": np.inf, "m": 0.25}),
    "split": (
        [helper.make_node("Split", ["x"], ["a", "b"], axis=-1, num_outputs=2), node("Concat", "b a", axis=1)],
        ROW,
        {},
    ),
    "split by sizes": ([helper.make_node("Split", ["x", "s"], ["a", "y"], axis=1)], ROW, {"s": [1, 2]}),
    "old clip": ([node("Clip", "x", min=-0.5, max=0.25)], [8], {"opset": 10}),
    "softmax": ([node("Softmax", "x", axis=1)], [1, 3, 2], {}),
    "old softmax": ([node("LogSoftmax", "x", axis=1)], [1, 3, 2], {"opset": 11}),
    "conv": (
        [node("Conv", "x w b", group=2, strides=[2, 1], pads=[1, 0, 2, 1], dilations=[1, 2])],
        IMAGE,
        {"w": (4, 1, 3, 2), "b": (4,)},
    ),
    "conv same": ([node("Conv", "x w", auto_pad="SAME_LOWER", strides=[2, 1])], IMAGE, {"w": (1, 2, 2, 2)}),
    "conv 1d": ([node("Conv", "x w", auto_pad="SAME_UPPER")], [1, 2, 4], {"w": (2, 2, 2)}),
    "max pool": ([node("MaxPool", "x", kernel_shape=[2, 3], strides=[2, 2], pads=[0, 1] * 2, ceil_mode=1)], IMAGE, {}),
    "average pool": ([node("AveragePool", "x", kernel_shape=[3, 3], pads=[1] * 4, strides=[2, 2])], IMAGE, {}),
    "padded average": (
        [node("AveragePool", "x", kernel_shape=[3, 3], pads=[1] * 4, strides=[2, 2], count_include_pad=1, ceil_mode=1)],
        IMAGE,
        {"opset": 19},
    ),
    "global pools": (
        [node("GlobalAveragePool", "x", "a"), node("GlobalMaxPool", "x", "m"), node("Concat", "a m", axis=-3)],
        IMAGE,
        {},
    ),
    "reduce": ([node("ReduceMean", "x a", "m", keepdims=0), node("ReduceMin", "m b")], IMAGE, {"a": [3, 1], "b": [1]}),
    "batch norm": (
        [node("BatchNormalization", "x s b m v", epsilon=0.01)],
        [1, 2, 2],
        {"s": (2,), "b": (2,), "m": (2,), "v": POSITIVE},
    ),
    "pad": ([node("Pad", "x p v")], ROW, {"p": [0, 1, 0, 2], "v": 0.5}),
    "slice": ([node("Slice", "x a b c d")], IMAGE, {"a": [-1, 1], "b": [-99, 99], "c": [3, 2], "d": [-2, 3]}),
    "repeats": ([node("Gather", "x i", "g", axis=1), node("Identity", "g")], ROW, {"i": [2, -1, 0]}),
    "shape arithmetic": (
        [
            node("Shape", "x", "s"),
            node("Gather", "s one", "c"),
            node("Mul", "c two", "d"),
            node("Unsqueeze", "d zero", "u"),
            node("Constant", "", "rest", value_ints=[-1]),
            node("Concat", "u rest", "shape", axis=0),
            node("Reshape", "x shape", "r"),
            node("Transpose", "r", "t", perm=[1, 0]),
            node("Flatten", "t", axis=0),
        ],
        ["batch", 2, 5, 4],
        {"one": 1, "two": 2, "zero": [0]},
    ),
}
EXPORTED = sorted(FIXTURES.glob("*.onnx"))


class Pattern(NothingFree):
    def __init__(self, inputs):
        self.inputs = tuple(inputs)

    def free(self, function, arguments, time):
        return self.inputs

    def choose(self, time, path, candidates):
        return candidates[0]


def interpreted(spec, network, inputs, arithmetic=FLOATS):
    """The outputs of one pass of the reference interpreter."""
    instance = Setup(Spec.read(spec), network).instance
    run = Run(instance, arithmetic, Pattern(inputs))
    while len(run.steps) < 2 or not run.holds(instance.machine.boundary, run.arrivals[-1]):
        assert run.move() and run.step() and not run.steps[-1].failed_assertions
    units = sorted(instance.given["position"], key=instance.given["position"].get)
    return np.ravel([run.arrivals[-1].values["output", unit] for unit in units])


def sample(path):
    return np.random.default_rng(1).normal(size=read_network(path).features).astype(np.float32).tolist()


@pytest.mark.parametrize("case", [*CASES, *(path.name for path in EXPORTED)])
def test_every_form_of_a_model_matches_onnxruntime(case, tmp_path):
    nodes, shape, options = CASES.get(case, [None] * 3)
    path = save(tmp_path / "net.onnx", nodes, shape, **options) if nodes else FIXTURES / case
    inputs, circuit = sample(path), read_network(path)
    due = pytest.approx(runtime(path, inputs), rel=1e-4, abs=1e-5)
    assert circuit.evaluate(np.array([inputs]))[0, circuit.outputs] == due
    assert interpreted("forward", path, inputs) == due
    assert interpreted("backprop", path, inputs) == due
    # GraphML forgets the file, so that the second export has to build a model from the units.
    namcheck.export("backprop", tmp_path / "net.graphml", network=path)
    namcheck.export("backprop", tmp_path / "new.onnx", network=tmp_path / "net.graphml")
    onnx.checker.check_model(tmp_path / "new.onnx", full_check=True)
    assert runtime(tmp_path / "new.onnx", inputs) == due
    again = read_network(tmp_path / "new.onnx")
    assert again.evaluate(np.array([inputs]))[0, again.outputs] == due
    assert again.number_type == circuit.number_type
    assert sorted(again.parameters[again.trained]) == sorted(circuit.parameters[circuit.trained])


def test_constants_are_not_folded_in_floats(tmp_path):
    nodes = [node("Gemm", "x w b", "g", alpha=0.1, beta=0.7), node("Div", "g d")]
    path = save(tmp_path / "net.onnx", nodes, [1, 1], w=[[0.3]], b=[0.9], d=3.0)
    alpha, beta, w, b = (Fraction(float(np.float32(it))) for it in (0.1, 0.7, 0.3, 0.9))
    for spec in ("forward", "backprop"):
        assert interpreted(spec, path, [Fraction(1, 7)], EXACT)[0] == (alpha * w / 7 + beta * b) / 3


def test_gradient_is_proved_through_every_kind_of_unit(tmp_path):
    nodes = [
        node("Conv", "x k", "c"),
        node("BatchNormalization", "c s b m v", "n"),
        node("MaxPool", "n", "p", kernel_shape=[4]),
        node("Clip", "p  h", "l"),
        node("Flatten", "l", "f"),
        node("Mul", "f f", "q"),
        node("Softmax", "q"),
    ]
    path = save(tmp_path / "net.onnx", nodes, [1, 1, 6], k=(1, 1, 2), s=(1,), b=(1,), m=(1,), v=[2.0], h=0.5)
    report = namcheck.check("backprop", network=path, properties=["gradient"])
    assert {result.verdict for result in report.results} == {"proved"}


def test_training_follows_the_slope_and_changes_only_weights(tmp_path):
    path, eta = FIXTURES / "residual_script.onnx", 0.125
    inputs, target, before = [0.5, 0.25, 0.125], np.array([1, 0]), weights(path)
    options = {"settings": {"eta": eta}, "data": [[*inputs, *target]], "save": tmp_path / "trained.onnx"}
    namcheck.simulate("backprop", network=path, **options)
    after = weights(tmp_path / "trained.onnx")
    assert {name for name in before if (before[name] == after[name]).all()} == {"mean"}
    assert {it.dtype for it in after.values()} == {np.dtype("float32")}
    assert onnx.load(tmp_path / "trained.onnx").graph.node == onnx.load(path).graph.node

    def loss(change):  # with one element of the matrix that two nodes share moved
        model = onnx.load(path)
        tensor = next(it for it in model.graph.initializer if it.name == "block.weight")
        tensor.CopyFrom(numpy_helper.from_array(before[tensor.name] + np.float32([[0, change], [0, 0]]), tensor.name))
        onnx.save(model, tmp_path / "moved.onnx")
        return ((runtime(tmp_path / "moved.onnx", inputs) - target) ** 2).sum() / 2

    slope = (loss(0.01) - loss(-0.01)) / 0.02
    assert (after["block.weight"] - before["block.weight"])[0, 1] == pytest.approx(-eta * slope, rel=0.01)


def test_an_untrained_import_is_written_as_it_was(tmp_path):
    for path in EXPORTED[1:3]:
        namcheck.export("backprop", tmp_path / "same.onnx", network=path)
        assert onnx.load(tmp_path / "same.onnx") == onnx.load(path)


@pytest.mark.parametrize("network", ["mlp(3, 4, 2)", "mixed(3, 4, 2)", "skipConnection(3)", "tiedLayers(3, 2)"])
def test_a_declared_network_survives_export_and_import(network, tmp_path):
    instance, path, generator = Setup(Spec.read("backprop"), network).instance, tmp_path / "net.onnx", random.Random(0)
    owners = {instance.given.get("share", {}).get(at, at[0]) for at in instance.arguments("weight")}
    drawn = {(unit,): generator.uniform(-1, 1) for unit in owners}
    write_network(path, instance, {"weight": drawn})
    circuit, inputs = read_network(path), [0.5, -1.0, 2.0]
    assert sorted(circuit.parameters[circuit.trained]) == sorted(drawn.values())
    settings = {instance.show_location(("weight", at)): value for at, value in drawn.items()}
    row = [[*inputs, *[0] * len(circuit.outputs)]]
    due = namcheck.simulate("backprop", network=network, settings=settings, data=row, epochs=0).predictions[0]
    assert runtime(path, inputs) == pytest.approx(due, abs=1e-6)
    assert interpreted("backprop", path, inputs) == pytest.approx(due, abs=1e-14)


def test_export_refuses_what_it_would_get_wrong(tmp_path):
    leaky = namcheck.loads("use backprop\noverride derived activationFunction(u: Functional, x: real) = max(x, x / 9)")
    for spec, options, message in (
        (leaky, {"settings": {"weight": 1}}, "does not compute what it does in `backprop`"),
        (leaky, {"network": EXPORTED[-1]}, "does not compute what it does in `backprop`"),
        ("backprop", {}, r"weight\(.*\) is not set"),
        ("hopfield", {}, "lies on a cycle"),
        ("backprop", {"network": EXPORTED[-1], "settings": {"weight": "1e39"}}, "too large for float32"),
    ):
        with pytest.raises(InputError, match=message):
            namcheck.export(spec, tmp_path / "net.onnx", **options)
    assert not list(tmp_path.iterdir())


def test_external_data_are_read_only_from_the_models_folder(tmp_path):
    (folder := tmp_path / "model").mkdir()
    path = save(folder / "net.onnx", [node("Gemm", "x w b")], ROW, w=(3, 2), b=(2,))
    due = runtime(path, [1, 2, 3])
    onnx.save(onnx.load(path), path, save_as_external_data=True, location="net.data", size_threshold=0)
    assert interpreted("forward", path, [1, 2, 3]) == pytest.approx(due, rel=1e-5)
    namcheck.export("backprop", tmp_path / "whole.onnx", network=path)
    assert runtime(tmp_path / "whole.onnx", [1, 2, 3]) == pytest.approx(due)
    (folder / "net.data").rename(tmp_path / "net.data")
    (folder / "link").symlink_to(tmp_path / "net.data")
    for location in ("../net.data", str(tmp_path / "net.data"), "link", "net.data"):
        model = onnx.load(path, load_external_data=False)
        model.graph.initializer[0].external_data[0].value = location
        (folder / "other.onnx").write_bytes(model.SerializeToString())
        with pytest.raises(InputError, match="is missing" if location == "net.data" else "outside the model's folder"):
            read_network(folder / "other.onnx")


@pytest.mark.parametrize(
    ("nodes", "options", "message"),
    [
        ([node("Erf", "x", name="gelu/erf")], {}, r"not supported: Erf \(node `gelu/erf`\)"),
        ([node("Relu", "x", domain="mine")], {}, "not supported: mine.Relu"),
        ([node("Add", "x b", axis=0)], {"b": (1,)}, "attribute `axis` is not supported"),
        ([node("MatMul", "x w")], {"w": [[1.0], [np.nan], [0.0]]}, "`w` holds NaN"),
        ([node("Add", "x b")], {"b": np.inf}, "`b` holds an infinite number"),
        (
            [node("MatMul", "x w", name="dense")],
            {"w": (4, 2)},
            r"MatMul node `dense`: the shapes \[1, 3\] and \[4, 2\]",
        ),
        ([node("Div", "x d")], {"d": [1.0, 0.0, 1.0]}, "divides by zero"),
        ([node("Relu", "z")], {}, "needs `z`"),
        ([node("Relu", "x")], {"dtype": np.float16}, "element type float16"),
        ([node("Expand", "x s")], {"s": [10**6, 10**6, 3]}, "more than the limit"),
    ],
)
def test_a_bad_model_is_refused_with_the_cause(nodes, options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_network(save(tmp_path / "net.onnx", nodes, ROW, **options))


@pytest.mark.parametrize(
    ("odd", "message"),
    [
        (helper.make_node("BatchNormalization", list("xcccc"), list("yabde")), "training mode"),
        (node("MaxPool", "x", kernel_shape=[2], dilations=[2], auto_pad="SAME_UPPER"), "runtimes disagree"),
        (node("AveragePool", "x", kernel_shape=[1], strides=[3], auto_pad="SAME_UPPER"), "runtimes disagree"),
        (node("Conv", "x w", strides=[6], auto_pad="SAME_LOWER"), "runtimes disagree"),
        (node("Slice", "x back end back back"), "runtimes disagree"),
    ],
)
def test_what_onnxruntime_would_run_otherwise_is_refused(odd, message, tmp_path):
    constants = {"c": [1.0], "w": (1, 1, 1), "back": [-1], "end": [2**63 - 1]}
    with pytest.raises(InputError, match=message):
        read_network(save(tmp_path / "net.onnx", [odd], [1, 1, 6], opset=13, **constants))


def test_damaged_files_give_input_errors_only(tmp_path):
    content, path, generator = EXPORTED[1].read_bytes(), tmp_path / "net.onnx", random.Random(0)
    for damaged in (b"", b"PK\3\4 a checkpoint", b"<html>", *(content[:cut] for cut in range(1, len(content), 97))):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="is not a whole ONNX model"):
            read_network(path)
    refused = 0
    for _ in range(150):
        place = generator.randrange(len(content))
        path.write_bytes(content[:place] + generator.randbytes(1) + content[place + 1 :])
        try:
            read_network(path)
        except InputError:
            refused += 1
    assert refused > 25


def test_only_writing_needs_the_onnx_package(tmp_path):
    script = f"""import sys, namcheck
sys.modules["onnx"] = None
print(len(namcheck.to_networkx("backprop", network={str(EXPORTED[-1])!r})) > 0)
namcheck.export("backprop", "net.onnx", settings=dict(weight=1))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert done.stdout == "True\n"
    assert "-m pip install onnx" in done.stderr
