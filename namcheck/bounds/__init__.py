"""Deciding formulas over bounded variables by linear relaxation and branching. Start at `decide.py`."""
