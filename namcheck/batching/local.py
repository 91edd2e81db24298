"""Running jobs on this machine."""

from __future__ import annotations

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from .worker import Answer, Worker


class LocalPool:
    """The threads only wait for the checks' processes."""

    def __init__(self, workers: int) -> None:
        self._size, self._threads = workers, ThreadPoolExecutor(workers)
        self._worker, self._closed = Worker(), threading.Event()

    def size(self) -> int:
        return self._size

    def submit(self, shipment: dict[str, Any]) -> Future[Answer]:
        return self._threads.submit(self._worker.perform, shipment, self._closed.is_set)

    def answer(self, future: Future[Answer]) -> Answer:
        return future.result()

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)
        self._worker.close()
