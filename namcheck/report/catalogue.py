"""Descriptions of specs, for `list` and `show`. They need no network, and work on modules that cannot run alone."""

from __future__ import annotations

import itertools
from typing import Any

from ..asm.machine import BUILT_IN
from ..asm.source import Source
from ..language.modules import Program, read_source, shipped_specs
from ..language.parse_declarations import Declaration


def summary(source: Source) -> str:
    """The first paragraph of the comment that opens a file."""
    comments = itertools.takewhile(lambda line: line.startswith("#") and line.strip("# "), source.text.split("\n"))
    return " ".join(line.lstrip("# ") for line in comments)


def listing() -> dict[str, str]:
    return {name: summary(read_source(path)) for name, path in shipped_specs().items()}


def description(program: Program) -> dict[str, Any]:
    declared = [cases[-1] for cases in program.named.values()]
    stated = program.stated_properties().values()
    properties = dict.fromkeys(BUILT_IN, "built in")
    properties |= {it.name: f"{it.word}: {it.claim.text}" for it in stated}
    properties |= {name: f"asserted at {span.place}" for name, span in program.assertions.items()}
    settings = [it for it in declared if it.word == "static" and not it.span.source.path.endswith("topology.nam")]
    return {
        "file": program.root.path,
        "summary": summary(program.root),
        "properties": properties,
        "admits": {it.name: it.conditions[0].span.text for it in declared if it.word == "admit"},
        "settings": {it.name: _header(it) for it in settings},
        "networks": {it.name: _header(it).removesuffix(" =") for it in declared if it.word == "network"},
    }


def _header(declaration: Declaration) -> str:
    """The declaration's first line from its name on."""
    return " ".join(declaration.span.source.text[declaration.span.start :].partition("\n")[0].split())


def description_text(description: dict[str, Any]) -> str:
    width = max(map(len, description["properties"]))
    sections = {
        "properties": [f"{name:<{width}}  {claim}" for name, claim in description["properties"].items()],
        "settings, for --set": list(description["settings"].values()),
        "networks, for --network": list(description["networks"].values()),
        "what a network must meet": [f"{name}: {condition}" for name, condition in description["admits"].items()],
    }
    blocks = ["\n  ".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join(["\n".join(filter(None, [description["file"], description["summary"]])), *blocks])
