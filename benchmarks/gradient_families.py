"""Train each gradient family beside PyTorch, from the same weights on the same rows, and print a table.

Needs torch. The exit status is 1 if the weights then differ by more than rounding.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from learners import Compiled, print_table
from torch.nn import functional

import namcheck
from namcheck.spec import Setup

EXAMPLES = Path(__file__).parent.parent / "examples"
ETA, LAMBDA, MU, SECONDS, ROWS, TOLERANCE = 0.002, 0.001, 0.9, 0.2, 128, 1e-9
CASCADE_ETA, PATIENCE = 0.02, 100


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


def cascade(w, x, t, epochs):
    """Cascade correlation on whole batches. A candidate's S uses the mean and the sign of the batch before."""
    units, outputs = torch.cat([x, torch.ones(len(x), 1)], 1), torch.cat([w["direct"][0], w["outBias"]])
    mean, sign = 0, 1
    for epoch in range(epochs):
        stage, age = divmod(epoch, PATIENCE)
        if stage and not age and stage % 2:
            laterals = [w["lateral"][stage, earlier] for earlier in range(1, stage, 2)]
            candidate = torch.cat([w["into"][stage], w["bias"][stage], *laterals])
        elif stage and not age:
            units = torch.cat([units, (units @ candidate.detach()).tanh()[:, None]], 1)
            outputs = torch.cat([outputs.detach(), w["onward"][stage][None]])
        learning = (candidate if stage % 2 else outputs).requires_grad_()
        residual = t - units @ outputs
        covariance = ((units @ candidate).tanh() @ (residual.detach() - mean)).sum() if stage % 2 else 0
        (slope,) = torch.autograd.grad(-sign * covariance if stage % 2 else residual.square().sum() / 2, learning)
        learning.data -= CASCADE_ETA * slope
        mean, sign = residual.detach().mean(0), -1 if covariance < 0 else 1
    return (units @ outputs).detach().numpy()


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


def arrays(ours, family):
    """An array for each family of synapses, or each layer of an mlp. A shared weight is in it once."""
    found = {}
    for unit, value in zip(*ours.watched(), strict=True):
        name, place = ours.place(unit)
        name, place = (f"{name}{place[0]}", place[1:]) if family.model is mlp else (name, place)
        found.setdefault(name, {})[place] = value
    return {
        name: np.reshape([part[place] for place in sorted(part)], [len({*axis}) for axis in zip(*part, strict=True)])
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


def cells(spec, network, batch, gap, seconds, rounds):
    if not gap < TOLERANCE:
        sys.exit(f"{spec} differs from PyTorch by {gap}")
    own, peers = map(statistics.median, zip(*rounds, strict=True))
    figures = f"{gap:.0e}", f"{seconds:.1f} s", f"{own:,.0f}", f"{peers:,.0f}", f"{own / peers:.1f}"
    return [f"`{spec}`, `{network}`", str(batch), *figures, "yes" if own >= 2 * peers else "**no**"]


def compare(family, batch, runs):
    data = [it[:ROWS] for it in read(family.data)]
    setup = Setup(namcheck.load(family.spec), family.network, {"eta": ETA, **dict(family.settings)})
    ours = Compiled(setup, batch, ["[u for u in owners]", "[weight(u) for u in owners]"])
    first = arrays(ours, family)
    ours.train(*data)
    weights, peer = in_torch(family, first, batch)
    peer(*data)
    gap = max(abs(values - weights[name].detach().numpy()).max() for name, values in arrays(ours, family).items())
    # Round by round, so that a change in the machine's load falls on both.
    rounds = [(rate(ours.train, data), rate(peer, data)) for _ in range(runs)]
    return cells(family.spec, family.network, batch, gap, ours.seconds, rounds)


def compare_cascade(runs):
    """On parity, through two recruits. Its weights are compared by the outputs that they give."""
    table = np.loadtxt(EXAMPLES / "parity.csv", delimiter=",", skiprows=1)
    data, epochs, network = (table[:, :-1], table[:, -1:]), 5 * PATIENCE, "cascade(4,2)"
    setup = Setup(namcheck.load("cascade"), network, {"eta": CASCADE_ETA, "patience": PATIENCE, "tolerance": 0})
    kind = setup.instance.machine.definitions["weight"].parameters[0].type

    def in_namcheck():
        ours = Compiled(setup, 16, ["[u for u in Synapse]", "[weight(u) for u in Synapse]"])
        first = {setup.instance.show(unit, kind): it for unit, it in zip(*ours.watched(), strict=True)}
        ours.train(*data)
        rows, start = [np.tile(it, (epochs - 1, 1)) for it in data], time.perf_counter()
        ours.train(*rows)
        return ours.seconds, len(rows[0]) / (time.perf_counter() - start), first, ours.learner.predict(*data)[0]

    def in_torch(first):
        def part(prefix):
            return torch.tensor([it for name, it in first.items() if name.startswith(prefix)], dtype=torch.float64)

        w = {"direct": part("direct").view(1, -1, 1), "outBias": part("outBias")[None]}
        w |= {name: {s: part(f"{name}[{s}") for s in range(5)} for name in ("into", "bias", "onward")}
        w["lateral"], start = {(3, 1): part("lateral")}, time.perf_counter()
        outputs = cascade(w, *map(torch.from_numpy, data), epochs)
        return 16 * epochs / (time.perf_counter() - start), outputs

    seconds, _, first, outputs = in_namcheck()
    gap = abs(np.array(outputs) - in_torch(first)[1]).max()
    return cells("cascade", network, 16, gap, seconds, [(in_namcheck()[1], in_torch(first)[0]) for _ in range(runs)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="the median is taken over this many (default: 3)")
    parser.add_argument("--batch", type=int, choices=[1, 16, 32], default=1, help="rows in an update (default: 1)")
    parser.add_argument("--only", default="", help="only specs with this in their names")
    options = parser.parse_args()
    torch.set_num_threads(1)  # more only slow it at these sizes
    header = ["Workload", "Batch", "Difference", "Compiling", "Rows a second", "PyTorch", "Ratio", "Twice as fast"]
    families = (compare(it, options.batch, options.runs) for it in FAMILIES if options.only in it.spec)
    print_table(header, families, map(compare_cascade, [options.runs] * (options.only in "cascade")))


if __name__ == "__main__":
    main()
