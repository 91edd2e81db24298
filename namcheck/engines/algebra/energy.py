"""Energies. Only the summands that a step changes are compared, so its cost hardly grows with the network."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...asm.machine import Energy
from ...asm.types import Value
from ...symbolic.polynomials import difference
from ...symbolic.solver import solve
from ...symbolic.terms import Formula, Substitution, Term, conjoin, conjuncts, disjoin, negate
from ...symbolic.updates import Store
from ...symbolic.values import is_concrete, map_scalars, unwrap
from ...symbolic.vanishing import solutions
from ...symbolic.z3_backend import NoModel
from ..findings import Job
from ..paths import Path
from .discrete import forgetting
from .trails import Claim, Doubt, Obligation, Trail

_SECONDS = 2.0


class EnergyClaim(Claim):
    def __init__(self, job: Job, energy: Energy, exact: bool) -> None:
        super().__init__(job, energy, exact)
        self.energy, reads = energy, self.instance.footprints.of(energy.amount).reads
        self.slots = [
            slot
            for slot in self.explorer.dynamic
            if self.signatures[slot].function.name in reads and slot not in self.control
        ]

    def begin(self, first: Path) -> Trail:
        """Patterns keep no conditions. So a first value that `initially` limits to a few becomes a selector."""
        limited = {} if self.exact else dict(filter(None, map(_alternatives, conjuncts(first.guard))))
        change = Substitution({it: self.variables.selector(values, tainted=True) for it, values in limited.items()})
        slots = [slot for slot in self.slots if slot in self.written and limited]
        store = self.mapped(first.store, slots, lambda slot, key, value: map_scalars(change, value))
        return Trail(replace(first, store=store), 0)

    def stepped(self, state: Trail, after: Path, obligations: list[Obligation]) -> Iterator[tuple[Trail, bool]]:
        store, back = forgetting(self, state.path.store, after.store, self.slots, lambda _: None)
        obligations.append(Obligation(state.time + 1, partial(self._rises, state.path.store, store, back, after.guard)))
        yield replace(state, path=replace(after, store=store)), False

    def _rises(self, before: Store, after: Store, back: Substitution, guard: Formula) -> Iterator[Doubt]:
        applies, faults = self.executor.evaluate(self.energy.when, before)
        rises: Formula = False
        if applies is not False:
            amounts = [self.executor.evaluate(self.energy.amount, it, condition=False) for it in (before, after)]
            (was_defined, old), (is_defined, new) = (unwrap(value) for value, _ in amounts)
            rise = 0 if old is None or new is None or old is new else difference(new, old)
            rises = disjoin(rise > 0, negate(was_defined), negate(is_defined), *(fault for _, fault in amounts))
        formula = conjoin(guard, back(disjoin(faults, conjoin(applies, rises))))
        if formula is not False and solve(solutions(guard)(formula), _SECONDS) is not NoModel.IMPOSSIBLE:
            yield Doubt(formula, "a step was not shown to keep the energy from rising")


def _alternatives(condition: Term) -> tuple[Term, tuple[Value, ...]] | None:
    """The variable and the numbers of a condition like `s == 1 or s == -1`."""
    if condition.operator != "or" or any(it.operator != "=" for it in condition.arguments):
        return None
    variables, values = zip(*(it.arguments for it in condition.arguments), strict=True)
    is_plain = len(set(variables)) == 1 and not variables[0].arguments and is_concrete(values)
    return (variables[0], tuple(sorted(values))) if is_plain else None
