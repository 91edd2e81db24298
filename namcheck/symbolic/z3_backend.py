"""One query to z3. Its time limit is only advice, so callers run in a process that can be killed."""

from __future__ import annotations

import enum
from fractions import Fraction
from typing import Any

from ..asm.arithmetic import lowest_terms
from ..asm.exact import algebraic
from .smtlib import Script
from .terms import INT, Formula, Term


class NoModel(enum.Enum):
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


def query(formula: Formula, seconds: float, relaxed: bool = False, values: bool = True) -> dict[Term, Any] | NoModel:
    """Values for the variables and for the terms that the script leaves opaque."""
    if not isinstance(formula, Term):
        return {} if formula else NoModel.IMPOSSIBLE
    import z3

    script = Script(formula, relaxed=relaxed)
    solver = z3.Solver() if script.nonlinear else z3.SimpleSolver()
    solver.set(timeout=max(1, int(seconds * 1000)), ctrl_c=False)
    solver.from_string(script.asserting(formula))
    answer = solver.check()
    if answer != z3.sat:
        return NoModel.IMPOSSIBLE if answer == z3.unsat else NoModel.UNKNOWN
    if not values:
        return {}
    model = solver.model()
    found = {script.declared[name]: model[d] for d in model.decls() if (name := d.name()) in script.declared}
    return {term: _number(term, value, z3) for term, value in found.items()}


def _number(term: Term, value: Any, z3: Any) -> Any:
    if isinstance(value, z3.BoolRef):
        return z3.is_true(value)
    if isinstance(value, z3.AlgebraicNumRef):
        coefficients = [int(coefficient.as_string()) for coefficient in value.poly()]
        ends = (z3.Z3_get_algebraic_number_lower, z3.Z3_get_algebraic_number_upper)
        low, high = (z3.RatNumRef(end(value.ctx_ref(), value.as_ast(), 20), value.ctx) for end in ends)
        return algebraic(coefficients, Fraction(low.as_string()), Fraction(high.as_string()))
    number = lowest_terms(Fraction(value.as_string()))
    # An int that is only compared with constants is written as a real; between them, any other int will do.
    return number if term.sort is not INT or isinstance(number, int) else 10**9 + 7
