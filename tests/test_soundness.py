"""Specs on which a proof, a counterexample or a certificate could wrongly be accepted."""

import json
import time
from dataclasses import replace

import pytest

import namcheck
from namcheck.certificates.recipe import Recipe, digest
from namcheck.certificates.write import derived_files
from namcheck.engines import every_network
from namcheck.engines.findings import Aim, Goal, Never, Stage, job_for
from namcheck.engines.induction import strengthened
from namcheck.engines.prover import Prover
from namcheck.engines.workers import run_alone
from namcheck.spec import Setup
from namcheck.symbolic.terms import Unsupported

KINDS = "kind A, B of Unit\n"


def job_of(text, settings=None, all_networks=True):
    setup = Setup(namcheck.loads(text), None, settings, all_networks)
    return job_for(setup, [name for name, it in setup.instance.machine.properties.items() if it.form != "lemma"])


def proved_for_all(job):
    try:
        findings = list(every_network.every_network(job, lambda _: True, patient=False))
    except Unsupported:
        return set()
    return {it.goal.property for it in findings if isinstance(it, Never)}


FALSE_ON_SOME_NETWORK = {
    "a total that may leave its range need not": """
domain D = 0..5
controlled n: D = 0
rule main = if n == 0 then accumulate n by 1
invariant p: n == 0
""",
    "the environment's total is not the machine's": """
interaction n: int = 0
environment adds = accumulate n by 1
rule main = accumulate n by 1
transition p: n' == n
""",
    "a function into a kind does not fill the kind": """
controlled last: B
rule main = choose u in B do last := u
transition p: B != {} or last != undef and last != last'
""",
    "an empty list of units does not fill the kind": """
controlled seen: list[B] = []
rule main = choose u in B do seen := [u]
transition p: B != {} or any(u in A for u in seen)
""",
    "the length of an undefined list does not bound the network": """
monitored pattern: list[bool, 0..1]
interaction kept: list[bool, size(Unit) - 2]
environment keeps = if false then kept := undef
rule main = skip
transition p: size(Unit) >= 2 or kept != undef and size(kept) == 7
""",
    "there are records of units": """
record Pair = {unit: Unit, flag: bool}
controlled fired: bool = false
rule main = choose pair in Pair do fired := true
invariant p: not fired
""",
    "a set of records of units has elements": """
record Pair = {unit: Unit, flag: bool}
rule main = skip
invariant p: {Pair(u, true) for u in Unit} == {}
""",
    "a set of sets of units has elements": """
rule main = skip
invariant p: size({{u} for u in Unit}) == 0
""",
    "a field may be called defined": """
record R = {defined: bool}
controlled r: R
rule main = r := R(false)
transition p: r == undef or r.defined
""",
}


@pytest.mark.parametrize("case", FALSE_ON_SOME_NETWORK)
def test_not_proved_for_all_networks(case):
    assert "p" not in proved_for_all(job_of(KINDS + FALSE_ON_SOME_NETWORK[case]))


TRUE_ON_EVERY_NETWORK = {
    "a best unit is first needed in a loop": """
static score(u: Unit): int
controlled flag(u: Unit): bool = false
derived best: Unit = argmin(score(u) for u in Unit)
rule main = forall u in Unit do flag(u) := u == best
transition p: flag'(best) or not flag'(best) and score(best) == score(best)
invariant q: best in A or best in B
""",
    "a free unit is of its kind": """
static root: B
static partner(u: A): B
rule main = skip
invariant q: root not in A and all(partner(u) not in A for u in A)
""",
    "one sum serves as a real and as an int": """
static n(u: Unit): int
controlled x: real = 0
derived half(y: real): real = y / 2
rule main = x := sum(n(u) * 1.0 for u in Unit)
invariant q: sum(n(u) for u in Unit) % 2 < 2 and sum(n(u) for u in Unit) % 2 != 1 - sum(n(u) for u in Unit) % 2
""",
}


@pytest.mark.parametrize("case", TRUE_ON_EVERY_NETWORK)
def test_proved_for_all_networks(case):
    assert "q" in proved_for_all(job_of(KINDS + TRUE_ON_EVERY_NETWORK[case]))


def test_a_function_of_a_list_is_beyond_proofs_for_all_networks():
    text = KINDS + "controlled f(key: list[int]): int = 0\nrule main = f([1, 2]) := 1\ninvariant p: f([1]) == 1\n"
    assert "p" not in proved_for_all(job_of(text))


def test_a_reused_proof_heeds_a_setting_for_one_unit():
    text = (
        KINDS + "static f(u: Unit): int = 0\nnetwork n =\n  units a[2]: A\n"
        "rule main = skip\ninvariant p: all(f(u) == 1 for u in Unit)\n"
    )
    assert "p" in proved_for_all(job_of(text, {"f": 1}, all_networks=False))
    assert "p" not in proved_for_all(job_of(text, {"f": 1, "f(a[0])": 2}, all_networks=False))


def test_the_smallest_network_is_one_that_the_spec_admits():
    text = """use topology
kind A of Unit
admit fed: features >= 1
rule main = skip
invariant p: features >= 1 and size(Unit) < 2
"""
    result = namcheck.check(namcheck.loads(text), all_networks=True, timeout=3)["p"]
    assert result.verdict != "proved"
    assert result.units in (None, 2) and (not result.units or "reads" in result.explanation)


@pytest.mark.parametrize(
    "declarations",
    [
        "domain D = 1..size(B)\nmonitored m: D",
        "static root: B",
        "static partner(u: Unit): B = undef",
        "static source(u: Unit): set[Unit] = {}",
        "controlled position(u: Unit): real = 0",
    ],
)
def test_the_search_for_a_network_passes_over_what_it_cannot_build(declarations):
    text = f"{KINDS}{declarations}\nrule main = skip\ninvariant p: size(Unit) < 2\n"
    result = namcheck.check(namcheck.loads(text), all_networks=True)["p"]
    assert (result.verdict, result.units) == ("violated", 2)


def test_a_free_unit_needs_a_unit_of_its_kind():
    text = KINDS + "static root: B\nnetwork n =\n  units a: A\nrule main = skip\ninvariant p: root in B\n"
    with pytest.raises(namcheck.InputError, match="has no `B`"):
        namcheck.check(namcheck.loads(text))


def test_a_function_without_locations_has_no_ill_defined_first_value():
    text = KINDS + "static f(u: B): B = let {b} = B in b\nnetwork n =\n  units a: A\nrule main = skip\n"
    assert namcheck.check(namcheck.loads(text))["wellDefined"].verdict == "proved"


def test_joining_a_list_with_undef_is_ill_defined():
    spec = namcheck.loads("controlled items: list[int] = []\nrule main = items := items + undef\n")
    assert namcheck.check(spec)["wellDefined"].verdict == "violated"


def test_a_lemma_holds_only_where_its_own_survey_ends_a_pass():
    text = """
controlled r: real = 0
controlled n: int = 0
boundary r == 0
rule main =
  r := 2 * r
  n := n + 1
lemma even: n % 2 == 0
transition p: n % 2 == 0
"""
    prover = Prover(job_of(text, all_networks=False), lambda _: True)
    findings = [it for keep in (False, True) for it in strengthened(prover, [prover.stated_lemmas], keep)]
    assert Goal("even", Aim.LEMMA) in prover.facts
    assert Goal("p", Aim.FAULT) not in [it.goal for it in findings]


def rechecked(folder, text, **fields):
    """The verdicts on a certificate with a recipe made by hand."""
    (folder / "spec.nam").write_text(text)
    spec = namcheck.load(folder / "spec.nam")
    recipe = replace(Recipe("./spec.nam", spec.name, digest(spec), None, {}, False, ()), **fields)
    setup = Setup(spec, None, None, recipe.all_networks)
    job = job_for(setup, [name for name, it in setup.instance.machine.properties.items() if it.form != "lemma"])
    try:
        [files] = run_alone(
            lambda *arguments: derived_files(recipe, setup.scope("the reals"), *arguments), job, time.monotonic() + 20
        )
    except namcheck.InputError:
        files = {"certificate.json": recipe.text()}
    for name, content in files.items():
        (folder / name).write_text(content)
    return {result.verdict for result in namcheck.recheck(folder).results}


@pytest.mark.parametrize("network", ["", "network n =\n  units a: A\n"])
def test_no_certificate_for_a_spec_that_admits_nothing(tmp_path, network, monkeypatch):
    monkeypatch.setattr("namcheck.engines.smallest_network.MAX_UNITS", 2)
    text = f"kind A of Unit\nadmit none: false\nrule main = skip\ninvariant p: false\n{network}"
    stage = Stage(every_network.EVERY_NETWORK, (Goal("p", Aim.FAULT),), premises=((("admit none",),) * 2,))
    assert rechecked(tmp_path, text, all_networks=True, stages=(stage,)) == {"unknown"}


COUNTER = "controlled n: int = 0\nrule main = n := n + 1\ninvariant p: n >= 0\n"


def test_a_certificate_is_about_the_spec_in_its_title(tmp_path):
    stages = (Stage("induction", (Goal("p", Aim.FAULT),)),)
    assert rechecked(tmp_path, COUNTER, stages=stages) == {"proved"}
    assert rechecked(tmp_path, COUNTER, stages=stages, spec="backprop") == {"unknown"}


def test_a_lemma_of_several_lines_stays_in_its_comment(tmp_path):
    stages = (Stage("induction", (Goal("p", Aim.FAULT), Goal("(n + 1\n> 0)", Aim.LEMMA))),)
    assert rechecked(tmp_path, COUNTER, stages=stages) == {"proved"}


def test_an_assertion_that_never_runs_is_not_certified(tmp_path):
    text = "rule idle = assert p: false\nrule main = skip\n"
    assert rechecked(tmp_path, text, stages=(Stage("induction", (Goal("p", Aim.FAULT),)),)) == {"unknown"}


def test_a_recipe_with_endless_steps_is_refused(tmp_path):
    rechecked(tmp_path, COUNTER, stages=(Stage("induction", (Goal("p", Aim.FAULT),)),))
    recipe = json.loads((tmp_path / "certificate.json").read_text())
    recipe["stages"][0]["steps"] = float("inf")
    (tmp_path / "certificate.json").write_text(json.dumps(recipe))
    assert [result.verdict for result in namcheck.recheck(tmp_path).results] == ["unknown"]
