"""Random learning rules and samplers, right and broken, against oracles that share nothing with namcheck.

A loss is differentiated forwards on fractions and floats, and a sampler gets its exact transition matrix.
"""

import itertools
import math
import random
from fractions import Fraction

import pytest

import namcheck
from namcheck.api.common import set_up
from namcheck.engines.algebra.engine import algebra
from namcheck.engines.findings import Found, Never, job_for

SEEDS = range(25)


def verdict(text, depth):
    """Of the engine alone, in this process."""
    job = job_for(set_up(namcheck.loads(text), None, None, False), ["p"], depth)
    findings = list(algebra(job, lambda _: True))
    assert "please report" not in str(findings), text
    kinds = set(map(type, findings))
    return "proved" if Never in kinds else "violated" if Found in kinds else "open"


# Gradients ----------------------------------------------------------------------------------------------------------


def sigmoid(x):
    return (1 + math.tanh(x / 2)) / 2


# For each operation: its text, its slopes as text, and wrong ones. All of these texts are Python too.
OPERATIONS = [
    ("({0} + {1})", ["1", "1"], ["1", "-1"]),
    ("({0} * {1})", ["{1}", "{0}"], ["{1}", "cond({1} == 0, 0, {0})"]),
    ("({0} - {1}) ** 2", ["2 * ({0} - {1})", "2 * ({1} - {0})"], ["2 * ({0} - {1})", "({1} - {0})"]),
    ("({0} / (1 + {1} ** 2))", ["1 / (1 + {1} ** 2)", "-2 * {0} * {1} / (1 + {1} ** 2) ** 2"], ["1", "0"]),
    (
        "max({0}, {1})",
        ["cond({0} >= {1}, 1, 0)", "cond({0} < {1}, 1, 0)"],
        ["cond({0} > {1}, 1, 0)", "cond({0} <= {1}, 1, 0)"],
    ),
    (
        "min({0}, {1})",
        ["cond({0} <= {1}, 1, 0)", "cond({0} > {1}, 1, 0)"],
        ["cond({0} <= {1}, 1, 0)", "cond({0} >= {1}, 1, 0)"],
    ),
    ("relu({0})", ["cond({0} > 0, 1, 0)"], ["cond({0} >= 0, 1, 0)"]),
    ("abs({0})", ["cond({0} > 0, 1, cond({0} < 0, -1, 0))"], ["cond({0} < 0, -1, 1)"]),
    ("tanh({0})", ["1 - tanh({0}) ** 2"], ["1 - {0} ** 2"]),
    ("sigmoid({0})", ["sigmoid({0}) * sigmoid(-{0})"], ["sigmoid({0}) ** 2"]),
]


class Dual:
    """A number and its slope. It compares by its value, so Python's `min` and `max` take the first best."""

    def __init__(self, value, slope=0):
        self.value, self.slope = value, slope

    def __add__(self, other):
        return Dual(self.value + other.value, self.slope + other.slope)

    def __radd__(self, number):
        return Dual(number + self.value, self.slope)

    def __sub__(self, other):
        return Dual(self.value - other.value, self.slope - other.slope)

    def __mul__(self, other):
        return Dual(self.value * other.value, self.slope * other.value + self.value * other.slope)

    def __truediv__(self, other):
        return self * Dual(1 / other.value, -other.slope / other.value**2)

    def __pow__(self, _):
        return self * self

    def __abs__(self):
        return Dual(abs(self.value), self.slope * ((self.value > 0) - (self.value < 0)))

    def __lt__(self, other):
        return self.value < other.value


ON_NUMBERS = {"cond": lambda p, a, b: a if p else b, "relu": lambda x: max(0, x), "tanh": math.tanh, "sigmoid": sigmoid}
ON_DUALS = {
    "relu": lambda x: max(Dual(0), x),
    "tanh": lambda x: Dual(math.tanh(x.value), x.slope / math.cosh(x.value) ** 2),
    "sigmoid": lambda x: Dual(sigmoid(x.value), x.slope * sigmoid(x.value) * (1 - sigmoid(x.value))),
}


def loss_and_slopes(draw, depth, is_broken):
    if not depth:
        name = draw.choice("vwvwxy")
        return name, {weight: str(int(weight == name)) for weight in "vw"}
    text, right, wrong = draw.choice(OPERATIONS)
    operands, inner = zip(*(loss_and_slopes(draw, draw.randrange(depth), is_broken) for _ in right), strict=True)
    outer = [it.format(*(f"({it})" for it in operands)) for it in (wrong if is_broken() else right)]
    chained = {at: " + ".join(f"({a}) * ({b[at]})" for a, b in zip(outer, inner, strict=True)) for at in "vw"}
    return f"({text.format(*operands)})", chained


def are_slopes(loss, slopes):
    """On a grid that holds the kinks."""
    for point in itertools.product([Fraction(n, 2) for n in (-2, 0, 1, 2)], repeat=4):
        values = dict(zip("vwxy", point, strict=True))
        for weight, slope in slopes.items():
            due = eval(loss, ON_DUALS | {name: Dual(it, int(name == weight)) for name, it in values.items()}).slope
            if abs(eval(slope, ON_NUMBERS | values) - due) > 1e-9:
                return False
    return True


LEARNER = """static rate: real
monitored x: real
monitored y: real
monitored last: bool
controlled v: real = arbitrary
controlled w: real = arbitrary
controlled gv: real = 0
controlled gw: real = 0
controlled heldV: real = 0
controlled heldW: real = 0
controlled phase: 0..2 = 0
derived cond(p: bool, a: real, b: real): real = if p then a else b
derived dv: real = {v}
derived dw: real = {w}
{rule}
gradient p:
  loss {loss}{timing}
  v changes by -rate * slope
  w changes by -rate * slope
"""
BATCHED = """rule main =
  gv := if last then 0 else gv + dv
  gw := if last then 0 else gw + rate * dw
  if last then
    v -= rate * (gv + dv)
    w -= gw + rate * dw"""
PHASED = """rule main = case phase of
  0 ->
    heldV := dv
    heldW := dw
    phase := 1
  1 ->
    gv += heldV
    gw -= heldW
    phase := if last then 2 else 0
  2 ->
    v -= rate * gv
    w += rate * gw
    gv := 0
    gw := 0
    phase := 0"""
PHASES = " when phase == 0\n  until phase == 2"
# For each way of training: its rule, the rest of the property, and mistakes, which show where w has a slope.
SCHEDULES = [
    ("rule main =\n  v -= rate * dv\n  w -= rate * dw", "", [("w -= rate", "w += rate")]),
    (BATCHED, "\n  until last", [("gw + rate * dw\n", "rate * dw\n"), ("last then 0 else gw", "false then 0 else gw")]),
    (PHASED, PHASES, [("gw -= heldW", "gw := -heldW"), ("    gw := 0\n", ""), ("heldW := dw", "heldW += dw")]),
    ("boundary phase == 0\n" + PHASED, PHASES, [("gw -= heldW", "gw := -heldW"), ("heldW := dw", "heldW += dw")]),
]


def compare_gradient(seed):
    draw = random.Random(seed)
    loss, slopes = loss_and_slopes(draw, 3, lambda: seed % 3 == 1 and draw.random() < 0.5)
    rule, timing, mistakes = draw.choice(SCHEDULES)
    is_right = are_slopes(loss, slopes)
    if seed % 3 == 2 and not are_slopes(loss, {"w": "0"}):
        rule, is_right = rule.replace(*draw.choice(mistakes)), False
    text = LEARNER.format(rule=rule, loss=loss, timing=timing, **slopes)
    found = verdict(text, 6)
    assert found != ("violated" if is_right else "proved"), text
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_gradients(seed):
    assert compare_gradient(seed) != "open"


@pytest.mark.parametrize(
    ("declarations", "loss", "weight"),
    [
        ("monitored k: 0..5000\ncontrolled w(i: 0..5000): real = arbitrary", "w(k) ** 2", "w(i)"),
        ("controlled w: real = arbitrary\ncontrolled square(x: real): real = x * x", "square(w)", "w"),
    ],
    ids=["among many weights", "in an argument"],
)
def test_a_weight_keeps_its_slope_at_a_location_that_is_not_known(declarations, loss, weight):
    text = f"{declarations}\nrule main = skip\ngradient p:\n  loss {loss}\n  {weight} changes by -slope"
    assert verdict(text, 1) != "proved"


# Distributions ------------------------------------------------------------------------------------------------------

SAMPLER = """domain Value = 0..{top}
controlled a: Value = 0
controlled b: Value = 0
derived f(a: Value, b: Value): real = {table}[a * {count} + b]
derived total(b: Value): real = sum(f(k, b) for k in Value)
rule first = {first}
rule second = {second}
rule main = {main}
distribution p:
  over a
  over b
  proportional to f(a, b)
"""


def moves(f, count):
    """Rules for a, each with the chances of its next value."""
    values = range(count)

    def metropolis(ratio):
        def law(a, b):
            chance = min(1, ratio(f[a, b], f[count - 1 - a, b]))
            return [(count - 1 - a, chance), (a, 1 - chance)]

        return law

    def proposing(a, b):
        chances = [(k, Fraction(min(1, f[k, b] / f[a, b]), count)) for k in values]
        return [*chances, (a, 1 - sum(chance for _, chance in chances))]

    flip = f"if random() < %s then a := {count - 1} - a"
    here, there = "f(a, b)", f"f({count - 1} - a, b)"
    gibbs = "let r = random() * total(%s) in a := min(k for k in Value if r < sum(f(j, %s) for j in Value if j <= k))"
    return [
        (flip % f"{there} / {here}", metropolis(lambda old, new: new / old)),
        (flip % f"{there} / ({here} + {there})", metropolis(lambda old, new: new / (old + new))),
        (flip % f"{there} / {here} / 2", metropolis(lambda old, new: new / old / 2)),
        (gibbs % ("b", "b"), lambda a, b: [(k, f[k, b] / sum(f[j, b] for j in values)) for k in values]),
        (gibbs % (0, 0), lambda a, b: [(k, f[k, 0] / sum(f[j, 0] for j in values)) for k in values]),
        (f"let k = floor({count} * random()) in if random() * {here} < f(k, b) then a := k", proposing),
        (f"a := (a + b) % {count}", lambda a, b: [((a + b) % count, 1)]),
    ]


def exchanged(rule):
    """The same rule for b. The function g is f with its arguments exchanged."""
    swap = {"a": "b", "b": "a", "f": "g", "total": "other"}
    return "".join(swap.get(word := "".join(it), word) for _, it in itertools.groupby(rule, str.isalpha))


@pytest.mark.parametrize("seed", SEEDS)
def test_samplers(seed):
    draw = random.Random(seed)
    count = draw.choice([2, 2, 3])
    states = list(itertools.product(range(count), repeat=2))
    f = {x: Fraction(draw.choice([1, 1, 2, 3])) for x in states}
    first, for_a = draw.choice(moves(f, count))
    second, for_b = draw.choice(moves({(b, a): it for (a, b), it in f.items()}, count))
    ways = {
        "first": lambda a, b: [((k, b), p) for k, p in for_a(a, b)],
        "second": lambda a, b: [((a, k), p) for k, p in for_b(b, a)],
        "\n  first\n  second": lambda a, b: [((j, k), p * q) for j, p in for_a(a, b) for k, q in for_b(b, a)],
        "seq\n  first\n  second": lambda a, b: [((j, k), p * q) for j, p in for_a(a, b) for k, q in for_b(b, j)],
    }
    laws = {main: [way] for main, way in ways.items()}
    laws["choose c in bool do if c then first else second"] = [ways["first"], ways["second"]]
    main = draw.choice(list(laws))
    matrices = [{(x, y): sum(p for z, p in law(*x) if z == y) for x in states for y in states} for law in laws[main]]
    is_kept = all(sum(f[x] * matrix[x, y] for x in states) == f[y] for matrix in matrices for y in states)
    text = SAMPLER.format(
        top=count - 1, count=count, table=list(map(int, f.values())), first=first, second=exchanged(second), main=main
    )
    text += (
        "derived g(b: Value, a: Value): real = f(a, b)\nderived other(a: Value): real = sum(f(a, k) for k in Value)\n"
    )
    assert verdict(text, 1) == ("proved" if is_kept else "violated"), text
    if seed % 5 == 0:
        report = namcheck.check(namcheck.loads(text), properties=["p"], probabilities=["a == b"], depth=1)
        for found in report["p"].chain["classes"]:
            shares = {tuple(map(int, it["values"])): Fraction(it["found"]["exactly"]) for it in found["configurations"]}
            after = {y: sum(shares[x] * it[x, y] for x in shares for it in matrices) / len(matrices) for y in shares}
            assert after == shares and sum(shares.values()) == 1, text
            assert Fraction(found["probabilities"]["a == b"]["exactly"]) == sum(
                shares[x] for x in shares if x[0] == x[1]
            )
