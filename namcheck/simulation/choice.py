"""What runs a spec: vectorised kernels, general compiled loops, or Python."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from ..asm.arithmetic import FLOATS, Arithmetic
from ..asm.instance import Instance
from ..asm.source import InputError
from ..asm.syntax import Expression
from .costs import VECTORISING, in_python, pays
from .learner import Learner, Snapshot
from .resumable import Resumable
from .training import PythonLearner

_FEW_STEPS = 300  # of a small network, for which it does not even pay to ask whether compiling does


def _may_compile(engine: str, arithmetic: Arithmetic) -> bool:
    if engine == "compiled" and arithmetic is not FLOATS:
        raise InputError("compiled code has no exact numbers", hint="leave out --exact, or --engine compiled")
    return engine != "python" and arithmetic is FLOATS


def _refused(reason: Exception) -> InputError:
    return InputError(f"this spec cannot be compiled: {reason}", hint="leave out --engine")


def simulator_for(
    simulator: Resumable, watched: Sequence[Expression], engine: str, steps: int, progress: Callable[[str], None]
) -> Resumable:
    """The simulator, or a compiled one that goes on from it."""
    is_brief = steps * (1 + simulator.instance.unit_count // 100) < _FEW_STEPS
    if not _may_compile(engine, simulator.arithmetic) or (engine == "auto" and is_brief):
        return simulator
    from .compiled import CompiledSimulator, Refusal, program_for

    try:
        program = program_for(simulator.instance, watched)
        if engine == "compiled" or pays(program, steps):
            progress("compiling")
            return CompiledSimulator(program, simulator)
    except Refusal as refusal:
        if engine == "compiled":
            raise _refused(refusal) from None
    return simulator


def learner_for(
    instance: Instance,
    arithmetic: Arithmetic,
    seed: int,
    engine: str,
    work: int,
    start: Snapshot | None,
    progress: Callable[[str], None],
    kept: Collection[str] = (),
) -> Learner:
    """`engine` is auto, python or compiled, and `work` is rows times epochs. Snapshots hold all that is `kept`."""
    if not _may_compile(engine, arithmetic):
        return PythonLearner(instance, arithmetic, seed, start, progress)
    from .vectorised import VectorLearner

    def general(state: Snapshot | None, reason: str | None) -> Learner:
        """Without a reason, a check has failed, and the first row is likely to be the last."""
        from .compiled import Refusal, program_for
        from .compiled_learner import CompiledLearner

        try:
            program = program_for(instance, training=True)
            if (engine == "compiled" and reason) or pays(program, rows=work if reason else min(work, 1000)):
                return CompiledLearner(program, seed, state, progress)
        except Refusal as refusal:
            if engine == "compiled" and reason:
                raise _refused(refusal) from None
        return PythonLearner(instance, arithmetic, seed, state, progress)

    learner = VectorLearner(instance, seed, start, general, progress, kept)
    if engine == "auto":
        learner.patience = in_python(work * learner.passes_in_row(), instance.unit_count)
    if learner.patience > VECTORISING:
        return learner
    return PythonLearner(instance, arithmetic, seed, start, progress)
