"""The files and objects that can stand for a network."""

from __future__ import annotations

from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from .files import plain_name

if TYPE_CHECKING:
    from .circuit import Circuit

ONNX, GRAPHML = ".onnx", ".graphml"


def is_network_file(path: str | PathLike[str]) -> bool:
    return _format(path) in (ONNX, GRAPHML)


def _format(path: str | PathLike[str]) -> str:
    path = Path(fspath(path))
    return plain_name(path).suffix.lower()


def read_network(path: str | PathLike[str]) -> Circuit:
    from .onnx_import import read_onnx

    return read_onnx(Path(path))
