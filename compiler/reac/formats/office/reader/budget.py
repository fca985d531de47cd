"""What one document or presentation may cost, over all its parts and its view."""

from __future__ import annotations

from typing import Any, Iterable, Iterator
from xml.etree.ElementTree import Element

from reac.runtime.failure import Fail
from reac.runtime.limits import FILE_LIMIT, VALUE_LIMIT

# Each level is five in the view, which has to stay within the general limit of 200.
STORY_DEPTH_LIMIT = 30


class ViewAllowance:
    """Counts what is read and what is built, since a small file can name one part or style a million times."""

    def __init__(self) -> None:
        self.nodes = self.xml_bytes = self.values = self.characters = 0

    def metered(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass XML on, counting its elements and attributes before the parser allocates them."""
        for chunk in chunks:
            self.xml_bytes += len(chunk)
            # Opening a part has a cost too, however little it holds.
            self.nodes += 100 + chunk.count(b"<") - chunk.count(b"</") + chunk.count(b"=")
            if self.xml_bytes > FILE_LIMIT or self.nodes > VALUE_LIMIT:
                raise Fail("limit", "is over the limit of 64 MiB of XML or 2,000,000 elements and attributes")
            yield chunk

    def spend(self, values: int, characters: int = 0) -> None:
        self.values += values
        self.characters += characters
        if self.values > VALUE_LIMIT or self.characters > FILE_LIMIT // 2:
            raise Fail("limit", "is over the limit of 2,000,000 values or 32 Mi characters")

    def revisit(self, shared: Element) -> None:
        """Pay for another walk through an element that many others refer to."""
        for item in shared.iter():
            self.spend(1 + len(item.attrib), sum(map(len, [item.text or "", item.tail or "", *item.attrib.values()])))

    def kept(self, members: dict[str, Any]) -> dict[str, Any]:
        """An object for the view: the members that do not hold a default (None, false, zero, empty), and any text."""
        shown = {key: value for key, value in members.items() if value or key == "text"}
        self.spend(len(shown) + 1, sum(len(value) for value in shown.values() if isinstance(value, str)))
        return shown

    def copied(self, value: Any) -> Any:
        """A deep copy, for what the file stores once and shows many times."""
        self.spend(1, len(value) if isinstance(value, str) else 0)
        if isinstance(value, dict):
            return {key: self.copied(member) for key, member in value.items()}
        return [self.copied(member) for member in value] if isinstance(value, list) else value


def deeper_story(depth: int) -> int:
    if depth >= STORY_DEPTH_LIMIT:
        raise Fail("limit", "is over the limit of 30 tables, lists, groups, links or notes inside each other")
    return depth + 1
