"""Drafting a task from a change."""
