"""The bounds engine on specs: alone, and beside the other engines."""

import random

import pytest

import namcheck
from namcheck import Verdict
from namcheck.engines import bounded_inputs
from namcheck.engines.findings import job_for
from namcheck.spec import Setup

INPUTS = """
monitored x(i: 0..1): real
assume all(-1 <= x(i) and x(i) <= 1 for i in 0..1)
"""
# Its greatest value is 2.
OUTPUT = "relu(x(0) + x(1)) + relu(x(0) - x(1)) - relu(0.5 * x(1))"
AFRESH = f"{INPUTS}controlled y: real = 0\nrule main = y := {OUTPUT}\n"
# h rises through 1, 1.5, 1.75, … at most.
LEAKY = f"{INPUTS}controlled h: real = 0\nrule main = h := relu(0.5 * h + 0.5 * x(0) - 0.5 * x(1))\n"
ONCE = f"""
static x(i: 0..1): real
assume all(-1 <= x(i) and x(i) <= 1 for i in 0..1)
controlled y: real = 0
controlled step: 0..3 = 0
rule main =
  if step < 3 then
    step := step + 1
    y := y + {OUTPUT}
"""


def result(text, engine="bounds", **options):
    report = namcheck.check(namcheck.loads(text), engine=engine, timeout=60, **options)
    return next(it for it in report.results if it.property == "p")


def outcome(text, **options):
    it = result(text, **options)
    return it.verdict.value, it.steps if it.verdict is Verdict.VIOLATED else it.depth


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (AFRESH + "invariant p: y < 2.001", ("proved", None)),
        (AFRESH + "invariant p: y < 1.999", ("violated", 1)),
        (AFRESH + "invariant p: y <= 2", ("proved", None)),
        (AFRESH + "invariant p: y < 2", ("violated", 1)),
        (AFRESH + "transition p: y' <= relu(2 * x(0)) + 1.1", ("proved", None)),
        (AFRESH + "transition p: y' <= relu(2 * x(0)) + 0.9", ("violated", 1)),
        (AFRESH + "reachable p: y > 1.9", ("proved", None)),
        (AFRESH + "reachable p: y > 2.1", ("violated", None)),
        (ONCE + "invariant p: y < 6.01", ("proved", None)),
        (ONCE + "invariant p: y < 5.99", ("violated", 3)),
        (ONCE + "progress p: step == 1 leadsto step == 3", ("proved", None)),
        (ONCE + "progress p: step == 1 leadsto y > 1", ("violated", 4)),
        (LEAKY + "invariant p: h < 1.9", ("violated", 5)),
        (LEAKY + "invariant p: 3 * h < 6.1", ("bounded", 20)),
        (LEAKY + "invariant p: 0 <= h and h < 2.1", ("proved", None)),
        (LEAKY + "invariant p: 3 * h < 6.1\nlemma range: 0 <= h and h <= 2.01", ("proved", None)),
        (LEAKY + "invariant p: 3 * h < 5.9\nlemma range: 0 <= h and h <= 1.9", ("violated", 6)),
    ],
)
def test_verdicts(text, expected):
    assert outcome(text) == expected


def test_a_fault_beyond_the_depth_is_not_proved_away():
    assert outcome(LEAKY + "invariant p: 0 <= h and h < 1.99", depth=4) == ("bounded", 4)


def test_a_state_that_repeats_only_its_control_is_no_proof():
    text = f"{INPUTS}controlled y: real = 0\nrule main = y := y + relu(x(0)) / 10\ninvariant p: y < 0.75"
    assert outcome(text) == ("violated", 8)


def test_a_state_that_repeats_while_progress_is_awaited_is_no_proof():
    # One branch responds and then triggers, the other does neither. So only the second round can close a silent loop.
    text = """
monitored t: bool
controlled s: 0..3 = 0
controlled branch: bool = false
rule main =
  s := if s == 3 then 1 else s + 1
  branch := if s == 1 then t else s == 2 and branch
progress p: s == 3 and branch leadsto s == 2 and branch
"""
    assert outcome(text) == ("violated", 7)


def test_it_says_why_it_does_not_apply():
    it = result("monitored x: real\ncontrolled y: real = 0\nrule main = y := relu(x)\ninvariant p: y < 100")
    assert it.verdict is Verdict.UNKNOWN and "without a lower and an upper bound" in it.reason


def test_it_joins_auto_only_for_bounded_inputs():
    def joins(spec):
        setup = Setup(spec, None)
        found = bounded_inputs.assignments(job_for(setup, list(setup.instance.machine.properties)), alone=False)
        return [goal.property for it in found.values() for goal in it.job.goals]

    assert joins(namcheck.loads(AFRESH + "controlled n: int = 0\ninvariant p: y < 3\ninvariant q: n == 0")) == ["p"]
    assert not joins(namcheck.loads(AFRESH.replace("y := ", "y := w * ") + "static w: real\ninvariant p: y < 3"))
    assert not any(joins(namcheck.load(name)) for name in ("backprop", "boltzmann", "hopfield"))


def test_auto_proves_what_is_beyond_the_solver():
    draw = random.Random(0)

    def layer(sources):
        return [f"tanh({' + '.join(f'{draw.uniform(-1, 1):.2f} * {it}' for it in sources)})" for _ in range(8)]

    hidden = "".join(f"derived h{n}: real = {it}\n" for n, it in enumerate(layer(["x(0)", "x(1)"])))
    output = " + ".join(layer([f"h{n}" for n in range(8)]))
    text = f"{INPUTS}{hidden}controlled y: real = 0\nrule main = y := {output}\ninvariant p: y < "
    proved = result(text + "1.40", engine="auto")
    assert (proved.verdict, proved.method) == (Verdict.PROVED, "bounds")
    assert outcome(text + "1.36", engine="auto") == ("violated", 1)
    assert result(text + "1.36").method == "bounds"
