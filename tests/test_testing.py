"""The recorder, the driver and the assertion."""

from decimal import Decimal

import numpy as np
import pytest

import namcheck
from namcheck import InputError
from namcheck.testing import Recorder, assert_ok, counterexamples, drive

TEXT = """
static rate: real
assume 0 < rate <= 1
monitored x(i: 0..1): real
assume x(0) + x(1) == 1 and 0 <= x(0) <= 1
controlled total: real = 0
rule main = total := min(total + rate * x(0), 2)
invariant p: total <= 2
"""
CAPPED, UNCAPPED = namcheck.loads(TEXT), namcheck.loads(TEXT.replace(", 2)", ", 99)"))


class Adder:
    def __init__(self, cap):
        self.cap, self.seen = cap, []

    def reset(self, rate):
        self.rate, self.total = rate, 0

    def step(self, x):
        self.seen.append(x)
        self.total = min(self.total + self.rate * x[0], self.cap)
        return {"total": self.total}


def driven(cap, **options):
    code = Adder(cap)
    return drive(CAPPED, code.step, reset=code.reset, exact=True, **options), code.seen


def test_generated_inputs_are_seeded_and_meet_the_assumptions():
    (report, seen), options = driven(2, steps=10), {"steps": 10, "start": {"rate": 1}}
    assert report.ok and len(seen) == 10 and all(sum(x) == 1 and 0 <= x[0] <= 1 for x in seen)
    assert seen == driven(2, steps=10)[1] != driven(2, steps=10, seed=1)[1]
    assert driven(2, **options)[0].ok and driven(3, **options)[0].departure.due == "2"


def test_a_counterexample_drives_the_code():
    (found,) = counterexamples(UNCAPPED, engine="bmc", depth=4)
    assert driven(2, along=found)[0].ok
    assert driven(99, along=found)[0].departure.row == 3
    code = Adder(99)
    assert drive(UNCAPPED, code.step, reset=code.reset, along=found, exact=True)["p"].verdict == "violated"
    with pytest.raises(InputError, match="no counterexample"):
        counterexamples(CAPPED, engine="bmc", depth=2)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_training_step_is_driven_with_arrays(sign):
    state = {}

    def reset(eta, weight):
        state.update(eta=eta, w=np.array(weight["synapse"][0]), b=np.array(weight["bias"][0]))

    def step(pattern, target):
        error = target - (pattern @ state["w"] + state["b"])
        state["w"] += state["eta"] * np.outer(pattern, error)
        state["b"] += state["eta"] * error * sign
        return {"weight": {"synapse": [state["w"]], "bias": [state["b"]]}}

    options = {"reset": reset, "network": "mlp(3, 2)", "settings": {"activation": "linear"}, "steps": 5}
    assert drive("backprop", step, **options).ok == (sign == 1)


def test_the_driver_refuses_a_test_that_says_nothing():
    with pytest.raises(InputError, match="cannot know the first value of rate"):
        drive(CAPPED, Adder(2).step, steps=1, exact=True)
    with pytest.raises(InputError, match="observes nothing"):
        drive(CAPPED, lambda x: None, steps=1, start={"rate": 1}, exact=True)


def test_the_recorder_copies_arrays_and_saves(tmp_path):
    spec = namcheck.loads("controlled w(i: 0..1): real = arbitrary\nrule main = forall i in 0..1 do w(i) += 1")
    w = np.zeros(2, np.float32)
    with Recorder(tmp_path / "log.jsonl") as log:
        log.start(w=w)
        w += 1
        log.record(w=w)
        w += 1
        log.record({"w(1)": w[1]})
    assert namcheck.replay(tmp_path / "log.jsonl", spec).compared == 3
    log.record(w=w)
    assert namcheck.replay(log, spec).departure.row == 3


def test_the_assertion_explains_and_hides_its_frame():
    assert assert_ok(CAPPED, engine="bmc", depth=3).ok
    with pytest.raises(AssertionError, match=r"(?s)^p is violated.*`total <= 2` is false") as failure:
        assert_ok(UNCAPPED, engine="bmc", depth=3)
    assert [entry.name for entry in failure.traceback.filter(failure)] == [
        "test_the_assertion_explains_and_hides_its_frame"
    ]


def test_what_is_not_decided_does_not_pass():
    with pytest.raises(AssertionError, match="a proof is required"):
        assert_ok(CAPPED, engine="bmc", depth=1, require_proved=True)
    with pytest.raises(AssertionError, match="fitsSpec is unknown"):
        assert_ok(namcheck.replay([{"total": 7}], CAPPED))


def test_the_recorder_loses_no_log(tmp_path):
    with pytest.raises(namcheck.InputError, match="cannot write"):
        Recorder(tmp_path / "missing" / "log.jsonl")
    path = tmp_path / "log.jsonl"
    with pytest.raises(namcheck.InputError, match="cannot hold"), Recorder(path, spec=CAPPED) as log:
        log.record(x=np.longdouble(0.5), y=Decimal("0.25"))
        log.record(x=object())
    with Recorder(path):
        pass
    header, row = path.read_text().splitlines()
    assert f'"spec": "{CAPPED.name}"' in header and row == '{"x": 0.5, "y": 0.25}'


def test_a_difference_drives_the_code_with_the_settings_of_its_side():
    text = "static k: int = 1\nmonitored x: 0..1\ncontrolled n: int = 0\nrule main = n := k * x\n"
    a, b = namcheck.loads(text, "one.nam"), namcheck.loads(text, "two.nam")
    difference = namcheck.compare(a, b, settings={"b.k": 2}, engine="bmc")["agreement"]
    assert [drive(side, lambda x: {"n": 2 * x}, along=difference).ok for side in (a, b)] == [False, True]
    with pytest.raises(TypeError, match="whole report"):
        assert_ok(difference)
