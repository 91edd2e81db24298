"""Proofs that a term is exactly zero, which no ball can show. False always means "no proof found"."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial, reduce
from math import prod
from typing import TYPE_CHECKING, TypeAlias

from namcheck.asm.irrational import PRECISIONS, Root, Term, Value, apply, ball, bottom_up

if TYPE_CHECKING:
    from flint import arb, fmpz_poly

Monomial: TypeAlias = tuple[Term, ...]
Polynomial: TypeAlias = dict[Monomial, int | Fraction]

_EXPANDABLE = ("+", "-", "*", "inverse", "sqrt")
_NEAR_TERMS, _NEAR_STEPS = 32, 2_000
_STEPS = 300_000
_NESTING = 6
_FAILED_MERGES = 8
_DEGREE = 256
_FACTORABLE = 2**80

_add, _subtract, _multiply = partial(apply, "+"), partial(apply, "-"), partial(apply, "*")


class _TooHard(Exception):
    pass


def cancels_near_top(value: Value) -> bool:
    """A quick test: do the last few operations cancel, whatever their operands are?"""
    try:
        return not _Prover(_NEAR_STEPS).expand(value, _NEAR_TERMS)
    except _TooHard:
        return False


def is_provably_zero(value: Value) -> bool:
    if _vanishes(value):
        return True
    merged = _merge_equal_terms(value)
    return merged is not value and _vanishes(merged)


def _vanishes(value: Value) -> bool:
    if cancels_near_top(value):
        return True
    if isinstance(value, Term) and value.is_algebraic and _Prover(_STEPS).is_algebraic_zero(value):
        return True
    try:
        return _Prover(_STEPS).vanishes(value, _NESTING)
    except _TooHard:
        return False


def _merge_equal_terms(value: Value) -> Value:
    """The same number with provably equal parts shared, which splits a deep identity into shallow ones."""
    terms = list(bottom_up(value, skip=lambda _: False))
    rationals = dict.fromkeys([0, 1, *(arg for term in terms for arg in term.args if not isinstance(arg, Term))])
    merged: dict[Value, Value] = {}
    alike: dict[float, dict[Value, arb]] = defaultdict(dict)
    failures = 0
    for original in [*rationals, *terms]:
        new = original
        if isinstance(original, Term):
            new = apply(original.op, *(merged[arg] for arg in original.args))
        enclosure = ball(original, PRECISIONS[-1])
        if enclosure.is_finite() and new not in (peers := alike[float(enclosure)]):
            for peer, other in peers.items():
                if failures < _FAILED_MERGES and enclosure.overlaps(other):
                    if _vanishes(_subtract(new, peer)):
                        new = peer
                        break
                    failures += 1
            peers.setdefault(new, enclosure)
        merged[original] = new
    return merged.get(value, value)


def _top_down(value: Value, limit: int | None) -> Iterator[Term]:
    """The nearest expandable terms, each after its users. Shared ones come late, as they often cancel unopened."""
    terms = [value] if isinstance(value, Term) and value.op in _EXPANDABLE else []
    users: Counter[Value] = Counter()
    for term in terms:
        for arg in term.args:
            if isinstance(arg, Term) and arg.op in _EXPANDABLE:
                if arg in users:
                    users[arg] += 1
                elif limit is None or len(terms) < limit:
                    users[arg] = 1
                    terms.append(arg)
    waiting = users.copy()
    ready = deque(terms[:1])
    while ready:
        yield (term := ready.popleft())
        for arg in term.args:
            if isinstance(arg, Term) and arg in users:
                waiting[arg] -= 1
                if not waiting[arg]:
                    (ready.appendleft if users[arg] == 1 else ready.append)(arg)


def _sum_of_products(products: Iterable[Iterable[Value]]) -> Value:
    zero: Value = 0
    return reduce(_add, (reduce(_multiply, factors) for factors in products), zero)


def _without(monomial: Monomial, term: Term, count: int) -> Monomial:
    start = monomial.index(term) if count else 0  # equal factors are adjacent
    return monomial[:start] + monomial[start + count :]


def _in_basic_atoms(atom: Term) -> Value:
    """Sigmoid and tanh in terms of exp; square roots and logarithms of rationals in terms of those of primes."""
    import flint

    match atom.op, *atom.args:
        case "sigmoid", _:
            return _subtract(1, apply("inverse", _add(1, apply("exp", *atom.args))))
        case "tanh", _:
            growth = apply("exp", *atom.args)
            return _subtract(1, _multiply(2, apply("inverse", _add(1, _multiply(growth, growth)))))
        case "sqrt" | "log", int() | Fraction() as x if x.numerator * x.denominator < _FACTORABLE:
            above, below = ([(int(p), n) for p, n in flint.fmpz(part).factor()] for part in x.as_integer_ratio())
            if atom.op == "log":
                powers = above + [(p, -n) for p, n in below]
                return _sum_of_products((n, apply("log", p)) for p, n in powers)
            radicals = (apply("sqrt", p) for p, n in above + below for _ in range(n))
            return _sum_of_products([(Fraction(1, x.denominator), *radicals)])
    return atom


class _Prover:
    """One attempt at a proof, with a budget of steps."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _TooHard

    def vanishes(self, value: Value, nesting: int) -> bool:
        if not isinstance(value, Term):
            return value == 0
        if not nesting or not ball(value, PRECISIONS[1]).contains(0):
            return False
        polynomial = self.expand(value, None)
        atoms = {atom: _in_basic_atoms(atom) for monomial in polynomial for atom in monomial}
        if any(basic is not atom for atom, basic in atoms.items()):
            value = _sum_of_products((c, *(atoms[atom] for atom in monomial)) for monomial, c in polynomial.items())
            return self.vanishes(value, nesting - 1)
        radicals = [atom for atom in atoms if atom.op == "sqrt" and not atom.is_algebraic]
        if radicals:
            # a + b is zero if a² - b² is and a - b is not; squaring removes the radical from b.
            radical = max(radicals, key=lambda atom: atom.size)
            a = _sum_of_products((c, *monomial) for monomial, c in polynomial.items() if radical not in monomial)
            b = _sum_of_products((c, *monomial) for monomial, c in polynomial.items() if radical in monomial)
            squares = _subtract(_multiply(a, a), _multiply(b, b))
            return not ball(_subtract(a, b), PRECISIONS[1]).contains(0) and self.vanishes(squares, nesting - 1)
        return all(map(self.is_algebraic_zero, self.coefficients(polynomial, nesting - 1)))

    def coefficients(self, polynomial: Polynomial, nesting: int) -> Iterable[Value]:
        """The algebraic coefficient of each distinct product of logarithms and one exponential."""
        groups: dict[tuple[Monomial, Value], Value] = {}
        for monomial, coefficient in polynomial.items():
            self.spend(len(groups))
            logs = tuple(atom for atom in monomial if not atom.is_algebraic and atom.op != "exp")
            exponent = _sum_of_products(atom.args for atom in monomial if atom.op == "exp")
            equal = (key for key in groups if key[0] == logs and self.vanishes(_subtract(key[1], exponent), nesting))
            key = next(equal, (logs, exponent))
            factor = _sum_of_products([(coefficient, *(atom for atom in monomial if atom.is_algebraic))])
            groups[key] = _add(groups.get(key, 0), factor)
        return groups.values()

    def expand(self, value: Value, limit: int | None) -> Polynomial:
        """The value with denominators cleared, multiplied out from the top until it cancels or only atoms remain."""
        polynomial: Polynomial = {}
        uses: dict[Term, list[Monomial]] = defaultdict(list)

        def add(coefficient: int | Fraction, *factors: Value) -> None:
            monomial = tuple(sorted((factor for factor in factors if isinstance(factor, Term)), key=id))
            for factor in factors:
                if not isinstance(factor, Term):
                    coefficient *= factor
            self.spend(len(factors) + (coefficient.numerator * coefficient.denominator).bit_length() // 256)
            if monomial not in polynomial:
                for factor in set(monomial):
                    uses[factor].append(monomial)
            if total := polynomial.pop(monomial, 0) + coefficient:
                polynomial[monomial] = total

        add(1, value)
        for term in _top_down(value, limit):
            if not polynomial:
                break
            if term.op == "inverse":
                power = max((monomial.count(term) for monomial in uses[term] if monomial in polynomial), default=0)
                if power:
                    before = polynomial.copy()
                    polynomial.clear()
                    for monomial, coefficient in before.items():
                        count = monomial.count(term)
                        add(coefficient, *_without(monomial, term, count), *term.args * (power - count))
                continue
            count = 2 if term.op == "sqrt" else 1
            for monomial in uses[term]:  # grows while higher powers are reduced
                if monomial in polynomial and monomial.count(term) >= count:
                    coefficient, rest = polynomial.pop(monomial), _without(monomial, term, count)
                    if term.op in ("+", "-"):
                        add(coefficient, *rest, term.args[0])
                        add(coefficient if term.op == "+" else -coefficient, *rest, term.args[1])
                    else:
                        add(coefficient, *rest, *term.args)
        return polynomial

    def is_algebraic_zero(self, value: Value) -> bool:
        import flint

        minimal: dict[Value, fmpz_poly] = {}

        def known(value: Value) -> fmpz_poly:
            return minimal[value] if isinstance(value, Term) else flint.fmpz_poly([-value.numerator, value.denominator])

        try:
            for term in bottom_up(value, skip=lambda _: False):
                operands = [known(arg) for arg in term.args]
                degree = prod(operand.degree() for operand in operands)
                if degree > _DEGREE:
                    return False
                self.spend(10 + degree**2 * (1 + sum(operand.height_bits() for operand in operands) // 8))
                minimal[term] = _factor_with_root(_annihilator(term.op, operands), term)
        except _TooHard:
            return False
        return known(value)[0] == 0


def _annihilator(op: str | Root, operands: list[fmpz_poly]) -> fmpz_poly:
    """A non-zero polynomial that vanishes at the result, from the minimal polynomials of the operands."""
    import flint

    if isinstance(op, Root):
        return flint.fmpz_poly(list(op.coefficients))
    if op == "inverse":
        return flint.fmpz_poly(operands[0].coeffs()[::-1])
    if op == "sqrt":
        return operands[0].inflate(2)
    ring = flint.fmpz_mpoly_ctx.get(("y", "z"), "lex")
    y, z = ring.gens()
    left, right = (operand.coeffs() for operand in operands)
    # The left operand, as a fraction in the right operand y and the result z.
    above, below = {"+": (z - y, y**0), "-": (z + y, y**0), "*": (z, y)}[op]
    first = sum((c * above**i * below ** (len(left) - 1 - i) for i, c in enumerate(left)), 0 * y)
    second = sum((c * y**i for i, c in enumerate(right)), 0 * y)
    resultant = first.resultant(second, "y")
    return flint.fmpz_poly([resultant[0, i] for i in range(resultant.total_degree() + 1)])


def _factor_with_root(polynomial: fmpz_poly, root: Term) -> fmpz_poly:
    import flint

    factors = [factor for factor, _ in polynomial.factor()[1]]
    for precision in PRECISIONS:
        with flint.ctx.workprec(precision):
            factors = [f for f in factors if flint.arb_poly(f)(ball(root, precision)).contains(0)]
        if len(factors) == 1:
            return factors[0]
    raise _TooHard
