"""The lowered form of a machine: guarded updates that keep their binders, with every obligation spelt out.

All operators here are total. Each partial one of the language is preceded by a `Require`, so simplifying a
value can never hide a fault. The form knows no network and no kind of number.
"""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import NamedTuple

from ..asm.source import Span
from ..asm.syntax import Mode
from ..asm.types import Type, Value


@dataclass(frozen=True)
class Constant:
    value: Value
    type: Type


Register = int  # assigned once
Operand = Register | Constant


class Context(enum.Enum):
    """On whose behalf a definition runs: only the machine is observed, and only the environment must move."""

    MACHINE = enum.auto()
    ENVIRONMENT = enum.auto()
    ONLOOKER = enum.auto()


class Instruction:
    pass


@dataclass
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    result: Operand | None = None


@dataclass(eq=False)
class Procedure:
    name: str
    parameters: list[Register]
    body: Block
    reads: list[str]
    pure: bool  # a function of its arguments and its reads
    draws: bool  # or chooses: it needs to know its call path
    defined: bool  # its result is never undef
    total: bool  # it has no obligation


@dataclass
class Compute(Instruction):
    """`type` is the type that the operator is about, for `within` and `members`, and else its result's."""

    target: Register
    operator: str
    operands: list[Operand]
    type: Type


@dataclass
class Read(Instruction):
    target: Register
    function: str
    arguments: list[Operand]
    after: bool


@dataclass
class Invoke(Instruction):
    target: Register
    procedure: Procedure
    arguments: list[Operand]
    after: bool
    site: str


@dataclass
class Random(Instruction):
    target: Register
    site: str


@dataclass
class Require(Instruction):
    """An obligation of `wellDefined`, or of the enclosing `Claim`."""

    condition: Operand
    span: Span


@dataclass
class Defined(Instruction):
    """Requires that the operand is not undef, and gives its value."""

    target: Register
    operand: Operand
    type: Type
    span: Span


@dataclass
class Claim(Instruction):
    """The obligations of the block count against this property."""

    property: str
    body: Block


class Arm(NamedTuple):
    test: Block
    body: Block


@dataclass
class Cases(Instruction):
    """The first arm whose test holds."""

    target: Register | None
    arms: list[Arm]
    otherwise: Block | None


@dataclass
class Loop(Instruction):
    """`collection` is a set or a list of the given type or, without a type, a bag."""

    binder: Register
    collection: Operand
    type: Type | None
    body: Block


@dataclass
class Gather(Instruction):
    """A bag of the values that the block yields, each with the guard under which it does."""

    target: Register
    body: Block


@dataclass
class Yield(Instruction):
    value: Operand


@dataclass
class Pick(Instruction):
    """The same bag, with guards of which exactly one holds if any did."""

    target: Register
    bag: Register
    site: str


@dataclass
class Write(Instruction):
    function: str
    arguments: list[Operand]
    value: Operand
    mode: Mode
    span: Span


@dataclass
class Sequence(Instruction):
    lines: list[Block]
