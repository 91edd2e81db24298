"""A batch from its parcels to its report."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from ..asm.source import counted
from ..asm.verdicts import Result, Verdict
from ..report.batches import Outcome, report_from
from ..report.progress import Share
from ..report.reports import INTERRUPTED, Report
from .cluster import run_on_cluster
from .jobs import Job
from .local import default_workers, run_locally
from .parcels import Parcel
from .store import Store
from .worker import failure

Answers = dict[str, dict[str, Any]]  # by the parcel's key


def run(
    parcels: list[Parcel], store: Store, scheduler: str | None, workers: int | None, progress: Callable[[str], None]
) -> Answers:
    """After Ctrl-C, some answers are missing."""
    answers: Answers = {}

    def note(remark: str = "") -> None:
        text = f"{len(answers):,} of {counted(len(parcels), 'job')} done{remark}"
        progress(Share(text, len(answers) / len(parcels)))

    if scheduler is None:
        coming = run_locally(parcels, workers or default_workers())
    else:
        coming = run_on_cluster(parcels, scheduler, note)
    try:
        with closing(coming):
            for parcel, answer in coming:
                if _is_lasting(answer):
                    store.save(parcel.key, answer)
                answers[parcel.key] = answer
                note()
    except KeyboardInterrupt:
        pass
    return answers


def _is_lasting(answer: dict[str, Any]) -> bool:
    """A failure or a dead engine may be the fault of one worker, so the next run tries again."""
    if "error" in answer:
        return False
    remarks = [*answer["warnings"], *(result.get("reason", "") for result in answer["results"])]
    return not any("engine died" in remark or "out of memory" in remark for remark in remarks)


def outcome(job: Job, parcel: Parcel, answer: dict[str, Any] | None, resumed: bool, require_proved: bool) -> Outcome:
    """Files get back the names that the job file gave them."""
    answer = answer or failure(INTERRUPTED, "interrupted")
    if error := answer.get("error"):
        for name, (path, _) in parcel.files.items():
            error = error.replace(name, str(path))
        scope = {"numbers": "the reals", "fixed": {}, "free": [], "assumptions": []}
        report = Report(job.options["spec"], scope, [Result("(job)", Verdict.UNKNOWN, reason=error)])
        return Outcome(job.name, job.options, report, error=error, error_status=answer["status"])
    report = replace(report_from(answer), spec=job.options["spec"], require_proved=require_proved)
    if "network" in job.options and report.scope.get("network") == parcel.options["network"]:
        report = replace(report, scope=report.scope | {"network": job.options["network"]})
    return Outcome(job.name, job.options, report, resumed, misclassified=answer.get("misclassified"))
