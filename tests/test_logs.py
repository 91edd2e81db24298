"""Logs of other code."""

import json
import runpy
from pathlib import Path

import pytest

import namcheck
from namcheck import InputError, Verdict
from namcheck.testing import Recorder
from namcheck.traces.logs import LogCheck

train = runpy.run_path(str(Path(__file__).parent.parent / "examples/numpy_training.py"))["train"]

CELL = namcheck.loads("""
monitored drive: real
assume 0 <= drive <= 1
controlled v: real = 0
controlled spikes: 0..3 = 0
derived fires: bool = v + drive >= 1
rule main =
  v := if fires then 0 else v + drive
  if fires then spikes += 1
""")
CLEAN = "drive,v,spikes,fires\n0.5,0.5,0,false\n0.25,0.75,0,false\n0.5,0,1,true\n"


@pytest.fixture
def replay(tmp_path):
    def run(text, spec=CELL, name="log.csv", **options):
        (tmp_path / name).write_bytes(text.encode())
        return namcheck.replay(tmp_path / name, spec, **options)

    return run


def trained(**options):
    log = Recorder(spec="backprop", network="mlp(2, 2, 1)")
    train(log, epochs=3, **options)
    return list(log)


def test_a_transposed_gradient_is_caught_and_the_mended_loop_passes():
    good, bad = namcheck.replay(trained()), namcheck.replay(trained(transposed=True))
    assert (good.exit_status, good.log_rows, good.compared) == (0, 12, 120)
    assert (bad.exit_status, bad.departure.row, bad.departure.location) == (1, 2, "weight(synapse[0,0,1])")
    assert bad.departure.source.startswith("backprop.nam:") and "eta * deltaWeight(u)" in bad.text()


def test_a_difference_that_missing_first_values_may_explain_is_unknown():
    header, *rows = trained()
    start = header.pop("#start")
    report = namcheck.replay([header, *rows], start={"eta": 0.5})
    assert report.exit_status == 3 and "weight(" in report["fitsSpec"].reason
    assert namcheck.replay([header, *rows], start={"weight": start["weight"]}, settings={"eta": 0.5}).ok
    assert namcheck.replay([header, *rows], start=start, settings={"eta": 0.4}).departure.location == "eta"


def test_a_missing_input_that_cannot_matter_leaves_a_departure_certain():
    text = "monitored a: int\nmonitored b: int\ncontrolled m: int = 0\ncontrolled n: int = 0\n"
    spec = namcheck.loads(text + "rule main =\n  m += a\n  if b > 99 then n += 1")
    assert namcheck.replay([{"a": 1, "m": 2}], spec).exit_status == 1
    assert namcheck.replay([{"a": 1, "n": 1}], spec).exit_status == 3


def test_batches_and_predictions():
    options = {"network": "mlp(1, 1)", "settings": {"activation": "linear", "eta": 1}, "start": {"weight": [1, 0]}}
    rows = [{"pattern": [1], "target": [2], "weight": [1, 0]}, {"pattern": [2], "target": [0], "weight": [-2, -1]}]
    assert namcheck.replay(rows, "backprop", batch=2, **options).ok
    assert namcheck.replay(rows, "backprop", **options).departure.row == 1
    assert namcheck.replay([rows[0] | {"endsBatch": False}, rows[1]], "backprop", **options).ok
    assert namcheck.replay([{"pattern": [3], "prediction": [3]}] * 2, "backprop", **options).ok
    assert not namcheck.replay([{"pattern": [3], "prediction": [4]}], "backprop", **options).ok


def test_columns_for_the_items_of_a_list_and_for_one_unit(replay):
    options = {"network": "mlp(2, 1)", "settings": {"activation": "linear", "eta": 1}, "start": {"weight": [1, 1, 0]}}
    text = 'epoch,pattern[0],pattern[1],target,"weight(synapse[0,1,0])",loss\n1,1,2,[4],{},0.5\n'
    assert replay(text.format(3), "backprop", **options).ok
    assert replay(text.format(2), "backprop", **options).departure.due == "3"


def test_arrays_must_have_the_shape_of_their_units():
    header, *rows = trained()
    rows[0]["weight"] = {"synapse[1]": [[1, 2]]}
    with pytest.raises(InputError, match=r"shape \[2, 1\], not \[1, 2\]\n  transpose it"):
        namcheck.replay([header, *rows])


def test_a_matrix_without_a_diagonal():
    spec = namcheck.loads("""
kind A of Unit
controlled w(u: A): real = 10 * indices(u)[0] + indices(u)[1]
rule main = skip
network full =
  units s[i < 2, j < 2]: A if i != j
""")
    assert namcheck.replay([{"w(s)": [[0, 1], [10, 0]]}], spec).compared == 2
    assert namcheck.replay([{"w(s)": [[0, 10], [1, 0]]}], spec).departure.location == "w(s[0,1])"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        "\ufeff" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "My run\n\n" + CLEAN.replace(",", "\t"),
    ],
)
def test_csv_as_people_save_it(replay, text):
    assert replay(text).compared == 9
    assert replay(text.replace("75", "76")).departure.row == 2


def test_the_first_departure_is_reported_in_full(replay):
    text = CLEAN.replace("0.75", "0.7501")
    document = json.loads(json.dumps(replay(text).to_json()))
    due = {"step": 2, "location": "v", "observed": "0.7501", "due": "0.75", "source": "spec.nam:8", "row": 2, "line": 3}
    assert document["departure"] == due and document["results"][0]["verdict"] == "violated"
    assert replay(text, tolerance=1e-3).ok and replay(text, steps=1).ok
    assert replay(text, exact=True).departure.row == 2 and replay(CLEAN, exact=True, tolerance=0).ok


@pytest.mark.parametrize("cell", ["nan", "inf", "-Infinity", "undef"])
def test_a_value_that_is_no_number_departs_whatever_the_tolerance(replay, cell):
    assert replay(CLEAN.replace("0.75", cell), tolerance=1e300).departure.row == 2


def test_whole_numbers_have_no_tolerance_and_no_range(replay):
    assert replay(CLEAN.replace("0,1,true", "0,-128,true"), tolerance=999).departure.observed == "-128"


def test_an_empty_cell_is_not_zero(replay):
    report = replay(CLEAN.replace("0.75", ""))
    assert (report.ok, report.compared, report.warnings) == (True, 8, ["1 empty cell counted as not observed"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.25", ""), r"row 2 of .* \(line 3\), `drive`: the cell is empty"),
        (CLEAN.replace("0.25", "nan"), "an input cannot be nan"),
        (CLEAN.replace("0.25", "1.5"), r"row 2 of .* breaks an assumption"),
        (CLEAN.replace("0.75", "high"), "`high` is not a real number"),
        (CLEAN.replace("spikes", "spkes"), "did you mean `spikes`"),
        ("drive\n0.5\n", "observes nothing"),
        ("drive,v\n0.5,\n", "observes nothing"),
        ("0.5,0.5\n", "has no header"),
        ('{"drive": 0, "v": 0}\n{"v": 0}\n', "has no value for `drive`"),
        ('{"drive": 0, "v": 0}\n{"drive": 0, "v": 0}\n{"drive": 0, "v"\n', "line 3, column 17: this is not JSON"),
        ('{"drive": 0, "v": 0, "V": 1}\n', "another column gives this value"),
        ('{"drive": [1, 1], "v": 0}\n', "is not a `real`"),
    ],
)
def test_bad_logs(replay, text, message):
    with pytest.raises(InputError, match=message):
        replay(text, name="log.txt")


def test_other_columns_can_be_left_out(replay):
    assert replay(CLEAN.replace("spikes", "wall"), ignore=["wall"]).compared == 6


def test_the_properties_are_watched(replay):
    assert replay("drive\n1\n1\n1\n", inputs_only=True).ok
    assert replay("drive\n1\n1\n1\n1\n", inputs_only=True)["wellDefined"].verdict is Verdict.VIOLATED
    spec = namcheck.loads("controlled n: int = 0\nrule main = n += 1\ninvariant p: n < 2")
    assert replay("n\n1\n", spec).ok and replay("n\n1\n2\n", spec)["p"].steps == 2


def test_rows_that_show_the_state_before_their_step(tmp_path):
    spec = namcheck.loads("monitored x: real\ncontrolled w: real = arbitrary\nrule main = w += x")
    namcheck.simulate(spec, steps=5, watch=["x", "w"], out=tmp_path / "out.csv")
    assert namcheck.replay(tmp_path / "out.csv", spec, before=True).compared == 5
    assert namcheck.replay([{"x": 1, "w": 3}, {"x": 1, "w": 5}], spec, before=True).departure.row == 2
    assert "--before" in namcheck.replay([{"drive": 0.5, "v": 0}], CELL).text()


def test_choices_are_steered_and_the_protocol_is_kept():
    spec = namcheck.loads("""
interaction up: bool
controlled n: int = 0
environment = choose b in {false, true} with b or n > 0 do up := b
rule main = choose k in 1..3 do n := if up then n + k else n - k
""")
    rows = [{"up": True, "n": 3}, {"up": False, "n": 2}, {"up": False, "n": 0}]
    assert namcheck.replay(rows, spec).ok
    assert namcheck.replay([*rows, {"up": True, "n": 4}], spec).departure.row == 4
    assert namcheck.replay([{"up": True}, {"up": True, "n": 6}], spec).exit_status == 3
    with pytest.raises(InputError, match="row 4 of the log: the environment cannot give up = false"):
        namcheck.replay([*rows, {"up": False, "n": -1}], spec)


def test_first_values_must_meet_the_assumptions():
    spec = namcheck.loads("controlled w: real = arbitrary\ninitially w > 0\nrule main = w += 1")
    assert namcheck.replay([{"w": 2}], spec, start={"w": 1}).ok
    with pytest.raises(InputError, match="first values"):
        namcheck.replay([{"w": 0}], spec, start={"w": -1})


def test_values_below_the_tolerance_get_a_note():
    rows = [{"drive": 1e-9, "v": 5e-9}]
    assert "lower --tolerance" in namcheck.replay(rows, CELL).warnings[0]
    assert namcheck.replay(rows, CELL, tolerance=1e-12).exit_status == 1


def test_a_column_that_falls_silent_may_be_nan(replay):
    report = replay("drive,v\n0.25,0.25\n0.25,0.5\n0.25,\n0,\n")
    assert report.exit_status == 3 and "`v` is empty from row 3 to the end" in report["fitsSpec"].reason
    assert replay("drive,v,spikes\n0.25,,0\n0.25,,0\n").exit_status == 3
    assert replay("drive,v\n0.25,\n0.25,0.5\n0.25,\n").warnings == ["2 empty cells counted as not observed"]
    report = replay("drive,v\n0.25,0.25\n0.25,\n", steps=1)
    assert report.ok and report.warnings == ["the replay stopped after 1 of 2 rows"]


@pytest.mark.parametrize(
    "text",
    [
        ",drive,v\n0,0.5,0.5\n1,0.25,0.75\n",
        "drive,v,note[1]\n0.5,0.5,1e999\n0.25,0.75,\n",
        '{"drive": 0.5, "v": 0.5, "note": "{"}\n{"drive": 0.25, "v": 0.75}\n',
        '{\n  "drive": 0.5,\n  "v": 0.5\n}\n{\n  "drive": [0.25],\n  "v": [0.75]\n}\n',
    ],
)
def test_logs_as_pandas_numpy_and_jq_write_them(replay, text):
    assert replay(text, ignore=["note"]).compared == 2
    assert replay(text.replace("0.75", "0.5"), ignore=["note"]).departure.row == 2


def test_a_departure_points_out_missing_rows_and_is_marked_on_the_page(replay):
    result = replay("step,drive,v\n1,0.25,0.25\n3,0.25,0.75\n")["fitsSpec"]
    assert "`step` goes from 1 to 3" in result.explanation
    assert result.view["finding"]["locations"] == 1 and result.view["locations"][0]["name"] == "v"


@pytest.fixture
def compiling(monkeypatch):
    """Native code takes all rows after the second. The list tells each time how many were left to Python."""
    outcomes, attempt = [], LogCheck._take_compiled
    monkeypatch.setattr("namcheck.traces.logs._TRIAL_ROWS", 2)
    monkeypatch.setattr("namcheck.traces.logs._FEW_STEPS", 0)
    monkeypatch.setattr("namcheck.traces.compiled.pays", lambda *_: True)
    monkeypatch.setattr(
        LogCheck, "_take_compiled", lambda self: attempt(self) or outcomes.append(self.count - self.rows)
    )
    return outcomes


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("0.5,0.5,1,false\n1,0,2,true\n", 0),
        ("0.5,0.5,1,false\n1,0,2,false\n", 1),
        ("0.5,nan,1,false\n", 1),
        ("1,0,2,true\n1,0,3,true\n1,0,4,true\n", 1),
    ],
)
def test_native_code_changes_no_report(replay, compiling, rest, status):
    fast, slow = replay(CLEAN + rest), replay(CLEAN + rest, step=True)
    assert bool(compiling[0]) == bool(status) and fast.exit_status == status
    assert (fast.compared, fast.steps, fast.departure) == (slow.compared, slow.steps, slow.departure)
    assert [it.explanation for it in fast.results] == [it.explanation for it in slow.results]


@pytest.mark.parametrize("calm", [6, 7])
@pytest.mark.parametrize("end", ["0,0.5,1,false\n", "1,0,2,true\n1,0,3,true\n1,0,4,true\n"])
def test_python_takes_over_shortly_before_a_fault(replay, compiling, calm, end):
    text = CLEAN + "0,0,1,false\n" * calm + end
    fast, slow = replay(text), replay(text, step=True)
    assert fast.exit_status == 1 and fast.log_rows > calm and 0 < compiling[0] <= 6
    assert (fast.compared, fast.steps, fast.departure) == (slow.compared, slow.steps, slow.departure)
    assert [it.explanation for it in fast.results] == [it.explanation for it in slow.results]


def test_native_code_passes_over_no_bad_row(replay, compiling):
    with pytest.raises(InputError, match=r"row 4 .* breaks an assumption"):
        replay(CLEAN + "2,0,2,true\n")
    with pytest.raises(InputError, match=r"row 4 .* not a real number"):
        replay(CLEAN + "one,0,2,true\n")


def test_native_code_takes_training_examples(compiling):
    rows = trained()
    assert namcheck.replay(rows).compared == 120
    rows[-1]["prediction"] = [0.5]
    assert namcheck.replay(rows).departure.row == 12 and compiling == [0, 4]
