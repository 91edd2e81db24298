"""A report as one self-contained HTML page."""

from __future__ import annotations

from html import escape

from ..reports import Report


def page_html(report: Report) -> str:
    text = (
        f'<!doctype html><meta charset="utf-8"><title>{escape(report.spec)}</title><pre>{escape(report.text())}</pre>'
    )
    return text.encode(errors="backslashreplace").decode()
