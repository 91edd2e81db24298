"""GraphML files, through NetworkX."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path

import networkx as nx

from ..asm.instance import check_links, check_size
from ..asm.source import InputError
from .files import read_bytes

MAX_BYTES = 1_000_000_000  # a saved synapse takes some 400 bytes


def read_graphml(path: Path) -> nx.Graph:
    content = read_bytes(path, MAX_BYTES)
    if b"<!ENTITY" in content.replace(b"\0", b""):  # entities can expand without bound
        raise InputError(f"{path} declares XML entities, which GraphML has no use for", hint="remove its DOCTYPE")
    # NetworkX would take minutes to read what is too large. Without kinds, each edge is a synapse.
    nodes, edges = content.count(b"<node "), content.count(b"<edge ")
    check_size(nodes if re.search(b"kind", content, re.IGNORECASE) else nodes + edges, "the network")
    check_links(edges)
    try:
        with warnings.catch_warnings(action="ignore"):
            return nx.read_graphml(io.BytesIO(content))
    except (SyntaxError, nx.NetworkXError, LookupError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is not a whole GraphML file: {error}") from None


def graphml_bytes(graph: nx.Graph) -> bytes:
    nx.write_graphml_xml(graph, file := io.BytesIO(), named_key_ids=True)
    return file.getvalue()
