"""Values as patterns: whether one covers another, and the most special one that covers two.

A pattern stands for all that comes of it when terms replace its variables, each by the same term throughout. So it
keeps the fact that two locations are equal, or that a message is a weight times a state.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping
from functools import cache
from math import inf

from ..asm.types import Value
from .terms import (
    BOOL,
    INT,
    REAL,
    Scalar,
    Substitution,
    Term,
    Unsupported,
    bounds,
    equals,
    rebuild,
    sort_of,
    subterms,
    variable,
)
from .values import (
    Maybe,
    SymbolicList,
    SymbolicSet,
    elements,
    is_concrete,
    list_parts,
    make_list,
    make_set,
    maybe,
    one_of,
    scalars,
    unwrap,
)

_FEW = 3  # values that a generalised number is still known to be one of
_MAX_VALUES, _MAX_COMBINATIONS = 16, 256

Pair = tuple[Scalar, Scalar]


class Variables:
    """What is known of variables, beyond their bounds.

    A `fixed` one is the same in all patterns, and stands for itself. A `tainted` one may depend on what a property
    varies, such as the weights, and only it can stand for a term that does. A selector is one of a few numbers.
    """

    def __init__(self) -> None:
        self.fixed: set[Term] = set()
        self.tainted: set[Term] = set()
        self.selectors: dict[Term, tuple[Term, tuple[Value, ...]]] = {}
        self._taints: dict[Term, bool] = {}

    def new(self, like: Term, tainted: bool) -> Term:
        made = variable(like.sort, like.low, like.high)
        if tainted:
            self.tainted.add(made)
        return made

    def is_tainted(self, value: Scalar) -> bool:
        if type(value) is not Term or not value.arguments:
            return value in self.tainted
        taints = self._taints
        for term in subterms(value, opaque=taints.__contains__):
            if term not in taints:
                taints[term] = term in self.tainted or any(taints[it] for it in term.arguments if type(it) is Term)
        return taints[value]

    def selector(self, values: tuple[Value, ...], tainted: bool) -> Scalar:
        if len(values) == 1:
            return values[0]
        return self.selecting(
            self.new(variable(BOOL) if len(values) == 2 else variable(INT, 0, len(values) - 1), tainted), values
        )

    def selecting(self, index: Term, values: tuple[Value, ...]) -> Scalar:
        term = one_of([(equals(index, at), value) for value, at in places(values).items()], None)
        self.selectors[term] = index, values
        return term

    def untainting(self) -> Callable[[Term], Scalar]:
        """Puts new variables in place of the tainted ones."""
        substitution = Substitution({})

        def rename(root: Term) -> Scalar:
            for term in subterms(root, opaque=substitution.known.__contains__):
                if term in self.tainted and term not in substitution.known:
                    substitution.known[term] = self.new(term, tainted=False)
            return substitution(root)

        return rename


def places(values: tuple[Value, ...]) -> dict[Value, Value]:
    """For each of a selector's values, that of its variable."""
    return dict(zip(values, (False, True) if len(values) == 2 else range(len(values)), strict=True))


def index_of(value: Scalar, values: tuple[Value, ...]) -> Scalar:
    """What a selector's variable must be for the selector to have this value."""
    return one_of([(equals(value, it), at) for it, at in places(values).items()], None)


@cache
def values_of(value: Scalar) -> frozenset[Value] | None:
    """A few values among which is the one that it takes, if its form shows that."""
    if type(value) is not Term:
        return frozenset([value])
    if value.sort is BOOL:
        return frozenset([False, True])
    if value.operator in ("ite", "+", "*", "%", "min", "max", "abs"):
        operands = value.arguments[value.operator == "ite" :]
        found = list(itertools.takewhile(bool, (values_of(operand) or frozenset() for operand in operands)))
        if len(found) == len(operands) and math.prod(map(len, found)) <= _MAX_COMBINATIONS:
            combined = (rebuild(value.operator, them) for them in itertools.product(*found))
            values = frozenset().union(*found) if value.operator == "ite" else frozenset(combined)
            if len(values) <= _MAX_VALUES:
                return values
    is_small = value.sort is INT and value.high - value.low < _MAX_VALUES
    return frozenset(range(value.low, value.high + 1)) if is_small else None


def _parts(variables: Variables, a: Term, b: Scalar, seen: Mapping[Term, Scalar]) -> list[Pair] | None:
    """The pairs of arguments that must match for a to match b. None if their tops differ."""
    if a in variables.selectors and a.sort is not BOOL:
        index, values = variables.selectors[a]
        if variables.selectors.get(b, (None, None))[1] == values:
            return [(index, variables.selectors[b][0])]
        if not (found := values_of(b)) or not found <= set(values):
            return None
        return [(index, index_of(b, values))]
    if type(b) is not Term or a.operator != b.operator or not 0 < len(a.arguments) == len(b.arguments):
        return None
    if a.operator in ("*", "="):  # their arguments are in order of age
        (p, q), (r, s) = a.arguments, b.arguments
        if (
            p is not r
            and q is not s
            and _likeness(p, s, seen) + _likeness(q, r, seen) > _likeness(p, r, seen) + _likeness(q, s, seen)
        ):
            return [(p, s), (q, r)]
    return list(zip(a.arguments, b.arguments, strict=True))


def _likeness(a: Scalar, b: Scalar, seen: Mapping[Term, Scalar]) -> int:
    if a is b or seen.get(a) is b:
        return 4
    return type(a) is Term is type(b) and a.operator == b.operator


def _pointwise(join: Callable[[Scalar, Scalar], Scalar], a: Value, b: Value) -> Value:
    """A value of a shape that both have, whose scalars are the joins of theirs."""
    kinds = {type(a), type(b)}
    if Maybe in kinds or a is None or b is None:
        (a_defined, a), (b_defined, b) = unwrap(a), unwrap(b)
        return maybe(join(a_defined, b_defined), b if a is None else a if b is None else _pointwise(join, a, b))
    if kinds & {frozenset, SymbolicSet}:
        if kinds == {frozenset} and a == b:
            return a
        a, b = ({element: present for present, element in elements(side)} for side in (a, b))
        if not all(map(is_concrete, a | b)):
            raise Unsupported("a set of values that are not known is kept from one pass to the next")
        return make_set([(join(a.get(it, False), b.get(it, False)), it) for it in a | b])
    if kinds & {tuple, SymbolicList}:
        (a_length, a), (b_length, b) = list_parts(a), list_parts(b)
        join(True, len(b) <= len(a))
        common = tuple(_pointwise(join, x, y) for x, y in zip(a, b, strict=False))
        return make_list(join(a_length, b_length), common + a[len(b) :] + b[len(a) :])
    return join(a, b)


class Match:
    """One replacement of a pattern's variables, which grows as more of its locations are compared."""

    def __init__(self, variables: Variables) -> None:
        self.variables, self.holds = variables, True
        self._image: dict[Term, Scalar] = {}
        self._pending: list[Pair] = []
        self._unchanged: list[Value] = []  # these need no look while each variable stands for itself
        self._is_identity = True

    def add(self, pattern: Value, value: Value) -> None:
        if pattern is value:
            self._unchanged.append(value)
        elif type(pattern) is Term is type(value):
            self._note(pattern, value)
        else:
            _pointwise(self._note, pattern, value)

    def _note(self, a: Scalar, b: Scalar) -> Scalar:
        if type(a) is not Term:
            self.holds &= type(b) is not Term and a == b
        elif a is b:
            self._unchanged.append(a)
        else:
            self._pending.append((a, b))
            self._is_identity = False
        return a

    def settle(self) -> bool:
        """Whether the pattern covers the values so far."""
        pending, image, variables = self._pending, self._image, self.variables
        if not self._is_identity:
            pending += [(term, term) for term in scalars(tuple(self._unchanged))]
            self._unchanged = []
        pending.sort(key=lambda pair: -len(pair[0].arguments))  # variables first, as they guide the rest
        while pending and self.holds:
            a, b = pending.pop()
            if type(a) is not Term or a in image:
                known = image.get(a, a)
                self.holds = known is b or (type(known) is not Term and type(b) is not Term and known == b)
            elif a.arguments:
                parts = _parts(variables, a, b, image)
                self.holds, image[a] = parts is not None, b
                pending += parts or ()
            else:
                self.holds, image[a] = a is b or self._may_stand_for(a, b), b
        return self.holds

    def _may_stand_for(self, a: Term, b: Scalar) -> bool:
        if a in self.variables.fixed or (a not in self.variables.tainted and self.variables.is_tainted(b)):
            return False
        if a.sort is not REAL:
            return sort_of(b) is a.sort and (a.sort is BOOL or a.low <= bounds(b)[0] <= bounds(b)[1] <= a.high)
        low, high = bounds(b)
        is_open = type(b) is Term and b.sort is REAL and not b.arguments  # as a real variable is, at its upper end
        return bool(a.low <= low and (high < a.high or a.high == inf or (high == a.high and is_open)))


class Generaliser:
    """Gives the same variable for the same two terms, wherever they meet."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self._joined: dict[Pair, Scalar] = {}
        self._image: dict[Term, Scalar] = {}

    def __call__(self, a: Value, b: Value) -> Value:
        return a if a is b else _pointwise(self._join, a, b)

    def _join(self, a: Scalar, b: Scalar) -> Scalar:
        if a is b or (type(a) is not Term and type(b) is not Term and a == b):
            return a
        if type(a) is bool is type(b):  # kept out of the table, in which True would be 1
            return self._cover(a, b)
        if (a, b) not in self._joined:
            parts = _parts(self.variables, a, b, self._image) if type(a) is Term else None
            joined = [self._join(*pair) for pair in parts or ()]
            if not parts:
                self._joined[a, b] = self._cover(a, b)
            elif a in self.variables.selectors:
                self._joined[a, b] = self.variables.selecting(joined[0], self.variables.selectors[a][1])
            else:
                self._joined[a, b] = rebuild(a.operator, joined)
            self._image[a] = b
        return self._joined[a, b]

    def _cover(self, a: Scalar, b: Scalar) -> Scalar:
        tainted, sorts = self.variables.is_tainted(a) or self.variables.is_tainted(b), {sort_of(a), sort_of(b)}
        if BOOL in sorts:
            return self.variables.new(variable(BOOL), tainted)
        is_variable = type(a) is Term and not a.arguments
        if not is_variable and (old := values_of(a)) and (new := values_of(b)) and len(old | new) <= _FEW:
            return self.variables.selector(tuple(sorted(old | new)), tainted)
        if REAL in sorts:
            return self.variables.new(variable(REAL), tainted)
        (low, high), (new_low, new_high) = bounds(a), bounds(b)
        return self.variables.new(
            variable(INT, low if low <= new_low else -inf, high if new_high <= high else inf), tainted
        )
