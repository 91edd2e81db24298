"""Whether a counterexample over the reals is likely to be one in floating point too. No verdict rests on this."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..asm.syntax import Apply, Expression, Literal, Operation
from .circuit import PLUS, Array, Circuit, applied

_RUNS = 16
_OPERATORS: dict[str, Any] = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne},
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negate": operator.neg, "not": operator.not_},
    **{"and": lambda *parts: all(parts), "or": lambda *parts: any(parts), "list": lambda *parts: parts},
}


def survives(condition: Expression, circuit: Circuit, inputs: Sequence[float], outputs: Array) -> bool:
    """Runtimes sum in orders of their own, so it is tried on several runs, each with other rounding errors."""
    random = np.random.default_rng(0)
    for _ in range(_RUNS):
        values = _rounded_run(circuit, inputs, random)[outputs]
        if not np.isfinite(values).all():
            return False
        if not _value(condition, {"X": inputs, "Y": values.tolist()}):
            return False
    return True


def _rounded_run(circuit: Circuit, inputs: Sequence[float], random: np.random.Generator) -> Array:
    values, parameters = np.ones(circuit.size, circuit.number_type), circuit.parameters
    values[1 : 1 + circuit.features] = inputs
    error = 2 * float(np.finfo(values.dtype).eps)
    with np.errstate(all="ignore"):
        for layer in circuit.layers:
            terms = values[layer.source] * parameters[layer.weight]
            is_exact = layer.operator in ("relu", "maximum", "minimum") and (layer.weight == PLUS).all()
            noise = 0 if is_exact else random.uniform(-error, error, len(terms))
            values[layer.first : layer.first + layer.size] = applied(layer.operator, terms * (1 + noise), layer.starts)
    return values


def _value(expression: Expression, sides: Mapping[str, Sequence[float]]) -> Any:
    match expression:
        case Apply("any", (options,)):
            return any(_value(options, sides))
        case Apply(side, (Literal(place),)):
            return Fraction(sides[side][place])
        case Operation(name, operands):
            return _OPERATORS[name](*(_value(it, sides) for it in operands))
    assert isinstance(expression, Literal)
    return expression.value
