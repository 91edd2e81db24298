"""Fine points on which an engine once differed from the reference interpreter."""

import pytest

import namcheck


def verdict(text, name, engine="bmc"):
    results = namcheck.check(namcheck.loads(text), engine=engine, depth=3, timeout=20).results
    return next((result.verdict, result.steps) for result in results if result.property == name)


def test_a_whole_real_factor_leaves_whole_bounds():
    text = """
monitored n: 0..2
rule main = skip
invariant short: size(0..floor(n * (0.5 + 1.5))) < 5
"""
    assert verdict(text, "short") == ("violated", 0)


@pytest.mark.parametrize("update", ["if m in D then d := m", "if d + m in D then accumulate d by m"])
def test_a_domain_bounds_the_end_of_a_range_whatever_was_stored_in_it(update):
    text = f"""
domain D = 0..3
monitored m: int
controlled d: D = 0
rule main = {update}
invariant small: sum(i for i in 0..d - 1) < 3
"""
    assert verdict(text, "small") == ("violated", 1)


def test_a_set_of_free_reals_has_an_order():
    text = """
monitored r: real
rule main = skip
invariant first: argmax(0 for x in {r, 1.0}) == min(r, 1)
invariant listed: [x for x in {r, 1.0}][0] == r
"""
    assert verdict(text, "first", "induction") == ("proved", None)
    assert verdict(text, "listed") == ("violated", 0)


@pytest.mark.parametrize(
    "condition",
    [
        "{1} == (if k then {1} else (let {x} = {} in x))",
        "{1} == (if k then {1} else [][0])",
        "flagOf(undef)",
        "size(R(true, undef).items) > 0",
        "undef in {R(k, {})}",
        "(if k then not m else (undef or k)) == k",
    ],
)
def test_a_value_without_a_type_is_ill_defined_and_no_crash(condition):
    text = f"""
record R = {{flag: bool, items: set[int]}}
monitored m: bool
monitored k: bool
controlled b: bool = false
derived flagOf(r: R): bool = r.flag
rule main = if m then b := {condition}
"""
    assert verdict(text, "wellDefined") == ("violated", 0)
    assert namcheck.simulate(namcheck.loads(text), steps=30).results[0].verdict == "violated"


def test_an_int_stays_in_its_domain_beside_nonlinear_reals():
    listed = " or ".join(f"n == {n}" for n in range(21))
    text = f"""
monitored n: 0..20
monitored r: real
rule main = skip
invariant inside: ({listed}) and r * r + 1 != r
"""
    assert verdict(text, "inside") == ("bounded", None)
    assert verdict(text, "inside", "induction") == ("proved", None)


@pytest.mark.parametrize("declaration", ["0..2 = 0", "int = if size(s) > 1 then 1 else 0"])
def test_a_first_value_that_cannot_fail_needs_no_bound_on_its_arguments(declaration):
    text = f"""
controlled seen(s: set[int]): {declaration}
rule main = seen({{1}}) := 2
invariant unseen: seen({{1}}) == 0
"""
    assert verdict(text, "unseen") == ("violated", 1)


def test_a_constant_first_value_is_held_to_its_range():
    with pytest.raises(namcheck.InputError, match="first value"):
        verdict("controlled seen(n: int): 0..2 = 3\nrule main = skip\n", "wellDefined")
