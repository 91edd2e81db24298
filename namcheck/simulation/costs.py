"""Rough costs in seconds, by which `--engine auto` decides whether to compile."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..native.general.program import Program

VECTORISING = 0.7
_PER_PASS, _PER_STEP, _PER_UNIT = 2e-4, 2e-5, 1.5e-5  # for Python to take a pass or a step, and to fire a unit
_PER_LINE, _LOADING = 7e-4, 0.1  # to compile a line of general loops, and to load their code


def in_python(passes: int, units: int) -> float:
    return passes * (_PER_PASS + _PER_UNIT * units)


def pays(program: Program, steps: int = 0, rows: int = 0) -> bool:
    """Whether Python would take longer over these steps, or rows of training, than compiling general loops does."""
    from ..native.general.library import is_compiled
    from ..native.general.program import ENTRIES

    lines, units = program.source.count("\n"), program.instance.unit_count
    step = _PER_STEP * (1 + lines / 200)
    python = steps * (step + _PER_UNIT * units / 8) + rows * ((14 if units else 1) * step + 2 * _PER_UNIT * units)
    return python > _LOADING + (0 if is_compiled(program.source, ENTRIES) else _PER_LINE * (lines + 400))
