"""From a machine, a call of one of its networks and some settings to an instance."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NoReturn

from ..asm.arithmetic import EXACT
from ..asm.evaluator import Evaluator, Frame, IllDefined, Path, State
from ..asm.exact import Real, Undecided
from ..asm.instance import Instance, UnitFamily
from ..asm.machine import Definition, Machine, NetworkCall, network_functions
from ..asm.source import InputError
from ..asm.syntax import Apply, Expression
from ..asm.types import UNIT, Domain, Type, Value
from .units import Units


class NothingFree:
    """The world of constants: sizes and settings are fixed before a run starts."""

    def free(self, function: Definition, arguments: tuple[Value, ...], time: int) -> NoReturn:
        hint = f"give it one in the spec, or with --set {function.name}=VALUE"
        raise InputError(f"`{function.name}` has no value, but a size or a setting depends on it", function.span, hint)

    def draw(self, time: int, path: Path) -> NoReturn:
        raise InputError("`random()` cannot stand in a network or a setting", hint="use `arbitrary ~ ...` in the spec")

    def choose(self, time: int, path: Path, candidates: Sequence[Value]) -> NoReturn:
        raise AssertionError("expressions do not choose")

    def pick(self, *_: object) -> NoReturn:
        raise AssertionError("expressions do not choose")


class _Extents(dict[Type, range]):
    """A domain is worked out when first needed, as its ends may use other domains and the network."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.open: set[Type] = set()

    def __missing__(self, type: Type) -> range:
        if not isinstance(type, Domain):
            raise InputError(f"the size of a network cannot depend on its own `{type}`")
        low, high = self.instance.machine.domains[type.name]
        if type in self.open:
            raise InputError(f"the ends of `{type}` depend on `{type}` itself", low.span, "make them plain ints")
        self.open.add(type)
        self[type] = range(constant(self.instance, low), constant(self.instance, high) + 1)
        self.open.remove(type)
        return self[type]


def instantiate(
    machine: Machine, network: NetworkCall | Units | None, settings: dict[str, str], any_network: bool
) -> Instance:
    """With `any_network`, the network is only an example, and there need be none."""
    instance = Instance(machine, settings=settings)
    instance.extents = _Extents(instance)
    if isinstance(network, Units):
        network.install(instance)
    elif network:
        instance.network = network.span.text
        try:
            from .build import NetworkBuilder  # NumPy is slow to load

            NetworkBuilder(Evaluator(instance, EXACT, NothingFree()), network).build()
        except IllDefined as fault:
            hint = f"at {fault.expression.span.place}"
            raise InputError(
                f"in this network, `{fault.expression.span.text}` {fault.reason}", network.span, hint
            ) from None
    elif machine.kinds and not any_network:
        names = ", ".join(machine.networks) or "none is declared"
        raise InputError("the spec has units, but no default network", hint=f"choose one with --network ({names})")
    else:
        instance.extents |= dict.fromkeys([UNIT, *machine.kinds], range(0))
    for name in settings:
        instance.given.pop(name, None)
    if network or not machine.kinds:
        _fix_domains(instance)
    return instance


def with_units(like: Instance, counts: Sequence[int], given: dict[str, dict[tuple[Value, ...], Value]]) -> Instance:
    """The same machine and settings on a network with so many units of each kind."""
    machine, varying = like.machine, network_functions(like.machine)
    given = {name: its for name, its in like.given.items() if name not in varying} | {
        name: its for name, its in given.items() if name in varying
    }
    instance = Instance(machine, given=given, settings=like.settings)
    instance.extents = _Extents(instance)
    instance.extents[UNIT] = range(sum(counts))
    for kind, count, stop in zip(machine.kinds, counts, itertools.accumulate(counts), strict=True):
        instance.extents[kind] = range(stop - count, stop)
        instance.families += [UnitFamily(kind.name.lower(), stop - count, [(n,) for n in range(count)])] * bool(count)
    _fix_domains(instance)
    return instance


def _fix_domains(instance: Instance) -> None:
    for name in instance.machine.domains:
        instance.extents.pop(Domain(name), None)  # they may depend on what the network has just given
    for name, (low, high) in instance.machine.domains.items():
        if not instance.count(Domain(name)):
            raise InputError(f"`{name}` is empty", low.span.to(high.span), "a range runs from its lower end upwards")


def constant(instance: Instance, expression: Expression) -> Value:
    return constants(instance, [expression])[0]


def constants(instance: Instance, expressions: Sequence[Expression]) -> list[Value]:
    """What several of them rest on is worked out once."""
    evaluator = Evaluator(instance, EXACT, NothingFree())
    return [_constant(evaluator, expression) for expression in expressions]


def _constant(evaluator: Evaluator, expression: Expression) -> Value:
    try:
        return evaluator.defined(expression, Frame(State()))
    except IllDefined as fault:
        span = fault.expression.span
        raise InputError(f"`{span.text}` {fault.reason}", span, "a size or a setting needs a proper value") from None
    except Undecided as error:
        raise InputError(f"cannot work out this constant: {error}", expression.span, "write it as a decimal") from None


def give(instance: Instance, location: Apply, value: Expression) -> None:
    """Fix one location's first value."""
    arguments = tuple(constant(instance, argument) for argument in location.arguments)
    given = constant(instance, value)
    if isinstance(given, Real):
        raise InputError("a setting for one location must be rational", value.span, "write it as a decimal")
    instance.given.setdefault(location.name, {})[arguments] = given
