"""What the page shows of a run, as plain data of bounded size.

A view follows a fixed list of `locations` through `frames`: the start, each step with the inputs that it was given, and
perhaps inputs that no step follows. Every write of those locations is there, so the page can work out any state. Where
a run is too large, whole locations and early steps are left out and counted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any

from ..asm.evaluator import State
from ..asm.instance import show_number
from ..asm.interpreter import Step, Update
from ..asm.machine import DYNAMIC, Property, Role
from ..asm.run import Evidence, Lasso, Reached, Run
from ..asm.syntax import Mode, is_constant
from ..asm.types import Kind, Location, rank
from .history import pass_starts
from .page.excerpts import Excerpts
from .page.marks import Marks, acting_unit, marks_of
from .page.network import Network, topology_role
from .page.recollection import Recollection
from .wording import actors, short

MAX_STEPS = 2_000
MAX_LOCATIONS = 600
MAX_WRITES = 10_000
_MAX_MARKED = 24
_MAX_WRITERS = 4  # of one location in one step
_MAX_DRAWS = 6
_DERIVED_FRAMES = 30  # the last ones, for which marked derived functions are worked out

Writes = dict[Location, list[Update]]


def run_view(run: Run, property: Property | None, evidence: Evidence | Marks | None) -> dict[str, Any]:
    return _Viewer(run, property, evidence).view()


@dataclass
class _Turn:
    """The environment's move and the step after it, if there is one."""

    position: int
    inputs: Writes  # a monitored value that no rule has written has no updates
    writes: Writes
    step: Step | None


class _Viewer:
    def __init__(self, run: Run, property: Property | None, evidence: Evidence | Marks | None) -> None:
        self.run, self.evidence, self.definitions = run, evidence, run.instance.machine.definitions
        self.past, self.excerpts = Recollection(run), Excerpts()
        self.marks = marks_of(run, property, evidence)
        self.marked = list(dict.fromkeys(self.marks.locations))[:_MAX_MARKED]
        self.turns = self._turns()
        self.suspects = [*self.marks.actors, *(unit for at in self.marked for unit in self._units(at))]
        latest = next(filter(None, map(self._firing, reversed(self.turns))), [])
        self.network = Network(self.past, self._states(), self.suspects or latest[:1])
        self.locations, self.hidden = self._followed()
        self._drop_early_turns()
        self.network.states = self._states()

    def view(self) -> dict[str, Any]:
        run, states = self.run, self._states()
        first = self.turns[0].position if self.turns else 0
        frames = [{"step": states[0].time, "kind": "start"}, *map(self._frame, self.turns)]
        has_passes = run.instance.machine.boundary and not run.arrivals[0].time
        starts = [start for start in pass_starts(run) if start < len(run.steps)] if has_passes else []
        return {
            "frames": frames,
            "locations": [self._location(at, states) for at in self.locations],
            "network": self.network.data() if run.instance.unit_count else None,
            "earlierPasses": max(0, sum(start <= first for start in starts) - 1),
            "passes": [1, *(start - first + 1 for start in starts if start > first)] if starts else [],
            "loop": max(0, self.evidence.start - first) if isinstance(self.evidence, Lasso) else None,
            "finding": self._finding(),
            "hiddenLocations": self.hidden,
            "excerpts": self.excerpts.data(),  # last, since the entries above add to it
        }

    def _turns(self) -> list[_Turn]:
        run, turns = self.run, []
        for position in range(max(0, len(run.steps) - MAX_STEPS), len(run.moves)):
            step = run.steps[position] if position < len(run.steps) else None
            read: Writes = {at: [] for at in run.world.monitored.get(run.arrivals[position].time, ())}
            inputs = read | self._by_location(run.moves[position].updates)
            if step or not run.moves[position].after or self._matter(inputs):
                turns.append(_Turn(position, inputs, self._by_location(step.updates if step else []), step))
        return turns

    def _matter(self, inputs: Writes) -> bool:
        """Whether the evidence rests on these inputs."""
        derived = (name for name, _ in self.marked if self.definitions[name].role is Role.DERIVED)
        read = {it for name in derived for it in self.run.instance.footprints.of_definition(name).reads}
        return any(at in self.marked or at[0] in read for at in inputs)

    def _by_location(self, updates: Iterable[Update]) -> Writes:
        ghosts = {name for name, function in self.definitions.items() if function.role is Role.GHOST}
        marked, writes = set(self.marked), defaultdict(list)
        for update in updates:
            if update.location[0] not in ghosts or update.location in marked:
                writes[update.location].append(update)
        return writes

    def _states(self) -> list[State]:
        """The state in each frame."""
        return [self.run.arrivals[self.turns[0].position if self.turns else 0], *map(self._outcome, self.turns)]

    def _given(self, turn: _Turn) -> State:
        return self.run.moves[turn.position].after or self.run.arrivals[turn.position]

    def _outcome(self, turn: _Turn) -> State:
        return (turn.step and turn.step.after) or self._given(turn)

    def _units(self, location: Location) -> list[int]:
        parameters = self.definitions[location[0]].parameters
        return [value for value, it in zip(location[1], parameters, strict=True) if isinstance(it.type, Kind)]

    def _firing(self, turn: _Turn) -> list[int]:
        updates = (it for at, its in turn.writes.items() for it in its if self.definitions[at[0]].role != Role.GHOST)
        units = [unit for update in updates for unit in acting_unit(update.frame.actors)]
        failed = turn.step and turn.step.ill_defined  # such a step has no updates
        return list(dict.fromkeys(acting_unit(failed.frame.actors) if failed else units))

    def _followed(self) -> tuple[dict[Location, int], int]:
        """The locations to follow, numbered in the order of the state table, and how many others the run used."""
        plain = {name for name, it in self.definitions.items() if it.role is not Role.GHOST and not topology_role(it)}
        used = dict.fromkeys(at for turn in reversed(self.turns) for at in (*turn.writes, *turn.inputs))
        used |= dict.fromkeys(at for at in self.run.interpreter.first_values if at[0] in plain)
        others = [at for at in used if at not in self.marked]
        drawn = [at for at in others if all(unit in self.network.numbers for unit in self._units(at))]
        near = {argument for _, arguments in self.marked for argument in arguments}
        chosen = nsmallest(MAX_LOCATIONS, drawn, key=lambda at: (bool(at[1]), near.isdisjoint(at[1])))
        chosen.sort(key=lambda at: (self.definitions[at[0]].role is Role.STATIC, bool(at[1]), at[0], rank(at[1])))
        return {at: number for number, at in enumerate([*self.marked, *chosen])}, len(others) - len(chosen)

    def _drop_early_turns(self) -> None:
        writes = 0
        for kept, turn in enumerate(reversed(self.turns)):
            entries = (*turn.inputs.items(), *turn.writes.items())
            writes += sum(min(len(its) or 1, _MAX_WRITERS) for at, its in entries if at in self.locations)
            if writes > MAX_WRITES:
                self.turns = self.turns[-kept:]
                return

    def _location(self, at: Location, states: list[State]) -> dict[str, Any]:
        role, body = self.definitions[at[0]].role, self.definitions[at[0]].body
        data = {
            "name": short(self.run.instance.show_location(at)),
            "function": at[0],
            "role": role.value,
            "free": role in DYNAMIC and not (body and is_constant(body)),  # like a weight, and so worth showing
            "units": [self.network.numbers.get(unit) for unit in self._units(at)],
            "arity": len(at[1]),
            "first": None if role in (Role.MONITORED, Role.DERIVED) else self.past.text(at, states[0]),
        }
        if role is Role.DERIVED:
            frames = range(len(states))[-_DERIVED_FRAMES:]
            return data | {"derived": [[frame, self.past.text(at, states[frame])] for frame in frames]}
        return data

    def _frame(self, turn: _Turn) -> dict[str, Any]:
        step, arrival, firing = turn.step, self.run.arrivals[turn.position], self._firing(turn)
        draws = list(self.run.world.draws.get(arrival.time, {}).values())
        frame = {
            "step": arrival.time + bool(step),
            "kind": "inputs" if not step else "step" if step.after else "failed",
            "inputs": self._writes(turn.inputs, self.run.moves[turn.position], arrival, self._given(turn)),
            "writes": self._writes(turn.writes, step, self._given(turn), self._outcome(turn)) if step else [],
            "hiddenWrites": sum(at not in self.locations for at in (*turn.inputs, *turn.writes)),
            "firing": self.network.numbered(firing),
            "firingCount": len(firing),
            "draws": [short(show_number(draw)) for draw in draws[:_MAX_DRAWS]],
            "drawCount": len(draws),
        }
        return {key: value for key, value in frame.items() if value or key == "step"}

    def _writes(self, writes: Writes, step: Step, before: State, after: State) -> list[dict[str, Any]]:
        rivals = {id(update) for pair in (*step.clashes, *step.lost) for update in pair}
        entries = []
        for at, updates in ((at, its) for at, its in writes.items() if at in self.locations):
            entry: dict[str, Any] = {"at": self.locations[at]}
            if step.after or not updates:  # a step that fails changes nothing
                entry["value"] = self.past.text(at, after)
                entry |= {"difference": text} if (text := self.past.difference(at, before, after)) else {}
            shown = nsmallest(_MAX_WRITERS, updates, key=lambda update: id(update) not in rivals)
            entry["by"] = [self._writer(it, with_value=len(updates) > 1 or not step.after) for it in shown]
            entries.append(entry | ({"writers": len(updates)} if len(updates) > len(shown) else {}))
        return entries

    def _writer(self, update: Update, with_value: bool) -> dict[str, Any]:
        writer: dict[str, Any] = {"excerpt": self.excerpts.number(update.rule.span)}
        if update.frame.actors:
            unit = acting_unit(update.frame.actors)
            named = [
                actor for actor in update.frame.actors if not isinstance(actor.type, Kind) or [actor.value] == unit
            ]
            writer["actors"] = short(actors(self.run.instance, named))
            writer["unit"] = next(iter(self.network.numbered(unit)), None)
        if with_value:
            value = self.past.show(update.value, update.rule.target.type)
            writer["value"] = f"adds {value}" if update.mode is Mode.ACCUMULATE else value
        return writer

    def _finding(self) -> dict[str, Any] | None:
        """It shows in the last frame. The marked locations are the first of the view's."""
        if self.evidence is None:
            return None
        return {
            "kind": "reached" if isinstance(self.evidence, Reached) else "violation",
            "locations": len(self.marked),
            "units": self.network.numbered(self.suspects),
            "excerpts": [self.excerpts.number(span) for span in dict.fromkeys(self.marks.spans) if span.source.text],
        }
