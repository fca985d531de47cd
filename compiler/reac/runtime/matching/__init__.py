"""A matcher's tests and options."""
