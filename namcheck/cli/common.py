"""The options and the printing that commands share."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from ..asm.source import InputError
from ..report.reports import JSON_FORMAT, Report

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def spec_options(command: Callable[..., int]) -> Any:
    for option in (
        json_option,
        click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Override a static value."),
        click.option("--network", metavar="NET", help="A network that the spec declares, such as 'mlp(4, 8, 3)'."),
        click.argument("spec"),
    ):
        command = option(command)
    return command


def output_options(command: Callable[..., int]) -> Any:
    for option in (
        click.option("--junit", metavar="FILE", help="Write the verdicts as JUnit XML, for a CI server."),
        click.option("--html", metavar="FILE", help="Write a page on which to step through the counterexamples."),
        click.option("--trace", metavar="FILE", help="Write the shortest counterexample as ITF."),
    ):
        command = option(command)
    return command


def parse_settings(assignments: tuple[str, ...]) -> dict[str, str]:
    for assignment in assignments:
        if not all(part.strip() for part in assignment.partition("=")):
            raise InputError(f"--set {assignment}: a setting is written NAME=VALUE")
    return dict(assignment.split("=", 1) for assignment in assignments)


def show_report(report: Report, as_json: bool) -> int:
    emit(report.to_json() if as_json else report.text(colour=sys.stdout.isatty() and "NO_COLOR" not in os.environ))
    return report.exit_status


def emit(output: str | dict[str, Any]) -> None:
    try:
        print(output if isinstance(output, str) else json.dumps({"format": JSON_FORMAT} | output), flush=True)
    except BrokenPipeError:  # the reader has had enough, which changes no verdict
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
