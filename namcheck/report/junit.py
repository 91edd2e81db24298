"""A report as JUnit XML, for CI servers. It is red exactly when the exit status is not 0."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..asm.verdicts import Result, Verdict
from . import terminal
from .reports import Report, account
from .simulations import Simulation

_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(report: Report) -> str:
    cases = [_case(report, result) for result in _results(report)]
    totals = {
        "tests": str(len(cases)),
        "failures": str(sum(case.find("failure") is not None for case in cases)),
        "errors": str(sum(case.find("error") is not None for case in cases)),
        "time": f"{max((result.seconds for result in report.results), default=0):.3f}",  # engines run side by side
    }
    root = Element("testsuites", totals, name="namcheck")
    suite = SubElement(root, "testsuite", totals, name=report.spec, skipped="0")
    suite.extend(cases)
    context = [terminal.heading(report.spec, report.scope), terminal.notes(report.results, report.warnings)]
    SubElement(suite, "system-out").text = terminal.joined(context)
    indent(root)
    text = _ILLEGAL_IN_XML.sub(lambda found: ascii(found[0])[1:-1], tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _results(report: Report) -> list[Result]:
    results = list(report.results)
    if isinstance(report, Simulation):  # its results leave out the properties that held
        reported = {result.property for result in results}
        results += [
            Result(name, Verdict.BOUNDED, depth=report.steps) for name in report.watched if name not in reported
        ]
    if report.interrupted:
        results.append(Result("(interrupted)", Verdict.UNKNOWN, reason="the command was stopped before it finished"))
    return results


def _case(report: Report, result: Result) -> Element:
    case = Element("testcase", classname=report.spec, name=result.property, time=f"{result.seconds:.3f}")
    message = account(result)
    if result.verdict is Verdict.VIOLATED:
        outcome = SubElement(case, "failure", type=result.verdict.value, message=message)
    elif result.verdict is Verdict.UNKNOWN:
        outcome = SubElement(case, "error", type=result.verdict.value, message=message)
    elif result.verdict is Verdict.BOUNDED and report.require_proved:
        outcome = SubElement(case, "error", type=result.verdict.value, message=f"{message}, but a proof is required")
    else:
        outcome = SubElement(case, "system-out")
    outcome.text = "\n\n".join(filter(None, [message, result.explanation]))
    return case
