"""Reading and writing the files that hold networks and their properties."""

from __future__ import annotations

import zlib
from pathlib import Path

from ..asm.files import write_bytes
from ..asm.source import InputError

MAX_BYTES = 256_000_000


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file whose name ends in `.gz` is unpacked, as benchmarks are often published so."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if path.suffix.lower() == ".gz" and len(content) <= limit:
            unpacker = zlib.decompressobj(wbits=31)
            content = unpacker.decompress(content, limit + 1)
            if len(content) <= limit and (not unpacker.eof or unpacker.unused_data):
                raise InputError(f"cannot unpack {path}: it is cut short, or has several parts")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {error}") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
    return content


def write_packed(path: Path, content: bytes) -> None:
    """Packed only if its name ends in `.gz`."""
    write_bytes(path, content if plain_name(path) == path else zlib.compress(content, wbits=31))


def plain_name(path: Path) -> Path:
    """Without any `.gz`."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path
