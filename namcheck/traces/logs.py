"""Holding the log of other code against a spec, row by row."""

from __future__ import annotations

import itertools
import math
from collections import deque
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from ..asm.arithmetic import EXACT, FLOATS
from ..asm.machine import ENVIRONMENT, Role
from ..asm.source import InputError, counted
from ..asm.types import REAL, Location, Value, parts
from ..asm.verdicts import Result, Verdict
from ..report.wording import after, content, listed
from ..simulation.interrupts import Interrupts
from ..simulation.simulator import Halt
from ..spec import Setup
from ..symbolic.updates import Store
from . import gaps
from .causes import CHOICE, Causes
from .files import Log, at
from .layout import Layout
from .options import Options
from .report import FITS, METHOD, Departure, Mismatch, Replay, departure_view, open_departure, replay_scope
from .rows import Row, RowReader
from .stepper import Stepper, Teacher
from .values import Values, brief

_TRIAL_ROWS = 50  # that Python takes first, since most faults show at once
_FEW_STEPS = 2000  # for which it does not pay to ask whether compiling does
_STOPS = 200  # in a long log, from which Python can take over


def fix_start(layout: Layout, causes: Causes, start: dict[str, Any]) -> dict[Location, Value]:
    """Fixes the free values among these first values, and returns the others, which are to be compared."""
    observed: dict[Location, Value] = {}
    for title, data in start.items():
        if not layout.is_ignored(title):
            with at(f"the first values, {brief(title)}"):
                function, values = layout.entry(title, data)
                if function.role is Role.MONITORED:
                    raise InputError("it is an input, and so belongs in the rows")
                observed |= _fix(layout, causes, values)
    return observed


def _fix(layout: Layout, causes: Causes, values: dict[Location, Value]) -> dict[Location, Value]:
    exactly, others = Values(layout.setup, EXACT), {}
    for location, value in values.items():
        function = causes.definitions[location[0]]
        if causes.is_free(location) and function.role is not Role.MONITORED:
            layout.instance.given.setdefault(function.name, {})[location[1]] = exactly.as_input(value, function.type)
        else:
            others[location] = value
    return others


class LogCheck:
    def __init__(self, setup: Setup, log: Log, options: Options) -> None:
        self.setup, self.instance, self.log, self.options = setup, setup.instance, log, options
        self.definitions, self.causes = self.instance.machine.definitions, Causes(self.instance)
        self.arithmetic = EXACT if options.exact else FLOATS
        self.layout = Layout(Values(setup, self.arithmetic), options.ignore)
        self.reader = RowReader(log, self.layout, self.causes)
        self.count = len(log.rows[: options.steps])  # of the rows that are to be checked
        self.rows, self.compared = 0, 0
        self._seen: set[Location] = set()  # what the first rows observe
        self.departure: Departure | None = None
        self.story: list[str] = []
        self.interrupts = Interrupts()
        self._largest: dict[str, float] = {}  # of the reals observed, for each function

    def report(self) -> Replay:
        options, results, interrupted = self.options, [], False
        first = next(self.reader.rows(0, 1))
        at_start = fix_start(self.layout, self.causes, self.log.start)
        with at(first.where):
            lasting = {it: v for it, v in first.observed.items() if options.before or self._is_static(it)}
            _fix(self.layout, self.causes, lasting)
        self.stepper = Stepper(self.instance, self.arithmetic, options.seed)
        try:
            with self.interrupts.handled(), self.stepper.within_arithmetic([FITS]):
                results = [self._follow(first, at_start)]
        except Halt as halt:
            results = halt.results
        except KeyboardInterrupt:
            interrupted = True
        stepper, failed = self.stepper, {result.property for result in results}
        reached = {name: steps for name, steps in stepper.reached.items() if name not in failed}
        results += [Result(name, Verdict.PROVED, METHOD, steps=n, when=after(n)) for name, n in reached.items()]
        watched = [property.name for property in stepper.properties]
        causes = self.causes.of(self.reader.names)
        filled = [name for name in stepper.world.filled if name in causes]
        scope = replay_scope(self.setup, "exact numbers" if options.exact else "float64", filled, options.seed)
        return Replay(
            self.setup.spec.name,
            scope | {"tolerance": options.tolerance.plain},
            results,
            self._notes(),
            interrupted,
            watched=watched,
            steps=stepper.time,
            run=self.log.name,
            compared=self.compared,
            log_rows=self.rows,
            departure=self.departure,
            story=self.story,
        )

    def _is_static(self, location: Location) -> bool:
        return self.definitions[location[0]].role is Role.STATIC

    def _follow(self, first: Row, at_start: dict[Location, Value]) -> Result:
        stepper, options, by_example = self.stepper, self.options, self.reader.by_example
        self._check_options()
        self._note_what_the_log_cannot_fix()
        stepper.where = first.where + (" or a first value" if self.log.start else "")
        try:
            stepper.prepare(first.inputs)
        except InputError as error:
            if not self.log.start or first.inputs:
                raise
            raise InputError(f"with the first values of {self.log.name}: {error.message}", error.span) from None
        if mismatches := self._mismatches(at_start, stepper.arrival, stepper.arrival):
            return self._departed(None, mismatches)
        misfit = self._take(self._teacher(), 0, _TRIAL_ROWS)
        if not misfit and self.rows < self.count:
            self._take_compiled()
        if not misfit and self.rows < self.count:
            misfit = self._take(self._teacher(), self.rows, self.count)
        if misfit:
            return self._departed(*misfit)
        if not options.before or by_example:
            self.stepper.where = f"the end of {self.log.name}"
            self.stepper.finish()
        if not self.compared and not options.inputs_only:
            hint = "add values that the code computed, or pass --inputs-only to check only the spec's properties"
            raise InputError(f"{self.log.name} observes nothing, so it could not fail", hint=hint)
        if not options.inputs_only and (reason := gaps.silent_column(self.reader, self.count)):
            return Result(FITS, Verdict.UNKNOWN, METHOD, reason=reason)
        return Result(FITS, Verdict.BOUNDED, METHOD, depth=self.stepper.time)

    def _teacher(self) -> Teacher | None:
        return Teacher(self.stepper, self.options.progress) if self.reader.by_example else None

    def _take(self, teacher: Teacher | None, start: int, stop: int) -> tuple[Row, list[Mismatch]] | None:
        """Takes these rows, up to the first that does not fit."""
        options, rows = self.options, self.reader.rows(start, self.count)
        for row, following in itertools.islice(itertools.pairwise(itertools.chain(rows, [None])), stop - start):
            assert row
            self.stepper.where, self.rows = row.where, row.number
            self._seen.update(row.observed if row.number <= _TRIAL_ROWS else ())
            self.interrupts.heed()
            options.progress(f"row {row.number:,} of {self.count:,}")
            if options.step:
                given = [content(self.instance, *item) for item in row.inputs.items()]
                self.story += listed(f"row {row.number}: ", [*given, f"{counted(len(row.observed), 'value')} observed"])
            if mismatches := self._example(teacher, row) if teacher else self._step(row, following):
                return row, mismatches
        return None

    def _take_compiled(self) -> None:
        """Lets native code take the rows after the first few. It stops a little before one that does not fit."""
        options, steps = self.options, self.stepper.time * (self.count - _TRIAL_ROWS) // _TRIAL_ROWS
        if options.exact or options.step or self.stepper.chooses or steps < _FEW_STEPS:
            return
        from ..simulation.compiled import Refusal
        from .compiled import CompiledTeacher, compiled

        world, by_example = self.stepper.world, self.reader.by_example
        # Python needs the step before a fault to explain it, so it goes on from the last stop but one.
        stops = deque([(self._with(self.stepper), dict(world.filled))], maxlen=2)
        with suppress(Halt, InputError, Refusal):
            if stepper := compiled(self.stepper, self._seen, by_example, steps):
                trial, stride = self._with(stepper), max(_TRIAL_ROWS, self.count // _STOPS)
                teacher = CompiledTeacher(stepper, options.progress) if by_example else None
                with stepper.within_arithmetic():
                    while not trial._take(teacher, trial.rows, min(trial.rows + stride, self.count)):
                        if trial.rows == self.count:
                            vars(self).update(vars(trial))
                            return
                        stops.append((trial._with(stepper.in_python()), dict(world.filled)))
        earlier, world.filled = stops[0]
        vars(self).update(vars(earlier))

    def _with(self, stepper: Stepper) -> LogCheck:
        other = copy(self)
        other.stepper, other._largest = stepper, dict(self._largest)
        return other

    def _check_options(self) -> None:
        if self.options.steps == 0:
            raise InputError("with --steps 0, no row of the log would be checked")
        if self.options.batch is not None and not self.reader.by_example:
            raise InputError("--batch needs a log whose rows are training examples")
        if self.options.before and self.reader.by_example:
            raise InputError("--before needs a log whose rows are steps", hint="log the values after each example")

    def _note_what_the_log_cannot_fix(self) -> None:
        given = self.reader.names | (
            {self.instance.machine.training.get("request")} if self.reader.by_example else set()
        )
        if any(name not in given or self.definitions[name].parameters for name in self.causes.chosen):
            self.stepper.world.filled[CHOICE] = CHOICE  # the environment may have several ways to give what is logged
        for name in self.causes.from_environment & self.instance.footprints.of_definition(ENVIRONMENT).reads.keys():
            if self.definitions[name].role is Role.MONITORED:  # a log cannot show the value that it replaces
                self.stepper.world.filled[name] = name

    def _example(self, teacher: Teacher, row: Row) -> list[Mismatch]:
        stepper, targets = self.stepper, teacher.parts.get("targets")
        stepper.trail.clear()
        if targets and targets.name not in self.reader.names and "recall" in teacher.parts:
            teacher.ask(row.inputs)
        else:
            is_full = row.number % (self.options.batch or 1) == 0
            teacher.teach(row.inputs, is_full if row.ends_batch is None else row.ends_batch)
        return self._compare(row, stepper.arrival)

    def _step(self, row: Row, following: Row | None) -> list[Mismatch]:
        stepper, before = self.stepper, self.options.before
        del stepper.trail[: -1 if before else None]
        stepper.arrive(row.inputs)
        if before and ((mismatches := self._compare(row, stepper.state)) or not following):
            return mismatches
        if stepper.chooses and not self.options.inputs_only:
            observed = following.observed if before and following else row.observed
            lasting = {it: value for it, value in observed.items() if it[0] not in stepper.before_step}
            stepper.steer(partial(self._fits, lasting))
        stepper.step()
        return [] if before else self._compare(row, stepper.arrival)

    def _fits(self, observed: dict[Location, Value], store: Store) -> bool:
        return not self._mismatches(observed, store, store)

    def _compare(self, row: Row, store: Store) -> list[Mismatch]:
        if self.options.inputs_only:
            return []
        if mismatches := self._mismatches(row.observed, self.stepper.state, store):
            return mismatches
        given = self.instance.given if self.options.before and row.number == 1 else {}
        for location, value in row.observed.items():
            name = location[0]
            self.compared += not (self._is_static(location) or location[1] in given.get(name, ()))
            if self._largest.get(name, 0) <= self.options.tolerance.plain and REAL in parts(
                self.definitions[name].type
            ):
                self._largest[name] = max(self._largest.get(name, 0), _size(value))
        return []

    def _mismatches(self, observed: dict[Location, Value], before: Store, after: Store) -> list[Mismatch]:
        """What depends on a step's inputs has its value before the step, and the rest after it."""
        stepper, agree, found = self.stepper, self.options.tolerance.agree, []
        for location, value in observed.items():
            due = stepper.read(location, before if location[0] in stepper.before_step else after)
            if not agree(value, due, self.definitions[location[0]].type):
                found.append(Mismatch(location, value, due))
        return found

    def _departed(self, row: Row | None, mismatches: list[Mismatch]) -> Result:
        stepper, when = self.stepper, f"in {row.where}" if row else "by the first values"
        open_causes = {
            name: [example for cause, example in stepper.world.filled.items() if cause in self.causes.of([name])]
            for name in {it.location[0] for it in mismatches}
        }
        first, *others = sorted(mismatches, key=lambda it: bool(open_causes[it.location[0]]))
        is_stale = (
            row and not self.options.before and not self.reader.by_example and self._fits(row.observed, stepper.state)
        )
        run = stepper.retrace()
        departure, lines = first.account(run, others, "log")
        if causes := open_causes[first.location[0]]:
            return open_departure(f"{when}, {lines[0]}", causes)
        self.departure = replace(departure, row=row.number, line=row.line) if row else departure
        lines += listed("with ", (content(self.instance, *item) for item in row.inputs.items())) if row else []
        lines += [f"the tolerance is {self.options.tolerance.plain:g}"] * isinstance(first.observed, float)
        lines += filter(None, [gaps.skipped_rows(self.reader, self.rows)])
        if is_stale and row and row.number == 1:
            lines.append("if each row shows the state before its step, pass --before")
        view = departure_view(run, [first, *others]) if run.moves else None
        return Result(
            FITS, Verdict.VIOLATED, METHOD, steps=stepper.time, when=when, explanation="\n".join(lines), view=view
        )

    def _notes(self) -> list[str]:
        limit, blanks = self.options.tolerance.plain, gaps.empty_cells(self.reader, self.rows)
        small = [name for name, size in self._largest.items() if 0 < size <= limit]
        notes = [f"every value of {name} is within the tolerance of 0; lower --tolerance to test it" for name in small]
        if self.rows == self.count < len(self.log.rows):
            notes.append(f"the replay stopped after {self.rows:,} of {len(self.log.rows):,} rows")
        return notes + [f"{counted(blanks, 'empty cell')} counted as not observed"] * bool(blanks)


def _size(value: Value) -> float:
    if isinstance(value, tuple | frozenset):
        return max(map(_size, value), default=0)
    return abs(value) if isinstance(value, float) else 0 if value is None else math.inf
