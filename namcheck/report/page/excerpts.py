"""The pieces of source that a view quotes, each held once."""

from __future__ import annotations

from typing import Any

from ...asm.source import Span
from ..wording import short

_CONTEXT = 3
_MAX_LINES = 12
_MAX_CHARACTERS = 200


class Excerpts:
    def __init__(self) -> None:
        self._numbers: dict[Span, int] = {}

    def number(self, span: Span) -> int:
        return self._numbers.setdefault(span, len(self._numbers))

    def data(self) -> list[dict[str, Any]]:
        return [_excerpt(span) for span in self._numbers]


def _excerpt(span: Span) -> dict[str, Any]:
    """Each line is its number, and its text before, within and after the span."""
    text = span.source.text
    above = text[: span.start].rsplit("\n", _CONTEXT + 1)[-_CONTEXT - 1 :]
    within = text[span.start : span.end].split("\n")
    below = text[span.end :].removesuffix("\n").split("\n", _CONTEXT + 1)[: _CONTEXT + 1]
    spanned = [["", line, ""] for line in within]
    spanned[0][0], spanned[-1][2] = above.pop(), below.pop(0)
    lines = [*([line, "", ""] for line in above), *spanned, *([line, "", ""] for line in below)]
    numbered = enumerate(lines[:_MAX_LINES], span.line - len(above))
    return {
        "place": span.place,
        "lines": [[number, *(short(part, _MAX_CHARACTERS) for part in parts)] for number, parts in numbered],
    }
