"""A machine as a finite system: variables for its state, and terms for its first states and for one step."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..asm.evaluator import Path as CallPath
from ..asm.instance import Instance
from ..asm.machine import DYNAMIC, STORED, Definition, Role
from ..asm.odometer import Odometer
from ..asm.types import INT, REAL, ListOf, Location, Record, Type, Value, parts
from ..native.general.graph import Branch, Move
from ..symbolic import terms
from ..symbolic.executor import Executor
from ..symbolic.models import Model, box
from ..symbolic.operators import SYMBOLIC
from ..symbolic.polynomials import difference
from ..symbolic.tables import Written
from ..symbolic.terms import BOOL, Formula, Scalar, Term, Unsupported, conjoin, disjoin, equals, ite, negate, subterms
from ..symbolic.unknowns import Unknowns, fresh
from ..symbolic.updates import Store
from ..symbolic.values import (
    Guarded,
    Maybe,
    SymbolicSet,
    contains,
    is_concrete,
    list_parts,
    scalars,
    unwrap,
)
from .findings import Aim, Job
from .paths import Explorer, Path, gathered

_FANOUT = 128  # branches, beyond which a choice is an input
_MAX_LOCATIONS, _MAX_INPUTS, _MAX_PROGRESS = 5000, 2**32, 31


class Pick(NamedTuple):
    path: CallPath
    guard: Formula
    picked: Guarded


class _Choices(Unknowns):
    """Time 0 is for first values, and time 1 stands for every step. A choice splits the whole step into branches."""

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        self.odometer, self.picks = Odometer(), list[Pick]()
        self.at_first: set[Term] = set()
        self.draws: set[Term] = set()
        self.on_first = lambda value: self.at_first.update(scalars(value))
        self.on_draw = lambda draw, _: self.draws.add(draw)
        self._selectors: dict[tuple[int, int], Term] = {}

    def lookup(self, family: Hashable, arguments: tuple[Value, ...], create: Callable[[], Value]) -> Value:
        if isinstance(family, tuple) and family[1] == 0 and not is_concrete(arguments):
            raise Unsupported("it is not finite: a free or drawn first value has too many locations")
        return super().lookup(family, arguments, create)

    def pick(self, time: int, path: CallPath, guard: Formula, candidates: Guarded) -> Guarded:
        idle, count = negate(conjoin(guard, disjoin(*(fits for fits, _ in candidates)))), len(candidates)
        if count > 1 and math.prod(self.odometer.counts) * count > _FANOUT:
            selector = self._selectors.setdefault((len(self.picks), count), terms.variable(terms.INT, 0, count - 1))
            picked: Guarded = [(conjoin(fits, equals(selector, n)), it) for n, (fits, it) in enumerate(candidates)]
        else:
            picked = [candidates[position := self.odometer.ask(count)]]
            idle = position == 0 and idle  # the first branch also stands for the case in which nothing is chosen
        self._constraints.append(disjoin(idle, conjoin(guard, disjoin(*(fits for fits, _ in picked)))))
        self.picks.append(Pick(path, guard, picked))
        return picked


class _Stepper(Explorer):
    def _by_boundary(self, path: Path) -> list[Path]:
        return [path]


class System:
    """Raises `Unsupported` if the machine is not finite.

    It supposes that no value is undef and that every real is whole, and starts again for each function that a step or
    a first value proves it wrong about. What is left of that holds by induction.
    """

    def __init__(self, job: Job) -> None:
        self.job, self.instance = job, job.instance
        self.progress = [goal.property for goal in job.goals if goal.aim is Aim.LOOP]
        if len(self.progress) > _MAX_PROGRESS:
            raise Unsupported(f"it has more than {_MAX_PROGRESS} progress properties")
        self._locations = _written_locations(job.instance)
        self._optional: set[str] = set()
        self._fractional: set[str] = set()
        while not self._build():
            pass
        self._finish()

    def _build(self) -> bool:
        instance, machine, doubts = self.instance, self.instance.machine, len(self._optional) + len(self._fractional)
        stepper = _Stepper(self.job, single_pass=False)
        choices = stepper.unknowns = self.choices = _Choices(instance)
        executor = stepper.executor = self.executor = Executor(instance, SYMBOLIC, choices)
        first = executor.first_store()
        self._state = {location: self._any(machine.definitions[location[0]]) for location in self._locations}
        self.first = Move({}, [Branch(executor.holds(machine.initially, first), self._values(first), {}, [])])
        self._assumed = executor.holds(machine.assumptions, first)
        store = list(first)
        for name, group in itertools.groupby(self._state.items(), lambda item: item[0][0]):
            signature = executor.signatures[slot := executor.slots[name]]
            table = {signature.key(at): value for (_, at), value in group}
            store[slot] = Written(first[slot], table) if signature.function.parameters else table[()]
        self.picks: list[list[Pick]] = []
        self.step = Move({}, list(choices.odometer.each(lambda: self._branch(stepper, Path(True, store)))))
        later = [stepper._monitored[1].get(slot, value) for slot, value in enumerate(store)]
        self._assumed = conjoin(self._assumed, executor.holds(machine.assumptions, later))
        return doubts == len(self._optional) + len(self._fractional)

    def _any(self, function: Definition) -> Value:
        value = fresh(function.type if function.name in self._fractional else _whole(function.type), self.instance)
        return Maybe(terms.variable(BOOL), value) if function.name in self._optional else value

    def _branch(self, stepper: Explorer, arrival: Path) -> Branch:
        self.choices.picks = []
        states, arrived = stepper.arrive([arrival], 1)
        paths, failed, taken = stepper.step(states, 1)
        self.picks.append(self.choices.picks)
        met = gathered(arrived, failed, taken)
        events: dict[Hashable, Formula] = {goal: disjoin(*met[goal]) for goal in self.job.goals}
        if not paths:
            return Branch(False, {}, events, [])
        waits = [(states[0].waits(name, states[0].arrival), states[0].waits(name)) for name in self.progress]
        return Branch(paths[0].guard, self._values(paths[0].store), events, waits)

    def _values(self, store: Store) -> dict[Term, Scalar]:
        """What this state gives to the variables."""
        values: dict[Term, Scalar] = {}
        for (name, at), variables in self._state.items():
            slot = self.executor.slots[name]
            defined, value = unwrap(store[slot][self.executor.signatures[slot].key(at)] if at else store[slot])
            if type(variables) is Maybe:
                assert type(variables.defined) is Term
                values[variables.defined], variables = defined, variables.value
            elif defined is not True:
                self._optional.add(name)
            for variable, term in _matched(variables, value, defined):
                values[variable] = term
                if terms.sort_of(term) is terms.REAL and variable.sort is not terms.REAL:
                    self._fractional.add(name)
        return values

    def _finish(self) -> None:
        self.draws = _draw_classes(self.choices.draws, _roots(self.first) + _roots(self.step))
        rewrite = _Rewriting(self.draws)
        for branch in (*self.first.branches, *self.step.branches):
            branch.guard, branch.values = rewrite(branch.guard), {v: rewrite(it) for v, it in branch.values.items()}
            branch.events = {goal: rewrite(it) for goal, it in branch.events.items()}
            branch.waits = [(rewrite(silent), rewrite(triggered)) for silent, triggered in branch.waits]
        at_first = self.choices.at_first | {it for draw, (it, _) in self.draws.items() if draw in self.choices.at_first}
        fixed = {variable: variable for variable in _variables(self.step) if variable in at_first}
        for branch in (*self.first.branches, *self.step.branches):
            branch.values |= fixed
        self.variables = list(self.first.branches[0].values)
        self.first.inputs = self._ranges(_variables(self.first), self.first.branches[0].guard)
        self.step.inputs = self._ranges([it for it in _variables(self.step) if it not in self.first.branches[0].values])
        for (name, _), time, value in self.choices.free_locations():
            is_monitored = self.instance.machine.definitions[name].role is Role.MONITORED
            if is_monitored and not time and not self.first.inputs.keys().isdisjoint(scalars(value)):
                raise Unsupported(f"its first state depends on the monitored `{name}`")
        if (count := max(self.first.count, self.step.count)) > _MAX_INPUTS:
            raise Unsupported(f"its free values have 2 ** {count.bit_length() - 1} combinations or more")

    def _ranges(self, variables: list[Term], condition: Formula = True) -> dict[Term, range]:
        limits, ranges = box(conjoin(self._assumed, condition)), {}
        for variable in variables:
            low, high = (0, 1) if variable.sort is BOOL else limits.get(variable, (variable.low, variable.high))
            if variable.sort is terms.REAL or max(-low, high) >= 2**61:
                what = self.choices.labels().get(variable, "a draw").rsplit(" in state", 1)[0]
                raise Unsupported(
                    f"it is not finite: {what} can be any {'real' if variable.sort is terms.REAL else 'int'}"
                )
            ranges[variable] = range(math.ceil(low), math.floor(high) + 1)
        return ranges


def _written_locations(instance: Instance) -> list[Location]:
    """Turns down what is plainly not finite, before any work is done."""
    run, machine = instance.footprints.of_run(), instance.machine
    for function in machine.with_role(*STORED):
        is_free = not function.body and function.name not in instance.given
        if is_free and function.name in run.reads and REAL in parts(function.type):
            raise Unsupported(f"it is not finite: {function.name} can be any real")
    functions, total = [it for it in machine.with_role(*DYNAMIC) if it.name in run.writes], 0.0
    for function in functions:
        if not function.is_listable:
            raise Unsupported(f"it is not finite: {function.name} has infinitely many locations")
        if (total := total + math.prod(instance.count(it.type) for it in function.parameters)) > _MAX_LOCATIONS:
            raise Unsupported(f"its state has more than {_MAX_LOCATIONS:,} locations")
    return [(function.name, at) for function in functions for at in instance.arguments(function.name)]


def _whole(type: Type) -> Type:
    if isinstance(type, Record):
        return replace(type, fields=tuple((name, _whole(of)) for name, of in type.fields))
    return replace(type, element=_whole(type.element)) if isinstance(type, ListOf) else INT if type == REAL else type


def _matched(variables: Value, value: Value, present: Formula) -> Iterator[tuple[Term, Scalar]]:
    """A part that is not present gets one fixed value, so that equal states are packed alike."""
    if type(variables) is Term:
        blank = False if variables.sort is BOOL else 0 if variables.low == -math.inf else variables.low
        yield variables, blank if value is None else ite(present, value, blank)
    elif type(variables) is SymbolicSet:
        for element, member in variables.members.items():
            yield from _matched(member, None if value is None else contains(value, element), present)
    elif not is_concrete(variables):
        (length, items), (its_length, its_items) = list_parts(variables), list_parts(() if value is None else value)
        yield from _matched(length, None if value is None else its_length, present)
        for n, item in enumerate(items):
            yield from _matched(item, its_items[n] if n < len(its_items) else None, conjoin(present, n < its_length))


def _roots(move: Move) -> list[Scalar]:
    groups = ((it.guard, *it.values.values(), *it.events.values(), *itertools.chain(*it.waits)) for it in move.branches)
    return [root for group in groups for root in group]


def _variables(move: Move) -> list[Term]:
    return [term for term in subterms(*_roots(move)) if term.operator == "variable"]


def _threshold(term: Term) -> tuple[Term, Fraction] | None:
    """The two sides of a comparison of a term with a constant."""
    if term.operator not in ("<", "=") or all(type(it) is Term for it in term.arguments):
        return None
    a, b = term.arguments
    return (a, Fraction(b)) if type(a) is Term else (b, Fraction(a))


def _draw_classes(draws: set[Term], roots: list[Scalar]) -> dict[Term, tuple[Term, list[Fraction]]]:
    """For each draw that is only compared with constants: a value for each outcome, and a variable that picks one."""
    uses: dict[Term, list[Term]] = {draw: [] for draw in sorted(draws, key=lambda draw: draw.number)}
    for term in subterms(*roots):
        for argument in term.arguments:
            if type(argument) is Term and argument in uses:
                uses[argument].append(term)
    classes = {}
    for draw, tests in uses.items():
        if all(map(_threshold, tests)) and not any(root is draw for root in roots):
            ends = sorted({Fraction(0), *(it[1] for it in map(_threshold, tests) if it and 0 < it[1] < 1)})
            middles = [(low + high) / 2 for low, high in itertools.pairwise([*ends, Fraction(1)])]
            values = {tuple(map(Model({draw: value}).value, tests)): value for value in (*ends, *middles)}
            classes[draw] = terms.variable(terms.INT, 0, len(values) - 1), list(values.values())
    return classes


class _Rewriting:
    """Puts classes in place of draws, and cancels what the sides of a comparison share, such as most of an energy."""

    def __init__(self, draws: dict[Term, tuple[Term, list[Fraction]]]) -> None:
        self.draws, self.known = draws, dict[Term, Scalar]()

    def __call__(self, root: Scalar) -> Scalar:
        for term in subterms(root, opaque=self.known.__contains__):
            if term not in self.known:
                self.known[term] = self._rewritten(term)
        return self.known[root] if type(root) is Term else root

    def _rewritten(self, term: Term) -> Scalar:
        if (sides := _threshold(term)) and sides[0] in self.draws:
            picker, values = self.draws[sides[0]]
            return disjoin(*(equals(picker, n) for n, it in enumerate(values) if Model({sides[0]: it}).value(term)))
        arguments = [self.known[it] if type(it) is Term else it for it in term.arguments]
        if term.operator in ("<", "=") and not sides:
            arguments = [difference(*arguments), 0]
        return terms.rebuild(term.operator, arguments) if arguments else term
