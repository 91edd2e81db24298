"""Terms as formulas that a person can read, in the names of the spec."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...asm.types import Value
from ...symbolic.polynomials import difference
from ...symbolic.sympy_backend import printed
from ...symbolic.tables import Key
from ...symbolic.terms import Scalar, Term, subterms
from ...symbolic.updates import Store
from .trails import Claim

_SHORT, _LONGEST = 30, 60  # terms in a formula that is spelt out in full, and in one that is shown at all
_MAX_CHARACTERS = 400


def formulas(
    claim: Claim, weights: Mapping[tuple[int, Key], Term], store: Store, values: dict[str, Scalar]
) -> list[str]:
    """A line for each value. Where they are long, what the state holds is called by its location's name."""

    def label(slot: int, key: Key) -> str:
        signature = claim.signatures[slot]
        return claim.instance.show_location((signature.function.name, signature.arguments(key)))

    values = {title: difference(value, 0) for title, value in values.items()}
    used, names = set(subterms(*values.values())), dict[Term, str]()
    read = [
        (at, time, value)
        for at, time, value in claim.explorer.unknowns.free_locations()
        if used.intersection(_items(value))
    ]
    times = sorted({time for (name, _), time, _ in read if sum(at[0] == name and when != time for at, when, _ in read)})
    for at, time, value in read:
        text = (
            claim.instance.show_location(at)
            + "{}"
            + (f"@{time}" if time in times and sum(it == at for it, _, _ in read) > 1 else "")
        )
        names |= {
            it: text.replace("{}", f"[{n}]" if type(value) is tuple else "") for n, it in enumerate(_items(value))
        }
    names |= {variable: label(*place) for place, variable in weights.items() if variable in used}
    if len(used) > _SHORT * len(values):
        for slot in claim.explorer.dynamic:
            held = claim.signatures[slot].written(store[slot]).items()
            names |= {it: label(slot, key) for key, it in held if type(it) is Term and it in used and _is_deep(it)}
    shown = subterms(*values.values(), opaque=names.__contains__)
    if len(shown) > _LONGEST * len(values) or any(not it.arguments and it not in names for it in shown):
        return []
    lines = [f"{title + ':':<7}{printed(value, names.get)}" for title, value in values.items()]
    return lines if max(map(len, lines)) <= _MAX_CHARACTERS else []


def _items(value: Value) -> Iterator[Value]:
    return iter(value if type(value) is tuple else [value])


def _is_deep(term: Term) -> bool:
    """A value that an activation has made is better shown by that activation's argument."""
    return term.operator in ("+", "*") and any(type(it) is Term and it.arguments for it in term.arguments)
