"""Places in users' files, and the one error that users' mistakes raise."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePath


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    text: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    def to(self, other: Span) -> Span:
        return Span(self.source, self.start, other.end)

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def place(self) -> str:
        return f"{PurePath(self.source.path).name}:{self.line}"

    @property
    def text(self) -> str:
        """The spanned source on one line, without comments."""
        lines = self.source.text[self.start : self.end].split("\n")
        return " ".join(word for line in lines for word in line.partition("#")[0].split())

    @property
    def comment(self) -> str:
        """The comment that opens the paragraph in which the span stands."""
        lines = self.source.text[: self.start].rpartition("\n\n")[2].split("\n")
        return " ".join(line.strip("#- ") for line in takewhile(lambda line: line.startswith("#"), lines))

    def excerpt(self, width: int = 110) -> str:
        """The source line, with the span underlined."""
        line = self.source.text[self.start - self.column + 1 :].partition("\n")[0].replace("\t", " ")
        hidden = max(0, self.column - width + 20)
        line, indent = line[hidden : hidden + width], self.column - 1 - hidden
        return f"{line}\n{' ' * indent}{'^' * max(1, min(self.end - self.start, len(line) - indent))}"


NOWHERE = Span(Source("", ""), 0, 0)


class InputError(Exception):
    """A mistake in a spec, a file or an argument: never a verdict, and never a fault in namcheck."""

    def __init__(self, message: str, span: Span = NOWHERE, hint: str = "") -> None:
        super().__init__(message, span, hint)
        self.message, self.span, self.hint = message, span, hint

    def __str__(self) -> str:
        lines = [self.message]
        if self.span.source.path:
            lines = [f"{self.span.source.path}:{self.span.line}:{self.span.column}: {self.message}"]
            lines += ["    " + line for line in self.span.excerpt().split("\n")]
        return "\n".join([*lines, f"  {self.hint}"] if self.hint else lines)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint that offers the known name nearest to a misspelt one."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    matches = get_close_matches(name.lower(), by_lower_case, n=1)
    return f"did you mean `{by_lower_case[matches[0]]}`?" if matches else otherwise
