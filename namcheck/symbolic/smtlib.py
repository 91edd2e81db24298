"""Terms as SMT-LIB. Names are made from term numbers, so text from a spec stands only in comments."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import inf

from .terms import BOOL, FUNCTION_BOUNDS, INT, REAL, Formula, Scalar, Sort, Term, is_nonlinear, sort_of, subterms

_MAX_LISTED = 16

# The solver's division is Euclidean and has no fixed value at zero; ours rounds down and gives 0.
_FORMS = {
    "/": "(ite (= {1} 0.0) 0.0 (/ {0} {1}))",
    "//": "(ite (> {1} 0) (div {0} {1}) (ite (= {1} 0) 0 (div (- {0}) (- {1}))))",
    "%": "(ite (> {1} 0) (mod {0} {1}) (ite (= {1} 0) 0 (- (mod (- {0}) (- {1})))))",
    "min": "(ite (< {1} {0}) {1} {0})",
    "max": "(ite (< {0} {1}) {1} {0})",
    "abs": "(ite (< {0} (- {0})) (- {0}) {0})",
    "floor": "(to_int {0})",
}
# What is true of y = f(x) everywhere. With these the functions are over-approximated, except for sqrt.
_AXIOMS = {
    "sqrt": "(ite (< {x} 0.0) (= {y} 0.0) (and (>= {y} 0.0) (= (* {y} {y}) {x})))",
    "exp": "(and (> {y} 0.0) (ite (= {x} 0.0) (= {y} 1.0) (> {y} (+ 1.0 {x}))) (=> (< {x} 0.0) (< {y} 1.0)))",
    "log": "(ite (or (<= {x} 0.0) (= {x} 1.0)) (= {y} 0.0) (and (< {y} (- {x} 1.0)) (=> (> {x} 1.0) (> {y} 0.0))))",
    "tanh": "(and (< (- 1.0) {y} 1.0) (ite (> {x} 0.0) (< 0.0 {y} {x}) (ite (< {x} 0.0) (< {x} {y} 0.0) (= {y} 0.0))))",
    "sigmoid": "(let ((line (+ 0.5 (* 0.25 {x})))) (and (< 0.0 {y} 1.0)"
    " (ite (> {x} 0.0) (< 0.5 {y} line) (ite (< {x} 0.0) (< line {y} 0.5) (= {y} 0.5)))))",
}
STRICT_RANGES = {"exp": "(< 0.0 {y})", "tanh": "(< (- 1.0) {y} 1.0)", "sigmoid": "(< 0.0 {y} 1.0)"}


def comment(text: str) -> str:
    """On one line, since any kind of line break would end the comment."""
    return "; " + " ".join(text.split())


def quoted(name: str) -> str:
    """A symbol for any name, such as one that a file has lent to its property."""
    return "|" + re.sub(r"[^\w .+-]", lambda match: f"%{ord(match[0]):x}%", name) + "|"


def numeral(value: Scalar, sort: Sort) -> str:
    if sort is BOOL:
        return "true" if value else "false"
    number = Fraction(value)
    text = f"{abs(number.numerator)}" if sort is INT else f"{abs(number.numerator)}.0"
    text = text if number.denominator == 1 else f"(/ {text} {number.denominator}.0)"
    return f"(- {text})" if number < 0 else text


def expression(term: Term, reference: Callable[[Scalar, Sort], str], sort: Callable[[Scalar], Sort]) -> str:
    """An interpreted operator on its arguments, which `reference` writes at the sort that is wanted."""
    operator, wanted = term.operator, sort(term)
    if operator in ("<", "=", "floor"):
        wanted = REAL if operator == "floor" or REAL in map(sort, term.arguments) else INT
    arguments = [reference(argument, wanted) for argument in term.arguments]
    if operator in ("//", "%") and type(term.arguments[1]) is int and term.arguments[1] > 0:
        operator = {"//": "div", "%": "mod"}[operator]
    return _FORMS[operator].format(*arguments) if operator in _FORMS else f"({operator} {' '.join(arguments)})"


class Script:
    """Declarations and definitions for some formulas. If `relaxed`, every nonlinear term is a new variable."""

    def __init__(self, *formulas: Formula, relaxed: bool = False) -> None:
        self.relaxed = relaxed
        self.terms = subterms(*formulas, opaque=is_nonlinear) if relaxed else subterms(*formulas)
        self.nonlinear = not relaxed and any(map(is_nonlinear, self.terms))
        # z3's complete method for polynomials works on reals alone.
        self.only_reals = self.nonlinear and all(map(self._needs_no_integers, self.terms))
        self.declared: dict[str, Term] = {}
        self._definitions: list[tuple[str, Sort, str]] = []
        self._known: list[str] = []
        for term in self.terms:
            self._define(term)

    def _needs_no_integers(self, term: Term) -> bool:
        if term.operator in ("//", "%", "floor"):
            return False
        wide = [
            a
            for a in term.arguments
            if type(a) is Term and a.operator == "variable" and a.sort is INT and a.high - a.low > _MAX_LISTED
        ]
        # An int that is only equated with constants may be a real, if a fraction can stand for some very large int.
        return not wide or (term.operator == "=" and type(term.arguments[1]) is int and wide[0].high == inf)

    def _sort(self, value: Scalar) -> Sort:
        sort = sort_of(value)
        return REAL if sort is INT and self.only_reals else sort

    def reference(self, value: Scalar, sort: Sort = BOOL) -> str:
        if type(value) is Term:
            return f"(to_real t{value.number})" if sort is REAL and self._sort(value) is INT else f"t{value.number}"
        return numeral(value, sort)

    def _define(self, term: Term) -> None:
        name, operator, sort = f"t{term.number}", term.operator, self._sort(term)
        if operator == "variable" or operator in FUNCTION_BOUNDS or (self.relaxed and is_nonlinear(term)):
            self.declared[name] = term
            self._known += self._facts(term, name, sort)
            return
        self._definitions.append((name, sort, expression(term, self.reference, self._sort)))

    def _facts(self, term: Term, name: str, sort: Sort) -> list[str]:
        if term.operator in FUNCTION_BOUNDS and not self.relaxed:
            return [_AXIOMS[term.operator].format(x=self.reference(term.arguments[0], REAL), y=name)]
        if term.operator in STRICT_RANGES:
            return [STRICT_RANGES[term.operator].format(y=name)]
        if term.sort is INT and sort is REAL and term.high - term.low <= _MAX_LISTED:
            return [f"(or {' '.join(f'(= {name} {self.reference(n, REAL)})' for n in range(term.low, term.high + 1))})"]
        below = "<" if term.operator == "variable" and term.sort is REAL else "<="
        facts = [f"(<= {self.reference(term.low, sort)} {name})"] if term.low > -inf else []
        return facts + ([f"({below} {name} {self.reference(term.high, sort)})"] if term.high < inf else [])

    def _declarations(self) -> list[str]:
        return [f"(declare-const {name} {self._sort(term)})" for name, term in self.declared.items()]

    def lines(self, labels: Mapping[Term, str]) -> list[str]:
        """For people to read, and to add assertions to."""
        notes = (f" {comment(labels[term])}" if term in labels else "" for term in self.declared.values())
        declarations = map(str.__add__, self._declarations(), notes)
        definitions = [f"(define-fun {name} () {sort} {body})" for name, sort, body in self._definitions]
        return [*declarations, *definitions, *(f"(assert {fact})" for fact in self._known)]

    def asserting(self, formula: Formula) -> str:
        """With `let`, because z3 copies every `define-fun` into its models."""
        bindings = [f"(let (({name} {body}))" for name, _, body in self._definitions]
        claim = f"(and true {' '.join(self._known)} {self.reference(formula)})"
        return "\n".join([*self._declarations(), "(assert", *bindings, claim, ")" * (len(bindings) + 1)])
