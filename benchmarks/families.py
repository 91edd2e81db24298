"""Time `som` beside MiniSom and `artmap` beside artlib, and print a table for docs/families.md.

Needs minisom and artlib. The exit status is 1 if a peer does not learn the weights that namcheck learns.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import artlib
import numpy as np
from learners import Compiled, print_table
from minisom import MiniSom

import namcheck
from namcheck.spec import Setup

EXAMPLES = Path(__file__).parent.parent / "examples"
TARGET = 2


def dataset(name, copies):
    """Features in 0..1 and classes, shuffled. Copies make a small file long enough to time."""
    cells = np.loadtxt(EXAMPLES / f"{name}.csv", str, delimiter=",", skiprows=1)
    cells = np.random.default_rng(0).permutation(np.tile(cells, (copies, 1)))
    features = cells[:, :-1].astype(float)
    features -= features.min(0)
    return features / np.maximum(features.max(0), 1), np.unique(cells[:, -1], return_inverse=True)[1]


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def started(setup, features, targets):
    """It has learnt the first row, so that compiling is not timed."""
    ours = Compiled(setup)
    ours.train(features[:1], targets[:1])
    return ours


def array(ours, name):
    return np.array(list(ours.stored(name).values()))


def row(title, peer, rows, rounds):
    """Each round has both times, so that a change in the machine's load falls on both."""
    ours, theirs = (rows / statistics.median(times) for times in zip(*rounds, strict=True))
    met = "yes" if ours >= TARGET * theirs else "**no**"
    return [title, f"{ours:,.0f}", peer, f"{theirs:,.0f}", f"{ours / theirs:.2f}", f"≥ {TARGET}", met]


def agree(title, ours, theirs):
    if ours.size != np.size(theirs) or not np.allclose(ours.ravel(), np.ravel(theirs), rtol=0, atol=1e-9):
        sys.exit(f"{title}: the weights differ")


def som(name, copies, side, runs):
    features, _ = dataset(name, copies)
    count, inputs = features.shape
    title, rounds = f"`som`, {name}, {side} by {side} cells", []
    settings = {"eta": 0.5, "sigma": 2, "halfLife": count / 2}
    setup = Setup(namcheck.load("som"), f"grid({inputs}, {side}, {side})", settings)
    for _ in range(runs):
        ours, peer = started(setup, features, features[:, :0]), MiniSom(side, side, inputs, 2, 0.5)
        peer.get_weights()[:] = array(ours, "weight").reshape(side, side, inputs)

        def train(peer):
            for step in range(1, count):
                peer.update(features[step], peer.winner(features[step]), step, count)

        rounds.append((seconds(ours.train, features[1:], features[1:, :0]), seconds(train, peer)))
        agree(title, array(ours, "weight"), peer.get_weights())
    yield row(title, "MiniSom", count, rounds)


def artmap(name, copies, capacity, runs):
    features, classes = dataset(name, copies)
    (count, inputs), targets = features.shape, np.eye(classes.max() + 1)[classes]
    title, coded = f"`artmap`, {name}", np.hstack([features, 1 - features])
    setup = Setup(namcheck.load("artmap"), f"categories({inputs}, {targets.shape[1]}, {capacity})", {})
    peers = {
        "artlib, `SimpleARTMAP`": lambda: artlib.SimpleARTMAP(artlib.FuzzyART(0.75, 0.001, 1.0)),
        "artlib, `FuzzyARTMAP` in C++": lambda: artlib.FuzzyARTMAP(0.75, 0.001, 1.0),
    }
    for label, new in peers.items():
        new().fit(coded[:20], classes[:20])  # it compiles too
        rounds = []
        for _ in range(runs):
            ours, peer = started(setup, features, targets), new()
            rounds.append((seconds(ours.train, features[1:], targets[1:]), seconds(peer.fit, coded, classes)))
            agree(f"{title}, {label}", array(ours, "w"), peer.module_a.W)
        yield row(title, label, count, rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median is taken over this many (default: 3)")
    runs = parser.parse_args().runs
    header = ["Workload", "Rows a second", "Peer", "Peer, rows a second", "Ratio", "Target", "Met"]
    tables = [som("iris", 40, 8, runs), som("digits", 1, 10, runs)]
    tables += [artmap("iris", 20, 30, runs), artmap("digits", 1, 450, runs)]
    print_table(header, *tables)


if __name__ == "__main__":
    main()
