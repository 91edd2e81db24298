"""A spec's `training` declaration, checked: what every learner goes by."""

from __future__ import annotations

from typing import Any

from ..asm.arithmetic import Arithmetic
from ..asm.instance import Instance
from ..asm.machine import Definition, Role
from ..asm.source import InputError
from ..asm.syntax import Apply, Literal
from ..asm.types import BOOL, REAL, ListOf, Location, Type, Value, list_of, may_fit


class Curriculum:
    """`parts` has the function for each part that the spec declares, and `calls` reads those without parameters.

    `widths` has the lengths of "features" and "targets"; the latter is 0 for a model without targets. `lessons` has
    the requests for one row, by whether that row ends a batch; it is empty where a row is just one pass.
    """

    def __init__(self, instance: Instance) -> None:
        machine = instance.machine
        if "features" not in machine.training:
            hint = "declare `training` with `features = ...`, or give monitored values with --inputs"
            raise InputError("this spec does not say how it takes data", hint=hint)
        self.parts = {part: machine.definitions[name] for part, name in machine.training.items()}
        self.widths = {
            part: _width(instance, self.parts[part]) if part in self.parts else 0 for part in ("features", "targets")
        }
        self._check_parts()
        self.calls = {part: Apply(it.name, type=it.type) for part, it in self.parts.items() if not it.parameters}
        lesson = self.parts.get("lesson")
        self.lessons = {
            ends: Apply(lesson.name, (Literal(ends, type=BOOL),), type=lesson.type) for ends in (False, True) if lesson
        }
        self.step_limit = 10 * instance.unit_count + 10_000  # for one pass

    def pins(self, features: Any, targets: Any, arithmetic: Arithmetic) -> dict[Location, Value]:
        """One row of each array, as values of the monitored functions."""
        vectors = {"features": features.tolist(), "targets": targets.tolist()}
        return {(self.parts[part].name, ()): tuple(map(arithmetic.real, it)) for part, it in vectors.items() if it}

    def _check_parts(self) -> None:
        requests = list_of(self.parts["request"].type) if "request" in self.parts else None
        wanted: dict[str, tuple[list[Type], Type | None]] = {
            "lesson": ([BOOL], requests),
            "recall": ([], requests),
            "prediction": ([], list_of(REAL)),
            "loss": ([], REAL),
        }
        for part, (parameters, type) in wanted.items():
            function = self.parts.get(part)
            if function and not (
                type and may_fit(function.type, type) and [p.type for p in function.parameters] == parameters
            ):
                hint = f"it must take ({', '.join(map(str, parameters))}) and give {type}" if type else "add `request`"
                raise InputError(f"`{function.name}` cannot serve as the {part}", function.span, hint)


def _width(instance: Instance, function: Definition) -> int:
    type = function.type
    is_vector = isinstance(type, ListOf) and type.element == REAL and not function.parameters
    if function.role is not Role.MONITORED or not isinstance(type, ListOf) or not type.length or not is_vector:
        raise InputError(f"`{function.name}` cannot take data", function.span, "make it a monitored `list[real, n]`")
    return instance.extent(type.length).stop - 1
