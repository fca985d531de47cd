"""From a Program to verify.py: the templates, the one literal filter, the linker and ruff."""
