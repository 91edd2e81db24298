"""Terms as formulas that a person can read, in the names of the spec."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from ...asm.types import Value
from ...symbolic.polynomials import difference
from ...symbolic.sympy_backend import printed
from ...symbolic.terms import Scalar, Term, subterms
from ...symbolic.updates import Store
from .trails import Claim, Place

_SHORT, _LONGEST = 30, 60  # terms in a formula that is spelt out in full, and in one that is shown at all
_MAX_CHARACTERS = 400


def formulas(claim: Claim, weights: Mapping[Place, Term], store: Store, values: dict[str, Scalar]) -> list[str]:
    """A line for each value. Where they are long, what the state holds is called by its location's name."""
    values = {title: difference(value, 0) for title, value in values.items()}
    used, names = set(subterms(*values.values())), dict[Term, str]()
    read = [it for it in claim.explorer.unknowns.free_locations() if not used.isdisjoint(_items(it[2]))]
    counts = Counter(location for location, _, _ in read)
    for location, time, value in read:
        name, when = claim.instance.show_location(location), f"@{time + 1}" * (counts[location] > 1)
        names |= {it: name + f"[{n}]" * (type(value) is tuple) + when for n, it in enumerate(_items(value))}
    names |= {variable: claim.name(place) for place, variable in weights.items() if variable in used}
    if len(used) > _SHORT * len(values):
        for slot in claim.explorer.dynamic:
            held = claim.signatures[slot].written(store[slot]).items()
            names |= {
                it: claim.name((slot, key)) for key, it in held if type(it) is Term and it in used and _is_deep(it)
            }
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
