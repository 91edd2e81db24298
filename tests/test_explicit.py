"""Explicit search and random runs: against the interpreter's own search, and on machines with known answers."""

from dataclasses import replace
from random import Random

import pytest
from machines import Writer
from test_agreement import Search, job_of, judged, with_deep_targets

import namcheck
from namcheck.asm.source import InputError
from namcheck.engines import compiled
from namcheck.engines.board import Board
from namcheck.engines.findings import Aim, Found, Goal, Never, NotWithin, Stage, job_for
from namcheck.spec import Setup


def searched(job):
    return compiled.assignments(job, alone=True)["explicit"].task(job, lambda _: True)


def results(text, **options):
    job = job_of(text, **options)
    board = Board(job)
    for finding in searched(job):
        board.note(finding)
    return {result.property: result for result in board.results("")}


def finite_machine(seed):
    """With the kinds of keys and values that leave most generated machines finite."""
    writer = Writer(random := Random(seed))
    endless = ("int", "real", "Wide", "Box", "set[int]", "set[real]", "list[int]", "list[R]", "list[list[int]]")
    declare = writer.declare

    def declare_finite(role, scope, free=False):
        writer.pick = lambda options: random.choice([it for it in options if it not in endless] or options)
        try:
            return declare(role, scope, free)
        finally:
            writer.pick = random.choice

    writer.declare = declare_finite if seed % 4 else declare
    return with_deep_targets(writer.machine())


def compare(text):
    job = job_of(text)
    return judged(Search(job.instance), searched(job))


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 6])
def test_search_agrees_with_the_interpreter(seed):
    assert {Never, Found} <= set(map(type, compare(finite_machine(seed))))


def maze(seed):
    """A random graph, with progress properties that speak of its states and of the input."""
    random = Random(seed)

    def some(count):
        return " or ".join(f"(at == {random.randrange(6)} and {random.choice(['go', 'true'])})" for _ in range(count))

    ways = [[random.choice([(at + 1) % 6, random.randrange(6)]) for at in range(6)] for _ in range(2)]
    claims = "".join(f"progress p{n}: {some(2)} leadsto {some(1 + n)}\n" for n in range(4))
    rule = f"rule main = at := if go then {ways[0]}[at] else {ways[1]}[at]"
    return f"monitored go: bool\ncontrolled at: 0..5 = 0\n{rule}\n{claims}"


def test_loops_are_shortest_and_none_is_missed():
    loops = [it for seed in range(3) for it in compare(maze(seed)) if it.goal.aim is Aim.LOOP]
    assert set(map(type, loops)) == {Never, Found}
    assert all(it.shortest for it in loops if isinstance(it, Found))


HOPFIELD = """
domain Neuron = 0..7
controlled up(n: Neuron): bool = arbitrary
derived spin(n: Neuron): real = if up(n) then 1 else -1
derived weight(i: Neuron, j: Neuron): real = if i == j then 0 else ((i * j + i + {}) % 7 - 3) / 2
derived energy: real = -sum(weight(i, j) * spin(i) * spin(j) for i in Neuron for j in Neuron) / 2
rule main = choose n in Neuron do up(n) := sum(weight(n, j) * spin(j) for j in Neuron) >= 0
transition neverRises: energy' <= energy
"""


def test_energy_with_fractions_is_proved_only_for_symmetric_weights():
    result = results(HOPFIELD.format("j"))["neverRises"]
    assert (result.verdict, result.method) == ("proved", "explicit search")
    result = results(HOPFIELD.format("2 * j"))["neverRises"]
    assert (result.verdict, result.steps, result.shortest) == ("violated", 1, True)


WALK = """
static stride: 1..2
monitored push: int
assume 0 <= push <= 1
controlled at: 0..400 = 0
controlled last: list[0..1, 0..2]
rule main =
  if random() < 0.25 and at < 399 then at := at + stride * push
  if push == 1 then choose side in 0..1 do last := [side]
invariant near: at < 300 or last != [1]
invariant inside: at <= 400
reachable top: at == 400
reachable beyond: at == 399 and stride == 2
progress sticks: at == 7 leadsto at > 7
progress starts: last == undef and push == 1 leadsto last != undef
"""


def test_statics_inputs_draws_choices_and_progress():
    found = {name: (it.verdict, it.steps, it.shortest) for name, it in results(WALK).items()}
    assert found["near"] == ("violated", 150, True) and found["inside"] == ("proved", None, None)
    assert found["top"] == ("proved", 200, True) and found["beyond"] == ("violated", None, None)
    assert found["sticks"] == ("violated", 8, True) and found["starts"] == ("proved", None, None)
    within = results(WALK, depth=149)
    assert (within["near"].verdict, within["near"].depth, within["sticks"].steps) == ("bounded", 149, 8)


ROUNDS = """
controlled x: real = 0
controlled n: 0..10 = 0
rule main =
  if n < 10 then
    x := x + 0.1
    n := n + 1
invariant short: x < 0.65
invariant tenths: n < 10 or x == 1
invariant positive: x >= 0
"""


def test_floats_suggest_counterexamples_and_prove_nothing():
    found = results(ROUNDS)
    assert (found["short"].verdict, found["short"].steps, found["short"].shortest) == ("violated", 7, False)
    assert found["tenths"].verdict == "unknown" and "rounded" in found["tenths"].reason
    assert found["positive"].verdict == "unknown" and "floats stand in" in found["positive"].reason
    assert results(ROUNDS.replace("0.1", "1"))["positive"].verdict == "proved"


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("monitored x: real\nrule main = if x > 0 then n := 1", "x can be any real"),
        ("monitored x: int\nrule main = if x > 0 then n := 1", "x can be any int"),
        ("rule main = n := floor(3 * random())", "a draw can be any real"),
        ("controlled f(i: int): bool = false\nrule main = f(n) := true", "f has infinitely many locations"),
        ("monitored x: 0..1\ninitially n == x\nrule main = n := 1", "first state depends on the monitored `x`"),
        ("rule main = n := 2 * n + 1", "outgrew 64 bits"),
    ],
)
def test_what_is_not_finite_is_unknown(lines, reason):
    result = results(f"controlled n: int = 0\n{lines}\ninvariant natural: n >= 0\n")["natural"]
    assert result.verdict == "unknown" and reason in result.reason


def test_no_initial_state_is_an_error_and_no_proof():
    with pytest.raises(InputError, match="no initial state"):
        results("controlled b: bool = true\ninitially not b\nrule main = b := b\ninvariant never: false\n")


DRIFT = """
monitored push: real
assume push > 0.5
controlled level: real = 0
controlled streak: int = 0
rule main =
  level := level + push
  streak := if push > 0.9 then streak + 1 else 0
invariant low: level < {}
invariant brief: streak < {}
invariant rounded: sigmoid(level) < 1 or level > 50
"""


def test_random_runs_find_deep_faults_that_replay():
    def found(*limits):
        return {it.goal.property: it for it in compiled.random_runs(job_of(DRIFT.format(*limits)), lambda _: True)}

    deep = found(2500, 300)
    assert deep.keys() == {"low", "brief"}
    assert 2500 < deep["low"].steps < 5000 and deep["brief"].steps >= 300 and not deep["low"].shortest
    assert len(deep["low"].trace["states"]) == deep["low"].steps + 1
    assert not found(10**6, 10**6)


def test_both_join_auto_unless_a_depth_is_given():
    text = "controlled n: 0..9999 = 0\nrule main = n := (n + 7) % 10000\ninvariant misses: n != 1\n"
    result = namcheck.check(namcheck.loads(text), timeout=120).results[-1]
    assert (result.verdict, result.method, result.steps, result.shortest) == ("violated", "explicit search", 7143, True)
    assert not compiled.assignments(job_of(text, depth=5), alone=False)


def test_the_board_keeps_the_better_finding():
    job, goal = job_of(ROUNDS), Goal("short", Aim.FAULT)
    long = Found(goal, 90, False, "", "", {}, {}, method="random runs")
    for findings in ([long, short := Found(goal, 7, False, "", "", {}, {})], [short, long, NotWithin(goal, 3, True)]):
        board = Board(job)
        assert not any(map(board.note, findings)) and board.latest[goal] is short
        assert board.note(replace(short, shortest=True)) == [goal]
    with pytest.raises(AssertionError, match="disagree"):
        list(map(Board(job).note, [long, Never(goal, "induction")]))
    board, proof = Board(job), (Stage("induction", (goal,)),)
    list(map(board.note, [Never(goal, "induction", proof), Never(goal, "explicit search")]))
    assert board.proof() == proof


def test_a_late_and_shallow_search_leaves_a_deeper_one_standing():
    job = job_for(
        Setup(namcheck.loads("controlled n: int = 0\nrule main = n += 1\ninvariant p: n < 99")),
        ["p", "consistentUpdates", "wellDefined"],
    )
    board, goal = Board(job), job.goals[0]
    board.note(NotWithin(goal, 20, True, "bounds"))
    board.note(NotWithin(goal, 3, False))
    result = board.results("")[0]
    assert (result.verdict, result.depth, result.method) == ("bounded", 20, "bounds")
