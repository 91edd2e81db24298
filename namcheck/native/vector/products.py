"""A product of matrices as LLVM instructions, in tiles that stay in the vector registers.

At the sizes of a batch this is faster than a call to BLAS, whose threads also stall when the cores are shared.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numba.core.cgutils
from llvmlite import ir  # type: ignore[import-untyped]

from .batches import Matrix, Product

cgutils: Any = numba.core.cgutils  # it has no type annotations

_FLOAT, _INT, _LANE = ir.DoubleType(), ir.IntType(64), ir.IntType(32)
_HEIGHT, _DEPTH = 6, 32  # rows of a tile, and terms added to it at a time
_FUSED = ["contract"]


def tile_width(context: Any) -> int:
    """Six rows of it fill three quarters of the registers."""
    return 32 if "+avx512f" in context.codegen().magic_tuple()[2] else 8


def multiply(b: Any, product: Product, spaces: Mapping[str, Any], rows: Any, tile: int) -> None:
    (height, depth), width = (rows if it is None else _INT(it) for it in product.sizes[::2]), product.sizes[1]
    packed = cgutils.alloca_once(b, _FLOAT, size=_DEPTH * tile)
    packed.align = 64

    def at(matrix: Matrix, row: Any, column: Any) -> Any:
        place = b.add(b.mul(row, _INT(matrix.down)), b.mul(column, _INT(matrix.across)))
        return b.gep(spaces[matrix.space], [b.add(place, _INT(matrix.start))], inbounds=True)

    def least(x: Any, y: Any) -> Any:
        return b.select(b.icmp_signed("<", x, y), x, y)

    def strip(first: Any, terms: Any, column: Any, lanes: int) -> None:
        """Adds some terms to some columns of the total."""
        vector = ir.VectorType(_FLOAT, lanes)

        def line(k: Any) -> Any:
            return b.gep(packed, [b.mul(k, _INT(tile))], inbounds=True)

        with cgutils.for_range(b, terms) as k, cgutils.for_range(b, _INT(lanes)) as j:
            value = b.load(at(product.right, b.add(first, k.index), b.add(column, j.index)))
            b.store(value, b.gep(line(k.index), [j.index], inbounds=True))
        with cgutils.for_range_slice(b, _INT(0), height, _INT(_HEIGHT)) as (top, _):
            # A tile that juts out repeats the last row, and stores the same values twice.
            its = [least(b.add(top, _INT(n)), b.sub(height, _INT(1))) for n in range(_HEIGHT)]
            places = [b.bitcast(at(product.total, row, column), vector.as_pointer()) for row in its]
            totals = [cgutils.alloca_once_value(b, b.load(place, align=8)) for place in places]
            with cgutils.for_range(b, terms) as k:
                right = b.load(b.bitcast(line(k.index), vector.as_pointer()), align=8)
                for row, total in zip(its, totals, strict=True):
                    left = b.insert_element(
                        vector(None), b.load(at(product.left, row, b.add(first, k.index))), _LANE(0)
                    )
                    left = b.shuffle_vector(left, left, ir.VectorType(_LANE, lanes)([0] * lanes))
                    b.store(b.fadd(b.load(total), b.fmul(left, right, flags=_FUSED), flags=_FUSED), total)
            for place, total in zip(places, totals, strict=True):
                b.store(b.load(total), place, align=8)

    with cgutils.for_range_slice(b, _INT(0), depth, _INT(_DEPTH)) as (first, _):
        terms, whole = least(b.sub(depth, first), _INT(_DEPTH)), width - width % tile
        if whole:
            with cgutils.for_range_slice(b, _INT(0), _INT(whole), _INT(tile)) as (column, _):
                strip(first, terms, column, tile)
        if whole < width:
            strip(first, terms, _INT(whole), width - whole)
