"""Quantified formulas as SMT-LIB that a person can follow: functions keep their names, and premises have titles."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from math import inf

from ..symbolic.smtlib import STRICT_RANGES, comment, expression, numeral
from ..symbolic.terms import (
    BOOL,
    INT,
    REAL,
    Formula,
    Scalar,
    Sort,
    Term,
    is_nonlinear,
    negate,
    sort_of,
    subterms,
    variable,
)
from .logic import FORALL, Symbol, Vocabulary, free_variables

_WIDTH = 110
_OPAQUE = {"*": "times", "/": "divided", "//": "quotient", "%": "remainder"}


class QuantifiedScript:
    """That the premises and the contrary of a claim cannot all be true. Nonlinear operators are uninterpreted."""

    def __init__(self, vocabulary: Vocabulary, premises: dict[str, Formula], contrary: Formula) -> None:
        self.premises, self.contrary, self.legends = premises, contrary, vocabulary.legends
        self.axioms: dict[Formula, None] = {}
        roots: list[Formula] = [*premises.values(), contrary]
        self.symbols: dict[Symbol, None] = {}
        pending = roots
        while new := {
            term.operator: None
            for term in subterms(*pending)
            if isinstance(term.operator, Symbol) and term.operator not in self.symbols
        }:
            self.symbols |= new
            pending = [axiom for symbol in new for axiom in vocabulary.axioms[symbol] if axiom is not True]
            self.axioms |= dict.fromkeys(pending)
        terms = subterms(*roots, *self.axioms)
        self._uses = Counter(argument for term in terms for argument in term.arguments if type(argument) is Term)
        self._names: dict[Term, str] = {}
        self._variables = itertools.count()
        self._definitions: list[str] = []
        self._opaque: dict[str, list[str]] = {}

    def text(self) -> str:
        claims = [f"(assert {self._print(axiom)})" for axiom in self.axioms]
        for title, premise in self.premises.items():
            claims += [comment(f"given: {title}"), f"(assert {self._print(premise)})"]
        claims += ["; the contrary of the claim", f"(assert {self._print(self.contrary)})"]
        declarations = [line for symbol in self.symbols for line in self._declaration(symbol)]
        declarations += [line for lines in self._opaque.values() for line in lines]
        lines = ["(declare-sort Unit 0)", *declarations, *self._definitions, *claims]
        return "\n".join(lines)

    def _declaration(self, symbol: Symbol) -> list[str]:
        lines = [f"(declare-fun {_quoted(symbol)} ({' '.join(symbol.domain)}) {symbol.sort})"]
        if legend := self.legends.get(symbol):
            lines.append("; " + ", ".join(f"{number} is {name}" for number, name in enumerate(legend)))
        low, high = symbol.bounds
        if low > -inf or high < inf:
            arguments = [variable(sort) for sort in symbol.domain]
            at = self._print(symbol(*arguments), symbol.sort)
            bounds = [f"(<= {numeral(low, symbol.sort)} {at})"] if low > -inf else []
            bounds += (
                [f"({'<' if symbol.sort is REAL else '<='} {at} {numeral(high, symbol.sort)})"] if high < inf else []
            )
            fact = bounds[0] if len(bounds) == 1 else f"(and {' '.join(bounds)})"
            lines.append(f"(assert (forall ({self._binders(arguments)}) {fact}))" if arguments else f"(assert {fact})")
        return lines

    def _binders(self, variables: list[Term] | tuple[Term, ...]) -> str:
        return " ".join(f"({self._print(it, it.sort)} {it.sort})" for it in variables)

    def _print(self, value: Scalar, sort: Sort = BOOL) -> str:
        if type(value) is not Term:
            return numeral(value, sort)
        if value not in self._names:
            text = self._body(value)
            if self._uses[value] > 1 and len(text) > 60:
                name, parameters = f"d{len(self._definitions)}", free_variables(value)
                self._definitions.append(f"(define-fun {name} ({self._binders(parameters)}) {value.sort} {text})")
                text = f"({name} {' '.join(self._names[it] for it in parameters)})" if parameters else name
            self._names[value] = text
        return f"(to_real {self._names[value]})" if sort is REAL and value.sort is INT else self._names[value]

    def _body(self, term: Term) -> str:
        operator, arguments = term.operator, term.arguments
        if operator == "variable":
            prefix = "u" if term.sort is Sort.UNIT else "n"
            return f"{prefix}{next(self._variables)}"
        if operator is FORALL:
            return f"(forall ({self._binders(arguments[:-1])}) {self._print(arguments[-1])})"
        if operator == "not" and arguments[0].operator is FORALL:
            *variables, body = arguments[0].arguments
            return f"(exists ({self._binders(variables)}) {self._print(negate(body))})"
        if operator == "not" and arguments[0].operator == "<":
            return self._body(arguments[0]).replace("<", ">=", 1)
        if operator == "<" and sort_of(arguments[0]) is Sort.UNIT:
            self._opaque["place"] = ["(declare-fun place (Unit) Int)"]
            return f"(< (place {self._print(arguments[0])}) (place {self._print(arguments[1])}))"
        if isinstance(operator, Symbol):
            parts = [_quoted(operator), *map(self._print, arguments, operator.domain)]
            return f"({' '.join(parts)})" if arguments else parts[0]
        if not is_nonlinear(term):
            return expression(term, self._print, sort_of)
        name = f"{_OPAQUE.get(operator, operator)}.{term.sort}"
        self._opaque[name] = [f"(declare-fun {name} ({' '.join([term.sort] * len(arguments))}) {term.sort})"]
        if operator in STRICT_RANGES:
            self._opaque[name].append(f"(assert (forall ((x Real)) {STRICT_RANGES[operator].format(y=f'({name} x)')}))")
        return f"({name} {' '.join(self._print(argument, term.sort) for argument in arguments)})"


def _quoted(symbol: Symbol) -> str:
    """A mark that no name in a spec can have keeps it apart from the solver's own."""
    return "$" + re.sub(
        r"[^A-Za-z0-9_.]", lambda match: "!" if match[0] == "#" else f"%{ord(match[0]):x}%", str.__str__(symbol)
    )


def laid_out(text: str) -> str:
    """Long lines broken along their brackets."""
    return "\n".join(line if line.startswith(";") else _layout(_parsed(line), 0) for line in text.split("\n"))


Tree = str | list["Tree"]


def _parsed(line: str) -> Tree:
    stack: list[list[Tree]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", line):
        if token == "(":
            stack.append([])
        else:
            stack[-2 if token == ")" else -1].append(stack.pop() if token == ")" else token)
    return stack[0][0]


def _flat(tree: Tree) -> str:
    return tree if isinstance(tree, str) else f"({' '.join(map(_flat, tree))})"


def _layout(tree: Tree, indent: int) -> str:
    text = _flat(tree)
    if isinstance(tree, str) or indent + len(text) <= _WIDTH:
        return text
    head = {"define-fun": 4, "forall": 2, "exists": 2}.get(_flat(tree[0]), 1)
    inner = (" " * (indent + 1) + _layout(part, indent + 1) for part in tree[head:])
    return "\n".join([f"({' '.join(map(_flat, tree[:head]))}", *inner]) + ")"
