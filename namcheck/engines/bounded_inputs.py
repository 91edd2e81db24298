"""When the bounds engine takes part in a check. Nothing here imports it, or NumPy, until it has work."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..asm.instance import Instance
from ..asm.machine import Property
from ..asm.types import REAL, parts
from ..symbolic.terms import Unsupported
from .findings import Aim, Finding, IsOpen, Job, Obstacle
from .workers import Assignment

_HEAD_START = 1.0  # seconds that the other engines have to themselves, in which most checks end


def assignments(job: Job, alone: bool) -> dict[str, Assignment[Finding]]:
    if not alone:
        properties, free = job.instance.machine.properties, _free_reals(job.instance)
        suitable = {it for it in {goal.property for goal in job.goals} if _suits(job.instance, free, properties[it])}
        job = replace(job, goals=[goal for goal in job.goals if goal.property in suitable and goal.aim is not Aim.LOOP])
    return {"bounds": Assignment(partial(_engine, alone), job)} if job.goals else {}


def _free_reals(instance: Instance) -> set[str]:
    return {
        name
        for name, function in instance.machine.definitions.items()
        if function.body is None and REAL in parts(function.type) and name not in instance.given
    }


def _suits(instance: Instance, free: set[str], property: Property) -> bool:
    """Whether it depends on free reals, and each of them is spoken of where it could be given bounds."""
    machine, footprints = instance.machine, instance.footprints
    if property.form not in ("invariant", "transition", "reachable", "assert"):
        return False
    stated = footprints.of(*machine.assumptions, *machine.initially, *property.conditions).reads
    if free.isdisjoint(stated):
        return False
    seen = footprints.of(*property.conditions) if property.conditions else footprints.of_run()
    inputs = free & footprints.influences(seen.reads)
    return bool(inputs) and inputs <= stated.keys()


def _engine(alone: bool, job: Job, is_open: IsOpen) -> Iterator[Finding]:
    if not alone:
        time.sleep(_HEAD_START)
    _use_one_thread()
    from .bounds import by_bounds

    if alone:
        yield from by_bounds(job, is_open)
    else:
        with suppress(Unsupported):  # it was not asked for, so what stops it is no news
            yield from (finding for finding in by_bounds(job, is_open) if not isinstance(finding, Obstacle))


def _use_one_thread() -> None:
    """The matrices are small, so that further BLAS threads would only spin."""
    if "numpy" not in sys.modules:
        os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", OMP_NUM_THREADS="1")
    elif os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        from threadpoolctl import threadpool_limits

        threadpool_limits(1, "blas")
