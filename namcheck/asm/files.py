"""Reading and writing users' files."""

from __future__ import annotations

import gzip
import io
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from .source import InputError

CHUNK = 2**20


@contextmanager
def open_bytes(path: str | Path, limit: int, packed: bool = False) -> Iterator[Any]:
    """The file from its start, if it has at most `limit` bytes. It can be read twice, even if it is a pipe."""
    if "\0" in str(path):
        raise InputError(f"cannot read {str(path)!r}: no file has such a name")
    try:
        with ExitStack() as stack:
            file: Any = stack.enter_context(open(path, "rb"))
            if not file.seekable():
                pipe, file = file, io.BytesIO()
                while file.tell() <= limit and (chunk := pipe.read(CHUNK)):
                    file.write(chunk)
            file = stack.enter_context(gzip.open(file)) if packed else file
            file.seek(limit)
            if file.read(1):
                raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
            file.seek(0)
            yield file
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def open_text(path: str | Path, limit: int, packed: bool = False) -> Iterator[TextIO]:
    try:
        with open_bytes(path, limit, packed) as file:
            yield io.TextIOWrapper(file, "utf-8-sig")
    except UnicodeDecodeError:
        raise not_text(path) from None


def read_text(path: str | Path, limit: int, packed: bool = False) -> str:
    with open_text(path, limit, packed) as file:
        return file.read()


def not_text(path: str | Path) -> InputError:
    return InputError(f"{path} is not UTF-8 text", hint='save it as UTF-8; a spreadsheet calls that "CSV UTF-8"')


def write_text(path: str | Path, text: str) -> None:
    """The text may quote a file's name, which need not be valid UTF-8. JSON reads the escape back."""
    write_bytes(path, text.encode(errors="backslashreplace"))


def write_bytes(path: str | Path, content: bytes) -> None:
    try:
        _replace(Path(path), content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _replace(path: Path, content: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file whole."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        path.write_bytes(content)  # a rename would remove a pipe or a device, and override write protection
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
