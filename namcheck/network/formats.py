"""The files and objects that can stand for a network. What reads or writes them is imported when it is needed."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..asm.instance import Instance
from ..asm.source import InputError
from .files import plain_name, write_packed
from .readout import Readout, Values
from .units import Units

if TYPE_CHECKING:
    from .circuit import Circuit

Network: TypeAlias = Any  # a call of a declared network, the path of a file, a NetworkX graph, or a circuit

ONNX, GRAPHML = ".onnx", ".graphml"


def is_network_file(path: object) -> bool:
    return isinstance(path, str | PathLike) and Path(path).name != "" and _format(Path(path)) in (ONNX, GRAPHML)


def _format(path: Path) -> str:
    return plain_name(path).suffix.lower()


def network_name(network: Network) -> str:
    if isinstance(network, str | PathLike):
        return str(network)
    return str(getattr(network, "name", "")) or "a graph"


def read_network(network: Network) -> Circuit | Units:
    from .circuit import Circuit

    if isinstance(network, Circuit):
        return network
    if isinstance(network, str | PathLike):
        if not is_network_file(network):
            raise InputError(f"{network} is no network file", hint=f"its name must end in {ONNX} or {GRAPHML}")
        if _format(Path(network)) == ONNX:
            from .onnx_import import read_onnx

            return read_onnx(Path(network))
        from .graphml import read_graphml

        network = read_graphml(Path(network))
    from .graphs import from_graph

    return from_graph(network)


def write_network(path: str | PathLike[str], instance: Instance, values: Values) -> None:
    """`values` has the locations that have left their first values, and the first values that were drawn."""
    path, state = Path(path), Readout(instance, values)
    if _format(path) == ONNX:
        from .onnx_export import onnx_bytes

        write_packed(path, onnx_bytes(state))
    elif _format(path) == GRAPHML:
        from .graphml import graphml_bytes
        from .graphs import to_graph

        write_packed(path, graphml_bytes(to_graph(state)))
    else:
        raise InputError(f"cannot write a network to {path}", hint=f"the name must end in {ONNX} or {GRAPHML}")
