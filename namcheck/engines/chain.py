"""The Markov chain of a machine whose values are all given: its states, its closed classes and their distributions."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from ..asm.arithmetic import EXACT
from ..asm.chances import Configuration, Sampler
from ..asm.evaluator import Evaluator, Frame, IllDefined, Path, State
from ..asm.exact import Real, Undecided
from ..asm.instance import Instance
from ..asm.interpreter import NoLegalMove
from ..asm.machine import Definition, Distribution, Role
from ..asm.syntax import Expression
from ..asm.types import Location, Value
from ..report.chains import Chain, ClosedClass

MAX_STATES = 20_000
UNASKED = 16  # configurations, up to which the chain is reported though no probability is asked for

Flows = dict[int, dict[int, Value]]


class NoChain(Exception):
    pass


class _NothingFree:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> NoReturn:
        name = self.instance.show_location((function.name, arguments))
        if function.role is Role.MONITORED:
            raise NoChain(f"it reads the monitored {name}; `chain when` can leave out the steps that do")
        raise NoChain(f"{name} is free; give it a value with --set")

    def draw(self, time: int, path: Path) -> NoReturn:
        raise NoChain("a first value that is not sampled is drawn at random")

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> NoReturn:
        raise AssertionError("expressions do not choose")


def markov_chain(instance: Instance, distribution: Distribution, conditions: Mapping[str, Expression]) -> Chain:
    """It starts from every configuration. Its states are those between passes, and each `choose` is uniform."""
    distribution = replace(distribution, conditions=(*distribution.conditions, *conditions.values()))
    try:
        sampler = Sampler(distribution, Evaluator(instance, EXACT, _NothingFree(instance)), None)
        if math.prod(map(len, sampler.variables.values())) > (MAX_STATES if conditions else UNASKED):
            raise NoChain(f"it has more than the limit of {MAX_STATES:,} states")
        return _Explored(sampler).chain(conditions)
    except IllDefined as fault:
        raise NoChain(f"`{fault.expression.span.text}` {fault.reason}") from None
    except NoLegalMove:
        raise NoChain("the environment has no legal move") from None
    except Undecided as error:
        raise NoChain(str(error)) from None


class _Explored:
    """Every state that a step leads to, with the chances of the next."""

    def __init__(self, sampler: Sampler) -> None:
        self.sampler, self.states, self.flows = sampler, list[State](), Flows()
        self.numbers: dict[Hashable, int] = {}
        self.sampled: set[Location] = set()  # the variables that are not merely held, as a bias is
        for configuration in sampler.configurations():
            self._number(sampler.placed(State(), configuration))
        for number, state in enumerate(self.states):
            self.flows[number] = self._next(state)
        boundary = sampler.instance.machine.boundary
        self.at_rest = [not boundary or sampler.defined(boundary, Frame(state)) for state in self.states]

    def _number(self, state: State) -> int:
        if (number := self.numbers.setdefault(self.sampler.identity(state), len(self.states))) == len(self.states):
            if number >= MAX_STATES:
                raise NoChain(f"it has more than the limit of {MAX_STATES:,} states")
            self.states.append(state)
        return number

    def _next(self, state: State) -> dict[int, Value]:
        sampler, distribution, flows = self.sampler, self.sampler.distribution, defaultdict[int, Value](int)
        moves = [(chance, _taken(move.after)) for chance, move in sampler.ways(sampler.move, state)]
        moves = [(chance, moved) for chance, moved in moves if sampler.defined(distribution.chain, Frame(moved))]
        if not moves:
            raise NoChain("it comes to a state in which `chain when` cannot hold")
        total = sum(chance for chance, _ in moves)
        for chance, moved in moves:
            for further, step in sampler.ways(sampler.step, moved):
                flows[self._number(_taken(step.after))] += EXACT.divide(chance, total) * further
                if sampler.defined(distribution.when, Frame(moved)):
                    self.sampled.update(update.location for update in step.updates)
        return flows

    def chain(self, conditions: Mapping[str, Expression]) -> Chain:
        import networkx

        graph = networkx.DiGraph({number: list(flows) for number, flows in self.flows.items()})
        classes = sorted(map(sorted, networkx.attracting_components(graph)))
        return Chain(list(self.sampler.variables), [self._closed_class(it, graph, conditions) for it in classes])

    def _closed_class(self, members: list[int], graph: Any, conditions: Mapping[str, Expression]) -> ClosedClass:
        import networkx

        sampler, resting = self.sampler, [number for number in members if self.at_rest[number]]
        if not resting:
            raise NoChain("a pass can go on for ever")
        passes = {members[0]: 0}
        for a, b in networkx.bfs_edges(graph, members[0]):
            passes[b] = passes[a] + self.at_rest[b]
        period = math.gcd(*(passes[a] + self.at_rest[b] - passes[b] for a in members for b in self.flows[a]))
        flows = {number: dict(self.flows[number]) for number in members}
        shares = _stationary(flows, resting, lambda number: sampler.density(self.states[number]))
        found: dict[Configuration, Value] = defaultdict(int)
        for number, share in shares.items():
            found[sampler.configuration(self.states[number])] += share
        held = [place for place, at in enumerate(sampler.variables) if at not in self.sampled]
        met = {tuple(x[n] for n in held) for x in found}
        alike = (x for x in sampler.configurations() if tuple(x[n] for n in held) in met)
        densities = {x: sampler.density(sampler.placed(self.states[resting[0]], x)) for x in alike}
        total = sum(densities.values())
        due = {x: EXACT.divide(density, total) for x, density in densities.items() if density > 0}
        chances = {
            text: sum(share for number, share in shares.items() if sampler.defined(it, Frame(self.states[number])))
            for text, it in conditions.items()
        }
        return ClosedClass(dict(found), due, period, chances)


def _taken(state: State | None) -> State:
    if state is None:
        raise NoChain("it comes to a step that is ill defined or inconsistent")
    return state


def _stationary(flows: Flows, kept: list[int], guess: Callable[[int], Value]) -> dict[int, Value]:
    """Of an irreducible chain that is seen only in some of its states. It has only one, so a guess that fits is it."""
    _take_out(flows, sorted(flows.keys() - set(kept), reverse=True))
    weights = _confirmed(flows, guess) if len(kept) > UNASKED else None
    if not weights:
        inflows, weights = _take_out(flows, kept[:0:-1]), {kept[0]: 1}
        for number in kept[1:]:
            weights[number] = sum(weights[source] * share for source, share in inflows[number].items())
    total = sum(weights.values())
    return {number: EXACT.divide(weights[number], total) for number in kept}


def _confirmed(flows: Flows, guess: Callable[[int], Value]) -> dict[int, Value] | None:
    """The weights, if they are positive and a move keeps them. For irrationals, solving is cheaper than showing so."""
    with suppress(IllDefined, Undecided):
        weights, moved = {number: guess(number) for number in flows}, defaultdict[int, Value](int)
        for number, targets in flows.items():
            for target, chance in targets.items():
                moved[target] += weights[number] * chance
        is_rational = not any(isinstance(it, Real) for it in (*weights.values(), *moved.values()))
        if is_rational and weights == moved and min(weights.values()) > 0:
            return weights
    return None


def _take_out(flows: Flows, numbers: list[int]) -> Flows:
    """Leads the flows past one state after another, and returns what flowed into each. The time can be cubic.

    Nothing is subtracted or compared with 0, so the chances can be any exact numbers.
    """
    sources: dict[int, set[int]] = defaultdict(set)
    for number, targets in flows.items():
        for target in targets:
            sources[target].add(number)
    inflows: Flows = {}
    for number in numbers:
        onward = {target: chance for target, chance in flows.pop(number).items() if target != number}
        leaving = sum(onward.values())
        inflows[number] = {it: EXACT.divide(flows[it].pop(number), leaving) for it in sources[number] if it in flows}
        for source, share in inflows[number].items():
            for target, chance in onward.items():
                flows[source][target] = flows[source].get(target, 0) + share * chance
                sources[target].add(source)
    return inflows
