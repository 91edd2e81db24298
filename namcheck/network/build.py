"""Running a network declaration: numbering its units, and giving values to the functions of `topology`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from ..asm.evaluator import Evaluator, Frame, State
from ..asm.instance import UnitFamily, check_size
from ..asm.machine import STORED, Constant, Family, NetworkCall, Role, Units, Wiring
from ..asm.source import InputError, Span
from ..asm.syntax import Binder, Operation
from ..asm.types import UNIT, Kind, Value
from .patterns import Matcher, Row, Table


class NetworkBuilder:
    def __init__(self, evaluator: Evaluator, call: NetworkCall) -> None:
        self.evaluator, self.instance, self.call = evaluator, evaluator.instance, call
        self.units: dict[str, dict[Row, int]] = {}
        self.sets: dict[str, dict[Row, set[int]]] = defaultdict(lambda: defaultdict(set))

    def build(self) -> None:
        plan, frame = self.call.plan, Frame(State())
        for parameter in plan.parameters:
            value = self.call.arguments.get(parameter.name) or plan.defaults[parameter.name]
            frame = frame.bind(parameter.name, self.evaluator.defined(value, frame), parameter.type)
        families, wirings = [], []
        for statement in plan.statements:
            matcher = Matcher(self.evaluator, frame, self.units)
            if isinstance(statement, Constant):
                frame = self._constant(statement, frame)
            elif isinstance(statement, Family):
                families.append((statement, self._indices(statement, matcher)))
                check_size(sum(len(indices) for _, indices in families), "the network", self.call.span)
            else:
                wirings.append((statement, matcher))
        self._number(families)
        for wiring, matcher in wirings:
            self._wire(wiring, matcher)
        for name, sets in self.sets.items():
            self._given(name, plan.span).update(zip(sets, map(frozenset, sets.values()), strict=True))

    def _constant(self, constant: Constant, frame: Frame) -> Frame:
        value = self.evaluator.defined(constant.value, frame)
        if not constant.name and not value:
            message = f"`{self.call.plan.name}` requires `{constant.value.span.text}`"
            values = ", ".join(
                f"{it.name} = {self.instance.show(it.value, it.type)}" for it in frame.variables.values()
            )
            raise InputError(message, self.call.span, f"{values and f'here {values}; '}see {constant.span.place}")
        return frame.bind(constant.name, value, constant.value.type) if constant.name else frame

    def _indices(self, family: Family, matcher: Matcher) -> list[Row]:
        table = Table([], [()])
        for clause in family.indices:
            if not isinstance(clause, Binder):
                table.keep(matcher.values(clause, table))
                continue
            assert isinstance(clause.collection, Operation)
            counts = [last + 1 for last in matcher.values(clause.collection.operands[1], table)]
            if min(counts, default=0) < 0:
                message = f"`{clause.span.text}` would count {min(counts)} units, in `{family.span.text}`"
                raise InputError(message, self.call.span, "a count cannot be negative")
            check_size(sum(counts), "the network", self.call.span)
            rows = [(*row, index) for row, count in zip(table.rows, counts, strict=True) for index in range(count)]
            table = Table([*table.names, clause.name], rows)
        return table.rows

    def _number(self, families: list[tuple[Family, list[Row]]]) -> None:
        """Units are numbered kind by kind, so that a kind is a range."""
        count = 0
        for kind in self.instance.machine.kinds:
            first = count
            for family, indices in families:
                if Kind(family.kind) == kind:
                    numbers = range(count, count + len(indices))
                    self.units[family.name] = dict(zip(indices, numbers, strict=True))
                    self.instance.families += [UnitFamily(family.name, count, indices)] if indices else []
                    if family.reserve:
                        self.sets["reserve"][()].update(numbers)
                    count += len(indices)
            self.instance.extents[kind] = range(first, count)
        self.instance.extents[UNIT] = range(count)
        if not count:
            raise InputError("this network has no units", self.call.span, "give it larger sizes")

    def _wire(self, wiring: Wiring, matcher: Matcher) -> None:
        for patterns, table in _matched_parts(wiring, matcher):
            units = [table.column(number) for number in range(len(patterns))]
            values = matcher.values(wiring.value, table) if wiring.value else []
            match wiring.verb:
                case "link":
                    self._link(*units)
                case "share":
                    self._share(zip(*units, strict=True), wiring.span)
                case "input":
                    self._input(units[0], values, wiring.span)
                case "output":
                    self._output(units[0], wiring.span)
                case _:
                    locations = zip(*units, strict=True) if units else [()] * len(values)
                    self._given(wiring.function, wiring.span).update(zip(locations, values, strict=True))

    def _link(self, senders: list[int], receivers: list[int]) -> None:
        sources, destinations = self.sets["source"], self.sets["dest"]
        for sender, receiver in zip(senders, receivers, strict=True):
            destinations[sender,].add(receiver)
            sources[receiver,].add(sender)

    def _share(self, pairs: Iterable[Row], span: Span) -> None:
        owners = self._given("share", span)
        for member, owner in pairs:
            if owners.setdefault((member,), owner) != owner:
                raise InputError(f"{self.instance.show(member, UNIT)} is shared with two units", span, "name one owner")

    def _input(self, units: list[int], features: list[int], span: Span) -> None:
        self.sets["inputUnits"][()].update(units)
        if features:
            if min(features) < 0:
                raise InputError(f"an input reads feature {min(features)}", span, "features are numbered from 0")
            read = self._given("feature", span)
            read.update(zip(zip(units, strict=True), features, strict=True))
            self._given("features", span)[()] = max(read.values()) + 1

    def _output(self, units: list[int], span: Span) -> None:
        self.sets["outputUnits"][()].update(units)
        positions = self._given("position", span)
        for unit in units:
            positions.setdefault((unit,), len(positions))

    def _given(self, name: str, span: Span) -> dict[tuple[Value, ...], Value]:
        function = self.instance.machine.definitions.get(name)
        if not function or function.role not in STORED or function.role is Role.MONITORED:
            message = f"the network sets `{name}`, which must be static or controlled"
            raise InputError(message, span, "add `use topology`")
        return self.instance.given.setdefault(name, {})


def _matched_parts(wiring: Wiring, matcher: Matcher) -> Iterable[tuple[tuple[Units, ...], Table]]:
    """Each arrow of a `link`, and each item of an `input` or `output`, is matched on its own."""
    parts: list[tuple[Units, ...]] = [wiring.units]
    if wiring.verb == "link":
        parts = list(pairwise(wiring.units))
    elif wiring.verb in ("input", "output"):
        parts = [(units,) for units in wiring.units]
    condition = wiring.condition
    # In a chain of links, a condition filters the arrows whose ends give all its names.
    filtered = [part for part in parts if condition and matcher.needs(condition) <= matcher.gives(*part)]
    if condition and len(filtered) < (1 if wiring.verb == "link" else len(parts)):
        raise InputError("these units do not give all the names in this condition", condition.span, "split the line")
    for part in parts:
        if wiring.value:
            matcher.require(wiring.value, matcher.gives(*part))
        table = matcher.matches(part)
        if condition and part in filtered:
            table.keep(matcher.values(condition, table))
        yield part, table
