"""The process that does a worker's checks. It reads the name of a filled folder, forks, and prints the exit status."""

from __future__ import annotations

import importlib
import json
import os
import shutil
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from ..asm.source import InputError
from ..batching.cores import take_core
from ..batching.parcels import installation
from ..batching.worker import ANSWER, ORDER, Answer, failure
from ..report.reports import BAD_INPUT
from .checking import check

# What most checks would import, some of it once in each engine.
_COMMON = ("z3", "flint", "..admission", "..engines.strategy", "..engines.algebra.engine", "..engines.bounds")


def _serve() -> None:
    imported, folder = installation(), None
    for name in _COMMON:
        importlib.import_module(name, __package__)
    while line := sys.stdin.readline():
        folder = Path(json.loads(line))
        if (child := os.fork()) == 0:
            _do(folder, imported)
        with suppress(BrokenPipeError):
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    if folder:  # the worker has died, perhaps before it could clear up
        shutil.rmtree(folder, ignore_errors=True)


def _do(folder: Path, imported: str) -> NoReturn:
    try:
        os.dup2(2, 1)  # standard output is for statuses
        os.chdir(folder)
        take_core()
        threading.Thread(target=_die_with_worker, daemon=True).start()
        Path(ANSWER).write_text(json.dumps(_answer(json.loads(Path(ORDER).read_bytes()), imported)))
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _answer(order: dict[str, Any], imported: str) -> Answer:
    if not order["installation"] == imported == installation():
        return failure(
            BAD_INPUT, "the worker's namcheck differs from the batch's; install the same one on all machines"
        )
    try:
        report = check(**order["options"])
    except InputError as error:
        return failure(BAD_INPUT, str(error))
    if report.interrupted:
        return failure(BAD_INPUT, "the check was interrupted on its worker")
    return report.to_json()


def _die_with_worker() -> None:
    os.read(0, 1)  # not `sys.stdin`, whose lock the forked engines would inherit
    os._exit(1)


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    _serve()
