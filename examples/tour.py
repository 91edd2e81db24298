"""A tour of namcheck in five commands. It exits with 0 only if each of them ends as expected."""

import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STOPS = [
    ("Prove the kernel's properties for backpropagation, whatever the weights and data.", "check backprop", 0),
    ("Prove them for a Boltzmann machine.", "check boltzmann", 0),
    ("Prove them for every feed-forward network at once.", "check backprop --all-networks", 0),
    ("Find a fault: tied synapses both assign their weight. Status 1 is expected.", "check faults/tied_clash", 1),
    (
        "Train on Fisher's iris data with the same rules and properties, and measure on a fifth that is held out.",
        "simulate backprop --network 'mlp(4,8,3)' --data examples/iris.csv --scale standard --shuffle --holdout 0.2 "
        "--epochs 20",
        0,
    ),
]


def main() -> int:
    surprises = 0
    for purpose, command, expected in STOPS:
        print(f"# {purpose}\n$ namcheck {command}", flush=True)
        status = subprocess.run([sys.executable, "-m", "namcheck", *shlex.split(command)], cwd=ROOT).returncode
        if status != expected:
            surprises += 1
            print(f"expected exit status {expected}, but got {status}", file=sys.stderr)
        print()
    print(f"{len(STOPS) - surprises} of {len(STOPS)} commands ended as expected.")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
