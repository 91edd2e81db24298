"""The linear facts about products, on which proofs rest."""

import itertools
from fractions import Fraction

import pytest

import namcheck
from namcheck.symbolic.models import Model
from namcheck.symbolic.products import product_facts
from namcheck.symbolic.solver import refutation
from namcheck.symbolic.terms import REAL, apply_function, conjoin, disjoin, divide, subterms, variable


def test_the_facts_hold_on_a_grid():
    a, b, c = (variable(REAL) for _ in range(3))
    terms = subterms(a * a, a * b, a * c, divide(b, c), divide(1, c), apply_function("exp", a))
    facts = conjoin(*product_facts(terms))
    for values in itertools.product((-2, -1, Fraction(-1, 2), 0, Fraction(1, 2), 1, 2), repeat=3):
        assert Model(dict(zip((a, b, c), values, strict=True))).satisfies(facts)


@pytest.mark.parametrize(("most", "verdict"), [(1, "proved"), (1.01, "violated")])
def test_an_average_stays_in_range(most, verdict):
    spec = namcheck.loads(f"""static rate: real
static bound: real
monitored x: real
assume 0 <= rate <= {most} and abs(x) <= bound
controlled w: real = 0
rule main = w += rate * exp(-w * w) * (x - w)
invariant inRange: abs(w) <= bound
""")
    assert namcheck.check(spec)["inRange"].verdict == verdict


def test_a_proof_by_the_rule_of_signs_says_that_it_trusts_it():
    a, b = variable(REAL), variable(REAL)
    alike = disjoin(conjoin(a > 0, b > 0), conjoin(a < 0, b < 0))
    (case,) = refutation(conjoin(alike, divide(a, b) < 0), 5)
    assert "products" in case.trusts
