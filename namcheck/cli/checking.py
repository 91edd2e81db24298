"""`check` and `recheck`."""

from __future__ import annotations

import os
from typing import Any

import click

from ..api import checking
from ..api.common import DEFAULT_TIMEOUT, RECHECK_TIMEOUT
from ..report.progress import ProgressLine
from .common import json_option, output_options, parse_settings, show_report, spec_options


@click.command()
@spec_options
@click.option("--property", "properties", metavar="NAME", multiple=True, help="Only these, and the built-in three.")
@click.option("--probability", "probabilities", metavar="COND", multiple=True, help="Give its stationary probability.")
@click.option("--vnnlib", metavar="FILE", help="Add the property of this VNN-LIB file.")
@click.option("--result", metavar="FILE", help="Write the verdict on that property as VNN-COMP asks.")
@click.option("--data", metavar="CSV", help="For a network file: rows of inputs, each followed by its class.")
@click.option("--target", metavar="COLUMN", multiple=True, help="The column of the classes, if it is not the last.")
@click.option("--radius", metavar="R", help="Decide whether each row keeps its class when inputs move this far.")
@click.option("--clip", metavar="LOW,HIGH", help="Keep the moved inputs within this range.")
@click.option("--engine", type=click.Choice(checking.ENGINES), default="auto", show_default=True)
@click.option("--depth", type=int, help="Search runs of up to this many steps.")
@click.option("--timeout", type=float, metavar="S", default=DEFAULT_TIMEOUT, show_default=True, help="In seconds.")
@click.option("--all-networks", is_flag=True, help="Decide for every network that the spec admits.")
@click.option("--show-induction", is_flag=True, help="Where induction fails, show the step that breaks it.")
@click.option("--certificate", metavar="DIR", help="Write the proofs as SMT-LIB obligations, with an account.")
@click.option("--require", type=click.Choice(["proved"]), help="Count `bounded` as unknown in the exit status.")
@output_options
@click.option("--smt", metavar="FILE", help="Write the SMT-LIB encoding of the bounded run.")
def check(settings: tuple[str, ...], as_json: bool, require: str | None, **options: Any) -> int:
    """Decide the properties of SPEC. Exit status: 1 if one is violated, else 3 if one is unknown.

    SPEC can also be a trained network, as .onnx or .graphml, with --vnnlib or with --data and --radius.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # engines are processes, and further threads would only spin
    with ProgressLine() as progress:
        report = checking.check(
            settings=parse_settings(settings), require_proved=bool(require), progress=progress, **options
        )
    return show_report(report, as_json)


@click.command()
@click.argument("path")
@json_option
@click.option("--timeout", type=float, metavar="S", default=RECHECK_TIMEOUT, show_default=True, help="In seconds.")
def recheck(path: str, as_json: bool, timeout: float) -> int:
    """Check the certificates under PATH with a second solver. Exit status: 3 if one is refused."""
    with ProgressLine() as progress:
        report = checking.recheck(path, timeout=timeout, progress=progress)
    return show_report(report, as_json)
