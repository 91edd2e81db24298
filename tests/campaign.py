"""The long form of the differential tests: their generators and oracles, on seed after seed.

    python tests/campaign.py --minutes 30 [--seed 0] [--count N] [TRIAL ...]

A trial takes a seed, fails by raising, and yields an engine and an outcome for each thing that it has checked.
"""

import argparse
import multiprocessing
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import numba
import numpy as np
import pytest
import sympy  # noqa: F401  (loaded once, and not for each case)
import test_agreement as agreement
import test_compare_agreement as comparisons
import test_every_network_agreement as every_network
import test_explicit as explicit
import test_general as general
import test_learning_agreement as learning
import test_network_agreement as networks
import test_vectorised as vectorised
from machines import Writer

import namcheck
from namcheck.api.common import room
from namcheck.asm.arithmetic import EXACT, FLOATS
from namcheck.engines import induction
from namcheck.engines.algebra.engine import algebra as by_algebra
from namcheck.engines.bmc import bounded_search
from namcheck.engines.bounds import by_bounds
from namcheck.engines.compiled import random_runs
from namcheck.engines.findings import Found, Never
from namcheck.engines.k_induction import k_induction
from namcheck.engines.prover import Prover
from namcheck.engines.reachability import reachability
from namcheck.engines.unbounded import unbounded
from namcheck.native.vector import batches, levels, source
from namcheck.simulation.compiled import Refusal
from namcheck.simulation.training import PythonLearner
from namcheck.spec import Setup
from namcheck.symbolic import solver, sweeping
from namcheck.symbolic.terms import Unsupported

SECONDS, CASE_SECONDS = 3, 180  # for an engine on one machine, and for a whole case
SPECS = Path(__file__).parent.parent / "specs"
TRIALS = {}


def trial(function):
    TRIALS[function.__name__] = function
    return function


def decided(engine, findings):
    yield engine, "cases"
    yield from ((engine, "proofs") for it in findings if isinstance(it, Never))
    yield from ((engine, "runs") for it in findings if isinstance(it, Found))


def verdicts(engine, results):
    yield engine, "cases"
    yield from ((engine, str(it.verdict)) for it in results)


@trial
def steps(seed):
    for arithmetic in (EXACT, FLOATS):
        text = Writer(Random(seed), finite=False, floats=arithmetic is FLOATS).machine()
        agreement.compare_runs(agreement.instance_of(text), arithmetic, seed, steps=8)
        yield "Python steps", "cases"
    with suppress(Unsupported):
        text = Writer(random := Random(seed), finite=False).machine()
        agreement.compare_symbolic_runs(agreement.instance_of(text), random)
        yield "symbolic steps", "cases"


def take_shortcuts(seed):
    """For every other seed, small formulas are decided in the ways that are meant for large ones."""
    if seed % 2:
        induction._MANY, solver._LARGE, solver._SMALL, sweeping._SMALL = 0, 0, 12, 6


def on_transitions(job, is_open):
    goals = [goal for goal in job.goals if job.instance.machine.properties[goal.property].form == "transition"]
    return by_algebra(replace(job, goals=goals), is_open)


@trial
def provers(seed):
    """The dear methods also run alone, as the cheap ones seldom leave them anything."""
    take_shortcuts(seed)
    engines = {
        bounded_search: "bmc",
        unbounded: "induction",
        by_bounds: "bounds",
        random_runs: "falsifier",
        on_transitions: "algebra: transitions",
        lambda job, is_open: k_induction(Prover(job, is_open), [1, 2, 3]): "k-induction",
        lambda job, is_open: reachability(Prover(job, is_open), 0.3): "Spacer",
    }
    text = agreement.with_deep_targets(Writer(Random(seed), finite := seed % 3 > 0).machine())
    for engine, findings in agreement.compare_engines(text, dict.fromkeys(engines, SECONDS), finite).items():
        yield from decided(engines[engine], findings)


@trial
def search(seed):
    yield from decided("explicit", explicit.compare(explicit.finite_machine(seed) if seed % 5 else explicit.maze(seed)))


@trial
def certificates(seed):
    take_shortcuts(seed)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "machine.nam")).write_text(agreement.with_deep_targets(Writer(Random(seed)).machine()))
        results = agreement.compare_verdicts(
            namcheck.load(path), timeout=2 * SECONDS, certificate=Path(folder, "proof")
        )
        yield from verdicts("auto", results)
        if Path(folder, "proof", "certificate.json").exists():
            rechecked = namcheck.recheck(folder, timeout=5 * SECONDS).results
            assert all(it.verdict == "proved" or "time" in it.reason for it in rechecked), rechecked
            yield from verdicts("certificates", rechecked)


@trial
def all_networks(seed):
    writer = every_network.Writer(Random(seed))
    proved = every_network.compare(writer.machine(), writer.networks(), patience=SECONDS)
    yield from [("all networks", "cases"), *[("all networks", "proofs")] * len(proved)]


@trial
def compare(seed):
    take_shortcuts(seed)
    oracle = comparisons.compare_with_an_edit if seed % 4 else comparisons.compare_with_a_copy
    yield from verdicts("compare", oracle(seed, SECONDS))


@trial
def algebra(seed):
    take_shortcuts(seed)
    yield "algebra: gradients", learning.compare_gradient(seed)
    learning.test_samplers(seed)
    yield "algebra: samplers", "cases"
    yield from decided("algebra: networks", networks.compare_gradients(seed))


@trial
def bounds(seed):
    with tempfile.TemporaryDirectory() as folder:
        yield from verdicts("bounds: networks", networks.compare_bounds(seed, Path(folder), SECONDS))


@trial
def loops(seed):
    with suppress(Refusal):
        general.agreed(general.written(general.generated(seed)), 40, seed=seed)
        yield "general loops", "cases"


def lower_thresholds(draw):
    """Small cases then get the code that is meant for large ones."""
    if draw.random() < 0.5:
        batches._WORTH = 0
    if draw.random() < 0.3:
        source._SPELT_OUT, levels._LONG, levels._MANY = 0, 0, 2


@trial
def vectors(seed):
    draw = Random(seed)
    lower_thresholds(draw)
    networks.compare_learners(vectorised.generated_rule(draw), None, None, seed, draw.choice([1, 4, 40]), rows=41)
    yield "three learners: rules", "cases"


@trial
def pupils(seed):
    yield "vectorised: machines", "cases" if vectorised.compare_machine(seed) else "left to Python"


@trial
def training(seed):
    draw = Random(seed)
    lower_thresholds(draw)
    if seed % 4:
        text = draw.choice(["use backprop", "use momentum", "use adam", "use regularised", vectorised.NOISY])
        graph, settings = networks.compare_training(seed), {"errorFunction": draw.choice(["squared", "crossEntropy"])}
        settings |= {"eta": 0.02}
    else:
        text, graph, settings = "use boltzmann", networks.spin_glass(draw), {"samples": 2}
    networks.compare_learners(text, graph, settings, seed, draw.choice([1, 2, 5]))
    yield "three learners: networks", "cases"


@trial
def shipped(seed):
    """The specs take turns, the faulty ones too."""
    paths = sorted([*SPECS.glob("*.nam"), *SPECS.glob("faults/*.nam")], key=lambda path: (len(path.parts), path))
    try:
        setup = Setup(spec := namcheck.load(paths[seed % len(paths)]))
    except namcheck.InputError:
        pytest.skip("a module for other specs to use")
    general.agreed(setup, 150, seed=seed)
    yield "shipped specs: steps", "cases"
    if setup.instance.machine.training:
        # Rows that the spec draws for itself meet its assumptions.
        learners = [PythonLearner(setup.instance, FLOATS, 9 * seed + row) for row in range(9)]
        parts = [call for part, call in learners[0].curriculum.calls.items() if part in ("features", "targets")]
        rows = [np.hstack(learner.values(parts)) for learner in learners]
        options = {"data": np.array(rows), "epochs": 2, "batch": Random(seed).randint(1, 3), "seed": seed}
        runs = [namcheck.simulate(spec, engine=engine, **options) for engine in ("python", "compiled")]
        shown = [([(it.property, it.verdict, it.steps) for it in run.results], run.steps, run.rows) for run in runs]
        assert general.close(*shown), shown
        yield "shipped specs: training", "cases"


def work(name, seed, sender):
    os.setpgrp()  # so that its engines can be ended with it
    try:
        with room():
            sender.send(Counter(TRIALS[name](seed)))
    except pytest.skip.Exception:
        sender.send(Counter())
    except (Exception, pytest.fail.Exception):
        sender.send(traceback.format_exc())


def outcome(name, seed):
    """The counts, or what went wrong. Each case has a process, since terms are never freed and a solver may hang."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=work, args=(name, seed, sender))
    process.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(CASE_SECONDS) else Counter({(name, "cases abandoned as too slow"): 1})
    except EOFError:
        return "its process died"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.join()


def campaign(names, first, count, minutes):
    """The trials get equal shares of the time. Returns the number of failures."""
    end, totals, failures = time.monotonic() + 60 * minutes, Counter(), 0
    spent, done = dict.fromkeys(names, 0.0), Counter()
    numba.njit(lambda: np.zeros(1))()  # its first compilation is slow, and is not to be repeated for each case
    with suppress(KeyboardInterrupt):
        while (left := [name for name in names if done[name] < count]) and (started := time.monotonic()) < end:
            name = min(left, key=spent.get)
            if isinstance(found := outcome(name, seed := first + done[name]), Counter):
                totals += found
            else:
                failures += 1
                print(f"FAILED: python tests/campaign.py --seed {seed} --count 1 {name}\n{found}", flush=True)
            done[name] += 1
            spent[name] += time.monotonic() - started
    lines = defaultdict(list)
    for (engine, what), number in sorted(totals.items()):
        lines[engine].append(f"{number:,} {what}")
    print(*(f"{engine:26}{', '.join(counts)}" for engine, counts in lines.items()), sep="\n")
    print(
        f"{failures} of {done.total():,} seeds failed; the next unused one is {first + max(done.values(), default=0)}"
    )
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}; all by default")
    parser.add_argument("--minutes", type=float, default=10, help="begin no case after this time (10)")
    parser.add_argument("--count", type=int, default=sys.maxsize, help="the most seeds for each trial")
    parser.add_argument("--seed", type=int, default=0, help="the first seed (0)")
    options = parser.parse_args()
    if unknown := set(options.trials) - set(TRIALS):
        parser.error(f"there is no trial {', '.join(unknown)}")
    sys.exit(campaign(options.trials or list(TRIALS), options.seed, options.count, options.minutes) > 0)
