"""A process that stays ready for jobs, so that each costs a fork and not a start of Python.

A check cannot run in the worker itself: it forks engines and uses signals, which a pool's threads and daemons cannot.
The other end is `api/batch_check.py`.
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path

_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"), "1")


class Checker:
    """It ends by itself when its standard input closes, as that does if the worker dies."""

    def __init__(self, installation: str) -> None:
        self.installation = installation
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (closed with the process)
        search = os.pathsep.join(map(os.path.abspath, sys.path))  # so that it imports this very namcheck
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "namcheck.api.batch_check"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": search},
            process_group=0,  # out of reach of Ctrl-C, and to be killed together with its engines
        )

    def run(self, folder: Path, give_up: Callable[[], bool]) -> int | None:
        """The exit status of the check in that folder, unless it was given up."""
        orders, statuses = self._process.stdin, self._process.stdout
        assert orders and statuses
        with suppress(BrokenPipeError):
            orders.write(json.dumps(str(folder)).encode() + b"\n")
        while not wait([statuses.fileno()], 0.1):
            if give_up():
                return None
        return int(statuses.readline() or self._process.wait())

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def close(self) -> None:
        with self._log, self._process, suppress(ProcessLookupError, PermissionError):
            if self._process.returncode is None:  # or its number may be another's by now
                os.killpg(self._process.pid, signal.SIGKILL)
