"""What is proved for all networks holds on each of some small ones, and the shipped proofs are not vacuous."""

import itertools
import re
import time
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from unittest.mock import patch

import pytest
from hypothesis import given, strategies
from test_agreement import examples

import namcheck
from namcheck.admission import check_admitted
from namcheck.engines import every_network
from namcheck.engines.bmc import bounded_search
from namcheck.engines.findings import Aim, Found, Never, Obstacle, job_for, needs_algebra
from namcheck.engines.smallest_network import smallest_network
from namcheck.engines.workers import run_alone
from namcheck.quantified.script import QuantifiedScript
from namcheck.spec import Setup
from namcheck.symbolic.terms import conjoin
from namcheck.symbolic.z3_backend import unsatisfiable_core

DEPTH = 3
QUERY_SECONDS, PROOF_SECONDS, SEARCH_SECONDS = 0.03, 2, 0.15  # running out of them fails no test

HEADER = """\
use topology
kind A, B of Unit
domain D = 0..2
record R = {unit: Unit, flag: bool}
static score(u: Unit): int = 0
static free(u: Unit): bool
monitored poke(u: Unit): bool
monitored aim: Unit
"""
SET = "set[Unit]"
STORED = {  # name -> parameters, type, first values
    "flag": ((), "bool", ["false", "true", "arbitrary"]),
    "count": ((), "int", ["0", "size(Unit)"]),
    "level": ((), "D", ["0", "arbitrary"]),
    "seen": ((), SET, ["{}", "inputUnits", "A"]),
    "chosen": ((), "set[B]", ["{}", "B"]),
    "cursor": ((), "Unit", ["arbitrary", "arbitrary", "undef"]),
    "last": ((), "B", ["undef"]),
    "token": ((), "R", ["arbitrary"]),
    "queue": ((), "list[Unit]", ["[]"]),
    "mark": (("Unit",), "bool", ["false", "u0 in inputUnits", "any(free(v) for v in source(u0))"]),
    "load": (("Unit",), "int", ["0", "0", "size(dest(u0))", "score(u0)"]),
    "parent": (("Unit",), "Unit", ["u0", "share(u0)", "undef"]),
    "mate": (("A",), "B", ["undef"]),
    "heard": (("Unit",), SET, ["{}", "source(u0)"]),
    "sent": (("Unit", "Unit"), "bool", ["false", "u0 == u1"]),
}
LEAVES = {
    "bool": ["true", "false", "free(<Unit>)", "<Unit> in A"],
    "int": ["0", "1", "1", "2", "score(<Unit>)"],
    "D": ["0", "1", "2"],
    "Unit": ["aim"],
    "R": ["R(<Unit>, <bool>)"],
    SET: ["Unit", "Unit", "A", "B", "inputUnits", "source(<Unit>)", "dest(<Unit>)", "{<Unit>}"],
    "set[B]": ["B"],
    "list[Unit]": ["[<Unit>]"],
}
# In a form, <T> stands for an expression of type T, and <T x> for one that may use the unit that the form calls `$`.
FORMS = {
    "bool": [
        *("<bool> and <bool>", "<bool> or <bool>", "<bool> implies <bool>", "not <bool>", "poke(<Unit>)"),
        *("<int> <= <int>", "<int> == <int>", "<Unit> == <Unit>", "<Unit> in <S>", "<S> <= <S>", "<S> == <S>"),
        *("all(<bool x> for $ in <S>)", "any(<bool x> for $ in <S>)", "all(<bool x> for $ in <S> if <bool x>)"),
        *("size(<S>) <= 1", "<R>.flag", "<Unit> in <list[Unit]>", "acyclic(<S x> for $ in <S>)"),
        *("any(<bool x> for $ in <list[Unit]>)", "size({<bool x> for $ in <S>}) <= 1"),
    ],
    "int": [
        *("<int> + <int>", "<int> - 1", "<D>", "size(<S>)", "size(<list[Unit]>)", "<int> * <int>"),
        *("sum(<int x> for $ in <S>)", "sum(<int x> for $ in <S> if <bool x>)", "min(<int x> for $ in Unit)"),
        *("max(<int x> for $ in <S>)", "sum(<int x> for $ in <list[Unit]>)"),
    ],
    "D": ["min(<D> + 1, 2)", "2 - <D>"],
    "Unit": [
        *("share(<Unit>)", "share(<Unit>)", "<R>.unit", "argmin(<int x> for $ in Unit)", "min(Unit)"),
        *("argmax(<int x> for $ in <S>)", "let {$} = <S> in <Unit x>", "max(<Unit x> for $ in Unit)"),
    ],
    SET: [
        *("<S> | <S>", "<S> & <S>", "<S> - <S>", "{$ for $ in <S> if <bool x>}", "{<Unit x> for $ in <S>}"),
        *("{<Unit>, <Unit>}", "<set[B]>", "{w$ for $ in <S> for w$ in <S x>}"),
    ],
    "set[B]": ["{$ for $ in B if <bool x>}"],
    "list[Unit]": ["<list[Unit]> + <list[Unit]>"],
}
ADMITS = [
    "acyclic(source(u) for u in Unit)",
    "all(share(share(u)) == share(u) for u in Unit)",
    "all(size(source(u)) <= 1 for u in Unit)",
    "B != {}",
    "all(source(u) == {} for u in inputUnits)",
]
# Claims about the network alone, each of which some small network breaks.
TRAPS = ["A != {}", "B != {}", "size(Unit) >= 2", "size(Unit) <= 2", "all(size(dest(u)) <= 1 for u in Unit)"]


class Writer:
    """Most of its properties restate an update or say that something stays, so that many are true."""

    def __init__(self, random):
        self.random, self.pick, self.numbers = random, random.choice, itertools.count()
        self.stored = {name: STORED[name] for name in random.sample(list(STORED), 4)}
        self.derived, self.claims = {}, []

    def expression(self, type, units, depth=2):
        functions = (self.stored | self.derived).items()
        reads = [self.call(name, parameters) for name, (parameters, of, _) in functions if of == type]
        options = [it for it in reads if "<A>" not in it] * 3 + LEAVES.get(type, ["undef"])
        if type == "Unit":
            options = units * 3 + options[: len(options) if depth > 0 or not units else 0]
            options = options if depth > -1 else units or ["aim"]
        if depth > 0 and type in LEAVES and self.random.random() < (0.3 if type == "Unit" else 0.7):
            options = [*FORMS.get(type, []), f"if <bool> then <{type}> else <{type}>"]
        return f"({self.fill(self.pick(options), units, depth - 1)})"

    def call(self, name, parameters):
        return f"{name}({', '.join(f'<{it}>' for it in parameters)})" if parameters else name

    def fill(self, form, units, depth=1):
        bound = f"v{next(self.numbers)}"

        def part(match):
            return self.expression(SET if match[1] == "S" else match[1], units + [bound] * bool(match[2]), depth)

        return re.sub(r"<([\w\[\]]+)( x)?>", part, form.replace("$", bound))

    def update(self, units, restate):
        name = self.pick(list(self.stored))
        parameters, type, _ = self.stored[name]
        if type == "B":
            binders, at = ("forall a in A do ", "(a)") if parameters else ("", "")
            return f"{binders}choose b in B do {name}{at} := b"
        keys = [
            units[-1] if units and self.random.random() < 0.6 else self.expression("Unit", units, 1) for _ in parameters
        ]
        at, value = f"({', '.join(keys)})" * bool(keys), self.expression(type, units)
        if type in ("int", "D") and self.random.random() < 0.4:
            return self.pick([f"{name}{at} += {value}", f"accumulate {name}{at} by {value}"])
        if type == SET and self.random.random() < 0.5:
            value = f"{name}{at} | {value}"
        self.claims.append(("transition", restate.replace("@", f"{name}'{at} == ({value})")))
        return f"{name}{at} := {value}"

    def rule(self, units, restate="@", depth=2):
        """`restate` turns a claim about an update into one about the step. It is true unless there is a choice."""
        form = (
            self.pick(["forall", "forall", "forall", "choose", "if", "let", "assert", "update"]) if depth else "update"
        )
        bound, among, test = f"v{next(self.numbers)}", self.expression(SET, units, 1), self.expression("bool", units, 1)
        if form == "update":
            return self.update(units, restate)
        if form == "assert":
            return f"assert check{bound}: {self.pick([test, f'{test} or {self.pick(TRAPS)}'])}"
        if form == "if":
            head, claim = f"if {test} then", f"({test} implies @)"
        elif form == "let":
            head, claim = f"if size({among}) == 1 then let {{{bound}}} = {among} in", f"all(@ for {bound} in {among})"
            units = [*units, bound]
        else:
            units = [*units, bound]
            test = self.pick(["true", self.expression("bool", units, 1)])
            head = f"{form} {bound} in {among} with {test} do"
            claim = f"{'all' if form == 'forall' else self.pick(['all', 'any'])}(@ for {bound} in {among} if {test})"
        body = [self.rule(units, restate.replace("@", claim), depth - 1) for _ in range(self.pick([1, 1, 2]))]
        return "\n".join([head, *(indent(rule, "  ") for rule in body)])

    def about(self, name, first):
        parameters, type, _ = self.stored[name]
        at = f"({', '.join(f'u{n}' for n in range(len(parameters)))})" * bool(parameters)
        binders = " ".join(f"for u{n} in {of}" for n, of in enumerate(parameters))
        old, new = name + at, f"{name}'{at}"
        claims = [("transition", f"{new} == {old}"), ("invariant", f"{old} != undef")]
        claims += [("invariant", f"{old} == ({first})")] * (first != "arbitrary")
        if type in ("int", "D", SET):
            claims += [("transition", f"{old} <= {new}"), ("lemma", f"{old} <= {self.expression(type, [], 0)}")]
        if type == "bool":
            claims += [("transition", f"{old} implies {new}"), ("lemma", f"not {old}"), ("reachable", old)]
        form, claim = self.pick(claims)
        return form, f"all({claim} {binders})" if binders else claim

    def machine(self):
        lines = [f"admit admit{n}: {it}" for n, it in enumerate(ADMITS) if self.random.random() < 0.15]
        firsts = {name: self.pick(values) for name, (_, _, values) in self.stored.items()}
        for name, (parameters, type, _) in self.stored.items():
            declared = f"({', '.join(f'u{n}: {of}' for n, of in enumerate(parameters))})" * bool(parameters)
            lines.append(f"controlled {name}{declared}: {type} = {firsts[name]}")
        for name, parameters in (("helper", ()), ("view", ("Unit",))):
            type = self.pick(["bool", "int", "Unit", SET])
            body = self.expression(type, ["u0"] * len(parameters))
            lines.append(f"derived {name}{'(u0: Unit)' * len(parameters)}: {type} = {body}")
            self.derived[name] = parameters, type, None
        if self.random.random() < 0.2:
            lines.append("environment steer = choose u in " + self.fill("<S> do aim := u ifnone skip", [], 0))
        lines += ["rule main =", *(indent(self.rule([]), "  ") for _ in range(self.pick([1, 2])))]
        claims = self.claims[:3] + [self.about(name, firsts[name]) for name in self.stored]
        claims += [(form, f"({claim}) or {self.pick(TRAPS)}") for form, claim in self.random.sample(claims, 2)]
        claims += [(self.pick(["invariant", "lemma", "reachable"]), self.expression("bool", []))]
        goal = self.expression("bool", [], 1)
        options = [(goal, ""), (goal, " decreases size(Unit)")]
        options += [("seen == Unit", " decreases Unit - seen"), (goal, " decreases seen")] * ("seen" in self.stored)
        options += [("count <= 0", " decreases count"), ("count > 2", " decreases -count")] * ("count" in self.stored)
        goal, measure = self.pick(options)
        claims.append(("progress", self.fill(f"<bool> leadsto {goal}{measure}", [])))
        lines += [f"{form} p{n}: {claim}" for n, (form, claim) in enumerate(claims)]
        return HEADER + "\n".join(lines) + "\n"

    def network(self, counts):
        families = [(name, count) for name, count in zip("ab", counts, strict=True) if count]
        units = [f"{name}_[{n}]" for name, count in families for n in range(count)]
        lines = [f"units {name}_[{count}]: {name.upper()}" for name, count in families]
        lines += [f"link {a} -> {b}" for a in units for b in units if self.random.random() < (0.5 if a < b else 0.15)]
        for form in ("input {0}", "output {0}", "share {0} with {1}", "score({0}) := {2}"):
            some = (unit for unit in units if self.random.random() < 0.4)
            lines += [form.format(unit, self.pick(units), self.pick([-1, 1, 2])) for unit in some]
        return "\n  ".join(["network small =", *lines]) + "\n"

    def networks(self):
        return [self.network(counts) for counts in (self.pick([(1, 0), (0, 1)]), (2, 0), (0, 2), (1, 1), (1, 2))]


def job_of(spec, all_networks):
    setup = Setup(spec, all_networks=all_networks)
    check_admitted(setup.instance)
    stated = [name for name, it in setup.instance.machine.properties.items() if it.form != "lemma"]
    return job_for(setup, stated, DEPTH)


def prove(job, is_open):
    with patch.object(every_network, "_FIRST_SECONDS", QUERY_SECONDS):
        yield from every_network.every_network(job, is_open, patient=False)


def findings(engine, job, seconds):
    found = list(run_alone(engine, job, time.monotonic() + seconds))
    assert not [it for it in found if isinstance(it, Obstacle) and re.search("replay|died", it.reason)]
    return found


def compare(text, networks, patience=1):
    """Returns what was proved."""
    job = job_of(namcheck.loads(text), all_networks=True)
    proved = [it.goal for it in findings(prove, job, patience * PROOF_SECONDS) if isinstance(it, Never)]
    searches = [(smallest_network, job)]
    for network in networks if proved else ():
        try:
            searches.append((bounded_search, replace(job_of(namcheck.loads(text + network), False), goals=proved)))
        except namcheck.InputError as error:
            assert "does not admit" in str(error)
    for search in searches:
        for finding in findings(*search, patience * SEARCH_SECONDS):
            assert not (isinstance(finding, Found) and finding.goal in proved), (finding.explanation, text)
    return proved


def test_proofs_for_all_networks_hold_on_small_ones():
    proved = []

    @examples(14)
    @given(strategies.randoms(use_true_random=True))
    def agree(random):
        writer = Writer(random)
        proved.extend(compare(writer.machine(), writer.networks()))

    agree()
    assert sum(goal.property.startswith("p") for goal in proved) >= 20


@pytest.mark.parametrize("spec", ["backprop", "boltzmann", Path(__file__).parent.parent / "examples/clipped.nam"])
def test_the_premises_of_a_shipped_proof_do_not_refute_themselves(spec):
    """They are tried with all the axioms of the proof at once."""
    job = job_of(namcheck.load(spec), all_networks=True)
    induction = every_network.Induction(job)
    claims = [
        *induction.lemmas,
        *(goal for goal in job.goals if goal.aim is not Aim.TARGET and not needs_algebra(job, goal)),
    ]
    steps = [step for claim in claims for step in induction.steps(claim, claims)]
    vocabulary = induction.executor.vocabulary
    axioms = conjoin(*itertools.chain(*vocabulary.axioms.values()))
    for premises in {tuple(step.premises.items()) for step in steps}:
        script = QuantifiedScript(vocabulary, dict(premises), axioms)
        assert unsatisfiable_core(script.text(), 0, 0.25) is None
