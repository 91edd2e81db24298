"""The HTML of a report. Verdicts and explanations are plain markup; the scripts add a viewer for each run."""

from __future__ import annotations

import base64
import hashlib
import json
from collections import Counter
from html import escape
from importlib.resources import files

from ...asm.verdicts import Result
from .. import terminal
from ..reports import Report, account
from ..terminal import MARKS

_SCRIPTS = ("dom.js", "timeline.js", "layout.js", "drawing.js", "panels.js", "table.js", "slider.js", "viewer.js")


def page_html(report: Report) -> str:
    style = _asset("page.css")
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; base-uri 'none'; form-action 'none'"
    )
    page = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(report.spec)} · namcheck</title>
<style>{style}</style>
</head>
<body>
{_header(report)}
<main>
{_verdicts(report.results)}
{"".join(map(_preformatted, _measurements(report)))}
{_notes(report)}
{"".join(_section(number, result) for number, result in enumerate(report.results) if _has_section(result))}
</main>
<script>{script}</script>
</body>
</html>
"""
    return page.encode(errors="backslashreplace").decode()  # a file's name need not be valid UTF-8


def notebook_html(report: Report) -> str:
    """The sandbox keeps the page and the notebook apart, and so also keeps the frame from fitting its height."""
    lines = report.text().count("\n")
    height = 960 if any(result.view for result in report.results) else min(960, 140 + 24 * lines)
    return (
        f'<iframe sandbox="allow-scripts" title="namcheck report on {escape(ascii(report.spec))}" '
        f'style="width: 100%; height: {height}px; border: 0; resize: vertical" '
        f'srcdoc="{escape(page_html(report))}"></iframe>'
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _header(report: Report) -> str:
    title, *details = terminal.heading(report.spec, report.scope)
    counts = Counter(result.verdict for result in report.results)
    tally = "".join(f'<span class="tally {it}">{counts[it]} {it}</span>' for it in MARKS if counts[it])
    tally += '<span class="tally unknown">interrupted</span>' * report.interrupted
    scope = "".join(f"<li>{escape(line.strip())}</li>" for line in details)
    heading = f"<h1>{escape(report.spec)}<span>{escape(title.removeprefix(report.spec))}</span></h1>"
    return f'<header>{heading}<p>{tally}</p><ul class="scope">{scope}</ul></header>'


def _has_section(result: Result) -> bool:
    return bool(result.explanation or result.view)


def _title(result: Result) -> str:
    return f"<i>{MARKS[result.verdict]}</i> <b>{escape(result.property)}</b> <span>{escape(account(result))}</span>"


def _verdicts(results: list[Result]) -> str:
    items = []
    for number, result in sorted(enumerate(results), key=lambda item: list(MARKS).index(item[1].verdict)):
        button = f'<button aria-controls="result-{number}">{_title(result)}</button>'
        items.append(
            f'<li class="{result.verdict}">{button if _has_section(result) else f"<p>{_title(result)}</p>"}</li>'
        )
    return f'<ul class="verdicts">{"".join(items)}</ul>'


def _notes(report: Report) -> str:
    notes = terminal.notes(report.results, report.warnings)
    return f'<ul class="notes">{"".join(f"<li>{escape(note)}</li>" for note in notes)}</ul>'


def _measurements(report: Report) -> list[str]:
    """The paragraphs that a special kind of report, such as a simulation, prints beyond what every report does."""
    common = {" ".join(line.split()) for line in Report.text(report).split("\n")}
    paragraphs = (paragraph.split("\n") for paragraph in report.text().split("\n\n"))
    kept = ("\n".join(line for line in lines if " ".join(line.split()) not in common) for lines in paragraphs)
    return list(filter(None, kept))


def _preformatted(text: str) -> str:
    return f'<pre tabindex="0">\n{escape(text)}</pre>'


def _section(number: int, result: Result) -> str:
    explanation = _preformatted(result.explanation) if result.explanation else ""
    # Without `<`, nothing in the data can end its element.
    data = json.dumps(result.view, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    view = f'<script type="application/json">{data}</script>' if result.view else ""
    attributes = f'id="result-{number}" class="result {result.verdict}" data-property="{escape(result.property)}"'
    return f"<section {attributes}><h2>{_title(result)}</h2>{explanation}{view}</section>\n"
