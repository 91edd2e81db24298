"""The shortcuts that large jobs take give the answers of the long way round."""

import random
from fractions import Fraction

import pytest

import namcheck
from namcheck.engines import chain
from namcheck.symbolic import solver, sweeping
from namcheck.symbolic.models import Model
from namcheck.symbolic.premises import Premises
from namcheck.symbolic.samples import Samples
from namcheck.symbolic.terms import INT, REAL, conjoin, disjoin, ite, maximum, modulo, variable
from namcheck.symbolic.z3_backend import NoModel


def reals(count):
    return [variable(REAL) for _ in range(count)]


def test_slopes_are_matched_where_every_sample_is_zero():
    x, weights = variable(REAL), reals(120)
    forward, ours, theirs = set(), x, -2 * x
    for weight, other in zip(weights[::2], weights[1::2], strict=True):
        forward.add(is_on := (x := maximum(x * weight, 0)) > 0)
        ours = ite(is_on, 1, 0) * (ours * weight + ours * other)
        theirs = ite(is_on, (other + weight) * theirs, 0)
    sweeper = sweeping.Sweeper(True, forward, samples := Samples())
    assert not samples(ours).any()
    assert sweeper.are_equal(-2 * ours, theirs) and not sweeper.are_equal(1 - 2 * ours, theirs)


def test_premises_keep_what_is_connected_and_any_contradiction():
    a, b, c, d = reals(4)
    assert Premises(conjoin(a < b, b < c, d < 1)).about(a > 5) is conjoin(a < b, b < c)
    assert Premises(absurd := conjoin(a < b, d < 1, d > 2)).about(a > 5) is absurd


def test_one_false_property_among_many_takes_down_those_that_rest_on_it():
    cells = range(1, 30)
    text = "monitored x: real\nassume 0 <= x <= 1\ncontrolled v0: real = 0\n"
    text += "".join(f"controlled v{i}: real = 0\n" for i in cells) + "rule main =\n  v0 := x\n"
    text += "".join(f"  v{i} := v{i - 1}{' * 2' * (i == 27)}\n" for i in cells)
    text += "".join(f"invariant p{i}: v{i} <= 1\n" for i in (0, *cells))
    verdicts = [it.verdict for it in namcheck.check(namcheck.loads(text), timeout=100).results[3:]]
    assert verdicts == ["proved"] * 27 + ["violated"] * 3


def test_a_refutation_serves_only_formulas_of_the_same_form():
    a, b, c = reals(3)
    assert solver.solve(conjoin(a < b, b < a), 10) is NoModel.IMPOSSIBLE
    assert isinstance(solver.solve(conjoin(a < b, b < c), 10), Model)
    for sort, is_possible in ((INT, False), (REAL, True)):
        x = variable(sort)
        assert isinstance(solver.solve(conjoin(x > 0, x < 1), 10), Model) is is_possible
    for high, is_possible in ((1, False), (2, True)):
        x, y = variable(REAL, 0, high), variable(REAL, 0, 1)
        assert isinstance(solver.solve(x + y > 2, 10), Model) is is_possible


@pytest.mark.parametrize("is_square", [True, False])
def test_the_outline_of_a_large_formula_refutes_only_what_is_false(monkeypatch, is_square):
    monkeypatch.setattr(solver, "_LARGE", 0)
    rate, a, b, c = reals(4)
    slope = a * b + c
    answer = solver.solve(conjoin(rate > 0, disjoin(rate * (slope * (slope if is_square else c)) < 0)), 10)
    assert answer is NoModel.IMPOSSIBLE if is_square else isinstance(answer, Model)


def test_a_remainder_is_dropped_only_within_the_divisor():
    for low, high in ((0, 9), (0, 10), (-1, 9)):
        x = variable(INT, low, high)
        assert (modulo(x, 10) is x) == ((low, high) == (0, 9))


def test_a_guess_at_the_stationary_distribution_is_taken_only_if_it_is_right():
    draw, states = random.Random(0), range(chain.UNASKED + 1)
    rates = {n: Fraction(1, draw.randint(1, 9)) for n in states}
    due = {n: 1 / rates[n] / sum(1 / it for it in rates.values()) for n in states}
    for guess in (due.get, rates.get, lambda _: 0):
        flows = {n: {n: 1 - rates[n], (n + 1) % len(states): rates[n]} for n in states}
        assert chain._stationary(flows, list(states), guess) == due


@pytest.mark.parametrize(("limit", "verdict"), [(61, "proved"), (59, "violated")])
def test_many_boxes_with_many_unsafe_outputs_keep_their_bounds(limit, verdict):
    boxes = " or ".join(f"({n} <= x and x <= {n}.5)" for n in range(60))
    safe = " and ".join(f"relu(x) + tanh({k} * x) < {limit}" for k in range(1, 7))
    spec = namcheck.loads(f"static x: real\nassume {boxes}\nrule main = skip\ninvariant safe: {safe}\n")
    assert namcheck.check(spec, engine="bounds", timeout=100)["safe"].verdict == verdict
