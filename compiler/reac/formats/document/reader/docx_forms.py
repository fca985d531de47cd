"""The form fields of a .docx file: content controls, and the older kind that is built on fields."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.docx_properties import word_flag, word_value
from reac.formats.document.reader.story import with_joined_text
from reac.formats.office.reader.markup import NO_ELEMENT, child_at, markup_integer, unwrapped
from reac.formats.office.reader.ooxml_parts import OOXML_FALSE

WORD_CONTROL_KINDS = {
    "w14:checkbox": "checkbox",
    "w:dropDownList": "choice",
    "w:comboBox": "choice",
    "w:date": "date",
}
# Controls that wrap what the program builds, or other controls.
WORD_UNFILLED_CONTROLS = ("w:docPartObj", "w:docPartList", "w:citation", "w:bibliography", "w:group", "w:picture")


def word_form_fields(body: Element) -> list[dict[str, Any]]:
    fields: list[dict[str, Any]] = []
    # The older text field whose result is being passed, and whether that has begun.
    filling: list[str] | None = None
    in_result = False
    for item in word_live_elements(body):
        if item.tag == "w:sdt":
            fields += word_content_control(item)
        elif item.tag == "w:fldChar":
            in_result = item.get("w:fldCharType") == "separate"
            if not in_result:
                filling = None
            if item.find("w:ffData") is not None:
                fields.append(word_legacy_field(child_at(item, "w:ffData")))
                filling = fields[-1].get("text")
        elif item.tag == "w:t" and in_result and filling is not None:
            filling.append(item.text or "")
    return list(map(with_joined_text, fields))


def word_live_elements(holder: Element) -> list[Element]:
    """The descendants in order, less what is deleted and all but one branch of each alternative."""
    if all(next(holder.iter(tag), None) is None for tag in ("w:sdt", "w:ffData")):
        return []
    found = []
    pending = [holder]
    while pending:
        element = pending.pop()
        found.append(element)
        pending += [child for child in unwrapped(element, ()) if child.tag not in ("w:del", "w:moveFrom")][::-1]
    return found


def word_content_control(control: Element) -> list[dict[str, Any]]:
    properties, content = child_at(control, "w:sdtPr"), child_at(control, "w:sdtContent")
    name = word_value(properties, "w:alias") or word_value(properties, "w:tag")
    kind = next((item for item in properties if item.tag in WORD_CONTROL_KINDS), NO_ELEMENT)
    wraps_others = next(content.iter("w:sdt"), None) is not None
    # Google Docs wraps suggestions in controls of its own.
    if wraps_others or name.startswith("goog_") or any(item.tag in WORD_UNFILLED_CONTROLS for item in properties):
        return []
    field: dict[str, Any] = {"kind": WORD_CONTROL_KINDS.get(kind.tag, "text"), "name": name}
    if field["kind"] == "checkbox":
        return [{**field, "checked": child_at(kind, "w14:checked").get("w14:val", "0") not in OOXML_FALSE}]
    field["choices"] = [item.get("w:displayText") or item.get("w:value", "") for item in kind.findall("w:listItem")]
    texts = [] if word_flag(properties, "w:showingPlcHdr") else [text.text or "" for text in content.iter("w:t")]
    return [{**field, "text": texts}]


def word_legacy_field(data: Element) -> dict[str, Any]:
    name, box, menu = word_value(data, "w:name"), child_at(data, "w:checkBox"), child_at(data, "w:ddList")
    if box is not NO_ELEMENT:
        state = "w:default" if box.find("w:checked") is None else "w:checked"
        return {"kind": "checkbox", "name": name, "checked": word_flag(box, state)}
    if menu is not NO_ELEMENT:
        choices = [entry.get("w:val", "") for entry in menu.findall("w:listEntry")]
        at = markup_integer(word_value(menu, "w:result") or word_value(menu, "w:default"))
        return {"kind": "choice", "name": name, "choices": choices, "value": dict(enumerate(choices)).get(at)}
    return {"kind": "text", "name": name, "text": []}
