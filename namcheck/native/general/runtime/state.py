"""Locations and update sets. Updates wait in the log, and each change of a cell goes on the trail, to be undone."""

# ruff: noqa: F821  (what is only declared here is defined when it is compiled)

from collections.abc import Callable

from . import layout as L
from .layout import M, Stop
from .numbers import finite, fitting
from .objects import claim

fadd: Callable[[int, int], int]
fetch: Callable[[int], int]  # generated: the value in a cell


def require(holds: int) -> None:
    if not holds:
        raise Stop(L.FAULT)


def blame(property: int) -> None:
    M[L.CULPRIT] = property
    raise Stop(L.FAULT)


def new_cell(slot: int, key: int, other: int) -> int:
    cell = claim(L.CELLS, L.CELL)
    M[cell + L.VALUE], M[cell + L.FIRST], M[cell + L.MARK] = L.UNSET, L.UNSET, 0
    M[cell + L.OWNER], M[cell + L.KEY], M[cell + L.OTHER_KEY] = slot, key, other
    return cell


def lay_row(slot: int) -> None:
    M[slot + L.ROW] = M[L.CELLS]
    for n in range(M[slot + L.KEYS]):
        new_cell(slot, M[slot + L.FIRST_KEY] + n, 0)


def row_cell(slot: int, key: int) -> int:
    place = key - M[slot + L.FIRST_KEY]
    if not 0 <= place < M[slot + L.KEYS]:
        raise Stop(L.UNFIT)
    return M[slot + L.ROW] + L.CELL * place


def hashed_cell(slot: int, key: int, other: int) -> int:
    """Neighbouring keys get neighbouring buckets, as loops visit them in order."""
    block = (slot + (key >> 3)) * L.GOLDEN ^ (other >> 3) * L.FACTOR_1
    bucket = M[L.BUCKETS] + 2 * (((block ^ block >> 32) * L.FACTOR_2 >> 32) + key + 8 * other & M[L.MASK]) + 1
    cell = M[bucket]
    while cell:
        if M[cell + L.KEY] == key and M[cell + L.OTHER_KEY] == other and M[cell + L.OWNER] == slot:
            return cell
        cell = M[cell + L.NEXT]
    cell = new_cell(slot, key, other)
    M[cell + L.NEXT], M[bucket] = M[bucket], cell
    return cell


def code(kind: int, word: int) -> int:
    """What `seeds.code` gives for a value that does not stand for itself. The host works it out, once."""
    cell = hashed_cell(-1 - kind, word, 0)
    if M[cell + L.FIRST] == L.UNSET:
        M[L.ASKED] = cell
        raise Stop(L.UNCODED)
    return M[cell + L.FIRST]


def put(cell: int, value: int) -> None:
    if M[cell] != value:
        entry = claim(L.TRAIL, 2)
        M[entry], M[entry + 1], M[cell] = cell, M[cell], value
        M[M[cell + L.OWNER] + L.VERSION] += 1


def undo(mark: int) -> None:
    while M[L.TRAIL] > mark:
        M[L.TRAIL] -= 2
        cell = M[M[L.TRAIL]]
        M[cell] = M[M[L.TRAIL] + 1]
        M[M[cell + L.OWNER] + L.VERSION] += 1


def update(cell: int, value: int, mode: int) -> None:
    entry = claim(L.LOG, 3)
    M[entry], M[entry + 1], M[entry + 2] = cell, value, mode


def modes(cell: int) -> int:
    return M[cell + L.MARK] & L.MODES if M[cell + L.MARK] >= M[L.STAMP] else 0


def resolve(start: int) -> None:
    """Gives each cell that the log updates from `start` on its pending value."""
    M[L.STAMP] += L.MODES + 1
    stamp, sums = M[L.STAMP], 0
    for entry in range(start, M[L.LOG], 3):
        cell, value, mode = M[entry], M[entry + 1], M[entry + 2]
        if M[cell + L.MARK] < stamp and mode != L.ACCUMULATE:
            M[cell + L.PENDING], M[cell + L.MARK] = value, stamp | mode
            continue
        earlier = modes(cell)
        if earlier & mode == L.INCREMENT and M[L.NO_LOST_UPDATES + L.WATCHED]:
            blame(L.NO_LOST_UPDATES)
        if (
            earlier
            and (earlier | mode) & L.ASSIGN
            and ((earlier | mode) & L.ACCUMULATE or value != M[cell + L.PENDING])
        ):
            blame(L.CONSISTENT_UPDATES)
        if mode == L.ACCUMULATE:
            total = M[cell + L.PENDING] if earlier else fetch(cell)
            require(total != L.UNDEF)
            sums = 1
            value = finite(fadd(total, value)) if M[M[cell + L.OWNER] + L.IS_REAL] else fitting(total + value)
        M[cell + L.PENDING], M[cell + L.MARK] = value, stamp | earlier | mode
    for entry in range(start, M[L.LOG] if sums else start, 3):
        if M[entry + 2] == L.ACCUMULATE:
            slot, total = M[M[entry] + L.OWNER], M[M[entry] + L.PENDING]
            require(M[slot + L.LOW] <= total <= M[slot + L.HIGH])


def commit(start: int) -> None:
    for entry in range(start, M[L.LOG], 3):
        put(M[entry], M[M[entry] + L.PENDING])


def end_sequence(start: int, mark: int) -> None:
    """Puts the net effect of a `seq` in place of its lines' updates, which it undoes."""
    M[L.STAMP] += L.MODES + 1
    for entry in range(start, M[L.LOG], 3):
        M[M[entry] + L.MARK] = M[L.STAMP] | modes(M[entry]) | M[entry + 2]
    kept = start
    for entry in range(start, M[L.LOG], 3):
        cell, value, mode = M[entry], M[entry + 1], modes(M[entry])
        if mode & L.ASSIGN:
            value, mode, M[cell + L.MARK] = M[cell], mode & L.INCREMENT, 0
        if mode:
            M[kept], M[kept + 1], M[kept + 2] = cell, value, mode
            kept += 3
    M[L.LOG] = kept
    undo(mark)
