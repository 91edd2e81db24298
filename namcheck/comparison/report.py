"""What a comparison is about, and its report."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import Any

from ..asm.instance import show_number
from ..asm.machine import Role
from ..report.reports import Report
from ..report.wording import short
from .product import Product
from .relation import TRUE
from .sides import A, B

_WIDTH = 354


class Comparison(Report):
    def text(self, colour: bool = False) -> str:
        heading, gap, rest = super().text(colour).partition("\n\n")
        scope = self.scope
        details = {
            "observing": "; ".join(scope["observe"]),
            "when": scope["when"],
            "within": scope.get("tolerance"),
            "inputs": scope.get("inputs"),
        }
        lines = (textwrap.shorten(f"{label}: {it}", _WIDTH, placeholder=" …") for label, it in details.items() if it)
        return heading + "".join(f"\n  {line}" for line in lines) + gap + rest


def scope_of(product: Product) -> dict[str, Any]:
    """A name has a letter unless what is said of it holds of both sides."""
    question, relation = product.question, product.relation
    own = {letter: side.setup.scope("the reals") for letter, side in product.sides.items()}
    fixed, free = {}, []
    for letter, other in ((A, B), (B, A)):
        for name, value in own[letter]["fixed"].items():
            fixed[name if own[other]["fixed"].get(name) == value else f"{letter}.{name}"] = value
        for entry in own[letter]["free"]:
            if (name := entry.split()[0]) in product.sides[letter].definitions:
                free.append(entry if name in product.pairing.paired else f"{letter}.{entry}")
    assumed = [
        text if text in own[other]["assumptions"] else f"{text} (in {letter})"
        for letter, other in ((A, B), (B, A))
        for text in own[letter]["assumptions"]
    ]
    ready = dict.fromkeys(it.span.text for it in relation.ready.values() if it is not TRUE)
    scope = own[B] | own[A] | {"fixed": fixed, "free": list(dict.fromkeys(free))}
    scope |= {"assumptions": [*dict.fromkeys(assumed), *question.assume], "observe": relation.texts}
    scope |= {letter: side.setup.spec.name for letter, side in product.sides.items()}
    scope["when"] = (question.when or " and ".join(ready)) if product.is_occasional else "in every state"
    if relation.tolerance_applies:
        scope["tolerance"] = show_number(question.tolerance)
    if question.hold_inputs and product.both_ready is not TRUE:
        scope["inputs"] = "held until both sides are ready"
    return scope


def notes_on(product: Product) -> Iterator[str]:
    pairing = product.pairing
    for name in pairing.common:
        if name not in pairing.apart and (reason := pairing.why_unpaired(name)):
            yield f"a.{name} and b.{name} are not paired, as {reason}; relate them with --assume"
    if not product.question.observe:
        yield from _left_out(product)
    defaults = [call.span.text for it in (pairing.a, pairing.b) if (call := it.instance.machine.default_network)]
    if len(set(defaults)) > 1 and defaults[0] == product.instance.network:
        yield f"this is on the default network of a; for that of b, give --network '{defaults[1]}'"
    if product.question.tolerance and not product.relation.tolerance_applies:
        yield "the tolerance has no effect: nothing observed is an `==` between numbers of the two sides"


def _left_out(product: Product) -> Iterator[str]:
    """State that one side has renamed or derives would go unnoticed. What only one side adds is its own affair."""
    ours, theirs = (
        [it.name for it in side.instance.machine.with_role(Role.CONTROLLED) if it.name not in product.relation.texts]
        for side in product.sides.values()
    )
    if (ours and theirs) or not {*ours, *theirs}.isdisjoint(product.pairing.common):
        names = [*(f"{A}.{it}" for it in ours), *(f"{B}.{it}" for it in theirs)]
        yield f"not compared, as the other side controls nothing of that name: {short(', '.join(names))}; see --observe"
