"""Gradients. The weights at the start of a batch are variables, and the reference is the derivative of its loss.

A batch can be of any length. So in a proof, the slopes of the losses so far are unknowns, and the books say in which
locations the machine keeps them. That every pass keeps the books is an obligation.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...asm.machine import Gradient
from ...asm.run import Evidence
from ...asm.slopes import WrongChange
from ...symbolic import terms
from ...symbolic.derivatives import differentiate
from ...symbolic.generalising import Generaliser, Match
from ...symbolic.samples import Samples
from ...symbolic.sweeping import Sweeper
from ...symbolic.tables import Key, Table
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
from .books import Books
from .formulas import formulas
from .trails import Claim, Doubt, Obligation, Place, Trail, value_at


class Batch(NamedTuple):
    """`loss` is what has been counted, beyond that whose slopes are in the books."""

    weights: Weights
    loss: Scalar = 0
    books: Books | None = None


class Weights(dict[Place, Term]):
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]


class GradientClaim(Claim):
    method = "differentiation"

    def __init__(self, job: Job, gradient: Gradient, exact: bool) -> None:
        super().__init__(job, gradient, exact, gradient.changes)
        self.gradient, self.samples = gradient, Samples()
        self.slots = [self.executor.slots[name] for name in gradient.changes]
        self.weights = self._new_weights()
        # Where the data decide what comes next, each way is followed alone. Merged, they would blur the phases.
        footprints, boundary = self.instance.footprints, self.instance.machine.boundary
        timing = footprints.influences(footprints.of(gradient.when, gradient.until, *filter(None, [boundary])).reads)
        self._phases = [
            it for it in self.control if self.signatures[it].function.name in timing and (boundary or not exact)
        ]
        self._derivatives: dict[tuple[Weights, Scalar], tuple[dict[Place, Scalar], set[Term]]] = {}

    def _new_weights(self) -> Weights:
        weights = Weights((place, terms.variable(terms.REAL)) for place in self.places(self.slots))
        self.variables.fixed.update(weights.values())
        self.variables.tainted.update(weights.values())
        return weights

    def begin(self, first: Path) -> Trail:
        given = (place for place in self.weights if self.signatures[place[0]].function.body)
        if any(unwrap(value_at(first.store, place))[0] is not True for place in given):
            raise Unsupported("a weight starts as undef, so it has no slope; give it a first value")
        return self._new_batch(Trail(first, 0))

    def _new_batch(self, trail: Trail) -> Trail:
        store, weights = trail.path.store, self._new_weights() if self.exact else self.weights
        if self.exact:
            for place, variable in weights.items():
                self.define(variable, unwrap(value_at(store, place))[1])
            store = list(store)
        else:  # the variables now stand for the new weights, on which nothing depends yet
            store = self._with(self.variables.untainting(), store)
        for slot in self.slots:  # a schedule that is not known makes any unit read a weight, under a false guard
            store[slot] = self.table(slot, partial(lambda slot, key: weights.get((slot, key), 0), slot))
        return Trail(replace(trail.path, store=store), trail.time, Batch(weights))

    def _with(self, change: Callable[[Term], Scalar], store: Store) -> Store:
        return self.mapped(store, self.explorer.dynamic, lambda slot, key, value: map_scalars(change, value))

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
            for piece in self.explorer.separated(path, self._phases):
                yield self._new_batch(Trail(piece, steps)) if is_end else Trail(piece, steps, batch), is_end

    def is_urgent(self, opening: Trail) -> bool:
        return self.executor.evaluate(self.gradient.when, opening.path.store)[0] is not False

    def _slopes(self, batch: Batch) -> tuple[Callable[[Place], Scalar], set[Term]]:
        """Of the batch's whole loss, and the terms of the forward passes."""
        slopes, common = self._derivative(batch)

        def slope(place: Place) -> Scalar:
            return add(*batch.books.earlier(place), slopes.get(place, 0)) if batch.books else slopes.get(place, 0)

        return slope, common

    def _derivative(self, batch: Batch) -> tuple[dict[Place, Scalar], set[Term]]:
        """Of the loss that is not in the books."""
        if (key := (batch.weights, batch.loss)) not in self._derivatives:
            slopes, common = differentiate(batch.loss, self.variables.tainted)
            if not self.variables.fixed.issuperset(slopes):
                raise Unsupported("the loss depends on the weights through a value that differs from pass to pass")
            weights = batch.weights.items() if slopes else ()
            self._derivatives[key] = {place: slopes[weight] for place, weight in weights if weight in slopes}, common
        return self._derivatives[key]

    def _wrong_changes(self, batch: Batch, last: Store, after: Path) -> Iterator[Doubt]:
        slope, common = self._slopes(batch)
        sweeper = Sweeper(after.guard, common, self.samples)

        def change(place: Place) -> tuple[Scalar, Scalar, Formula]:
            """The new weight, the change that is due, and when either is ill defined."""
            signature, (defined, new) = self.signatures[place[0]], unwrap(value_at(after.store, place))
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
            if fault is not False and not sweeper.rules_out(fault):
                yield Doubt(conjoin(after.guard, fault), f"the change of {self.name(place)} may be ill defined")
            if not sweeper.are_equal(new, add(old, due)):
                wrong = conjoin(after.guard, negate(equals(new - old, due)))
                yield Doubt(wrong, f"the change of {self.name(place)} was not shown to be that due", details=details)

    def joined(self, old: Trail, new: Trail, generalise: Generaliser) -> Batch:
        """A loss stays out of the books while it keeps its form and the machine has not yet added its slopes."""
        books, is_booked = Books(self, self.slots, self.samples), old.notes.books or new.notes.books
        for other in filter(None, (old.notes.books, new.notes.books)):
            books.adopt(other)
        if not is_booked or self._lags(old) or self._lags(new):
            loss = generalise(old.notes.loss, new.notes.loss)
            tainted = (it for it in terms.subterms(loss) if it in self.variables.tainted)
            if loss is old.notes.loss or self.variables.fixed.issuperset(tainted):
                return Batch(self.weights, loss, books if is_booked else None)
        for trail in (old, new):
            slopes = {at: it for at, it in self._derivative(trail.notes)[0].items() if at not in books.accounts}
            store = trail.path.store
            if (solved := real_solutions(trail.path.guard)).known:  # the samples know nothing of what is assumed
                slopes, store = {at: solved(it) for at, it in slopes.items()}, self._with(solved, store)
            books.guess(slopes, store)
        return Batch(self.weights, 0, books)

    def _lags(self, trail: Trail) -> bool:
        """Whether the machine seems to hold only the slopes that were in the books already."""
        if not (books := trail.notes.books):
            return False
        seems_zero = self.samples.seems_zero
        for place, slope in self._derivative(trail.notes)[0].items():
            if books.accounts.get(place) and not seems_zero(slope):
                kept, earlier = books.sides(place, add(*books.earlier(place)), trail.path.store)
                return seems_zero(kept - earlier)
        return False

    def as_pattern(self, trail: Trail) -> Trail:
        store, books = list(trail.path.store), trail.notes.books
        for slot in books.entries if books else ():
            held = store[slot] if isinstance(store[slot], Table) else {(): store[slot]}
            store[slot] = self.table(slot, partial(books.value, slot, otherwise=held))
        return replace(trail, path=replace(trail.path, store=store))

    def entering(
        self, pattern: Trail, trail: Trail, match: Match
    ) -> tuple[dict[int, Container[Key]], list[Obligation]]:
        books, batch = pattern.notes.books, trail.notes
        if not books:
            match.add((False, pattern.notes.loss), (bool(batch.books), batch.loss))
            return {}, []
        if type(pattern.notes.loss) is Term:
            match.add(pattern.notes.loss, batch.loss)
            trail = replace(trail, notes=(batch := batch._replace(loss=0)))
        varied = (self._derivative(batch)[0], batch.books.accounts if batch.books else {})
        match.add(True, all(books.accounts.keys() >= it.keys() for it in varied))
        return dict(books.entries), [Obligation(trail.time, partial(self._unkept, books, trail))]

    def _unkept(self, books: Books, trail: Trail) -> Iterator[Doubt]:
        (slope, common), store = self._slopes(trail.notes), trail.path.store
        sweeper = Sweeper(trail.path.guard, common, self.samples)
        for place in reversed(books.accounts):
            kept, due = books.sides(place, slope(place), store)
            if not sweeper.are_equal(kept, due):
                reason = f"no location was shown to hold the sum of a batch's slopes for {self.name(place)}"
                yield Doubt(conjoin(trail.path.guard, negate(equals(kept, due))), reason)
