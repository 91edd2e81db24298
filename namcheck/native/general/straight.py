"""Terms as straight-line code on words.

A rational term with a known denominator is held as its numerator, and so is exact. Only the others are floats.
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ...asm.types import INT, REAL
from ...symbolic import terms
from ...symbolic.terms import Scalar, Term, subterms
from .library import Refusal
from .operators import Word, on_numbers
from .program import scalar_word
from .runtime import layout as L

FLOAT = 0  # in place of a denominator
_MAX_DENOMINATOR = 2**30
_CONNECTIVES = {"and": " & ", "or": " | "}


class Number(NamedTuple):
    text: str
    denominator: int


class Lines:
    def __init__(self, variables: dict[Term, str]) -> None:
        self.lines: list[str] = []
        self.is_exact = True
        self._known: dict[Term, Number] = {}
        for variable, text in variables.items():
            self._name(variable, Number(text, FLOAT if variable.sort is terms.REAL else 1))

    def _name(self, term: Term, number: Number) -> None:
        self.is_exact &= number.denominator != FLOAT
        self._known[term] = number._replace(text=f"t{len(self._known)}")
        self.lines.append(f"{self._known[term].text} = {number.text}")

    def word(self, root: Scalar, as_float: bool = False) -> str:
        """Adds the lines that work it out. Unless it is wanted as a float, it must be a bool or an int."""
        for term in subterms(root, opaque=self._known.__contains__):
            if term not in self._known:
                self._name(term, self._computed(term))
        return self._over(root, FLOAT if as_float else 1)

    def _denominator(self, value: Scalar) -> int:
        return self._known[value].denominator if type(value) is Term else int(value.denominator)

    def _over(self, value: Scalar, denominator: int) -> str:
        """Its numerator over a multiple of its own denominator, or its float."""
        if type(value) is not Term:
            try:
                return f"({scalar_word(value * denominator, INT) if denominator else scalar_word(value, REAL)})"
            except OverflowError:
                raise Refusal("it has a number that is too large for 64 bits") from None
        text, own = self._known[value]
        if own == denominator:
            return text
        if denominator == FLOAT:
            return f"fdiv(real({text}), real({own}))"
        assert own and denominator % own == 0
        return f"times({text}, {denominator // own})"

    def _computed(self, term: Term) -> Number:
        operator, arguments = term.operator, term.arguments
        if operator in _CONNECTIVES or operator == "not":
            texts = [self._over(it, 1) for it in arguments]
            return Number(f"{texts[0]} ^ 1" if operator == "not" else _CONNECTIVES[operator].join(texts), 1)
        operands = arguments[1:] if operator == "ite" else arguments
        own = [self._denominator(it) for it in operands]
        common = math.prod(own) if operator == "*" else math.lcm(*own)
        if common > _MAX_DENOMINATOR or operator == "/" or operator in terms.FUNCTION_BOUNDS:
            common = FLOAT
        self.is_exact &= common != FLOAT
        texts = [
            self._over(it, its if common and operator == "*" else common) for it, its in zip(operands, own, strict=True)
        ]
        words = [Word(text, INT if common else REAL) for text in texts]
        match operator:
            case "ite":
                return Number(f"select({self._over(arguments[0], 1)}, {texts[0]}, {texts[1]})", common)
            case "=":
                return Number(f"{texts[0]} == {texts[1]}", 1)
            case "floor" if common:
                return Number(f"quotient({texts[0]}, {common})", 1)
            case "+" | "*" if common and max(-term.low, term.high) < Fraction(L.LIMIT, common):
                return Number(f" {operator} ".join(texts), common)  # it may wrap on the way, but not in the end
            case "+":
                return Number(reduce(self._added, words).text, common)
        code = on_numbers(operator, words).text
        domain = {"/": f"{texts[-1]} != 0", "sqrt": f"{texts[0]} >= 0", "log": f"{texts[0]} > 0"}.get(operator)
        return Number(f"{code} if {domain} else 0" if domain else code, 1 if operator in ("<", "floor") else common)

    def _added(self, a: Word, b: Word) -> Word:
        """On a line of its own, as a long sum would nest too deeply."""
        total = on_numbers("+", [a, b])
        self.lines.append(f"total = {total.text}")
        return total._replace(text="total")
