"""Engines run side by side, each in a process that can be killed: a solver's own time limit is only advice."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from multiprocessing.connection import Connection, wait
from types import TracebackType
from typing import Any, Generic, NamedTuple, TypeVar

from ..asm.source import InputError
from ..symbolic.terms import Unsupported
from .findings import Goal, IsOpen, Job, Obstacle

T = TypeVar("T")
Task = Callable[[Job, IsOpen], Iterator[T]]


class EngineFault(Exception):
    """A fault in namcheck, with the worker's traceback."""


class Assignment(NamedTuple, Generic[T]):
    """`job` has the goals that are the task's."""

    task: Task[T]
    job: Job


class Workers(Generic[T]):
    def __init__(self, job: Job, engines: Mapping[str, Assignment[T]]) -> None:
        self.job, self.engines = job, engines
        self.context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
        self._closed = self.context.RawArray("b", len(job.goals))
        self._positions = {goal: position for position, goal in enumerate(job.goals)}
        self._processes: dict[str, Any] = {}
        self.running: dict[Connection, str] = {}

    def __enter__(self) -> Workers[T]:
        for name, engine in self.engines.items():
            receiver, sender = self.context.Pipe(duplex=False)
            process = self.context.Process(
                target=_work, args=(*engine, self._positions, self._closed, sender), daemon=True
            )
            process.start()
            sender.close()
            self._processes[name] = process
            self.running[receiver] = name
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        for process in self._processes.values():
            process.kill()
        for process in self._processes.values():
            process.join()
        for receiver in self.running:
            receiver.close()

    def stop(self, name: str) -> None:
        self._processes[name].kill()
        for receiver in [receiver for receiver, its in self.running.items() if its == name]:
            del self.running[receiver]
            receiver.close()

    def close_goal(self, goal: Goal) -> None:
        self._closed[self._positions[goal]] = 1

    def findings(self, seconds: float) -> Iterator[T | Obstacle]:
        """Those that arrive within the time."""
        for receiver in wait(list(self.running), seconds):
            assert isinstance(receiver, Connection)
            try:
                message = receiver.recv()
            except (EOFError, OSError):
                message = None
                yield Obstacle(None, f"the {self.running[receiver]} engine died, perhaps for lack of memory")
            if isinstance(message, Exception):
                raise message
            if message is None:
                del self.running[receiver]
                receiver.close()
            else:
                yield message


def run_alone(task: Task[T], job: Job, deadline: float) -> Iterator[T | Obstacle]:
    """What one task yields before the deadline."""
    with Workers(job, {"certificate": Assignment(task, job)}) as workers:
        while workers.running and (left := deadline - time.monotonic()) > 0:
            yield from workers.findings(left)


def _work(engine: Task[T], job: Job, positions: dict[Goal, int], closed: Any, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports, and then kills
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.disable()  # terms live as long as the process, and scanning them would double the time
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 100_000))
    sys.set_int_max_str_digits(0)
    try:
        for finding in engine(job, lambda goal: not closed[positions[goal]]):
            sender.send(finding)
    except Unsupported as error:
        sender.send(Obstacle(None, str(error)))
    except MemoryError:
        sender.send(Obstacle(None, "an engine ran out of memory"))
    except InputError as error:
        sender.send(InputError(str(error)))
    except Exception:
        sender.send(EngineFault(traceback.format_exc()))
    sender.send(None)
    os._exit(0)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
