"""Job files: TOML with grids of values, and the instance lists of VNN-COMP."""

from __future__ import annotations

import itertools
import math
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..asm.files import read_text
from ..asm.nesting import MAX_NESTING, check_nesting
from ..asm.source import InputError, suggest
from ..network.formats import is_network_file
from ..simulation.sheets import read_sheet
from ..spec import spelt

MAX_BYTES, MAX_JOBS, MAX_SETTINGS = 5_000_000, 100_000, 2_000_000
# `tomllib` takes quadratic memory for a key such as a.b.c.d
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")

_TEXT, _NUMBER = ((str,), "text in quotes"), ((int, str), "a number")  # decimals are read as text, to stay exact
_GRIDS: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("spec", "network", "vnnlib", "data", "engine"), _TEXT),
    **dict.fromkeys(("timeout", "radius"), _NUMBER),
    "depth": ((int,), "a whole number"),
    "all_networks": ((bool,), "true or false"),
}
_KEYS = (*_GRIDS, "name", "settings", "properties", "target", "clip")
_FLAGS = {"set": "settings", "property": "properties", "jobs": "job"}


@dataclass(frozen=True)
class Job:
    """`options` are arguments of `check`, with paths that start at `folder`. `place` is where the job is written."""

    name: str
    place: str
    folder: Path
    options: dict[str, Any]


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read_jobs(path: Path) -> list[Job]:
    reader = {".toml": _from_toml, ".csv": _from_instances}.get(path.suffix.lower())
    if reader is None:
        raise InputError(f"{path} is no job file", hint="its name must end in .toml, or in .csv for VNN-COMP instances")
    jobs, settings = list[Job](), 0
    for job in reader(path):
        jobs.append(job)
        settings += len(job.options.get("settings", ()))
        if len(jobs) > MAX_JOBS or settings > MAX_SETTINGS:
            limit = f"{MAX_JOBS:,} jobs" if len(jobs) > MAX_JOBS else f"{MAX_SETTINGS:,} settings in all its jobs"
            raise InputError(f"{path} has more than the limit of {limit}", hint="split it")
    return jobs


def _from_instances(path: Path) -> Iterator[Job]:
    sheet = read_sheet(path)
    hint = "a row has a network, a VNN-LIB file and a timeout in seconds"
    if sheet.header and is_network_file(sheet.header[0]):  # or its first job would be dropped in silence
        raise InputError(f"{path}: the row of {sheet.header[0]} has no number for its timeout", hint=hint)
    for row in sheet.rows:
        place = f"{path}, line {row.line}"
        if len(row.cells) != 3:
            raise InputError(f"{place}: there must be 3 columns, not {len(row.cells)}", hint=hint)
        network, vnnlib = (_maybe_packed(path.parent, name) for name in row.cells[:2])
        if not is_network_file(network):
            raise sheet.error(row, 0, f"`{network}` is no network file", f"{hint}; start a title with `# `")
        if not vnnlib:
            raise sheet.error(row, 1, "the cell is empty", hint)
        timeout = sheet.number(row, 2)
        with blaming(place):
            options = {"spec": network, "vnnlib": vnnlib, "timeout": _seconds(timeout)}
        yield Job(" ".join(row.cells[:2]), place, path.parent, options)


def _maybe_packed(folder: Path, name: str) -> str:
    """Benchmarks are published packed, while their lists name the unpacked files."""
    return f"{name}.gz" if not (folder / name).exists() and (folder / f"{name}.gz").exists() else name


def _from_toml(path: Path) -> Iterator[Job]:
    check_nesting(text := read_text(path, MAX_BYTES), path)
    if _LONG_KEY.search(text):
        raise InputError(f"{path} has a key of more than the limit of {MAX_NESTING} parts")
    try:
        document = tomllib.loads(text, parse_float=lambda it: it.replace("_", "").removeprefix("+"))
    except ValueError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    with blaming(str(path)):
        shared = _keyed(document, (*_KEYS, "job"))
        tables = shared.pop("job", None)
        if not (tables and isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            raise InputError("there are no jobs", hint="start each with a line `[[job]]`")
    for number, table in enumerate(tables, 1):
        with blaming(place := f"{path}, job {number}"):
            own = _keyed(table, _KEYS)
            settings = shared.get("settings", {}) | own.get("settings", {})
            for name, options in _expanded(shared | own | {"settings": settings}):
                yield Job(name, place, path.parent, options)


def _keyed(table: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
    keyed: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key not in known:
            hint = suggest(_FLAGS.get(key, key), known, f"the keys are {', '.join(known)}")
            raise InputError(f"there is no key `{written}`", hint=hint)
        if key in keyed:
            raise InputError(f"`{key}` is given twice")
        keyed[key] = value
    if not isinstance(keyed.get("settings", {}), dict):
        raise InputError("`settings` must be a table", hint="write `settings = { eta = 0.1 }`")
    return keyed


def _expanded(table: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The name and the options at each point of the grid."""
    if "spec" not in table:
        raise InputError("`spec` is missing", hint="name a .nam file, a shipped spec or a network file")
    axes = {key: [_option(key, it) for it in _axis(key, table[key])] for key in _GRIDS if key in table}
    settings = {name: [_setting(name, it) for it in _axis(name, values)] for name, values in table["settings"].items()}
    if (size := math.prod(map(len, axes.values())) * math.prod(map(len, settings.values()))) > MAX_JOBS:
        raise InputError(f"its grid has {size:,} points, and the limit is {MAX_JOBS:,}")
    fixed: dict[str, Any] = {key: _names(key, table[key]) for key in ("properties", "target") if key in table}
    if "clip" in table:
        fixed["clip"] = ",".join(map(str, _axis("clip", table["clip"])))
    for point in itertools.product(*axes.values(), *settings.values()):
        options: dict[str, Any] = dict(zip(axes, point, strict=False))
        values = dict(zip(settings, point[len(axes) :], strict=True))
        told = [key for key in axes if len(axes[key]) > 1 or ("name" not in table and key in ("network", "vnnlib"))]
        words = [str(table["name"])] if "name" in table else []
        words += [options["spec"]] if "spec" in told or not words else []
        words += [f"{key}={spelt(options[key])}" for key in told if key != "spec"]
        words += [f"{name}={it}" for name, it in values.items() if len(settings[name]) > 1 or "name" not in table]
        yield " ".join(words), options | fixed | {"settings": values}


def _axis(key: str, value: object) -> list[Any]:
    if value == []:
        raise InputError(f"`{key}` is an empty list", hint="give it a value, or leave it out")
    return value if isinstance(value, list) else [value]


def _option(key: str, value: object) -> object:
    types, wanted = _GRIDS[key]
    if type(value) not in types or value == "" or "\0" in str(value):
        raise InputError(f"`{key}` must be {wanted}, not `{spelt(value)}`")
    return _seconds(value) if key == "timeout" else value


def _seconds(value: Any) -> float:
    try:
        if 0 < float(value) < 10**8:
            return float(value)
    except (ValueError, OverflowError):
        pass
    raise InputError(f"the timeout must be a positive number of seconds, not `{value}`")


def _setting(name: str, value: object) -> str:
    if not isinstance(value, str | int | list):
        raise InputError(f"the setting `{name}` must be a number, a truth value, a list or an expression in quotes")
    return spelt(value)


def _names(key: str, value: object) -> list[str]:
    if not all(isinstance(name, str) for name in _axis(key, value)):
        raise InputError(f"`{key}` must be a list of names in quotes")
    return _axis(key, value)
