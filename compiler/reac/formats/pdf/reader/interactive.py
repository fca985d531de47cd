"""What a PDF holds besides the content of its pages: form fields, annotations, the outline and attached files."""

from __future__ import annotations

import hashlib
from typing import Any, Iterator

from reac.formats.pdf.reader.layout import PdfPiece, pdf_bounding_box, pdf_covered_text
from reac.formats.pdf.reader.objects import PdfFile

PDF_RADIO_FLAG = 1 << 15
PDF_PUSH_BUTTON_FLAG = 1 << 16
PDF_HIDDEN_FLAGS = 2 | 32
# A field's type, flags, value, drawn state and options, which it may inherit.
PDF_FIELD_KEYS = ("FT", "Ff", "V", "AS", "Opt")
PDF_TEXT_MARKS = ("Highlight", "Underline", "StrikeOut", "Squiggly", "Redact")


def pdf_tree_nodes(file: PdfFile, roots: list[Any]) -> Iterator[dict[str, Any]]:
    """The nodes of a tree of `Kids`, in order, each once."""
    pending, seen = roots[::-1], set()
    while pending:
        node = file.dictionary(pending.pop())
        if node and id(node) not in seen:
            seen.add(id(node))
            yield node
            pending += file.array(node.get("Kids"))[::-1]


def pdf_named_members(file: PdfFile, tree: Any) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for node in pdf_tree_nodes(file, [tree]):
        entries = file.array(node.get("Names"))
        members.update(zip(map(file.text, entries[::2]), entries[1::2]))
    return members


def pdf_ancestry(file: PdfFile, node: dict[str, Any]) -> list[dict[str, Any]]:
    """A field and those that it inherits from, the nearest first."""
    chain: list[dict[str, Any]] = []
    while node and len(chain) < 32:
        chain.append(node)
        node = file.dictionary(node.get("Parent"))
    file.budget.spend(4 * len(chain))
    return chain


def pdf_fields(file: PdfFile, root: dict[str, Any], pages: list[dict[str, Any]]) -> dict[str, Any]:
    """Each field's value by its full name. Merging files often leaves a field on its page but out of the form."""
    widgets = [item for page in pages for item in file.array(page.get("Annots"))]
    widgets = [item for item in widgets if file.name(file.dictionary(item).get("Subtype")) == "Widget"]
    fields: dict[str, Any] = {}
    for node in pdf_tree_nodes(file, file.array(file.dictionary(root, "AcroForm").get("Fields")) + widgets):
        if node.get("Kids"):
            continue
        chain = pdf_ancestry(file, node)[::-1]
        name = ".".join(file.text(each["T"]) for each in chain if "T" in each)
        field: dict[str, Any] = {}
        for each in chain:
            field.update((key, each[key]) for key in PDF_FIELD_KEYS if key in each)
        value = pdf_field_value(file, field)
        if name and value is not None and not fields.get(name):
            fields[name] = value
    return fields


def pdf_field_value(file: PdfFile, field: dict[str, Any]) -> Any:
    kind, flags = file.name(field.get("FT")), int(file.number(field.get("Ff")))
    if kind == "Sig":
        return bool(file.resolved(field.get("V")))
    if kind == "Btn":
        if flags & PDF_PUSH_BUTTON_FLAG:
            return None
        # A viewer draws the state of the widget, whatever the field's value.
        state = file.text(field.get("AS", field.get("V"))).lstrip("/")
        state = "" if state == "Off" else state
        if not flags & PDF_RADIO_FLAG:
            return bool(state)
        labels = {str(at): file.text(label) for at, label in enumerate(file.array(field.get("Opt")))}
        return labels.get(state, state)
    pairs = [file.array(option) for option in file.array(field.get("Opt"))]
    labels = {file.text(pair[0]): file.text(pair[-1]) for pair in pairs if pair}
    values = [labels.get(text, text) for text in map(file.text, file.array(field.get("V")))]
    return values if len(values) > 1 else "".join(values)


class PdfDestinations:
    def __init__(self, file: PdfFile, root: dict[str, Any], pages: list[dict[str, Any]]) -> None:
        self.file = file
        self.numbers = {id(page): number for number, page in enumerate(pages, 1)}
        self.named = {
            **file.dictionary(root, "Dests"),
            **pdf_named_members(file, file.dictionary(root, "Names", "Dests")),
        }

    def of(self, item: dict[str, Any]) -> dict[str, Any]:
        """Where a link or an entry of the outline leads: to an `address`, or to a `page`, counted from 1."""
        file = self.file
        action = file.dictionary(item, "A")
        if "URI" in action:
            return {"address": file.text(action["URI"])}
        target = file.resolved(item.get("Dest", action.get("D")))
        if isinstance(target, (str, bytes)):
            target = self.named.get(file.text(target))
        page = file.array(file.dictionary(target).get("D", target))[:1]
        return {"page": self.numbers[id(page[0])]} if page and id(page[0]) in self.numbers else {}


def pdf_outline(file: PdfFile, root: dict[str, Any], destinations: PdfDestinations) -> list[dict[str, Any]]:
    entries = []
    pending, seen = [(file.dictionary(root, "Outlines", "First"), 0)], set()
    while pending:
        item, level = pending.pop()
        if item and id(item) not in seen:
            seen.add(id(item))
            entry = {"text": file.text(item.get("Title")), **destinations.of(item)}
            entries.append({**entry, "level": level} if level else entry)
            pending += [(file.dictionary(item, "Next"), level), (file.dictionary(item, "First"), level + 1)]
    return entries


def pdf_annotations(
    file: PdfFile, page: dict[str, Any], upright_text: list[PdfPiece], destinations: PdfDestinations
) -> dict[str, list[dict[str, Any]]]:
    annotations, links = [], []
    for item in map(file.dictionary, file.array(page.get("Annots"))):
        file.budget.spend(30)
        kind = file.name(item.get("Subtype"))
        if kind in ("", "Widget", "Popup") or int(file.number(item.get("F"))) & PDF_HIDDEN_FLAGS:
            continue
        if kind == "Link":
            links.append(destinations.of(item))
            continue
        shown = {"kind": "note" if kind == "Text" else kind[:40].lower(), "text": file.text(item.get("Contents"))}
        if kind in PDF_TEXT_MARKS:
            shown["covers"] = pdf_marked_text(file, item, upright_text)
        channels = [min(max(round(channel * 255), 0), 255) for channel in file.numbers(item.get("C"))]
        if len(channels) == 3:
            shown["color"] = "#" + bytes(channels).hex()
        annotations.append({key: value for key, value in shown.items() if value})
    return {"annotations": annotations, "links": [link for link in links if link]}


def pdf_marked_text(file: PdfFile, mark: dict[str, Any], pieces: list[PdfPiece]) -> str:
    corners = file.numbers(mark.get("QuadPoints"))
    areas = [corners[at : at + 8] for at in range(0, len(corners) - 7, 8)] or [file.numbers(mark.get("Rect"))]
    texts = []
    for area in areas:
        if len(area) >= 4:
            file.budget.spend(sum(1 + len(piece.text) // 64 for piece in pieces))
            texts.append(pdf_covered_text(pieces, pdf_bounding_box(area)))
    text = " ".join(filter(None, texts))
    file.budget.spend(len(text), characters=len(text))
    return text


def pdf_attachments(file: PdfFile, root: dict[str, Any]) -> list[dict[str, Any]]:
    attachments = []
    for key, member in pdf_named_members(file, file.dictionary(root, "Names", "EmbeddedFiles")).items():
        described = file.dictionary(member)
        stream = file.resolved(file.dictionary(described, "EF").get("F"))
        if stream:
            name = file.text(described.get("UF", described.get("F"))) or key
            attachments.append({"name": name, "sha256": hashlib.sha256(file.unpacked(stream)).hexdigest()})
    return attachments
