"""The `keyfile` format."""
