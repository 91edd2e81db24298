"""A quick form of mutants.py."""

from collections import Counter
from types import SimpleNamespace

import pytest
from mutants import CAUGHT, FALSE_PROOF, SAME, SHIPPED, SURVIVED, Host, campaign

TANK = """controlled level: int = 0
controlled rises: int = 0
derived room: int = max(0, 3 - level)
derived isSafe: bool = 0 <= level and level <= 3
rule main =
  if room > 0 then
    level += 1
    rises += 1
    assert belowTheBrim: isSafe or level < 3
invariant safe: isSafe
"""


@pytest.fixture
def tank(tmp_path):
    (path := tmp_path / "tank.nam").write_text(TANK)
    return str(path), [Host(str(path), steps=8)]


def test_each_mutant_of_the_rules_is_classified(tank):
    found = {str(mutant).removeprefix("tank.nam:"): outcome for mutant, outcome, _ in campaign(*tank, audit=20)}
    assert found == {
        "3: put `min` for `max` in `max(0, 3 - level)`": SURVIVED,
        "3: swap the arguments of `max(0, 3 - level)`": SAME,
        "3: put `+` for `-` in `3 - level`": CAUGHT,
        "3: swap the operands of `3 - level`": SURVIVED,
        "6: drop the guard `room > 0`": CAUGHT,
        "6: put `<` for `>` in `room > 0`": SURVIVED,
        "7: drop `level += 1`": SURVIVED,
        "7: put `-` for `+` in `level += 1`": CAUGHT,
        "8: drop `rises += 1`": SURVIVED,
        "8: put `-` for `+` in `rises += 1`": SURVIVED,
    }


def test_a_checker_that_proves_everything_is_found_out(tank, monkeypatch):
    proof = dict.fromkeys(["safe", "belowTheBrim"], SimpleNamespace(verdict="proved"))
    monkeypatch.setattr(Host, "check", lambda *_, **__: proof)
    assert Counter(outcome for _, outcome, _ in campaign(*tank, timeout=0, audit=1))[FALSE_PROOF] == 3


def test_no_sampled_mutant_of_the_scheduler_survives():
    outcomes = [it for _, it, _ in campaign("schedulers/dataflow", SHIPPED["schedulers/dataflow"], sample=5)]
    assert CAUGHT in outcomes and set(outcomes) <= {CAUGHT, SAME}


@pytest.mark.parametrize(
    ("spec", "change", "property"),
    [
        ("som", "drop `weight(u) +=", "lowersDistortion"),
        ("som", "put `+` for `-` in `row(u)", "centredOnWinner"),
        ("td", "put `-` for `+` in `reward", "followsTD"),
        ("hopfield", "put `-` for `+` in `weight(u)", "storingLowersEnergy"),
        ("spins", "put `<` for `>` in `size(inForwardExt", "clampsHold"),
        ("boltzmann", "put `-` for `+` in `weight(share", "followsContrast"),
        ("artmap", "put `!=` for `==` in `label(u) == wanted", "keepsItsClass"),
        ("growing", "drop `grow`", "growsWhenWrong"),
        ("adam", "drop `power2 :=", "biasIsCorrected"),
        ("annealing", "drop `hotSweeps -=", "coolsDownToT"),
        ("annealing", "drop `hotSweeps :=", "startsHot"),
    ],
)
def test_a_property_catches_its_mutant(spec, change, property):
    host = SHIPPED[spec][-1]
    (mutant,) = (it for it in host.mutations if change in str(it) and it.path.stem == spec)
    setup = host.mutated(mutant)
    if setup.instance.machine.properties[property].form == "gradient":
        assert host.check(setup, 100, properties=[property], engine="induction")[property].verdict == "violated"
    else:
        assert any(property in host.run(setup, seed)[1] for seed in range(4))
