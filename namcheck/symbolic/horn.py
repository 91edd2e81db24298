"""Horn clauses about one unknown invariant, for z3's Spacer."""

from __future__ import annotations

from typing import Any, NamedTuple

from .smtlib import Script
from .terms import Formula, Scalar, Sort, conjoin, equals, variable
from .z3_backend import context, limit

_MAX_TEXT = 20_000  # characters in one lemma
_INFIX = {"and": "and", "or": "or", "=>": "implies", "=": "==", "distinct": "!=", "mod": "%", "div": "//"}


class Observable(NamedTuple):
    text: str  # in the spec's language
    sort: Sort


class Clause(NamedTuple):
    """If the invariant holds of `before` and the condition is true, it holds of `after`; without one, never."""

    before: list[Scalar] | None
    condition: Formula
    after: list[Scalar] | None


class _Unspeakable(Exception):
    pass


def find_invariant(observables: list[Observable], clauses: list[Clause], seconds: float) -> list[str]:
    """The conjuncts of a solution in the spec's language, or none. Nonlinear terms are taken to be anything."""
    import z3

    own = context()
    sorts = {Sort.BOOL: z3.BoolSort(own), Sort.INT: z3.IntSort(own), Sort.REAL: z3.RealSort(own)}
    invariant = z3.Function("invariant", *(sorts[observable.sort] for observable in observables), sorts[Sort.BOOL])
    solver = z3.SolverFor("HORN", ctx=own)
    limit(solver, seconds)
    for clause in clauses:
        sides = [
            [variable(it.sort) for it in observables] if side is not None else None
            for side in (clause.before, clause.after)
        ]
        ties = [
            equals(*pair)
            for names, side in zip(sides, (clause.before, clause.after), strict=True)
            for pair in zip(names or (), side or (), strict=True)
        ]
        script = Script(body := conjoin(clause.condition, *ties), relaxed=True)
        terms = dict.fromkeys([*script.declared.values(), *(sides[0] or ()), *(sides[1] or ())])
        constants = {term: z3.Const(script.reference(term), sorts[term.sort]) for term in terms}
        before, after = (invariant(*map(constants.get, names)) if names is not None else None for names in sides)
        premise = z3.And(
            *z3.parse_smt2_string(script.asserting(body), ctx=own), z3.BoolVal(True, own) if before is None else before
        )
        rule = z3.Implies(premise, z3.BoolVal(False, own) if after is None else after)
        solver.add(z3.ForAll(list(constants.values()), rule) if constants else rule)
    if not observables or solver.check() != z3.sat or (meaning := solver.model()[invariant]) is None:
        return []
    try:
        solution = meaning.else_value()
    except z3.Z3Exception:  # an invariant that no clause constrains has no value
        return []
    lemmas = []
    for part in solution.children() if z3.is_and(solution) else [solution]:
        try:
            lemmas.append(_text(part, observables, z3))
        except _Unspeakable:
            continue
    return lemmas


def _text(formula: Any, observables: list[Observable], z3: Any, nested: bool = False) -> str:
    if z3.is_var(formula):
        return observables[int(z3.get_var_index(formula))].text
    if z3.is_true(formula) or z3.is_false(formula):
        return "true" if z3.is_true(formula) else "false"
    if z3.is_int_value(formula) or z3.is_rational_value(formula):
        number: str = formula.as_string()
        return number if number.isdigit() else f"({number})"
    if not z3.is_app(formula):
        raise _Unspeakable
    name, parts = formula.decl().name(), [_text(part, observables, z3, True) for part in formula.children()]
    if name == "to_real":
        return parts[0]
    if name == "if":
        text = "if {} then {} else {}".format(*parts)
    elif len(parts) == 1 and name in ("not", "-"):
        text = f"{name} {parts[0]}"
    elif parts and (name in _INFIX or name in ("<", "<=", ">", ">=", "+", "-", "*", "/")):
        text = f" {_INFIX.get(name, name)} ".join(parts)
    else:
        raise _Unspeakable
    if len(text) > _MAX_TEXT:
        raise _Unspeakable
    return f"({text})" if nested else text
