"""An audit, with the checks that would catch its survivors."""

from reac.auditing.auditing import audit

__all__ = ["audit"]
