"""The templates of a survey in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import inf

from ..asm.instance import Instance
from ..asm.types import Type
from ..engines.shapes import ANY, Between, OrUndef, Prefix, Shape, Subset
from ..engines.survey import Survey
from ..engines.templates import WHOLE


def described(survey: Survey) -> Iterator[str]:
    explorer = survey.explorer
    for number, it in enumerate(survey.passes, 1):
        facts = []
        for slot, shapes in it.template.items():
            function = explorer.executor.signatures[slot].function
            words = Counter(_words(shape, function.type, explorer.instance) for shape in shapes.values())
            counted = ", ".join(text if WHOLE in shapes else f"{text} at {count}" for text, count in words.items())
            rest = (
                "" if WHOLE in shapes else " of its locations, and elsewhere " * bool(shapes) + "like its first values"
            )
            facts.append(f"`{function.name}` is {counted}{rest}")
        yield (
            (f"Control state {number}: " if explorer.machine.boundary else "")
            + ("; ".join(facts) or "nothing changes")
            + "."
        )


def _words(shape: Shape, type: Type, instance: Instance) -> str:
    match shape:
        case OrUndef(inner):
            return f"undef or {_words(inner, type, instance)}"
        case Between(low, high) if (low, high) != (-inf, inf):
            return f"at least {low}" if high == inf else f"at most {high}" if low == -inf else f"within {low}..{high}"
        case Subset(possible):
            return f"within {instance.show(possible, type)}"
        case Prefix(shortest, items):
            return f"a list of {shortest} to {len(items)} items"
        case tuple():
            return f"a {type} of {len(shape)} part(s)"
    return "defined" if shape is ANY or isinstance(shape, Between) else instance.show(shape, type)
