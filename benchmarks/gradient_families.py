"""Train each gradient family beside PyTorch, from the same weights on the same rows, and print a table.

Needs torch. The exit status is 1 if the weights then differ by more than rounding.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

import namcheck
from namcheck.asm.arithmetic import FLOATS
from namcheck.simulation.choice import learner_for
from namcheck.spec import Setup

EXAMPLES = Path(__file__).parent.parent / "examples"
ETA, LAMBDA, MU, SECONDS, ROWS, TOLERANCE = 0.002, 0.001, 0.9, 0.2, 128, 1e-9


def mlp(w, x):
    for layer in (0, 1):
        x = torch.sigmoid(torch.addmm(w[f"bias{layer}"], x, w[f"synapse{layer}"]))
    return x


def convnet(w, x):
    maps = functional.conv2d(x.view(-1, 1, 8, 8), w["tap"].view(-1, 1, 3, 3), w["bias"].flatten())
    return torch.addmm(w["outBias"], functional.max_pool2d(maps.relu(), 2).flatten(1), w["dense"].flatten(0, 2))


def elman(w, x):
    """By the function that torch.nn.RNN calls, which loops over the steps in C++."""
    bias = w["b"][0]
    weights, first = [w["w"][0].T, w["u"][0].T, bias, torch.zeros_like(bias)], x.new_zeros(1, len(x), len(bias))
    _, last = torch.rnn_tanh(x.view(-1, 8, 8), first, weights, True, 1, 0.0, True, False, True)
    return torch.addmm(w["c"], last[0], w["v"])


def tree(w, x):
    """All rows at once, node by node. State 0 stands for a missing child."""
    nodes, rows = x.view(len(x), -1, 3).long(), torch.arange(len(x))
    embed, (left, right) = w["embed"][0], w["branch"][0]
    states = [x.new_zeros(len(x), len(left))]
    for node in nodes.unbind(1):
        earlier = torch.stack(states)
        states.append((embed[node[:, 2]] + earlier[node[:, 0], rows] @ left + earlier[node[:, 1], rows] @ right).tanh())
    return torch.addmm(w["c"], states[-1], w["v"])


class Family(NamedTuple):
    spec: str
    network: str
    data: str
    model: Callable
    optimiser: Callable = torch.optim.SGD
    settings: tuple = ()


FAMILIES = [
    Family("regularised", "mlp(64,32,10)", "digits", mlp, settings=(("lambda", LAMBDA),)),
    Family("momentum", "mlp(64,32,10)", "digits", mlp, partial(torch.optim.SGD, momentum=MU), (("mu", MU),)),
    Family("adam", "mlp(64,32,10)", "digits", mlp, torch.optim.Adam),
    Family("convolution", "convnet(8,3,8,10)", "digits", convnet),
    Family("recurrent", "elman(8,8,32,10)", "digits", elman),
    Family("recursive", "tree(7,5,8,2)", "formulas", tree),
]


def read(name):
    table = np.loadtxt(EXAMPLES / f"{name}.csv", str, delimiter=",", skiprows=1)
    names, classes = np.unique(table[:, -1], return_inverse=True)
    return table[:, :-1].astype(float) / (16 if name == "digits" else 1), np.eye(len(names))[classes]


class Compiled:
    """A spec's learner, which watches all properties. `seconds` is what building and compiling took."""

    def __init__(self, family, batch, data):
        start, self.batch, self.is_layered = time.perf_counter(), batch, family.model is mlp
        self.setup = Setup(namcheck.load(family.spec), family.network, {"eta": ETA, **dict(family.settings)})
        self.learner = learner_for(self.setup.instance, FLOATS, 0, "compiled", 1, None, lambda _: None)
        self.owned = list(self.setup.watched(["{u for u in owners}", "[weight(u) for u in owners]"]).values())
        self.first = self.weights()
        self.train(*data)
        self.seconds = time.perf_counter() - start

    def train(self, features, targets):
        self.learner.train(features, targets, np.arange(len(features)), self.batch, 1)

    def weights(self):
        """An array for each family of synapses, or each layer of an mlp. A shared weight is in it once."""
        instance, found = self.setup.instance, {}
        kind = instance.machine.definitions["weight"].parameters[0].type
        units, values = self.learner.values(self.owned)
        for unit, value in zip(sorted(units), values, strict=True):
            name, _, indices = instance.show(unit, kind).rstrip("]").partition("[")
            place = tuple(map(int, indices.split(",")))
            name, place = (f"{name}{place[0]}", place[1:]) if self.is_layered else (name, place)
            found.setdefault(name, {})[place] = value
        return {
            name: np.reshape(
                [part[place] for place in sorted(part)], [len({*axis}) for axis in zip(*part, strict=True)]
            )
            for name, part in found.items()
        }


def in_torch(family, first, batch):
    weights = {name: torch.tensor(values, requires_grad=True) for name, values in first.items()}
    # Each row of a batch adds the penalty.
    decay = batch * dict(family.settings).get("lambda", 0)
    optimiser = family.optimiser(weights.values(), lr=ETA, weight_decay=decay)

    def train(features, targets):
        for x, t in zip(*(torch.from_numpy(it).split(batch) for it in (features, targets)), strict=True):
            optimiser.zero_grad()
            (functional.mse_loss(family.model(weights, x), t, reduction="sum") / 2).backward()
            optimiser.step()

    return weights, train


def rate(train, data):
    start, done = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        train(*data)
        done += len(data[0])
    return done / (time.perf_counter() - start)


def compare(family, batch, runs):
    data = [it[:ROWS] for it in read(family.data)]
    ours = Compiled(family, batch, data)
    weights, peer = in_torch(family, ours.first, batch)
    peer(*data)
    gap = max(abs(values - weights[name].detach().numpy()).max() for name, values in ours.weights().items())
    if not gap < TOLERANCE:
        sys.exit(f"{family.spec}: the weights differ by {gap}")
    # Round by round, so that a change in the machine's load falls on both.
    rounds = [(rate(ours.train, data), rate(peer, data)) for _ in range(runs)]
    own, peers = map(statistics.median, zip(*rounds, strict=True))
    figures = f"{gap:.0e}", f"{ours.seconds:.1f} s", f"{own:,.0f}", f"{peers:,.0f}", f"{own / peers:.1f}"
    return [f"`{family.spec}`, `{family.network}`", str(batch), *figures, "yes" if own >= 2 * peers else "**no**"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median is taken over this many (default: 3)")
    parser.add_argument("--batch", type=int, choices=[1, 16, 32], default=1, help="rows in an update (default: 1)")
    parser.add_argument("--only", default="", help="only specs with this in their names")
    options = parser.parse_args()
    torch.set_num_threads(1)  # more only slow it at these sizes
    header = [
        "Workload",
        "Batch",
        "Weights differ by",
        "Compiling",
        "Rows a second",
        "PyTorch",
        "Ratio",
        "Twice as fast",
    ]
    print(f"| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    with tempfile.TemporaryDirectory() as os.environ["NAMCHECK_CACHE"]:
        for family in (it for it in FAMILIES if options.only in it.spec):
            print(f"| {' | '.join(compare(family, options.batch, options.runs))} |", flush=True)


if __name__ == "__main__":
    main()
