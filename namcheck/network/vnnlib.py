"""VNN-LIB, in its classic form and in version 2. A file describes the inputs and outputs that must never occur."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

from ..asm.files import read_text
from ..asm.source import InputError, Source, Span, counted
from ..asm.syntax import Apply, Expression, Literal, Operation
from ..asm.types import BOOL, INT, REAL
from .files import is_packed, plain_name

MAX_BYTES, MAX_NESTING, MAX_EXPONENT, MAX_DISTINCT = 50_000_000, 40, 400, 100

_TOKEN = re.compile(r";[^\n]*|[()]|(?:[^\s();\[]+\s*)?\[[^\]()]{0,400}\]|[^\s();]+")
_NUMBER = re.compile(r"[-+]?(?:\d{1,1100}(?:\.\d{0,1100})?|\.\d{1,1100})(?:[eE]([-+]?\d{1,9}))?", re.ASCII)
_CLASSIC = re.compile(r"([XY])_(0|[1-9]\d{0,8})", re.ASCII)
_INDEXED = re.compile(r"([^\s\[]*)\s*(?:\[\s*(\d{1,9}(?:\s*,\s*\d{1,9})*)?\s*\])?", re.ASCII)
_COMPARISONS = {"<=": "<=", "<": "<", ">=": ">=", ">": ">", "=": "==", "==": "==", "!=": "!=", "distinct": "!="}
_REALS = ("real", "float16", "float32", "float64", "bfloat16")


class Form(NamedTuple):
    """A word, or else the forms between two parentheses."""

    word: str
    parts: list[Form]
    span: Span


class Tensor(NamedTuple):
    side: str  # X or Y
    first: int
    shape: tuple[int, ...]


@dataclass
class Query:
    """The assertions are unchecked syntax over `X(i)` and `Y(j)`, with `and` and `or` of any number of operands."""

    name: str
    source: Source
    assertions: list[Expression] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=lambda: {"X": 0, "Y": 0})
    tensors: dict[str, Tensor] = field(default_factory=dict)

    @cached_property
    def condition(self) -> Expression:
        return Operation("and", tuple(self.assertions), span=self.assertions[0].span.to(self.assertions[-1].span))

    def fit(self, inputs: int, outputs: int, network: str) -> None:
        for side, noun, size in (("X", "input", inputs), ("Y", "output", outputs)):
            if self.sizes[side] != size:
                message = f"{self.source.path} declares {counted(self.sizes[side], noun)}, but {network} has {size:,}"
                raise InputError(message, hint="it may belong to another network, or to a batch of another size")

    def fit_shapes(self, shapes: list[list[int]], network: str) -> None:
        """A flat list fits any shape. Other shapes would number the elements in two ways."""
        declared = [tensor.shape for tensor in self.tensors.values() if tensor.side == "X"]
        for mine, its in zip(declared, shapes, strict=True) if len(declared) == len(shapes) else ():
            a, b = ([size for size in shape if size > 1] for shape in (mine, its))
            if a != b and (min(len(a), len(b)) > 1 or len(shapes) > 1):
                raise InputError(f"{self.source.path} declares an input of shape {list(mine)}, but {network} has {its}")


def read_vnnlib(path: Path) -> Query:
    query = Query(plain_name(path).stem, Source(str(path), read_text(path, MAX_BYTES, is_packed(path))))
    reader = _Reader(query)
    for form in _forms(query.source):
        reader.command(form)
    if not query.assertions:
        raise InputError(
            f"{path} asserts nothing", hint="a VNN-LIB file describes the unsafe cases with `(assert ...)`"
        )
    if sum(math.prod(tensor.shape) for tensor in query.tensors.values()) != sum(query.sizes.values()):
        raise InputError(f"{path} skips some variables", hint="declare X_0, X_1, ... and Y_0, Y_1, ... once each")
    return query


def _forms(source: Source) -> Iterator[Form]:
    """One command at a time, since the forms of a whole file would take more memory than its meaning."""
    parts: list[Form] = []
    outer: list[tuple[int, list[Form]]] = []
    for match in _TOKEN.finditer(source.text):
        word, start, end = match[0], *match.span()
        if word == "(":
            outer.append((start, parts))
            parts = []
            if len(outer) > MAX_NESTING:
                raise InputError(f"this is nested deeper than the limit of {MAX_NESTING}", Span(source, start, end))
        elif word[0] == ";":
            continue
        elif not outer:
            raise InputError(
                "expected `(`", Span(source, start, end), "a VNN-LIB file is a list of commands in brackets"
            )
        elif word == ")":
            start, siblings = outer.pop()
            siblings.append(Form("", parts, Span(source, start, end)))
            parts = siblings
            if not outer:
                yield parts.pop()
        else:
            parts.append(Form(word, [], Span(source, start, end)))
    if outer:
        raise InputError(
            "this `(` is never closed", Span(source, outer[0][0], outer[0][0] + 1), "is the file cut short?"
        )


def _head(form: Form) -> str:
    return form.parts[0].word.lower() if form.parts else ""


def _indexed(text: str, span: Span) -> tuple[str, tuple[int, ...]]:
    if not (match := _INDEXED.fullmatch(text)):
        raise InputError("expected a number, or a variable such as `X_0` or `X[0, 1]`", span)
    return match[1].upper() if _CLASSIC.fullmatch(match[1].upper()) else match[1], tuple(
        map(int, match[2].split(",")) if match[2] else ()
    )


class _Reader:
    def __init__(self, query: Query) -> None:
        self.query = query

    def command(self, form: Form) -> None:
        match _head(form), form.parts[1:]:
            case "assert", [condition]:
                self.query.assertions.append(self._condition(condition))
            case "declare-const", [name, sort]:
                self._classic(name, sort)
            case "declare-fun", [name, Form("", []), sort]:
                self._classic(name, sort)
            case "declare-network", [_, *ports]:
                if self.query.tensors:
                    raise InputError("a property of several networks is not supported", form.parts[0].span)
                for port in ports:
                    self._port(port)
            case "vnnlib-version", [version]:
                if not re.fullmatch(r"<?[12](\.\d+)*>?", version.word):
                    raise InputError("only versions 1 and 2 of VNN-LIB are supported", version.span)
            case (("set-logic" | "set-info" | "set-option" | "check-sat" | "get-model" | "exit"), _):
                pass
            case _:
                hint = "expected `(declare-const X_0 Real)`, `(declare-network ...)` or `(assert CONDITION)`"
                raise InputError("this is no VNN-LIB command", form.span, hint)

    def _classic(self, name: Form, sort: Form) -> None:
        if not (match := _CLASSIC.fullmatch(name.word.upper())):
            raise InputError("a variable must be an input X_0, X_1, ... or an output Y_0, Y_1, ...", name.span)
        self._declare(match[0], Tensor(match[1], int(match[2]), ()), name, sort)

    def _port(self, port: Form) -> None:
        side = {"declare-input": "X", "declare-output": "Y"}.get(_head(port))
        if not side or len(port.parts) != 3 or not port.parts[2].word.endswith("]"):
            hint = "write `(declare-input X float32 [1, 5])`; hidden tensors and ONNX names are not supported"
            raise InputError("expected the declaration of an input or an output", port.span, hint)
        _, name, typed = port.parts
        sort, shape = _indexed(typed.word, typed.span)
        tensor = Tensor(side, self.query.sizes[side], shape)
        self._declare(_indexed(name.word, name.span)[0], tensor, name, typed._replace(word=sort))

    def _declare(self, name: str, tensor: Tensor, form: Form, sort: Form) -> None:
        if sort.word.lower() not in _REALS:
            raise InputError("only real and floating-point variables are supported", sort.span)
        if name in self.query.tensors:
            raise InputError(f"`{name}` is declared twice", form.span)
        self.query.tensors[name] = tensor
        self.query.sizes[tensor.side] = max(self.query.sizes[tensor.side], tensor.first + math.prod(tensor.shape))

    def _condition(self, form: Form) -> Expression:
        head, operands, span = _head(form), form.parts[1:], form.span
        if form.word.lower() in ("true", "false"):
            return Literal(form.word.lower() == "true", type=BOOL, span=span)
        if (head in ("and", "or") and operands) or (head, len(operands)) == ("not", 1):
            return Operation(head, tuple(map(self._condition, operands)), span=span)
        if head == "=>" and len(operands) == 2:
            premise, conclusion = map(self._condition, operands)
            return Operation("or", (Operation("not", (premise,), span=span), conclusion), span=span)
        if head not in _COMPARISONS or len(operands) < 2:
            raise InputError("expected a condition", span, "write a comparison such as `(<= X_0 1)`, `and` or `or`")
        if _COMPARISONS[head] == "!=" and len(operands) > MAX_DISTINCT:  # every pair becomes a comparison
            raise InputError(f"this compares more than the limit of {MAX_DISTINCT} numbers", span)
        numbers = list(map(self._number, operands))
        pairs = combinations(numbers, 2) if _COMPARISONS[head] == "!=" else pairwise(numbers)
        comparisons = tuple(Operation(_COMPARISONS[head], pair, span=span) for pair in pairs)
        return comparisons[0] if len(comparisons) == 1 else Operation("and", comparisons, span=span)

    def _number(self, form: Form) -> Expression:
        span = form.span
        if match := _NUMBER.fullmatch(form.word):
            if abs(int(match[1] or 0)) > MAX_EXPONENT:
                raise InputError(f"an exponent may be at most {MAX_EXPONENT}", span)
            return Literal(Fraction(Decimal(form.word)), type=REAL, span=span)
        if form.word:
            return self._variable(form)
        match _head(form), list(map(self._number, form.parts[1:])):
            case "-", [Literal(value)]:
                return Literal(-value, type=REAL, span=span)
            case "-", [operand]:
                return Operation("negate", (operand,), span=span)
            case "-", [first, *rest] if rest:
                return Operation("-", (first, _balanced("+", rest, span)), span=span)
            case (("+" | "*") as operator, operands) if operands:
                return _balanced(operator, operands, span)
            case "/", [Literal(a), Literal(b)] if b:
                return Literal(a / b, type=REAL, span=span)
            case "/", [dividend, Literal(b)] if b:
                return Operation("*", (dividend, Literal(1 / b, type=REAL, span=span)), span=span)
        raise InputError(
            "expected a number", span, "numbers and variables combine by +, -, * and division by a constant"
        )

    def _variable(self, form: Form) -> Expression:
        name, indices = _indexed(form.word, form.span)
        if not (tensor := self.query.tensors.get(name)):
            hint = "a number is written like `-0.5` or `1e-3`" if not name[:1].isalpha() else ""
            raise InputError(f"`{name}` is not declared", form.span, hint)
        if len(indices) != len(tensor.shape) or any(n >= size for n, size in zip(indices, tensor.shape, strict=True)):
            raise InputError(f"`{name}` has the shape {list(tensor.shape)}, so it has no such element", form.span)
        place = reduce(lambda place, axis: place * axis[1] + axis[0], zip(indices, tensor.shape, strict=True), 0)
        return Apply(tensor.side, (Literal(tensor.first + place, type=INT, span=form.span),), span=form.span)


def _balanced(operator: str, operands: list[Expression], span: Span) -> Expression:
    if len(operands) == 1:
        return operands[0]
    halves = operands[: len(operands) // 2], operands[len(operands) // 2 :]
    return Operation(operator, tuple(_balanced(operator, half, span) for half in halves), span=span)
