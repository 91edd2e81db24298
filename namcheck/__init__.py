"""Check and simulate neural computation written as Abstract State Machines."""

from .api import check, load, loads, recheck, simulate
from .asm.source import InputError
from .asm.verdicts import Result, Verdict
from .report.reports import Report, Simulation
from .spec import Spec

__all__ = [
    "InputError",
    "Report",
    "Result",
    "Simulation",
    "Spec",
    "Verdict",
    "check",
    "load",
    "loads",
    "recheck",
    "simulate",
]
