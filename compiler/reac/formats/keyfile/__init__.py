"""Key files (INI)."""

from reac.formats.keyfile.names import DIALECT_NAMES
from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, later_names=DIALECT_NAMES)
