"""What the page shows of a run, as plain data."""

from __future__ import annotations

from typing import Any

from ..asm.machine import Property
from ..asm.run import Evidence, Run
from .history import changes


def run_view(run: Run, property: Property, evidence: Evidence) -> dict[str, Any]:
    return {"steps": [changes(run, position) for position, step in enumerate(run.steps) if step.after]}
