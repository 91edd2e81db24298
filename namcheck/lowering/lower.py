"""From a machine's definitions to guarded updates and obligations."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..asm import syntax
from ..asm.evaluator import element_type
from ..asm.footprint import Footprint, Footprints
from ..asm.machine import ENVIRONMENT, STEP, Machine, Role
from ..asm.source import Span
from ..asm.syntax import Apply, Binder, Clauses, Expression, Literal, Mode, Node, Operation, Rule
from ..asm.types import BOOL, INT, NOTHING, REAL, Domain, Record, Type
from .guarded import (
    Arm,
    Block,
    Cases,
    Claim,
    Compute,
    Constant,
    Context,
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
    Register,
    Require,
    Sequence,
    Write,
    Yield,
)

TRUE, FALSE, ZERO = Constant(True, BOOL), Constant(False, BOOL), Constant(0, INT)
UNDEF = Constant(None, NOTHING)  # also stands for a value without a type, such as the one element of `{}`
_PRECONDITIONS = {  # operator -> (comparison with zero, the operand that it is about)
    **dict.fromkeys(("/", "//", "%"), ("!=", 1)),
    **{"whole**": (">=", 1), "sqrt": (">=", 0), "log": (">", 0)},
}
_PAIRED = ("argmin", "argmax", "acyclic")  # folds over pairs of a value and the element that it belongs to

Scope = dict[str, Operand]


class Lowering:
    """Lowers each definition once for each context that needs it."""

    def __init__(self, machine: Machine, footprints: Footprints) -> None:
        self.machine, self.footprints = machine, footprints
        self._procedures: dict[tuple[str, Context, tuple[int, ...]], Procedure] = {}
        self._written = footprints.of_run().writes

    def step(self) -> Procedure:
        return self.definition(STEP, Context.MACHINE)

    def environment(self) -> Procedure:
        return self.definition(ENVIRONMENT, Context.ENVIRONMENT)

    def condition(self, expression: Expression) -> Procedure:
        return self.expression(Operation("defined", (expression,), type=BOOL, span=expression.span))

    def expression(self, expression: Expression) -> Procedure:
        return self._procedure("", {}, expression, self.footprints.of(expression), Context.ONLOOKER)

    def definition(self, name: str, context: Context = Context.ONLOOKER, unsure: tuple[int, ...] = ()) -> Procedure:
        """`unsure` gives the positions of the arguments that may be undef."""
        definition, footprint = self.machine.definitions[name], self.footprints.of_definition(name)
        unwatched = definition.role is Role.DERIVED and footprint.reads.keys().isdisjoint(self.machine.on_read)
        if definition.role is Role.OBSERVER or unwatched:
            context = Context.ONLOOKER
        if (key := (name, context, unsure)) not in self._procedures:
            assert definition.body
            parameters = {it.name: position not in unsure for position, it in enumerate(definition.parameters)}
            self._procedures[key] = self._procedure(name, parameters, definition.body, footprint, context)
        return self._procedures[key]

    def is_never_undef(self, name: str) -> bool:
        function = self.machine.definitions[name]
        if name in self._written:
            return False
        return function.body is None or self.definition(name).defined

    def _procedure(
        self, name: str, parameters: dict[str, bool], body: Node, footprint: Footprint, context: Context
    ) -> Procedure:
        builder = _Builder(self, context)
        registers = [builder.register(defined) for defined in parameters.values()]
        block = builder.block(partial(builder.node, body, dict(zip(parameters, registers, strict=True))))
        draws = bool(footprint.draws or footprint.choices)
        pure = isinstance(body, Expression) and context is Context.ONLOOKER and not draws and not footprint.primes
        defined = builder.is_defined(block.result)
        return Procedure(name, registers, block, list(footprint.reads), pure, draws, defined, builder.total)


def _operand_type(operation: Operation, position: int) -> Type:
    if operation.operator == "record" and isinstance(operation.type, Record):
        return operation.type.fields[position][1]
    if operation.operator == "concatenate":
        return operation.type
    if operation.operator == "in":
        return element_type(operation.operands[1])
    return BOOL if operation.operator in ("not", "defined") else INT


class _Branch(NamedTuple):
    test: Callable[[], Operand]
    body: Callable[[], Operand | None]


class _Builder:
    def __init__(self, lowering: Lowering, context: Context) -> None:
        self.lowering, self.machine, self.context = lowering, lowering.machine, context
        self.instructions: list[Instruction] = []
        self.total = True
        self._registers = itertools.count()
        self._defined: set[Register] = set()

    def register(self, defined: bool = True) -> Register:
        register = next(self._registers)
        if defined:
            self._defined.add(register)
        return register

    def is_defined(self, operand: Operand | None) -> bool:
        return operand.value is not None if isinstance(operand, Constant) else operand in self._defined

    def block(self, build: Callable[[], Operand | None]) -> Block:
        outer, self.instructions = self.instructions, []
        block = Block(self.instructions, build())
        self.instructions = outer
        return block

    def compute(self, operator: str, *operands: Operand, type: Type = BOOL, defined: bool = True) -> Register:
        target = self.register(defined)
        self.instructions.append(Compute(target, operator, list(operands), type))
        return target

    def require(self, condition: Operand, span: Span) -> None:
        self.total = False
        self.instructions.append(Require(condition, span))

    def cases(self, branches: list[_Branch], otherwise: Callable[[], Operand | None] | None = None) -> Operand | None:
        arms = [Arm(self.block(test), self.block(body)) for test, body in branches]
        last = self.block(otherwise) if otherwise else None
        target = None
        if last and last.result is not None:
            target = self.register(all(self.is_defined(block.result) for block in (last, *(arm.body for arm in arms))))
        self.instructions.append(Cases(target, arms, last))
        return target

    def node(self, node: Node, scope: Scope) -> Operand | None:
        """Expressions and rules share their control structures."""
        match node:
            case syntax.Conditional(arms, otherwise) | syntax.If(arms, otherwise):
                branches = [_Branch(partial(self.defined, t, scope), partial(self.node, b, scope)) for t, b in arms]
                return self.cases(branches, partial(self.node, otherwise, scope))
            case syntax.LetIn(name, value, body) | syntax.Let(name, value, body):
                return self.node(body, scope | {name: self.value(value, scope)})
            case Rule():
                self.rule(node, scope)
                return None
            case Literal(value):
                return Constant(value, node.type)
            case syntax.Variable(name):
                return scope[name]
            case Apply():
                return self._apply(node, scope)
            case Operation():
                return self._operation(node, scope)
            case syntax.Comprehension():
                return self._comprehension(node, scope)
            case syntax.Draw(site):
                self.instructions.append(Random(target := self.register(), site))
                return target
        raise TypeError(node)

    def value(self, expression: Expression, scope: Scope) -> Operand:
        operand = self.node(expression, scope)
        assert operand is not None
        return operand

    def defined(self, expression: Expression, scope: Scope, wanted: Type = BOOL) -> Operand:
        """`wanted` gives a type to a bare `undef`, so that what stands in for it has the right shape."""
        type = wanted if expression.type == NOTHING else expression.type
        return self._require_defined(self.value(expression, scope), type, expression.span)

    def _require_defined(self, operand: Operand, type: Type, span: Span) -> Operand:
        if self.is_defined(operand):
            return operand
        self.total = False
        self.instructions.append(Defined(target := self.register(), operand, type, span))
        return target

    def _arguments(self, call: Apply, scope: Scope) -> list[Operand]:
        pairs = zip(call.arguments, self.machine.definitions[call.name].parameters, strict=True)
        return [self.defined(argument, scope, parameter.type) for argument, parameter in pairs]

    def _invoke(self, name: str, arguments: list[Operand], site: str = "", after: bool = False) -> Register:
        unsure = tuple(position for position, argument in enumerate(arguments) if not self.is_defined(argument))
        procedure = self.lowering.definition(name, self.context, unsure)
        target = self.register(procedure.defined)
        self.total &= procedure.total
        self.instructions.append(Invoke(target, procedure, arguments, after, site))
        return target

    def _notify(self, observers: dict[str, list[str]], function: str, arguments: list[Operand]) -> None:
        for observer in observers.get(function, ()) if self.context is Context.MACHINE else ():
            self._invoke(observer, arguments)

    def _apply(self, call: Apply, scope: Scope) -> Operand:
        arguments = self._arguments(call, scope)
        if self.machine.definitions[call.name].role is Role.DERIVED:
            return self._invoke(call.name, arguments, call.site, call.primed)
        self._notify(self.machine.on_read, call.name, arguments)
        return self._read(call, arguments)

    def _read(self, call: Apply, arguments: list[Operand]) -> Register:
        target = self.register(self.lowering.is_never_undef(call.name))
        self.instructions.append(Read(target, call.name, arguments, call.primed))
        return target

    def _operation(self, operation: Operation, scope: Scope) -> Operand | None:
        operator, span = operation.operator, operation.span
        match operator, operation.operands:
            case "and" | "or" | "implies", (left, right):
                first, second = self.defined(left, scope), partial(self.defined, right, scope)
                if operator == "or":
                    return self.cases([_Branch(lambda: first, lambda: TRUE)], second)
                return self.cases([_Branch(lambda: first, second)], lambda: FALSE if operator == "and" else TRUE)
            case "==" | "!=", (left, right):
                return self.compute(operator, self.value(left, scope), self.value(right, scope))
            case "fit", (inner,):
                value = self.value(inner, scope)
                if operation.type == REAL:
                    return self.compute("real", value, type=REAL, defined=self.is_defined(value))
                self.require(self.compute("within", value, type=operation.type), span)
                if isinstance(operation.type, Domain):
                    return self.compute("narrowed", value, type=operation.type, defined=self.is_defined(value))
                return value
            case "is", (inner, members):
                return self.compute("within", self.defined(inner, scope, INT), type=element_type(members))
            case "members", ():
                return self.compute("members", type=element_type(operation))
        operands = [self.defined(it, scope, _operand_type(operation, n)) for n, it in enumerate(operation.operands)]
        if (precondition := self._precondition(operator, operands)) is not None:
            self.require(precondition, span)
        if operation.type == NOTHING:
            return UNDEF
        return operands[0] if operator == "defined" else self.compute(operator, *operands, type=operation.type)

    def _precondition(self, operator: str, operands: list[Operand]) -> Operand | None:
        match operator, operands:
            case _ if operator in _PRECONDITIONS:
                comparison, position = _PRECONDITIONS[operator]
                return self.compute(comparison, operands[position], ZERO)
            case "**", [base, exponent]:
                return self.compute("either", self.compute(">=", exponent, ZERO), self.compute("!=", base, ZERO))
            case "index", [items, position]:
                last = self.compute("-", self.compute("size", items, type=INT), Constant(1, INT), type=INT)
                return self.compute("between", position, ZERO, last)
            case "sole", [collection]:
                return self.compute("==", self.compute("size", collection, type=INT), Constant(1, INT))
        return FALSE if operator == "uncovered" else None

    def _each(self, clauses: Clauses, scope: Scope, body: Callable[[Scope], object], ordered: bool = False) -> None:
        if not clauses:
            body(scope)
        elif isinstance(first := clauses[0], Binder):
            collection, binder = self.defined(first.collection, scope), self.register()
            if ordered:
                collection = self.compute("ordered", collection, type=first.collection.type)
            block = self.block(lambda: self._each(clauses[1:], scope | {first.name: binder}, body, ordered))
            self.instructions.append(Loop(binder, collection, first.collection.type, block))
        else:
            self.cases(
                [_Branch(partial(self.defined, first, scope), partial(self._each, clauses[1:], scope, body, ordered))]
            )

    def _gather(
        self, clauses: Clauses, scope: Scope, element: Callable[[Scope], Operand], ordered: bool = False
    ) -> Register:
        def emit(inner: Scope) -> None:
            value = element(inner)
            self.instructions.append(Yield(value))

        block = self.block(lambda: self._each(clauses, scope, emit, ordered))
        self.instructions.append(Gather(bag := self.register(), block))
        return bag

    def _comprehension(self, comprehension: syntax.Comprehension, scope: Scope) -> Operand:
        fold, clauses = comprehension.fold, comprehension.clauses

        def element(inner: Scope) -> Operand:
            value = self.defined(comprehension.element, inner, BOOL if fold in ("all", "any") else INT)
            return self.compute("record", value, inner[syntax.binders(clauses)[0].name]) if fold in _PAIRED else value

        bag = self._gather(clauses, scope, element, ordered=fold in ("argmin", "argmax", "list"))
        if fold.endswith(("min", "max")):
            self.require(self.compute("inhabited", bag), comprehension.span)
        return UNDEF if comprehension.type == NOTHING else self.compute(f"{fold} of", bag, type=comprehension.type)

    def rule(self, rule: Rule, scope: Scope) -> None:
        match rule:
            case syntax.Assign(target, value, mode):
                arguments = self._arguments(target, scope)
                if mode is Mode.ACCUMULATE:
                    self._require_defined(self._read(target, arguments), target.type, target.span)
                operand = self.defined(value, scope, INT) if mode is Mode.ACCUMULATE else self.value(value, scope)
                self.instructions.append(Write(target.name, arguments, operand, mode, rule.span))
                self._notify(self.machine.on_write, target.name, arguments)
            case syntax.Parallel(rules):
                for part in rules:
                    self.node(part, scope)
            case syntax.Sequential(rules):
                lines = [self.block(partial(self.node, line, scope)) for line in rules]
                self.instructions.append(Sequence(lines))
            case syntax.Forall(clauses, body):
                self._each(clauses, scope, partial(self.node, body))
            case syntax.Choose():
                self._choose(rule, scope)
            case syntax.Call(name, arguments, site):
                self._invoke(name, [self.value(argument, scope) for argument in arguments], site)
            case syntax.Assert(name, condition):
                context, self.context = self.context, Context.ONLOOKER
                block = self.block(lambda: self.require(self.defined(condition, scope), condition.span))
                self.context = context
                self.instructions.append(Claim(name, block))

    def _choose(self, rule: syntax.Choose, scope: Scope) -> None:
        names = [binder.name for binder in syntax.binders(rule.clauses)]
        bag = self._gather(rule.clauses, scope, lambda inner: self.compute("record", *(inner[name] for name in names)))
        self.instructions.append(Pick(picked := self.register(), bag, rule.site))
        choice = self.register()

        def body() -> None:
            chosen = {name: self.compute("field", choice, Constant(n, INT)) for n, name in enumerate(names)}
            self.node(rule.body, scope | chosen)

        block = self.block(body)
        self.instructions.append(Loop(choice, picked, None, block))
        if rule.ifnone:
            none = self.compute("not", self.compute("inhabited", bag))
            self.cases([_Branch(lambda: none, partial(self.node, rule.ifnone, scope))])
        elif self.context is Context.ENVIRONMENT:
            self.require(self.compute("inhabited", bag), rule.span)
