"""The `sheets` format."""
