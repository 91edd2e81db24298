"""The `namcheck` command: a thin layer over the API."""

from __future__ import annotations

import codecs
import io
import sys
import traceback
from typing import NoReturn

import click

from ..asm.source import InputError
from ..report.reports import BAD_INPUT, INTERNAL_FAULT, INTERRUPTED
from .batching import batch
from .checking import check, recheck
from .comparing import compare
from .replaying import replay
from .simulating import simulate
from .specs import list_specs, new, show

_COMMANDS = [check, simulate, replay, compare, recheck, batch, list_specs, show, new]
_ASCII = str.maketrans({"✓": "+", "✗": "x", "→": "->", "…": "...", "≈": "~", "−": "-"})


@click.group(commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="namcheck")
def namcheck() -> None:
    """Check and simulate neural computation written as Abstract State Machines.

    SPEC is a .nam file, or the name of a shipped spec. Try `namcheck check backprop`.
    """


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
