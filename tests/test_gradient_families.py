"""The models on `backprop`: they are proved, and they learn as their textbook formulas say."""

from pathlib import Path

import numpy as np
import pytest

import namcheck
from namcheck.asm.source import InputError
from namcheck.symbolic import terms
from namcheck.symbolic.intervals import signs
from namcheck.symbolic.models import Model
from namcheck.symbolic.samples import Samples
from namcheck.symbolic.sweeping import Sweeper

EXAMPLES = Path(__file__).parent.parent / "examples"
ETA = 0.1
KERNEL = {
    *("consistentUpdates", "wellDefined", "noLostUpdates"),
    *("termination", "outputsWritten", "freshInputs", "sharedWeights"),
}
OWN_PROPERTIES = {
    "regularised": [],
    "momentum": ["velocityIsKept"],
    "adam": ["momentsAreKept", "biasIsCorrected"],
    "convolution": [],
    "recurrent": ["stateStaysBounded"],
    "recursive": [],
    "cascade": ["frozenStayFrozen", "staysAcyclic"],
}


@pytest.mark.parametrize("spec", OWN_PROPERTIES)
def test_a_family_is_proved(spec):
    verdicts = {result.property: result.verdict for result in namcheck.check(spec).results}
    assert verdicts == dict.fromkeys([*KERNEL, "gradient", *OWN_PROPERTIES[spec]], "proved")


def weights_by_epoch(spec, network, X, y, epochs=1, **settings):
    """Each epoch is one batch."""
    options = {"settings": {"eta": ETA, **settings}, "watch": ["weight"], "engine": "python"}
    run = namcheck.simulate(spec, network=network, data=(X, y), epochs=epochs, batch=len(X), **options)
    names = [title for title in run.columns if title.startswith("weight(")]
    return [name[7:-1] for name in names], np.array([run.column(name) for name in names], float).T


def slopes(model, names, weights, X, y):
    """Of the squared error, by central differences."""

    def loss(values):
        table = dict(zip(names, values, strict=True))

        def w(family, *indices):
            return table[f"{family}[{','.join(map(str, indices))}]"]

        return sum((t - model(w, x)) ** 2 for x, (t,) in zip(X, y, strict=True)) / 2

    return np.array([(loss(weights + nudge) - loss(weights - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(names))])


def perceptron(w, x):
    return 1 / (1 + np.exp(-w("bias", 0, 0) - sum(w("synapse", 0, i, 0) * x[i] for i in (0, 1))))


def convnet(w, x):
    def pooled(f):
        taps = np.array([[w("tap", f, 0, 0, i, j) for j in (0, 1)] for i in (0, 1)])
        responses = [(taps * np.reshape(x, (3, 3))[r : r + 2, c : c + 2]).sum() for r in (0, 1) for c in (0, 1)]
        return max(0, w("bias", f, 0, 0) + max(responses))

    return w("outBias", 0) + sum(w("dense", f, 0, 0, 0) * pooled(f) for f in (0, 1))


def elman(w, x):
    h = [0, 0]
    for item in x:
        h = [
            np.tanh(w("w", 0, 0, j) * item + w("b", 0, j) + sum(w("u", 0, i, j) * h[i] for i in (0, 1))) for j in (0, 1)
        ]
    return w("c", 0) + sum(w("v", j, 0) * h[j] for j in (0, 1))


def tree(w, x):
    def h(node, j):
        if not node:
            return 0
        *children, symbol = x[3 * node - 3 : 3 * node]
        below = sum(w("branch", 1, side, i, j) * h(child, i) for side, child in enumerate(children) for i in (0, 1))
        return np.tanh(w("embed", 0, symbol, j) + below)

    return w("c", 0) + sum(w("v", j, 0) * h(3, j) for j in (0, 1))


DRAW = np.random.default_rng(0)
TARGETS = [[0.3], [-0.8], [0.5]]
TREES = [[0, 0, 0, 0, 0, 1, 2, 1, 1], [0, 0, 1, 1, 0, 0, 0, 2, 0], [0, 0, 0, 0, 0, 0, 0, 0, 1]]


@pytest.mark.parametrize(
    ("spec", "network", "model", "X"),
    [
        ("convolution", "convnet(3, 2, 2, 1)", convnet, DRAW.normal(size=(3, 9)).tolist()),
        ("recurrent", "elman(4, 1, 2, 1)", elman, DRAW.normal(size=(3, 4)).tolist()),
        ("recursive", "tree(3, 2, 2, 1)", tree, TREES),
    ],
    ids=["convolution", "recurrent", "recursive"],
)
def test_an_update_follows_finite_differences(spec, network, model, X):
    names, (before, after) = weights_by_epoch(spec, network, X, TARGETS)
    assert after == pytest.approx(before - ETA * slopes(model, names, before, X, TARGETS), abs=1e-8)


@pytest.mark.parametrize("spec", ["momentum", "adam"])
def test_an_optimiser_on_the_regularised_error(spec):
    X, y = [[1, 2], [-1, 0.5]], [[0.2], [0.9]]
    both = namcheck.loads(f"use {spec}\nuse regularised\n")
    names, (weights, *later) = weights_by_epoch(both, "mlp(2, 1)", X, y, 3, **{"lambda": 0.05})
    velocity = m = v = 0
    for t, found in enumerate(later, 1):
        g = slopes(perceptron, names, weights, X, y) + len(X) * 0.05 * weights
        velocity, m, v = 0.9 * velocity + g, 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        step = velocity if spec == "momentum" else m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        weights = weights - ETA * step
        assert found == pytest.approx(weights, abs=1e-7)


def test_a_row_that_is_no_tree_is_refused():
    with pytest.raises(InputError, match="assum"):
        namcheck.simulate("recursive", data=([[0, 0, 0, 3, 0, 1, 2, 0, 1]], [[0.5]]))


def test_the_cascade_solves_parity():
    run = namcheck.simulate(
        "cascade", network="cascade(4, 6)", data=EXAMPLES / "parity.csv", batch=16, epochs=1000, engine="compiled"
    )
    assert run.accuracy == 1


def test_compiled_code_finds_a_cycle_when_it_closes():
    spec = namcheck.loads("""controlled n: int = 0
controlled next(i: 0..4): set[0..9] = {}
rule main =
  n += 1
  next(n % 5) := {(n + 2) % 5, 9}
invariant open: acyclic(next(i) for i in 0..4)
""")
    assert namcheck.simulate(spec, steps=4, engine="compiled").exit_status == 0
    assert namcheck.simulate(spec, steps=5, engine="compiled").exit_status == 1


def test_the_rule_of_signs_holds_at_zero_too():
    a, b = terms.variable(terms.REAL), terms.variable(terms.REAL)
    rules = terms.conjoin(*signs([a * b, terms.divide(a, b)]))
    assert all(Model({a: x, b: y}).satisfies(rules) for x in (-2, 0, 3) for y in (-2, 0, 3))


def test_a_fault_is_ruled_out_only_by_a_fact_about_an_equal_term():
    a, b = terms.variable(terms.REAL), terms.variable(terms.REAL)
    sweeper, same = Sweeper(a * (a + b) >= 0, set(), Samples()), a * a + a * b
    assert sweeper.rules_out(same < 0)
    rare = terms.ite(b > 1000, -1, same)  # no sample tells it apart
    possible = [True, same > 0, same >= 0, terms.equals(same, 0), rare < 0, terms.disjoin(same < 0, b < 0)]
    assert not any(map(sweeper.rules_out, possible))
