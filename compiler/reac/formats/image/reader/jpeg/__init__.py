"""Decoding JPEG."""
