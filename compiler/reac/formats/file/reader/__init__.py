"""Reading a file's own properties."""
