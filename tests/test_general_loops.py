"""Loops over ranges, whose checks compiled code makes once, fail exactly when they do in Python."""

import pytest
from test_general import agreed, python_steps, written  # noqa: F401

from namcheck.api.common import set_up

LOOPS = """
static low: int = 0
static high: int = 0
static lost: bool = false
controlled n: int = 0
controlled v: list[real] = [i / 4 for i in 0..39]
controlled total: real = 0
controlled some: set[1..50] = {}
derived first: int = if n == 5 then low else 1
derived last: int = if n == 5 then high else 38
rule main =
  n += 1
  if n == 4 and lost then v := undef
  let range = first..last in
    total := sum(v[i] * n for i in range) + sum(v[i] for i in 0..99 if i < 3 and n != 5) + size(range)
    some := {i + 1 for i in range if i + 1 in range} | {i for i in 1..high if n == 7}
"""


@pytest.mark.parametrize(
    ("low", "high", "lost", "fails_at"),
    [(0, 39, False, None), (-1, 39, False, 5), (0, 40, False, 5), (0, 0, True, 5), (1, 0, True, 6), (60, 51, False, 7)],
)
def test_checks_before_a_loop(low, high, lost, fails_at, python_steps):  # noqa: F811
    setup = set_up(written(LOOPS).spec, None, {"low": low, "high": high, "lost": lost})
    due = agreed(setup, 9, ["total", "some"])
    assert due["ending"] == (fails_at and [("wellDefined", "violated", fails_at, False)])
    assert set(python_steps) <= {0, due["time"]}


def test_constants_that_are_one_float_are_one_element(python_steps):  # noqa: F811
    rule = "n += size({0.1, 0.10000000000000000001}) + size({[0.1], [0.10000000000000000001]})"
    assert agreed(written(f"controlled n: int = 0\nrule main = {rule}\n"), 4, ["n"])["table"] == [[0], [2], [4], [6]]
    assert set(python_steps) <= {0}
