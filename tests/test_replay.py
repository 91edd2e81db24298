"""Saved traces and scenarios."""

import copy
import json
import random
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import namcheck
from namcheck import InputError, Verdict
from namcheck.asm import exact
from namcheck.cli import main
from namcheck.language.modules import SHIPPED
from namcheck.traces.formulas import read_real

NEURON = """
static rate: real
assume 0 < rate <= 2
monitored x: real
assume -1 <= x <= 1
controlled w: real = 0
derived y: real = sigmoid(w)
rule main = w := w + rate * (x - w)
invariant small: -1 <= w <= 1
"""
BUFFER = """
enum Request = fill | drain
interaction request: Request
controlled full: bool = false
environment client =
  choose r in Request with r == fill or full do request := r
rule main =
  request := undef
  full := request == fill
"""


def on_disk(trace):
    return json.loads(json.dumps(trace))


def found(text, property="p", depth=12):
    result = namcheck.check(namcheck.loads(text), engine="bmc", depth=depth)[property]
    assert result.trace, result
    return result


def replay(trace, text, **options):
    return namcheck.replay(on_disk(trace), namcheck.loads(text), **options)


def scenario(text, *states, **options):
    return replay({"states": states}, text, **options)


@cache
def violations(fault):
    report = namcheck.check(f"faults/{fault}", engine="bmc", depth=22)
    if report.exit_status != 1:
        report = namcheck.check(f"faults/{fault}")
    return [result for result in report.results if result.verdict is Verdict.VIOLATED]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["namcheck", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize(
    ("text", "property"),
    [
        ("n += 1\ninvariant p: n > 0", "p"),
        ("n += 1\ntransition p: n' < 2", "p"),
        ("n += 1\n  assert p: n < 1", "p"),
        ("n += 1\n  if n == 1 then n += 1", "noLostUpdates"),
        ("n := 1 // (1 - n)", "wellDefined"),
        ("n += 1\ninteraction m: int\nenvironment = choose k in 1..2 do m := k // (n - 2)", "wellDefined"),
        ("n := if n == 3 then 1 else n + 1\nprogress p: true leadsto n < 0", "p"),
        ("choose k in 1..9 do n := n + k\ninvariant p: n != 17", "p"),
        ("if 0.123 < random() < 0.124 then n += 1\ninvariant p: n < 2", "p"),
        ("n := m\nmonitored m: int\nenvironment = m := m * 2\ninvariant p: n != 1234", "p"),
        ("skip\nmonitored m: int\ncontrolled k: int = m\ninvariant p: n > 0", "p"),
        ("skip\nghost g: int = arbitrary\ninvariant p: g != 1234", "p"),
        ("n += 1\nstatic r: real\nassume r * r == 2\ninvariant p: n < r", "p"),
        ("s := {[R(a, 1 / 3)]}\nenum E = a | b\nrecord R = {e: E, x: real}\n"
         "controlled s: set[list[R]] = {}\ninvariant p: size(s) == 0", "p"),
    ],
)  # fmt: skip
def test_each_kind_of_counterexample_replays(text, property):
    text = "controlled n: int = 0\nrule main =\n  " + text
    result = found(text, property)
    for inputs_only in (False, True):
        again = replay(result.trace, text, inputs_only=inputs_only)
        assert (again[property].verdict, again[property].steps) == (Verdict.VIOLATED, result.steps)
        assert again.departure is None and not again.scope["free"]


def test_a_network_that_was_found_is_carried(tmp_path):
    text = "kind A of Unit\nrule main = skip\nuse topology\ninvariant p: all(size(dest(u)) < 2 for u in Unit)"
    result = namcheck.check(namcheck.loads(text), all_networks=True)["p"]
    again = replay(result.trace, text)
    assert (again["p"].verdict, again.scope["units"]) == (Verdict.VIOLATED, 2)
    assert replay(again["p"].trace, text)["p"].verdict is Verdict.VIOLATED


def test_long_formulas_are_compared_to_their_last_digit():
    text = "controlled n: int = 0\ncontrolled v: real = 1\nrule main =\n  n += 1\n  v := tanh(v) + v / 3\n"
    text += "invariant p: n < 8"
    trace = on_disk(found(text).trace)
    rounded = trace["states"][-1]["v"]
    assert rounded["value"].startswith("~") and replay(trace, text).departure is None
    rounded["value"] = rounded["value"][:-2] + str((int(rounded["value"][-2]) + 5) % 10) + rounded["value"][-1]
    assert replay(trace, text).departure.step == 8
    assert replay(trace, text, tolerance=1e-9).departure is None


def test_a_long_input_stays_exact_and_a_rounded_one_is_refused():
    text = "monitored x: real\nrule main = skip\ninvariant p: x < 0"
    long = " + ".join(f"sqrt({n})" for n in range(2, 200))
    trace = scenario(text, {"x": long})["p"].trace
    assert read_real(trace["states"][0]["x"]["value"]) == read_real(long)
    with pytest.raises(InputError, match="an input must be exact"):
        scenario(text, {"x": "~1.5"})


@pytest.mark.parametrize(
    "number",
    [
        Fraction(-(10**400), 3),
        -(exact.sigmoid(1) - exact.exp(Fraction(-1, 3))) / (exact.log(5) * 2),
        1 / exact.tanh(2) - Fraction(1, 7),
        exact.algebraic([-5, 1, 0, 1], Fraction(-1, 2), Fraction(2)),
    ],
)
def test_formulas_are_read_as_written(number):
    assert read_real(exact.whole_formula(number)) == number != read_real(exact.whole_formula(number) + " + 1e-30")


@pytest.mark.parametrize(
    "text", ["", "1/0", "log(0)", "sqrt(-1)", "__import__('os')", "2**3", "(" * 999, "1e999999", "root(1, 0, 1)", "1 2"]
)
def test_what_is_no_formula(text):
    with pytest.raises(InputError, match="not a real number"):
        read_real(text)


def test_a_changed_spec_departs_and_the_inputs_test_the_mend():
    trace = found(NEURON, "small").trace
    mended = NEURON.replace("w + rate * (x - w)", "clamp(w + rate * (x - w), -1, 1)")
    strict = replay(trace, mended)
    assert (strict.exit_status, strict.departure.location, strict.departure.source) == (1, "w", "spec.nam:8")
    assert "--inputs-only" in strict.text()
    assert replay(trace, mended, inputs_only=True).exit_status == 0
    assert replay(trace, mended.replace("-1, 1)", "-1.01, 1.01)"), inputs_only=True).exit_status == 1
    assert replay(trace, mended.replace("small", "other"), inputs_only=True)["small"].verdict is Verdict.UNKNOWN
    with pytest.raises(InputError, match="no function `x`"):
        replay(trace, mended.replace("x", "z"), inputs_only=True)


def test_inputs_follow_the_passes_of_a_slower_spec():
    text = """
monitored x: int
controlled left: int = 0
controlled total: int = 0
boundary left == 0
rule main =
  if left == 0 then
    left := 1
    total += x
  else left -= 1
assume 0 <= x <= 500
invariant p: total < 1000
"""
    trace, slower = found(text).trace, text.replace("left := 1", "left := 4")
    assert replay(trace, slower, inputs_only=True)["p"].steps == 6
    assert replay(trace, slower.replace("+= x", ":= x"), inputs_only=True).ok


def test_a_wrong_gradient_is_tested_on_the_mended_spec():
    (result,) = (it for it in violations("wrong_derivative") if it.property == "gradient")
    trace = on_disk(result.trace)
    network = (SHIPPED / "faults/wrong_derivative.nam").read_text(encoding="utf-8").partition("\nnetwork ")[2]
    assert replay(trace, f"use backprop\nnetwork {network}", inputs_only=True).ok
    with pytest.raises(InputError, match="which backprop does not declare"):
        namcheck.replay(trace, "backprop")
    del trace["states"][-2:]
    assert namcheck.replay(trace)["gradient"].verdict is Verdict.UNKNOWN


def test_draws_survive_an_edit_that_renumbers_them():
    text = "static k: int = 1\ncontrolled n: int = 0\nrule main = if 0.5 < random() < 0.501 then n += 1\n"
    text += "invariant p: n == 0"
    assert replay(found(text).trace, text.replace("if ", "if k == 1 and "), inputs_only=True).exit_status == 1


@pytest.mark.parametrize(("rule", "status"), [("skip", 1), ("n := (n + 1) % 7", 1), ("n += 1", 0), ("n -= 1", 3)])
def test_a_lasso_is_followed_until_it_ends_or_repeats(rule, status):
    text = "controlled n: int = 0\nprogress p: n == 0 leadsto n == 50\nrule main = "
    trace = found(text + "skip").trace
    assert replay(trace, text + rule, inputs_only=True).exit_status == status
    assert (replay(trace, text + rule).departure is None) == (rule == "skip")


def test_a_witness_must_still_reach_its_state():
    text = "controlled n: int = 0\nreachable p: n == 2\nrule main = n += "
    trace = found(text + "1").trace
    assert replay(trace, text + "1")["p"].verdict is Verdict.PROVED
    assert replay(trace, text + "3", inputs_only=True).exit_status == 3


def test_scenarios_use_inputs_and_check_outputs():
    start = {"rate": 0.5, "x": 1}
    assert scenario(NEURON, start, {"x": -1, "w": 0.5, "y": 0.622459}, {"w": "-1/4"}).compared == 3
    departure = scenario(NEURON, start, {"x": -1, "y": 0.6225}).departure
    assert (departure.step, departure.location, departure.observed) == (1, "y", "0.6225")
    assert scenario(NEURON, start, {"y": 0.6225}, tolerance=1e-3).ok
    with pytest.raises(InputError, match="did you mean `rate`"):
        scenario(NEURON, {"rat": 1})


def test_what_a_scenario_leaves_out_is_steered():
    assert scenario(NEURON, {"x": 1}, {"w": 0.25}, {"w": 0.125}).ok
    impossible = scenario(NEURON, {"x": 1}, {"w": 0.25}, {"w": 0.9})
    assert (impossible.exit_status, impossible.departure.step) == (1, 2)
    text = "controlled n: int = 0\nrule main = choose k in 1..3 do n := 4 * n + k"
    assert scenario(text, {}, {}, {}, {"n": 57}).ok
    assert scenario(text, {}, {}, {}, {"n": 56}).departure.step == 3


def test_a_loop_that_only_the_seed_keeps_open_is_no_departure():
    text = "monitored x: int\ncontrolled n: int = 0\nrule main = n += x"
    assert replay({"states": [{"x": 0}], "loop": 0}, text).ok
    assert replay({"states": [{"x": 1}], "loop": 0}, text).exit_status == 1
    assert replay({"states": [{"x": 77}, {}], "loop": 0}, text).exit_status == 3


def test_a_scenario_shows_a_value_after_the_environment_has_replaced_it():
    text = "monitored m: int\nenvironment = m := 2 * m\nrule main = skip"
    assert scenario(text, {"m": 6}).ok
    with pytest.raises(InputError, match="cannot give m = 7"):
        scenario(text, {"m": 7})


def test_a_scenario_for_a_network():
    forward = {"inputType": "forward", "updateWeights": False}
    weight = {"synapse": [[[2], [-1]]], "bias": [[0]]}
    states = [{"input": forward, "pattern": [1, 2], "weight": weight}, {}, {}, {}, {"output(neuron[0,0])": 0.5}]
    assert namcheck.replay({"states": states}, "backprop", network="mlp(2, 1)").ok
    states[0]["pattern"] = [1, 1]
    assert namcheck.replay({"states": states}, "backprop", network="mlp(2, 1)").departure.step == 4


def test_assumptions_and_the_protocol_are_kept():
    assert scenario(BUFFER, {"request": "fill"}, {"request": "drain"}, {"full": False}).ok
    assert scenario(BUFFER, {}, {}, {"request": "drain"}).ok
    with pytest.raises(InputError, match="cannot give request = drain in step 3"):
        scenario(BUFFER, {"request": "fill"}, {"request": "drain"}, {"request": "drain"})
    with pytest.raises(InputError, match="breaks an assumption after step 1"):
        scenario(NEURON, {"x": 0.1}, {"x": 3})


def test_the_command(command):
    Path("neuron.nam").write_text(NEURON)
    Path("mended.nam").write_text(NEURON.replace("w + rate * (x - w)", "x"))
    namcheck.check("neuron.nam", engine="bmc", depth=2, trace="run.json")
    status, output = command("replay", "run.json", "--step", "--html=page.html", "--junit=report.xml")
    assert status == 1 and "step 1: with x = " in output and "✗ small" in output
    assert "<failure" in Path("report.xml").read_text() and Path("page.html").exists()
    assert command("replay", "run.json", "--steps=0")[0] == 0
    for arguments in (["run.json", "mended.nam"], ["mended.nam", "run.json"], ["run.json", "--spec=mended"]):
        status, output = command("replay", *arguments, "--json")
        assert (status, json.loads(output)["departure"]["step"]) == (1, 1)
        assert command("replay", *arguments, "--inputs-only")[0] == 0
    assert command("replay", "run.json", "--trace=run.json")[0] == 2
    Path("run.json").write_text(Path("run.json").read_text().replace('"format": 1', '"format": 2'))
    status, output = command("replay", "run.json")
    assert status == 2 and "a newer namcheck" in output


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xff\xfe{", "not UTF-8"),
        (b'{"states": [', "line 1, column 13: this is not JSON"),
        (b"[" * 200_000, "nested more deeply"),
        (b'{"states": []}', "has no states"),
        (b'{"states": [{"x": 1, "x": 2}]}', "`x` is given twice"),
        (b'{"states": [{}], "loop": 1}', "index of a state"),
        (b'{"states": [{}]}', "does not say which spec"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "run.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        namcheck.replay(tmp_path / "run.json")


JUNK = [
    None,
    True,
    -1,
    2.5,
    float("nan"),
    10**400,
    "",
    "tap[9]",
    "1/0",
    "~1",
    "undef",
    [],
    [[]],
    [1, 2],
    {},
    {"#map": 1},
]
JUNK += [{"#map": [[1]]}, {"#set": [None]}, {"#tup": []}, {"#bigint": "x"}, {"tag": "Real", "value": "sqrt(2)"}]


def damaged(document, draw):
    document = copy.deepcopy(document)
    places, pending = [], [document]
    for part in pending:
        keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
        places += [(part, key) for key in keys]
        pending += [part[key] for key in keys]
    holder, key = draw.choice(places[: draw.choice([40, 200, len(places)])])
    if draw.random() < 0.2:
        del holder[key]
    else:
        holder[key] = draw.choice(JUNK)
    return document


def test_a_damaged_trace_gives_a_report_or_a_plain_error():
    trace, draw = on_disk(violations("tied_clash")[0].trace), random.Random(0)
    spec, refused = namcheck.load("faults/tied_clash"), 0
    for _ in range(40):
        try:
            namcheck.replay(damaged(trace, draw), spec).text()
        except InputError:
            refused += 1
    assert 0 < refused < 40


def test_a_trace_that_goes_on_where_the_spec_fails_does_not_fit():
    text = "controlled n: 0..1 = 0\nrule main = n += 1\n"
    report = scenario(text, {"n": 0}, {"n": 1}, {"n": 2})
    assert (report["wellDefined"].verdict, report["fitsSpec"].verdict) == ("violated", "unknown")
    assert replay({"states": [{"n": 0}, {"n": 1}], "loop": 1}, text)["fitsSpec"].verdict == "unknown"


def test_a_counterexample_that_lost_its_end_does_not_pass():
    text = "controlled n: int = 0\nrule main = n += 1\ninvariant p: n < 3\n"
    trace = on_disk(namcheck.check(namcheck.loads(text), engine="bmc")["p"].trace)
    trace["states"].pop()
    assert "taken out" in replay(trace, text)["p"].reason


def test_a_name_that_is_not_utf8_survives_in_a_trace(tmp_path):
    spec = namcheck.loads("controlled n: int = 0\nrule main = n += 1\ninvariant p: n < 1\n", "caf\udce9.nam")
    namcheck.check(spec, engine="bmc", depth=1, trace=tmp_path / "run.json")
    assert json.loads((tmp_path / "run.json").read_text())["#meta"]["source"] == spec.name
