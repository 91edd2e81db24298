"""Distributions. Each variable holds a selector, so a step's new values are terms in the old ones and in its draws.

For each configuration of the variables that the step changes, that gives the chance of each other. The distribution is
kept if as much probability flows into every configuration as it had.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial

from ...asm.arithmetic import EXACT
from ...asm.chances import sampled_locations
from ...asm.evaluator import Evaluator
from ...asm.machine import Distribution
from ...asm.types import Value
from ...network.instantiate import NothingFree
from ...symbolic.generalising import places
from ...symbolic.polynomials import Normaliser, without_sums
from ...symbolic.probabilities import probability
from ...symbolic.tables import Table, Written
from ...symbolic.terms import (
    Formula,
    Scalar,
    Substitution,
    Term,
    Unsupported,
    add,
    apply_function,
    conjoin,
    conjuncts,
    disjoin,
    equals,
    negate,
    subterms,
)
from ...symbolic.updates import Store
from ...symbolic.values import equal, scalars
from ...symbolic.vanishing import is_positive, solutions, vanishes
from ..findings import Job
from ..paths import Path
from .discrete import changes, forgetting
from .trails import Claim, Doubt, Obligation, Place, Trail, value_at

_MAX_CONFIGURATIONS = 64  # of the variables that a step samples jointly


class DistributionClaim(Claim):
    """A trail's notes say whether the way to it has depended on the variables or the draws."""

    method = "balancing probabilities"

    def __init__(self, job: Job, distribution: Distribution, exact: bool) -> None:
        super().__init__(job, distribution, exact, distribution.over)
        self.distribution, slots = distribution, self.executor.slots
        located = sampled_locations(self.instance, distribution, Evaluator(self.instance, EXACT, NothingFree()))
        self.values = {slots[name]: tuple(values) for (name, _), values in located.items()}
        self.sampled = self.places(self.values)
        # Paths that were kept apart by a sampled value would hide that it varies.
        influences = self.instance.footprints.influences
        self.control = [
            it for it in self.control if influences([self.signatures[it].function.name]).isdisjoint(distribution.over)
        ]
        self.explorer.control = [slot for slot in self.explorer.control if slot in self.control]
        self.draws: dict[Term, int] = {}  # each with its time
        self.explorer.unknowns.on_draw = self._note_draw

    def _note_draw(self, draw: Term, time: int) -> None:
        self.draws[draw] = time
        self.variables.tainted.add(draw)

    def begin(self, first: Path) -> Trail:
        store = list(first.store)
        for slot, values in self.values.items():
            new = {key: self.variables.selector(values, tainted=True) for its, key in self.sampled if its == slot}
            store[slot] = Written(store[slot], new) if isinstance(store[slot], Table) else new[()]
            if slot not in self.written:  # patterns leave it as it is, so it stands for itself
                self.variables.fixed.update(subterms(*new.values()))
        return Trail(replace(first, store=store), 0, False)

    def key(self, trail: Trail) -> Hashable:
        return super().key(trail), trail.notes

    def moved(self, trail: Trail, path: Path) -> Trail:
        new = set(conjuncts(path.guard)).difference(conjuncts(trail.path.guard), self.explorer.excused)
        return replace(trail, path=path, notes=trail.notes or any(map(self.variables.is_tainted, new)))

    def stepped(self, state: Trail, after: Path, obligations: list[Obligation]) -> Iterator[tuple[Trail, bool]]:
        trail = self.moved(state, after)
        obligations.append(Obligation(state.time + 1, partial(self._imbalances, state.path.store, trail)))
        store, _ = forgetting(self, state.path.store, after.store, list(self.values), self.values.get)
        yield replace(trail, path=replace(after, store=store)), False

    def _imbalances(self, before: Store, after: Trail) -> Iterator[Doubt]:
        guard, (applies, fault) = after.path.guard, self.executor.evaluate(self.distribution.when, before)
        if fault is not False:
            yield Doubt(conjoin(guard, fault), "the property may be ill defined")
        if applies is False:
            return
        guard, (density, fault) = conjoin(guard, applies), self.executor.evaluate(self.distribution.density, before)
        if (fault := conjoin(guard, disjoin(fault, not is_positive(density) and density < 0))) is not False:
            yield Doubt(fault, "the density may be negative or ill defined")
        old = {place: value_at(before, place) for place in self.sampled}
        written = changes(self, before, after.path.store, self.values).items()
        new = {place: value for place, value in written if equal(value, old[place]) is not True}
        try:
            if new and (after.notes or self.variables.is_tainted(applies)):
                raise Unsupported("which step comes next depends on the sampled variables or on a draw")
            if new and type(density) is not Term and density == 0:
                raise Unsupported("the density is 0 everywhere")
            if new:
                yield from self._flows(old, new, density, guard, after.time)
        except Unsupported as error:
            yield Doubt(guard, str(error), exact=False)

    def _flows(
        self, old: dict[Place, Value], new: dict[Place, Value], density: Scalar, guard: Formula, time: int
    ) -> Iterator[Doubt]:
        indices = self._indices(old, new)
        mentioned = {
            place: {it for it in subterms(*scalars(value)) if not it.arguments} for place, value in new.items()
        }
        given = set(subterms(density))  # the distribution is conditional on a draw that it reads
        draws = {it for them in mentioned.values() for it in them - given if self.draws.get(it) == time}
        # Of a value that is not a selector, the parts may tell more than the whole.
        present = (self.variables.selectors.get(it, [it])[0] for it in old.values())
        accounted = draws.union(given, present)
        if any(it in self.variables.tainted and it not in accounted for them in mentioned.values() for it in them):
            raise Unsupported("a step reads an earlier draw, or a copy of a sampled variable that may be out of date")
        random = draws | set(indices.values())
        known = conjoin(*(it for it in conjuncts(guard) if random.isdisjoint(subterms(it))))
        for block in _blocks({place: (them & random) | {indices[place]} for place, them in mentioned.items()}):
            domains = [self.values[slot] for slot, _ in block]
            if math.prod(map(len, domains)) > _MAX_CONFIGURATIONS:
                raise Unsupported(f"a step samples more than {_MAX_CONFIGURATIONS} configurations jointly")
            at = {
                x: Substitution(
                    {
                        indices[place]: places(self.values[place[0]])[value]
                        for place, value in zip(block, x, strict=True)
                    }
                )
                for x in itertools.product(*domains)
            }
            for y in at:
                arrives = equal(tuple(new[place] for place in block), y)
                had, relative = _relative(at[y](density))
                flow = add(*(relative(at[x](density)) * probability(at[x](arrives), draws, known) for x in at))
                if not _is_zero(flow - had, known):
                    yield Doubt(
                        conjoin(guard, negate(equals(flow, had))), "a step was not shown to keep the distribution"
                    )

    def _indices(self, old: dict[Place, Value], new: dict[Place, Value]) -> dict[Place, Term]:
        """The variable of each selector that the step replaces. It must range over all values, and be in no other."""
        indices, others = {}, [it for value in old.values() for it in subterms(*scalars(value)) if not it.arguments]
        for place in new:
            index, values = self.variables.selectors.get(old[place], (None, None))
            if index is None or values != self.values[place[0]] or others.count(index) > 1:
                raise Unsupported("a variable is sampled where it cannot have each of its values, or can have others")
            indices[place] = index
        return indices


def _blocks(mentions: dict[Place, set[Term]]) -> list[list[Place]]:
    """Blocks that share no draw and read no variable of one another act as if they took turns."""
    blocks: list[tuple[list[Place], set[Term]]] = []
    for place, mentioned in mentions.items():
        joined = [block for block in blocks if block[1] & mentioned]
        blocks = [block for block in blocks if not block[1] & mentioned]
        blocks.append(
            ([*(it for block in joined for it in block[0]), place], mentioned.union(*(block[1] for block in joined)))
        )
    return [block for block, _ in blocks]


def _relative(unit: Scalar) -> tuple[Scalar, Callable[[Scalar], Scalar]]:
    """Densities in units of an exponential one, in which all that the exponents share cancels."""
    if type(unit) is not Term or unit.operator != "exp":
        return unit, lambda density: density

    def relative(density: Scalar) -> Scalar:
        if type(density) is not Term or density.operator != "exp":
            return density * apply_function("exp", -unit.arguments[0])
        return apply_function("exp", Normaliser()(density.arguments[0] - unit.arguments[0]))

    return 1, relative


def _is_zero(term: Scalar, known: Formula) -> bool:
    solved = solutions(known)
    term, known = solved(term), solved(known)
    short = without_sums(term)
    about = set(subterms(short))
    relevant = conjoin(
        *(it for it in conjuncts(known) if about.issuperset(part for part in subterms(it) if not part.arguments))
    )
    return bool(vanishes(short, relevant) or vanishes(term, known))
