"""From a small part of Python, in which every value is a 64-bit word, to LLVM's assembly.

With one type there is nothing to infer, which is where numba spends its time on a program of many small functions.

`M[address]` is the memory. `+`, `-`, `*` and `<<` wrap, `>>` shifts zeros in, and `//` and `%` are for a positive
divisor and a dividend that is not negative. `and`, `or` and `not` give 0 or 1. `raise Stop(status)` puts the status
in `M[0]` and leaves all functions. `L.NAME` is a constant of `layout`.
"""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterable
from functools import reduce

from .runtime import layout

_BINARY = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "udiv", ast.Mod: "urem"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "lshr"},
}
_COMPARISONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge"}
_LIBRARY = {"sqrt": 1, "exp": 1, "log": 1, "tanh": 1, "floor": 1, "trunc": 1, "rint": 1, "pow": 2}
_ON_FLOATS = {  # they read words as float64, and give one
    **{f"f{name}": f"f{name} double {{0}}, {{1}}" for name in ("add", "sub", "mul", "div")},
    "fsum": "fadd reassoc nsz double {0}, {1}",  # its terms may be added in any order, and so several at a time
    **{f"f{name}": f"call double @{name}({', '.join(['double {}'] * n)})" for name, n in _LIBRARY.items()},
}
_RESULT = "{i64, i1}"  # the value, and whether the function has stopped


def assembly(sources: Iterable[str], entries: Iterable[str]) -> str:
    """The entries and all that they call. An entry `f` is exported as `entry_f(M, ...)`."""
    functions = {it.name: it for text in sources for it in ast.parse(text).body if isinstance(it, ast.FunctionDef)}
    parts = [f"declare double @{name}({', '.join(['double'] * n)})" for name, n in _LIBRARY.items()]
    needed = list(entries)
    for name in needed:
        parameters = "".join(f", i64 %a{n}" for n in range(len(functions[name].args.args)))
        parts.append(
            f"define i64 @entry_{name}(ptr noalias %M{parameters}) {{\n"
            f"%both = call {_RESULT} @f_{name}(ptr %M{parameters})\n"
            f"%value = extractvalue {_RESULT} %both, 0\nret i64 %value\n}}"
        )
    seen = set(needed)
    for name in needed:
        function = _Function(functions[name])
        parts.append(function.text())
        needed += sorted(function.calls - seen)
        seen |= function.calls
    return "\n".join(parts)


class _Function:
    """Variables are stack slots, which LLVM turns into registers."""

    def __init__(self, node: ast.FunctionDef) -> None:
        self.node, self.numbers = node, itertools.count()
        self.lines: list[str] = []
        self.variables: dict[str, None] = {}
        self.calls: set[str] = set()
        self.loops: list[tuple[str, str]] = []  # where `continue` and `break` go

    def text(self) -> str:
        names = [argument.arg for argument in self.node.args.args]
        for name in names:
            self.store(f"%a.{name}", self.variable(name))
        self.suite(self.node.body)
        parameters = "".join(f", i64 %a.{name}" for name in names)
        return "\n".join(
            [
                f"define internal {_RESULT} @f_{self.node.name}(ptr %M{parameters}) nounwind {{",
                *(f"%v.{name} = alloca i64" for name in self.variables),
                *self.lines,
                f"ret {_RESULT} zeroinitializer\nstopped:\nret {_RESULT} {{i64 0, i1 true}}\n}}",
            ]
        )

    def emit(self, instruction: str) -> str:
        self.lines.append(f"{(name := f'%t{next(self.numbers)}')} = {instruction}")
        return name

    def label(self) -> str:
        return f"b{next(self.numbers)}"

    def end(self, terminator: str, following: str = "") -> None:
        self.lines += [terminator, f"{following or self.label()}:"]

    def go_on_if(self, bit: str, otherwise: str) -> None:
        self.end(f"br i1 {bit}, label %{(onward := self.label())}, label %{otherwise}", onward)

    def store(self, value: str, place: str) -> None:
        self.lines.append(f"store i64 {value}, ptr {place}")

    def variable(self, name: str) -> str:
        self.variables[name] = None
        return f"%v.{name}"

    def place(self, node: ast.expr) -> str:
        if isinstance(node, ast.Subscript):
            return self.emit(f"getelementptr inbounds i64, ptr %M, i64 {self.word(node.slice)}")
        assert isinstance(node, ast.Name), ast.dump(node)
        return self.variable(node.id)

    def suite(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for word, target in zip([self.word(value) for value in values], targets, strict=True):
                    self.store(word, self.place(target))
            case ast.Assign([target], value):
                self.store(self.word(value), self.place(target))
            case ast.AugAssign(target, operator, value):
                self.store(self.word(ast.BinOp(target, operator, value)), self.place(target))
            case ast.If(test, body, orelse):
                other, after = self.label(), self.label()
                self.go_on_if(self.bit(test), other)
                self.suite(body)
                self.end(f"br label %{after}", other)
                self.suite(orelse)
                self.end(f"br label %{after}", after)
            case ast.While(test, body, []):
                again, after = self.label(), self.label()
                self.end(f"br label %{again}", again)
                self.go_on_if(self.bit(test), after)
                self.loop(body, again, after)
            case ast.For(target, ast.Call(ast.Name("range"), limits), body, []):
                words = [self.word(limit) for limit in limits]
                start, stop, stride = ["0", *words, "1"] if len(words) == 1 else [*words, "1"][:3]
                counter, again, after = self.variable(self.label() + ".counter"), self.label(), self.label()
                self.store(start, counter)
                self.end(f"br label %{again}", again)
                current = self.emit(f"load i64, ptr {counter}")
                self.go_on_if(self.emit(f"icmp slt i64 {current}, {stop}"), after)
                self.store(current, self.place(target))
                self.store(self.emit(f"add nsw i64 {current}, {stride}"), counter)
                self.loop(body, again, after)
            case ast.Continue() | ast.Break():
                self.end(f"br label %{self.loops[-1][isinstance(node, ast.Break)]}")
            case ast.Return(result):
                both = self.emit(f"insertvalue {_RESULT} zeroinitializer, i64 {self.word(result) if result else 0}, 0")
                self.end(f"ret {_RESULT} {both}")
            case ast.Raise(ast.Call(ast.Name("Stop"), [status])):
                self.store(self.word(status), "%M")
                self.end("br label %stopped")
            case ast.Expr(ast.Call() as call):
                self.word(call)
            case _:
                assert isinstance(node, ast.Pass) or isinstance(getattr(node, "value", None), ast.Constant), node

    def loop(self, body: list[ast.stmt], again: str, after: str) -> None:
        self.loops.append((again, after))
        self.suite(body)
        self.loops.pop()
        self.end(f"br label %{again}", after)

    def bit(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, operators, others):
                pairs = zip(operators, itertools.pairwise([self.word(it) for it in (left, *others)]), strict=True)
                bits = [self.emit(f"icmp {_COMPARISONS[type(operator)]} i64 {a}, {b}") for operator, (a, b) in pairs]
                return reduce(lambda a, b: self.emit(f"and i1 {a}, {b}"), bits)
            case ast.UnaryOp(ast.Not(), operand):
                return self.emit(f"xor i1 {self.bit(operand)}, true")
        return self.emit(f"icmp ne i64 {self.word(node)}, 0")

    def word(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(int(value)):
                return str(int(value))
            case ast.Attribute(ast.Name("L"), name):
                return str(int(getattr(layout, name)))
            case ast.Name() | ast.Subscript():
                assert isinstance(node, ast.Subscript) or node.id in self.variables, ast.dump(node)
                return self.emit(f"load i64, ptr {self.place(node)}")
            case ast.BinOp(left, operator, right):
                return self.emit(f"{_BINARY[type(operator)]} i64 {self.word(left)}, {self.word(right)}")
            case ast.UnaryOp(ast.USub(), operand):
                return self.emit(f"sub i64 0, {self.word(operand)}")
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return self.emit(f"zext i1 {self.bit(node)} to i64")
            case ast.BoolOp(connective, [first, *others]):
                rest = ast.BoolOp(connective, others) if others[1:] else ast.Compare(others[0], [ast.NotEq()], [_ZERO])
                arms = (rest, _ZERO) if isinstance(connective, ast.And) else (ast.Constant(1), rest)
                return self.word(ast.IfExp(first, *arms))
            case ast.IfExp(test, body, orelse):
                result = ast.Name(self.label() + ".result")
                self.statement(ast.If(test, [ast.Assign([result], body)], [ast.Assign([result], orelse)]))
                return self.word(result)
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, [self.word(argument) for argument in arguments])
        raise AssertionError(ast.dump(node))

    def call(self, name: str, words: list[str]) -> str:
        if name == "select":  # without a branch
            return self.emit(f"select i1 {self.emit(f'icmp ne i64 {words[0]}, 0')}, i64 {words[1]}, i64 {words[2]}")
        if name == "to_float":
            return self.emit(f"bitcast double {self.emit(f'sitofp i64 {words[0]} to double')} to i64")
        if name in ("fmin", "fmax"):  # in this form it is one instruction
            a, b = (self.emit(f"bitcast i64 {word} to double") for word in words)
            is_first = self.emit(f"fcmp {'olt' if name == 'fmin' else 'ogt'} double {a}, {b}")
            return self.emit(f"bitcast double {self.emit(f'select i1 {is_first}, double {a}, double {b}')} to i64")
        if name == "from_float" or name in _ON_FLOATS:
            floats = [self.emit(f"bitcast i64 {word} to double") for word in words]
            if name == "from_float":
                return self.emit(f"fptosi double {floats[0]} to i64")
            return self.emit(f"bitcast double {self.emit(_ON_FLOATS[name].format(*floats))} to i64")
        self.calls.add(name)
        both = self.emit(f"call {_RESULT} @f_{name}(ptr %M{''.join(f', i64 {word}' for word in words)})")
        stopped = self.emit(f"extractvalue {_RESULT} {both}, 1")
        self.end(f"br i1 {stopped}, label %stopped, label %{(onward := self.label())}", onward)
        return self.emit(f"extractvalue {_RESULT} {both}, 0")


_ZERO = ast.Constant(0)
