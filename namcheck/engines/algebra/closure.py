"""A proof for runs of any length: patterns that cover every state between passes, and the obligations of their passes.

A pattern's locations are worked out as they are read, and only those are compared. So what a pass overwrites
without reading it, such as the messages of an earlier pass, costs nothing.
"""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import reduce

from ...asm.types import Value
from ...symbolic.generalising import Generaliser, Match
from ...symbolic.tables import Key, Table
from ...symbolic.terms import Unsupported, conjoin
from ..paths import Path
from .trails import Claim, Leg, Obligation, Trail, value_at

_MAX_PATTERNS, _MAX_ROUNDS = 500, 24


class _Pattern:
    def __init__(self, trail: Trail, rounds: int) -> None:
        self.trail, self.rounds = trail, rounds
        self.legs: list[Leg] | None = None


class _Entry:
    """A trail that ends in a pattern, and how far the two have been compared."""

    def __init__(self, claim: Claim, pattern: _Pattern, trail: Trail) -> None:
        self.pattern, self.trail, self.match = pattern, trail, Match(claim.variables)
        self.exempt, self.obligations = claim.entering(pattern.trail, trail, self.match)
        self.compared: dict[int, int] = {}

    def compare(self, slots: list[int]) -> bool:
        """Returns whether there was anything new."""
        before = dict(self.compared)
        for slot in slots:
            held, table = self.pattern.trail.path.store[slot], self.trail.path.store[slot]
            if not isinstance(held, Table):
                held, table = {(): held}, {(): table}
            if len(held) > (start := self.compared.get(slot, 0)):
                exempt, self.compared[slot] = self.exempt.get(slot, ()), len(held)
                for key, value in list(itertools.islice(held.items(), start, None)):
                    if key not in exempt:
                        self.match.add(value, table[key])
        return before != self.compared


class Closure:
    def __init__(self, claim: Claim) -> None:
        self.claim, first = claim, claim.explorer.start()
        self.guard = conjoin(first.guard, claim.executor.holds(claim.instance.machine.assumptions, first.store))
        self.first = claim.begin(first)
        self.slots = claim.written
        self.patterns: dict[Hashable, _Pattern] = {}
        self.entries: dict[Trail, _Entry] = {}
        self.time = 1  # each pass has times of its own, so that its inputs are new variables

    def obligations(self) -> Iterator[Obligation]:
        """Working one out may read more of a pattern, which must then be compared too."""
        done: set[Obligation] = set()
        while True:
            while self._grow():
                pass
            due = [it for leg in self._legs() for it in leg.obligations]
            due += [it for trail in self._ends() for it in self.entries[trail].obligations]
            if done.issuperset(due):
                return
            yield from (it for it in due if it not in done)
            done.update(due)

    def start_again(self) -> bool:
        """From the first pattern as it has grown, if that can help.

        The others may have lost their form on the way: a message w * s does not look like one while w is 1.
        """
        key, first = next(iter(self.patterns.items()))
        if not first.rounds or len(self.patterns) == 1:
            return False
        self.patterns, self.entries = {key: _Pattern(first.trail, 0)}, {}
        return True

    def _legs(self) -> list[Leg]:
        return [leg for pattern in self.patterns.values() for leg in pattern.legs or ()]

    def _ends(self) -> list[Trail]:
        return [self.first, *(end for leg in self._legs() for end in leg.ends)]

    def _grow(self) -> bool:
        """Returns whether anything has changed."""
        self.entries = {trail: self.entries[trail] for trail in self._ends() if trail in self.entries}
        changed = [self._enter(trail) for trail in self._ends()]
        unexplored = [(key, pattern) for key, pattern in self.patterns.items() if pattern.legs is None]
        for key, pattern in unexplored[:1]:
            pattern.legs = []
            for leg in self.claim.legs(replace(pattern.trail, time=self.time)):
                pattern.legs.append(leg)
                self.time = max(
                    [self.time, *(it.steps + 1 for it in leg.obligations), *(it.time + 1 for it in leg.ends)]
                )
                for end in leg.ends:
                    self._enter(end, leg.ends)
                if self.patterns[key] is not pattern:
                    break
        return any(changed) or bool(unexplored)

    def _enter(self, trail: Trail, siblings: Iterable[Trail] = ()) -> bool:
        key = self.claim.key(trail)
        if key not in self.patterns:
            if len(self.patterns) >= _MAX_PATTERNS:
                raise Unsupported(f"there are more than {_MAX_PATTERNS} control states between passes")
            self.patterns[key] = _Pattern(self._pattern(trail, trail), 0)
        pattern = self.patterns[key]
        if trail not in self.entries or self.entries[trail].pattern is not pattern:
            self.entries[trail] = _Entry(self.claim, pattern, trail)
        changed = self.entries[trail].compare(self.slots)
        if self.entries[trail].match.settle():
            return changed
        if pattern.rounds >= _MAX_ROUNDS:
            raise Unsupported("no pattern was found that covers the states between passes")
        # A pass can end in as many ways as there are neurons, and each way may show another to vary.
        trails = [trail, *(it for it in siblings if it is not trail and self.claim.key(it) == key)]
        self.patterns[key] = _Pattern(reduce(self._pattern, trails, pattern.trail), pattern.rounds + 1)
        return True

    def _pattern(self, old: Trail, new: Trail) -> Trail:
        """Only a guess: `_enter` checks that it covers them."""
        generalise = Generaliser(self.claim.variables)

        def join(slot: int, key: Key, value: Value) -> Value:
            return generalise(value, value_at(new.path.store, (slot, key)))

        notes = self.claim.joined(old, new, generalise)
        trail = self.claim.as_pattern(
            Trail(Path(self.guard, self.claim.mapped(old.path.store, self.slots, join)), 0, notes)
        )
        # Tables of its own, whose keys show what has been read.
        store = self.claim.mapped(trail.path.store, self.slots, lambda slot, key, value: value)
        return replace(trail, path=replace(trail.path, store=store))
