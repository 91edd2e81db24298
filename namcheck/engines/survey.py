"""A survey of all that a pass can do. For a machine without a `boundary`, each step is a pass.

Each control state that can start a pass gets a template that covers all such states. One symbolic pass from each
template leads to others, which are widened until none grows. The templates are then an invariant.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from ..asm.types import REAL, parts
from ..symbolic.solver import forced
from ..symbolic.tables import Table
from ..symbolic.terms import BOOL, Formula, Term, Unsupported, conjoin, negate
from ..symbolic.updates import Store
from ..symbolic.values import Maybe, scalars
from .findings import Aim, Goal
from .paths import Events, Explorer, Path, gathered, longest_pass
from .templates import WHOLE, Template, Templates

START = 1  # the time at which a pass starts: first values may read the monitored values of time 0
TEMPLATES = Goal("templates", Aim.LEMMA)  # the claim that they are an invariant
_MAX_TEMPLATES = 2000


@dataclass(eq=False)
class Pass:
    """All the ways in which one pass from a template can go."""

    template: Template
    start: Path
    openings: list[Path]  # the first state, completed by the environment
    premises: Events  # what is met there
    events: Events = field(default_factory=lambda: Events(list))
    closings: list[Path] = field(default_factory=list)  # the states that start the next pass
    ends: list[tuple[Hashable, Template]] = field(default_factory=list)

    def covers(self, template: Template) -> bool:
        """Whether the template differs only in locations that the pass never read."""
        for slot, shapes in template.items():
            old, read = self.template[slot], self.start.store[slot]
            keys = read if isinstance(read, Table) and WHOLE not in shapes else [WHOLE]
            if shapes is not old and any(old.get(key, ...) != shapes.get(key, ...) for key in keys):
                return False
        return True


class Survey:
    def __init__(self, explorer: Explorer, first: Path, keep_reals: bool, twins: dict[int, int] | None = None) -> None:
        self.explorer, self.templates = explorer, Templates(explorer, first.store, keep_reals, twins or {})
        functions = [signature.function for signature in explorer.executor.signatures]
        self._steering = [slot for slot in explorer.dynamic if REAL not in parts(functions[slot].type)]
        self.by_control: dict[Hashable, Pass] = {}
        self._widen_until_closed(explorer.control_state(first))
        self.passes = list(self.by_control.values())

    def escapes(self) -> Iterator[tuple[str, Formula]]:
        """That a pass writes a value which the next template does not cover. Widening has made that impossible."""
        for number, it in enumerate(self.passes, 1):
            for end in dict.fromkeys(state.arrival for state in it.closings if state.arrival):
                target = self.by_control[self.explorer.control_state(end)].template
                title = f"a pass from control state {number}" if self.explorer.machine.boundary else "a step"
                yield f"after {title}", conjoin(end.guard, negate(self.templates.covers(target, end.store)))

    def _widen_until_closed(self, first: Hashable) -> None:
        templates, passes = self.templates, self.by_control
        known, pending = {first: templates.initial()}, {first: None}
        while pending:
            del pending[control := next(iter(pending))]
            template = known[control]
            if control in passes and passes[control].covers(template):
                passes[control].template = template
                templates.widen_store(passes[control].start.store, template)
            else:
                passes[control] = self._pass(template)
            for end, changes in passes[control].ends:
                reached, old = templates.after(template, changes), known.get(end)
                known[end] = reached if old is None else templates.widened(old, reached)
                if old is None or any(known[end][slot] is not old[slot] for slot in old):
                    pending[end] = None
            if len(known) > _MAX_TEMPLATES:
                raise Unsupported(f"induction found more than {_MAX_TEMPLATES:,} control states between passes")

    def _pass(self, template: Template) -> Pass:
        explorer, start = self.explorer, Path(True, self.templates.store(template))
        result = Pass(template, start, *explorer.arrive([start], START))
        seen: dict[Hashable, list[Path]] = defaultdict(list)
        states, time = result.openings, START
        while states:
            paths, *events = explorer.step(states, time)
            time += 1
            ended = [path for path in paths if explorer.at_boundary(path)]
            going: list[Path] = []
            for path in explorer.merged(path for path in paths if not explorer.at_boundary(path)):
                # A pass that goes round is cut here. That is sound, but no pending progress is proved across it.
                earlier = seen[explorer.control_state(path)]
                repeats = any(explorer.same_state(path, other, self._steering) is True for other in earlier)
                (ended if repeats or time > longest_pass(explorer.instance) else going).append(path)
                earlier.append(path)
            result.ends += [(explorer.control_state(it), self.templates.changes(self._settled(it))) for it in ended]
            (states, arrived), (closings, closed) = explorer.arrive(going, time), explorer.arrive(ended, time)
            result.closings += closings
            result.events = gathered(result.events, *events, arrived, closed, _overdue(closings))
        return result

    def _settled(self, path: Path) -> Store:
        """The state with the flags that the path forces, such as definedness after a schedule that reads data."""
        explorer, flags = self.explorer, dict[Term, None]()
        for slot in explorer.dynamic if explorer.machine.boundary and isinstance(path.guard, Term) else ():
            values = explorer.executor.signatures[slot].written(path.store[slot]).values()
            if not {Maybe, *((Term,) if slot in explorer.discrete else ())}.isdisjoint(map(type, values)):
                for value in values:
                    part = value if slot in explorer.discrete else value.defined if type(value) is Maybe else None
                    flags |= {term: None for term in scalars(part) if term.sort is BOOL and term.arguments}
        known = forced(path.guard, flags) if flags else {}
        return explorer.substitute(path.store, known, explorer.dynamic) if known else path.store


def _overdue(closings: list[Path]) -> Events:
    """When a progress property that was waiting before the next pass is still waiting as it starts."""
    events = Events(list)
    for state in closings:
        for name, since in state.waiting:
            if since is state.arrival and since:
                overdue = conjoin(since.waits(name), state.waits(name, since), state.guard)
                events[Goal(name, Aim.LOOP)] += [overdue] if overdue is not False else []
    return events
