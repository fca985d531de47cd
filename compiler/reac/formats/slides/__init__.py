"""The `slides` format."""
