"""Writing the certificate for what a check has proved."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..asm.files import write_text
from ..asm.source import InputError
from ..engines.findings import IsOpen, Job, Obstacle, Stage, needs_algebra
from ..engines.workers import run_alone
from ..language.modules import SHIPPED
from ..spec import Setup
from .files import certificate_files
from .obligations import NotDerived
from .recipe import ACCOUNT_FILE, RECIPE_FILE, Recipe, digest


def check_folder(folder: Path) -> None:
    """A certificate replaces an older one, and nothing else."""
    if folder.exists() and not (folder.is_dir() and ((folder / RECIPE_FILE).is_file() or not _own_files(folder))):
        raise InputError(f"{folder} holds files that a certificate would replace", hint="name a new folder")


def write_certificate(folder: Path, setup: Setup, job: Job, proof: tuple[Stage, ...], deadline: float) -> str:
    """Returns what to tell the user."""
    left_out = ", ".join(goal.property for goal in job.goals if needs_algebra(job, goal))
    caveat = f"; a certificate cannot hold a proof of {left_out}" if left_out else ""
    if not proof:
        return f"nothing was proved for all runs, so no certificate was written to {folder}{caveat}"
    spec, scope = setup.spec, setup.scope("the reals")
    root = Path(spec.program.root.path).resolve()
    if root.is_relative_to(SHIPPED.resolve()):
        place = named = root.relative_to(SHIPPED.resolve()).with_suffix("").as_posix()
    else:
        place, named = "./" + Path(os.path.relpath(root, folder.resolve())).as_posix(), spec.name
    recipe = Recipe(place, named, digest(spec), setup.network, job.instance.settings, setup.all_networks, proof)
    problem = "time ran out"
    for folded in (False, True):
        for answer in run_alone(partial(derived_files, replace(recipe, folded=folded), scope), job, deadline):
            if isinstance(answer, Obstacle):
                problem = answer.reason
            else:
                _replace_files(folder, answer)
                return f"{folder} holds the certificate, with {len(answer) - 2} obligation(s){caveat}"
    return f"no certificate was written to {folder}: {problem}"


def derived_files(recipe: Recipe, scope: dict[str, Any], job: Job, _: IsOpen) -> Iterator[dict[str, str] | Obstacle]:
    try:
        yield certificate_files(job, recipe, scope)
    except NotDerived as error:
        yield Obstacle(None, str(error))


def _own_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.suffix == ".smt2" or path.name in (ACCOUNT_FILE, RECIPE_FILE)]


def _replace_files(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Of the older files, only those go that the older account lists.
        listed = (folder / ACCOUNT_FILE).read_text(encoding="utf-8") if (folder / ACCOUNT_FILE).is_file() else ""
        for path in _own_files(folder):
            if f"({path.name})" in listed and path.name not in files:
                path.unlink()
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"cannot write to {folder}: {error}") from None
    for name, text in files.items():
        write_text(folder / name, text)
