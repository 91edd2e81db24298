"""Run the bounds engine beside Marabou on public benchmarks, and print the tables of docs/bounds.md. Needs Linux,
onnxruntime and maraboupy 2.0.0.

DATA has a folder for each set, whose instances.csv has the columns onnx, vnnlib and expected (sat or unsat).
All times are CPU time. Results are kept in a file, and what is there is not run again.
The exit status is 1 if a verdict is wrong or onnxruntime rejects a counterexample. A missed target only shows.
"""

import argparse
import csv
import json
import operator
import random
import re
import resource
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import namcheck

ROOT = Path(__file__).resolve().parent.parent
ACAS = "acasxu"
SAMPLES = {ACAS: 30, "rl_benchmarks": 12, "safenlp": 12, "mnist_fc": 10, "eran_sigmoid": 1, "test": 0}
SEED, LIMIT, ACAS_LIMIT = 0, 30, 116
PATIENCE = 5  # seconds on the clock for each second of CPU time, since the machine may be shared
VERDICTS = {"proved": "unsat", "violated": "sat"}
MEANINGS = {"and": lambda *them: all(them), "or": lambda *them: any(them), "<=": operator.le, ">=": operator.ge}


class Instance(NamedTuple):
    network: Path
    property: Path
    expected: str
    key: str


class Outcome(NamedTuple):
    verdict: str
    seconds: float
    inputs: list[float] | None = None

    def decided(self, limit: float) -> bool:
        return self.verdict in VERDICTS.values() and self.seconds <= limit


def instances(data: Path, name: str) -> list[Instance]:
    with (data / name / "instances.csv").open() as file:
        rows = [(f"{name}/{row['onnx']}", f"{name}/{row['vnnlib']}", row["expected"]) for row in csv.DictReader(file)]
    return [Instance(data / net, data / prop, expected, f"{net} {prop}") for net, prop, expected in rows]


def cpu_seconds(*whose: int) -> float:
    return sum(usage.ru_utime + usage.ru_stime for usage in map(resource.getrusage, whose))


def command(arguments: list[object], limit: int) -> tuple[str, float]:
    before = cpu_seconds(resource.RUSAGE_CHILDREN)
    restrict = partial(resource.setrlimit, resource.RLIMIT_CPU, (limit, limit))
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, preexec_fn=restrict)
    return done.stdout, cpu_seconds(resource.RUSAGE_CHILDREN) - before


def marabou(instance: Instance) -> Outcome:
    output, seconds = command(["Marabou", instance.network, instance.property, "--verbosity", 0], LIMIT)
    return Outcome(next((line for line in output.splitlines() if line in VERDICTS.values()), "unknown"), seconds)


def own_process(instance: Instance) -> Outcome:
    options = ["--vnnlib", instance.property, "--timeout", PATIENCE * ACAS_LIMIT, "--json"]
    output, seconds = command([sys.executable, "-m", "namcheck", "check", instance.network, *options], ACAS_LIMIT)
    result = json.loads(output)["results"][0]
    return Outcome(VERDICTS.get(result["verdict"], "unknown"), seconds, result.get("inputs"))


def this_process(limit: int, instance: Instance) -> Outcome:
    before = cpu_seconds(resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    result = namcheck.check(instance.network, vnnlib=instance.property, timeout=PATIENCE * limit).results[0]
    seconds = cpu_seconds(resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN) - before
    return Outcome(VERDICTS.get(result.verdict.value, "unknown"), seconds, result.inputs)


def measure(kept: Path, run: Callable[[Instance], Outcome], them: list[Instance]) -> dict[Instance, Outcome]:
    known = json.loads(kept.read_text()) if kept.exists() else {}
    for instance in them:
        if instance.key not in known:
            known[instance.key] = run(instance)
            kept.write_text(json.dumps(known))
            print(kept.stem, instance.key, *known[instance.key][:2], file=sys.stderr)
    return {instance: Outcome(*known[instance.key]) for instance in them}


def confirmed(instance: Instance, inputs: list[float]) -> bool:
    """The inputs are rounded to float32 and run, and the property is read here, without namcheck and with no slack."""
    import numpy as np
    import onnxruntime

    onnxruntime.set_default_logger_severity(3)
    session = onnxruntime.InferenceSession(instance.network)
    port = session.get_inputs()[0]
    given = np.array(inputs, np.float32).reshape([size if isinstance(size, int) else 1 for size in port.shape])
    arrays = {"X": given, "Y": session.run(None, {port.name: given})[0]}
    values = {f"{name}_{n}": Fraction(it) for name, its in arrays.items() for n, it in enumerate(its.ravel().tolist())}
    text = re.sub(r";.*|\(declare-const[^)]*\)", "", instance.property.read_text()).replace("assert", "and")
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            function, *arguments = stack.pop()
            stack[-1].append(function(*arguments))
        else:
            stack[-1].append(MEANINGS.get(token) or (values[token] if token in values else Fraction(token)))
    return all(stack[0])


def table(header: list[str], rows: list[list[object]]) -> None:
    print(*("| " + " | ".join(map(str, row)) + " |" for row in [header, ["---"] * len(header), *rows]), "", sep="\n")


def correctness(runs: dict[str, dict[Instance, Outcome]]) -> bool:
    rows, sound = [], True
    for name, outcomes in runs.items():
        decided = [it for it, outcome in outcomes.items() if outcome.decided(limit_of(name))]
        wrong = sum(outcome.verdict not in (it.expected, "unknown") for it, outcome in outcomes.items())
        checks = [confirmed(it, outcome.inputs) for it, outcome in outcomes.items() if outcome.inputs]
        seconds = sorted(outcome.seconds for outcome in outcomes.values())
        times = [f"{it:.1f} s" for it in (seconds[len(seconds) // 2], seconds[-1])]
        rows.append([f"`{name}`", len(outcomes), len(decided), wrong, f"{sum(checks)} of {len(checks)}", *times])
        sound &= not wrong and all(checks)
    table(["Set", "Instances", "Decided", "Wrong", "Counterexamples confirmed", "Median", "Longest"], rows)
    return sound


def totals(outcomes: list[Outcome]) -> tuple[int, float]:
    """How many are decided within the limit, and the time, with the others counted at the limit."""
    seconds = [it.seconds if it.decided(LIMIT) else LIMIT for it in outcomes]
    return sum(it.decided(LIMIT) for it in outcomes), sum(seconds)


def comparison(title: str, ours: dict[Instance, Outcome], peer: dict[Instance, Outcome]) -> list[object]:
    (decided, seconds), (peer_decided, peer_seconds) = totals([ours[it] for it in peer]), totals(list(peer.values()))
    times = [f"{seconds:.1f} s", f"{peer_seconds:.1f} s", f"{seconds / peer_seconds:.2f}"]
    return [title, len(peer), decided, peer_decided, *times]


def limit_of(name: str) -> int:
    return ACAS_LIMIT if name == ACAS else LIMIT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--sets", nargs="+", choices=SAMPLES, default=list(SAMPLES))
    parser.add_argument("--samples", action="store_true", help="run only the instances that Marabou gets")
    parser.add_argument("--keep", type=Path, default=ROOT / "build" / "vnn", help="the folder for the results")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    runs, rows = {}, []
    for name in options.sets:
        every = instances(options.data, name)
        sample = random.Random(SEED).sample(every, SAMPLES[name])
        peer = measure(options.keep / "marabou.json", marabou, sample)
        run = partial(this_process, limit_of(name))
        if chosen := sample if options.samples else every:
            runs[name] = measure(options.keep / "one_process.json", run, chosen)
        if any(outcome.decided(LIMIT) for outcome in peer.values()):
            rows.append(comparison(f"`{name}`", runs[name], peer))
        if name == ACAS:
            apart = measure(options.keep / "own_process.json", own_process, sample)
            rows.append(comparison(f"`{name}`, a process each", apart, peer))
    sound = correctness(runs)
    table(["Sample", "Instances", "Decided", "By Marabou", "Time", "Marabou's", "Ratio"], rows)
    return int(not sound)


if __name__ == "__main__":
    sys.exit(main())
