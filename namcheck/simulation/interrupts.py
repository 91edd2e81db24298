"""Ctrl-C that is never lost, and that can wait until the state is whole."""

from __future__ import annotations

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

PATIENCE = 3  # seconds after which a second Ctrl-C does not wait; a double press should lose nothing


class Interrupts:
    """`torn` says that work under `whole` was cut short all the same.

    A press is remembered, since the libraries that compile may swallow the exception that it raises.
    """

    def __init__(self, waits: bool = False) -> None:
        self.waits, self.torn = waits, False
        self._since: float | None = None

    @contextmanager
    def handled(self) -> Iterator[None]:
        """Outside it, and where the signal is not ours to use, nothing waits."""
        on_main = threading.current_thread() is threading.main_thread()
        if not on_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, self._ring)
        complain = sys.unraisablehook  # of a press in a callback, which `heed` makes up for
        sys.unraisablehook = lambda it: None if it.exc_type is KeyboardInterrupt else complain(it)
        try:
            yield
        finally:
            sys.unraisablehook = complain
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def whole(self, work: Callable[_P, _T], /, *arguments: _P.args, **options: _P.kwargs) -> _T:
        self.torn = True
        result = work(*arguments, **options)
        self.torn = False
        self.heed()
        return result

    def heed(self) -> None:
        if self._since is not None:
            raise KeyboardInterrupt

    def _ring(self, *_: object) -> None:
        self._since = self._since or time.monotonic()
        if not (self.waits and self.torn) or time.monotonic() > self._since + PATIENCE:
            raise KeyboardInterrupt
