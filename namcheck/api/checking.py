"""`check` and `recheck`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from ..asm.machine import ACROSS_RUNS
from ..asm.source import InputError, suggest
from ..asm.verdicts import Result, Verdict
from ..network.claims import ports_of
from ..network.formats import Network, is_network_file, network_name
from ..network.vnnlib import Query, read_vnnlib
from ..report.reports import Report, bare_scope
from ..spec import Spec
from .chains import read_conditions, with_chains
from .common import (
    DEFAULT_TIMEOUT,
    RECHECK_TIMEOUT,
    File,
    Progress,
    alarm,
    deadline_after,
    listed,
    protect,
    require,
    room,
    selected,
    set_up,
)
from .networks import for_query
from .outputs import Outputs
from .properties import add_query, with_subject, with_witness, write_result

_CERTIFICATE_SHARE = 0.25  # of the time, kept back for writing a certificate
ENGINES = ("auto", "bmc", "induction", "explicit", "bounds")


def check(
    spec: Spec | File | Network,
    *,
    network: Network = None,
    settings: Mapping[str, object] | None = None,
    properties: Sequence[str] = (),
    probabilities: Sequence[str] = (),
    vnnlib: File | None = None,
    result: File | None = None,
    data: object = None,
    target: Sequence[str] = (),
    radius: float | str | None = None,
    clip: tuple[float, float] | str | None = None,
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
    """Decide every property, or those named and the built-in three, with the strongest verdict that time allows.

    In place of a spec, a trained network (a file or a graph) is checked against `vnnlib`, or for robustness on `data`.
    """
    from ..engines.encoding import write_encoding
    from ..engines.findings import job_for
    from ..engines.strategy import ENCODING, decide, engines_for
    from ..engines.workers import Assignment

    deadline = deadline_after(timeout)
    require(engine in ENGINES, f"there is no engine `{engine}`", suggest(engine, ENGINES, ", ".join(ENGINES)))
    require(depth is None or depth >= 0, "the depth cannot be negative")
    require(not (all_networks and smt), "--smt needs one network", "--certificate writes a proof for all")
    require((data is None) == (radius is None), "--data and --radius go together")
    require(data is not None or (clip is None and not target), "--clip and --target need --data and --radius")
    require(vnnlib is not None or result is None, "--result needs --vnnlib")
    require(
        vnnlib is None or not (all_networks or certificate),
        "--vnnlib goes with neither --all-networks nor --certificate",
    )
    outputs = Outputs(trace, html, junit)
    with room():
        query = None if vnnlib is None else read_vnnlib(Path(vnnlib))
        if is_network_file(spec) or not isinstance(spec, Spec | str | PathLike):
            unused = {"network": network, "set": settings, "probability": probabilities, "all-networks": all_networks}
            unused |= {"depth": depth is not None, "smt": smt, "certificate": certificate}
            for option in (option for option, value in unused.items() if value):
                raise InputError(
                    f"--{option} is for specs", hint="to check a spec on it, write `backprop --network NET`"
                )
            protect(None, *outputs, result, read=(spec, vnnlib, data))
            rows = None if data is None else (data, listed(target), radius, clip)
            report = _check_network(spec, query, rows, listed(properties), engine, deadline, progress)
            return _written(replace(report, require_proved=require_proved), outputs, query, result)
        require(data is None, "--data and --radius are for network files", "write `namcheck check NET.onnx --data ...`")
        spec = spec if isinstance(spec, Spec) else Spec.read(spec)
        names = selected(spec, listed(properties), [query.name] if query else [])
        protect(spec, *outputs, smt, result, read=(network, vnnlib))
        if certificate is not None:
            from ..certificates.write import check_folder, write_certificate

            check_folder(Path(certificate))
        try:
            with alarm(deadline):
                setup = set_up(spec, network, settings, all_networks)
                if query:
                    add_query(setup, ports := ports_of(setup.instance), query)
                conditions = read_conditions(setup, listed(probabilities), names)
                scope = setup.scope("the reals")
        except TimeoutError:
            return _written(_too_late(spec.name, names), outputs, query, result)
        job = replace(job_for(setup, names, depth, deepen=engine == "auto"), show_induction=show_induction)
        engines = engines_for(job, engine, all_networks, one_proof=certificate is not None)
        if smt:
            stepwise = [it for it in job.goals if job.instance.machine.properties[it.property].form not in ACROSS_RUNS]
            engines[ENCODING] = Assignment(partial(write_encoding, fspath(smt)), replace(job, goals=stepwise))
        decision = decide(job, engines, deadline - _CERTIFICATE_SHARE * timeout * (certificate is not None), progress)
        warnings = list(decision.warnings)
        if query and is_network_file(network) and setup.instance.machine.training:
            warnings.append(f"{query.name} covers the network as it learns too; `check {network}` keeps its weights")
        if certificate is not None and not decision.interrupted:
            warnings.append(write_certificate(Path(certificate), setup, job, decision.proof, deadline))
        results = [
            with_witness(it, setup, ports) if query and it.property == query.name else it for it in decision.results
        ]
        # A property that cannot be had for all networks is left out, unless it is asked for or in doubt.
        for apart in [it for it in results if it.proved_on and not properties]:
            results.remove(apart)
            warnings.append(f"{apart.property} has no verdict for all networks: it is proved on {apart.proved_on}")
        report = Report(spec.name, scope, results, warnings, decision.interrupted, require_proved)
        if not all_networks and not decision.interrupted:
            report = with_chains(setup.instance, report, conditions, deadline)
        return _written(report, outputs, query, result)


def _check_network(
    network: Network,
    query: Query | None,
    rows: tuple[object, list[str], object, object] | None,
    wanted: list[str],
    engine: str,
    deadline: float,
    progress: Progress,
) -> Report:
    # The kernel's own proofs would read as "this network is safe".
    hint = "give --vnnlib FILE, or --data CSV --radius R; to check its training, write `backprop --network NET`"
    require((query is None) != (rows is None), "a network needs one thing to be checked for", hint)
    try:
        with alarm(deadline):
            if query:
                forward = for_query(network, query)
            else:
                from .robustness import RobustnessCheck

                assert rows
                forward = RobustnessCheck(network, *rows)
    except TimeoutError:
        return _too_late(network_name(network), [query.name if query else "robustness"])
    for name in wanted:
        require(name in forward.names, f"there is no property `{name}`", suggest(name, forward.names))
    forward.names = [name for name in forward.names if name in wanted or not wanted]
    return forward.report(engine, deadline, progress)


def _too_late(spec: str, names: list[str]) -> Report:
    reason = "time ran out while the spec and its network were set up; try a longer --timeout"
    return Report(spec, bare_scope(), [Result(name, Verdict.UNKNOWN, reason=reason) for name in names])


def _written(report: Report, outputs: Outputs, query: Query | None, result: File | None) -> Report:
    if query:
        results = [
            with_subject(it, vnnlib=query.source.path) if it.property == query.name else it for it in report.results
        ]
        report = replace(report, results=results)
    report = outputs.write(report)
    if query and result is not None:
        return replace(report, warnings=[*report.warnings, write_result(result, report[query.name])])
    return report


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
