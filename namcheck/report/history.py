"""The run that leads to a counterexample: step by step or, where the spec has a `boundary`, pass by pass."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..asm.instance import show_number
from ..asm.machine import Role
from ..asm.run import Run
from ..asm.types import Location, rank
from .wording import WIDTH, content, listed

MAX_ENTRIES = 14
_MAX_FIRST_VALUES = 48


def history(run: Run, last_reads: Collection[str] = ()) -> list[str]:
    """Of the inputs in a last state that no step follows, only the functions in `last_reads` matter."""
    first = sorted(run.world.first.items(), key=lambda item: (bool(item[0][1]), item[0][0], rank(item[0][1])))
    by_passes = run.instance.machine.boundary and not run.arrivals[0].time
    entries = list(_passes(run) if by_passes else _steps(run))
    if len(entries) > MAX_ENTRIES:
        entries[3 : 4 - MAX_ENTRIES] = [[f"… {len(entries) - MAX_ENTRIES + 1:,} more …"]]
    last = [text for (name, _), text in _inputs(run, len(run.steps)).items() if name in last_reads]
    return [
        *listed("at the start: ", (content(run.instance, *item) for item in first), _MAX_FIRST_VALUES),
        *(line for entry in entries for line in entry),
        *listed("then: " if run.steps else "with ", last),
    ]


def pass_starts(run: Run) -> list[int]:
    boundary = run.instance.machine.boundary
    return [n for n in range(len(run.moves)) if n == 0 or (boundary and run.holds(boundary, run.arrivals[n]))]


def is_changed(run: Run, position: int, location: Location) -> bool:
    """Compares the values as they are shown, since exact numbers cannot always be told equal."""
    type, states = (
        run.instance.machine.definitions[location[0]].type,
        (run.states[position], run.arrivals[position + 1]),
    )
    return len({run.instance.show(run.interpreter.read(location, state), type) for state in states}) > 1


def changes(run: Run, position: int) -> list[str]:
    """What a step changed. A pass writes many locations, so there only functions without arguments are shown."""
    machine, after = run.instance.machine, run.arrivals[position + 1]
    return [
        content(run.instance, at, after.values[at], ":=")
        for at in dict.fromkeys(update.location for update in run.steps[position].updates)
        if machine.definitions[at[0]].role is not Role.GHOST
        if not (machine.boundary and at[1]) and is_changed(run, position, at)
    ]


def _inputs(run: Run, position: int) -> dict[Location, str]:
    moved = {update.location: update.value for move in run.moves[position : position + 1] for update in move.updates}
    values = moved | run.world.monitored[run.arrivals[0].time + position]
    return {location: content(run.instance, location, value) for location, value in values.items()}


def _steps(run: Run) -> Iterator[list[str]]:
    for position, step in enumerate(run.steps):
        time = run.arrivals[0].time + position
        draws = list(run.world.draws[time].values())
        drawn = [f"random() = {show_number(draws[0])}"] if len(draws) == 1 else []  # several could not be told apart
        lead, given = f"step {time + 1}: ", [*_inputs(run, position).values(), *drawn]
        effects = (changes(run, position) or ["nothing changes"]) if step.after else []
        causes = listed(f"{lead}with ", given)
        if len(causes) == 1 and effects and len(line := f"{causes[0]} → {', '.join(effects)}") <= WIDTH:
            yield [line]
        elif causes or effects:
            yield causes + listed(f"{' ' * len(lead)}→ " if causes else lead, effects)


def _passes(run: Run) -> Iterator[list[str]]:
    starts = [start for start in pass_starts(run) if start < len(run.steps)]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(run.steps)], strict=False), 1):
        title = f"pass {number}, from step {start + 1}"
        given = (text for position in range(start, end) for text in _inputs(run, position).values())
        yield listed(f"{title}: ", given) or [title]
