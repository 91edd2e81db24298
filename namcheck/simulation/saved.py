"""The file of a saved state: a line with the format's number, and then, compressed, a line of JSON and raw arrays."""

from __future__ import annotations

import hashlib
import itertools
import json
import os
import re
import types
import zlib
from dataclasses import asdict, dataclass, is_dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from ..asm.arithmetic import Arithmetic
from ..asm.files import open_bytes, write_bytes
from ..asm.instance import Instance
from ..asm.machine import DYNAMIC, STORED, Definition
from ..asm.nesting import check_nesting
from ..asm.source import InputError, counted
from ..asm.types import Enum, ListOf, Record, SetOf, Type, Value, is_whole
from ..network.formats import Network, is_network_file
from ..spec import Setup
from .course import Standing
from .learner import Snapshot
from .packing import Packer, Unpacker

FORMAT = 1
MAX_BYTES = 2_000_000_000  # unpacked
_PIECE = 4096
_SIGNATURE = b"namcheck state "


@dataclass(frozen=True)
class Origin:
    """What a state belongs to. The digests tell whether the spec and the network are still the same."""

    spec: str
    spec_digest: str
    network: str | None
    network_name: str
    network_digest: str
    units: int
    settings: dict[str, str]

    def network_for(self, path: str) -> str | None:
        """The network to set up, for a state that lies at this path."""
        is_file = self.network and is_network_file(self.network)
        return os.path.normpath(Path(path).parent / self.network) if self.network and is_file else self.network

    @staticmethod
    def of(setup: Setup, network: Network, path: str) -> Origin:
        instance = setup.instance
        return Origin(
            setup.spec.name,
            _spec_digest(instance),
            _reference(network, path),
            instance.network,
            _network_digest(instance),
            instance.unit_count,
            instance.settings,
        )


@dataclass(frozen=True)
class Manifest:
    origin: Origin
    seed: int
    exact: bool
    time: int
    between_passes: bool
    dropped: list[str]
    training: Standing | None

    def __post_init__(self) -> None:
        if not 0 <= self.time < 2**62:
            raise ValueError


@dataclass(frozen=True)
class Saved:
    path: str
    manifest: Manifest
    functions: Any
    arrays: bytes

    def snapshot(self, setup: Setup, arithmetic: Arithmetic) -> Snapshot:
        """The state, if it fits this spec and network."""
        instance, origin = setup.instance, self.manifest.origin
        if (origin.units, origin.network_digest) != (instance.unit_count, _network_digest(instance)):
            then = f"{origin.spec} on {origin.network_name or 'no network'} ({counted(origin.units, 'unit')})"
            raise InputError(
                f"{self.path} does not fit the network {instance.network}".rstrip(),
                hint=f"it was saved from {then}, whose units or links differ",
            )
        unpacker, values = Unpacker(self.arrays, instance, arithmetic), {}
        try:
            for name, packed in self.functions.items():
                function = instance.machine.definitions.get(name)
                if not function or function.role not in STORED or _declaration(function) != packed["declaration"]:
                    raise self._misfit(f"it has values for `{packed['declaration']}`, which the spec does not declare")
                if function.role in DYNAMIC or function.body is None:  # otherwise a setting has fixed it since
                    values[name] = self._table(function, packed, unpacker)
        except (AttributeError, LookupError, TypeError, OverflowError):
            raise _damaged(self.path) from None
        return Snapshot(self.manifest.time, values, tuple(self.manifest.dropped))

    def differences(self, setup: Setup) -> list[str]:
        """Notes on what has changed since, though the state still fits."""
        then, now = self.manifest.origin, setup.instance.network
        notes = [f"it was saved from other rules, those of {then.spec} at that time"]
        notes *= then.spec_digest != _spec_digest(setup.instance)
        is_renamed = Path(then.network_name.replace(" ", "")).name != Path(now.replace(" ", "")).name
        return notes + [f"it was saved on {then.network_name}, which has the same links"] * is_renamed

    def has_rules_of(self, setup: Setup) -> bool:
        then = self.manifest.origin
        return (then.spec_digest, then.settings) == (_spec_digest(setup.instance), setup.instance.settings)

    def _table(self, function: Definition, packed: Any, unpacker: Unpacker) -> dict[tuple[Value, ...], Value]:
        try:
            values = unpacker.column(packed["values"], function.type)
            columns = zip(packed["arguments"], function.parameters, strict=True)
            arguments = [unpacker.column(column, parameter.type) for column, parameter in columns]
            return dict(zip(zip(*arguments, strict=True) if arguments else [()], values, strict=True))
        except ValueError:
            raise self._misfit(f"it has a value or an argument of `{function.name}` outside its type") from None

    def _misfit(self, problem: str) -> InputError:
        hint = f"it was saved from {self.manifest.origin.spec}"
        return InputError(f"{self.path} does not fit this spec: {problem}", hint=hint)


def write_state(path: str, manifest: Manifest, instance: Instance, snapshot: Snapshot) -> list[str]:
    """Returns notes for the user."""
    packer, functions = Packer(), {}
    for name, table in snapshot.values.items():
        function = instance.machine.definitions[name]
        if table:
            functions[name] = {
                "declaration": _declaration(function),
                "arguments": [packer.column(list(map(itemgetter(n), table))) for n in range(len(function.parameters))],
                "values": packer.column(list(table.values())),
            }
    head = json.dumps({"manifest": asdict(manifest), "functions": functions}, separators=(",", ":"))
    content = b"%s%d\n%s" % (_SIGNATURE, FORMAT, zlib.compress(head.encode() + b"\n" + packer.arrays, 1))
    write_bytes(Path(path), content)
    return [f"the irrational numbers in {path} are rounded to float64"] if packer.rounded else []


def read_state(path: str) -> Saved:
    with open_bytes(path, MAX_BYTES) as file:
        if not (version := re.fullmatch(_SIGNATURE + rb"([1-9]\d*)\n", file.readline(40))):
            hint = "--resume takes what --save wrote; give an ONNX or GraphML file as --network"
            raise InputError(f"{path} is not a saved state", hint=hint)
        if int(version[1]) > FORMAT:
            problem = f"{path} has format {int(version[1])}, and this namcheck reads formats up to {FORMAT}"
            raise InputError(problem, hint="upgrade namcheck")
        content = file.read()
    try:
        head, _, arrays = _unpacked(path, content).partition(b"\n")
        check_nesting(text := head.decode(), path)
        document = json.loads(text)
        return Saved(path, _typed(document["manifest"], Manifest), document["functions"], arrays)
    except (zlib.error, ValueError, LookupError, TypeError):
        raise _damaged(path) from None


def _unpacked(path: str, content: bytes) -> bytes:
    """Measured first, so that a refusal needs no memory."""
    stream, size = zlib.decompressobj(), 0
    for start in range(0, len(content), _PIECE):
        if stream.eof:
            break
        if (size := size + len(stream.decompress(content[start : start + _PIECE]))) > MAX_BYTES:
            raise InputError(f"{path} unpacks to more than the limit of {MAX_BYTES:,} bytes")
    if not stream.eof:
        raise InputError(f"{path} is cut short", hint="copy it again from where it was saved")
    return zlib.decompress(content, bufsize=size)


def _damaged(path: str) -> InputError:
    return InputError(f"{path} is damaged", hint="copy it again from where it was saved")


def _typed(value: Any, wanted: Any) -> Any:
    """JSON as the dataclass or container that is wanted."""
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if kind is types.UnionType:
        return None if value is None else _typed(value, parts[0])
    if is_dataclass(kind):
        return wanted(**{name: _typed(value[name], of) for name, of in get_type_hints(kind).items()})
    if type(value) is not kind:
        raise TypeError
    if kind is dict:
        return {key: _typed(item, parts[1]) for key, item in value.items()}
    return [_typed(item, parts[0]) for item in value] if kind is list else value


def _declaration(function: Definition) -> str:
    parameters = ", ".join(_spelt(parameter.type) for parameter in function.parameters)
    return f"{function.role} {function.name}{parameters and f'({parameters})'}: {_spelt(function.type)}"


def _spelt(type: Type) -> str:
    """With all that gives a stored value its meaning. Ranges are checked on the values."""
    if isinstance(type, Enum):
        return " | ".join(type.members)
    if isinstance(type, Record):
        return "{" + ", ".join(f"{name}: {_spelt(field)}" for name, field in type.fields) + "}"
    if isinstance(type, SetOf | ListOf):
        return f"{'set' if isinstance(type, SetOf) else 'list'}[{_spelt(type.element)}]"
    return "int" if is_whole(type) else type.name


def _reference(network: Network, path: str) -> str | None:
    """A file is named from the state's folder, so that the two can move together. A graph in memory has no name."""
    if is_network_file(network):
        return os.path.relpath(network, Path(path).parent)
    return network if isinstance(network, str) else None


def _spec_digest(instance: Instance) -> str:
    sources = sorted({definition.span.source.text for definition in instance.machine.definitions.values()})
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()


def _network_digest(instance: Instance) -> str:
    """Of the links and the shared groups, in whatever order they were made."""
    sources, owners = (instance.given.get(name, {}) for name in ("source", "share"))

    def flat(collections: Any) -> Any:
        return np.fromiter(itertools.chain.from_iterable(collections), "<i8")

    units = instance.unit_count
    links = flat(sources).repeat(flat([map(len, sources.values())])) * units + flat(sources.values())
    members, owned_by = flat(owners), flat([owners.values()])
    shares = (members * units + owned_by)[members != owned_by]
    return hashlib.sha256(np.sort(links).tobytes() + b"/" + np.sort(shares).tobytes()).hexdigest()
