"""Runs on numbers: steps and training."""
