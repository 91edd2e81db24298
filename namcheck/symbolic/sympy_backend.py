"""Terms as sympy's expressions: for identities with quotients and exponentials, and for printing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from .terms import FUNCTION_BOUNDS, Scalar, Term, subterms

SMOOTH = ("+", "*", "/", *FUNCTION_BOUNDS)


@cache
def _meanings() -> dict[str, Callable[..., Any]]:
    import sympy

    return {
        **{"+": sympy.Add, "*": sympy.Mul, "/": lambda a, b: a / b},
        **{"exp": sympy.exp, "log": sympy.log, "sqrt": sympy.sqrt},
        "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
        "tanh": lambda x: 1 - 2 / (1 + sympy.exp(2 * x)),
    }


def expression(root: Scalar, symbol: Callable[[Term], Any], meanings: Mapping[str, Callable[..., Any]] = {}) -> Any:
    """`symbol` gives what stands for a term that is not to be opened, and None for the others."""
    import sympy

    meanings, known = {**_meanings(), **meanings}, dict[Term, Any]()

    def value(it: Scalar) -> Any:
        return known[it] if type(it) is Term else sympy.sympify(it, strict=True)

    symbol = cache(symbol)
    for term in subterms(root, opaque=lambda term: symbol(term) is not None):
        known[term] = meanings[term.operator](*map(value, term.arguments)) if symbol(term) is None else symbol(term)
    return value(root)


def is_identically_zero(term: Term, is_positive: Callable[[Term], bool]) -> bool:
    """Wherever no divisor is zero and each function's argument is in its domain. False means "not shown"."""
    import sympy

    def symbol(part: Term) -> Any:
        sign = {"positive": True} if is_positive(part) else {"real": True}
        return None if part.operator in SMOOTH else sympy.Symbol(f"t{part.number}", **sign)

    whole = expression(term, symbol)
    return bool(sympy.expand(sympy.together(sympy.expand_log(whole)).as_numer_denom()[0]) == 0)


def printed(root: Scalar, name: Callable[[Term], str | None]) -> str:
    """In the spec's own notation. Terms with a name are not opened."""
    import sympy

    def call(text: str) -> Any:
        return sympy.Function(text)

    def spelt(form: str) -> Callable[..., Any]:
        return lambda *parts: sympy.Symbol(f"({form.format(*parts)})")

    def joined(word: str) -> Callable[..., Any]:
        return lambda *parts: sympy.Symbol(f"({f' {word} '.join(map(str, parts))})")

    meanings = {it: call(it) for it in ("sigmoid", "tanh", "min", "max", "abs", "floor")}
    meanings |= {it: joined(it) for it in ("and", "or", "<", "//", "%")} | {"=": joined("==")}
    meanings |= {"ite": spelt("if {} then {} else {}"), "not": spelt("not {}")}
    return str(expression(root, lambda term: (text := name(term)) and sympy.Symbol(text), meanings))
