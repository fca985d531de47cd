"""JSON. It is told by its content, as REA does."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1)
