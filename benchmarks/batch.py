"""How much faster two workers finish a batch than one. The target is 1.7, on an idle machine.

    python benchmarks/batch.py [JOBS]

The batch is a regression suite: every shipped fault, and a grid of three learning rules, networks and rates. The jobs
use the default engines, and none runs until its timeout. Each time is that of the whole command, with its start-up.
The exit status is 1 if the target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from distributed import Client

from namcheck.language.modules import shipped_specs

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from cluster import Cluster

TARGET = 1.7
JOBS = f"""
[[job]]
spec = {[name for name in shipped_specs() if name.startswith("faults/")]}

[[job]]
spec = ["backprop", "momentum", "regularised"]
network = ["mlp(2, 2, 1)", "mlp(8, 8, 4)", "mlp(32, 16, 10)"]
settings.eta = [0.1, 0.5]
"""


def timed(jobs, folder, *options):
    """The seconds, and the verdicts."""
    command = [sys.executable, "-m", "namcheck", "batch", jobs, "--fresh", "--json", "--results", folder / "results"]
    start = time.perf_counter()
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    assert done.returncode in (0, 1), done.stderr
    return seconds, [(it["job"], it["property"], it["verdict"]) for it in json.loads(done.stdout)["results"]]


def on_dask(jobs, folder):
    with Cluster(folder) as cluster:
        cluster.start_scheduler()
        with Client(address := cluster.address()) as client:
            for count in (1, 2):
                cluster.start_worker(f"worker{count}")
                client.wait_for_workers(count, timeout=30)
                yield timed(jobs, folder, "--scheduler", address)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jobs", nargs="?", help="a job file of your own")
    jobs, load = parser.parse_args().jobs, os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if jobs is None:
            (jobs := folder / "jobs.toml").write_text(JOBS)
        _, verdicts = timed(jobs, folder)  # fills the caches of compiled code, for which the first run would pay
        runs = {"local": [timed(jobs, folder, "--workers", n) for n in "12"], "Dask": list(on_dask(jobs, folder))}
    print(f"{len({job for job, *_ in verdicts})} jobs, {os.cpu_count()} cores, load {load:.1f} at the start")
    for where, ((one, first), (two, second)) in runs.items():
        print(f"{where:5}  one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times (target {TARGET})")
        assert first == second == verdicts, "the verdicts differ"
    return any(one / two < TARGET for (one, _), (two, _) in runs.values())


if __name__ == "__main__":
    sys.exit(main())
