"""The reader of .gnumeric files."""
