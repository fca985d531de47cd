"""Small readings of markup that documents and slides share. A value that makes no sense reads as absent."""

from __future__ import annotations

import binascii
import hashlib
import re
from typing import Any, Callable, Container, Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element

from reac.formats.office.reader.budget import ViewAllowance
from reac.runtime.failure import Fail

NO_ELEMENT = Element("")
MEASURE_PATTERN = re.compile(r"\s*([-+]?(?:[0-9]{1,15}\.?[0-9]{0,30}|\.[0-9]{1,30}))\s*([a-z%]{0,4})\s*\Z", re.ASCII)
POINTS_PER_UNIT = {"pt": 1, "in": 72, "inch": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "pi": 12, "px": 0.75}
TWIP = 1 / 20
EMU = 1 / 12700
BASIC_COLORS = {
    "black": "#000000",
    "blue": "#0000ff",
    "cyan": "#00ffff",
    "darkBlue": "#000080",
    "darkCyan": "#008080",
    "darkGray": "#808080",
    "darkGreen": "#008000",
    "darkMagenta": "#800080",
    "darkRed": "#800000",
    "darkYellow": "#808000",
    "green": "#00ff00",
    "lightGray": "#c0c0c0",
    "magenta": "#ff00ff",
    "red": "#ff0000",
    "white": "#ffffff",
    "yellow": "#ffff00",
}


def child_at(element: Element, *tags: str) -> Element:
    """The first child by each tag in turn, or NO_ELEMENT, which has no children or attributes."""
    for tag in tags:
        found = element.find(tag)
        if found is None:
            return NO_ELEMENT
        element = found
    return element


def first_present(*elements: Element) -> Element:
    return next((element for element in elements if element is not NO_ELEMENT), NO_ELEMENT)


def unwrapped(parent: Iterable[Element], wrappers: Container[str]) -> Iterator[Element]:
    """The children, with those of any wrapper in its place, and one branch of each mc:AlternateContent."""
    pending = [iter(parent)]
    while pending:
        for element in pending[-1]:
            if element.tag == "mc:AlternateContent":
                pending.append(iter(understood_branch(element)))
                break
            if element.tag in wrappers:
                pending.append(iter(element))
                break
            yield element
        else:
            pending.pop()


def understood_branch(alternatives: Element) -> Element:
    """The choice if it holds a Word drawing or there is no fallback; other choices need extensions."""
    choice, fallback = child_at(alternatives, "mc:Choice"), child_at(alternatives, "mc:Fallback")
    return choice if not len(fallback) or choice.find("w:drawing") is not None else fallback


def measure_parts(text: str | None) -> tuple[float, str]:
    """A number and its unit, which is "?" if the text is no measure."""
    match = MEASURE_PATTERN.match(text) if text and len(text) < 64 else None
    return (float(match[1]), match[2]) if match else (0, "?")


def markup_integer(text: str | None, default: int = 0) -> int:
    number, unit = measure_parts(text)
    return default if unit else int(number)


def length_points(text: str | None, bare_unit: float = 1) -> float:
    number, unit = measure_parts(text)
    return number * (POINTS_PER_UNIT.get(unit, 0) if unit else bare_unit)


def percent_fraction(text: str | None, bare_whole: int = 100000) -> float:
    number, unit = measure_parts(text)
    return number / (100 if unit == "%" else bare_whole)


def rounded_to(number: float, steps: int = 1) -> float:
    """Round to so many steps in a unit. The nudge keeps halves, which are common, clear of conversion noise."""
    value = round(number * steps + 0.13) / steps
    return int(value) if value.is_integer() else value


def hex_color(text: str | None) -> str | None:
    match = re.match(r"#?([0-9a-fA-F]{6})\Z", text or "")
    return "#" + match[1].lower() if match else None


def first_font(names: str) -> str:
    """The first of a list of fonts and their fallbacks."""
    return re.split("[;,]", names[:200], maxsplit=1)[0].strip(" '\"")


def base64_digest(text: str) -> str:
    try:
        return hashlib.sha256(binascii.a2b_base64(text.encode())).hexdigest()
    except binascii.Error:
        raise Fail("unreadable", "holds a mangled picture") from None


class StyleTree:
    """Styles that inherit. `extend` lays a named style's own properties over those of its parent."""

    def __init__(
        self,
        allowance: ViewAllowance,
        parents: Mapping[Any, Any],
        extend: Callable[[dict[str, Any], Any], dict[str, Any]],
    ) -> None:
        self.allowance, self.parents, self.extend = allowance, parents, extend
        self.resolved: dict[Any, dict[str, Any]] = {}

    def format(self, name: Any) -> dict[str, Any]:
        """A style's properties over those of its ancestors. A loop ends where it closes."""
        chain: dict[Any, None] = {}
        while name in self.parents and name not in self.resolved and name not in chain:
            chain[name] = None
            name = self.parents[name]
        properties = self.resolved.get(name, {})
        for link in reversed(chain):
            properties = self.resolved[link] = self.extend(properties, link)
            self.allowance.spend(4 + len(properties) // 2 + len(properties.get("tabs", ())))
        return properties
