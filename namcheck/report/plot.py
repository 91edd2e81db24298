"""The table of a simulation as curves, in SVG."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from typing import Any

from . import terminal
from .simulations import HELD_OUT_ACCURACY, HELD_OUT_LOSS, Simulation
from .wording import short

_WIDTH, _LEFT, _RIGHT, _TOP, _PANEL, _GAP = 860, 72, 660, 78, 190, 62
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255")
_MOST_PANELS, _MOST_CURVES = 8, 64
_LARGEST = 1e300  # differences of these are still finite

Point = tuple[float, float]


@dataclass
class _Panel:
    title: str
    curves: dict[str, list[Point]] = field(default_factory=dict)
    left_out: int = 0


class _Axis:
    """Takes values to places between two pixels, with ticks at round numbers."""

    def __init__(self, values: list[float], start: float, end: float, log: bool = False, whole: bool = False) -> None:
        self.log, self.start, self.end = log, start, end
        low, high = (self._scaled(it) for it in (min(values), max(values)))
        if high - low <= max(abs(low) * 1e-9, 1e-300):
            margin = 1 if whole else max(abs(low) / 10, 1e-9) if low else 1
            low, high = low - margin, high + margin
        rough = max((high - low) / 6, 1 if whole or log else 0)
        step = next(it for base in (1, 2, 5, 10) if (it := base * 10.0 ** math.floor(math.log10(rough))) >= rough)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        self.low, self.high = (low, high) if whole else (first * step, last * step)
        ticks = [n * step for n in range(first, last + 1) if self.low <= n * step <= self.high]
        self.ticks = [10**tick if log else tick for tick in ticks]

    def _scaled(self, value: float) -> float:
        return math.log10(value) if self.log else value

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (self._scaled(value) - self.low) / (self.high - self.low)


def plot(simulation: Simulation) -> str:
    panels = _panels(simulation)
    title = terminal.heading(simulation.spec, simulation.scope)[0]
    parts = [_text(_LEFT, 28, title, 'font-size="15" font-weight="bold"', 84)]
    shown, bottom = panels[:_MOST_PANELS], _TOP
    for panel in shown:
        x = _Axis([simulation.rows[0][0], simulation.rows[-1][0]], _LEFT, _RIGHT, whole=True)
        parts += _draw(panel, x, simulation.columns[0], bottom)
        bottom += _PANEL + _GAP + 16
    if len(panels) > len(shown):
        parts.append(_text(_LEFT, bottom - 24, f"{len(panels) - len(shown)} more are left out; choose with --watch"))
    if not panels:
        parts.append(_text(_LEFT, bottom - 24, "there are no numbers to draw; choose some with --watch"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom - 12}" '
        f'viewBox="0 0 {_WIDTH} {bottom - 12}" role="img" font-family="sans-serif" font-size="12" fill="#222">\n'
        f'<title>{_safe(title)}</title>\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _panels(simulation: Simulation) -> list[_Panel]:
    """The two losses share a panel, and so do the locations of a function and the items of a list."""
    held_out = simulation.held_out.rows if simulation.held_out else 0
    special = {
        "loss": ("loss per row", "training", 1 / (simulation.training_rows or 1)),
        HELD_OUT_LOSS: ("loss per row", "held out", 1 / (held_out or 1)),
        HELD_OUT_ACCURACY: ("accuracy, in per cent", "held out", 100),
    }
    panels: dict[str, _Panel] = {}
    for place, column in enumerate(simulation.columns[1:], 1):
        function = column.partition("(")[0]
        default = (function if function.isidentifier() and column.endswith(")") else column, column, 1)
        title, name, factor = special.get(column, default) if simulation.training_rows else default
        panel = panels.setdefault(title, _Panel(title))
        for label, values in _series(name, [row[place] for row in simulation.rows], panel):
            pairs = zip(simulation.rows, values, strict=True)
            if points := [(row[0], float(it) * factor) for row, it in pairs if _is_drawable(it)]:
                panel.curves[label] = points
    return [panel for panel in panels.values() if panel.curves]


def _series(name: str, values: list[Any], panel: _Panel) -> Iterator[tuple[str, list[Any]]]:
    """As many as the panel has room for."""
    length = max((len(value) for value in values if isinstance(value, list)), default=0)
    for item in range(length or 1):
        if len(panel.curves) == _MOST_CURVES:
            panel.left_out += (length or 1) - item
            return
        if length:
            yield f"{name}[{item}]", [value[item] if value and item < len(value) else None for value in values]
        else:
            yield name, values


def _is_drawable(value: Any) -> bool:
    return isinstance(value, int | float | Fraction) and -_LARGEST < value < _LARGEST


def _draw(panel: _Panel, x: _Axis, unit: str, top: int) -> Iterator[str]:
    values, bottom = [value for points in panel.curves.values() for _, value in points], top + _PANEL
    log = panel.title == "loss per row" and min(values) > 1 / _LARGEST and max(values) > 30 * min(values)
    y = _Axis(values, bottom, top, log)
    yield _text(_LEFT, top - 12, panel.title + " (log scale)" * log, 'font-weight="bold"', 84)
    for tick in y.ticks:
        yield f'<path d="M{_LEFT} {y(tick):.1f}H{_RIGHT}" stroke="#e3e3e3"/>'
        yield _text(_LEFT - 8, y(tick) + 4, f"{tick:.10g}", 'text-anchor="end"')
    yield f'<path d="M{_LEFT} {bottom}H{_RIGHT}{"".join(f"M{x(it):.1f} {bottom}v5" for it in x.ticks)}" stroke="#777"/>'
    yield from (_text(x(tick), bottom + 19, f"{tick:,.0f}", 'text-anchor="middle"') for tick in x.ticks)
    yield _text((_LEFT + _RIGHT) / 2, bottom + 36, unit, 'text-anchor="middle"')
    for number, (label, points) in reversed(list(enumerate(panel.curves.items()))):  # the named ones on top
        colour = _COLOURS[1 if label == "held out" else number] if number < len(_COLOURS) else "#ccc"
        places = _thinned([(x(at), y(value)) for at, value in points])
        path = " ".join(f"{across:.1f},{down:.1f}" for across, down in places + places[-1:])  # a lone point shows too
        style = f'stroke="{colour}" stroke-width="{1.8 if len(places) > 1 else 6}" stroke-linecap="round"'
        yield f'<polyline points="{path}" fill="none" stroke-linejoin="round" {style}>'
        yield f"<title>{_safe(label)}</title></polyline>"
        if number < len(_COLOURS):
            yield f'<path d="M{_RIGHT + 14} {top + 6 + 18 * number}h14" stroke="{colour}" stroke-width="3"/>'
            yield _text(_RIGHT + 34, top + 10 + 18 * number, label, longest=24)
    if (unnamed := len(panel.curves) - len(_COLOURS)) > 0:
        yield _text(_RIGHT + 14, top + 10 + 18 * len(_COLOURS), f"and {unnamed} more, in grey")
    if panel.left_out:
        yield _text(_RIGHT + 14, top + 28 + 18 * len(_COLOURS), f"{panel.left_out:,} are not drawn")


def _thinned(places: Sequence[Point]) -> list[Point]:
    """The lowest and the highest in each column of pixels, so that the file stays small and no spike is lost."""
    columns: dict[int, list[Point]] = {}
    for place in places:
        columns.setdefault(int(place[0]), []).append(place)
    extremes = {pick(its, key=lambda place: place[1]) for its in columns.values() for pick in (min, max)}
    return sorted(extremes)


def _text(x: float, y: float, text: str, attributes: str = "", longest: int = 100) -> str:
    shown = short(text, longest)
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{_safe(shown)}</text>'


def _safe(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape("".join(it if it.isprintable() else "\ufffd" for it in " ".join(text.split())))
