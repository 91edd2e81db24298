"""Aids for test suites: a recorder of logs, a driver for your own code, and an assertion."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .api.checking import check
from .api.common import File, protect, require, room
from .api.replaying import Replayable, read, replay, setup_for
from .asm.files import write_text
from .asm.source import InputError
from .asm.verdicts import Result, Verdict
from .report.reports import Report
from .spec import Spec, spelt

if TYPE_CHECKING:
    from .traces.report import Replay

__all__ = ["Recorder", "assert_ok", "counterexamples", "drive"]


def assert_ok(subject: Report | Spec | File, **options: Any) -> Report:
    """Fails with the explanation unless a report's exit status is 0. A spec is checked first, with these options."""
    __tracebackhide__ = True
    if isinstance(subject, Report) and options:
        raise TypeError("options go with a spec, not with a report")
    if isinstance(subject, Result | Recorder | list):
        raise TypeError("assert_ok takes a spec, or the whole report of `check`, `compare` or `replay`")
    report = subject if isinstance(subject, Report) else check(subject, **options)
    if report.interrupted:
        raise KeyboardInterrupt
    if not report.ok:
        failed = [it for it in report.results if it.verdict in (Verdict.VIOLATED, Verdict.UNKNOWN)]
        headline = ", ".join(f"{it.property} is {it.verdict}" for it in failed) or "a proof is required"
        raise AssertionError(f"{headline}\n\n{report.text()}")
    return report


class Recorder:
    """Collects a log, which `replay` takes as it is. Used with `with`, it saves the log to `path` at the end.

    Values are copied when they are recorded, so an array may then be changed in place.
    """

    def __init__(
        self,
        path: File | None = None,
        *,
        spec: Spec | File | None = None,
        network: str | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        protect(None, path)  # now, and not after an hour of training
        written = {name: spelt(value) for name, value in (settings or {}).items()}
        about = {"spec": spec and _name(spec), "network": network, "settings": written}
        self.path, self._about = path, {key: value for key, value in about.items() if value}
        self._start: dict[str, Any] = {}
        self.rows: list[dict[str, Any]] = []

    def start(self, named: Mapping[str, Any] | None = None, /, **values: Any) -> None:
        """Notes first values, such as the initial weights and the rate."""
        self._start |= _copied(named, values)

    def record(self, named: Mapping[str, Any] | None = None, /, **values: Any) -> None:
        """Adds a row: the inputs of one step or one training example, and what was observed after it."""
        self.rows.append(_copied(named, values))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        if self._about or self._start:
            yield {"#meta": {"namcheck": self._about}, "#start": self._start}
        yield from self.rows

    def save(self, path: File) -> None:
        """Writes JSON Lines."""
        write_text(str(path), "".join(json.dumps(row, ensure_ascii=False, default=_as_text) + "\n" for row in self))

    def __enter__(self) -> Recorder:
        return self

    def __exit__(self, *_: object) -> None:
        if self.path is not None and self.rows:  # code that fails at once leaves an earlier log alone
            self.save(self.path)


def _name(spec: Spec | File) -> str:
    return spec.name if isinstance(spec, Spec) else str(spec)


def _copied(named: Mapping[str, Any] | None, values: dict[str, Any]) -> dict[str, Any]:
    from .traces.values import as_json

    copied = dict(as_json({**(named or {}), **values}))
    json.dumps(copied, default=_as_text)  # one value that cannot be saved must not cost the whole log
    return copied


def _as_text(value: object) -> str:
    if not isinstance(value, Fraction):
        raise InputError(f"a log cannot hold a {type(value).__name__}", hint="record numbers, names, lists and arrays")
    return str(value)


def counterexamples(spec: Spec | File, **options: Any) -> list[Result]:
    """The violations that `check` finds with these options. There must be one, or a loop over them tests nothing."""
    report = check(spec, **options)
    found = [result for result in report.results if result.verdict is Verdict.VIOLATED and result.trace]
    require(bool(found), f"no counterexample was found for {report.spec}", "name a spec that has a fault")
    return found


def drive(
    spec: Spec | File,
    step: Callable[..., Mapping[str, Any] | None],
    *,
    reset: Callable[..., object] | None = None,
    start: Mapping[str, Any] | None = None,
    along: Replayable | None = None,
    steps: int = 100,
    seed: int = 0,
    network: str | None = None,
    settings: Mapping[str, object] | None = None,
    exact: bool = False,
    **options: Any,
) -> Replay:
    """Calls `step(**inputs)` for each row, and holds the dict of values that it returns against the spec.

    The inputs are drawn from the seed, or are those of the counterexample `along`. The free first values that
    `start` does not give come from there too, and are passed to `reset(**values)`. Other options go to `replay`.
    """
    from .traces.driving import generate
    from .traces.files import Log, Trace, read_start

    require(steps > 0, "at least one step is needed")
    with room():
        source = Log("") if along is None else read(along)
        require(along is None or isinstance(source, Trace), "`along` takes a trace or a result of `check`, not a log")
        if sides := source.about.get("sides"):
            letter = "b." if _name(spec) in sides[1:] and _name(spec) != sides[0] else "a."
            own = {name[2:]: it for name, it in source.about.get("settings", {}).items() if name.startswith(letter)}
            source.about = source.about | {"settings": own}
        given = read_start(dict(start or {}))
        setup = setup_for(source, spec, network, settings)
        first, rows = generate(setup, given, source if isinstance(source, Trace) else None, steps, seed, exact)
    missing = ", ".join(sorted(first.keys() - given.keys()))
    hint = "pass `reset`, which is called with the first values, or give the code's own in `start` or `settings`"
    require(reset is not None or not missing, f"the code cannot know the first value of {missing}", hint)
    if reset:
        reset(**deepcopy(first))
    log = Recorder()
    for inputs in rows:
        observed = step(**deepcopy(inputs))
        require(isinstance(observed, Mapping | None), "`step` must return a dict of names and the values observed")
        log.record({**(observed or {}), **inputs})
    about = {"#meta": {"namcheck": source.about}}
    return replay(
        [about, *log], spec, network=network, settings=settings, start=first, seed=seed, exact=exact, **options
    )
