"""How a run is to be replayed. `namcheck.replay` says what each option means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .agreement import Tolerance


@dataclass(frozen=True)
class Options:
    tolerance: Tolerance
    seed: int
    inputs_only: bool
    steps: int | None
    step: bool
    ignore: Sequence[str]
    before: bool
    batch: int | None
    exact: bool
    wants_trace: bool
    progress: Callable[[str], None]
