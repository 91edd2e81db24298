"""The bounds engine. It searches runs by length, as `bmc` does, but decides each length by `bounds/`.

A property holds for good once all runs are back in states that they have been in, or if a pass from any state keeps it.
Work comes in short turns, marked by None, so that no goal waits for a hard one.
"""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeVar

from ..asm.source import counted
from ..bounds.decide import TOO_CLOSE, Answer, Decider, Undecided
from ..symbolic.models import Model, box, shrink
from ..symbolic.solver import solve
from ..symbolic.terms import Formula, Substitution, as_atom, conjoin, conjuncts, disjoin, subterms
from ..symbolic.z3_backend import NoModel
from .bmc import cycle_passes, is_far_enough, loops
from .findings import Aim, Finding, Goal, IsOpen, Job, Never, NotWithin, Obstacle
from .paths import Explorer, Path, gathered
from .prover import Prover
from .replay import replay

T = TypeVar("T")

BOUNDS = "bounds"
_ROUNDS_ALONE, _SOLVER_TERMS, _SOLVER_SECONDS = 200, 2000, 2.0
_LOOK_BACK = 4  # steps, for an earlier state that a run has come back to


class _Length(NamedTuple):
    """The runs of one length."""

    events: dict[Goal, Formula]
    arrivals: list[Path]
    far_enough: bool
    repeats: bool  # they are all in states that shorter runs reach
    recurs: bool  # they have ended two passes, and raised questions at two lengths


def by_bounds(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    engine = _Engine(job, is_open)
    return (it for it in _in_turn(engine.settle(goal) for goal in job.goals) if it is not None)


def _in_turn(tasks: Iterable[Iterator[T]]) -> Iterator[T]:
    pending = deque(tasks)
    while pending:
        for result in itertools.islice(task := pending.popleft(), 1):
            yield result
            pending.append(task)


class _Engine:
    def __init__(self, job: Job, is_open: IsOpen) -> None:
        self.job, self.is_open = job, is_open
        self.explorer = Explorer(job, single_pass=False)
        self.decider = Decider(job.instance.number_type or "float64")
        self.refuted: set[Formula] = {False}
        self.lengths: list[_Length] = []
        self._unrolled = self._unroll()

    def settle(self, goal: Goal) -> Iterator[Finding | None]:
        proof: Iterator[Never | None] | None = None
        for finding in self._search(goal):
            yield finding
            if isinstance(finding, Never) or not self.is_open(goal):
                return
            # Following a pass from any state costs as much again, so it waits until the runs seem to go on.
            if (
                isinstance(finding, NotWithin)
                and not proof
                and (finding.far_enough or self.lengths[finding.depth].recurs)
            ):
                proof = self._induction(goal)
            if proof and (never := next(proof, None)):
                yield never
                return
        yield from itertools.takewhile(lambda _: self.is_open(goal), proof or ())

    def _unroll(self) -> Iterator[_Length]:
        job, explorer = self.job, self.explorer
        start = explorer.start()
        cycle, questions = cycle_passes(job, explorer, start), 0
        for layer in explorer.unroll(start, 0):
            events = gathered(layer.events, loops(explorer, layer.arrivals))
            questions += any(events[goal] for goal in job.goals)
            # The first states do not count: their values may be tied to the monitored ones of that time.
            earlier = [path for length in self.lengths[1:][-_LOOK_BACK:] for path in length.arrivals]
            yield _Length(
                {goal: disjoin(*events[goal]) for goal in job.goals},
                layer.arrivals,
                is_far_enough(job, layer.steps, (path.passes for path in layer.arrivals), cycle),
                all(any(self._covers(old, path) for old in earlier) for path in layer.arrivals),
                questions > 1 and (not explorer.machine.boundary or all(path.passes > 1 for path in layer.arrivals)),
            )

    def _covers(self, old: Path, new: Path) -> bool:
        explorer = self.explorer
        return (
            explorer.control_state(old) == explorer.control_state(new)
            and explorer.same_state(old, new, explorer.dynamic) is True
            and set(conjuncts(old.guard)) <= set(conjuncts(new.guard))
        )

    def _search(self, goal: Goal) -> Iterator[Finding | None]:
        """It skips no length, so what it finds is a shortest run."""
        for steps in itertools.count():
            if steps == len(self.lengths):
                self.lengths.append(next(self._unrolled))
            length = self.lengths[steps]
            answer = yield from self._decide(length.events[goal])
            if isinstance(answer, Undecided):
                yield Obstacle(goal, f"bounds do not decide the runs of {counted(steps, 'step')}: {answer.reason}")
                return
            if isinstance(answer, Model):
                model = answer if self.job.instance.number_type else shrink(length.events[goal], answer)
                run = replay(self.job, goal, steps, self.explorer.unknowns, model)
                yield run if isinstance(run, Obstacle) else replace(run, method=BOUNDS)
                return
            waiting = goal.aim is Aim.LOOP and any(path.waits(goal.property) is not False for path in length.arrivals)
            is_for_ever = length.repeats and not waiting
            yield Never(goal, BOUNDS) if is_for_ever else NotWithin(goal, steps, length.far_enough, BOUNDS)
            if length.far_enough:
                return

    def _decide(self, formula: Formula) -> Generator[None, None, Answer]:
        if formula in self.refuted:
            return NoModel.IMPOSSIBLE
        answer = yield from _with_exact_help(formula, self.decider.search(formula))
        if answer is NoModel.IMPOSSIBLE:
            self.refuted.add(formula)
        return answer

    @cached_property
    def prover(self) -> Prover:
        return Prover(self.job, self.is_open)

    def _induction(self, goal: Goal) -> Iterator[Never | None]:
        """Over passes. It supposes the ranges that lemmas and invariants give the state, and drops those that fail."""
        prover = self.prover
        passes = prover.survey(True).passes
        invariants = [it for it in self.job.goals if prover.machine.properties[it.property].form == "invariant"]
        claims = [
            claim
            for claim in dict.fromkeys([*prover.stated_lemmas, *invariants, goal])
            if claim == goal or any(_ranges(prover.at_start([claim], it), it.openings) is not True for it in passes)
        ]
        while goal in claims:
            supposed = {it: _ranges(prover.at_start(claims, it), it.openings) for it in passes}
            for claim in claims:
                first = prover.met(claim, prover.first_states, prover.first_events)
                later = [conjoin(supposed[it], e) for it in passes for e in prover.met(claim, it.closings, it.events)]
                if not (yield from self._all_refuted(first + later)):
                    claims.remove(claim)
                    break
            else:
                yield Never(goal, BOUNDS)
                return

    def _all_refuted(self, formulas: list[Formula]) -> Generator[None, None, bool]:
        for formula in formulas:
            if (yield from self._decide(formula)) is not NoModel.IMPOSSIBLE:
                return False
        return True


def _with_exact_help(formula: Formula, search: Generator[None, None, Answer]) -> Generator[None, None, Answer]:
    """Floating point cannot settle a bound that is met exactly, so a small formula that drags on goes to the solver."""
    try:
        for _ in range(_ROUNDS_ALONE):
            yield next(search)
    except StopIteration as end:
        answer: Answer = end.value
        return _exactly(formula) or answer if answer == TOO_CLOSE else answer
    return _exactly(formula) or (yield from search)


def _exactly(formula: Formula) -> Model | NoModel | None:
    answer = solve(formula, _SOLVER_SECONDS) if len(subterms(formula)) <= _SOLVER_TERMS else NoModel.UNKNOWN
    return None if answer is NoModel.UNKNOWN else answer


def _ranges(supposed: Formula, openings: list[Path]) -> Formula:
    """The bounds on variables that follow plainly from what is supposed, whichever way the pass opens."""
    cases = []
    for opening in openings:
        limits = box(Substitution(dict(map(as_atom, conjuncts(opening.guard))))(supposed))
        ends = [(term, *its) for term, its in limits.items() if term.operator == "variable"]
        cases.append(
            conjoin(*(x >= low for x, low, _ in ends if low > -inf), *(x <= high for x, _, high in ends if high < inf))
        )
    return disjoin(*cases)
