"""Running lowered procedures on lanes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...asm import seeds
from ...asm.instance import Instance
from ...asm.types import BOOL, REAL, ListOf, Value, is_numbered, rank
from ...lowering import guarded
from ...lowering.guarded import Block, Constant, Operand, Procedure
from ...symbolic.values import filler
from .operators import InOrder, Operators, Yielded, known, on_lanes, plain, select, stacked
from .sequences import Lines
from .tape import Tape
from .updates import State, Update, applied
from .values import DRAW, Array, Diverged, Expr, NotVectorised, Sets, apart, settled, spread, take, uniform, within

_SHORT_LIST = 4


@dataclass
class Frame:
    """The registers of a loop's body. `index` has each lane's place among those of the `outer` frame."""

    lanes: int
    state: State
    guard: Value = True
    path: Any = None  # the key of the draws' path, where there are any
    origins: Array = None  # in a `seq`, each lane's lane of it
    registers: dict[int, Value] = field(default_factory=dict)
    outer: Frame | None = None
    index: Array = None
    bag: list[Yielded] = field(default_factory=list)
    owners: Array = None  # each lane's lane in the bag


class Keys:
    """Turns a function's arguments into one int, and back."""

    def __init__(self, instance: Instance, name: str) -> None:
        types = [parameter.type for parameter in instance.machine.definitions[name].parameters]
        if (
            not all(is_numbered(it) or it == BOOL for it in types)
            or np.prod([float(instance.count(it)) for it in types]) > 2**62
        ):
            raise NotVectorised(f"`{name}` has too many locations")
        self.extents = [instance.extent(it) if is_numbered(it) else range(2) for it in types]
        self.bools = [not is_numbered(it) for it in types]

    def of(self, arguments: Sequence[Any]) -> Any:
        key = 0
        for argument, extent in zip(arguments, self.extents, strict=True):
            key = key * len(extent) + (known(argument) * 1 - extent.start)
        return key

    def arguments(self, keys: Any) -> list[Any]:
        found = []
        for extent, is_bool in zip(self.extents[::-1], self.bools[::-1], strict=True):
            keys, rest = divmod(keys, len(extent))
            found.append(settled(rest != 0 if is_bool else rest + extent.start))
        return found[::-1]


class Tracer:
    """Control that is known while compiling is followed. Where a condition depends on data, both arms are taken."""

    def __init__(
        self, instance: Instance, operators: Operators, keys: Callable[[str], Keys], tape: Tape, seed: int
    ) -> None:
        self.instance, self.operators, self.keys, self.tape, self.seed = instance, operators, keys, tape, seed
        self.updates: list[Update] = []
        self.after: State = {}
        self.time: int | None = 0  # in steps since the tape began; None before the run, where draws are known
        self.pick: Callable[[list[Value]], Value] | None = None
        self._results: dict[Hashable, Value] = {}
        self._lines = Lines()

    def call(
        self,
        procedure: Procedure,
        state: State,
        arguments: Sequence[Value] = (),
        lanes: int = 1,
        path: Sequence[Any] = (),
    ) -> Value:
        return self._invoke(procedure, Frame(lanes, state, path=self.path_key(path)), arguments)

    def forget(self) -> None:
        """What is kept only to save time."""
        self.updates, self.after, self._results = [], {}, {}

    def path_key(self, path: Sequence[Any]) -> Any:
        key = seeds.path_key(self.seed, ())
        for part in path:
            key = _extended(key, part)
        return key

    def draw(self, key: Any) -> Value:
        if self.time is None:
            return settled(seeds.bits(key, 0) / 2**seeds.BITS)
        # The kernel adds the time at which the tape begins.
        words = np.asarray(key + (self.time * seeds.GOLDEN & seeds.MASK) & seeds.MASK, np.uint64).view(float)
        return Expr(DRAW, self.tape.heap.constant(words if words.ndim else words[()]))

    def _invoke(self, procedure: Procedure, caller: Frame, arguments: Sequence[Value]) -> Value:
        frame = Frame(
            caller.lanes, caller.state, caller.guard, caller.path if procedure.draws else None, caller.origins
        )
        frame.registers.update(zip(procedure.parameters, arguments, strict=True))
        is_plain = procedure.pure and caller.guard is True and caller.origins is None
        if not is_plain or not all(type(it) in (int, bool) for it in arguments):
            return self._block(procedure.body, frame)
        key = (procedure, *arguments, *[caller.state[name] for name in procedure.reads])
        if key not in self._results:
            self._results[key] = self._block(procedure.body, replace(frame, lanes=1))
        return self._results[key]

    def _get(self, operand: Operand | None, frame: Frame) -> Value:
        if type(operand) is not int:
            if not isinstance(operand, Constant):
                return None
            return float(operand.value) if operand.type == REAL and operand.value is not None else operand.value
        if operand not in frame.registers:
            assert frame.outer
            value = self._get(operand, frame.outer)
            frame.registers[operand] = self.tape.widened(value, frame.index)
            if type(value) is Expr and value.size and len(frame.index) > value.lanes:
                frame.outer.registers[operand] = self.tape.stored(value)
        return frame.registers[operand]

    def _block(self, block: Block, frame: Frame) -> Value:
        for instruction in block.instructions:
            self._instruction(instruction, frame)
        return self._get(block.result, frame)

    def _instruction(self, it: guarded.Instruction, frame: Frame) -> None:
        registers, get, tape = frame.registers, self._get, self.tape
        match it:
            case guarded.Compute():
                operands = [get(operand, frame) for operand in it.operands]
                registers[it.target] = self.operators.compute(tape, frame.lanes, it.operator, it.type, operands)
            case guarded.Read():
                keys = self.keys(it.function).of([get(argument, frame) for argument in it.arguments])
                if frame.origins is not None:
                    self._lines.check_own(it.function, keys, frame.origins)
                registers[it.target] = (self.after if it.after else frame.state)[it.function].read(keys)
            case guarded.Invoke():
                path = _extended(frame.path, it.site) if it.procedure.draws else None
                caller = Frame(frame.lanes, self.after if it.after else frame.state, frame.guard, path, frame.origins)
                registers[it.target] = self._invoke(
                    it.procedure, caller, [get(operand, frame) for operand in it.arguments]
                )
            case guarded.Cases():
                result = self._cases(it.arms, it.otherwise, frame)
                if it.target is not None:
                    registers[it.target] = result
            case guarded.Defined():
                if (value := get(it.operand, frame)) is None:
                    tape.check(tape.apply("not", frame.guard))
                registers[it.target] = on_lanes(filler(it.type), it.type) if value is None else value
            case guarded.Require():
                if (holds := get(it.condition, frame)) is not True:
                    tape.check(tape.apply("either", tape.apply("not", frame.guard), holds))
            case guarded.Write():
                keys = spread(
                    self.keys(it.function).of([get(argument, frame) for argument in it.arguments]), frame.lanes
                )
                self.updates.append(
                    Update(it.function, keys, frame.guard, get(it.value, frame), it.mode, frame.origins)
                )
            case guarded.Loop():
                self._loop(it, frame)
            case guarded.Gather():
                saved, frame.bag, frame.owners = (frame.bag, frame.owners), [], np.arange(frame.lanes)
                guard = frame.guard
                self._block(it.body, frame)
                # What is yielded under the gather's own guard counts as always there.
                registers[it.target] = [
                    part._replace(guard=True) if part.guard is guard else part for part in frame.bag
                ]
                frame.bag, frame.owners = saved
            case guarded.Yield():
                frame.bag.append(Yielded(frame.owners, frame.guard, get(it.value, frame)))
            case guarded.Claim():
                self._block(it.body, frame)
            case guarded.Random():
                registers[it.target] = self.draw(_extended(frame.path, it.site))
            case guarded.Pick():
                registers[it.target] = self._picked(get(it.bag, frame), frame)
            case guarded.Sequence():
                self._sequence(it.lines, frame)

    def _sequence(self, lines: list[Block], frame: Frame) -> None:
        if frame.origins is not None:
            raise NotVectorised("it has a `seq` within another")
        state, earlier = frame.state, self.updates
        frame.origins, self._lines = np.arange(frame.lanes), Lines()
        try:
            for line in lines:
                self.updates = []
                self._block(line, frame)
                self._lines.add(self.updates)
                frame.state = applied(self.instance, self.operators, self.tape, frame.state, self.updates)
            earlier += self._lines.net_effect(frame.state)
        finally:
            frame.state, frame.origins, self.updates = state, None, earlier

    def _cases(self, arms: Sequence[guarded.Arm], otherwise: Block | None, frame: Frame) -> Value:
        for position, (test, body) in enumerate(arms):
            if type(holds := self._block(test, frame)) is Expr:
                guard, tape = frame.guard, self.tape
                frame.guard = tape.apply("both", guard, holds)
                first = self._block(body, frame)
                frame.guard = tape.apply("both", guard, tape.apply("not", holds))
                rest = self._cases(arms[position + 1 :], otherwise, frame)
                frame.guard = guard
                return select(tape, holds, first, rest)
            if uniform(holds):
                return self._block(body, frame)
        return self._block(otherwise, frame) if otherwise else None

    def _picked(self, bag: list[Yielded], frame: Frame) -> InOrder:
        if (
            frame.lanes > 1
            or any(it.guard is not True or len(it.owners) > 1 for it in bag)
            or (len(bag) > 1 and not self.pick)
        ):
            raise NotVectorised("it makes a choice that no request settles")
        candidates = [it.value for it in bag]
        return InOrder([self.pick(candidates)] if self.pick and candidates else candidates)

    def _loop(self, loop: guarded.Loop, frame: Frame) -> None:
        collection, is_list = self._get(loop.collection, frame), isinstance(loop.type, ListOf)
        if type(collection) is Sets:
            owners, elements = collection.pairs(frame.lanes)
            self._on_lanes(loop, frame, owners, elements, elements)
        elif (
            type(collection) is tuple
            and frame.lanes == 1
            and len(collection) > _SHORT_LIST
            and (elements := stacked(collection)) is not None
        ):
            self._on_lanes(loop, frame, np.zeros(len(collection), int), elements, np.arange(len(collection)))
        else:
            path = frame.path
            for position, element in enumerate(
                sorted(collection, key=rank) if type(collection) is frozenset else collection
            ):
                if path is not None and loop.type:
                    frame.path = _extended(path, position if is_list else element)
                frame.registers[loop.binder] = (
                    on_lanes(element, getattr(loop.type, "element", REAL)) if loop.type else element
                )
                self._block(loop.body, frame)
            frame.path = path

    def _on_lanes(self, loop: guarded.Loop, outer: Frame, owners: Array, elements: Value, tags: Array) -> None:
        def run(lanes: Array | None) -> None:
            index = owners if lanes is None else owners[lanes]
            frame = Frame(len(index), outer.state, take(outer.guard, index), outer=outer, index=index, bag=outer.bag)
            frame.registers[loop.binder] = settled(within(elements, lanes))
            frame.owners, frame.origins = (None if it is None else it[index] for it in (outer.owners, outer.origins))
            if outer.path is not None:
                frame.path = _extended(take(outer.path, index), settled(within(tags, lanes)))
            updates, yields = len(self.updates), len(outer.bag)
            try:
                self._block(loop.body, frame)
            except Diverged:
                del self.updates[updates:], outer.bag[yields:]
                raise

        apart(len(owners), run)


def _extended(key: Any, part: Value) -> Any:
    if type(part) is np.ndarray and part.dtype.kind != "f":
        return seeds.extended(
            key if type(key) is np.ndarray else np.full(len(part), key, np.uint64), part.astype(np.uint64)
        )
    return seeds.extended(key, seeds.code(part if type(part) is str else plain(part)))
