"""What the user asks of the two sides: what must agree, when, and what is assumed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

from ..asm.footprint import Footprint
from ..asm.instance import Instance
from ..asm.machine import DYNAMIC, Definition, Role
from ..asm.source import InputError, Source, Span
from ..asm.syntax import Apply, Expression, LetIn, Literal, Operation
from ..asm.types import BOOL, Kind, join
from ..symbolic.tables import MAX_SPREAD_KEYS
from .pairing import Pairing
from .reading import Reader, conjuncts, for_all, names_in, parse, sides_in
from .sides import LETTERS, A, B, split_name
from .tolerance import Tolerance

TRUE = Literal(True, type=BOOL)


@dataclass(frozen=True)
class Question:
    observe: Sequence[str] = ()
    when: str | None = None
    tolerance: Fraction = field(default_factory=Fraction)
    assume: Sequence[str] = ()
    hold_inputs: bool = False

    def related_by_hand(self) -> set[str]:
        """The functions of which one condition in an assumption names both copies."""
        parts = (names_in(part) for text in self.assume for part in conjuncts(parse("--assume", text)))
        return {rest for names in parts for _, rest in map(split_name, names) if {f"a.{rest}", f"b.{rest}"} <= names}


def operation(operator: str, *operands: Expression) -> Expression:
    return Operation(operator, operands, type=BOOL, span=operands[-1].span)


def conjunction(conditions: Iterable[Expression]) -> Expression:
    parts = [condition for condition in conditions if condition is not TRUE]
    return reduce(lambda p, q: operation("and", p, q), parts) if parts else TRUE


class Relation:
    """A side is `ready` by its own state. The sides are compared where both are, and the `further` conditions hold."""

    def __init__(self, question: Question, pairing: Pairing, reader: Reader, instance: Instance) -> None:
        self.pairing, self.reader, self.instance = pairing, reader, instance
        self.texts = list(question.observe) or self._common_state()
        tolerance = Tolerance(question.tolerance)
        self.observed = [self._observation(text) for text in self.texts]
        if sides_in(*self.observed) != set(LETTERS):
            hint = "observe what the sides compute, as in --observe 'a.w == b.v'"
            raise InputError("there is nothing to compare: what is observed does not depend on both specs", hint=hint)
        if question.tolerance:
            self.observed = [tolerance.loosen(claim, {}) for claim in self.observed]
        self.tolerance_applies = tolerance.used
        self.further: list[Expression] = []
        self.boundaries = {
            letter: it.copy(boundary)
            for letter, it in reader.renamers.items()
            if (boundary := it.side.instance.machine.boundary)
        }
        self.ready = {letter: self.boundaries.get(letter, TRUE) for letter in LETTERS}
        if question.when is not None:
            self.ready = self._readiness(question.when)
        self.assumptions: list[Expression] = []
        self.initially: list[Expression] = []
        for text in question.assume:
            self._assume(text)

    def _common_state(self) -> list[str]:
        a, b = self.pairing.a, self.pairing.b
        names = [n for n in self.pairing.common if a.definitions[n].role is b.definitions[n].role is Role.CONTROLLED]
        if not names:
            hint = "say what must agree, as in --observe 'a.w == b.v'"
            raise InputError(f"there is nothing to compare: {a} and {b} share no controlled function", hint=hint)
        return names

    def _observation(self, text: str) -> Expression:
        written = parse("--observe", text)
        claim = self.reader.read(written, type=BOOL) if sides_in(written) else self.sameness(written)
        self._footprint(claim)
        # Where the locations are too many to go through, a free one stands for them all.
        listed = []
        for parameter in self.reader.implicit:
            if isinstance(parameter.type, Kind) or self.instance.count(parameter.type) <= MAX_SPREAD_KEYS:
                listed.append(parameter)
            else:
                definitions = self.instance.machine.definitions
                name = f"argument.{sum(it.startswith('argument.') for it in definitions) + 1}"
                definitions[name] = Definition(name, Role.STATIC, type=parameter.type, span=written.span)
                claim = LetIn(parameter.name, Apply(name, type=parameter.type), claim, type=BOOL, span=claim.span)
        return for_all(tuple(listed), claim)

    def sameness(self, written: Expression) -> Expression:
        """That an expression has one value on both sides."""
        text, hint = written.span.text, "say with --observe what must agree, as in 'a.w == b.w / 64'"
        readings = [(self.reader.read(written, letter), self.reader.implicit) for letter in LETTERS]
        (ours, our_arguments), (theirs, their_arguments) = readings
        bare = (name for name in names_in(written) if our_arguments + their_arguments and name in self.pairing.common)
        for name in bare:
            if self.pairing.a.locations(name) != self.pairing.b.locations(name):
                raise InputError(f"`a.{name}` and `b.{name}` take different arguments", hint=hint)
        if join(ours.type, theirs.type) is None:
            raise InputError(f"`{text}` has the types {ours.type} and {theirs.type} in a and b", hint=hint)
        said = f"a.{text} == b.{text}" if text.isidentifier() else f"{text} is equal in a and b"
        return Operation("==", (ours, theirs), type=BOOL, span=Span(Source("--observe", said), 0, len(said)))

    def _readiness(self, text: str) -> dict[str, Expression]:
        parts: dict[str, list[Expression]] = {A: [], B: []}
        for written in conjuncts(parse("--when", text)):
            for condition in [self.reader.condition(written)] if sides_in(written) else self._on_each_side(written):
                lasting = self._reads(condition, *DYNAMIC)
                owners = {split_name(name)[0] for name in lasting}
                if len(owners) == 1 and not self._reads(condition, Role.MONITORED, Role.INTERACTION):
                    parts[owners.pop()].append(condition)
                elif not (isinstance(condition, Literal) and condition.value):
                    self.further.append(condition)
        return {letter: conjunction(conditions) for letter, conditions in parts.items()}

    def _on_each_side(self, written: Expression) -> list[Expression]:
        """The condition for each side that has all its names."""
        ours, theirs = (names_in(written) & it.side.definitions.keys() for it in self.reader.renamers.values())
        letters = [letter for letter, own in zip(LETTERS, (ours, theirs), strict=True) if own == ours | theirs]
        return [self.reader.condition(written, letter) for letter in letters or [""]]

    def _assume(self, text: str) -> None:
        for written in conjuncts(parse("--assume", text)):
            for condition in [self.reader.condition(written)] if sides_in(written) else self._on_each_side(written):
                inputs, lasting = self._reads(condition, Role.MONITORED), self._reads(condition, *DYNAMIC)
                for letter, name in map(split_name, inputs):
                    if letter and not self.reader.renamers[letter].side.is_input(name):
                        message = f"an environment sets `{letter}.{name}`, so an assumption cannot read it"
                        raise InputError(message, written.span, "constrain it in the environment")
                if inputs and lasting:
                    hint = "one about inputs holds in every state, and one about controlled functions in the first"
                    raise InputError("an assumption cannot read both inputs and the state", written.span, hint)
                (self.initially if lasting else self.assumptions).append(condition)

    def _reads(self, expression: Expression, *roles: Role) -> list[str]:
        definitions = self.instance.machine.definitions
        return [name for name in self._footprint(expression).reads if definitions[name].role in roles]

    def _footprint(self, expression: Expression) -> Footprint:
        footprint = self.instance.footprints.of(expression)
        if footprint.draws:
            raise InputError("`random()` cannot stand under a comparison", expression.span, "store the draw")
        return footprint
