"""`batch`."""

from __future__ import annotations

import sys
from typing import Any

import click

from ..api import batching
from ..report.progress import ProgressLine
from ..report.reports import BAD_INPUT, INTERNAL_FAULT
from .common import json_option, show_report


@click.command()
@click.argument("jobs")
@click.option("--workers", type=int, metavar="N", help="How many checks run at once on this machine.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@click.option("--results", metavar="DIR", help="Where results are saved. By default, beside JOBS.")
@click.option("--fresh", is_flag=True, help="Run every job, even if its result is saved.")
@click.option("--timeout", type=float, metavar="S", help="Seconds for each job, in place of those in JOBS.")
@click.option("--require", type=click.Choice(["proved"]), help="Count `bounded` as unknown in the exit status.")
@json_option
def batch(as_json: bool, require: str | None, **options: Any) -> int:
    """Run the checks in JOBS, a TOML file or a VNN-COMP instances CSV. A second run resumes.

    Exit status: 1 if a property is violated, else 3 if one is unknown.
    """
    with ProgressLine() as progress:
        report = batching.batch(require_proved=bool(require), progress=progress, **options)
    for job in report.jobs:
        if job.error_status in (BAD_INPUT, INTERNAL_FAULT):
            print(f"error: {job.name}: {job.error}", file=sys.stderr)
    return show_report(report, as_json)
