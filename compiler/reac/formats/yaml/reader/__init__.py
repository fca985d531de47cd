"""YAML 1.2, read by the core schema."""
