"""Scenario files: an instruction, steps around it, and an evaluator or rewards."""
