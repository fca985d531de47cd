"""Following a pointer that was parsed at compile time into keys, indexes and selectors."""

from __future__ import annotations

import re
from typing import Any, Callable, Sequence

from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT, SAVE_TIME, equal


def resolve(node: Any, steps: Sequence[Any]) -> Any:
    for position, step in enumerate(steps, 1):
        if isinstance(node, list) and callable(step):
            step = step(node, position == len(steps))
        node = step_into(node, step)
    return node


def refuse_malformed_selector(segment: str) -> None:
    """It would name no member of any array, which would pass for the member being gone."""
    if segment.startswith("[") or segment.endswith("]"):
        raise Fail("format", f"has an array at {segment}, which is no selector such as [KEY=VALUE]")


def step_into(node: Any, step: Any) -> Any:
    if isinstance(node, list) and isinstance(step, int) and step < len(node):
        return node[step]
    # Objects have `get`, and so have table rows, for their columns.
    if step is not None and hasattr(node, "get"):
        return node.get(str(step), ABSENT)
    if isinstance(node, list) and isinstance(step, str):
        refuse_malformed_selector(step)
    return ABSENT


class Selector:
    """A segment that names an array's member by what it holds. On an object it is the key that it spells."""

    def __init__(self, text: str, fits: Callable[[Any], bool]) -> None:
        self.text, self.fits = text, fits

    def __str__(self) -> str:
        return self.text

    def __call__(self, members: list[Any], is_last: bool) -> int | None:
        matches = [index for index, member in enumerate(members) if self.fits(member)]
        if len(matches) > 1:
            raise Fail("ambiguous", f"has {len(matches)} members that match {self.text}")
        if not matches and not is_last:
            raise Fail("missing", f"has no member that matches {self.text}")
        return matches[0] if matches else None


def field_is(member: Any, steps: Sequence[Any], wanted: Any) -> bool:
    return equal(resolve(member, steps), wanted)


def is_element(node: Any) -> bool:
    shaped = isinstance(node, dict) and node.keys() == {"name", "attributes", "children"}
    return shaped and isinstance(node["attributes"], dict) and isinstance(node["children"], list)


def element_text(node: Any) -> str:
    if is_element(node):
        return "".join(map(element_text, node["children"]))
    return node if isinstance(node, str) else ""


def text_without_save_times(node: Any) -> str:
    if is_element(node):
        return "".join(map(text_without_save_times, node["children"]))
    return node if isinstance(node, str) and not re.fullmatch(SAVE_TIME, node.strip()) else ""


def normalize_whitespace(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    words = value.replace("\t", " ").replace("\r", " ").replace("\n", " ").split(" ")
    return " ".join(filter(None, words))


def child_is(member: Any, path: Sequence[Any], wanted: Any) -> bool:
    """`[>A/B=VALUE]`: in XML a descendant's text or, after `@`, its attribute; in a record a nested field.

    A last step of `text()` is the text of the element reached so far.
    """
    if not is_element(member):
        return field_is(member, path, wanted)
    last, has_attribute, attribute = str(path[-1]).partition("@")
    elements = [member]
    for name in map(str, path[:-1] if path[-1] == "text()" else [*path[:-1], last]):
        children = (child for element in elements for child in element["children"])
        elements = [child for child in children if is_element(child) and child["name"] == name]
    if has_attribute:
        return any(equal(element["attributes"].get(attribute, ABSENT), wanted) for element in elements)
    texts = (text for element in elements for text in (element_text(element), text_without_save_times(element)))
    # An element that holds only a time is named by it, and not by the empty text.
    if wanted == "" or path[-1] == "text()":
        texts = (element_text(element) for element in elements)
    return any(normalize_whitespace(text) == wanted for text in texts)
