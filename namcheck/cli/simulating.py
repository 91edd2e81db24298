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
@click.option("--seed", type=int, help="One seed gives one run.  [default: 0]")
@click.option("--exact", is_flag=True, help="Use exact numbers, not float64.")
@click.option("--inputs", metavar="CSV", help="Monitored values by name, a row for each step.")
@click.option("--watch", metavar="EXPR", multiple=True, help="What to print: an expression, or a whole function.")
@click.option("--data", metavar="CSV", help="Train on this data.")
@click.option("--target", metavar="COLUMN", multiple=True, help="A target column.  [default: the last ones]")
@click.option("--epochs", type=int, help="Passes over the data.  [default: 1]")
@click.option("--batch", type=int, help="Rows whose changes are summed into one update.  [default: 1]")
@click.option("--shuffle/--no-shuffle", default=None, help="Take the rows in a new order in each epoch.")
@click.option(
    "--scale", type=click.Choice(simulating.SCALES), help="Bring features to 0..1, or to mean 0 and deviation 1."
)
@click.option("--holdout", type=float, metavar="FRACTION", help="Keep this share of the rows to measure on.")
@click.option("--test", metavar="CSV", help="Measure on this held-out data.")
@click.option("--predict", metavar="CSV", help="Predict for these rows, after any training.")
@click.option("--engine", type=click.Choice(simulating.ENGINES), default="auto", help="What runs it.  [default: auto]")
@click.option("--resume", metavar="FILE", help="Go on from a saved state, with its network, settings and options.")
@click.option("--save", metavar="FILE", multiple=True, help="Save the last state, or a .onnx or .graphml network.")
@click.option("--out", metavar="CSV", help="Save every row of what is watched.")
@click.option("--predictions", metavar="CSV", help="Save the predictions.")
@click.option("--plot", metavar="SVG", help="Draw the losses and what is watched.")
@click.option("--html", metavar="FILE", help="Write the report as a page.")
@click.option("--junit", metavar="FILE", help="Write the verdicts as JUnit XML, for a CI server.")
def simulate(settings: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Run SPEC on numbers, train it or predict with it. Its properties are watched meanwhile."""
    with ProgressLine() as progress:
        simulation = simulating.simulate(settings=parse_settings(settings), progress=progress, **options)
    return show_report(simulation, as_json)
