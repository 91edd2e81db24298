"""A counterexample names what failed, where, on which values, and by whom."""

from pathlib import Path

import pytest

import namcheck

CONFORMANCE = Path(__file__).parent / "conformance"


def violation(spec, property, depth=12):
    return namcheck.check(spec, properties=[property], engine="bmc", depth=depth, timeout=20)[property]


def lines(text, property="p", depth=3):
    return violation(namcheck.loads(text), property, depth).explanation.split("\n")


def test_a_clash_shows_both_updates():
    text = "controlled x: int = 5\nrule main =\n  forall i in 1..2 do x := x * i"
    assert lines(text, "consistentUpdates") == [
        "x is given two values in one step:",
        "  5    by i = 1   spec.nam:3   x := x * i",
        "       where x = 5",
        "  10   by i = 2   spec.nam:3   x := x * i",
        "       where x = 5",
    ]


def test_the_failing_conjunct_and_element_are_found_through_derived_functions():
    text = """controlled f(i: 0..2): int = 0
derived tame(i: 0..2): bool = f(i) >= 0 and f(i) < 3
rule main = f(1) += 2
invariant p: f(0) == 0 and all(tame(j) for j in 0..2)"""
    assert lines(text) == [
        "`f(i) < 3` is false   spec.nam:2",
        "  in `f(0) == 0 and all(tame(j) for j in 0..2)`   spec.nam:4",
        "  where i = 1, f(1) = 4",
        "",
        "step 1: f(1) := 2",
        "step 2: f(1) := 4",
    ]


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("invariant p: 0 <= x + 1 < 2", "x + 1 = 2"),
        ("invariant p: any(i > x + limit for i in some)", "some = {1, 3}, x = 1, limit = 2"),
        ("invariant p: (if x == 0 then limit else x) == 2", "x = 1"),
        ("transition p: x' < x", "x' = 1, x = 0"),
    ],
)
def test_the_values_that_matter_are_shown(claim, values):
    text = "controlled x: int = 0\nstatic limit: int = 2\nstatic some: set[int] = {1, 3}\nrule main = x += 1\n"
    assert f"  where {values}" in lines(text + claim)


def test_inputs_that_no_step_or_property_reads_are_left_out():
    text = "monitored m: int\nassume m == 4\ncontrolled x: int = 0\nrule main = x := m\n"
    assert lines(text + "invariant p: x == 0")[-1] == "step 1: with m = 4 → x := 4"
    assert lines(text + "invariant p: x != m")[-1] == "then: m = 4"


def test_a_long_run_keeps_its_ends():
    history = lines("controlled n: int = 0\nrule main = n += 1\ninvariant p: n < 30", depth=30)[3:]
    assert history[2:5] == ["step 3: n := 3", "… 17 more …", "step 21: n := 21"]
    assert history[-1] == "step 30: n := 30"


def test_many_values_are_wrapped():
    text = "static w(i: 0..29): int\nrule main = skip\ninvariant p: sum(w(i) for i in 0..29) != 7"
    explanation = lines(text, depth=0)
    assert max(map(len, explanation)) <= 120
    assert "w(29) = " in explanation[-1]


@pytest.mark.parametrize(
    ("spec", "property", "phrases"),
    [
        ("out_of_range", "wellDefined", ["`level * 2` lies outside `Byte` (-128..127): it is 192", "level = 96"]),
        ("mean_of_nothing", "wellDefined", ["`total / count` divides by zero   mean_of_nothing.nam:9", "count = 0"]),
        ("undef_read", "wellDefined", ["`copy` is undef   undef_read.nam:12\n\n", "copy := undef"]),
        ("singleton_pattern", "wellDefined", ["needs exactly one element, but finds 2", "feeders = {0, 3}"]),
        ("lost_update", "noLostUpdates", ["one change is lost", "by i = 2   lost_update.nam:8", "accumulate"]),
        ("oscillation", "settles", ["and stays false", "the state after step 2 is the state at the start again"]),
    ],
)
def test_core_faults(spec, property, phrases):
    explanation = violation(CONFORMANCE / f"{spec}.nam", property).explanation
    assert [phrase for phrase in phrases if phrase not in explanation] == []


@pytest.mark.parametrize(
    ("spec", "property", "phrases"),
    [
        ("tied_clash", "consistentUpdates", ["weight(tap[0]) is given two values", "by tap[1]   tied_clash.nam:"]),
        ("fan_out", "wellDefined", ["dest(j) = {f[0], f[1]}", "pass 2, from step 6", "inputType = backward"]),
        (
            "eager_scheduler",
            "freshInputs",
            ["inForward(outNet, last[0]) is read by outNet", "message is current until"],
        ),
        ("untied_copies", "sharedWeights", ["weight(tap[1]) was last changed in step 8 by tap[1]   backprop.nam:"]),
        ("endless_cycle", "termination", ["never follows", "scheduledUnits := {back}"]),
        ("silent_cycle", "outputsWritten", ["outputWritten(f) = false"]),
    ],
)
def test_neural_faults(spec, property, phrases):
    explanation = violation(f"faults/{spec}", property).explanation
    assert [phrase for phrase in phrases if phrase not in explanation] == []


def test_a_fault_in_the_environment_is_called_so():
    text = "monitored m: real\ncontrolled x: int = 1\nenvironment = m := 1 / x\nrule main = x -= 1"
    assert violation(namcheck.loads(text), "wellDefined").when == "in the environment's move after step 1"
