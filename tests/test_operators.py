"""Each operator means the same to the interpreter, to constant folding, to a model and to the solver."""

import itertools
from fractions import Fraction

import pytest
import z3

import namcheck
from namcheck.asm.arithmetic import EXACT
from namcheck.asm.evaluator import Evaluator, Frame, IllDefined, State
from namcheck.asm.exact import enclose
from namcheck.asm.syntax import Apply
from namcheck.spec import Setup
from namcheck.symbolic import smtlib
from namcheck.symbolic.executor import Executor
from namcheck.symbolic.models import Model
from namcheck.symbolic.operators import SYMBOLIC
from namcheck.symbolic.polynomials import Normaliser
from namcheck.symbolic.refinement import TRANSCENDENTAL, _pair_lemmas, _point_lemmas
from namcheck.symbolic.terms import REAL, Term, apply_function, conjoin, disjoin, negate, subterms, variable
from namcheck.symbolic.unknowns import fresh
from namcheck.symbolic.values import elements, equal, list_parts, map_scalars, unwrap
from namcheck.symbolic.z3_backend import NoModel, query

HALF = Fraction(1, 2)
GRIDS = {
    "bool": [False, True],
    "int": [-7, -2, -1, 0, 1, 2, 7],
    "Small": [-3, -2, -1, 0, 1, 2, 3],
    "Bit": [0, 1],
    "real": [-5 * HALF, -3 * HALF, -1, -HALF, 0, Fraction(1, 3), HALF, 1, 3 * HALF, 5 * HALF],
    "Square": [-4, -HALF, 0, Fraction(1, 4), 1, 9],
    "Few": [-1, 0, 3 * HALF],
    "set[Bit]": [frozenset(), frozenset({0}), frozenset({1}), frozenset({0, 1})],
    "List": [(), (0,), (1,), (0, 0), (1, 0), (0, 1)],
}
TYPES = "domain Small = -3..3\ndomain Bit = 0..1\ntype Square = real\ntype Few = real\ntype List = list[Bit, 0..2]\n"
NUMBERS = [("int", "int"), ("Small", "Small"), ("real", "real"), ("Small", "real")]
CASES = [
    *((f"a {operator} b", "bool", ("bool", "bool")) for operator in ("and", "or", "implies", "==", "!=")),
    ("not a", "bool", ("bool",)),
    *((f"a {operator} 1 / b > 0", "bool", ("bool", "Small")) for operator in ("and", "or", "implies")),
    *((f"a {operator} b", "bool", types) for operator in ("<", "<=", ">", ">=", "==", "!=") for types in NUMBERS),
    *((f"a {operator} b", "real", types) for operator in "+-*/" for types in NUMBERS),
    *((f"a {operator} b", "int", types) for operator in ("//", "%") for types in NUMBERS[:2]),
    *((f"{name}(a, b)", "real", types) for name in ("min", "max") for types in NUMBERS),
    *(("a ** b", "real", (type, "Small")) for type in ("int", "real")),
    *(("a ** b", "int", (type, "Small")) for type in ("int", "Small")),
    *((f"{name}(a)", "real", (type,)) for name in ("-", "abs", "relu") for type in ("int", "Small", "real")),
    *((f"{name}(a)", "int", (type,)) for name in ("floor", "trunc", "round") for type in ("int", "real")),
    *((f"{name}(a / 2)", "int", ("Small",)) for name in ("floor", "trunc", "round")),
    ("sqrt(a)", "real", ("Square",)),
    ("clamp(a, b, c)", "real", ("Few", "Few", "Few")),
    ("if a then b else undef", "Bit", ("bool", "Small")),
    ("a in b..c", "bool", ("int", "Bit", "Bit")),
    ("a in Bit", "bool", ("int",)),
    ("a..b", "set[int]", ("Small", "Small")),
    ("size({a, b, c})", "int", ("Few", "Few", "Few")),
    *((f"a {operator} b", "set[Bit]", ("set[Bit]", "set[Bit]")) for operator in "|&-"),
    *((f"a {operator} b", "bool", ("set[Bit]", "set[Bit]")) for operator in ("<=", "==")),
    *((f"a {operator} b", "bool", ("Small", type)) for operator in ("in", "not in") for type in ("set[Bit]", "List")),
    *((f"{name}(a)", "int", (type,)) for name in ("size", "sum", "min", "max") for type in ("set[Bit]", "List")),
    *((f"{name}(x < b for x in a)", "bool", ("set[Bit]", "Small")) for name in ("all", "any")),
    *((f"{name}(x * b for x in a)", "int", (t, "Few")) for name in ("argmin", "argmax") for t in ("set[Bit]", "List")),
    ("argmax(abs(x) for x in {a, b})", "int", ("Small", "Small")),
    ("let {x} = a in x", "int", ("set[Bit]",)),
    ("let [x] = a in x", "int", ("List",)),
    ("a[b]", "int", ("List", "Small")),
    ("a + b", "List", ("List", "List")),
    ("a == b", "bool", ("List", "List")),
    ("[x + 1 for x in a if x != b]", "list[int]", ("List", "Bit")),
]


class Given:
    def __init__(self, values):
        self.values = dict(zip("abc", values, strict=False))

    def free(self, function, arguments, time):
        return self.values[function.name]


def assignment(unknown, value):
    """The values that its variables take when a fresh unknown has this value."""
    if type(unknown) is Term:
        return {unknown: value}
    if type(value) is frozenset:
        return {present: element in value for present, element in elements(unknown)}
    length, items = list_parts(unknown)
    return {length: len(value)} | dict(zip(items, value, strict=False))


@pytest.mark.parametrize(("text", "result", "types"), CASES, ids=[f"{c[0]}: {' '.join(c[2])}" for c in CASES])
def test_operator(text, result, types):
    statics = "".join(f"static {name}: {type}\n" for name, type in zip("abc", types, strict=False))
    instance = Setup(namcheck.loads(f"{TYPES}{statics}derived it: {result} = {text}\nrule main = skip\n")).instance
    unknowns = [fresh(instance.machine.definitions[name].type, instance) for name in "abc"[: len(types)]]
    given, it, encodings, mistakes = Given([]), Apply("it"), {}, []

    def encoded(operands):
        if operands not in encodings:
            given.values = Given(operands).values
            executor = Executor(instance, SYMBOLIC, given)
            encodings[operands] = executor.evaluate(it, executor.first_store(), condition=False)
        return encodings[operands]

    for point in itertools.product(*map(GRIDS.get, types)):
        try:
            expected, undefined = Evaluator(instance, EXACT, Given(point)).value(it, Frame(State())), False
        except IllDefined:
            expected, undefined = None, True
        model = Model({term: v for pair in zip(unknowns, point, strict=True) for term, v in assignment(*pair).items()})
        at_point = conjoin(*map(equal, unknowns, point))
        for operands in itertools.product(*zip(point, unknowns, strict=True)):
            value, ill_defined = encoded(operands)
            assert model.value(ill_defined) is undefined, (point, operands)
            assert undefined or map_scalars(model.value, value) == expected, (point, operands)
            wrong = negate(ill_defined) if undefined else disjoin(ill_defined, negate(equal(value, expected)))
            assert model.value(Normaliser()(wrong)) is False, (point, operands)
            mistakes.append(conjoin(at_point, wrong))
            for term in subterms(unwrap(value)[1]):
                assert term.low <= model.value(term) <= term.high, (point, operands)
        if point.count(point[0]) == len(point):  # the encoding must also admit the right value
            assert isinstance(query(conjoin(at_point, negate(wrong)), 10), dict), point
    assert query(disjoin(*mistakes), 10) is NoModel.IMPOSSIBLE


POINTS = sorted({sign * Fraction(n, 8) for sign in (1, -1) for n in (0, 1, 3, 4, 7, 8, 9, 16, 27, 80, 300)})
POINTS += [Fraction(1, 10**6), Fraction(-1, 10**6), Fraction(1, 3), Fraction(-22, 7)]


def true_value(name, x):
    """So near to it that no axiom or lemma tells them apart. Out of its domain a function is 0."""
    return sum(enclose(EXACT.functions[name](x), 400)) / 2 if name != "log" or x > 0 else 0


@pytest.mark.parametrize("name", TRANSCENDENTAL)
@pytest.mark.parametrize("relaxed", [False, True])
def test_axioms_hold(name, relaxed):
    x = variable(REAL)
    y = apply_function(name, x)
    for point in POINTS:
        script = smtlib.Script(formula := conjoin(equal(x, point), equal(y, true_value(name, point))), relaxed=relaxed)
        solver = z3.SimpleSolver()
        solver.from_string(script.asserting(formula))
        assert solver.check() == z3.sat, point


@pytest.mark.parametrize("name", TRANSCENDENTAL)
def test_lemmas_about_two_applications_hold(name):
    x, y = variable(REAL), variable(REAL)
    lemmas = conjoin(*_pair_lemmas(apply_function(name, x), apply_function(name, y)))
    for a, b in itertools.product(POINTS, repeat=2):
        values = {apply_function(name, x): true_value(name, a), apply_function(name, y): true_value(name, b)}
        if a == -b and name != "log":  # the symmetries are equations, which only the exact values meet
            values = {}
        assert Model({x: a, y: b} | values).value(lemmas), (a, b)


@pytest.mark.parametrize("name", TRANSCENDENTAL)
def test_lemmas_about_one_application_hold(name):
    x = variable(REAL)
    application = apply_function(name, x)
    models = {point: Model({x: point, application: true_value(name, point)}) for point in POINTS}
    for near in POINTS[::2]:
        lemmas = conjoin(*itertools.chain(*_point_lemmas(application, near)))
        assert [point for point, model in models.items() if not model.value(lemmas)] == [], near
        if type(constant := apply_function(name, near)) is Term:
            lemmas = conjoin(*itertools.chain(*_point_lemmas(constant, near)))
            assert Model({constant: true_value(name, near)}).value(lemmas), near
