"""Proofs for every network that a spec admits, by induction over steps with the spec's lemmas."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..asm.machine import CONSISTENT_UPDATES, ENVIRONMENT, NO_LOST_UPDATES, WELL_DEFINED, Property
from ..asm.types import Value
from ..quantified.executor import QuantifiedExecutor
from ..quantified.script import QuantifiedScript
from ..quantified.values import subset
from ..symbolic.executor import Outcome
from ..symbolic.solver import LONGEST_QUERY
from ..symbolic.terms import Formula, conjoin, conjuncts, disjoin, implies, negate
from ..symbolic.updates import Store
from ..symbolic.z3_backend import unsatisfiable_core
from .findings import Aim, Finding, Goal, IsOpen, Job, Never, Obstacle, Review, Stage, stated_lemmas
from .probes import Probes
from .ranking import falls
from .smallest_network import check_some_network

EVERY_NETWORK = "induction for all networks"
_FIRST_SECONDS = 0.5
_PROBE_SECONDS = 0.03
_TAKEN = "the step is well defined and consistent"


class Step(NamedTuple):
    """An obligation: with some of the premises, the contrary must be impossible."""

    title: str
    premises: dict[str, Formula]
    contrary: Formula

    @property
    def titles(self) -> tuple[str, ...]:
        """Of the premises that say something."""
        return tuple(title for title, premise in self.premises.items() if premise is not True)


class _State(NamedTuple):
    arrival: Store
    move: Outcome
    assumed: Formula

    @property
    def moved(self) -> Formula:
        return negate(disjoin(self.move.ill_defined, self.move.clash))


class Induction:
    """One step from any state of any admitted network, and the state after it."""

    def __init__(self, job: Job) -> None:
        self.machine = machine = job.instance.machine
        self.executor = executor = QuantifiedExecutor(job.instance)
        self.admitted = {f"admit {name}": executor.holds([it], executor.first) for name, it in machine.admits.items()}
        self.first = self._complete(executor.first)[0]
        self.lemmas = stated_lemmas(machine)
        # A function is never undef if it does not start so, and no update gives it undef while none of the others is.
        starts = (f for f in executor.functions if f.body and not executor.lowering.definition(f.name).defined)
        unsure, found = set[str](), {function.name for function in starts}
        while True:
            unsure |= found
            self.before, moved = self._complete(executor.any_state(unsure))
            self.step, stepped = executor.perform(executor.lowering.step(), self.before.move.store)
            if (found := moved | stepped) <= unsure:
                break
        self.after = self._complete(executor.with_new_inputs(self.step.store))[0]
        executor.induct_on_orders(self.before.arrival)
        self._held: dict[tuple[Goal, int], Formula] = {}

    def _complete(self, arrival: Store) -> tuple[_State, set[str]]:
        move, unsure = self.executor.perform(self.executor.lowering.environment(), arrival)
        return _State(arrival, move, self.executor.holds(self.machine.assumptions, arrival)), unsure

    def _property(self, claim: Goal) -> Property:
        return self.lemmas.get(claim) or self.machine.properties[claim.property]

    def _is_about_states(self, claim: Goal) -> bool:
        return (
            self._property(claim).form in ("invariant", "lemma", "reachable", "progress") and claim.aim is not Aim.LOOP
        )

    def _holds(self, claim: Goal, state: _State) -> Formula:
        if (claim, id(state)) not in self._held:
            property = self._property(claim)
            results = [self.executor.evaluate(condition, state.move.store) for condition in property.conditions]
            value, faulty = results[0][0], disjoin(*(fault for _, fault in results))
            holds = negate(conjoin(value, negate(faulty)) if claim.aim is Aim.TARGET else faulty)
            holds = conjoin(holds, value) if property.form in ("invariant", "lemma") else holds
            self._held[claim, id(state)] = implies(self._completed(state, property), holds)
        return self._held[claim, id(state)]

    def _completed(self, state: _State, property: Property) -> Formula:
        """What the environment cannot touch can be judged whether or not it has a move."""
        footprints = self.executor.instance.footprints
        touched = footprints.of(*property.conditions).reads.keys() & footprints.of_definition(ENVIRONMENT).writes
        return not touched or state.moved

    def steps(self, claim: Goal, supposed: list[Goal]) -> Iterator[Step]:
        """One for each way to fail. Solvers dispose of these at once, and lose their way in the whole."""
        for title, premises, contrary in self._steps(claim, supposed):
            ways = [negate(part) for part in conjuncts(negate(contrary))] or [contrary]
            alike = {
                QuantifiedScript(self.executor.vocabulary, {}, way).text(): way for way in ways if way is not False
            }
            for way in alike.values():
                yield Step(title, premises, way)

    def _steps(self, claim: Goal, supposed: list[Goal]) -> Iterator[Step]:
        premises = self.admitted | {"the assumptions": conjoin(self.before.assumed, self.after.assumed)}
        premises |= {_premise(it): self._holds(it, self.before) for it in supposed if self._is_about_states(it)}
        property = self._property(claim)
        if property.form == "built-in":
            yield from self._built_in(claim.property, premises)
            return
        premises[_TAKEN] = conjoin(self.before.moved, negate(disjoin(self.step.ill_defined, self.step.clash)))
        if self._is_about_states(claim):
            initially = conjoin(self.first.assumed, self.executor.holds(self.machine.initially, self.first.arrival))
            yield Step(
                "in the initial states",
                self.admitted | {"the assumptions": initially},
                negate(self._holds(claim, self.first)),
            )
            yield Step("through a step", premises, negate(self._holds(claim, self.after)))
        elif property.form == "assert":
            yield Step("in a step", premises, disjoin(*self.step.failures.get(claim.property, [])))
        elif property.form == "transition":
            value, fault = self.executor.evaluate(property.conditions[0], self.before.move.store, self.step.store)
            yield Step("in a step", premises, disjoin(fault, negate(value)))
        else:
            trigger, response = ([it] for it in property.conditions)
            silent = conjoin(
                *(negate(self.executor.holds(response, it.move.store)) for it in (self.before, self.after))
            )
            excuse = (
                falls(property.measure, self.executor.evaluate, self.before.arrival, self.after.arrival, _shrinks)
                if property.measure
                else negate(self.executor.holds(trigger, self.before.move.store))
            )
            yield Step(
                "while there is no response",
                premises,
                conjoin(silent, self._completed(self.after, property), negate(excuse)),
            )

    def _built_in(self, name: str, premises: dict[str, Formula]) -> Iterator[Step]:
        for outcome, title, reached in (
            (self.before.move, "in the environment's move", True),
            (self.step, "in a step", self.before.moved),
        ):
            fault = {
                WELL_DEFINED: outcome.ill_defined,
                CONSISTENT_UPDATES: outcome.clash,
                NO_LOST_UPDATES: outcome.lost,
            }[name]
            defined = name == WELL_DEFINED or negate(outcome.ill_defined)
            yield Step(title, premises | {_TAKEN: conjoin(reached, defined)}, fault)
        if name == WELL_DEFINED:
            yield Step(
                "in the first values",
                self.admitted | {"the assumptions": self.first.assumed},
                self.executor.first_faults(),
            )

    def script(self, step: Step, used: tuple[str, ...]) -> QuantifiedScript:
        premises = {title: step.premises[title] for title in used if step.premises.get(title, True) is not True}
        return QuantifiedScript(self.executor.vocabulary, premises, step.contrary)

    def premises_needed(self, step: Step, seconds: float) -> tuple[str, ...] | None:
        """None if no proof is found. That the step is taken is a large premise, and seldom needed."""
        few = tuple(title for title in step.titles if title != _TAKEN)
        tries = [(few, seconds / 8), (step.titles, seconds)] if _TAKEN in step.titles else []
        for offered, limit in (*tries, (few, seconds)):
            if (core := self._core(step, offered, limit)) is not None:
                return tuple(offered[number] for number in core)
        return None

    def is_plain(self, step: Step) -> bool:
        """Whether one short try proves it."""
        return self._core(step, step.titles, _PROBE_SECONDS) is not None

    def _core(self, step: Step, offered: tuple[str, ...], seconds: float) -> list[int] | None:
        return unsatisfiable_core(self.script(step, offered).text(), len(offered), seconds)


def every_network(job: Job, is_open: IsOpen, patient: bool = True) -> Iterator[Finding]:
    """Unless `patient`, it gives up after one round."""
    check_some_network(job)
    probes = Probes(job)
    induction = Induction(probes.job)
    needs: dict[Goal, list[tuple[str, ...]]] = {}
    seconds, reviewed = _FIRST_SECONDS, False
    while seconds < LONGEST_QUERY and (unproved := [goal for goal in job.goals if goal not in needs and is_open(goal)]):
        _strengthen(
            induction, [*(it for it in induction.lemmas if it not in needs), *unproved], needs, seconds, is_open
        )
        proof = (_stage(needs),)
        yield from (Never(goal, EVERY_NETWORK, proof) for goal in unproved if goal in needs)
        if not patient and not all(goal in needs for goal in unproved):
            return
        if not reviewed:
            dead = {it for it in probes.remarks if all(map(induction.is_plain, induction.steps(it, [*needs, it])))}
            yield Review(probes.remarks_on(dead))
        for goal in (goal for goal in unproved if goal not in needs):
            failed = [lemma.property for lemma in induction.lemmas if lemma not in needs]
            yield Obstacle(
                goal,
                "no proof for all networks was found" + f" (lemmas not proved: {', '.join(failed)})" * bool(failed),
            )
        seconds, reviewed = seconds * 6, True


def _strengthen(
    induction: Induction, hopeful: list[Goal], needs: dict[Goal, list[tuple[str, ...]]], seconds: float, is_open: IsOpen
) -> None:
    """Drops claims until the rest support one another. A claim is checked again only if it used one that is dropped."""
    found: dict[Goal, list[tuple[str, ...]]] = {}
    while claim := next((it for it in hopeful if it not in found), None):
        wanted = claim.aim is Aim.LEMMA or is_open(claim)
        if wanted and (used := _needs(induction, claim, [*needs, *hopeful], seconds)) is not None:
            found[claim] = used
        else:
            hopeful.remove(claim)
            title = _premise(claim)
            found = {it: used for it, used in found.items() if not any(title in premises for premises in used)}
    needs |= found


def _needs(induction: Induction, claim: Goal, supposed: list[Goal], seconds: float) -> list[tuple[str, ...]] | None:
    needs = []
    for step in induction.steps(claim, supposed):
        if (premises := induction.premises_needed(step, seconds)) is None:
            return None
        needs.append(premises)
    return needs


def _shrinks(old: Value, new: Value) -> tuple[Formula, Formula]:
    """Sizes of sets of units are all but unknown, so such a set must lose members and gain none."""
    return subset(new, old), conjoin(subset(new, old), negate(subset(old, new)))


def _premise(claim: Goal) -> str:
    return f"not {claim.property}" if claim.aim is Aim.TARGET else claim.property


def _stage(needs: dict[Goal, list[tuple[str, ...]]]) -> Stage:
    """Without the lemmas that nothing uses."""
    kept = [claim for claim in needs if claim.aim is not Aim.LEMMA]
    for claim in kept:
        used = {title for premises in needs[claim] for title in premises}
        kept += [other for other in needs if other not in kept and _premise(other) in used]
    claims = tuple(claim for claim in needs if claim in kept)
    return Stage(EVERY_NETWORK, claims, premises=tuple(tuple(needs[claim]) for claim in claims))
