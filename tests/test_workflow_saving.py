"""Saving a state and going on from it."""

import ctypes
import json
import signal
import zlib
from pathlib import Path

import numpy as np
import pytest

import namcheck
from namcheck import InputError
from namcheck.simulation import interrupts
from namcheck.simulation.learner import Snapshot
from namcheck.simulation.training import PythonLearner

ROWS = [["a", "b", "kind"], *([n % 3, n / 4, "big" if n > 3 else "small"] for n in range(8))]
OPTIONS = {"network": "mlp(2, 2, 1)", "settings": {"eta": 0.3}, "seed": 5, "shuffle": True, "batch": 2}
EVERY_TYPE = """
enum E = up | down
record R = {e: E, r: real}
static k: real
assume 100 < k < 101
monitored m: real
controlled first: real = m
controlled e: E = up
controlled big: int = 3
controlled s: set[int] = {}
controlled l: list[R] = []
controlled gone: real = 1
controlled f(i: int, b: bool): real = arbitrary
controlled byList(key: list[E]): bool = false
controlled n: 0..99 = 0
rule main =
  n += 1
  choose c in E do e := c
  big := big ** 3
  s := s | {n}
  l := l + [R(e, m / 3)]
  gone := undef
  f(n, n > 2) := f(n - 1, false) + random() * k
  byList([e, up]) := true
"""
WATCH = ["k", "m", "first", "e", "big", "s", "l", "gone", "f(n - 1, n > 3)", "f(1, false)", "byList([down, up])"]


@pytest.fixture
def state(tmp_path):
    return tmp_path / "a.state"


def train(**options):
    return namcheck.simulate("backprop", **{"data": ROWS, "watch": ["weight"], "engine": "python"} | options)


@pytest.mark.parametrize("first", [0, 3])
def test_resumed_training_gives_the_very_same_weights(state, first):
    options = OPTIONS | {"scale": "standard", "holdout": 0.25}
    whole = train(epochs=5, **options)
    train(epochs=first, save=state, **options)
    rest = train(epochs=5 - first, resume=state, save=state)
    assert (rest.rows[1:], rest.steps) == (whole.rows[first + 1 :], whole.steps)
    assert train(epochs=0, resume=state).rows[0][2:] == whole.rows[-1][2:] != whole.rows[0][2:]


def test_a_sampler_resumes(state):
    options = {"data": [[1, 1], [-1, -1]], "network": "full(2, hidden = 1)", "settings": {"samples": 2, "burnIn": 2}}
    namcheck.simulate("annealing", epochs=2, save=state, **options)
    rest = namcheck.simulate("annealing", epochs=2, resume=state, data=options["data"])
    assert rest.rows == namcheck.simulate("annealing", epochs=4, **options).rows[2:]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("first", [0, 4])
def test_steps_resume_with_values_of_every_type(state, exact, first):
    spec = namcheck.loads(EVERY_TYPE)
    namcheck.simulate(spec, steps=first, seed=3, exact=exact, save=state)
    rest = namcheck.simulate(spec, steps=6 - first, resume=state, watch=WATCH)
    assert rest.rows == namcheck.simulate(spec, steps=6, seed=3, exact=exact, watch=WATCH).rows[first:]


def test_what_was_drawn_is_kept_under_another_seed(state):
    spec = namcheck.loads("static k: real\ncontrolled w(i: 0..1): real = random()\nrule main = w(0) += k")
    last = namcheck.simulate(spec, steps=1, save=state, watch=["k", "w"]).rows[-1]
    assert namcheck.simulate(spec, steps=0, resume=state, seed=9, watch=["k", "w"]).rows == [last]


def test_a_setting_can_change(state):
    before = train(save=state, holdout=0, batch=np.int64(2))
    after = train(resume=state, settings={"eta": 0})
    assert after.rows[-1][2:] == before.rows[-1][2:]


def test_only_a_state_replaces_the_one_that_is_resumed(state):
    namcheck.simulate("backprop", steps=0, save=state)
    with pytest.raises(InputError, match="would destroy"):
        namcheck.simulate("backprop", resume=state, out=state)


@pytest.mark.parametrize("name", ["net.onnx", "net.graphml"])
def test_the_trained_network_is_exported_and_can_be_trained_on(tmp_path, name):
    (folder := tmp_path / "first").mkdir()
    questions = [[0, 0], [2, 1]]
    trained = train(save=folder / name, predict=questions)
    again = train(network=folder / name, epochs=0, predict=questions, save=folder / "a.state")
    assert np.array(again.predictions) == pytest.approx(np.array(trained.predictions), abs=1e-6)
    moved = train(resume=folder.rename(tmp_path / "second") / "a.state", epochs=0, predict=questions)
    assert (moved.predictions, len(moved.warnings)) == (again.predictions, 1)


def test_an_export_that_cannot_succeed_is_refused_before_training(tmp_path, monkeypatch):
    monkeypatch.delattr(PythonLearner, "train")
    with pytest.raises(InputError, match="ONNX"):
        namcheck.simulate("boltzmann", data=[[1, 1, 1]], save=tmp_path / "net.onnx")


def test_irrational_numbers_are_rounded_with_a_note(state):
    spec = namcheck.loads("controlled x: real = 2\nrule main = x := sqrt(x)")
    assert "rounded" in namcheck.simulate(spec, steps=1, exact=True, save=state).warnings[0]
    assert float(namcheck.simulate(spec, steps=0, resume=state).rows[0][1]) == 2**0.5


@pytest.fixture
def press_ctrl_c(monkeypatch):
    """In the midst of a pass, and of an epoch."""

    def press(times):
        def value(self, part):
            if self.simulator.where == "data row 3 in epoch 2":
                for _ in range(times):
                    signal.raise_signal(signal.SIGINT)
            return original(self, part)

        original = PythonLearner._value
        monkeypatch.setattr(PythonLearner, "_value", value)
        monkeypatch.setattr(PythonLearner, "pace", 0)
        return lambda: monkeypatch.setattr(PythonLearner, "_value", original)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield press
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_loses_nothing(state, press_ctrl_c):
    options, release = OPTIONS | {"shuffle": False}, press_ctrl_c(2)
    stopped = train(epochs=3, save=state, **options)
    assert stopped.exit_status == 130 and stopped.warnings[-1].endswith("after 1 epoch and 4 rows")
    release()
    assert train(epochs=2, resume=state).rows[1:] == train(epochs=3, **options).rows[2:]
    assert "begins again" in train(resume=state, batch=3).warnings[-1]


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("saves", [False, True])
def test_ctrl_c_counts_even_if_a_library_swallows_it(saves, state, press_ctrl_c):
    def progress(text):
        if text.startswith("epoch 2 "):
            ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()  # as LLVM calls back

    stopped = train(epochs=9, save=state if saves else None, progress=progress)
    assert (stopped.exit_status, len(stopped.rows), state.exists()) == (130, 2, saves)


def test_a_torn_state_is_not_saved(state, press_ctrl_c, monkeypatch):
    monkeypatch.setattr(interrupts, "PATIENCE", -1)
    press_ctrl_c(1)
    assert "was not written" in train(epochs=3, save=state).warnings[-1]
    assert not state.exists()


def test_a_violation_leaves_the_old_file(state):
    state.write_text("old")
    run = namcheck.simulate(namcheck.loads("controlled n: 0..2 = 0\nrule main = n += 1"), save=state)
    assert (run.exit_status, state.read_text()) == (1, "old") and "was not written" in run.warnings[0]


def test_dropped_messages_rule_out_steps(state, monkeypatch):
    monkeypatch.setattr(PythonLearner, "snapshot", lambda self: Snapshot(self.time, {}, ("inForward",)))
    train(save=state)
    with pytest.raises(InputError, match="did not keep the messages in inForward"):
        namcheck.simulate("backprop", resume=state, steps=1)


def test_training_does_not_begin_within_a_pass(state):
    namcheck.simulate("backprop", steps=2, save=state)
    with pytest.raises(InputError, match="within a pass"):
        train(resume=state)


FORMAT_1 = Path(__file__).parent / "format1.state"


def test_format_1_stays_readable():
    run = namcheck.simulate("backprop", resume=FORMAT_1, predict=[[0, 0], [2, 1.75]])
    assert run.predicted_classes == ["small", "big"]
    assert [output for (output,) in run.predictions] == pytest.approx([0.008312799, 0.976172454])


def rewritten(change):
    def rewrite(content):
        line, _, rest = content.partition(b"\n")
        head, _, arrays = zlib.decompress(rest).partition(b"\n")
        change(document := json.loads(head))
        return line + b"\n" + zlib.compress(json.dumps(document).encode() + b"\n" + arrays)

    return rewrite


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda it: it[:-1], "cut short"),
        (lambda it: it[:17], "cut short"),
        (lambda it: it[:-9] + bytes([it[-9] ^ 1]) + it[-8:], "damaged|cut short"),
        (lambda it: it.replace(b"state 1", b"state 2"), "has format 2"),
        (lambda it: b"", "not a saved state"),
        (lambda it: b"\x80\x04K\x01.", "not a saved state"),
        (rewritten(lambda it: it["manifest"].update(seed="1")), "damaged"),
        (rewritten(lambda it: it["manifest"]["training"].update(batch=0)), "damaged"),
        (rewritten(lambda it: it["functions"].update(weight=3)), "damaged"),
        (rewritten(lambda it: it["functions"]["mode"].update(values=[7])), "`mode` outside its type"),
    ],
)
def test_a_bad_file_is_refused(state, spoil, words):
    state.write_bytes(spoil(FORMAT_1.read_bytes()))
    with pytest.raises(InputError, match=words):
        namcheck.simulate("backprop", resume=state)


@pytest.mark.parametrize(
    ("spec", "options", "words"),
    [
        ("backprop", {"network": "mlp(2, 3, 1)"}, "does not fit the network mlp"),
        ("boltzmann", {}, "cannot be set up with this spec"),
        ("backprop", {"network": "mpl(2, 2, 1)"}, "^--network:1"),
        ("backprop", {"settings": {"weight": 0}}, "gives a first value"),
        ("backprop", {"settings": {"eat": 0}}, "^--set: there is no static `eat`"),
        ("backprop", {"data": ROWS, "scale": "standard"}, "not trained with --scale standard"),
    ],
)
def test_a_state_that_does_not_fit(spec, options, words):
    with pytest.raises(InputError, match=words):
        namcheck.simulate(spec, resume=FORMAT_1, **options)


def test_an_edited_spec(state):
    text = "enum E = up | down\ncontrolled e: E = up\nrule main = e := down"
    namcheck.simulate(namcheck.loads(text), steps=1, save=state)
    run = namcheck.simulate(namcheck.loads(text + "\ncontrolled new: int = 4"), steps=0, resume=state)
    assert run.rows == [[1, "down", 4]] and "other rules" in run.warnings[1]
    with pytest.raises(InputError, match=r"values for `controlled e: up \| down`, which the spec does not declare"):
        namcheck.simulate(namcheck.loads(text.replace("up | down", "down | up")), resume=state)
