"""The `gradient` property: right rules in many forms are proved, and their broken twins are caught."""

import re
from fractions import Fraction

import pytest
import sympy

import namcheck
from namcheck.api.common import set_up
from namcheck.engines.algebra.engine import algebra
from namcheck.engines.findings import Never, job_for
from namcheck.symbolic import derivatives, sympy_backend, terms

CROSS_ENTROPY = {"errorFunction": "crossEntropy"}


def gradient(text, network=None, **options):
    spec = namcheck.loads(text)
    return namcheck.check(spec, network=network, properties=["gradient"], **options)["gradient"]


def witness(result):
    assert (result.verdict, result.shortest) == ("violated", True), result
    found, due = re.search(r"changes by (.*), where (.*) is due", result.explanation).groups()
    assert found != due
    return found, due


def derivative(activation, formula):
    return f"""use backprop
override static activation(u: Functional): Activation = {activation}
override derived derivedActivationFunction(u: Functional, x: real): real = {formula}
"""


@pytest.mark.parametrize("settings", [{}, CROSS_ENTROPY])
@pytest.mark.parametrize(
    "network", ["mixed(3, 5, 4, 3)", "skipConnection(3)", "tiedLayers(2, 3)", "mlp(1, 1, 1, 1, 1, 1)"]
)
def test_backprop_follows_the_gradient(network, settings):
    assert gradient("use backprop", network, settings=settings).verdict == "proved"


@pytest.mark.parametrize(
    ("activation", "formula"),
    [
        ("sigmoid", "sigmoid(x) - sigmoid(x) ** 2"),
        ("sigmoid", "exp(-x) / (1 + exp(-x)) ** 2"),
        ("sigmoid", "(1 - tanh(x / 2) ** 2) / 4"),
        ("tanh", "4 * sigmoid(2 * x) * sigmoid(-2 * x)"),
        ("relu", "if relu(x) > 0 then 1 else 0"),
        ("relu", "if x == 0 then 0 else (1 + abs(x) / x) / 2"),
    ],
)
def test_a_derivative_in_another_form(activation, formula):
    assert gradient(derivative(activation, formula), "mlp(5, 6, 4, 2)").verdict == "proved"


@pytest.mark.parametrize("factor", ["1.000000001", "0.999999999999999999999"])
def test_a_derivative_that_is_barely_wrong(factor):
    witness(gradient(derivative("sigmoid", f"{factor} * exp(-x) / (1 + exp(-x)) ** 2")))


def test_a_derivative_that_is_wrong_only_at_its_kink():
    result = gradient(derivative("relu", "if x >= 0 then 1 else 0"))
    assert witness(result)[1] == "0"


def test_the_counterexample_shows_both_formulas():
    explanation = namcheck.check("faults/wrong_derivative")["gradient"].explanation
    found, due = (re.search(rf"{word}: +(.*)", explanation)[1] for word in ("found", "due"))
    assert "1 - sigmoid(pattern[0]*weight(s))" in due
    assert found.count("sigmoid") == 1


PER_MEMBER = """use backprop
override rule updateLocalStateBackward(u: Synapse, backwardResult: real) =
  deltaWeight(u) += backwardResult * soleInput(u)
override rule updateWeight(u: Synapse) =
  weight(u) += eta * sum(deltaWeight(v) for v in Synapse if share(v) == u)
  forall v in Synapse with %s do deltaWeight(v) := 0
"""
RATE_FIRST = """use backprop
override rule updateLocalStateBackward(u: Synapse, backwardResult: real) =
  accumulate deltaWeight(owner(u)) by soleInput(u) * eta * -backwardResult
override rule updateWeight(u: Synapse) =
  weight(u) -= %s * deltaWeight(u)
  deltaWeight(u) := 0
"""
DISTRIBUTED = """use backprop
override derived backwardValue(u: Functional): real =
  let y = sigmoid(soleInput(u)) in
  sum(y * e - y * e * y for e in inBackwardExt(u)) + sum(inBackward(u, d) * y * (1 - %s) for d in dest(u))
"""
MOMENTUM = """use backprop
static momentum: real
controlled velocity(u: Synapse): real = 0
override rule updateWeight(u: Synapse) =
  let v = momentum * velocity(u) + eta * deltaWeight(u) in
    velocity(u) := v
    weight(u) += %s
  deltaWeight(u) := 0
override derived dueChange(u: Synapse, slope: real): real = momentum * velocity(u) - eta * slope
"""
LAST_ROW_ONLY = """use backprop
override rule updateLocalStateBackward(u: Synapse, backwardResult: real) =
  deltaWeight(u) := %s + backwardResult * soleInput(u)
"""
NAIVE_SOFTMAX = """use backprop
assume %s
override derived softmax(u: Unit): real = exp(output(u)) / sum(exp(output(v)) for v in outputUnits)
override derived patternError: real = -sum(wanted(u) * log(softmax(u)) for u in outputUnits)
override derived outputError(u: Unit): real = wanted(u) - softmax(u)
"""


@pytest.mark.parametrize(
    ("text", "network", "right", "wrong"),
    [
        (PER_MEMBER, "tiedLayers(2, 2)", "share(v) == u", "v == u"),
        (RATE_FIRST, "mlp(2, 3, 2)", "1", "eta"),
        (DISTRIBUTED, "mlp(2, 3, 2)", "y", "y * y"),
        (MOMENTUM, "mlp(2, 1)", "v", "eta * deltaWeight(u)"),
        (LAST_ROW_ONLY, "mlp(2, 1)", "deltaWeight(u)", "0"),
        (NAIVE_SOFTMAX, "mixed(2, 2, 3)", "sum(target) == 1", "sum(target) <= 1"),
    ],
    ids=["per member", "rate first", "distributed", "momentum", "last row only", "naive softmax"],
)
def test_another_rule_and_its_twin(text, network, right, wrong):
    assert gradient(text % right, network).verdict == "proved"
    witness(gradient(text % wrong, network))


def test_a_rule_that_never_learns():
    assert witness(gradient("use backprop\noverride rule updateWeight(u: Synapse) = skip"))[0] == "0"


PRODUCT = """static rate: real
monitored x(i: 0..2): real
controlled w(i: 0..2): real = arbitrary
derived input(i: 0..2): real = w(i) * x(i)
derived y: real = input(0) * input(1) * input(2)
derived others(i: 0..2): real = %s
rule main = forall i in 0..2 do w(i) -= rate * others(i) * x(i)
gradient gradient:
  loss y
  w(i) changes by -rate * slope
"""


def test_a_product_whose_gradient_divides_by_an_input():
    assert gradient(PRODUCT % "input((i + 1) % 3) * input((i + 2) % 3)").verdict == "proved"
    assert witness(gradient(PRODUCT % "if input(i) == 0 then 0 else y / input(i)"))[0] == "0"
    report = namcheck.check(namcheck.loads(PRODUCT % "y / input(i)"))
    assert report["wellDefined"].verdict == "violated"
    assert (report["gradient"].verdict, report["gradient"].rests_on) == ("proved", ("wellDefined",))


KINK = """monitored x: real
controlled w: real = arbitrary
rule main = w -= {}
gradient gradient:
  loss {}
  w changes by -slope
"""


@pytest.mark.parametrize(
    ("loss", "right", "wrong"),
    [
        ("abs(w - x)", "if w > x then 1 elif w < x then -1 else 0", "if w >= x then 1 else -1"),
        ("max(w, x)", "if w >= x then 1 else 0", "if w > x then 1 else 0"),
        ("min(x, 2 * w)", "if 2 * w < x then 2 else 0", "if 2 * w <= x then 2 else 0"),
        ("max(w * k for k in 1..2)", "if w > 0 then 2 else 1", "if w >= 0 then 2 else 1"),
        ("clamp(w, -1, 1)", "if abs(w) <= 1 then 1 else 0", "if abs(w) < 1 then 1 else 0"),
        (
            "sqrt(w * w + x * x)",
            "if w == 0 then 0 else w / sqrt(w * w + x * x)",
            "if w == 0 then 1 else w / sqrt(w * w + x * x)",
        ),
        ("log(1 + exp(w)) + floor(w)", "sigmoid(w)", "sigmoid(w) + 1"),
        ("x / (1 + w * w)", "-2 * w * x / (1 + w * w) ** 2", "-2 * w * x / (1 + w * w)"),
    ],
)
def test_kinks_and_functions(loss, right, wrong):
    assert gradient(KINK.format(right, loss)).verdict == "proved"
    witness(gradient(KINK.format(wrong, loss)))


BATCHES = """static rate: real
monitored x: real
monitored t: real
monitored last: bool
controlled w: real = 0
controlled b: real = 0
controlled rows: int = 0
controlled sumW: real = 0
controlled sumB: real = 0
derived e: real = w * x + b - t
rule main =
  if last then
    w -= rate * (sumW + e * x) / (rows + 1)
    b -= rate * (sumB + e) / (rows + 1)
    rows := 0
    sumW := 0
    sumB := 0
  else
    rows += 1
    sumW += e * x
    sumB += %s
gradient gradient:
  loss e ** 2 / 2
  until last
  w changes by -rate * slope / (rows + 1)
  b changes by -rate * slope / (rows + 1)
"""


def test_the_mean_over_batches_of_any_length():
    assert gradient(BATCHES % "e").verdict == "proved"
    late = gradient(BATCHES % "if rows == 4 then 0 else e")
    witness(late)
    assert late.steps == 6


def test_a_fault_beyond_the_search_is_not_proved():
    assert gradient(BATCHES % "if rows == 1000 then 0 else e", depth=4).verdict == "bounded"


def test_a_loss_on_values_of_an_earlier_batch_has_no_slope():
    text = """monitored x: real
controlled w: real = arbitrary
controlled y: real = 0
rule main =
  y := w * x
  w -= x
gradient gradient:
  loss y
  w changes by -slope
"""
    assert witness(gradient(text))[1] == "0"


def test_an_ill_defined_loss_is_a_violation():
    result = gradient(KINK.format("1", "log(w)"), depth=1)
    assert result.verdict == "violated"
    result = gradient(KINK.format("if w > 0 then 1 / w else 0", "log(w)"))
    assert result.verdict == "violated" and "logarithm" in result.explanation


def test_equal_values_keep_their_own_slopes():
    """The interpreter remembers results by their arguments, and here two equal ones have different slopes."""
    text = """controlled v: real = 1
controlled w: real = 1
derived square(x: real): real = x * x
rule main =
  v -= 2 * v
  w -= %s
gradient gradient:
  loss square(v) + square(w)
  v changes by -slope
  w changes by -slope
"""
    assert gradient(text % "2 * w").verdict == "proved"
    assert witness(gradient(text % "0")) == ("0", "-2")


def test_for_all_networks_one_network_refutes_but_does_not_prove():
    sound, faulty = (
        namcheck.check(spec, all_networks=True, properties=["gradient"])["gradient"]
        for spec in ("backprop", "faults/early_update")
    )
    assert sound.verdict == "unknown" and sound.proved_on == "mlp(2, 2, 1)"
    assert (faulty.verdict, faulty.units) == ("violated", 3)


@pytest.mark.parametrize("function", sorted(derivatives.SLOPES.keys() - {"abs"}))
def test_the_table_of_slopes_agrees_with_sympy(function):
    x, symbol = terms.variable(terms.REAL), sympy.Symbol("x", positive=True)
    y = terms.apply_function(function, x)
    value, slope = (
        sympy_backend.expression(it, {x: symbol}.get)
        for it in (y, derivatives.differentiate(y * Fraction(1), {x})[0][x])
    )
    assert sympy.simplify(value.diff(symbol) - slope) == 0


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("w changes by slope", "lacks a line"),
        ("loss w", "lacks a line"),
        ("loss w\n  x changes by slope", "cannot be about `x`"),
        ("loss w\n  n changes by slope", "has no slope"),
        ("loss w\n  w(i) changes by slope", "has 0 parameters"),
        ("loss w\n  loss x\n  w changes by slope", "given twice"),
        ("loss w + random()\n  w changes by slope", "cannot stand under a property"),
        ("loss slope\n  w changes by slope", "unknown name `slope`"),
        ("loss w\n  w falls by slope", "expected `changes`"),
    ],
)
def test_mistakes_in_the_declaration(lines, message):
    with pytest.raises(namcheck.InputError, match=re.escape(message)):
        namcheck.loads(
            "monitored x: real\ncontrolled w: real = 0\ncontrolled n: int = 0\nrule main = skip\n"
            f"gradient g:\n  {lines}"
        )


def test_rules_that_cannot_reach_the_weights_do_not_end_the_run():
    """They are left out of the proof. If their guards stayed, these would read what is never written."""
    text = """controlled w: real = arbitrary
controlled clock: int
controlled late: bool = false
controlled started: bool = false
rule note = late := true
rule main =
  started := true
  clock := 1
  if started then
    if clock > 0 then note
    choose n in 0..clock do note
  w -= if started then %s else 1
gradient gradient:
  loss w
  w changes by -slope
"""
    assert gradient(text % "1").verdict == "proved"
    witness(gradient(text % "2"))


IN_ITS_OWN_STEP = """use backprop
override rule updateLocalStateBackward(u: Synapse, backwardResult: real) =
  let change = deltaWeight(u) + backwardResult * soleInput(u) in
    if inputCopy.updateWeights then
      weight(u) += eta * change
      deltaWeight(u) := %s
    else deltaWeight(u) := change
override rule updateWeight(u: Synapse) = skip
"""
ADAM = """use backprop
controlled m(u: Synapse): real = 0
controlled v(u: Synapse): real = 0
override rule updateWeight(u: Synapse) =
  let g = -deltaWeight(u), m1 = 0.9 * m(u) + 0.1 * g, v1 = 0.999 * v(u) + 0.001 * g * g in
    m(u) := m1
    v(u) := v1
    weight(u) -= eta * m1 / (%s)
  deltaWeight(u) := 0
override derived dueChange(u: Synapse, slope: real): real =
  -eta * (0.9 * m(u) + 0.1 * slope) / (sqrt(0.999 * v(u) + 0.001 * slope ** 2) + 1e-8)
"""
BY_THE_DATA = """use backprop
override derived nextExecutableUnits(scheduled: set[Unit], direction: Propagation): set[Unit] =
  let done = doneUnits | scheduled, ready = {u for u in Unit - done if pred(u, direction) <= done} in
  if ready == {} or pattern[0] > 0 then ready else {min(ready)}
"""


@pytest.mark.parametrize(
    ("text", "network", "right", "wrong"),
    [
        (IN_ITS_OWN_STEP, "mlp(1, 2, 1)", "0", "change"),
        (ADAM, "mlp(1, 1)", "sqrt(v1) + 1e-8", "sqrt(v1 + 1e-8)"),
    ],
    ids=["in its own step", "Adam"],
)
def test_another_way_to_train_and_its_twin(text, network, right, wrong):
    assert gradient(text % right, network).verdict == "proved"
    witness(gradient(text % wrong, network))


def test_a_schedule_that_the_data_decide():
    job = job_for(set_up(namcheck.loads(BY_THE_DATA), "mlp(1, 2, 1)", None, False), ["gradient"])
    assert isinstance(next(algebra(job, lambda _: True)), Never)


def test_a_witness_on_a_wide_layer_is_not_saturated():
    found, due = witness(gradient(derivative("sigmoid", "x * (1 - x)"), "mlp(24, 24, 2)"))
    assert "e-" not in found + due


def test_an_irrational_number_is_compared_with_a_weight():
    branch = "if sqrt(2) == w * sqrt(2) then {} else {}"
    assert witness(gradient(KINK.format(1, branch.format("2 * w", "w")))) == ("-1", "-2")


def test_a_free_function_of_a_weight_has_no_slope():
    result = gradient("static f(x: real): real\n" + KINK.format(0, "f(w)"))
    assert result.verdict == "unknown" and "`f` is free" in result.reason


def test_a_fault_in_a_rule_that_was_left_out_is_named():
    result = gradient(
        "controlled z: real = 0\n" + KINK.format("1\nextend rule main = z := 1 / (x - x)", "2 * w"), depth=1
    )
    assert result.verdict == "unknown" and "ill-defined or inconsistent step" in result.reason


def test_a_certificate_says_what_it_cannot_hold(tmp_path):
    (tmp_path / "kink.nam").write_text(KINK.format(1, "w"))
    report = namcheck.check(tmp_path / "kink.nam", certificate=tmp_path / "proof")
    assert any("cannot hold a proof of gradient" in note for note in report.warnings)


def test_a_sum_over_the_size_of_a_batch():
    text = """static rate: real
static B: int
assume B > 0
monitored x: real
monitored last: bool
controlled w: real = arbitrary
controlled g: real = 0
rule main =
  g := if last then 0 else g + %s
  if last then w -= g + rate * w * x / B
gradient gradient:
  loss w * w * x / 2
  until last
  w changes by -rate * slope / B
"""
    assert gradient(text % "rate * w * x / B").verdict == "proved"
    witness(gradient(text % "rate * w * x"))


def test_a_network_so_deep_that_its_slopes_all_but_vanish():
    network = f"mlp({', '.join(['3'] * 30)})"
    assert namcheck.check("backprop", network=network, properties=["gradient"])["gradient"].verdict == "proved"
