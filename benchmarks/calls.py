"""The Python API, on objects in place of files. Usage: python calls.py NAME SIZE. Each call asserts its result."""

import sys
from pathlib import Path

import inputs

import namcheck
from namcheck import Verdict, testing


def load(cells: int) -> None:
    Path("cells.nam").write_text(text := inputs.leaky_cells(cells))
    for spec in (namcheck.loads(text), namcheck.load("cells.nam")):
        assert namcheck.simulate(spec, steps=1).watched[-1] == f"within{cells - 1}"


def graphs(neurons: int) -> None:
    graph = inputs.sparse_graph(neurons, weights=True)
    units = namcheck.to_networkx("backprop", network=graph)
    assert sum(kind == "Synapse" for _, kind in units.nodes(data="kind")) >= len(graph.edges)
    for name in ("net.graphml", "net.onnx"):
        namcheck.export("backprop", name, network=graph)
    assert len(namcheck.to_networkx("backprop", network="net.graphml")) == len(units)


def check(neurons: int) -> None:
    testing.assert_ok("hopfield", network=inputs.hubs(neurons), require_proved=True, timeout=100)


def simulate(rows: int) -> None:
    import numpy as np

    data = np.array(inputs.signs(rows))
    run = namcheck.simulate("backprop", network="mlp(4, 3, 1)", data=(data[:, :4], data[:, 4]), predict=data[:, :4])
    assert run.accuracy > 0.9 and len(run.predictions) == rows


def drive(steps: int) -> None:
    state = {"w": 0.0}

    def step(x: float) -> dict[str, float]:
        state["w"] += (x - state["w"]) / 4
        return state

    assert testing.drive(namcheck.loads(inputs.FOLLOWER), step, steps=steps).compared == steps


def record(steps: int) -> None:
    with testing.Recorder("log.jsonl") as log:
        for x, w in inputs.following(steps):
            log.record(x=x, w=w)
    assert testing.assert_ok(namcheck.replay(log, namcheck.loads(inputs.FOLLOWER))).compared == steps


def counterexamples(timers: int) -> None:
    found = testing.counterexamples(spec := namcheck.loads(inputs.timers(timers)), timeout=100)
    assert len(found) == timers // 2
    for result in found:
        assert namcheck.replay(result, spec)[result.property].verdict is Verdict.VIOLATED


def compare(taps: int) -> None:
    text = inputs.delay_line(taps)
    other = text.replace("(held(i) + held(i - 1)) / 2", "held(i) + (held(i - 1) - held(i)) / 2")
    testing.assert_ok(namcheck.compare(namcheck.loads(text), namcheck.loads(other, "b.nam"), require_proved=True))


def recheck(taps: int) -> None:
    Path("line.nam").write_text(inputs.delay_line(taps))
    testing.assert_ok("line.nam", certificate="proof", require_proved=True)
    assert namcheck.recheck("proof").results[-1].verdict is Verdict.PROVED


def batch(jobs: int) -> None:
    Path("follower.nam").write_text(inputs.FOLLOWER)
    rates = [number / jobs for number in range(jobs)]
    Path("jobs.toml").write_text(f'[[job]]\nspec = "follower.nam"\nsettings = {{ rate = {rates} }}\n')
    for resumed in (False, True):
        report = namcheck.batch("jobs.toml", require_proved=True)
        assert report.ok and [job.resumed for job in report.jobs] == [resumed] * jobs


if __name__ == "__main__":
    globals()[sys.argv[1]](int(sys.argv[2]))
