"""Presentations: .pptx and .odp."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, names=("*.pptx", "*.pptm", "*.ppsx", "*.odp", "*.otp"))
