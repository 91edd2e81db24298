"""Running a network declaration: numbering its units, and giving values to the functions of `topology`."""

from __future__ import annotations

from collections.abc import Iterable, MutableMapping
from itertools import pairwise

import numpy as np

from ..asm.evaluator import Evaluator, Frame, State
from ..asm.instance import UnitFamily, check_links, check_size
from ..asm.machine import STORED, Constant, Family, NetworkCall, Role, Units, Wiring
from ..asm.source import InputError, Span
from ..asm.syntax import Binder, Operation
from ..asm.types import UNIT, Kind, Value
from .columns import Columns
from .patterns import Array, Matcher, Members, Table, repeated


class NetworkBuilder:
    def __init__(self, evaluator: Evaluator, call: NetworkCall) -> None:
        self.evaluator, self.instance, self.call = evaluator, evaluator.instance, call
        self.units: dict[str, Members] = {}
        self.links: list[list[Array]] = []  # senders and receivers
        self.link_count = 0
        self.sets: dict[str, list[Array]] = {}
        self.features: list[list[Array]] = []  # units, and what they read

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
                check_size(sum(table.rows for _, table in families), "the network", self.call.span)
            else:
                wirings.append((statement, matcher))
        self._number(families)
        for wiring, matcher in wirings:
            self._wire(wiring, matcher)
        for name, parts in self.sets.items():
            self._given(name, plan.span)[()] = frozenset(np.concatenate(parts).tolist())
        if self.links and len((ends := list(map(np.concatenate, zip(*self.links, strict=True))))[0]):
            self._give("source", self._neighbours(*ends[::-1]), plan.span)
            self._give("dest", self._neighbours(*ends), plan.span)
        if self.features:
            units, features = (np.concatenate(parts)[::-1] for parts in zip(*self.features, strict=True))
            units, latest = np.unique(units, return_index=True)
            self._give("feature", Columns(units, features[latest]), plan.span)
            self._give("features", {(): int(features[latest].max()) + 1}, plan.span)

    def _constant(self, constant: Constant, frame: Frame) -> Frame:
        value = self.evaluator.defined(constant.value, frame)
        if not constant.name and not value:
            message = f"`{self.call.plan.name}` requires `{constant.value.span.text}`"
            values = ", ".join(
                f"{it.name} = {self.instance.show(it.value, it.type)}" for it in frame.variables.values()
            )
            raise InputError(message, self.call.span, f"{values and f'here {values}; '}see {constant.span.place}")
        return frame.bind(constant.name, value, constant.value.type) if constant.name else frame

    def _indices(self, family: Family, matcher: Matcher) -> Table:
        table = Table({})
        for clause in family.indices:
            if not isinstance(clause, Binder):
                table = table.where(matcher.values(clause, table))
                continue
            assert isinstance(clause.collection, Operation)
            counts = matcher.values(clause.collection.operands[1], table) + 1
            if counts.min(initial=0) < 0:
                message = f"`{clause.span.text}` would count {counts.min()} units, in `{family.span.text}`"
                raise InputError(message, self.call.span, "a count cannot be negative")
            check_size(counts.astype(object).sum(), "the network", self.call.span)
            rows, indices = repeated(counts)
            table = table.taken(rows)
            table.columns[clause.name] = indices
        return table

    def _number(self, families: list[tuple[Family, Table]]) -> None:
        """Units are numbered kind by kind, so that a kind is a range."""
        count = 0
        for kind in self.instance.machine.kinds:
            first = count
            for family, table in families:
                if Kind(family.kind) == kind:
                    self.units[family.name] = Members(count, table.rows, list(table.columns.values()))
                    self.instance.families += [UnitFamily(family.name, count, _tuples(table))] if table.rows else []
                    if family.reserve:
                        self.sets.setdefault("reserve", []).append(np.arange(count, count + table.rows))
                    count += table.rows
            self.instance.extents[kind] = range(first, count)
        self.instance.extents[UNIT] = range(count)
        if not count:
            raise InputError("this network has no units", self.call.span, "give it larger sizes")

    def _wire(self, wiring: Wiring, matcher: Matcher) -> None:
        for patterns, table in _matched_parts(wiring, matcher):
            units = [table.columns[number] for number in range(len(patterns))]
            values = matcher.values(wiring.value, table) if wiring.value else np.zeros(0, int)
            match wiring.verb:
                case "link":
                    self.links.append(units)
                    self.link_count += table.rows
                    check_links(self.link_count, self.call.span)
                case "share":
                    self._share(zip(*(it.tolist() for it in units), strict=True), wiring.span)
                case "input":
                    self._input(units[0], values, wiring.span)
                case "output":
                    self._output(units[0], wiring.span)
                case _:
                    locations = zip(*(it.tolist() for it in units), strict=True) if units else [()] * len(values)
                    self._given(wiring.function, wiring.span).update(zip(locations, values.tolist(), strict=True))

    def _neighbours(self, units: Array, others: Array) -> Columns:
        pairs = np.sort(units * self.instance.unit_count + others)
        units, others = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], self.instance.unit_count)
        counts = np.bincount(units)
        return Columns(np.flatnonzero(counts), others, counts[counts > 0])

    def _share(self, pairs: Iterable[tuple[int, ...]], span: Span) -> None:
        owners = self._given("share", span)
        for member, owner in pairs:
            if owners.setdefault((member,), owner) != owner:
                raise InputError(f"{self.instance.show(member, UNIT)} is shared with two units", span, "name one owner")

    def _input(self, units: Array, features: Array, span: Span) -> None:
        self.sets.setdefault("inputUnits", []).append(units)
        if len(features):
            if features.min() < 0:
                raise InputError(f"an input reads feature {features.min()}", span, "features are numbered from 0")
            check_size(features.max(), "a pattern", span)
            self.features.append([units, features])

    def _output(self, units: Array, span: Span) -> None:
        self.sets.setdefault("outputUnits", []).append(units)
        positions = self._given("position", span)
        for unit in units.tolist():
            positions.setdefault((unit,), len(positions))

    def _give(self, name: str, values: MutableMapping[tuple[Value, ...], Value], span: Span) -> None:
        if earlier := self._given(name, span):
            earlier.update(values)
        else:
            self.instance.given[name] = values  # type: ignore[assignment]

    def _given(self, name: str, span: Span) -> dict[tuple[Value, ...], Value]:
        function = self.instance.machine.definitions.get(name)
        if not function or function.role not in STORED or function.role is Role.MONITORED:
            message = f"the network sets `{name}`, which must be static or controlled"
            raise InputError(message, span, "add `use topology`")
        return self.instance.given.setdefault(name, {})


def _tuples(table: Table) -> list[tuple[int, ...]]:
    """Equal indices are one object, which halves the memory of a large family."""
    columns = (np.arange(it.max() + 1).astype(object)[it].tolist() for it in table.columns.values())
    return list(zip(*columns, strict=True)) or [()]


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
            table = table.where(matcher.values(condition, table))
        yield part, table
