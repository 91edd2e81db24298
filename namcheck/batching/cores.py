"""A core for each job.

A check runs several engines side by side, and its timeout is in wall-clock time. On a core of its own it takes nothing
from other jobs, and gets as far in that time whatever their number.
"""

from __future__ import annotations

import fcntl
import os
import sys
from contextlib import suppress
from pathlib import Path

_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def core_count() -> int:
    """A container may see all the machine's cores, and have the time of only a few."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, _QUOTA.read_text().split())
        cores = min(cores, max(1, quota // period))
    return cores


def take_core() -> None:
    """Keeps this process and its children on a core that no other job has, if there is one, for as long as they live.

    The lock is on the kernel's own entry for the core, which all batches and Dask workers of a machine see alike.
    """
    if sys.platform != "linux":
        return
    with suppress(OSError):
        # The kernel has started this process on its idlest core, so that one comes first.
        here = int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[36])
        for core in sorted(os.sched_getaffinity(0), key=lambda core: (core < here, core)):
            entry = os.open(f"/sys/devices/system/cpu/cpu{core}", os.O_RDONLY)
            with suppress(BlockingIOError):
                fcntl.flock(entry, fcntl.LOCK_EX | fcntl.LOCK_NB)
                os.sched_setaffinity(0, {core})
                return
            os.close(entry)
