"""Running jobs on a Dask cluster."""

from __future__ import annotations

import logging
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from typing import Any

from ..asm.source import InputError
from ..report.reports import BAD_INPUT, INTERNAL_FAULT
from .parcels import Parcel
from .worker import failure, perform

_CONNECT_SECONDS = 10


def dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask's `distributed`", hint="pip install 'namcheck[dask]'") from None
    return distributed


def run_on_cluster(
    parcels: list[Parcel], address: str, note: Callable[[str], None]
) -> Generator[tuple[Parcel, dict[str, Any]]]:
    """Each answer as it comes."""
    try:
        client = dask().Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        hint = "start one with `dask scheduler`, and give the address that it prints"
        raise InputError(f"cannot reach a scheduler at {address}: {error}", hint=hint) from None
    try:
        yield from _answers(client, deque(parcels), note)
    except (OSError, CancelledError) as error:
        hint = "the results so far are saved, and another run resumes"
        raise InputError(f"lost the scheduler at {address}: {error}", hint=hint) from None
    finally:
        _close(client)


def _close(client: Any) -> None:
    """A client that is trying to reconnect would log a traceback, which reads as a fault in namcheck."""
    level = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        client.close()
    finally:
        logging.disable(level)


def _answers(
    client: Any, waiting: deque[Parcel], note: Callable[[str], None]
) -> Generator[tuple[Parcel, dict[str, Any]]]:
    sent: dict[Any, Parcel] = {}
    woken = threading.Event()
    while waiting or sent:
        if client.status != "running":
            raise ConnectionError("the connection closed")
        threads = sum(client.nthreads().values())
        note("" if threads else "; the cluster has no workers")
        # The scheduler holds the files of all that is sent, so only enough is sent to keep the workers busy.
        while waiting and len(sent) < 2 * threads:
            parcel = waiting.popleft()
            try:
                sent[future := _submit(client, parcel)] = parcel
                future.add_done_callback(lambda _: woken.set())
            except InputError as error:
                yield parcel, failure(BAD_INPUT, str(error))
        woken.wait(0.5)  # not for ever, since workers come and go
        woken.clear()
        for future in [future for future in sent if future.done()]:
            parcel = sent.pop(future)
            if future.status == "error":
                yield parcel, failure(INTERNAL_FAULT, f"the cluster could not run it: {future.exception()!r}")
            else:
                yield parcel, future.result()


def _submit(client: Any, parcel: Parcel) -> Any:
    """The files are part of the task. Scattered data would die with its worker, while a task is run again."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(perform, parcel.shipment(), pure=False)
