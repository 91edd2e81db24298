"""Telling a trace from a log, and reading either as plain data. No spec is needed yet."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..asm.source import InputError
from ..report.itf import TRACE_FORMAT
from ..simulation.sheets import NUMBER, Row, Sheet, read_lines, read_sheet
from .values import as_json, brief

START = "#start"
BLANK = object()  # an empty cell

_MAX_NESTING = 100
_ITEM = re.compile(r"(.*?)\s*\[([0-9]{1,9})\]")
_ABOUT: dict[str, type] = {"spec": str, "network": str, "settings": dict, "property": str, "free": list}


@dataclass
class Trace:
    """`saved` tells a trace that namcheck wrote from a scenario."""

    name: str
    about: dict[str, Any]
    states: list[dict[str, Any]]
    loop: int | None
    saved: bool


@dataclass
class Log:
    """Each row comes with its line in the file, if there is a file."""

    name: str
    about: dict[str, Any] = field(default_factory=dict)
    start: dict[str, Any] = field(default_factory=dict)
    rows: list[tuple[int | None, dict[str, Any]]] = field(default_factory=list)


@contextmanager
def at(where: str) -> Iterator[None]:
    """Says where in the user's data a mistake lies."""
    try:
        yield
    except InputError as error:
        raise located(error, where) from None


def located(error: InputError, where: str) -> InputError:
    return InputError(f"{where}: {error.message}", hint=error.hint)


def read_run(source: object) -> Trace | Log:
    """From a file, from a trace as JSON holds it, or from rows."""
    if isinstance(source, Mapping):
        return _trace("the trace", as_json(dict(source)))
    if not isinstance(source, str | PathLike):
        if not isinstance(source, Iterable):
            raise InputError("there is no run to replay", hint="give a file, a trace, or a list of rows")
        return _log("the log", ((None, as_json(row)) for row in source))
    name = fspath(source)
    lines = read_lines(name, "save it as UTF-8")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    suffix = Path(name).suffix.lower()
    if not filled:
        raise InputError(f"{name} is empty")
    if suffix not in (".json", ".jsonl", ".ndjson", ".itf") and not filled[0][1].lstrip().startswith(("{", "[")):
        return _sheet_log(read_sheet(name))
    if len(filled) > 1 and _is_whole_object(filled[0][1]):
        return _log(name, ((number, _parse(line, name, number)) for number, line in filled))
    document = _parse("".join(lines), name, 1)
    if isinstance(document, dict) and ("states" in document or "vars" in document):
        return _trace(name, document)
    return _log(name, [(None, row) for row in document] if isinstance(document, list) else [(filled[0][0], document)])


def _is_whole_object(line: str) -> bool:
    return line.lstrip().startswith("{") and line.rstrip().endswith("}") and line.count("{") == line.count("}")


def read_start(source: object) -> dict[str, Any]:
    """First values, from a JSON file or a dict."""
    if isinstance(source, str | PathLike):
        source = _parse("".join(read_lines(fspath(source), "save it as UTF-8")), fspath(source), 1)
    return _object(as_json(source), "the first values")


def _parse(text: str, name: str, line: int) -> Any:
    if text.count("[") + text.count("{") > _MAX_NESTING:
        _check_nesting(text, name)
    try:
        return _DECODER.decode(text.rstrip())
    except json.JSONDecodeError as error:
        where = f"{name}, line {line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{where}: this is not JSON ({error.msg.lower()})") from None
    except InputError as error:
        raise located(error, name if "\n" in text.strip() else f"{name}, line {line}") from None


def _check_nesting(text: str, name: str) -> None:
    """Python's parser can overflow the stack. Each round takes the innermost brackets away."""
    brackets = re.sub(r'"(?:[^"\\]+|\\.)*+"?|[^][{}"]+', "", text).replace("{", "[").replace("}", "]")
    for _ in range(_MAX_NESTING):
        brackets = brackets.replace("[]", "")
    if brackets.count("[") > _MAX_NESTING or "[]" in brackets:
        raise InputError(f"{name} is nested more deeply than the limit of {_MAX_NESTING} levels")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) < len(pairs):
        names = sorted(name for name, _ in pairs)
        raise InputError(f"{brief(next(a for a, b in pairwise(names) if a == b))} is given twice")
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _object(data: Any, what: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise InputError(f"{what} must be an object of names and values, not {brief(data)}")
    return data


def _about(name: str, meta: Any) -> dict[str, Any]:
    about = _object(_object(meta, f"`#meta` in {name}").get("namcheck", {}), f"`#meta.namcheck` in {name}")
    version = about.get("format", TRACE_FORMAT)
    if type(version) is not int or not 1 <= version <= TRACE_FORMAT:
        hint = "a newer namcheck wrote it, so upgrade" if isinstance(version, int) and version > TRACE_FORMAT else ""
        raise InputError(
            f"{name} has format {brief(version)}, but this namcheck reads format {TRACE_FORMAT}", hint=hint
        )
    for key, kind in _ABOUT.items():
        if not isinstance(about.get(key, kind()), kind):
            raise InputError(f"{name}: {brief(about[key])} cannot be the `{key}` of `#meta.namcheck`")
    return about


def _trace(name: str, document: dict[str, Any]) -> Trace:
    about, states, loop = _about(name, document.get("#meta", {})), document.get("states"), document.get("loop")
    if not isinstance(states, list) or not states:
        raise InputError(f"{name} has no states", hint='a trace is {"states": [{...}, ...]}')
    for index, state in enumerate(states):
        _object(_object(state, f"state {index} of {name}").get("#meta", {}), f"`#meta` in state {index} of {name}")
    if loop is not None and (type(loop) is not int or not 0 <= loop < len(states)):
        raise InputError(f"{name}: `loop` must be the index of a state, not {brief(loop)}")
    return Trace(name, about, states, loop, saved="format" in about)


def _log(name: str, rows: Iterable[tuple[int | None, Any]]) -> Log:
    log = Log(name)
    for line, row in rows:
        where = f"line {line} of {name}" if line else f"row {len(log.rows) + 1} of {name}"
        if _object(row, where).keys().isdisjoint(("#meta", START)):
            log.rows.append((line, row))
        elif log.rows or row.keys() - {"#meta", START}:
            raise InputError(f"{where}: `#meta` and `{START}` go on a line of their own, before the rows")
        else:
            log.about |= _about(name, row.get("#meta", {}))
            log.start |= _object(row.get(START, {}), f"`{START}` in {name}")
    if not log.rows:
        raise InputError(f"{name} has no rows")
    return log


def _sheet_log(sheet: Sheet) -> Log:
    if not sheet.header:
        raise InputError(f"{sheet.name} has no header", hint="name a value of the spec above each column")
    plain: dict[str, int] = {}
    lists: dict[str, dict[int, int]] = {}  # the columns `x[0]`, `x[1]` and so on make one list
    for column, title in enumerate(sheet.header):
        if item := _ITEM.fullmatch(title):
            lists.setdefault(item[1], {})[int(item[2])] = column
        else:
            plain[title] = column
    for title, columns in lists.items():
        if title in plain or max(columns) != len(columns) - 1:
            hint = f"give `{title}[0]`, `{title}[1]` and so on, each once"
            raise InputError(f"{sheet.name}: the columns of `{title}` do not make one list", hint=hint)

    def cells(row: Row) -> dict[str, Any]:
        found = {title: _cell(sheet, row, column) for title, column in plain.items()}
        for title, columns in lists.items():
            items = [_cell(sheet, row, columns[position]) for position in range(len(columns))]
            if 0 < items.count(BLANK) < len(items):
                raise sheet.error(row, columns[items.index(BLANK)], "the cell is empty", "fill in the whole list")
            found[title] = BLANK if BLANK in items else items
        return found

    return Log(sheet.name, rows=[(row.line, cells(row)) for row in sheet.rows])


def _cell(sheet: Sheet, row: Row, column: int) -> Any:
    text = row.cells[column]
    if NUMBER.fullmatch(text):
        numeral = sheet.numeral(row, column)
        return numeral if "/" in numeral else int(numeral) if numeral.lstrip("+-").isdigit() else float(numeral)
    if text.startswith(("[", '{"')):
        try:
            return _parse(text, sheet.name, row.line)
        except InputError:  # then it is written as in a spec
            return text
    return text or BLANK
