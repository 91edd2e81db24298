"""Transitions. Patterns keep equal locations equal, which proves those that hold a count against a ghost's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...asm.machine import Property
from ...symbolic.terms import conjoin, disjoin, negate
from ..findings import Job
from ..paths import Path
from .trails import Claim, Doubt, Obligation, Trail


class StepClaim(Claim):
    def __init__(self, job: Job, transition: Property, exact: bool) -> None:
        super().__init__(job, transition, exact)
        self.condition = transition.conditions[0]

    def stepped(self, state: Trail, after: Path, obligations: list[Obligation]) -> Iterator[tuple[Trail, bool]]:
        def doubts() -> Iterator[Doubt]:
            holds, fault = self.executor.evaluate(self.condition, state.path.store, after.store)
            if (broken := conjoin(after.guard, disjoin(fault, negate(holds)))) is not False:
                yield Doubt(broken, "a step was not shown to meet it")

        obligations.append(Obligation(state.time + 1, doubts))
        yield replace(state, path=after), False
