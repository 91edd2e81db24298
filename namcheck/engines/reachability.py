"""Property-directed reachability, and linear equations. Both only suggest lemmas, which induction then has to prove."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ..asm.machine import DYNAMIC, Definition, Role
from ..asm.types import BOOL, INT, REAL, Enum, SetOf, Type, is_finite, is_number
from ..symbolic.affine import find_equations
from ..symbolic.horn import Clause, Observable, find_invariant
from ..symbolic.terms import Scalar, conjoin, disjoin
from ..symbolic.unknowns import sort_of_type
from ..symbolic.updates import Store
from .findings import Aim, Never
from .induction import INFERRED, strengthened
from .prover import Prover

_MAX_OBSERVABLES = 120


def reachability(prover: Prover, seconds: float) -> Iterator[Never]:
    goals = [goal for goal in prover.unproved() if goal.aim is not Aim.LOOP]
    if prover.machine.boundary or not goals:
        return
    names, clauses, before = _system(prover)
    (step,) = prover.survey(True).passes
    for goal in goals:
        if prover.is_open(goal) and goal not in prover.facts:
            query = Clause(
                before, conjoin(prover.at_start([*prover.facts, goal], step), disjoin(*step.events[goal])), None
            )
            yield from _with(
                prover, find_invariant(names, [*clauses, query], seconds), "property-directed reachability"
            )


def linear_equations(prover: Prover) -> Iterator[Never]:
    """Spacer seldom finds a conservation law."""
    if prover.unproved() and not prover.machine.boundary:
        names, clauses, _ = _system(prover)
        yield from _with(prover, find_equations(names, clauses, prover.seconds), INFERRED)


def _with(prover: Prover, lemmas: list[str], method: str) -> Iterator[Never]:
    if chains := [[lemma] for lemma in filter(None, map(prover.lemma, lemmas))]:
        yield from strengthened(prover, chains, True, method)


def _system(prover: Prover) -> tuple[list[Observable], list[Clause], list[Scalar]]:
    """What describes a state, the clauses for the first states and for a step, and the state before that step."""
    texts = list(itertools.islice(_observables(prover), _MAX_OBSERVABLES))
    observed = [(text, type, expression) for text, type in texts if (expression := prover.read(text, type))]
    names = [Observable(text, sort_of_type(type)) for text, type, _ in observed]
    (step,) = prover.survey(True).passes

    def view(store: Store) -> list[Scalar]:
        return [prover.explorer.executor.evaluate(expression, store)[0] for _, _, expression in observed]

    before = view(step.start.store)
    known = prover.at_start(prover.facts, step)
    clauses = [Clause(None, state.guard, view(state.store)) for state in prover.first_states]
    clauses += [Clause(before, conjoin(known, state.guard), view(state.store)) for state in step.closings]
    return names, clauses, before


def _observables(prover: Prover) -> Iterator[tuple[str, Type]]:
    """Numbers and conditions that together describe the state."""
    instance = prover.job.instance
    free_statics = [function for function in prover.machine.with_role(Role.STATIC) if function.body is None]
    for function in sorted([*prover.machine.with_role(*DYNAMIC), *free_statics], key=lambda f: bool(f.parameters)):
        types = [parameter.type for parameter in function.parameters]
        if all(instance.count(type) <= _MAX_OBSERVABLES for type in types):
            for arguments in itertools.product(*map(instance.members, types)):
                yield from _aspects(prover, function, instance.show_location((function.name, arguments)))


def _aspects(prover: Prover, function: Definition, at: str) -> Iterator[tuple[str, Type]]:
    instance, type = prover.job.instance, function.type
    may_be_undef = function.starts_undef
    if may_be_undef:
        yield f"({at} != undef)", BOOL
    if is_number(type):
        yield f"(if {at} == undef then 0 else {at})" if may_be_undef else at, REAL if type == REAL else INT
    elif type == BOOL:
        yield f"({at} == true)" if may_be_undef else at, BOOL
    elif isinstance(type, Enum):
        yield from ((f"({at} == {member})", BOOL) for member in type.members)
    elif isinstance(type, SetOf) and is_finite(type) and instance.count(type.element) <= _MAX_OBSERVABLES:
        defined = f"{at} != undef and " * may_be_undef
        yield from (
            (f"({defined}{instance.show(it, type.element)} in {at})", BOOL) for it in instance.members(type.element)
        )
