"""One lowered procedure as one function on words. No text from a spec enters the code.

A function that draws also takes `k`, the key of its call path, and `t`, the time.
"""

from __future__ import annotations

import enum
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ...asm.types import BOOL, INT, NOTHING, REAL, ListOf, Record, SetOf, Type, is_numbered, list_of, parts, set_of
from ...lowering.guarded import (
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
    Register,
    Require,
    Sequence,
    Write,
    Yield,
)
from .operators import Word, common_type, computed, converted, element_of

if TYPE_CHECKING:
    from .program import Program

_COSTLY = ("union", "intersection", "difference", "..")
_RUNNING = {"sum of": "+", "all of": "&", "any of": "|"}  # folds that need no more than a running total


class View(enum.StrEnum):
    """The state that a function reads."""

    NOW = "now"
    AFTER = "after"
    FIRST = "first"


class Bag(NamedTuple):
    """Rows of words just above the top of the stack, which the next push overwrites."""

    start: str
    size: str
    types: list[Type]


class Body:
    def __init__(self, program: Program, procedure: Procedure, view: View, parameters: list[Type]) -> None:
        self.program, self.view = program, view
        self.lines: list[str] = []
        self.indent, self.numbers = 1, itertools.count()
        self.words = {r: Word(f"a{n}", parameters[n]) for n, r in enumerate(procedure.parameters)}
        self.rows: dict[Register, list[Word]] = {}  # the tuples that the lowering makes, which are never stored
        self.bags: dict[Register, Bag] = {}
        self.yielded: list[Type] = []
        self.totals: dict[Register, Word] = {}  # the bags that are folded as they come, and so are never stored
        self.folds: dict[Register, str] = {}
        self.folding: Register | None = None
        self.sizes: set[Register] = set()
        self.spans: dict[Register, tuple[str, str]] = {}  # the ends of ranges, which a loop counts through
        self.unmade: dict[str, tuple[int, str]] = {}  # the lines that make them as sets, if anything else needs that
        self.literals: dict[Operand, Constant] = {}
        self.path: list[Word] = []  # binder values since the procedure began
        self.is_costly = False
        self.result = self.block(procedure.body)

    def line(self, text: str) -> None:
        self.lines.append("    " * self.indent + text)

    def name(self) -> str:
        return f"r{next(self.numbers)}"

    def let(self, text: str) -> str:
        if text.isidentifier():
            return text
        self.line(f"{(name := self.name())} = {text}")
        return name

    def bind(self, register: Register, word: Word) -> None:
        self.words[register] = Word(self.let(word.text), word.type)

    @contextmanager
    def suite(self, header: str) -> Iterator[None]:
        self.line(header)
        self.indent += 1
        yield
        self.line("pass")
        self.indent -= 1

    def word(self, operand: Operand | None) -> Word:
        if isinstance(operand, Constant):
            return Word(self.program.constant(operand.value, operand.type), operand.type)
        word = Word("0", NOTHING) if operand is None else self.words[operand]
        if word.text in self.unmade:
            line, text = self.unmade.pop(word.text)
            self.lines[line] += text
        return word

    def arguments(self, name: str, operands: list[Operand]) -> list[str]:
        pairs = zip(operands, self.program.parameter_types(name), strict=True)
        return [converted(self.word(operand), type) for operand, type in pairs]

    def key(self, site: str) -> str:
        return self.program.path("k", self.path, site)

    def block(self, block: Block) -> Word:
        for instruction in block.instructions:
            if isinstance(instruction, Compute) and instruction.operator in _RUNNING:
                (bag,) = instruction.operands
                assert isinstance(bag, int)
                self.totals[bag], self.folds[bag] = Word(self.name(), NOTHING), _RUNNING[instruction.operator]
        for instruction in block.instructions:
            self.instruction(instruction)
        return self.word(block.result)

    def instruction(self, instruction: Instruction) -> None:
        program = self.program
        match instruction:
            case Compute():
                self._compute(instruction)
            case Read(target, function, arguments, after):
                cell = program.cell(function, self.arguments(function, arguments))
                reader = program.reader(function, View.AFTER if after else self.view)
                self.bind(target, Word(f"{reader}({cell})", program.definitions[function].type))
            case Invoke(target, procedure, arguments, after, site):
                called = program.function(procedure, View.AFTER if after else self.view)
                texts = [
                    *([self.key(site), "t"] if procedure.draws else []),
                    *self.arguments(procedure.name, arguments),
                ]
                self.bind(target, Word(f"{called.text}({', '.join(texts)})", called.type))
            case Random(target, site):
                self.bind(target, Word(f"draw({self.key(site)}, t)", REAL))
            case Require(condition):
                self.line(f"require({self.word(condition).text})")
            case Defined(target, operand, type):
                word = self.word(operand)
                self.line(f"require({word.text} != L.UNDEF)")
                self.words[target] = Word(word.text, type) if word.type == NOTHING else word
            case Claim(property, body):
                with self.suite(f"if M[{program.properties[property]} + L.WATCHED]:"):
                    self.line(f"M[L.CULPRIT] = {program.properties[property]}")
                    self.block(body)
                    self.line("M[L.CULPRIT] = L.WELL_DEFINED")
            case Gather(target, body):
                outer, self.folding = self.folding, target if target in self.totals else None
                if self.folding is None:
                    start = self.let("M[L.STACK]")
                    self.block(body)
                    self.bags[target] = Bag(start, self.let(f"popped({start}) // {len(self.yielded)}"), self.yielded)
                else:
                    self.line(f"{self.totals[target].text} = {int(self.folds[target] == '&')}")
                    self.block(body)
                self.folding = outer
            case Yield(value) if self.folding is not None and (sign := self.folds[self.folding]) != "+":
                self.totals[self.folding] = self.totals[self.folding]._replace(type=BOOL)
                self.line(f"{self.totals[self.folding].text} {sign}= {self.word(value).text}")
            case Yield(value) if self.folding is not None:
                word, total = self.word(value), self.totals[self.folding].text
                self.totals[self.folding] = Word(total, REAL if word.type == REAL else INT)
                added = f"fsum({total}, {word.text})" if word.type == REAL else f"fitting({total} + {word.text})"
                self.line(f"{total} = {added}")
            case Yield(value):
                row = self.rows[value] if isinstance(value, int) and value in self.rows else [self.word(value)]
                self.yielded = [word.type for word in row]
                for word in row:
                    self.line(f"push({word.text})")
            case Pick(target, register, site):
                start, count, types = self.bags[register]
                chosen = self.let(f"choose({start}, {count}, {len(types)}, {self.key(site)}, t) if {count} else 0")
                self.bags[target] = Bag(chosen, count, types)
            case Write(function, arguments, value, mode):
                cell = program.cell(function, self.arguments(function, arguments), mode)
                self.line(
                    f"update({cell}, {converted(self.word(value), program.definitions[function].type)}, L.{mode.name})"
                )
            case Cases():
                self._cases(instruction)
            case Loop():
                self._loop(instruction)
            case Sequence(lines):
                start, mark = self.let("M[L.LOG]"), self.let("M[L.TRAIL]")
                for line in lines:
                    own = self.let("M[L.LOG]")
                    self.block(line)
                    self.line(f"resolve({own}); commit({own})")
                self.line(f"end_sequence({start}, {mark})")

    def _compute(self, compute: Compute) -> None:
        operator, first = compute.operator, next(iter(compute.operands), None)
        self.is_costly |= operator in _COSTLY
        if operator == "size":
            self.sizes.add(compute.target)
        is_size = isinstance(first, int) and first in self.sizes
        if is_size and operator == "-" and self.word(compute.operands[1]) == Word("1", INT):
            self.bind(compute.target, Word(f"{self.word(first).text} - 1", INT))  # a last index cannot overflow
        elif isinstance(first, int) and first in self.totals:
            total = self.totals[first]  # an overflow lasts, so one check at the end finds it
            self.bind(compute.target, Word(f"finite({total.text})", REAL) if total.type == REAL else total)
        elif isinstance(first, int) and first in self.bags:
            self.bind(compute.target, self._fold(operator, self.bags[first]))
        elif isinstance(first, int) and first in self.rows:
            self.words[compute.target] = self.rows[first][int(self.word(compute.operands[1]).text)]
        elif operator == "record" and not isinstance(compute.type, Record):
            self.rows[compute.target] = [self.word(operand) for operand in compute.operands]
        elif literal := self._literal(compute):
            self.literals[compute.target] = literal
            self.bind(compute.target, self.word(literal))
        elif operator == "..":
            low, high = self.spans[compute.target] = self.word(first).text, self.word(compute.operands[1]).text
            self.line(f"listable({low}, {high})")
            self.words[compute.target] = Word(name := self.name(), set_of(INT))
            self.unmade[name] = len(self.lines), f"{name} = span({low}, {high})"
            self.line("")
        elif operator == "ordered" and isinstance(first, int) and first in self.spans:
            self.spans[compute.target], self.words[compute.target] = self.spans[first], self.words[first]
        else:
            if operator == "members" and is_numbered(compute.type):
                self.spans[compute.target] = self.program.ends(compute.type)
            self.bind(compute.target, self._value(operator, [self.word(it) for it in compute.operands], compute.type))

    def _literal(self, compute: Compute) -> Constant | None:
        """A set, a list or a record of constants is made once."""
        operands = [self.literals.get(it, it) for it in compute.operands]
        known = [it for it in operands if isinstance(it, Constant)]
        if compute.operator not in ("record", "set", "list") or len(known) < len(operands):
            return None
        values = tuple(it.value for it in known)
        if compute.operator == "record":
            return Constant(values, compute.type)
        element = common_type(*(it.type for it in known))
        if compute.operator == "set":  # two reals may be one float
            return None if REAL in parts(element) else Constant(frozenset(values), set_of(element))
        return Constant(values, list_of(element))

    def _value(self, operator: str, operands: list[Word], type: Type) -> Word:
        program = self.program
        if operator == "members":
            return Word(program.members(type), set_of(type))
        if operator == "indices":
            return Word(f"M[{program.indices()} + 1 + {operands[0].text}]", list_of(INT))
        if operator == "within":
            return Word(f"{operands[0].text} == L.UNDEF or {self._within(operands[0].text, type)}", BOOL)
        if operator not in ("record", "set", "list"):
            return computed(operator, operands, type, program.shape)
        element = NOTHING if operator == "record" else common_type(*(word.type for word in operands))
        types = [of for _, of in type.fields] if isinstance(type, Record) else [element] * len(operands)
        start = self.let("M[L.STACK]")
        for word, of in zip(operands, types, strict=True):
            self.line(f"push({converted(word, of)})")
        if operator == "set":
            return Word(f"set_from({program.shape(element)}, {start}, {len(operands)})", set_of(element))
        return Word(f"made({start})", type if operator == "record" else list_of(element))

    def _within(self, text: str, type: Type) -> str:
        if is_numbered(type):
            low, high = self.program.ends(type)
            return f"({low} <= {text}) & ({text} <= {high})"
        if element_of(type) == NOTHING:
            return "1"
        inside, at = self.let("1"), self.name()
        with self.suite(f"if {text} != L.UNDEF:"):
            if isinstance(type, ListOf) and type.length:
                self.line(f"{inside} = {self._within(f'M[{text}]', type.length)}")
            if isinstance(type, SetOf) and is_numbered(type.element):  # it is in order
                ends = (self._within(f"M[{text} + {place}]", type.element) for place in (1, f"M[{text}]"))
                self.line(f"if M[{text}]: {inside} = {' & '.join(ends)}")
                return inside
            with self.suite(f"for {at} in range({text} + 1, {text} + 1 + M[{text}]):"):
                self.line(f"{inside} &= {self._within(f'M[{at}]', element_of(type))}")
        return inside

    def _fold(self, operator: str, bag: Bag) -> Word:
        (start, count, types), shape = bag, self.program.shape
        match operator:
            case "inhabited":
                return Word(f"{count} > 0", BOOL)
            case "set of":
                return Word(f"set_from({shape(types[0])}, {start}, {count})", set_of(types[0]))
            case "list of":
                return Word(f"interned({start}, {count})", list_of(types[0]))
            case "min of" | "max of" | "argmin of" | "argmax of":
                row = f"best({shape(types[0])}, {int('max' in operator)}, {start}, {count}, {len(types)})"
                return Word(f"M[{row} + {len(types) - 1}]", types[-1])
            case "acyclic of" if shape(element_of(types[0])) == shape(types[1]):
                return Word(f"is_acyclic({shape(types[1])}, {start}, {count})", BOOL)
        return computed(operator, [], NOTHING, shape)

    def _cases(self, cases: Cases) -> None:
        """Flat, however many arms there are. Each result is converted once the types of all are known."""
        results: dict[int, Word] = {}

        def arm(body: Block) -> None:
            result = self.block(body)
            results[len(self.lines)] = result
            self.line("")

        with self.suite("while True:"):
            for test, body in cases.arms:
                with self.suite(f"if {self.block(test).text}:"):
                    arm(body)
            arm(cases.otherwise or Block())
        target = Word(self.name(), common_type(*(word.type for word in results.values())))
        for line, word in results.items():
            self.lines[line] += (
                "break" if cases.target is None else f"{target.text} = {converted(word, target.type)}; break"
            )
        if cases.target is not None:
            self.words[cases.target] = target

    def _loop(self, loop: Loop) -> None:
        if loop.type is None:
            assert isinstance(loop.collection, int)
            chosen, count, types = self.bags[loop.collection]
            with self.suite(f"if {count}:"):
                self.rows[loop.binder] = [Word(self.let(f"M[{chosen} + {n}]"), of) for n, of in enumerate(types)]
                self.block(loop.body)
            return
        position, self.is_costly = self.name(), True
        if isinstance(loop.collection, int) and loop.collection in self.spans:
            low, high = self.spans[loop.collection]
            with self.suite(f"if {low} <= {high}:"):
                body = Block([it for it in loop.body.instructions if not self._hoisted(it, loop, low, high)])
                with self.suite(f"for {position} in range({low}, {high} + 1):"):
                    self.words[loop.binder] = Word(position, element_of(self.words[loop.collection].type))
                    self._round(body, self.words[loop.binder])
            return
        items = self.word(loop.collection)
        with self.suite(f"for {position} in range(M[{items.text}]):"):
            self.bind(loop.binder, Word(f"M[{items.text} + 1 + {position}]", element_of(items.type)))
            self._round(loop.body, Word(position, INT) if isinstance(loop.type, ListOf) else self.words[loop.binder])

    def _round(self, body: Block, key: Word) -> None:
        self.path.append(key)
        self.block(body)
        self.path.pop()

    def _hoisted(self, instruction: Instruction, loop: Loop, low: str, high: str) -> bool:
        """Does before the loop what need not be in it. A loop without checks takes several rounds at a time."""

        def are_fixed(*operands: Operand) -> bool:
            return all(isinstance(it, Constant) or it in self.words for it in operands)

        match instruction:
            case Defined(_, operand) if are_fixed(operand):
                self.instruction(instruction)
            case Read(_, _, operands) | Compute(_, "size" | "-", operands) if are_fixed(*operands):
                self.instruction(instruction)
            case Compute(target, "between", [loop.binder, first, last]) if are_fixed(first, last) and any(
                isinstance(it, Require) and it.condition == target for it in loop.body.instructions
            ):
                self.line(f"require({self.word(first).text} <= {low} and {high} <= {self.word(last).text})")
                self.words[target] = Word("1", BOOL)
            case _:
                return False
        return True
