"""Reading the reals of a trace: what `asm.exact` writes, and decimals. The text is parsed, and never run."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

from ..asm import exact
from ..asm.arithmetic import EXACT, lowest_terms
from ..asm.exact import Number, Undecided
from ..asm.operators import PRECONDITIONS
from ..asm.source import InputError
from ..report.wording import short

_DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,5})?"
_TOKEN = re.compile(rf"{_DECIMAL}|[a-z]+|\S")
# A spreadsheet shows -0.5 as (0.5), and takes 1/3 for a date.
_SPREADSHEET = re.compile(rf"\( *{_DECIMAL} *\)|\d{{1,4}}([-/])\d\d?\1\d{{1,4}}")
_MAX_DEPTH, _MAX_DEGREE = 200, 200
MAX_DIGITS = 100_000
_MAX_BITS = MAX_DIGITS * 10 // 3
_TOO_LONG = f"it has more than the limit of {MAX_DIGITS:,} digits"


@dataclass(frozen=True)
class Rounded:
    """A number written with `~`, which is right to within one unit of its last digit."""

    middle: Fraction
    radius: Fraction
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


def read_real(text: str) -> Number | Rounded:
    if _SPREADSHEET.fullmatch(text):
        hint = "write a decimal, with `-` if it is negative"
        raise InputError(f"`{short(text)}` looks like a spreadsheet's negative number or date", hint=hint)
    if re.fullmatch(f"~-?{_DECIMAL}", text) and len(text) <= MAX_DIGITS:
        digits, _, exponent = text.lower().partition("e")
        radius = Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
        middle = Fraction(text[1:])
        return Rounded(middle, radius if middle else Fraction(1, 10**300), text)  # `~0` is smaller than any float
    parser = _Parser(text)
    try:
        number = parser.sum(0)
    except (ValueError, Undecided) as error:
        parser.refuse(str(error))
    parser.expect("")
    return number


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, ["", *reversed(_TOKEN.findall(text))]

    def refuse(self, problem: str = "") -> NoReturn:
        hint = problem or "write a decimal, a fraction such as 1/3, or a formula such as sqrt(2) / 2"
        raise InputError(f"`{short(self.text)}` is not a real number", hint=hint)

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens[-1] in wanted else None

    def expect(self, wanted: str) -> None:
        if self.take(wanted) is None:
            self.refuse()

    def limited(self, number: Number) -> Number:
        if isinstance(number, int | Fraction) and max(map(int.bit_length, number.as_integer_ratio())) > _MAX_BITS:
            self.refuse(_TOO_LONG)
        return number

    def sum(self, depth: int) -> Number:
        total = self.product(depth)
        while sign := self.take("+", "-"):
            total = self.limited(total + self.product(depth) if sign == "+" else total - self.product(depth))
        return total

    def product(self, depth: int) -> Number:
        product = self.factor(depth)
        while sign := self.take("*", "/"):
            factor = self.factor(depth)
            if sign == "/" and factor == 0:
                self.refuse("it divides by zero")
            product = self.limited(product * factor if sign == "*" else EXACT.divide(product, factor))
        return product

    def factor(self, depth: int) -> Number:
        if depth > _MAX_DEPTH:
            self.refuse("it is nested too deeply")
        if self.take("-"):
            return -self.factor(depth + 1)
        if self.take("root"):
            return self.root()
        if self.tokens[-1] != "(" and self.tokens[-1] not in EXACT.functions:
            return self.decimal()
        name = self.take(*EXACT.functions)
        self.expect("(")
        inner = self.sum(depth + 1)
        self.expect(")")
        if name in PRECONDITIONS and not PRECONDITIONS[name][0](inner):
            self.refuse(f"it {PRECONDITIONS[name][1]}")
        return EXACT.functions[name](inner) if name else inner

    def decimal(self) -> int | Fraction:
        if not re.fullmatch(_DECIMAL, self.tokens[-1]):
            self.refuse()
        if len(token := self.tokens.pop()) > MAX_DIGITS:
            self.refuse(_TOO_LONG)
        return int(token) if token.isdigit() else lowest_terms(Fraction(token))

    def whole(self) -> int:
        return number if isinstance(number := self.decimal(), int) else self.refuse()

    def root(self) -> Number:
        """`root(-2 + 1*x^2, 1, 2)` is the one root of that polynomial between 1 and 2."""
        self.expect("(")
        coefficients = [0] * (_MAX_DEGREE + 1)
        sign = self.take("-") or "+"
        while sign != ",":
            coefficient, power = self.whole(), 0
            if self.take("*"):
                self.expect("x")
                self.expect("^")
                power = self.whole()
            if power > _MAX_DEGREE:
                self.refuse("its degree is too high")
            coefficients[power] += -coefficient if sign == "-" else coefficient
            sign = self.take("+", "-", ",") or self.refuse()
        low = self.rational()
        self.expect(",")
        high = self.rational()
        self.expect(")")
        return exact.algebraic(coefficients, low, high)

    def rational(self) -> Fraction:
        numerator = -self.decimal() if self.take("-") else self.decimal()
        return Fraction(numerator, (self.decimal() or self.refuse()) if self.take("/") else 1)
