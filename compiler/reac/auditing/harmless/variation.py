"""Another way to write the same file."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Variation:
    """`description` follows the file's name. `beside` holds files by the suffix that they add to it."""

    name: str
    description: str
    data: bytes
    beside: Mapping[str, bytes | None] = field(default_factory=dict)
