"""A Dask cluster on loopback, started as a user would start it."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

_PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


class Cluster(ExitStack):
    """Each process has a folder of its own, which also takes its temporary files."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.file = folder, folder / "scheduler.json"

    def start_scheduler(self):
        return self._start("scheduler", "scheduler", "--port", "0")

    def start_worker(self, name):
        return self._start(name, "worker", "--nthreads", "1", "--no-nanny")

    def address(self):
        until(lambda: self.file.exists() and self.file.read_text().rstrip().endswith("\n}"))
        return json.loads(self.file.read_text())["address"]

    def _start(self, name, *arguments):
        (home := self.folder / name).mkdir()
        command = [sys.executable, "-m", "dask", *arguments, *_PRIVATE, "--scheduler-file", self.file]
        log = self.enter_context((home / "log").open("w"))
        process = subprocess.Popen(command, cwd=home, env=os.environ | {"TMPDIR": str(home)}, stdout=log, stderr=log)
        self.callback(process.wait)
        self.callback(process.kill)
        return process
