"""Terms, symbolic states and the solver. The only package that imports z3."""
