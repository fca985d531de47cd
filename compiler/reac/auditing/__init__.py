"""Grading an example's mutants with a task. It judges from the task's states alone, and has no view on noise."""
