"""How much faster two workers finish a batch than one. The target is 1.7, on an idle machine.

    python benchmarks/batch.py [--jobs N]

The jobs search with `bmc`, which keeps about one core busy. The exit status is 1 if the target is missed.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from distributed import Client

import namcheck

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from cluster import Cluster

TARGET = 1.7
JOBS = """
[[job]]
spec = "backprop"
engine = "bmc"
properties = ["outputsWritten"]
settings.eta = {rates}
"""


def seconds(path, **where):
    start = time.perf_counter()
    report = namcheck.batch(path, fresh=True, **where)
    assert report.ok, report.text()
    return time.perf_counter() - start


def on_dask(folder, path, warm_up):
    with Cluster(folder) as cluster:
        cluster.start_scheduler()
        with Client(address := cluster.address()) as client:
            for count in (1, 2):
                cluster.start_worker(f"worker{count}")
                client.wait_for_workers(count, timeout=30)
                seconds(warm_up, scheduler=address)  # a new worker imports namcheck
                yield seconds(path, scheduler=address)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jobs", type=int, default=12)
    count = parser.parse_args().jobs
    with tempfile.TemporaryDirectory() as name:
        path, warm_up = Path(name, "jobs.toml"), Path(name, "warm_up.toml")
        path.write_text(JOBS.format(rates=[f"1/{n + 1}" for n in range(count)]))
        warm_up.write_text(JOBS.format(rates=[1, 2]))
        seconds(warm_up)
        times = {"local": [seconds(path, workers=n) for n in (1, 2)], "Dask": list(on_dask(Path(name), path, warm_up))}
    print(f"{count} jobs, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for where, (one, two) in times.items():
        print(f"{where:5}  one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times (target {TARGET})")
    return any(one / two < TARGET for one, two in times.values())


if __name__ == "__main__":
    sys.exit(main())
