"""What a piece of evidence points at: locations, units and places in the source."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...asm.evaluator import Bound, Frame, IllDefined
from ...asm.interpreter import Falsehood
from ...asm.machine import Property
from ...asm.run import Conflict, Lasso, Reached, Run
from ...asm.source import Span
from ...asm.syntax import Expression
from ...asm.types import Kind, Location
from ..facts import facts, failing_part


class Marks(NamedTuple):
    locations: list[Location]
    spans: list[Span]
    actors: list[int]  # the units at work when it went wrong


def marks_of(run: Run, property: Property | None, evidence: object) -> Marks:
    match evidence:
        case Marks():
            return evidence
        case Conflict(first, second):
            actors = [*acting_unit(first.frame.actors), *acting_unit(second.frame.actors)]
            return Marks([first.location], [first.rule.span, second.rule.span], actors)
        case IllDefined() as fault:
            return _in_expression(run, fault.expression, fault.frame)
        case Falsehood(ill_defined=IllDefined() as fault):
            return _in_expression(run, fault.expression, fault.frame)
        case Falsehood(condition, frame):
            return _in_expression(run, *failing_part(run.interpreter, condition, frame))
        case Reached(condition):
            return _in_expression(run, condition, Frame(run.states[-1]))
        case Lasso() if property:
            return _in_expression(run, property.conditions[-1], Frame(run.states[-1]))
    return Marks(list(getattr(evidence, "locations", ())), [property.span] if property else [], [])


def acting_unit(actors: Iterable[Bound]) -> list[int]:
    """The unit that the outermost `forall` or `choose` has bound, if any. Inner ones are those that it serves."""
    return [actor.value for actor in actors if isinstance(actor.type, Kind)][:1]


def _in_expression(run: Run, expression: Expression, frame: Frame) -> Marks:
    locations = [fact.location for fact in facts(run.interpreter, [expression], frame) if fact.location]
    if frame.access:  # an observer's complaint is about the read or write that it saw
        access, location = frame.access
        return Marks([location, *locations], [access.span, expression.span], acting_unit(frame.actors))
    return Marks(locations, [expression.span], acting_unit(frame.actors))
