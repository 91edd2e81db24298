"""Gradients. The weights at the start of a batch are variables, and the reference is the derivative of its loss.

A batch can be of any length. So in a proof, the slopes of the losses so far are unknowns, and the books say in which
locations the machine keeps them. The books are guessed from samples; that every pass keeps them is an obligation.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from ...asm.machine import Gradient, Role
from ...asm.run import Evidence
from ...asm.slopes import WrongChange
from ...asm.types import REAL, Value
from ...symbolic import terms
from ...symbolic.derivatives import differentiate
from ...symbolic.generalising import Generaliser, Match
from ...symbolic.samples import Multiples, Samples
from ...symbolic.sweeping import Sweeper
from ...symbolic.tables import Key, Source, Table
from ...symbolic.terms import (
    Formula,
    Scalar,
    Term,
    Unsupported,
    add,
    as_atom,
    conjoin,
    conjuncts,
    disjoin,
    equals,
    ite,
    negate,
)
from ...symbolic.updates import Store
from ...symbolic.values import map_scalars, unwrap
from ...symbolic.vanishing import real_solutions
from ..findings import Job
from ..paths import Path
from .formulas import formulas
from .trails import Claim, Doubt, Obligation, Trail

Place = tuple[int, Key]  # a location, by its slot


class Batch(NamedTuple):
    """`loss` is what has been counted, beyond that whose slopes are in the books if it is `booked`."""

    weights: Weights
    loss: Scalar = 0
    booked: bool = False


class Weights(dict[Place, Term]):
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]


class Account(NamedTuple):
    """The locations, each divided by its factor, add up to a weight's slope. A lone one may have a term for a factor."""

    places: list[Place]
    factors: list[Scalar]


def _at(store: Store, place: Place) -> Value:
    held = store[place[0]]
    return held[place[1]] if isinstance(held, Table) else held


class GradientClaim(Claim):
    method = "differentiation"

    def __init__(self, job: Job, gradient: Gradient, exact: bool) -> None:
        super().__init__(job, gradient, exact, gradient.changes)
        self.gradient, self.samples = gradient, Samples()
        self.slots = [self.executor.slots[name] for name in gradient.changes]
        self.weights = self._new_weights()
        self.books: dict[Place, Account] = {}
        self.booked: dict[int, dict[Key, tuple[Term, Scalar]]] = {}  # each location's unknown and factor
        self._derivatives: dict[Scalar, tuple[dict[Term, Scalar], set[Term]]] = {}

    def _new_weights(self) -> Weights:
        signatures = [(slot, self.signatures[slot]) for slot in self.slots]
        places = ((slot, it.key(at)) for slot, it in signatures for at in self.instance.arguments(it.function.name))
        weights = Weights((place, terms.variable(terms.REAL)) for place in places)
        self.variables.fixed.update(weights.values())
        self.variables.tainted.update(weights.values())
        return weights

    def begin(self, first: Path) -> Trail:
        given = (place for place in self.weights if self.signatures[place[0]].function.body)
        if any(unwrap(_at(first.store, place))[0] is not True for place in given):
            raise Unsupported("a weight starts as undef, so it has no slope; give it a first value")
        return self._new_batch(Trail(first, 0))

    def _new_batch(self, trail: Trail) -> Trail:
        store, weights = trail.path.store, self._new_weights() if self.exact else self.weights
        if self.exact:
            for place, variable in weights.items():
                self.define(variable, unwrap(_at(store, place))[1])
            store = list(store)
        else:  # the variables now stand for the new weights, on which nothing depends yet
            store = self._renamed(store, self.variables.tainted.__contains__, tainted=False)
        for slot in self.slots:
            table = Source(self.signatures[slot], lambda key, slot=slot: weights[slot, key])  # type: ignore[misc]
            store[slot] = table if table.signature.function.parameters else table[()]
        return Trail(replace(trail.path, store=store), trail.time, Batch(weights))

    def _renamed(self, store: Store, is_renamed: Callable[[Term], bool], tainted: bool) -> Store:
        rename = self.variables.renaming(is_renamed, tainted)
        return self.mapped(store, self.explorer.dynamic, lambda slot, key, value: map_scalars(rename, value))

    def stepped(self, state: Trail, after: Path, obligations: list[Obligation]) -> Iterator[tuple[Trail, bool]]:
        batch, store, steps = state.notes, state.path.store, state.time + 1
        (counts, bad_when), (ends, bad_until) = (
            self.executor.evaluate(it, store) for it in (self.gradient.when, self.gradient.until)
        )
        loss, bad_loss = self.executor.evaluate(self.gradient.loss, store) if counts is not False else (0, False)
        if (fault := conjoin(after.guard, disjoin(bad_when, bad_until, conjoin(counts, bad_loss)))) is not False:
            obligations.append(Obligation(steps, lambda: [Doubt(fault, "the property may be ill defined")]))
        batch = batch._replace(loss=batch.loss + ite(counts, loss, 0)) if counts is not False else batch
        for is_end, condition in ((True, ends), (False, negate(ends))):
            if (guard := conjoin(after.guard, condition)) is False:
                continue
            known = dict(map(as_atom, conjuncts(condition)))
            path = replace(
                after,
                guard=guard,
                store=self.explorer.substitute(after.store, known, self.explorer.dynamic) if known else after.store,
            )
            if is_end:
                obligations.append(Obligation(steps, partial(self._wrong_changes, batch, store, path)))
            yield self._new_batch(Trail(path, steps)) if is_end else Trail(path, steps, batch), is_end

    def is_urgent(self, opening: Trail) -> bool:
        return self.executor.evaluate(self.gradient.when, opening.path.store)[0] is not False

    def _slopes(self, batch: Batch) -> tuple[Callable[[Place], Scalar], set[Term]]:
        """Of the batch's whole loss, and the terms of the forward passes."""
        if batch.loss not in self._derivatives:
            self._derivatives[batch.loss] = differentiate(batch.loss, self.variables.tainted)
        (slopes, common), weights = self._derivatives[batch.loss], batch.weights
        if not self.variables.fixed.issuperset(slopes):
            raise Unsupported("the loss depends on the weights through a value that differs from pass to pass")

        def slope(place: Place) -> Scalar:
            earlier = self.books[place].places if batch.booked and place in self.books else ()
            return add(*[self.booked[slot][key][0] for slot, key in earlier], slopes.get(weights[place], 0))

        return slope, common

    def _wrong_changes(self, batch: Batch, last: Store, after: Path) -> Iterator[Doubt]:
        slope, common = self._slopes(batch)
        sweeper = Sweeper(after.guard, common, self.samples)

        def change(place: Place) -> tuple[Scalar, Scalar, Formula]:
            """The new weight, the change that is due, and when either is ill defined."""
            signature, (defined, new) = self.signatures[place[0]], unwrap(_at(after.store, place))
            due, fault = self.executor.call(
                self.gradient.changes[signature.function.name], last, *signature.arguments(place[1]), slope(place)
            )
            due_defined, due = unwrap(due)
            is_plain = fault is False and defined is True and due_defined is True
            return (
                0 if new is None else new,
                0 if due is None else due,
                not is_plain and disjoin(fault, negate(defined), negate(due_defined)),
            )

        def details(evidence: Evidence) -> list[str]:
            if not isinstance(evidence, WrongChange):
                return []
            name, arguments = evidence.locations[0]
            place = (slot := self.executor.slots[name]), self.signatures[slot].key(arguments)
            new, due, _ = change(place)
            return formulas(self, batch.weights, last, {"found": new - batch.weights[place], "due": due})

        for place, old in reversed(batch.weights.items()):  # those nearest the output are the simplest
            new, due, fault = change(place)
            if fault is not False:
                yield Doubt(conjoin(after.guard, fault), f"the change of {self._name(place)} may be ill defined")
            if not sweeper.are_equal(new, add(old, due)):
                wrong = conjoin(after.guard, negate(equals(new - old, due)))
                yield Doubt(wrong, f"the change of {self._name(place)} was not shown to be that due", details=details)

    def _name(self, place: Place) -> str:
        signature = self.signatures[place[0]]
        return self.instance.show_location((signature.function.name, signature.arguments(place[1])))

    def joined(self, old: Trail, new: Trail, generalise: Generaliser) -> Batch:
        if not (old.notes.booked or new.notes.booked):
            loss = generalise(old.notes.loss, new.notes.loss)
            if loss is old.notes.loss or self.variables.fixed.issuperset(
                it for it in terms.subterms(loss) if it in self.variables.tainted
            ):
                return Batch(self.weights, loss)
        if not self.books:
            self._guess_books(new if type(new.notes.loss) is Term else old)
        return Batch(self.weights, booked=True)

    def as_pattern(self, trail: Trail) -> Trail:
        if not trail.notes.booked:
            return trail
        # The unknowns of the books take new values here, so nothing else may mention them.
        store = self._renamed(trail.path.store, self._unknowns.__contains__, tainted=True)
        for slot, booked in self.booked.items():
            table = Source(self.signatures[slot], partial(_booked_value, booked, store[slot]))
            store[slot] = table if table.signature.function.parameters else table[()]
        return replace(trail, path=replace(trail.path, store=store))

    @cached_property
    def _unknowns(self) -> set[Term]:
        return {unknown for booked in self.booked.values() for unknown, _ in booked.values()}

    def entering(
        self, pattern: Trail, trail: Trail, match: Match
    ) -> tuple[dict[int, Container[Key]], list[Obligation]]:
        if pattern.notes.booked:
            return dict(self.booked), [Obligation(trail.time, partial(self._unkept_books, trail))]
        match.add((False, pattern.notes.loss), (trail.notes.booked, trail.notes.loss))
        return {}, []

    def _unkept_books(self, trail: Trail) -> Iterator[Doubt]:
        (slope, common), store = self._slopes(trail.notes), trail.path.store
        sweeper = Sweeper(trail.path.guard, common, self.samples)
        for place in reversed(self.weights):
            places, factors = self.books.get(place, ((), ()))
            values = [_at(store, it) for it in places]
            if any(unwrap(value)[0] is not True for value in values):
                raise Unsupported("a sum of slopes may be undef")
            kept, due = (
                (values[0], slope(place) * factors[0])
                if len(places) == 1
                else (add(*map(terms.divide, values, factors)), slope(place))
            )
            if not sweeper.are_equal(kept, due):
                reason = f"no location was shown to hold the sum of a batch's slopes for {self._name(place)}"
                yield Doubt(conjoin(trail.path.guard, negate(equals(kept, due))), reason)

    def _guess_books(self, trail: Trail) -> None:
        """A sum begins at 0, so it is kept in a function that has a first value."""
        slope, store, written = self._slopes(trail.notes)[0], trail.path.store, self.instance.footprints.of_run().writes
        if (solved := real_solutions(trail.path.guard)).known:  # the samples know nothing of what is assumed
            store = self.mapped(store, self.explorer.dynamic, lambda slot, key, value: map_scalars(solved, value))
            slope = partial(lambda unsolved, place: solved(unsolved(place)), slope)
        functions = [(slot, self.signatures[slot].function) for slot in self.explorer.dynamic if slot not in self.slots]
        sums = {
            slot: [parameter.type for parameter in it.parameters]
            for slot, it in functions
            if it.type == REAL and it.name in written and it.body and not it.starts_undef and it.is_listable
        }
        scales, unmatched = self._scales(store), []
        alike = {
            slot: [it for it in sums if sums[it] == [p.type for p in self.signatures[slot].function.parameters]]
            for slot in self.slots
        }
        fits: dict[Hashable, tuple[int, Scalar]] = {}  # one look serves all slopes of one form
        for place in self.weights:
            if type(due := slope(place)) is Term or due != 0:
                form = (place[0], due.operator, len(due.arguments)) if type(due) is Term else place
                for slot in () if form in fits else alike[place[0]]:
                    if (factor := self._factor(unwrap(_at(store, (slot, place[1])))[1], due, scales)) is not None:
                        fits[form] = slot, factor
                if form in fits:
                    self._book(place, [(fits[form][0], place[1])], [fits[form][1]])
                else:
                    unmatched.append(place)
        if unmatched:
            self._guess_scattered(unmatched, slope, store, list(sums))

    def _scales(self, store: Store) -> list[Scalar]:
        """What a sum of slopes may be multiplied by, such as the rate."""
        statics = (self.executor.slots[it.name] for it in self.instance.machine.with_role(Role.STATIC))
        return [1, *(value for slot in statics if type(value := store[slot]) is Term and value.sort is terms.REAL)]

    def _factor(self, kept: Scalar, due: Scalar, scales: list[Scalar]) -> Scalar | None:
        ratios = ((self.samples.ratio(kept, due * scale), scale) for scale in scales if kept is not None)
        return next((terms.multiply(scale, terms.lowest_terms(ratio)) for ratio, scale in ratios if ratio), None)

    def _guess_scattered(
        self, weights: list[Place], slope: Callable[[Place], Scalar], store: Store, slots: list[int]
    ) -> None:
        """For sums with other parameters than the weights, and for groups in which each member keeps its own."""
        multiples, holders = Multiples(self.samples), defaultdict[Term, list[Place]](list)
        for slot in slots:
            for arguments in self.instance.arguments(self.signatures[slot].function.name):
                place = slot, self.signatures[slot].key(arguments)
                if type(value := _at(store, place)) is Term and place[1] not in self.booked.get(slot, ()):
                    holders[value].append(place)
        for value in holders:
            multiples.add(value)

        def take(part: Scalar) -> tuple[Place, Fraction] | None:
            found = ((holders[value].pop(0), 1 / ratio) for ratio, value in multiples.of(part) if holders[value])
            return next(found, None)

        for place in weights:
            due = slope(place)
            found = [take(due)]
            if not found[0] and type(due) is Term and due.operator == "+":
                found = list(map(take, due.arguments))
            if kept := [it for it in found if it]:
                self._book(place, [it for it, _ in kept], [factor for _, factor in kept])

    def _book(self, weight: Place, places: list[Place], factors: list[Scalar]) -> None:
        if not any(key in self.booked.get(slot, ()) for slot, key in places):
            self.books[weight] = Account(places, factors)
            for (slot, key), factor in zip(places, factors, strict=True):
                unknown = terms.variable(terms.REAL)
                self.variables.tainted.add(unknown)
                self.booked.setdefault(slot, {})[key] = unknown, factor


def _booked_value(booked: dict[Key, tuple[Term, Scalar]], held: Value, key: Key) -> Value:
    return terms.multiply(*booked[key]) if key in booked else held[key]
