"""Refusing a network that the spec does not admit."""

from __future__ import annotations

from .asm.arithmetic import EXACT
from .asm.evaluator import Frame, State
from .asm.instance import Instance
from .asm.run import Run
from .asm.source import InputError
from .network.instantiate import NothingFree
from .report.explain import explain_falsehood
from .symbolic.executor import Executor

_LARGE = 5000  # units


def check_admitted(instance: Instance) -> None:
    """The specialised code is quick, and the interpreter then finds the unit at fault."""
    if instance.unit_count > _LARGE and _is_admitted_on_lanes(instance):
        return
    executor = Executor(instance, EXACT, NothingFree())
    for name, condition in instance.machine.admits.items() if instance.unit_count else ():
        if not executor.holds([condition], executor.first):  # type: ignore[arg-type]
            run = Run(instance, EXACT, NothingFree())
            falsehood = run.interpreter.falsehood(condition, Frame(State()))
            assert falsehood
            message = f"the spec does not admit the network {instance.network}, as it breaks `admit {name}`"
            raise InputError(message, hint="\n  ".join(explain_falsehood(run, falsehood)))


def _is_admitted_on_lanes(instance: Instance) -> bool:
    from .native.vector.machine import Machine
    from .native.vector.values import NotVectorised

    try:
        return all(map(Machine(instance).constant, instance.machine.admits.values()))
    except NotVectorised:
        return False
