"""From lowered procedures to Python functions for one network.

The functions compute with whatever they are given. On plain values they take one branch, as an interpreter
would; where a condition is a term, they take both under guards and merge the results. So control stays concrete
wherever it can, and the same code serves checks and simulations. No text from a spec enters the code.

Every function takes `x`, the execution that collects updates; `s`, the state, as a list by slot; `g`, the guard;
and `f`, a list for the conditions under which an obligation fails. One that draws also takes its call path `k`.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..asm.instance import Instance
from ..asm.machine import STORED
from ..asm.source import InputError
from ..asm.types import BOOL, REAL, Kind, ListOf, SetOf, Type, is_numbered, is_whole
from .guarded import (
    Block,
    Cases,
    Claim,
    Compute,
    Constant,
    Defined,
    Gather,
    Instruction,
    Invoke,
    Loop,
    Operand,
    Pick,
    Procedure,
    Random,
    Read,
    Require,
    Sequence,
    Write,
    Yield,
)

# Terms overload arithmetic and order. The other operators are calls, with the commonest concrete cases inline.
_INLINE = {
    **{operator: f"{{0}} {operator} {{1}}" for operator in ("+", "-", "*", "<", "<=", ">", ">=")},
    "negate": "-{0}",
    "field": "{0}[{1}]",
    "not": "not {0} if type({0}) is bool else negate({0})",
    "==": "{0} == {1} if type({0}) is int is type({1}) else equal({0}, {1})",
    "!=": "{0} != {1} if type({0}) is int is type({1}) else negate(equal({0}, {1}))",
    "in": "{0} in {1} if type({0}) is int and type({1}) is frozenset else member({0}, {1})",
    "size": "len({0}) if type({0}) in PLAIN else size({0})",
}


class Specialiser:
    def __init__(self, instance: Instance, runtime: dict[str, Any], operator: Callable[[str, Type], Any]) -> None:
        self.instance, self.namespace, self.operator = instance, dict(runtime), operator
        self.slots = {function.name: slot for slot, function in enumerate(instance.machine.with_role(*STORED))}
        self._names: dict[Procedure, str] = {}

    def function(self, procedure: Procedure) -> Callable[..., Any]:
        function: Callable[..., Any] = self.namespace[self.name(procedure)]
        return function

    def name(self, procedure: Procedure) -> str:
        if procedure not in self._names:
            name = self._names[procedure] = f"p{len(self._names)}"
            try:
                exec(compile(_Writer(self, procedure).source(name), "<specialised>", "exec"), self.namespace)
            except SyntaxError:  # Python allows about 20 nested loops
                raise InputError(f"`{procedure.name or 'a condition'}` is nested too deeply", hint="split it") from None
        return self._names[procedure]

    def constant(self, value: object) -> str:
        name = f"c{len(self.namespace)}"
        self.namespace[name] = value
        return name


class _Writer:
    def __init__(self, specialiser: Specialiser, procedure: Procedure) -> None:
        self.specialiser, self.procedure = specialiser, procedure
        self.constant, self.slots = specialiser.constant, specialiser.slots
        self.lines: list[str] = []
        self.indent = 1
        self.temporaries = (f"t{number}" for number in itertools.count())
        self.state, self.guard, self.faults = "s", "g", "f"
        self.path: list[str] = []  # binder values since the procedure began
        self.bag, self.conditions = "", list[str]()  # where yields go, and the conditions since it began
        self.costly = 0

    def source(self, name: str) -> str:
        procedure = self.procedure
        result = self.block(procedure.body)
        parameters = "".join(f"r{register}, " for register in procedure.parameters)
        signature = f"(x, s, g, f, {'k, ' if procedure.draws else ''}{parameters})"
        body = "\n".join([*self.lines, f"    return {result}"])
        if not self._is_worth_remembering():
            return f"def {name}{signature}:\n{body}"
        # Tables never change, so their identity stands for their contents. This is what works out a schedule once.
        key, memo = parameters + "".join(f"s[{self.slots[read]}], " for read in procedure.reads), self.constant({})
        return f"""def {name}_anew{signature}:\n{body}
def {name}{signature}:
    value, faults = {memo}.get(({key})) or remember({memo}, ({key}), {name}_anew, x, s, {parameters})
    if faults is not False:
        f.append(conjoin(g, faults))
    return value"""

    def _is_worth_remembering(self) -> bool:
        """Merging cases is dear too, but there are too many units to remember a result for each."""
        definition = self.specialiser.instance.machine.definitions.get(self.procedure.name)
        is_narrow = definition is not None and not any(isinstance(it.type, Kind) for it in definition.parameters)
        merges = any(isinstance(instruction, Cases) for instruction in self.procedure.body.instructions)
        return self.procedure.pure and (self.costly >= 2 or (merges and is_narrow and bool(self.procedure.parameters)))

    def line(self, text: str) -> None:
        self.lines.append("    " * self.indent + text)

    @contextmanager
    def suite(self, header: str = "", **changes: Any) -> Iterator[None]:
        """An indented suite, if there is a header, within which some of the writer's settings differ."""
        saved = {name: getattr(self, name) for name in (*changes, "indent")}
        if header:
            self.line(header)
            self.indent += 1
        vars(self).update(changes)
        length = len(self.lines)
        yield
        if header and len(self.lines) == length:
            self.line("pass")
        vars(self).update(saved)

    def operand(self, operand: Operand | None) -> str:
        if not isinstance(operand, Constant):
            return "None" if operand is None else f"r{operand}"
        value = operand.value
        return self.constant(self.specialiser.operator("real", REAL)(value) if operand.type == REAL else value)

    def operands(self, operands: list[Operand]) -> str:
        return "".join(f"{self.operand(operand)}, " for operand in operands)

    def key(self, arguments: list[Operand]) -> str:
        return self.operand(arguments[0]) if len(arguments) == 1 else f"({self.operands(arguments)})"

    def path_to(self, site: str) -> str:
        return f"(*k, {''.join(f'{tag}, ' for tag in self.path)}{self.constant(site)})"

    def block(self, block: Block) -> str:
        for instruction in block.instructions:
            self.instruction(instruction)
        return self.operand(block.result)

    def instruction(self, instruction: Instruction) -> None:
        guard, faults = self.guard, self.faults
        match instruction:
            case Compute(target):
                self.line(f"r{target} = {self._computation(instruction)}")
            case Read(target, function, arguments, after):
                table = f"{'x.after' if after else self.state}[{self.slots[function]}]"
                self.line(f"r{target} = {table}[{self.key(arguments)}]" if arguments else f"r{target} = {table}")
            case Invoke(target, procedure, arguments, after, site):
                self.costly += any(isinstance(inner, Invoke) for inner in procedure.body.instructions)
                name, state = self.specialiser.name(procedure), "x.after" if after else self.state
                path = f"{self.path_to(site)}, " if procedure.draws else ""
                self.line(f"r{target} = {name}(x, {state}, {guard}, {faults}, {path}{self.operands(arguments)})")
            case Random(target, site):
                self.line(f"r{target} = x.draw({self.path_to(site)})")
            case Require(condition):
                holds = self.operand(condition)
                self.line(f"if {holds} is not True: {faults}.append(conjoin({guard}, negate({holds})))")
            case Defined(target, operand, type):
                filler = self.constant(self.specialiser.operator("uncovered", type)())
                self.line(f"r{target} = {self.operand(operand)}")
                self.line(
                    f"if type(r{target}) in UNSURE: r{target} = require_defined(r{target}, {filler}, {guard}, {faults})"
                )
            case Claim(property, body):
                with self.suite(faults=f"x.failures[{self.constant(property)}]"):
                    self.block(body)
            case Gather(target, body):
                self.line(f"r{target} = []")
                with self.suite(bag=f"r{target}", conditions=[]):
                    self.block(body)
            case Yield(value):
                plain = " and ".join(f"{condition} is True" for condition in self.conditions)
                present = f"True if {plain} else conjoin({', '.join(self.conditions)})"
                self.line(f"{self.bag}.append(({present}, {self.operand(value)}))")
            case Pick(target, bag, site):
                self.line(f"r{target} = x.pick({guard}, {self.path_to(site)}, r{bag})")
            case Write(function, arguments, value, mode):
                update = f"({self.key(arguments)}, {self.operand(value)}, {guard}, {self.constant(mode)})"
                self.line(f"x.updates[{self.slots[function]}].append({update})")
            case Cases():
                self._cases(instruction)
            case Loop():
                self._loop(instruction)
            case Sequence(lines):
                sequence, state, inner = (next(self.temporaries) for _ in range(3))
                self.line(f"{sequence} = x.sequence({self.state}, {guard}, {faults})")
                for line in lines:
                    self.line(f"{state}, {inner} = {sequence}.next_line()")
                    with self.suite(f"if {inner} is not False:", state=state, guard=inner):
                        self.block(line)
                self.line(f"{sequence}.finish()")

    def _computation(self, compute: Compute) -> str:
        operands = [self.operand(operand) for operand in compute.operands]
        if compute.operator in _INLINE:
            return _INLINE[compute.operator].format(*operands)
        if compute.operator in ("record", "list"):
            return f"({self.operands(compute.operands)})"
        call = f"{self.constant(self.specialiser.operator(compute.operator, compute.type))}({', '.join(operands)})"
        if compute.operator == "narrowed":
            return f"{operands[0]} if type({operands[0]}) is int else {call}"
        if compute.operator == "within" and is_numbered(compute.type):
            extent = self.specialiser.instance.extent(compute.type)
            start, stop = self.constant(extent.start), self.constant(extent.stop)
            return f"{start} <= {operands[0]} < {stop} if type({operands[0]}) is int else {call}"
        return call

    def _cases(self, cases: Cases) -> None:
        """Flat, however many arms there are. `rest` guards the arms to come, and `merged` holds uncertain results."""
        rest, inner, merged = (next(self.temporaries) for _ in range(3))
        target = f"r{cases.target}"
        otherwise = cases.otherwise if cases.otherwise != Block() else None
        self.line(f"{rest} = {self.guard}" + (f"; {merged} = ()" if cases.target is not None else ""))
        for position, arm in enumerate(cases.arms):
            with self.suite(f"if {rest} is not False:" if position else "", guard=rest):
                test = self.block(arm.test)
                self.line(f"{inner} = {rest} if {test} is True else {test} is not False and conjoin({rest}, {test})")
                with self.suite(f"if {inner} is not False:", guard=inner, conditions=[*self.conditions, test]):
                    result = self.block(arm.body)
                    if cases.target is not None:
                        self.line(f"{target} = {result}")
                        self.line(f"if {test} is not True: {merged} += (({test}, {target}),)")
                    if otherwise or position + 1 < len(cases.arms):
                        self.line(f"{rest} = {test} is not True and conjoin({rest}, negate({test}))")
        if otherwise:
            with self.suite(f"if {rest} is not False:", guard=rest):
                result = self.block(otherwise)
                if cases.target is not None:
                    self.line(f"{target} = {result}")
        if cases.target is not None:
            self.line(f"if {merged}: {target} = select({merged}, {target})")

    def _loop(self, loop: Loop) -> None:
        self.costly += 2
        present, inner, position = (next(self.temporaries) for _ in range(3))
        binder, collection = f"r{loop.binder}", self.operand(loop.collection)
        members, tags = f"elements({collection})", [binder]
        if loop.type is None:
            members, tags = collection, []
        elif isinstance(loop.type, SetOf) and _is_plain(loop.type.element):
            members = f"zip(ALWAYS, sorted({collection})) if type({collection}) is frozenset else {members}"
        header = f"for {present}, {binder} in {members}:"
        if isinstance(loop.type, ListOf) and self.procedure.draws:
            header, tags = f"for {position}, ({present}, {binder}) in enumerate({members}):", [position]
        outer = self.guard
        with self.suite(header, guard=inner, conditions=[*self.conditions, present], path=self.path + tags):
            self.line(f"{inner} = {outer} if {present} is True else conjoin({outer}, {present})")
            self.line(f"if {inner} is False: continue")
            self.block(loop.body)


def _is_plain(type: Type) -> bool:
    return type == BOOL or is_whole(type) or is_numbered(type)
