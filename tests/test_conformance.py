"""The core language's cases. Each states in comments what it expects."""

import re
from pathlib import Path

import pytest

import namcheck
from namcheck.asm.machine import BUILT_IN

CASES = sorted((Path(__file__).parent / "conformance").glob("*.nam"))


def directives(case, name):
    return [line.split() for line in re.findall(rf"^# {name} (.*)", case.read_text(encoding="utf-8"), re.MULTILINE)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case):
    expectations = directives(case, "expect")
    words = [word for line in directives(case, "options") for word in line]
    options = {
        key[2:]: int(value) if value.isdigit() else value for key, value in zip(words[::2], words[1::2], strict=True)
    }
    if expectations[0][0] == "error":
        _, word, *line = expectations[0]
        with pytest.raises(namcheck.InputError, match=word) as error:
            namcheck.check(case, **options)
        assert ":".join([case.name, *line]) in str(error.value)
        return
    report = namcheck.check(case, **options)
    mentioned = {name for name, *_ in expectations}
    for name, verdict, *steps in expectations + [[name, "not-violated"] for name in BUILT_IN if name not in mentioned]:
        assert report[name].verdict != "violated" if verdict == "not-violated" else report[name].verdict == verdict
        assert not steps or report[name].steps == int(steps[0])
