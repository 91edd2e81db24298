"""When the bounds engine take part in a check."""

from __future__ import annotations

from .findings import Finding, Job
from .workers import Assignment


def assignments(job: Job, alone: bool) -> dict[str, Assignment[Finding]]:
    return {}
