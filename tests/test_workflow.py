"""Held-out data, prediction, scaling, plots, progress and annealing."""

import io
import json
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import namcheck
from namcheck import InputError
from namcheck.report.progress import ProgressLine, Share

EXAMPLES = Path(__file__).parent.parent / "examples"
SVG = "{http://www.w3.org/2000/svg}"
# It predicts its one feature, and notes what it was trained on.
ECHO = """
enum Request = learn | answer
interaction request: Request
monitored x: list[real, 1]
monitored t: list[real, 1]
controlled seen: list[real] = []
controlled y: real = 0
environment = choose r in Request do request := r
rule main =
  request := undef
  y := x[0]
  if request == learn then seen := seen + x
derived lesson(ends: bool): list[Request] = [learn]
derived recall: list[Request] = [answer]
derived guess: list[real] = [y]
derived miss: real = abs(t[0] - y)
training
  features = x
  targets = t
  request = request
  lesson = lesson
  recall = recall
  prediction = guess
  loss = miss
  watch = seen
"""
TEN = [[n, 0] for n in range(10)]
PETS = [["size", "pet"], [10, "cat"], [30, "dog"], [14, "cat"]]


def echo(extra="", **options):
    return namcheck.simulate(namcheck.loads(ECHO + extra), engine="python", **options)


def test_held_out_rows_are_measured_and_never_trained_on():
    run = echo(data=TEN, holdout=0.3, epochs=2, shuffle=True)
    seen = run.column("seen")[-1]
    held = set(range(10)) - set(seen)
    assert (len(held), sorted(seen[:7]), run.training_rows) == (3, sorted(seen[7:]), 7)
    assert seen[:7] != seen[7:]
    assert run.column("held-out loss") == [sum(held)] * 3
    assert (run.loss, run.to_json()["held_out"]) == (45 - sum(held), {"rows": 3, "loss": sum(held)})
    assert len({tuple(echo(data=TEN, holdout=0.3, seed=seed).column("seen")[-1]) for seed in (0, 0, 1, -1)}) == 3


def test_accuracy_on_a_test_set_that_has_one_class():
    run = echo(data=[[0, 0], [1, 1]], test=[[0.9, 1], [0.4, 1], [0.6, 1], [2, 1]])
    assert (run.accuracy, run.held_out.accuracy, run.column("held-out accuracy")) == (1, 0.75, [0.75, 0.75])
    assert "accuracy 75.0% on the 4 held-out rows" in run.text()


def test_a_long_run_is_measured_at_intervals_and_at_its_end():
    run = echo(data=[[0, 0]], test=[[1, 0]], epochs=205, watch=["y"])
    assert [row[0] for row in run.rows if row[2] is not None] == [*range(0, 205, 10), 205]


def test_measuring_does_not_change_a_seeded_run():
    text = ECHO + "controlled noise: real = random()\nextend rule main = noise += random()"
    runs = [
        namcheck.simulate(namcheck.loads(text), data=TEN, epochs=3, watch=["noise", "y"], test=test)
        for test in (None, [[50, 1]])
    ]
    assert len({(tuple(run.column("noise")), tuple(run.column("y")), run.steps) for run in runs}) == 1


def test_first_values_read_the_first_row():
    assert echo("controlled first: real = x[0]", data=[[7, 0]], watch=["first"]).column("first") == [7, 7]


def test_a_violation_in_a_held_out_row_says_so():
    run = echo("invariant small: y < 20", data=TEN, test=[[1, 0], [50, 0], [1, 0]])
    assert run.exit_status == 1
    assert "held-out rows" in run.warnings[-1]


@pytest.mark.parametrize("exact", [False, True])
def test_prediction_scales_as_training_did(tmp_path, exact):
    state, out = tmp_path / "pets.state", tmp_path / "out.csv"
    assert echo(data=PETS, scale="range", save=state, exact=exact).column("seen")[-1][:2] == [0, 1]
    run = echo(resume=state, predict=[["name", "size"], ["Rex", 50], ["Tom", 15]], out=out)
    assert (run.predictions, run.predicted_classes) == ([[2], [0.25]], ["dog", "cat"])
    assert type(run.predictions[1][0]) is (Fraction if exact else float)
    assert out.read_text().split()[::2] == ["row,class,dog", f"2,cat,{'1/4' if exact else 0.25}"]
    assert json.loads(json.dumps(run.to_json()))["predicted_classes"] == ["dog", "cat"]


def test_scaling_is_fitted_on_the_training_rows_alone():
    seen = echo(data=[[n**2, 0] for n in range(10)], scale="standard", holdout=0.3).column("seen")[-1]
    assert (np.mean(seen), np.std(seen)) == pytest.approx((0, 1))
    assert echo(data=[[0.1, 0]] * 3, scale="standard").column("seen")[-1] == pytest.approx([0] * 3)


def test_prediction_needs_no_targets_even_if_they_are_constrained():
    run = echo("assume t[0] > 5", data=[[1, 6]], predict=[[3]])
    assert run.predictions == [[3]]
    assert "row  output 0\n  1         3" in run.text()


def test_hopfield_recalls():
    pattern, cue = [1, -1, 1, 1, -1], [1, -1, -1, 1, -1]
    assert namcheck.simulate("hopfield", network="full(5)", data=[pattern], predict=[cue]).predictions == [pattern]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"holdout": 0.2}, "need --data"),
        ({"data": TEN, "holdout": 20}, "a share of the rows"),
        ({"data": TEN, "holdout": 0.01}, "holds out no row"),
        ({"data": TEN, "holdout": 0.99}, "no row to train on"),
        ({"data": TEN, "holdout": 0.2, "test": TEN}, "both give"),
        ({"data": TEN, "predict": [[1, 2, 3]]}, "3 columns, but the model takes 1 input column"),
        ({"predict": TEN, "steps": 2}, "do not go with"),
        ({"predictions": "out.csv"}, "needs --predict"),
        ({"plot": "loss.png"}, "writes SVG"),
        ({"data": TEN, "test": "test.csv", "save": "test.csv"}, "would destroy"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(InputError, match=words):
        echo(**options)


@pytest.mark.parametrize(("option", "words"), [("predict", "`prediction`"), ("test", "`loss`")])
def test_a_spec_that_cannot_predict(option, words):
    with pytest.raises(InputError, match=words):
        namcheck.simulate("boltzmann", **{option: [[1, 1, 1]]})


def test_doubtful_measurements_get_a_note():
    assert "weight is drawn and not trained" in namcheck.simulate("backprop", predict=[[0, 1]]).warnings[0]
    always_learns = namcheck.loads(ECHO.replace("  lesson = lesson\n  recall = recall\n", ""))
    assert "may learn from it" in namcheck.simulate(always_learns, data=TEN, test=TEN).warnings[0]


def curves(svg):
    lines = ElementTree.fromstring(svg).iter(f"{SVG}polyline")
    return {it[0].text: np.array([at.split(",") for at in it.get("points").split()[:-1]], float) for it in lines}


def test_losses_are_drawn_per_row(tmp_path):
    echo(data=[[1, 0], [3, 0]], test=[[2, 0]], epochs=2, plot=tmp_path / "loss.svg")
    drawn = curves((tmp_path / "loss.svg").read_text())
    assert drawn["training"].tolist() == drawn["held out"][1:].tolist()


def test_a_plot_keeps_spikes_and_text():
    spec = namcheck.loads("controlled n: int = 0\nrule main = n += 1", "<script>\x01.nam")
    watch = ["n < 1 or n > 2999", "if n == 1234 then 1e200 else 0", "1e200 * 1e200 * n"]
    svg = namcheck.simulate(spec, steps=3000, watch=watch).svg()
    drawn = curves(svg)
    assert list(drawn) == watch[:2] and "<script" not in svg
    assert len(drawn[watch[1]]) < 1200 and len(set(drawn[watch[1]][:, 1])) == 2


def test_the_progress_bar(monkeypatch):
    lines = []
    echo(data=TEN, epochs=4, progress=lines.append)
    assert [line.done for line in lines if isinstance(line, Share)] == [0, 0.25, 0.5, 0.75]
    monkeypatch.setattr(sys, "stderr", terminal := io.StringIO())
    with ProgressLine() as progress:
        progress.live, progress.due = True, 0
        progress(Share("epoch 2 of 4" + "." * 200, 0.25))
    _, shown, cleared = terminal.getvalue().split("\r\x1b[K")
    assert shown.startswith("[#####...............] 25%") and len(shown) < 80 and not cleared


def test_unwatched_properties_are_named(tmp_path):
    run = namcheck.simulate("backprop", steps=1, junit=tmp_path / "run.xml")
    assert run.to_json()["unwatched"] == ["gradient"] and "does not watch gradient" in run.text()
    assert "freshInputs" in (tmp_path / "run.xml").read_text()


def test_annealing_cools_between_sweeps(tmp_path):
    requests = [
        f'"order({task}, false)"' + "\nundef" * (3 if task == "refresh" else 5)
        for task in ["refresh", *["sampling"] * 4]
    ]
    (tmp_path / "in.csv").write_text("\n".join(["input", *requests]))
    options = {"settings": {"T": 2, "heat": 4, "burnIn": 3}, "watch": ["temperature", "doing(sampling)"]}
    run = namcheck.simulate("annealing", network="full(2)", inputs=tmp_path / "in.csv", **options)
    assert [heat for _, heat, sampling in run.rows if sampling] == [8] * 5 + [6] * 5 + [4] * 5 + [2] * 5


def test_annealing_is_proved():
    report = namcheck.check("annealing", settings={"burnIn": 2})
    assert report.ok and {result.verdict for result in report.results} == {"proved"}
    assert (report.scope["network"], report["boltzmannDistribution"].verdict) == ("full(3)", "proved")
