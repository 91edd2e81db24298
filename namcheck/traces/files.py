"""Telling a trace from a log, and reading either as plain data. No spec is needed yet."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..asm.nesting import check_nesting
from ..asm.source import InputError
from ..report.itf import TRACE_FORMAT
from ..simulation.sheets import NUMBER, Row, Sheet, read_lines, sheet_from
from .formulas import MAX_DIGITS
from .values import as_json, brief

START = "#start"
BLANK = object()  # an empty cell

_LONG_NUMBER = re.compile(rf"[0-9](?<![0-9]{{2}})[0-9]{{{MAX_DIGITS}}}")
_FILLED = re.compile(r"\S")
_ITEM = re.compile(r"(.*?)\s*\[([0-9]{1,9})\]")
_ABOUT: dict[str, type] = {"spec": str, "network": str, "settings": dict, "property": str, "free": list, "sides": list}
_ABOUT |= {"vnnlib": str, "robustness": dict}


@dataclass
class Trace:
    """`saved` tells a trace that namcheck wrote from a scenario."""

    name: str
    about: dict[str, Any]
    states: list[dict[str, Any]]
    loop: int | None
    saved: bool

    @property
    def is_cut(self) -> bool:
        """A saved trace says how it ends."""
        return self.saved and self.loop is None and "ends" not in self.states[-1].get("#meta", {})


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


def is_ignored(title: str, ignored: Collection[str]) -> bool:
    return title in ignored or title.partition("(")[0].strip() in ignored


def read_run(source: object, ignored: Collection[str] = ()) -> Trace | Log:
    """From a file, from a trace as JSON holds it, or from rows."""
    if isinstance(source, Mapping):
        return _trace("the trace", as_json(dict(source)))
    if not isinstance(source, str | PathLike):
        if not isinstance(source, Iterable):
            raise InputError("there is no run to replay", hint="give a file, a trace, or a list of rows")
        return _log("the log", ((None, as_json(row)) for row in source))
    name = fspath(source)
    lines, suffix = read_lines(name), Path(name).suffix.lower()
    if not (first := next(filter(str.strip, lines), "")):
        raise InputError(f"{name} is empty")
    if suffix not in (".json", ".jsonl", ".ndjson", ".itf") and not first.lstrip().startswith(("{", "[")):
        return _sheet_log(sheet_from(name, lines, index="row"), ignored)
    documents = list(_documents("".join(lines), name))
    line, document = documents[0]
    if len(documents) > 1:
        return _log(name, documents)
    if isinstance(document, dict) and ("states" in document or "vars" in document):
        return _trace(name, document)
    return _log(name, [(None, row) for row in document] if isinstance(document, list) else [(line, document)])


def _documents(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each with its first line. One may take several lines, as `jq` and `json.dump(indent=2)` write them."""
    _check_limits(text, name)
    line, counted_to, end = 1, 0, 0
    while found := _FILLED.search(text, end):
        line, counted_to = line + text.count("\n", counted_to, found.start()), found.start()
        try:
            document, end = _DECODER.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            raise _not_json(error, name, 1) from None
        except InputError as error:
            raise located(error, f"{name}, line {line}") from None
        yield line, document


def read_start(source: object) -> dict[str, Any]:
    """First values, from a JSON file or a dict."""
    if isinstance(source, str | PathLike):
        source = _parse("".join(read_lines(fspath(source))), fspath(source), 1)
    return _object(as_json(source), "the first values")


def _parse(text: str, name: str, line: int) -> Any:
    _check_limits(text, name)
    try:
        return _DECODER.decode(text.rstrip())
    except json.JSONDecodeError as error:
        raise _not_json(error, name, line) from None
    except InputError as error:
        raise located(error, name if "\n" in text.strip() else f"{name}, line {line}") from None


def _not_json(error: json.JSONDecodeError, name: str, line: int) -> InputError:
    if "delimiter" in error.msg or error.pos == len(error.doc):  # a row is cut short: the next one is not to blame
        error = json.JSONDecodeError(error.msg, error.doc, len(error.doc[: error.pos].rstrip()))
    where = f"{name}, line {line + error.lineno - 1}, column {error.colno}"
    hint = "write it with `json.dumps`, not `print`" if error.doc.startswith("'", error.pos) else ""
    return InputError(f"{where}: this is not JSON ({error.msg.lower()})", hint=hint)


def _check_limits(text: str, name: str) -> None:
    check_nesting(text, name)
    if _LONG_NUMBER.search(text):  # reading one takes quadratic time
        raise InputError(f"{name} has a number of more than the limit of {MAX_DIGITS:,} digits")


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


def _sheet_log(sheet: Sheet, ignored: Collection[str]) -> Log:
    if not sheet.header:
        hint = 'name a value of the spec above each column, without a `# `; for `numpy.savetxt`, pass comments=""'
        raise InputError(f"{sheet.name} has no header", hint=hint)
    plain: dict[str, int] = {}
    lists: dict[str, dict[int, int]] = {}  # the columns `x[0]`, `x[1]` and so on make one list
    for column, title in enumerate(sheet.header):
        item = _ITEM.fullmatch(title)
        if is_ignored(title, ignored) or (item and is_ignored(item[1], ignored)):
            continue
        if item:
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
