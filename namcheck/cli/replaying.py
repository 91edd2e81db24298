"""`replay`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import click

from ..api import replaying
from ..language.modules import shipped_specs
from ..report.progress import ProgressLine
from .common import json_option, output_options, parse_settings, show_report


@click.command()
@click.argument("run", metavar="TRACE")
@click.argument("other", metavar="[SPEC]", required=False)
@click.option("--spec", metavar="SPEC", help="The spec to hold it against.  [default: the one that it names]")
@click.option("--network", metavar="NET", help="A network that the spec declares.  [default: the one that it names]")
@click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Override a static value.")
@json_option
@click.option("--inputs-only", is_flag=True, help="Compare no values: run the inputs, and check the properties.")
@click.option("--tolerance", metavar="X", help="How far a real may be off.  [default: 1e-6; 0 if exact]")
@click.option("--step", is_flag=True, help="Show the run step by step.")
@click.option("--steps", type=int, metavar="N", help="Stop after this many steps, or rows of a log.")
@click.option("--seed", type=int, default=0, show_default=True, help="For the values that are not given.")
@click.option("--ignore", metavar="NAME", multiple=True, help="Leave out a column or a variable.")
@click.option("--start", metavar="JSON", help="For a log: a file of first values, such as the initial weights.")
@click.option("--before", is_flag=True, help="For a log: each row shows the state before its step, not after.")
@click.option("--batch", type=int, metavar="N", help="For a log: examples for each update.  [default: 1]")
@click.option("--exact", is_flag=True, help="For a log: use exact numbers, not float64.")
@output_options
def replay(
    run: str, other: str | None, spec: str | None, settings: tuple[str, ...], as_json: bool, **options: Any
) -> int:
    """Hold a saved TRACE, a scenario or a log against a spec.

    A log is in JSON Lines or CSV. Exit status: 1 if the run violates a property or departs from the spec.
    """
    if other is not None and spec is not None:
        raise click.UsageError("the spec is given twice")
    if other is not None:
        run, spec = (other, run) if _is_spec(run) else (run, other)
    elif run.endswith(".nam"):
        raise click.UsageError(f"{run} is a spec; name the trace or the log to hold against it too")
    with ProgressLine() as progress:
        report = replaying.replay(run, spec, settings=parse_settings(settings), progress=progress, **options)
    return show_report(report, as_json)


def _is_spec(name: str) -> bool:
    return name.endswith(".nam") or name in shipped_specs() or (not Path(name).suffix and not os.path.exists(name))
