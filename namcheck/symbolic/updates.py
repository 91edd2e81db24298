"""Applying guarded updates: the new state, and the conditions under which updates clash or are lost."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias

from ..asm.syntax import Mode
from ..asm.types import Domain, Value
from .tables import Key, Signature, Written, entries
from .terms import Formula, add, conjoin, disjoin, ite, negate
from .values import equal, is_concrete, merge, narrowed, unwrap, within

Store: TypeAlias = list[Value]  # a state: for each slot a table, or the value of a function without arguments
Update: TypeAlias = tuple[Key, Value, Formula, Mode]
Updates: TypeAlias = defaultdict[int, list[Update]]


@dataclass
class Faults:
    ill_defined: list[Formula]
    clashes: list[Formula] = field(default_factory=list)
    lost: list[Formula] = field(default_factory=list)


def apply_updates(store: Store, updates: Updates, signatures: list[Signature], faults: Faults) -> Store:
    store = list(store)
    for slot, group in updates.items():
        signature = signatures[slot]
        if not signature.function.parameters and len(group) == 1:  # most updates, and nothing to resolve
            _, value, guard, mode = group[0]
            if guard is True and mode is not Mode.ACCUMULATE:
                store[slot] = value
                continue
        old: Value = store[slot] if signature.function.parameters else {(): store[slot]}
        changes = {key: value for key, value, guard, mode in group if guard is True and mode is not Mode.ACCUMULATE}
        if len(changes) < len(group) or not signature.dense or not _are_plain(changes):
            located = _by_location(group, signature, list(entries(old)))
            changes = {key: _resolve(old, key, its, signature, faults) for key, its in located.items()}
        store[slot] = Written(old, changes) if signature.function.parameters else changes[()]
    return store


def _are_plain(keys: dict[Key, Value]) -> bool:
    kinds = set(map(type, keys))
    if kinds == {tuple}:
        kinds = {type(part) for key in keys for part in key}
    return kinds <= {int} or all(map(is_concrete, keys))


def _by_location(updates: list[Update], signature: Signature, stored: list[Key]) -> dict[Key, list[Update]]:
    """For each key that may change, the updates that may hit it, guarded by their doing so."""
    located: dict[Key, list[Update]] = defaultdict(list)
    keys = {update[0]: None for update in updates}
    if _are_plain(keys) and (signature.dense or all(map(is_concrete, stored))):
        for update in updates:
            located[update[0]].append(update)
        return located
    for key, value, guard, mode in updates:
        aliases = (
            signature.spread(key) if signature.dense else [(equal(key, k), k) for k in keys | dict.fromkeys(stored)]
        )
        for same, other in aliases:
            if same is not False:
                located[other].append((other, value, conjoin(guard, same), mode))
    return located


def _resolve(old: Value, key: Key, updates: list[Update], signature: Signature, faults: Faults) -> Value:
    assigned: Formula = False
    incremented: Formula = False
    current, contributions = None, []
    for _, value, guard, mode in updates:
        if mode is Mode.ACCUMULATE:
            contributions.append((guard, value))
            continue
        if assigned is not False and value is not current:
            faults.clashes.append(conjoin(assigned, guard, negate(equal(current, value))))
        if mode is Mode.INCREMENT:
            faults.lost.append(conjoin(incremented, guard))
            incremented = disjoin(incremented, guard)
        current = value if assigned is False else merge(guard, value, current)
        assigned = guard is True or disjoin(assigned, guard)
    if not contributions:
        return current if assigned is True else merge(assigned, current, old[key])
    defined, start = unwrap(old[key])
    total = add(
        0 if start is None else start, *[v if guard is True else ite(guard, v, 0) for guard, v in contributions]
    )
    contributed = contributions[0][0] is True or disjoin(*[guard for guard, _ in contributions])
    if assigned is not False:
        faults.clashes.append(conjoin(assigned, contributed))
    if isinstance(type := signature.function.type, Domain):
        outside = negate(within(total, type, signature.instance))
        faults.ill_defined.append(conjoin(contributed, negate(assigned), outside))
        total = narrowed(total, signature.instance.extent(type))
    total = total if defined is True else merge(contributed, total, old[key])
    return total if assigned is False else merge(assigned, current, total)


def net_effect(lines: Updates, final: Store, signatures: list[Signature]) -> Updates:
    """What the updates of all the lines of a `seq` amount to, given the state in which it ends."""
    effect: Updates = defaultdict(list)
    for slot, group in lines.items():
        signature = signatures[slot]
        table = final[slot] if signature.function.parameters else {(): final[slot]}
        earlier: list[Key] = []
        for key, updates in _by_location(group, signature, []).items():
            # Keys that may be one location must speak for it only once.
            first = conjoin(*(negate(equal(key, other)) for other in earlier))
            earlier += [] if signature.dense else [key]
            assigned = disjoin(*(guard for _, _, guard, mode in updates if mode is not Mode.ACCUMULATE))
            incremented = disjoin(*(guard for _, _, guard, mode in updates if mode is Mode.INCREMENT))
            net = [
                (table[key], incremented, Mode.INCREMENT),
                (table[key], conjoin(assigned, negate(incremented)), Mode.ASSIGN),
            ]
            net += [
                (v, conjoin(guard, negate(assigned)), mode) for _, v, guard, mode in updates if mode is Mode.ACCUMULATE
            ]
            guarded = ((key, value, conjoin(first, guard), mode) for value, guard, mode in net)
            effect[slot] += [update for update in guarded if update[2] is not False]
    return effect
