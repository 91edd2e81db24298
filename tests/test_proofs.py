"""Each method of unbounded proof, on a property that needs it and on a twin that is false."""

import pytest

import namcheck


def check(text, **options):
    return namcheck.check(namcheck.loads(text), **options)


EVEN = """
monitored go: bool
controlled x: int = 0
rule main = if go then x := x + 2
invariant p: x != %s
"""
ROTATION = """
controlled a: real = 1
controlled b: real = 3
controlled c: real = 4
rule main =
  a := b
  b := c
  c := a
invariant p: a * a != %s
"""
DRIFT = """
monitored step: real
assume 0 <= step <= 1
controlled level: real = 0
controlled alarm: bool = false
rule main =
  level := min(level + step, 2.5)
  if level > %s then alarm := true
  else alarm := alarm
  copy := level
controlled copy: real = 0
invariant p: not alarm
"""
COUNTDOWN = """
static n: int
controlled i: int = 0
rule main = if i < n then i += %s
progress p: true leadsto i >= n
"""
JOBS = """
domain Job = 0..40
controlled todo: set[Job] = arbitrary
rule main = choose j in todo do todo := todo - %s
progress p: true leadsto todo == {}
"""


@pytest.mark.parametrize(
    ("spec", "sound", "method", "broken", "steps"),
    [
        (EVEN, "7", "property-directed reachability", "8", 4),
        (ROTATION, "4", "induction", "16", 2),
        (DRIFT, "2.5", "induction", "2.4", 4),
        (COUNTDOWN, "1", "the ranking function `n - i`", "0", 1),
        (JOBS, "{j}", "the ranking function `size(todo)`", "{j + 1}", 1),
    ],
    ids=["spacer", "k-induction", "ranges", "rank", "shrinking set"],
)
def test_method_and_twin(spec, sound, method, broken, steps):
    result = check(spec % sound, engine="induction")["p"]
    assert result.verdict == "proved"
    assert method in result.method
    twin = check(spec % broken)["p"]
    assert (twin.verdict, twin.steps) == ("violated", steps)


NESTED = """
monitored refill: int
assume refill >= 0
controlled outer: int = arbitrary
controlled inner: int = 0
rule main =
  if inner > 0 then inner -= 1
  elif outer > 0 then
    outer -= 1
    inner := refill
progress p: true leadsto outer <= 0 and inner <= 0 %s
"""


def test_a_given_measure_is_used_and_is_not_trusted():
    assert check(NESTED % "decreases outer, inner")["p"].method == "its ranking function"
    assert check(NESTED % "decreases inner, outer", engine="induction")["p"].verdict == "unknown"


SQUARES = """
controlled x: int = 0
controlled y: int = 0
rule main =
  x := x + 1
  y := y + 2 * x + 1
invariant p: y != 2 * x * x + 5
%s
"""


def test_a_lemma_completes_a_proof():
    assert check(SQUARES % "", depth=5)["p"].verdict == "bounded"
    assert check(SQUARES % "lemma square: y == x * x")["p"].verdict == "proved"


def test_a_false_lemma_is_not_believed():
    report = check(SQUARES % "lemma wrong: y == x", depth=5)
    assert report["p"].verdict == "bounded"
    assert any("`wrong` is not inductive" in warning for warning in report.warnings)


def test_the_step_that_breaks_induction_is_shown_on_request():
    assert check(SQUARES % "", depth=5)["p"].explanation is None
    result = check(SQUARES % "", depth=5, show_induction=True)["p"]
    assert result.verdict == "bounded"
    assert "no run need reach: x = " in result.explanation
    assert "`y != 2 * x * x + 5` is false" in result.explanation


def test_an_unreachable_state_needs_a_proof():
    report = check("controlled n: int = 0\nrule main = n += 2\nreachable odd: n == 3\nreachable even: n == 4\n")
    assert (report["odd"].verdict, report["odd"].steps, report["even"].steps) == ("violated", None, 2)


def test_proofs_say_what_they_rest_on():
    report = check("controlled n: int = 0\nrule main =\n  n := n + 1\n  if n == 2 then n := 0\ninvariant p: n <= 2\n")
    assert (report["p"].verdict, report["p"].rests_on) == ("proved", ("consistentUpdates",))
    assert any("cut short in step 3" in warning for warning in report.warnings)


REVIEWED = """
controlled n: int = 0
controlled r: real = 0
rule main =
  n := (n + 1) % 4
  if n > LIMIT then r := 7
invariant p: r > 3 implies r == 7
progress q: n > LIMIT leadsto n == 0
"""


@pytest.mark.parametrize("engine", ["auto", "bmc"])
def test_the_review_finds_empty_proofs(engine):
    remarks = "\n".join(check(REVIEWED.replace("LIMIT", "5"), engine=engine).warnings)
    assert "the rule at spec.nam:6 can never fire" in remarks
    assert "the premise `r > 3` of p" in remarks
    assert "the premise `n > 5` of q" in remarks
    assert check(REVIEWED.replace("LIMIT", "2"), engine=engine).warnings == []


def test_a_rule_that_fires_late_is_not_called_dead():
    assert check("controlled n: int = 0\nrule main = if n < 500 then n += 1 else n := 0\n").warnings == []


EXCHANGE = """
monitored move: 0..2
controlled a: int = 100
controlled b: int = 0
controlled c: real = 0
rule main =
  if move == 0 and a > 0 then
    a -= 1
    b += 2
  elif move == 1 and b > 0 then
    b -= 1
    c += 0.75
invariant p: %s
"""


def test_a_conservation_law_is_inferred():
    assert check(EXCHANGE % "c <= 150")["p"].method == "induction with inferred invariants"
    assert check(EXCHANGE % "c < 150", engine="induction", timeout=3)["p"].verdict == "unknown"


ADAGRAD = """
use backprop
controlled squares(u: Synapse): real = 0
override rule updateWeight(u: Synapse) =
  let total = squares(u) + deltaWeight(u) ** 2 in
    squares(u) := total
    weight(u) += eta * deltaWeight(u) / (sqrt(total) + %s)
  deltaWeight(u) := 0
"""


def test_a_sum_of_squares_is_found_not_to_be_negative():
    assert check(ADAGRAD % "1e-8", timeout=10)["wellDefined"].verdict == "proved"
    assert check(ADAGRAD % "0")["wellDefined"].verdict == "violated"


def test_a_fault_many_passes_deep_is_found():
    text = """
use backprop
controlled updates: int = 0
extend rule endPass = if inputCopy.updateWeights then updates += 1
invariant p: updates < 12
"""
    result = check(text)["p"]
    assert (result.verdict, result.steps) == ("violated", 192)


def test_a_draw_under_a_property_is_blamed_on_that_property():
    with pytest.raises(namcheck.InputError, match=r"(?s):3:.*`small` depends on it"):
        check("derived r: real = random()\nrule main = skip\ninvariant small: r < 1\n")
