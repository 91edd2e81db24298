"""Proofs for every network, the search for the smallest one that fails, and which networks a spec admits."""

import re
import time
from contextlib import closing
from pathlib import Path

import pytest

import namcheck
from namcheck.engines import strategy
from namcheck.engines.findings import Found, job_for
from namcheck.engines.smallest_network import smallest_network
from namcheck.engines.workers import run_alone
from namcheck.spec import Setup

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.parametrize("spec", ["backprop", "boltzmann", EXAMPLES / "clipped.nam"])
def test_proved_for_all_networks(spec):
    report = namcheck.check(spec, all_networks=True, timeout=90)
    assert len(report.results) >= 7 and "has no verdict for all networks: it is proved on" in report.warnings[-1]
    assert {(result.verdict, result.method) for result in report.results} == {("proved", "induction for all networks")}


@pytest.mark.parametrize(
    ("fault", "property", "units"),
    [
        ("tied_clash", "consistentUpdates", 3),
        ("fan_out", "wellDefined", 1),
        ("eager_scheduler", "freshInputs", 3),
        ("endless_cycle", "termination", 2),
        ("empty_phase", "wellDefined", 3),
    ],
)
def test_the_smallest_faulty_network_is_found_and_can_be_pasted(fault, property, units):
    # The engine alone, since a whole check also tries to prove the other properties.
    job = job_for(Setup(namcheck.load(f"faults/{fault}"), all_networks=True), [property])
    with closing(run_alone(smallest_network, job, time.monotonic() + 100)) as findings:
        result = next(finding for finding in findings if isinstance(finding, Found))
    assert result.units == units
    pasted = namcheck.loads(f"use faults.{fault}\n" + result.explanation.split("\n\n")[0] + "\n")
    again = namcheck.check(pasted, engine="bmc", depth=result.steps, properties=[property])[property]
    assert (again.verdict, again.steps) == ("violated", result.steps)


def test_the_search_ends_with_the_size_at_which_a_property_is_violated():
    spec = namcheck.loads("""kind Node of Unit
controlled n: int = 0
rule main = n += 1
invariant few: size(Unit) < 2
invariant fewish: size(Unit) < 3
""")
    report = namcheck.check(spec, all_networks=True, timeout=100)
    assert report["few"].units == 2 and "the search ended as few is violated" in report["fewish"].reason
    assert "time ran out" not in report["fewish"].reason and report["wellDefined"].verdict == "proved"
    assert namcheck.check(spec, all_networks=True, properties=["fewish"], timeout=100)["fewish"].units == 3


FLOOD = """use topology
kind Node of Unit
%s
controlled reached: set[Unit] = {}
derived ready: set[Unit] = {u for u in Unit - reached if source(u) <= reached}
rule main = reached := reached | ready
progress floods: true leadsto reached == Unit decreases Unit - reached
"""


def test_a_users_own_spec_with_and_without_its_admission():
    sound = namcheck.check(namcheck.loads(FLOOD % "admit noCycle: acyclic(source(u) for u in Unit)"), all_networks=True)
    assert sound["floods"].verdict == "proved"
    twin = namcheck.check(namcheck.loads(FLOOD % ""), all_networks=True)["floods"]
    assert (twin.verdict, twin.units) == ("violated", 1)
    assert "link node[0] -> node[0]" in twin.explanation


def test_a_loop_that_ignores_its_variable_still_repeats():
    spec = namcheck.loads("kind Node of Unit\ncontrolled n: int = 0\nrule main = forall u in Unit do n += 1\n")
    result = namcheck.check(spec, all_networks=True)["noLostUpdates"]
    assert (result.verdict, result.units) == ("violated", 2)


def test_a_spec_that_admits_nothing_proves_nothing():
    spec = namcheck.loads("kind Node of Unit\nadmit none: Unit == {}\nrule main = skip\ninvariant p: false\n")
    with pytest.raises(namcheck.InputError, match="admits no network"):
        namcheck.check(spec, all_networks=True)


@pytest.mark.parametrize(
    ("wiring", "words"),
    [
        ("link s[0] -> j -> f -> s[1] -> j", ["feedForward", "cycle", "s[1]"]),
        (
            "link s -> j -> f\n  input s[1]\n  share s[0] with s[1]\n  share s[1] with s[0]",
            ["groupsHaveOneOwner", "s[0]"],
        ),
        ("link s -> j -> f", ["oneSource", "s[1]"]),
    ],
)
@pytest.mark.parametrize("command", [namcheck.check, namcheck.simulate])
def test_an_ill_formed_network_is_refused_by_its_unit(wiring, words, command):
    units = "units s[2]: Synapse\n  units j: Junction\n  units f: Functional"
    spec = namcheck.loads(f"use backprop\nnetwork odd =\n  {units}\n  {wiring}\n  input s[0] reads 0\n  output f\n")
    with pytest.raises(namcheck.InputError, match="(?s)" + ".*".join(map(re.escape, words))):
        command(spec)


def test_a_large_network_reuses_the_proof_for_all(monkeypatch):
    monkeypatch.setattr(strategy, "_LARGE", 0)
    monkeypatch.setattr(strategy, "unbounded", lambda *_: iter(()))
    assert namcheck.check("backprop")["termination"].method == "induction for all networks"
    assert namcheck.check("faults/fan_out", depth=10)["wellDefined"].verdict == "violated"
