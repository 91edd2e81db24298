"""Deciding a formula over bounded variables: its cases take turns, each between a falsifier and branch and bound."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..symbolic.models import Model
from ..symbolic.terms import Formula, Term, Unsupported
from ..symbolic.z3_backend import NoModel
from . import falsifier
from .branching import Branching
from .cases import Case, Cases, Range
from .circuit import Circuit, constant
from .duals import refute, sharpen
from .functions import Array
from .graph import Graph, support
from .regions import Regions
from .relaxation import relax
from .witnesses import Witness, enclosure, witness

_FEW_INPUTS, _MANY_INPUTS = 12, 64  # halving inputs comes first up to the one, and is not tried beyond the other
_OTHER_WAY = 100, 16  # from this round on, the other way of branching gets one round in so many
_FALSIFY_EVERY = 16  # rounds
_STARTS, _STEPS = 64, 30
_SHARPEN_STEPS = 20
_PATIENCE = 100  # rounds of looking for a better witness than one in hand
_RETRIES, _EDGE = 20, 1e-9  # so many points are tried that are no better than an earlier one, or miss by so little


@dataclass(frozen=True)
class Undecided:
    reason: str


TOO_CLOSE = Undecided("the margin is too thin for floating point")

Answer: TypeAlias = "Model | NoModel | Undecided"  # of NoModel, only IMPOSSIBLE
Turns: TypeAlias = "Generator[Witness | None, None, str]"  # it returns why a case is left open, if it is


class Decider:
    """It keeps the matrices that it has made, for further formulas on the same network."""

    def __init__(self, number_type: str = "float64") -> None:
        self.number_type, self.circuit = number_type, Circuit()
        self._cases = Cases(self.circuit)
        self._graphs: dict[frozenset[int], Graph] = {}
        # Once it has freed so large a block, glibc keeps smaller ones for reuse. Page faults took a third of the time.
        np.empty(30_000_000, np.uint8)

    def search(self, formula: Formula) -> Generator[None, None, Answer]:
        """Yields after each short round of work. It may go on for ever."""
        try:
            pending = [search.turns() for search in self._searches(formula)]
        except Unsupported as error:
            return Undecided(str(error))
        best: Witness | None = None
        reason, patience = "", _PATIENCE
        while pending and patience and not (best and best.grade == 2):
            turns = pending.pop(0)
            try:
                with np.errstate(all="ignore"):  # an overflow or a NaN only ever costs a bound
                    found = next(turns)
                pending.append(turns)
            except StopIteration as end:
                found, reason = None, end.value or reason
            best = found if found and (not best or found.grade > best.grade) else best
            patience -= best is not None
            yield
        return best.model if best else Undecided(reason) if reason else NoModel.IMPOSSIBLE

    def _searches(self, formula: Formula) -> list[_Search]:
        groups = defaultdict(list)
        for case in self._cases.of(formula):
            groups[frozenset(case.box.items())].append(case)
        searches = []
        for cases in groups.values():
            box, units = cases[0].box, self._support(cases)
            if self._unbounded(units, box):
                cases = list(map(self._bounded_part, cases))
                units = self._support(cases)
            if units not in self._graphs:
                self._graphs[units] = Graph(self.circuit, units)
            network = _Network(self._graphs[units], box)
            searches += [_Search(formula, case, network, self.number_type) for case in cases]
        return searches

    def _support(self, cases: list[Case]) -> frozenset[int]:
        return frozenset(support(self.circuit, (unit for case in cases for it in case.constraints for unit in it.form)))

    def _unbounded(self, units: frozenset[int] | set[int], box: dict[Term, Range]) -> bool:
        variables = (self.circuit.variables[unit] for unit in units & self.circuit.variables.keys())
        return not all((box.get(variable) or Range.of(variable)).is_finite for variable in variables)

    def _bounded_part(self, case: Case) -> Case:
        kept = [it for it in case.constraints if not self._unbounded(support(self.circuit, it.form), case.box)]
        omits = len(kept) < len(case.constraints)
        return Case(
            case.box, kept, "it depends on a value without a lower and an upper bound" if omits else case.omitted
        )


class _Network:
    """A graph on a box, with the bounds on its units that the cases there share."""

    def __init__(self, graph: Graph, box: dict[Term, Range]) -> None:
        self.graph = graph
        self.box = enclosure([box.get(variable) or Range.of(variable) for variable in graph.variables])
        self.bounds, self.efforts = self.box, 0

    def root(self, asked: Graph, effort: int) -> Regions:
        """Effort 1 bounds the units by substitution, and effort 2 with slopes that are tuned for each."""
        root = Regions.root(asked, *self.bounds)
        if self.efforts < effort:
            relaxation = relax(asked, root.low, root.high, substitute=effort == 1)
            for number in range(2, len(self.graph.layers)) if effort == 2 else ():
                sharpen(relaxation, number, _SHARPEN_STEPS)
            self.bounds, self.efforts = (root.low[..., : self.graph.width], root.high[..., : self.graph.width]), effort
        return root


class _Search:
    def __init__(self, formula: Formula, case: Case, network: _Network, number_type: str) -> None:
        self.formula, self.case, self.network, self.number_type = formula, case, network, number_type
        self.graph = network.graph.asking([it.form for it in case.constraints] or [constant(-1)])
        self.low, self.high = network.box
        self.random = np.random.default_rng(0)
        self.least, self.retries = 0.0, _RETRIES

    def turns(self) -> Turns:
        if self._refuted_at_once():
            return ""
        yield self._falsify(np.stack([(self.low + self.high) / 2]), _STARTS, 0.25)
        inputs = int((self.low < self.high).sum())
        on_inputs = 0 < inputs <= _FEW_INPUTS
        ways = [on_inputs, not on_inputs] if 0 < inputs <= _MANY_INPUTS else [False]
        root = self.network.root(self.graph, 1 if on_inputs else 2)
        trees = [Branching(self.graph, root, way) for way in ways]
        for round in itertools.count(1):
            if self.least < 0 and self.case.omitted:  # what is left of the case has models, so it cannot be refuted
                break
            tree = trees[-1] if round > _OTHER_WAY[0] and round % _OTHER_WAY[1] == 0 else trees[0]
            points, misses = tree.advance()
            if not tree.frontier and not tree.stuck:
                return ""
            points, misses = points[np.argsort(misses)[: _STARTS // 2]], np.sort(misses)
            if len(points) and (misses[0] < self.least or round % _FALSIFY_EVERY == 0):
                yield self._falsify(points, _STARTS // 2, 0.02 * (1 + round // _FALSIFY_EVERY % 2 * 9))
            else:
                yield self._try(points[0], misses[0]) if len(points) and tree.stuck else None
            if not (trees := [tree for tree in trees if tree.frontier]):
                break
        return self.case.omitted or TOO_CLOSE.reason

    def _refuted_at_once(self) -> bool:
        root = self.network.root(self.graph, 1)
        relaxation = relax(self.graph, root.low, root.high, substitute=False)
        return bool(relaxation.empty()[0] or refute(relaxation, root, 5).bound[0] > 0)

    def _falsify(self, given: Array, count: int, stride: float) -> Witness | None:
        """From the given points and from random ones, some of which lie on faces of the box."""
        shares = np.clip(self.random.uniform(-0.1, 1.1, (count, len(self.low))), 0, 1)
        points = np.concatenate([given, np.minimum(self.low + shares * (self.high - self.low), self.high)])
        points, misses = falsifier.descend(self.graph, points, self.low, self.high, _STEPS, stride)
        return self._try(points[misses.argmin()], misses.min())

    def _try(self, point: Array, miss: float) -> Witness | None:
        if not (miss < self.least or (self.retries and abs(miss) < _EDGE)):
            return None
        found = witness(self.formula, self.case, self.graph, point, self.number_type)
        if miss < self.least and (found or self.case.omitted or not self.retries):
            self.least = miss
        else:
            self.retries -= 1
        return found
