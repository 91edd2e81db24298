"""When compiled search and compiled random runs take part in a check. Nothing is imported until they have work."""

from __future__ import annotations

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from ..asm.source import InputError
from ..symbolic.terms import Unsupported
from .findings import Aim, Finding, Found, Goal, IsOpen, Job, Never, Obstacle
from .workers import Assignment

_HEAD_START = 1.0  # seconds that the provers have to themselves, in which most checks end
_NICENESS = 2  # any lower a priority, and they would not finish on a busy computer
# In `auto` the work is counted, so that verdicts do not depend on the load. These seconds of CPU are only a backstop.
_EFFORT, _ROOM, _MAX_LINES, _MAX_UNITS = 2**33, 2**22, 20_000, 10_000
_TO_PREPARE, _TO_RUN, _TO_REPLAY = 2.0, 5.0, 10.0


def assignments(job: Job, alone: bool) -> dict[str, Assignment[Finding]]:
    """A depth that the user gives is a limit to the search, which these two would ignore."""
    if alone:
        return {"explicit": Assignment(_alone, job)}
    is_wanted = job.depth is None and job.instance.unit_count <= _MAX_UNITS
    return {"explicit": Assignment(_beside_the_provers, job)} if is_wanted else {}


def _alone(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    from ..native.general.library import Refusal
    from .explicit import Search

    try:
        yield from Search(job).findings(is_open)
    except (Unsupported, Refusal) as error:
        yield from (Obstacle(goal, f"explicit search does not apply, as {error}") for goal in job.goals)


def _beside_the_provers(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """They were not asked for, so what stops them is no news."""
    time.sleep(_HEAD_START)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    settled: set[Goal] = set()
    for engine in (_search, random_runs):
        if goals := [goal for goal in job.goals if is_open(goal) and goal not in settled]:
            for finding in engine(replace(job, goals=goals), is_open):
                if isinstance(finding, Never | Found):
                    settled.add(finding.goal)
                    yield finding


def _search(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    from ..native.general.library import Refusal
    from .explicit import Search

    try:
        with _within(_TO_PREPARE):
            search = Search(job)
    except (Unsupported, Refusal, TimeoutError, InputError):  # a fault in the spec is for the provers to report
        return
    with suppress(Unsupported, Refusal):
        if search.graph.lines <= _MAX_LINES:
            yield from search.findings(is_open, _EFFORT, _ROOM)


def random_runs(job: Job, is_open: IsOpen) -> Iterator[Found]:
    from ..native.general.kernel import Stopped
    from ..native.general.library import Refusal
    from .explicit_replay import replayed
    from .falsifier import METHOD, Falsifier

    left, end = {goal for goal in job.goals if goal.aim is not Aim.LOOP}, time.process_time() + _TO_RUN

    def is_wanted(goal: Goal) -> bool:
        return goal in left and is_open(goal) and time.process_time() < end

    with suppress(Refusal, Stopped, TimeoutError):
        for goal, steps, world in Falsifier(job).suspects(is_wanted) if left else ():
            started = time.process_time()
            with _within(_TO_REPLAY):
                found = replayed(job, goal, steps, world, METHOD, shortest=False)
            if found:
                end += time.process_time() - started
                left.remove(goal)
                yield found


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    """Raises `TimeoutError` after so much CPU time, where the system can tell."""

    def ring(*_: object) -> None:
        raise TimeoutError

    if not hasattr(signal, "setitimer"):
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
