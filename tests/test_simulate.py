"""Simulation by steps, and training, against independent calculations."""

import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import namcheck
from namcheck import InputError

EXAMPLES = Path(__file__).parent.parent / "examples"
SUMMER = """
monitored drive: real
assume 0 <= drive <= 1
controlled total: real = 0
rule main = total += drive
"""


def simulate(text, **options):
    return namcheck.simulate(namcheck.loads(text), **options)


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (tmp_path / "inputs.csv").write_text(text)
        return tmp_path / "inputs.csv"

    return write


def test_steps():
    text = "controlled n: int = 0\nrule main = n += 2\nreachable zero: n == 0\nreachable four: n == 4"
    simulation = simulate(text, steps=3)
    assert (simulation.columns, simulation.rows) == (["step", "n"], [[0, 0], [1, 2], [2, 4], [3, 6]])
    assert [(it.steps, it.when) for it in simulation.results] == [(0, "at the start"), (2, "after step 2")]
    assert simulate(text).steps == 20


def test_one_seed_gives_one_run():
    text = "controlled a: real\ncontrolled b: real\ncontrolled c: int\n"
    text += "rule main =\n  a := random()\n  b := random()\n  choose i in 1..3 do c := i"
    first = simulate(text, seed=1, steps=40)
    assert first.rows == simulate(text, seed=1, steps=40).rows != simulate(text, seed=2, steps=40).rows
    assert first.rows == simulate(text, seed=1, steps=40, exact=True).rows
    assert len({*first.column("a")[1:], *first.column("b")[1:]}) == 80
    assert set(first.column("c")[1:]) == {1, 2, 3}


def test_exact_numbers_do_not_round():
    text = "controlled x: real = 0.1\nrule main = x += 0.2\ninvariant low: x <= 0.3"
    assert simulate(text, steps=1, exact=True).rows[-1] == [1, Fraction(3, 10)]
    assert "x = 0.30000000000000004" in simulate(text, steps=1)["low"].explanation


def test_inputs_and_out(sheet, tmp_path):
    simulation = simulate(SUMMER, inputs=sheet("drive\n0.5\n0.25\n1\n"), out=tmp_path / "out.csv")
    assert (simulation.column("total"), simulation.scope["free"]) == ([0, 0.5, 0.75, 1.75], [])
    assert (tmp_path / "out.csv").read_text().split()[:3] == ["step,drive,total", "0,0.5,0.0", "1,0.25,0.5"]
    assert simulate(SUMMER, inputs=sheet("drive\n0.5\n0.25\n"), steps=1).rows == [[0, 0.5, 0], [1, 0.25, 0.5]]


def test_inputs_of_every_type(sheet):
    text = (
        "enum E = up | down\nmonitored e: E\nmonitored b: bool\nmonitored f(i: 0..1): int\nmonitored v: list[real, 2]"
    )
    simulation = simulate(text + "\nrule main = skip", inputs=sheet('e,b,f(1),v\nDown,TRUE,-3,"[1, 0.5]"\n'))
    assert simulation.rows[0] == [0, "down", True, -3, [1, 0.5]]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("drive\n0.5\n2\n", {}, r"line 3 of .* breaks an assumption"),
        ("drvie\n0.5\n", {}, "did you mean `drive`"),
        ("total\n0.5\n", {}, "names no monitored function"),
        ("drive\n0.5\nhigh\n", {}, "line 3, column `drive`"),
        ("0.5\n1\n", {}, "no header"),
        ("drive\n0.5\n", {"steps": 2}, "rows for 1 step, not 2"),
    ],
)
def test_bad_inputs(sheet, text, options, words):
    with pytest.raises(InputError, match=words):
        simulate(SUMMER, inputs=sheet(text), **options)


def test_inputs_must_be_legal_for_the_environment(sheet):
    text = "monitored m: 0..9\ncontrolled x: int = 0\nenvironment = choose v in 0..9 with v > x do m := v\n"
    text += "rule main = x := m"
    assert simulate(text, inputs=sheet("m\n2\n5\n")).column("x") == [0, 2, 5]
    with pytest.raises(InputError, match=r"line 3 of .* cannot give m = 1 in step 2"):
        simulate(text, inputs=sheet("m\n2\n1\n"))


def test_inputs_drive_a_pass(sheet):
    rows = 'input,pattern\n"Input(forward, false)",[2]\n' + ",[0]\n" * 3 + "undef,[0]\n"
    watch = ["output(neuron[0,0])", "sigmoid(2 * weight(synapse[0,0,0]) + weight(bias[0,0]))"]
    _, output, due = namcheck.simulate("backprop", network="mlp(1, 1)", inputs=sheet(rows), watch=watch).rows[-1]
    assert output == pytest.approx(due)
    with pytest.raises(InputError, match=r"line 2 of .* cannot give input = Input\(inputType = backward"):
        namcheck.simulate("backprop", inputs=sheet('input\n"Input(backward, true)"\n'))


def test_watch():
    text = "controlled f(i: 0..1): int = i\ncontrolled u: int\nrule main = f(0) += 5"
    simulation = simulate(text, steps=1, watch=["f", "f(0) > 1", "u"])
    assert simulation.columns == ["step", "f(0)", "f(1)", "f(0) > 1", "u"]
    assert simulation.rows[-1] == [1, 5, 1, True, None]
    for wrong in ("g", "random()", "u'", "f("):
        with pytest.raises(InputError, match=r"^--watch:1:"):
            simulate(text, watch=[wrong])


@pytest.mark.parametrize("exact", [False, True])
def test_drawn_values_meet_the_assumptions(exact):
    text = """
static limit: real
monitored a: real
monitored b: real
controlled start: int = arbitrary
assume 100 < limit and limit < a < limit + 1 and a + b == 1
initially start > 50
rule main = skip
"""
    rows = simulate(text, steps=4, exact=exact, watch=["limit", "a", "b", "start"]).rows
    assert all(
        100 < limit < a < limit + 1 and a + b == pytest.approx(1) and start > 50 for _, limit, a, b, start in rows
    )
    assert (len({row[1] for row in rows}), len({row[2] for row in rows})) == (1, 5)


@pytest.mark.parametrize("exact", [False, True])
def test_an_assumption_may_need_an_irrational_number(exact):
    text = "static a: real\nmonitored m: real\nassume a > 0 and a * a == 2 and m > a + 5\nrule main = skip"
    rows = simulate(text, steps=2, exact=exact, watch=["a", "m"]).rows
    assert all(a == pytest.approx(math.sqrt(2)) and m > a + 5 for _, a, m in rows)


def test_contradictory_assumptions():
    with pytest.raises(InputError, match="no state that meets the assumptions"):
        simulate("static a: real\nassume a > 1\nassume a < 0\nrule main = skip")


def test_drawn_constants_are_reported():
    assert "eta = 0.5" in str(namcheck.simulate("backprop", steps=0))


def test_a_violation_stops_the_run(sheet):
    simulation = simulate(SUMMER + "invariant low: total < 2", inputs=sheet("drive\n1\n1\n1\n1\n"))
    assert (simulation.exit_status, simulation["low"].steps, simulation.column("total")) == (1, 2, [0, 1, 2])
    assert "`total < 2` is false   spec.nam:6\n  where total = 2" in simulation["low"].explanation


def test_a_violation_stops_training():
    text = "use backprop\ninvariant small: all(abs(weight(u)) < 1.5 for u in Synapse)"
    simulation = simulate(text, network="mlp(1, 1)", data=[[1, 1]], epochs=500, settings={"eta": 2})
    assert simulation.exit_status == 1
    assert 1 < len(simulation.rows) < 500
    assert f"data row 1 in epoch {len(simulation.rows)}" in simulation["small"].explanation
    assert "weight(" in simulation["small"].explanation


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("x * x", "x overflows float64 in step 9"),
        ("exp(x)", "in step 2"),
        ("floor(x * 1e308 - x * 1e308)", "in step 1"),
    ],
)
def test_overflow_is_unknown(value, words):
    simulation = simulate(f"controlled x: real = 10\nrule main = x := {value}")
    assert simulation.exit_status == 3
    assert words in simulation["wellDefined"].reason


def test_json_holds_no_infinity():
    simulation = simulate("controlled x: real = 1e200\nrule main = skip", steps=0, watch=["x * x"])
    assert json.loads(json.dumps(simulation.to_json(), allow_nan=False))["rows"] == [[0, "inf"]]


def test_a_pass_that_never_ends():
    text = """
monitored pattern: list[real, 1]
controlled busy: bool = false
boundary not busy
rule main = busy := true
progress ends: busy leadsto not busy
training
  features = pattern
"""
    simulation = simulate(text, data=[[1]])
    assert simulation.exit_status == 3
    assert "has still not ended" in simulation["ends"].reason


def test_backprop_learns_xor():
    settings = {"activation": "tanh", "eta": 0.2}
    simulation = namcheck.simulate(
        "backprop", network="mlp(2, 4, 1)", data=EXAMPLES / "xor.csv", epochs=200, settings=settings
    )
    assert (simulation.ok, simulation.accuracy) == (True, 1)
    assert simulation.loss < 0.1


@pytest.mark.parametrize(
    ("text", "network", "target", "notes"),
    [
        ("y,a,b\n0,1,1\n", "mlp(2,1)", (), ["the target is the last column, `b`; --target names others"]),
        ("y,a,b\n0,1,1\n", "mlp(1,2)", (), ["the targets are the last 2 columns, `a`, `b`; --target names others"]),
        ("0,1,1\n", "mlp(2,1)", (), ["the target is the last column of 3"]),
        ("y,a,b\n0,1,1\n", "mlp(2,1)", ["y"], []),
    ],
)
def test_targets_that_were_not_asked_for_are_named(sheet, text, network, target, notes):
    assert namcheck.simulate("backprop", network=network, data=sheet(text), target=target).warnings == notes


def test_backprop_learns_iris():
    simulation = namcheck.simulate(
        "backprop", network="mlp(4, 4, 3)", data=EXAMPLES / "iris.csv", epochs=40, shuffle=True, settings={"eta": 0.2}
    )
    assert simulation.accuracy > 0.9
    assert len(simulation.classes) == 3


ACTIVATIONS = {"sigmoid": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh, "relu": lambda z: z * (z.real > 0)}


def mlp(w, f, x):
    return f(f(x @ w("synapse", 2, 3, at=0) + w("bias", 3, at=0)) @ w("synapse", 3, 2, at=1) + w("bias", 2, at=1))


def tied(w, f, x):
    shared = w("synapse", 2, 2, at=0)
    return f(f(f(x @ shared) @ shared) @ shared)


def skip(w, f, x):
    first = f(x @ w("first", 2, 2))
    return f(f(first @ w("second", 2, 2)) @ w("last", 2) + first @ w("shortcut", 2))[:, None]


def gradient(model, weights, f, x, t):
    """By the complex step, which is exact to rounding and shares nothing with backpropagation."""

    def derivative(varied):
        def w(family, *shape, at=None):
            indices = (index if at is None else (at, *index) for index in np.ndindex(shape))
            names = [f"weight({family}[{','.join(map(str, index))}])" for index in indices]
            return np.reshape([weights[name] + 1e-30j * (name == varied) for name in names], shape)

        return (((t - model(w, f, x)) ** 2).sum() / 2).imag / 1e-30

    return {name: derivative(name) for name in weights}


@pytest.mark.parametrize(
    ("network", "model", "outputs", "activation", "batch"),
    [
        ("mlp(2, 3, 2)", mlp, 2, "sigmoid", 1),
        ("mlp(2, 3, 2)", mlp, 2, "sigmoid", 2),
        ("mlp(2, 3, 2)", mlp, 2, "tanh", 3),
        ("mlp(2, 3, 2)", mlp, 2, "relu", 1),
        ("tiedLayers", tied, 2, "tanh", 2),
        ("skipConnection", skip, 1, "tanh", 1),
    ],
)
def test_weights_match_numpy(network, model, outputs, activation, batch):
    draw = np.random.default_rng(0)
    x, t = draw.uniform(-1, 1, (5, 2)), draw.uniform(0, 1, (5, outputs))
    settings = {"eta": 0.3, "activation": activation}
    simulation = namcheck.simulate(
        "backprop", network=network, data=(x, t), epochs=3, batch=batch, settings=settings, watch=["weight"], seed=2
    )
    weights = dict(zip(simulation.columns[2:], simulation.rows[0][2:], strict=True))
    for start in [*range(0, len(x), batch)] * 3:
        slopes = gradient(model, weights, ACTIVATIONS[activation], x[start : start + batch], t[start : start + batch])
        weights = {name: weight - 0.3 * slopes[name] for name, weight in weights.items()}
    assert simulation.rows[-1][2:] != simulation.rows[0][2:]
    assert simulation.rows[-1][2:] == pytest.approx(list(weights.values()), rel=0, abs=1e-12)


def agreement(weight, temperature=1):
    return 1 / (1 + math.exp(-2 * weight / temperature))


def test_boltzmann_learns_to_agree():
    simulation = namcheck.simulate("boltzmann", network="full(2)", data=EXAMPLES / "agree.csv", epochs=60)
    divergences = [-math.log(agreement(weight)) for (weight,) in simulation.column("learnt")]
    assert simulation.ok
    assert divergences[-1] < 0.1 < divergences[0]


def test_the_sampler_keeps_the_boltzmann_distribution():
    text = """
use boltzmann
override controlled weight(u: Synapse): real = 1
override derived lesson(endsBatch: bool): list[Input] = [order(refresh, false), order(sampling, false)]
"""
    settings, watch = {"T": 1 / math.log(2)}, "state(neuron[0]) == state(neuron[1])"
    agreed = simulate(text, network="full(2)", data=[[1, 1]], epochs=1500, settings=settings, watch=watch).column(watch)
    assert np.mean(agreed) == pytest.approx(4 / 5, abs=0.035)
