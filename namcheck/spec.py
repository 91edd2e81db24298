"""A loaded spec, and its setup on one network with the user's settings."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from .asm.machine import ENVIRONMENT, STORED, TOPOLOGY, Definition, NetworkCall, Property, Role, network_functions
from .asm.source import InputError, Source, suggest
from .asm.syntax import Apply, Expression, Literal, Operation
from .asm.types import BOOL, INT, REAL, UNIT, Domain, Enum, Kind, Location, Type, Value
from .language.check_machine import MachineChecker
from .language.check_networks import check_network_call
from .language.modules import Program, find_spec, load_program, read_source
from .language.parse_declarations import parse_expression
from .network.formats import Network, is_network_file, network_name, read_network
from .network.instantiate import constant, constants, give, instantiate
from .network.readout import Readout
from .network.units import Units

if TYPE_CHECKING:
    from .network.circuit import Circuit

FORWARD = "forward"  # the shipped spec of a trained network's forward pass


@dataclass(frozen=True)
class Spec:
    """A parsed spec with its modules. Its names and types are checked together with the settings of each run."""

    name: str
    program: Program = field(repr=False)

    @staticmethod
    def read(name: str | PathLike[str]) -> Spec:
        if is_network_file(name):
            raise InputError(
                f"{fspath(name)} is a network, and no spec", hint=f"write `backprop --network {fspath(name)}`"
            )
        return Spec(fspath(name), load_program(read_source(find_spec(fspath(name)))))

    def declares(self, *names: str) -> bool:
        return all(("", name) in self.program.named for name in names)

    def with_kinds(self, kinds: set[str]) -> Spec:
        """With the module `operations`, if this is a spec like `backprop` that lacks some of the kinds."""
        if self.declares(*kinds) or not self.declares("Functional", "soleInput", "incomingError"):
            return self
        root = self.program.root
        return Spec(self.name, load_program(Source(root.path, f"{root.text}\nuse operations\n")))


def circuit_for(network: Network) -> Circuit:
    """A graph gets its meaning from the units of `backprop`."""
    if isinstance(found := read_network(network), Units):
        from .network.tracing import circuit_of

        found = circuit_of(Readout(Setup(Spec.read("backprop"), network).instance, {}))
        found.name = network_name(network)
    return found


def _units(spec: Spec, network: Network, settings: Mapping[str, str]) -> Units:
    """A spec with layers takes a unit for each of those, and any other a unit for each weight."""
    if spec.declares("Layer", "cells"):
        from .network.layers import as_layers

        circuit = circuit_for(network)
        return as_layers(circuit, circuit.scores if settings.get("logits") == "true" else circuit.outputs)
    if isinstance(found := read_network(network), Units):
        return found
    from .network.synapses import as_synapses

    return as_synapses(found)


def spelt(value: object) -> str:
    """A Python value as a spec would write it. A string is taken to be written so already."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | set | frozenset):
        items = ", ".join(map(spelt, value))
        return f"[{items}]" if isinstance(value, list | tuple) else f"{{{items}}}"
    return str(value).lower() if isinstance(value, bool) else str(value)


class Setup:
    """Also reads what users write outside the spec, where units may be named as in traces."""

    def __init__(
        self,
        spec: Spec,
        network: Network = None,
        settings: Mapping[str, object] | None = None,
        all_networks: bool = False,
    ) -> None:
        written = {name.strip(): spelt(value) for name, value in (settings or {}).items()}
        is_call = isinstance(network, str) and not is_network_file(network)
        units = None if network is None or is_call else _units(spec, network, written)
        spec = spec.with_kinds({kind for kind, _ in units.families}) if units else spec
        self.spec, self.all_networks = spec, all_networks
        self.network = None if network is None else network_name(network)
        values = {name: parse_expression(Source(f"--set {name}", text)) for name, text in written.items()}
        for name in written:
            self._check_settable(name.partition("(")[0].strip())
        self.checker = MachineChecker(spec.program, values)
        machine = self.checker.machine
        call: NetworkCall | Units | None = units or machine.default_network
        if is_call:
            call = check_network_call(parse_expression(Source("--network", network)), self.checker)
        if all_networks and (network is not None or not machine.kinds):
            problem = "does not go with --network" if machine.kinds else "needs a spec with units"
            raise InputError(f"--all-networks {problem}", hint="leave it out")
        self.instance = instantiate(machine, call, written, all_networks)
        self.instance.network = self.instance.network or self.network or ""
        self.checker.unit_named = self._unit_named
        for name in written.keys() - machine.definitions.keys():
            location = self._location(name, "--set")
            give(self.instance, location, self.checker.expect(values[name], location.type, {}))
        if chosen := [machine.definitions[name] for name in written if name in machine.definitions]:
            self._fixed_values(chosen)  # one that is out of range is the user's mistake

    def claim(self, name: str, condition: Expression) -> None:
        """Adds an invariant that no spec states."""
        if name in self.instance.machine.properties:
            raise InputError(f"the spec already has a property `{name}`", hint="rename the VNN-LIB file")
        checked = self.checker.expect(condition, BOOL, {})
        self.instance.machine.properties[name] = Property(name, "invariant", (checked,), condition.span)

    def _check_settable(self, name: str) -> None:
        declared = {name: cases[-1] for (space, name), cases in self.spec.program.named.items() if not space}
        statics = [name for name, it in declared.items() if it.word == Role.STATIC or it.arbitrary]
        if name not in statics:
            problem = (
                f"`{name}` is {declared[name].word}, not static" if name in declared else f"there is no static `{name}`"
            )
            raise InputError(f"--set: {problem}", hint=suggest(name, statics, "`namcheck show` lists the settings"))

    def _unit_named(self, expression: Expression) -> Literal | None:
        name, *indices = expression.operands if isinstance(expression, Operation) else (expression,)
        for family in self.instance.families:
            if isinstance(name, Apply) and name.name == family.name:
                if not indices and family.indices != [()] and name.name in self.checker.definitions:
                    return None
                index = tuple(constant(self.instance, self.checker.expect(it, INT, {})) for it in indices)
                if index not in family.indices:
                    ends = (self.instance.show(family.first + n, UNIT) for n in (0, len(family.indices) - 1))
                    hint = f"its units of that name are {' to '.join(dict.fromkeys(ends))}"
                    raise InputError(f"the network has no unit `{expression.span.text}`", expression.span, hint)
                unit = family.first + family.indices.index(index)
                kind = next(kind for kind in self.instance.machine.kinds if self.instance.contains(kind, unit))
                return Literal(unit, type=kind, span=expression.span)
        return None

    def _location(self, text: str, origin: str) -> Apply:
        location = self.checker.check(parse_expression(Source(origin, text)), {})
        if not isinstance(location, Apply) or location.primed:
            raise InputError("this is not a location", location.span, "write `f` or `f(arguments)`")
        return location

    def location(self, text: str) -> Location:
        location = self._location(text, "input")
        return location.name, tuple(constant(self.instance, argument) for argument in location.arguments)

    def constant(self, text: str, type: Type) -> Value:
        return constant(self.instance, self.expression(text, type))

    def expression(self, text: str, type: Type) -> Expression:
        return self.checker.expect(parse_expression(Source("input", text)), type, {})

    def watched(self, texts: Iterable[str]) -> dict[str, Expression]:
        """Expressions by title. The bare name of a function stands for all its locations."""
        watched: dict[str, Expression] = {}
        for text in texts:
            function = self.instance.machine.definitions.get(text.strip())
            if function and function.parameters and function.role in (*STORED, Role.DERIVED):
                new = self._all_locations(function)
            else:
                new = {text: self.checker.check(parse_expression(Source("--watch", text)), {})}
            footprint = self.instance.footprints.of(*itertools.islice(new.values(), 1))
            for span in (footprint.draws | footprint.primes).values():
                raise InputError("what is watched can have no prime and no `random()`", span)
            watched |= new
        return watched

    def _all_locations(self, function: Definition) -> dict[str, Expression]:
        types = [parameter.type for parameter in function.parameters]
        if not function.is_listable:
            raise InputError(f"`{function.name}` has infinitely many locations", hint=f"watch `{function.name}(...)`")
        return {
            self.instance.show_location((function.name, at)): Apply(
                function.name, tuple(Literal(v, type=t) for v, t in zip(at, types, strict=True)), type=function.type
            )
            for at in self.instance.arguments(function.name)
        }

    def _resting_on(self, names: Iterable[str]) -> set[str]:
        """These functions, and all whose first values depend on them."""
        readers = defaultdict(list)
        for function in self.instance.machine.with_role(*STORED):
            for name in self.instance.footprints.of_definition(function.name).reads:
                readers[name].append(function.name)
        found = list(names)
        for name in found:
            found += readers.pop(name, ())
        return set(found)

    def _fixed_values(self, functions: list[Definition]) -> dict[str, str]:
        """Of those that have just one value."""
        instance = self.instance
        free = self._resting_on(it.name for it in instance.machine.with_role(*STORED) if it.body is None)
        fixed = [it for it in functions if not it.parameters and it.name not in free]
        defined = [it for it in fixed if not it.starts_undef]
        values = constants(instance, [Apply(it.name, span=it.span) for it in defined])
        shown = {it.name: instance.show(value, it.type) for it, value in zip(defined, values, strict=True)}
        return {it.name: shown.get(it.name, "undef") for it in fixed}

    def scope(self, numbers: str) -> dict[str, Any]:
        """What a verdict is about."""
        instance, machine = self.instance, self.instance.machine
        chosen = instance.footprints.of_definition(ENVIRONMENT).writes
        varying = network_functions(machine) - instance.settings.keys() if self.all_networks else set()
        unread = self._resting_on([*machine.training.values(), "features", *varying])
        plain = [
            f
            for f in machine.with_role(Role.STATIC)
            if isinstance(f.type, Enum | Domain | Kind) or f.type in (BOOL, INT, REAL)
        ]
        fixed = self._fixed_values([f for f in plain if f.name not in unread])
        free = [f.name for f in machine.with_role(*STORED) if f.body is None and f.name not in chosen]
        scope: dict[str, Any] = {"numbers": numbers}
        if self.all_networks:
            free += [
                f.name for f in machine.with_role(*STORED) if f.name in varying and f.name not in (*TOPOLOGY, *free)
            ]
            scope |= {"network": "every admitted network", "admits": list(machine.admits)}
        elif instance.network:
            scope |= {"network": instance.network, "units": instance.unit_count}
        if (reserve := instance.given.get("reserve")) and not self.all_networks:
            scope["reserve"] = len(reserve[()])
        return scope | {
            "fixed": instance.settings | fixed,
            "free": [
                f"{name} (where none is given)" if name in instance.given.keys() - varying else name for name in free
            ],
            "assumptions": [condition.span.text for condition in machine.assumptions + machine.initially],
        }
