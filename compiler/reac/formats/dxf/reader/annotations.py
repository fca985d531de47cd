"""Texts, dimensions, hatches and inserted blocks."""

from __future__ import annotations

import math
import re
from typing import Any

from reac.formats.dxf.reader.geometry import dxf_angle, dxf_normal, dxf_path, dxf_point
from reac.formats.dxf.reader.records import DxfRecord, dxf_rounded

DXF_SYMBOLS = {"c": "\u2300", "d": "\u00b0", "p": "\u00b1", "%": "%", "u": "", "o": "", "k": ""}
DXF_MTEXT_MARKUP = r"\\S([^;]{0,200});|\\[ACcFfHQTWp][^;]{0,200};|\\([\s\S])|[{}]"
DXF_MTEXT_ESCAPES = {"P": "\n", "N": "\n", "~": " ", **dict.fromkeys("LlOoKk", "")}
DXF_ACROSS = ("left", "center", "right", "aligned", "middle", "fit")
DXF_DOWN = ("baseline", "bottom", "middle", "top")
# Each kind of dimension, and the group codes of the points that it measures.
DXF_DIMENSIONS = (
    ("linear", (13, 14)),
    ("aligned", (13, 14)),
    ("angular", (13, 14, 15, 10)),
    ("diameter", (10, 15)),
    ("radius", (10, 15)),
    ("angular", (15, 13, 14)),
    ("ordinate", (10, 13)),
)


def dxf_symbols(text: str) -> str:
    return re.sub(r"(?ai)%%([cdp%uok])", lambda match: DXF_SYMBOLS[match[1].lower()], text)


def dxf_unless(number: float, default: float) -> float | None:
    number = dxf_rounded(number)
    return None if number == default else number


def dxf_style(record: DxfRecord) -> str | None:
    style: str = record.get(7, "").lower()
    return None if style in ("", "standard") else style


def dxf_text(record: DxfRecord) -> dict[str, Any]:
    across = record.get(72) % len(DXF_ACROSS)
    down = record.get(73 if record.kind == "TEXT" else 74) % len(DXF_DOWN)
    is_anchored = (across or down) and record.every(11)
    is_stretched = DXF_ACROSS[across] in ("aligned", "fit")
    return {
        "text": dxf_symbols(record.get(1, "")),
        "tag": None if record.kind == "TEXT" else record.get(2, ""),
        "position": dxf_point(record.point(11 if is_anchored and not is_stretched else 10)),
        "end": dxf_point(record.point(11)) if is_stretched else None,
        "height": dxf_rounded(record.get(40)),
        "rotation": dxf_angle(record.get(50)) or None,
        "align": f"{DXF_DOWN[down]} {DXF_ACROSS[across]}" if across or down else None,
        "width_factor": dxf_unless(record.get(41, 1), 1),
        "slant": dxf_angle(record.get(51)) or None,
        "flipped": record.get(71) & 6 or None,
        "style": dxf_style(record),
        "normal": dxf_normal(record) or None,
    }


def dxf_unmarked(match: re.Match[str]) -> str:
    stacked, letter = match.groups()
    if stacked:
        return re.sub(r"[#^] ?", "/", stacked)
    return DXF_MTEXT_ESCAPES.get(letter, letter) if letter else ""


def dxf_mtext(record: DxfRecord) -> dict[str, Any]:
    marked = "".join([*record.every(3), record.get(1, "")])
    row, column = divmod((record.get(71, 1) - 1) % 9, 3)
    rotation = math.degrees(math.atan2(record.get(21), record.get(11))) if record.every(11) else record.get(50)
    return {
        "type": "text",
        "text": dxf_symbols(re.sub(DXF_MTEXT_MARKUP, dxf_unmarked, marked)),
        "position": dxf_point(record.point(10)),
        "height": dxf_rounded(record.get(40)),
        "rotation": dxf_angle(round(rotation, 3)) or None,
        "align": f"{DXF_DOWN[3 - row]} {DXF_ACROSS[column]}",
        "style": dxf_style(record),
        "normal": dxf_normal(record) or None,
    }


def dxf_insert(record: DxfRecord) -> dict[str, Any]:
    scale = [dxf_rounded(record.get(code, 1)) for code in (41, 42, 43)]
    counts = [max(record.get(code), 1) for code in (70, 71)]
    attributes: dict[str, str] = {}
    for child in record.children:
        tag, text = child.get(2, ""), dxf_symbols(child.get(1, ""))
        attributes[tag] = f"{attributes[tag]}\n{text}" if tag in attributes else text
    return {
        "block": record.get(2, ""),
        "position": dxf_point(record.point(10)),
        "scale": None if scale == [1, 1, 1] else scale,
        "rotation": dxf_angle(record.get(50)) or None,
        "grid": None if counts == [1, 1] else [*counts, dxf_rounded(record.get(44)), dxf_rounded(record.get(45))],
        "attributes": attributes or None,
        "normal": dxf_normal(record) or None,
    }


def dxf_dimension(record: DxfRecord) -> dict[str, Any]:
    """What is measured. Its lines and arrows are a block that each program draws again."""
    kind, codes = DXF_DIMENSIONS[(record.get(70) & 7) % len(DXF_DIMENSIONS)]
    points = [dxf_point(record.point(code)) for code in codes]
    is_length = kind in ("linear", "aligned")
    rotation = dxf_rounded(dxf_angle(record.get(50)) % 180) if kind == "linear" else 0
    text = record.get(1, "")
    return {
        "kind": kind,
        "points": sorted(points) if is_length else points,
        "position": dxf_point(record.point(10)) if is_length else None,
        "rotation": rotation or None,
        "text": None if text in ("", "<>") else dxf_symbols(text),
    }


def dxf_hatch(record: DxfRecord) -> dict[str, Any]:
    is_solid = record.get(70) == 1
    outline = DxfRecord(record.kind)
    # The pattern and the seed points follow the boundaries, and use their group codes again.
    end = next((index for index, (code, _) in enumerate(record.tags) if code in (75, 98)), None)
    outline.tags = record.tags[:end]
    return {
        "pattern": "solid" if is_solid else record.get(2, "").lower(),
        "scale": None if is_solid else dxf_unless(record.get(41, 1), 1),
        "rotation": None if is_solid else dxf_angle(record.get(52)) or None,
        "boundaries": [dxf_boundary(boundary) for boundary in outline.split(92)],
    }


def dxf_edge_numbers(edge: DxfRecord) -> list[float]:
    return [dxf_rounded(value) for code, value in edge.tags if 10 <= code < 80]


def dxf_boundary(boundary: DxfRecord) -> dict[str, Any]:
    edges = boundary.split(72)
    is_polyline = boundary.get(92) & 2
    has_curves = any(edge.get(72) != 1 for edge in edges)
    if has_curves and not is_polyline:
        return {"edges": [dxf_edge_numbers(edge) for edge in edges]}
    vertices = boundary.split(10)
    points = [dxf_point(vertex.point(10)) for vertex in vertices]
    path = dxf_path(points, [[dxf_rounded(vertex.get(42)), 0, 0] for vertex in vertices], True)
    return {key: path[key] for key in ("points", "bulges") if path[key]}
