"""The reference meaning of expressions. It shares nothing with the engines, so that it can judge them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import add
from typing import NamedTuple, Protocol

from .arithmetic import Arithmetic
from .instance import Instance
from .machine import Definition, Role
from .operators import PRECONDITIONS, find_cycle, operators
from .syntax import (
    Apply,
    Binder,
    Clauses,
    Comprehension,
    Conditional,
    Draw,
    Expression,
    LetIn,
    Literal,
    Operation,
    Variable,
    binders,
)
from .types import REAL, ListOf, Location, SetOf, Type, Value, rank

Path = tuple[Value, ...]  # call sites and binder values: with the step, it identifies a draw or a choice

_SPECIAL_FORMS = frozenset({"and", "or", "implies", "==", "!=", "fit", "members", "is"})
_COLLECTORS: dict[str, Callable[[list[Value]], Value]] = {"all": all, "any": any, "set": frozenset, "list": tuple}


class World(Protocol):
    """Everything in a run that the spec leaves open. `time` counts the steps taken."""

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value: ...

    def draw(self, time: int, path: Path) -> Value: ...

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value: ...


@dataclass(frozen=True)
class State:
    """`values` holds the locations that have been written; the others still have their first values."""

    time: int = 0
    values: dict[Location, Value] = field(default_factory=dict)


class Bound(NamedTuple):
    name: str
    value: Value
    type: Type


class Frame(NamedTuple):
    state: State
    after: State | None = None
    variables: dict[str, Bound] = {}  # noqa: RUF012  (never changed in place)
    path: Path = ()
    actors: tuple[Bound, ...] = ()  # the binders of the enclosing rules, for explanations
    observed: bool = False  # whether this is the machine at work, whose reads and writes observers see
    access: tuple[Apply, Location] | None = None  # in an observer, the read or write that it sees

    def bind(self, name: str, value: Value, type: Type) -> Frame:
        return self._replace(variables=self.variables | {name: Bound(name, value, type)})

    def enter(self, definition: Definition, arguments: Sequence[Value], site: str = "") -> Frame:
        pairs = zip(definition.parameters, arguments, strict=True)
        variables = {parameter.name: Bound(parameter.name, value, parameter.type) for parameter, value in pairs}
        return self._replace(variables=variables, path=(*self.path, site))


class IllDefined(Exception):
    def __init__(self, reason: str, expression: Expression, frame: Frame, values: Sequence[Value] = ()) -> None:
        self.reason, self.expression, self.frame, self.values = reason, expression, frame, values


class Evaluator:
    def __init__(self, instance: Instance, arithmetic: Arithmetic, world: World) -> None:
        self.instance, self.arithmetic, self.world = instance, arithmetic, world
        self.definitions = instance.machine.definitions
        self.operators = operators(arithmetic) | {"indices": instance.indices}
        self.first_values: dict[Location, Value] = {}
        self._derived: dict[Location, tuple[State, Value]] = {}

    def observe_read(self, frame: Frame) -> None:
        """Called for each read by the machine's rules."""

    def read(self, location: Location, state: State) -> Value:
        if location in state.values:
            return state.values[location]
        name, arguments = location
        function = self.definitions[name]
        if function.role is Role.MONITORED:
            return self.world.free(function, arguments, state.time)
        if location not in self.first_values:
            self.first_values[location] = self._first_value(function, arguments)
        return self.first_values[location]

    def _first_value(self, function: Definition, arguments: tuple[Value, ...]) -> Value:
        given = self.instance.given.get(function.name, {})
        if arguments in given:
            return self.arithmetic.real(given[arguments]) if function.type == REAL else given[arguments]
        if not isinstance(function.body, Expression):
            return self.world.free(function, arguments, 0)
        return self.value(function.body, Frame(State(), path=arguments).enter(function, arguments, function.name))

    def defined(self, expression: Expression, frame: Frame) -> Value:
        value = self.value(expression, frame)
        if value is None:
            raise IllDefined("is undef", expression, frame)
        return value

    def value(self, expression: Expression, frame: Frame) -> Value:
        # The common cases come first and without patterns, which halves the time that a network's replay takes.
        if type(expression) is Variable:
            return frame.variables[expression.name].value
        if type(expression) is Operation:
            strict = expression.operator not in _SPECIAL_FORMS
            return self._operation(expression, frame) if strict else self._special_form(expression, frame)
        if type(expression) is Literal:
            return self.arithmetic.real(expression.value) if expression.type == REAL else expression.value
        match expression:
            case Apply():
                return self._apply(expression, frame)
            case Conditional(arms, otherwise):
                return self.value(next((arm for test, arm in arms if self.defined(test, frame)), otherwise), frame)
            case LetIn(name, value, body):
                return self.value(body, frame.bind(name, self.value(value, frame), value.type))
            case Comprehension():
                return self._comprehension(expression, frame)
            case Draw(site):
                return self.world.draw(frame.state.time, (*frame.path, site))
        raise TypeError(expression)

    def _apply(self, call: Apply, frame: Frame) -> Value:
        function = self.definitions[call.name]
        location = call.name, tuple([self.defined(argument, frame) for argument in call.arguments])
        if call.primed and frame.after:
            frame = frame._replace(state=frame.after)
        if function.role is not Role.DERIVED:
            if frame.observed:
                self.observe_read(frame._replace(access=(call, location)))
            return self.read(location, frame.state)
        # Remembering the last result keeps chains of derived functions from taking exponential time.
        state, result = self._derived.get(location, (None, None))
        if state is not frame.state or not self._repeatable(location, frame):
            assert isinstance(function.body, Expression)
            result = self.value(function.body, frame.enter(function, location[1], call.site))
            self._derived[location] = frame.state, result
        return result

    def _repeatable(self, location: Location, frame: Frame) -> bool:
        footprint = self.instance.footprints.of_definition(location[0])
        watched = frame.observed and not footprint.reads.keys().isdisjoint(self.instance.machine.on_read)
        return not footprint.draws and not watched

    def _special_form(self, operation: Operation, frame: Frame) -> Value:
        match operation.operator, operation.operands:
            case "and", (left, right):
                return self.defined(left, frame) and self.defined(right, frame)
            case "or", (left, right):
                return self.defined(left, frame) or self.defined(right, frame)
            case "implies", (left, right):
                return not self.defined(left, frame) or self.defined(right, frame)
            case "==", (left, right):
                return self.value(left, frame) == self.value(right, frame)
            case "!=", (left, right):
                return self.value(left, frame) != self.value(right, frame)
            case "fit", (operand,):
                return self.fit(self.value(operand, frame), operation.type, operation, frame)
            case "members", ():
                return frozenset(self.instance.members(element_type(operation)))
            case "is", (operand, members):
                return self.instance.contains(element_type(members), self.defined(operand, frame))
        raise TypeError(operation)

    def _operation(self, operation: Operation, frame: Frame) -> Value:
        values = [self.defined(operand, frame) for operand in operation.operands]
        if operation.operator in PRECONDITIONS:
            precondition, reason = PRECONDITIONS[operation.operator]
            if not precondition(*values):
                raise IllDefined(reason, operation, frame, values)
        return self.operators[operation.operator](*values)

    def fit(self, value: Value, type: Type, expression: Expression, frame: Frame) -> Value:
        if value is None:
            return None
        if not self.instance.contains(type, value):
            raise IllDefined(f"lies outside `{type}`", expression, frame, [value])
        return self.arithmetic.real(value) if type == REAL else value

    def bindings(self, clauses: Clauses, frame: Frame) -> Iterator[Frame]:
        """One frame for each way to satisfy the clauses, in order."""
        if not clauses:
            yield frame
        elif isinstance(binder := clauses[0], Binder):
            collection = self.defined(binder.collection, frame)
            is_list, type, rest = isinstance(collection, tuple), element_type(binder.collection), clauses[1:]
            for position, element in enumerate(collection if is_list else sorted(collection, key=rank)):
                variables = frame.variables | {binder.name: Bound(binder.name, element, type)}
                path = (*frame.path, position if is_list else element)  # a list may repeat an element
                inner = Frame(frame.state, frame.after, variables, path, frame.actors, frame.observed, frame.access)
                yield from self.bindings(rest, inner) if rest else (inner,)
        elif self.defined(binder, frame):
            yield from self.bindings(clauses[1:], frame)

    def _comprehension(self, comprehension: Comprehension, frame: Frame) -> Value:
        fold, first = comprehension.fold, comprehension.clauses[0]
        frames = list(self.bindings(comprehension.clauses, frame))
        values = [self.defined(comprehension.element, inner) for inner in frames]
        if fold == "sum":
            return reduce(add, values, 0)  # not sum(), which rounds floats otherwise in newer Pythons
        if fold in _COLLECTORS:
            return _COLLECTORS[fold](values)
        if fold == "acyclic":
            return not self.cycle(comprehension, frame)
        if not values:
            raise IllDefined("has no element to pick", comprehension, frame)
        best = min(values) if fold.endswith("min") else max(values)
        if fold.startswith("arg") and isinstance(first, Binder):
            return frames[values.index(best)].variables[first.name].value
        return best

    def cycle(self, acyclic: Comprehension, frame: Frame) -> list[Value]:
        """One that makes `acyclic(...)` false, if there is any."""
        name, graph = binders(acyclic.clauses)[0].name, {}
        for inner in self.bindings(acyclic.clauses, frame):
            graph[inner.variables[name].value] = sorted(self.defined(acyclic.element, inner), key=rank)
        return find_cycle(graph)


def element_type(collection: Expression) -> Type:
    return collection.type.element if isinstance(collection.type, SetOf | ListOf) else collection.type
