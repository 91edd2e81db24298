"""Tensor arithmetic that adds layers to a circuit, in place of computing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .circuit import MINUS, ONE, PLUS, Array, Circuit, check_weights


@dataclass(frozen=True)
class Reals:
    """Each element names a value of the circuit or, as `~number`, a parameter. Moving elements thus keeps sharing."""

    names: Array

    @property
    def shape(self) -> tuple[int, ...]:
        return self.names.shape

    @property
    def is_constant(self) -> bool:
        return bool((self.names < 0).all())

    def reshape(self, *shape: int) -> Reals:
        return Reals(self.names.reshape(shape))


Tensor: TypeAlias = Reals | Array  # an array holds the whole numbers of shape arithmetic


@dataclass(frozen=True)
class Terms:
    """The last axis runs over the terms of one cell, and the others over the cells."""

    source: Array
    weight: Array
    present: Array


def broadcast(*arrays: Array) -> Sequence[Array]:
    check_weights(math.prod(np.broadcast_shapes(*(array.shape for array in arrays))))
    return np.broadcast_arrays(*arrays)


class Builder:
    """`name` is given to the layers that are added next."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit, self.name = circuit, ""

    def constant(self, values: Array | float) -> Reals:
        return Reals(np.asarray(~self.circuit.new_parameters(np.asarray(values))))

    def loaded(self, values: Array) -> Tensor:
        return self.constant(values) if values.dtype.kind == "f" else values

    def layer(self, operator: str, *parts: Terms) -> Reals:
        shape = np.broadcast_shapes(*(part.source.shape[:-1] for part in parts))
        check_weights(math.prod(shape) * max(1, sum(part.source.shape[-1] for part in parts)))
        size = math.prod(shape)
        source, weight, present = (
            np.concatenate([np.broadcast_to(it, (*shape, it.shape[-1])) for it in column], axis=-1).reshape(size, -1)
            for column in zip(*((part.source, part.weight, part.present) for part in parts), strict=True)
        )
        cells = np.nonzero(present)[0]
        if operator != "total" and len(np.unique(cells)) < size:
            raise ValueError("one of its results has no operand")
        return Reals(
            self.circuit.add(self.name, operator, size, cells, source[present], weight[present]).reshape(shape)
        )

    def along(self, x: Reals, present: Array | bool = True, trained: bool = False) -> Terms:
        """The elements along the last axis, as they are."""
        names, mask = broadcast(x.names, np.asarray(present))
        constant = names < 0
        self.circuit.use(~names[constant], trained)
        return Terms(np.where(constant, ONE, names), np.where(constant, ~names, PLUS), mask)

    def each(self, x: Reals, trained: bool = False) -> Terms:
        """One term for each element."""
        return self.along(x.reshape(*x.shape, 1), trained=trained)

    def values(self, x: Reals, trained: bool = False) -> Reals:
        """The same tensor, with a cell for each constant."""
        return self.layer("total", self.each(x, trained)) if (x.names < 0).any() else x

    def products(self, a: Reals, b: Reals, present: Array | bool = True, trained: bool = False) -> Terms:
        """Of the elements along the last axis. Where one side is constant it gives the weights."""
        if not b.is_constant:
            a, b = b, a
        if not b.is_constant:
            return self.along(self.apply("product", a, b), present)
        self.circuit.use(~b.names, trained)
        return Terms(*broadcast(self.values(a, trained and a.is_constant).names, ~b.names, np.asarray(present)))

    def times(self, a: Reals, b: Reals, trained: bool = False) -> Terms:
        """One term for each pair of elements."""
        return self.products(a.reshape(*a.shape, 1), b.reshape(*b.shape, 1), trained=trained)

    def negated(self, x: Reals) -> Terms:
        return self.times(x, Reals(np.array(~MINUS)))

    def apply(self, operator: str, *operands: Reals) -> Reals:
        return self.layer(operator, *map(self.each, operands))

    def subtract(self, a: Reals, b: Reals) -> Reals:
        return self.layer("total", self.each(a), self.negated(b))

    def multiply(self, a: Reals, b: Reals) -> Reals:
        if a.is_constant or b.is_constant:
            return self.layer("total", self.times(a, b))
        return self.apply("product", a, b)

    def divide(self, a: Reals, b: Reals) -> Reals:
        return self.multiply(a, self.apply("reciprocal", b))
