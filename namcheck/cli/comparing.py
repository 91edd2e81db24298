"""`compare`."""

from __future__ import annotations

from typing import Any

import click

from ..api import comparing
from ..api.common import DEFAULT_TIMEOUT
from ..report.progress import ProgressLine
from .common import json_option, output_options, parse_settings, show_report


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--observe", metavar="EXPR", multiple=True, help="What must agree: `w`, or `a.w == b.w / 64`.")
@click.option("--when", metavar="EXPR", help="When a side is ready to be compared. By default, at its boundary.")
@click.option("--tolerance", metavar="X", help="By how much two numbers may differ.")
@click.option("--assume", metavar="EXPR", multiple=True, help="Relate the sides' inputs or first values.")
@click.option("--hold-inputs", is_flag=True, help="Keep the inputs as they are until both sides are ready.")
@click.option("--network", metavar="NET", help="A network that both specs declare. By default, that of A.")
@click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Override a static; a.NAME only in A.")
@click.option("--engine", type=click.Choice(comparing.ENGINES), default="auto", show_default=True)
@click.option("--depth", type=int, help="Search runs of up to this many steps.")
@click.option("--timeout", type=float, metavar="S", default=DEFAULT_TIMEOUT, show_default=True, help="In seconds.")
@click.option("--require", type=click.Choice(["proved"]), help="Count `bounded` as unknown in the exit status.")
@json_option
@output_options
def compare(settings: tuple[str, ...], as_json: bool, require: str | None, **options: Any) -> int:
    """Prove that the specs A and B agree, or show where they differ.

    By default, all controlled functions that share a name must agree. Exit status: 1 if the specs differ, else 3 if
    that is unknown.
    """
    with ProgressLine() as progress:
        report = comparing.compare(
            settings=parse_settings(settings), require_proved=bool(require), progress=progress, **options
        )
    return show_report(report, as_json)
