"""Which learner trains: vectorised kernels, general compiled loops, or Python."""

from __future__ import annotations

from collections.abc import Callable

from ..asm.arithmetic import FLOATS, Arithmetic
from ..asm.instance import Instance
from ..asm.source import InputError
from .learner import Learner, Snapshot
from .training import PythonLearner

# Rough costs in seconds: for Python to take a pass and to fire a unit, and to compile vectorised kernels.
_PER_PASS, _PER_UNIT, _COMPILING = 2e-4, 1.5e-5, 0.7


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
    if engine == "compiled" and arithmetic is not FLOATS:
        raise InputError("compiled code has no exact numbers", hint="leave out --exact, or --engine compiled")
    if engine == "python" or arithmetic is not FLOATS:
        return PythonLearner(instance, arithmetic, seed, start, progress)
    from .vectorised import VectorLearner

    def general(state: Snapshot | None, reason: str | None) -> Learner:
        """Without a reason, a check has failed, and the first row is likely to be the last."""
        from .compiled import CompiledLearner, Refusal, pays, program_for

        try:
            program = program_for(instance, training=True)
            if (engine == "compiled" and reason) or pays(program, rows=work if reason else min(work, 1000)):
                return CompiledLearner(program, seed, state, progress)
        except Refusal as refusal:
            if engine == "compiled" and reason:
                raise InputError(f"this spec cannot be compiled: {refusal}", hint="leave out --engine") from None
        return PythonLearner(instance, arithmetic, seed, state, progress)

    learner = VectorLearner(instance, seed, start, general, progress)
    in_python = work * learner.passes_in_row() * (_PER_PASS + _PER_UNIT * instance.unit_count)
    is_worth = engine == "compiled" or in_python > _COMPILING
    if is_worth:
        return learner
    return PythonLearner(instance, arithmetic, seed, start, progress)
