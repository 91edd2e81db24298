"""Which engines run side by side, and for how long."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ..asm.machine import Energy
from ..asm.source import InputError
from ..asm.verdicts import Result, Verdict
from ..symbolic.terms import Unsupported
from . import bounded_inputs, compiled
from .bmc import bounded_search
from .board import Board
from .findings import Engine, Finding, IsOpen, Job, Stage, needs_algebra
from .unbounded import review_only, unbounded
from .workers import Assignment, Workers

ALGEBRA, ENCODING = "algebra", "encoding"
_LARGE = 10_000  # units, from which a proof for all networks is the quicker way
# Engines for some jobs only. Each is asked for its share of a job, and told whether it is to work alone.
_SPECIAL = {"explicit": compiled.assignments, "bounds": bounded_inputs.assignments}
_TICK = 0.1  # seconds between reports of progress


@dataclass(frozen=True)
class Decision:
    results: list[Result]
    warnings: list[str]
    interrupted: bool
    proof: tuple[Stage, ...]


def engines_for(job: Job, engine: str, all_networks: bool, one_proof: bool) -> dict[str, Assignment[Finding]]:
    """`one_proof` asks that all proofs be of one kind, for a certificate."""
    machine, algebraic = job.instance.machine, [goal for goal in job.goals if needs_algebra(job, goal)]
    ordinary = replace(job, goals=[goal for goal in job.goals if goal not in algebraic])
    if engine not in _SPECIAL:
        engines = {
            name: Assignment(it, ordinary) for name, it in _ordinary(job, engine, all_networks, one_proof).items()
        }
    elif all_networks:
        raise InputError(f"--engine {engine} needs one network", hint="leave out --all-networks")
    else:
        engines = _SPECIAL[engine](ordinary, True)
    if engine == "auto" and not all_networks and not one_proof:
        for special in _SPECIAL.values():
            engines |= special(ordinary, False)
        for goal in ordinary.goals:
            property = machine.properties[goal.property]
            if isinstance(property, Energy) or (property.form == "transition" and machine.boundary):
                algebraic.append(goal)
    if algebraic:
        engines[ALGEBRA] = Assignment(partial(_algebra, all_networks), replace(job, goals=algebraic))
    return engines


def _ordinary(job: Job, engine: str, all_networks: bool, one_proof: bool) -> dict[str, Engine]:
    if all_networks:
        from .every_network import every_network
        from .smallest_network import smallest_network

        engines: dict[str, Engine] = {"induction": every_network, "bmc": smallest_network}
    else:
        engines = {"induction": unbounded, "bmc": bounded_search}
    if engine == "bmc" and not all_networks:
        return {"bmc": bounded_search, "review": review_only}
    if engine != "auto":
        return {engine: engines[engine]}
    is_large = job.instance.unit_count > _LARGE and not all_networks and not one_proof
    return engines | {"bmc": _reuse_then_search} if is_large else engines


def _algebra(all_networks: bool, job: Job, is_open: IsOpen) -> Iterator[Finding]:
    from .algebra.engine import algebra, on_the_default_network

    return (on_the_default_network if all_networks else algebra)(job, is_open)


def _reuse_then_search(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    """The network is admitted, and the proof leaves free all that it gives, so what holds of all holds of it."""
    from .every_network import every_network

    with suppress(Unsupported):
        yield from every_network(job, is_open, patient=False)
    yield from bounded_search(job, is_open)


def decide(
    job: Job, engines: dict[str, Assignment[Finding]], deadline: float, progress: Callable[[str], None]
) -> Decision:
    board, workers, ending = Board(job), Workers(job, engines), ""
    names = {name: {goal.property for goal in engine.job.goals} for name, engine in engines.items()}
    reported = 0.0
    try:
        with workers:
            while workers.running:
                if (left := deadline - time.monotonic()) <= 0:
                    ending = "time ran out"
                    break
                for finding in workers.findings(min(left, _TICK)):
                    for goal in board.note(finding):
                        workers.close_goal(goal)
                for name in set(workers.running.values()) - {ENCODING}:
                    if not board.has_work(names[name], reviews=name in ("induction", "review")):
                        workers.stop(name)
                if time.monotonic() - reported >= _TICK:
                    progress(board.summary())
                    reported = time.monotonic()
    except KeyboardInterrupt:
        ending = "interrupted"
    results = board.results(ending)
    warnings = [f"{ending} before the SMT-LIB file was written"] if ENCODING in workers.running.values() else []
    warnings += board.review(results)
    if any(result.verdict in (Verdict.BOUNDED, Verdict.UNKNOWN) for result in results):
        warnings += board.obstacles
    return Decision(results, warnings, ending == "interrupted", board.proof())
