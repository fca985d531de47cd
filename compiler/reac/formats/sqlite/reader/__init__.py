"""Reading a SQLite database."""
