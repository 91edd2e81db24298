"""Rechecking certificates: that they are those of the spec as it is now, and that cvc5 refutes every obligation."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ..admission import check_admitted
from ..asm.extras import needing
from ..asm.files import read_text
from ..asm.source import InputError
from ..asm.verdicts import Result, Verdict
from ..engines.findings import IsOpen, Job, Obstacle, job_for
from ..engines.workers import run_alone
from ..spec import Setup, Spec
from .files import certified
from .recipe import MAX_BYTES, RECIPE_FILE, Recipe, digest
from .write import derived_files

METHOD = "cvc5"
# No one way of instantiating quantifiers, or of handling products, suits all obligations. Each gets some seconds.
Attempts = tuple[tuple[dict[str, str], int], ...]
_QUANTIFIED: Attempts = (
    ({}, 1),
    ({"enum-inst": "true"}, 3),
    ({"finite-model-find": "true"}, 5),
    ({"mbqi": "true"}, 5),
    ({"enum-inst": "true"}, 600),
)
_GROUND: Attempts = (({}, 1), ({"nl-cov": "true"}, 10), ({"nl-ext-tplanes": "true"}, 600))


class _Fails(Exception):
    pass


def find_certificates(path: Path) -> list[Path]:
    """Their folders. One that has obligations but has lost its recipe counts too."""
    with needing("recheck", "rechecking"):
        import cvc5  # noqa: F401
    files = (
        [*path.rglob(RECIPE_FILE), *path.rglob("*.smt2")]
        if path.is_dir()
        else [path] * (path.name == RECIPE_FILE and path.exists())
    )
    if not files:
        raise InputError(f"there is no certificate in {path}", hint="`namcheck check --certificate DIR` writes one")
    return sorted({file.parent for file in files})


def recheck_folder(folder: Path, deadline: float, progress: Callable[[str], None]) -> list[Result]:
    started = time.monotonic()
    try:
        names = _recheck(folder, deadline, progress)
    except (_Fails, InputError) as error:
        return [Result(str(folder), Verdict.UNKNOWN, reason=f"the certificate is refused: {error}")]
    seconds = round(time.monotonic() - started, 3)
    return [Result(f"{folder}: {name}", Verdict.PROVED, METHOD, seconds) for name in names]


def _recheck(folder: Path, deadline: float, progress: Callable[[str], None]) -> list[str]:
    recipe = Recipe.read(folder / RECIPE_FILE)
    beside = folder / recipe.spec
    spec = Spec.read((beside if beside.is_file() else recipe.named) if recipe.spec.startswith("./") else recipe.spec)
    if digest(spec) != recipe.digest:
        raise _Fails(f"the spec {recipe.named} has changed since it was written")
    setup = Setup(spec, recipe.network, recipe.settings, recipe.all_networks)
    check_admitted(setup.instance)
    job = job_for(setup, [name for name, it in setup.instance.machine.properties.items() if it.form != "lemma"])
    due = next(
        run_alone(partial(derived_files, recipe, setup.scope("the reals")), job, deadline),
        Obstacle(None, "time ran out"),
    )
    if isinstance(due, Obstacle):
        raise _Fails(due.reason)
    _compare(folder, due)
    pending = {name: text for name, text in due.items() if name.endswith(".smt2")}
    for answer in run_alone(partial(_refute, dict(pending)), job, deadline):
        if isinstance(answer, Obstacle):
            raise _Fails(answer.reason)
        del pending[answer]
        progress(f"{folder}: {len(pending)} obligation(s) to go")
    if pending:
        raise _Fails(f"time ran out before cvc5 had refuted {next(iter(pending))}")
    machine = setup.instance.machine
    if not (names := certified(machine, recipe)):
        raise _Fails("it settles no property")
    return [f"{name} is never reached" if machine.properties[name].form == "reachable" else name for name in names]


def _compare(folder: Path, due: dict[str, str]) -> None:
    for name in sorted({path.name for path in folder.glob("*.smt2")} - due.keys()):
        raise _Fails(f"{name} is not an obligation of this proof")
    for name, text in sorted(due.items(), key=lambda item: not item[0].endswith(".smt2")):
        try:
            found = read_text(folder / name, 4 * len(text) + MAX_BYTES)
        except InputError as error:
            raise _Fails(f"{name} is missing, or cannot be read ({error.message})") from None
        if found != text:
            pairs = zip(f"{found}\n".split("\n"), f"{text}\n".split("\n"), strict=False)
            line = next((number for number, (a, b) in enumerate(pairs, 1) if a != b), text.count("\n"))
            raise _Fails(
                f"{name} is empty" if not found.strip() else f"{name} differs at line {line} from what the spec gives"
            )


def _refute(scripts: dict[str, str], _job: Job, _: IsOpen) -> Iterator[str | Obstacle]:
    for name, script in scripts.items():
        attempts = _QUANTIFIED if "(declare-sort" in script else _GROUND
        answers = (_ask_cvc5(script, options, seconds) for options, seconds in attempts)
        answer = next((it for it in answers if it in ("sat", "unsat")), "unknown")
        yield name if answer == "unsat" else Obstacle(None, f"cvc5 answers `{answer}` to {name}")


def _ask_cvc5(script: str, options: dict[str, str], seconds: int) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in (options | {"tlimit-per": str(seconds * 1000)}).items():
        solver.setOption(option, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(solver, parser.getSymbolManager())
    return answer.strip()
