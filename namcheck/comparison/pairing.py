"""What the two sides have in common: the free values that are paired, and the functions that are one."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import fields
from functools import cache

from ..asm.machine import STORED, Definition, Role
from ..asm.syntax import Apply, Node, descendants
from ..asm.types import Type
from .sides import Side


class Pairing:
    """`apart` names the functions that the user relates by hand."""

    def __init__(self, a: Side, b: Side, apart: Collection[str]) -> None:
        self.a, self.b, self.apart = a, b, apart
        self.common = [name for name in a.definitions if name in b.definitions]
        self.paired = [name for name in self.common if self._is_free(name) and not self.why_unpaired(name)]
        self.is_alike = cache(self._is_alike)

    def _is_free(self, name: str) -> bool:
        return any(it.role in STORED and it.body is None for it in self._both(name))

    def _both(self, name: str) -> tuple[Definition, Definition]:
        return self.a.definitions[name], self.b.definitions[name]

    def why_unpaired(self, name: str) -> str:
        ours, theirs = self._both(name)
        if not self._is_free(name):
            return ""
        if name in self.apart:
            return "an assumption relates them"
        if ours.body or theirs.body:
            return "only one of them is free"
        if (ours.role is Role.MONITORED) != (theirs.role is Role.MONITORED):
            return "only one of them is monitored"
        return "their types differ" if self.a.signature(name) != self.b.signature(name) else ""

    def is_shared(self, name: str) -> bool:
        """Whether one stored function serves both sides."""
        return self.is_alike(name) and self.a.definitions[name].role in STORED

    def _is_alike(self, name: str) -> bool:
        """Whether the function has the same value on both sides in every state, by its very definition."""
        if name not in self.common:
            return False
        ours, theirs = self._both(name)
        if ours.role is not theirs.role or ours.role not in (Role.STATIC, Role.MONITORED, Role.DERIVED):
            return False
        if ours.role is Role.MONITORED and not (self.a.is_input(name) and self.b.is_input(name)):
            return False
        return self.starts_alike(name)

    def starts_alike(self, name: str) -> bool:
        """False where in doubt."""
        body = self.a.definitions[name].body
        reads = (node.name for node in descendants(*filter(None, [body])) if isinstance(node, Apply))
        draws = self.a.instance.footprints.of_definition(name).draws
        return self._is_worded_alike(name) and not draws and all(map(self.is_alike, reads))

    def is_one_machine(self) -> bool:
        """Whether the sides differ in nothing that bears on a run."""
        a, b = self.a, self.b
        return (
            a.definitions.keys() == b.definitions.keys()
            and all(
                a.definitions[it].role is b.definitions[it].role and self._is_worded_alike(it) for it in self.common
            )
            and _outline(a.instance.machine.boundary, a) == _outline(b.instance.machine.boundary, b)
        )

    def _is_worded_alike(self, name: str) -> bool:
        """Whether the two definitions say the same, word for word."""
        (ours, theirs), a, b = self._both(name), self.a, self.b
        if a.signature(name) != b.signature(name) or a.instance.given.get(name) != b.instance.given.get(name):
            return False
        if not ours.body or not theirs.body:
            return name in self.paired
        parameters = [[it.name for it in function.parameters] for function in (ours, theirs)]
        return parameters[0] == parameters[1] and _outline(ours.body, a) == _outline(theirs.body, b)


def _outline(part: object, side: Side) -> Hashable:
    """Equal for two pieces of syntax that differ only in where they stand."""
    if isinstance(part, Node):
        meaning = (getattr(part, it.name) for it in fields(part) if it.name not in ("span", "site"))
        return type(part).__name__, _outline(tuple(meaning), side)
    if isinstance(part, tuple):
        return tuple(_outline(item, side) for item in part)
    return side.values(part) if isinstance(part, Type) else part
