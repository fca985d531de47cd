"""Readers: from a file to its view."""
