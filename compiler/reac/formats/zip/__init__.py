"""The `zip` format."""
