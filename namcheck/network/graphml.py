"""GraphML files, through NetworkX."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import networkx as nx

from ..asm.source import InputError
from .files import read_bytes


def read_graphml(path: Path) -> nx.Graph:
    content = read_bytes(path)
    if b"<!ENTITY" in content.replace(b"\0", b""):  # entities can expand without bound
        raise InputError(f"{path} declares XML entities, which GraphML has no use for", hint="remove its DOCTYPE")
    try:
        with warnings.catch_warnings(action="ignore"):
            return nx.read_graphml(io.BytesIO(content))
    except (SyntaxError, nx.NetworkXError, LookupError, ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a whole GraphML file: {error}") from None


def graphml_bytes(graph: nx.Graph) -> bytes:
    nx.write_graphml_xml(graph, file := io.BytesIO(), named_key_ids=True)
    return file.getvalue()
