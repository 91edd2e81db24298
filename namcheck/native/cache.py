"""Generated source as a module whose numba kernels are compiled once, and then loaded from the disk."""

from __future__ import annotations

import hashlib
import importlib.util
import os
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import ModuleType

from ..asm.files import write_text
from ..asm.source import InputError


def cache_folder() -> Path:
    """The user's own, since what is in it is run."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("NAMCHECK_CACHE") or home / "namcheck")


def _name(source: str) -> str:
    return f"namcheck_{hashlib.sha256(source.encode()).hexdigest()[:32]}"


def is_compiled(source: str) -> bool:
    return any(cache_folder().glob(f"__pycache__/{_name(source)}.*.nbc"))


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


@cache
def load(source: str) -> ModuleType:
    """The source must hold all that its kernels call, since numba notices changes only in their own file."""
    try:
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        path = _written(cache_folder(), source)
    except (OSError, InputError):  # a folder that cannot be written costs only time
        path = _written(Path(_scratch().name), source)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _written(folder: Path, source: str) -> Path:
    path = folder / f"{_name(source)}.py"
    if not path.is_file() or path.read_bytes() != source.encode():  # writing it again would outdate its kernels
        write_text(path, source)
    return path
