"""The spec and the network that a trace or a log names."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..asm.source import InputError, Source
from ..language.modules import find_spec
from ..language.parse_declarations import parse_module
from ..spec import Spec
from .files import Log, Trace


def named_spec(run: Trace | Log) -> Spec:
    """Looked for from the current folder, and then beside the file."""
    if not (name := run.about.get("spec")):
        raise InputError(f"{run.name} does not say which spec it follows", hint="name one with --spec")
    for candidate in (name, *(str(Path(run.name).parent / it) for it in (name, Path(name).name))):
        try:
            path = find_spec(candidate)
        except InputError:
            continue
        if path.is_file():
            return Spec.read(candidate)
    raise InputError(f"{run.name} was made from `{name}`, which is not here", hint="name the spec with --spec")


def with_network(spec: Spec, run: Trace | Log) -> tuple[Spec, str | None]:
    """The spec, and a call of the run's network. One that --all-networks found is a declaration, which is added."""
    text = run.about.get("network") or None
    if not text:
        return spec, None
    if not text.startswith("network "):
        name = text.partition("(")[0].strip()
        if name.isidentifier() and ("network", name) not in spec.program.named:
            hint = "declare it there, or choose another with --network"
            raise InputError(f"{run.name} is on the network `{name}`, which {spec.name} does not declare", hint=hint)
        return spec, text
    declarations = parse_module(Source(f"the network of {run.name}", text + "\n"))
    if [declaration.word for declaration in declarations] != ["network"]:
        raise InputError(f"the network of {run.name} must be one `network` declaration")
    name = declarations[0].name
    program = replace(spec.program, named=spec.program.named | {("network", name): declarations})
    return Spec(spec.name, program), name
