"""A machine: what a spec declares, after its modules are merged and checked."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field

from .source import NOWHERE, Source, Span
from .syntax import Clauses, Expression, Literal, Node, is_constant
from .types import NOTHING, Kind, Type, is_finite

CONSISTENT_UPDATES, WELL_DEFINED, NO_LOST_UPDATES = BUILT_IN = ("consistentUpdates", "wellDefined", "noLostUpdates")

ACROSS_RUNS = ("gradient", "distribution")  # the forms of property that are judged by varying a run

# The parallel composition of a spec's environments, and of `main` with its `on step` observers. No spec can
# write these names.
ENVIRONMENT, STEP = "<environment>", "<step>"

# What `link`, `share`, `input`, `output` and `reserve` give values to. The module `topology` declares them.
TOPOLOGY = ("source", "dest", "share", "inputUnits", "feature", "features", "outputUnits", "position", "reserve")


class Role(enum.StrEnum):
    STATIC = "static"
    CONTROLLED = "controlled"
    MONITORED = "monitored"
    INTERACTION = "interaction"
    GHOST = "ghost"
    DERIVED = "derived"
    RULE = "rule"
    ENVIRONMENT = "environment"
    OBSERVER = "observer"


DYNAMIC = (Role.CONTROLLED, Role.INTERACTION, Role.GHOST)  # what lasts from one state to the next
STORED = (Role.STATIC, Role.MONITORED, *DYNAMIC)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(eq=False)
class Definition:
    """A function or a rule. A stored function's body is its first value; without one, that value is free."""

    name: str
    role: Role
    parameters: tuple[Parameter, ...] = ()
    type: Type = NOTHING
    body: Node | None = None
    sample: Expression | None = None  # how a simulation draws the free value
    span: Span = NOWHERE

    @property
    def starts_undef(self) -> bool:
        return isinstance(self.body, Literal) and self.body.value is None

    @property
    def is_listable(self) -> bool:
        """Whether it has finitely many locations."""
        return all(is_finite(parameter.type) for parameter in self.parameters)


@dataclass(eq=False)
class Property:
    """`form` is invariant, transition, reachable, progress, gradient, distribution, lemma, assert, or built-in.

    `conditions` has every expression that it evaluates.
    """

    name: str
    form: str
    conditions: tuple[Expression, ...] = ()
    span: Span = NOWHERE
    measure: tuple[Expression, ...] = ()  # what `decreases` while a progress property waits; the first counts most


@dataclass(eq=False, kw_only=True)
class Energy(Property):
    """The transition that `amount` does not rise in a step from a state with `when`."""

    amount: Expression
    when: Expression


@dataclass(eq=False, kw_only=True)
class Gradient(Property):
    """A batch ends with a step from a state with `until`. Its loss is the sum over its states with `when`."""

    loss: Expression
    when: Expression
    until: Expression
    changes: dict[str, str]  # for each function of weights, one that gives a location's due change from its slope


@dataclass(eq=False, kw_only=True)
class Distribution(Property):
    """A step from a state with `when` keeps the distribution that is proportional to `density`."""

    over: dict[str, Expression]  # the functions that are sampled, each with the set of its values
    density: Expression
    when: Expression
    chain: Expression  # holds in the states of the chain whose stationary distribution is reported


@dataclass(eq=False)
class Units(Node):
    """The units of one family whose indices match. A new `Variable` among the indices matches any."""

    family: str
    indices: tuple[Expression, ...]


@dataclass(eq=False)
class Family(Node):
    name: str
    kind: str
    indices: Clauses
    reserve: bool


@dataclass(eq=False)
class Wiring(Node):
    """A statement of a network: link, share, input, output, or `:=` for a value given to `function`."""

    verb: str
    units: tuple[Units, ...]
    value: Expression | None = None
    condition: Expression | None = None
    function: str = ""


@dataclass(eq=False)
class Constant(Node):
    """`let name = value` in a network; without a name, `require value`."""

    name: str
    value: Expression


@dataclass(eq=False)
class NetworkPlan:
    """A `network` declaration. If `variadic`, its first parameter is the list of all positional arguments."""

    name: str
    parameters: tuple[Parameter, ...]
    defaults: dict[str, Expression]
    variadic: bool
    statements: tuple[Family | Wiring | Constant, ...]
    span: Span


@dataclass(eq=False)
class NetworkCall:
    plan: NetworkPlan
    arguments: dict[str, Expression]
    span: Span


@dataclass(eq=False)
class Machine:
    root: Source = NOWHERE.source  # the file that the user named
    definitions: dict[str, Definition] = field(default_factory=dict)
    domains: dict[str, tuple[Expression, Expression]] = field(default_factory=dict)
    kinds: list[Kind] = field(default_factory=list)
    assumptions: list[Expression] = field(default_factory=list)
    initially: list[Expression] = field(default_factory=list)
    properties: dict[str, Property] = field(default_factory=dict)
    on_read: dict[str, list[str]] = field(default_factory=dict)  # function -> its observers
    on_write: dict[str, list[str]] = field(default_factory=dict)
    boundary: Expression | None = None  # holds between passes
    networks: dict[str, NetworkPlan] = field(default_factory=dict)
    admits: dict[str, Expression] = field(default_factory=dict)  # what a network must meet, in the first state
    default_network: NetworkCall | None = None
    training: dict[str, str] = field(default_factory=dict)  # part in training -> function

    def with_role(self, *roles: Role) -> list[Definition]:
        return [definition for definition in self.definitions.values() if definition.role in roles]


def network_functions(machine: Machine) -> set[str]:
    """The functions whose first values differ from one network to another."""
    statements = (statement for plan in machine.networks.values() for statement in plan.statements)
    names = {statement.function for statement in statements if isinstance(statement, Wiring)}
    names.update(TOPOLOGY if machine.definitions.keys() >= set(TOPOLOGY) else ())
    for function in machine.with_role(Role.STATIC):
        on_units = function.parameters and all(isinstance(parameter.type, Kind) for parameter in function.parameters)
        if on_units and function.body and is_constant(function.body):
            names.add(function.name)
    return names & {function.name for function in machine.with_role(Role.STATIC, *DYNAMIC)}
