"""Running jobs on this machine."""

from __future__ import annotations

import os
import threading
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from ..asm.source import InputError
from ..report.reports import BAD_INPUT
from .parcels import Parcel
from .worker import failure, perform


def default_workers() -> int:
    """A check keeps about two cores busy, and its timeout runs whether or not it has them."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, max(2, cores // 2))


def run_locally(parcels: list[Parcel], workers: int) -> Generator[tuple[Parcel, dict[str, Any]]]:
    """Each answer as it comes. The threads only wait for the checks' processes."""
    stop, pool = threading.Event(), ThreadPoolExecutor(workers)

    def attempt(parcel: Parcel) -> tuple[Parcel, dict[str, Any]]:
        try:
            return parcel, perform(parcel.shipment(), stop)
        except InputError as error:
            return parcel, failure(BAD_INPUT, str(error))

    try:
        for future in as_completed([pool.submit(attempt, parcel) for parcel in parcels]):
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        stop.set()
        pool.shutdown()
