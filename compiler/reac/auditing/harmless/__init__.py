"""Harmless variations of the end state, which must pass."""
