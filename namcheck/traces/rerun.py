"""One run of the reference interpreter along a trace, with every property watched."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..asm.arithmetic import EXACT
from ..asm.evaluator import Frame, IllDefined, State
from ..asm.interpreter import Interpreter, NoLegalMove
from ..asm.machine import ACROSS_RUNS, Property, Role
from ..asm.odometer import Odometer
from ..asm.run import Evidence, Reached, Run
from ..asm.source import InputError
from ..asm.syntax import Expression
from ..asm.types import Location, Value
from ..asm.verdicts import Result, Verdict
from ..report import explain
from ..report.itf import itf_trace
from ..report.view import run_view
from ..report.wording import after, short
from ..simulation.assumptions import Assumptions
from .agreement import Tolerance, shown
from .causes import CHOICE, Causes
from .files import Trace
from .layout import reading
from .moments import ARRIVAL, MOVE, STEP, Moment
from .report import METHOD, Mismatch
from .world import TraceWorld

ON_STATES = ("built-in", "invariant", "reachable", "progress")
ON_STEPS = ("built-in", "transition", "assert")


@dataclass
class Misfit(Exception):
    """The run cannot follow the trace, on account of these functions: values differ, or the trace is to be refused."""

    names: Iterable[str]
    mismatches: Sequence[Mismatch] = ()
    refusal: InputError | None = None


class _End(Exception):
    """Nothing more can be learnt from this run."""


class Rerun:
    def __init__(self, spec: str, trace: Trace, causes: Causes, world: TraceWorld, tolerance: Tolerance) -> None:
        self.spec, self.trace, self.causes, self.world, self.tolerance = spec, trace, causes, world, tolerance
        self.instance, self.machine = world.instance, world.instance.machine
        self.run = Run(self.instance, EXACT, world)
        self.subject = self.machine.properties.get(trace.about.get("property", ""))
        self.watched = [it for it in self.machine.properties.values() if it.form in (*ON_STATES, *ON_STEPS)]
        # These forms are dear to judge, so only the one that the trace was saved for is, after the last step.
        self.judged_last = [it for it in [self.subject] if it and it.form in ACROSS_RUNS]
        self.results: dict[str, Result] = {}
        self.compared, self.is_whole = 0, False
        self.is_stuck = False  # a step fails, though the trace goes on from it
        self.filled = world.filled
        self._agreed: dict[Location, tuple[Value, Value]] = {}  # comparing irrational numbers again is dear
        self._waiting: set[Property] = set()
        self._assumptions: Assumptions | None = None

    def follow(self, moments: Sequence[Moment], most: int | None, progress: Callable[[str], None]) -> None:
        """Takes at most so many steps. `is_whole` tells if it got to the end."""
        try:
            for time, moment in enumerate(self._course(moments)):
                progress(f"step {time:,} of {len(moments):,}")
                is_cut = time == most and moment.ends == STEP
                if not self._visit(replace(moment, ends=MOVE) if is_cut else moment):
                    is_last = moment.index in (None, len(moments) - 1)
                    self.is_whole = not is_cut and is_last
                    self.is_stuck = not is_cut and (not is_last or self.trace.loop is not None)
                    break
            else:
                self.is_whole = True
        except _End:
            self.is_whole = True
            return
        except NoLegalMove as stuck:
            raise explain.no_legal_move(stuck, self.run) from None
        for property in self.judged_last if self.is_whole else ():
            self._note(property, self.run.violation(property))

    def _course(self, moments: Sequence[Moment]) -> Iterator[Moment]:
        """A mended spec may take more or fewer steps over a pass, so its inputs are then given pass by pass."""
        by_pass = not self.world.strict and bool(self.machine.boundary) and any(it.at_boundary for it in moments)
        finishes = by_pass and not self.judged_last
        if finishes and not moments[-1].at_boundary:
            moments = [*moments[:-1], replace(moments[-1], ends=STEP)]
        yield from self._by_pass(moments) if by_pass else moments
        if (loop := self.trace.loop) is not None:
            if self.world.strict:
                self._check_return(loop)
            cycle = [replace(it, on_arrival={}, after_move={}) for it in moments[loop:]]
            again: Iterable[Moment] = itertools.cycle(cycle)
            again = self._by_pass(again) if by_pass and any(it.at_boundary for it in cycle) else again
            yield from self._until(lambda: not self._awaited(), again)
        if finishes:
            yield from self._until(self._at_boundary, itertools.repeat(Moment()))
        if not self.world.strict and not self.judged_last:
            self.world.filled = dict(self.filled)  # no step uses the inputs of this state
            yield Moment(ends=MOVE)  # so that the state after the last step is judged too

    def _by_pass(self, moments: Iterable[Moment]) -> Iterator[Moment]:
        for moment in moments:
            if moment.at_boundary:
                yield from self._until(self._at_boundary, itertools.repeat(Moment()))
            if moment.at_boundary or not self._at_boundary() or not self.run.steps:
                yield moment

    def _until(self, is_done: Callable[[], bool], moments: Iterable[Moment]) -> Iterator[Moment]:
        """Goes on beyond the trace, and looks now and then whether the run has begun to repeat itself."""
        limit, coming = 10 * self.instance.unit_count + 1024, iter(moments)
        for count in itertools.count():
            if is_done():
                return
            if count & (count - 1) == 0 or count == limit:
                for property in sorted(self._waiting, key=self.watched.index):
                    self._note(property, self.run.lasso(property))
                if any(property.name in self.results for property in self._awaited() or self._waiting):
                    raise _End
            if count == limit:
                reason = f"{limit:,} steps beyond the trace, the run still waits; `namcheck check` can tell if it ends"
                for name in [it.name for it in self._waiting] or ["(the pass)"]:
                    self.results.setdefault(name, Result(name, Verdict.UNKNOWN, METHOD, reason=reason))
                raise _End
            yield next(coming)

    def _awaited(self) -> set[Property]:
        return self._waiting & {self.subject} if self.subject else self._waiting

    def _at_boundary(self) -> bool:
        return not self.machine.boundary or self.run.holds(self.machine.boundary, self.run.arrivals[-1])

    def _check_return(self, loop: int) -> None:
        earlier, last = self.run.arrivals[loop], self.run.arrivals[-1]
        written = [at for at in last.values if self.machine.definitions[at[0]].role is not Role.GHOST]
        self._compare({at: self.run.interpreter.read(at, earlier) for at in written}, last)

    def _visit(self, moment: Moment) -> bool:
        """Whether the run goes on from this state."""
        run = self.run
        self.world.enter(moment)
        self._admit()
        self._compare(moment.on_arrival, run.arrivals[-1])
        if moment.ends == ARRIVAL:
            return False
        self._steer(moment.demanded)
        if moved := run.move():
            self._compare(moment.after_move, run.states[-1])
        self._judge(ON_STATES)
        if not moved or moment.ends != STEP:
            return False
        stepped = run.step()
        self._judge(ON_STEPS)
        return stepped

    def _trial(self) -> Interpreter:
        """An interpreter whose questions to the world are not recorded."""
        return Interpreter(self.instance, EXACT, self.world)

    def _admit(self) -> None:
        arrival = self.run.arrivals[-1]
        conditions = self.machine.assumptions + (self.machine.initially if arrival.time == 0 else [])

        def broken() -> Expression | None:
            return next((it for it in conditions if self._trial().falsehood(it, Frame(arrival))), None)

        if (condition := broken()) and self.world.filled and arrival.time >= self.world.horizon:
            self._assumptions = self._assumptions or Assumptions(self.world)
            condition = broken() if self._assumptions.settle(arrival.time) else condition
        if condition:
            problem = f"{self.trace.name} breaks an assumption {after(arrival.time)}"
            refusal = InputError(problem, condition.span, "mend the trace, or the assumption")
            raise Misfit(self.instance.footprints.of(*conditions).reads, refusal=refusal)
        self.run.admissible()  # so that the run records the values that the assumptions read

    def _steer(self, demanded: dict[Location, Value]) -> None:
        """Leads the environment to these values, unless it comes to them by itself."""
        if not demanded:
            return
        world, arrival, trial = self.world, self.run.arrivals[-1], self._trial()

        def fits() -> bool:
            state = trial.move(arrival).after
            return state is None or not self._mismatches(demanded, state, trial)

        if fits():
            return
        world.steering = odometer = Odometer()
        try:
            is_led = any(odometer.each(fits))
        finally:
            world.steering = None
        if not is_led:
            moved = trial.move(arrival).after
            wrong = self._mismatches(demanded, moved or arrival, trial)[:3]
            given = ", ".join(self._equation(it.location, it.observed) for it in wrong)
            problem = f"{self.trace.name}: the environment cannot give {given} in step {arrival.time + 1}"
            hint = "the spec's `environment` says what may be given in each state"
            raise Misfit([name for name, _ in demanded], refusal=InputError(problem, hint=hint))
        world.filled[CHOICE] = CHOICE  # another way may have fitted as well

    def _equation(self, location: Location, observed: Value) -> str:
        type = self.machine.definitions[location[0]].type
        return f"{self.instance.show_location(location)} = {short(shown(self.instance, observed, type))}"

    def _compare(self, observed: dict[Location, Value], state: State) -> None:
        if mismatches := self._mismatches(observed, state, self.run.interpreter):
            raise Misfit([it.location[0] for it in mismatches], mismatches)
        self.compared += len(observed)

    def _mismatches(self, observed: dict[Location, Value], state: State, interpreter: Interpreter) -> list[Mismatch]:
        found = []
        for location, value in observed.items():
            function = self.machine.definitions[location[0]]
            try:
                if function.role is Role.DERIVED:
                    due = interpreter.value(reading(self.instance, location), Frame(state))
                else:
                    due = interpreter.read(location, state)
            except IllDefined:
                due = None
            latest = self._agreed.get(location)
            if (latest and latest[0] is value and latest[1] is due) or self.tolerance.agree(value, due, function.type):
                self._agreed[location] = value, due
            else:
                found.append(Mismatch(location, value, due))
        return found

    def _judge(self, forms: tuple[str, ...]) -> None:
        run = self.run
        for property in self.watched:
            if property.form not in forms or self._is_violated(property):
                continue
            evidence = run.violation(property)
            if evidence or len(run.states) < len(run.moves):
                self._note(property, evidence)
            elif property.form == "reachable" and property.name not in self.results:
                condition = property.conditions[0]
                self._note(property, Reached(condition) if run.holds(condition, run.states[-1]) else None)
            elif property.form == "progress":
                if run.holds(property.conditions[1], run.states[-1]):
                    self._waiting.discard(property)
                elif run.holds(property.conditions[0], run.states[-1]):
                    self._waiting.add(property)

    def _is_violated(self, property: Property) -> bool:
        return property.name in self.results and self.results[property.name].verdict is Verdict.VIOLATED

    def _note(self, property: Property, evidence: Evidence | None) -> None:
        if evidence is None or self._is_violated(property):
            return
        run = self.run
        fails_in_step = property.form == "built-in" and len(run.steps) == len(run.moves)
        self.results[property.name] = Result(
            property.name,
            Verdict.PROVED if isinstance(evidence, Reached) else Verdict.VIOLATED,
            METHOD,
            steps=len(run.steps) - fails_in_step,
            when=explain.moment(run, evidence),
            explanation=explain.explain(run, property, evidence),
            trace=itf_trace(run, self.spec, property.name, evidence),
            view=run_view(run, property, evidence),
        )
