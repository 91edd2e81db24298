"""Time compiled training beside PyTorch, NumPy and dwave-samplers, and print the table of docs/performance.md.

Needs torch and dwave-samplers. The exit status is 1 if a peer does not learn what namcheck learns.
"""

import argparse
import statistics
import sys
import time
from itertools import pairwise

import numpy as np
import torch
from dwave.samplers import SimulatedAnnealingSampler
from learners import Compiled, print_table

import namcheck
from namcheck.spec import Setup

ETA, SECONDS = 0.05, 0.4
# Layers, and the least ratios to PyTorch for online training.
NETWORKS = {(2, 2, 1): 1000, (64, 32, 10): 50, (784, 128, 10): 5}
MOMENTUM = """use backprop
controlled velocity(u: Synapse): real = 0
override rule updateWeight(u: Synapse) =
  let v = 0.9 * velocity(u) + eta * deltaWeight(u) in
    velocity(u) := v
    weight(u) += v
  deltaWeight(u) := 0
"""
NEURONS, SWEEPS = 100, 200


def compiled(text, network, settings, batch):
    ours = Compiled(Setup(namcheck.loads(text), network, settings), batch)
    ours.train(*(np.zeros((2 * batch, ours.learner.curriculum.widths[part])) for part in ("features", "targets")))
    return ours


def layers_of(ours, widths):
    layers = [{"synapse": np.zeros(shape), "bias": np.zeros(shape[1])} for shape in pairwise(widths)]
    for unit, weight in ours.stored("weight").items():
        family, (layer, *place) = ours.place(unit)
        layers[layer][family][tuple(place)] = weight
    return [(layer["synapse"], layer["bias"]) for layer in layers]


def in_numpy(layers, batch):
    (first, first_bias), (second, second_bias) = [[it.copy() for it in layer] for layer in layers]

    def train(features, targets):
        nonlocal first, first_bias, second, second_bias
        total = 0.0
        for start in range(0, len(features), batch):
            x = features[start : start + batch]
            hidden = 1 / (1 + np.exp(-(x @ first + first_bias)))
            output = 1 / (1 + np.exp(-(hidden @ second + second_bias)))
            error = targets[start : start + batch] - output
            total += np.vdot(error, error) / 2
            late = ETA * error * output * (1 - output)
            early = late @ second.T * hidden * (1 - hidden)
            second += hidden.T.dot(late)
            second_bias += late.sum(0)
            first += x.T.dot(early)
            first_bias += early.sum(0)
        return total

    return train


def in_torch(layers, batch):
    model = torch.nn.Sequential()
    for weights, bias in layers:
        linear = torch.nn.Linear(*weights.shape, dtype=torch.float64)
        linear.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(bias)})
        model.extend([linear, torch.nn.Sigmoid()])
    optimiser = torch.optim.SGD(model.parameters(), lr=ETA / 2)

    def train(features, targets):
        total = 0.0
        for x, t in zip(*(torch.from_numpy(it).split(batch) for it in (features, targets)), strict=True):
            optimiser.zero_grad()
            loss = torch.nn.functional.mse_loss(model(x), t, reduction="sum")
            loss.backward()
            optimiser.step()
            total += loss.item() / 2
        return total

    return train


def rates(trainers, data, runs):
    """Rows a second for each. Round by round, so that a change in the machine's load falls on all."""

    def rate(train, rows):
        start, done = time.perf_counter(), 0
        while time.perf_counter() - start < SECONDS:
            train(*(it[:rows] for it in data))
            done += rows
        return done / (time.perf_counter() - start)

    first = min(64, len(data[0]))
    rows = [min(len(data[0]), first * (1 + int(rate(it, first) * SECONDS / first))) for it in trainers]
    rounds = [[rate(*pair) for pair in zip(trainers, rows, strict=True)] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def row(title, ours, rate, peer, peers_rate, least):
    ratio = rate / peers_rate
    figures = f"{rate:,.0f}", f"{ours.seconds:.1f} s", peer, f"{peers_rate:,.0f}", f"{ratio:,.{2 * (ratio < 100)}f}"
    return [title, *figures, f"≥ {least:,}", "yes" if ratio >= least else "**no**"]


def backprop(widths, batch, runs):
    network, draw = f"mlp({','.join(map(str, widths))})", np.random.default_rng(0)
    count = 32 * min(4096, 100_000 // widths[0])
    data = draw.normal(0, widths[0] ** -0.5, (count, widths[0])), draw.random((count, widths[-1]))
    ours = compiled("use backprop", network, {"eta": ETA}, batch)
    trainers = [ours.train, *(peer(layers_of(ours, widths), batch) for peer in (in_torch, in_numpy))]
    losses = [train(*(it[:256] for it in data)) for train in trainers]
    if not np.allclose(losses, losses[0], rtol=1e-9):
        sys.exit(f"{network}: the losses differ: {losses}")
    momentum = compiled(MOMENTUM, network, {"eta": ETA / 10}, batch)
    rate, by_torch, by_numpy, with_momentum = rates([*trainers, momentum.train], data, runs)
    title = f"`{network}`, " + ("online" if batch == 1 else f"batches of {batch}")
    yield row(title, ours, rate, "PyTorch", by_torch, NETWORKS[widths] if batch == 1 else 1.5)
    yield row(title, ours, rate, "NumPy", by_numpy, 2 if batch == 1 else 0.8)
    yield row(f"{title}, momentum", momentum, with_momentum, "no momentum", rate, 0.4)


def gibbs(scale, runs):
    """A row has two phases of sweeps, and one neuron is clamped in the first. Counting is on our clock too.

    Weights are uniform within ±scale at β = 1. The peer works only when a neuron flips, so large weights suit it.
    """
    settings = {"T": 1 / scale, "epsilon": 0, "burnIn": SWEEPS - 1, "samples": 1}
    ours = compiled("use boltzmann", f"full(1, hidden = {NEURONS - 1})", settings, 1)
    weights = {ours.place(unit)[1]: weight for unit, weight in ours.stored("weight").items()}
    couplings = {(i, j): -weight * scale for (i, j), weight in weights.items() if i < j}
    sampler, updates = SimulatedAnnealingSampler(), SWEEPS * (2 * NEURONS - 1)

    def peer(features, _):
        schedule = np.ones(len(features) * updates // NEURONS)
        options = {"beta_schedule_type": "custom", "proposal_acceptance_criteria": "Gibbs"}
        sampler.sample_ising({}, couplings, beta_schedule=schedule, **options)

    rate, by_peer = rates([ours.train, peer], (np.ones((512, 1)), np.ones((512, 0))), runs)
    title = f"Gibbs updates, {NEURONS} neurons, weights within ±{scale}"
    yield row(title, ours, rate * updates, "dwave-samplers", by_peer * updates, 0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="the median is taken over this many (default: 5)")
    runs = parser.parse_args().runs
    header = ["Workload", "Per second", "Compiling", "Peer", "Peer, per second", "Ratio", "Target", "Met"]
    tables = [backprop(widths, batch, runs) for batch in (1, 32) for widths in NETWORKS]
    print_table(header, *tables, *(gibbs(scale, runs) for scale in (0.1, 1)))


if __name__ == "__main__":
    main()
