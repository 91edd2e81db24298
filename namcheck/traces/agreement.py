"""Whether a value that was observed is the one that the spec makes due."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..asm.arithmetic import as_written
from ..asm.instance import Instance
from ..asm.types import REAL, ListOf, Record, SetOf, Type, Value, rank
from .formulas import Rounded

DEFAULT_TOLERANCE = 1e-6
_ROUNDING = 1e-12  # of a value's size: floats that are added in another order differ by a few last digits


@dataclass(frozen=True)
class Tolerance:
    """Without a `stated` one, plain numbers (held as floats) get the default, and exact numbers get none."""

    stated: float | None = None

    @property
    def plain(self) -> float:
        return DEFAULT_TOLERANCE if self.stated is None else self.stated

    def interval(self, observed: Value) -> tuple[Value, Value]:
        """The exact values that agree with an observed real: their middle, and how far from it they may lie."""
        if isinstance(observed, float):
            return as_written(observed), as_written(self.plain)
        slack = as_written(self.stated or 0)
        return (observed.middle, observed.radius + slack) if isinstance(observed, Rounded) else (observed, slack)

    def agree(self, observed: Value, due: Value, type: Type) -> bool:
        if observed is None or due is None:
            return observed is due
        if type == REAL:
            if isinstance(observed, float) and (isinstance(due, float) or not math.isfinite(observed)):
                limit = self.plain
                return math.isfinite(observed) and math.isclose(
                    observed, due, rel_tol=min(limit, _ROUNDING), abs_tol=limit
                )
            middle, radius = self.interval(observed)
            due = as_written(due) if isinstance(due, float) else due
            return bool(middle - radius <= due <= middle + radius if radius else middle == due)
        if isinstance(type, Record | ListOf | SetOf):
            due = sorted(due, key=rank) if isinstance(type, SetOf) else due
            observed = sorted(observed, key=_rank) if isinstance(type, SetOf) else observed
            return len(observed) == len(due) and all(map(self.agree, observed, due, part_types(type, len(due))))
        return bool(observed == due)


def part_types(type: Record | ListOf | SetOf, count: int) -> list[Type]:
    return [field for _, field in type.fields] if isinstance(type, Record) else [type.element] * count


def _rank(observed: Value) -> Value:
    if isinstance(observed, Rounded):
        return observed.middle
    if isinstance(observed, frozenset):
        return sorted(map(_rank, observed))
    if isinstance(observed, tuple):
        return tuple(map(_rank, observed))
    return as_written(observed) if isinstance(observed, float) and math.isfinite(observed) else observed


def shown(instance: Instance, observed: Value, type: Type) -> str:
    """Like `Instance.show`, which cannot sort a set that holds rounded numbers."""
    if isinstance(type, SetOf | ListOf) and observed is not None:
        items = sorted(observed, key=_rank) if isinstance(type, SetOf) else observed
        text = ", ".join(shown(instance, item, type.element) for item in items)
        return f"{{{text}}}" if isinstance(type, SetOf) else f"[{text}]"
    if isinstance(type, Record) and observed is not None:
        fields = (f"{name} = {shown(instance, it, of)}" for (name, of), it in zip(type.fields, observed, strict=True))
        return f"{type.name}({', '.join(fields)})"
    return instance.show(observed, type)
