"""The `namcheck` command: a thin layer over the API."""

from __future__ import annotations

import codecs
import io
import json
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import click

from . import api
from .asm.files import write_text
from .asm.source import InputError
from .report import catalogue
from .report.progress import ProgressLine
from .report.reports import BAD_INPUT, INTERNAL_FAULT, INTERRUPTED, JSON_FORMAT, Report
from .spec import Spec

_ASCII = str.maketrans({"✓": "+", "✗": "x", "→": "->", "…": "...", "≈": "~", "−": "-"})
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def _spec_options(command: Callable[..., int]) -> Any:
    for option in (
        _json_option,
        click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Override a static value."),
        click.option("--network", metavar="NET", help="A network that the spec declares, such as 'mlp(4, 8, 3)'."),
        click.argument("spec"),
    ):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="namcheck")
def namcheck() -> None:
    """Check and simulate neural computation written as Abstract State Machines.

    SPEC is a .nam file, or the name of a shipped spec. Try `namcheck check backprop`.
    """


@namcheck.command()
@_spec_options
@click.option("--property", "properties", metavar="NAME", multiple=True, help="Only these, and the built-in three.")
@click.option("--engine", type=click.Choice(api.ENGINES), default="auto", show_default=True)
@click.option("--depth", type=int, help="Search runs of up to this many steps.")
@click.option("--timeout", type=float, metavar="S", default=api.DEFAULT_TIMEOUT, show_default=True, help="In seconds.")
@click.option("--all-networks", is_flag=True, help="Decide for every network that the spec admits.")
@click.option("--show-induction", is_flag=True, help="Where induction fails, show the step that breaks it.")
@click.option("--certificate", metavar="DIR", help="Write the proofs as SMT-LIB obligations, with an account.")
@click.option("--require", type=click.Choice(["proved"]), help="Count `bounded` as unknown in the exit status.")
@click.option("--trace", metavar="FILE", help="Write the shortest counterexample as ITF.")
@click.option("--smt", metavar="FILE", help="Write the SMT-LIB encoding of the bounded run.")
def check(settings: tuple[str, ...], as_json: bool, require: str | None, **options: Any) -> int:
    """Decide the properties of SPEC. Exit status: 1 if one is violated, else 3 if one is unknown."""
    with ProgressLine() as progress:
        report = api.check(settings=_settings(settings), require_proved=bool(require), progress=progress, **options)
    return _show(report, as_json)


@namcheck.command()
@_spec_options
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
def simulate(settings: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """Run SPEC on numbers, or train it, with all properties watched."""
    with ProgressLine() as progress:
        simulation = api.simulate(settings=_settings(settings), progress=progress, **options)
    return _show(simulation, as_json)


@namcheck.command()
@click.argument("path")
@_json_option
@click.option("--timeout", type=float, metavar="S", default=api.RECHECK_TIMEOUT, show_default=True, help="In seconds.")
def recheck(path: str, as_json: bool, timeout: float) -> int:
    """Check the certificates under PATH with a second solver. Exit status: 3 if one is refused."""
    with ProgressLine() as progress:
        report = api.recheck(path, timeout=timeout, progress=progress)
    return _show(report, as_json)


@namcheck.command("list")
@_json_option
def list_specs(as_json: bool) -> None:
    """List the shipped specs."""
    specs = catalogue.listing()
    width = max(map(len, specs))
    _print({"specs": specs} if as_json else "\n".join(f"{name:<{width}}  {summary}" for name, summary in specs.items()))


@namcheck.command()
@click.argument("spec")
@_json_option
def show(spec: str, as_json: bool) -> None:
    """Show the properties, settings and networks of SPEC."""
    description = catalogue.description(Spec.read(spec).program)
    _print({"spec": spec} | description if as_json else catalogue.description_text(description))


@namcheck.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a starter spec to NAME.nam."""
    path = name if name.endswith(".nam") else f"{name}.nam"
    if os.path.lexists(path):
        raise InputError(f"{path} already exists", hint="choose another name")
    write_text(path, Path(__file__).with_name("starter.nam").read_text(encoding="utf-8"))
    _print(f"wrote {path}; next, try `namcheck check {path}`")


def _settings(assignments: tuple[str, ...]) -> dict[str, str]:
    for assignment in assignments:
        if not all(part.strip() for part in assignment.partition("=")):
            raise InputError(f"--set {assignment}: a setting is written NAME=VALUE")
    return dict(assignment.split("=", 1) for assignment in assignments)


def _show(report: Report, as_json: bool) -> int:
    _print(report.to_json() if as_json else report.text(colour=sys.stdout.isatty() and "NO_COLOR" not in os.environ))
    return report.exit_status


def _print(output: str | dict[str, Any]) -> None:
    try:
        print(output if isinstance(output, str) else json.dumps({"format": JSON_FORMAT} | output), flush=True)
    except BrokenPipeError:  # the reader has had enough, which changes no verdict
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """For characters that the terminal lacks. A `?` would read as the mark of an unknown verdict."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_ASCII)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def main() -> NoReturn:
    sys.set_int_max_str_digits(0)
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("namcheck", _in_ascii)
        sys.stdout.reconfigure(errors="namcheck")
    try:
        status = namcheck.main(prog_name="namcheck", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = BAD_INPUT
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        status = BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except Exception:
        print(f"{traceback.format_exc()}\nThis is a fault in namcheck, and says nothing of the spec.", file=sys.stderr)
        status = INTERNAL_FAULT
    sys.exit(status)
