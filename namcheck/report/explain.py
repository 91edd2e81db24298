"""A counterexample in the spec's own words: what went wrong, where, and the run that led there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..asm.balance import Imbalance
from ..asm.evaluator import Frame, IllDefined, element_type
from ..asm.interpreter import Falsehood, NoLegalMove, Update
from ..asm.machine import ENVIRONMENT, Energy, Property, Role
from ..asm.run import Conflict, Evidence, Lasso, Reached, Run
from ..asm.slopes import WrongChange
from ..asm.source import InputError
from ..asm.syntax import Apply, Comprehension, Expression, Literal, Mode, Operation
from ..asm.types import Domain, Location, Type
from .facts import Fact, facts, failing_part
from .history import MAX_ENTRIES, changes, history, is_changed, pass_starts
from .learning import imbalance, rise, wrong_change
from .wording import actors, after, equation, listed, quoted, short

_MAX_ORIGINS = 4


def explain(run: Run, property: Property, evidence: Evidence, details: Sequence[str] = ()) -> str:
    footprints = run.instance.footprints
    last_reads = footprints.of(*property.conditions).reads
    if property.form == "built-in":  # with no step to follow, it is the environment that failed
        last_reads = footprints.of_definition(ENVIRONMENT).reads
    paragraphs = [_Explainer(run).evidence(property, evidence), details, history(run, last_reads)]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def explain_falsehood(run: Run, falsehood: Falsehood) -> list[str]:
    return _Explainer(run).evidence(Property("", "invariant"), falsehood)


def no_legal_move(stuck: NoLegalMove, run: Run, with_history: bool = True) -> InputError:
    hint = ["give this `choose` an `ifnone`, or more to choose from", *(explain_history(run) if with_history else [])]
    return InputError(
        f"the environment has no legal move {after(run.arrivals[-1].time)}", stuck.span, "\n  ".join(hint)
    )


def explain_history(run: Run) -> list[str]:
    return history(run, run.instance.footprints.of_definition(ENVIRONMENT).reads)


def moment(run: Run, evidence: Evidence) -> str:
    """When the run shows its evidence, counting steps and passes from 1."""
    time = run.arrivals[0].time + len(run.steps)
    if isinstance(evidence, Lasso):
        return f"by a run that repeats itself {after(time)}"
    if len(run.moves) > len(run.states):
        return f"in the environment's move {after(time)}"
    if len(run.moves) > len(run.steps):
        return after(time)
    if run.instance.machine.boundary is None or run.arrivals[0].time:
        return f"in step {time}"
    return f"in step {time}, in pass {len(pass_starts(run))}"


class _Explainer:
    def __init__(self, run: Run) -> None:
        self.run, self.instance, self.interpreter = run, run.instance, run.interpreter

    def evidence(self, property: Property, evidence: Evidence) -> list[str]:
        match evidence:
            case Conflict():
                return self._conflict(evidence)
            case IllDefined():
                return self._ill_defined(evidence)
            case WrongChange():
                return wrong_change(self.run, property, evidence)
            case Imbalance():
                return imbalance(self.run, property, evidence)
            case Falsehood(_, _, None) if isinstance(property, Energy):
                return rise(self.run, property)
            case Falsehood(condition, frame, ill_defined):
                return self._ill_defined(ill_defined) if ill_defined else self._falsehood(condition, frame)
            case Reached(condition):
                return self._account(condition, "holds", Frame(self.run.states[-1]))
            case Lasso():
                return self._lasso(property, evidence)

    def _lasso(self, property: Property, lasso: Lasso) -> list[str]:
        (trigger, response), end = property.conditions, len(self.run.steps)
        headline = f"{quoted(trigger.span)} holds {after(lasso.since)}, and {quoted(response.span)} never follows"
        if isinstance(trigger, Literal):
            headline = f"{quoted(response.span)} is false {after(lasso.since)}, and stays false"
        lines = [
            f"{headline}   {property.span.place}",
            f"  the state {after(end)} is the state {after(lasso.start)} again, so the run can go round for ever",
        ]
        if self.instance.machine.boundary:  # the history then shows only passes
            for position in range(lasso.start, end)[:MAX_ENTRIES]:
                lines += listed(f"  step {position + 1}: ", changes(self.run, position))
        return lines

    def _conflict(self, conflict: Conflict) -> list[str]:
        updates = conflict.first, conflict.second
        problem = "is given two values in one step"
        if conflict.lost:
            problem = "is increased twice in one step, so one change is lost"
        elif any(update.mode is Mode.ACCUMULATE for update in updates):
            problem = "is both assigned and accumulated in one step"
        rows = [self._cells(update) for update in updates]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [f"{self.instance.show_location(conflict.first.location)} {problem}:"]
        for row, update in zip(rows, updates, strict=True):
            lines.append("  " + "   ".join(cell.ljust(w) for cell, w in zip(row, widths, strict=True) if w).rstrip())
            acting = {equation(self.instance, *actor) for actor in update.frame.actors}
            found = facts(self.interpreter, [*update.rule.target.arguments, update.rule.value], update.frame)
            lines += listed(" " * (widths[0] + 5) + "where ", (it.text for it in found if it.text not in acting))
        return lines + (["to add up all the changes, write `accumulate ... by ...`"] if conflict.lost else [])

    def _cells(self, update: Update) -> tuple[str, ...]:
        value = short(self.instance.show(update.value, update.rule.target.type))
        value = f"adds {value}" if update.mode is Mode.ACCUMULATE else value
        return value, self._by(update.frame), update.rule.span.place, short(update.rule.span.text)

    def _by(self, frame: Frame) -> str:
        return f"by {actors(self.instance, frame.actors)}" if frame.actors else ""

    def _ill_defined(self, fault: IllDefined) -> list[str]:
        reason = fault.reason
        match fault.expression, fault.values:
            case Operation("fit", (operand,)), [value]:
                reason += f"{self._ends(fault.expression.type)}: it is {short(self.instance.show(value, operand.type))}"
            case Operation("sole"), [collection]:
                reason += f", but finds {len(collection) or 'none'}"
            case Apply(type=type), [total]:
                reason += f"{self._ends(type)}: the total is {self.instance.show(total, type)}"
        return self._account(fault.expression, reason, fault.frame)

    def _ends(self, type: Type) -> str:
        if not isinstance(type, Domain):
            return ""
        ends = f"{self.instance.extent(type).start}..{self.instance.extent(type).stop - 1}"
        return "" if ends == type.name else f" ({ends})"

    def _falsehood(self, condition: Expression, frame: Frame) -> list[str]:
        part, inner = failing_part(self.interpreter, condition, frame)
        if isinstance(part, Comprehension) and part.fold == "acyclic":
            nodes = (self.instance.show(it, element_type(part.element)) for it in self.interpreter.cycle(part, inner))
            return [
                f"{quoted(part.span)} is false   {part.span.place}",
                f"  there is a cycle: {short(' -> '.join(nodes))}",
            ]
        return self._account(part, "is false", inner, whole=condition)

    def _account(self, part: Expression, claim: str, frame: Frame, whole: Expression | None = None) -> list[str]:
        lines = [f"{quoted(part.span)} {claim}   {part.span.place}"]
        if whole and whole.span != part.span:
            lines.append(
                f"  in {quoted(whole.span)}" + f"   {whole.span.place}" * (whole.span.place != part.span.place)
            )
        found = facts(self.interpreter, [part], frame)
        # The claim gives the value of the part itself, though not the arguments of a function.
        values = [it.text for it in found if it.subject is not part or (it.location and it.location[1])]
        lines += listed("  where ", values)
        if frame.access:
            access, location = frame.access
            verb = "read" if access.site else "written"  # the target of an update is no call, and has no site
            use = f"{self.instance.show_location(location)} is {verb} {self._by(frame)}"
            return [f"{use.rstrip()}   {access.span.place}", f"but {lines[0]}", *lines[1:], *self._background(found)]
        if any(equation(self.instance, *actor) not in values for actor in frame.actors):
            lines.append(f"  in the work done {self._by(frame)}")
        return lines + self._background(found)

    def _background(self, found: list[Fact]) -> list[str]:
        """What the history leaves out: what a ghost stands for, and the steps within a pass that wrote the values."""
        definitions = self.instance.machine.definitions
        functions = dict.fromkeys(definitions[it.location[0]] for it in found if it.location)
        notes = [f"  {f.name}: {f.span.comment}" for f in functions if f.role is Role.GHOST and f.span.comment]
        return list(self._origins(found))[:_MAX_ORIGINS] + notes

    def _origins(self, found: list[Fact]) -> Iterator[str]:
        wanted = {it.location for it in found}
        latest: dict[Location, tuple[int, Update]] = {}
        for position in range(len(self.run.states) - 1) if self.instance.machine.boundary else ():
            updates = (update for update in self.run.steps[position].updates if update.location in wanted)
            latest |= {it.location: (position + 1, it) for it in updates if is_changed(self.run, position, it.location)}
        for location, (number, update) in latest.items():
            span = update.frame.access[0].span if update.frame.access else update.rule.span
            when = f"in step {number} {self._by(update.frame)}".rstrip()
            yield f"  {self.instance.show_location(location)} was last changed {when}   {span.place}"
