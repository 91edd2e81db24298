"""The `distribution` and `energy` properties, and the Markov chains of concrete machines."""

import re
from fractions import Fraction

import pytest

import namcheck
from namcheck.api.common import set_up
from namcheck.engines.algebra.engine import algebra
from namcheck.engines.findings import Found, Never, job_for

AGREE = "state(neuron[0]) == state(neuron[1])"

ISING = """domain Site = 0..2
static T: real
static J(i: Site, j: Site): real
static b(i: Site): real
assume T > 0 and all(J(i, j) == J(j, i) for i in Site for j in Site)
controlled s(i: Site): int = 1
derived field(i: Site): real = b(i) + sum(J(i, j) * s(j) for j in Site if j != i)
derived cost(i: Site): real = 2 * s(i) * field(i)
derived energy: real = -sum(s(i) * (b(i) + sum(J(i, j) * s(j) for j in Site if j < i)) for i in Site)
rule main = choose i in Site do
  %s
distribution kept:
  over s(i) in {-1, 1}
  proportional to exp(-energy / T)
"""


def kept(text, **options):
    return namcheck.check(namcheck.loads(text), properties=["kept"], **options)["kept"]


def is_refuted(result):
    return (result.verdict, result.shortest) == ("violated", True) and "found" in result.explanation


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("s(i) := if random() < (1 + tanh(field(i) / T)) / 2 then 1 else -1", ("(1 + tanh", "(1.000000001 + tanh")),
        ("s(i) := if uniform(-1, 1) > tanh(field(i) / T) then -1 else 1", ("-1, 1)", "0, 1)")),
        ("if random() < 1 / (1 + exp(cost(i) / T)) then s(i) := -s(i)", ("exp(cost", "exp(-cost")),
        ("if random() < min(1, exp(-cost(i) / T)) then s(i) := -s(i)", ("min(1,", "min(0.9,")),
        ("if cost(i) <= 0 or random() < exp(-cost(i) / T) then s(i) := -s(i)", ("<= 0", "<= 1")),
        ("let r = random() in if r == 0 or T * log(r) < -cost(i) then s(i) := -s(i)", ("T * log", "log")),
    ],
    ids=["heat bath", "shifted draw", "Barker", "Metropolis", "Metropolis by cases", "Metropolis by logarithms"],
)
def test_a_sampler_and_its_twin(right, wrong):
    assert kept(ISING % right).verdict == "proved"
    assert is_refuted(kept(ISING % right.replace(*wrong)))


DIE = """controlled x: 0..2 = 0
rule main = %s
distribution kept:
  over x
  proportional to %s
"""


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        ("x := floor(3 * random())", "1", "x + 1"),
        ("let r = random() in x := if r < 1 / 6 then 0 elif r < 1 / 2 then 1 else 2", "x + 1", "3 - x"),
        ("x := (x + 1) % 3", "1", "x + 1"),
        ("x := if random() < 0.5 then 0 else 2", "abs(x - 1)", "1"),
    ],
)
def test_more_than_two_values(rule, right, wrong):
    assert kept(DIE % (rule, right)).verdict == "proved"
    assert is_refuted(kept(DIE % (rule, wrong)))


def test_a_negative_density_is_a_violation():
    result = kept(DIE % ("skip", "x - 1"))
    assert result.verdict == "violated" and "is negative" in result.explanation


def test_a_value_outside_those_declared():
    text = "controlled x: int = 0\nrule main = x := 2 * x\ndistribution kept:\n  over x in {0, 1}\n  proportional to 1"
    assert is_refuted(kept(text))
    assert kept(text.replace("2 * x", "1 - x")).verdict == "proved"


COIN = """controlled x: bool = false
controlled copy: bool = false
controlled ready: bool = false
%s
rule main =
  ready := not ready
  if not ready then copy := %s
  elif %s then x := not x
distribution kept:
  over x
  proportional to %s
"""


@pytest.mark.parametrize("boundary", ["", "boundary not ready"])
def test_a_copy_of_a_variable_is_not_independent_of_it(boundary):
    """For each fixed value of the copy the step is a permutation, and yet it always ends in false."""
    assert is_refuted(kept(COIN % (boundary, "x", "copy", "1")))
    assert kept(COIN % (boundary, "x", "copy == x", "1"), depth=4).verdict in ("proved", "bounded")


@pytest.mark.parametrize("boundary", ["", "boundary not ready"])
def test_a_right_sampler_in_two_steps_is_not_refuted(boundary):
    text = COIN % (boundary, "not x or random() < 0.5", "copy", "if x then 2 else 1")
    assert kept(text, depth=6).verdict == "unknown"
    assert is_refuted(kept(text.replace("0.5", "0.25")))


def test_a_choice_that_looks_at_the_variables_is_not_proved():
    text = """controlled x(i: 0..1): bool = false
rule main = choose i in 0..1 with x(i) do x(i) := random() < 0.5
distribution kept:
  over x(i)
  proportional to 1
"""
    assert kept(text, depth=3).verdict != "proved"
    assert kept(text.replace(" with x(i)", "")).verdict == "proved"


def test_a_draw_that_is_kept_as_a_number_has_no_probability():
    result = kept(DIE % ("x := floor(3 * random() * random())", "1"), depth=2)
    assert result.verdict == "unknown" and "a draw has a probability only" in result.reason


BLOCKS = """use boltzmann
override derived gibbsBlock(waiting: set[Unit]): set[Unit] =
  if waiting == {} then {} else {n for n in waiting if indices(n)[0] %% %d == indices(min(waiting))[0] %% %d}
network line(n = 6) =
  units neuron[n]: Neuron
  units synapse[i < n, j < n]: Synapse if abs(i - j) == 1
  link neuron[i] -> synapse[i, j] -> neuron[j]
  share synapse[j, i] with synapse[i, j] if i < j
"""


@pytest.mark.parametrize(("stride", "verdict"), [(2, "proved"), (5, "proved"), (1, "violated")])
def test_neurons_that_are_not_adjacent_may_fire_together(stride, verdict):
    spec, name = namcheck.loads(BLOCKS % (stride, stride)), "boltzmannDistribution"
    assert namcheck.check(spec, network="line(4)", properties=[name])[name].verdict == verdict


def test_a_fault_in_one_neuron_of_a_larger_network():
    spec = namcheck.loads("""use boltzmann
override derived nextState(u: Neuron, field: real): real =
  if random() < probabilityOfUp(if indices(u)[0] == 4 then -field else field) then 1 else -1
""")
    result = namcheck.check(spec, network="full(7)", properties=["boltzmannDistribution"])["boltzmannDistribution"]
    assert is_refuted(result) and re.search(r"state\(neuron\[4\]\) +branch", result.explanation)


def stationary(spec, condition, **options):
    report = namcheck.check(spec, probabilities=[condition], **options)
    (chain,) = (result.chain for result in report.results if result.chain)
    return chain, [it["probabilities"][condition] for it in chain["classes"]], report


def test_three_neurons_exactly():
    weights = {f"weight(synapse[{pair}])": w for pair, w in (("0,1", 1), ("0,2", -2), ("1,2", 3))}
    chain, (probability,), report = stationary(
        "boltzmann", "all(state(n) == 1 for n in Neuron)", settings=weights | {"T": "1 / log(2)"}
    )
    assert probability["exactly"] == "128/1345"
    assert not chain["reducible"] and not chain["periodic"]
    assert all(it["found"] == it["due"] for it in chain["classes"][0]["configurations"])
    assert report.ok and report["boltzmannDistribution"].verdict == "proved"


@pytest.mark.parametrize(
    ("fault", "figure"), [("sigmoid_sign", "1/3"), ("sigmoid_scale", "2/3"), ("simultaneous_gibbs", "1/2")]
)
def test_how_often_a_faulty_pair_agrees(fault, figure):
    chain, (probability,), _ = stationary(f"faults/{fault}", AGREE, properties=["boltzmannDistribution"])
    assert probability["exactly"] == figure
    agreeing = (it for it in chain["classes"][0]["configurations"] if len(set(it["values"])) == 1)
    assert sum(Fraction(it["due"]["exactly"]) for it in agreeing) == Fraction(4, 5)


def test_irrational_chances_and_a_bias():
    settings = {"T": 1, "weight": "0.5"}
    chain, (probability,), _ = stationary(
        "boltzmann", "state(neuron[0]) == 1", network="full(1, bias = true)", settings=settings
    )
    assert probability["approximately"] == pytest.approx(0.7310585786300049, abs=1e-15)
    assert not chain["reducible"]


@pytest.mark.parametrize(
    ("rule", "reducible", "periodic", "chances"),
    [
        ("x := (x + 1) % 3", False, True, ["1/3"]),
        ("x := 2 - x", True, True, ["1/2", "0"]),
        ("x := max(x - 1, 0)", True, False, ["1"]),
        ("choose y in 0..2 with y != x do x := y", False, False, ["1/3"]),
    ],
)
def test_reducible_and_periodic_chains(rule, reducible, periodic, chances):
    counting = "controlled n: int = 0\n" + DIE % (f"\n  n += 1\n  {rule}", "1")
    chain, probabilities, report = stationary(namcheck.loads(counting), "x == 0", depth=3)
    assert (chain["reducible"], chain["periodic"]) == (reducible, periodic)
    assert [it["exactly"] for it in probabilities] == chances
    assert ("is reducible" in str(report), "is periodic" in str(report)) == (reducible, periodic)


def test_a_probability_needs_every_value():
    report = namcheck.check("boltzmann", probabilities=[AGREE], properties=["boltzmannDistribution"])
    assert report.exit_status == 3 and "is free; give it a value with --set" in report[f"P({AGREE})"].reason
    with pytest.raises(namcheck.InputError, match="needs a `distribution` property"):
        namcheck.check("backprop", probabilities=["forwardDone"])


@pytest.mark.parametrize(
    ("network", "settings"), [("full(9)", {}), ("full(2, hidden = 1, bias = true)", {}), ("full(3)", {"weight": 0})]
)
def test_hopfield_energy_never_rises(network, settings):
    report = namcheck.check("hopfield", network=network, settings=settings)
    assert {result.verdict for result in report.results} == {"proved"}


@pytest.mark.parametrize(
    "change",
    [
        "override derived nextState(u: Neuron, field: real): real = if field > 0.000000001 then 1 else -1",
        "override derived forwardValue(u: Synapse): real = let {s} = source(u) in inForward(u, s) * weight(u)",
    ],
)
def test_hopfield_twins(change):
    result = namcheck.check(namcheck.loads(f"use hopfield\n{change}"), properties=["energyNeverRises"])
    old, new = re.search(r"rises from (\S+) to (.+?)   ", result["energyNeverRises"].explanation).groups()
    assert old != new


def test_hopfield_recalls_a_stored_pattern(tmp_path):
    spec = namcheck.loads(
        "use hopfield\nreachable mended: mode == inputMode and refreshedClamped == false and "
        "all(weight(u) == 1 for u in owners) and all(state(u) == 1 for u in Neuron)"
    )
    assert namcheck.check(spec, settings={"weight": 0}, properties=["mended"])["mended"].verdict == "proved"
    trained = namcheck.simulate("hopfield", data=[[1, 1, -1], [1, -1, -1]])
    assert trained.rows[-1][-1] == [0, -2, 0]


@pytest.mark.parametrize(("rate", "verdict"), [("0.5", "proved"), ("1.5", "violated")])
def test_an_energy_without_a_network(rate, verdict):
    text = f"controlled x: real = arbitrary\nrule main = x -= {rate} * 2 * x\nenergy falls: x * x + 1"
    result = namcheck.check(namcheck.loads(text))["falls"]
    assert result.verdict == verdict
    assert verdict == "proved" or "`x * x + 1` rises from" in result.explanation


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("energy e: x > 0", "expected a number"),
        ("energy e: x' - x", "a prime cannot stand in an energy"),
        ("distribution d:\n  over x\n  proportional to 1", "infinitely many values"),
        ("distribution d:\n  proportional to 1", "over nothing"),
        ("distribution d:\n  over x in {0, 1}", "lacks a line"),
        ("distribution d:\n  over x in {x}\n  proportional to 1", "is not static"),
        ("distribution d:\n  over x in {0}\n  density 1", "a line of a distribution"),
    ],
)
def test_mistakes_in_the_declaration(declaration, message):
    with pytest.raises(namcheck.InputError, match=re.escape(message)):
        namcheck.loads(f"controlled x: real = 0\nrule main = skip\n{declaration}")


def test_a_free_function_of_a_variable_depends_on_it():
    text = """static p(k: int): real
controlled s: int = 1
rule main = if random() < p(%s) then s := -s
distribution kept:
  over s in {-1, 1}
  proportional to 1
"""
    assert is_refuted(kept(text % "s"))
    assert kept(text % "s * s").verdict == "proved"


def test_a_variable_that_is_never_written_stands_for_itself():
    text = """controlled x: bool = false
controlled y: bool = false
controlled copy: bool = false
controlled started: bool = false
rule main =
  started := true
  copy := if started then %s else y
  if started and copy != y then x := false
distribution kept:
  over x
  over y
  proportional to 1
"""
    assert is_refuted(kept(text % "not y"))
    assert kept(text % "y").verdict == "proved"


def by_algebra(text):
    job = job_for(set_up(namcheck.loads(text), None, None, False), ["p"])
    return any(isinstance(it, Never) for it in algebra(job, lambda _: True))


def test_a_pattern_does_not_keep_a_free_function_of_an_old_value():
    assert not by_algebra("""static f(x: real): real
monitored u: real
controlled started: bool = false
controlled x: real = 0
controlled y: real = 0
rule main =
  started := true
  x := u
  if not started then y := f(u)
transition p: started implies y == f(x)
""")


POTTS = """domain Site = 0..2
domain Colour = 0..2
static J: real
controlled s(i: Site): Colour = 0
derived odds(i: Site, c: Colour): real = exp(J * sum(1 for j in Site if j != i and s(j) == c))
derived upTo(i: Site, c: Colour): real = sum(odds(i, k) for k in Colour if k <= c) / sum(odds(i, k) for k in Colour)
rule main = choose i in Site do
  let r = random() in s(i) := if r < upTo(i, 0) then 0 elif r < %s then 1 else 2
distribution kept:
  over s(i)
  proportional to exp(J * sum(1 for i in Site for j in Site if j < i and s(i) == s(j)))
"""


def test_a_draw_from_a_softmax():
    assert kept(POTTS % "upTo(i, 1)", timeout=20).verdict == "proved"
    assert is_refuted(kept(POTTS % "upTo(i, 1) - upTo(i, 0)"))


RECALL = """domain N = 0..29
static w(i: N, j: N): real
assume all(w(i, j) == w(j, i) for i in N for j in N) and all(w(i, i) == 0 for i in N)
controlled s(i: N): int = %s
rule main = choose i in N do s(i) := if sum(w(i, j) * s(j) for j in N) >= 0 then 1 else -1
energy p: -sum(w(i, j) * s(i) * s(j) for i in N for j in N) / 2
"""


@pytest.mark.parametrize("first", ["1", "arbitrary\ninitially all(s(i) == 1 or s(i) == -1 for i in N)"])
def test_many_neurons_without_the_kernel(first):
    assert by_algebra(RECALL % first)
    assert not by_algebra(RECALL.replace("29", "2") % first.replace("1", "2"))


def test_a_density_that_is_zero_everywhere_proves_nothing():
    result = kept(DIE % ("x := 0", "0"), depth=1)
    assert result.verdict == "unknown" and "0 everywhere" in result.reason


def test_a_draw_that_the_density_reads_is_not_averaged_out():
    assert not by_algebra("""monitored u: real
environment noise = u := random()
controlled x: bool = false
rule main = x := u < 0.5
distribution p:
  over x
  proportional to if u < 0.5 then 1 else 2
""")


def test_a_rounded_logarithm_has_too_many_outcomes():
    result = kept(DIE % ("let r = random() in x := if r == 0 then 0 else min(2, floor(-log(r)))", "1"), depth=1)
    assert result.verdict == "unknown" and "time ran out" not in result.reason


@pytest.mark.parametrize("loop", ["v in {s}", "v in s..s", "v in 0..1 with v == s", "v in {s, 2}"])
@pytest.mark.parametrize(("new", "is_kept"), [("1 - s", True), ("1", False)])
def test_a_choice_does_not_depend_on_the_round_that_a_sampled_value_selects(loop, new, is_kept):
    text = f"""controlled s: 0..1 = 0
rule main = forall {loop} do choose c in bool do if v == s and not c then s := {new}
distribution kept:
  over s
  proportional to 1
  when s * s == s
"""
    job = job_for(set_up(namcheck.loads(text), None, None), ["kept"], depth=2)
    assert any(isinstance(it, Found) for it in algebra(job, lambda _: True)) is not is_kept
