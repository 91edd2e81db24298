"""Forgetting how a discrete value came about, so that the steps of a sweep do not pile up in one term."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ...asm.types import Value
from ...symbolic.generalising import index_of, values_of
from ...symbolic.tables import Table, Written
from ...symbolic.terms import Scalar, Substitution, Term
from ...symbolic.updates import Store
from ...symbolic.values import map_scalars
from .trails import Claim, Place, value_at


def changes(claim: Claim, before: Store, after: Store, slots: Iterable[int]) -> dict[Place, Value]:
    found: dict[Place, Value] = {}
    for slot in (slot for slot in slots if before[slot] is not after[slot]):
        old, new = (claim.signatures[slot].written(store[slot]) for store in (before, after))
        found |= {(slot, key): value for key, value in new.items() if old.get(key, ...) is not value}
    return found


def _selector_for(claim: Claim, value: Scalar, values: tuple[Value, ...]) -> Scalar:
    selector = claim.variables.selector(values, tainted=True)
    if type(selector) is Term:
        claim.define(claim.variables.selectors[selector][0], index_of(value, values))
    return selector


def forgetting(
    claim: Claim, before: Store, after: Store, slots: list[int], allowed: Callable[[int], tuple[Value, ...] | None]
) -> tuple[Store, Substitution]:
    """The state with a selector for each discrete value that the step has given to these functions, also in the
    messages that it has sent, and the way back. `allowed` gives a function's values, where they are declared."""
    back, selectors, written = Substitution({}), dict[Term, Scalar](), dict[Place, Value]()
    for (slot, key), value in changes(claim, before, after, slots).items():
        if type(value) is Term and value is not value_at(before, (slot, key)) and (found := values_of(value)):
            values = allowed(slot) or tuple(sorted(found))
            if found <= set(values):
                written[slot, key] = _selector_for(claim, value, values)
                back.known[written[slot, key]] = value
                if value not in claim.variables.selectors:
                    selectors.setdefault(value, written[slot, key])
    if not written:
        return after, back
    replace, others = Substitution(selectors), changes(claim, before, after, claim.explorer.dynamic)
    written = {place: map_scalars(replace, value) for place, value in others.items()} | written
    store = list(after)
    for slot in {slot for slot, _ in written}:
        new = {key: value for (its, key), value in written.items() if its == slot}
        store[slot] = Written(store[slot], new) if isinstance(store[slot], Table) else new[()]
    return store, back
