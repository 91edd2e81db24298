"""A job together with every file that it reads.

A worker sees the parcel and nothing else, and the parcel's digest names the saved result. So whatever can change a
verdict also changes that name.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..asm.source import InputError, suggest
from ..language.modules import SHIPPED, read_source, shipped_specs
from ..language.parse_declarations import parse_module
from ..network.files import MAX_BYTES, plain_name, read_bytes
from ..network.formats import ONNX, is_network_file
from ..network.protobuf import Malformed, Message
from .jobs import Job


def installation() -> str:
    """A digest of namcheck's code and shipped specs, which can change while the version number stays."""
    digest = hashlib.sha256()
    for folder, pattern in ((Path(__file__).parent.parent, "*.py"), (SHIPPED, "*.nam")):
        for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob(pattern)):
            digest.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest()


@dataclass
class Parcel:
    """Files have names within the worker's folder. They are read when the job is sent, to keep memory low."""

    job: Job
    installation: str
    options: dict[str, Any]
    files: dict[str, tuple[Path, str]] = field(default_factory=dict)  # the original, and its digest
    links: dict[str, str] = field(default_factory=dict)

    @cached_property
    def key(self) -> str:
        return f"{self.untimed_key}-{self.options['timeout']}"

    @cached_property
    def untimed_key(self) -> str:
        options = {key: value for key, value in self.options.items() if key != "timeout"}
        digests = {name: digest for name, (_, digest) in self.files.items()}
        return hashlib.sha256(json.dumps([self.installation, options, digests, self.links]).encode()).hexdigest()

    def shipment(self) -> dict[str, Any]:
        contents = {name: _content(path) for name, (path, _) in self.files.items()}
        for name, (path, digest) in self.files.items():
            if hashlib.sha256(contents[name]).hexdigest() != digest:
                raise InputError(f"{path} changed while the batch ran", hint="run the batch again")
        return {"installation": self.installation, "options": self.options, "files": contents, "links": self.links}

    def at_home(self, said: Any) -> Any:
        """A worker's text or JSON, with the names that the files have on this machine."""
        if isinstance(said, dict):
            return {key: self.at_home(value) for key, value in said.items()}
        if isinstance(said, list):
            return [self.at_home(item) for item in said]
        if not (isinstance(said, str) and self.files):
            return said
        names = "|".join(map(re.escape, sorted(self.files, key=len, reverse=True)))
        return re.sub(rf"(?:\S*/namcheck-\w+/)?({names})", lambda found: str(self.files[found[1]][0]), said)


def located(job: Job) -> dict[str, Any]:
    """The job's options, with paths that hold on this machine."""
    options = dict(job.options)
    for key, name in job.options.items():
        if key in ("vnnlib", "data") or (key in ("spec", "network") and is_network_file(name)):
            options[key] = job.folder / name
        elif key == "spec":
            options[key] = _spec_file(job.folder, name)
    return options


def _spec_file(folder: Path, name: str) -> Path:
    for path in (folder / name, SHIPPED / f"{name}.nam", folder / f"{name}.nam"):
        if os.path.isfile(path):
            return path
    known = [*shipped_specs(), *(path.name for path in folder.glob("*.nam"))]
    hint = suggest(name, known, "paths start at the job file's folder")
    raise InputError(f"there is no spec file or shipped spec `{name}`", hint=hint)


class Packer:
    """Jobs share most of their files, so each is looked at once."""

    def __init__(self) -> None:
        self.installation = installation()
        self._digests: dict[Path, str] = {}
        self._needs: dict[Path, list[str]] = {}

    def pack(self, job: Job) -> Parcel:
        parcel = Parcel(job, self.installation, located(job))
        # A network file may bring in the module `operations`, which the spec itself does not name.
        implied = ["operations"] * isinstance(parcel.options.get("network"), Path)
        for key, path in parcel.options.items():
            if not isinstance(path, Path):
                continue
            if key == "spec" and not is_network_file(path):
                is_shipped = path.is_relative_to(SHIPPED) and ".." not in path.parts
                parcel.options[key] = (
                    path.relative_to(SHIPPED).with_suffix("").as_posix()
                    if is_shipped
                    else self._add_modules(parcel, path, implied)
                )
                continue
            parcel.options[key] = self._add(parcel, f"{key}/{path.name}", path)
            if plain_name(path).suffix.lower() == ONNX:
                if path not in self._needs:
                    self._needs[path] = _external_data(path)
                for name in self._needs[path]:
                    self._add(parcel, f"{key}/{name}", path.parent / name)
        return parcel

    def _add(self, parcel: Parcel, name: str, path: Path) -> str:
        if path not in self._digests:
            self._digests[path] = hashlib.sha256(_content(path)).hexdigest()
        parcel.files[name] = path, self._digests[path]
        return name

    def _add_modules(self, parcel: Parcel, root: Path, implied: list[str]) -> str:
        """They lie to one another as the originals do, with a symbolic link only where those have one."""
        start = root.parent.resolve() / root.name
        places = {root.resolve(): start}  # of each real file; the spec itself is read where it is named
        links: dict[Path, Path] = {}
        for path in (modules := [start]):
            if path not in self._needs:
                self._needs[path] = [it.name for it in parse_module(read_source(path)) if it.word == "use"]
            for name in (*self._needs[path], *(implied if path == start else ())):
                if not (used := path.parent / f"{name}.nam").is_file():
                    continue
                if (real := used.resolve()) not in places:
                    modules.append(places.setdefault(real, real))
                if used != places[real]:
                    links[used] = places[real]
        top = os.path.commonpath([path.parent for path in (*modules, *links)])
        names = {path: f"modules/{path.relative_to(top).as_posix()}" for path in (*modules, *links)}
        for path in modules:
            self._add(parcel, names[path], root if path == start else path)
        parcel.links = {names[link]: names[target] for link, target in links.items()}
        return names[start]


def _content(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _external_data(path: Path) -> list[str]:
    """The files in which an ONNX model keeps tensors."""
    try:
        graph = Message(memoryview(read_bytes(path))).message(7)
        tensors = [*graph.messages(5), *(it.message(5) for node in graph.messages(1) for it in node.messages(5))]
        entries = [entry for tensor in tensors if tensor.integer(14) == 1 for entry in tensor.messages(13)]
        names = sorted({entry.text(2) for entry in entries if entry.text(1) == "location"})
    except Malformed as error:
        raise InputError(f"{path} is not a whole ONNX model: {error}") from None
    for name in names:
        outside = "\0" in name or not (path.parent / name).resolve().is_relative_to(path.parent.resolve())
        if outside or Path(name).is_absolute() or ".." in Path(name).parts:
            hint = "move it beside the model, and name it from there"
            raise InputError(f"{path} keeps tensors in `{name}`, outside the model's folder", hint=hint)
    return names
