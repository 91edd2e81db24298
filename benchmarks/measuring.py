"""The time and memory of a process, and whether its result is the expected one."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SAMPLE_SECONDS = 0.02
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")

Expectation = Callable[[Any], bool]


@dataclass(eq=False)
class Workload:
    """Arguments for Python. `expected` judges the JSON that it prints, and `writes` gives a text that each file holds.

    Each run has an empty folder and an empty cache. `before` is run in that folder first, and is not timed.
    """

    title: str
    arguments: list[str]
    expected: Expectation | None = None
    status: int = 0
    writes: dict[str, str] = field(default_factory=dict)
    before: Workload | None = None
    times: list[float] = field(default_factory=list)
    cpu_seconds: float = 0.0
    megabytes: float = 0.0
    fault: str | None = None

    @property
    def outcome(self) -> str:
        return self.fault or f"{self.times[-1]:.2f} s, {self.cpu_seconds:.2f} s of CPU"

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)


@dataclass
class Row:
    ours: Workload
    peer: Workload | None = None
    ratio: float = 1.0
    megabytes: int | None = None

    @property
    def is_wrong(self) -> bool:
        return any(it and it.fault for it in (self.ours, self.peer))

    def cells(self) -> list[str]:
        ours, peer = self.ours, self.peer
        if self.is_wrong:
            return [ours.title, *[""] * 6, "**wrong result**"]
        cells = [ours.title, f"{ours.seconds:.2f} s", f"{ours.megabytes:.0f} MB"]
        if peer is None:
            return [*cells, *[""] * 5]
        ratio = ours.seconds / peer.seconds
        met = ratio <= self.ratio and (self.megabytes is None or ours.megabytes < self.megabytes)
        target = f"≤ {self.ratio:.2f}" + (f", < {self.megabytes} MB" if self.megabytes else "")
        beside = f"{peer.seconds:.2f} s, {peer.megabytes:.0f} MB"
        return [*cells, peer.title, beside, f"{ratio:.2f}", target, "yes" if met else "**no**"]


def namcheck(*arguments: object, title: str = "", expected: Expectation | None = None, **more: Any) -> Workload:
    return Workload(title, ["-m", "namcheck", *map(str, arguments), *["--json"] * bool(expected)], expected, **more)


def all_are(verdict: str, least: int) -> Expectation:
    """At least so many properties come back, and each has the verdict."""
    return lambda report: len(report["results"]) >= least and {it["verdict"] for it in report["results"]} == {verdict}


def tree_bytes(root: int) -> int:
    """Resident memory of a process and all its descendants. A page that they share counts once for each."""
    total, pids = 0, [str(root)]
    for pid in pids:
        with suppress(OSError):  # it has just ended
            total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * PAGE_BYTES
            for task in Path(f"/proc/{pid}/task").iterdir():
                pids += (task / "children").read_text().split()
    return total


def measure(workload: Workload) -> str | None:
    """Runs it once, and says what was wrong with its result, if anything."""
    with tempfile.TemporaryDirectory() as folder:
        return (workload.before and _run(workload.before, Path(folder))) or _run(workload, Path(folder))


def _run(workload: Workload, folder: Path) -> str | None:
    ended = threading.Event()

    def sample() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            workload.megabytes = max(workload.megabytes, tree_bytes(process.pid) / 1e6)

    sampler, start, used = threading.Thread(target=sample, daemon=True), time.perf_counter(), _cpu_seconds()
    command, pipe = [sys.executable, *workload.arguments], subprocess.PIPE
    cache = tempfile.TemporaryDirectory()
    options = {"cwd": folder, "env": os.environ | {"NAMCHECK_CACHE": cache.name}}
    with cache, subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, **options) as process:
        sampler.start()
        output, errors = process.communicate()
    workload.times.append(time.perf_counter() - start)
    workload.cpu_seconds = _cpu_seconds() - used
    ended.set()
    sampler.join()
    if process.returncode != workload.status or (workload.expected and not workload.expected(json.loads(output))):
        return f"not the expected result (status {process.returncode})\n{output[:2000]}\n{errors}"
    lacking = (name for name, text in workload.writes.items() if not _holds(folder / name, text))
    return next((f"{name} is missing or incomplete" for name in lacking), None)


def _holds(file: Path, text: str) -> bool:
    return file.exists() and text.encode() in file.read_bytes()


def _cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system
