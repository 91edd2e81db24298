"""Network declarations, calls of them, and settings."""

import time

import numpy as np
import pytest

import namcheck
from namcheck import InputError
from namcheck.asm.types import UNIT
from namcheck.spec import Setup

PRELUDE = "use topology\nkind A, B of Unit\nstatic gain(u: A): real = 1\nrule main = skip\nnetwork net(n = 3) =\n  "


def declared(*lines, call=None):
    return Setup(namcheck.loads(PRELUDE + "\n  ".join(lines)), call).instance


def shipped(spec, call):
    return Setup(namcheck.load(spec), call).instance


def links(instance):
    pairs = {(u, v) for (u,), receivers in instance.given.get("dest", {}).items() for v in receivers}
    assert pairs == {(u, v) for (v,), senders in instance.given.get("source", {}).items() for u in senders}
    return {f"{instance.show(u, UNIT)}>{instance.show(v, UNIT)}" for u, v in pairs}


def given(instance, name):
    type = instance.machine.definitions[name].type
    return {instance.show_location((name, at)): instance.show(v, type) for at, v in instance.given[name].items()}


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("a[i] -> b[i]", "a[0]>b[0] a[1]>b[1] a[2]>b[2]"),
        ("a[i] -> a[i + 1]", "a[0]>a[1] a[1]>a[2]"),
        ("a[i + 1] -> b[i]", "a[1]>b[0] a[2]>b[1]"),
        ("a[i] -> b[(i + 1) % n]", "a[0]>b[1] a[1]>b[2] a[2]>b[0]"),
        ("a -> b[n - 1]", "a[0]>b[2] a[1]>b[2] a[2]>b[2]"),
        ("a[i] -> b[j] if i < j", "a[0]>b[1] a[0]>b[2] a[1]>b[2]"),
        ("c[i, i] -> a[i]", "c[0,0]>a[0] c[1,1]>a[1]"),
        ("c[i, 1 - i] -> a[i]", "c[0,1]>a[0] c[1,0]>a[1]"),
        ("a[0] -> b[j] -> c[j, 0] if j == 1", "a[0]>b[1] b[1]>c[1,0]"),
        ("a[0] -> b[0] -> c[i, j] if i > j", "a[0]>b[0] b[0]>c[1,0]"),
    ],
)
def test_link(statement, expected):
    assert links(declared("units a[n], c[2, 2]: A", "units b[n]: B", f"link {statement}")) == set(expected.split())


def test_families_may_be_ragged_filtered_or_empty():
    instance = declared("units t[i < n, i]: B", "units e[i < n]: A if i != 1", "units none[0]: A", "input none")
    names = [instance.show(unit, UNIT) for unit in range(instance.unit_count)]
    assert names == ["e[0]", "e[2]", "t[1,0]", "t[2,0]", "t[2,1]"]


def test_inputs_outputs_sharing_reserve_and_values():
    instance = declared(
        "let last = n - 1",
        "units a[n]: A",
        "reserve spare[2]: B",
        "input a[i] reads last - i if i > 0",
        "output a[last], a[0]",
        "share a[i] with a[0] if i > 0",
        "gain(a[i]) := i / 2 if i < last",
    )
    assert given(instance, "feature") == {"feature(a[1])": "1", "feature(a[2])": "0"}
    assert given(instance, "features") == {"features": "2"}
    assert given(instance, "position") == {"position(a[2])": "0", "position(a[0])": "1"}
    assert given(instance, "share") == {"share(a[1])": "a[0]", "share(a[2])": "a[0]"}
    assert given(instance, "reserve") == {"reserve": "{spare[0], spare[1]}"}
    assert given(instance, "gain") == {"gain(a[0])": "0", "gain(a[1])": "0.5"}


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("link a -> z", "no units called `z`"),
        ("link a[0, 1] -> a", "has 1 dimension, not 2"),
        ("link a[7] -> a", "no unit `a[7]`"),
        ("link a[i + 1] -> a[0]", "unknown name `i`"),
        ("link a[i] -> a[0] -> a[i + 1]", "no index here gives `i`"),
        ("link a[i] -> a[0] -> a[j] if i < j", "do not give all the names"),
        ("link a", "joins units"),
        ("lnik a -> a", "statement of a network"),
        ("share a[0] with a[i]", "shared with two units"),
        ("input a[i] reads i - 1", "feature -1"),
        ("units a: A", "already units"),
        ("units b[{1}]: A", "`{1}` is set[int]"),
        ("units b: int", "not a kind"),
        ("units b[1 - n]: A", "would count -2"),
        ("units b[1 // (n - 3)]: A", "divides by zero"),
        ("require n > 3", "requires `n > 3`"),
    ],
)
def test_mistake_in_a_declaration(statement, message):
    with pytest.raises(InputError) as caught:
        declared("units a[n]: A", statement)
    assert message in caught.value.message
    assert caught.value.hint


def test_mlp():
    instance = shipped("backprop", "mlp(2, 1, 1)")
    assert links(instance) == {
        *("synapse[0,0,0]>net[0,0]", "synapse[0,1,0]>net[0,0]", "bias[0,0]>net[0,0]", "net[0,0]>neuron[0,0]"),
        *("neuron[0,0]>synapse[1,0,0]", "synapse[1,0,0]>net[1,0]", "bias[1,0]>net[1,0]", "net[1,0]>neuron[1,0]"),
    }
    assert given(instance, "feature") == {"feature(synapse[0,0,0])": "0", "feature(synapse[0,1,0])": "1"}
    assert given(instance, "outputUnits") == {"outputUnits": "{neuron[1,0]}"}


def test_full():
    instance = shipped("boltzmann", "full(2)")
    assert links(instance) == {
        *("neuron[0]>synapse[0,1]", "synapse[0,1]>neuron[1]", "neuron[1]>synapse[1,0]", "synapse[1,0]>neuron[0]")
    }
    assert given(instance, "share") == {"share(synapse[1,0])": "synapse[0,1]"}


@pytest.mark.parametrize(
    ("spec", "call", "units", "arrows", "shared"),
    [
        ("backprop", "mlp(784, 32, 10)", 25_534, 25_812, 0),
        ("backprop", "skipConnection", 22, 25, 0),
        ("backprop", "tiedLayers(depth = 2)", 16, 16, 8),
        ("boltzmann", "full(2, hidden = 1, bias = true)", 16, 24, 6),
        ("growing", "seedling(2, 0)", 5, 4, 0),
    ],
)
def test_sizes(spec, call, units, arrows, shared):
    instance = shipped(spec, call)
    assert (instance.unit_count, len(links(instance)), len(instance.given.get("share", ()))) == (units, arrows, shared)


@pytest.mark.parametrize(
    ("call", "message", "hint"),
    [
        ("mlp()", "requires", "width = []"),
        ("mlp(2)", "requires", "width = [2]"),
        ("mlp(2,0,1)", "requires", "width = [2, 0, 1]"),
        ("mlp(2,-1)", "requires", "width = [2, -1]"),
        ("mlp(2.5,1)", "expected int, but `2.5` is real", "whole number"),
        ("mlp(2,2", "never closed", "`)`"),
        ("mlp(100000,100000)", "limit", "smaller"),
        ("mlp(10**30,1)", "limit", "smaller"),
        ("mpl(2,2)", "no network `mpl`", "`mlp`"),
        ("zzz", "no network `zzz`", "mlp, mixed, skipConnection"),
        ("tiedLayers(dept=2)", "no `dept`", "`depth`"),
        ("tiedLayers(1,2,3)", "at most 2 arguments", "tiedLayers(width, depth)"),
        ("", "expected a value", "add"),
    ],
)
def test_malformed_call(call, message, hint):
    started = time.process_time()
    with pytest.raises(InputError, match=r"^--network:1:") as caught:
        shipped("backprop", call)
    assert message in caught.value.message
    assert hint in caught.value.hint
    assert time.process_time() - started < 2


SETTINGS = """
enum Shape = flat | steep
static n: 1..9 = 2
static rate: real
static shape: Shape = flat
static loud: bool = false
static taps: list[real] = []
static scale(i: Index): int = 1
domain Index = 1..n
controlled x: int = 0
rule main = skip
"""


@pytest.mark.parametrize(
    ("settings", "watch", "value"),
    [
        ({"rate": "1/4"}, "rate", 0.25),
        ({"rate": 1e-5}, "rate", 1e-5),
        ({"rate": np.float32(0.5)}, "rate", 0.5),
        ({" rate ": "n / 8"}, "rate", 0.25),
        ({"n": 5}, "size(Index)", 5),
        ({"shape": "steep"}, "shape", "steep"),
        ({"loud": True}, "loud", True),
        ({"taps": np.array([1, 2.5])}, "taps", [1, 2.5]),
        ({"scale": "10 * i", "scale(2)": 7}, "[scale(1), scale(2)]", [10, 7]),
    ],
)
def test_setting(settings, watch, value):
    assert namcheck.simulate(namcheck.loads(SETTINGS), settings=settings, steps=0, watch=watch).rows == [[0, value]]


def test_a_setting_may_name_a_unit():
    settings, watch = {"activation(neuron[0,1])": "relu"}, ["activation"]
    assert namcheck.simulate("backprop", settings=settings, steps=0, watch=watch).rows == [
        [0, "sigmoid", "relu", "sigmoid"]
    ]
    with pytest.raises(InputError, match=r"neuron\[0,0\] to neuron\[1,0\]"):
        namcheck.simulate("backprop", settings={"activation(neuron[9,9])": "relu"})


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rat": 1}, "did you mean `rate`"),
        ({"x": 1}, "controlled, not static"),
        ({"n": 10}, "lies outside"),
        ({"n": 1.5}, "expected 1..9"),
        ({"rate": "0,5"}, "as in 0.5"),
        ({"rate": "1/0"}, "divides by zero"),
        ({"shape": "step"}, "did you mean `steep`"),
        ({"scale(3)": 1}, "lies outside `Index`"),
    ],
)
def test_bad_setting(settings, words):
    with pytest.raises(InputError, match=words):
        Setup(namcheck.loads(SETTINGS), None, settings)
