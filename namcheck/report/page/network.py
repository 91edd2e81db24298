"""The part of a network that a view draws: all of a small one, and of a large one what surrounds the violation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from typing import Any

from ...asm.evaluator import State
from ...asm.machine import DYNAMIC, Definition
from ...asm.types import INT, UNIT, Type, set_of
from .recollection import Recollection

MAX_WHOLE = 64  # units of a network that is drawn whole
_MAX_PART = 32
_MAX_CENTRES = 6
_FIRST_FAN, _LATER_FAN = 3, 2  # links that are followed from a centre, and from the units beyond
_SIGNATURES: dict[str, tuple[list[Type], Type]] = {
    **dict.fromkeys(("source", "dest"), ([UNIT], set_of(UNIT))),
    **dict.fromkeys(("inputUnits", "outputUnits", "reserve"), ([], set_of(UNIT))),
    **dict.fromkeys(("feature", "position"), ([UNIT], INT)),
    "features": ([], INT),
    "share": ([UNIT], UNIT),
}


def topology_role(function: Definition) -> str | None:
    """A product of two machines has `a.dest` and `b.dest`; a spec may also use such a name for something else."""
    name, types = function.name.rpartition(".")[2], [parameter.type for parameter in function.parameters]
    return name if _SIGNATURES.get(name) == (types, function.type) else None


class Network:
    """`states` has a state for each frame of the view. The drawing is centred on the first units of `wanted`."""

    def __init__(self, past: Recollection, states: Sequence[State], wanted: Iterable[int]) -> None:
        self.past, self.states, self.instance = past, states, past.instance
        self._functions = {
            role: [name for name, it in past.definitions.items() if topology_role(it) == role] for role in _SIGNATURES
        }
        units: Iterable[int] = range(self.instance.unit_count)
        if self.instance.unit_count > MAX_WHOLE:
            centres = list(dict.fromkeys(wanted)) or sorted(self._ever("outputUnits")) or [0]
            units = sorted(self._surroundings(centres[:_MAX_CENTRES]))
        self.numbers = {unit: number for number, unit in enumerate(units)}

    def numbered(self, units: Iterable[int]) -> list[int]:
        return [self.numbers[unit] for unit in dict.fromkeys(units) if unit in self.numbers]

    def data(self) -> dict[str, Any]:
        inputs, outputs, reserve = self._ever("inputUnits"), self._ever("outputUnits"), self._toggles("reserve")
        units = [
            self._unit(unit) | {"input": unit in inputs, "output": unit in outputs, "reserve": reserve.get(unit, [])}
            for unit in self.numbers
        ]
        return {"size": self.instance.unit_count, "units": units, "links": list(self._links())}

    def _unit(self, unit: int) -> dict[str, Any]:
        owners = {self.past.value((name, (unit,)), self.states[-1]) for name in self._functions["share"]} - {unit, None}
        return {
            "name": self.instance.show(unit, UNIT),
            "kind": next((it.name for it in self.instance.machine.kinds if unit in self.instance.extent(it)), "Unit"),
            "owner": self.instance.show(min(owners), UNIT) if owners else None,
            "hiddenSources": len(self._ever("source", unit) - self.numbers.keys()),
            "hiddenDests": len(self._ever("dest", unit) - self.numbers.keys()),
        }

    def _links(self) -> Iterator[dict[str, Any]]:
        """A rule that rewires the network may have changed only one end of a link."""
        links = {(s, unit): toggles for unit in self.numbers for s, toggles in self._toggles("source", unit).items()}
        links |= {(unit, d): toggles for unit in self.numbers for d, toggles in self._toggles("dest", unit).items()}
        for (start, end), toggles in sorted(links.items()):
            yield {"from": self.numbers[start], "to": self.numbers[end], "present": toggles}

    def _surroundings(self, centres: list[int]) -> set[int]:
        """Goes upstream and downstream along a few links of each unit, so as to be deep and not wide."""
        chosen = set(centres)
        pending = [(unit, way, _FIRST_FAN) for unit in centres for way in ("source", "dest")]
        for unit, way, fan in pending:
            neighbours = self._ever(way, unit)
            for neighbour in nsmallest(max(0, fan - len(neighbours & chosen)), neighbours - chosen):
                if len(chosen) < _MAX_PART:
                    chosen.add(neighbour)
                    pending.append((neighbour, way, _LATER_FAN))
        return chosen

    def _ever(self, role: str, *arguments: int) -> set[int]:
        return {unit for _, members in self._versions(role, arguments) for unit in members}

    def _toggles(self, role: str, *arguments: int) -> dict[int, list[int]]:
        """For each drawn unit, the frames at which it joins the set, leaves it, joins it again, and so on."""
        toggles: dict[int, list[int]] = {}
        before: set[int] = set()
        for frame, members in self._versions(role, arguments):
            now = {unit for unit in self.numbers if unit in members}
            for unit in now ^ before:
                toggles.setdefault(unit, []).append(frame)
            before = now
        return toggles

    def _versions(self, role: str, arguments: tuple[int, ...]) -> Iterator[tuple[int, frozenset[int]]]:
        """The values of a topology function, each with the frame from which it holds."""
        names = self._functions[role]
        changing = any(self.past.definitions[name].role in DYNAMIC for name in names)
        before = None
        for frame, state in enumerate(self.states if changing else self.states[:1]):
            if (now := [self.past.value((name, arguments), state) or () for name in names]) != before:
                yield frame, frozenset().union(*now)
            before = now
