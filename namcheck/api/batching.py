"""`batch`."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING

from ..asm.source import counted
from ..report.reports import bare_scope
from .common import DEFAULT_TIMEOUT, File, Progress, deadline_after, require

if TYPE_CHECKING:
    from ..report.batches import Batch


def batch(
    jobs: File,
    *,
    scheduler: str | None = None,
    workers: int | None = None,
    results: File | None = None,
    fresh: bool = False,
    timeout: float | None = None,
    require_proved: bool = False,
    progress: Progress = lambda _: None,
) -> Batch:
    """Run the checks of a TOML file or a VNN-COMP instances CSV, on this machine or on a Dask cluster.

    Each result is saved under `results`, and is used again for as long as its job and that job's files stay the same.
    """
    from ..batching.cores import core_count
    from ..batching.jobs import blaming, read_jobs
    from ..batching.local import LocalPool
    from ..batching.parcels import Packer
    from ..batching.running import outcome, run
    from ..batching.store import Store
    from ..report.batches import Batch
    from .batch_vetting import new_values_first, vet

    require(workers is None or workers > 0, "--workers must be at least 1")
    require(workers is None or scheduler is None, "--workers does not go with --scheduler", "a cluster has its own")
    if scheduler is not None:
        from ..batching.cluster import ClusterPool
    if timeout is not None:
        deadline_after(timeout)
    forced = {} if timeout is None else {"timeout": float(timeout)}
    listed = [replace(it, options={"timeout": DEFAULT_TIMEOUT} | it.options | forced) for it in read_jobs(Path(jobs))]
    packer, parcels = Packer(), []
    for job in listed:
        with blaming(job.place):
            parcels.append(packer.pack(job))
    store = Store(Path(jobs).with_suffix(".results") if results is None else Path(results))
    saved = {} if fresh else store.find(parcels)
    answers = dict(saved)
    if left := {parcel.key: parcel for parcel in parcels if parcel.key not in saved}:
        queue = new_values_first(left.values())
        vet(queue)
        pool = LocalPool(workers or core_count()) if scheduler is None else ClusterPool(scheduler)
        with closing(pool), store.held(progress):
            saved |= {} if fresh else store.find(queue)  # by a batch that this one waited for
            answers = saved | run([it for it in queue if it.key not in saved], pool, store, progress)
    outcomes = [outcome(it, answers.get(it.key), it.key in saved, require_proved) for it in parcels]
    resumed, failed = sum(it.resumed for it in outcomes), sum(it.error is not None for it in outcomes)
    warnings = [f"took the saved results of {counted(resumed, 'job')} from {store.folder}"] * bool(resumed)
    warnings += [f"{counted(failed, 'job')} could not be done; another run tries again"] * bool(failed)
    flat = [result for it in outcomes for result in it.report.results]
    interrupted = not left.keys() <= answers.keys()
    return Batch(fspath(jobs), bare_scope(), flat, warnings, interrupted, require_proved, outcomes)
