"""Progress by a ranking function: while a response is due, each pass lowers a measure that cannot fall for ever."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from ..asm.machine import Role
from ..asm.syntax import Expression
from ..asm.types import REAL, SetOf, Value
from ..symbolic.operators import size
from ..symbolic.terms import Formula, Scalar, conjoin, disjoin, equals, negate
from ..symbolic.updates import Store
from .candidates import measures
from .findings import Aim, Never, Stage
from .prover import Obligation, Prover

RANKING = "ranking"

# Any floor and any positive step make a descent finite. These two spare users from shifting and scaling.
FLOOR, LEAST_FALL = -(10**18), Fraction(1, 10**9)


def obligations(prover: Prover, stage: Stage) -> Iterator[Obligation]:
    (claim,) = stage.claims
    name, progress = claim.property, prover.machine.properties[claim.property]
    measure = _measure(prover, stage.measure) if stage.measure else progress.measure
    facts = prover.known(stage.keep_reals)
    for it in prover.survey(stage.keep_reals).passes:
        known = prover.at_start(facts, it)
        for state in it.closings:
            assert state.arrival
            reached = conjoin(known, state.guard, prover.supposing(facts, [state], it.events))
            silent = state.waits(name, it.start)
            if stage.while_triggered:
                silent = conjoin(silent, state.arrival.waits(name))
                lapsed = negate(prover.explorer.executor.holds([progress.conditions[0]], state.store))
                yield Obligation(
                    claim, "the trigger lasts until the response", conjoin(reached, state.waits(name), lapsed)
                )
            lower = falls(measure, prover.explorer.executor.evaluate, it.start.store, state.arrival.store, _size_drops)
            yield Obligation(
                claim, "the measure falls while there is no response", conjoin(reached, silent, negate(lower))
            )


def _measure(prover: Prover, text: str) -> tuple[Expression, ...]:
    """Empty, which never falls, unless the text is a number that depends on the controlled state alone."""
    expression = prover.read(text, REAL)
    reads = prover.job.instance.footprints.of(expression).reads if expression else ()
    monitored = any(prover.machine.definitions[name].role is Role.MONITORED for name in reads)
    return (expression,) if expression and not monitored else ()


def falls(
    measure: tuple[Expression, ...],
    evaluate: Callable[[Expression, Store], tuple[Value, Formula]],
    before: Store,
    after: Store,
    shrinks: Callable[[Value, Value], tuple[Formula, Formula]],
) -> Formula:
    """That a measure falls, its first part counting most. `shrinks` says when a set is no higher, and when lower."""
    fallen: Formula = False
    for part in reversed(measure):
        (old, old_fault), (new, new_fault) = (evaluate(part, store) for store in (before, after))
        no_higher, lower = (shrinks if isinstance(part.type, SetOf) else _drops)(old, new)
        fallen = conjoin(negate(old_fault), negate(new_fault), disjoin(lower, conjoin(no_higher, fallen)))
    return fallen


def _drops(old: Scalar, new: Scalar) -> tuple[Formula, Formula]:
    return equals(new, old), conjoin(new <= old - LEAST_FALL, old >= FLOOR)


def _size_drops(old: Value, new: Value) -> tuple[Formula, Formula]:
    return _drops(size(old), size(new))


def ranking(prover: Prover, keep_reals: bool, infer: bool) -> Iterator[Never]:
    for goal in (goal for goal in prover.unproved() if goal.aim is Aim.LOOP):
        texts = [""] * bool(prover.machine.properties[goal.property].measure)
        texts += measures(prover.machine) if infer else []
        stages = (Stage(RANKING, (goal,), keep_reals, 1, text, lasts) for text in texts for lasts in (True, False))
        if stage := next((it for it in stages if prover.is_open(goal) and prover.hold(obligations(prover, it))), None):
            yield from prover.accept(
                stage, f"the ranking function `{stage.measure}`" if stage.measure else "its ranking function"
            )
