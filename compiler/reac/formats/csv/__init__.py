"""The `csv` format."""
