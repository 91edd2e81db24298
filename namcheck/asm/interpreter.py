"""The reference meaning of rules: update sets, and the steps that apply them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace

from .evaluator import Bound, Evaluator, Frame, IllDefined, State
from .machine import ENVIRONMENT, STEP, Role
from .source import Span
from .syntax import (
    Assert,
    Assign,
    Call,
    Choose,
    Clauses,
    Expression,
    Forall,
    If,
    Let,
    Mode,
    Parallel,
    Rule,
    Sequential,
    binders,
)
from .types import Location, Value


@dataclass(frozen=True)
class Update:
    location: Location
    value: Value
    mode: Mode
    rule: Assign
    frame: Frame


@dataclass(frozen=True)
class Falsehood:
    """A condition that is false, or ill defined, where it had to hold."""

    condition: Expression
    frame: Frame
    ill_defined: IllDefined | None = None


class NoLegalMove(Exception):
    def __init__(self, span: Span) -> None:
        self.span = span


@dataclass
class Step:
    """What came of one step. `after` is None if it was not taken."""

    updates: list[Update] = field(default_factory=list)
    ill_defined: IllDefined | None = None
    clashes: list[tuple[Update, Update]] = field(default_factory=list)
    lost: list[tuple[Update, Update]] = field(default_factory=list)
    failed_assertions: dict[str, Falsehood] = field(default_factory=dict)
    after: State | None = None


class Interpreter(Evaluator):
    """A run alternates the environment's move, which completes a state, and the machine's step."""

    def move(self, state: State) -> Step:
        return self._perform(ENVIRONMENT, Frame(state))

    def step(self, state: State) -> Step:
        step = self._perform(STEP, Frame(state, observed=True))
        if step.after:
            written = step.after.values.items()
            lasting = {at: value for at, value in written if self.definitions[at[0]].role is not Role.MONITORED}
            step.after = State(state.time + 1, lasting)
        return step

    def falsehood(self, condition: Expression, frame: Frame) -> Falsehood | None:
        try:
            return None if self.defined(condition, frame) else Falsehood(condition, frame)
        except IllDefined as fault:
            return Falsehood(condition, frame, fault)

    def _perform(self, name: str, frame: Frame) -> Step:
        step = self._step = Step()
        self._in_environment = name == ENVIRONMENT
        try:
            step.updates = self.updates(Call(name), frame)
            after = self._apply_updates(step.updates, frame.state)
        except IllDefined as fault:
            return Step(ill_defined=fault)
        if not step.clashes:
            step.after = after
        return step

    def updates(self, rule: Rule, frame: Frame) -> list[Update]:
        match rule:
            case Assign():
                return self._assign(rule, frame)
            case Parallel(rules):
                return [update for part in rules for update in self.updates(part, frame)]
            case Sequential(rules):
                return self._sequence(rules, frame)
            case If(arms, otherwise):
                return self.updates(next((arm for test, arm in arms if self.defined(test, frame)), otherwise), frame)
            case Let(name, value, body):
                return self.updates(body, frame.bind(name, self.value(value, frame), value.type))
            case Forall(clauses, body):
                frames = [_acting(inner, clauses) for inner in self.bindings(clauses, frame)]
                return [update for inner in frames for update in self.updates(body, inner)]
            case Choose():
                return self._choose(rule, frame)
            case Call(name, arguments, site):
                called = self.definitions[name]
                inner = frame.enter(called, [self.value(argument, frame) for argument in arguments], site)
                assert isinstance(called.body, Rule)
                return self.updates(
                    called.body, inner._replace(observed=False) if called.role is Role.OBSERVER else inner
                )
            case Assert(name, condition):
                if falsehood := self.falsehood(condition, frame._replace(observed=False)):
                    self._step.failed_assertions.setdefault(name, falsehood)
                return []
        raise TypeError(rule)

    def _assign(self, rule: Assign, frame: Frame) -> list[Update]:
        location = rule.target.name, tuple([self.defined(argument, frame) for argument in rule.target.arguments])
        if rule.mode is Mode.ACCUMULATE and self.read(location, frame.state) is None:
            raise IllDefined("is undef", rule.target, frame)
        value = (self.defined if rule.mode is Mode.ACCUMULATE else self.value)(rule.value, frame)
        observations = self._observe(self.instance.machine.on_write, frame._replace(access=(rule.target, location)))
        return [Update(location, value, rule.mode, rule, frame), *observations]

    def observe_read(self, frame: Frame) -> None:
        self._observe(self.instance.machine.on_read, frame)

    def _observe(self, observers: dict[str, list[str]], frame: Frame) -> list[Update]:
        assert frame.access
        function, arguments = frame.access[1]
        updates = []
        for name in observers.get(function, ()) if frame.observed else ():
            observer = self.definitions[name]
            assert isinstance(observer.body, Rule)
            updates += self.updates(observer.body, frame.enter(observer, arguments)._replace(observed=False))
        return updates

    def _choose(self, rule: Choose, frame: Frame) -> list[Update]:
        names = [binder.name for binder in binders(rule.clauses)]
        frames = list(self.bindings(rule.clauses, frame))
        if not frames:
            if rule.ifnone is None and self._in_environment:
                raise NoLegalMove(rule.span)
            return self.updates(rule.ifnone or Parallel(), frame)
        candidates = [tuple(inner.variables[name].value for name in names) for inner in frames]
        choice = self.world.choose(frame.state.time, (*frame.path, rule.site), candidates)
        chosen = frames[candidates.index(choice)]._replace(path=frame.path)
        return self.updates(rule.body, _acting(chosen, rule.clauses))

    def _sequence(self, lines: tuple[Rule, ...], frame: Frame) -> list[Update]:
        state, earlier_clashes = frame.state, len(self._step.clashes)
        updates: list[Update] = []
        for line in lines:
            new = self.updates(line, frame._replace(state=state))
            state = self._apply_updates(new, state)
            updates += new
            if len(self._step.clashes) > earlier_clashes:
                break
        last = {update.location: update for update in updates if update.mode is not Mode.ACCUMULATE}
        last |= {update.location: update for update in updates if update.mode is Mode.INCREMENT}
        contributions = [update for update in updates if update.location not in last]
        return [replace(update, value=state.values[at]) for at, update in last.items()] + contributions

    def _apply_updates(self, updates: list[Update], state: State) -> State:
        """The state after an update set, whose clashes and lost updates go into the current step."""
        by_location: dict[Location, list[Update]] = defaultdict(list)
        for update in updates:
            by_location[update.location].append(update)
        values = dict(state.values)
        for location, group in by_location.items():
            plain = [update for update in group if update.mode is not Mode.ACCUMULATE]
            increments = [update for update in group if update.mode is Mode.INCREMENT]
            if len(increments) > 1:
                self._step.lost.append((increments[0], increments[1]))
            if plain:
                first, values[location] = plain[0], plain[0].value
                rivals = (u for u in group if u is not first and (u.mode is Mode.ACCUMULATE or u.value != first.value))
                if rival := next(rivals, None):
                    self._step.clashes.append((first, rival))
            else:
                total = self.read(location, state)
                for contribution in group:
                    total += contribution.value
                target = group[0].rule.target
                values[location] = self.fit(total, target.type, target, group[0].frame)
        return State(state.time, values)


def _acting(frame: Frame, clauses: Clauses) -> Frame:
    actors: list[Bound] = [frame.variables[binder.name] for binder in binders(clauses)]
    return frame._replace(actors=(*frame.actors, *actors))
