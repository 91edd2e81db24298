"""Updates that stand for one update for all values of their variables: the next state, clashes and lost updates."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..asm.syntax import Mode
from ..asm.types import Value
from ..symbolic.terms import Formula, Scalar, Substitution, Term, conjoin, disjoin, equals, negate
from ..symbolic.updates import Update
from .logic import Vocabulary, copies, ever, exists, unify
from .values import equal, merge, substituted, variables_of


class Table:
    """A function in one state."""

    def __init__(self, lookup: Callable[[Value], Value]) -> None:
        self._lookup = lookup
        self._known: dict[Value, Value] = {}

    def __getitem__(self, key: Value) -> Value:
        if key not in self._known:
            self._known[key] = self._lookup(key)
        return self._known[key]


def flat(key: Value) -> list[Scalar]:
    return [scalar for part in key for scalar in flat(part)] if isinstance(key, tuple) else [key]


class Family(NamedTuple):
    variables: list[Term]
    key: list[Scalar]
    value: Value
    guard: Formula
    mode: Mode

    @staticmethod
    def of(update: Update) -> Family:
        key, value, guard, mode = update
        return Family(list(dict.fromkeys(variables_of((key, guard, value)))), flat(key), value, guard, mode)

    def at(self, key: list[Scalar]) -> tuple[Substitution, Family]:
        """Those of its updates that hit the key, with new variables."""
        renaming = copies(self.variables)
        rename = Substitution(renaming)
        solve, remaining, rest = unify(renaming.values(), map(rename, self.key), key)
        both = Substitution({it: solve(copy) for it, copy in renaming.items()})
        return both, Family(remaining, key, substituted(both, self.value), conjoin(both(self.guard), rest), self.mode)


def value_after(old: Value, families: list[Family], key: list[Scalar], total: Value, vocabulary: Vocabulary) -> Value:
    """In a step that is taken, all updates of a location agree, so any one of them gives its value."""
    value = old
    for family in families:
        variables, _, new, hit, mode = family.at(key)[1]
        if mode is not Mode.ACCUMULATE and not set(variables).isdisjoint(variables_of(new)):
            writer = vocabulary.witnesses("writer", variables, hit)
            value = merge(writer(hit), substituted(writer, new), value)
        else:
            value = merge(exists(variables, hit), total if mode is Mode.ACCUMULATE else new, value)
    return value


def conflicts(families: list[Family]) -> Iterator[tuple[Formula, Formula]]:
    """For each two updates of one function, when they clash and when one is lost."""
    for first, second in itertools.combinations_with_replacement(families, 2):
        renamed, rival = second.at(first.key)
        distinct = first is not second or disjoin(*(negate(equals(it, renamed(it))) for it in first.variables))
        both, modes = conjoin(first.guard, rival.guard, distinct), {first.mode, second.mode}
        if both is not False and modes != {Mode.ACCUMULATE}:
            differ = Mode.ACCUMULATE in modes or negate(equal(first.value, rival.value))
            yield ever(conjoin(both, differ)), modes == {Mode.INCREMENT} and ever(both)
