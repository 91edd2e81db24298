"""Running jobs on a Dask cluster."""

from __future__ import annotations

import logging
import pkgutil
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from ..asm.extras import needing
from ..asm.source import InputError
from ..report.reports import INTERNAL_FAULT, INTERRUPTED
from .worker import Answer, Worker, failure

with needing("dask", "--scheduler"):
    import distributed

_CONNECT_SECONDS = 10
_worker = Worker()  # of this process, if it is one of Dask's workers


class ClusterPool:
    def __init__(self, address: str) -> None:
        self._address = address
        self._known: set[str] = set()  # workers
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            hint = "start one with `dask scheduler`, and give the address that it prints"
            raise InputError(f"cannot reach a scheduler at {address}: {error}", hint=hint) from None

    def size(self) -> int:
        with self._connected():
            threads = self._client.nthreads()
            if new := [*threads.keys() - self._known]:
                self._require_namcheck(new)
            return int(sum(threads.values()))

    def _require_namcheck(self, workers: list[str]) -> None:
        """A worker that cannot unpickle a task shuts down, so they are asked first, in terms of Python's library."""
        probe = pkgutil.resolve_name, "namcheck:__name__"
        found = self._client.run(*probe, workers=workers, on_error="return")
        try:
            self._client.run_on_scheduler(*probe)
        except ImportError as error:
            found[self._address] = error
        for address, answer in found.items():
            if isinstance(answer, ImportError):
                hint = "install the same namcheck on the scheduler and on every worker"
                raise InputError(f"the Dask process at {address} cannot import namcheck: {answer}", hint=hint)
        self._known.update(workers)

    def submit(self, shipment: dict[str, Any]) -> Any:
        """The files are part of the task. Scattered data would die with its worker, while a task is run again."""
        with self._connected(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(perform, shipment, pure=False)

    def answer(self, future: Any) -> Answer:
        with self._connected():
            if error := future.exception():
                return failure(INTERNAL_FAULT, f"the cluster could not run it: {error!r}")
            return dict(future.result())

    def close(self) -> None:
        """A client that is trying to reconnect would log a traceback, which reads as a fault in namcheck."""
        level = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            self._client.close()
        finally:
            logging.disable(level)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError("the connection closed")
            yield
        except (OSError, CancelledError) as error:
            hint = "the results so far are saved, and another run resumes"
            raise InputError(f"lost the scheduler at {self._address}: {error}", hint=hint) from None


def perform(shipment: dict[str, Any]) -> Answer:
    """Dask cannot stop a thread, but it shows when a task is no longer wanted here."""
    host: Any = distributed.get_worker()
    task = host.state.tasks[host.get_current_task()]
    answer = _worker.perform(shipment, lambda: task.state == "cancelled" or host.status.name in ("closing", "closed"))
    if answer.get("status") == INTERRUPTED:
        raise distributed.Reschedule  # in case the batch still waits for it
    return answer
