"""Drafting a task from a change, and attacking its checks."""
