"""Readers of spreadsheets, documents and slides."""
