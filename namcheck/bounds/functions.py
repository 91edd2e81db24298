"""The functions that a layer can apply: their values, their ranges, and lines that enclose them.

Lines may be off by a few roundings of their own terms, for which `relaxation` leaves room.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = "np.ndarray[Any, Any]"

TINY, HUGE = 1e-100, 1e100  # magnitudes are held between these, so that underflow has a plain bound
ABOVE_ZERO = 1e-300  # as a lower bound, it stands for "more than 0"
_LIBRARY_ERROR = 2.0**-46  # relative; NumPy's exp, log and tanh are good to a few units in the last place
_SECANTS = (0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875)


class Lines(NamedTuple):
    """A slope for each operand, and an offset for each unit."""

    lower_slope: Array
    lower_offset: Array
    upper_slope: Array
    upper_offset: Array


class Function:
    """The identity. Units lie along the last axis: all their first operands, and then all their second ones."""

    arity = 1

    def value(self, z: Array) -> Array:
        return z

    def slope(self, z: Array) -> Array:
        return np.ones_like(z)

    def image(self, low: Array, high: Array) -> tuple[Array, Array]:
        return self.value(low), self.value(high)

    def lines(self, low: Array, high: Array) -> Lines:
        return Lines(*(np.ones_like(low), np.zeros_like(low)) * 2)

    def bends(self, low: Array, high: Array) -> Array:
        """The operands whose ranges, if narrower, would give closer lines."""
        return np.zeros(low.shape, bool)

    def split(self, low: Array, high: Array) -> tuple[Array, Array]:
        """Where the lower part of a range is to end, and the upper part to start."""
        return ((low + high) / 2,) * 2

    def spread(self, units: Array) -> Array:
        """Each unit's number, for each of its operands."""
        return units

    def gather(self, operands: Array) -> Array:
        """The sum over each unit's operands."""
        return operands


class Relu(Function):
    def value(self, z: Array) -> Array:
        return np.maximum(z, 0)

    def slope(self, z: Array) -> Array:
        return z > 0

    def lines(self, low: Array, high: Array) -> Lines:
        """Where it bends, any lower slope from 0 to 1 will do as well."""
        chord = np.where(self.bends(low, high), high / (high - low), high > 0)
        return Lines(np.rint(chord), np.zeros_like(low), chord, -chord * np.minimum(low, 0))

    def bends(self, low: Array, high: Array) -> Array:
        return (low < 0) & (high > 0)

    def split(self, low: Array, high: Array) -> tuple[Array, Array]:
        return (np.zeros_like(low),) * 2


class Step(Function):
    """1 above zero, and else 0."""

    def value(self, z: Array) -> Array:
        return (z > 0).astype(z.dtype)

    def slope(self, z: Array) -> Array:
        return np.zeros_like(z)

    def lines(self, low: Array, high: Array) -> Lines:
        return Lines(np.zeros_like(low), self.value(low), np.zeros_like(low), self.value(high))

    def bends(self, low: Array, high: Array) -> Array:
        return (low <= 0) & (high > 0)

    def split(self, low: Array, high: Array) -> tuple[Array, Array]:
        return np.zeros_like(low), np.full_like(low, ABOVE_ZERO)


class Floor(Function):
    """Its slope is given as 1, which is what a search by gradients needs to know."""

    def value(self, z: Array) -> Array:
        return np.asarray(np.floor(z))

    def lines(self, low: Array, high: Array) -> Lines:
        least, most = self.image(low, high)
        wide = most - least > 1
        return Lines(wide * 1.0, np.where(wide, -1, least), wide * 1.0, np.where(wide, 0, most))

    def bends(self, low: Array, high: Array) -> Array:
        return self.value(low) < self.value(high)


class Product(Function):
    arity = 2

    def value(self, z: Array) -> Array:
        a, b = _halves(z)
        return a * b

    def slope(self, z: Array) -> Array:
        return np.concatenate(_halves(z)[::-1], axis=-1)

    def image(self, low: Array, high: Array) -> tuple[Array, Array]:
        firsts, seconds = zip(_halves(low), _halves(high), strict=True)
        return _hull([a * b for a in firsts for b in seconds])

    def lines(self, low: Array, high: Array) -> Lines:
        """The tangent plane at the centre, which is exact if either factor is fixed."""
        centre = (low + high) / 2
        gap, slope = self.value(np.maximum(high - centre, centre - low)), self.slope(centre)
        return Lines(slope, -self.value(centre) - gap, slope, -self.value(centre) + gap)

    def bends(self, low: Array, high: Array) -> Array:
        return low < high

    def spread(self, units: Array) -> Array:
        return np.concatenate([units, units], axis=-1)

    def gather(self, operands: Array) -> Array:
        return np.asarray(np.add(*_halves(operands)))


@dataclass(frozen=True)
class Curve(Function):
    """A smooth function. `touches` gives all the points at which it has a slope, and may give others or NaN.

    Slopes are chosen freely, and the offsets then follow from the extremes of the curve less the line.
    """

    curve: Callable[[Array], Array]
    derivative: Callable[[Array], Array]
    touches: Callable[[Array], list[Array]]
    smooth_on: Callable[[Array, Array], Any] = lambda low, high: True

    def value(self, z: Array) -> Array:
        return self.curve(z)

    def slope(self, z: Array) -> Array:
        return self.derivative(z)

    def image(self, low: Array, high: Array) -> tuple[Array, Array]:
        return _hull(self._extremes(np.zeros_like(low), low, high))

    def lines(self, low: Array, high: Array) -> Lines:
        """Of some tangents and secants, those that are closest in the middle."""
        middle, inner = (low + high) / 2, np.stack([low + (high - low) * part for part in _SECANTS])
        secants = [(self.curve(end) - self.curve(inner)) / (end - inner) for end in (low, high)]
        chord = (self.curve(high) - self.curve(low)) / (high - low)
        steepest = [pick(them, axis=0) for them in secants for pick in (np.min, np.max)]
        slopes = np.nan_to_num(np.stack([self.derivative(middle), chord, *steepest]), nan=0, posinf=0, neginf=0)
        lower, upper = _hull(self._extremes(slopes, low, high))
        below = np.argmax(slopes * middle + lower, axis=0, keepdims=True)
        above = np.argmin(slopes * middle + upper, axis=0, keepdims=True)
        chosen = (slopes, below), (lower, below), (slopes, above), (upper, above)
        return Lines(*(np.take_along_axis(them, best, axis=0)[0] for them, best in chosen))

    def bends(self, low: Array, high: Array) -> Array:
        return low < high

    def _extremes(self, slope: Array, low: Array, high: Array) -> list[Array]:
        points = [low, high, *(np.fmin(np.fmax(point, low), high) for point in self.touches(slope))]
        smooth = self.smooth_on(low, high)
        return [np.where(smooth, self.curve(z) - np.where(slope == 0, 0, slope * z), np.nan) for z in points]


def _halves(z: Array) -> tuple[Array, Array]:
    return z[..., : z.shape[-1] // 2], z[..., z.shape[-1] // 2 :]


def _hull(values: list[Array]) -> tuple[Array, Array]:
    """Rounded outwards. A NaN among them stays one."""
    low, high = np.min(values, axis=0), np.max(values, axis=0)
    return low - abs(low) * _LIBRARY_ERROR - TINY, high + abs(high) * _LIBRARY_ERROR + TINY


def _sigmoid(z: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-z)))


def _sigmoid_touches(slope: Array) -> list[Array]:
    z = 2 * np.log1p(np.sqrt(np.maximum(1 - 4 * slope, 0))) - np.log(4 * slope)
    return [-z, z]


IDENTITY, RELU, STEP, FLOOR, PRODUCT = Function(), Relu(), Step(), Floor(), Product()
SQUARE = Curve(np.square, lambda z: 2 * z, lambda slope: [slope / 2])
INVERSE = Curve(
    lambda z: 1 / z,
    lambda z: -1 / (z * z),
    lambda slope: [sign / np.sqrt(-slope) for sign in (-1, 1)],
    lambda low, high: (low > 0) | (high < 0),
)
CURVES = {
    "sigmoid": Curve(_sigmoid, lambda z: _sigmoid(z) * _sigmoid(-z), _sigmoid_touches),
    "tanh": Curve(np.tanh, lambda z: np.cosh(z) ** -2, lambda slope: [z / 2 for z in _sigmoid_touches(slope / 4)]),
    "exp": Curve(np.exp, np.exp, lambda slope: [np.log(slope)]),
    "log": Curve(np.log, lambda z: 1 / z, lambda slope: [1 / slope], lambda low, _: low > 0),
    # Its operand has been through a relu, so it falls below 0 only by the room left for rounding.
    "sqrt": Curve(
        lambda z: np.sqrt(np.maximum(z, 0)),
        lambda z: 0.5 / np.sqrt(z),
        lambda slope: [np.zeros_like(slope), 0.25 / (slope * slope)],
    ),
}
