"""Writing a tape's results to their homes, in place, so that nothing reads a value that has been overwritten."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from .patterns import Store
from .tape import SET, Statement, Tape
from .values import HOME, Expr, spread


def emit_stores(tape: Tape, stores: list[Store]) -> None:
    """Stores at the same keys share a loop, which reads all that it needs before it writes."""
    groups: dict[bytes, list[Store]] = defaultdict(list)
    for store in stores:
        groups[store.keys.tobytes()].append(store._replace(value=tape.lifted(store.value)))
    pending = list(groups.values())
    writers, lanes = np.full(tape.heap.size, -1, np.int32), np.zeros(tape.heap.size, np.int32)
    for number, group in enumerate(pending):
        for keys, home, _ in group:
            addresses = spread(home.arguments[0], 1)
            writers[addresses], lanes[addresses] = number, np.arange(len(keys))
    reads: dict[int, set[int]] = {}  # for each loop, the others that overwrite what it reads
    for number, group in enumerate(pending):
        statement, reads[number] = _statement(group), set()
        for space, column in list(zip(statement.spaces, statement.columns, strict=True))[len(group) :]:
            if space == HOME:
                column = spread(column, statement.lanes)
                reads[number].update((np.flatnonzero(np.bincount(writers[column] + 1)[1:])).tolist())
                if ((writers[column] == number) & (lanes[column] != np.arange(statement.lanes))).any():
                    pending[number] = _set_aside(tape, pending[number])
        reads[number] = set() if pending[number] is not group else reads[number] - {number}
    while reads:
        if (ready := next((it for it in reads if not any(it in others for others in reads.values())), None)) is None:
            ready = next(it for it in reads if reads[it] & reads.keys())
            pending[ready], reads[ready] = _set_aside(tape, pending[ready]), set()
        else:
            tape.statements.append(_statement(pending[ready]))
            del reads[ready]


def _statement(group: list[Store]) -> Statement:
    return Statement.of(SET, len(group[0].keys), [it.home for it in group], [it.value for it in group])


def _set_aside(tape: Tape, group: list[Store]) -> list[Store]:
    def copy(value: Expr) -> Expr:
        tape.emit(SET, value.lanes, temporary := tape.allocate(value.lanes, SET), value)
        return temporary

    return [store._replace(value=copy(store.value)) for store in group]
