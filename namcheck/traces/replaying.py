"""The replay of a trace from start to finish: run it, steer it if it leaves things open, and report."""

from __future__ import annotations

from ..asm.arithmetic import EXACT
from ..asm.evaluator import IllDefined
from ..asm.exact import Undecided
from ..asm.machine import Distribution, Gradient, Property
from ..asm.source import InputError, counted
from ..asm.verdicts import Result, Verdict
from ..report.itf import itf_trace
from ..report.view import run_view
from ..report.wording import after
from ..spec import Setup
from .causes import CHOICE, Causes
from .files import Trace
from .layout import Layout
from .moments import MomentReader
from .options import Options
from .report import FITS, METHOD, Departure, Replay, departure_view, open_departure, replay_scope, story
from .rerun import Misfit, Rerun
from .steering import Plan, plan
from .values import Values
from .world import TraceWorld

_MAX_VIEWED_STEPS = 1000  # of a run that shows nothing wrong


def replay_trace(setup: Setup, trace: Trace, options: Options) -> Replay:
    try:
        return _Replayer(setup, trace, options).report()
    except IllDefined as fault:  # only a first value can raise it outside a step
        span = fault.expression.span
        raise InputError(f"a first value is ill defined: `{span.text}` {fault.reason}", span) from None


class _Replayer:
    def __init__(self, setup: Setup, trace: Trace, options: Options) -> None:
        self.setup, self.instance, self.trace, self.options = setup, setup.instance, trace, options
        self.causes = Causes(self.instance)
        layout = Layout(Values(setup, EXACT), options.ignore)
        self.moments = MomentReader(trace, layout, self.causes, options.inputs_only).moments()
        self.departure: Departure | None = None

    def report(self) -> Replay:
        options, interrupted = self.options, False
        try:
            fit = self._fit()
        except Undecided as error:
            reason = f"exact arithmetic stopped {after(len(self.rerun.run.steps))} ({error})"
            fit = Result(FITS, Verdict.UNKNOWN, METHOD, reason=reason)
        except KeyboardInterrupt:
            fit, interrupted = Result(FITS, Verdict.UNKNOWN, METHOD, reason="interrupted"), True
        rerun = self.rerun
        results, notes = self._on_subject() if fit.verdict is Verdict.BOUNDED else ([], [])
        if rerun.is_stuck and fit.verdict is Verdict.BOUNDED and not options.inputs_only:
            fit = self._stuck()
        filled = [name for name in rerun.filled if not (options.inputs_only and name == CHOICE)]
        if filled:
            source = "the solver" if rerun.world.plan else f"seed {options.seed}"
            notes.append(f"what {self.trace.name} leaves open came from {source}: {', '.join(filled)}")
        return Replay(
            self.setup.spec.name,
            replay_scope(self.setup, "exact numbers", filled, options.seed),
            [*rerun.results.values(), *results, fit],
            notes,
            interrupted,
            watched=[property.name for property in rerun.watched + rerun.judged_last],
            steps=len(rerun.run.arrivals) - 1,
            run=self.trace.name,
            compared=rerun.compared,
            departure=self.departure,
            story=story(rerun.run) if options.step else [],
        )

    def _fit(self) -> Result:
        """A misfit is the trace's fault only if no choice of what it leaves open would avoid it."""
        misfit = self._attempt(Plan(None, 0, False))
        if misfit and self._open_causes(misfit) and not self.options.inputs_only:
            most = self.options.steps
            found = plan(self.instance, self.moments[: None if most is None else most + 1], self.options.tolerance)
            misfit = self._attempt(found)
            is_final = found.final and len(self.rerun.run.steps) >= found.horizon
            if misfit and not is_final and (causes := self._open_causes(misfit)):
                problem = misfit.refusal.message if misfit.refusal else self._departed(misfit).explanation or ""
                self.departure = None
                return open_departure(problem.partition("\n")[0], causes)
        if misfit and misfit.refusal:
            raise misfit.refusal
        if misfit:
            return self._departed(misfit)
        run, steps = self.rerun.run, len(self.rerun.run.arrivals) - 1
        trace = itf_trace(run, self.setup.spec.name, "", None) if self.options.wants_trace else None
        is_shown = steps <= _MAX_VIEWED_STEPS and not self.rerun.results
        view = run_view(run, Property(FITS, "invariant"), None) if is_shown else None
        return Result(FITS, Verdict.BOUNDED, METHOD, depth=steps, steps=steps, trace=trace, view=view)

    def _stuck(self) -> Result:
        reason = f"the trace goes on {after(len(self.rerun.run.arrivals) - 1)}, where this run of the spec fails"
        return Result(FITS, Verdict.UNKNOWN, METHOD, reason=reason)

    def _attempt(self, plan: Plan) -> Misfit | None:
        options = self.options
        world = TraceWorld(self.instance, options.seed, not options.inputs_only, plan.world, plan.horizon)
        self.rerun = Rerun(self.setup.spec.name, self.trace, self.causes, world, options.tolerance)
        try:
            self.rerun.follow(self.moments, options.steps, options.progress)
        except Misfit as misfit:
            return misfit
        return None

    def _open_causes(self, misfit: Misfit) -> list[str]:
        causes = self.causes.of(misfit.names)
        return [example for name, example in self.rerun.world.filled.items() if name in causes]

    def _departed(self, misfit: Misfit) -> Result:
        run, (first, *others) = self.rerun.run, misfit.mismatches
        self.departure, lines = first.account(run, others, "trace")
        if self._open_causes(misfit):
            lines += ["", "no choice of the values that the trace leaves open makes this whole state fit"]
        if self.trace.saved:
            lines += [
                "",
                "if the spec was changed on purpose, --inputs-only runs the trace's inputs and checks the properties",
            ]
        steps, view = self.departure.step, departure_view(run, misfit.mismatches)
        return Result(
            FITS, Verdict.VIOLATED, METHOD, steps=steps, when=after(steps), explanation="\n".join(lines), view=view
        )

    def _on_subject(self) -> tuple[list[Result], list[str]]:
        """Results and notes on the property that the trace was saved for, where the run does not show it."""
        rerun, name = self.rerun, self.trace.about.get("property")
        if not rerun.is_whole:
            return [], [
                f"the replay stopped after {counted(len(rerun.run.arrivals) - 1, 'step')}, before the trace's end"
            ]
        if not name or name in rerun.results:
            return [], []
        subject = rerun.subject
        is_dropped = subject and subject.form == "assert" and name not in self.instance.footprints.of_run().asserts
        if not subject or subject.form == "lemma" or is_dropped:
            reason = "the trace is about this property, but the spec no longer checks it"
        elif self.trace.is_cut:
            reason = "the trace was saved for this property, but its last states have been taken out"
        elif subject.form == "reachable":
            reason = "this run no longer reaches it; `namcheck check` can look for another"
        elif isinstance(subject, Gradient | Distribution) and not self._ends_as_needed(subject):
            reason = "this run no longer ends in a step that it speaks of; `namcheck check` can decide it"
        else:
            return [], [f"this run no longer violates {name}; `namcheck check` covers all runs"]
        return [Result(name, Verdict.UNKNOWN, METHOD, reason=reason)], []

    def _ends_as_needed(self, property: Gradient | Distribution) -> bool:
        run, condition = self.rerun.run, property.until if isinstance(property, Gradient) else property.when
        return len(run.arrivals) > len(run.moves) > 0 and run.holds(condition, run.states[-1])
