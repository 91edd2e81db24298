"""NetworkX graphs and GraphML, in and out."""

import math

import networkx as nx
import pytest

import namcheck
from namcheck import InputError
from namcheck.asm.machine import network_functions
from namcheck.spec import Setup, Spec


def neurons():
    graph = nx.DiGraph()
    graph.add_nodes_from(["left", "right"])
    graph.add_node("hidden", activation="ReLU", bias=0.5)
    graph.add_edge("left", "hidden", weight=2, share="tied")
    graph.add_edge("right", "hidden", weight=-1.0)
    graph.add_edge("hidden", "out", share="tied")
    graph.add_edge("right", "out", weight=0.25)
    return graph


def changed(graph, node, **attributes):
    graph.add_node(node, **attributes)
    return graph


def units():
    return namcheck.to_networkx("backprop", network="mlp(1, 1)")


def predicted(network):
    return namcheck.simulate("backprop", network=network, data=[[1, 2, 0]], epochs=0).predictions[0][0]


def test_a_graph_of_neurons_is_run_and_checked(tmp_path):
    due = 1 / (1 + math.exp(-(2 * max(0, 2 * 1 - 2 + 0.5) + 0.25 * 2)))
    nx.write_graphml(neurons(), tmp_path / "net.graphml")
    assert predicted(neurons()) == pytest.approx(due) == predicted(str(tmp_path / "net.graphml"))
    assert namcheck.check("backprop", network=neurons(), properties=["gradient", "sharedWeights"]).ok
    assert not namcheck.check("faults/wrong_derivative", network=neurons(), properties=["gradient"]).ok
    rows = namcheck.check(neurons(), data=[[1, 2, 1], [-1, 0.05, 1]], radius=0.1).results
    assert [row.verdict for row in rows] == ["proved", "violated"]


def test_an_undirected_graph_joins_spins():
    ring = nx.cycle_graph(4)
    assert (
        namcheck.check("hopfield", network=ring, properties=["energyNeverRises"])["energyNeverRises"].verdict
        == "proved"
    )
    made, declared = (namcheck.to_networkx("hopfield", network=it) for it in (nx.complete_graph(3), "full(3)"))
    assert dict(made.nodes(data=True)) == dict(declared.nodes(data=True))
    assert set(made.edges) == set(declared.edges)


@pytest.mark.parametrize(
    ("spec", "network"),
    [("backprop", "mixed(2, 3, 2)"), ("backprop", "tiedLayers"), ("boltzmann", "full(2, 1, true)"), ("growing", None)],
)
def test_export_and_import_change_nothing(spec, network, tmp_path):
    namcheck.export(spec, path := tmp_path / "net.graphml", network=network)
    before, after = (Setup(Spec.read(spec), it).instance for it in (network, path))
    assert after.families == before.families
    for name, values in before.given.items():
        assert {at: after.given[name].get(at, at and at[0]) for at in values} == dict(values), name
    assert nx.utils.graphs_equal(namcheck.to_networkx(spec, network=path), namcheck.to_networkx(spec, network=network))


def test_what_a_graph_sets_is_left_free_in_a_proof_for_all_networks():
    spec = namcheck.loads("use backprop\noverride controlled weight(u: Synapse): real = 0\n")
    assert "weight" not in network_functions(Setup(spec).instance.machine)
    assert "weight" in network_functions(Setup(spec, neurons()).instance.machine)


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.DiGraph(), "no nodes"),
        (nx.MultiDiGraph([(0, 1), (0, 1)]), "parallel edges"),
        (nx.DiGraph([(0, 1), (1, 2), (2, 1), (2, 3)]), "admit feedForward"),
        (nx.DiGraph([(0, 1, {"weight": math.nan})]), r"cannot set weight\(synapse\[0,1\]\) to nan"),
        (nx.DiGraph([(0, 1, {"weight": "heavy"})]), "cannot set weight"),
        (nx.DiGraph([(0, 2, {"weight": 1, "share": 0}), (1, 2, {"weight": 2, "share": 0})]), "different weights"),
        (changed(neurons(), "out", activation="gelu"), "cannot set activation"),
        (changed(neurons(), "out", position=1), "positions 0, 1"),
        (changed(neurons(), "hidden", feature=0), "is an input"),
        (changed(units(), "stray"), "has no `kind`"),
        (changed(units(), "stray", kind="Synapsis"), "did you mean `Synapse`"),
        (changed(units(), "bias[0,0]", weigth=1), "did you mean `weight`"),
        (changed(units(), "bias[0,0]", share="nobody"), "which is no node"),
        (changed(units(), "net[0,0]", weight=1), r"cannot set weight\(net\[0,0\]\)"),
        (nx.path_graph(2), "kind `Neuron`, which the spec lacks"),
        ([(0, 1)], "of the type list"),
    ],
)
def test_a_bad_graph_is_refused_with_the_cause(graph, message):
    with pytest.raises(InputError, match=message):
        namcheck.check("backprop", network=graph)


def test_a_forward_check_refuses_units_that_backprop_would():
    graph = units()
    graph.add_edge("bias[0,0]", "neuron[0,0]")
    nx.set_node_attributes(graph, {"bias[0,0]": 1, "synapse[0,0,0]": 1}, "weight")
    with pytest.raises(InputError, match=r"neuron\[0,0\] has 2 sources"):
        namcheck.check(graph, data=[[1]], radius=0.1)


def test_bad_files_are_refused(tmp_path):
    whole, path = "\n".join(nx.generate_graphml(neurons())), tmp_path / "net.graphml"
    for text, message in (
        (whole[:-40], "not a whole GraphML file"),
        ("<html></html>", "not a whole GraphML file"),
        (whole.replace(">0.25<", ">a quarter<"), "not a whole GraphML file"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + whole, "XML entities"),
    ):
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            namcheck.check("backprop", network=path)


def test_a_last_input_without_edges_stays_an_input():
    graph = nx.DiGraph()
    graph.add_nodes_from([("x", {"feature": 0}), ("pruned", {"feature": 1}), ("y", {"activation": "linear"})])
    graph.add_edge("x", "y", weight=2.0)
    assert namcheck.simulate("backprop", network=graph, predict=[[3, 7]]).predicted.outputs == [[6]]
