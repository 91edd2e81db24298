"""`simulate`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from typing import TYPE_CHECKING

from ..asm.files import write_text
from ..asm.machine import Role
from ..asm.source import InputError, counted
from ..network.formats import Network
from ..report.simulations import Simulation
from ..spec import Setup, Spec
from .common import File, Progress, listed, protect, require, room, set_up
from .outputs import Outputs

if TYPE_CHECKING:
    from ..simulation.saved import Saved

ENGINES = ("auto", "python", "compiled")
SCALES = ("range", "standard")


def simulate(
    spec: Spec | File,
    *,
    network: Network = None,
    settings: Mapping[str, object] | None = None,
    steps: int | None = None,
    seed: int | None = None,
    exact: bool = False,
    inputs: File | None = None,
    watch: Sequence[str] = (),
    data: object = None,
    target: Sequence[str] = (),
    epochs: int | None = None,
    batch: int | None = None,
    shuffle: bool | None = None,
    scale: str | None = None,
    holdout: float | None = None,
    test: object = None,
    predict: object = None,
    engine: str = "auto",
    resume: File | None = None,
    save: File | Sequence[File] | None = None,
    out: File | None = None,
    predictions: File | None = None,
    plot: File | None = None,
    html: File | None = None,
    junit: File | None = None,
    progress: Progress = lambda _: None,
) -> Simulation:
    """Run a spec for some steps, or train it on `data`, measure it on `test` and apply it to `predict`.

    Each of those three is a CSV file, an array, or a pair (X, y). What is left as None is as `resume` has it.
    """
    from ..simulation.session import Session

    by_rows = not (data is test is predict is None)
    require(
        data is not None
        or (not shuffle and {epochs, batch, scale, holdout} == {None} and not (target and test is None)),
        "--target, --epochs, --batch, --shuffle, --scale and --holdout need --data",
    )
    require(
        not by_rows or (steps is None and inputs is None),
        "--steps and --inputs do not go with --data, --test or --predict",
        "training is counted in --epochs",
    )
    require(
        min(steps or 0, epochs or 0) >= 0 and (batch is None or batch > 0),
        "a count cannot be negative, nor a batch empty",
    )
    require(holdout is None or 0 <= holdout < 1, "--holdout is a share of the rows, such as 0.2")
    require(not holdout or test is None, "--holdout and --test both give the held-out rows", "leave one out")
    require(engine in ENGINES, f"there is no engine `{engine}`", f"choose from {', '.join(ENGINES)}")
    require(scale in (None, *SCALES), f"there is no scale `{scale}`", f"choose from {', '.join(SCALES)}")
    require(predictions is None or predict is not None, "--predictions needs --predict")
    require(plot is None or fspath(plot).lower().endswith(".svg"), "--plot writes SVG", "end the name with .svg")
    if by_rows and data is None:
        require(plot is None and not watch, "--plot and --watch need --data or --steps")
        require(out is None or (predict is not None and predictions is None), "there is no table for --out to save")
        out, predictions = None, predictions or out  # they are the only table

    data, test, predict = (fspath(it) if isinstance(it, PathLike) else it for it in (data, test, predict))
    saves = [fspath(it) for it in ([save] if isinstance(save, str | PathLike) else save or ())]
    with room():
        spec = spec if isinstance(spec, Spec) else Spec.read(spec)
        saved = None
        if resume is not None:
            from ..simulation.saved import read_state

            saved = read_state(fspath(resume))
            network = saved.manifest.origin.network_for(saved.path) if network is None else network
            seed, exact = saved.manifest.seed if seed is None else seed, exact or saved.manifest.exact
        reports = out, predictions, plot, html, junit
        protect(spec, *reports, *saves, read=(inputs, data, test, predict, network))
        protect(spec, *reports, read=(resume,))  # only a state may replace the one that it goes on from
        setup = _set_up_again(spec, network, settings or {}, saved) if saved else set_up(spec, network, settings)
        session = Session(setup, network, int(seed or 0), exact, listed(watch), saves, progress)
        if saved:
            session.resume(saved)
        if by_rows:
            from ..simulation.course import Plan

            count = 1 if epochs is None else epochs
            plan = Plan(data, listed(target), test, predict, count, batch, shuffle, holdout, scale, engine)
            simulation = session.run(lambda: session.training(plan))
        else:
            simulation = session.run(lambda: session.steps(steps, inputs, engine))
        simulation = _write_tables(simulation, out, predictions, plot)
        return replace(simulation, warnings=Outputs(html=html, junit=junit).write(simulation).warnings)


def _set_up_again(spec: Spec, network: Network, settings: Mapping[str, object], saved: Saved) -> Setup:
    """With the saved settings, where no others are given."""
    path, origin = saved.path, saved.manifest.origin
    new = {name.strip(): value for name, value in settings.items()}
    kept = {name: text for name, text in origin.settings.items() if name.partition("(")[0].strip() not in new}
    try:
        setup = set_up(spec, network, kept | new)
    except InputError as error:
        set_up(spec, None if network == origin.network_for(path) else network, new)  # the fault may be the user's own
        problem = f"{path} was saved from {origin.spec}, and its network or settings cannot be set up with this spec"
        raise InputError(problem, hint=error.message) from None
    for name in new:
        is_state = setup.instance.machine.definitions[name.partition("(")[0].strip()].role is not Role.STATIC
        is_changed = setup.instance.settings[name] != origin.settings.get(name)
        require(not (is_state and is_changed), f"--set {name} gives a first value, but the run goes on from {path}")
    return setup


def _write_tables(simulation: Simulation, out: File | None, predictions: File | None, plot: File | None) -> Simulation:
    from ..simulation.sheets import write_sheet

    notes, predicted = [], simulation.predicted
    if out is not None:
        write_sheet(fspath(out), simulation.columns, simulation.rows)
    if plot is not None:
        write_text(fspath(plot), simulation.svg())
        notes.append(f"{plot} holds the plot")
    if predictions is not None and predicted.asked:
        write_sheet(fspath(predictions), predicted.columns, predicted.rows())
        notes.append(f"{predictions} holds the predictions for {counted(len(predicted.outputs), 'row')}")
    elif predictions is not None:
        notes.append(f"{predictions} was not written, as the run was cut short")
    predicted = replace(predicted, printed=predictions is None)
    return replace(simulation, warnings=simulation.warnings + notes, predicted=predicted)
