"""PDF files: pages as they are displayed, and the values of a form."""

from reac.formats.signature import Signature

SIGNATURE = Signature(names=("*.pdf",), sniff=lambda start: start.startswith(b"%PDF-"))
