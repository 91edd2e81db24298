"""`check` and `recheck`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import fspath
from pathlib import Path

from ..asm.machine import ACROSS_RUNS
from ..asm.source import suggest
from ..asm.verdicts import Result, Verdict
from ..report.reports import Report
from ..spec import Spec
from .chains import read_conditions, with_chains
from .common import (
    DEFAULT_TIMEOUT,
    RECHECK_TIMEOUT,
    File,
    Progress,
    alarm,
    bare_scope,
    deadline_after,
    listed,
    protect,
    require,
    room,
    selected,
    set_up,
)
from .networks import check_forward
from .outputs import Outputs

_CERTIFICATE_SHARE = 0.25  # of the time, kept back for writing a certificate
ENGINES = ("auto", "bmc", "induction", "explicit", "bounds")


def check(
    spec: Spec | File,
    *,
    network: str | None = None,
    settings: Mapping[str, object] | None = None,
    properties: Sequence[str] = (),
    probabilities: Sequence[str] = (),
    vnnlib: File | None = None,
    engine: str = "auto",
    depth: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    all_networks: bool = False,
    require_proved: bool = False,
    show_induction: bool = False,
    trace: File | None = None,
    html: File | None = None,
    junit: File | None = None,
    smt: File | None = None,
    certificate: File | None = None,
    progress: Progress = lambda _: None,
) -> Report:
    """Decide every property, or those named and the built-in three, with the strongest verdict that time allows."""
    from ..engines.encoding import write_encoding
    from ..engines.findings import job_for
    from ..engines.strategy import ENCODING, decide, engines_for
    from ..engines.workers import Assignment

    deadline = deadline_after(timeout)
    require(engine in ENGINES, f"there is no engine `{engine}`", suggest(engine, ENGINES, ", ".join(ENGINES)))
    require(depth is None or depth >= 0, "the depth cannot be negative")
    require(not (all_networks and smt), "--smt needs one network", "--certificate writes a proof for all")
    outputs = Outputs(trace, html, junit)
    with room():
        if vnnlib is not None and not isinstance(spec, Spec):
            return outputs.write(check_forward(spec, vnnlib, engine, deadline, progress))
        spec = spec if isinstance(spec, Spec) else Spec.read(spec)
        names = selected(spec, listed(properties))
        protect(spec, *outputs, smt)
        if certificate is not None:
            from ..certificates.write import check_folder, write_certificate

            check_folder(Path(certificate))
        try:
            with alarm(deadline):
                setup = set_up(spec, network, settings, all_networks)
                conditions = read_conditions(setup, listed(probabilities), names)
                scope = setup.scope("the reals")
        except TimeoutError:
            reason = "time ran out while the spec and its network were set up; try a longer --timeout"
            results = [Result(name, Verdict.UNKNOWN, reason=reason) for name in names]
            return outputs.write(Report(spec.name, bare_scope(), results))
        job = replace(job_for(setup, names, depth, deepen=engine == "auto"), show_induction=show_induction)
        engines = engines_for(job, engine, all_networks, one_proof=certificate is not None)
        if smt:
            stepwise = [it for it in job.goals if job.instance.machine.properties[it.property].form not in ACROSS_RUNS]
            engines[ENCODING] = Assignment(partial(write_encoding, fspath(smt)), replace(job, goals=stepwise))
        decision = decide(job, engines, deadline - _CERTIFICATE_SHARE * timeout * (certificate is not None), progress)
        warnings = list(decision.warnings)
        if certificate is not None and not decision.interrupted:
            warnings.append(write_certificate(Path(certificate), setup, job, decision.proof, deadline))
        report = Report(spec.name, scope, decision.results, warnings, decision.interrupted, require_proved)
        if not all_networks and not decision.interrupted:
            report = with_chains(setup.instance, report, conditions, deadline)
        return outputs.write(report)


def recheck(path: File, *, timeout: float = RECHECK_TIMEOUT, progress: Progress = lambda _: None) -> Report:
    """Check every certificate under a folder: that it fits its spec as that is now, and that cvc5 agrees."""
    from ..certificates.recheck import find_certificates, recheck_folder

    deadline, results = deadline_after(timeout), []
    report = partial(Report, fspath(path), bare_scope())
    with room():
        try:
            for folder in find_certificates(Path(path)):
                results += recheck_folder(folder, deadline, progress)
        except KeyboardInterrupt:
            return report(results, interrupted=True)
    return report(results)
