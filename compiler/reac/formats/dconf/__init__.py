"""GNOME's settings database."""

from reac.formats.signature import Signature

SIGNATURE = Signature(
    # No sniffing: compiled schemas and resources start with the same bytes.
    names=("dconf/user",),
)
