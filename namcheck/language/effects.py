"""Who may read, write, prime and draw what."""

from __future__ import annotations

from collections.abc import Collection

from ..asm.footprint import Footprint, Footprints
from ..asm.machine import ENVIRONMENT, STORED, Machine, Role
from ..asm.source import InputError
from ..asm.syntax import Apply, Assert, descendants

_VISIBLE = tuple(role for role in STORED if role is not Role.GHOST)  # ghosts never steer the machine


def check_effects(machine: Machine) -> None:
    footprints = Footprints(machine)
    set_by_environment = footprints.of_definition(ENVIRONMENT).writes

    def allow(
        what: str, footprint: Footprint, reads: Collection[Role], writes: Collection[Role] = (), draws: bool = False
    ) -> None:
        for verb, effects, allowed in (("update", footprint.writes, writes), ("read", footprint.reads, reads)):
            for name, span in effects.items():
                role = machine.definitions[name].role
                if role not in allowed:
                    hint = f"it may {verb} only what is {' or '.join(allowed)}" if allowed else "do that in a rule"
                    raise InputError(f"`{name}` is {role}, so {what} cannot {verb} it", span, hint)
        for span in () if draws else (footprint.draws | footprint.choices).values():
            raise InputError(f"`random()` and `choose` cannot stand under {what}", span, "store the draw in a function")
        for span in () if what == "a transition" else footprint.primes.values():
            raise InputError(f"a prime cannot stand in {what}", span, "only a `transition` sees the next state")

    def before_environment(what: str, footprint: Footprint) -> None:
        for name in footprint.reads.keys() & set_by_environment:
            if machine.definitions[name].role is Role.MONITORED:
                message = f"the environment sets `{name}`, so {what} cannot read it"
                raise InputError(message, footprint.reads[name], "constrain it in the environment")

    for name, definition in machine.definitions.items():
        footprint = footprints.of_definition(name)
        if definition.role is Role.STATIC:
            allow("a static value", footprint, [Role.STATIC])
        elif definition.role in STORED:
            allow("a first value", footprint, STORED if definition.role is Role.GHOST else _VISIBLE, draws=True)
            before_environment("a first value", footprint)
        elif definition.role is Role.DERIVED:
            allow("a derived function", footprint, STORED, draws=True)
        elif definition.role is Role.OBSERVER:
            only_asserts = any(name in observers for observers in machine.on_read.values())
            allow("an observer", footprint, STORED, [] if only_asserts else [Role.GHOST])
        if definition.sample:
            allow("a draw with `~`", footprints.of(definition.sample), [Role.STATIC], draws=True)
        for node in descendants(definition.body) if definition.body and footprint.asserts else ():
            if isinstance(node, Assert):
                allow("an assertion", footprints.of(node.condition), STORED)
    allow("the machine", footprints.of_definition("main"), _VISIBLE, [Role.CONTROLLED, Role.INTERACTION], draws=True)
    environment = footprints.of_definition(ENVIRONMENT)
    allow("the environment", environment, _VISIBLE, [Role.MONITORED, Role.INTERACTION], draws=True)
    for function in machine.with_role(Role.INTERACTION):
        if function.name not in set_by_environment:
            hint = "set it in an `environment`, or declare it controlled or monitored"
            raise InputError(f"no environment sets the interaction function `{function.name}`", function.span, hint)
    for span in environment.asserts.values():
        raise InputError("the environment cannot assert", span, "assert it in an `on step` observer")
    allow("an assumption", footprints.of(*machine.assumptions), [Role.STATIC, Role.MONITORED])
    before_environment("an assumption", footprints.of(*machine.assumptions))
    allow("`initially`", footprints.of(*machine.initially), STORED)
    before_environment("`initially`", footprints.of(*machine.initially))
    allow("a domain", footprints.of(*(end for ends in machine.domains.values() for end in ends)), [Role.STATIC])
    allow("`admit`", footprints.of(*machine.admits.values()), [Role.STATIC, Role.CONTROLLED, Role.INTERACTION])
    measures = [part for property in machine.properties.values() for part in property.measure]
    allow("`decreases`", footprints.of(*measures), [Role.STATIC, Role.CONTROLLED, Role.GHOST])
    if machine.boundary:
        allow("the boundary", footprints.of(machine.boundary), [Role.STATIC, Role.CONTROLLED])
    for property in machine.properties.values():
        what = "a transition" if property.form == "transition" else "a property"
        for condition in property.conditions:
            if (footprint := footprints.of(condition)).draws:
                message = f"`random()` cannot stand under a property, and `{property.name}` depends on it"
                raise InputError(message, condition.span, "store the draw in a function")
            allow(what, footprint, STORED)
        for node in descendants(*property.conditions):
            if isinstance(node, Apply) and node.primed:
                for name in footprints.of(Apply(node.name)).reads:
                    if machine.definitions[name].role is Role.MONITORED:
                        message = f"`{node.name}'` would read the monitored `{name}` after the step"
                        raise InputError(message, node.span, "prime only what depends on controlled functions")
