"""The books: in which locations a machine keeps the sum of a batch's slopes. They are guessed from samples."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction

from ...asm.arithmetic import lowest_terms
from ...asm.instance import Instance
from ...asm.machine import Role
from ...asm.syntax import Assign, Mode, Rule, descendants
from ...asm.types import REAL, Value
from ...symbolic import terms
from ...symbolic.samples import Multiples, Samples
from ...symbolic.tables import Key
from ...symbolic.terms import Scalar, Term, Unsupported, add, divide, multiply
from ...symbolic.updates import Store
from ...symbolic.values import unwrap
from .trails import Claim, Place, value_at


class Books:
    """A booked location is a factor times an unknown, and a weight's slope so far is the sum of its unknowns.

    A factor can be a term, such as the rate, only where a weight has one location.
    """

    def __init__(self, claim: Claim, weights: list[int], samples: Samples) -> None:
        self._claim, self._weights, self._samples = claim, weights, samples
        self.accounts: dict[Place, list[Place]] = {}  # for each weight whose slope may not be 0
        self.entries: dict[int, dict[Key, tuple[Term, Scalar]]] = defaultdict(dict)

    def adopt(self, other: Books) -> None:
        for weight in (weight for weight in other.accounts if weight not in self.accounts):
            self._book(weight, [((slot, key), other.entries[slot][key][1]) for slot, key in other.accounts[weight]])

    def earlier(self, weight: Place) -> list[Term]:
        return [self.entries[slot][key][0] for slot, key in self.accounts.get(weight, ())]

    def value(self, slot: int, key: Key, otherwise: Value) -> Value:
        return multiply(*self.entries[slot][key]) if key in self.entries[slot] else otherwise[key]

    def sides(self, weight: Place, slope: Scalar, store: Store) -> tuple[Scalar, Scalar]:
        """They are equal if the state holds that slope as the books say."""
        places = self.accounts.get(weight, ())
        values, factors = [value_at(store, it) for it in places], [self.entries[it][key][1] for it, key in places]
        if any(unwrap(value)[0] is not True for value in values):
            raise Unsupported("a sum of slopes may be undef")
        return (values[0], slope * factors[0]) if len(places) == 1 else (add(*map(divide, values, factors)), slope)

    def guess(self, slopes: Mapping[Place, Scalar], store: Store) -> None:
        """Most often a sum has the arguments of its weight. It begins at 0, so its function has a first value."""
        claim, signatures = self._claim, self._claim.signatures
        sums = [
            slot
            for slot in claim.written
            if (it := signatures[slot].function).type == REAL and it.body and not it.starts_undef and it.is_listable
            if slot not in self._weights
        ]
        alike = {slot: self._likeliest(slot, sums) for slot in self._weights}
        fits: dict[Hashable, tuple[int, Scalar]] = {}  # one look serves all slopes of one form
        unmatched = {}
        for weight, due in slopes.items():
            form = (weight[0], due.operator, len(due.arguments)) if type(due) is Term else weight
            for slot in () if form in fits else alike[weight[0]]:
                if (factor := self._factor(unwrap(value_at(store, (slot, weight[1])))[1], due, store)) is not None:
                    fits[form] = slot, factor
                    break
            if form in fits:
                self._book(weight, [((fits[form][0], weight[1]), fits[form][1])])
            else:
                unmatched[weight] = due
        if unmatched:
            self._guess_scattered(unmatched, store, sums)

    def _likeliest(self, weight: int, sums: list[int]) -> list[int]:
        """Samples cannot tell a sum from one row's slope, nor from the sum for a weight with the same slope."""
        signatures, operands = self._claim.signatures, _operands(self._claim.instance)

        def unlikeliness(slot: int) -> tuple[bool, bool]:
            name = signatures[slot].function.name
            return name not in operands[signatures[weight].function.name], name not in operands[name]

        return sorted((it for it in sums if signatures[it].key_type == signatures[weight].key_type), key=unlikeliness)

    def _factor(self, kept: Scalar, due: Scalar, store: Store) -> Scalar | None:
        """A fraction, perhaps times a real static such as a rate, and over a whole one such as a batch's size."""
        claim = self._claim
        statics = (store[claim.executor.slots[it.name]] for it in claim.instance.machine.with_role(Role.STATIC))
        free = [it for it in statics if type(it) is Term]
        rates, sizes = ([1, *(it for it in free if it.sort is sort)] for sort in (terms.REAL, terms.INT))
        scales = [divide(rate, size) for size in sizes for rate in rates] if kept is not None else []
        ratios = ((self._samples.ratio(kept, due * scale), scale) for scale in scales)
        return next((multiply(scale, lowest_terms(ratio)) for ratio, scale in ratios if ratio), None)

    def _guess_scattered(self, slopes: Mapping[Place, Scalar], store: Store, slots: list[int]) -> None:
        """For sums with other parameters than the weights, and for groups in which each member keeps its own."""
        multiples, holders = Multiples(self._samples), defaultdict[Term, list[Place]](list)
        for slot, key in self._claim.places(slots):
            if type(value := value_at(store, (slot, key))) is Term and key not in self.entries[slot]:
                holders[value].append((slot, key))
        for value in holders:
            multiples.add(value)

        def take(part: Scalar) -> tuple[Place, Fraction] | None:
            found = ((holders[value].pop(0), 1 / ratio) for ratio, value in multiples.of(part) if holders[value])
            return next(found, None)

        for weight, due in slopes.items():
            found = [take(due)]
            if not found[0] and type(due) is Term and due.operator == "+":
                found = list(map(take, due.arguments))
            self._book(weight, [it for it in found if it])

    def _book(self, weight: Place, parts: list[tuple[Place, Scalar]]) -> None:
        free = [(place, factor) for place, factor in parts if place[1] not in self.entries[place[0]]]
        self.accounts[weight] = [place for place, _ in free]
        for (slot, key), factor in free:
            self.entries[slot][key] = (unknown := terms.variable(terms.REAL)), factor
            self._claim.variables.tainted.add(unknown)


def _operands(instance: Instance) -> dict[str, set[str]]:
    """For each function, those that the right-hand sides of its updates read."""
    found, definitions = defaultdict[str, set[str]](set), instance.machine.definitions.values()
    for node in descendants(*(it.body for it in definitions if isinstance(it.body, Rule))):
        if isinstance(node, Assign):
            parts = (node.value, node.target) if node.mode is Mode.ACCUMULATE else (node.value,)
            found[node.target.name].update(instance.footprints.of(*parts).reads)
    return found
