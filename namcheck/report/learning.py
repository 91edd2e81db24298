"""Violations of energies, gradients and distributions, each with the value found and the value due."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..asm.balance import Imbalance
from ..asm.evaluator import Frame
from ..asm.instance import Instance, show_number
from ..asm.machine import Energy, Gradient, Property
from ..asm.run import Run
from ..asm.slopes import WrongChange
from ..asm.source import counted
from ..asm.types import Location, Value
from .history import is_changed
from .wording import content, listed, quoted

_MAX_ROWS = 16


def rise(run: Run, energy: Energy) -> list[str]:
    old, new = (run.interpreter.value(energy.amount, Frame(state)) for state in (run.states[-1], run.arrivals[-1]))
    reads, last = run.instance.footprints.of(energy.amount).reads, len(run.steps) - 1
    changed = [
        it.location for it in run.steps[-1].updates if it.location[0] in reads and is_changed(run, last, it.location)
    ]
    before, after = (
        [content(run.instance, at, run.interpreter.read(at, state), sign) for at in changed]
        for state, sign in ((run.states[-1], "="), (run.arrivals[-1], ":="))
    )
    headline = (
        f"{quoted(energy.amount.span)} rises from {' to '.join(reversed(told_apart(new, old)))}   {energy.span.place}"
    )
    return [headline, *listed("  from ", before), *listed("  by   ", after)]


def wrong_change(run: Run, gradient: Property, it: WrongChange) -> list[str]:
    assert isinstance(gradient, Gradient)
    weight, (found, due) = run.instance.show_location(it.locations[0]), told_apart(it.found, it.due)
    states = ", ".join(str(position + 1) for position in it.counted)
    batch = f"the batch from step {it.start + 1} to step {len(run.steps)}"
    counts = f"counts it in step{'s' * (len(it.counted) > 1)} {states}" if it.counted else "never counts it"
    others = [f"  {counted(len(it.locations) - 1, 'other weight')} changed wrongly too"] * (len(it.locations) > 1)
    return [
        f"{weight} changes by {found}, where {due} is due   {gradient.span.place}",
        f"  the slope of {quoted(gradient.loss.span)} by that weight is {show_number(it.slope)}; {batch} {counts}",
        *others,
    ]


def told_apart(a: Value, b: Value) -> tuple[str, str]:
    """With enough digits to differ."""
    if show_number(a) != show_number(b):
        return show_number(a), show_number(b)
    gap = a - b
    return f"{show_number(b)} {'+' if gap > 0 else '-'} {show_number(abs(gap))}", show_number(b)


def imbalance(run: Run, distribution: Property, it: Imbalance) -> list[str]:
    instance = run.instance
    start = [content(instance, *pair) for pair in (*zip(it.locations, it.start, strict=True), *it.given.items())]
    shown = sorted(it.found, key=lambda x: -abs(float(it.found[x] - it.due.get(x, 0))))[:_MAX_ROWS]
    rows = [
        (x, [chance(it.branches.get(x, 0)), *told_apart_chances(it.found[x], it.due.get(x, 0))])
        for x in it.found
        if x in shown
    ]
    return [
        f"the step does not keep the distribution   {distribution.span.place}",
        *listed("  from ", start),
        *(f"  {line}" for line in chances(instance, it.locations, ["branch", "found", "due"], rows)),
        "  `branch` is the chance from that state; `found` is the chance after the step if `due` held before it",
    ]


def chance(number: Value) -> str:
    is_simple = isinstance(number, Fraction) and number.denominator < 10**12
    return str(number) if is_simple else show_number(number)


def told_apart_chances(a: Value, b: Value) -> tuple[str, str]:
    is_close = chance(a) == chance(b) and float(a - b) != 0
    return told_apart(a, b) if is_close else (chance(a), chance(b))


def chances(
    instance: Instance,
    locations: Sequence[Location],
    titles: list[str],
    rows: Iterable[tuple[Sequence[Value], list[str]]],
) -> list[str]:
    """A table with a row for each configuration."""
    types = [instance.machine.definitions[name].type for name, _ in locations]
    cells = [[*map(instance.show_location, locations), *titles]]
    cells += [[*map(instance.show, configuration, types), *figures] for configuration, figures in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in cells]
