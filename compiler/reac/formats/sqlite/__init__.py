"""The `sqlite` format."""
