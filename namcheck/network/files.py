"""Reading and writing the files that hold networks and their properties."""

from __future__ import annotations

import zlib
from pathlib import Path

from ..asm.files import open_bytes, write_bytes

MAX_BYTES = 256_000_000


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    with open_bytes(path, limit, is_packed(path)) as file:
        return bytes(file.read())


def write_packed(path: Path, content: bytes) -> None:
    write_bytes(path, zlib.compress(content, wbits=31) if is_packed(path) else content)


def is_packed(path: Path) -> bool:
    """Benchmarks are often published so."""
    return path.suffix.lower() == ".gz"


def plain_name(path: Path) -> Path:
    return path.with_suffix("") if is_packed(path) else path
