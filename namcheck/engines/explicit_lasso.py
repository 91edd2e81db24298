"""A shortest run that waits for ever, in a graph that is known to have one."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator

from ..native.general.graph import Edge, Graph

_EFFORT = 1_000_000  # edges that are followed in search of a shorter one

Node = tuple[int, bool]  # a state, and whether the run waits as it comes there
Ways = dict[Node, tuple[int, Node | None, int]]  # to each node: the steps, and the last one's origin and label


def lasso(graph: Graph, progress: int) -> tuple[list[int], bool]:
    """Its labels, and whether none in the graph is shorter."""
    import networkx

    edges: dict[int, list[Edge]] = defaultdict(list)
    for edge in graph.silent_edges(progress):
        edges[edge.source].append(edge)
    plain = networkx.DiGraph({state: [edge.target for edge in its] for state, its in edges.items()})
    component = {state: n for n, its in enumerate(networkx.strongly_connected_components(plain)) for state in its}
    inner = {state: [it for it in its if component[it.target] == component[state]] for state, its in edges.items()}
    depths, stems = graph.depths(), Ways()
    for _ in _walk(edges, {(state, False): depths[state] for state in edges}, stems, math.inf):
        pass
    best, effort = list[int](), 0
    for state in sorted((state for state in inner if inner[state] and (state, True) in stems), key=depths.__getitem__):
        if best and (depths[state] + 2 >= len(best) or effort > _EFFORT):
            return best, depths[state] + 2 >= len(best)
        loops, starts = Ways(), {(state, waits): stems[state, waits][0] for waits in (False, True)}
        for steps, origin, edge in _walk(inner, starts, loops, len(best) - 1 if best else math.inf):
            effort += 1
            if edge.target == state and (origin[1] or edge.triggered):
                start, loop = _labels(loops, origin)
                (root, _), stem = _labels(stems, start)
                best = [*graph.path(root), *stem, *loop, edge.label]
                assert len(best) == steps + 1
                break
    return best, True


def _walk(
    edges: dict[int, list[Edge]], starts: dict[Node, int], ways: Ways, limit: float
) -> Iterator[tuple[int, Node, Edge]]:
    """Each step of the shortest ways from the starts, by their length, as long as that is below the limit."""
    ways |= {node: (steps, None, 0) for node, steps in starts.items()}
    queue = sorted((steps, node) for node, steps in starts.items())
    while queue and queue[0][0] + 1 < limit:
        steps, node = heapq.heappop(queue)
        for edge in edges.get(node[0], ()) if steps == ways[node][0] else ():
            yield steps + 1, node, edge
            target = edge.target, node[1] or edge.triggered
            if target not in ways or steps + 1 < ways[target][0]:
                ways[target] = steps + 1, node, edge.label
                heapq.heappush(queue, (steps + 1, target))


def _labels(ways: Ways, node: Node) -> tuple[Node, list[int]]:
    """The start of the way to a node, and its labels."""
    labels = []
    while origin := ways[node][1]:
        labels.append(ways[node][2])
        node = origin
    return node, labels[::-1]
