"""Generated source as a module whose numba kernels are compiled once, and then loaded from the disk."""

from __future__ import annotations

import hashlib
import importlib.util
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..asm.files import write_text

_kernels: dict[str, Any] = {}


def cache_folder() -> Path:
    """The user's own, since what is in it is run."""
    if named := os.environ.get("NAMCHECK_CACHE"):
        return Path(named)
    try:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "namcheck")
    except RuntimeError:  # a container's user may have no home
        return Path(_scratch().name)


def _name(source: str) -> str:
    return f"namcheck_{hashlib.sha256(source.encode()).hexdigest()[:32]}"


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def load(source: str) -> Callable[..., Any]:
    """Its kernel `run`. The source must hold all that this calls, since numba notices changes only in its own file."""

    def run(*arguments: Any) -> Any:
        if source not in _kernels:
            try:
                cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
                _kernels[source] = _compiled(cache_folder(), source, arguments)
            except Exception:  # a folder that cannot be written, or a file damaged in any way, costs only time
                with suppress(OSError):
                    for path in list(cache_folder().glob(f"__pycache__/{_name(source)}.*")):
                        path.unlink()
                _kernels[source] = _compiled(Path(_scratch().name), source, arguments)
        return _kernels[source](*arguments)

    return run


def _compiled(folder: Path, source: str, arguments: tuple[Any, ...]) -> Any:
    path = _written(folder, source)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.run.compile(tuple(map(module.run.typeof_pyval, arguments)))
    return module.run


def _written(folder: Path, source: str) -> Path:
    path = folder / f"{_name(source)}.py"
    if not path.is_file() or path.read_bytes() != source.encode():  # writing it again would outdate its kernels
        write_text(path, source)
    return path
