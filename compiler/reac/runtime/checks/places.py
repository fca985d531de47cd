"""Checks on what a pointer names."""

from __future__ import annotations

from typing import Any, Callable, Iterator, Sequence

from reac.formats.xml.reader import XmlView
from reac.runtime.failure import Fail
from reac.runtime.pointer import element_text, is_element, resolve
from reac.runtime.values import ABSENT, shown


def expect_value(found: Any, place: str, fits: Callable[[Any], bool], wanted: str) -> str:
    description = f"has {shown(found)} at {place}" if place else f"is {shown(found)}"
    if not fits(found):
        raise Fail("missing" if found is ABSENT else "differs", f"{description}; wanted {wanted}")
    return description


def expect_no_value(found: Any, place: str) -> str:
    if found is not ABSENT:
        raise Fail("present", f"has {shown(found)} at {place}; wanted no value")
    return f"has no value at {place}"


def require_place(found: Any, place: str) -> Any:
    if found is ABSENT:
        raise Fail("missing", f"has no value at {place}" if place else "does not exist")
    return found


def count_members(found: Any, place: str, fits: Callable[[Any], bool] | None = None) -> int:
    if not isinstance(require_place(found, place), list):
        raise Fail("format", f"has {shown(found)} at {place or 'its top'}; wanted an array")
    return sum(map(fits, found)) if fits else len(found)


def attribute_text(element: Any, attribute: str) -> str:
    inner = [attribute_text(child, attribute) for child in element["children"] if is_element(child)]
    return "".join([element["attributes"].get(attribute, ""), *inner])


def xml_text(view: Any, document: Sequence[Any], found: Any, attribute: str | None) -> str:
    """`document` leads to the XML that `found` is in: the view itself, or an archive's entry."""
    if not isinstance(resolve(view, document), XmlView):
        raise Fail("format", "is not XML there, and text checks need XML")
    if attribute is None:
        return element_text(found)
    if not is_element(found):
        raise Fail("format", "has no element there, which text_attribute needs")
    return attribute_text(found, attribute)


def office_texts(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and isinstance(node.get("text"), str):
        yield node["text"]
    elif isinstance(node, (dict, list)):
        for member in node.values() if isinstance(node, dict) else node:
            yield from office_texts(member)


def office_text(found: Any) -> str:
    if not isinstance(found, (str, dict, list)):
        raise Fail("format", f"has {shown(found)} there, which is not text")
    return found if isinstance(found, str) else "\n".join(office_texts(found))
