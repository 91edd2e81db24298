"""VNN-LIB properties and robustness, on networks small enough to work out by hand."""

import gzip
import json
import random
import subprocess
import sys

import numpy as np
import pytest
from onnx_models import FIXTURES, node, runtime, save

import namcheck
from namcheck import InputError
from namcheck.network.vnnlib import read_vnnlib

DECLARED = "".join(f"(declare-const {name} Real)\n" for name in ("X_0", "X_1", "Y_0", "Y_1"))
SQUARE = "(assert (<= 0 X_0 1))\n(assert (>= X_1 0))\n(assert (>= 1 X_1))\n"
LAYERS = [node("MatMul", "x w", "m"), node("Relu", "m")]
WEIGHTS = [[1.0, 1.0], [-1.0, 1.0]]


@pytest.fixture
def network(tmp_path):
    """Y_0 = relu(X_0 - X_1), and Y_1 = relu(X_0 + X_1)."""
    return save(tmp_path / "net.onnx", LAYERS, ["batch", 2], w=WEIGHTS)


@pytest.fixture
def written(tmp_path):
    def write(text, name="safe.vnnlib"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(tmp_path / name)

    return write


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "namcheck", *arguments], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    ("assertions", "unsafe"),
    [
        (SQUARE + "(assert (>= Y_1 2.001))", None),
        (SQUARE + "(assert (>= Y_1 1.999))", lambda x, y: y[1] >= 1.999),
        (SQUARE + "(assert (or (and (>= Y_0 0.9) (>= Y_1 1.2)) (< Y_1 (- 1e-3))))", None),
        (
            SQUARE + "(assert (or (>= Y_0 2) (>= (- Y_1 (* 2 Y_0) X_0) 0.75)))",
            lambda x, y: y[1] - 2 * y[0] - x[0] >= 0.75,
        ),
        (SQUARE + "(assert (<= (+ X_0 X_1) 0.5)) (assert (not (< Y_1 (/ 3 5))))", None),
        ("(assert (<= 0 X_1 1)) (assert (or (<= -1 X_0 0) (<= 3 X_0 4))) (assert (<= 0.5 Y_0 1.5))", None),
        (
            "(assert (<= 0 X_1 1)) (assert (or (<= -1 X_0 0) (<= 3 X_0 4))) (assert (<= 0.5 Y_0 2.5))",
            lambda x, y: x[0] >= 3,
        ),
    ],
)
def test_verdicts(assertions, unsafe, network, written):
    (result,) = namcheck.check(network, vnnlib=written(DECLARED + assertions)).results
    assert (result.property, result.verdict) == ("safe", "violated" if unsafe else "proved")
    if unsafe:
        assert np.float32(result.inputs).tolist() == result.inputs
        assert result.outputs == pytest.approx(runtime(network, result.inputs))
        assert unsafe(result.inputs, result.outputs)


def test_version_two_counts_elements_by_rows(written, tmp_path):
    path = save(tmp_path / "net.onnx", [node("Transpose", "x")], [2, 3])
    bounds = "".join(f"(assert (== in[{n // 3}, {n % 3}] {n}.0))" for n in range(6))
    header = (
        "(vnnlib-version <2.0>)(declare-network n (declare-input in float32 [2,3]) (declare-output out Real [3, 2]))"
    )
    result = namcheck.check(path, vnnlib=written(f"{header}{bounds}(assert (>= out [1,1] 4.0))"))["safe"]
    assert (result.inputs, result.outputs) == ([0, 1, 2, 3, 4, 5], [0, 3, 1, 4, 2, 5])
    assert namcheck.check(path, vnnlib=written(f"{header}{bounds}(assert (>= out[2,0] 4.0))")).ok
    with pytest.raises(InputError, match=r"an input of shape \[3, 2\], but"):
        namcheck.check(path, vnnlib=written(header.replace("[2,3]", "[3,2]") + "(assert (>= out[2,0] 4.0))"))


def test_files_as_people_save_them(network, written):
    text = DECLARED + SQUARE + "; a comment (\n(assert (>= Y_1 2.001))"
    for name, content in (
        ("safe.vnnlib", "\ufeff" + text.replace("\n", "\r\n").replace(" ", "\t")),
        ("safe.vnnlib", text.lower().replace("\n", "\r")),
        ("safe.vnnlib.gz", gzip.compress(text.encode())),
    ):
        assert namcheck.check(network, vnnlib=written(content, name))["safe"].verdict == "proved"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DECLARED + "(declare-const X_2 Real)" + SQUARE, "declares 3 inputs, but .*net.onnx has 2"),
        (DECLARED.replace("Y_0", "Y_2") + SQUARE, "skips some variables"),
        (DECLARED + "(assert (<= X_2 1))", ":5:13: `X_2` is not declared"),
        (DECLARED + "(assert (<= X_0 0,5))", "a number is written like"),
        (DECLARED + "(assert (<= X_0 1e999999))", "exponent"),
        (DECLARED + SQUARE[:-3], "never closed"),
        (DECLARED, "asserts nothing"),
        (DECLARED + "(assert " + "(not " * 999, "nested deeper"),
        (DECLARED + SQUARE + "(assert (> X_1 1))", "(?s):8:9: the property's input region is empty.*input 1"),
        (DECLARED + SQUARE + "(assert (or (and (>= X_0 2) (>= Y_0 0)) (not (>= X_1 0))))", "input region is empty"),
        (DECLARED + SQUARE + "(assert (>= (+ X_0 X_1) 2.5))", "input region is empty"),
        (b"\x08\x07\x12\xff\xfe", "is not UTF-8 text"),
        ("a,b\n1,2\n", "expected `\\(`"),
    ],
)
def test_a_bad_property_is_refused_with_the_cause(text, message, network, written):
    with pytest.raises(InputError, match=message):
        namcheck.check(network, vnnlib=written(text))


def test_damaged_properties_give_input_errors_only(tmp_path):
    texts = DECLARED + SQUARE, "(declare-network n (declare-input X Real [2]))(assert (<= X[1] (- 1)))"
    generator, path, refused = random.Random(0), tmp_path / "p.vnnlib", 0
    for _ in range(150):
        words = generator.choice(texts).replace("(", " ( ").replace(")", " ) ").split()
        damaged = list(words)
        damaged[generator.randrange(len(damaged))] = generator.choice([*words, "", "[", "X[", "-", "()", "/", "²"])
        path.write_text(" ".join(damaged), encoding="utf-8")
        try:
            read_vnnlib(path)
        except InputError:
            refused += 1
    assert 100 < refused < 150


def test_no_proof_rests_on_a_division_by_zero(written, tmp_path):
    path = save(tmp_path / "net.onnx", [node("Div", "one x")], [2], one=1.0)
    at_zero = written(DECLARED + "(assert (= X_0 0)) (assert (= X_1 1)) (assert (>= Y_1 5))")
    assert "divisor" in namcheck.check(path, vnnlib=at_zero)["safe"].reason
    away = written(DECLARED + "(assert (<= 1 X_0 2)) (assert (<= 1 X_1 2)) (assert (>= Y_1 5))")
    assert namcheck.check(path, vnnlib=away)["safe"].verdict == "proved"


def test_a_softmax_is_seen_through_only_where_outputs_are_ranked(written, tmp_path):
    path = save(tmp_path / "net.onnx", [node("MatMul", "x w", "m"), node("Softmax", "m")], [1, 2], w=WEIGHTS)
    ranked = namcheck.check(path, vnnlib=written(DECLARED + SQUARE + "(assert (> Y_1 Y_0))"))["safe"]
    assert ranked.outputs == pytest.approx(runtime(path, ranked.inputs))
    # The second logit reaches 2, and its probability only 0.881.
    assert namcheck.check(path, vnnlib=written(DECLARED + SQUARE + "(assert (> Y_1 0.95))")).ok


def test_the_command_and_its_files(network, written, tmp_path):
    result, trace = tmp_path / "result.txt", tmp_path / "trace.json"
    unsafe = written(DECLARED + SQUARE + "(assert (>= Y_0 1))")
    done = command("check", network, "--vnnlib", unsafe, "--json", "--result", result, "--trace", trace)
    (shown,) = json.loads(done.stdout)["results"]
    assert (done.returncode, shown["inputs"], shown["outputs"]) == (1, [1, 0], [1, 1])
    assert result.read_text() == "sat\n((X_0 1.0)\n (X_1 0.0)\n (Y_0 1.0)\n (Y_1 1.0))\n"
    assert namcheck.replay(trace)["safe"].verdict == "violated"
    namcheck.check(network, vnnlib=written(DECLARED + SQUARE + "(assert (>= Y_0 2))"), result=result)
    assert result.read_text() == "unsat\n"
    assert namcheck.replay(trace).exit_status == 0  # the file now asks for more
    done = command("check", network)
    assert done.returncode == 2 and "--vnnlib" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("unsafe", "thin"), [("(>= Y_1 1.9)", False), ("(> Y_1 1.99999999)", True), ("(= Y_1 0.75 (* 7 X_0))", None)]
)
def test_a_witness_says_when_rounding_may_undo_it(unsafe, thin, network, written):
    result = namcheck.check(network, vnnlib=written(f"{DECLARED}{SQUARE}(assert {unsafe})"), timeout=20)["safe"]
    assert result.verdict == "violated"
    assert ("cannot hold" in result.explanation) if thin is None else ("so thin" in result.explanation) == thin


def test_a_property_joins_those_of_a_spec(network, written):
    vnnlib = written(DECLARED + SQUARE + "(assert (>= Y_1 2.5))")
    options = {"network": network, "vnnlib": vnnlib, "properties": ["safe"], "depth": 8}
    report = namcheck.check("backprop", settings={"weight(m_weight[1,0])": 2}, **options)
    (x0, x1), (_, y1) = report["safe"].inputs, report["safe"].outputs
    assert y1 == pytest.approx(2 * x0 + x1) and y1 >= 2.5
    assert "as it learns" in report.warnings[-1]
    assert report["wellDefined"].verdict == "proved"
    own = "monitored X(i: 0..1): real\nderived Y(j: 1..2): real = X(0) + j * X(1)\nrule main = skip\n"
    result = namcheck.check(namcheck.loads(own), vnnlib=vnnlib)["safe"]
    assert result.outputs[1] == pytest.approx(result.inputs[0] + 2 * result.inputs[1])
    assert namcheck.check(namcheck.loads(own.replace("j * ", "")), vnnlib=vnnlib)["safe"].verdict == "proved"
    with pytest.raises(InputError, match="no inputs and outputs"):
        namcheck.check(namcheck.loads("rule main = skip\n"), vnnlib=vnnlib)


@pytest.fixture
def classifier(tmp_path):
    """The class is the place of the larger input."""
    return save(tmp_path / "net.onnx", [node("MatMul", "x w", "m"), node("Softmax", "m")], [1, 2], w=np.eye(2))


def test_robustness_gives_each_row_a_verdict(classifier, written):
    data = written("a,b,class\n1,0,0\n0.4,0.55,1\n0.9,0.1,1\n0.25,0.75,1\n", "rows.csv")
    done = command("check", classifier, "--data", data, "--radius", "1/10", "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    verdicts = {result["property"]: result["verdict"] for result in report["results"]}
    assert verdicts == {"row_1": "proved", "row_2": "violated", "row_4": "proved"}
    assert report["misclassified"] == [{"row": 3, "label": 1, "predicted": 0}]
    inputs, outputs = (report["results"][1][key] for key in ("inputs", "outputs"))
    assert np.abs(np.subtract(inputs, [0.4, 0.55])).max() <= 0.1 and inputs[0] >= inputs[1]
    assert outputs == pytest.approx(runtime(classifier, inputs))


def test_a_row_is_judged_again_in_a_replay(classifier):
    trace = namcheck.check(classifier, data=[[0.4, 0.55, 1]], radius=0.1)["row_1"].trace
    assert "`class 1 wins within the radius` is false" in namcheck.replay(trace)["row_1"].explanation
    trace["#meta"]["namcheck"]["robustness"]["low"][0] = "7/12"
    assert namcheck.replay(trace).exit_status == 0
    trace["#meta"]["namcheck"]["robustness"]["class"] = 2
    with pytest.raises(InputError, match="does not fit the network"):
        namcheck.replay(trace)


def test_classes_that_seem_to_come_first_are_pointed_out(classifier):
    assert "never varies" in namcheck.check(classifier, data=[[1, 0.5, 0], [0, 0.5, 0]], radius=0).warnings[0]


def test_clipping_ties_and_classes(classifier, tmp_path):
    def verdicts(network, data, radius, **options):
        return [result.verdict for result in namcheck.check(network, data=data, radius=radius, **options).results]

    assert verdicts(classifier, [[1, 0]], 0.5) == ["violated"]  # a tie is no win
    assert verdicts(classifier, ([[1, 0], [0, 1]], [[1, 0], [0, 1]]), 0.49) == ["proved"] * 2
    assert (
        verdicts(classifier, [["kind", "a", "b"], ["cat", 1, 0], ["dog", 0, 1]], 0.1, target="kind") == ["proved"] * 2
    )
    nodes = [node("Gemm", "x w b", "m"), node("Sigmoid", "m")]
    lone = save(tmp_path / "lone.onnx", nodes, [1, 1], w=[[1.0]], b=[0.125])
    assert verdicts(lone, [[0, 1]], 0.25) == ["violated"]
    assert verdicts(lone, [[0, 1]], 0.25, clip=(0, 1)) == ["proved"]
    always_one = save(tmp_path / "one.onnx", [node("Softmax", "x")], [1, 1])
    assert verdicts(always_one, [[-1, 0]], 0.25) == []  # misclassified, whatever its logit
    all_wrong = namcheck.check(lone, data=[[0, 0]], radius=0.1)
    assert all_wrong.exit_status == 3 and "row_1 is of class 0, but the network says 1" in all_wrong.text()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*_script.onnx")), ids=lambda path: path.stem)
def test_robustness_of_networks_from_pytorch(path):
    row = np.linspace(0, 1, 16 if "conv" in path.name else 3)
    assert namcheck.check(path, data=[row], radius=0.001)["row_1"].verdict == "proved"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"radius": None}, "go together"),
        ({"radius": -1}, "from 0 up"),
        ({"radius": "nan"}, "needs a number"),
        ({"clip": "1"}, "LOW,HIGH"),
        ({"clip": "0,0.5"}, "row 1 has the value 1, outside"),
        ({"data": [[1, 0, 2]]}, "class 2, which the network lacks"),
        ({"data": [[1, 0, 0, 0, 0, 0]]}, "6 columns, but the network has 2 inputs"),
        ({"data": [[1, "", 0]]}, "empty"),
        ({"data": [["Label", "a", "b"], [1, 0.5, 0]]}, "--target Label"),
        ({"depth": 3}, "--depth is for specs"),
    ],
)
def test_bad_robustness_arguments(options, message, classifier):
    with pytest.raises(InputError, match=message):
        namcheck.check(classifier, **{"data": [[1, 0, 0]], "radius": 0.1} | options)
