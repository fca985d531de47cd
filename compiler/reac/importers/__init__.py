"""Turning the task files of other systems into task folders."""
