"""Specs, networks, data and logs of any size, whose right results are known from how they are made."""

import itertools
import json
import random
from collections.abc import Iterable, Iterator

import networkx as nx

FOLLOWER = """static rate: real = 0.25
monitored x: real ~ uniform(-1, 1)
assume -1 <= x <= 1
controlled w: real = 0
rule main = w += rate * (x - w)
invariant within: -1 <= w <= 1
"""
SPIKING = """monitored spike: bool
controlled v: real = 0
controlled fired: bool = false
rule main =
  let charge = v / 2 + (if spike then 0.75 else 0) in
    fired := charge >= 1
    v := if charge >= 1 then 0 else charge
transition rests: fired implies not fired'
"""


def lines(*parts: str | Iterable[str]) -> str:
    return "".join(f"{line}\n" for part in parts for line in ([part] if isinstance(part, str) else part))


def table(rows: Iterable[Iterable[object]]) -> str:
    return lines(",".join(map(str, row)) for row in rows)


def layers(family: str, depth: int, width: int = 4) -> str:
    return f"{family}({','.join([str(width)] * depth)})"


def leaky_cells(count: int, rule: str = "v{i} := 0.75 * v{i} + 0.25 * {source}", bound: str = "1") -> str:
    """Each cell follows the input or an earlier cell, and has a property of its own."""
    draw, cells = random.Random(1), range(count)
    sources = [f"v{draw.randrange(i)}" if i else "x" for i in cells]
    return lines(
        "monitored x: real ~ uniform(-1, 1)\nassume -1 <= x <= 1",
        (f"controlled v{i}: real = 0" for i in cells),
        "rule main =",
        ("  " + rule.format(i=i, source=sources[i]) for i in cells),
        (f"invariant within{i}: -{bound} <= v{i} <= {bound}" for i in cells),
    )


def timers(count: int) -> str:
    """Each counts its own ticks. Every other one has a false property, which fails within nine steps."""
    return lines(
        f"monitored tick(i: 0..{count - 1}): bool",
        (f"controlled t{i}: int = 0" for i in range(count)),
        "rule main =",
        (f"  if tick({i}) then t{i} := (t{i} + 1) % 10" for i in range(count)),
        (f"invariant below{i}: t{i} < {1 + i % 9 if i % 2 else 10}" for i in range(count)),
    )


def delay_line(length: int) -> str:
    return f"""domain Tap = 0..{length - 1}
monitored x: real ~ uniform(-1, 1)
assume -1 <= x <= 1
controlled held(i: Tap): real = 0
rule main = forall i in Tap do held(i) := if i == 0 then x else (held(i) + held(i - 1)) / 2
invariant within: all(-1 <= held(i) <= 1 for i in Tap)
"""


def charging(steps: int) -> str:
    """The shortest counterexample has so many steps."""
    return f"""monitored spike: bool
controlled charge: int = 0
rule main = charge += if spike then 2 else 1
invariant low: charge < {2 * steps}
"""


def token_ring(neurons: int) -> str:
    """Neighbours swap their states, so that all 2^n states are met and the number that are on is kept."""
    return f"""domain Neuron = 0..{neurons - 1}
controlled up(n: Neuron): bool = arbitrary
rule main =
  choose n in Neuron do
    up(n) := up((n + 1) % {neurons})
    up((n + 1) % {neurons}) := up(n)
derived active: int = sum(if up(n) then 1 else 0 for n in Neuron)
transition kept: active' == active
"""


def tanh_chain(depth: int) -> str:
    """Two units a layer. The weights into a unit add up to 0.9 in size, so no value passes that."""
    draw = random.Random(2)

    def unit(layer: int) -> str:
        share = draw.randint(1, 8)
        return f"tanh(0.{share} * a{layer - 1} - 0.{9 - share} * b{layer - 1})"

    return lines(
        "monitored a0: real\nmonitored b0: real\nassume -1 <= a0 <= 1 and -1 <= b0 <= 1",
        (f"derived {name}{layer}: real = {unit(layer)}" for layer in range(1, depth + 1) for name in "ab"),
        f"controlled y: real = 0\nrule main = y := a{depth} + b{depth}\ninvariant small: y < 1.5",
    )


def ising_ring(spins: int) -> str:
    return f"""domain Site = 0..{spins - 1}
static T: real = 1 / log(2)
controlled up(i: Site): bool = arbitrary
derived s(i: Site): int = if up(i) then 1 else -1
rule main =
  choose i in Site do
    up(i) := random() < sigmoid(2 * (s((i + 1) % {spins}) + s((i + {spins - 1}) % {spins})) / T)
distribution ising:
  over up(i)
  proportional to exp(sum(s(i) * s((i + 1) % {spins}) for i in Site) / T)
"""


def sparse_graph(neurons: int, weights: bool = False) -> nx.DiGraph:
    """Four inputs and one output. Each neuron reads one to five of the last fifty, and has any activation."""
    draw, graph = random.Random(3), nx.DiGraph()
    graph.add_nodes_from(range(4))
    for neuron in range(4, neurons):
        graph.add_node(neuron, activation=draw.choice(["tanh", "sigmoid", "relu"]))
        sources = range(max(0, neuron - 50), neuron)
        graph.add_edges_from((it, neuron) for it in draw.sample(sources, min(len(sources), draw.randint(1, 5))))
    graph.add_edges_from([(it, neurons) for it in graph if not graph.out_degree(it)])
    for edge in graph.edges if weights else ():
        graph.edges[edge]["weight"] = draw.randint(-50, 50) / 128
    return graph


def hubs(neurons: int) -> nx.Graph:
    """A few neurons have many links, and most have two."""
    return nx.barabasi_albert_graph(neurons, 2, seed=4)


def graphml(graph: nx.Graph) -> str:
    return lines(nx.generate_graphml(graph))


def relu_network(depth: int, width: int = 8) -> bytes:
    """ONNX. Each layer is close to the identity, so that the largest input stays the largest if it leads by far."""
    import numpy as np
    from onnx import TensorProto, helper, numpy_helper

    draw, nodes, weights = np.random.default_rng(5), [], []
    for layer in range(depth):
        matrix = np.eye(width) + draw.uniform(-1, 1, (width, width)) / (20 * depth * width)
        weights.append(numpy_helper.from_array(matrix.astype(np.float32), f"w{layer}"))
        nodes.append(helper.make_node("MatMul", [f"x{layer}", f"w{layer}"], [f"z{layer}"]))
        nodes.append(helper.make_node("Relu", [f"z{layer}"], [f"x{layer + 1}"]))
    ends = [[helper.make_tensor_value_info(f"x{it}", TensorProto.FLOAT, [1, width])] for it in (0, depth)]
    return helper.make_model(helper.make_graph(nodes, "deep", *ends, weights)).SerializeToString()


def boxes(count: int, width: int = 8) -> str:
    """VNN-LIB: in one of so many boxes, in all of which input 0 leads, another output reaches output 0."""
    draw = random.Random(6)

    def box() -> str:
        lows = [draw.uniform(0.7, 0.8), *(draw.uniform(-0.2, 0.2) for _ in range(width - 1))]
        return " ".join(f"(>= X_{i} {low:.3f}) (<= X_{i} {low + 0.25:.3f})" for i, low in enumerate(lows))

    return lines(
        (f"(declare-const {side}_{i} Real)" for side in "XY" for i in range(width)),
        f"(assert (or {' '.join(f'(and {box()})' for _ in range(count))}))",
        f"(assert (or {' '.join(f'(>= Y_{i} Y_0)' for i in range(1, width))}))",
    )


def leaders(count: int, width: int = 8, close: int = 0) -> list[list[float]]:
    """Rows whose class is their largest input. It leads by 0.6, or in each `close`th row by less than 0.2."""
    draw, rows = random.Random(7), []
    for number in range(count):
        row, leader = [round(draw.uniform(0, 0.3), 3) for _ in range(width)], number % width
        row[leader] = round(max(row) + 0.15, 3) if close and number % close == 0 else 0.9
        rows.append([*row, leader])
    return rows


def signs(count: int, features: int = 4) -> list[list[float]]:
    """Rows whose class says whether the first feature is positive."""
    draw = random.Random(8)
    rows = ([round(draw.uniform(-1, 1), 3) for _ in range(features)] for _ in range(count))
    return [[*row, int(row[0] > 0)] for row in rows]


def following(steps: int) -> list[tuple[float, float]]:
    """The input of each step of FOLLOWER, and `w` after it."""
    draw = random.Random(9)
    inputs = [draw.randint(-100, 100) / 100 for _ in range(steps)]
    return list(zip(inputs, [*itertools.accumulate(inputs, lambda w, x: w + (x - w) / 4, initial=0)][1:], strict=True))


def training_log(count: int, wrong: int | None = None) -> str:
    """JSON Lines from a loop that trains `mlp(4, 3, 1)`. The prediction in row `wrong` is off."""

    def rows() -> Iterator[dict[str, object]]:
        import numpy as np

        draw = np.random.default_rng(10)
        w0, w1, b0, b1 = draw.uniform(-1, 1, (4, 3)), draw.uniform(-1, 1, (3, 1)), np.zeros(3), np.zeros(1)
        weights = {"synapse": [w0, w1], "bias": [b0, b1]}
        about = {"spec": "backprop", "network": "mlp(4, 3, 1)"}
        yield {"#meta": {"namcheck": about}, "#start": {"eta": 0.5, "weight": weights}}
        for number, (*x, t) in enumerate(signs(count), 1):
            h = 1 / (1 + np.exp(-(x @ w0 + b0)))
            y = 1 / (1 + np.exp(-(h @ w1 + b1)))
            d1 = (t - y) * y * (1 - y)
            d0 = (w1 @ d1) * h * (1 - h)
            for weight, slope in ((w0, np.outer(x, d0)), (w1, np.outer(h, d1)), (b0, d0), (b1, d1)):
                weight += slope / 2
            yield {"pattern": x, "target": [t], "prediction": y + 0.01 * (number == wrong), "weight": weights}

    return lines(json.dumps(row, default=lambda array: array.tolist()) for row in rows())
