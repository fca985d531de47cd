"""Web pages."""

from reac.formats.signature import Signature

SIGNATURE = Signature(names=("*.html", "*.htm"))
