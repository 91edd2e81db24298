"""Proofs as SMT-LIB obligations with a readable account, and their rechecking by a second solver."""
