"""Text documents: .docx, .odt and .abw."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, names=("*.docx", "*.docm", "*.dotx", "*.odt", "*.ott", "*.abw", "*.zabw"))
