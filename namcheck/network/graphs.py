"""NetworkX graphs as networks, and networks as graphs. docs/networks.md describes the three sorts of graph."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

import networkx as nx

from ..asm.source import InputError
from ..asm.types import REAL
from .readout import Readout, is_attribute
from .units import Units

_UNIT_NAME = re.compile(r"([^\W\d]\w*)(?:\[(\d{1,9}(?:, ?\d{1,9})*)\])?")
_PORTS = ("kind", "input", "feature", "position", "share", "reserve")
_OURS = {*_PORTS, "weight", "bias", "activation", "hidden"}


def from_graph(graph: Any) -> Units:
    if not isinstance(graph, nx.Graph):
        hint = "give a call such as 'mlp(2, 2, 1)', the path of an ONNX or GraphML file, or a NetworkX graph"
        raise InputError(f"a network cannot be of the type {type(graph).__name__}", hint=hint)
    if not graph:
        raise InputError("the graph has no nodes")
    if graph.is_multigraph() and graph.number_of_edges() != len(set(graph.edges())):
        raise InputError("the graph has parallel edges", hint="merge them into one")
    nodes = {node: _attributes(data, graph.graph.get("node_default")) for node, data in graph.nodes(data=True)}
    edges = {(a, b): _attributes(data, graph.graph.get("edge_default")) for a, b, data in graph.edges(data=True)}
    if any("kind" in data for data in nodes.values()):
        if not graph.is_directed():
            raise InputError("a graph whose nodes have kinds must be directed")
        units = _of_units(nodes, edges)
    else:
        units = (_of_neurons if graph.is_directed() else _of_spins)(nodes, edges)
    read = (feature + 1 for feature in units.inputs.values() if feature is not None)
    units.features = max(_whole(graph.graph.get("features", 0), "the graph's `features`"), *read, units.features)
    units.number_type = graph.graph.get("number_type")
    if units.number_type not in (None, "float32", "float64"):
        raise InputError("the graph's `number_type` must be float32 or float64")
    return units


Nodes = Mapping[Hashable, dict[str, Any]]
Edges = Mapping[tuple[Hashable, Hashable], dict[str, Any]]


def _attributes(data: Mapping[str, Any], defaults: Mapping[str, Any] | None) -> dict[str, Any]:
    """Ours are known in any letter case. Tools that draw graphs write `Weight`."""
    found: dict[str, Any] = {}
    for key, it in {**(defaults or {}), **data}.items():
        if it is not None:
            if (name := str(key).lower() if str(key).lower() in _OURS else key) in found:
                raise InputError(f"the graph has two attributes `{name}` that differ in letter case", hint="remove one")
            found[name] = it.tolist() if hasattr(it, "tolist") else it
    return found


def _whole(value: object, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) < 10**6:
        raise InputError(f"{what} must be a whole number from 0 to 999,999, not {value!r}")
    return int(value)


def _flag(nodes: Nodes, node: Hashable, key: str) -> bool:
    if (value := nodes[node].get(key, False)) not in (True, False):
        raise InputError(f"`{key}` of the node {node} must be true or false, not {value!r}")
    return bool(value)


def _numbered(nodes: Nodes, key: str, otherwise: Iterable[Hashable] = ()) -> dict[Hashable, int]:
    """The nodes that have this attribute or, if none has, the others in their order."""
    given = {node: _whole(data[key], f"`{key}` of the node {node}") for node, data in nodes.items() if key in data}
    return given or {node: number for number, node in enumerate(otherwise)}


def _in_order(positions: Mapping[Hashable, int]) -> list[Hashable]:
    if sorted(positions.values()) != list(range(len(positions))):
        raise InputError("the outputs must have the positions 0, 1, ... once each")
    return sorted(positions, key=positions.__getitem__)


def _of_units(nodes: Nodes, edges: Edges) -> Units:
    """Each node is a unit of the spec, and each edge a link."""
    families: dict[tuple[str, str, int], dict[Hashable, tuple[int, ...]]] = defaultdict(dict)
    for place, (node, data) in enumerate(nodes.items()):
        if not isinstance(kind := data.get("kind"), str):
            raise InputError(f"the node {node} has no `kind`, though others have")
        match = _UNIT_NAME.fullmatch(str(node))
        name, indices = (match[1], tuple(map(int, re.findall(r"\d+", match[2] or "")))) if match else ("", (place,))
        families[name or f"{kind.lower()}Node", kind, len(indices)][node] = indices
    units, numbers, names = Units(), dict[Hashable, int](), set[str]()
    for (name, kind, _), members in families.items():
        if name in names or len(set(members.values())) < len(members):
            raise InputError(f"the nodes called `{name}` must be of one kind, with distinct indices of one length")
        names.add(name)
        numbers |= dict(zip(members, units.add(name, kind, list(members.values())), strict=True))
    if weighted := [edge for edge, data in edges.items() if data.get("weight", 1) != 1]:
        raise InputError(
            f"the edge {weighted[0]} has a weight", hint="where nodes have kinds, Synapse nodes hold weights"
        )
    units.links = [(numbers[a], numbers[b]) for a, b in edges]
    units.inputs = {numbers[node]: None for node in nodes if _flag(nodes, node, "input")}
    units.inputs |= {numbers[node]: feature for node, feature in _numbered(nodes, "feature").items()}
    units.outputs = [numbers[node] for node in _in_order(_numbered(nodes, "position"))]
    units.reserve = [numbers[node] for node in nodes if _flag(nodes, node, "reserve")]
    units.is_lenient = True
    for node, data in nodes.items():
        if "share" in data:
            if not isinstance(data["share"], Hashable) or data["share"] not in numbers:
                raise InputError(f"the node {node} shares with {data['share']!r}, which is no node")
            units.owners[numbers[node]] = numbers[data["share"]]
        for key in data.keys() - set(_PORTS):
            units.values[key][numbers[node]] = data[key]
    return units


def _of_neurons(nodes: Nodes, edges: Edges) -> Units:
    """Each edge is a synapse. A node is an input or else a junction, perhaps with a bias, and a functional unit."""
    senders, receivers = {a for a, _ in edges}, {b for _, b in edges}
    features = _numbered(nodes, "feature", (n for n in nodes if n not in receivers and "bias" not in nodes[n]))
    outputs = _in_order(_numbered(nodes, "position", (n for n in nodes if n not in senders and n not in features)))
    for node in features:
        if node in receivers or node in outputs or "bias" in nodes[node]:
            raise InputError(f"the node {node} is an input, so it can have no incoming edge, no bias and no position")
    place, units = {node: number for number, node in enumerate(nodes)}, Units()

    def add(name: str, kind: str, members: list[Hashable]) -> dict[Hashable, int]:
        return dict(zip(members, units.add(name, kind, [(place[node],) for node in members]), strict=True))

    inner = [node for node in nodes if node not in features]
    synapses = units.add("synapse", "Synapse", [(place[a], place[b]) for a, b in edges])
    biases = add("bias", "Synapse", [node for node in inner if "bias" in nodes[node]])
    nets, neurons = add("net", "Junction", inner), add("neuron", "Functional", inner)
    for synapse, (a, b) in zip(synapses, edges, strict=True):
        units.links += [(synapse, nets[b]), *([] if a in features else [(neurons[a], synapse)])]
        units.inputs |= {synapse: features[a]} if a in features else {}
    _weigh(units, zip(synapses, edges.values(), strict=True))
    for node, bias in biases.items():
        units.links.append((bias, nets[node]))
        units.inputs[bias], units.values["weight"][bias] = None, nodes[node]["bias"]
    for node in inner:
        units.links.append((nets[node], neurons[node]))
        if "activation" in nodes[node]:
            units.values["activation"][neurons[node]] = str(nodes[node]["activation"]).lower()
    units.outputs, units.features = [neurons[node] for node in outputs], max(features.values(), default=-1) + 1
    return units


def _of_spins(nodes: Nodes, edges: Edges) -> Units:
    """Each node is a neuron, and each edge two synapses that share a weight."""
    units = Units()
    neurons = dict(zip(nodes, units.add("neuron", "Neuron", [(n,) for n in range(len(nodes))]), strict=True))
    pairs = [(min(ends), max(ends)) for ends in ((neurons[a], neurons[b]) for a, b in edges)]
    directed = pairs + [(b, a) for a, b in pairs]
    synapses = units.add("synapse", "Synapse", list(directed))
    units.links = [link for unit, (a, b) in zip(synapses, directed, strict=True) for link in ((a, unit), (unit, b))]
    _weigh(units, zip(synapses, edges.values(), strict=False))
    for first, twin in zip(synapses, synapses[len(pairs) :], strict=False):
        units.owners[twin] = units.owners.get(first, first)
    units.outputs = [neurons[node] for node in nodes if not _flag(nodes, node, "hidden")]
    units.inputs = {unit: feature for feature, unit in enumerate(units.outputs)}
    return units


def _weigh(units: Units, synapses: Iterable[tuple[int, dict[str, Any]]]) -> None:
    """Edges with one `share` label have one weight."""
    owners: dict[str, int] = {}
    for synapse, data in synapses:
        owner = owners.setdefault(repr(data["share"]), synapse) if "share" in data else synapse
        if owner != synapse:
            units.owners[synapse] = owner
        if "weight" in data:
            known = units.values["weight"].setdefault(owner, data["weight"])
            if known is not data["weight"] and known != data["weight"]:
                raise InputError(f"the edges that share {data['share']!r} have different weights")


def to_graph(state: Readout) -> nx.DiGraph:
    """A node for each unit, with its number, truth value or enum member under each function that has one."""
    instance, graph = state.instance, nx.DiGraph(features=state.get("features"))
    graph.graph |= {"number_type": instance.number_type} if instance.number_type else {}
    names = [state.name(unit) for unit in range(instance.unit_count)]
    graph.add_nodes_from((name, {"kind": kind}) for name, kind in zip(names, state.kinds, strict=True))
    inputs, outputs, reserve = (state.get(name) for name in ("inputUnits", "outputUnits", "reserve"))
    for unit, name in enumerate(names):
        graph.add_edges_from((name, names[other]) for other in sorted(state.get("dest", unit)))
        ports = {
            "input": unit in inputs or None,
            "feature": state.get("feature", unit) if unit in inputs else None,
            "position": state.get("position", unit) if unit in outputs else None,
            "share": names[owner] if (owner := state.get("share", unit)) != unit else None,
            "reserve": unit in reserve or None,
        }
        graph.nodes[name].update((key, value) for key, value in ports.items() if value is not None)
    for function in filter(is_attribute, instance.machine.definitions.values()):
        if function.name not in _PORTS:
            for unit in instance.extent(function.parameters[0].type):
                holder = state.get("share", unit) if function.name == "weight" else unit
                if (value := state.get(function.name, holder)) is not None:
                    graph.nodes[names[unit]][function.name] = float(value) if function.type == REAL else value
    return graph
