"""Doing one job, on whichever machine it has come to.

The check gets a process of its own: it forks engines and uses signals, which a pool's threads and daemons cannot.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..report.reports import INTERNAL_FAULT

ORDER, ANSWER, _LOG = "order.json", "answer.json", "log.txt"
_ATTEMPTS = 3
_GRACE = 60  # seconds beyond the job's timeout, after which its process counts as stuck


def failure(status: int, message: str) -> dict[str, Any]:
    return {"status": status, "error": message}


def perform(shipment: dict[str, Any], stop: threading.Event | None = None) -> dict[str, Any]:
    """The check's JSON document, or a failure."""
    for _ in range(_ATTEMPTS):
        with tempfile.TemporaryDirectory(prefix="namcheck-") as name:
            _unpack(shipment, folder := Path(name))
            status = _run(folder, shipment["options"]["timeout"], stop or threading.Event())
            if status == 0:
                return dict(json.loads((folder / ANSWER).read_bytes()))
            if status is None:
                return failure(INTERNAL_FAULT, "the check did not stop at its timeout")
            if status > 0:
                return failure(INTERNAL_FAULT, f"a fault in namcheck:\n{(folder / _LOG).read_text(errors='replace')}")
    return failure(INTERNAL_FAULT, f"its process was killed {_ATTEMPTS} times, perhaps for lack of memory")


def _unpack(shipment: dict[str, Any], folder: Path) -> None:
    for name in (*shipment["files"], *shipment["links"]):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, content in shipment["files"].items():
        (folder / name).write_bytes(content)
    for name, target in shipment["links"].items():
        (folder / name).symlink_to(folder / target)
    (folder / ORDER).write_text(json.dumps({key: shipment[key] for key in ("installation", "options")}))


def _run(folder: Path, timeout: float, stop: threading.Event) -> int | None:
    """The exit status, unless the process had to be stopped. It ends by itself if its standard input closes."""
    command = [sys.executable, "-P", "-m", "namcheck.api.batch_check", str(folder)]
    search = os.pathsep.join(map(os.path.abspath, sys.path))  # so that it imports this very namcheck
    variables = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": search}
    deadline = time.monotonic() + timeout + _GRACE
    with (
        (folder / _LOG).open("wb") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=variables, start_new_session=True
        ) as process,
    ):
        while not stop.is_set() and time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(0.05)
        process.kill()
    return None
