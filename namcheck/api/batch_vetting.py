"""Finding the mistakes in a batch's jobs before any of them runs."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from ..asm.source import InputError, suggest
from ..batching.jobs import blaming
from ..batching.parcels import Parcel, located
from ..language.modules import SHIPPED
from ..network.formats import is_network_file
from ..network.vnnlib import read_vnnlib
from ..spec import Spec
from .checking import ENGINES
from .common import alarm, require, room, selected, set_up
from .networks import for_query

_PATIENCE = 1.0  # seconds


def vet(parcels: Sequence[Parcel]) -> None:
    """Setting up can be half of a job's work, and here no worker shares it. So only some jobs are tried.

    They are those that bring a user's spec or a name in a spec for the first time, and as many more as take a moment.
    """
    read = cache(Spec.read)
    for parcel in parcels:
        with blaming(parcel.job.place):
            _check_options(located(parcel.job))
    firsts, others = _novel(parcels, _names)
    for parcel in firsts:
        _try(parcel, read, time.monotonic() + _PATIENCE)
    deadline = time.monotonic() + _PATIENCE
    for parcel in takewhile(lambda _: time.monotonic() < deadline, others):
        _try(parcel, read, deadline)


def new_values_first(parcels: Iterable[Parcel]) -> list[Parcel]:
    """In this order, a value that is a mistake shows early."""
    firsts, others = _novel(parcels, _values)
    return firsts + others


def _novel(
    parcels: Iterable[Parcel], traits: Callable[[dict[str, Any]], set[object]]
) -> tuple[list[Parcel], list[Parcel]]:
    """The jobs that are the first of their spec to have some trait, and the others."""
    seen: dict[str, set[object]] = defaultdict(set)
    firsts: list[Parcel] = []
    others: list[Parcel] = []
    for parcel in parcels:
        own, known = traits(parcel.job.options), seen[parcel.job.options["spec"]]
        (others if own <= known else firsts).append(parcel)
        known |= own
    return firsts, others


def _names(options: dict[str, Any]) -> set[object]:
    if is_network_file(spec := options["spec"]):
        return set()
    names: set[object] = {*options.get("properties", ()), *options.get("settings", ())}
    if "network" in options and not is_network_file(options["network"]):
        names.add(options["network"].partition("(")[0])
    return names if (SHIPPED / f"{spec}.nam").is_file() else {spec, *names}


def _values(options: dict[str, Any]) -> set[object]:
    values = [*options.items(), *options.get("settings", {}).items()]
    return {(key, str(value)) for key, value in values if key != "settings"}


def _check_options(options: dict[str, Any]) -> None:
    engine, given = options.get("engine", "auto"), {key for key, it in options.items() if it not in (False, {})}
    given |= options.keys() & {"depth", "radius"}  # which may be 0
    require(engine in ENGINES, f"there is no engine `{engine}`", suggest(engine, ENGINES, ", ".join(ENGINES)))
    require(options.get("depth", 0) >= 0, "the depth cannot be negative")
    require(("data" in given) == ("radius" in given), "`data` and `radius` go together")
    require("data" in given or not given & {"clip", "target"}, "`clip` and `target` need `data` and `radius`")
    require(not given >= {"vnnlib", "all_networks"}, "`vnnlib` does not go with `all_networks`")
    require("all_networks" not in given or engine not in ("explicit", "bounds"), f"`{engine}` needs one network")
    if is_network_file(options["spec"]):
        for key in sorted(given & {"network", "settings", "depth", "all_networks"}):
            raise InputError(f"`{key}` is for specs, and `spec` names a network file")
        require(len(given & {"vnnlib", "data"}) == 1, "a network needs either `vnnlib`, or `data` and `radius`")
    else:
        require("data" not in given, "`data` and `radius` are for network files")


def _try(parcel: Parcel, read: Callable[[Path], Spec], deadline: float) -> None:
    try:
        with blaming(f"{parcel.job.place} [{parcel.job.name}]"), room(), alarm(deadline):
            _set_up(located(parcel.job), read)
    except (TimeoutError, InputError):
        if time.monotonic() < deadline:  # a reader takes the alarm for a file that it cannot read
            raise


def _set_up(options: dict[str, Any], read: Callable[[Path], Spec]) -> None:
    query = read_vnnlib(options["vnnlib"]) if "vnnlib" in options else None
    wanted = options.get("properties", [])
    if not is_network_file(options["spec"]):
        selected(spec := read(options["spec"]), wanted, [query.name] if query else [])
        set_up(spec, options.get("network"), options.get("settings"), options.get("all_networks", False))
        return
    if query:
        names = for_query(options["spec"], query).names
    else:
        from .robustness import RobustnessCheck

        rows = options["data"], options.get("target", []), options["radius"], options.get("clip")
        names = RobustnessCheck(options["spec"], *rows).names
    for name in wanted:
        require(name in names, f"there is no property `{name}`", suggest(name, names))
