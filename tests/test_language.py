"""The language as its users write it: layout, operators, types, modules, and the messages for mistakes."""

import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

import namcheck
from namcheck import InputError
from namcheck.spec import Setup

ROOT = Path(__file__).parent.parent
X = "controlled x: int = 0\n"
PRELUDE = """
enum Colour = red | green | blue
domain Digit = 0..9
record Point = {x: int, y: real}
controlled nothing: int
rule main = skip
"""


def run(text, *watch, steps=1, name="spec.nam", **options):
    return namcheck.simulate(namcheck.loads(text, name), steps=steps, exact=True, watch=watch, **options)


def final(text, *watch, **options):
    simulation = run(text, *watch, **options)
    assert simulation.ok, simulation
    return simulation.rows[-1][1:]


def faults(text, **options):
    return {result.property: result.steps for result in run(text, **options).results}


def refusal(text, **options):
    with pytest.raises(InputError) as caught:
        run(text, **options)
    return caught.value


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3", 7),
        ("10 - 3 - 2", 5),
        ("12 / 4 / 2", Fraction(3, 2)),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("2.0 ** -1", Fraction(1, 2)),
        ("[-7 // 2, -7 % 2, 7 % -2, 2 * 7 // 4]", [-4, 1, -1, 3]),
        ("0.1 + 0.2 == 0.3", True),
        ("1e-3", Fraction(1, 1000)),
        ("[0 <= 1 < 2, 0 <= 3 < 2, 1 < 2 == 2]", [True, False, True]),
        ("not 1 == 2", True),
        ("not true and false", False),
        ("true or false and false", True),
        ("true or true implies false", False),
        ("false implies false implies false", True),
        ("if true then 1 else 2 + 3", 1),
        ("(if false then 1 elif true then 2 else 3) + 10", 12),
        ("[false and 1 / 0 > 0, true or 1 / 0 > 0, false implies 1 / 0 > 0]", [False, True, True]),
        ("if true then 1 else 1 / 0", 1),
        ("{1} | {2, 3} & {3}", "{1, 3}"),
        ("{1, 2} & {1, 2} - {1}", "{2}"),
        ("[3 in 1..1 + 2, 4 not in 1..3, 2 in {1} | {2}, 10 in Digit]", [True, True, True, False]),
        ("{d * d for d in Digit if d < 3}", "{0, 1, 4}"),
        ("[size({}), size({1, 1}), size(Colour), size(3..2)]", [0, 1, 3, 0]),
        ("sum(i * j for i in 1..3 for j in 1..i if j != 2)", 15),
        ("[all(d < 9 for d in Digit), any(d == 9 for d in Digit), all(false for i in 1..0)]", [False, True, True]),
        ("[min(2, 1), max(2, 1), min(d + 1 for d in Digit), max(d for d in {4, 7})]", [1, 2, 1, 7]),
        ("[argmax(d % 3 for d in Digit), argmin(abs(2 * d - 7) for d in Digit)]", [2, 3]),
        ("[floor(-1.5), trunc(-1.5), round(0.5), round(1.5), round(-2.5)]", [-2, -1, 0, 2, -2]),
        (
            "[abs(-2), relu(-2), clamp(5, 0, 3), sqrt(9), exp(0), log(1), tanh(0), 2 * sigmoid(0)]",
            [2, 0, 3, 3, 1, 0, 0, 1],
        ),
        ("[nothing == undef, nothing != 1, (let y = nothing in y) == undef]", [True, True, True]),
        ("let a = 1, b = a + 1 in let a = 5 in a * b", 10),
        ("let inside = (1 in {1}) in inside", True),
        ("let {s} = {4} in s", 4),
        ("Point(y = 0.5, x = 2)", "Point(x = 2, y = 0.5)"),
        ("[Point(1, 2).y, ([1, 2] + [3])[2], size([7, 7])]", [2, 3, 2]),
        ("[c for c in Colour if c != green]", ["red", "blue"]),
    ],
)
def test_expression(expression, value):
    assert final(PRELUDE, expression, steps=0) == [value]


@pytest.mark.parametrize(
    "expression",
    [
        *("nothing + 1", "1 / 0", "1 // 0", "1 % 0", "sqrt(-1)", "log(0)", "[1][1]", "[1][-1]", "0.0 ** -1"),
        *("min(d for d in 1..0)", "let {s} = {1, 2} in s", "half(10)", "twice(5)"),
        "if any(1 / d > 0 for d in {-1, 0, 1} | Digit) then 1 else 0",
    ],
)
def test_ill_defined_expression(expression):
    text = PRELUDE.replace("skip", f"r := {expression}") + "controlled r: real\n"
    assert faults(text + "derived half(d: Digit): real = d / 2\nderived twice(d: int): Digit = 2 * d") == {
        "wellDefined": 0
    }


LADDER = """# a comment
rule main =
  if x == 0 then
    if false then x := 50
  # between the branches

  elif x == 1 then x := 60
  else
    x := 70
  choose i in 1..0 do y := 1
  ifnone y := (y +
0) + step
derived step: int =
  2
controlled x: int = 0
controlled y: int = 0"""


@pytest.mark.parametrize(
    "text",
    [
        LADDER,
        LADDER.replace("  ", "\t"),
        LADDER.replace("\n", "\r\n"),
        LADDER.replace("\n", "\r"),
        LADDER.replace("\n", "  \n") + "\n\n",
        "\ufeff" + LADDER,
    ],
    ids=["plain", "tabs", "crlf", "cr", "trailing", "bom"],
)
def test_layout(text, tmp_path):
    assert final(text, "x", "y") == [0, 2]
    (path := tmp_path / "spec.nam").write_bytes(text.encode())
    assert namcheck.simulate(path, steps=1).rows[-1] == [1, 0, 2]


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("if false then x := 1 else x := 2", 2),
        ("if false then skip else if false then x := 1 else x := 2", 2),
        ("if true then if false then x := 1 else x := 2", 2),
        ("if true then if false then x := 1\nelse x := 2", 0),
        ("if true then\n  if false then x := 1\n  else x := 2", 2),
        ("if false then x := 1\nelif true then x := 2\nelse x := 3", 2),
        ("choose i in 1..5 with i * i == 9 do x := i ifnone x := -1", 3),
        ("choose i in 1..5 with i > 9 do\n  x := i\nifnone\n  x := -1", -1),
        ("case x of\n  0 -> x := 1\n  0 -> x := 2\n  else -> x := 3", 1),
        ("case x of\n  5 -> x := 1\n  else -> x := 3", 3),
        ("case x of\n  5 -> x := 1", 0),
        ("x -= 2", -2),
        ("x := 1\nx := 1", 1),
        ("forall i in 1..3, j in 1..i with j > 1 do accumulate x by i * j", 19),
        ("seq\n  x := 3\n  x := x * x\n  x += 1", 10),
        ("seq\n  accumulate x by 2\n  accumulate x by x\naccumulate x by 10", 14),
        ("let x = 4 in set(x + 1)", 5),
        ("let {a} = {6} in\n  set(a)", 6),
    ],
)
def test_rule(rule, value):
    body = rule.replace("\n", "\n  ")
    assert final(f"{X}rule set(v: int) = x := v\nrule main =\n  {body}", "x") == [value]


@pytest.mark.parametrize(
    ("rule", "violated"),
    [
        ("x := 1\nx := 2", {"consistentUpdates"}),
        ("x := 1\naccumulate x by 1", {"consistentUpdates"}),
        ("x += 1\nx += 1", {"noLostUpdates"}),
        ("x += 1\nx -= 1", {"consistentUpdates", "noLostUpdates"}),
        ("x := 1\nx := 2\nd := 1 // x", {"wellDefined"}),
        ("accumulate d by 5\naccumulate d by 5", {"wellDefined"}),
        ("accumulate d by 15\naccumulate d by -10", set()),
        ("choose i in 0..1 with 1 / i > 0 do skip", {"wellDefined"}),
        ("d := undef", set()),
    ],
)
def test_built_in_properties(rule, violated):
    body = rule.replace("\n", "\n  ")
    assert faults(f"{X}controlled d: 0..9 = 0\nrule main =\n  {body}") == dict.fromkeys(violated, 0)


def test_parallel_lines_read_the_old_state():
    assert final(X + "controlled y: int = 1\nrule main =\n  x := y\n  y := x", "x", "y") == [1, 0]


def test_primed_function_takes_its_argument_before_the_step():
    text = (
        X + "controlled f(i: int): int = i\nrule main =\n  x += 1\n  f(x) := -1\ntransition t: f'(x) == -1 and x' > x"
    )
    assert faults(text, steps=3) == {}


@pytest.mark.parametrize("name", ["η", "Δw_1", "вес", "重み", "भार", "x\u0304"])
def test_names_may_hold_any_letters(name):
    assert final(f"controlled {name}: int = 1\nrule main = {name} += 1", name) == [2]


def test_an_accent_means_the_same_however_it_is_encoded():
    assert final("controlled ŷ: int = 1\nrule main = y\u0302 += 1", "ŷ") == [2]


@pytest.mark.parametrize(
    "name",
    [
        "input",
        "kind",
        "rule",
        "static",
        "use",
        "on",
        "network",
        "assert",
        "accumulate",
        "by",
        "sum",
        "min",
        "size",
        "exp",
    ],
)
def test_names_may_equal_declaration_words_and_built_ins(name):
    text = f"controlled {name}: int = 1\nrule main =\n  {name} := {name} + min(size({{5}}), sum(i for i in 1..2))"
    assert final(text, name) == [2]


MAIN = "\nrule main = skip"
MISTAKES = [
    ("rule main = x = 1", "2:15", "expected `:=`", "update with `:=`"),
    ("rule main = if x = 1 then skip", "2:18", "expected `then`", "`==`"),
    ("rule main = if x == 1: skip", "2:22", "expected `then`", "if condition then rule"),
    ("rule main = if x then skip", "2:16", "expected bool", "x != 0"),
    ("rule main = if x > 0 && x < 2 then skip", "2:23", "expected a value", "`and`"),
    ("rule main = x := x ^ 2", "2:20", "unexpected character", "`**`"),
    ("rule main = x *= 2", "2:15", "expected `:=`", "x := x * y"),
    ("rule main = x[0] := 2", "2:14", "expected `:=`", "parentheses"),
    ("rule main = x := $", "2:18", "unexpected character", "remove it"),
    ("rule main = x := (1 + 2", "2:18", "never closed", "add `)`"),
    ("rule main = x := 1 + 2)", "2:23", "closes nothing", "remove it"),
    ("rule main = x := 1 +", "2:21", "expected a value", "add a value"),
    ("rule main = x := 2 x", "2:20", "expected the end of the line", "operator"),
    ("rule main = x := 1 + if true then 1 else 2", "2:22", "expected a value", "parentheses"),
    ("rule main = x := if true then 1", "2:32", "expected `else`", "both branches"),
    ("rule main = x := 1 / 2", "2:18", "expected int", "`floor`"),
    ("rule main = x := 1.5 // 1", "2:18", "expected int", "`floor`"),
    ("rule main = x := true", "2:18", "expected int", "if p then 1 else 0"),
    ("rule main = x := {1}", "2:18", "is set[int]", "one by one"),
    ("rule main = x := arbitrary", "2:18", "expected a value", "first value"),
    ("rule main = x := abs(1, 2)", "2:18", "takes 1 argument, not 2", "abs(x)"),
    ("rule main = x := flor(1.5)", "2:18", "unknown name `flor`", "`floor`"),
    ("rule main = x(1) := 1", "2:13", "takes 0 arguments", "declared as"),
    ("rule main = x := x'", "2:18", "a prime", "`transition`"),
    ("rule main = x := sum(i for i in int)", "2:33", "infinitely many", "domain"),
    ("rule main = x := argmax(i for i in 0..1 for j in 0..1)", "2:18", "one `for`", "one element"),
    ("rule main = foral i in 0..1 do skip", "2:19", "expected `:=`", "`forall`"),
    ("rule main = forall i in 0..1 skip", "2:30", "expected `do`", "do rule"),
    ("rule main = let i = 1 in i := 2", "2:26", "cannot be updated", "`controlled`"),
    ("rule main =\nx := 1", "2:12", "expected a rule", "indented"),
    ("rule main =\n    skip\n  skip", "4:3", "matches no block", "align"),
    ("rule main =\n  skip\n\tskip", "4:2", "tabs and spaces", "alike"),
    ("rule main =\n  skip\n  else skip", "4:3", "continues nothing", "line up"),
    ("rule main = main", "2:6", "recursion", "loop"),
    ("derived f: int = f + 1" + MAIN, "2:9", "recursion", "loop"),
    ("rule step = skip", "1:1", "no `rule main`", "step"),
    ("controled y: int" + MAIN, "2:1", "expected a declaration", "`controlled`"),
    ("controlled y = 1" + MAIN, "2:14", "expected `:`", "give it a type"),
    ("controlled y: float" + MAIN, "2:15", "no type `float`", "`real`"),
    ("controlled y: Qqq" + MAIN, "2:15", "no type `Qqq`", "`enum`"),
    ("controlled y: int := 1" + MAIN, "2:19", "expected `=`", "with `=`"),
    ("controlled in: int" + MAIN, "2:12", "expected a name", "reserved"),
    ("controlled x: int" + MAIN, "2:12", "already declared at spec.nam:1", "`override`"),
    ("controlled y: 0..3 = 7" + MAIN, "2:12", "first value", "range"),
    ("domain D = 3..1" + MAIN, "2:12", "empty", "lower end"),
    ("enum E = a | b\nrule main = e := 1\ncontrolled e: E", "3:18", "expected E", "a, b"),
    ("record R = {a: int}\nrule main = x := R(1).b", "3:23", "no field `b`", "a"),
    ("static s: int = 1\nrule main = s := 2", "3:13", "is static", "`controlled`"),
    ("monitored m: int\nrule main = m := 2", "3:13", "is monitored", "controlled"),
    ("monitored m: int = 1" + MAIN, "2:11", "environment gives", "`assume`"),
    ("static s: int = x" + MAIN, "2:17", "a static value cannot read", "static"),
    ("assume x > 0" + MAIN, "2:8", "an assumption cannot read", "static or monitored"),
    ("invariant p: random() < 1" + MAIN, "2:14", "random()", "store the draw"),
    ("invariant p: x' > 0" + MAIN, "2:14", "a prime", "`transition`"),
    ("invariant x > 0" + MAIN, "2:13", "expected `:`", "invariant name: condition"),
    ("invariant p: x = 0" + MAIN, "2:16", "found `=`", "`==`"),
    ("invariant p: forall i in 0..1" + MAIN, "2:14", "expected a value", "all("),
    ("invariant wellDefined: true" + MAIN, "2:11", "built in", "another name"),
    ("progress p: x > 0" + MAIN, "2:18", "expected `leadsto`", "p leadsto q"),
    ("monitored m: int\nderived d: int = m\ntransition t: d' > 0" + MAIN, "4:15", "monitored `m`", "controlled"),
    ("ghost g: int = 0\nrule main = x := g", "3:18", "is ghost", "may read only"),
    ("on step do x := 1" + MAIN, "2:12", "an observer cannot update", "ghost"),
    ("interaction i: int" + MAIN, "2:13", "no environment sets", "`environment`"),
    ("use backprob" + MAIN, "2:5", "no module", "`backprop`"),
    ("override rule mian = skip" + MAIN, "2:15", "no `mian` to override", "`main`"),
    ("abstract rule later" + MAIN, "2:15", "abstract", "must declare"),
]


@pytest.mark.parametrize(("text", "place", "message", "hint"), MISTAKES)
def test_mistake(text, place, message, hint):
    error = refusal(X + text)
    assert str(error).startswith(f"spec.nam:{place}: ")
    assert message in error.message
    assert hint in error.hint


def test_a_mistake_shows_its_line():
    assert str(refusal("controlled weight: int\nrule main =\n\twieght := 1")).split("\n") == [
        "spec.nam:3:2: unknown name `wieght`",
        "     wieght := 1",
        "     ^^^^^^",
        "  did you mean `weight`?",
    ]


@pytest.fixture
def beside_modules(tmp_path):
    base = X + "abstract derived amount: int\nrule grow = x += amount\nrule main = grow\ninvariant small: x < 100"
    (tmp_path / "base.nam").write_text(base)
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "count.nam").write_text("controlled n: int = 0\nextend rule main = n += 1")
    (tmp_path / "two.nam").write_text("use base\nderived amount: int = 2")
    (tmp_path / "left.nam").write_text("use two\noverride derived amount = 3")
    (tmp_path / "right.nam").write_text("use two\noverride derived amount = 4")
    return str(tmp_path / "spec.nam")


@pytest.mark.parametrize(
    ("text", "watch", "value"),
    [
        ("use two\nuse base", "x", 2),
        ("use left", "x", 3),
        ("use left\noverride derived amount = 5", "x", 5),
        ("use two\noverride rule grow = x -= amount", "x", -2),
        ("use two\nuse parts.count", "[x, n]", [2, 1]),
    ],
)
def test_modules(beside_modules, text, watch, value):
    assert final(text, watch, name=beside_modules) == [value]


def test_a_module_keeps_its_properties(beside_modules):
    assert faults("use base\nderived amount: int = 100", name=beside_modules) == {"small": 1}
    assert "does not apply" in refusal("use two\noverride invariant small: true", name=beside_modules).message


def test_rival_overrides_are_refused(beside_modules):
    assert "also changed at left.nam:2" in refusal("use left\nuse right", name=beside_modules).message


KINDS = """
kind A, B, C of Unit
network three =
  units a: A
  units b: B
  units c: C
controlled seen(u: Unit): int = 0
rule main = forall u in Unit do seen(u) := code(u)
derived code(u: A): int = 1
derived code(v: B): int = 2
"""


def test_cases_by_kind():
    assert final(KINDS + "derived code(u: Unit): int = 9", "seen") == [1, 2, 9]
    assert faults(KINDS) == {"wellDefined": 0}


ENVIRONMENT = X + "monitored m: 0..3\nenvironment = choose v in 0..3 with v > x do m := v\nrule main = x := m\n"


def test_an_environment_limits_the_inputs():
    text = ENVIRONMENT.replace("m := v", "m := v ifnone m := 3") + "transition rises: x' >= x"
    assert namcheck.check(namcheck.loads(text), timeout=10)["rises"].verdict == "proved"


@pytest.mark.parametrize("command", [namcheck.simulate, namcheck.check])
def test_an_environment_without_a_legal_move_is_a_mistake(command):
    with pytest.raises(InputError, match=r"spec\.nam:3:15: the environment has no legal move"):
        command(namcheck.loads(ENVIRONMENT))


def test_observers_see_reads_and_writes_whatever_the_rules():
    text = (
        X
        + "ghost writes: int = 0\non write x do writes += 1\non read x do assert fresh: writes < 2\nrule main = skip\n"
    )
    assert final(text, "writes", steps=3) == [0]
    assert final(text + "override rule main = x := 7", "writes", steps=3) == [3]
    assert faults(text + "override rule main = x := x", steps=3) == {"fresh": 3}


def test_long_chains():
    assert final("controlled x: int = 1\nrule main = x := " + " + ".join(["x"] * 5000), "x") == [5000]
    ladder = "".join(f"\n  elif x == {n} then x := {n}" for n in range(1, 300))
    assert final(X + f"rule main =\n  if false then skip{ladder}\n  else x := -1", "x") == [-1]


@pytest.mark.parametrize(
    "value",
    [
        "(" * 5000 + "1" + ")" * 5000,
        "-" * 5000 + "1",
        "1+" * 20_000 + "1",
        "1e99999",
        "9 ** 9 ** 9",
        "size(0..10 ** 12)",
    ],
    ids=["brackets", "signs", "sum", "exponent", "power", "range"],
)
def test_excess_is_refused(value):
    assert "limit" in refusal(X + f"rule main = x := {value}").message


def test_a_huge_domain_is_fine_unless_it_is_listed():
    text = "domain D = 0..10 ** 30\ncontrolled f(d: D): int = 0\nrule main = f(10 ** 20) := 1\n"
    assert final(text, "f(10 ** 20)", "10 ** 31 in D") == [1, False]
    assert "limit" in refusal(text + "invariant p: all(f(d) < 2 for d in D)").message


def test_mutated_specs_raise_only_input_errors_with_suggestions():
    paths = sorted([*ROOT.glob("specs/**/*.nam"), *ROOT.glob("tests/conformance/*.nam")])
    specs = [re.findall(r"\w+|[:=<>!+-]=|->|\.\.|\s+|.", re.sub("#.*", "", path.read_text("utf-8"))) for path in paths]
    draw = random.Random(0)
    for _ in range(400):
        tokens = list(draw.choice(specs))
        position = draw.choice([position for position, token in enumerate(tokens) if token.strip()])
        other = draw.choice(draw.choice([tokens, draw.choice(specs)]))
        tokens[position] = draw.choice(["", other, f"{tokens[position]} {other}"])
        try:
            Setup(namcheck.loads("".join(tokens)))
        except InputError as error:
            assert error.hint, error
