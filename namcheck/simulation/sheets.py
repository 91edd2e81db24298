"""CSV files in and out, as people and spreadsheets save them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from statistics import mode

from ..asm.files import write_text
from ..asm.source import InputError, counted

NUMBER = re.compile(r"[-+−]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE](?P<exponent>[-+]?\d+))?|\d+/0*[1-9]\d*)")
MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
MISSING = re.compile(r"|[-?]|n/?a|<na>|null|[-+]?(nan|inf|infinity)|#n/a|#\S+[!?]", re.IGNORECASE)
COMMENT = re.compile(r'\s*"?#+( |\r?$)')  # the space tells a comment from data such as #N/A
MOST_DIGITS = 400  # beyond any float, yet cheap to hold exactly


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str] | None
    rows: list[Row]
    separator: str = ","
    row_word: str = "line"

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
            raise self.error(row, column, f"`{_short(cell)}` is not a finite number", hint)
        if len(cell) > MOST_DIGITS or abs(int(match["exponent"] or 0)) > MOST_DIGITS:
            raise self.error(row, column, f"`{_short(cell)}` is too large, too small or too long")
        if MAYBE_THOUSANDS.fullmatch(cell) and self._decimal_marks != {cell[-4]}:
            whole, decimal = cell[:-4] + cell[-3:], cell.replace(",", ".")
            raise self.error(row, column, f"`{cell}` could mean {whole} or {decimal}", f"write {whole} or {decimal}0")
        return cell.replace(",", ".").replace("−", "-")

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The marks that this file uses for decimals, which settle what 1,234 and 1.234 mean."""
        numbers = [cell for row in self.rows for cell in row.cells if NUMBER.fullmatch(cell)]
        certain = {mark for cell in numbers if not MAYBE_THOUSANDS.fullmatch(cell) for mark in ".," if mark in cell}
        return certain or ({","} if self.separator == ";" and any("," in cell for cell in numbers) else {"."})


def holds_values(cells: Iterable[str]) -> bool:
    """Whether these cells are data, and so neither a header nor a title."""
    return any(
        NUMBER.fullmatch(cell) or MISSING.fullmatch(cell) or cell.lower() in ("true", "false") for cell in cells if cell
    )


def read_sheet(path: str | Path, index: str = "") -> Sheet:
    """`index` is a name for a first column that has none, such as the one in which pandas numbers the rows."""
    name = str(path)
    lines = read_lines(name)
    separator, rows = _split(name, lines)
    first_values = next((index for index, row in enumerate(rows) if holds_values(row.cells)), len(rows) - 1)
    usual_width = mode(map(_width, rows[first_values:]))
    # Titles count as such only above a header: anywhere else they might be damaged data.
    start = next(
        index for index, row in enumerate(rows) if not _is_title(row, rows[index + 1 : index + 2], usual_width)
    )
    if holds_values(rows[start].cells):
        header, width = None, usual_width
    else:
        header, width, rows = _header(name, rows[start], index), _width(rows[start]), rows[start + 1 :]
    if not rows:
        raise InputError(f"{name} has a header but no rows of data")
    for row in rows:
        _check_row(name, row, width)
    if width == 1 and '""\n' in lines[: rows[-1].line]:  # how CSV writers tell a lone empty cell from a blank line
        line = lines.index('""\n') + 1
        raise InputError(f"{name}, line {line}: the cell is empty", hint="fill it in, or remove the row")
    if not header and _is_numbered_header(rows):
        hint = "put column names on the first line"
        raise InputError(f"{name}, line {rows[0].line}: this could be data or column numbers", hint=hint)
    return Sheet(name, header, [Row(row.line, row.cells[:width]) for row in rows], separator)


def read_lines(name: str, advice: str = 'save it as "CSV UTF-8"') -> list[str]:
    """The lines of a text file, with its comments blanked."""
    not_text = InputError(f"{name} is not UTF-8 text", hint=advice)
    try:
        with open(name, encoding="utf-8-sig") as file:
            lines = file.readlines()
    except UnicodeDecodeError:
        raise not_text from None
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if any("\0" in line for line in lines):
        raise not_text
    return ["\n" if COMMENT.match(line) else line for line in lines]  # blanked, to keep the line numbers


def _split(name: str, lines: list[str]) -> tuple[str, list[Row]]:
    """The separator, and the rows that hold anything."""
    if lines and (declared := re.fullmatch(r'"?sep=([^"\n])"?[\s,;]*', lines[0], re.IGNORECASE)):
        separator, lines = declared[1], ["\n", *lines[1:]]
    else:
        separator = _separator(lines)
    reader, rows, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                rows.append(Row(line, stripped))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {error}", hint="is a quote left open?") from None
    if not rows:
        raise InputError(f"{name} is empty")
    margin = min(next(index for index, cell in enumerate(row.cells) if cell) for row in rows)
    return separator, [Row(row.line, row.cells[margin:]) for row in rows]


def _separator(lines: list[str]) -> str:
    """Commas come last, since they may be decimal commas. The last line counts since titles may outnumber rows."""
    bare = [re.sub(r'"[^"]*"|(?<=,)\t+', "", line.strip()) for line in lines if line.strip()]
    for separator in ";\t|":
        found = [separator in line for line in bare]
        if any(found[-1:]) or 2 * sum(found) > len(found):
            return separator
    return ","


def _width(row: Row) -> int:
    """The number of cells, without those that trailing separators add."""
    return max(index for index, cell in enumerate(row.cells, 1) if cell)


def _is_title(row: Row, below: list[Row], usual_width: int) -> bool:
    if not below or holds_values(row.cells):
        return False
    if usual_width == 1:  # as wide as the table, so only its wording shows it: a phrase, above a name
        phrase = re.match(r"#|[^(]+ \w", row.cells[0]) and not re.match(r"[-+.\d]", below[0].cells[0])
        return bool(phrase) and not holds_values(below[0].cells)
    return _width(row) < usual_width


def _header(name: str, row: Row, index: str) -> list[str]:
    titles = [" ".join(cell.split()) for cell in row.cells[: _width(row)]]
    titles[0] = titles[0] or index
    for column, title in enumerate(titles):
        where = f"{name}, line {row.line}, column {column + 1}"
        if not title:
            raise InputError(f"{where}: the column has no name", hint="name it, or remove it if it numbers the rows")
        if title.count("(") > title.count(")"):
            hint = 'put quotes around a name that has a comma, as in "w(0, 1)"'
            raise InputError(f"{where}: the name `{_short(title)}` is cut short", hint=hint)
        if title in titles[:column]:
            raise InputError(f"{where}: an earlier column is also named `{title}`")
    return titles


def _check_row(name: str, row: Row, width: int) -> None:
    where = f"{name}, line {row.line}"
    if any("\n" in cell for cell in row.cells):
        raise InputError(f"{where}: a quote is not closed on this line")
    if not _width(row) <= width <= len(row.cells):
        hint = (
            "start a title or a note with `# `; for decimal commas, make `sep=;` the first line and separate with `;`"
        )
        raise InputError(f"{where}: this row has {counted(_width(row), 'cell')}, but the table has {width}", hint=hint)
    if width == 1 and len(words := row.cells[0].split()) > 1 and NUMBER.fullmatch(words[0]) and holds_values(words[1:]):
        raise InputError(f"{where}: only spaces separate these values", hint="separate them with commas")


def _is_numbered_header(rows: list[Row]) -> bool:
    """Whether 0,1,2 stands above decimals, as pandas heads columns that have no names."""
    first, *rest = (row.cells for row in rows)
    counts_up = len(first) > 2 and first == [str(column) for column in range(len(first))]
    return counts_up and bool(rest) and all("." in cells[0] for cells in rest)


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:40] + "…"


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
