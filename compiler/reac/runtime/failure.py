"""The one way in which a check fails."""

from __future__ import annotations


class Fail(Exception):
    """A verdict against a check: a one-word reason, and a description."""

    def __init__(self, reason: str, description: str) -> None:
        super().__init__(reason, description)
        self.reason, self.description = reason, description
