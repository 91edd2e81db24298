"""The model families against NumPy and known values. test_specs.py has their faults."""

import itertools
from pathlib import Path

import numpy as np
import pytest

import namcheck

EXAMPLES = Path(__file__).parent.parent / "examples"
IRIS = np.loadtxt(EXAMPLES / "iris.csv", delimiter=",", skiprows=1, usecols=range(4))
ORDER = np.random.RandomState(0).permutation(150)
FLOWERS, SPECIES = ((IRIS - IRIS.min(0)) / np.ptp(IRIS, axis=0))[ORDER], ORDER // 50


@pytest.mark.parametrize(
    ("spec", "own"),
    [
        ("som", {"sharedWeights", "oneWinner", "nearestWins", "weightsInRange", "centredOnWinner", "lowersDistortion"}),
        ("td", {"sharedWeights", "valuesAreBounded", "followsTD"}),
        ("rbm", {"sharedWeights", "clampsHold", "boltzmannDistribution", "countsAverage", "followsContrast"}),
        ("artmap", {"weightsNeverGrow", "meetsVigilance", "keepsItsClass"}),
    ],
)
def test_a_family_is_proved(spec, own):
    report = namcheck.check(spec, engine="induction")
    due = own | {"consistentUpdates", "wellDefined", "noLostUpdates", "termination", "outputsWritten", "freshInputs"}
    assert {it.property: it.verdict for it in report.results} == dict.fromkeys(due, "proved")


def trained(spec, watch, **options):
    """The run, and what is watched before and after it."""
    run = namcheck.simulate(spec, watch=[watch], engine="compiled", **options)
    assert run.exit_status == 0
    return run, np.array(run.rows[0][-1], float), np.array(run.rows[-1][-1], float)


def test_som_follows_kohonens_rule():
    options = {"network": "grid(4, 3, 5)", "data": FLOWERS, "predict": FLOWERS, "epochs": 4}
    run, weights, found = trained("som", "[weight(u) for u in Synapse]", settings={"halfLife": 100}, **options)
    weights, places = weights.reshape(15, 4), np.array([*np.ndindex(3, 5)])
    for time, x in enumerate(np.tile(FLOWERS, (4, 1))):
        decay, winner = 1 / (1 + time / 100), ((x - weights) ** 2).sum(1).argmin()
        near = np.exp(-((places - places[winner]) ** 2).sum(1) / (2 * decay**2))
        weights += 0.5 * decay * near[:, None] * (x - weights)
    assert found == pytest.approx(weights.ravel(), abs=1e-12)
    distances = np.linalg.norm(FLOWERS[:, None] - weights, axis=2)
    assert np.array_equal(run.predictions, places[distances.argmin(1)])
    assert distances.min(1).mean() < 0.15


def test_td_finds_the_values_of_the_random_walk():
    options = {"data": EXAMPLES / "walk.csv", "batch": 18, "epochs": 300, "settings": {"alpha": 1}}
    assert trained("td", "values", **options)[2] == pytest.approx(np.arange(1, 6) / 6, abs=1e-14)


def test_td_follows_the_online_rule():
    moves, values = np.loadtxt(EXAMPLES / "walk.csv", int, delimiter=",", skiprows=1), np.zeros(7)
    for state, reward, following in np.tile(moves, (3, 1)):
        values[state] += 0.1 * (reward + 0.9 * values[following] - values[state])
    run = namcheck.simulate("td", data=moves, epochs=3, settings={"gamma": 0.9}, engine="python")
    assert run.rows[-1][-1] == pytest.approx(values[1:6], abs=1e-14)


def spins(count):
    return np.array([*itertools.product((-1, 1), repeat=count)])


def joint(weights, visibles, hiddens):
    """The chance of each configuration, with a row for each of the visible layer."""
    pairs, of_v, of_h = np.split(weights, [visibles * hiddens, visibles * hiddens + visibles])
    v, h = spins(visibles), spins(hiddens)
    chances = np.exp(v @ pairs.reshape(visibles, hiddens) @ h.T + (v @ of_v)[:, None] + h @ of_h)
    return chances / chances.sum()


def test_rbm_has_the_enumerated_distribution():
    weights = {"up[0,0]": 1, "up[1,0]": -2, "toV[0]": 0, "toV[1]": 1, "toH[0]": -1}
    settings = {"T": "1/log(2)"} | {f"weight({unit})": weight for unit, weight in weights.items()}
    options = {"network": "layers(2, 1)", "properties": ["boltzmannDistribution"], "engine": "induction"}
    report = namcheck.check("rbm", settings=settings, **options)
    (only,) = report.to_json()["results"][-1]["chain"]["classes"]
    found = [it["found"]["approximately"] for it in only["configurations"]]
    assert found == pytest.approx(joint(np.log(2) * np.array([*weights.values()]), 2, 1).ravel(), abs=1e-12)


def test_rbm_learns_bars_and_stripes():
    bars = np.loadtxt(EXAMPLES / "bars.csv", int, delimiter=",", skiprows=1)
    options = {"network": "layers(9, 8)", "data": np.tile(bars, (3000, 1)), "settings": {"epsilon": 0.01, "k": 5}}
    _, before, after = trained("rbm", "learnt", **options)
    share = [joint(it, 9, 8).sum(1)[bars @ 2 ** np.arange(9)[::-1]].sum() for it in (before, after)]
    assert share[0] < 0.1 and share[1] > 0.8


def fuzzy_artmap(patterns, labels, rho, beta):
    weights, classes = [], []
    for x, label in zip(np.hstack([patterns, 1 - patterns]), labels, strict=True):
        vigilance, overlaps = rho, [np.minimum(x, w).sum() for w in weights]
        for j in sorted(range(len(weights)), key=lambda j: -overlaps[j] / (0.001 + weights[j].sum())):
            if (match := overlaps[j] / patterns.shape[1]) >= vigilance:
                if classes[j] == label:
                    weights[j] = beta * np.minimum(x, weights[j]) + (1 - beta) * weights[j]
                    break
                vigilance = match + 1e-10
        else:
            weights.append(x)
            classes.append(label)
    return np.array(weights)


@pytest.mark.parametrize(("classes", "rho", "beta"), [(3, 0.3, 1), (0, 0.8, 0.5)])
def test_artmap_follows_the_textbook_search(classes, rho, beta):
    data, settings = (FLOWERS, SPECIES) if classes else FLOWERS, {"rho": rho, "beta": beta}
    options = {"network": f"categories(4, {classes}, 30)", "data": data, "settings": settings}
    run, _, found = trained("artmap", "[w(u) for u in committed]", **options)
    assert found == pytest.approx(fuzzy_artmap(FLOWERS, SPECIES * bool(classes), rho, beta), abs=1e-12)
    assert not classes or run.accuracy > 0.95
