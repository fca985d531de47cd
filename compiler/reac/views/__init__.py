"""States, their typed views, and the one diff of two views."""
