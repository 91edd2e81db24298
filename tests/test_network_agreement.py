"""Random irregular networks, with skip links and shared weights, against a forward pass that is written out here."""

from random import Random

import networkx as nx
import numpy as np
import pytest
from test_general import close, same_state
from test_learning_agreement import ON_DUALS, Dual
from test_vectorised import assert_agree, learners

import namcheck
from namcheck.api.common import set_up
from namcheck.asm.arithmetic import FLOATS
from namcheck.engines.algebra.engine import algebra
from namcheck.engines.findings import Found, Never, job_for
from namcheck.simulation.compiled import program_for
from namcheck.simulation.compiled_learner import CompiledLearner
from namcheck.simulation.training import PythonLearner

ACTIVATIONS = ON_DUALS | {"linear": lambda x: x}


def tangle(draw, size):
    """Any neuron may feed any later one. The weights are eighths, and several edges may have one `share` label."""
    graph, inputs = nx.DiGraph(), draw.randint(1, 3)
    shared = {label: draw.randint(-12, 12) / 8 for label in "abc"[: draw.randint(0, 3)]}
    graph.add_nodes_from((node, {"feature": node}) for node in range(inputs))
    for node in range(inputs, inputs + size):
        bias = {"bias": draw.randint(-8, 8) / 8} if draw.random() < 0.6 else {}
        graph.add_node(node, activation=draw.choice(list(ACTIVATIONS)), **bias)
        for source in draw.sample(range(node), draw.randint(1, min(node, draw.choice([2, 3, 9])))):
            label = draw.choice([*shared, None, None, None])
            weight = {"share": label, "weight": shared[label]} if label else {"weight": draw.randint(-12, 12) / 8}
            graph.add_edge(source, node, **weight)
    outputs = [node for node in range(inputs, len(graph)) if not graph.out_degree(node) or draw.random() < 0.15]
    nx.set_node_attributes(graph, dict(zip(draw.sample(outputs, len(outputs)), range(99), strict=False)), "position")
    return graph


def ports(graph, attribute):
    numbers = nx.get_node_attributes(graph, attribute)
    return sorted(numbers, key=numbers.get)


def parameters(graph):
    edges = {it.get("share", (a, b)): it["weight"] for a, b, it in graph.edges(data=True)}
    return edges | nx.get_node_attributes(graph, "bias")


def forward(graph, weights, row, varied=None):
    """The outputs, with their slopes in one parameter."""
    duals = {name: Dual(weight, int(name == varied)) for name, weight in weights.items()}
    values = dict(enumerate(map(Dual, row)))
    for node in list(graph)[len(row) :]:
        terms = (values[a] * duals[it.get("share", (a, b))] for a, b, it in graph.in_edges(node, data=True))
        values[node] = ACTIVATIONS[graph.nodes[node]["activation"]](sum(terms, duals.get(node, Dual(0))))
    return [values[node] for node in ports(graph, "position")]


def slopes(graph, weights, row, targets):
    def slope(name):
        outputs = forward(graph, weights, row, name)
        return sum((y.value - target) * y.slope for y, target in zip(outputs, targets, strict=True))

    return {name: slope(name) for name in weights}


def compare_learners(text, network, settings, seed, batch, rows=5):
    """Python with general loops, and then with vectorised kernels."""
    vector, python = learners(text, network, settings, seed)
    widths, draw = python.curriculum.widths, np.random.default_rng(seed)
    data = draw.normal(size=(rows, widths["features"])), draw.random((rows, widths["targets"]))
    instance = python.simulator.instance
    pair = PythonLearner(instance, FLOATS, seed), CompiledLearner(program_for(instance, training=True), seed)
    assert close(*(it.train(*data, np.arange(rows), batch, 1) for it in pair))
    assert same_state(*(it.simulator for it in pair))
    assert_agree(vector, python, batch, rows)


def compare_training(seed, engines=("python", "compiled")):
    """One batch of gradient descent."""
    draw = Random(seed)
    graph, rate = tangle(draw, draw.choice([2, 4, 8, 20])), 0.125
    weights, batch = parameters(graph), draw.choice([1, 3, 40])
    rows, targets = (
        [[draw.uniform(-1, 1) for _ in ports(graph, it)] for _ in range(batch)] for it in ("feature", "position")
    )
    changes = [slopes(graph, weights, *it) for it in zip(rows, targets, strict=True)]
    trained = {name: weight - rate * sum(it[name] for it in changes) for name, weight in weights.items()}
    due = np.array([[y.value for y in forward(graph, trained, row)] for row in rows])
    options = {"network": graph, "settings": {"eta": rate}, "data": (rows, targets), "predict": rows, "batch": batch}
    for engine in engines:
        found = namcheck.simulate("backprop", engine=engine, **options).predicted.outputs
        assert np.array(found) == pytest.approx(due, rel=1e-7, abs=1e-9), engine
    return graph


def compare_gradients(seed):
    """The shipped rule is right on any network, and a wrong derivative is wrong at an output."""
    draw = Random(seed)
    graph, text = tangle(draw, draw.randint(1, 6)), "use backprop\n"
    if is_broken := seed % 2:
        name = graph.nodes[ports(graph, "position")[0]]["activation"]
        text += f"""override derived backwardValue(u: Functional): real =
  derivedActivationFunction(u, soleInput(u)) * incomingError(u) * (if activation(u) == {name} then 1.5 else 1)
"""
    for _, _, edge in graph.edges(data=True):
        del edge["weight"]
    job = job_for(set_up(namcheck.loads(text), graph, None), ["gradient"])
    findings = list(algebra(job, lambda _: True))
    assert "please report" not in str(findings)
    assert not any(isinstance(it, Never if is_broken else Found) for it in findings)
    return findings


def compare_bounds(seed, folder, timeout):
    """Thresholds on either side of the greatest output that a sample of the box shows."""
    draw = Random(seed)
    graph = tangle(draw, draw.choice([2, 4, 8, 14]))
    weights, inputs, outputs = parameters(graph), ports(graph, "feature"), ports(graph, "position")
    rows = [[draw.choice([-1, 1, draw.uniform(-1, 1)]) for _ in inputs] for _ in range(200)]
    top, results = max(forward(graph, weights, row)[0].value for row in rows), []
    lines = [f"(declare-const X_{n} Real) (assert (and (>= X_{n} -1) (<= X_{n} 1)))" for n in inputs]
    lines += [f"(declare-const Y_{n} Real)" for n in range(len(outputs))]
    for margin in (-1e-7, draw.choice([1e-4, 1e-2, 0.3])):
        (path := folder / "top.vnnlib").write_text("\n".join([*lines, f"(assert (>= Y_0 {top + margin:.12f}))"]))
        results.append(result := namcheck.check(graph, vnnlib=path, timeout=timeout)["top"])
        assert margin > 0 or result.verdict != "proved"
        if result.verdict == "violated":
            row = [float(it) for it in result.inputs]
            assert max(map(abs, row)) <= 1 and forward(graph, weights, row)[0].value >= top + margin - 1e-9
    return results


def spin_glass(draw):
    """An undirected graph with hidden neurons and shared weights."""
    graph = nx.gnp_random_graph(draw.randint(2, 6), 0.6, seed=draw)
    graph.add_edge(0, 1)
    for _, _, edge in graph.edges(data=True):
        edge |= {"share": draw.choice("ab")} if draw.random() < 0.3 else {}
    nx.set_node_attributes(graph, {node: node > 1 and draw.random() < 0.3 for node in graph}, "hidden")
    return graph


def test_training_follows_the_gradient():
    compare_training(1, ["python"])


@pytest.mark.parametrize("seed", range(2))
def test_gradients_are_judged_rightly(seed):
    assert {Never, Found} & set(map(type, compare_gradients(seed)))


def test_bounds_hold_a_sample(tmp_path):
    assert compare_bounds(0, tmp_path, 60)[0].verdict == "violated"
