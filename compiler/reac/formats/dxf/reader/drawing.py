"""A DXF drawing's entities, layers and blocks, the same in every version of the format."""

from __future__ import annotations

import hashlib
import json
from typing import Any, Callable

from reac.formats.dxf.reader.annotations import dxf_dimension, dxf_hatch, dxf_insert, dxf_mtext, dxf_text, dxf_unless
from reac.formats.dxf.reader.geometry import (
    dxf_arc,
    dxf_circle,
    dxf_corners,
    dxf_ellipse,
    dxf_line,
    dxf_point,
    dxf_points,
    dxf_polyline,
    dxf_ray,
    dxf_spline,
)
from reac.formats.dxf.reader.records import DxfRecord, dxf_rounded, dxf_sections

DXF_ENTITIES: dict[str, Callable[[DxfRecord], dict[str, Any]]] = {
    "LINE": dxf_line,
    "CIRCLE": dxf_circle,
    "ARC": dxf_arc,
    "ELLIPSE": dxf_ellipse,
    "LWPOLYLINE": dxf_polyline,
    "POLYLINE": dxf_polyline,
    "SPLINE": dxf_spline,
    "SOLID": dxf_corners,
    "TRACE": dxf_corners,
    "3DFACE": dxf_corners,
    "RAY": dxf_ray,
    "XLINE": dxf_ray,
    "POINT": lambda record: {"position": dxf_point(record.point(10))},
    "LEADER": lambda record: {"points": dxf_points(record, 10)},
    "TEXT": dxf_text,
    "ATTDEF": dxf_text,
    "MTEXT": dxf_mtext,
    "INSERT": dxf_insert,
    "DIMENSION": dxf_dimension,
    "HATCH": dxf_hatch,
}
DXF_COLORS = {0: "by block", 1: "red", 2: "yellow", 3: "green", 4: "cyan", 5: "blue", 6: "magenta", 7: "white"}
DXF_UNITS = {1: "inches", 2: "feet", 3: "miles", 5: "centimetres", 6: "metres", 7: "kilometres", 10: "yards"}


def dxf_given(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def dxf_pen(record: DxfRecord, usual_color: int, usual_linetype: str) -> dict[str, Any]:
    index = abs(record.get(62, usual_color))
    color = None if index == usual_color else DXF_COLORS.get(index, f"index {index}")
    linetype = record.get(6, "").lower()
    return {
        "color": f"#{record.get(420) & 0xFFFFFF:06x}" if record.every(420) else color,
        "linetype": None if linetype in ("", usual_linetype) else linetype,
        "lineweight": dxf_rounded(record.get(370) / 100) if record.get(370, -1) >= 0 else None,
    }


def dxf_digest(records: list[DxfRecord]) -> str:
    """Of records that are not interpreted, without handles, class names, pen or applications' data."""
    kept = [
        [code, value if isinstance(value, str) else dxf_rounded(value)]
        for record in records
        for code, value in record.tags
        if code not in (5, 6, 8, 62, 67, 100, 105) and not 320 <= code <= 420 and code < 1000
    ]
    return hashlib.sha256(json.dumps(kept).encode()).hexdigest()[:32]


def dxf_layer(record: DxfRecord) -> dict[str, Any]:
    flags = record.get(70)
    states = {"off": record.get(62) < 0, "frozen": flags & 1, "locked": flags & 4, "unprinted": not record.get(290, 1)}
    return dxf_given({**dxf_pen(record, 7, "continuous"), **{name: True for name in states if states[name]}})


class DxfDrawing:
    """Names of layers and blocks ignore case, and are spelled as where they are defined."""

    def __init__(self, sections: dict[str, list[DxfRecord]]) -> None:
        self.layers: dict[str, Any] = {"0": {}}
        for record in sections.get("TABLES", []):
            # Defpoints is made by programs, for dimensions.
            if record.kind == "LAYER" and record.get(2, "").lower() != "defpoints":
                self.layers[record.get(2, "")] = dxf_layer(record)
        self.layer_names = {"defpoints": "Defpoints", **{name.lower(): name for name in self.layers}}
        self.blocks: dict[str, list[DxfRecord]] = {}
        members: list[DxfRecord] = []
        for record in sections.get("BLOCKS", []):
            if record.kind == "BLOCK":
                members = self.blocks[record.get(2, "")] = []
            members.append(record)
        self.block_names = {name.lower(): name for name in self.blocks}
        self.inserted: list[str] = []

    def entities(self, records: list[DxfRecord]) -> list[dict[str, Any]]:
        skipped = ("SECTION", "BLOCK", "ENDBLK", "VIEWPORT")
        return [self.entity(record) for record in records if record.kind not in skipped]

    def entity(self, record: DxfRecord) -> dict[str, Any]:
        layer = record.get(8, "") or "0"
        if layer.lower() not in self.layer_names:
            self.layer_names[layer.lower()] = layer
            self.layers[layer] = {}
        read = DXF_ENTITIES.get(record.kind)
        entity = {
            "type": record.kind.lower(),
            "layer": self.layer_names[layer.lower()],
            **(read(record) if read else {"digest": dxf_digest([record])}),
            **dxf_pen(record, 256, "bylayer"),
            "linetype_scale": dxf_unless(record.get(48, 1), 1) if record.kind != "MTEXT" else None,
            "thickness": dxf_unless(record.get(39), 0),
            "hidden": record.get(60) == 1 or None,
            "paper_space": record.get(67) == 1 or None,
        }
        if "block" in entity:
            entity["block"] = self.block_names.get(entity["block"].lower(), entity["block"])
            self.inserted.append(entity["block"])
        return dxf_given(entity)

    def shown_blocks(self) -> dict[str, Any]:
        """The blocks that programs make, for arrowheads and dimensions, count only where they are inserted."""
        self.inserted += [name for name in self.blocks if name[:1] not in "*$_" or name.lower()[1:12] == "paper_space"]
        shown = {}
        for name in self.inserted:
            if name in self.blocks and name not in shown:
                records = self.blocks[name]
                shown[name] = {"base": dxf_point(records[0].point(10)), "entities": self.entities(records)}
        return {name: block for name, block in sorted(shown.items()) if block["entities"] or name[:1] not in "*$"}


def dxf_units(header: list[DxfRecord]) -> str | None:
    """Nothing for millimetres, which is what programs write into a drawing that had no unit."""
    variables = {variable.get(9): variable for record in header for variable in record.split(9)}
    code = variables["$INSUNITS"].get(70) if "$INSUNITS" in variables else 0
    return None if code in (0, 4) else DXF_UNITS.get(code, f"unit {code}")


def dxf_view(data: bytes) -> dict[str, Any]:
    sections = dxf_sections(data)
    drawing = DxfDrawing(sections)
    entities = drawing.entities(sections.get("ENTITIES", []))
    blocks = drawing.shown_blocks()
    units = dxf_units(sections.get("HEADER", []))
    return dxf_given({"entities": entities, "layers": drawing.layers, "blocks": blocks, "units": units})


def dxf_visible_text(view: Any) -> Any:
    unseen = {name for name, layer in view["layers"].items() if layer.get("off") or layer.get("frozen")}
    seen = [entity for entity in view["entities"] if entity["layer"] not in unseen and not entity.get("hidden")]
    return {"entities": [{"text": entity["text"]} for entity in seen if "text" in entity]}


def dxf_whole_text(node: Any) -> str:
    """The texts at and below a place, a line each."""
    if isinstance(node, dict):
        node = node["text"] if "text" in node else node.get("entities", [])
    if isinstance(node, list):
        return "\n".join(filter(None, map(dxf_whole_text, node)))
    return node if isinstance(node, str) else ""
