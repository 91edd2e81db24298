"""What `replay` returns, and the words for a run that departs from its spec."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..asm.exact import Real, formula
from ..asm.machine import Role
from ..asm.run import Run
from ..asm.source import counted
from ..asm.types import REAL, Location, Value
from ..asm.verdicts import Result, Verdict
from ..report import terminal
from ..report.facts import facts
from ..report.history import changes
from ..report.page.marks import Marks
from ..report.simulations import Simulation
from ..report.view import run_view
from ..report.wording import actors, content, listed, short
from ..spec import Setup
from .agreement import shown
from .causes import CHOICE, DRAW

FITS = "fitsSpec"  # the name, among the results, of the claim that the run is one of the spec's
METHOD = "replay"


@dataclass(frozen=True)
class Departure:
    """The first value that does not fit. `step` counts the steps taken, and `source` is the line that gave `due`."""

    step: int
    location: str
    observed: str
    due: str
    source: str | None = None
    row: int | None = None
    line: int | None = None


@dataclass(frozen=True)
class Replay(Simulation):
    """`results` has what happened, and `fitsSpec`. `compared` counts the observed values that fit the spec."""

    run: str = ""
    compared: int = 0
    log_rows: int | None = None
    departure: Departure | None = None
    story: list[str] = field(default_factory=list, repr=False)

    def to_json(self) -> dict[str, Any]:
        document = {key: value for key, value in super().to_json().items() if key not in ("columns", "rows")}
        departure = self.departure and {key: it for key, it in asdict(self.departure).items() if it is not None}
        optional = {"rows": self.log_rows, "departure": departure, "story": self.story or None}
        return document | {"compared": self.compared} | {key: it for key, it in optional.items() if it is not None}

    def text(self, colour: bool = False) -> str:
        summary = []
        results = [result for result in self.results if result.verdict is not Verdict.BOUNDED]
        if len(results) < len(self.results):
            rows = "" if self.log_rows is None else f"{counted(self.log_rows, 'row')}, "
            extent = f"{rows}{counted(self.steps, 'step')}"
            fits = f"fits the spec's rules: {extent}, {counted(self.compared, 'value')} compared"
            summary.append(f"{self.run} {fits}" if self.compared else f"ran the inputs of {self.run}: {extent}")
            if all(result.verdict is Verdict.PROVED for result in results):
                summary.append(f"no violation in this run; watched: {', '.join(self.watched)}")
        return terminal.joined(
            [
                terminal.heading(self.spec, self.scope),
                self.story,
                terminal.verdicts([result for result in results if not result.explanation], colour),
                *terminal.explanations(results, colour),
                summary + terminal.notes([], self.warnings),
            ]
        )


@dataclass(frozen=True)
class Mismatch:
    location: Location
    observed: Value
    due: Value

    def account(self, run: Run, others: Sequence[Mismatch], noun: str) -> tuple[Departure, list[str]]:
        """`run` holds the latest steps, which are searched for the update that gave the value due."""
        instance, function = run.instance, run.instance.machine.definitions[self.location[0]]
        name = instance.show_location(self.location)
        observed, due = shown(instance, self.observed, function.type), instance.show(self.due, function.type)
        if function.type == REAL and self.due is not None and observed == due:  # they part beyond the digits shown
            observed, due = (formula(it) if isinstance(it, Real) else str(it) for it in (self.observed, self.due))
        lines = [f"{name} is {short(observed)} in the {noun}, but the spec gives {short(due)}{self._gap()}"]
        source, origin = self._origin(run)
        lines += origin + listed("  these differ too: ", (instance.show_location(it.location) for it in others), 6)
        return Departure(run.arrivals[-1].time, name, observed, due, source), lines

    def _gap(self) -> str:
        if not isinstance(self.observed, float) or not isinstance(self.due, float) or not math.isfinite(self.observed):
            return ""
        return f" (they are {abs(self.observed - self.due):.3g} apart)"

    def _origin(self, run: Run) -> tuple[str, list[str]]:
        function, first = run.instance.machine.definitions[self.location[0]], run.arrivals[0].time
        for position in reversed(range(len(run.moves))):
            for step in (*run.steps[position : position + 1], run.moves[position]):
                if step.after and (update := next((it for it in step.updates if it.location == self.location), None)):
                    span, by = update.rule.span, actors(run.instance, update.frame.actors)
                    by = "the environment" if step is run.moves[position] else by
                    when = f"written in step {first + position + 1}{by and f' by {by}'}"
                    found = facts(run.interpreter, [update.rule.value], update.frame)
                    lines = [f"  {when}   {span.place}   {short(span.text)}"]
                    return span.place, lines + listed("    where ", (fact.text for fact in found))
        why = f"no rule has written it{f' since step {first}' if first else ''}; it is declared"
        why = "it is defined" if function.role is Role.DERIVED else "it is declared" if not run.steps else why
        return function.span.place, [f"  {why} at {function.span.place}"]


def departure_view(run: Run, mismatches: Sequence[Mismatch]) -> dict[str, Any]:
    """The page marks the values that differ, and draws that part of a large network."""
    return run_view(run, None, Marks([it.location for it in mismatches], [], []))


def replay_scope(setup: Setup, numbers: str, filled: list[str], seed: int) -> dict[str, Any]:
    scope = setup.scope(numbers) | {"free": filled} | ({"seed": seed} if filled else {})
    if setup.instance.network.startswith("network "):  # a whole declaration
        scope["network"] = f"the network `{setup.network}`"
    return scope


def open_departure(problem: str, causes: Sequence[str]) -> Result:
    """A difference that may be due to what was not given, and so is no fault yet."""
    advice = "give inputs in each row or state, and first values at the start or with --set"
    reason = f"{problem}; that may be due to what was not given: {', '.join(causes)}"
    return Result(FITS, Verdict.UNKNOWN, METHOD, reason=reason + f"; {advice}" * bool(set(causes) - {DRAW, CHOICE}))


def story(run: Run) -> list[str]:
    """Every step, with what it took in and all that it changed."""
    instance, lines = run.instance, []
    lines += listed("at the start: ", (content(instance, *item) for item in run.world.first.items()), 48)
    for position, (move, step) in enumerate(zip(run.moves, run.steps, strict=False)):
        given = run.world.monitored[position] | {update.location: update.value for update in move.updates}
        lead = f"step {position + 1}: "
        effects = changes(run, position) + _unit_changes(run, position) if step.after else ["is not taken"]
        causes = listed(f"{lead}with ", (content(instance, *item) for item in given.items()))
        lines += causes + listed(f"{' ' * len(lead)}→ " if causes else lead, effects or ["nothing changes"], 48)
    return lines


def _unit_changes(run: Run, position: int) -> list[str]:
    """Those that `changes` leaves out for a spec that works in passes."""
    definitions, after = run.instance.machine.definitions, run.arrivals[position + 1]
    written = (update.location for update in run.steps[position].updates if run.instance.machine.boundary)
    return [
        content(run.instance, at, after.values[at], ":=")
        for at in written
        if at[1] and definitions[at[0]].role is not Role.GHOST
    ]
