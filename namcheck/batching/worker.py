"""Doing one job, on whichever machine it has come to."""

from __future__ import annotations

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..report.reports import BAD_INPUT, INTERNAL_FAULT, INTERRUPTED
from .checker import Checker

Answer = dict[str, Any]  # a check's JSON document, or a failure

ORDER, ANSWER = "order.json", "answer.json"
_ATTEMPTS = 3
_GRACE = 60  # seconds beyond the job's timeout, after which its process counts as stuck


def failure(status: int, message: str) -> Answer:
    return {"status": status, "error": message}


def lost_an_engine(answer: Answer) -> bool:
    remarks = [*answer.get("warnings", ()), *(result.get("reason", "") for result in answer.get("results", ()))]
    return any("engine died" in remark or "out of memory" in remark for remark in remarks)


class Worker:
    """Any number of threads may use it, and each gets a checker."""

    def __init__(self) -> None:
        self._idle: list[Checker] = []

    def perform(self, shipment: dict[str, Any], is_cancelled: Callable[[], bool]) -> Answer:
        answer = None
        for _ in range(_ATTEMPTS):
            try:
                # The engines of a killed check may still be there while its folder is removed.
                with tempfile.TemporaryDirectory(prefix="namcheck-", ignore_cleanup_errors=True) as folder:
                    _unpack(shipment, Path(folder))
                    answer = self._attempt(shipment, Path(folder), is_cancelled)
            except OSError as error:
                return failure(BAD_INPUT, f"its worker cannot set it up: {error}")
            if answer and not lost_an_engine(answer):
                break
        return answer or failure(INTERNAL_FAULT, "its process was killed again and again, perhaps for lack of memory")

    def _attempt(self, shipment: dict[str, Any], folder: Path, is_cancelled: Callable[[], bool]) -> Answer | None:
        """None, if the check was killed."""
        deadline = time.monotonic() + shipment["options"]["timeout"] + _GRACE
        checker, answer = self._checker(shipment["installation"]), None
        try:
            status = checker.run(folder, lambda: is_cancelled() or time.monotonic() > deadline)
            if status == 0:
                return (answer := dict(json.loads((folder / ANSWER).read_bytes())))
            if status is not None:
                return failure(INTERNAL_FAULT, f"a fault in namcheck:\n{checker.log()}") if status > 0 else None
            if is_cancelled():
                return failure(INTERRUPTED, "interrupted")
            return failure(INTERNAL_FAULT, "the check did not stop at its timeout")
        finally:
            if answer and "error" not in answer:
                self._idle.append(checker)
            else:
                checker.close()

    def _checker(self, installation: str) -> Checker:
        """A cluster's worker outlives batches, and namcheck may be upgraded between them."""
        with suppress(IndexError):
            while (checker := self._idle.pop()).installation != installation:
                checker.close()
            return checker
        return Checker(installation)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _unpack(shipment: dict[str, Any], folder: Path) -> None:
    for name in (*shipment["files"], *shipment["links"]):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, content in shipment["files"].items():
        (folder / name).write_bytes(content)
    for name, target in shipment["links"].items():
        (folder / name).symlink_to(folder / target)
    (folder / ORDER).write_text(json.dumps({key: shipment[key] for key in ("installation", "options")}))
