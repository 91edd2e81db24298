"""What is claimed of a network's inputs and outputs, as unchecked syntax for an invariant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..asm.instance import Instance
from ..asm.source import NOWHERE, InputError, Source, Span
from ..asm.syntax import Apply, Binder, Comprehension, Expression, Literal, Operation, descendants
from ..asm.types import BOOL, INT, REAL, UNIT, Domain, list_of


@dataclass(frozen=True)
class Ports:
    """In a state where `answered` holds, the network has given these outputs for these inputs."""

    answered: Expression
    inputs: Sequence[Expression]
    outputs: Sequence[Expression]

    def bound(self, condition: Expression) -> Expression:
        """With the ports in place of `X(i)` and `Y(j)`. A chain of a thousand `and`s would nest a thousand deep."""
        match condition:
            case Apply(side, (Literal(place),)):
                return replace((self.inputs if side == "X" else self.outputs)[place], span=condition.span)
            case Operation("and" | "or" as operator, operands):
                return _folded("all" if operator == "and" else "any", list(map(self.bound, operands)), condition.span)
            case Operation(_, operands):
                return replace(condition, operands=tuple(map(self.bound, operands)))
        return condition

    def never(self, condition: Expression, origin: str, meaning: str) -> Expression:
        """An explanation quotes `meaning`, since the condition's own text says the opposite."""
        unsafe = Operation("and", (self.answered, condition), span=condition.span)
        return Operation("not", (unsafe,), span=_spoken(meaning, origin))


def _folded(fold: str, operands: Sequence[Expression], span: Span) -> Expression:
    if len(operands) == 1:
        return operands[0]
    return Apply(fold, (Operation("list", tuple(operands), span=span),), span=span)


def _at(name: str, place: int | Expression) -> Apply:
    return Apply(name, (Literal(place, type=INT) if isinstance(place, int) else place,))


def ports_of(instance: Instance) -> Ports:
    """The functions `X` and `Y` over two domains, or else the input and output units of the kernel."""
    definitions, given = instance.machine.definitions, instance.given
    domains = [[it.type for it in definitions[name].parameters] for name in "XY" if name in definitions]
    if [[type(it) for it in its] for its in domains] == [[Domain]] * 2:
        extents = [instance.extent(its[0]) for its in domains]
        answered = Apply("answered") if "answered" in definitions else Literal(True, type=BOOL)
        inputs, outputs = ([_at(name, n) for n in extent] for name, extent in zip("XY", extents, strict=True))
        return Ports(answered, inputs, outputs)
    if not definitions.keys() >= {"finished", "inputType", "inForwardExt", "output"} or "feature" not in given:
        hint = "build it on `kernel` with a network that has inputs, or declare `X(i: 0..4)` and `Y(j: 0..1)`"
        raise InputError("the spec has no inputs and outputs for a VNN-LIB property to speak of", hint=hint)
    readers = {feature: Literal(unit, type=UNIT) for (unit,), feature in given["feature"].items()}
    if unread := set(range(given["features"][()])) - readers.keys():
        raise InputError(f"no unit of the network reads the input X_{min(unread)}, so a run does not show it")
    fed = [_at("inForwardExt", readers[feature]) for feature in range(len(readers))]
    positions = sorted(given.get("position", {}).items(), key=lambda item: item[1])
    outputs = [_at("output", Literal(unit, type=UNIT)) for (unit,), _ in positions]
    # A model may run a pass without a pattern, as when it samples freely.
    present = [Operation("!=", (it, Operation("list", ()))) for it in fed]
    present += [Operation("!=", (it, Literal(None))) for it in outputs]
    ends = Operation("and", (Apply("finished"), Operation("==", (Apply("inputType"), Apply("forward")))))
    taken = [Operation("index", (it, Literal(0, type=INT))) for it in fed]
    return Ports(Operation("and", (ends, _folded("all", present, NOWHERE))), taken, outputs)


def reads_outputs(expression: Expression) -> bool:
    return any(isinstance(node, Apply) and node.name == "Y" for node in descendants(expression))


def only_ranks_outputs(condition: Expression) -> bool:
    """Whether outputs are only ever compared with one another, so that their logits can stand in for them."""
    match condition:
        case Operation("and" | "or" | "not", operands):
            return all(map(only_ranks_outputs, operands))
        case Operation(_, (Apply("Y"), Apply("Y"))):
            return True
    return not reads_outputs(condition)


def within(lows: Sequence[Fraction], highs: Sequence[Fraction]) -> Expression:
    """That each `X(i)` lies between its bounds. A loop is lowered once, however many inputs there are."""
    place, span = Apply("i"), _spoken("the input lies within the radius")
    low, high = (Operation("index", (Literal(tuple(it), type=list_of(REAL)), place)) for it in (lows, highs))
    places = Operation("..", (Literal(0, type=INT), Literal(len(lows) - 1, type=INT)))
    sides = [Operation("<=", pair) for pair in ((low, _at("X", place)), (_at("X", place), high))]
    return Comprehension("all", _folded("all", sides, span), (Binder("i", places),), span=span)


def loses(label: int, outputs: int) -> Expression:
    """That another class scores at least as well. A lone output stands for class 1 where it is positive."""
    span = _spoken(f"class {label} does not win")
    scores = [_at("Y", n) for n in range(outputs)] if outputs > 1 else [Literal(0, type=REAL), _at("Y", 0)]
    rivals = [Operation(">=", (it, scores[label])) for n, it in enumerate(scores) if n != label]
    return _folded("any", rivals, span)


def _spoken(text: str, origin: str = "--radius") -> Span:
    return Span(Source(origin, text), 0, len(text))
