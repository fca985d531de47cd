"""A picture's alternative text."""

from __future__ import annotations

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".svg", ".emf", ".wmf")


def alternative_text(stored: str | None) -> str | None:
    """Some programs fill in the file's name, and others nothing. Neither describes the picture."""
    return None if stored and stored.lower().endswith(PICTURE_SUFFIXES) else stored
