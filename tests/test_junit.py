"""JUnit XML, as a CI server reads it."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

import namcheck
from namcheck.api.outputs import Outputs
from namcheck.asm.verdicts import Result, Verdict
from namcheck.report.reports import Report, bare_scope

PROVED = Result("safe", Verdict.PROVED, "induction")
BOUNDED = Result("safe", Verdict.BOUNDED, "bmc", depth=20)
UNKNOWN = Result("safe", Verdict.UNKNOWN, reason="time ran out")
VIOLATED = Result("safe", Verdict.VIOLATED, "bmc", steps=2, when="after step 2", explanation="`n < 2` is false")


@pytest.fixture
def suite_of(tmp_path):
    def written(report):
        Outputs(junit=tmp_path / "junit.xml").write(report)
        return ElementTree.parse(tmp_path / "junit.xml").find("testsuite")

    return written


def test_command_writes_a_case_for_each_property(tmp_path):
    command = [sys.executable, "-m", "namcheck", "check", "faults/tied_clash", "--junit", tmp_path / "out.xml"]
    assert subprocess.run(command, capture_output=True, timeout=60).returncode == 1
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    failures = {case.get("name"): case.find("failure") for case in suite.iter("testcase")}
    assert (len(failures), suite.get("tests"), suite.get("failures"), suite.get("errors")) == (8, "8", "3", "0")
    assert failures["termination"] is None
    assert failures["consistentUpdates"].get("message") == "violated in step 7, in pass 2"
    assert "weight(tap[0]) is given two values in one step" in failures["consistentUpdates"].text
    assert "on twoTaps (3 units), over the reals" in suite.find("system-out").text


@pytest.mark.parametrize(
    ("result", "options", "tag", "text"),
    [
        (PROVED, {"require_proved": True}, "system-out", "proved by induction"),
        (BOUNDED, {}, "system-out", "no violation within 20 steps"),
        (BOUNDED, {"require_proved": True}, "error", "no violation within 20 steps"),
        (UNKNOWN, {}, "error", "time ran out"),
        (VIOLATED, {}, "failure", "`n < 2` is false"),
        (PROVED, {"interrupted": True}, "error", "stopped before it finished"),
    ],
)
def test_suite_is_red_exactly_when_the_exit_status_is(suite_of, result, options, tag, text):
    report = Report("spec", bare_scope(), [result], **options)
    suite = suite_of(report)
    (outcome,) = suite.findall("testcase")[-1]
    assert outcome.tag == tag and text in outcome.text
    assert (suite.get("failures") == suite.get("errors") == "0") == report.ok


def test_any_text_gives_well_formed_xml(suite_of):
    text = 'a\x00\x1b[31m\udcff\uffff <b> & "]]>" é𝛿'
    suite = suite_of(Report(text, bare_scope(), [Result("p", Verdict.UNKNOWN, reason=text)], [text]))
    readable = r'a\x00\x1b[31m\udcff\uffff <b> & "]]>" é𝛿'
    assert suite.get("name") == readable
    assert suite.find("testcase/error").text == f"unknown: {readable}"


def test_simulation_lists_the_properties_that_held(suite_of):
    spec = namcheck.loads("controlled n: int = 0\nrule main = n += 1\ninvariant small: n < 9\n")
    passing, failing = (suite_of(namcheck.simulate(spec, steps=steps)) for steps in (3, 12))
    assert passing.find("testcase[@name='small']/system-out").text.endswith("no violation within 3 steps")
    assert "`n < 9` is false" in failing.find("testcase[@name='small']/failure").text
    assert passing.get("tests") == failing.get("tests")
