"""A run, as the simulator takes it: the environment's move and the machine's step in turn."""

# ruff: noqa: F821  (what is only declared here is defined when it is compiled)

from collections.abc import Callable

from . import layout as L
from .layout import M, Stop
from .numbers import bits, fadd
from .objects import claim, interned, made, push
from .state import commit, put, resolve, undo

# Generated.
fetch: Callable[[int], int]
forget_monitored: Callable[[], None]
assumed: Callable[[], int]
environment: Callable[[], None]
main: Callable[[], None]
watch_state: Callable[[], None]
watch_step: Callable[[], None]
at_boundary: Callable[[], int]
evaluate: Callable[[int, int], int]


def is_hinted(candidate: int, width: int) -> int:
    for pin in range(M[L.PINS] + 1, M[L.PINS] + 1 + M[M[L.PINS]], 3):
        for at in range(candidate, candidate + width):
            if M[pin + 2] & L.HINTED and M[pin + 1] == M[at]:
                return 1
    return 0


def choose(start: int, count: int, width: int, key: int, time: int) -> int:
    """The address of a candidate. While the environment is steered, an odometer goes through them, hinted first."""
    if not M[L.STEERED]:
        return start + bits(key, time) % count * width
    dial = M[L.QUESTIONS]
    if dial == M[L.ODOMETER]:
        M[claim(L.ODOMETER, 2)] = 0
    skipped, M[dial + 1], M[L.QUESTIONS] = M[dial], count, dial + 2
    for n in range(2 * count):
        if is_hinted(start + n % count * width, width) == (n < count):
            if skipped == 0:
                return start + n % count * width
            skipped -= 1
    raise Stop(L.UNFIT)


def begin() -> None:
    M[L.STACK], M[L.LOG], M[L.CULPRIT] = M[L.STACK + L.START], M[L.LOG + L.START], L.WELL_DEFINED


def move(pins: int) -> None:
    mark, M[L.ODOMETER] = M[L.TRAIL], M[L.ODOMETER + L.START]
    while True:
        begin()
        M[L.QUESTIONS] = M[L.ODOMETER + L.START]
        environment()
        resolve(M[L.LOG + L.START])
        commit(M[L.LOG + L.START])
        misses = 0
        for pin in range(pins + 1, pins + 1 + M[pins], 3):
            misses += M[pin + 2] & L.WANTED and fetch(M[pin]) != M[pin + 1]
        if not misses:
            return
        undo(mark)
        while M[L.ODOMETER] > M[L.ODOMETER + L.START] and M[M[L.ODOMETER] - 2] + 1 == M[M[L.ODOMETER] - 1]:
            M[L.ODOMETER] -= 2
        if M[L.ODOMETER] == M[L.ODOMETER + L.START]:
            raise Stop(L.UNFIT)
        M[M[L.ODOMETER] - 2] += 1


def swap_trails() -> None:
    for n in range(L.START, L.END + 1):
        M[L.TRAIL + n], M[L.PAST + n] = M[L.PAST + n], M[L.TRAIL + n]


def rewind() -> None:
    """To the state from which the last step was taken, once the next has begun to arrive."""
    undo(M[L.KEPT])
    swap_trails()
    undo(M[L.MOVED])
    M[L.KEPT] = M[L.TRAIL]


def arrive(pins: int, trusted: int) -> None:
    """`pins` has a cell, a value and a role for each pinned location. If `trusted`, they meet the assumptions."""
    undo(M[L.KEPT])
    if M[L.DRAWN] != M[L.TIME]:
        for entry in range(M[L.TRAIL + L.START], M[L.TRAIL], 2):
            if M[M[M[entry] + L.OWNER] + L.IS_MONITORED]:
                put(M[entry], L.UNSET)
        forget_monitored()
        swap_trails()
        M[L.TRAIL], M[L.KEPT], M[L.DRAWN] = M[L.TRAIL + L.START], M[L.TRAIL + L.START], M[L.TIME]
    M[L.PINS], M[L.STEERED] = pins, 0
    for pin in range(pins + 1, pins + 1 + M[pins], 3):
        if M[pin + 2] & L.GIVEN:
            put(M[pin], M[pin + 1])
        M[L.STEERED] |= M[pin + 2] & L.WANTED
    begin()
    patience = M[L.PATIENCE] if M[L.TIME] else 0
    while not trusted and not assumed():
        if patience == 0:
            raise Stop(L.UNASSUMED)
        undo(M[L.KEPT])
        forget_monitored()
        M[claim(L.REDRAWS, 1)], patience = M[L.TIME], patience - 1
    move(pins)
    M[L.STEERED] = 0
    watch_state()


def step() -> None:
    begin()
    main()
    resolve(M[L.LOG + L.START])
    watch_step()
    mark = M[L.TRAIL]
    commit(M[L.LOG + L.START])
    M[L.MOVED], M[L.KEPT] = mark, M[L.TRAIL]
    M[L.TIME] += 1


def run(first: int, pins: int, start: int, until: int, to_boundary: int) -> int:
    """Steps until that time, with `first` pinned at `start`. Returns whether it has come to a boundary since."""
    undo(M[L.KEPT])
    begin()
    while not (to_boundary and M[L.TIME] > start and at_boundary()):
        if M[L.TIME] >= until:
            return 0
        arrive(first if M[L.TIME] == start else pins, 0)
        step()
        M[L.STEPPED] = M[L.PINS]
    return 1


def pins_like(model: int, count: int, first: int, second: int, third: int) -> int:
    """The model's first pins, with these values."""
    begin()
    start = M[L.STACK]
    for n in range(count):
        push(M[model + 1 + 3 * n])
        push(first if n == 0 else second if n == 1 else third)
        push(M[model + 3 + 3 * n])
    return made(start)


def teach(course: int, rows: int) -> None:
    """Trains on the rows. It notes how far it has come, so that Python can go on wherever it stops."""
    model, features, targets = M[course + L.MODEL], M[course + L.FEATURES], M[course + L.TARGETS]
    lesson, vectors = M[course + L.LESSON], 2 if targets else 1
    for done in range(rows):
        row = course + L.COURSE + done * (1 + features + targets)
        x, y = interned(row + 1, features), interned(row + 1 + features, targets)
        pins, requests = pins_like(model, vectors, x, y, 0), 0
        if lesson >= 0:
            requests = evaluate(lesson, M[course + L.WITHIN_BATCH + M[row]])
            if requests == L.UNDEF:
                raise Stop(L.UNFIT)
        M[course + L.REQUESTS], M[course + L.PASSES], M[course + L.BEGAN] = requests, 0, M[L.TIME]
        for n in range(M[requests] if requests else 1):
            first = pins
            if requests:
                first = pins_like(model, vectors + 1, x, y if targets else M[requests + 1 + n], M[requests + 1 + n])
            if not run(first, pins, M[L.TIME], M[L.TIME] + M[course + L.STEPS], 1):
                return
            M[course + L.PASSES], M[course + L.BEGAN] = n + 1, M[L.TIME]
        if M[course + L.LOSS] >= 0:
            loss = evaluate(M[course + L.LOSS], M[course + L.LOSS_ARGUMENTS])
            M[course + L.TOTAL] = fadd(M[course + L.TOTAL], 0 if loss == L.UNDEF else loss)
        M[course + L.DONE], M[course + L.PASSES] = done + 1, -1
