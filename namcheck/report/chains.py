"""The stationary distribution of a concrete machine, for people and for programs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..asm.chances import Configuration
from ..asm.exact import formula
from ..asm.instance import Instance
from ..asm.source import counted
from ..asm.types import Location, Value
from .learning import chance, chances, told_apart_chances

_MAX_ROWS, _MAX_CLASSES = 32, 3


@dataclass(frozen=True)
class ClosedClass:
    """States that the chain never leaves, and that all lead to one another. `due` is the stated distribution."""

    found: dict[Configuration, Value]
    due: dict[Configuration, Value]
    period: int
    probabilities: dict[str, Value]

    def rows(self) -> list[tuple[Configuration, Value, Value]]:
        return [(x, self.found.get(x, 0), self.due.get(x, 0)) for x in sorted(self.found | self.due)]


@dataclass(frozen=True)
class Chain:
    variables: list[Location]
    classes: list[ClosedClass]

    @property
    def missed(self) -> int:
        """The configurations that should have a chance, and that the chain leaves for good."""
        return len({x for it in self.classes for x in it.due} - {x for it in self.classes for x in it.found})

    def remarks(self) -> list[str]:
        periods = sorted({it.period for it in self.classes} - {1})
        remarks = {
            f"reducible: it has {len(self.classes)} closed classes, so where it settles depends on where it starts": (
                len(self.classes) > 1
            ),
            f"reducible: it never returns to {counted(self.missed, 'configuration')} with a chance": self.missed,
            f"periodic, with period {' or '.join(map(str, periods))}: only its averages over time settle": periods,
        }
        return [remark for remark, applies in remarks.items() if applies]

    def lines(self, instance: Instance) -> list[str]:
        lines = [] if self.remarks() else ["the chain is irreducible and aperiodic"]
        lines += [f"the chain is {remark}" for remark in self.remarks()]
        for number, it in enumerate(self.classes[:_MAX_CLASSES], 1):
            rows = [(x, list(told_apart_chances(found, due))) for x, found, due in it.rows()]
            title = f"stationary distribution{f' of class {number}' * (len(self.classes) > 1)}:"
            table = chances(instance, self.variables, ["found", "due"], rows[:_MAX_ROWS])
            table += [f"and {len(rows) - _MAX_ROWS:,} more; --json has them all"] * (len(rows) > _MAX_ROWS)
            lines += [title, *(f"  {line}" for line in table)]
            lines += [f"P({condition}) = {chance(value)}" for condition, value in it.probabilities.items()]
        return lines

    def to_json(self, instance: Instance) -> dict[str, Any]:
        types = [instance.machine.definitions[name].type for name, _ in self.variables]
        classes = [
            {
                "period": it.period,
                "configurations": [
                    {"values": list(map(instance.show, x, types)), "found": _number(found), "due": _number(due)}
                    for x, found, due in it.rows()
                ],
                "probabilities": {condition: _number(value) for condition, value in it.probabilities.items()},
            }
            for it in self.classes
        ]
        return {
            "variables": list(map(instance.show_location, self.variables)),
            "reducible": len(self.classes) > 1 or self.missed > 0,
            "periodic": any(it.period > 1 for it in self.classes),
            "classes": classes,
        }


def _number(value: Value) -> dict[str, Any]:
    exact = formula(value)
    return {"approximately": float(value)} | ({} if exact.startswith("~") else {"exactly": exact})
