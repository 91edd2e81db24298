"""The same workloads for namcheck and for Spin (Debian's `spin`). As a script, it runs Spin on a file."""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

Weights = list[list[int]]


def symmetric_weights(neurons: int, seed: int) -> Weights:
    draw = random.Random(seed)
    weights = [[0] * neurons for _ in range(neurons)]
    for i, j in itertools.combinations(range(neurons), 2):
        weights[i][j] = weights[j][i] = draw.randint(-3, 3)
    return weights


def hopfield_nam(weights: Weights) -> str:
    """From every initial state, any one neuron fires; the energy never rises."""
    neurons = range(len(weights))

    def field(i: int) -> str:
        return " + ".join(f"({w}) * spin({j})" for j, w in enumerate(weights[i]) if w) or "0"

    pairs = itertools.combinations(neurons, 2)
    harmony = " + ".join(f"({weights[i][j]}) * spin({i}) * spin({j})" for i, j in pairs if weights[i][j])
    return "\n".join(
        [
            f"domain Neuron = 0..{len(weights) - 1}",
            "controlled up(n: Neuron): bool = arbitrary",
            "derived spin(n: Neuron): int = if up(n) then 1 else -1",
            f"derived energy: int = -({harmony})",
            "rule main =",
            "  choose n in Neuron do",
            "    case n of",
            *(f"      {i} -> up({i}) := {field(i)} >= 0" for i in neurons),
            "transition neverRises: energy' <= energy",
            "",
        ]
    )


def hopfield_promela(weights: Weights) -> str:
    neurons = range(len(weights))

    def field(i: int) -> str:
        return " + ".join(f"({w}) * s{j}" for j, w in enumerate(weights[i]) if w) or "0"

    pairs = itertools.combinations(neurons, 2)
    harmony = " + ".join(f"({weights[i][j]}) * s{i} * s{j}" for i, j in pairs if weights[i][j])
    return "\n".join(
        [
            "short " + ", ".join(f"s{i}" for i in neurons) + "; hidden int before;",
            f"#define ENERGY (-({harmony}))",
            "active proctype net() {",
            "  atomic {",
            *(f"    if :: s{i} = 1 :: s{i} = -1 fi;" for i in neurons),
            "  }",
            "  do",
            *(
                f"  :: d_step {{ before = ENERGY; s{i} = ({field(i)} >= 0 -> 1 : -1); assert(ENERGY <= before) }}"
                for i in neurons
            ),
            "  od",
            "}",
            "",
        ]
    )


def scheduling_promela(layers: list[int]) -> str:
    """The kernel's dataflow passes over `mlp(layers)`: no clash, and every pass ends.

    Spin has no reals, so a unit sends its own number, and there are no weights or biases.
    That is less than namcheck has to show on the same network.
    """
    numbers = itertools.count(1)
    links: list[tuple[int, int]] = []
    previous = [0] * layers[0]
    for width in layers[1:]:
        layer = []
        for _ in range(width):
            synapses = [next(numbers) for _ in previous]
            junction, functional = next(numbers), next(numbers)
            links += [(unit, synapse) for unit, synapse in zip(previous, synapses, strict=True) if unit]
            links += [(synapse, junction) for synapse in synapses] + [(junction, functional)]
            layer.append(functional)
        previous = layer
    return f"""#define N {next(numbers) - 1}
#define M {len(links)}
hidden short tail[M] = {{{",".join(str(a) for a, _ in links)}}};
hidden short head[M] = {{{",".join(str(b) for _, b in links)}}};
hidden short written[M]; hidden byte blocked[N+1]; hidden short e, u, from, to;
byte mode, steps; bool any; bool scheduled[N+1], done[N+1]; short forward[M], backward[M];
inline ends() {{ from = (mode == 1 -> tail[e] : head[e]); to = (mode == 1 -> head[e] : tail[e]) }}
inline schedule() {{
  for (u : 1 .. N) {{ blocked[u] = done[u] }}
  for (e : 0 .. M-1) {{ ends(); blocked[to] = blocked[to] || !done[from] }}
  any = false;
  for (u : 1 .. N) {{ scheduled[u] = !blocked[u]; any = any || scheduled[u] }}
}}
active proctype kernel() {{
  do
  :: d_step {{ mode == 0; mode = 1; schedule(); skip }}
  :: d_step {{ mode == 0; mode = 2; schedule(); skip }}
  :: d_step {{ mode != 0 && any;
       for (e : 0 .. M-1) {{ written[e] = 0 }}
       for (e : 0 .. M-1) {{ ends();
         if :: scheduled[from] -> assert(written[e] == 0 || written[e] == from); written[e] = from;
               if :: mode == 1 -> forward[e] = from :: else -> backward[e] = from fi
            :: else fi }}
       for (u : 1 .. N) {{ done[u] = done[u] || scheduled[u] }}
       schedule(); steps++; assert(steps <= {3 * (len(layers) - 1)}) }}
  :: d_step {{ mode != 0 && !any;
       for (u : 1 .. N) {{ assert(done[u]); done[u] = false }}; mode = 0; steps = 0 }}
  od
}}
"""


def spin_seconds(promela: str) -> float:
    """Wall time from the model's text to Spin's verdict, which must be that it holds."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.pml").write_text(promela)
        start = time.perf_counter()
        for command in (
            ["spin", "-a", "model.pml"],
            ["gcc", "-O2", "-DSAFETY", "-DVECTORSZ=32768", "-w", "-o", "pan", "pan.c"],
            ["./pan", "-m100000"],
        ):
            done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    if "errors: 0" not in done.stdout or "too small" in done.stdout:
        raise RuntimeError(done.stdout)
    return seconds


def wide_csv(rows: int, features: int, targets: int) -> str:
    draw = random.Random(0)
    return "".join(",".join(f"{draw.random():.3f}" for _ in range(features + targets)) + "\n" for _ in range(rows))


if __name__ == "__main__":
    spin_seconds(Path(sys.argv[1]).read_text())
