"""The numeric core of the bounds engine, against exact evaluation and z3."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
import z3

from namcheck.asm.exact import enclose
from namcheck.bounds import lp
from namcheck.bounds.branching import Branching
from namcheck.bounds.circuit import Circuit
from namcheck.bounds.decide import TOO_CLOSE, Decider, Undecided
from namcheck.bounds.duals import sharpen
from namcheck.bounds.graph import Graph, support
from namcheck.bounds.regions import Regions
from namcheck.bounds.relaxation import relax
from namcheck.symbolic import terms as t
from namcheck.symbolic.models import Model
from namcheck.symbolic.smtlib import Script
from namcheck.symbolic.z3_backend import NoModel, query

IMPOSSIBLE = NoModel.IMPOSSIBLE
ULP = Fraction(1, 2**52)


def decide(formula, rounds=400, number_type="float64"):
    """None if the rounds run out. Whatever model comes back must satisfy the formula exactly."""
    search = Decider(number_type).search(formula)
    try:
        for _ in range(rounds):
            next(search)
    except StopIteration as end:
        assert not isinstance(end.value, Model) or end.value.satisfies(formula)
        return end.value
    return None


def reals(count):
    return [t.variable(t.REAL) for _ in range(count)]


def within(inputs, low=-1, high=1):
    return t.conjoin(*(x >= low for x in inputs), *(x <= high for x in inputs))


def relu(x):
    return t.maximum(0, x)


def weighted(draw, values):
    """The weights are thirds and sevenths, which no float holds."""
    return t.add(*(it * Fraction(draw.randint(-20, 20), 21) for it in [*values, 1]))


PIECEWISE = [
    lambda a, b: relu(a),
    lambda a, b: relu(a),
    lambda a, b: t.maximum(a, b),
    lambda a, b: t.minimum(a, b),
    lambda a, b: t.absolute(a),
    lambda a, b: t.minimum(t.maximum(a, Fraction(-1, 3)), Fraction(1, 2)),
    lambda a, b: t.ite(a < 0, a * Fraction(1, 10), a),
]
JUMPS = [
    lambda a, b: t.ite(a < b, a + 1, b * 2),
    lambda a, b: t.ite(t.conjoin(a >= 0, t.disjoin(b < 0, a > 1)), b, a),
    lambda a, b: t.ite(t.equals(t.floor(a), 0), b, 1),
    lambda a, b: t.floor(a * 3),
]
SMOOTH = [
    *(lambda a, b, f=f: t.apply_function(f, a * 3) for f in ("sigmoid", "tanh")),
    lambda a, b: t.apply_function("exp", t.minimum(a, 2)),
    lambda a, b: t.apply_function("log", t.absolute(a) + 5),
    lambda a, b: t.apply_function("sqrt", a),
    lambda a, b: a * b,
    lambda a, b: a * a,
    lambda a, b: t.divide(a, relu(b) + 1),
    lambda a, b: t.divide(a, -1 - relu(b)),
]


def network(draw, inputs, functions, widths):
    """Each layer also sees the first input, and the output sees every layer."""
    values, seen = inputs, []
    for width in widths:
        sources = [*values, inputs[0]]
        values = [draw.choice(functions)(weighted(draw, sources), weighted(draw, sources)) for _ in range(width)]
        seen += values
    return weighted(draw, seen)


def cancelling(draw, inputs):
    """Large weights whose effects nearly cancel, so that floating point loses most of what is left."""
    large, line = Fraction(10 ** draw.randint(8, 18), 3), weighted(draw, inputs)
    return relu(line * large + 1) - relu(line * large) + relu(weighted(draw, inputs) + large) - large


def z3_maximum(output, inputs):
    top = t.variable(t.REAL)
    formula = t.conjoin(within(inputs), top <= output)
    script, optimiser = Script(formula, relaxed=False), z3.Optimize()
    optimiser.from_string(script.asserting(formula))
    name = next(name for name, term in script.declared.items() if term is top)
    best = optimiser.maximize(z3.Real(name))
    assert optimiser.check() == z3.sat
    return Fraction(best.value().as_string())


@pytest.mark.parametrize("seed", range(40))
def test_bounds_hold_the_exact_values(seed):
    """On wide boxes, and on points, where nothing but the allowance for rounding keeps them true."""
    draw, inputs = random.Random(seed), reals(2)
    output = cancelling(draw, inputs) if seed % 4 == 0 else network(draw, inputs, PIECEWISE + JUMPS + SMOOTH, (4, 3))
    circuit = Circuit()
    form = circuit.form(output)
    graph = Graph(circuit, support(circuit, form)).asking([form])
    for width in (0, 1e-9, 0.01, 0.3, 2):
        low = np.array([draw.uniform(-1, 1) for _ in graph.variables])
        high = low + width
        root = Regions.root(graph, low, high)
        root.high[..., -1] = np.inf
        with np.errstate(all="ignore"):
            relax(graph, root.low, root.high, substitute=True)
        least, most = root.low[0, 0, -1].item(), root.high[0, 0, -1].item()
        for point in [*itertools.product(*zip(low, high, strict=True)), (low + high) / 2]:
            value = Model(dict(zip(graph.variables, map(Fraction, point), strict=True))).value(output)
            below, above = enclose(value, 200)
            assert least <= below and above <= most
        assert width or seed % 4 == 0 or most - least < 1e-8


@pytest.mark.parametrize("seed", range(6))
def test_thresholds_about_the_true_maximum(seed):
    draw, inputs = random.Random(seed), reals(14 if seed % 2 else 2)  # many inputs make it branch on units
    output = network(draw, inputs, PIECEWISE, (4, 3))
    top, box = z3_maximum(output, inputs), within(inputs)
    assert decide(t.conjoin(box, output >= top + Fraction(1, 10**7))) is IMPOSSIBLE
    assert isinstance(decide(t.conjoin(box, output > top - Fraction(1, 10**7))), Model)
    assert decide(t.conjoin(box, output >= top), 15) is not IMPOSSIBLE
    assert decide(t.conjoin(box, output > top - abs(top) * ULP), 15) is not IMPOSSIBLE
    assert not isinstance(decide(t.conjoin(box, output > top), 15), Model)


@pytest.mark.parametrize("seed", range(5))
def test_cancelling_weights_never_give_a_false_proof(seed):
    draw, inputs = random.Random(seed), reals(2)
    output = cancelling(draw, inputs)
    top = z3_maximum(output, inputs)
    assert decide(t.conjoin(within(inputs), output >= top), 25) is not IMPOSSIBLE
    assert decide(t.conjoin(within(inputs), output >= top + 10**19), 25) is IMPOSSIBLE


@pytest.mark.parametrize("on_inputs", [True, False])
@pytest.mark.parametrize("seed", range(18))
def test_branching_never_loses_a_model(seed, on_inputs):
    """A point meets the constraints with nothing to spare. No falsifier runs, so only soundness can keep it."""
    draw, inputs, circuit = random.Random(seed), reals(3), Circuit()
    functions = [PIECEWISE[:1], PIECEWISE + JUMPS, PIECEWISE + SMOOTH][seed % 3]
    outputs = [network(draw, inputs, functions, (4, 3)) for _ in range(draw.randint(1, 3))]
    outputs += [cancelling(draw, inputs)] * (seed % 6 == 0)
    points = [Model({x: Fraction(draw.choice([-8, 8, draw.randint(-8, 8)]), 8) for x in inputs}) for _ in range(20)]
    needle = min(points, key=lambda point: float(point.value(outputs[0])))
    forms = [circuit.form(y - enclose(needle.value(y), 100)[1]) for y in outputs]
    graph = Graph(circuit, support(circuit, itertools.chain(*forms))).asking(forms)
    at = np.array([float(needle.value(x)) for x in graph.variables])
    with np.errstate(all="ignore"):
        root = Regions.root(graph, -np.ones_like(at), np.ones_like(at))
        sharpen(relax(graph, root.low, root.high, substitute=True), len(graph.layers) - 2, 5)
        tree, operands = Branching(graph, root, on_inputs), np.concatenate(graph.run(at)[0])
        slack = 1e-9 if seed % 6 else np.where(np.arange(graph.width) < len(at), 0, np.inf)
        for _ in range(12):
            tree.advance()
            if tree.stuck:
                return
            assert tree.frontier
            regions = tree.frontier.take(len(tree.frontier))
            has_it = ((regions.low - slack <= operands) & (operands <= regions.high + slack)).all(axis=(1, 2))
            assert has_it.any()
            tree.frontier.add(regions.only(has_it), np.zeros(has_it.sum()))


def test_boolean_structure_agrees_with_z3():
    verdicts = []
    for seed in range(24):
        draw, inputs = random.Random(seed), reals(2)
        count, flag = t.variable(t.INT, -3, 4), t.variable(t.BOOL)
        sources = [*inputs, t.ite(flag, t.modulo(count, 3), t.floor_divide(count, 2))]
        values = [*inputs, *(network(draw, sources, PIECEWISE + JUMPS[:2], (2,)) for _ in range(3))]

        def atom(draw=draw, values=values, count=count, flag=flag):
            plain = [flag, t.equals(count, draw.randint(-3, 4)), count < draw.randint(-3, 4)]
            it = draw.choice(plain) if draw.random() < 0.3 else draw.choice(values) < draw.choice(values) + ULP * 10**15
            return it if draw.random() < 0.5 else t.negate(it)

        clauses = [t.disjoin(atom(), t.conjoin(atom(), atom())) for _ in range(draw.choice([2, 3, 5]))]
        formula = t.conjoin(t.disjoin(within(inputs, -1, 0), within(inputs, Fraction(1, 3), 1)), *clauses)
        answer = decide(formula)
        if answer is IMPOSSIBLE or isinstance(answer, Model):
            assert (answer is IMPOSSIBLE) == (query(formula, 10) is IMPOSSIBLE), seed
            verdicts.append(answer is IMPOSSIBLE)
    assert len(verdicts) >= 23 and 3 <= sum(verdicts) <= 21


def test_a_conjunction_of_many_disjunctions_is_not_multiplied_out(monkeypatch):
    monkeypatch.setattr("namcheck.bounds.cases._MAX_CASES", 4)
    inputs = reals(5)
    apart = t.conjoin(within(inputs), *(t.disjoin(x < Fraction(-1, 2), x > Fraction(1, 2)) for x in inputs))
    last = t.absolute(inputs[-1]) + relu(inputs[0])
    assert decide(t.conjoin(apart, last < Fraction(4, 10)), 5000) is IMPOSSIBLE
    assert isinstance(decide(t.conjoin(apart, last < Fraction(6, 10)), 5000), Model)


@pytest.mark.parametrize(
    ("function", "top"),
    [
        (lambda x, y: t.apply_function("sigmoid", x * 4) * t.apply_function("sigmoid", x * -4), 0.25),
        (lambda x, y: t.apply_function("tanh", x * 2 + y) - x - y * Fraction(1, 2), 1.5 - math.tanh(3)),
        (lambda x, y: x * y - x * x, 0.25),
        (lambda x, y: t.divide(t.apply_function("exp", x), y + 3), math.e / 2),
        (lambda x, y: t.apply_function("log", x + 2) - x, 1),
        (lambda x, y: t.apply_function("sqrt", x + 1) - x, 1.25),
    ],
)
def test_curves_are_decided_close_to_their_maxima(function, top):
    inputs = reals(2)
    output = function(*inputs)
    assert decide(t.conjoin(within(inputs), output > Fraction(top + 1e-3))) is IMPOSSIBLE
    assert isinstance(decide(t.conjoin(within(inputs), output > Fraction(top - 1e-3))), Model)


def test_strict_and_weak_comparisons_differ():
    x, y = reals(2)
    box = within([x, y], 0, 1)
    assert decide(t.conjoin(box, x > 1)) is IMPOSSIBLE
    assert decide(t.conjoin(box, x >= 1)).value(x) == 1
    assert decide(t.conjoin(box, relu(x - y) >= 1)).value(y) == 0
    assert decide(t.conjoin(box, relu(x - y) > 1)) == TOO_CLOSE
    assert decide(t.conjoin(box, x < 1, relu(x - y) >= 1)) == TOO_CLOSE


def test_a_pole_or_an_overflow_is_not_bounded():
    (x,) = reals(1)
    for output in t.divide(1, x - Fraction(1, 3)), t.apply_function("exp", x * 2000), relu(x * 10**200) * 10**200:
        assert decide(t.conjoin(within([x]), output > 10**30), 30) is not IMPOSSIBLE
    assert "too large" in decide(t.conjoin(within([x]), relu(x * 10**400) > 1)).reason


def test_a_formula_without_variables():
    one = t.apply_function("sigmoid", 1) + t.apply_function("sigmoid", -1)
    assert decide(one > Fraction(11, 10)) is IMPOSSIBLE
    assert isinstance(decide(one > Fraction(9, 10)), Model)
    assert decide(one > 1) == TOO_CLOSE


def test_a_variable_without_bounds():
    x, free = reals(2)
    assert decide(t.conjoin(within([x]), relu(x) > 2, relu(free) > x)) is IMPOSSIBLE
    answer = decide(t.conjoin(within([x]), relu(free) > x + 100))
    assert isinstance(answer, Undecided) and "without a lower and an upper bound" in answer.reason


def test_a_witness_is_of_the_number_type_if_it_can_be():
    x, y = reals(2)
    tenth, box = Fraction(1, 10), within([y], Fraction(1, 10), Fraction(3, 10))
    model = decide(t.conjoin(box, within([x], 0, tenth), x + y > Fraction(39, 100)), number_type="float32")
    assert all(Fraction(float(np.float32(model.value(it)))) == model.value(it) for it in (x, y))
    model = decide(t.conjoin(box, t.equals(x, tenth), x + y > Fraction(39, 100)), number_type="float32")
    assert model.value(x) == tenth


def test_multipliers_are_checked():
    slopes, box = np.array([[1.0, 1.0], [-1.0, -1.0]]), (-np.ones(2), np.ones(2))
    assert lp.refutes(np.ones(2), slopes, np.array([0.5, -0.4]), *box)
    assert not lp.refutes(np.array([1.0, 0.5]), slopes, np.array([0.5, -0.4]), *box)
    assert not lp.refutes(-np.ones(2), slopes, np.array([-0.5, -0.4]), *box)
    assert not lp.refutes(np.ones(2), slopes, np.array([0.5, -0.5]), *box)


def test_linear_programs():
    slopes, box = np.array([[3.0, 1.0], [-1.0, 2.0], [-1.0, -5.0]]), (-np.ones(2), np.ones(2))
    assert lp.solve(slopes, np.full(3, 1e-6), *box).refuted
    answer = lp.solve(slopes, np.full(3, -1e-6), *box)
    assert not answer.refuted and (slopes @ answer.point < 1e-6).all()
