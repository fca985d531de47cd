"""XML. It is told by its content, as REA does."""

import re

from reac.formats.signature import Signature

_OWN_DTD = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE[^\[>]*\[", re.DOTALL)


def has_own_dtd(data: bytes) -> bool:
    return bool(_OWN_DTD.match(data))


SIGNATURE = Signature(
    since=1,
    # REA takes a document with a DTD of its own for plain text.
    sniff=has_own_dtd,
)
