"""The Python API. Each function does what the command of its name does; mistakes raise `InputError`."""

from __future__ import annotations

import json
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

from .asm.files import write_text
from .asm.machine import BUILT_IN
from .asm.source import InputError, Source, suggest
from .asm.verdicts import Result, Verdict
from .language.check_machine import MachineChecker
from .language.modules import load_program
from .report.reports import Report, Simulation
from .spec import Setup, Spec

File: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[str], None]

DEFAULT_TIMEOUT, RECHECK_TIMEOUT = 30.0, 300.0
_CERTIFICATE_SHARE = 0.25  # of the time, kept back for writing a certificate
ENGINES = ("auto", "bmc", "induction")


def load(spec: File) -> Spec:
    """A `.nam` file or a shipped spec, with its names and types checked."""
    with _room():
        return _checked(Spec.read(spec))


def loads(text: str, name: str = "spec.nam") -> Spec:
    """A spec from its text. `use` looks beside `name`, and then among the shipped specs."""
    with _room():
        return _checked(Spec(name, load_program(Source(name, re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))))))


def _checked(spec: Spec) -> Spec:
    MachineChecker(spec.program, {})
    return spec


def check(
    spec: Spec | File,
    *,
    network: str | None = None,
    settings: Mapping[str, object] | None = None,
    properties: Sequence[str] = (),
    engine: str = "auto",
    depth: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    all_networks: bool = False,
    require_proved: bool = False,
    show_induction: bool = False,
    trace: File | None = None,
    smt: File | None = None,
    certificate: File | None = None,
    progress: Progress = lambda _: None,
) -> Report:
    """Decide every property, or those named and the built-in three, with the strongest verdict that time allows."""
    from .engines.encoding import write_encoding
    from .engines.findings import job_for
    from .engines.strategy import ENCODING, decide, engines_for

    deadline = _deadline(timeout)
    _require(engine in ENGINES, f"there is no engine `{engine}`", suggest(engine, ENGINES, ", ".join(ENGINES)))
    _require(depth is None or depth >= 0, "the depth cannot be negative")
    _require(not (all_networks and smt), "--smt needs one network", "--certificate writes a proof for all")
    with _room():
        spec = spec if isinstance(spec, Spec) else Spec.read(spec)
        names = _selected(spec, _listed(properties))
        _protect(spec, trace, smt)
        if certificate is not None:
            from .certificates.write import check_folder, write_certificate

            check_folder(Path(certificate))
        try:
            with _alarm(deadline):
                setup = _set_up(spec, network, settings, all_networks)
                scope = setup.scope("the reals")
        except TimeoutError:
            reason = "time ran out while the spec and its network were set up; try a longer --timeout"
            scope = _bare_scope()
            return Report(spec.name, scope, [Result(name, Verdict.UNKNOWN, reason=reason) for name in names])
        job = replace(job_for(setup, names, depth, deepen=engine == "auto"), show_induction=show_induction)
        engines = engines_for(job, engine, all_networks, one_proof=certificate is not None)
        engines |= {ENCODING: partial(write_encoding, fspath(smt))} if smt else {}
        decision = decide(job, engines, deadline - _CERTIFICATE_SHARE * timeout * (certificate is not None), progress)
        warnings = decision.warnings + ([_write_trace(trace, decision.results)] if trace is not None else [])
        if certificate is not None and not decision.interrupted:
            warnings.append(write_certificate(Path(certificate), setup, job, decision.proof, deadline))
    return Report(spec.name, scope, decision.results, warnings, decision.interrupted, require_proved)


def recheck(path: File, *, timeout: float = RECHECK_TIMEOUT, progress: Progress = lambda _: None) -> Report:
    """Check every certificate under a folder: that it fits its spec as that is now, and that cvc5 agrees."""
    from .certificates.recheck import find_certificates, recheck_folder

    deadline, results = _deadline(timeout), []
    report = partial(Report, fspath(path), _bare_scope())
    with _room():
        try:
            for folder in find_certificates(Path(path)):
                results += recheck_folder(folder, deadline, progress)
        except KeyboardInterrupt:
            return report(results, interrupted=True)
    return report(results)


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
    progress: Progress = lambda _: None,
) -> Simulation:
    """Run a spec for some steps or, given `data` (a CSV file, an array, or a pair X, y), train it."""
    from .simulation.session import Session
    from .simulation.sheets import write_sheet

    if data is None:
        _require(
            not (target or shuffle) and epochs is batch is None, "--target, --epochs, --batch and --shuffle need --data"
        )
    else:
        _require(
            steps is None and inputs is None,
            "--steps and --inputs do not go with --data",
            "training is counted in --epochs",
        )
    _require(
        min(steps or 0, epochs or 0) >= 0 and (batch is None or batch > 0),
        "a count cannot be negative, nor a batch empty",
    )
    data = fspath(data) if isinstance(data, PathLike) else data
    with _room():
        spec = spec if isinstance(spec, Spec) else Spec.read(spec)
        _protect(spec, out, read=(inputs, data))
        session = Session(_set_up(spec, network, settings), int(seed), exact, _listed(watch), progress)
        if data is None:
            simulation = session.run(lambda: session.steps(steps, inputs))
        else:
            count = 1 if epochs is None else epochs
            simulation = session.run(lambda: session.training(data, _listed(target), count, batch or 1, shuffle))
        if out is not None:
            write_sheet(fspath(out), simulation.columns, simulation.rows)
    return simulation


def _bare_scope() -> dict[str, Any]:
    return {"numbers": "the reals", "fixed": {}, "free": [], "assumptions": []}


def _deadline(timeout: float) -> float:
    _require(0 < timeout < 10**8, "the timeout must be a positive number of seconds")
    return time.monotonic() + timeout


def _set_up(
    spec: Spec, network: str | None, settings: Mapping[str, object] | None, all_networks: bool = False
) -> Setup:
    from .admission import check_admitted

    setup = Setup(spec, network, settings, all_networks)
    check_admitted(setup.instance)
    return setup


def _write_trace(file: File, results: list[Result]) -> str:
    runs = sorted((it for it in results if it.trace), key=lambda it: (it.verdict is not Verdict.VIOLATED, it.steps))
    if not runs:
        return f"there is no run to write to {file}"
    write_text(fspath(file), json.dumps(runs[0].trace, ensure_ascii=False) + "\n")
    return f"{file} holds the run for {runs[0].property}"


def _listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _require(condition: bool, message: str, hint: str = "") -> None:
    if not condition:
        raise InputError(message, hint=hint)


def _selected(spec: Spec, wanted: list[str]) -> list[str]:
    declared = [*spec.program.stated_properties(), *spec.program.assertions]
    for name in wanted:
        hint = suggest(name, declared, f"it has: {', '.join((*BUILT_IN, *declared))}")
        _require(name in (*BUILT_IN, *declared), f"the spec has no property `{name}`", hint)
    return [*BUILT_IN, *(name for name in declared if name in wanted or not wanted)]


def _protect(spec: Spec, *written: File | None, read: Sequence[object] = ()) -> None:
    """Before any work is done, refuses a file that cannot be written or that the work reads."""
    taken = {Path(path).resolve() for path in (*spec.program.files, *read) if isinstance(path, str | PathLike)}
    for path in (Path(path) for path in written if path is not None):
        _require(
            path.resolve() not in taken,
            f"writing {path} would destroy a file that this command uses",
            "choose another name",
        )
        _require(
            path.parent.is_dir() and not path.is_dir(), f"cannot write {path}", "name a file in a folder that exists"
        )
        taken.add(path.resolve())


@contextmanager
def _room() -> Iterator[None]:
    """Long sums are deep trees, and exact numbers can be long."""
    depth, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    sys.setrecursionlimit(max(depth, 100_000))
    sys.set_int_max_str_digits(0)
    try:
        yield
    except RecursionError:
        raise InputError("the spec's definitions are nested too deeply") from None
    finally:
        sys.setrecursionlimit(depth)
        sys.set_int_max_str_digits(digits)


@contextmanager
def _alarm(deadline: float) -> Iterator[None]:
    """Raises `TimeoutError` at the deadline, where the alarm signal is ours to use."""

    def ring(*_: object) -> None:
        raise TimeoutError

    on_main = threading.current_thread() is threading.main_thread()
    if not (on_main and hasattr(signal, "SIGALRM") and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL):
        yield
        return
    signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, max(deadline - time.monotonic(), 0.001))
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
