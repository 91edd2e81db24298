"""A difference in the specs' own words: the two values, the lines that wrote them, and the inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..asm.evaluator import Frame
from ..asm.interpreter import Falsehood, Update
from ..asm.machine import Property, Role
from ..asm.run import Evidence, Lasso, Run
from ..asm.syntax import Expression
from ..asm.types import Location
from ..report.explain import explain
from ..report.facts import Fact, facts, failing_part
from ..report.history import history
from ..report.wording import actors, after, listed, quoted, short
from .product import Product
from .sides import LETTERS, A, B, split_name

_MAX_ORIGINS = 6


def explain_difference(product: Product, run: Run, evidence: Evidence, ender: str) -> str:
    """This is the last use of the run, whose records it simplifies."""
    last_reads = run.instance.footprints.of(*product.relation.observed, *product.relation.further).reads
    if isinstance(evidence, Lasso):
        lines = _waiting(product, run, evidence)
    elif isinstance(evidence, Falsehood) and not evidence.ill_defined:
        lines = _disagreement(product, run, evidence)
    else:
        lines = [f"{product.sides[ender]} ends here, and {product.sides[_other(ender)]} does not:"] if ender else []
        lines += explain(run, Property("", "invariant"), evidence).partition("\n\n")[0].split("\n")
    remarks = list(dict.fromkeys([*_unpaired(product, run), *_fresh_inputs(product, run)]))
    _tell_pairs_once(product, run)
    return "\n\n".join("\n".join(it) for it in (lines, history(run, last_reads), remarks) if it)


def _other(letter: str) -> str:
    return B if letter == A else A


def _waiting(product: Product, run: Run, lasso: Lasso) -> list[str]:
    late = next(it for it in LETTERS if not run.holds(product.relation.ready[it], run.states[-1]))
    condition = product.relation.ready[late]
    return [
        f"{product.sides[_other(late)]} is ready {after(lasso.since)}, and {product.sides[late]} never is",
        f"  all that decides it is {after(len(run.steps))} as it was {after(lasso.start)}, so it need never change",
        *listed("  with ", (it.text for it in facts(run.interpreter, [condition], Frame(run.states[-1])))),
    ]


def _disagreement(product: Product, run: Run, falsehood: Falsehood) -> list[str]:
    part, frame = failing_part(run.interpreter, falsehood.condition, falsehood.frame)
    found = facts(run.interpreter, [part], frame)
    margin = f", with a tolerance of {float(product.question.tolerance):g}" * product.relation.tolerance_applies
    locations = sorted(dict.fromkeys(_sources(run, found)), key=lambda it: bool(it[1]))[:_MAX_ORIGINS]
    return [
        f"{quoted(part.span)} is false{margin}",
        *listed("  where ", (it.text for it in found)),
        *(line for location in locations for line in _origin(run, location)),
    ]


def _sources(run: Run, found: list[Fact]) -> Iterator[Location]:
    definitions = run.instance.machine.definitions
    for location in (it.location for it in found if it.location):
        if split_name(location[0])[0] and definitions[location[0]].role in (Role.CONTROLLED, Role.DERIVED):
            yield location


def _origin(run: Run, location: Location) -> list[str]:
    function, shown = run.instance.machine.definitions[location[0]], run.instance.show_location(location)
    for number, step in reversed(list(enumerate(run.steps, 1))):
        for update in (it for it in step.updates if it.location == location):
            who = f" by {actors(run.instance, update.frame.actors)}" if update.frame.actors else ""
            span, values = update.rule.span, facts(run.interpreter, [update.rule.value], update.frame)
            written = f"  {shown} was written in step {number}{who}   {span.place}   {short(span.text)}"
            return [written, *listed("    from ", (it.text for it in values))]
    if function.role is not Role.DERIVED:
        return [f"  {shown} has its first value   {function.span.place}"]
    assert isinstance(function.body, Expression)
    values = facts(run.interpreter, [function.body], Frame(run.states[-1]).enter(function, location[1]))
    return [f"  {shown} is derived   {function.span.place}", *listed("    from ", (it.text for it in values))]


def _unpaired(product: Product, run: Run) -> Iterator[str]:
    """Where both sides draw, or both choose, the difference may be no more than a pair that was not made."""
    places = product.places
    for word, answers in (("draw", run.world.draws), ("choice", run.world.choices)):
        made = {(time, places.common(path), places[path]) for time, paths in answers.items() for path in paths}
        counts = Counter((time, common) for time, common, _ in made)
        if {place.letter for *_, place in made} == set(LETTERS):
            alone = (place for time, common, place in made if counts[time, common] == 1)
            yield from sorted(f"the {word} of {it.letter} at {it.span.place} has no partner here" for it in alone)


def _fresh_inputs(product: Product, run: Run) -> Iterator[str]:
    for time, state in enumerate([] if product.question.hold_inputs else run.states[: len(run.steps)]):
        if run.world.monitored[time] and time and not run.holds(product.both_ready, state):
            yield "the inputs are new in every step; --hold-inputs keeps them until both sides are ready"


def _tell_pairs_once(product: Product, run: Run) -> None:
    """What both sides are given is shown under its plain name."""
    definitions, world = run.instance.machine.definitions, run.world
    a, b = product.sides.values()
    alike = (it for it in product.pairing.common if f"{A}.{it}" in definitions and a.signature(it) == b.signature(it))
    named = {name: definitions[f"{A}.{name}"] for name in alike}
    run.instance = replace(run.instance, machine=replace(run.instance.machine, definitions=definitions | named))
    paired = {f"{letter}.{name}": name for name in product.pairing.paired for letter in LETTERS}
    world.first = {(paired.get(name, name), at): value for (name, at), value in world.first.items()}
    for time, draws in world.draws.items():
        world.draws[time] = {product.places.common(path): value for path, value in draws.items()}

    def shown(update: Update) -> str:
        return run.instance.show(update.value, update.rule.target.type)

    for move in run.moves:
        given = {it.location: shown(it) for it in move.updates}
        for position, update in enumerate(move.updates):
            (letter, name), at = split_name(update.location[0]), update.location[1]
            if name in named and given.get((f"{_other(letter)}.{name}", at)) == shown(update):
                move.updates[position] = replace(update, location=(name, at))
