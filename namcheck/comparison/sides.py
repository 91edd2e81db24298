"""The two specs of a comparison, each set up on the one network with its share of the settings."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..admission import check_admitted
from ..asm.instance import Instance
from ..asm.machine import ENVIRONMENT, STEP, Definition, Role
from ..asm.source import InputError
from ..asm.types import UNIT, Enum, Kind, ListOf, Record, SetOf, Type, is_numbered
from ..spec import Setup, Spec

A, B = LETTERS = ("a", "b")


def split_name(name: str) -> tuple[str, str]:
    """The side that a name such as `a.weight` belongs to, if any, and the rest."""
    letter, _, rest = name.partition(".")
    return (letter, rest) if rest and letter in LETTERS else ("", name)


@dataclass(frozen=True, eq=False)
class Side:
    letter: str
    setup: Setup

    def __str__(self) -> str:
        return f"{self.letter} ({self.setup.spec.name})"

    @property
    def instance(self) -> Instance:
        return self.setup.instance

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        """Without the ghosts and observers, which only serve the spec's own properties."""
        machine, footprints = self.instance.machine, self.instance.footprints
        ghosts = {function.name for function in machine.with_role(Role.GHOST)}
        return {
            name: it
            for name, it in machine.definitions.items()
            if it.role not in (Role.GHOST, Role.OBSERVER) and name != STEP
            if ghosts.isdisjoint(footprints.of_definition(name).reads)
        }

    def is_input(self, name: str) -> bool:
        """Whether it is monitored, and no environment sets it."""
        chosen = self.instance.footprints.of_definition(ENVIRONMENT).writes
        return self.definitions[name].role is Role.MONITORED and name not in chosen

    def values(self, type: Type) -> Hashable:
        """Equal for two types that have the same values, whatever the specs call them."""
        match type:
            case Enum():
                return type.members
            case Record():
                return tuple((name, self.values(field)) for name, field in type.fields)
            case SetOf():
                return SetOf, self.values(type.element)
            case ListOf():
                return ListOf, self.values(type.element), type.length and self.values(type.length)
        return (isinstance(type, Kind), self.instance.extent(type)) if is_numbered(type) else type

    def locations(self, name: str) -> Hashable:
        return tuple(self.values(parameter.type) for parameter in self.definitions[name].parameters)

    def signature(self, name: str) -> Hashable:
        return self.locations(name), self.values(self.definitions[name].type)


def set_up_sides(specs: tuple[Spec, Spec], network: str | None, settings: Mapping[str, object]) -> tuple[Side, Side]:
    """Without a network, the first spec's default serves both."""
    has_networks = [any(space == "network" for space, _ in spec.program.named) for spec in specs]
    sides = []
    for letter, spec, own, uses in zip(LETTERS, specs, _shares(specs, settings), has_networks, strict=True):
        try:
            setup = Setup(spec, network if uses or not any(has_networks) else None, own)
            check_admitted(setup.instance)
        except InputError as error:
            raise InputError(f"in {letter} ({spec.name}): {error.message}", error.span, error.hint) from None
        network = network or setup.instance.network or None
        sides.append(Side(letter, setup))
    a, b = sides
    if all(side.instance.extent(UNIT) for side in sides) and a.instance.families != b.instance.families:
        hint = "both must declare the same units, and their kinds in the same order"
        raise InputError(f"{a} and {b} build different networks from {network}", hint=hint)
    return a, b


def _shares(specs: tuple[Spec, Spec], settings: Mapping[str, object]) -> list[dict[str, object]]:
    """A plain name is set wherever it is declared. One that neither declares is left for the first to refuse."""
    shares: list[dict[str, object]] = [{}, {}]
    for written in sorted(settings, key=lambda name: split_name(name.strip())[0]):  # `a.k` overrides `k`
        letter, name = split_name(written.strip())
        declaring = [n for n, spec in enumerate(specs) if ("", name.partition("(")[0].strip()) in spec.program.named]
        for position in [LETTERS.index(letter)] if letter else declaring or [0]:
            shares[position][name] = settings[written]
    return shares
