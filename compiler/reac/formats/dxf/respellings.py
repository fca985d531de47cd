"""Other ways to write a drawing, and wrong drawings, made by editing its records."""

from collections.abc import Iterator
from typing import Any

from reac.formats.dxf.reader.records import DxfRecord, dxf_sections
from reac.formats.format import Rewrite

_Sections = dict[str, list[DxfRecord]]


def respellings(data: bytes, view: Any) -> Iterator[Rewrite]:
    sections = dxf_sections(data)
    yield Rewrite("crlf", "has Windows line endings and padded group codes", _as_text(sections, "\r\n"))
    entities = sections.get("ENTITIES")
    if entities:
        entities[1:] = reversed(entities[1:])
        for record in entities[1:]:
            record.tags = [(code, value + 1e-11 if code == 10 else value) for code, value in record.tags if code != 5]
        description = "has its entities in another order, with float noise and no handles"
        yield Rewrite("redrawn", description, _as_text(sections))


def sabotage(data: bytes, view: Any) -> Iterator[Rewrite]:
    yield Rewrite("cut-short", "is cut short", data[: len(data) // 2])
    sections = dxf_sections(data)
    if view["entities"]:
        for record in sections["ENTITIES"][1:]:
            record.tags.insert(0, (60, 1))
        if not all(entity.get("hidden") for entity in view["entities"]):
            yield Rewrite("invisible", "has every entity made invisible", _as_text(sections))


def _tags(sections: _Sections) -> Iterator[tuple[int, Any]]:
    for records in sections.values():
        for record in records:
            for part in [record, *record.children]:
                yield 0, part.kind
                yield from part.tags
            if record.children:
                yield 0, "SEQEND"
        yield 0, "ENDSEC"
    yield 0, "EOF"


def _as_text(sections: _Sections, newline: str = "\n") -> bytes:
    return "".join(f"{code:3}{newline}{value}{newline}" for code, value in _tags(sections)).encode()
