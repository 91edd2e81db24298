"""What the benchmarks of training share."""

import os
import tempfile
import time

import numpy as np

from namcheck.asm.arithmetic import FLOATS
from namcheck.simulation.choice import learner_for


class Compiled:
    """A learner that watches all properties. `seconds` is how long it took to compile and to learn its first rows."""

    def __init__(self, setup, batch=1, watched=()):
        self.began, self.instance, self.batch, self.seconds = time.perf_counter(), setup.instance, batch, None
        self.learner = learner_for(self.instance, FLOATS, 0, "compiled", 1, None, lambda _: None)
        self._watched = list(setup.watched(watched).values())

    def train(self, features, targets):
        loss = self.learner.train(features, targets, np.arange(len(features)), self.batch, 1)
        self.seconds = self.seconds or time.perf_counter() - self.began
        return loss

    def watched(self):
        return self.learner.values(self._watched)

    def stored(self, name):
        """The values of a function of units."""
        return {unit: value for (unit,), value in sorted(self.learner.snapshot().values[name].items())}

    def place(self, synapse):
        """The name of its family, and its indices in that."""
        kind = self.instance.machine.definitions["weight"].parameters[0].type
        family, _, indices = self.instance.show(synapse, kind).rstrip("]").partition("[")
        return family, tuple(map(int, indices.split(",")))


def print_table(header, *parts):
    """Each part yields rows, which are measured from an empty cache."""
    with tempfile.TemporaryDirectory() as os.environ["NAMCHECK_CACHE"]:
        for part in ([header, ["---"] * len(header)], *parts):
            for cells in part:
                print(f"| {' | '.join(cells)} |", flush=True)
