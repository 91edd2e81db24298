"""Running a network declaration: numbering its units, and giving values to the functions of `topology`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter

from ..asm.evaluator import Evaluator, Frame, State
from ..asm.instance import UnitFamily, check_size
from ..asm.machine import STORED, Constant, Family, NetworkCall, Role, Units, Wiring
from ..asm.source import InputError, Span
from ..asm.syntax import Binder, Expression, LetIn, Node, Operation, Variable, binders, children
from ..asm.types import INT, UNIT, Kind, Value

Index = tuple[int, ...]
Match = tuple[tuple[int, ...], Index]  # the units matched so far, and the values of the index names


class NetworkBuilder:
    def __init__(self, evaluator: Evaluator, call: NetworkCall) -> None:
        self.evaluator, self.instance, self.call = evaluator, evaluator.instance, call
        self.frame = Frame(State())
        self.units: dict[str, dict[Index, int]] = {}
        self.sets: dict[str, dict[tuple[int, ...], set[int]]] = defaultdict(lambda: defaultdict(set))
        self.outputs: dict[int, int] = {}

    def build(self) -> None:
        plan = self.call.plan
        for parameter in plan.parameters:
            value = self.call.arguments.get(parameter.name) or plan.defaults[parameter.name]
            self.frame = self.frame.bind(parameter.name, self.evaluator.defined(value, self.frame), parameter.type)
        families, wirings = [], []
        for statement in plan.statements:
            if isinstance(statement, Constant):
                self._constant(statement)
            elif isinstance(statement, Family):
                families.append((statement, self._indices(statement)))
                check_size(sum(len(indices) for _, indices in families), "the network")
            else:
                wirings.append((statement, self.frame))
        self._number(families)
        for wiring, self.frame in wirings:
            self._wire(wiring)
        for name, sets in self.sets.items():
            self._give(name, {key: frozenset(members) for key, members in sets.items()}, plan.span)

    def _constant(self, constant: Constant) -> None:
        value = self.evaluator.defined(constant.value, self.frame)
        if not constant.name and not value:
            message = f"`{self.call.plan.name}` requires `{constant.value.span.text}`"
            raise InputError(message, self.call.span, f"see {constant.span.place}")
        self.frame = self.frame.bind(constant.name, value, constant.value.type)

    def _indices(self, family: Family) -> list[Index]:
        names = [binder.name for binder in binders(family.indices)]
        rows: list[Index] = [()]
        for position, clause in enumerate(family.indices):
            if not isinstance(clause, Binder):
                rows = [row for row, keep in zip(rows, self._values(clause, names, rows), strict=True) if keep]
                continue
            assert isinstance(clause.collection, Operation)
            lasts = self._values(clause.collection.operands[1], names[:position], rows)
            if min(lasts, default=0) < -1:
                message = f"`{clause.span.text}` would count {min(lasts) + 1} units, in `{family.span.text}`"
                raise InputError(message, self.call.span, "a count cannot be negative")
            check_size(sum(lasts) + len(lasts), "the network")
            rows = [(*row, index) for row, last in zip(rows, lasts, strict=True) for index in range(last + 1)]
        return rows

    def _values(self, expression: Expression, names: list[str], rows: list[Index]) -> list[Value]:
        """The expression on each row of index values, evaluated once for each case that it can tell apart."""
        if isinstance(expression, Variable) and expression.name in names:
            return list(map(itemgetter(names.index(expression.name)), rows))
        used = [position for position, name in enumerate(names) if name in _variables(expression)]
        keys = [tuple([row[position] for position in used]) for row in rows]
        values = {}
        for key in set(keys):
            frame = self.frame
            for position, index in zip(used, key, strict=True):
                frame = frame.bind(names[position], index, INT)
            values[key] = self.evaluator.defined(expression, frame)
        return [values[key] for key in keys]

    def _number(self, families: list[tuple[Family, list[Index]]]) -> None:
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

    def _wire(self, wiring: Wiring) -> None:
        size = {"link": 2, "input": 1, "output": 1}.get(wiring.verb, len(wiring.units))
        for start in range(len(wiring.units) - size + 1):
            names, matches = self._matches(wiring.units[start : start + size], wiring)
            units = [units for units, _ in matches]
            values = self._values(wiring.value, names, [row for _, row in matches]) if wiring.value else []
            match wiring.verb:
                case "link":
                    sources, destinations = self.sets["source"], self.sets["dest"]
                    for sender, receiver in units:
                        destinations[sender,].add(receiver)
                        sources[receiver,].add(sender)
                case "share":
                    self._share(units, wiring.span)
                case "input":
                    self._input(units, values, wiring.span)
                case "output":
                    for (unit,) in units:
                        self._give("position", {(unit,): self.outputs.setdefault(unit, len(self.outputs))}, wiring.span)
                        self.sets["outputUnits"][()].add(unit)
                case _:
                    self._give(wiring.function, dict(zip(units, values, strict=True)), wiring.span)

    def _share(self, pairs: list[tuple[int, ...]], span: Span) -> None:
        owners = self._give("share", {}, span)
        for member, owner in pairs:
            if owners.setdefault((member,), owner) != owner:
                raise InputError(f"{self.instance.show(member, UNIT)} is shared with two units", span, "name one owner")

    def _input(self, units: list[tuple[int, ...]], features: list[int], span: Span) -> None:
        self.sets["inputUnits"][()].update(unit for (unit,) in units)
        if features:
            if min(features) < 0:
                raise InputError(f"an input reads feature {min(features)}", span, "features are numbered from 0")
            self._give("feature", dict(zip(units, features, strict=True)), span)
            self._give("features", {(): max(self.instance.given["feature"].values()) + 1}, span)

    def _give(self, name: str, values: dict[tuple[int, ...], Value], span: Span) -> dict[tuple[Value, ...], Value]:
        function = self.instance.machine.definitions.get(name)
        if not function or function.role not in STORED or function.role is Role.MONITORED:
            raise InputError(
                f"the network sets `{name}`, which must be static or controlled", span, "add `use topology`"
            )
        given = self.instance.given.setdefault(name, {})
        given.update(values)
        return given

    def _matches(self, patterns: tuple[Units, ...], wiring: Wiring) -> tuple[list[str], list[Match]]:
        """Every way to pick one unit for each pattern such that equal index names have equal values."""
        own = [self._new_names(pattern) for pattern in patterns]
        visible = {name for names in own for name in names} | set(self.frame.variables)
        for expression in (*(index for pattern in patterns for index in pattern.indices), wiring.value):
            if expression and (missing := _variables(expression) - visible):
                raise InputError(f"no index here gives `{min(missing)}` its value", expression.span, "use it bare")
        # A pattern such as `a[i + 1]` is looked up once the pattern that names `i` has been matched.
        order = sorted(
            range(len(patterns)),
            key=lambda n: any(_variables(i) - {*own[n], *self.frame.variables} for i in patterns[n].indices),
        )
        names: list[str] = []
        matches: list[Match] = [((), ())]
        for position in order:
            matches = list(self._join(patterns[position], names, matches))
            names += [name for name in own[position] if name not in names]
        if order != sorted(order):
            matches = [(tuple(units[order.index(n)] for n in sorted(order)), row) for units, row in matches]
        if wiring.condition and self._applies(wiring, set(names)):
            keep = self._values(wiring.condition, names, [row for _, row in matches])
            matches = [match for match, kept in zip(matches, keep, strict=True) if kept]
        return names, matches

    def _applies(self, wiring: Wiring, names: set[str]) -> bool:
        """In a chain of links, a condition filters the arrows whose ends give all its names."""
        assert wiring.condition
        needed = _variables(wiring.condition) - set(self.frame.variables)
        arrows = zip(wiring.units, wiring.units[1:], strict=False)
        if needed - names and not (
            wiring.verb == "link" and any(needed <= {*self._new_names(a), *self._new_names(b)} for a, b in arrows)
        ):
            raise InputError(
                "no one arrow gives all the names in this condition", wiring.condition.span, "split the line"
            )
        return needed <= names

    def _new_names(self, pattern: Units) -> list[str]:
        names = (index.name for index in pattern.indices if isinstance(index, Variable))
        return list(dict.fromkeys(name for name in names if name not in self.frame.variables))

    def _join(self, pattern: Units, names: list[str], matches: list[Match]) -> Iterator[Match]:
        family, known = self.units[pattern.family], {*names, *self.frame.variables}
        fresh = [name for name in self._new_names(pattern) if name not in names]
        written = [index.name if isinstance(index, Variable) else "" for index in pattern.indices]
        binding = [written.index(name) for name in fresh]
        fixed = [position for position, index in enumerate(pattern.indices) if _variables(index) <= known]
        candidates: dict[Index, list[tuple[int, Index, Index]]] = defaultdict(list)
        for index, unit in family.items():
            candidates[tuple([index[p] for p in fixed])].append((unit, tuple([index[p] for p in binding]), index))
        rows = [row for _, row in matches]
        columns = [self._values(pattern.indices[position], names, rows) for position in fixed]
        found = [candidates.get(key, []) for key in (zip(*columns, strict=True) if fixed else [()] * len(rows))]
        check_size(sum(map(len, found)), "the network")
        if (
            rows
            and not any(found)
            and not any(_variables(index) - set(self.frame.variables) for index in pattern.indices)
        ):
            raise InputError(f"the network has no unit `{pattern.span.text}`", pattern.span, "indices count from 0")
        joined = [
            ((*units, unit), row + new, index)
            for (units, row), some in zip(matches, found, strict=True)
            for unit, new, index in some
        ]
        for position in set(range(len(written))) - {*fixed, *binding}:
            if missing := _variables(pattern.indices[position]) - {*known, *fresh}:
                raise InputError(f"`{min(missing)}` has no value yet", pattern.indices[position].span, "swap the ends")
            due = self._values(pattern.indices[position], names + fresh, [row for _, row, _ in joined])
            joined = [match for match, value in zip(joined, due, strict=True) if match[2][position] == value]
        return ((units, row) for units, row, _ in joined)


def _variables(expression: Expression) -> set[str]:
    """The names that occur free."""
    pending: list[Node] = [expression]
    used, bound = set(), set()
    for node in pending:
        if isinstance(node, Variable):
            used.add(node.name)
        elif isinstance(node, Binder | LetIn):
            bound.add(node.name)
        pending.extend(children(node))
    return used - bound
