"""Compiled runs agree with the Python simulator, which other tests hold to the reference interpreter."""

import math
from pathlib import Path
from random import Random

import numpy as np
import pytest
from machines import Writer

import namcheck
from namcheck.api.common import set_up
from namcheck.asm.arithmetic import EXACT, FLOATS
from namcheck.asm.machine import DYNAMIC
from namcheck.asm.source import InputError
from namcheck.native.general import kernel, library
from namcheck.native.general.program import ENTRIES
from namcheck.simulation import rounding
from namcheck.simulation.compiled import CompiledSimulator, Refusal, program_for
from namcheck.simulation.compiled_learner import CompiledLearner
from namcheck.simulation.costs import pays
from namcheck.simulation.resumable import Resumable
from namcheck.simulation.simulator import Halt, Simulator
from namcheck.simulation.training import PythonLearner
from namcheck.spec import Setup, Spec

TREES = Path(__file__).parent.parent / "examples" / "trees.nam"


def close(a, b):
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(close(a[key], b[key]) for key in a)
    if isinstance(a, tuple | list) and isinstance(b, tuple | list):
        return len(a) == len(b) and all(map(close, a, b))
    if a is not None and b is not None and float in (type(a), type(b)):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return a == b


def same_state(a, b):
    snapshots = [it.snapshot().values.items() for it in (a, b)]
    dynamic = {function.name for function in a.machine.with_role(*DYNAMIC)}
    locations = {(name, at) for values in snapshots for name, table in values if name in dynamic for at in table}
    return a.time == b.time and all(close(a._read(a.arrival, at), b._read(b.arrival, at)) for at in locations)


@pytest.fixture
def python_steps(monkeypatch):
    """The times at which Python has stepped for a compiled simulator: agreement means little if it did all the work."""
    times, step = [], Simulator.step

    def counted(self):
        times.extend([self.time] if isinstance(self, CompiledSimulator) else [])
        step(self)

    monkeypatch.setattr(Simulator, "step", counted)
    return times


def pair(setup, watch=(), seed=0):
    watched = list(setup.watched(watch).values())
    program = program_for(setup.instance, watched)
    python, other = (Resumable(setup.instance, FLOATS, seed) for _ in range(2))
    return python, CompiledSimulator(program, other), watched


def outcome(simulator, steps, watched=(), rows=(), at_once=False):
    """What a run shows, and how it ends."""
    table, ending = [], None
    try:
        with simulator.within_arithmetic():
            if at_once:
                simulator.take(steps, {}, {})
            for step in range(0 if at_once else steps):
                simulator.arrive(rows[step] if rows else {})
                table.append([simulator.value(it) for it in watched])
                simulator.step()
    except Halt as halt:
        ending = [(it.property, it.verdict, it.steps, rounding.LABEL in (it.explanation or "")) for it in halt.results]
    except InputError as error:
        ending = str(error)
    return {"table": table, "ending": ending, "time": simulator.time, "reached": simulator.reached}


def agreed(setup, steps, watch=(), rows=(), seed=0):
    python, compiled, watched = pair(setup, watch, seed)
    due = outcome(python, steps, watched, rows)
    assert close(outcome(compiled, steps, watched, rows), due)
    assert due["ending"] or same_state(python, compiled)
    if not rows:
        compiled = pair(setup, watch, seed)[1]
        assert close(outcome(compiled, steps, at_once=True), due | {"table": []})
        assert due["ending"] or same_state(python, compiled)
    return due


def written(text):
    return Setup(namcheck.loads(text))


def generated(seed):
    """Half of them lack the properties that would end most runs at once."""
    text = Writer(Random(seed), finite=seed % 3 == 0, floats=seed % 3 == 1).machine()
    lines = (
        line for line in text.splitlines() if seed % 2 or not line.startswith(("invariant", "transition", "energy"))
    )
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_generated_machines(seed, python_steps):
    due = agreed(written(generated(seed)), 30, seed=seed)
    assert set(python_steps) <= {0, due["time"]}


@pytest.mark.parametrize(
    ("spec", "watch"), [("boltzmann", ["state", "energy"]), (TREES, ["output", "dest"])], ids=["boltzmann", "trees"]
)
def test_shipped_specs_by_steps(spec, watch, python_steps):
    assert agreed(set_up(Spec.read(spec), None, None), 120, watch)["ending"] is None
    assert set(python_steps) == {0}


def test_inputs_steer_the_environment_and_meet_assumptions(python_steps):
    setup = written("""
monitored x: real
monitored y: 0..50
assume y > 45 and x < 100
interaction order: 0..3
interaction spare: 0..3
controlled total(a: 0..3, b: int, c: bool): real = a / 2
environment =
  choose n in 0..3, m in 0..3 with n != m do
    order := n
    spare := m
rule main = accumulate total(order, y, x > 0) by x * spare
""")
    rows = [{("x", ()): n / 4 - 2, ("order", ()): n % 4} for n in range(20)]
    assert agreed(setup, 20, ["y", "spare", "total(1, 47, true)"], rows)["ending"] is None
    assert set(python_steps) == {0}
    rows[7] = {("x", ()): 100.0, ("order", ()): 0}
    assert "breaks an assumption" in agreed(setup, 20, ["y", "spare", "total(1, 47, true)"], rows)["ending"]


FAULTS = """
static fault: int = 0
controlled n: int = 0
controlled small: 0..9 = 0
controlled x: real = 0.2
controlled large: int = 1
derived due(which: int): bool = fault == which and n == 50
rule main =
  n := n + 1
  if due(1) then n := 0
  if due(2) then accumulate small by 10
  if due(3) then
    forall i in 0..1 do small += 1
  assert calm: not due(4)
  if due(7) then x := x + 0.1
  if due(8) then x := x + 0.2
  if fault == 9 then x := x * 1e10
  if fault == 10 then large := large * 3
invariant quiet: not due(5)
transition steady: not due(6)
invariant modest: fault == 9 or x <= 0.3
reachable late: n == 40
"""


@pytest.mark.parametrize(
    ("fault", "ending"),
    [
        (0, None),
        (1, ("consistentUpdates", "violated", 50, False)),
        (2, ("wellDefined", "violated", 50, False)),
        (3, ("noLostUpdates", "violated", 50, False)),
        (4, ("calm", "violated", 51, False)),
        (5, ("quiet", "violated", 50, False)),
        (6, ("steady", "violated", 51, False)),
        (7, ("modest", "violated", 51, True)),
        (8, ("modest", "violated", 51, False)),
        (9, ("wellDefined", "unknown", None, False)),
        (10, None),
    ],
)
def test_python_retakes_the_step_that_goes_wrong(fault, ending, python_steps):
    due = agreed(set_up(namcheck.loads(FAULTS), None, {"fault": fault}), 80, ["large"])
    assert due["ending"] == (ending and [ending])
    if fault == 10:
        assert due["table"][-1] == [3**79]
    else:
        assert set(python_steps) <= {0, due["time"]}
    assert due["reached"] == ({} if fault == 9 else {"late": 40})


def test_a_violation_has_a_view_for_the_page():
    result = namcheck.simulate(namcheck.loads(FAULTS), settings={"fault": 1}, steps=60).results[0]
    assert [frame["step"] for frame in result.view["frames"]] == [50, 51]


def test_a_full_kernel_is_replaced(monkeypatch, python_steps):
    monkeypatch.setattr(kernel, "_LEAST_ROOM", 256)
    setup = written("controlled seen(n: int): list[real] = []\ncontrolled n: int = 0\n"
                    "rule main =\n  n += 1\n  seen(n) := [random(), n]\n")  # fmt: skip
    assert agreed(setup, 600, ["seen(n - 1)"])["ending"] is None
    assert 1 < len(set(python_steps)) < 12


def test_training_on_a_network_that_grows(python_steps):
    instance = set_up(Spec.read("growing"), None, None).instance
    features, targets = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0.0], [1], [1], [0]])
    program, order = program_for(instance, training=True), np.array([2, 0, 3, 1])
    python, compiled = PythonLearner(instance, FLOATS, 3), CompiledLearner(program, 3)
    for epoch in range(1, 6):
        assert close(*(it.train(features, targets, order, 1 + epoch % 2, epoch) for it in (python, compiled)))
        assert close(*(it.predict(features, targets) for it in (python, compiled)))
        if epoch == 3:
            compiled = CompiledLearner(program, 3, compiled.snapshot())
    assert same_state(python.simulator, compiled.simulator)
    assert compiled.snapshot().values["reserve"] == {(): frozenset()}
    assert set(python_steps) == {0}


ROWS = """
monitored x: list[real, 1]
interaction request: 1..3
controlled left: int = 0
controlled total: real = 0
controlled seen: list[real] = []
controlled large: int = 1
boundary left == 0
environment client = if left == 0 then choose n in 1..3 do request := n
rule main =
  left := if left == 0 then request else left - 1
  total := total / 2 + x[0] * left
  seen := [total + n for n in 1..40]
  if left == 2 then large := if x[0] == 7 then large * 2 ** 40 else 1
invariant small: left == 2 implies x[0] < 100
derived lesson(ends: bool): list[1..3] = if ends then [3, 2] elif total > 9 then [] else [1]
training
  features = x
  request = request
  lesson = lesson
  loss = total
"""


def test_rows_go_on_wherever_the_kernel_stops(monkeypatch):
    """Its memory fills, an int outgrows a word, and at last a property fails, each within a row."""
    monkeypatch.setattr(kernel, "_LEAST_ROOM", 2**8)
    instance, features = written(ROWS).instance, np.arange(150.0)[:, None] % 13 - 3
    learners = PythonLearner(instance, FLOATS, 0), CompiledLearner(program_for(instance, training=True), 0)
    rows = features, features[:, :0], np.arange(150), 2, 1
    assert close(*(it.train(*rows) for it in learners))
    assert same_state(*(it.simulator for it in learners)) and learners[1]._plan
    features[41] = 100
    for learner in learners:
        with pytest.raises(Halt):
            learner.train(*rows)
    assert len({(it.time, it.simulator.where) for it in learners}) == 1


def test_refusals():
    with pytest.raises(Refusal, match="too large for 64 bits"):
        program_for(written(f"controlled n: int = 0\nrule main = n := {2**70}\n").instance)
    instance = written(FAULTS).instance
    with pytest.raises(Refusal, match="exact"):
        CompiledSimulator(program_for(instance), Resumable(instance, EXACT, 0))


def test_code_is_kept_on_disk_and_a_damaged_file_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setenv("NAMCHECK_CACHE", str(tmp_path))
    setup = written("controlled secret: int = 0\nrule main = secret += 12345\n")
    program = program_for(setup.instance)
    assert "secret" not in program.source
    assert not pays(program, steps=10) and not pays(program, steps=6000) and pays(program, steps=10**6)
    library.load(program.source, ENTRIES)
    assert pays(program, steps=6000)
    (file,) = tmp_path.iterdir()
    whole = file.read_text()
    file.write_text(whole[:200] + "00" * 100 + whole[400:])
    library.load.cache_clear()
    agreed(setup, 5)
    assert file.read_text() == whole
