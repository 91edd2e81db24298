"""Energies. Only the summands that a step changes are compared, so its cost hardly grows with the network."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...asm.machine import Energy
from ...symbolic.polynomials import difference
from ...symbolic.solver import solve
from ...symbolic.terms import Formula, Substitution, conjoin, disjoin, negate
from ...symbolic.updates import Store
from ...symbolic.values import unwrap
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
