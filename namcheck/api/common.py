"""What the functions of the API share: checks of their arguments, and room and time to work."""

from __future__ import annotations

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from ..asm.machine import BUILT_IN
from ..asm.source import InputError, suggest
from ..network.formats import Network
from ..spec import Setup, Spec

File: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[str], None]

DEFAULT_TIMEOUT, RECHECK_TIMEOUT = 30.0, 300.0


def deadline_after(timeout: float) -> float:
    require(0 < timeout < 10**8, "the timeout must be a positive number of seconds")
    return time.monotonic() + timeout


def set_up(spec: Spec, network: Network, settings: Mapping[str, object] | None, all_networks: bool = False) -> Setup:
    from ..admission import check_admitted

    setup = Setup(spec, network, settings, all_networks)
    check_admitted(setup.instance)
    return setup


def listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def require(condition: bool, message: str, hint: str = "") -> None:
    if not condition:
        raise InputError(message, hint=hint)


def number(value: object, option: str, signed: bool = False) -> Fraction:
    """The exact value of an option. A float is taken as the decimal that was written."""
    from ..simulation.sheets import NUMBER, is_moderate

    match = NUMBER.fullmatch(text := str(value).strip())
    if match and is_moderate(match) and text.isascii() and "," not in text and (signed or Fraction(text) >= 0):
        return Fraction(text)
    wanted = "a number" if signed else "a number from 0 up"
    raise InputError(f"{option} needs {wanted}, not `{text}`", hint="write it as in 0.03, 1e-6 or 8/255")


def selected(spec: Spec, wanted: list[str], added: Sequence[str] = ()) -> list[str]:
    """What is `added` from outside the spec is always wanted."""
    declared = [*spec.program.stated_properties(), *spec.program.assertions, *added]
    for name in wanted:
        hint = suggest(name, declared, f"it has: {', '.join((*BUILT_IN, *declared))}")
        require(name in (*BUILT_IN, *declared), f"the spec has no property `{name}`", hint)
    return [*BUILT_IN, *(name for name in declared if name in (*wanted, *added) or not wanted)]


def protect(spec: Spec | None, *written: File | None, read: Sequence[object] = ()) -> None:
    """Before any work is done, refuses a file that cannot be written or that the work reads."""
    taken = {
        Path(path).resolve()
        for path in (*(spec.program.files if spec else ()), *read)
        if isinstance(path, str | PathLike)
    }
    for path in (Path(path) for path in written if path is not None):
        require(
            path.resolve() not in taken,
            f"writing {path} would destroy a file that this command uses",
            "choose another name",
        )
        require(
            path.parent.is_dir() and not path.is_dir(), f"cannot write {path}", "name a file in a folder that exists"
        )
        taken.add(path.resolve())


@contextmanager
def room() -> Iterator[None]:
    """Long sums are deep trees, and exact numbers can be long."""
    depth, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    sys.setrecursionlimit(max(depth, 100_000))
    sys.set_int_max_str_digits(0)
    try:
        yield
    except RecursionError:
        raise InputError("the spec's definitions are nested too deeply") from None
    except MemoryError:
        raise InputError("there is not enough memory for this", hint="choose a smaller network or less data") from None
    finally:
        sys.setrecursionlimit(depth)
        sys.set_int_max_str_digits(digits)


@contextmanager
def alarm(deadline: float) -> Iterator[None]:
    """Raises `TimeoutError` at the deadline, where the alarm signal is ours to use."""

    def ring(*_: object) -> None:
        raise TimeoutError

    on_main = threading.current_thread() is threading.main_thread()
    if not (on_main and hasattr(signal, "SIGALRM") and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL):
        yield
        return
    signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, max(deadline - time.monotonic(), 0.001))
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
