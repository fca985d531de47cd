"""The form fields of an .odt file: form controls, input fields, and LibreOffice's copies of Word's two kinds."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element

from reac.formats.document.reader.story import with_joined_text
from reac.formats.office.reader.markup import markup_integer

ODT_CONTROL_KINDS = {
    **dict.fromkeys(("form:text", "form:textarea", "form:formatted-text", "form:number", "form:time"), "text"),
    **dict.fromkeys(("form:checkbox", "form:radio"), "checkbox"),
    **dict.fromkeys(("form:listbox", "form:combobox"), "choice"),
    "form:date": "date",
}


def odt_form_fields(body: Element) -> list[dict[str, Any]]:
    fields = []
    for item in body.iter():
        tag = item.tag
        if tag in ODT_CONTROL_KINDS:
            fields.append(odt_form_control(item))
        elif tag == "loext:content-control" and len(list(item.iter(tag))) == 1:
            fields.append(odt_content_control(item))
        elif tag == "text:text-input":
            fields.append({"kind": "text", "name": item.get("text:description"), "text": item.text or ""})
        elif tag == "text:drop-down":
            choices = [label.get("text:value", "") for label in item]
            text = "".join(item.itertext())
            fields.append({"kind": "choice", "name": item.get("text:name"), "choices": choices, "text": text})
        elif tag in ("text:p", "text:h"):
            fields += odt_field_marks(item)
    return fields


def odt_form_control(control: Element) -> dict[str, Any]:
    """A control floats over the text, so its `value` shows nowhere else."""
    field: dict[str, Any] = {"kind": ODT_CONTROL_KINDS[control.tag], "name": control.get("form:name")}
    if field["kind"] == "checkbox":
        checked = control.get("form:current-state") == "checked" or control.get("form:current-selected") == "true"
        return {**field, "label": control.get("form:label"), "checked": checked}
    options = [item for item in control if item.tag in ("form:option", "form:item")]
    selected = [item.get("form:label", "") for item in options if item.get("form:current-selected") == "true"]
    field["choices"] = [item.get("form:label", "") for item in options]
    value = "\n".join(selected) or control.get("form:current-value")
    return {**field, "value": value}


def odt_content_control(control: Element) -> dict[str, Any]:
    name = control.get("loext:alias") or control.get("loext:tag")
    if control.get("loext:checkbox") == "true":
        return {"kind": "checkbox", "name": name, "checked": control.get("loext:checked") == "true"}
    entries = control.findall("loext:list-item")
    choices = [entry.get("loext:display-text") or entry.get("loext:value", "") for entry in entries]
    kind = "date" if control.get("loext:date") == "true" else "text"
    if choices:
        kind = "choice"
    text = "" if control.get("loext:showing-place-holder") == "true" else "".join(control.itertext())
    return {"kind": kind, "name": name, "choices": choices, "text": text}


def odt_field_marks(paragraph: Element) -> list[dict[str, Any]]:
    fields: list[dict[str, Any]] = []
    filling: list[str] | None = None
    marks: list[Element] = []
    for item in paragraph:
        marks += item if item.tag == "text:span" and len(item) else [item]
    for mark in marks:
        kind = mark.get("field:type", "").rpartition(".")[2]
        if mark.tag == "field:fieldmark-end":
            filling = None
        elif kind in ("FORMTEXT", "FORMCHECKBOX", "FORMDROPDOWN"):
            fields.append(odt_field_mark(mark, kind))
            filling = fields[-1].get("text")
        elif filling is not None:
            filling += mark.itertext()
        if filling is not None:
            filling.append(mark.tail or "")
    return list(map(with_joined_text, fields))


def odt_field_mark(mark: Element, kind: str) -> dict[str, Any]:
    settings = [(item.get("field:name"), item.get("field:value", "")) for item in mark]
    name = mark.get("text:name", "")
    name = "" if name.startswith("__Fieldmark") else name
    if kind == "FORMCHECKBOX":
        return {"kind": "checkbox", "name": name, "checked": dict(settings).get("Checkbox_Checked") == "true"}
    if kind == "FORMTEXT":
        return {"kind": "text", "name": name, "text": []}
    choices = [value for key, value in settings if key == "Dropdown_ListEntry"]
    at = markup_integer(dict(settings).get("Dropdown_Selected"))
    return {"kind": "choice", "name": name, "choices": choices, "value": dict(enumerate(choices)).get(at)}
