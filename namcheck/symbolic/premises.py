"""A conjunction in independent parts, so that each of many questions carries only the parts that bear on it."""

from __future__ import annotations

from collections import defaultdict

from .solver import may_hold
from .terms import Formula, Term, conjoin, conjuncts, subterms


class Premises:
    """Leaving out a premise is always sound. One that shares no variable with the rest is also of no use."""

    def __init__(self, whole: Formula) -> None:
        self._whole, self._may_hold = whole, may_hold(whole)
        self._joined: dict[Term, Term] = {}  # leads each term to the newest that is connected with it
        literals = conjuncts(whole)
        for term in subterms(*literals):
            self._joined[term] = term
            for argument in term.arguments:
                if type(argument) is Term:
                    self._joined[self._newest(argument)] = term
        self._parts: dict[Term, list[Term]] = defaultdict(list)
        for literal in literals:
            self._parts[self._newest(literal)].append(literal)

    def _newest(self, term: Term) -> Term:
        joined = self._joined
        while joined[term] is not term:
            joined[term] = joined[joined[term]]
            term = joined[term]
        return term

    def about(self, question: Formula) -> Formula:
        if not self._may_hold:  # a contradiction bears on everything
            return self._whole
        parts = {self._newest(it) for it in subterms(question, opaque=self._joined.__contains__) if it in self._joined}
        return conjoin(*(literal for part in parts for literal in self._parts[part]))
