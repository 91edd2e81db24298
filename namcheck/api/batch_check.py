"""The process that does one check of a batch, in the folder that a worker has filled."""

from __future__ import annotations

import json
import os
import shutil
import sys
import threading
from pathlib import Path
from typing import Any

from ..asm.source import InputError
from ..batching.parcels import installation
from ..batching.worker import ANSWER, ORDER, failure
from ..report.reports import BAD_INPUT
from .checking import check


def _answer(order: dict[str, Any]) -> dict[str, Any]:
    if order["installation"] != installation():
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


def _die_with_worker(folder: str) -> None:
    os.read(0, 1)  # not `sys.stdin`, whose lock the forked engines would inherit
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    os.chdir(sys.argv[1])
    threading.Thread(target=_die_with_worker, args=[sys.argv[1]], daemon=True).start()
    Path(ANSWER).write_text(json.dumps(_answer(json.loads(Path(ORDER).read_bytes()))))
