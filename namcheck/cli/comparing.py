"""`compare`."""

import click


@click.command(hidden=True)
def compare() -> None:
    raise click.UsageError("this command is not built yet")
