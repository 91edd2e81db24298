"""`simulate`."""

from __future__ import annotations

from typing import Any

import click

from ..api import simulating
from ..report.progress import ProgressLine
from .common import parse_settings, show_report, spec_options


@click.command()
@spec_options
@click.option("--steps", type=int, help="How many steps to take.  [default: 20, or the rows of --inputs]")
@click.option("--seed", type=int, default=0, show_default=True, help="One seed gives one run.")
@click.option("--exact", is_flag=True, help="Use exact numbers, not float64.")
@click.option("--inputs", metavar="CSV", help="Monitored values by name, a row for each step.")
@click.option("--watch", metavar="EXPR", multiple=True, help="What to print: an expression, or a whole function.")
@click.option("--out", metavar="CSV", help="Save every row of what is watched.")
@click.option("--data", metavar="CSV", help="Train on this data.")
@click.option("--target", metavar="COLUMN", multiple=True, help="A target column.  [default: the last ones]")
@click.option("--epochs", type=int, help="Passes over the data.  [default: 1]")
@click.option("--batch", type=int, help="Rows whose changes are summed into one update.  [default: 1]")
@click.option("--shuffle", is_flag=True, help="Take the rows in a new order in each epoch.")
@click.option(
    "--engine", type=click.Choice(simulating.ENGINES), default="auto", help="What trains.  [default: the quicker]"
)
def simulate(settings: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Run SPEC on numbers, or train it, with all properties watched."""
    with ProgressLine() as progress:
        simulation = simulating.simulate(settings=parse_settings(settings), progress=progress, **options)
    return show_report(simulation, as_json)
