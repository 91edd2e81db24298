"""The engines and the specialised program agree with the reference interpreter."""

import time
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain
from math import inf
from random import Random
from typing import NamedTuple

import pytest
import z3  # noqa: F401  (loaded once, and not in each worker)
from hypothesis import HealthCheck, Phase, given, settings, strategies
from machines import machines

import namcheck
from namcheck.asm.arithmetic import EXACT, FLOATS
from namcheck.asm.evaluator import State
from namcheck.asm.machine import DYNAMIC, Role
from namcheck.asm.odometer import Odometer
from namcheck.asm.run import Run
from namcheck.asm.source import InputError
from namcheck.asm.types import REAL as REAL_TYPE
from namcheck.engines.bmc import bounded_search
from namcheck.engines.findings import Aim, Found, Goal, Never, NotWithin, Obstacle, goals_of, job_for
from namcheck.engines.unbounded import unbounded
from namcheck.engines.workers import run_alone
from namcheck.simulation.seeded import SeededWorld
from namcheck.spec import Setup
from namcheck.symbolic.executor import Executor
from namcheck.symbolic.models import Model, admits
from namcheck.symbolic.operators import SYMBOLIC
from namcheck.symbolic.tables import Table, entries
from namcheck.symbolic.terms import BOOL, INT, REAL, Substitution, Unsupported, conjoin, subterms
from namcheck.symbolic.unknowns import ModelWorld, Unknowns
from namcheck.symbolic.values import map_scalars, scalars
from namcheck.symbolic.z3_backend import NoModel, query

DEPTH = 4
SEARCH_DEPTH = 8  # deeper than the engines look, to catch more false proofs
SEARCH_RUNS = 600
ENGINE_SECONDS = {bounded_search: 1, unbounded: 0.3}  # running out of them leaves goals open, which fails no test
SAMPLES = {BOOL: [False, True], INT: range(-3, 4), REAL: [0, 1, -2, *(Fraction(n, 4) for n in (-6, -2, 1, 2, 3, 10))]}


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def instance_of(text):
    return Setup(namcheck.loads(text)).instance


class ListingWorld:
    """Gives every answer in turn. `lasting` holds those that later steps may ask for again.

    Of the numbers it gives only a few, so the runs of a machine that is not `finite` are a sample.
    """

    def __init__(self, instance, odometer, lasting):
        self.instance, self.odometer, self.lasting, self.passing = instance, odometer, dict(lasting), {}
        first_values = (function.body for function in instance.machine.with_role(*DYNAMIC) if function.body)
        self.read_at_first = instance.footprints.of(*first_values).reads

    def answer(self, question, options, lasts):
        answers = self.lasting if lasts else self.passing
        if question not in answers:
            answers[question] = options[self.odometer.ask(len(options))]
        return answers[question]

    def free(self, function, arguments, time):
        lasts = function.role is not Role.MONITORED or (time == 0 and function.name in self.read_at_first)
        if self.instance.count(function.type) > 1000:
            options = [1, Fraction(-1, 2), 0] if function.type == REAL_TYPE else [1, -2, 0]
        else:
            options = self.instance.members(function.type)
        return self.answer((function.name, arguments, time), options, lasts)

    def draw(self, time, path):
        return self.answer((time, path), [Fraction(1, 4), Fraction(3, 4)], lasts=path[0] != "")

    def choose(self, time, path, candidates):
        return candidates[self.odometer.ask(len(candidates))]


class Node(NamedTuple):
    values: frozenset = frozenset()  # the locations that differ from their first values
    answers: frozenset = frozenset()
    waiting: frozenset = frozenset()  # (progress property, whether it is pending, the states since its last response)


class Search:
    """Breadth first. `met` gives the fewest steps to each goal, and is complete up to `depth` steps."""

    def __init__(self, instance, finite=True):
        self.instance, self.met, self.depth, self.started = instance, {}, -1, False
        self.states = {}
        self.properties = instance.machine.properties.values()
        layer, seen, runs = [Node()], set(), 0
        for steps in range(SEARCH_DEPTH + 1):
            following = {}
            for node in layer:
                odometer = Odometer()
                for successor in odometer.each(lambda: self.expand(node, steps, odometer)):  # noqa: B023
                    if successor and successor not in seen:
                        seen.add(successor)
                        following[successor] = self.states[successor.values] = None
                    if (runs := runs + 1) > SEARCH_RUNS:
                        return
            layer, self.depth = following, steps if finite else -1

    def meet(self, property, aim, steps):
        goal = Goal(property.name, aim)
        self.met[goal] = min(steps, self.met.get(goal, steps))

    def expand(self, node, steps, odometer):
        world = ListingWorld(self.instance, odometer, node.answers)
        run = Run(self.instance, EXACT, world, State(steps, dict(node.values)))
        if not run.admissible():
            return None
        self.started = True
        taken = run.move() and run.step()
        for property in self.properties:
            if run.violation(property):
                self.meet(property, Aim.FAULT, steps + (property.form in ("transition", "assert")))
            if property.form == "reachable" and run.states and run.holds(property.conditions[0], run.states[0]):
                self.meet(property, Aim.TARGET, steps)
        if not taken:
            return None
        written = run.arrivals[-1].values.items()
        values = frozenset((at, value) for at, value in written if value != run.interpreter.read(at, State()))
        before, waiting = {name: rest for name, *rest in node.waiting}, set()
        for property in self.properties:
            if property.form == "progress" and not run.holds(property.conditions[1], run.states[0]):
                pending, silent = before.get(property.name, (False, frozenset()))
                pending, silent = pending or run.holds(property.conditions[0], run.states[0]), silent | {node.values}
                if pending and values in silent:
                    self.meet(property, Aim.LOOP, steps + 1)
                if Goal(property.name, Aim.LOOP) not in self.met:
                    waiting.add((property.name, pending, silent))
        return Node(values, frozenset(world.lasting.items()), frozenset(waiting))

    def confirm(self, goal, steps):
        assert self.met.get(goal) == steps or self.depth < steps <= self.met.get(goal, steps), (goal, steps, self.met)

    def confirm_none(self, goal, depth=SEARCH_DEPTH + 1):
        assert self.met.get(goal, depth + 1) > depth, (goal, self.met)


def with_deep_targets(text):
    """The machine, asked to reach the states that its search finds last, and never to step from them."""
    instance = instance_of(text)
    states, definitions = list(Search(instance).states), instance.machine.definitions
    for number, values in enumerate(dict.fromkeys(states[len(states) * share // 8] for share in (2, 4, 7) if states)):
        shown = (f"{instance.show_location(at)} == {instance.show(v, definitions[at[0]].type)}" for at, v in values)
        condition = " and ".join(sorted(shown)).replace("≈", "") or "true"
        text += f"reachable deep{number}: {condition}\ntransition past{number}: not ({condition})\n"
    return text


def job_of(text, **options):
    setup = Setup(namcheck.loads(text))
    names = [it.name for it in setup.instance.machine.properties.values() if it.form != "lemma"]
    return job_for(setup, names, **options)


def judged(search, findings):
    """The findings, each held to the search."""
    try:
        findings = list(findings)
    except InputError as error:
        assert "no initial state" in str(error) and not search.started
        return []
    assert search.started or search.depth < 0 or all(isinstance(it, Obstacle) for it in findings)
    for finding in findings:
        match finding:
            case Never(goal):
                search.confirm_none(goal)
            case NotWithin(goal, depth):
                search.confirm_none(goal, depth)
            case Found(goal, steps, shortest=True):
                search.confirm(goal, steps)
            case Obstacle(_, reason):
                assert not any(word in reason for word in ("replay", "report", "died")), finding
    return findings


def compare_engines(text, engines=ENGINE_SECONDS, finite=True):
    """Returns what each engine found. They are held to one another too, as they may see further than the search."""
    job = job_of(text, depth=DEPTH, deepen=True)
    search = Search(job.instance, finite)
    found = {it: judged(search, run_alone(it, job, time.monotonic() + seconds)) for it, seconds in engines.items()}
    runs = [it for it in chain(*found.values()) if isinstance(it, Found)]
    for claim in chain(*found.values()):
        for run in (run for run in runs if isinstance(claim, Never | NotWithin) and run.goal == claim.goal):
            assert isinstance(claim, NotWithin) and claim.depth < run.steps, (claim, run.explanation)
    return found


def compare_verdicts(spec, **options):
    """Returns the results, unless the machine has no first state."""
    search = Search(instance := Setup(spec).instance)
    results = namcheck.check(spec, **options).results if search.started else []
    for result in results:
        goals = goals_of(instance.machine.properties[result.property])
        assert "replay" not in (result.reason or "")
        if result.shortest and result.steps <= search.depth:
            assert result.steps in map(search.met.get, goals)
        elif result.steps is None and result.verdict != "unknown":
            for goal in goals[-1:] if result.verdict == "violated" else goals:
                search.confirm_none(goal, SEARCH_DEPTH if result.depth is None else result.depth)
    return results


@examples(12)
@given(machines())
def test_engines_agree_with_exhaustive_search(text):
    compare_engines(with_deep_targets(text))


@examples(4)
@given(machines())
def test_verdicts_agree_with_exhaustive_search(text):
    compare_verdicts(namcheck.loads(text), depth=DEPTH, timeout=1)


def outcomes(executor, steps, perform=lambda action: action()):
    """For each step, the environment's move and the machine's."""
    store = executor.first_store()
    for now in range(steps):
        monitored = executor.monitored(now)
        moved = perform(partial(executor.move, [monitored.get(slot, value) for slot, value in enumerate(store)], now))
        stepped = perform(partial(executor.step, moved.store, now))
        yield moved, stepped
        store = stepped.store


def compare_outcomes(run, executor, outcomes, plain=lambda value: value):
    """Returns the number of steps taken."""

    def same(outcome, step):
        assert plain(outcome.ill_defined) is bool(step.ill_defined)
        if not step.ill_defined:
            assert (plain(outcome.clash), plain(outcome.lost)) == (bool(step.clashes), bool(step.lost))
        if step.after:
            failed = {name for name, failures in outcome.failures.items() if any(map(plain, failures))}
            assert failed == set(step.failed_assertions)
            for slot, signature in enumerate(executor.signatures):
                function, table = signature.function, outcome.store[slot]
                keys = [signature.key(at) for name, at in step.after.values if name == function.name]
                table, keys = (table, [*keys, *entries(table)]) if function.parameters else ({(): table}, [()])
                for key in keys if function.role in DYNAMIC else ():
                    if run.instance.contains(signature.key_type, plain(key)):
                        location = function.name, signature.arguments(plain(key))
                        assert plain(table[key]) == run.interpreter.read(location, step.after), location
        return step.after

    for moved, stepped in outcomes:
        run.move()
        if not same(moved, run.moves[-1]):
            break
        run.step()
        if not same(stepped, run.steps[-1]):
            break
        for property in run.instance.machine.properties.values():
            if property.form in ("invariant", "transition"):
                value, ill_defined = executor.evaluate(property.conditions[0], moved.store, stepped.store)
                evidence = run.violation(property)
                assert plain(ill_defined) is bool(evidence and evidence.ill_defined), property.name
                assert plain(ill_defined) or plain(value) is (evidence is None), property.name
    return len(run.arrivals) - 1


def compare_runs(instance, arithmetic, seed, steps):
    world = SeededWorld(instance, arithmetic, seed)
    executor = Executor(instance, arithmetic, world)
    return compare_outcomes(Run(instance, arithmetic, world), executor, outcomes(executor, steps))


def compare_symbolic_runs(instance, random, steps=3, models=4):
    """One symbolic run, under random values for its variables. The solver only finds choices that fit."""
    unknowns, constraints = Unknowns(instance), []
    executor = Executor(instance, SYMBOLIC, unknowns)

    def perform(action):
        [(constraint, outcome)] = unknowns.each_choice(action)
        constraints.append(constraint)
        return outcome

    symbolic = list(outcomes(executor, steps, perform))
    read = [value for _, _, value in unknowns.free_locations()]
    stores = [[*entries(it).values()] if isinstance(it, Table) else [it] for o in chain(*symbolic) for it in o.store]
    terms = subterms(*constraints, *scalars((*read, *chain(*stores))))
    variables = [term for term in terms if term.operator == "variable"]
    for _ in range(models):
        values = {term: random.choice([v for v in SAMPLES[term.sort] if admits(term, v)]) for term in variables}
        choices = {term for term in subterms(*constraints) if term in values and term.sort is INT and term.high == inf}
        fixed = {term: value for term, value in values.items() if term not in choices}
        chosen = query(Substitution(fixed)(conjoin(*constraints)), 5)
        assert chosen is not NoModel.IMPOSSIBLE
        if chosen is not NoModel.UNKNOWN:
            model = Model(fixed | {term: value for term, value in chosen.items() if term.operator == "variable"})
            run = Run(instance, EXACT, ModelWorld(unknowns, model))
            compare_outcomes(run, executor, symbolic, partial(map_scalars, model.value))
            assert all(term.low <= model.value(term) <= term.high for term in terms)


@examples(100)
@given(machines(finite=False), strategies.randoms(use_true_random=True))
def test_symbolic_runs_agree(text, random):
    with suppress(Unsupported):
        compare_symbolic_runs(instance_of(text), random)


@pytest.mark.parametrize("second", ["accumulate f(b) by 2", "f(b) += 2", "f(b) := f(a)"])
@pytest.mark.parametrize("first", ["accumulate f(a) by 1", "f(a) += 1"])
def test_a_seq_speaks_once_for_keys_that_may_be_equal(first, second):
    text = f"""
monitored a: int
monitored b: int
controlled f(n: int): int = n
rule main = seq
  {first}
  {second}
"""
    compare_symbolic_runs(instance_of(text), Random(0), models=20)


@pytest.mark.parametrize("arithmetic", [FLOATS, EXACT], ids=["floats", "exact"])
@examples(100)
@given(data=strategies.data())
def test_seeded_runs_agree(arithmetic, data):
    text = data.draw(machines(finite=False, floats=arithmetic is FLOATS))
    compare_runs(instance_of(text), arithmetic, seed=data.draw(strategies.integers(0, 9)), steps=6)


@pytest.mark.parametrize(
    ("spec", "arithmetic", "overrides", "steps"),
    [
        ("backprop", FLOATS, {}, 80),
        ("backprop", EXACT, {"activation": "relu"}, 50),
        ("boltzmann", FLOATS, {}, 150),
        ("boltzmann", EXACT, {}, 80),
        ("growing", FLOATS, {"tolerance": 0}, 150),
        ("growing", EXACT, {"tolerance": 0, "activation": "linear"}, 50),
    ],
)
def test_seeded_runs_of_shipped_specs_agree(spec, arithmetic, overrides, steps):
    assert compare_runs(Setup(namcheck.load(spec), None, overrides).instance, arithmetic, 1, steps) == steps
