"""The variables of a symbolic run, one for each thing that the spec leaves open, and the way back to a real run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from ..asm.evaluator import Path
from ..asm.instance import Instance
from ..asm.machine import Definition
from ..asm.odometer import Odometer
from ..asm.types import BOOL, INT, REAL, Kind, ListOf, Location, Record, SetOf, Type, Value, is_finite, is_numbered
from .models import Model
from .terms import Formula, Sort, Term, Unsupported, conjoin, disjoin, equals, negate, variable
from .values import Guarded, SymbolicSet, equal, is_concrete, make_list, map_scalars, scalars, select

T = TypeVar("T")


def sort_of_type(type: Type) -> Sort:
    if isinstance(type, Kind):
        return Sort.UNIT
    return Sort.REAL if type == REAL else Sort.BOOL if type == BOOL else Sort.INT


def fresh(type: Type, instance: Instance) -> Value:
    """Any value of the type."""
    if type in (REAL, INT, BOOL):
        return variable(sort_of_type(type))
    if is_numbered(type):
        extent = instance.extent(type)
        return variable(Sort.INT, extent.start, extent.stop - 1) if instance.count(type) > 1 else extent.start
    if isinstance(type, Record):
        return tuple(fresh(field, instance) for _, field in type.fields)
    if isinstance(type, SetOf) and is_finite(type.element):
        return SymbolicSet({element: variable(Sort.BOOL) for element in instance.members(type.element)})
    if isinstance(type, ListOf) and type.length:
        items = tuple(fresh(type.element, instance) for _ in range(instance.extent(type.length).stop - 1))
        return make_list(fresh(type.length, instance), items)
    raise Unsupported(
        f"a `{type}` that is free or keeps growing has no bound on its size; give it a domain or a length"
    )


class Unknowns:
    """A choice is split into runs of its own while a step has at most `fanout` of them, and else left to the solver."""

    def __init__(self, instance: Instance, fanout: int = 1) -> None:
        self.instance, self.fanout = instance, fanout
        self._families: dict[Hashable, dict[tuple[Value, ...], Value]] = defaultdict(dict)
        self._aliased: set[Hashable] = set()
        self._tickets: dict[Value, int] = {}  # the value of a choice's variable that stands for each candidate
        self._odometer = Odometer()
        self._constraints: list[Formula] = []
        self.on_first: Callable[[Value], object] = lambda _: None  # is told each free value and draw of time 0
        self.on_draw: Callable[[Term, int], object] = lambda *_: None

    def lookup(self, family: Hashable, arguments: tuple[Value, ...], create: Callable[[], Value]) -> Value:
        """A new value for new arguments, except where they turn out to equal earlier ones."""
        known = self._families[family]
        if arguments not in known:
            value = create()
            if family in self._aliased or not is_concrete(arguments):
                self._aliased.add(family)
                value = select([(equal(arguments, earlier), its) for earlier, its in known.items()], value)
            known[arguments] = value
        return known[arguments]

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        value = self.lookup((function.name, time), arguments, lambda: fresh(function.type, self.instance))
        if not time:
            self.on_first(value)
        return value

    def draw(self, time: int, path: Path) -> Value:
        def create() -> Term:
            self.on_draw(draw := variable(Sort.REAL, 0, 1), time)
            return draw

        value = self._on_path(time, path, create)
        if not time:
            self.on_first(value)
        return value

    def selector(self, time: int, path: Path) -> Value:
        return self._on_path(time, path, lambda: variable(Sort.INT))

    def _on_path(self, time: int, path: Path, create: Callable[[], Term]) -> Value:
        sites = tuple(part if isinstance(part, str) else None for part in path)
        return self.lookup((sites, time), tuple(part for part in path if not isinstance(part, str)), create)

    def pick(self, time: int, path: Path, guard: Formula, candidates: Guarded) -> Guarded:
        fitting: dict[Value, Formula] = {}
        for fits, candidate in candidates:
            fitting[candidate] = disjoin(fitting.get(candidate, False), fits)
        selector = self.selector(time, path)
        tickets = [self._tickets.setdefault(candidate, len(self._tickets)) for candidate in fitting]
        picked = [
            (conjoin(fitting[c], equals(selector, ticket)), c) for c, ticket in zip(fitting, tickets, strict=True)
        ]
        happens = conjoin(guard, disjoin(*fitting.values()))
        runs = len(picked)
        for count in self._odometer.counts:
            runs *= count
        if runs > self.fanout and len(picked) > 1:
            self._constraints.append(disjoin(negate(happens), *(condition for condition, _ in picked)))
            return picked
        position = self._odometer.ask(len(picked))
        condition, candidate = picked[position]
        # The first run also stands for the case in which nothing is chosen.
        self._constraints.append(conjoin(guard, condition) if position else disjoin(negate(happens), condition))
        return [(fitting[candidate], candidate)]

    def each_choice(self, action: Callable[[], T]) -> Iterator[tuple[Formula, T]]:
        """The results of an action that chooses, under conditions that exclude one another."""

        def run() -> tuple[Formula, T]:
            self._constraints = []
            result = action()
            return conjoin(*self._constraints), result

        return self._odometer.each(run)

    def free_locations(self) -> Iterator[tuple[Location, int, Value]]:
        """Those that have been read, each with its time and its value."""
        for family, known in self._families.items():
            match family:
                case (str(name), int(time)):
                    yield from (((name, at), time, value) for at, value in known.items() if is_concrete(at))

    def labels(self) -> dict[Term, str]:
        """What the variables of locations stand for."""
        labels: dict[Term, str] = {}
        for family, known in self._families.items():
            match family:
                case (str(name), when) | (Definition(name=name), when):
                    time = f"in state {when}" if isinstance(family[0], str) else "as a pass starts"
                    for at in filter(is_concrete, known):
                        labels |= dict.fromkeys(scalars(known[at]), f"{self.instance.show_location((name, at))} {time}")
        return labels

    def candidate(self, ticket: int) -> Value:
        return next((candidate for candidate, its in self._tickets.items() if its == ticket), None)


class ModelWorld:
    """The world of the run that a model describes, for the reference interpreter."""

    def __init__(self, unknowns: Unknowns, model: Model) -> None:
        self.unknowns, self.model = unknowns, model

    def _plain(self, value: Value) -> Value:
        return map_scalars(self.model.value, value)

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> Value:
        return self._plain(self.unknowns.free(function, arguments, time))

    def draw(self, time: int, path: Path) -> Value:
        return self._plain(self.unknowns.draw(time, path))

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> Value:
        choice = self._plain(self.unknowns.candidate(self._plain(self.unknowns.selector(time, path))))
        return choice if choice in candidates else candidates[0]
