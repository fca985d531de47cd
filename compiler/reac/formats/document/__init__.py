"""The `document` format."""
