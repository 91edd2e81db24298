"""Breadth-first search over packed states, which lie in the order in which they are found."""

# ruff: noqa: F821  (what is only declared here is defined when it is compiled)

from collections.abc import Callable

from . import layout as L
from .layout import M
from .numbers import mix
from .objects import claim

# Generated. The last two take a state's address and the number of an input, and call `meet` and `visit`.
width: Callable[[], int]
first_states: Callable[[int, int], None]
next_states: Callable[[int, int], None]


def bucket_of(words: int) -> int:
    """The one that has this state, or the empty one that is to."""
    digest = 0
    for n in range(width()):
        digest = mix(digest ^ M[words + n])
    while True:
        bucket = M[L.BUCKETS] + (digest & M[L.MASK])
        same = 0
        while M[bucket] and same < width() and M[M[bucket] + L.WORDS + same] == M[words + same]:
            same += 1
        if not M[bucket] or same == width():
            return bucket
        digest += 1


def visit(parent: int, label: int, waits: int) -> None:
    """The state in `SCRATCH` follows `parent`. If a progress property `waits` in that step, it is kept as an edge."""
    bucket = bucket_of(L.SCRATCH)
    state = M[bucket]
    if not state:
        state = claim(L.STATES, L.WORDS + width())
        M[bucket], M[state + L.PARENT], M[state + L.LABEL] = state, parent, label
        for n in range(width()):
            M[state + L.WORDS + n] = M[L.SCRATCH + n]
        M[L.COUNT] += 1
        if 2 * M[L.COUNT] > M[L.MASK]:
            grow()
    if waits:
        edge = claim(L.EDGES, L.EDGE)
        M[edge + L.SOURCE], M[edge + L.LABEL], M[edge + L.TARGET], M[edge + L.WAITS] = parent, label, state, waits


def grow() -> None:
    for n in range(M[L.MASK] + 1):
        M[M[L.BUCKETS] + n] = 0
    M[L.MASK] = 2 * M[L.MASK] + 1
    for state in range(M[L.STATES + L.START], M[L.STATES], L.WORDS + width()):
        M[bucket_of(state + L.WORDS)] = state


def meet(sighting: int, state: int, label: int) -> None:
    if not M[sighting]:
        M[sighting], M[sighting + 1] = state, label


def start(inputs: int) -> None:
    for number in range(inputs):
        first_states(0, number)


def expand(state: int, until: int, inputs: int) -> int:
    """Returns the first state that it has left."""
    while state < until and state < M[L.STATES]:
        for number in range(inputs):
            next_states(state, number)
        state += L.WORDS + width()
    return state


def can_wait_for_ever(silent: int, triggered: int) -> int:
    """Whether silent edges lead from a triggered one into a cycle of them. The states cannot be searched after this.

    Marks the states that wait, and then strikes out those to which no marked one leads. The buckets hold the work.
    """
    size, queue = L.WORDS + width(), M[L.BUCKETS]
    marks, first = queue + M[L.COUNT], M[L.STATES + L.START]
    for state in range(first, M[L.STATES], size):
        M[marks + (state - first) // size] = 0
        M[state + L.WORDS] = M[L.EDGES]
    end = queue
    for back in range(L.EDGE, M[L.EDGES] - M[L.EDGES + L.START] + 1, L.EDGE):
        edge = M[L.EDGES] - back
        M[M[edge + L.SOURCE] + L.WORDS] = edge
        mark = marks + (M[edge + L.TARGET] - first) // size
        if M[edge + L.WAITS] & triggered and not M[mark]:
            M[mark], M[end] = 1, M[edge + L.TARGET]
            end += 1
    waiting = spread(end, silent, 1)
    end = queue
    for at in range(queue, waiting):
        if M[marks + (M[at] - first) // size] == 1:
            M[end] = M[at]
            end += 1
    return spread(end, silent, -1) < waiting


def spread(end: int, silent: int, change: int) -> int:
    """A mark is one more than the edges that lead to its state. Those that become marked, or are left bare, queue."""
    at, marks = M[L.BUCKETS], M[L.BUCKETS] + M[L.COUNT]
    while at < end:
        edge = M[M[at] + L.WORDS]
        while edge < M[L.EDGES] and M[edge + L.SOURCE] == M[at]:
            if M[edge + L.WAITS] & silent:
                mark = marks + (M[edge + L.TARGET] - M[L.STATES + L.START]) // (L.WORDS + width())
                if M[mark] == 0 or M[mark] + change == 1:
                    M[end] = M[edge + L.TARGET]
                    end += 1
                M[mark] = (M[mark] if M[mark] else 1) + change
            edge += L.EDGE
        at += 1
    return end
