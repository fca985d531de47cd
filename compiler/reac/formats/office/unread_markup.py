"""The markup of a document or a presentation that no view shows, by element or attribute."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import length_points, unwrapped
from reac.formats.office.unread import digest_of

# What a program writes when it spells out a setting that is off.
_OFF = {"0", "false", "off", "none", "nil", "auto", "baseline", "top", "left", "start", "normal", "solid", "lrTb"}


@dataclass(frozen=True)
class Markup:
    """What a reader knows. Both lists are tags, parted by white space.

    The view accounts for the `shown`, but for their `unread_attributes` (as `tag/@name`, with the usual values).
    The `passed_over` and all within them are shown whole, or are bookkeeping. Any other element is unread.
    """

    shown: str
    passed_over: str
    unread_attributes: Mapping[str, tuple[str, ...]]

    @cached_property
    def _shown(self) -> frozenset[str]:
        return frozenset(self.shown.split())

    @cached_property
    def _passed_over(self) -> frozenset[str]:
        return frozenset(self.passed_over.split())

    def __or__(self, other: "Markup") -> "Markup":
        attributes = {**self.unread_attributes, **other.unread_attributes}
        return Markup(f"{self.shown} {other.shown}", f"{self.passed_over} {other.passed_over}", attributes)

    def unread(self, roots: Iterable[Element]) -> dict[str, str]:
        """A digest of the different values of each, since splitting a run repeats its settings."""
        values: dict[str, set[str]] = defaultdict(set)
        for root in roots:
            for name, value in self._unread_within(root):
                values[name].add(json.dumps(value))
        return {name: digest_of(values[name]) for name in sorted(values)}

    def _unread_within(self, parent: Element) -> Iterator[tuple[str, Any]]:
        for element in unwrapped(parent, ()):
            # A reader names what is in a namespace that it does not know `?:`. Those are one program's extensions.
            if element.tag in self._passed_over or element.tag.startswith("?:"):
                continue
            if element.tag not in self._shown:
                if not _is_off(element):
                    yield f"the element {element.tag}", _content(element)
                continue
            for name, value in element.items():
                usual = self.unread_attributes.get(f"{element.tag}/@{name}")
                if usual is not None and value not in _OFF and _rough(value) not in usual:
                    yield f"the attribute {name} of {element.tag}", _rough(value)
            yield from self._unread_within(element)


def _is_off(element: Element) -> bool:
    return bool(element.attrib) and not len(element) and _OFF.issuperset(element.attrib.values())


def _rough(value: str) -> str:
    """Programs convert lengths between units, so only the first two digits of a number count."""
    if re.fullmatch(r"-?[0-9.]{1,20}(in|cm|mm|pt)", value):
        return f"{length_points(value):.2g}pt" if length_points(value) else "0"
    if re.fullmatch(r"-?[0-9]{1,15}", value):
        two_digits = f"{int(value):.2g}"
        return f"{float(two_digits):.0f}"
    return value


def _content(element: Element) -> list[Any]:
    # A relationship's id is made up anew at each save.
    stated = {name: _rough(value) for name, value in element.items() if not name.startswith(("r:", "?:"))}
    attributes = sorted((name, value) for name, value in stated.items() if value not in _OFF)
    return [element.tag, attributes, (element.text or "").strip(), [_content(child) for child in element]]
