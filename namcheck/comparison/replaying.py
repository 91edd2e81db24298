"""A difference, replayed by the reference interpreter. Nothing is reported that does not replay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..asm.arithmetic import EXACT
from ..asm.evaluator import Path, State, World
from ..asm.exact import Undecided
from ..asm.interpreter import NoLegalMove
from ..asm.machine import CONSISTENT_UPDATES, ENVIRONMENT, STEP, WELL_DEFINED, Definition
from ..asm.run import Evidence, Lasso, Run
from ..asm.source import InputError
from ..asm.types import Value
from ..engines.findings import Aim, Found, Goal, Job, Obstacle
from ..report.explain import explain, moment, no_legal_move
from ..report.itf import itf_trace
from ..report.view import run_view
from .explaining import explain_difference
from .product import COMMON, END_TOGETHER, Product, part_name
from .sides import LETTERS, A


class PairedWorld:
    """The definition of pairing: partners get one free value, one draw and, from equal candidates, one choice."""

    def __init__(self, world: World, product: Product) -> None:
        self.world, self.partners, self.places = world, product.partners, product.places
        self.draws: dict[tuple[int, Path], Value] = {}
        self.offers: dict[tuple[int, Path], tuple[Sequence[Value], Value]] = {}

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        return self.world.free(self.partners.get(function.name, function), arguments, time)

    def draw(self, time: int, path: Path) -> Value:
        return self.draws.setdefault((time, self.places.common(path)), self.world.draw(time, path))

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        key = time, self.places.common(path)
        if self.places[path].letter == A:
            self.offers[key] = candidates, self.world.choose(time, path, candidates)
        offered, choice = self.offers.get(key, ((), None))
        is_paired = all(it in offered for it in candidates) and all(it in candidates for it in offered)
        return choice if is_paired else self.world.choose(time, path, candidates)


class _PairRun(Run):
    def __init__(self, product: Product, world: World) -> None:
        instance, self.steering = product.instance, product.steering
        if not instance.unit_count:  # the run is then small enough to be told step by step
            instance = replace(instance, machine=replace(product.machine, boundary=None))
        super().__init__(instance, EXACT, PairedWorld(world, product))

    def _same(self, a: State, b: State) -> bool:
        read = self.interpreter.read
        return all(read(at, a) == read(at, b) for at in a.values | b.values if at[0] in self.steering)

    def repeats_in_full(self, lasso: Lasso) -> bool:
        return super()._same(self.arrivals[lasso.start], self.arrivals[-1])


def replay(product: Product, job: Job, goal: Goal, steps: int, world: World) -> Found | Obstacle:
    property = product.machine.properties[goal.property]
    run = _PairRun(product, world)
    try:
        evidence, ender = None, ""
        if all(run.admissible() and run.move() and run.step() for _ in range(steps)):
            evidence = run.lasso(property) if goal.aim is Aim.LOOP else _evidence(run, goal)
        if evidence and goal.property == END_TOGETHER and not (ender := _sole_ender(run)):
            evidence = None
        if evidence is None:
            return Obstacle(goal, f"the solver's run of {steps} steps does not replay; please report this")
        if ender == COMMON:
            raise InputError("it cannot be told whether a side is ready", hint=explain(run, property, evidence))
        trace, view = itf_trace(run, job.spec, property.name, evidence), run_view(run, property, evidence)
        trace["#meta"]["namcheck"]["sides"] = [side.setup.spec.name for side in product.sides.values()]
        explanation = explain_difference(product, run, evidence, ender)
        rests_on = END_TOGETHER if isinstance(evidence, Lasso) and not run.repeats_in_full(evidence) else None
        return Found(goal, steps, True, moment(run, evidence), explanation, trace, view, rests_on=rests_on)
    except Undecided as error:
        return Obstacle(goal, f"a run of {steps} steps may settle it, but its replay stopped: {error}")
    except NoLegalMove as stuck:
        raise no_legal_move(stuck, run) from None


def _evidence(run: Run, goal: Goal) -> Evidence | None:
    properties = run.instance.machine.properties
    if not run.admissible():
        return None
    moved = run.move()
    if goal.property != END_TOGETHER:
        return run.violation(properties[goal.property])
    if moved:
        run.step()
    return run.violation(properties[WELL_DEFINED]) or run.violation(properties[CONSISTENT_UPDATES])


def _sole_ender(run: Run) -> str:
    """Who fails in the last move or step, when each does its part alone. Nobody, if both sides do."""
    machine, in_step = run.instance.machine, len(run.steps) == len(run.moves)
    action, state = (STEP, run.states[-1]) if in_step else (ENVIRONMENT, run.arrivals[-1])

    def ends(owner: str) -> bool:
        definitions = machine.definitions | {action: machine.definitions[part_name(owner, action)]}
        alone = Run(replace(run.instance, machine=replace(machine, definitions=definitions)), EXACT, run.world.world)
        return (alone.interpreter.step if in_step else alone.interpreter.move)(state).after is None

    if ends(COMMON):
        return COMMON
    enders = list(filter(ends, LETTERS))
    return enders[0] if len(enders) == 1 else ""
