"""A counterexample in the spec's own words: what went wrong, where, and the run that led there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..asm.evaluator import Bound, Frame, IllDefined, State
from ..asm.interpreter import Falsehood, Update
from ..asm.machine import Property, Role
from ..asm.run import Conflict, Evidence, Lasso, Reached, Run
from ..asm.syntax import (
    Apply,
    Comprehension,
    Conditional,
    Expression,
    LetIn,
    Literal,
    Mode,
    Operation,
    Variable,
    children,
)
from ..asm.types import Location, Value, rank

_MAX_ITEMS = 10  # on a line
_MAX_LINES = 14  # of the run
_MAX_VALUE = 100  # characters


def explain(run: Run, property: Property, evidence: Evidence) -> str:
    explainer = _Explainer(run)
    paragraphs = [explainer.evidence(property, evidence), explainer.history()]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def moment(run: Run, evidence: Evidence) -> str:
    """When the run shows its evidence, counting steps and passes from 1."""
    time, boundary = run.arrivals[0].time + len(run.steps), run.instance.machine.boundary
    if isinstance(evidence, Lasso):
        return f"by a run that repeats itself {_after(time)}"
    if len(run.moves) > len(run.steps):
        return _after(time)
    if boundary is None or run.arrivals[0].time:
        return f"in step {time}"
    return f"in step {time}, in pass {len(_pass_starts(run))}"


def _pass_starts(run: Run) -> list[int]:
    boundary = run.instance.machine.boundary
    return [
        time for time in range(len(run.moves)) if time == 0 or (boundary and run.holds(boundary, run.arrivals[time]))
    ]


def explain_history(run: Run) -> list[str]:
    return _Explainer(run).history()


def _listed(items: Iterable[str]) -> str:
    shown = list(dict.fromkeys(items))
    hidden = [f"and {len(shown) - _MAX_ITEMS:,} more"] if len(shown) > _MAX_ITEMS + 1 else shown[_MAX_ITEMS:]
    return ", ".join(shown[:_MAX_ITEMS] + hidden)


def _short(text: str) -> str:
    return text if len(text) <= _MAX_VALUE else text[: _MAX_VALUE - 1] + "…"


class _Explainer:
    def __init__(self, run: Run) -> None:
        self.run, self.instance, self.interpreter = run, run.instance, run.interpreter
        self.definitions = run.instance.machine.definitions
        self.offset = run.arrivals[0].time  # a simulation repeats only its last step

    def evidence(self, property: Property, evidence: Evidence) -> list[str]:
        match evidence:
            case Conflict():
                return self._conflict(evidence)
            case IllDefined():
                return self._ill_defined(evidence)
            case Falsehood(condition, frame, ill_defined):
                return self._ill_defined(ill_defined) if ill_defined else self._falsehood(condition, frame)
            case Reached(condition):
                return [f"`{_short(condition.span.text)}` holds", *self._values(condition, Frame(self.run.states[-1]))]
            case Lasso(start, since):
                trigger, response = (_short(condition.span.text) for condition in property.conditions)
                end = len(self.run.arrivals) - 1
                return [
                    f"`{trigger}` holds {_after(since)}, and `{response}` never follows   {property.span.place}",
                    f"  the state {_after(end)} is the state {_after(start)} again, so the run can go round for ever",
                    *self._cycle(start, end),
                ]

    def _cycle(self, start: int, end: int) -> list[str]:
        if not self.instance.machine.boundary:
            return []
        lines = (self._changes(time, nullary=True) for time in range(start, min(end, start + _MAX_LINES)))
        return [f"  step {start + n + 1}: {line}" for n, line in enumerate(lines) if line]

    def _conflict(self, conflict: Conflict) -> list[str]:
        first, second = conflict.first, conflict.second
        location = self.instance.show_location(first.location)
        if conflict.lost:
            headline = f"{location} is increased twice in one step, so one change is lost:"
        elif Mode.ACCUMULATE in (first.mode, second.mode):
            headline = f"{location} is both assigned and accumulated in one step:"
        else:
            headline = f"{location} is given two values in one step:"
        rows = [self._update(update) for update in (first, second)]
        widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
        table = [
            "  " + "   ".join(cell.ljust(w) for cell, w in zip(row, widths, strict=True) if w).rstrip() for row in rows
        ]
        lines = [headline]
        for row, update in zip(table, (first, second), strict=True):
            actors = set(map(self._bound, update.frame.actors))
            facts = self._facts([*update.rule.target.arguments, update.rule.value], update.frame)
            values = _listed(fact for fact in facts if fact not in actors)
            lines += [row, f"{' ' * (widths[0] + 5)}where {values}"] if values else [row]
        return lines + (["`accumulate` adds up all contributions"] if conflict.lost else [])

    def _update(self, update: Update) -> tuple[str, ...]:
        value = _short(self.instance.show(update.value, update.rule.target.type))
        return value, self._actors(update.frame), update.rule.span.place, _short(update.rule.span.text)

    def _actors(self, frame: Frame) -> str:
        return "by " + _listed(map(self._bound, frame.actors)) if frame.actors else ""

    def _bound(self, bound: Bound) -> str:
        return f"{bound.name} = {_short(self.instance.show(bound.value, bound.type))}"

    def _ill_defined(self, fault: IllDefined) -> list[str]:
        expression = fault.expression
        detail = ""
        if isinstance(expression, Operation) and expression.operator in ("sole", "fit") and fault.values:
            detail = f": it is {_short(self.instance.show(fault.values[0], expression.operands[0].type))}"
        elif isinstance(expression, Apply) and fault.values:
            detail = f": the total is {self.instance.show(fault.values[0], expression.type)}"
        return self._located(f"`{_short(expression.span.text)}` {fault.reason}{detail}", expression, fault.frame)

    def _falsehood(self, condition: Expression, frame: Frame) -> list[str]:
        part, inner = self._failing_part(condition, frame)
        lines = self._located(f"`{_short(part.span.text)}` is false", part, inner)
        if part.span != condition.span:
            lines.insert(1, f"  in `{_short(condition.span.text)}`   {condition.span.place}")
        return lines

    def _located(self, headline: str, expression: Expression, frame: Frame) -> list[str]:
        lines = [f"{headline}   {expression.span.place}", *self._values(expression, frame)]
        if frame.access:
            access, location = frame.access
            lines.append(
                f"  at the use of {self.instance.show_location(location)} in `{access.span.text}`   {access.span.place}"
            )
        return lines + ([f"  in the work done {self._actors(frame)}"] if frame.actors else [])

    def _failing_part(self, condition: Expression, frame: Frame) -> tuple[Expression, Frame]:
        """The conjunct, and the element, that makes a condition false."""
        value = self.interpreter.value
        match condition:
            case Operation("and", (left, right)):
                return self._failing_part(right if value(left, frame) else left, frame)
            case Operation("implies", (_, right)) if not isinstance(right, Literal):
                return self._failing_part(right, frame)
            case Conditional(arms, otherwise):
                arm = next((arm for test, arm in arms if value(test, frame)), otherwise)
                return (condition, frame) if isinstance(arm, Literal) else self._failing_part(arm, frame)
            case LetIn(name, bound, body):
                return self._failing_part(body, frame.bind(name, value(bound, frame), bound.type))
            case Comprehension("all", element, clauses):
                frames = self.interpreter.bindings(clauses, frame)
                return self._failing_part(element, next(inner for inner in frames if not value(element, inner)))
            case Apply(name, arguments, False):
                function = self.definitions[name]
                if function.role is Role.DERIVED and isinstance(function.body, Expression):
                    return self._failing_part(
                        function.body, frame.enter(function, [value(a, frame) for a in arguments])
                    )
        return condition, frame

    def _values(self, expression: Expression, frame: Frame) -> list[str]:
        facts = list(self._facts([expression], frame))
        return [f"  where {_listed(facts)}"] if facts else []

    def _facts(self, expressions: list[Expression], frame: Frame) -> Iterator[str]:
        """The values of the names and functions that occur in the expressions, where they have one."""
        frame = frame._replace(observed=False)
        for expression in expressions:
            with suppress(IllDefined):
                yield from self._facts_of(expression, frame)

    def _facts_of(self, expression: Expression, frame: Frame) -> Iterator[str]:
        value = self.interpreter.value
        match expression:
            case Variable(name):
                label = expression.span.text if name.startswith("<") else name
                if label and not label[0].isdigit():
                    yield self._bound(frame.variables[name]._replace(name=label))
            case Apply(name, arguments, primed):
                yield from self._facts(list(arguments), frame)
                location = self.instance.show_location(
                    (name, tuple(self.interpreter.defined(a, frame) for a in arguments))
                )
                shown = _short(self.instance.show(value(expression, frame), expression.type))
                yield f"{name + chr(39) * primed}{location.removeprefix(name)} = {shown}"
            case LetIn(name, bound, body):
                yield from self._facts([bound], frame)
                yield from self._facts([body], frame.bind(name, value(bound, frame), bound.type))
            case Comprehension(_, element, clauses):
                for inner, _ in zip(self.interpreter.bindings(clauses, frame), range(_MAX_ITEMS), strict=False):
                    yield from (fact for fact in self._facts([element], inner) if "(" in fact.partition(" = ")[0])
            case _:
                yield from self._facts(
                    [child for child in children(expression) if isinstance(child, Expression)], frame
                )

    def history(self) -> list[str]:
        run = self.run
        first = sorted(run.world.first.items(), key=lambda item: (bool(item[0][1]), item[0][0], rank(item[0][1])))
        lines = list(self._passes() if self.instance.machine.boundary and not self.offset else self._steps())
        if len(lines) > _MAX_LINES:
            lines = [*lines[:3], f"… {len(lines) - _MAX_LINES + 1:,} more …", *lines[4 - _MAX_LINES :]]
        start = [f"at the start: {self._assignments(first)}"] if first else []
        return start + lines

    def _assignments(self, values: Iterable[tuple[Location, Value]], sign: str = "=") -> str:
        show, definitions = self.instance.show, self.definitions
        return _listed(
            f"{self.instance.show_location(at)} {sign} {_short(show(v, definitions[at[0]].type))}" for at, v in values
        )

    def _inputs(self, time: int) -> list[tuple[Location, Value]]:
        moved = [(update.location, update.value) for move in self.run.moves[time : time + 1] for update in move.updates]
        return moved + list(self.run.world.monitored[self.offset + time].items())

    def _changes(self, time: int, nullary: bool = False) -> str:
        steps, read = self.run.steps, self.interpreter.read
        if time >= len(steps) or not (after := steps[time].after):
            return ""
        locations = (u.location for u in steps[time].updates if self.definitions[u.location[0]].role is not Role.GHOST)
        before = self.run.states[time]
        changed = [at for at in locations if not (nullary and at[1]) and self._differs(at, before, after)]
        return self._assignments(((at, read(at, after)) for at in changed), ":=")

    def _differs(self, location: Location, before: State, after: State) -> bool:
        type, read = self.definitions[location[0]].type, self.interpreter.read
        return self.instance.show(read(location, before), type) != self.instance.show(read(location, after), type)

    def _steps(self) -> Iterator[str]:
        for time in range(len(self.run.moves)):
            inputs = self._assignments(self._inputs(time))
            changes = self._changes(time, nullary=self.instance.machine.boundary is not None)
            taken = time < len(self.run.steps) and self.run.steps[time].after
            if time < len(self.run.steps) and (inputs or taken):
                parts = [f"with {inputs}" if inputs else "", changes or ("nothing changes" if taken else "")]
                yield f"step {self.offset + time + 1}: " + " → ".join(filter(None, parts))
            elif inputs:
                yield f"then: {inputs}"

    def _passes(self) -> Iterator[str]:
        starts, count = _pass_starts(self.run), len(self.run.moves)
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], count], strict=False), 1):
            inputs = self._assignments(item for time in range(start, end) for item in self._inputs(time))
            if start < len(self.run.steps):
                yield f"pass {number}, from step {start + 1}" + (f": {inputs}" if inputs else "")


def _after(steps: int) -> str:
    return f"after step {steps}" if steps else "at the start"
