"""Deciding a formula, by the cheapest means first. A model is returned only if exact evaluation confirms it."""

from __future__ import annotations

import itertools
import random
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from .intervals import enclosures, signs
from .models import Model, admits, box, guess
from .polynomials import Normaliser, best_split
from .products import product_facts
from .refinement import TRANSCENDENTAL, refuting_lemmas
from .terms import (
    BOOL,
    REAL,
    Formula,
    Substitution,
    Term,
    as_atom,
    conjoin,
    conjuncts,
    disjoin,
    equals,
    is_nonlinear,
    negate,
    subterms,
)
from .z3_backend import NoModel, query

LONGEST_QUERY = 10_000  # seconds, at which retrying with more time ends
_MAX_NORMALISED = 20_000  # terms
_MAX_SIGNED = 3_000  # terms
_SMALL, _LARGE = 200, 300  # terms
_MAX_REMEMBERED = 1_000  # terms
_TERMS_IN_TIME = 4_000
_FEW = 2  # parts of one form
_TOP = 4  # nonlinear terms, one within another
_MAX_SPLITS = 4
_MAX_RELAXED_MODELS = 12
_GUESS_WORK = 60_000  # terms evaluated
_HALF = Fraction(1, 2)
_POOLS = ((1, 2), (-1, 1), (-_HALF, _HALF), (-2, -1, 0, 1, 2, 3), (0, 1), (-1, 1, -10, 10), (-100, 100, 1))

Assignment = dict[Term, Any]
_refuted: set[Hashable] = set()


def may_hold(formula: Formula) -> bool:
    """False only if it surely does not."""
    return query(formula, 2, relaxed=True, values=False) is not NoModel.IMPOSSIBLE


def forced(condition: Formula, flags: Iterable[Term]) -> dict[Term, bool]:
    """Some of the flags that have one value wherever the condition holds, with that value."""
    hoped: dict[Term, bool] | None = None
    for seed in itertools.count(1):
        differs = hoped is None or disjoin(*(negate(equals(flag, truth)) for flag, truth in hoped.items()))
        values = query(conjoin(condition, differs), 2, relaxed=True, seed=seed)
        if isinstance(values, NoModel):
            break
        model = Model(values)
        seen = {flag: model.satisfies(flag) for flag in (flags if hoped is None else hoped)}
        if seen == hoped:
            return {}
        hoped = {flag: truth for flag, truth in seen.items() if hoped is None or hoped[flag] == truth}
    return hoped if hoped and values is NoModel.IMPOSSIBLE else {}


class Case(NamedTuple):
    """A query that z3 found impossible, and the steps that lead to it from the formula that was asked."""

    formula: Formula
    relaxed: bool
    trusts: tuple[str, ...] = ()


Shortcut = Callable[[Formula, list[Term], float], list[Case] | None]


def solve(formula: Formula, seconds: float) -> Model | NoModel:
    """The units of a network raise the same few questions, so one that was refuted under other names is not asked."""
    if (form := _form(formula)) in _refuted:
        return NoModel.IMPOSSIBLE
    if not isinstance(answer := _decide(formula, seconds, _shortcuts), list):
        return answer or NoModel.UNKNOWN
    if form:
        _refuted.add(form)
    return NoModel.IMPOSSIBLE


def _form(formula: Formula) -> Hashable | None:
    """All of a formula but which variables it has. None for a constant, or for one too large to be worth keeping."""
    terms = [formula] if isinstance(formula, Term) else []
    places, lines = dict.fromkeys(terms, 0), []
    for term in terms:
        for argument in term.arguments:
            if type(argument) is Term and argument not in places:
                places[argument] = len(terms)
                terms.append(argument)
        if len(terms) > _MAX_REMEMBERED:
            return None
        arguments = [places[it] if type(it) is Term else (it,) for it in term.arguments]
        lines.append((term.operator, term.sort, term.low, term.high, *arguments))
    return tuple(lines) or None


def refutation(formula: Formula, seconds: float) -> list[Case] | None:
    """What has been asked before does not change it, so that a certificate can be derived again."""
    answer = _decide(formula, seconds, [_in_outline, _in_normal_form])
    return answer if isinstance(answer, list) else None


def _decide(formula: Formula, seconds: float, shortcuts: list[Shortcut]) -> Model | list[Case] | None:
    """Large formulas come in series, so the shortcut that succeeds is moved to the front.

    Without shortcuts, the formula is only some of a question, so a model of it is not worth guessing.
    """
    terms = subterms(formula)
    nonlinear = any(map(is_nonlinear, terms))
    relaxed_trusts = _axioms(terms)
    tried: list[Shortcut] = shortcuts if shortcuts and len(terms) > _LARGE else [_in_normal_form]
    for place, shortcut in enumerate(tried if nonlinear else ()):
        if cases := shortcut(formula, terms, seconds):
            tried.insert(0, tried.pop(place))
            return cases
    bounded = conjoin(formula, *enclosures(formula, terms)) if nonlinear else formula
    relaxed = query(bounded, seconds, relaxed=True)
    if relaxed is NoModel.IMPOSSIBLE:
        return [Case(bounded, True, ("intervals",) * (bounded is not formula) + relaxed_trusts)]
    if relaxed is NoModel.UNKNOWN and not nonlinear:
        return None
    start = _variables_only(relaxed) if isinstance(relaxed, dict) else {}
    if (model := Model(start)).satisfies(formula, terms):
        return model
    signed = conjoin(bounded, *signs(terms)) if nonlinear and len(terms) < _MAX_SIGNED else bounded
    if signed is not bounded and query(signed, seconds / 8, relaxed=True, values=False) is NoModel.IMPOSSIBLE:
        return [Case(signed, True, ("products", *("intervals",) * (bounded is not formula), *relaxed_trusts))]
    scaled = conjoin(bounded, *product_facts(terms)) if nonlinear else bounded
    if scaled is not bounded and query(scaled, seconds / 2, relaxed=True, values=False) is NoModel.IMPOSSIBLE:
        return [Case(scaled, True, ("products", *("intervals",) * (bounded is not formula), *relaxed_trusts))]
    choices = _discrete_choices(bounded, terms, start, seconds)
    found = _by_guessing(formula, terms, choices, seconds) if shortcuts else None
    return found or _by_refinement(formula, time.monotonic() + seconds)


def _in_outline(formula: Formula, terms: list[Term], seconds: float) -> list[Case] | None:
    """The contradiction in a large formula is often among its small parts, or near its top."""
    seconds *= 0.5 + len(terms) / _TERMS_IN_TIME  # whatever comes after this is far slower on so many
    sizes: dict[Term, int] = {}  # as trees
    for term in terms:
        sizes[term] = min(_SMALL, 1 + sum(sizes[it] for it in term.arguments if type(it) is Term))
    parts = conjuncts(formula)
    alike = defaultdict(list)
    for part in (it for it in parts if sizes[as_atom(it)[0]] < _SMALL):
        alike[_form(part)].append(part)
    # Products that are stated of unit after unit are the bulk of a formula, and seldom its point.
    kept = (them for them in alike.values() if len(them) <= _FEW or not any(map(is_nonlinear, subterms(them[0]))))
    small = list(itertools.chain.from_iterable(kept))
    if len(small) < len(parts) and isinstance(cases := _decide(conjoin(*small), seconds, []), list):
        return cases
    outline = conjoin(formula, *signs(_near_the_top(formula)))
    if query(outline, seconds, relaxed=True, values=False) is NoModel.IMPOSSIBLE:
        return [Case(outline, True, ("products", *_axioms(terms)))]
    return None


def _in_normal_form(formula: Formula, terms: list[Term], seconds: float) -> list[Case] | None:
    if len(terms) >= _MAX_NORMALISED:
        return None
    if (leaves := _by_algebra(_use_equations(formula), Normaliser(), time.monotonic() + seconds)) is None:
        return None
    cases = [Case(case, True, ("algebra", *_axioms(terms))) for case in leaves if case is not False]
    return cases or [Case(formula, False, _axioms(terms))]


_shortcuts: list[Shortcut] = [_in_outline, _in_normal_form]


def _axioms(terms: list[Term]) -> tuple[str, ...]:
    return ("axioms",) * any(term.operator in TRANSCENDENTAL for term in terms)


def _near_the_top(formula: Formula) -> list[Term]:
    """Nonlinear terms. The sign of a square or of a function's value is known without looking into it."""
    found: dict[Term, None] = {}
    roots = [formula]
    for _ in range(_TOP):
        level = [it for it in subterms(*roots, opaque=is_nonlinear) if is_nonlinear(it) and it not in found]
        found |= dict.fromkeys(level)
        roots = [part for it in level if it.low < 0 and it.operator in ("*", "/") for part in it.arguments]
    return [it for it in found if it.low < 0]


def _discrete_choices(formula: Formula, terms: list[Term], first: Assignment, seconds: float) -> Iterator[Assignment]:
    """Relaxed models. The solver's first one is often too plain to work: it may switch off all that matters."""
    yield first
    deadline = time.monotonic() + seconds / 2
    varies = any(term.operator == "variable" and term.sort is not REAL for term in terms)
    for seed in range(1, _MAX_RELAXED_MODELS) if varies else ():
        if (left := deadline - time.monotonic()) > 0 and isinstance(
            found := query(formula, left, True, seed=seed), dict
        ):
            yield _variables_only(found)


def _variables_only(values: dict[Term, Any]) -> dict[Term, Any]:
    return {term: value for term, value in values.items() if term.operator == "variable"}


def _use_equations(formula: Formula) -> Formula:
    """Without the variables that it equates with a constant or with an older variable."""
    equations = {}
    for literal in conjuncts(formula):
        if literal.operator == "=" and all(type(a) is not Term or a.operator == "variable" for a in literal.arguments):
            older, newer = literal.arguments
            replaced, value = (newer, older) if type(newer) is Term else (older, newer)
            if replaced.sort is REAL or type(value) is int:
                equations[replaced] = value
    result: Formula = Substitution(equations)(formula) if equations else formula
    return result


def _by_algebra(
    formula: Formula, normalise: Normaliser, deadline: float, splits: int = _MAX_SPLITS
) -> list[Formula] | None:
    """Cases that cover the formula, and that fail even if distinct monomials are unrelated."""
    formula = normalise(formula)
    if query(formula, deadline - time.monotonic(), relaxed=True, values=False) is NoModel.IMPOSSIBLE:
        return [formula]
    if not splits or time.monotonic() > deadline or (condition := best_split(formula)) is None:
        return None
    cases = []
    for truth, literal in ((True, condition), (False, negate(condition))):
        case = conjoin(Substitution({condition: truth})(formula), literal)
        if (more := _by_algebra(case, normalise, deadline, splits - 1)) is None:
            return None
        cases += more
    return cases


def _by_guessing(formula: Formula, terms: list[Term], starts: Iterator[Assignment], seconds: float) -> Model | None:
    """Keeps the discrete choices of a relaxed model, and tries simple values for the reals."""
    draw, limits = random.Random(0), box(formula)
    reals = [term for term in terms if term.operator == "variable" and term.sort is REAL]
    discrete = [term for term in terms if term.operator == "variable" and term.sort is not REAL]

    def guesses(trial: int) -> Assignment:
        return {v: guess(v, limits.get(v, (v.low, v.high)), _POOLS[trial % len(_POOLS)], draw) for v in reals}

    def corners() -> Assignment:
        ends = ((v, draw.choice(limits[v])) for v in reals if v in limits)
        return {variable: end for variable, end in ends if abs(end) != inf and admits(variable, end)}

    def hidden(trial: int) -> Assignment:
        """For the discrete variables that a relaxed model leaves out, as they occur only within opaque terms."""
        bools = {v: trial == 0 or draw.random() < 0.5 for v in discrete if v.sort is BOOL}
        return bools | {v: guess(v, (v.low - 1, v.high + 1), _POOLS[3], draw) for v in discrete if v.sort is not BOOL}

    start = next(starts)
    trials = [(start, trial) for trial in range(max(3, min(40, _GUESS_WORK // len(terms))))]
    for choices, trial in itertools.chain(trials, ((other, trial) for other in starts for trial in (0, 3))):
        model = Model(hidden(trial) | choices | guesses(trial) | (corners() if trial % 3 == 2 else {}))
        if model.satisfies(formula, terms):
            return model
    # With the arguments of sigmoid and its kin fixed, the solver can find the rest.
    hard = set(subterms(*(term for term in terms if term.operator in TRANSCENDENTAL))).intersection(reals)
    for trial in range(4 if hard and len(hard) < len(reals) else 0):
        values = Model(guesses(trial) if trial else start)
        fixed = {variable: values.value(variable) for variable in hard}
        rest = _by_refinement(Substitution(fixed)(formula), time.monotonic() + seconds / 8)
        if isinstance(rest, Model) and (model := Model(rest.assignment | fixed)).satisfies(formula, terms):
            return model
    return None


def _by_refinement(formula: Formula, deadline: float) -> Model | list[Case] | None:
    applications = [term for term in subterms(formula) if term.operator in TRANSCENDENTAL]
    lemmas: list[Formula] = []
    while (seconds := deadline - time.monotonic()) > 0:
        values = query(refined := conjoin(formula, *lemmas), seconds)
        if isinstance(values, NoModel):
            return [Case(refined, False, ("axioms",) * bool(applications))] if values is NoModel.IMPOSSIBLE else None
        if (model := Model(_variables_only(values))).satisfies(formula):
            return model
        if not (new := refuting_lemmas(applications, Model(values))):
            break
        lemmas += new
    return None
