"""Which learner trains."""

from __future__ import annotations

from collections.abc import Callable

from ..asm.arithmetic import Arithmetic
from ..asm.instance import Instance
from .learner import Learner, Snapshot
from .training import PythonLearner


def learner_for(
    instance: Instance,
    arithmetic: Arithmetic,
    seed: int,
    engine: str,
    work: int,
    start: Snapshot | None,
    progress: Callable[[str], None],
) -> Learner:
    """`engine` is auto, python or compiled, and `work` is rows times epochs."""
    return PythonLearner(instance, arithmetic, seed, start, progress)
