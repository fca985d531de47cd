"""XML. It is told by its content, as REA does."""

from reac.formats.signature import Signature
from reac.formats.xml.arguments import has_own_dtd

SIGNATURE = Signature(
    since=1,
    # REA takes a document with a DTD of its own for plain text.
    sniff=has_own_dtd,
)
