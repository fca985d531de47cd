"""Other ways in which programs write the same cards."""

import re
from collections.abc import Iterator
from typing import Any

from reac.formats.content_lines.respellings import reordered, unfolded
from reac.formats.format import Rewrite
from reac.formats.text.respellings import Text


def contacts_spellings(source: Text, view: Any) -> Iterator[Rewrite]:
    text = unfolded(source)
    cards = reordered(text, r"(?ms)^BEGIN:VCARD\n.*?^END:VCARD$")
    types = re.sub(r"(?mi)^(?:TEL|EMAIL|ADR);TYPE=[a-z,]+(?=:)", lambda head: head[0].swapcase(), text)
    restamped = re.sub(r"(?m)^REV:.*", "REV:20010203T040506Z", text)
    for name, description, respelled in (
        ("card-order", "has its cards in another order", cards),
        ("type-case", "has its types in the other case", types),
        ("restamped", "is saved at another time", restamped),
    ):
        if respelled != text:
            yield Rewrite(name, description, source.encode(respelled))
