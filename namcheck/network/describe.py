"""A network as a declaration that can be pasted into a spec."""

from __future__ import annotations

from ..asm.instance import Instance
from ..asm.machine import TOPOLOGY
from ..asm.types import UNIT


def declaration(instance: Instance, name: str) -> str:
    """For an instance with one family for each kind."""
    given, machine = instance.given, instance.machine

    def unit(number: int) -> str:
        return instance.show(number, UNIT)

    def members(function: str, *arguments: int) -> list[int]:
        return sorted(given.get(function, {}).get(arguments, ()))

    kinds = [kind for kind in machine.kinds if instance.extent(kind)]
    lines = [
        f"units {family.name}[{len(family.indices)}]: {kind}"
        for family, kind in zip(instance.families, kinds, strict=True)
    ]
    lines += [f"link {unit(u)} -> {unit(d)}" for u in instance.extent(UNIT) for d in members("dest", u)]
    lines += [f"share {unit(u)} with {unit(owner)}" for (u,), owner in given.get("share", {}).items() if owner != u]
    for u in members("inputUnits"):
        lines.append(f"input {unit(u)}" + (f" reads {given['feature'][u,]}" if (u,) in given["feature"] else ""))
    lines += [f"output {unit(u)}" for u in members("outputUnits")]
    for function in (machine.definitions[other] for other in given if other not in TOPOLOGY):
        locations = (((function.name, at), value) for at, value in given[function.name].items())
        lines += [f"{instance.show_location(at)} := {instance.show(value, function.type)}" for at, value in locations]
    return "\n  ".join([f"network {name} =", *lines])
