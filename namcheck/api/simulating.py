"""`simulate`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike, fspath

from ..report.reports import Simulation
from ..spec import Spec
from .common import (
    File,
    Progress,
    listed,
    protect,
    require,
    room,
    set_up,
)

ENGINES = ("auto", "python", "compiled")


def simulate(
    spec: Spec | File,
    *,
    network: str | None = None,
    settings: Mapping[str, object] | None = None,
    steps: int | None = None,
    seed: int = 0,
    exact: bool = False,
    inputs: File | None = None,
    watch: Sequence[str] = (),
    out: File | None = None,
    data: object = None,
    target: Sequence[str] = (),
    epochs: int | None = None,
    batch: int | None = None,
    shuffle: bool = False,
    engine: str = "auto",
    progress: Progress = lambda _: None,
) -> Simulation:
    """Run a spec for some steps or, given `data` (a CSV file, an array, or a pair X, y), train it."""
    from ..simulation.session import Session
    from ..simulation.sheets import write_sheet

    if data is None:
        require(
            not (target or shuffle) and epochs is batch is None, "--target, --epochs, --batch and --shuffle need --data"
        )
    else:
        require(
            steps is None and inputs is None,
            "--steps and --inputs do not go with --data",
            "training is counted in --epochs",
        )
    require(
        min(steps or 0, epochs or 0) >= 0 and (batch is None or batch > 0),
        "a count cannot be negative, nor a batch empty",
    )
    require(engine in ENGINES, f"there is no engine `{engine}`", f"choose from {', '.join(ENGINES)}")
    data = fspath(data) if isinstance(data, PathLike) else data
    with room():
        spec = spec if isinstance(spec, Spec) else Spec.read(spec)
        protect(spec, out, read=(inputs, data))
        session = Session(set_up(spec, network, settings), int(seed), exact, listed(watch), progress)
        if data is None:
            simulation = session.run(lambda: session.steps(steps, inputs))
        else:
            count = 1 if epochs is None else epochs
            simulation = session.run(lambda: session.training(data, listed(target), count, batch or 1, shuffle, engine))
        if out is not None:
            write_sheet(fspath(out), simulation.columns, simulation.rows)
    return simulation
