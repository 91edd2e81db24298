"""Which mistakes in a spec would its properties miss? "Mutants" in docs/kernel.md explains the outcomes.

python tests/mutants.py                  the shipped models
python tests/mutants.py som mine.nam     the rules in these files
"""

import argparse
import importlib
import random
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path

import namcheck
from namcheck.api.common import room, set_up
from namcheck.asm.arithmetic import FLOATS
from namcheck.asm.machine import ENVIRONMENT, STEP, Gradient, Role
from namcheck.asm.source import InputError, Span
from namcheck.asm.syntax import (
    Apply,
    Assert,
    Assign,
    Binder,
    Call,
    Choose,
    Comprehension,
    Conditional,
    Forall,
    If,
    Literal,
    Node,
    Operation,
    Parallel,
    children,
    descendants,
)
from namcheck.asm.types import BOOL, REAL
from namcheck.language.modules import find_spec
from namcheck.simulation import rounding
from namcheck.simulation.seeded import SeededWorld
from namcheck.simulation.simulator import Halt, Simulator

OUTCOMES = CAUGHT, SAME, UNDECIDED, SURVIVED, FALSE_PROOF = "caught", "same", "undecided", "SURVIVED", "FALSE PROOF"
SEEDS = range(4)

# Making mutants -------------------------------------------------------------------------------------------------

_PAIRS = ("+ -", "< >", "<= >=", "== !=", "| &", "min max", "argmin argmax", "all any")
OPPOSITE = {a: b for pair in map(str.split, _PAIRS) for a, b in (pair, pair[::-1])}


def edits(node):
    """Each as what it does, the node that goes, and the node that comes."""
    guards = []
    match node:
        case If(arms) | Conditional(arms):
            guards = [test for test, _ in arms]
        case Forall(clauses) | Choose(clauses) | Comprehension(clauses=clauses):
            guards = [clause for clause in clauses if not isinstance(clause, Binder)]
        case Operation("and" | "or" as operator, (left, right)):
            yield f"drop the left of `{operator}` in", node, right
            yield f"drop the right of `{operator}` in", node, left
        case Operation("not" | "negate", (operand,)):
            yield "drop the negation in", node, operand
        case Operation("-" | "/", operands):
            yield "swap the operands of", node, replace(node, operands=operands[::-1])
        case Literal(bool(value)):
            yield "flip", node, replace(node, value=not value)
    for guard in guards:
        yield "drop the guard", guard, Literal(True, type=BOOL, span=guard.span)
    if isinstance(node, Assign | Call):
        yield "drop", node, Parallel()
    if isinstance(node, Apply | Call) and len(node.arguments) > 1:
        first, second, *rest = node.arguments
        yield "swap the arguments of", node, replace(node, arguments=(second, first, *rest))
    for part in ("operator", "fold", "name") if isinstance(node, Operation | Comprehension | Apply) else ():
        if new := OPPOSITE.get(getattr(node, part, "")):
            yield f"put `{new}` for `{getattr(node, part)}` in", node, replace(node, **{part: new})


def substituted(tree, old, new):
    if tree is old:
        return new
    if isinstance(tree, tuple):
        return tuple(substituted(part, old, new) for part in tree)
    if isinstance(tree, Node):
        return replace(tree, **{it.name: substituted(getattr(tree, it.name), old, new) for it in fields(tree)})
    return tree


def acting(node):
    """The node and all under it, except assertions."""
    if not isinstance(node, Assert):
        yield node
        for child in children(node):
            yield from acting(child)


def called(machine, walk, *nodes):
    """The names of all that the nodes refer to, directly or not."""
    names, pending = set(), [*nodes]
    while pending:
        new = {it.name for it in walk(pending.pop()) if isinstance(it, Apply | Call)} - names
        names |= new
        pending += filter(None, (machine.definitions[name].body for name in new))
    return names


@dataclass(frozen=True)
class Mutant:
    """It is told by its place, so that it can be made in each spec that uses the file."""

    path: Path
    start: int
    end: int
    action: str
    span: Span = field(compare=False)
    within: str = field(compare=False)  # the rule or function

    def __str__(self):
        return f"{self.span.place}: {self.action} `{self.span.text[:90]}`"


# Running them ---------------------------------------------------------------------------------------------------


class Varied(SeededWorld):
    """Draws real parameters too, since a usual value such as 1 hides mistakes. Odd seeds draw halves, for ties."""

    def free(self, function, arguments, time):
        if function.role is Role.STATIC and function.type == REAL:
            function = replace(function, sample=None)
        return super().free(function, arguments, time)

    def _any(self, function, type, time, path):
        value = super()._any(function, type, time, path)
        return round(4 * value) / 2 if type == REAL and self.seed % 2 and function.role is not Role.STATIC else value


def rounded(value):
    if isinstance(value, tuple | list):
        return [*map(rounded, value)]
    return float(f"{value:.9g}") if isinstance(value, float) else value


@dataclass
class Host:
    """A spec in which mutants run, and for how many steps on each seed."""

    name: str
    network: str | None = None
    settings: dict = field(default_factory=dict)
    steps: int = 150

    @cached_property
    def spec(self):
        return namcheck.load(self.name)

    @cached_property
    def setup(self):
        return set_up(self.spec, self.network, self.settings)

    @cached_property
    def mutations(self):
        """Of what the machine, its environment or `training` calls. That leaves out properties and observers."""
        machine, found = self.setup.instance.machine, {}
        names = called(machine, acting, *map(Call, ["main", ENVIRONMENT, *machine.training.values()]))
        for key, cases in self.spec.program.named.items():
            for case in cases:
                if case.body and case.word in ("derived", "rule", "environment") and case.name in names:
                    for action, old, new in (edit for node in acting(case.body) for edit in edits(node)):
                        at = old.span
                        mutant = Mutant(Path(at.source.path).resolve(), at.start, at.end, action, at, case.name)
                        found[mutant] = key, case, old, new
        return found

    @cached_property
    def checked(self):
        """All that a check can depend on. It leaves out what only `training` calls."""
        machine = self.setup.instance.machine
        properties = machine.properties.values()
        names = [STEP, ENVIRONMENT, *(it.name for it in machine.with_role(Role.OBSERVER))]
        names += [name for it in properties if isinstance(it, Gradient) for name in it.changes.values()]
        conditions = [condition for it in properties for condition in it.conditions]
        return called(machine, descendants, *map(Call, names), *conditions, *machine.assumptions, *machine.initially)

    def mutated(self, mutant):
        """Raises `InputError` if the mutant does not load."""
        key, case, old, new = self.mutations[mutant]
        program = self.spec.program
        cases = [replace(it, body=substituted(it.body, old, new)) if it is case else it for it in program.named[key]]
        spec = replace(self.spec, program=replace(program, named=program.named | {key: cases}))
        return set_up(spec, self.network, self.settings)

    @cached_property
    def behaviour(self):
        runs = [self.run(self.setup, seed) for seed in SEEDS]
        assert not any(violated for _, violated in runs), f"{self.name} itself violates a property"
        return [seen for seen, _ in runs]

    def run(self, setup, seed):
        """The controlled state and the values of `training` between passes, and the properties that are violated."""
        instance, machine = setup.instance, setup.instance.machine
        simulator = Simulator(instance, FLOATS, seed)
        simulator.world = Varied(instance, FLOATS, seed)
        state = [it.name for it in machine.with_role(Role.CONTROLLED) if it.is_listable]
        locations = [(name, at) for name in state for at in instance.arguments(name)]
        training = setup.watched(it for it in machine.training.values() if machine.definitions[it].role is Role.DERIVED)
        seen = []
        try:
            for time in range(self.steps):
                simulator.arrive({})
                if not machine.boundary or simulator.value(machine.boundary):
                    values = [simulator._read(simulator.state, location) for location in locations]
                    seen.append(rounded([time, *values, *map(simulator.value, training.values())]))
                simulator.step()
        except OverflowError:
            return seen, []
        except Halt as halt:
            real = [it for it in halt.results if it.verdict == "violated" and rounding.LABEL not in it.explanation]
            return seen, [it.property for it in real]
        return seen, []

    def check(self, setup, timeout, **options):
        return namcheck.check(setup.spec, network=self.network, settings=self.settings, timeout=timeout, **options)


def classify(mutant, hosts, timeout, audit):
    """The outcome and the properties behind it, or None if the mutant does not load. Cheap means come first."""
    try:
        setups = [(host, host.mutated(mutant)) for host in hosts if mutant in host.mutations]
    except InputError:
        return None
    changed = []
    try:
        for host, setup in setups:
            differs = False
            for seed, usual in zip(SEEDS, host.behaviour, strict=True):
                seen, violated = host.run(setup, seed)
                if violated:
                    # Without the search, whose counterexample would end the attempt at a proof.
                    report = audit and host.check(setup, audit, properties=violated, engine="induction")
                    proved = [name for name in violated if report and report[name].verdict == "proved"]
                    return (FALSE_PROOF, proved) if proved else (CAUGHT, violated)
                differs |= seen != usual
            changed += [(host, setup)] * differs
        for host, setup in changed:
            if mutant.within not in host.checked:
                continue
            if not timeout:
                return UNDECIDED, []
            results = host.check(setup, timeout).results
            if violated := [it.property for it in results if it.verdict == "violated"]:
                return CAUGHT, violated
            if undecided := [it.property for it in results if it.verdict != "proved"]:
                return UNDECIDED, undecided
    except InputError as error:  # such as an environment that is left without a move
        return CAUGHT, [error.message]
    return SURVIVED if changed else SAME, []


def campaign(name, hosts, timeout=20, audit=0, sample=None, seed=0):
    """Each mutant of one file that loads, with its outcome and the properties behind that."""
    with room():
        path = find_spec(name).resolve()
        mutants = {mutant for host in hosts for mutant in host.mutations if mutant.path == path}
        mutants = sorted(mutants, key=lambda it: (it.start, it.end, it.action))
        for mutant in random.Random(seed).sample(mutants, min(sample, len(mutants))) if sample else mutants:
            if found := classify(mutant, hosts, timeout, audit):
                yield mutant, *found


# The shipped models ---------------------------------------------------------------------------------------------

BACKPROP = Host("backprop", "mlp(2, 1, 1)")
BOLTZMANN = Host("boltzmann", "full(1, hidden = 1)", steps=600)
SOM = Host("som", "grid(1, 2, 2)")
SHIPPED = {
    "kernel": [BACKPROP, BOLTZMANN],
    "weights": [BACKPROP],
    "schedulers/dataflow": [Host("backprop", "skipConnection(1)")],
    "backprop": [BACKPROP, Host("backprop", "mixed(1, 4, 2)", {"errorFunction": "crossEntropy"})],
    "growing": [Host("growing")],
    "regularised": [
        Host("regularised", "tiedLayers(1, 2)"),
        Host("regularised", "mlp(1, 2)", {"errorFunction": "crossEntropy"}),
    ],
    "momentum": [Host("momentum", "mlp(1, 1)")],
    "adam": [Host("adam", "mlp(1, 1)")],
    "convolution": [Host("convolution", "convnet(2, 1, 1, 1)")],
    "recurrent": [Host("recurrent", "elman(2, 1, 1, 1)")],
    "recursive": [Host("recursive", "tree(3, 2, 1, 1)", steps=60)],
    "cascade": [Host("cascade", "cascade(1, 2)", {"patience": batches}, steps=300) for batches in (1, 3)],
    "schedulers/gibbs": [BOLTZMANN],
    "spins": [Host("boltzmann", "full(1, hidden = 1, bias = true)", steps=600), Host("hopfield")],
    "boltzmann": [BOLTZMANN],
    "annealing": [Host("annealing", "full(2)", {"burnIn": 2}, steps=300)],
    "rbm": [Host("rbm", "layers(2, 1)")],
    "hopfield": [Host("hopfield")],
    "online": [SOM],
    "som": [SOM],
    "td": [Host("td", "table(2)", steps=300)],
    "artmap": [Host("artmap", steps=300)],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("specs", nargs="*", default=SHIPPED, help="shipped specs or .nam files")
    parser.add_argument("--network", help="in place of the usual ones")
    parser.add_argument("--timeout", type=float, default=20, help="seconds for each check, or 0 for none")
    parser.add_argument("--audit", type=float, default=0, help="seconds for trying to prove what a run has violated")
    parser.add_argument("--sample", type=int, help="try only so many mutants of each file")
    parser.add_argument("--all", action="store_true", help="list those that are caught or the same too")
    options = parser.parse_args()
    for module in ("sympy", "z3", "namcheck.engines.algebra.engine"):  # or each check's processes would import them
        importlib.import_module(module)
    counts = {name: Counter() for name in options.specs}
    for name, count in counts.items():
        hosts = SHIPPED.get(name, [Host(name)])
        hosts = [replace(hosts[0], network=options.network)] if options.network else hosts
        try:
            for mutant, outcome, why in campaign(name, hosts, options.timeout, options.audit, options.sample):
                count[outcome] += 1
                if options.all or outcome not in (CAUGHT, SAME):
                    print(f"{outcome:11} {mutant}  {', '.join(why)}".rstrip(), flush=True)
        except InputError as error:
            parser.error(str(error))
    counts["Total"] = total = sum(counts.values(), Counter())
    print("\n| File |", " | ".join(map(str.capitalize, OUTCOMES)), "|\n|" + " --- |" * (1 + len(OUTCOMES)))
    for name, count in counts.items():
        print(f"| {name} |", " | ".join(str(count[outcome]) for outcome in OUTCOMES), "|")
    return 1 if total[FALSE_PROOF] else 0


if __name__ == "__main__":
    raise SystemExit(main())
