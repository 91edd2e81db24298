import math
import operator
import subprocess
import sys
from fractions import Fraction as F

import flint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namcheck.asm.exact import Real, Undecided, algebraic, enclose, exp, formula, log, sigmoid, sqrt, tanh

A, B, C = sigmoid(1), exp(F(1, 3)), log(5)
CUBE_ROOT = algebraic([-2, 0, 0, 1], F(1), F(2))
TWO = sqrt(8) / sqrt(2)
ZERO = sqrt(2) * sqrt(3) - sqrt(6)
TINY = F(1, 2**20000)  # below the highest precision

IDENTITIES = [
    (TWO, 2),
    (sqrt(2) + sqrt(3), sqrt(5 + 2 * sqrt(6))),
    (CUBE_ROOT**3, 2),
    (CUBE_ROOT**-1, algebraic([-1, 0, 0, 2], F(0), F(1))),
    (algebraic([-2, 0, 1], F(-2), F(0)), -sqrt(2)),
    (sqrt(ZERO), 0),
    (ZERO * ZERO, 0),
    (A + A, 2 * A),
    (A * (B + C), A * B + A * C),
    ((A + B) ** 3, A**3 + 3 * A * B * (A + B) + B**3),
    (A / (A + B) + B / (B + A), 1),
    (sigmoid(A * (B + C)), sigmoid(A * B + C * A) + ZERO),
    (sigmoid(B) + sigmoid(-B), 1),
    (sigmoid(2), 1 / (1 + exp(-2))),
    (tanh(A), 2 * sigmoid(2 * A) - 1),
    (exp(A) * exp(B), exp(A + B)),
    (A * sqrt(2) * sqrt(3), A * sqrt(6)),
    (sqrt(4 * A * A), 2 * A),
    (log(TWO - 1), 0),
    (log(exp(A)), A),
    (log(F(3, 4)), log(3) - 2 * log(2)),
    (sigmoid(log(2)), F(2, 3)),
    (sum(sqrt(F(n, 8)) for n in range(40)), sum(map(sqrt, range(40))) / sqrt(8)),
]


@pytest.mark.parametrize(("left", "right"), IDENTITIES)
def test_identities_are_decided(left, right):
    assert left == right
    assert left <= right and not left < right
    assert hash(left) == hash(right)
    assert left + F(1, 10**200) > right


@pytest.mark.parametrize(("left", "right"), IDENTITIES)
def test_a_difference_too_small_to_see_is_never_called_zero(left, right):
    for difference in TINY, TINY * A, exp(-(10**6)):
        try:
            assert left + difference != right
        except Undecided as error:
            assert "cannot compare" in str(error)


def test_conjugates_are_told_apart():
    with pytest.raises(Undecided):
        assert sqrt(A * A) * TINY + B == B - A * TINY


def test_a_ball_that_is_not_yet_finite_decides_nothing():
    assert sqrt(1 / (ZERO + F(1, 10**100))) == 10**50
    assert sqrt(1 / (ZERO + F(1, 10**100))) > 1


def test_evidently_rational_results_are_rational():
    results = [
        sqrt(4),
        sqrt(F(4, 9)),
        sqrt(2) * sqrt(2),
        A - A,
        0 * A,
        A / A,
        A**0,
        exp(0),
        log(1),
        sigmoid(0),
        tanh(0),
    ]
    assert results == [2, F(2, 3), 2, 0, 0, 1, 1, 1, 0, F(1, 2), 0]
    assert not any(isinstance(result, Real) for result in results)


def test_algebraic_picks_the_root_in_the_interval():
    polynomial = [2, -6, -1, 3]  # (3x - 1)(x² - 2)
    assert algebraic(polynomial, F(0), F(1)) == F(1, 3)
    assert algebraic(polynomial, F(1), F(2)) == sqrt(2)
    with pytest.raises(ValueError, match="2 roots"):
        algebraic(polynomial, F(0), F(2))


@pytest.mark.parametrize("x", [5000, -5000, 10**30, -(10**30)])
def test_saturated_functions_stay_strictly_in_range(x):
    assert 0 < sigmoid(x) < sigmoid(x + 1) < 1
    assert -1 < tanh(x) < 1
    assert exp(x) > 0


def test_saturation_is_seen_through_arithmetic():
    assert sigmoid(5000) * (1 - sigmoid(5000)) > 0


def test_rounding():
    assert [math.floor(x) for x in (TWO, -TWO, sqrt(2), -sqrt(2), TWO * 10**60)] == [2, -2, 1, -2, 2 * 10**60]
    assert [math.trunc(x) for x in (sqrt(2), -sqrt(2), -TWO)] == [1, -1, -2]
    assert [round(TWO * F(n, 4)) for n in (-3, -1, 1, 3, 5)] == [-2, 0, 0, 2, 2]
    assert round(sqrt(3)) == 2
    assert abs(1 - sqrt(2)) == sqrt(2) - 1


def test_numbers_behave_in_containers():
    assert {(TWO / 6, A + A), (F(1, 3), 2 * A)} == {(F(1, 3), A * 2)}
    assert A not in (None, "A", ())
    assert not ZERO


def test_text():
    assert [str(sqrt(2)), str(ZERO), str(exp(-1000))] == ["1.41421…", "0…", "5.07596e-435…"]
    assert formula(F(1, 3)) == "1/3"
    assert formula(sigmoid(F(1, 2)) * 3) == "sigmoid(1/2) * 3"
    assert formula(-(A - (B + 1)) / (C * 2)) == "(-(sigmoid(1) - (exp(1/3) + 1))) / (log(5) * 2)"
    assert formula(CUBE_ROOT) == "root(-2 + 1*x^3, 1, 2)"
    assert formula(F(10**5000, 3)) == "~3.3333333333333333e+4999"
    assert formula(sum(sqrt(2) for _ in range(1000))) == "~1414.2135623730950"


@pytest.mark.parametrize("x", [exp(10**30), exp(exp(exp(10)))])
def test_huge_numbers_are_not_enclosed(x):
    with pytest.raises(Undecided):
        enclose(x, 64)
    assert len(str(x)) < 50


def test_tiny_numbers_are_enclosed():
    low, high = enclose(exp(-(10**30)), 64)
    assert low <= 0 < high <= F(1, 2**64)
    assert float(exp(-700)) == pytest.approx(math.exp(-700), rel=1e-15, abs=0)


rationals = st.fractions(-20, 20, max_denominator=50)


@settings(deadline=None, max_examples=50)
@given(st.fractions(0, 10**40), st.integers(0, 600))
def test_enclosures_are_rigorous_and_tight(x, bits):
    low, high = enclose(sqrt(x), bits)
    assert max(low, 0) ** 2 <= x <= high**2
    assert high - low <= max(1, high) / F(2**bits)


@settings(deadline=None, max_examples=50)
@given(rationals, rationals, st.sampled_from([operator.add, operator.sub, operator.mul]))
def test_disguised_rationals_compare_like_fractions(x, y, operation):
    disguised = operation(x * (TWO / 2), y + ZERO)
    assert (disguised < x, disguised == operation(x, y)) == (operation(x, y) < x, True)
    assert round(disguised) == round(operation(x, y))


@settings(deadline=None, max_examples=50)
@given(rationals)
def test_functions_agree_with_floats(x):
    expected = [math.exp(x), math.tanh(x), 1 / (1 + math.exp(-x)), math.log(x + 21)]
    assert [float(y) for y in (exp(x), tanh(x), sigmoid(x), log(x + 21))] == pytest.approx(expected, rel=1e-12)


def train(activation, rate, steps, slope):
    weight = bias = rate
    for _ in range(steps):
        output = activation(weight * 2 + bias)
        change = rate * (output - 1) * slope(output)
        weight, bias = weight - change * 2, bias - change
    return weight


def test_deep_training_is_replayed():
    weight = train(sigmoid, F(1, 2), 1000, lambda y: y * (1 - y))
    assert float(weight) == pytest.approx(train(lambda x: 1 / (1 + math.exp(-x)), 0.5, 1000, lambda y: y * (1 - y)))
    assert weight == train(sigmoid, F(1, 2), 1000, lambda y: y * (1 - y))
    assert weight * (A + B) == weight * A + weight * B


def test_ring_equivalent_training_gives_equal_weights():
    assert train(sigmoid, F(1, 2), 60, lambda y: y * (1 - y)) == train(sigmoid, F(1, 2), 60, lambda y: y - y * y)


def test_long_sums_can_be_reordered():
    weight = train(sigmoid, F(1, 2), 50, lambda y: y * (1 - y))
    terms = [sigmoid(F(n, 100)) for n in range(800)]
    assert weight * sum(terms) == sum(weight * term for term in reversed(terms))


def test_the_precision_of_flint_is_left_alone():
    before = flint.ctx.prec
    assert sqrt(3) * sqrt(5) == sqrt(15)
    assert flint.ctx.prec == before


def test_flint_is_not_imported_before_evaluation():
    code = "import sys; from namcheck.asm.exact import *; sqrt(2) * exp(1) + sqrt(4); print('flint' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
