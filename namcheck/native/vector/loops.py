"""Nests as LLVM instructions inside a numba kernel. Written as Python, they would take ten times as long to compile."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numba.core.cgutils
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

from ...asm import seeds
from . import exponentials
from .batches import Product
from .products import multiply, tile_width
from .scalars import OVERFLOWING
from .tape import CHECK, SET, leaves
from .values import DRAW, HOME, LITERAL, TEMP, Form

cgutils: Any = numba.core.cgutils  # neither has type annotations
types: Any = numba.types

# Its kind, its forms, and its parameters: two counts, and for each operand whether its addresses are listed in the
# table, its start and its two strides. A parameter that is None is read from the nest's line in the table.
Template = tuple[str, tuple[Form, ...], tuple[int | None, ...]]
# Templates to run in turn; or the start, end and width of lines in the table, each of which names its template.
Body = tuple[Template, ...] | tuple[int, int, int]
# The steps in a row, and what `batches.side_by_side` gives.
Batch = tuple[int, Sequence[Product | tuple[Template, ...]]]

_FLOAT, _INT = ir.DoubleType(), ir.IntType(64)
_WIDE = 8  # lanes, from which a loop gains by vector registers
_CALLS = {
    "abs": "llvm.fabs",
    "round": "llvm.rint",
    **{it: f"llvm.{it}" for it in ("floor", "trunc", "sqrt", "exp", "log")},
}
# Operators that can make a finite number of an infinity or a NaN, with the operands in which they can.
_ABSORBING = {"/": (1,), **dict.fromkeys(("<", "<=", "==", "min", "max", "exp", "tanh", "sigmoid"), (0, 1))}


def space(count: int) -> Any:
    """Gives room for temporaries: on the stack if there is a count, as that is known to overlap nothing else."""

    def allocate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not count:
            return context.make_array(signature.args[0])(context, builder, arguments[0]).data
        room = cgutils.alloca_once(builder, _FLOAT, size=count)
        room.align = 64
        return room

    return intrinsic(lambda _, spare: (types.CPointer(types.float64)(spare), allocate))


def take_edge(bodies: Sequence[Body], templates: Sequence[Template]) -> Any:
    """Runs one of the bodies, and says whether all its checks hold."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        heap, table = (context.make_array(signature.args[n])(context, builder, arguments[n]).data for n in (0, 2))
        emitter = _Emitter(builder, heap, arguments[1], table, arguments[4])
        emitter.edge(arguments[3], bodies, templates)
        return builder.load(emitter.ok)

    return intrinsic(
        lambda _, heap, temps, table, edge, time: (
            types.boolean(heap, temps, table, types.int64, types.int64),
            generate,
        )
    )


def take_rows(batches: Sequence[Batch], stride: int) -> Any:
    """Runs one of the batches on some rows, whose temporaries lie `stride` apart, and says whether all checks hold."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        heap, temps, table = (
            context.make_array(signature.args[n])(context, builder, arguments[n]).data for n in range(3)
        )
        emitter = _Emitter(builder, heap, temps, table, arguments[4])
        emitter.rows(arguments[3], batches, arguments[5], stride, tile_width(context))
        return builder.load(emitter.ok)

    return intrinsic(
        lambda _, heap, temps, table, batch, time, count: (
            types.boolean(heap, temps, table, *[types.int64] * 3),
            generate,
        )
    )


class _Emitter:
    def __init__(self, builder: Any, heap: Any, temps: Any, table: Any, time: Any) -> None:
        self.b, self.table, self.spaces, self.time = builder, table, {HOME: heap, DRAW: heap, TEMP: temps}, time
        self.is_wide = False
        self.ok = cgutils.alloca_once_value(builder, cgutils.true_bit)

    def edge(self, number: Any, bodies: Sequence[Body], templates: Sequence[Template]) -> None:
        """All bodies in the table share one loop, and so one copy of each template."""
        first, stop = (cgutils.alloca_once_value(self.b, _INT(0)) for _ in range(2))
        width = 1
        for body in self._cases(number, bodies):
            if body and isinstance(body[0], int):
                start, end, width = body
                self.b.store(_INT(start), first)
                self.b.store(_INT(end), stop)
            else:
                for template in body:
                    self._nest(template, None)
        with cgutils.for_range_slice(self.b, self.b.load(first), self.b.load(stop), _INT(width)) as (line, _):
            for template in self._cases(self._listed(line), templates):
                self._nest(template, line)

    def rows(self, number: Any, batches: Sequence[Batch], count: Any, stride: int, tile: int) -> None:
        b, spaces, time = self.b, self.spaces, self.time
        for steps, parts in self._cases(number, batches):
            for part in parts:
                if isinstance(part, Product):
                    multiply(b, part, spaces, count, tile)
                    continue
                with self._loop(None, count) as row:
                    self.spaces = spaces | {TEMP: b.gep(spaces[TEMP], [b.mul(row, _INT(stride))], inbounds=True)}
                    self.time = b.add(time, b.mul(row, _INT(steps)))
                    for template in part:
                        self._nest(template, None)

    def _cases(self, number: Any, cases: Sequence[Any]) -> Iterator[Any]:
        after = self.b.append_basic_block()
        switch = self.b.switch(number, after)
        for value, case in enumerate(cases):
            switch.add_case(_INT(value), block := self.b.append_basic_block())
            self.b.position_at_end(block)
            yield case
            self.b.branch(after)
        self.b.position_at_end(after)

    def _listed(self, place: Any) -> Any:
        return self.b.sext(self.b.load(self.b.gep(self.table, [place], inbounds=True)), _INT)

    @contextmanager
    def _loop(self, count: int | None, value: Any) -> Iterator[Any]:
        if count == 1:
            yield _INT(0)
        else:
            with cgutils.for_range(self.b, value) as loop:
                yield loop.index

    def _nest(self, template: Template, line: Any) -> None:
        b, (kind, forms, known) = self.b, template
        given = [self._listed(b.add(line, _INT(n + 1))) if it is None else _INT(it) for n, it in enumerate(known)]
        spaces, count = [leaf for form in forms for leaf in leaves(form)], len(forms) // 2
        self.is_wide = known[1] is None or known[1] >= _WIDE
        is_steady = [known[2 + 4 * n] == 0 == known[5 + 4 * n] for n in range(len(spaces))]

        def pointer(n: int, i: Any, j: Any) -> Any:
            start, outer, inner = given[3 + 4 * n : 6 + 4 * n]
            place = b.add(
                b.add(start, b.mul(i, outer, flags=["nsw"]), flags=["nsw"]),
                b.mul(j, inner, flags=["nsw"]),
                flags=["nsw"],
            )
            return b.gep(self.spaces[spaces[n]], [self._listed(place) if known[2 + 4 * n] else place], inbounds=True)

        with self._loop(known[0], given[0]) as i:
            steady = {n: b.load(pointer(n, i, _INT(0))) for n, it in enumerate(is_steady) if it}
            total = cgutils.alloca_once_value(b, steady[0]) if kind not in (SET, CHECK) and is_steady[0] else None
            with self._loop(known[1], given[1]) as j:
                operands = (steady[n] if n in steady else b.load(pointer(n, i, j)) for n in range(count, len(spaces)))
                values = [self._value(form, operands, kind in _ABSORBING) for form in forms[count:]]
                if kind == CHECK:
                    self._require(self._is_true(values[0]))
                elif kind == SET:
                    for n, (value, form) in enumerate(zip(values, forms[count:], strict=True)):
                        b.store(value, pointer(n, i, j))
                        if len(form) > 1 and form[0] != LITERAL:
                            self._require_finite(value)
                else:
                    old = b.load(target := total or pointer(0, i, j))
                    # Only a sum may change its order, which lets it run in vector registers.
                    b.store(
                        b.fadd(old, values[0], flags=["reassoc"]) if kind == "+" else self._apply(kind, old, values[0]),
                        target,
                    )
            if total:
                b.store(b.load(total), pointer(0, i, _INT(0)))

    def _require(self, holds: Any) -> None:
        self.b.store(self.b.and_(self.b.load(self.ok), holds), self.ok)

    def _require_finite(self, value: Any) -> None:
        self._require(self.b.fcmp_ordered("<", self._apply("abs", value), _FLOAT(float("inf"))))

    def _is_true(self, value: Any) -> Any:
        return self.b.fcmp_ordered("!=", value, _FLOAT(0))

    def _value(self, form: Form, operands: Iterator[Any], is_absorbed: bool) -> Any:
        """An overflow is caught where it is stored, or else just before it would vanish."""
        if form[0] == LITERAL:
            return _FLOAT(form[1])
        if form[0] == DRAW:
            word = self.b.add(self.b.bitcast(next(operands), _INT), self.b.mul(self.time, _INT(seeds.GOLDEN)))
            for shift, factor in seeds.ROUNDS:
                word = self.b.mul(self.b.xor(word, self.b.lshr(word, _INT(shift))), _INT(factor))
            return self.b.fmul(
                self.b.sitofp(self.b.lshr(word, _INT(64 - seeds.BITS)), _FLOAT), _FLOAT(2.0**-seeds.BITS)
            )
        if len(form) == 1:
            return next(operands)
        operator, *parts = form
        is_checked = is_absorbed and operator in OVERFLOWING
        absorbed = _ABSORBING.get(operator, range(len(parts)) if is_absorbed and not is_checked else ())
        value = self._apply(operator, *[self._value(it, operands, n in absorbed) for n, it in enumerate(parts)])
        if is_checked:
            self._require_finite(value)
        return value

    def _call(self, name: str, x: Any) -> Any:
        if self.is_wide and name in ("exp", "tanh"):
            return getattr(exponentials, name)(self.b, x)
        name = f"{_CALLS[name]}.f64" if name in _CALLS else name
        return self.b.call(cgutils.get_or_insert_function(self.b.module, ir.FunctionType(_FLOAT, [_FLOAT]), name), [x])

    def _apply(self, operator: str, x: Any, y: Any = None, z: Any = None) -> Any:
        """As `scalars.OPERATORS` does on arrays."""
        b, zero, one = self.b, _FLOAT(0), _FLOAT(1)
        less: Callable[[Any, Any], Any] = lambda left, right: b.fcmp_ordered("<", left, right)  # noqa: E731
        match operator:
            case "+" | "-" | "*" | "both":
                return {"+": b.fadd, "-": b.fsub}.get(operator, b.fmul)(x, y)
            case "<" | "<=" | "==":
                return b.uitofp(b.fcmp_ordered(operator, x, y), _FLOAT)
            case "/":
                return b.select(self._is_true(y), b.fdiv(x, y), zero)
            case "%":
                rest = b.frem(x, y)
                return b.select(self._is_true(y), b.select(less(b.fmul(rest, y), zero), b.fadd(rest, y), rest), zero)
            case "//":  # towards zero first, as the multiple of y on the other side may be too large to be exact
                rest = b.frem(x, y)
                borrow = b.uitofp(less(b.fmul(rest, y), zero), _FLOAT)
                return b.fsub(self._apply("/", b.fsub(x, rest), y), borrow)
            case "negate":
                return b.fneg(x)
            case "not":
                return b.fsub(one, x)
            case "min" | "max" | "either":
                return b.select(less(y, x) if operator == "min" else less(x, y), y, x)
            case "select":
                return b.select(self._is_true(x), y, z)
            case "sqrt":
                return self._call(operator, b.select(less(x, zero), zero, x))
            case "log":
                return self._call(operator, b.select(b.fcmp_ordered("<=", x, zero), one, x))
            case "sigmoid":
                return b.fdiv(one, b.fadd(one, self._call("exp", b.fneg(x))))
        return self._call(operator, x)
