"""Phrases that explanations share, kept to a length that can be read."""

from __future__ import annotations

from collections.abc import Iterable

from ..asm.evaluator import Bound
from ..asm.instance import Instance
from ..asm.source import Span
from ..asm.types import Kind, Location, Type, Value

WIDTH = 110
_MAX_ITEMS = 12
_MAX_CHARACTERS = 100


def short(text: str, most: int = _MAX_CHARACTERS) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(span: Span) -> str:
    return f"`{short(span.text)}`"


def after(steps: int) -> str:
    return f"after step {steps}" if steps else "at the start"


def listed(lead: str, items: Iterable[str], most: int = _MAX_ITEMS) -> list[str]:
    """The distinct items after a lead, on as many lines as they need; no line if there are none."""
    shown = list(dict.fromkeys(items))
    if len(shown) > most + 1:
        shown[most:] = [f"and {len(shown) - most:,} more"]
    lines = [lead + item for item in shown[:1]]
    for item in shown[1:]:
        if len(lines[-1]) + len(item) > WIDTH:
            lines[-1:] = [lines[-1] + ",", " " * len(lead) + item]
        else:
            lines[-1] += f", {item}"
    return lines


def equation(instance: Instance, name: str, value: Value, type: Type, sign: str = "=") -> str:
    return f"{name} {sign} {short(instance.show(value, type))}"


def content(instance: Instance, location: Location, value: Value, sign: str = "=") -> str:
    type = instance.machine.definitions[location[0]].type
    return equation(instance, instance.show_location(location), value, type, sign)


def actors(instance: Instance, binders: Iterable[Bound]) -> str:
    """Who did something: units by their names, and other binders with their values."""
    names = [
        instance.show(it.value, it.type) if isinstance(it.type, Kind) else equation(instance, *it) for it in binders
    ]
    return ", ".join(dict.fromkeys(names))
