"""The random bits of a seeded run: a function of the seed, the step and the path of the draw, and of nothing else.

`mix`, `extended` and `bits` also work on NumPy's uint64, so that compiled code draws what the interpreter does.
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache, reduce
from hashlib import blake2b
from typing import Any

from .arithmetic import lowest_terms
from .types import Value, rank

MASK, GOLDEN = 2**64 - 1, 0x9E3779B97F4A7C15
ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))  # SplitMix64's shifts and factors
BITS = 53


def mix(word: Any) -> Any:
    for shift, factor in ROUNDS:
        word = (word ^ word >> shift) * factor & MASK
    return word


def code(part: Value) -> int:
    """A part of a path as a word. Small ints, and so bools, enums and units, stand for themselves."""
    return part & MASK if isinstance(part, int) and abs(part) < 2**63 else _digest(part)


@lru_cache(maxsize=4096)
def _digest(part: Value) -> int:
    if isinstance(spelling := _spelling(rank(part)), int) and abs(spelling) < 2**63:
        return spelling & MASK
    return int.from_bytes(blake2b(repr(spelling).encode(), digest_size=8).digest())


def _spelling(value: Value) -> Value:
    """The same for values that are equal, such as 0.0 and -0.0."""
    if isinstance(value, list | tuple):
        return [_spelling(part) for part in value]
    return lowest_terms(Fraction(value)) if isinstance(value, float | Fraction | bool) else value


def extended(key: Any, word: Any) -> Any:
    """The key of a path that is one part longer."""
    return mix((key + GOLDEN & MASK) ^ word)


def path_key(seed: int, path: tuple[Value, ...]) -> int:
    key: int = reduce(extended, map(code, path), mix(code(seed)))
    return key


def bits(key: Any, time: Any) -> Any:
    """A draw is this divided by 2 ** BITS."""
    return mix(key + time * GOLDEN & MASK) >> 64 - BITS
