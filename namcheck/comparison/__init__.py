"""Comparing two specs: a product machine that runs both on the same inputs, and the engines' work on it."""
