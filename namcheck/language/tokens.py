"""From text to tokens, and a cursor over them that follows the layout."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from ..asm.source import InputError, Source, Span, suggest

MAX_NESTING = 40

# The words that start a declaration are not reserved, so a spec may call a function `input` or `kind`.
RESERVED = frozenset(
    {"and", "or", "not", "implies", "in", "if", "then", "elif", "else", "for", "true", "false", "undef", "let"}
    | {"forall", "choose", "with", "do", "ifnone", "case", "of", "skip", "seq", "leadsto", "arbitrary"}
)
_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+|\#[^\n]*) | (?P<newline>\n)
      | (?P<number>(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?P<name>[^\W\d][\w\u0300-\u036f\u0900-\u0dff\u20d0-\u20ff]*)  # with combining accents and vowel signs
      | (?P<symbol>:=|\+=|-=|->|==|!=|<=|>=|\*\*|//|\.\.|[-+*/%<>=|&:,.'~()\[\]{}])
      | (?P<stray>.)""",
    re.VERBOSE,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_INSTEAD = {
    **{"!": "`not`", "^": "`**`", ";": "a new line", "?": "`if p then a else b`", '"': "the name of an enum's member"},
    **{"×": "`*`", "·": "`*`", "−": "`-`", "≤": "`<=`", "≥": "`>=`", "≠": "`!=`", "∈": "`in`", "’": "`'`"},
}

T = TypeVar("T")


class Token(NamedTuple):
    kind: str
    text: str
    span: Span
    indent: int | None  # set on the first token of a line, outside brackets


def tokenize(source: Source) -> list[Token]:
    tokens: list[Token] = []
    brackets: list[Token] = []
    line_start: int | None = 0
    indentation = ""
    for match in _TOKEN.finditer(source.text):
        kind, text, span = match.lastgroup or "", normalize("NFC", match.group()), Span(source, *match.span())
        if kind == "newline" and not brackets:
            line_start = span.end
        if kind in ("space", "newline"):
            continue
        if kind == "stray":
            hint = f"write {_INSTEAD[text]}" if text in _INSTEAD else "remove it, or start a comment with `#`"
            raise InputError(f"unexpected character {text!r}", span, hint)
        indent = None
        if line_start is not None:
            previous, indentation = indentation, source.text[line_start : span.start]
            if not indentation.startswith(previous) and not previous.startswith(indentation):
                raise InputError("this line mixes tabs and spaces with the one before", span, "indent both alike")
            indent, line_start = len(indentation), None
        tokens.append(Token("keyword" if text in RESERVED else kind, text, span, indent))
        if text in _CLOSING:
            brackets.append(tokens[-1])
            if len(brackets) > MAX_NESTING:
                raise too_deep(span)
        elif text in _CLOSING.values():
            if not brackets:
                raise InputError(f"`{text}` closes nothing", span, "remove it, or add the bracket that it closes")
            if _CLOSING[brackets[-1].text] != text:
                break
            brackets.pop()
    if brackets:
        opening = brackets[-1]
        raise InputError(f"`{opening.text}` is never closed", opening.span, f"add `{_CLOSING[opening.text]}`")
    return [*tokens, Token("end", "", Span(source, len(source.text), len(source.text)), -1)]


def too_deep(span: Span) -> InputError:
    return InputError(f"nested past the limit of {MAX_NESTING} levels", span, "give a part a name")


class Cursor:
    """A construct that starts a line ends before the next line that is indented no further."""

    def __init__(self, source: Source) -> None:
        self.tokens = tokenize(source)
        self.position = 0
        self.margin = -1
        self.line_start = 0
        self.nesting = 0

    @property
    def ahead(self) -> Token:
        """The next token, even if it lies outside the current construct."""
        return self.tokens[self.position]

    @property
    def token(self) -> Token:
        token = self.ahead
        if token.indent is not None and token.indent <= self.margin and self.position != self.line_start:
            end = self.tokens[self.position - 1].span.end
            return Token("end", "", Span(token.span.source, end, end), token.indent)
        return token

    def at(self, *texts: str) -> bool:
        return self.token.text in texts

    def followed_by(self, *kinds_or_texts: str) -> bool:
        following = self.tokens[min(self.position + 1, len(self.tokens) - 1)]
        return following.indent is None and (following.kind in kinds_or_texts or following.text in kinds_or_texts)

    def advance(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, *texts: str) -> bool:
        return self.at(*texts) and bool(self.advance())

    def expect(self, text: str, hint: str = "") -> Token:
        if not self.at(text):
            raise self.unexpected(f"`{text}`", hint or suggest(self.token.text, [text]))
        return self.advance()

    def name(self, what: str = "a name") -> Token:
        if self.token.kind != "name":
            raise self.unexpected(what, "that word is reserved" if self.token.kind == "keyword" else "")
        return self.advance()

    def since(self, start: Span) -> Span:
        return start.to(self.tokens[self.position - 1].span)

    def unexpected(self, wanted: str, hint: str = "") -> InputError:
        found = "the end of the line" if self.token.kind == "end" else f"`{self.token.text}`"
        if self.at("="):
            hint = hint or "compare with `==`, and update with `:=`"
        elif self.token.kind == "end":
            hint = hint or f"add {wanted}; a line goes on only inside brackets, or on a line that is indented further"
        return InputError(
            f"expected {wanted}, found {found}", self.token.span, hint or f"put {wanted} before it, or remove it"
        )

    def separated(self, item: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = [item()]
        while self.accept(separator):
            items.append(item())
        return tuple(items)

    def enclosed(self, item: Callable[[], T], closing: str) -> tuple[T, ...]:
        items = []
        while not self.accept(closing):
            items.append(item())
            if not self.at(closing) and not self.accept(","):
                raise self.unexpected(f"`,` or `{closing}`")
        return tuple(items)

    def lines(self, item: Callable[[], T], what: str) -> tuple[T, ...]:
        """An indented block, with one item to each line."""
        outer, indent = (self.margin, self.line_start), self.ahead.indent
        if indent is None or indent <= self.margin:
            raise self.unexpected(what, "start a new line for it, indented further than this one")
        items = []
        while self.ahead.indent == indent:
            self.margin, self.line_start = indent, self.position
            items.append(item())
            if self.ahead.indent is None:
                hint = "is an operator missing? Each rule or declaration takes a line of its own"
                raise self.unexpected("the end of the line", "" if self.at("=") else hint)
        self.margin, self.line_start = outer
        if self.token.kind != "end":
            raise InputError("this line's indentation matches no block", self.ahead.span, "align it with its block")
        return tuple(items)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise too_deep(self.ahead.span)
        yield
        self.nesting -= 1
