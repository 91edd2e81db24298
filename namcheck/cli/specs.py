"""`list`, `show` and `new`."""

from __future__ import annotations

import os
from pathlib import Path

import click

from ..asm.files import write_text
from ..asm.source import InputError
from ..report import catalogue
from ..spec import Spec
from .common import emit, json_option


@click.command("list")
@json_option
def list_specs(as_json: bool) -> None:
    """List the shipped specs."""
    specs = catalogue.listing()
    width = max(map(len, specs))
    emit({"specs": specs} if as_json else "\n".join(f"{name:<{width}}  {summary}" for name, summary in specs.items()))


@click.command()
@click.argument("spec")
@json_option
def show(spec: str, as_json: bool) -> None:
    """Show the properties, settings and networks of SPEC."""
    description = catalogue.description(Spec.read(spec).program)
    emit({"spec": spec} | description if as_json else catalogue.description_text(description))


@click.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a starter spec to NAME.nam."""
    path = name if name.endswith(".nam") else f"{name}.nam"
    if os.path.lexists(path):
        raise InputError(f"{path} already exists", hint="choose another name")
    write_text(path, Path(__file__).parent.with_name("starter.nam").read_text(encoding="utf-8"))
    emit(f"wrote {path}; next, try `namcheck check {path}`")
