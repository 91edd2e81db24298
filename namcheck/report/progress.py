"""Progress on standard error, once work has lasted long enough to need it."""

from __future__ import annotations

import sys
import time


class ProgressLine:
    """A terminal gets one line that is rewritten; a log gets a new line now and then."""

    def __init__(self) -> None:
        self.live, self.started = sys.stderr.isatty(), time.monotonic()
        self.due, self.shown = self.started + (0.7 if self.live else 5), False

    def __call__(self, text: str) -> None:
        if (now := time.monotonic()) >= self.due:
            self.due, self.shown = now + (0.1 if self.live else 5), True
            line = f"{now - self.started:.0f} s: {text}"
            print(f"\r\x1b[K{line}" if self.live else line, end="" if self.live else "\n", file=sys.stderr, flush=True)

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *_: object) -> None:
        if self.shown and self.live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
