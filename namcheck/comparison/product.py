"""The product machine: both sides on one network, in step, except that one which is ready waits for the other."""

from __future__ import annotations

import math
from dataclasses import replace

from ..asm.instance import Instance
from ..asm.machine import BUILT_IN, DYNAMIC, ENVIRONMENT, STEP, STORED, Definition, Machine, Property, Role
from ..asm.source import InputError
from ..asm.syntax import (
    Apply,
    Assign,
    Binder,
    Call,
    Conditional,
    Expression,
    Forall,
    If,
    Literal,
    Mode,
    Parallel,
    Rule,
    Variable,
    descendants,
)
from ..asm.types import BOOL, UNIT, Domain, Kind, parts
from .pairing import Pairing
from .places import Places
from .reading import Reader, for_all, members, parse
from .relation import TRUE, Question, Relation, conjunction, operation
from .renaming import Renamer
from .sides import LETTERS, A, B, Side

AGREEMENT, END_TOGETHER, READY_TOGETHER = "agreement", "endTogether", "readyTogether"
COMPARED = "compared"  # that the sides are compared at all, once they have moved
RESUMED = "resumed"  # that they do not both stay unready for ever, which would hide a difference
COMMON = "both"  # the part of a move or a step that belongs to neither side

_STARTED = Apply("started.both", type=BOOL)
_MAX_GUESSED_LOCATIONS = 1000


def part_name(owner: str, action: str) -> str:
    """Of the share that one side, or `COMMON`, has in the `STEP` or in the move of the `ENVIRONMENT`."""
    return f"{owner}.{action}"


class Product:
    """In `instance` the sides' own free values, draws and choices are still unrelated: the world pairs those."""

    def __init__(self, a: Side, b: Side, question: Question) -> None:
        self.sides, self.question = {A: a, B: b}, question
        self.pairing = Pairing(a, b, question.related_by_hand())
        self.renamers = {A: Renamer(a, b, self.pairing), B: Renamer(b, a, self.pairing)}
        self.machine = machine = Machine(a.instance.machine.root)
        host = max(a.instance, b.instance, key=lambda it: it.unit_count)
        self.instance = Instance(machine, host.network, host.families)
        for renamer in self.renamers.values():
            self._include(renamer)
        self.instance.extents[UNIT] = host.extent(UNIT)
        self.reader = Reader(machine, self.renamers)
        self.relation = relation = Relation(question, self.pairing, self.reader, self.instance)
        machine.assumptions += relation.assumptions
        machine.initially += relation.initially
        self.both_ready = conjunction(relation.ready.values())
        self._compose()
        self._state_properties()
        rests = conjunction(relation.boundaries.get(letter, relation.ready[letter]) for letter in LETTERS)
        machine.boundary = None if rests is TRUE else rests
        self.instance = replace(self.instance)  # with footprints of the finished machine
        # A side that waits in vain may well count its steps, so only what readiness rests on has to repeat. A count
        # that has a range does too, as leaving that would end the wait.
        footprints = self.instance.footprints
        ranged = [it.name for it in machine.with_role(*DYNAMIC) if any(isinstance(p, Domain) for p in parts(it.type))]
        self.steering = footprints.influences([*footprints.of(self.both_ready).reads, *ranged])
        self.places = Places(self.instance, [part_name(it, action) for it in LETTERS for action in (ENVIRONMENT, STEP)])
        self.partners = {
            f"{B}.{name}": machine.definitions[f"{A}.{name}"]
            for name in self.pairing.paired
            if not self.pairing.is_shared(name)
        }

    def _include(self, renamer: Renamer) -> None:
        own, machine = renamer.side.instance, self.machine
        for definition in map(renamer.definition, renamer.side.definitions.values()):
            machine.definitions.setdefault(definition.name, definition)
        kinds = map(renamer.type, own.machine.kinds)
        machine.kinds += [kind for kind in kinds if isinstance(kind, Kind) and kind not in machine.kinds]
        machine.assumptions += map(renamer.copy, own.machine.assumptions)
        for condition in own.machine.initially:
            if not own.footprints.of(condition).reads.keys() <= renamer.side.definitions.keys():
                message = "this condition reads a ghost, and a comparison leaves those out"
                raise InputError(message, condition.span, "give the ghost a first value instead")
            machine.initially.append(renamer.copy(condition))
        self.instance.extents |= {renamer.type(type): extent for type, extent in own.extents.items()}
        self.instance.given |= {renamer.name(n): it for n, it in own.given.items() if n in renamer.side.definitions}
        self.instance.settings |= {f"{renamer.side.letter}.{name}": it for name, it in own.settings.items()}

    def _compose(self) -> None:
        definitions, ready = self.machine.definitions, self.relation.ready
        # Were a condition of readiness evaluated only on the sides' behalf, a fault in it would pass for their end.
        moves: dict[str, Rule] = {COMMON: Parallel(tuple(_only_if(it, Parallel()) for it in ready.values()))}
        steps: dict[str, Rule] = {COMMON: Parallel()}
        if self.is_occasional:
            definitions[_STARTED.name] = Definition(_STARTED.name, Role.GHOST, (), BOOL, Literal(False, type=BOOL))
            held = self._hold_inputs() if self.question.hold_inputs else []
            steps[COMMON] = Parallel((Assign(_STARTED, TRUE, Mode.ASSIGN), *held))
        for letter, other in ((A, B), (B, A)):
            goes = TRUE if ready[other] is TRUE else operation("implies", ready[letter], ready[other])
            environment = definitions[part_name(letter, ENVIRONMENT)].body
            assert isinstance(environment, Rule)
            moves[letter] = _only_if(goes, environment)
            steps[letter] = _only_if(goes, Call(f"{letter}.main", site="main"))
        for action, shares in ((ENVIRONMENT, moves), (STEP, steps)):
            rules = {part_name(owner, action): rule for owner, rule in shares.items()}
            rules[action] = Parallel(tuple(shares.values()))
            definitions |= {name: Definition(name, Role.RULE, body=rule) for name, rule in rules.items()}

    @property
    def is_occasional(self) -> bool:
        """Whether there may be states in which the sides are not compared."""
        return self.both_ready is not TRUE or bool(self.relation.further)

    def _hold_inputs(self) -> list[Rule]:
        """Makes the rules read each input as it was when the sides last set out together."""
        definitions, fresh = self.machine.definitions, operation("implies", _STARTED, self.both_ready)
        names = {it.name(n) for it in self.renamers.values() for n in it.side.definitions if it.side.is_input(n)}
        bodies = (it.body for it in definitions.values() if it.body and it.role not in STORED)
        for node in descendants(*bodies, *self.relation.observed, *self.relation.further):
            if isinstance(node, Apply) and node.name in names:
                node.name = f"held.{node.name}"
        rules: list[Rule] = []
        for function in [it for it in definitions.values() if it.name in names]:
            if not function.is_listable:
                raise InputError(
                    f"`{function.name}` has infinitely many locations, so it cannot be held", function.span
                )
            arguments = tuple(Variable(it.name, type=it.type) for it in function.parameters)
            now, kept = (
                Apply(name, arguments, type=function.type) for name in (function.name, f"kept.{function.name}")
            )
            held = Conditional(((fresh, now),), kept, type=function.type)
            for name, role, body in ((kept.name, Role.GHOST, Literal(None)), (f"held.{now.name}", Role.DERIVED, held)):
                definitions[name] = replace(function, name=name, role=role, body=body)
            clauses = tuple(Binder(it.name, members(it.type)) for it in function.parameters)
            rules.append(_only_if(fresh, Forall(clauses, Assign(kept, now, Mode.ASSIGN))))
        return rules

    def _state_properties(self) -> None:
        relation, due = self.relation, conjunction([self.both_ready, *self.relation.further])
        properties = [Property(name, "built-in") for name in (*BUILT_IN, END_TOGETHER)]
        properties.append(
            Property(AGREEMENT, "invariant", (operation("implies", due, conjunction(relation.observed)),))
        )
        if self.both_ready is not TRUE:
            one = operation("!=", *relation.ready.values())
            properties.append(Property(READY_TOGETHER, "progress", (one, operation("not", one))))
        if TRUE not in relation.ready.values():
            neither = conjunction(operation("not", it) for it in relation.ready.values())
            properties.append(Property(RESUMED, "progress", (neither, operation("not", neither))))
        if self.is_occasional:
            properties.append(Property(COMPARED, "reachable", (conjunction([_STARTED, due]),)))
        self.machine.properties = {it.name: it for it in properties}

    def is_symmetric(self) -> bool:
        """Whether the state of one machine is held against its own, which needs no bound on that state."""
        a = self.sides[A]
        stored = {name for name, it in a.definitions.items() if it.role in STORED}
        same_units = a.instance.families == self.sides[B].instance.families
        plain = self.question.when is None and stored.issuperset(self.relation.texts)
        return plain and same_units and self.pairing.is_one_machine()

    def guesses(self) -> dict[str, Expression]:
        """Lemmas that may hold between passes: what is observed, that namesakes agree, and what each spec states."""
        found = dict(zip(self.relation.texts, self.relation.observed, strict=True))
        for name in self.namesakes():
            parameters = self.machine.definitions[f"{A}.{name}"].parameters
            if (
                name not in found
                and math.prod(self.instance.count(it.type) for it in parameters) <= _MAX_GUESSED_LOCATIONS
            ):
                same = self.relation.sameness(parse("inferred", name))
                found[name] = for_all(self.reader.implicit, same)
        for letter, renamer in self.renamers.items():
            own = renamer.side.instance
            stated = [it.conditions[0] for it in own.machine.properties.values() if it.form in ("lemma", "invariant")]
            for condition in (*stated, *own.machine.initially):
                if own.footprints.of(condition).reads.keys() <= renamer.side.definitions.keys():
                    found[f"{condition.span.text} in {letter}"] = renamer.copy(condition)
        return found

    def namesakes(self) -> list[str]:
        """The functions that both sides write, and that have one type."""
        (a, b), written = self.sides.values(), self.instance.footprints.of_run().writes
        definitions = self.machine.definitions
        return [
            name
            for name in self.pairing.common
            if all(
                f"{it}.{name}" in written and definitions[f"{it}.{name}"].role is not Role.MONITORED for it in LETTERS
            )
            if a.signature(name) == b.signature(name)
        ]


def _only_if(condition: Expression, rule: Rule) -> Rule:
    return rule if condition is TRUE else If(((condition, rule),), Parallel())
