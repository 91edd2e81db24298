"""Vectorised kernels agree with Python on one seed, keep every check, and hand over what they cannot do."""

import random

import networkx as nx
import numpy as np
import pytest
from machines import KEYS, STORED, Function, Writer
from test_general import close, same_state

import namcheck
from namcheck.asm.arithmetic import FLOATS
from namcheck.native import cache
from namcheck.native.vector import batches, levels, source
from namcheck.simulation.saved import read_state
from namcheck.simulation.simulator import Halt
from namcheck.simulation.training import PythonLearner
from namcheck.simulation.vectorised import VectorLearner
from namcheck.spec import Setup

MOMENTUM = """use backprop
controlled velocity(u: Synapse): real = 0
override rule updateWeight(u: Synapse) =
  seq
    velocity(u) := 0.9 * velocity(u) + eta * deltaWeight(u)
    weight(u) += velocity(u)
    deltaWeight(u) := 0
"""
ADAM = """use backprop
controlled mean(u: Synapse): real = 0
controlled square(u: Synapse): real = 0
controlled updates: int = 0
controlled decayed: real = 0.9
override rule updateWeight(u: Synapse) =
  let m = 0.9 * mean(u) + 0.1 * deltaWeight(u), v = 0.99 * square(u) + 0.01 * deltaWeight(u) ** 2 in
    mean(u) := m
    square(u) := v
    if updates % 3 != 1 or m > 0 then weight(u) += 0.01 * m / (1 - decayed) / (sqrt(v) + 1e-8)
  deltaWeight(u) := 0
extend rule endPass =
  if inputCopy.updateWeights then
    updates += 1
    decayed := 0.9 * decayed
"""
NOISY = """use backprop
monitored noise(u: Functional): real ~ uniform(-0.1, 0.1)
override derived forwardValue(u: Functional): real =
  if random() < 0.2 then 0 else activationFunction(u, soleInput(u)) + noise(u)
"""
TANGLE = """use backprop
network tangle(n = 14) =
  units first[n]: Synapse
  units onward[i < n, j < n]: Synapse if i < j and (i * i + 7 * j * j * j) % 5 < 2
  units net[n]: Junction
  units neuron[n]: Functional
  link first[i] -> net[i] -> neuron[i] -> onward[i, j] -> net[j]
  share first[i] with first[i % 3] if i >= 3
  input first[i] reads i % 4
  output neuron[i] if i % 5 == 3
  activation(neuron[i]) := [tanh, relu, sigmoid][i % 3]
"""
WINNER = """domain Node = 0..5
monitored x: list[real, 3]
controlled w(n: Node, i: 0..2): real = arbitrary
controlled wins(n: Node): int = 0
derived winner: Node = argmin(sum((w(n, i) - x[i]) ** 2 for i in 0..2) for n in Node)
rule main =
  forall n in Node do
    if n == winner then wins(n) += 1
    forall i in 0..2 do w(n, i) += exp(-abs(n - winner)) * (x[i] - w(n, i)) / (1 + wins(n) // 2)
training
  features = x
"""


def learners(text, network=None, settings=None, seed=1):
    instance = Setup(namcheck.loads(text), network, settings).instance

    def refuse(_, reason):
        pytest.fail(reason or "a check failed")

    return VectorLearner(instance, seed, None, refuse, lambda _: None), PythonLearner(instance, FLOATS, seed)


def assert_agree(vector, python, batch=1, rows=7):
    draw, widths = np.random.default_rng(0), python.curriculum.widths
    data = draw.normal(size=(rows, widths["features"])), draw.random((rows, widths["targets"]))
    for epoch in (1, 2):
        order = draw.permutation(rows)
        ours, theirs = (it.train(*data, order, batch, epoch) for it in (vector, python))
        assert ours == (theirs and pytest.approx(theirs, rel=1e-9))
    if "prediction" in python.parts:
        (ours, loss), (theirs, due) = vector.predict(*data), python.predict(*data)
        assert ours == pytest.approx(np.array(theirs), abs=1e-9)
        assert loss == (due and pytest.approx(due, rel=1e-9))
    ours, theirs = vector.snapshot(), python.snapshot()
    assert ours.time == theirs.time > 0
    for name, values in theirs.values.items():
        if name not in ours.dropped and python.machine.definitions[name].role != "static":
            assert values.keys() <= ours.values[name].keys(), name
        for at in values.keys() & ours.values.get(name, {}).keys():
            found, due = ours.values[name][at], values[at]
            assert found == (pytest.approx(due, abs=1e-9) if isinstance(due, float | tuple) else due), (name, at)


@pytest.mark.parametrize(
    ("text", "network", "settings", "batch"),
    [
        ("use backprop", "mlp(5, 4, 3)", None, 1),
        ("use backprop", "mixed(3, 6, 3)", {"errorFunction": "crossEntropy"}, 3),
        ("use backprop", "tiedLayers(3, 3)", None, 2),
        ("use backprop", "skipConnection", None, 1),
        ("use boltzmann", "full(3, hidden = 3, bias = true)", {"samples": 2}, 2),
        ("use hopfield", "full(5)", None, 1),
        (MOMENTUM, "mlp(3, 3, 2)", None, 2),
        (ADAM, "mlp(3, 2)", None, 1),
        (NOISY, "mlp(3, 4, 2)", None, 1),
        (TANGLE, None, None, 2),
        (WINNER, None, None, 1),
    ],
    ids=["mlp", "softmax", "tied", "skip", "boltzmann", "hopfield", "momentum", "adam", "noisy", "tangle", "winner"],
)
def test_kernels_agree_with_python(text, network, settings, batch):
    assert_agree(*learners(text, network, settings), batch)


@pytest.mark.parametrize(("text", "network"), [(TANGLE, None), ("use boltzmann", "full(5)")], ids=["tangle", "gibbs"])
def test_long_tapes_agree(monkeypatch, text, network):
    monkeypatch.setattr(source, "_SPELT_OUT", 0)
    monkeypatch.setattr(levels, "_LONG", 0)
    monkeypatch.setattr(levels, "_MANY", 2)
    assert_agree(*learners(text, network), rows=2)


SLIDING = """monitored x: list[real, 8]
controlled w(i: 0..7, j: 0..7): real = arbitrary
controlled total(k: 0..14): real = 0
controlled mean(j: 0..7): real = 0
rule main =
  forall j in 0..7 do
    let y = tanh(sum(w(i, j) * x[i] for i in 0..7) + random()) in
      mean(j) := 0.5 * mean(j) + y
      forall i in 0..7 do accumulate total(i + j) by x[i] * y
%s
training
  features = x
"""


@pytest.mark.parametrize(
    ("text", "network", "settings"),
    [
        ("use backprop", "mixed(6, 5, 4)", {"errorFunction": "crossEntropy"}),
        pytest.param(MOMENTUM, "mlp(33, 2, 33)", None, marks=pytest.mark.slow),
        (SLIDING % "", None, None),
        pytest.param("use recurrent", "elman(3, 2, 8, 2)", None, marks=pytest.mark.slow),
    ],
    ids=["softmax", "momentum", "sliding", "recurrent"],
)
def test_rows_side_by_side_agree(monkeypatch, text, network, settings):
    monkeypatch.setattr(batches, "_WORTH", 0)
    vector, python = learners(text, network, settings)
    assert_agree(vector, python, batch=5, rows=5)
    assert max(vector._runner._training.fixed[-1][:, 2]) >= 0


def test_exponentials_in_wide_loops():
    text = """monitored x: list[real, 64]
controlled y(i: 0..63): list[real] = [0, 0, 0]
rule main = forall i in 0..63 do y(i) := [exp(min(x[i], 709.7)), tanh(x[i]), sigmoid(x[i])]
derived results: list[real] = [y(i)[k] for k in 0..2 for i in 0..63]
training
  features = x
  prediction = results
"""
    draw = np.random.default_rng(0)
    x = draw.normal(size=(200, 64)) * 10.0 ** draw.integers(-12, 4, (200, 64))
    x[0, :6] = 0, 1e300, -1e300, 709.7, -745, 1e-300
    found, _ = learners(text)[0].predict(x, np.zeros((200, 0)))
    with np.errstate(over="ignore"):
        due = np.hstack([np.exp(np.minimum(x, 709.7)), np.tanh(x), 1 / (1 + np.exp(-x))])
    np.testing.assert_allclose(found, due, rtol=1e-15, atol=1e-320)
    assert abs(found[:, 64:]).max() == 1


def generated_rule(draw):
    """A rule on two vectors that read each other at other places, as updates in place must not confuse."""

    def number(depth):
        if not depth:
            at = draw.choice(["i", "i", "(i + 1) % 6", "5 - i", "0"])
            return draw.choice([f"v({at})", f"w({at})", f"x[{at}]", "i", "n", "level", "0.25", "random()"])
        a, b = number(depth - 1), number(depth - 1)
        return draw.choice(
            [
                *(f"({a} {sign} {b})" for sign in "+-*"),
                *(f"{name}({a}, {b})" for name in ("min", "max")),
                *(f"{name}({a})" for name in ("tanh", "sigmoid", "abs", "relu")),
                f"({a} / (1 + ({b}) ** 2))",
                f"(if {condition(depth - 1)} then {a} else {b})",
                f"{draw.choice(['sum', 'max', 'min'])}({a} for i in Place if i >= {draw.choice(['0', '2'])})",
                f"sum({a} for k in 0..i)",
            ]
        )

    def condition(depth):
        tests = [f"{number(depth)} + 0.123 < {number(depth)}", "i % 2 == 0", "n % 3 == 1"]
        return f"({draw.choice(tests)} {draw.choice(['and', 'or'])} {draw.choice(tests)})"

    return f"""domain Place = 0..5
monitored x: list[real, 6]
controlled v(i: Place): real = arbitrary
controlled w(i: Place): real = {draw.choice(["0", "i / 4"])}
controlled flag(i: Place): bool = false
controlled level: real = 0
controlled n: int = 0
rule main =
  n += 1
  forall i in Place do
    {draw.choice(["seq", "if true then"])}
      flag(i) := {condition(1)}
      v(i) := if flag(i) then tanh({number(2)}) else v(5 - i)
    if flag(5 - i) or {condition(1)} then w(i) := clamp({number(2)}, -2, 2)
    elif {condition(0)} then w(i) += sigmoid({number(1)})
    if {condition(0)} then accumulate level by tanh({number(1)}) / 9
training
  features = x
"""


@pytest.mark.parametrize("seed", [*range(8), 21])
def test_generated_rules_agree(seed):
    assert_agree(*learners(generated_rule(random.Random(seed)), seed=seed))


class PupilWriter(Writer):
    """Its machines have no free values but a row of data, and mostly the kinds of keys and values that kernels take."""

    def __init__(self, draw, floats):
        super().__init__(draw, finite=False, floats=floats)
        plain = {id(KEYS): ["D", "D", "N", "E", "bool"], id(STORED): [*["real", "int", "D", "bool"] * 7, *STORED]}
        self.pick = lambda options: draw.choice(plain.get(id(options), options))

    def declare(self, role, scope, free=False):
        if role != "monitored":
            return super().declare(role, scope)
        self.lines.append(f"derived {(name := self.name('m'))}: real = row[{self.pick('01')}]")
        return scope._replace(functions=(*scope.functions, *[Function(name, "derived", (), "real")] * 2))

    def machine(self):
        text = super().machine().replace("monitored signal: D", "monitored signal: D ~ 1")
        dropped = ("reachable", *("invariant", "transition", "energy") * self.chance(0.7))
        lines = [line for line in text.splitlines() if not line.startswith(dropped)]
        return "\n".join([*lines, "monitored row: list[real, 2]", "training", "  features = row"])


def compare_machine(seed):
    """Returns whether kernels took any of the steps."""
    draw = random.Random(seed)
    instance = Setup(namcheck.loads(PupilWriter(draw, floats=seed % 2).machine())).instance

    def successor(state, _):
        return PythonLearner(instance, FLOATS, seed, state)

    def ending(learner):
        try:
            learner.train(rows, rows[:, :0], np.arange(len(rows)), batch, 1)
        except Halt as halt:
            return [(it.property, it.verdict, it.steps) for it in halt.results]
        except namcheck.InputError as error:
            return str(error)

    rows, batch = np.random.default_rng(seed).integers(-8, 9, (draw.randint(5, 12), 2)) / 4, draw.choice([1, 3])
    vector = VectorLearner(instance, seed, None, successor, lambda _: None, kept=instance.machine.definitions)
    python = PythonLearner(instance, FLOATS, seed)
    due = ending(python)
    assert close(ending(vector), due)
    if not due:
        state = vector.snapshot()
        assert not state.dropped
        assert same_state(PythonLearner(instance, FLOATS, seed, state).simulator, python.simulator)
    return bool(vector._runner and vector._runner.position.time)


def test_a_generated_machine_agrees():
    assert compare_machine(3)


def outcome(text, engine, rows, **options):
    run = namcheck.simulate(namcheck.loads(text), data=rows, engine=engine, **options)
    return [(it.property, it.verdict, it.steps, it.reason) for it in run.results], run.steps


RULE = """monitored x: list[real, 1]
controlled w(i: 0..1): real = 1
controlled n: int = 1
%s
training
  features = x
"""


@pytest.mark.parametrize(
    ("rule", "property"),
    [
        ("rule main = forall i in 0..1 do w(i) += x[0]\ninvariant small: w(1) < 7", "small"),
        ("rule main = forall i in 0..1 do w(i) += x[0]\ninvariant small: w(1) < 45", "small"),
        ("rule main = w(0) += x[0]\ntransition slow: w'(0) < w(0) + 5", "slow"),
        ("rule main = w(0) := 1 / (x[0] - 6)", "wellDefined"),
        ("rule main = forall i in 0..1 do w(0) := if x[0] > 4 then i else 0", "consistentUpdates"),
        ("rule main = forall i in 0..1 with x[0] > 4 * i do w(0) += 1", "noLostUpdates"),
        ("rule main = forall i in 0..1 do w(i) := w(i) * w(i) * 1e9", "wellDefined"),
        ("rule main = n := n * 1000003 + 1\ninvariant odd: n % 1000003 == 1 and n < 10 ** 50", "odd"),
    ],
)
def test_a_fault_is_reported_as_python_reports_it(rule, property):
    rows = np.arange(10.0)[:, None]
    ours = outcome(RULE % rule, "compiled", rows, batch=3)
    assert ours == outcome(RULE % rule, "python", rows, batch=3)
    assert property in [name for name, *_ in ours[0]]


@pytest.mark.parametrize(
    "rest",
    [
        "rule main = w(0) := max(x[0] * 1e200 * 1e200 * i for i in 1..3)",
        "rule main = w(0) := (x[0] * 1e200) ** -2",
        "static far: real = 1000\nrule main = w(0) := 1 / (1 + exp(far))",
        "rule main = skip\nderived huge: real = x[0] * 1e200 * 1e200",
    ],
    ids=["fold", "divisor", "known", "loss"],
)
def test_an_overflow_does_not_vanish(rest):
    text = RULE % rest + "  loss = huge\n" * ("huge" in rest)
    ours = outcome(text, "compiled", [[1]], watch=["w"])
    assert ours == outcome(text, "python", [[1]], watch=["w"])
    assert "overflows float64" in ours[0][0][3]


@pytest.mark.parametrize(
    ("rest", "watch"),
    [
        ("rule main = n := sum((floor(x[0]) + 2 ** 53 - 99 + i * i) * (1 - i // 2 * 2) for i in 0..3)", "n"),
        ("rule main = n := (floor(x[0]) - 9007199254740991) // 3", "n"),
        ("rule main = forall i in 0..1 do w(i) := i * 2 ** 32 * 2 ** 32 % 7", "w"),
        ("static s: real\nassume s > 5\ncontrolled v: real = s\nrule main = v += x[0]", "v"),
        ("monitored z: real\nrule main = w(0) += z", "z"),
        ("record R = {on: bool}\ncontrolled v(r: R): real = 1\nrule main = v(R(true)) += 2", "v(R(true))"),
    ],
    ids=["sum", "quotient", "wrapped", "assumed", "monitored", "record"],
)
def test_watched_values_agree_exactly(rest, watch):
    spec = namcheck.loads(RULE % rest)
    ours, theirs = (namcheck.simulate(spec, data=[[0]], watch=[watch], engine=it) for it in ("compiled", "python"))
    assert ours.rows == theirs.rows


@pytest.mark.parametrize("place", [1, 4, 33, 39, 40])
def test_a_fault_in_rows_side_by_side(monkeypatch, place):
    monkeypatch.setattr(batches, "_WORTH", 0)
    text, rows = SLIDING % "transition slow: total'(0) < total(0) + 5", np.full((50, 8), 0.01)
    rows[place] = 1000
    ours = outcome(text, "compiled", rows, batch=40, settings={"w": 1})
    assert ours == outcome(text, "python", rows, batch=40, settings={"w": 1})
    assert ours[0][0][:3] == ("slow", "violated", place + 1)


def test_a_watched_value_lasts_through_the_rows_that_do_not_write_it():
    rule = """controlled phase: 0..2 = 0
controlled v(i: 0..2): real = i / 4
rule main =
  phase := (phase + 1) % 3
  v(phase) := 1"""
    run = namcheck.simulate(namcheck.loads(RULE % rule), data=[[0]], epochs=6, engine="compiled", watch=["v"])
    assert [row[1:] for row in run.rows[3:]] == [[1, 1, 1]] * 4


def test_units_do_not_see_each_other_within_a_seq():
    rule = "rule main = forall i in 0..1 do seq\n  w(i) := x[0] + i\n  w(i) := w(i) + 10 * w(1 - i)"
    run = namcheck.simulate(namcheck.loads(RULE % rule), data=[[2]], engine="compiled", watch=["w"])
    assert run.rows[-1] == [1, 12, 13]


def test_a_resumed_run_goes_on_as_a_whole_one(tmp_path):
    options = {"data": np.random.default_rng(0).random((9, 5)), "engine": "compiled", "network": "mlp(3, 3, 2)"}
    spec, watch = namcheck.loads(MOMENTUM), ["weight", "output"]
    whole = namcheck.simulate(spec, epochs=4, batch=2, watch=watch, **options)
    namcheck.simulate(spec, epochs=2, batch=2, save=tmp_path / "half", **options)
    for engine in ("compiled", "python"):
        rest = namcheck.simulate(spec, epochs=2, resume=tmp_path / "half", watch=watch, **options | {"engine": engine})
        assert rest.rows[-1] == pytest.approx(whole.rows[-1], abs=1e-12)
    assert sum(value is not None for value in whole.rows[-1]) == 2 + 20 + 2


UNREAD = """use topology
kind Cell of Unit
controlled last(u: Cell): real = 0
controlled sent(u: Cell, v: Cell): real = 0
network one =
  units cell: Cell
rule main =
  w(0) := x[0]
  forall u in Cell do
    last(u) := x[0]
    sent(u, u) := x[0]"""


def test_what_nothing_reads_is_saved_up_to_date_or_not_at_all(tmp_path):
    spec, path, graph = namcheck.loads(RULE % UNREAD), tmp_path / "state", tmp_path / "net.graphml"
    namcheck.simulate(spec, data=[[2]], engine="python", save=path)
    namcheck.simulate(spec, data=[[3]], engine="compiled", resume=path, save=[path, graph])
    state = read_state(str(path)).snapshot(Setup(spec), FLOATS)
    assert (state.values["w"], state.values["last"]) == ({(0,): 3}, {(0,): 3})
    assert state.dropped == ("sent",) and "sent" not in state.values
    assert nx.read_graphml(graph).nodes["cell"]["last"] == 3
    assert "lacks sent" in namcheck.simulate(spec, data=[[2]], resume=path, watch=["sent"]).warnings[-1]


def test_a_setting_that_reads_what_a_state_lacks_is_refused(tmp_path):
    rule = UNREAD + "\n    if echo then w(1) := sent(u, u)\nstatic echo: bool = false"
    spec, path = namcheck.loads(RULE % rule), tmp_path / "state"
    namcheck.simulate(spec, data=[[2]], engine="compiled", save=path)
    assert namcheck.simulate(spec, data=[[3], [3]], resume=path, batch=2).ok
    with pytest.raises(namcheck.InputError, match="may read sent before it is written"):
        namcheck.simulate(spec, data=[[3]], resume=path, settings={"echo": True})


def test_another_rate_reads_nothing_that_a_state_lacks(tmp_path):
    options = {"data": ([[0, 1], [1, 0]], [1, 0]), "watch": ["learnt"], "save": tmp_path / "state"}
    spec, found = namcheck.loads("use backprop\nderived learnt: list[real] = [weight(u) for u in owners]"), []
    for engine in ("compiled", "python"):
        namcheck.simulate(spec, engine=engine, **options)
        found.append(namcheck.simulate(spec, resume=options["save"], settings={"eta": 3}, batch=2, **options).rows[-1])
    assert found[0][-1] == pytest.approx(found[1][-1])


@pytest.mark.parametrize("options", [{"engine": "compiled"}, {"engine": "python"}, {"exact": True}])
@pytest.mark.parametrize(("data", "test"), [([[1e308]] * 2, None), ([[1]], [[1e308]] * 2)])
def test_a_sum_of_losses_that_overflows_is_reported(data, test, options):
    spec = namcheck.loads(RULE % "rule main = w(0) := x[0]\nderived last: real = w(0)" + "  loss = last")
    run = namcheck.simulate(spec, data=data, test=test, **options)
    assert run.exit_status == 3 and "the sum of the losses" in run.results[0].reason


@pytest.mark.parametrize("spec", ["boltzmann", "faults/fan_out"])
def test_steps_agree_on_both_engines(spec):
    ours, theirs = (namcheck.simulate(spec, steps=40, engine=engine) for engine in ("compiled", "python"))
    assert ours.rows == theirs.rows != []
    assert [(it.property, it.steps) for it in ours.results] == [(it.property, it.steps) for it in theirs.results]


def test_a_large_network_that_is_not_admitted():
    spec = namcheck.loads("""use backprop
network ring(n = 3000) =
  units s[n]: Synapse
  units j[n]: Junction
  link s[i] -> j[i]
  link j[i] -> s[(i + 1) % n]
  output j[0]
""")
    with pytest.raises(namcheck.InputError, match="admit feedForward"):
        namcheck.simulate(spec, steps=0)


def test_a_kernel_that_is_dearer_than_python_is_not_compiled(monkeypatch):
    monkeypatch.setattr(cache, "_compiled", None)
    rows = np.random.default_rng(0).random((2, 5))
    vector, python = learners(ADAM, "mlp(3, 2)")
    vector.patience, vector._successor = 1, lambda *_: python
    assert vector.train(rows[:, :3], rows[:, 3:], [0, 1], 2, 1) > 0


def test_a_damaged_cache_costs_only_time(monkeypatch, tmp_path):
    monkeypatch.setenv("NAMCHECK_CACHE", str(tmp_path))
    text = "import numba\nrun = numba.njit(cache=True)(lambda x: x + 1)"
    assert cache.load(text)(1) == 2
    (kernel,) = tmp_path.glob("__pycache__/*.nbc")
    kernel.write_bytes(kernel.read_bytes()[:100])
    monkeypatch.setattr(cache, "_kernels", {})
    assert cache.load(text)(1) == 2
    assert not kernel.exists()
