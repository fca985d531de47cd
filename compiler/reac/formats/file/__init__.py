"""Any file's own properties. No name or content chooses this format: a check does."""

from reac.formats.signature import Signature

SIGNATURE = Signature()
