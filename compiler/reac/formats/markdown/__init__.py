"""Markdown."""

from reac.formats.signature import Signature

SIGNATURE = Signature(names=("*.md", "*.markdown"))
