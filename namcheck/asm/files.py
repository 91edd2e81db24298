"""Writing users' files."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from .source import InputError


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
