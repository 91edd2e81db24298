"""Check and simulate neural computation written as Abstract State Machines."""

from .api.batching import batch
from .api.checking import check, recheck
from .api.comparing import compare
from .api.loading import load, loads
from .api.networks import export, to_networkx
from .api.replaying import replay
from .api.simulating import simulate
from .asm.source import InputError
from .asm.verdicts import Result, Verdict
from .report.reports import Report
from .report.simulations import Simulation
from .spec import Spec

__all__ = [
    "InputError",
    "Report",
    "Result",
    "Simulation",
    "Spec",
    "Verdict",
    "batch",
    "check",
    "compare",
    "export",
    "load",
    "loads",
    "recheck",
    "replay",
    "simulate",
    "to_networkx",
]
