"""XML too large to hold as a tree, handed over an element at a time."""

from __future__ import annotations

from typing import Any, Callable, Iterable, Mapping
from xml.etree.ElementTree import Element, TreeBuilder

from reac.runtime.failure import Fail
from reac.runtime.limits import DEPTH_LIMIT
from reac.runtime.reading.expat import feed_xml, new_xml_parser


class PlainNames(dict):  # type: ignore[type-arg]
    """Names without their namespaces, but for those in `kept`, which get the prefix given there."""

    def __init__(self, kept: Mapping[str, str]) -> None:
        self.kept = kept

    def __missing__(self, name: str) -> str:
        namespace, _, local = name.rpartition(" ")
        self[name] = plain = self.kept.get(namespace, "") + local
        return plain


def stream_elements(
    chunks: Iterable[bytes],
    kept: Mapping[str, str],
    takers: Mapping[str, Callable[[Element, list[Element]], Any]],
    parser: Any = None,
) -> Element:
    """Parse XML. An element whose tag is in `takers` goes to it, with its ancestors, and is left out of the tree."""
    builder, names = TreeBuilder(), PlainNames(kept)
    ancestors: list[Element] = []
    counts, held = [], 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal held
        counts.append(held)
        held += 1 + len(attributes)
        if len(counts) > DEPTH_LIMIT or held > 2_000_000:
            raise Fail(
                "limit", "is over the limit of 200 levels, or 2,000,000 elements and attributes beside its cells"
            )
        ancestors.append(builder.start(names[name], {names[key]: value for key, value in attributes.items()}))

    def end(name: str) -> None:
        nonlocal held
        element, before = ancestors.pop(), counts.pop()
        builder.end(element.tag)
        if element.tag in takers and ancestors:
            takers[element.tag](element, ancestors)
            del ancestors[-1][-1]
            held = before

    parser = parser or new_xml_parser(" ")
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    feed_xml(parser, chunks)
    return builder.close()
