"""Generated source, with the runtime, as machine code: compiled once, and then loaded from the disk."""

from __future__ import annotations

import ctypes
import hashlib
import mmap
import os
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ...asm import seeds
from ...asm.files import write_text
from ...asm.source import InputError
from ..cache import cache_folder

_HERE = Path(__file__).parent


class Refusal(Exception):
    """Why a machine cannot be compiled."""


@cache
def _runtime() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("runtime/*.py"))]


def _path(source: str, entries: tuple[str, ...]) -> Path:
    tools = [Path(file).read_text(encoding="utf-8") for file in (__file__, _HERE / "words.py", seeds.__file__)]
    everything = repr([source, entries, _runtime(), tools, sys.platform, platform.machine()])
    return cache_folder() / f"general_{hashlib.sha256(everything.encode()).hexdigest()[:32]}.hex"


def is_compiled(source: str, entries: tuple[str, ...]) -> bool:
    return os.path.isfile(_path(source, entries))  # `Path.is_file` raises where the folder is closed to us


def _compile(llvm: Any, target: Any, source: str, entries: tuple[str, ...]) -> bytes:
    from .words import assembly

    try:
        module = llvm.parse_assembly(assembly([*_runtime(), source], entries))
    except (SyntaxError, RecursionError):
        raise Refusal("its rules are nested too deeply") from None
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=1)
    tuning.loop_vectorization = tuning.loop_interleaving = True
    builder = llvm.create_pass_builder(target, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))


def _checksum(code: bytes, processor: dict[str, str]) -> bytes:
    return hashlib.sha256(repr(processor).encode() + code).digest()


def _stored(path: Path, processor: dict[str, str]) -> bytes | None:
    """Code that is damaged, or for another processor, would crash the process. So the file begins with a checksum."""
    with suppress(OSError, ValueError):
        content = bytes.fromhex(path.read_text())
        if _checksum(content[32:], processor) == content[:32]:
            return content[32:]
    return None


@lru_cache(maxsize=16)
def load(source: str, entries: tuple[str, ...]) -> Any:
    """The engine that holds the code."""
    import llvmlite.binding as llvm  # type: ignore[import-untyped]

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = {"cpu": llvm.get_host_cpu_name(), "features": llvm.get_host_cpu_features().flatten()}
    target = llvm.Target.from_default_triple().create_target_machine(**processor, opt=1, jit=True)
    if (code := _stored(path := _path(source, entries), processor)) is None:
        code = _compile(llvm, target, source, entries)
        with suppress(OSError, InputError):  # a folder that cannot be written costs only time
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_text(path, (_checksum(code, processor) + code).hex())
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


class Process:
    """Compiled code with a memory of its own. A page costs nothing until it is touched."""

    def __init__(self, source: str, entries: tuple[str, ...], words: int) -> None:
        self._engine = load(source, entries)
        try:
            pages = mmap.mmap(-1, 8 * words, access=mmap.ACCESS_COPY)
        except OSError:
            raise Refusal("there is too little memory") from None
        with suppress(AttributeError, OSError):  # where the system has them, large pages make hashing much faster
            pages.madvise(mmap.MADV_HUGEPAGE)
        self.memory = memoryview(pages).cast("q")
        self._start = ctypes.byref(ctypes.c_char.from_buffer(pages))
        self._entries: dict[str, Callable[..., int]] = {}

    def call(self, name: str, *words: int) -> int:
        if name not in self._entries:
            signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_int64] * len(words))
            self._entries[name] = signature(self._engine.get_function_address(f"entry_{name}"))
        return self._entries[name](self._start, *words)
