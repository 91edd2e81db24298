"""Induction over passes. For a machine without a `boundary`, each step is a pass.

1. Find, for each control state that can start a pass, a template that covers all such states. One symbolic pass
   from each template leads to others, which are widened until none grows. They are then an invariant.
2. Suppose that the invariants and lemmas hold when a pass starts. Drop each goal that the pass may meet, and each
   lemma that it may break, until what is left supports itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from ..asm.machine import Property
from ..asm.types import REAL, parts
from ..symbolic.solver import may_hold, solve
from ..symbolic.tables import Table, entries
from ..symbolic.terms import BOOL, Formula, Term, Unsupported, conjoin, disjoin, negate
from ..symbolic.updates import Store
from ..symbolic.values import Maybe, scalars
from ..symbolic.z3_backend import NoModel
from .bmc import longest_pass
from .findings import Aim, Finding, Goal, IsOpen, Job, Never, Obstacle
from .paths import Events, Explorer, Path
from .templates import WHOLE, Template, Templates

_MAX_TEMPLATES = 2000
_FIRST_SECONDS = 2.0
_START = 1  # the time at which a pass starts: first values may read the monitored values of time 0


@dataclass
class Pass:
    """All the ways in which one pass from a template can go."""

    template: Template
    start: Store
    premises: Events = field(default_factory=lambda: defaultdict(list))  # what is met in the state that starts it
    events: Events = field(default_factory=lambda: defaultdict(list))
    ends: list[tuple[Hashable, Template]] = field(default_factory=list)

    def covers(self, template: Template) -> bool:
        """Whether the template differs only in locations that the pass never read."""
        for slot, shapes in template.items():
            old, read = self.template[slot], self.start[slot]
            keys = read if isinstance(read, Table) and WHOLE not in shapes else [WHOLE]
            if shapes is not old and any(old.get(key, ...) != shapes.get(key, ...) for key in keys):
                return False
        return True


def induction(job: Job, is_open: IsOpen) -> Iterator[Finding]:
    prover = _Prover(job, is_open)
    attempts = []
    # Forgetting reals makes the templates settle sooner, and is nearly always enough.
    for keep_reals in (False, True):
        if prover.unproved():
            attempts.append(prover.passes(keep_reals))
            yield from prover.prove(attempts[-1], _FIRST_SECONDS)
    seconds = _FIRST_SECONDS
    while prover.timed_out and prover.unproved():
        yield from prover.prove(attempts[-1], seconds := seconds * 4)


class _Prover:
    def __init__(self, job: Job, is_open: IsOpen) -> None:
        self.job, self.is_open, machine = job, is_open, job.instance.machine
        self.explorer = Explorer(job, single_pass=True)
        self.first = self.explorer.start()
        self.lemmas = [property for property in machine.properties.values() if property.form == "lemma"]
        self.lemmas += [Property(f"<initially {n}>", "lemma", (it,)) for n, it in enumerate(machine.initially)]
        self.base = self.explorer.arrive([self.first], 0, self.lemmas)[1]
        self.method = "induction over passes" if machine.boundary else "induction"
        self.proved: set[Goal] = set()
        self.timed_out = False
        functions = [signature.function for signature in self.explorer.executor.signatures]
        self.steering = [slot for slot in self.explorer.dynamic if REAL not in parts(functions[slot].type)]

    def unproved(self) -> list[Goal]:
        return [goal for goal in self.job.goals if goal not in self.proved and self.is_open(goal)]

    def passes(self, keep_reals: bool) -> list[Pass]:
        templates = Templates(self.explorer, self.first.store, keep_reals)
        pending = {self.explorer.control_state(self.first): None}
        known = {control: templates.initial() for control in pending}
        passes: dict[Hashable, Pass] = {}
        while pending:
            del pending[control := next(iter(pending))]
            template = known[control]
            if control not in passes or not passes[control].covers(template):
                passes[control] = self._pass(template, templates)
            for end, changes in passes[control].ends:
                reached = templates.after(template, changes)
                old, known[end] = known.get(end), templates.widened(known[end], reached) if end in known else reached
                if old is None or any(known[end][slot] is not old[slot] for slot in old):
                    pending[end] = None
            if len(known) > _MAX_TEMPLATES:
                raise Unsupported(f"induction found more than {_MAX_TEMPLATES:,} control states between passes")
        return list(passes.values())

    def _pass(self, template: Template, templates: Templates) -> Pass:
        explorer, result = self.explorer, Pass(template, templates.store(template))
        states, result.premises = explorer.arrive([Path(True, result.start)], _START, self.lemmas)
        seen: dict[Hashable, list[Path]] = defaultdict(list)
        time = _START
        while states:
            paths, *events = explorer.step(states, time)
            time += 1
            ended = [path for path in paths if explorer.at_boundary(path)]
            going: list[Path] = []
            for path in explorer.merged(path for path in paths if not explorer.at_boundary(path)):
                # A pass that goes round is cut here. That is sound, but no pending progress is proved across it.
                earlier = seen[explorer.control_state(path)]
                repeats = any(explorer.same_state(path, other, self.steering) is True for other in earlier)
                (ended if repeats or time > longest_pass(self.job) else going).append(path)
                earlier.append(path)
            result.ends += [(explorer.control_state(path), templates.changes(self._settled(path))) for path in ended]
            states, arrived = explorer.arrive(going, time)
            for more in (*events, arrived, explorer.arrive(ended, time, self.lemmas)[1]):
                for goal, conditions in more.items():
                    result.events[goal] += conditions
        return result

    def _settled(self, path: Path) -> Store:
        """The state with the flags that the path forces, such as definedness after a schedule that reads data."""
        explorer, flags = self.explorer, set[Term]()
        for slot in explorer.dynamic if explorer.machine.boundary and isinstance(path.guard, Term) else ():
            values = entries(path.store[slot]).values() if isinstance(path.store[slot], Table) else [path.store[slot]]
            if not {Maybe, *((Term,) if slot in explorer.discrete else ())}.isdisjoint(map(type, values)):
                for value in values:
                    part = value if slot in explorer.discrete else value.defined if type(value) is Maybe else None
                    flags.update(term for term in scalars(part) if term.sort is BOOL and term.operator != "variable")
        tests = ((flag, truth) for flag in sorted(flags, key=lambda flag: flag.number) for truth in (True, False))
        forced = {
            flag: truth for flag, truth in tests if not may_hold(conjoin(path.guard, negate(flag) if truth else flag))
        }
        return explorer.substitute(path.store, forced, explorer.dynamic) if forced else path.store

    def prove(self, passes: list[Pass], seconds: float) -> Iterator[Finding]:
        self.timed_out = False
        lemmas = [Goal(lemma.name, Aim.FAULT) for lemma in self.lemmas]
        for goal in (*self.unproved(), *lemmas):
            if not self.base[goal] and not any(it.events[goal] for it in passes):
                yield from self._accept(goal)
        if not self.unproved():
            return
        hopeful = [goal for goal in (*lemmas, *self.unproved()) if goal not in self.proved]
        hopeful = [goal for goal in hopeful if self._impossible(self.base[goal], True, seconds)]
        while True:
            supposed = [*self.proved, *hopeful]
            premises = [conjoin(*(negate(disjoin(*it.premises[goal])) for goal in supposed)) for it in passes]
            pairs = list(zip(passes, premises, strict=True))
            kept = [goal for goal in hopeful if all(self._impossible(it.events[goal], p, seconds) for it, p in pairs)]
            dropped, hopeful = set(hopeful) - set(kept), kept
            if not any(it.premises[goal] for it in passes for goal in dropped):
                break
        for goal in hopeful:
            yield from self._accept(goal)
        for lemma, goal in zip(self.lemmas, lemmas, strict=True):
            if goal not in self.proved and lemma.name in self.job.instance.machine.properties:
                yield Obstacle(None, f"the lemma `{lemma.name}` is not inductive, so it was not used")

    def _accept(self, goal: Goal) -> Iterator[Finding]:
        self.proved.add(goal)
        if goal in self.job.goals:
            yield Never(goal, self.method)

    def _impossible(self, events: list[Formula], premise: Formula, seconds: float) -> bool:
        for event in dict.fromkeys(events):
            answer = solve(conjoin(premise, event), seconds)
            if answer is not NoModel.IMPOSSIBLE:
                self.timed_out |= answer is NoModel.UNKNOWN
                return False
        return True
