"""CSV files in and out, as people and spreadsheets save them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from statistics import mode

from ..asm.files import CHUNK, not_text, open_text, write_text
from ..asm.source import InputError, counted
from ..report.wording import short

NUMBER = re.compile(r"[-+−]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE](?P<exponent>[-+]?\d+))?|\d+/0*[1-9]\d*)")
MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
MISSING = re.compile(r"|[-?]|n/?a|<na>|null|[-+]?(nan|inf|infinity)|#n/a|#\S+[!?]", re.IGNORECASE)
COMMENT = re.compile(r'\s*"?#+( |\r?$)')  # the space tells a comment from data such as #N/A
_MOST_DIGITS = 400  # beyond any float, yet cheap to hold exactly
MAX_BYTES, MAX_LINES, MAX_COLUMNS = 2_000_000_000, 20_000_000, 1_000_000

# A row is kept as one string, since its cells apart would take twenty times the memory. No text has this character.
BETWEEN = "\0"
_BLANK = BETWEEN + "".join(filter(str.isspace, map(chr, range(0x3001))))
_QUOTED = 40  # characters of a cell, in a message
_SAMPLE = 500  # lines from each end of a file, which show its separator


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """`texts` has each row's cells, joined by `BETWEEN`, and `lines` has its place in the file."""

    name: str
    header: list[str] | None
    lines: Sequence[int]
    texts: list[str]
    separator: str = ","
    row_word: str = "line"

    @property
    def rows(self) -> Iterator[Row]:
        return map(self.row, range(len(self.texts)))

    def row(self, index: int) -> Row:
        return Row(self.lines[index], _cells(self.texts[index]))

    def error(self, row: Row, column: int, problem: str, hint: str = "") -> InputError:
        label = f"`{self.header[column]}`" if self.header else column + 1
        return InputError(f"{self.name}, {self.row_word} {row.line}, column {label}: {problem}", hint=hint)

    def number(self, row: Row, column: int) -> Fraction:
        """The exact value of a cell."""
        return Fraction(self.numeral(row, column))

    def numeral(self, row: Row, column: int) -> str:
        """A cell that holds a number, as Python writes decimals and fractions."""
        cell = row.cells[column]
        if not cell:
            raise self.error(row, column, "the cell is empty", "fill it in, or remove the row")
        if not (match := NUMBER.fullmatch(cell)):
            hint = "write numbers like 1234.5, without units or thousands separators" if cell[0].isdigit() else ""
            raise self.error(row, column, f"`{short(cell, _QUOTED)}` is not a finite number", hint)
        if not is_moderate(match):
            raise self.error(row, column, f"`{short(cell, _QUOTED)}` is too large, too small or too long")
        if MAYBE_THOUSANDS.fullmatch(cell) and self.decimal_marks != {cell[-4]}:
            whole, decimal = cell[:-4] + cell[-3:], cell.replace(",", ".")
            raise self.error(row, column, f"`{cell}` could mean {whole} or {decimal}", f"write {whole} or {decimal}0")
        return cell.replace(",", ".").replace("−", "-")

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that this file uses for decimals, which settle what 1,234 and 1.234 mean."""
        if not any(self._numbers_with(",")):
            return {"."}
        certain = {mark for mark in ".," if not all(map(MAYBE_THOUSANDS.fullmatch, self._numbers_with(mark)))}
        return certain or {"," if self.separator == ";" else "."}

    def _numbers_with(self, mark: str) -> Iterator[str]:
        cells = (cell.strip() for text in self.texts if mark in text for cell in text.split(BETWEEN) if mark in cell)
        return filter(NUMBER.fullmatch, cells)


def is_moderate(number: re.Match[str]) -> bool:
    """Of a match of `NUMBER`."""
    return len(number[0]) <= _MOST_DIGITS and abs(int(number["exponent"] or 0)) <= _MOST_DIGITS


def holds_values(cells: Iterable[str]) -> bool:
    """Whether these cells are data, and so neither a header nor a title."""
    return any(
        NUMBER.fullmatch(cell) or MISSING.fullmatch(cell) or cell.lower() in ("true", "false") for cell in cells if cell
    )


def read_sheet(path: str | Path) -> Sheet:
    return sheet_from(str(path), read_lines(str(path)))


def read_lines(name: str) -> list[str]:
    """The lines of a text file, with its comments blanked to keep the line numbers."""
    with open_text(name, MAX_BYTES) as file:
        count = 0
        while chunk := file.read(CHUNK):  # so that a refusal needs no memory
            if BETWEEN in chunk:
                raise not_text(name)
            if (count := count + chunk.count("\n")) > MAX_LINES:
                raise InputError(f"{name} has more than the limit of {MAX_LINES:,} lines", hint="split it")
        file.seek(0)
        return ["\n" if "#" in line and COMMENT.match(line) else line for line in file]


def sheet_from(name: str, lines: list[str], index: str = "") -> Sheet:
    """Uses up the lines. `index` names a first column that has no name, as when pandas numbers the rows."""
    lone_empty = lines.index('""\n') + 1 if '""\n' in lines else 0  # how CSV writers tell this from a blank line
    separator, places, texts = _split(name, lines)
    widths = [text.rstrip(_BLANK).count(BETWEEN) + 1 for text in texts]  # without what trailing separators add
    first_values = next((at for at, text in enumerate(texts) if holds_values(_cells(text))), len(texts) - 1)
    width = mode(widths[first_values:])
    # Titles count as such only above a header: anywhere else they might be damaged data.
    start = next(at for at in range(len(texts)) if not _is_title(texts[at : at + 2], widths[at], width))
    header, first = None, Row(places[start], _cells(texts[start])[: widths[start]])
    if not holds_values(first.cells):
        header, width = _header(name, first, index), widths[start]
        del places[: start + 1], texts[: start + 1], widths[: start + 1]
    if not texts:
        raise InputError(f"{name} has a header but no rows of data")
    for at, text in enumerate(texts):
        if widths[at] != width or width == 1 or "\n" in text or text[-1] in _BLANK:
            texts[at] = _fitted(f"{name}, line {places[at]}", text, widths[at], width)
    if width == 1 and 0 < lone_empty <= places[-1]:
        raise InputError(f"{name}, line {lone_empty}: the cell is empty", hint="fill it in, or remove the row")
    if not header and _is_numbered_header(texts):
        hint = "put column names on the first line"
        raise InputError(f"{name}, line {places[0]}: this could be data or column numbers", hint=hint)
    return Sheet(name, header, places, texts, separator)


def _cells(text: str) -> list[str]:
    return list(map(str.strip, text.split(BETWEEN)))


def _split(name: str, lines: list[str]) -> tuple[str, list[int], list[str]]:
    """The separator, and the lines and texts of the rows that hold anything."""
    if lines and (declared := re.fullmatch(r'"?sep=([^"\n])"?[\s,;]*', lines[0], re.IGNORECASE)):
        separator, lines[0] = declared[1], "\n"
    else:
        separator = _separator(lines)
    places, texts, count = [], [], len(lines)
    lines.append("")
    lines.reverse()
    rest = iter(lines.pop, "")  # each line's memory goes to its row
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
    for line in rest:
        place = count - len(lines) + 1
        if len(line) >= MAX_COLUMNS and line.count(separator) >= MAX_COLUMNS:
            raise InputError(f"{name}, line {place}: there are more than the limit of {MAX_COLUMNS:,} columns")
        if '"' in line or separator == " ":
            lines.append(line)
            try:
                cells = next(reader)
            except csv.Error as error:
                raise InputError(f"{name}, line {place}: {error}", hint="is a quote left open?") from None
            text = BETWEEN.join(map(str.strip, cells))
        else:
            text = line.rstrip("\n").replace(separator, BETWEEN)
        if text.strip(_BLANK):
            places.append(place)
            texts.append(text)
    if not texts:
        raise InputError(f"{name} is empty")
    if all(text[0] in _BLANK for text in texts):
        margin = min(text.count(BETWEEN, 0, len(text) - len(text.lstrip(_BLANK))) for text in texts)
        texts = [text.split(BETWEEN, margin)[-1] for text in texts]
    return separator, places, texts


def _separator(lines: list[str]) -> str:
    """Commas come last, since they may be decimal commas. The last line counts since titles may outnumber rows."""
    filled = [line for line in lines if not line.isspace()]
    del filled[_SAMPLE:-_SAMPLE]
    bare = [re.sub(r'"[^"]*"|,\t+', "", line.strip()) for line in filled]
    for separator in ";\t|":
        found = [separator in line for line in bare]
        if any(found[-1:]) or 2 * sum(found) > len(found):
            return separator
    return ","


def _is_title(pair: list[str], width: int, usual_width: int) -> bool:
    """Of the first of two rows."""
    cells, *below = map(_cells, pair)
    if not below or holds_values(cells):
        return False
    if usual_width == 1:  # as wide as the table, so only its wording shows it: a phrase, above a name
        phrase = re.match(r"#|[^(]+ \w", cells[0]) and not re.match(r"[-+.\d]", below[0][0])
        return bool(phrase) and not holds_values(below[0])
    return width < usual_width


def _header(name: str, row: Row, index: str) -> list[str]:
    titles = [" ".join(cell.split()) for cell in row.cells]
    titles[0] = titles[0] or index
    columns: dict[str, int] = {}
    for column, title in enumerate(titles):
        where = f"{name}, line {row.line}, column {column + 1}"
        if not title:
            raise InputError(f"{where}: the column has no name", hint="name it, or remove it if it numbers the rows")
        if title.count("(") > title.count(")"):
            hint = 'put quotes around a name that has a comma, as in "w(0, 1)"'
            raise InputError(f"{where}: the name `{short(title, _QUOTED)}` is cut short", hint=hint)
        if columns.setdefault(title, column) != column:
            raise InputError(f"{where}: an earlier column is also named `{title}`")
    return titles


def _fitted(where: str, text: str, filled: int, width: int) -> str:
    """A row with exactly as many cells as the table."""
    if "\n" in text:
        raise InputError(f"{where}: a quote is not closed on this line")
    if not filled <= width <= (count := text.count(BETWEEN) + 1):
        hint = (
            "start a title or a note with `# `; for decimal commas, make `sep=;` the first line and separate with `;`"
        )
        raise InputError(f"{where}: this row has {counted(filled, 'cell')}, but the table has {width}", hint=hint)
    text = text.rsplit(BETWEEN, count - width)[0]
    if width == 1 and len(words := text.split(None, 99)) > 1 and NUMBER.fullmatch(words[0]) and holds_values(words[1:]):
        raise InputError(f"{where}: only spaces separate these values", hint="separate them with commas")
    return text


def _is_numbered_header(texts: list[str]) -> bool:
    """Whether 0,1,2 stands above decimals, as pandas heads columns that have no names."""
    first = _cells(texts[0])
    counts_up = len(first) > 2 and first == [str(column) for column in range(len(first))]
    return counts_up and len(texts) > 1 and all("." in text.partition(BETWEEN)[0] for text in texts[1:])


def write_sheet(path: str | Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in (header, *rows))
    write_text(path, text.getvalue())


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) and not NUMBER.fullmatch(value):
        return "'" + value  # or a spreadsheet would run it as a formula
    return "" if value is None else str(value).replace("\r", "\n")
