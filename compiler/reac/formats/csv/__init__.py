"""CSV, and its kin with other separators."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, names=("*.csv", "*.tsv"))
