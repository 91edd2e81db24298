"""A batch from its parcels to its report."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from ..asm.source import InputError, counted
from ..asm.verdicts import Result, Verdict
from ..report.batches import Outcome, report_from
from ..report.progress import Share
from ..report.reports import BAD_INPUT, INTERRUPTED, Report, bare_scope
from .parcels import Parcel
from .store import Store
from .worker import Answer, failure

_TICK = 0.5  # seconds between looks at a pool, whose workers may come and go


class Pool(Protocol):
    def size(self) -> int:
        """How many jobs it can run at once, as it is now."""

    def submit(self, shipment: dict[str, Any]) -> Any:
        """A future."""

    def answer(self, future: Any) -> Answer: ...

    def close(self) -> None:
        """Stops the checks that still run."""


def run(parcels: list[Parcel], pool: Pool, store: Store, progress: Callable[[str], None]) -> dict[str, Answer]:
    """The answers, by their parcels' keys. After Ctrl-C, some are missing."""
    answers: dict[str, Answer] = {}
    trouble = ""  # the first failure is told at once, so that it can be mended before the batch ends

    def note(remark: str) -> None:
        text = f"{len(answers):,} of {counted(len(parcels), 'job')} done{remark}{trouble}"
        progress(Share(text, len(answers) / len(parcels)))

    with suppress(KeyboardInterrupt):
        for parcel, answer in _answers(pool, deque(parcels), note):
            answers[parcel.key] = answer
            store.save(parcel, answer)
            if "error" in answer and not trouble:
                trouble = f"; {parcel.job.name} failed: {parcel.at_home(answer['error']).splitlines()[0]}"
    return answers


def _answers(pool: Pool, waiting: deque[Parcel], note: Callable[[str], None]) -> Iterator[tuple[Parcel, Answer]]:
    """Each as it comes. A job is sent only when a worker is free, or it could wait behind a long one."""
    sent: dict[Any, Parcel] = {}
    woken = threading.Event()
    while waiting or sent:
        size = pool.size()
        note("" if size else "; the cluster has no workers")
        while waiting and len(sent) < size:
            parcel = waiting.popleft()
            try:
                shipment = parcel.shipment()
            except InputError as error:
                yield parcel, failure(BAD_INPUT, str(error))
                continue
            sent[future := pool.submit(shipment)] = parcel
            future.add_done_callback(lambda _: woken.set())
        woken.wait(_TICK)
        woken.clear()
        for future in [future for future in sent if future.done()]:
            yield sent.pop(future), pool.answer(future)


def outcome(parcel: Parcel, answer: Answer | None, resumed: bool, require_proved: bool) -> Outcome:
    """Files get back the names that they have on this machine."""
    job, answer = parcel.job, answer or failure(INTERRUPTED, "interrupted")
    if "error" in answer:
        error = parcel.at_home(answer["error"])
        report = Report(job.options["spec"], bare_scope(), [Result("(job)", Verdict.UNKNOWN, reason=error)])
        return Outcome(job.name, job.options, report, error=error, error_status=answer["status"])
    report = report_from(answer)
    results = [
        replace(it, trace=it.trace | {"#meta": parcel.at_home(it.trace["#meta"])}) if it.trace else it
        for it in report.results
    ]
    scope, warnings = parcel.at_home(report.scope), parcel.at_home(report.warnings)
    report = Report(job.options["spec"], scope, results, warnings, require_proved=require_proved)
    return Outcome(job.name, job.options, report, resumed, misclassified=answer.get("misclassified"))
