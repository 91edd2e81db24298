"""Comparisons agree with an exhaustive search, which runs the two specs apart and knows nothing of their product."""

import itertools
import re
from random import Random

import pytest
import z3  # noqa: F401  (loaded once, and not in each worker)
from machines import Writer
from test_agreement import ListingWorld, instance_of

import namcheck
from namcheck.asm.arithmetic import EXACT
from namcheck.asm.evaluator import State
from namcheck.asm.machine import Role
from namcheck.asm.odometer import Odometer
from namcheck.asm.operators import find_cycle
from namcheck.asm.run import Run

SEEDS = 16
DEPTH, SEARCH_DEPTH, SEARCH_RUNS = 4, 8, 500
UNSUITED = re.compile(r"^(ghost|(controlled|interaction) .*(Box|set\[(int|real)|list\[(int|R|list)))", re.MULTILINE)
EDITS = {" + ": " - ", " - ": " + ", "true": "false", " <= ": " < ", " and ": " or ", "min(": "max(", "% 3": "% 2"}
EDITS |= {"red": "blue", " | ": " & ", "{1, 2}": "{1}", " == ": " != ", "seq": "if true then"}


class SharedWorld(ListingWorld):
    """The edits keep every site's number, so partners have equal paths."""

    def choose(self, time, path, candidates):
        return self.answer((time, path, frozenset(candidates)), candidates, lasts=False)


class Search:
    """Breadth first. `met` gives the fewest steps to each kind of difference, and is complete up to `depth`."""

    def __init__(self, instances, waits):
        self.instances, self.waits, self.met, self.depth = instances, waits, {}, -1
        self.waiting, self.one_waits = {}, False  # the steps that one side takes alone
        layer, seen, runs = [((frozenset(), frozenset()), frozenset())], set(), 0
        for steps in range(SEARCH_DEPTH + 1):
            following = []
            for node in layer:
                odometer = Odometer()
                for successor in odometer.each(lambda: self.expand(*node, steps, odometer)):  # noqa: B023
                    if successor and self.one_waits:
                        self.waiting.setdefault(node, []).append(successor)
                    if successor and successor not in seen:
                        seen.add(successor)
                        following.append(successor)
                    if (runs := runs + 1) > SEARCH_RUNS:
                        return
            layer, self.depth = following, steps

    def expand(self, values, answers, steps, odometer):
        world = SharedWorld(self.instances[0], odometer, answers)
        runs = [Run(it, EXACT, world, State(steps, dict(own))) for it, own in zip(self.instances, values, strict=True)]
        if not all(run.admissible() for run in runs):
            return None
        ready = [not self.waits or run.holds(run.instance.machine.boundary, run.arrivals[0]) for run in runs]
        self.one_waits = ready[0] != ready[1]
        going = [all(ready) or not it for it in ready]
        for act in (Run.move, Run.step):
            goes_on = [not goes or act(run) for run, goes in zip(runs, going, strict=True)]
            if not all(goes_on):
                if any(goes_on):
                    self.met.setdefault("endTogether", steps)
                return None
            if act is Run.move and all(ready) and self.differ(runs):
                self.met.setdefault("agreement", steps)
        return tuple(frozenset(run.arrivals[-1].values.items()) for run in runs), frozenset(world.lasting.items())

    def differ(self, runs):
        """An edit leaves the first values alone, so only what has been written can differ."""
        definitions = self.instances[0].machine.definitions
        written = {at for run in runs for at in run.states[0].values if definitions[at[0]].role is Role.CONTROLLED}
        return any(len({run.interpreter.read(at, run.states[0]) for run in runs}) > 1 for at in written)


def machine(seed):
    """Without ghosts, whose faults a comparison leaves out, and without state that no engine can bound."""
    random = Random(seed)
    texts = (Writer(random).machine() for _ in itertools.count())
    return next(text for text in texts if not UNSUITED.search(text)), random


def edited(text, random):
    """One change to the rules, which leaves the spec well typed."""
    start, end = text.index("rule main"), text.index("\ninvariant")
    places = [(found.start(), old) for old in EDITS for found in re.finditer(re.escape(old), text[:end])]
    places = [(at, old) for at, old in places if at > start]
    for at, old in random.sample(places, len(places)):
        try:
            namcheck.loads(changed := text[:at] + EDITS[old] + text[at + len(old) :])
            return changed
        except namcheck.InputError:
            continue
    return text


def compare(*texts, **options):
    try:
        return namcheck.compare(*map(namcheck.loads, texts), depth=DEPTH, **options)
    except namcheck.InputError as error:
        assert "no initial state" in str(error)
        pytest.skip("the assumptions contradict one another")


def compare_with_an_edit(seed, timeout=0.7):
    text, random = machine(seed)
    texts, waits = (text, edited(text, random)), "boundary" in text and random.random() < 0.8
    report = compare(*texts, when=None if waits else "true", timeout=timeout)
    search = Search([instance_of(it) for it in texts], waits)
    if waits and report["readyTogether"].verdict == "proved":
        assert not find_cycle(search.waiting)
    for result in (report["agreement"], report["endTogether"]):
        least = search.met.get(result.property)
        assert "does not replay" not in (result.reason or "")
        if result.verdict == "proved":
            assert least is None
        elif result.verdict == "bounded":
            assert least is None or least > result.depth
        elif result.verdict == "violated" and result.shortest:
            assert least == result.steps or (least is None and search.depth < result.steps)
    return report.results


def compare_with_a_copy(seed, timeout=0.7):
    text, _ = machine(seed)
    results = compare(text, text + "static spare: int = 0", timeout=timeout).results
    assert not [it for it in results if it.verdict == "violated" or "does not replay" in (it.reason or "")]
    return results


@pytest.mark.parametrize("seed", range(SEEDS))
def test_verdicts_agree_with_exhaustive_search(seed):
    compare_with_an_edit(seed)


@pytest.mark.parametrize("seed", range(1000, 1000 + SEEDS // 2))
def test_no_machine_differs_from_its_copy(seed):
    compare_with_a_copy(seed)
