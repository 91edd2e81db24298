"""The commands, their JSON, their files and their exit statuses."""

import json
import os
import pty
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import itf_py
import pytest
import z3

import namcheck
from namcheck import cli
from namcheck.api import checking

COMMAND = [sys.executable, "-m", "namcheck"]
COUNTER = "static limit: int = 3\ncontrolled n: int = 0\nrule main = n += 1\ninvariant low: n < limit\n"
HARD = """
controlled n: int = 0
monitored a: int
monitored b: int
monitored c: int
rule main = n += 1
invariant easy: n >= 0
invariant cubes: a ** 3 + b ** 3 + c ** 3 != 114
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("counter.nam").write_text(COUNTER)
    Path("hard.nam").write_text(HARD)


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["namcheck", *arguments])
        digits = sys.get_int_max_str_digits()
        with pytest.raises(SystemExit) as exit:
            cli.main()
        sys.set_int_max_str_digits(digits)
        return exit.value.code or 0, *capsys.readouterr()

    return run


def results(output):
    return {result["property"]: result for result in json.loads(output)["results"]}


def test_check_as_json(run):
    status, output, _ = run("check", "counter.nam", "--json")
    report, low = json.loads(output), results(output)["low"]
    assert (status, report["format"], report["spec"], report["warnings"]) == (1, 1, "counter.nam", [])
    assert report["scope"]["fixed"] == {"limit": "3"}
    assert (low["verdict"], low["steps"], len(low["trace"]["states"])) == ("violated", 3, 4)
    assert "n < limit" in low["explanation"]
    assert {"verdict", "method", "seconds"} <= results(output)["wellDefined"].keys()


def test_bounded_counts_as_unknown_only_when_proofs_are_required(run):
    arguments = "check", "counter.nam", "--engine", "bmc", "--depth", "2", "--json"
    status, output, _ = run(*arguments)
    assert (status, results(output)["low"]["verdict"], results(output)["low"]["depth"]) == (0, "bounded", 2)
    assert run(*arguments, "--require", "proved")[0] == 3


def test_property_selects_beside_the_built_in_three(run):
    status, output, _ = run("check", "hard.nam", "--property", "easy", "--json")
    assert (status, list(results(output))) == (0, ["consistentUpdates", "wellDefined", "noLostUpdates", "easy"])


def test_simulate(run):
    status, output, _ = run(
        "simulate", "counter.nam", "--set", "limit=9", "--steps", "2", "--watch", "n/2", "--exact", "--json"
    )
    assert (status, json.loads(output)["rows"]) == (0, [[0, 0], [1, "1/2"], [2, 1]])
    status, output, _ = run("simulate", "counter.nam")
    assert (status, "violated after step 3" in output) == (1, True)


def test_list_and_show(run):
    specs = json.loads(run("list", "--json")[1])["specs"]
    assert {"backprop", "boltzmann", "faults/tied_clash"} <= specs.keys()
    assert [name for name in specs if run("show", name)[0]] == ["operations"]  # it adds to a model of one's choice
    shown = json.loads(run("show", "backprop", "--json")[1])
    assert ("termination" in shown["properties"], "eta" in shown["settings"], "mlp" in shown["networks"]) == (True,) * 3


def test_the_starter_is_proved_and_its_twin_refuted(run):
    assert run("new", "first")[0] == 0
    assert run("check", "first.nam", "--require", "proved")[0] == 0
    assert run("simulate", "first")[0] == 0
    assert run("new", "first")[0] == 2
    Path("twin.nam").write_text(Path("first.nam").read_text().replace("rate <= 1", "rate <= 2"))
    assert run("check", "twin.nam")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check backprob", "did you mean `backprop`"),
        ("check kernel", "abstract"),
        ("check binary.nam", "not UTF-8"),
        ("check counter.nam --property lo", "did you mean `low`"),
        ("check counter.nam --set limit", "NAME=VALUE"),
        ("check counter.nam --depth -1", "negative"),
        ("check counter.nam --timeout nan", "positive"),
        ("check counter.nam --engine magic", "magic"),
        ("check counter.nam --network mlp(2,1)", "declares no network"),
        ("check counter.nam --trace counter.nam", "would destroy"),
        ("check counter.nam --smt absent/run.smt2", "cannot write"),
        ("simulate counter.nam --inputs absent.csv", "cannot read"),
        ("simulate counter.nam --steps -1", "negative"),
        ("simulate counter.nam --epochs 2", "need --data"),
        ("simulate counter.nam --data counter.nam", "how it takes data"),
        ("show absent.nam", "no spec file"),
        ("new absent/first", "cannot write"),
        ("chekc", "No such command"),
    ],
)
def test_bad_input(run, arguments, words):
    Path("binary.nam").write_bytes(b"\xff\xfe\x00")
    status, output, errors = run(*arguments.split())
    assert (status, output) == (2, "")
    assert words in errors
    assert "Traceback" not in errors


def test_an_internal_fault_is_no_verdict(run, monkeypatch):
    monkeypatch.setattr(checking, "check", lambda **_: 1 / 0)
    assert run("check", "counter.nam")[:2] == (4, "")


def read_trace(trace):
    return itf_py.trace_from_json(json.loads(json.dumps(trace)))


@pytest.mark.parametrize("fault", ["tied_clash", "endless_cycle", "wrong_derivative"])
def test_the_shortest_trace_is_saved(run, fault):
    status, output, _ = run("check", f"faults/{fault}", "--engine=bmc", "--depth=10", "--trace=run.itf.json", "--json")
    violations = [result for result in results(output).values() if result["verdict"] == "violated"]
    assert status == 1
    assert json.loads(Path("run.itf.json").read_text()) == min(violations, key=lambda it: it["steps"])["trace"]


@pytest.mark.parametrize(
    ("text", "property", "values", "loop"),
    [
        ("n += 1\ninvariant p: n < 2", "p", [0, 1, 2], None),
        ("n += 1\ninvariant p: n > 0", "p", [0], None),
        ("n += 1\nreachable p: n == 2", "p", [0, 1, 2], None),
        ("n += 1\ntransition p: n' < 2", "p", [0, 1, 2], None),
        ("n += 1\n  assert p: n < 1", "p", [0, 1, 2], None),
        ("n += 1\n  if n == 1 then n := 0", "consistentUpdates", [0, 1], None),
        ("n += 1\n  if n == 1 then n += 1", "noLostUpdates", [0, 1], None),
        ("n := 1 // (1 - n)", "wellDefined", [0, 1], None),
        ("n += 1\nmonitored m: real\nenvironment = m := 1 / (n - 2)", "wellDefined", [0, 1, 2], None),
        ("n := if n == 3 then 1 else n + 1\nprogress p: true leadsto n < 0", "p", [0, 1, 2, 3], 1),
        ("skip\nprogress p: true leadsto n < 0", "p", [0], 0),
    ],
)
def test_the_states_of_a_trace(text, property, values, loop):
    spec = namcheck.loads("controlled n: int = 0\nrule main =\n  " + text)
    trace = read_trace(namcheck.check(spec, engine="bmc", depth=5)[property].trace)
    assert ([state.values["n"] for state in trace.states], trace.loop) == (values, loop)


def test_a_trace_holds_exact_values():
    text = """
enum E = a | b
static third: real
assume 3 * third == 1
controlled f(i: 0..1, e: E): int = 10 ** 30
controlled s: set[E] = {}
controlled u: bool
rule main =
  f(1, b) += 1
  s := {b}
invariant p: size(s) < third
"""
    trace = read_trace(namcheck.check(namcheck.loads(text), engine="bmc", depth=1)["p"].trace)
    first, last = (state.values for state in trace.states)
    assert (trace.params, Fraction(first["third"].value)) == (["third"], Fraction(1, 3))
    assert (first["f"], last["f"]) == ({(1, "b"): 10**30}, {(1, "b"): 10**30 + 1})
    assert (first["s"], last["s"], type(last["u"]).__name__) == (set(), {"b"}, "Undef")


@pytest.mark.parametrize(
    ("spec", "depth", "violated"),
    [("sum.nam", 2, False), ("sum.nam", 3, True), ("faults/tied_clash", 5, False), ("faults/tied_clash", 8, True)],
)
def test_z3_decides_the_encoding_as_the_verdict_says(run, spec, depth, violated):
    Path("sum.nam").write_text(COUNTER.replace("+= 1", "+= m") + "monitored m: int\nassume m <= 1")
    assert run("check", spec, "--engine=bmc", f"--depth={depth}", "--smt=run.smt2")[0] == int(violated)
    solver = z3.Solver(ctx=z3.Context())
    solver.from_file("run.smt2")
    assert solver.check() == (z3.sat if violated else z3.unsat)


def test_output_under_an_ascii_locale():
    Path("greek.nam").write_text("controlled η: int = 0\nrule main = η += 1\ninvariant p: η < 1", encoding="utf-8")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text, document = (
        subprocess.run([*COMMAND, "check", "greek.nam", *more], env=environment, capture_output=True, encoding="ascii")
        for more in ([], ["--json"])
    )
    assert (text.returncode, text.stderr) == (1, "")
    assert "+ wellDefined" in text.stdout
    assert "x p" in text.stdout
    assert "η < 1" in results(document.stdout)["p"]["explanation"]


@pytest.fixture
def start():
    """Starts the command in a process group of its own, which must be empty once the command has ended."""
    started = []

    def start(*arguments, **options):
        command = [*COMMAND, *arguments, "--json"]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options))
        return started[0]

    yield start
    with pytest.raises(ProcessLookupError):
        os.killpg(started[0].pid, signal.SIGKILL)


def test_the_timeout_is_kept(start):
    process = start("check", "hard.nam", "--timeout", "1.5")
    verdicts = results(process.communicate(timeout=20)[0])  # the default is longer
    assert (process.returncode, verdicts["cubes"]["verdict"]) == (3, "unknown")
    assert "time ran out" in verdicts["cubes"]["reason"]


def interrupted(start, *arguments, at):
    """Presses Ctrl-C once the terminal has shown this progress."""
    (terminal, stderr), shown = pty.openpty(), b""
    process = start(*arguments, stderr=stderr)
    os.close(stderr)
    with open(terminal, "rb", buffering=0) as screen:
        while at not in shown:
            shown += screen.read(1000)
        os.killpg(process.pid, signal.SIGINT)
        output = process.communicate(timeout=20)[0]
    assert process.returncode == 130
    return output


def test_an_interrupted_check_reports_what_was_decided(start):
    verdicts = results(interrupted(start, "check", "hard.nam", at=b"4 of 5 properties"))
    assert (verdicts["wellDefined"]["verdict"], verdicts["cubes"]["verdict"]) == ("proved", "unknown")


def test_an_interrupted_simulation_reports_its_rows(start):
    Path("one.csv").write_text("a,b,y\n0,1,1\n")
    arguments = "simulate", "backprop", "--data", "one.csv", "--target", "y", "--epochs", "1000000"
    report = json.loads(interrupted(start, *arguments, at=b"loss"))
    assert (report["warnings"], len(report["rows"]) > 1) == (["interrupted"], True)
