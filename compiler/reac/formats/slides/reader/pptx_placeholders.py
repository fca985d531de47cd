"""Placeholders: the shapes of a .pptx file that take their place and look from a layout."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from reac.formats.office.reader.markup import NO_ELEMENT, child_at

PLACEHOLDER_FAMILIES = {"title": "title", "ctrTitle": "title", "dt": "date", "ftr": "footer", "sldNum": "slide_number"}


def placeholder_of(shape: Element) -> Element:
    return child_at(shape[0], "p:nvPr", "p:ph") if len(shape) else NO_ELEMENT


def placeholder_family(placeholder: Element) -> str:
    return PLACEHOLDER_FAMILIES.get(placeholder.get("type", ""), "body")
