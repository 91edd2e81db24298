"""Progress on standard error, once work has lasted long enough to need it."""

from __future__ import annotations

import os
import sys
import time

_BAR = 20


class Share(str):
    """A line of progress that also knows how much of the work is done."""

    done: float

    def __new__(cls, text: str, done: float) -> Share:
        line = super().__new__(cls, text)
        line.done = done
        return line


class ProgressLine:
    """A terminal gets one line that is rewritten, with a bar where that is known; a log gets a line now and then."""

    def __init__(self) -> None:
        self.live, self.started = sys.stderr.isatty(), time.monotonic()
        self.due, self.shown = self.started + (0.7 if self.live else 5), False
        self.first: tuple[float, float] | None = None  # time and share, after what starting up has cost
        self.bar = ""

    def __call__(self, text: str) -> None:
        if (now := time.monotonic()) < self.due:
            return
        self.due, self.shown = now + (0.1 if self.live else 5), True
        if self.live and isinstance(text, Share):
            self.bar = self._bar(text.done, now)
        line = f"{self.bar}{now - self.started:.0f} s: {text}"
        if self.live:  # a line that wraps could not be rewritten
            line = f"\r\x1b[K{line[: _columns() - 1]}"
        print(line, end="" if self.live else "\n", file=sys.stderr, flush=True)

    def _bar(self, done: float, now: float) -> str:
        then, done_then = self.first = self.first or (now, done)
        left = ""
        if done > done_then and now > then + 1:
            seconds = (1 - done) * (now - then) / (done - done_then)
            left = f", {seconds:.0f} s left" if seconds < 120 else f", {seconds / 60:.0f} min left"
        return f"[{'#' * int(done * _BAR):.<{_BAR}}] {int(done * 100)}%{left}  "

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *_: object) -> None:
        if self.shown and self.live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _columns() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except (OSError, ValueError):
        return 80
