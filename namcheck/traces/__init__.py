"""Holding a spec against a run from elsewhere: a saved trace, a scenario, or the log of other code."""
