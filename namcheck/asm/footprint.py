"""What an expression or a rule can read, write and draw, through all that it calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from .machine import ENVIRONMENT, STEP, STORED, Machine, Role
from .source import InputError, Span
from .syntax import Apply, Assert, Assign, Call, Choose, Draw, Node, Rule, children


@dataclass
class Footprint:
    """Each effect, with one place where it happens."""

    reads: dict[str, Span] = field(default_factory=dict)
    writes: dict[str, Span] = field(default_factory=dict)
    primes: dict[str, Span] = field(default_factory=dict)
    asserts: dict[str, Span] = field(default_factory=dict)
    draws: dict[str, Span] = field(default_factory=dict)
    choices: dict[str, Span] = field(default_factory=dict)

    def include(self, other: Footprint) -> None:
        for name, effects in vars(other).items():
            setattr(self, name, effects | getattr(self, name))


class Footprints:
    """Finding them also rules out recursion. What an assertion reads is not part of its rule's footprint."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._known: dict[str, Footprint] = {}
        self._open: list[str] = []

    def of_definition(self, name: str) -> Footprint:
        if name not in self._known:
            definition = self.machine.definitions[name]
            if name in self._open:
                circle = " -> ".join([*self._open[self._open.index(name) :], name])
                raise InputError(
                    f"`{name}` is defined by recursion: {circle}", definition.span, "use a loop over a set"
                )
            self._open.append(name)
            self._known[name] = self.of(definition.body) if definition.body else Footprint()
            self._open.pop()
        return self._known[name]

    def of_run(self) -> Footprint:
        """Of the machine, its environment and all observers."""
        observers = (observer.name for observer in self.machine.with_role(Role.OBSERVER))
        return self.of(*map(Call, (STEP, ENVIRONMENT, *observers)))

    def influences(self, names: Iterable[str]) -> set[str]:
        """The functions, and all on which the values that a run gives them can depend."""
        found = set(pending := list(names))
        while pending:
            pending += (new := self._sources.get(pending.pop(), set()) - found)
            found |= new
        return found

    @cached_property
    def _sources(self) -> dict[str, set[str]]:
        """For each function, those that its updates depend on directly."""
        sources: dict[str, set[str]] = defaultdict(set)
        observed = self.machine.on_write.items()
        pending: list[tuple[Node, frozenset[str]]] = [(Call(name), frozenset()) for name in (STEP, ENVIRONMENT)]
        seen = set(pending)
        while pending:
            rule, context = pending.pop()
            inner = [part for part in children(rule) if isinstance(part, Rule)]
            context = context.union(self.of(*(part for part in children(rule) if not isinstance(part, Rule))).reads)
            if isinstance(rule, Assign):
                sources[rule.target.name] |= context
            called = [rule.name] if isinstance(rule, Call) else []
            called += (
                it for name, its in observed if isinstance(rule, Assign) and name == rule.target.name for it in its
            )
            inner += (body for name in called if isinstance(body := self.machine.definitions[name].body, Rule))
            pending += (new := {(part, context) for part in inner} - seen)
            seen |= new
        for trigger, observers in observed:  # an observer of writes runs only if those writes are made
            for name in (name for it in observers for name in self.of_definition(it).writes):
                sources[name].add(trigger)
        return sources

    def of(self, *nodes: Node) -> Footprint:
        footprint = Footprint()
        pending = list(nodes)
        while pending:
            node = pending.pop()
            match node:
                case Apply(name) | Call(name):
                    inner = self.of_definition(name)
                    if self.machine.definitions[name].role in STORED:
                        footprint.reads.setdefault(name, node.span)
                    else:
                        footprint.include(inner)
                    if isinstance(node, Apply) and node.primed:
                        footprint.primes[name] = node.span
                case Assign(target, value):
                    footprint.writes.setdefault(target.name, target.span)
                    pending += [*target.arguments, value]
                    continue
                case Assert(name):
                    footprint.asserts.setdefault(name, node.span)
                    continue
                case Draw(site):
                    footprint.draws[site] = node.span
                case Choose(site=site):
                    footprint.choices[site] = node.span
            pending.extend(children(node))
        return footprint
