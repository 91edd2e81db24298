"""`replay`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..asm.source import InputError
from ..asm.verdicts import Result
from ..spec import Setup, Spec
from .common import File, Progress, listed, number, protect, require, room, set_up
from .outputs import Outputs
from .properties import restate

if TYPE_CHECKING:
    from ..traces.files import Log, Trace
    from ..traces.report import Replay

Replayable = File | Result | Mapping[str, Any] | Iterable[Mapping[str, Any]]


def replay(
    run: Replayable,
    spec: Spec | File | None = None,
    *,
    network: str | None = None,
    settings: Mapping[str, object] | None = None,
    inputs_only: bool = False,
    tolerance: float | Fraction | str | None = None,
    steps: int | None = None,
    step: bool = False,
    seed: int = 0,
    ignore: Sequence[str] = (),
    start: File | Mapping[str, Any] | None = None,
    before: bool = False,
    batch: int | None = None,
    exact: bool = False,
    trace: File | None = None,
    html: File | None = None,
    junit: File | None = None,
    progress: Progress = lambda _: None,
) -> Replay:
    """Hold a run against a spec: a file, a result of `check`, a trace as JSON holds it, or the rows of a log.

    The spec, network and settings default to those that the run names. `inputs_only` compares no values, and so
    tests a mended spec. `start`, `before`, `batch` and `exact` are for logs.
    """
    from ..traces.agreement import Tolerance
    from ..traces.files import Log, read_start
    from ..traces.logs import LogCheck
    from ..traces.options import Options
    from ..traces.replaying import replay_trace

    require((steps or 0) >= 0 and (batch is None or batch > 0), "a count cannot be negative, nor a batch empty")
    largest = Fraction(sys.float_info.max)
    stated = None if tolerance is None else float(min(number(tolerance, "--tolerance"), largest))
    outputs = Outputs(trace, html, junit)
    options = Options(
        Tolerance(stated),
        int(seed),
        inputs_only,
        steps,
        step,
        listed(ignore),
        before,
        batch,
        exact,
        trace is not None,
        progress,
    )
    with room():
        given = read(run, options.ignore)
        if not isinstance(given, Log) and "sides" in given.about:
            hint = "run `namcheck compare` again, or feed its inputs to your code with `testing.drive(along=...)`"
            raise InputError(f"{given.name} is from a comparison, so it is a run of neither spec alone", hint=hint)
        setup = setup_for(given, spec, network, settings)
        protect(setup.spec, *outputs, read=(run, start))
        if isinstance(given, Log):
            given.start |= {} if start is None else read_start(start)
            report = LogCheck(setup, given, options).report()
        else:
            require(start is None and batch is None and not before, "--start, --before and --batch are for logs")
            restate(setup, given.about, given.name)
            report = replay_trace(setup, given, options)
        return outputs.write(report)  # type: ignore[return-value]


def read(run: Replayable, ignored: Sequence[str] = ()) -> Trace | Log:
    from ..traces.files import read_run

    if isinstance(run, Result):
        require(run.trace is not None, f"the result for {run.property} has no run to replay")
        return read_run(run.trace)
    return read_run(run, ignored)


def setup_for(
    run: Trace | Log, spec: Spec | File | None, network: str | None, settings: Mapping[str, object] | None
) -> Setup:
    """What the caller gives comes before what the run names."""
    from ..traces.origin import named_spec, with_network

    spec = named_spec(run) if spec is None else spec if isinstance(spec, Spec) else Spec.read(spec)
    settings = run.about.get("settings", {}) | dict(settings or {})
    if network is not None:
        return set_up(spec, network, settings)
    spec, call = with_network(spec, run)
    setup = set_up(spec, call, settings)
    if call:
        setup.instance.network = run.about["network"]  # a declaration stays whole in the traces that are written
    return setup
