"""Proofs that large terms are equal, from many small ones.

Two terms that have most of their parts in common differ only near the top. That part, with a variable for each
common term under it, is a small identity, and a network has few of them however many weights it has. Where the terms
differ deep down, residues or else samples suggest which inner terms are multiples of one another. These are proved so
from the bottom up, and from then on they count as common.
"""

from __future__ import annotations

import heapq
import itertools
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from .residues import Pair, Residues
from .samples import Multiples, Samples
from .terms import (
    BOOL,
    REAL,
    Formula,
    Scalar,
    Sort,
    Term,
    as_atom,
    conjoin,
    conjuncts,
    negate,
    rebuild,
    sort_of,
    variable,
)
from .vanishing import is_positive, real_solutions, vanishes

_SMALL = 60  # terms in a top that is tried before any sweeping
_LARGEST = 3000
_NARROW = 40  # arguments of a common term that is opened readily
_LEVELS = 8
_CANDIDATES = 4

# A top without its terms. It has a line for each: its operator and what its arguments are, or else what is known of
# the variable that stands for it. An argument is the number of a line, a factor and such a number, or a constant.
Shape = tuple[Any, ...]


class _Top(NamedTuple):
    shape: Shape
    inner: list[Term]
    edge: list[Term]


class Sweeper:
    """Works where `known` holds. The terms in `common` need not be opened, unless a proof fails without that."""

    def __init__(self, known: Formula, common: Container[Term], samples: Samples) -> None:
        self._common, self._samples, self._multiples = common, samples, Multiples(samples)
        self._solved = real_solutions(known)
        self._has_equations = bool(self._solved.known)
        self._facts: dict[Term, list[tuple[Term, bool]]] = defaultdict(list)  # by the terms that they compare
        for atom, truth in map(as_atom, conjuncts(self._solved(known))):
            compared = atom.arguments if atom.operator in ("<", "=") else (atom,)
            self._facts[next(it for it in compared if type(it) is Term)].append((atom, truth))
        self._has_facts_on_reals = any(term.sort is REAL for term in self._facts)
        self._same: dict[Term, tuple[Any, Term | None]] = {}  # each is a factor times an older term, or is 0
        self._residues = Residues(self._same, common)
        self._matched: set[Term] = set()
        self._swept: set[Term] = set()
        self._opened: set[Term] = set()  # by earlier claims, and not swept

    def are_equal(self, a: Scalar, b: Scalar) -> bool:
        """False means "not shown"."""
        if self._has_equations:
            a, b = self._solved(a), self._solved(b)
        if a is b:
            return True
        top = self._top(a, b, _SMALL)
        if not top:
            self._match_all(self._whole(a, b))
            top = self._top(a, b, _SMALL)
        for sweep in (self._match_all, self._sweep_all):
            if top and not self._opened.isdisjoint(top.inner):  # a term that serves many claims is worth sweeping
                sweep(term for term in top.inner if term in self._opened)
                top = self._top(a, b, _SMALL)
        self._opened.update(term for term in (top.inner if top else ()) if term not in self._swept)
        if top and _holds(top.shape):
            return True
        if not self._has_facts_on_reals and self._samples.differ(a, b):
            return False
        self._sweep_all(self._whole(a, b))
        return self._prove(a, b)

    def rules_out(self, formula: Formula) -> bool:
        """Whether each alternative is known to be false, up to equal terms. False means "not shown"."""

        def is_same(a: Term, b: Term) -> bool:
            if a is b or not (a.operator == b.operator in ("<", "=")):
                return a is b
            pairs = list(zip(a.arguments, b.arguments, strict=True))
            is_alike = all(sort_of(x) is sort_of(y) is not BOOL and not self._samples.differ(x, y) for x, y in pairs)
            return is_alike and all(self.are_equal(x, y) for x, y in pairs)

        def is_known(atom: Term, truth: bool) -> bool:
            likely = self._by_residues.get(self._residues(atom), [])
            facts = itertools.chain(likely, itertools.chain.from_iterable(self._facts.values()))
            return any(holds == truth and is_same(atom, fact) for fact, holds in facts)

        return type(formula) is Term and all(is_known(*as_atom(it)) for it in conjuncts(negate(formula)))

    @cached_property
    def _by_residues(self) -> dict[Pair, list[tuple[Term, bool]]]:
        index = defaultdict(list)
        for fact in itertools.chain.from_iterable(self._facts.values()):
            index[self._residues(fact[0])].append(fact)
        return index

    def _whole(self, a: Scalar, b: Scalar) -> list[Term]:
        top = self._top(a, b, None)
        assert top
        return top.inner

    def _match_all(self, newest_first: Iterable[Term]) -> None:
        """Finds the terms that differ only in how their sums and products are arranged."""
        for term in reversed(list(newest_first)):
            if term not in self._matched and term not in self._same and term.sort is not BOOL:
                self._matched.add(term)
                if found := self._residues.multiple(term):
                    self._match(term, *found)

    def _match(self, term: Term, factor: Any, other: Term | None) -> None:
        if other is None:
            if self._prove(term, 0):
                self._same[term] = 0, None
        elif factor and self._prove(term, other, factor):
            self._equate(term, factor, other)

    def _equate(self, term: Term, factor: Any, other: Term) -> None:
        if other.number < term.number:
            self._same[term] = factor, other
        else:
            self._same[other] = 1 / factor, term

    def _sweep_all(self, newest_first: Iterable[Term]) -> None:
        for term in reversed(list(newest_first)):
            if term not in self._swept and term.sort is not BOOL:
                self._sweep(term)

    def _sweep(self, term: Term) -> None:
        self._swept.add(term)
        self._opened.discard(term)
        if self._samples.seems_zero(term) and self._prove(term, 0):
            self._same[term] = 0, None
            return
        for factor, other in itertools.islice(self._multiples.of(term), _CANDIDATES):
            if self._is_multiple(term, other, factor):
                self._equate(term, factor, other)
                break
        if term not in self._same:
            self._multiples.add(term)

    def _is_multiple(self, a: Term, b: Term, factor: Any) -> bool:
        """Where the samples are blurred they suggest much that is false, and only a small proof is tried."""
        if (top := self._top(a, b, _SMALL, factor=factor)) and _holds(top.shape):
            return True
        near = [it for term in (a, b) for it in (term, *term.arguments[:_NARROW]) if type(it) is Term]
        return not any(map(self._samples.hides_a_part, near)) and self._prove(a, b, factor)

    def _prove(self, a: Scalar, b: Scalar, factor: Any = 1) -> bool:
        """That a is the factor times b. The common terms are opened level by level, the wide ones last.

        That helps only where the edge's terms must be related for the two to agree at ordinary points.
        """
        for widest in (_NARROW, _LARGEST):
            opened: set[Term] = set()
            for _ in range(_LEVELS):
                if not (top := self._top(a, b, _LARGEST, opened, factor)):
                    break
                if (holds := _holds(top.shape)) is not False:
                    return bool(holds)
                if not (more := [term for term in top.edge if 0 < len(term.arguments) <= widest]):
                    break
                opened.update(more)
        return False

    def _top(
        self, a: Scalar, b: Scalar, limit: int | None, opened: Container[Term] = (), factor: Any = 1
    ) -> _Top | None:
        """None if it has more terms than the limit. The newest term comes first, so all its users have been seen."""
        same, common = self._same, self._common
        lines: dict[Term, int] = {}
        sides: list[int] = []  # for each line: 1 if it is under a, 2 if it is under b, and 3 if under both
        pending: list[tuple[int, Term]] = []

        def argument(value: Any, side: int) -> Any:
            if type(value) is not Term:
                return (value,)
            scale = 1
            while value in same:
                ratio, value = same[value]
                scale = ratio if scale == 1 else scale * ratio
            if value is None:
                return (0,)
            if (line := lines.get(value)) is None:
                line = lines[value] = len(sides)
                sides.append(side)
                heapq.heappush(pending, (-value.number, value))
            else:
                sides[line] |= side
            return line if scale == 1 else (scale, line)

        shape: list[Any] = [argument(a, 1), argument(b, 2), factor]
        inner, edge = [], []
        while pending:
            term = heapq.heappop(pending)[1]
            side = sides[line := lines[term]]
            if term.arguments and ((side < 3 and term not in common) or term in opened):
                inner.append(term)
                shape.append((line, term.operator, *[argument(it, side) for it in term.arguments]))
                if limit and len(sides) > limit:
                    return None
            else:
                edge.append(term)
                shape.append((line, _kind(term)))
        facts = [it for term in lines if term in self._facts for it in self._facts[term]] if self._facts else ()
        for atom, truth in facts:
            if atom in lines:
                shape.append((truth, "known", lines[atom]))
            elif atom.arguments and all(type(it) is not Term or it in lines for it in atom.arguments):
                shape.append(
                    (
                        truth,
                        "known",
                        atom.operator,
                        *[lines[it] if type(it) is Term else (it,) for it in atom.arguments],
                    )
                )
        return _Top(tuple(shape), inner, edge)


def _kind(term: Term) -> tuple[Any, ...]:
    if term.sort is REAL:
        return (REAL, term.low, bool(term.arguments) and is_positive(term))
    return term.sort, term.low, term.high


@cache
def _holds(shape: Shape) -> bool | None:
    a, b, factor, *lines = shape
    terms: dict[int, Scalar] = {}
    known: list[Formula] = []

    def value(argument: Any) -> Scalar:
        if isinstance(argument, int):
            return terms[argument]
        return argument[0] * terms[argument[1]] if len(argument) == 2 else argument[0]

    for line, operator, *arguments in reversed([line for line in lines if line[1] != "known"]):
        terms[line] = rebuild(operator, map(value, arguments)) if arguments else _stand_in(*operator)
    for truth, _, first, *arguments in (line for line in lines if line[1] == "known"):
        atom = rebuild(first, map(value, arguments)) if arguments else value(first)
        known.append(atom if truth else negate(atom))
    return vanishes(value(a) - factor * value(b), conjoin(*known))


def _stand_in(sort: Sort, low: Any, further: Any) -> Scalar:
    """A positive real is some exponential, which lets its sign be read from its form."""
    if sort is not REAL:
        return variable(sort, low, further)
    return rebuild("exp", [variable(REAL)]) if further else variable(REAL, low)
