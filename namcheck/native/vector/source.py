"""A program as the text of one numba kernel. It holds only numbers and names of our own, and no text from a spec."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...asm import seeds
from .batches import Product, side_by_side
from .nests import Nest, Strided, nests
from .program import Edge, Program, Row
from .values import Array

_SPELT_OUT = 200  # nests in a kernel; of more, those that are alike share their code, and a table has their numbers
_ALIKE = 40  # nor are more than so many of one form spelt out, such as the rows of a triangle
_ON_STACK = 16_384  # temporaries
_LEAST_ROWS, _MOST_ROWS = 3, 32  # side by side

_KERNEL = """# {version}
from math import inf

import numba

from namcheck.native.vector.batches import Matrix, Product
from namcheck.native.vector.loops import space, take_edge, take_rows

temporaries = space({stacked})
take = take_edge({bodies!r}, {templates!r})
take_together = take_rows({batches!r}, {stride})


@numba.njit(cache=True, nogil=True)
def run(heap, spare, table, routes, edges, features, targets, order, kinds, predictions, pattern, time):
    temps, row = temporaries(spare), 0
    while row < len(order):{together}
        source, kind, ok = numba.uint64(order[row]), kinds[row], True
        for j in range({features}):
            temps[j] = features[source, j]
        for j in range({targets}):
            temps[{features} + j] = targets[source, j]
        for place in range(routes[pattern, kind, 0], routes[pattern, kind, 1]):
            ok &= take(heap, temps, table, edges[place, 0], time)
            time += edges[place, 1]
        if not ok:
            return row, pattern, time
        pattern = routes[pattern, kind, 2]
        for j in range(predictions.shape[1]):
            predictions[row, j] = heap[{prediction} + j]
        row += 1
    return len(order), pattern, time
"""
_TOGETHER = """
        place, count = routes[pattern, {within}, 0], 0
        if routes[pattern, {within}, 1] == place + 1 and edges[place, 2] >= 0:
            while count < min({most}, len(order) - row) and kinds[row + count] == {within}:
                count += 1
        if count >= {least}:
            for n in range(count):
                source, start = numba.uint64(order[row + n]), numba.uint64(n * {stride})
                for j in range(numba.uint64({features})):
                    spare[start + j] = features[source, j]
                for j in range(numba.uint64({targets})):
                    spare[start + numba.uint64({features}) + j] = targets[source, j]
            if not take_together(heap, spare, table, edges[place, 2], time, count):
                return row, pattern, time
            row, time = row + count, time + count * edges[place, 1]
            continue"""


class Source:
    """`numbers` has each edge's number in the kernel, and `table` the addresses and the nests that it reads.

    `together` numbers those of the `batched` edges whose rows run side by side.
    """

    def __init__(self, program: Program, edges: Sequence[Edge], batched: Sequence[Edge], features: int) -> None:
        self._table: list[Array] = [np.zeros(1, int)]
        self._size = 1
        found = {edge: tuple(self._template(nest) for it in edge.statements for nest in nests(it)) for edge in edges}
        numbers = {body: number for number, body in enumerate(dict.fromkeys(found.values()))}
        self.numbers = {edge: numbers[body] for edge, body in found.items()}
        uses = Counter(_signature(template) for body in numbers for template in body)
        is_brief = uses.total() <= _SPELT_OUT and max(uses.values(), default=0) <= _ALIKE
        bodies, templates = (list(numbers), []) if is_brief else self._tabled(list(numbers))
        temporaries = max(edge.tape.temporaries for edge in edges) + 1
        stride = (temporaries // 8 + 1 | 1) * 8  # an odd number of cache lines, lest the rows compete for a place
        parts = {edge: parts for edge in batched if (parts := side_by_side(edge, program.heap.size, stride))}
        batches = [(edge.steps, [self._part(it) for it in its]) for edge, its in parts.items()]
        self.together = {edge: number for number, edge in enumerate(parts)}
        self.table = np.concatenate(self._table).astype(np.int32)
        self.temporaries = _MOST_ROWS * stride if parts else temporaries
        row = {"features": features, "targets": program.inputs - features, "stride": stride}
        together = _TOGETHER.format(within=int(Row.WITHIN_BATCH), least=_LEAST_ROWS, most=_MOST_ROWS, **row)
        emitters = (
            *map(Path(__file__).with_name, ("loops.py", "products.py", "exponentials.py")),
            Path(seeds.__file__),
        )
        self.text = _KERNEL.format(
            version=hashlib.sha256(b"".join(map(Path.read_bytes, emitters))).hexdigest(),
            stacked=temporaries * (temporaries <= _ON_STACK),
            bodies=bodies,
            templates=templates,
            batches=batches,
            together=together if parts else "",
            prediction=program.prediction[:1].sum(),
            **row,
        )

    def _part(self, part: Product | list[Nest]) -> Any:
        return part if isinstance(part, Product) else tuple(map(self._template, part))

    def _listed(self, numbers: Array) -> int:
        self._table.append(np.ravel(numbers).astype(int))
        self._size += len(self._table[-1])
        return self._size - len(self._table[-1])

    def _template(self, nest: Nest) -> Any:
        operands = (
            (0, *it) if isinstance(it, Strided) else (1, self._listed(it), nest.shape[1], 1) for it in nest.operands
        )
        return nest.statement.kind, nest.statement.forms, sum(operands, nest.shape)

    def _tabled(self, bodies: list[Any]) -> tuple[list[Any], list[Any]]:
        alike: dict[Hashable, list[Any]] = defaultdict(list)
        for template in (template for body in bodies for template in body):
            alike[_signature(template)].append(template)
        numbers, templates = {signature: number for number, signature in enumerate(alike)}, []
        for uses in alike.values():
            (kind, forms, _), columns = uses[0], zip(*(parameters for _, _, parameters in uses), strict=True)
            templates.append((kind, forms, tuple(them[0] if len(set(them)) == 1 else None for them in columns)))
        width, spans = 1 + max(len(parameters) for _, _, parameters in templates), []
        for body in bodies:
            start = self._listed([([numbers[_signature(it)], *it[2]] + [0] * width)[:width] for it in body])
            spans.append((start, start + len(body) * width, width))
        return spans, templates


def _signature(template: Any) -> Hashable:
    """What the code must know to be quick: which operands are listed, and which stay put or move one by one."""
    kind, forms, parameters = template
    return (
        kind,
        forms,
        parameters[1] == 1,
        parameters[2::4],
        tuple(it if it in (0, 1) else None for it in parameters[5::4]),
    )
