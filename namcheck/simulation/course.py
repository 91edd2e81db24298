"""Training by epochs, measuring on held-out rows, and prediction, all through a learner."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..asm.arithmetic import EXACT
from ..asm.machine import DYNAMIC, WELL_DEFINED, Machine
from ..asm.source import InputError
from ..asm.types import Kind, Value
from ..asm.verdicts import Result, Verdict
from ..network.readout import is_exported
from ..report.progress import Share
from ..report.simulations import HELD_OUT_ACCURACY, HELD_OUT_LOSS, Measure, Predictions
from .choice import learner_for
from .curriculum import Curriculum
from .dataset import Dataset, Layout, default_targets, load_dataset, load_features
from .measures import Orders, as_floats, chosen, class_levels, split
from .recorder import Recorder, plain_number
from .scaling import Scaling
from .simulator import METHOD, Halt
from .training import PythonLearner

if TYPE_CHECKING:
    from .session import Session

_MOST_MEASUREMENTS = 200  # of the held-out rows in one run


@dataclass(frozen=True)
class Plan:
    """What the user asks for. None leaves an option as it was saved."""

    data: object
    target: Sequence[str]
    test: object
    predict: object
    epochs: int
    batch: int | None
    shuffle: bool | None
    holdout: float | None
    scale: str | None
    engine: str


@dataclass
class Standing:
    """How training goes, and how far it has come: `epoch` whole epochs, and `done` of the next one's `rows`."""

    layout: Layout
    scaling: Scaling | None
    holdout_seed: int
    holdout: float = 0.0
    batch: int = 1
    shuffle: bool = False
    epoch: int = 0
    rows: int = 0
    done: int = 0
    loss: float = 0.0  # of those that are done

    def __post_init__(self) -> None:
        """It may come from a file."""
        layout, scaling = self.layout, self.scaling
        columns = sorted(layout.inputs + layout.targets)
        if not (
            self.batch > 0
            and self.epoch >= 0
            and 0 <= self.holdout < 1
            and 0 <= self.done < max(self.rows, 1)
            and columns == list(range(len(layout.header or columns)))
            and (not layout.classes or len(layout.targets) == 1)
            and (
                not scaling
                or (len(scaling.offsets) == len(scaling.spreads) == len(layout.inputs) and all(scaling.spreads))
            )
        ):
            raise ValueError


class Course:
    """Making one reads all the data, so that no fault in a file shows only after the training."""

    def __init__(self, session: Session, plan: Plan) -> None:
        self.session, self.plan, self.instance = session, plan, session.setup.instance
        self.curriculum = Curriculum(self.instance)
        self.parts, self.exact = self.curriculum.parts, session.arithmetic is EXACT
        self.widths = self.curriculum.widths["features"], self.curriculum.widths["targets"]
        self._check_parts()
        self.data: Dataset | None = None
        self.held_out: Dataset | None = None
        self.trained: Any = np.arange(0)  # the rows of `data` that are not held out
        self._check_saved_messages()
        if plan.data is not None:
            self._read_training_data()
        if plan.test is not None:
            self.held_out = self._scaled(self._read(plan.test))
        self.questions = None if plan.predict is None else self._read_questions()
        known = self.data or self.held_out
        self.classes = self.standing.layout.classes if self.standing else known.layout.classes if known else []
        self.levels = (0, 1) if self.classes else class_levels(known.targets) if known else None

        asked = (self.held_out.features if self.held_out else (), () if self.questions is None else self.questions)
        work = len(self.trained) * plan.epochs + sum(map(len, asked))
        kept = _worth_saving(self.instance.machine) if session.saves else []
        self.learner = session.runner = learner_for(
            self.instance, session.arithmetic, session.seed, plan.engine, work, session.start, session.progress, kept
        )
        self._loss: Value = self.standing.loss if self.standing and self.standing.done else 0
        self._news = self._accuracy_news = ""
        self._latest: Measure | None = None  # of the held-out rows, while the state is still the same

    @property
    def standing(self) -> Standing | None:
        return self.session.standing

    def _check_parts(self) -> None:
        plan, parts, hint = self.plan, self.parts.keys(), "name one in the spec's `training` declaration"
        holds_out = plan.test is not None or plan.holdout
        if plan.predict is not None and "prediction" not in parts:
            raise InputError("--predict needs a spec with a `prediction`", hint=hint)
        if holds_out and not ("loss" in parts or {"prediction", "targets"} <= parts):
            problem = "held-out data needs a spec with a `loss`, or with `targets` and a `prediction`"
            raise InputError(problem, hint=hint)
        if (holds_out or plan.predict is not None) and "recall" not in parts:
            if "lesson" in parts:
                raise InputError("held-out data and --predict need a spec with a `recall`", hint=hint)
            self.session.notes.append("the spec has no `recall`, so the pass that measures a row may learn from it")

    def _check_saved_messages(self) -> None:
        """What the lessons did not read when the state was saved, they may read now."""
        session, saved_batch = self.session, self.standing.batch if self.standing else 1
        batch, start = self.plan.batch or saved_batch, session.start
        if start and start.dropped and (session.has_other_rules or saved_batch == 1 < batch):
            from .vectorised import lacking_messages

            if lacking := lacking_messages(self.instance, session.seed, start, batch, self.exact):
                raise InputError(
                    f"with these rules, settings and batches a row may read {', '.join(lacking)} before it is written, "
                    "and compiled training did not save those messages",
                    hint="go on as the state was trained, or train it with --engine python, which saves them all",
                )

    def _read(self, data: object) -> Dataset:
        like = self.standing.layout if self.standing else None
        named = () if like and data is self.plan.test else self.plan.target
        dataset = load_dataset(data, *self.widths, named, exact=self.exact, like=like)
        if dataset.by_default:
            self.session.notes.append(default_targets(dataset.layout))
        return dataset

    def _read_questions(self) -> Any:
        like = self.standing.layout if self.standing else self.held_out.layout if self.held_out else None
        features = load_features(self.plan.predict, *self.widths, exact=self.exact, like=like)
        return self._scale(features)

    def _scale(self, features: Any) -> Any:
        return self.standing.scaling.apply(features) if self.standing and self.standing.scaling else features

    def _scaled(self, data: Dataset) -> Dataset:
        return replace(data, features=self._scale(data.features))

    def _read_training_data(self) -> None:
        plan, data, saved = self.plan, self._read(self.plan.data), self.standing
        options: Any = (("batch", int, plan.batch), ("shuffle", bool, plan.shuffle), ("holdout", float, plan.holdout))
        standing = replace(
            saved or Standing(data.layout, None, self.session.seed),
            **{name: plain(value) for name, plain, value in options if value is not None},
        )
        self.trained, held = split(len(data.features), standing.holdout, standing.holdout_seed)
        standing.rows = len(self.trained)
        if plan.scale and not saved:
            standing.scaling = Scaling.fit(plan.scale, data.features[self.trained] if len(held) else data.features)
        elif plan.scale and plan.scale != (standing.scaling and standing.scaling.method):
            raise InputError(f"the saved state was not trained with --scale {plan.scale}", hint="leave it out")
        if saved and saved.done and (standing != saved or self.session.is_reseeded):
            standing.done, standing.loss = 0, 0.0
            self.session.notes.append(f"the interrupted epoch {saved.epoch + 1} begins again, as its rows differ now")
        self.session.standing = standing
        self.data = self._scaled(data)
        self.held_out = _some(self.data, held) if len(held) else None

    def train(self) -> None:
        session, standing = self.session, self.standing
        if not (self.data and standing):
            return
        session.measures["training_rows"] = standing.rows
        if self.held_out:  # a run that is cut short has curves too
            session.measures["held_out"] = Measure(len(self.held_out.features), None, None)
        self._start_table()
        first, last = standing.epoch, standing.epoch + self.plan.epochs
        orders = Orders(self.trained, session.seed if standing.shuffle else None)
        batch_work = standing.batch * (self.instance.unit_count + 10)
        # A power of ten, so that the rows which the terminal picks from the table are among those measured.
        stride = next(10**power for power in range(99) if self.plan.epochs <= _MOST_MEASUREMENTS * 10**power)
        first_values = self._watched()  # before the learner compiles, so that it keeps what is watched
        if self.plan.epochs:
            self.learner.train(self.data.features, self.data.targets, self.trained[:0], standing.batch, first + 1)
        self._record(None, first_values, measure=True)
        for epoch in range(first + 1, last + 1):
            order = orders.of(epoch)
            while standing.epoch < epoch:
                share = (epoch - 1 - first + standing.done / standing.rows) / self.plan.epochs
                session.progress(Share(f"epoch {epoch:,} of {last:,}{self._news}", share))
                part = (self.learner.pace // batch_work + 1) * standing.batch
                loss = session.interrupts.whole(self._teach, self.data, standing, order[standing.done :][:part])
            self._record(loss, self._watched(), measure=(epoch - first) % stride == 0 or epoch == last)

    def _teach(self, data: Dataset, standing: Standing, rows: Any) -> Value:
        """Returns the epoch's loss so far."""
        self._latest = None
        loss = self._loss + (
            self.learner.train(data.features, data.targets, rows, standing.batch, standing.epoch + 1) or 0
        )
        _check_sum(loss, f"in epoch {standing.epoch + 1}")
        standing.done += len(rows)
        if standing.done == standing.rows:
            standing.epoch, standing.done = standing.epoch + 1, 0
        self._loss = loss if standing.done else 0
        standing.loss = float(self._loss)
        return loss

    def _start_table(self) -> None:
        session = self.session
        watched = session.watched or session.setup.watched([self.parts["watch"].name] if "watch" in self.parts else [])
        reads = self.instance.footprints.of(*watched.values()).reads
        if lost := [name for name in (session.start.dropped if session.start else ()) if name in reads]:
            session.notes.append(
                f"the saved state lacks {', '.join(lost)}, which no lesson reads: first values stand in until it is "
                "written again; to keep it, --watch it in the run that saves"
            )
        has_loss = "loss" in self.parts
        shown = {"epoch": True, "loss": has_loss}
        if self.held_out:
            shown |= {HELD_OUT_LOSS: has_loss, HELD_OUT_ACCURACY: bool(self.levels and "prediction" in self.parts)}
        self._leading = [title for title in shown if shown[title]]
        session.recorder = Recorder(self.instance, self._leading, watched)

    def _record(self, loss: Value, watched: list[Value], measure: bool) -> None:
        assert self.standing
        leading = {"epoch": self.standing.epoch, "loss": loss}
        if measure and (held := self._measure_held_out()):
            leading |= {HELD_OUT_LOSS: held.loss, HELD_OUT_ACCURACY: held.accuracy}
            self._accuracy_news = "" if held.accuracy is None else f", held out {held.accuracy:.1%}"
        self._news = ("" if loss is None else f", loss {float(loss):.4g}") + self._accuracy_news
        self.session.recorder.record(list(map(leading.get, self._leading)), watched)

    def _watched(self) -> list[Value]:
        session = self.session
        if not (expressions := session.recorder.expressions):
            return []
        if self.data and not self.learner.time and self.parts["features"].name in session.simulator.read_at_first:
            row = self.trained[0]
            pins = self.curriculum.pins(self.data.features[row], self.data.targets[row], session.arithmetic)
            return session.simulator.values(expressions, pins)
        return self.learner.values(expressions)

    def conclude(self) -> None:
        """Measures and predicts in the final state."""
        measures = self.session.measures
        measures["classes"] = self.classes
        if held := self._measure_held_out():
            measures["held_out"] = held
        if self.data and {"prediction", "targets"} <= self.parts.keys():
            is_all = len(self.trained) == len(self.data.features)
            outputs, measure = self._measure(self.data if is_all else _some(self.data, self.trained), "training rows")
            measures |= {"loss": measure.loss, "accuracy": measure.accuracy, "predicted": self._predictions(outputs)}
        if self.questions is not None:
            unknown = np.repeat(self._some_target(), len(self.questions), axis=0)
            outputs, _ = self._predict(self.questions, unknown, "rows of --predict")
            measures["predicted"] = replace(self._predictions(outputs), asked=True)

    def _measure_held_out(self) -> Measure | None:
        if self.held_out and not self._latest:
            self._latest = self._measure(self.held_out, "held-out rows")[1]
        return self._latest

    def _measure(self, data: Dataset, what: str) -> tuple[Any, Measure]:
        predictions, loss = self._predict(data.features, data.targets, what)
        _check_sum(loss or 0, f"of the {what}")
        outputs, accuracy = as_floats(predictions), None
        if self.levels and outputs is not None and outputs.shape == data.targets.shape:
            accuracy = float(np.mean(chosen(outputs, self.levels) == chosen(data.targets, self.levels)))
        return predictions, Measure(len(data.features), None if loss is None else float(loss), accuracy)

    def _predict(self, features: Any, targets: Any, what: str) -> tuple[Any, Value]:
        try:
            if isinstance(self.learner, PythonLearner):  # Ctrl-C must not wait for it, and it puts its state back
                return self.learner.predict(features, targets)
            return self.session.interrupts.whole(self.learner.predict, features, targets)
        except Halt:
            self.session.notes.append(f"the run stopped on one of the {what}, and counts it among those")
            raise

    def _some_target(self) -> Any:
        """One row, to stand in for targets that are not known. It meets the assumptions."""
        row, machine = [0] * self.curriculum.widths["targets"], self.instance.machine
        assumed = self.instance.footprints.of(*machine.assumptions, *machine.initially).reads
        if row and self.parts["targets"].name in assumed:
            row = self.session.simulator.values([self.curriculum.calls["targets"]])[0]
        return np.array([row], object if self.exact else float)

    def _predictions(self, predictions: Any) -> Predictions:
        outputs = as_floats(predictions)
        if not isinstance(predictions, np.ndarray):
            predictions = [[] if row is None else list(map(plain_number, row)) for row in predictions]
        width = max(map(len, predictions)) if outputs is None else outputs.shape[1]
        layout = self.standing.layout if self.standing else Layout([], [], [], [])
        # A model without targets, such as an associative memory, answers in terms of its inputs.
        titles = self.classes[-width:] or layout.titles(layout.targets or layout.inputs)
        if len(titles) != width:
            titles = [f"output {place}" for place in range(width)]
        has_classes = self.classes and outputs is not None and width == self.curriculum.widths["targets"]
        labels = np.array(self.classes, object)[chosen(outputs, (0, 1))] if has_classes else ()
        return Predictions(titles, predictions, labels)


def _worth_saving(machine: Machine) -> list[str]:
    """All of the state but the units' messages, which would slow training several times."""
    return [
        it.name
        for it in machine.with_role(*DYNAMIC)
        if is_exported(it) or not any(isinstance(parameter.type, Kind) for parameter in it.parameters)
    ]


def _check_sum(loss: Value, where: str) -> None:
    """The learners check each row's loss. Reports hold floats, so an exact sum must fit too."""
    if not abs(loss) <= int(sys.float_info.max):
        reason = f"the sum of the losses {where} overflows float64; try a lower rate or smaller values"
        raise Halt([Result(WELL_DEFINED, Verdict.UNKNOWN, METHOD, reason=reason)])


def _some(data: Dataset, rows: Any) -> Dataset:
    return replace(data, features=data.features[rows], targets=data.targets[rows])
