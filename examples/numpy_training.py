"""Trains a 2-2-1 network on exclusive or with NumPy, and writes a log for `namcheck replay`.

Usage: python numpy_training.py LOG [--transposed]. With --transposed, one gradient is the wrong way round.
"""

import sys

import numpy as np

from namcheck.testing import Recorder

EXAMPLES = [([0, 0], [0]), ([0, 1], [1]), ([1, 0], [1]), ([1, 1], [0])]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def train(log, transposed=False, epochs=50, eta=0.5):
    draw = np.random.default_rng(0)
    w0, w1 = draw.uniform(-1, 1, (2, 2)), draw.uniform(-1, 1, (2, 1))  # [inputs, outputs]
    b0, b1 = np.zeros(2), np.zeros(1)
    weights = {"synapse": [w0, w1], "bias": [b0, b1]}
    log.start(eta=eta, weight=weights)
    for x, t in EXAMPLES * epochs:
        h = sigmoid(x @ w0 + b0)
        y = sigmoid(h @ w1 + b1)
        d1 = (t - y) * y * (1 - y)
        d0 = (w1 @ d1) * h * (1 - h)
        w0 += eta * (np.outer(d0, x) if transposed else np.outer(x, d0))
        w1 += eta * np.outer(h, d1)
        b0 += eta * d0
        b1 += eta * d1
        log.record(pattern=x, target=t, prediction=y, weight=weights)


if __name__ == "__main__":
    with Recorder(sys.argv[1], spec="backprop", network="mlp(2, 2, 1)") as log:
        train(log, transposed="--transposed" in sys.argv)
