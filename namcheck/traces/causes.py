"""Which values come from outside a spec, and what each of the others can depend on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..asm.instance import Instance
from ..asm.machine import ENVIRONMENT, STEP, STORED, Definition, Role
from ..asm.syntax import Assign, Call, Choose, Node, Rule, children
from ..asm.types import REAL, Location, parts

DRAW, CHOICE = "random()", "choose"  # stand beside the names of functions as causes


class Causes:
    def __init__(self, instance: Instance) -> None:
        self.instance, self.definitions = instance, instance.machine.definitions
        self._direct: dict[str, set[str]] = defaultdict(set)
        self._visited: set[tuple[str, frozenset[str]]] = set()
        self.from_environment = instance.footprints.of_definition(ENVIRONMENT).writes.keys()
        self._follow(Call(ENVIRONMENT), frozenset())
        self.chosen = {name for name in self.from_environment if CHOICE in self._direct[name]}  # within a `choose`
        for name in (STEP, *(observer.name for observer in instance.machine.with_role(Role.OBSERVER))):
            self._follow(Call(name), frozenset())
        for function in instance.machine.with_role(*STORED, Role.DERIVED):
            self._direct[function.name] |= self._reads([function.body] if function.body else [])
        observed = {name for observers in (instance.machine.on_read, instance.machine.on_write) for name in observers}
        for ghost in instance.machine.with_role(Role.GHOST):
            self._direct[ghost.name] |= observed

    def is_free(self, location: Location) -> bool:
        """Whether its value in the first state or, if it is monitored, in every state is open."""
        function = self.definitions[location[0]]
        return function.body is None and location[1] not in self.instance.given.get(function.name, ())

    def is_demand(self, function: Definition) -> bool:
        """Whether a value for it is asked of the environment. A real that it only computes is compared instead."""
        return function.name in self.chosen or (
            function.name in self.from_environment and REAL not in parts(function.type)
        )

    def of(self, names: Iterable[str]) -> set[str]:
        """These functions, and all that can have a part in their values."""
        found = list(dict.fromkeys(names))
        for name in found:
            found += self._direct[name] - set(found)
        return set(found)

    def _reads(self, expressions: Iterable[Node]) -> set[str]:
        footprint = self.instance.footprints.of(*expressions)
        return {*footprint.reads, *([DRAW] if footprint.draws else [])}

    def _follow(self, rule: Node, context: frozenset[str]) -> None:
        """An update depends on what it reads, and on all that the rules around it read."""
        if isinstance(rule, Assign):
            self._direct[rule.target.name] |= context | self._reads([*rule.target.arguments, rule.value])
            return
        context |= self._reads(part for part in children(rule) if not isinstance(part, Rule))
        context |= {CHOICE} if isinstance(rule, Choose) else set()
        inner: list[Node] = [part for part in children(rule) if isinstance(part, Rule)]
        if isinstance(rule, Call) and (rule.name, context) not in self._visited:
            self._visited.add((rule.name, context))
            inner += filter(None, [self.definitions[rule.name].body])
        for part in inner:
            self._follow(part, context)
