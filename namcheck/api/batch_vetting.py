"""Finding the mistakes in a batch's jobs before any of them runs."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any

from ..asm.source import InputError, suggest
from ..batching.jobs import Job, blaming
from ..batching.parcels import located
from ..network.formats import is_network_file
from ..network.vnnlib import read_vnnlib
from ..spec import Spec
from .checking import ENGINES
from .common import alarm, require, room, selected, set_up
from .networks import for_query

_PATIENCE = 1.0  # seconds for one job; setting up a large network is the worker's task


def vet(jobs: Iterable[Job]) -> None:
    """A grid is tried until each of its values has been seen with each spec, since all its points would take long."""
    seen: set[tuple[str, ...]] = set()
    for job in jobs:
        with blaming(job.place), room():
            _check_options(options := located(job))
            values = [*options.items(), *options.get("settings", {}).items()]
            tried = {(str(options["spec"]), key, str(value)) for key, value in values if key != "settings"}
            if not tried <= seen:
                seen |= tried
                _try_briefly(options)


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


def _try_briefly(options: dict[str, Any]) -> None:
    deadline = time.monotonic() + _PATIENCE
    try:
        with alarm(deadline):
            _set_up(options)
    except (TimeoutError, InputError):
        if time.monotonic() < deadline:  # a reader takes the alarm for a file that it cannot read
            raise


def _set_up(options: dict[str, Any]) -> None:
    query = read_vnnlib(options["vnnlib"]) if "vnnlib" in options else None
    wanted = options.get("properties", [])
    if not is_network_file(options["spec"]):
        selected(spec := Spec.read(options["spec"]), wanted, [query.name] if query else [])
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
