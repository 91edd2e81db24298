"""`replay`."""

import click


@click.command(hidden=True)
def replay() -> None:
    raise click.UsageError("this command is not built yet")
