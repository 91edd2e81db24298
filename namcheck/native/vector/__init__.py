"""The compiler for training under a schedule that does not depend on data.

`tracer` runs the lowered rules once for all the units of a loop, with control as arrays and data as expressions. What
remains is a `tape` of vector statements. `patterns` joins the tapes of lessons, `nests` finds the loops in a statement,
and `source` and `batches` carry them out in numba and with BLAS.
"""
