"""One query to z3. Its time limit is only advice, so callers run in a process that can be killed."""

from __future__ import annotations

import enum
from fractions import Fraction
from functools import cache
from typing import Any

from ..asm.arithmetic import lowest_terms
from ..asm.exact import algebraic
from .smtlib import Script
from .terms import INT, Formula, Term

_RANDOM_PHASE = 5


class NoModel(enum.Enum):
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@cache
def context() -> Any:
    """Our own, as the program that calls us may use z3 too."""
    import z3

    return z3.Context()


def limit(solver: Any, seconds: float) -> None:
    solver.set(timeout=max(1, int(min(seconds, 10**6) * 1000)), ctrl_c=False)


def unsatisfiable_core(script: str, optional: int, seconds: float) -> list[int] | None:
    """If z3 refutes the script, which of the last `optional` assertions before the final one it needed."""
    import z3

    solver = z3.SimpleSolver(ctx=context())
    limit(solver, seconds)
    *assertions, final = z3.parse_smt2_string(script, ctx=context())
    switches = [z3.Bool(str(number), context()) for number in range(optional)]
    fixed = len(assertions) - optional
    solver.add(*assertions[:fixed], *map(z3.Implies, switches, assertions[fixed:]), final)
    return sorted(int(str(switch)) for switch in solver.unsat_core()) if solver.check(*switches) == z3.unsat else None


def query(
    formula: Formula, seconds: float, relaxed: bool = False, values: bool = True, seed: int = 0
) -> dict[Term, Any] | NoModel:
    """Values for the variables and for the terms that the script leaves opaque. A seed varies the model."""
    if not isinstance(formula, Term):
        return {} if formula else NoModel.IMPOSSIBLE
    import z3

    script = Script(formula, relaxed=relaxed)
    solver = z3.Solver(ctx=context()) if script.nonlinear else z3.SimpleSolver(ctx=context())
    limit(solver, seconds)
    if seed:
        solver.set(random_seed=seed, phase_selection=_RANDOM_PHASE)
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
