"""Time namcheck beside Spin, and print the table of docs/performance.md. Needs Linux, spin, gcc, rich, lark and torch.

The exit status is 1 if a verdict is not the expected one. A missed target only shows in the table.
"""

import argparse
import compileall
import importlib.util
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import workloads

ROOT = Path(__file__).resolve().parent.parent
SAMPLE_SECONDS = 0.02
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
LEAST_ACCURACY = 0.95
KERNEL_PROPERTIES = 7
FLOOR = "import click, lark, numpy, rich, z3; s = z3.Solver(); s.add(z3.Int('x') > 0); assert s.check() == z3.sat"
GRADCHECK = """import torch
x, t = torch.rand(64, dtype=torch.float64), torch.rand(10, dtype=torch.float64)
weights = [torch.randn(it, dtype=torch.float64, requires_grad=True) for it in ((32, 64), 32, (10, 32), 10)]
loss = lambda a, b, c, d: ((t - torch.sigmoid(c @ torch.sigmoid(a @ x + b) + d)) ** 2).sum() / 2
assert torch.autograd.gradcheck(loss, weights)
"""
SPIN = "import pathlib, sys, workloads; workloads.spin_seconds(pathlib.Path(sys.argv[1]).read_text())"


@dataclass(eq=False)
class Workload:
    """`properties` is the least number that must come back, all proved. A peer fails by its exit status alone."""

    title: str
    arguments: list[str]
    properties: int = 0
    trains: bool = False
    times: list[float] = field(default_factory=list)
    megabytes: float = 0.0

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)


@dataclass
class Row:
    ours: Workload
    peer: Workload | None = None
    ratio: float = 1.0
    megabytes: int | None = None

    def cells(self) -> list[str]:
        ours, peer = self.ours, self.peer
        cells = [ours.title, f"{ours.seconds:.2f} s", f"{ours.megabytes:.0f} MB"]
        if peer is None:
            return [*cells, *[""] * 5]
        ratio = ours.seconds / peer.seconds
        met = ratio <= self.ratio and (self.megabytes is None or ours.megabytes < self.megabytes)
        target = f"≤ {self.ratio:.2f}" + (f", < {self.megabytes} MB" if self.megabytes else "")
        beside = f"{peer.seconds:.2f} s, {peer.megabytes:.0f} MB"
        return [*cells, peer.title, beside, f"{ratio:.2f}", target, "yes" if met else "**no**"]


def namcheck(title: str, *arguments: object, properties: int = KERNEL_PROPERTIES, trains: bool = False) -> Workload:
    return Workload(title, ["-m", "namcheck", *map(str, arguments), "--json"], properties, trains)


def check(spec: str, network: str | None = None, title: str = "") -> Workload:
    scope = ["--network", network] if network else ["--all-networks"]
    where = title or (f"`{network}`" if network else "all networks")
    return namcheck(f"`check {spec}`, {where}", "check", spec, *scope, "--timeout", 100)


def plan(folder: Path) -> list[Row]:
    def written(name: str, text: str) -> str:
        (folder / name).write_text(text)
        return str(folder / name)

    weights = workloads.symmetric_weights(20, seed=1)
    spin = Workload("Spin, 32-32-10", ["-c", SPIN, written("mlp.pml", workloads.scheduling_promela([32, 32, 10]))])
    spin_hopfield = Workload("Spin, same", ["-c", SPIN, written("hopfield.pml", workloads.hopfield_promela(weights))])
    hopfield = written("hopfield.nam", workloads.hopfield_nam(weights))
    alone = ["--network", "mlp(784,32,10)", "--engine", "induction"]
    gradient = ["check", "backprop", "--property", "gradient", "--network"]
    digits = ["--network", "mlp(64,32,10)", "--data", ROOT / "examples/digits.csv", "--scale", "range", "--shuffle"]
    digits += ["--holdout", 0.2, "--epochs", 30]
    wide = written("wide.csv", workloads.wide_csv(rows=64, features=1000, targets=10))
    million = ["--network", "mlp(1000,990,10)", "--data", wide]
    explicit = namcheck(
        "`--engine explicit`, the same, with compiling",
        *("check", hopfield, "--engine", "explicit"),
        properties=4,
    )
    return [
        Row(check("backprop", "mlp(32,32,10)"), spin, 1 / 3),
        Row(check("backprop", "mlp(784,32,10)"), spin, megabytes=1000),
        Row(check("backprop"), spin),
        Row(check("boltzmann"), spin),
        Row(namcheck("`check`, Hopfield energy, 20 neurons", "check", hopfield, properties=4), spin_hopfield, 0.1),
        Row(explicit, spin_hopfield, 0.5),
        Row(check("hopfield", "full(64)"), spin_hopfield),
        Row(
            namcheck("`gradient`, `mlp(64,32,10)`", *gradient, "mlp(64,32,10)", properties=4),
            Workload("`gradcheck`, one point", ["-c", GRADCHECK]),
            0.5,
        ),
        Row(namcheck("`gradient`, `mlp(784,128,10)`", *gradient, "mlp(784,128,10)", properties=4)),
        Row(
            namcheck("`check`, the starter spec", "check", ROOT / "namcheck/starter.nam", properties=4),
            Workload("start-up floor", ["-c", FLOOR]),
            2,
        ),
        Row(
            namcheck("`check backprop`, `mlp(784,32,10)`, `--engine induction`", "check", "backprop", *alone),
            spin,
            megabytes=1000,
        ),
        Row(check("backprop", "mlp(784,128,10)")),
        Row(check("backprop", f"mlp({','.join(['4'] * 30)})", "`mlp` of 30 layers of 4")),
        Row(check("boltzmann", "full(12)")),
        Row(namcheck("Digits, 30 epochs", "simulate", "backprop", *digits, properties=0, trains=True)),
        Row(namcheck("A million synapses, 64 rows", "simulate", "backprop", *million, properties=0)),
        Row(namcheck("`recheck proofs`", "recheck", ROOT / "proofs", properties=3 * KERNEL_PROPERTIES)),
    ]


def tree_bytes(root: int) -> int:
    """Resident memory of a process and all its descendants. A page that they share counts once for each."""
    total, pids = 0, [str(root)]
    for pid in pids:
        with suppress(OSError):  # it has just ended
            total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * PAGE_BYTES
            for task in Path(f"/proc/{pid}/task").iterdir():
                pids += (task / "children").read_text().split()
    return total


def measure(workload: Workload) -> None:
    ended = threading.Event()

    def sample() -> None:
        while not ended.wait(SAMPLE_SECONDS):
            workload.megabytes = max(workload.megabytes, tree_bytes(process.pid) / 1e6)

    sampler, start = threading.Thread(target=sample, daemon=True), time.perf_counter()
    command, pipe = [sys.executable, *workload.arguments], subprocess.PIPE
    cache = tempfile.TemporaryDirectory()
    options = {"cwd": Path(__file__).parent, "env": os.environ | {"NAMCHECK_CACHE": cache.name}}
    with cache, subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, **options) as process:
        sampler.start()
        output, errors = process.communicate()
    workload.times.append(time.perf_counter() - start)
    ended.set()
    sampler.join()
    if process.returncode or not is_expected(workload, output):
        sys.exit(f"{workload.title}: not the expected verdict (status {process.returncode})\n{output[:2000]}\n{errors}")


def is_expected(workload: Workload, output: str) -> bool:
    if workload.trains:
        return json.loads(output)["held_out"]["accuracy"] > LEAST_ACCURACY
    verdicts = [result["verdict"] for result in json.loads(output)["results"]] if workload.properties else []
    return len(verdicts) >= workload.properties and set(verdicts) <= {"proved"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median is taken over this many (default: 3)")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows whose titles hold this text")
    options = parser.parse_args()
    missing = [tool for tool in ("spin", "gcc") if not shutil.which(tool)]
    missing += [module for module in ("rich", "lark", "torch", "cvc5") if not importlib.util.find_spec(module)]
    if missing:
        parser.error(f"{', '.join(missing)} not found; docs/performance.md says what to install")
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        parser.error("memory is read from Linux's /proc, which must list each process's children")
    compileall.compile_dir(ROOT / "namcheck", quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for row in plan(Path(folder)) if options.only in row.ours.title]
        if options.runs < 1 or not rows:
            parser.error("there is nothing to measure")
        # Round by round, so that a change in the machine's load falls on both sides of a ratio.
        for run in range(1, options.runs + 1):
            for workload in dict.fromkeys(it for row in rows for it in (row.peer, row.ours) if it):
                measure(workload)
                print(f"run {run}: {workload.title}: {workload.times[-1]:.2f} s", file=sys.stderr)
    header = ["Workload", "Time", "Memory", "Peer", "Peer's cost", "Ratio", "Target", "Met"]
    for cells in (header, ["---"] * len(header), *(row.cells() for row in rows)):
        print(f"| {' | '.join(cells)} |")
    print(f"\nEach time is {f'the median of {options.runs} runs' if options.runs > 1 else 'from a single run'}.")


if __name__ == "__main__":
    main()
