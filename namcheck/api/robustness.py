"""Whether each row of some data keeps its class within a radius."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from os import PathLike, fspath
from typing import Any

import numpy as np

from ..asm.instance import show_number
from ..asm.source import counted
from ..asm.syntax import Apply, Expression, Operation
from ..asm.verdicts import Result, Verdict
from ..network.claims import Ports, loses, ports_of, within
from ..network.formats import Network
from ..report import terminal
from ..report.reports import UNDECIDED, Report
from ..simulation.dataset import Dataset, load_dataset
from ..simulation.tables import read_table
from ..spec import Setup, circuit_for
from .common import Progress, number, require
from .networks import ForwardCheck
from .properties import with_subject

_TIE = 1e-9  # a margin within which floats cannot call a row misclassified, so that the exact check decides
_MAX_LISTED = 20
_CLASS_TITLES = {"label", "labels", "class", "target"}


@dataclass(frozen=True)
class Robustness(Report):
    """A misclassified row has no result. It is listed with its `row` number, its `label` and the `predicted` class."""

    misclassified: list[dict[str, int]] = field(default_factory=list)

    @property
    def exit_status(self) -> int:
        return super().exit_status or (0 if self.results else UNDECIDED)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"misclassified": self.misclassified}

    def text(self, colour: bool = False) -> str:
        counts = {name: sum(it.verdict is verdict for it in self.results) for verdict, name in _TALLIED.items()}
        tally = ", ".join(
            f"{count} {name}" for name, count in (counts | {"misclassified": len(self.misclassified)}).items()
        )
        wrong = [
            "row_{row} is of class {label}, but the network says {predicted}".format(**it) for it in self.misclassified
        ]
        if len(wrong) > _MAX_LISTED:
            wrong[_MAX_LISTED:] = [f"… and {len(wrong) - _MAX_LISTED:,} more, which --json lists"]
        return terminal.joined([[super().text(colour)], wrong, [tally]])


_TALLIED = {Verdict.PROVED: "robust", Verdict.VIOLATED: "not robust", Verdict.UNKNOWN: "unknown"}


class RobustnessCheck(ForwardCheck):
    """One invariant for each row, over one trace of the network."""

    def __init__(self, network: Network, data: object, target: Sequence[str], radius: object, clip: object) -> None:
        self.radius, self.clip = number(radius, "--radius"), _range(clip)
        super().__init__(circuit := circuit_for(network), logits=True)
        outputs = len(circuit.outputs)
        dataset = _labelled(fspath(data) if isinstance(data, PathLike) else data, circuit.features, outputs, target)
        self.classes, self.is_labelled = dataset.layout.classes, bool(dataset.layout.targets)
        self.labels: dict[str, int] = {}
        self.boxes: dict[str, tuple[list[Fraction], list[Fraction]]] = {}
        self.judged, self.doubts = circuit.scores, [] if target else _doubts(dataset, max(2, outputs))
        self.misclassified: list[dict[str, int]] = []
        boxes = []
        for row, (inputs, given) in enumerate(zip(dataset.features.tolist(), dataset.targets.tolist(), strict=True), 1):
            ends, scores = self._box(inputs, row), self._scores(inputs, row)
            predicted = int(scores.argmax())
            label = _label(given, len(scores), row) if given else predicted
            if scores[predicted] - scores[label] > _TIE * (1 + abs(scores).max()):
                self.misclassified.append({"row": row, "label": label, "predicted": predicted})
                continue
            boxes.append(box := within(*ends))
            name = f"row_{row}"
            self.labels[name], self.boxes[name], self.unsafe[name] = label, ends, loses(label, outputs)
            _claim(self.setup, self.ports, name, box, label)
        self.names = list(self.labels)
        self.restrict(Apply("any", (Operation("list", tuple(boxes)),)))

    def _box(self, inputs: Sequence[Fraction], row: int) -> tuple[list[Fraction], list[Fraction]]:
        lows, highs = [x - self.radius for x in inputs], [x + self.radius for x in inputs]
        if not self.clip:
            return lows, highs
        low, high = self.clip
        for x in (min(inputs), max(inputs)):
            hint = "scale the data as the network expects them, or change --clip"
            require(low <= x <= high, f"row {row} has the value {show_number(x)}, outside the range of --clip", hint)
        return [max(x, low) for x in lows], [min(x, high) for x in highs]

    def _scores(self, inputs: Sequence[Fraction | float], row: int) -> Any:
        scores = np.array([np.nan])
        with suppress(OverflowError):
            scores = self.circuit.evaluate(np.array([inputs], float))[0, self.circuit.scores]
        require(bool(np.isfinite(scores).all()), f"the network has no finite output for row {row}")
        return scores if len(scores) > 1 else np.array([0, *scores])

    def report(self, engine: str, deadline: float, progress: Progress) -> Robustness:
        report = super().report(engine, deadline, progress)
        fixed = {"radius": show_number(self.radius)}
        fixed |= {"clip": " to ".join(map(show_number, self.clip))} if self.clip else {}
        notes = (
            [] if self.is_labelled else ["the data have no classes, so each row is held to the network's own answer"]
        )
        if self.classes:
            notes.append(
                f"the classes are numbered so: {', '.join(f'{n} = {it}' for n, it in enumerate(self.classes))}"
            )
        if len(self.circuit.outputs) == 1:
            notes.append("the one output means class 1 where its logit is positive, and class 0 where it is negative")
        scope, warnings = report.scope | {"fixed": fixed}, report.warnings + self.doubts + notes
        return Robustness(report.spec, scope, report.results, warnings, report.interrupted, False, self.misclassified)

    def _counterexample(self, result: Result) -> Result:
        result, label = super()._counterexample(result), self.labels[result.property]
        lows, highs = (list(map(str, ends)) for ends in self.boxes[result.property])
        result = with_subject(result, robustness={"class": label, "low": lows, "high": highs})
        if result.inputs is None:
            return result
        scores = self._scores(result.inputs, 0)
        scores[label] = -np.inf
        headline = f"within the radius, class {scores.argmax()} scores at least as well as class {label}"
        return replace(result, explanation=f"{headline}\n{result.explanation}")


def _claim(setup: Setup, ports: Ports, name: str, box: Expression, label: int) -> None:
    unsafe = Operation("and", (box, loses(label, len(ports.outputs))), span=box.span)
    setup.claim(name, ports.never(unsafe, "--radius", f"class {label} wins within the radius"))


def restate_row(setup: Setup, name: str, row: Mapping[str, Any], trace: str) -> None:
    """From what a counterexample's trace says of it."""
    ports, label, ends = ports_of(setup.instance), row.get("class"), [row.get("low", ()), row.get("high", ())]
    fits = all(isinstance(it, list) and len(it) == len(ports.inputs) for it in ends)
    fits = fits and type(label) is int and 0 <= label < max(2, len(ports.outputs))
    require(fits, f"the row that {trace} was made for does not fit the network")
    lows, highs = ([number(end, f"a bound in {trace}", signed=True) for end in it] for it in ends)
    _claim(setup, ports, name, within(lows, highs), row["class"])


def _doubts(dataset: Dataset, classes: int) -> list[str]:
    """MNIST and its like put the class first, and their last pixel, which is 0, would pass for one."""
    layout = dataset.layout
    if len(layout.targets) != 1 or layout.classes:
        return []
    if not _CLASS_TITLES.intersection(it.lower() for it in layout.titles(layout.targets)):
        for title in layout.titles(layout.inputs):
            message = f"the column `{title}` would be read as an input, and the last as the class"
            require(title.lower() not in _CLASS_TITLES, message, f"name the class's column, as in --target {title}")
    first, last = set(dataset.features[:, 0].tolist()), set(dataset.targets[:, 0].tolist())
    if len(last) == 1 < len(first) and first <= set(range(classes)):
        return ["the last column is read as the class, but never varies; if the class comes first, move it to the end"]
    return []


def _range(clip: Any) -> tuple[Fraction, Fraction] | None:
    if clip is None:
        return None
    ends = clip.split(",") if isinstance(clip, str) else list(np.ravel(clip))
    require(len(ends) == 2, "--clip is written LOW,HIGH", "for example, --clip 0,1")
    low, high = (number(end, "--clip", signed=True) for end in ends)
    require(low <= high, "--clip is empty", "the lower end comes first")
    return low, high


def _labelled(data: object, features: int, outputs: int, target: Sequence[str]) -> Dataset:
    """With one column of class numbers, or with classes as training reads them, or with none."""
    table = read_table(data, exact=True)
    further = table.width - features
    message = f"{table.name} has {counted(table.width, 'column')}, but the network has {counted(features, 'input')}"
    require(further in (0, 1, outputs), message, "a row has the inputs, and then its class")
    is_named = further == 1 and not all(map(table.has_numbers, range(table.width)))
    return load_dataset(table, features, outputs if is_named else further, target, exact=True)


def _label(given: Sequence[Fraction], classes: int, row: int) -> int:
    if len(given) > 1:
        require(given.count(max(given)) == 1, f"the targets of row {row} single out no class")
        return given.index(max(given))
    hint = f"the class comes last, or is named by --target, and counts from 0 to {classes - 1}"
    require(
        given[0] in range(classes), f"row {row} has the class {show_number(given[0])}, which the network lacks", hint
    )
    return int(given[0])
