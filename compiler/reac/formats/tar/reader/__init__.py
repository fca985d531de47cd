"""Tar archives, plain or compressed."""
