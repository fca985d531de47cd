"""Word's fields, whose instruction and result may spread over many runs and paragraphs."""

from __future__ import annotations

import re
from typing import Any

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT

WORD_LIVE_FIELDS = {
    "PAGE": "page",
    "NUMPAGES": "pages",
    "SECTIONPAGES": "pages",
    "DATE": "date",
    "TIME": "date",
    "SAVEDATE": "date",
    "PRINTDATE": "date",
    "FILENAME": "file",
    "NUMWORDS": "count",
    "NUMCHARS": "count",
}


class WordField:
    def __init__(self, outer: WordField | None, instruction: str = "") -> None:
        self.outer = outer
        self.depth: int = outer.depth + 1 if outer else 0
        if self.depth > DEPTH_LIMIT:
            raise Fail("limit", "is over the limit of 200 fields inside each other")
        self.instruction = [instruction]
        self.in_result = self.shows = False
        self.live = self.link = ""
        self.is_reference = False
        self.index: dict[str, Any] = {}

    def start_result(self) -> None:
        """Read the instruction. Afterwards `shows` tells whether the stored result is what a person sees."""
        words = [word.strip('"') for word in re.findall(r'"[^"]*"|[^ \t\n]+', "".join(self.instruction)[:4096])]
        name = words[0].upper() if words and words[0].isascii() else ""
        visible = not self.outer or self.outer.shows
        self.in_result = True
        self.live = WORD_LIVE_FIELDS.get(name, "") if visible else ""
        self.shows = visible and not self.live
        self.link = self.outer.link if self.outer else ""
        # The entries of an index refer to their pages, and are no cross-references that somebody made.
        self.is_reference = name in ("REF", "PAGEREF", "NOTEREF") and not self.outer
        self.index = word_index(name, words)
        if name == "HYPERLINK" and len(words) > 1:
            anchor = words[words.index("\\l") + 1] if "\\l" in words[:-1] else ""
            self.link = word_link("" if words[1].startswith("\\") else words[1], anchor)


def word_link(address: str, anchor: str) -> str:
    return address + "#" + anchor if anchor else address


def word_index(name: str, words: list[str]) -> dict[str, Any]:
    """The table of contents or other index that a field builds, if any."""
    if name != "TOC":
        return {"kind": "index"} if name == "INDEX" else {}
    if "\\c" in words or "\\a" in words:
        return {"kind": "figures"}
    levels = re.search(r"\\o [0-9]-([0-9])", " ".join(words))
    return {"kind": "contents", "levels": int(levels[1]) if levels else 9}
