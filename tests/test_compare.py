"""Comparisons: each that is proved stands beside one that is refuted."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import z3  # noqa: F401  (loaded once, and not in each worker)

import namcheck
from namcheck.asm.machine import BUILT_IN
from namcheck.comparison.listing import solve_by_listing
from namcheck.engines.board import Board
from namcheck.engines.findings import Aim, Found, Goal, Never, job_for
from namcheck.spec import Setup
from namcheck.symbolic.terms import BOOL, INT, REAL, conjoin, equals, ite, variable
from namcheck.symbolic.z3_backend import NoModel

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
PROVED = {}


def spec(text, name):
    return namcheck.loads(text.replace("; ", "\n").replace(" / / ", "\n  "), name)


def compare(a, b, **options):
    return namcheck.compare(spec(a, "one.nam"), spec(b, "two.nam"), **{"timeout": 20} | options)


def outcome(report):
    """What is not proved: the steps of a difference, or else the verdict."""
    assert all(result.shortest is not False for result in report.results)
    return {r.property: r.verdict if r.steps is None else r.steps for r in report.results if r.verdict != "proved"}


def differs(steps):
    return {"agreement": steps}


def real(rule, *declarations):
    return "; ".join(["monitored x: real; controlled w: real = 0", *declarations, f"rule main = / / {rule}"])


def whole(rule, *declarations):
    return "; ".join(["controlled n: int = 0", *declarations, f"rule main = / / {rule}"])


SUM, HALVING = real("w += x"), real("w := w / 2 + x")
SCALED = "monitored x: int; controlled w: int = 0; rule main = w += x"
TABLE = "controlled f(i: {}): real = 0; monitored x: real; monitored k: 0..2; rule main = f(k) += {}"
FREE = "static k: real; controlled w: real = arbitrary; rule main = w := {}"
SLOW = real(
    "phase := 1 - phase / / if phase == 0 then kept := x / / else w += {}",
    "controlled phase: 0..1 = 0; controlled kept: real = 0",
)
STUCK = whole("if {} then busy := not busy", "controlled busy: bool = false")
COUNTING = whole("busy := true / / c += 1 / / {}", "controlled busy: bool = false; controlled c: int = 0")
RECORDS = "record R = {{v: real, on: bool}}; controlled w: list[R] = []; rule main = w := [R({}, {})]"
HALTING = whole("n := min(n + 1, 3) / / if n == 2 then w := {}", "controlled w: int = 0; boundary n <= 1")
ENUM = "enum E = p | {}; controlled e: E = p; rule main = skip"
WAITING = {"when": "phase == 0"}

CASES = {
    "rearranged": (real("w += 2 * x"), real("w := x + w + x"), {}, PROVED),
    "late": (whole("n += 1"), whole("n += (if n == 30 then 2 else 1)"), {}, differs(31)),
    "free values": (FREE.format("k * w"), FREE.format("w * k + 0"), {}, PROVED),
    "set in both": (FREE.format("k * w"), FREE.format("2 * w + 0 * k"), {"settings": {"k": 2}}, PROVED),
    "set in one": (FREE.format("k * w"), FREE.format("k * w"), {"settings": {"k": 2, "b.k": 3}}, differs(1)),
    "free in one": (FREE.format("k * w"), FREE.format("k * w"), {"settings": {"a.k": 2}}, differs(1)),
    "first values": (SUM, SUM.replace("= 0", "= arbitrary"), {}, differs(0)),
    "assumed first value": (SUM, SUM.replace("= 0", "= arbitrary"), {"assume": "b.w == 0"}, PROVED),
    "one side's assumption": (SUM, real("w += abs(x)", "assume x >= 0"), {}, PROVED),
    "no assumption": (SUM, real("w += abs(x)"), {}, differs(1)),
    "scaled": (SUM, SCALED, {"observe": "a.w == b.w / 64", "assume": "a.x == b.x / 64"}, PROVED),
    "unrelated inputs": (SUM, SCALED, {"observe": "a.w == b.w / 64"}, differs(1)),
    "related by hand": (SUM, SUM, {"assume": "a.x == 2 * b.x"}, differs(1)),
    "table": (TABLE.format("0..2", "x"), TABLE.format("0..2", "x / 2"), {"observe": "a.f == 2 * b.f"}, PROVED),
    "one location": (TABLE.format("0..2", "x"), TABLE.format("0..2", "x * k"), {"observe": "f(1)"}, PROVED),
    "quantified": (
        *(TABLE.format("0..2", it) for it in ("x", "x * k")),
        {"observe": "all(a.f(i) == b.f(i) for i in 1..2)"},
        differs(1),
    ),
    "endless table": (TABLE.format("int", "f(k + 1) + x"), TABLE.format("int", "x + f(k + 1)"), {}, PROVED),
    "endless table, broken": (TABLE.format("int", "f(k + 1) + x"), TABLE.format("int", "x"), {}, differs(2)),
    "hidden twin": (
        *(real(f"w += h * h / / h := {it}", "controlled h: real = 0") for it in ("sigmoid(h + x)", "sigmoid(x + h)")),
        {"observe": "w"},
        PROVED,
    ),
    "hidden stranger": (
        *(real(f"w += g / / g := h / / h := {it}", "controlled h: real = 0; controlled g: real = 0") for it in "x0"),
        {"observe": "w"},
        differs(3),
    ),
    "twins that start apart": (
        *(real("w += g / / g := h / / h += 1", f"controlled h: real = {it}; controlled g: real = 0") for it in "01"),
        {"observe": "w"},
        differs(2),
    ),
    "within": (HALVING, real("w := w / 2 + x + 0.05"), {"tolerance": 0.1}, PROVED),
    "not within": (HALVING, real("w := w / 2 + x + 0.05"), {"tolerance": "0.09"}, differs(4)),
    "exact premise": (
        SUM,
        real("w := w + x + 0.5"),
        {"observe": "a.w == b.w implies a.w == 0", "tolerance": 1},
        PROVED,
    ),
    "exact on one side": (
        real("w := 0.5"),
        real("w := 0.5"),
        {"observe": "a.w == 0 and a.w == b.w", "tolerance": 1},
        differs(1),
    ),
    "records within": (RECORDS.format(1, "true"), RECORDS.format(1.5, "true"), {"tolerance": 0.5}, PROVED),
    "records not within": (RECORDS.format(1, "true"), RECORDS.format(1, "false"), {"tolerance": 2}, differs(1)),
    "waits": (SUM, SLOW.format("kept"), WAITING, PROVED),
    "waits, by letter": (SUM, SLOW.format("kept"), {"when": "b.phase == 0"}, PROVED),
    "does not wait": (SUM, SLOW.format("kept"), {}, differs(1)),
    "boundary": (SUM, SLOW.format("kept") + "; boundary phase == 0", {}, PROVED),
    "boundary ignored": (SUM, SLOW.format("kept") + "; boundary phase == 0", {"when": "true"}, differs(1)),
    "reads late": (SUM, SLOW.format("x"), WAITING, differs(2)),
    "reads late, held": (SUM, SLOW.format("x"), WAITING | {"hold_inputs": True}, PROVED),
    "held, broken": (SUM, SLOW.format("-x"), WAITING | {"hold_inputs": True}, differs(2)),
    "never compared": (SUM, real("w -= x"), {"when": "false"}, differs("unknown")),
    "compared only at the start": (whole("n += 1"), whole("n += 2"), {"when": "n == 0"}, differs("unknown")),
    "gets ready": (whole("skip"), STUCK.format("true"), {"when": "not busy"}, PROVED),
    "never gets ready": (
        whole("skip"),
        STUCK.format("not busy"),
        {"when": "not busy"},
        {"agreement": "unknown", "readyTogether": 2},
    ),
    "counts while it is stuck": (
        whole("n += 1"),
        whole("n += 1 / / busy := busy or on", "controlled busy: bool = false; monitored on: bool"),
        {"when": "not busy"},
        {"readyTogether": 2},
    ),
    "overflows while it is stuck": (
        whole("skip"),
        whole("busy := true / / c += 1", "controlled busy: bool = false; controlled c: 0..2 = 0"),
        {"when": "not busy", "engine": "bmc"},
        {"agreement": "unknown", "endTogether": 2, "readyTogether": "bounded"},
    ),
    "clashes while it is stuck": (
        whole("skip"),
        COUNTING.format("n := 0 / / if c == 2 then n := 1"),
        {"when": "not busy", "engine": "bmc"},
        {"agreement": "unknown", "endTogether": 2, "readyTogether": "unknown"},
    ),
    "both stay busy, and differ": (HALTING.format(1), HALTING.format(9), {}, differs("unknown")),
    "both stay busy, and agree": (HALTING.format(1), HALTING.format("2 - 1"), {}, PROVED),
    "enums of one name": (ENUM.format("q"), ENUM.format("r"), {"observe": "(a.e == a.p) == (b.e == b.p)"}, PROVED),
    "overflows": (whole("n += 1"), whole("n += 1").replace("int", "0..4"), {}, {"endTogether": 4}),
    "clashes": (whole("n += 1 / / if n == 2 then n := 0"), whole("n += 1"), {}, {"endTogether": 2}),
    "both end": (*(whole(it).replace("int", "0..4") for it in ("n += 1", "n := 1 + n")), {}, PROVED),
    "draws": (real("w += random()"), real("noise", "rule noise = w := uniform(0, 1) + w"), {}, PROVED),
    "two draws": (real("w += 2 * random()"), real("w += random() + random()"), {}, differs(1)),
    "one rule twice": (
        real("w += 2 * noise", "derived noise: real = random()"),
        real("w += noise + noise", "derived noise: real = random()"),
        {},
        differs(1),
    ),
    "first draws": (*(SUM.replace("= 0", it) for it in ("= random() * 2", "= uniform(0, 2)")), {}, PROVED),
    "chooses": (whole("choose i in 1..3 do n += i"), whole("choose j in {3, 2, 1} do n := j + n"), {}, PROVED),
    "chooses from more": (whole("choose i in 1..2 do n += i"), whole("choose i in 1..3 do n += i"), {}, differs(1)),
    "chooses from others": (whole("choose i in {1} do n += i"), whole("choose i in {2} do n += i"), {}, differs(1)),
    "chooses by the state": (
        *(whole(f"choose i in 0..3 with {it} do n := (n + i) % 4") for it in ("i > n", "n + 1 <= i")),
        {},
        PROVED,
    ),
    "chooses from more later": (
        *(whole(f"choose i in 0..3 with {it} do n := (n + i) % 4") for it in ("i > n", "i > n or n == 2")),
        {},
        differs(2),
    ),
    "environments": (
        *(
            real("w += x", f"environment {name} = if w > 0 then x := {it}")
            for name, it in (("p", "-w"), ("q", "0 - w"))
        ),
        {},
        PROVED,
    ),
    "one environment": (SUM, real("w += x", "environment p = if w > 0 then x := -w"), {}, differs(2)),
    "itself, unbounded": (*["controlled s: set[int] = {}; rule main = s := s | {size(s)}"] * 2, {}, PROVED),
    "ranges of one name": (
        *(whole("n := size(D)", f"domain D = 0..{it}") for it in "12"),
        {"observe": "a.n <= size(a.D) and b.n <= size(a.D)"},
        differs(1),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_verdicts(case):
    a, b, options, expected = CASES[case]
    assert outcome(compare(a, b, **options)) == expected


@pytest.mark.parametrize("network", [None, "mlp(4, 3, 2)", "skipConnection", "tiedLayers"])
def test_one_unit_at_a_time_is_dataflow(network):
    assert outcome(namcheck.compare("backprop", EXAMPLES / "one_at_a_time.nam", network=network)) == PROVED


def test_a_wrong_weight_update_shows_after_a_training_cycle():
    twin = (
        "use backprop; use schedulers.sequential; override rule updateWeight(u: Synapse) = weight(u) += deltaWeight(u)"
    )
    report = namcheck.compare("backprop", spec(twin, "twin.nam"), observe=["output", "weight"], network="mlp(1, 1)")
    assert outcome(report) == differs(12)
    assert "twin.nam:3" in report["agreement"].explanation


def test_a_difference_gives_both_values_and_lines():
    explanation = compare(SUM, real("w += 2 * x"))["agreement"].explanation
    assert "a.w = 1, b.w = 2" in explanation and "with x = 1" in explanation
    assert "one.nam:4   w += x" in explanation and "two.nam:4   w += 2 * x" in explanation


def test_a_draw_without_a_partner_is_pointed_out():
    assert "the draw of b at two.nam:4 has no partner" in compare(*CASES["two draws"][:2])["agreement"].explanation


def test_the_scope_and_the_notes_say_what_is_paired():
    report = compare(real("w += x", "assume x > 0"), SCALED + "; assume x < 9")
    assert report.scope["assumptions"] == ["x > 0 (in a)", "x < 9 (in b)"]
    assert report.scope["free"] == ["a.x", "b.x"]
    assert "a.x and b.x are not paired, as their types differ" in report.warnings[0]
    assert "both sides can end in step 5" in compare(*CASES["both end"][:2]).warnings[0]


@pytest.mark.parametrize(
    ("engine", "twin", "verdict"),
    [("bmc", "w := x + w", "bounded"), ("induction", "w := x + w", "proved"), ("induction", "w -= x", "unknown")],
)
def test_engines(engine, twin, verdict):
    report = compare(
        SUM, real(twin), engine=engine, depth=3, require_proved=True, timeout=1 if verdict == "unknown" else 20
    )
    assert (report["agreement"].verdict, report.exit_status) == (verdict, 0 if verdict == "proved" else 3)


@pytest.mark.parametrize(
    ("b", "options", "message"),
    [
        (whole("skip"), {}, "share no controlled function"),
        (SUM, {"observe": "a.w > 0"}, "nothing to compare"),
        (SUM, {"observe": "x"}, "nothing to compare"),
        (SUM, {"observe": "a.w == b.v"}, r"b \(two.nam\) has no `v`"),
        (SUM, {"observe": "a.w == w"}, "each side has its own `w`"),
        (SUM, {"observe": "a.w - b.w"}, "expected bool"),
        (SUM, {"observe": "a.w' == b.w"}, "no primes"),
        (SUM, {"observe": "a.w == b.w + random()"}, "random"),
        (SUM, {"observe": ""}, "expected a value"),
        (SUM + "; ghost g: int = 0", {"observe": "a.w == b.g"}, "ghost"),
        ("controlled w: bool = true; rule main = skip", {}, "types real and bool"),
        ("controlled w(i: 0..1): real = 0; rule main = skip", {}, "different arguments"),
        (SUM, {"when": "1 / w > 0"}, "whether a side is ready"),
        (SUM, {"tolerance": -1}, "from 0 up"),
        (SUM, {"tolerance": "nan"}, "from 0 up"),
        (SUM, {"assume": "a.w == x"}, "both inputs and the state"),
        (real("skip", "assume x < 0"), {"assume": "x > 0"}, "no initial state"),
        (SUM, {"settings": {"b.k": 1}}, r"in b \(two.nam\): --set: there is no static `k`"),
        (SUM, {"network": "mlp(1, 1)"}, "mlp"),
    ],
)
def test_mistakes_are_named(b, options, message):
    with pytest.raises(namcheck.InputError, match=message):
        compare(SUM, b, **options)


@pytest.mark.parametrize("order", [1, -1])
def test_a_proof_outweighs_a_loop_that_may_end(order):
    setup = Setup(spec(whole("skip") + "; progress p: true leadsto true", "one.nam"))
    board, goal = Board(job_for(setup, [*BUILT_IN, "p"])), Goal("p", Aim.LOOP)
    loop = Found(goal, 2, True, "", "", {}, {}, rests_on="wellDefined")
    for finding in [Never(Goal("p", Aim.FAULT), ""), *[loop, Never(goal, "")][::order]]:
        board.note(finding)
    assert board.results("")[-1].verdict == "proved"


def test_types_of_one_name_are_told_apart():
    with pytest.raises(namcheck.InputError, match=r"expected a\.E, but `b\.e` is b\.E"):
        compare(ENUM.format("q"), ENUM.format("r"), observe="a.e == b.e")


def test_a_relation_does_not_skip_locations():
    with pytest.raises(namcheck.InputError, match="different arguments"):
        compare(TABLE.format("0..2", "x"), TABLE.format("0..3", "x"), observe="a.f == b.f")


def test_networks_must_be_one():
    network = "use topology; kind K of Unit; controlled n: int = 0; rule main = skip; network net = / / units u[{}]: K"
    with pytest.raises(namcheck.InputError, match="different networks"):
        compare(network.format(2), network.format(3))


def test_another_default_network_is_pointed_out():
    report = namcheck.compare("backprop", "faults/eager_scheduler")
    assert any("--network 'skipConnection(1)'" in note for note in report.warnings)


def test_the_command_writes_json_and_files(tmp_path):
    specs = [EXAMPLES / "lif.nam", EXAMPLES / "lif_traces_first.nam"]
    files = ["--trace", "t.json", "--html", "p.html", "--junit", "j.xml"]
    command = [sys.executable, "-m", "namcheck", "compare", *specs, "--observe", "fired", "--json", *files]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
    first = json.loads(done.stdout)["results"][0]
    assert (done.returncode, first["property"], first["steps"]) == (1, "agreement", 3)
    assert {"a.fired", "b.fired", "spike"} <= set(json.loads((tmp_path / "t.json").read_text())["vars"])
    assert all("agreement" in (tmp_path / name).read_text(encoding="utf-8") for name in ("p.html", "j.xml"))


def test_listing_decides_small_formulas():
    bit, digit = variable(BOOL), variable(INT, 0, 9)
    value = ite(bit, digit * 2, digit * 3)
    model = solve_by_listing(conjoin(equals(value, 18), bit), 5)
    assert (model.value(bit), model.value(digit)) == (True, 9)
    assert solve_by_listing(equals(value, 7), 5) is NoModel.IMPOSSIBLE
    assert solve_by_listing(equals(variable(REAL, 0, 1), 0), 5) is NoModel.UNKNOWN


def test_sides_that_never_reach_their_boundary_are_not_proved_to_agree():
    rest = "controlled w: int = 0; boundary n == 0"
    report = compare(whole("n := 1", rest), whole("n := 1 / / w := 9", rest))
    assert outcome(report) == {"agreement": "unknown"} and "`boundary`" in report["agreement"].reason


def test_state_without_a_namesake_is_pointed_out():
    report = compare(real("u := x", "controlled u: real = 0"), real("v := 2 * x", "controlled v: real = 0"))
    assert report.ok and "a.u, b.v" in report.warnings[0]


def test_replay_says_what_to_do_with_a_difference():
    with pytest.raises(namcheck.InputError, match="is from a comparison"):
        namcheck.replay(compare(SUM, HALVING)["agreement"])


@pytest.mark.parametrize(("members", "first", "expected"), [("p | q", "p", {}), ("q | p", "q", differs(1))])
def test_choices_are_not_paired_by_the_position_of_a_member(members, first, expected):
    text = "enum {0} = {1}; controlled n: bool = false; rule main = choose e in {0} do n := e == {2}"
    assert outcome(compare(text.format("E", "p | q", "p"), text.format("F", members, first))) == expected
