"""JSON Lines."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, names=("*.jsonl", "*.ndjson"))
