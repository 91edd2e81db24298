"""Time every command and call, beside a peer or a smaller input, and print the table of docs/performance.md.

The exit status is 1 if a result is not the expected one. A missed target only shows in the table.
"""

import argparse
import compileall
import importlib.util
import os
import shutil
import sys
import tempfile
from pathlib import Path

import breadth
import workloads
from measuring import Expectation, Row, Workload, all_are, measure, namcheck

ROOT = Path(__file__).resolve().parent.parent
LEAST_ACCURACY = 0.95
KERNEL_PROPERTIES = 7
FLOOR = "import click, lark, numpy, rich, z3; s = z3.Solver(); s.add(z3.Int('x') > 0); assert s.check() == z3.sat"
GRADCHECK = """import torch
x, t = torch.rand(64, dtype=torch.float64), torch.rand(10, dtype=torch.float64)
weights = [torch.randn(it, dtype=torch.float64, requires_grad=True) for it in ((32, 64), 32, (10, 32), 10)]
loss = lambda a, b, c, d: ((t - torch.sigmoid(c @ torch.sigmoid(a @ x + b) + d)) ** 2).sum() / 2
assert torch.autograd.gradcheck(loss, weights)
"""


def proving(title: str, *arguments: object, properties: int = KERNEL_PROPERTIES) -> Workload:
    return namcheck(*arguments, title=title, expected=all_are("proved", properties))


def training(title: str, *arguments: object, expected: Expectation) -> Workload:
    return namcheck("simulate", "backprop", *arguments, title=title, expected=expected)


def check(spec: str, network: str | None = None) -> Workload:
    scope = ["--network", network] if network else ["--all-networks"]
    where = f"`{network}`" if network else "all networks"
    return proving(f"`check {spec}`, {where}", "check", spec, *scope, "--timeout", 100)


def beside_peers(folder: Path) -> list[Row]:
    def written(name: str, text: str) -> str:
        (folder / name).write_text(text)
        return str(folder / name)

    weights = workloads.symmetric_weights(20, seed=1)
    spin = Workload(
        "Spin, 32-32-10", [workloads.__file__, written("mlp.pml", workloads.scheduling_promela([32, 32, 10]))]
    )
    spin_hopfield = Workload(
        "Spin, same", [workloads.__file__, written("hopfield.pml", workloads.hopfield_promela(weights))]
    )
    hopfield = written("hopfield.nam", workloads.hopfield_nam(weights))
    alone = ["--network", "mlp(784,32,10)", "--engine", "induction"]
    gradient = ["check", "backprop", "--property", "gradient", "--network"]
    digits = ["--network", "mlp(64,32,10)", "--data", ROOT / "examples/digits.csv", "--scale", "range", "--shuffle"]
    digits += ["--holdout", 0.2, "--epochs", 30]
    wide = written("wide.csv", workloads.wide_csv(rows=64, features=1000, targets=10))
    million = ["--network", "mlp(1000,990,10)", "--data", wide]
    explicit = proving(
        "`--engine explicit`, the same, with compiling",
        *("check", hopfield, "--engine", "explicit"),
        properties=4,
    )
    return [
        Row(check("backprop", "mlp(32,32,10)"), spin, 1 / 3),
        Row(check("backprop", "mlp(784,32,10)"), spin, megabytes=1000),
        Row(check("backprop"), spin),
        Row(check("boltzmann"), spin),
        Row(proving("`check`, Hopfield energy, 20 neurons", "check", hopfield, properties=4), spin_hopfield, 0.1),
        Row(explicit, spin_hopfield, 0.5),
        Row(check("hopfield", "full(64)"), spin_hopfield),
        Row(
            proving("`gradient`, `mlp(64,32,10)`", *gradient, "mlp(64,32,10)", properties=4),
            Workload("`gradcheck`, one point", ["-c", GRADCHECK]),
            0.5,
        ),
        Row(proving("`gradient`, `mlp(784,128,10)`", *gradient, "mlp(784,128,10)", properties=4)),
        Row(
            proving("`check`, the starter spec", "check", ROOT / "namcheck/starter.nam", properties=4),
            Workload("start-up floor", ["-c", FLOOR]),
            2,
        ),
        Row(
            proving("`check backprop`, `mlp(784,32,10)`, `--engine induction`", "check", "backprop", *alone),
            spin,
            megabytes=1000,
        ),
        Row(check("backprop", "mlp(784,128,10)")),
        Row(check("boltzmann", "full(12)")),
        Row(training("Digits, 30 epochs", *digits, expected=lambda it: it["held_out"]["accuracy"] > LEAST_ACCURACY)),
        Row(training("A million synapses, 64 rows", *million, expected=lambda it: it["training_rows"] == 64)),
        Row(proving("`recheck proofs`", "recheck", ROOT / "proofs", properties=3 * KERNEL_PROPERTIES)),
    ]


def measure_all(rows: list[Row], runs: int) -> None:
    """Round by round, so that a change in the machine's load falls on both sides of a ratio."""
    for run in range(1, runs + 1):
        for workload in dict.fromkeys(it for row in rows for it in (row.ours, row.peer) if it):
            workload.fault = workload.fault or measure(workload)
            print(f"run {run}: {workload.title}: {workload.outcome}", file=sys.stderr)


PARTS = {"peers": (beside_peers, 3), "breadth": (breadth.plan, 1)}  # each with its usual number of runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, help="only the rows beside peers, or those beside smaller inputs")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows whose titles hold this text")
    parser.add_argument("--runs", type=int, help="the median is taken over this many (default: 3, and 1 for breadth)")
    options = parser.parse_args()
    if options.runs is not None and options.runs < 1:
        parser.error("--runs must be at least 1")
    missing = [module for module in ("cvc5", "onnx") if not importlib.util.find_spec(module)]
    if options.part != "breadth":
        missing += [module for module in ("rich", "lark", "torch") if not importlib.util.find_spec(module)]
        missing += [tool for tool in ("spin", "gcc") if not shutil.which(tool)]
    if missing:
        parser.error(f"{', '.join(missing)} not found; docs/performance.md says what to install")
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        parser.error("memory is read from Linux's /proc, which must list each process's children")
    compileall.compile_dir(ROOT / "namcheck", quiet=1)  # as pip does on installing
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder:
        for plan, runs in [PARTS[options.part]] if options.part else PARTS.values():
            rows += (chosen := [row for row in plan(Path(folder)) if options.only in row.ours.title])
            measure_all(chosen, options.runs or runs)
    if not rows:
        parser.error("there is nothing to measure")
    header = ["Workload", "Time", "Memory", "Peer", "Peer's cost", "Ratio", "Target", "Met"]
    for cells in (header, ["---"] * len(header), *(row.cells() for row in rows)):
        print(f"| {' | '.join(cells)} |")
    sys.exit(any(row.is_wrong for row in rows))


if __name__ == "__main__":
    main()
