"""Terms evaluated in floats at random points. That suggests which are multiples of others, and proves nothing."""

from __future__ import annotations

import bisect
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from .terms import BOOL, INT, REAL, Scalar, Term, sort_of, subterms

_POINTS = 32
_BLOCK = 4096
_SCALES = np.geomspace(0.2, 1, _POINTS)  # small ones too, at which wide layers do not saturate
_ZEROS = np.zeros(_POINTS)
_TOLERANCE = 1e-7
_NOISE = 1e-11

_MEANINGS: dict[str, Callable[..., Any]] = {
    **{"*": operator.mul, "<": operator.lt, "=": operator.eq, "ite": np.where, "not": np.logical_not},
    **{"/": np.divide, "//": np.floor_divide, "%": np.mod, "min": np.minimum, "max": np.maximum},
    **{"abs": np.abs, "floor": np.floor, "exp": np.exp, "tanh": np.tanh},
    "+": lambda *values: reduce(operator.add, values),
    "and": lambda *values: reduce(np.logical_and, values),
    "or": lambda *values: reduce(np.logical_or, values),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "log": lambda x: np.log(np.abs(x)),
    "sqrt": lambda x: np.sqrt(np.abs(x)),
}


class Samples:
    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._direction = self._random.normal(size=_POINTS)
        self._known: dict[Term, Any] = {}
        self._cancelled: dict[Term, bool] = {}
        self._unused = self._rows()

    def _rows(self) -> Iterator[Any]:
        while True:
            yield from self._random.uniform(-1, 1, (_BLOCK, _POINTS)) * _SCALES

    def __call__(self, root: Scalar) -> Any:
        known = self._known
        if type(root) is not Term:
            return np.full(_POINTS, float(root))
        if root not in known:
            with np.errstate(all="ignore"):
                terms = subterms(root, opaque=known.__contains__)
                codes = _codes(terms)
                for term in terms:
                    if term in known:
                        continue
                    if term.arguments:
                        arguments = [known[it] if type(it) is Term else _float(it) for it in term.arguments]
                        known[term] = _MEANINGS[term.operator](*arguments)
                    elif term in codes:
                        choices = [self._variable(term), *codes[term]]
                        picked = self._random.integers(len(choices), size=_POINTS)
                        known[term] = np.select([picked == n for n in range(len(choices))], choices)
                    else:
                        known[term] = self._variable(term)
        return known[root]

    def _variable(self, variable: Term) -> Any:
        row = next(self._unused)
        if variable.sort is INT:
            return np.clip(np.floor(row / _SCALES * 4), _float(variable.low), _float(variable.high))
        return row > 0 if variable.sort is BOOL else abs(row) if variable.low == 0 else row

    def _finite(self, value: Scalar) -> Any:
        values = self(value) + _ZEROS
        return np.where(abs(values) < 1e150, values, 0)

    def seems_zero(self, value: Scalar) -> bool:
        """Small is not enough, as the slopes of a deep network are: something must have cancelled."""
        size = abs(self._finite(value)).max()
        if not 0 < size < _NOISE or type(value) is not Term:
            return bool(size < _NOISE)
        if value not in self._cancelled:
            parts = [it for it in value.arguments if sort_of(it) is not BOOL]
            is_difference = value.operator == "+" and size < _NOISE * max(abs(self._finite(it)).max() for it in parts)
            self._cancelled[value] = is_difference or any(type(it) is Term and self.seems_zero(it) for it in parts)
        return self._cancelled[value]

    def hides_a_part(self, term: Term) -> bool:
        """Whether it is a sum with a part too small to show, so that it seems to be what it is not."""
        parts = [it for it in term.arguments if type(it) is Term] if term.operator == "+" else []
        least = _TOLERANCE * 100 * abs(self._finite(term)).max() if parts else 0
        return any(abs(self(it)).max() < least and not self.seems_zero(it) for it in parts[:_POINTS])

    def differ(self, a: Scalar, b: Scalar) -> bool:
        """By far more than rounding would explain."""
        first, second = self._finite(a), self._finite(b)
        return bool(np.median(abs(first - second) / (abs(first) + abs(second) + _NOISE)) > 1e-4)

    def signature(self, value: Scalar) -> float:
        """About the same for multiples of one term."""
        values = self._finite(value)
        return float(abs(values @ self._direction) / (abs(values).max() or 1))

    def ratio(self, a: Scalar, b: Scalar) -> Fraction | None:
        """The simple fraction, not 0, that a / b seems to be."""
        above, below = self._finite(a), self._finite(b)
        place = abs(below).argmax()
        if not below[place] or not 1e-9 < abs(ratio := above[place] / below[place]) < 1e9:
            return None
        is_lone = (abs(below) > 1e-4 * abs(below[place])).sum() == 1  # then any fine fraction would fit
        simple = Fraction(ratio).limit_denominator(100 if is_lone else 10**6)
        return simple if simple and abs(above - float(simple) * below).max() <= _TOLERANCE * abs(above[place]) else None


class Multiples:
    """Terms, indexed so that those which seem to be multiples of another are found at once."""

    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        self._signatures: list[float] = []
        self._terms: list[Term] = []

    def add(self, term: Term) -> None:
        place = bisect.bisect(self._signatures, signature := self.samples.signature(term))
        self._signatures.insert(place, signature)
        self._terms.insert(place, term)

    def of(self, value: Scalar) -> Iterator[tuple[Fraction, Term]]:
        """Factors and terms whose products seem to be the value."""
        signature = self.samples.signature(value)
        low, high = (bisect.bisect(self._signatures, signature + side * _TOLERANCE) for side in (-1, 1))
        return ((ratio, term) for term in self._terms[low:high] if (ratio := self.samples.ratio(value, term)))


def _codes(terms: list[Term]) -> dict[Term, list[float]]:
    """The constants that real variables are tested for. Random points would miss them, and what they switch on."""
    found: dict[Term, list[float]] = {}
    for left, right in (term.arguments for term in terms if term.operator == "="):
        if type(left) is Term and left.sort is REAL and not left.arguments and type(right) is not Term:
            found.setdefault(left, []).append(_float(right))
    return found


def _float(number: Any) -> float:
    return float(max(-1e300, min(number, 1e300)))
