"""How DXF drawings are read, compared and edited."""

import hashlib
import re

from reac.formats.dxf import SIGNATURE
from reac.formats.dxf.reader.drawing import DXF_COLORS, dxf_digest, dxf_view, dxf_visible_text, dxf_whole_text
from reac.formats.dxf.reader.records import dxf_sections
from reac.formats.dxf.respellings import respellings, sabotage
from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape

# Two numbers that differ by float noise may round to neighbours.
_NOISE = {"tolerance": 2e-6}
_POINTS = ("start", "end", "center", "position", "major_axis", "direction", "scale", "normal", "grid", "base")
_PATHS = ("points", "fit_points")
_NUMBERS = ("radius", "ratio", "start_angle", "end_angle", "height", "rotation", "thickness")
_COLORS = tuple(DXF_COLORS.values())
_TEXT_FORMATTING = r"\\[CcFfHQTW][^;]{0,200};|\\[LOK]"


def _entity_places(entities: str) -> tuple[Place, ...]:
    entity = f"{entities}/*"
    return (
        Place(entities, Role.RECORDS, "entity", options=_NOISE),
        Place(f"{entity}/text", Role.CONTENT, "text"),
        Place(f"{entity}/attributes", Role.MAPPING, "attribute"),
        Place(f"{entity}/attributes/*", Role.CONTENT, "attribute"),
        Place(f"{entity}/digest", Role.DIGEST, "entity"),
        Place(f"{entity}/color", Role.SETTING, "colour", choices=_COLORS, is_look=True),
        Place(f"{entity}/linetype", Role.SETTING, "line type", is_look=True),
        Place(f"{entity}/lineweight", Role.MEASURE, "line weight", is_look=True),
        *(Place(f"{entity}/{name}", Role.MEASURE, name.replace("_", " ")) for name in _NUMBERS),
        *(Place(f"{entity}/{name}/*", Role.MEASURE, "coordinate") for name in _POINTS),
        *(Place(f"{entity}/{name}", Role.SEQUENCE, "point") for name in _PATHS),
        *(Place(f"{entity}/{name}/*/*", Role.MEASURE, "coordinate") for name in _PATHS),
    )


def _unread(data: bytes) -> dict[str, str]:
    sections = dxf_sections(data)
    records = [*sections.get("ENTITIES", []), *sections.get("BLOCKS", [])]
    # The first viewport of a layout is the sheet itself, which programs add and drop.
    viewports = [dxf_digest([record]) for record in records if record.kind == "VIEWPORT" and record.get(69) > 1]
    texts = ("".join([*record.every(3), record.get(1, "")]) for record in records if record.kind == "MTEXT")
    markup = [code for text in texts for code in re.findall(_TEXT_FORMATTING, text)]
    parts = {"the viewports of its layouts": viewports, "the formatting within its texts": markup}
    return {name: hashlib.sha256(repr(sorted(part)).encode()).hexdigest() for name, part in parts.items() if part}


FORMAT = Format(
    name="dxf",
    signature=SIGNATURE,
    shape=Shape(
        (
            *_entity_places("/entities"),
            *_entity_places("/blocks/*/entities"),
            Place("/blocks", Role.MAPPING, "block"),
            Place("/layers", Role.MAPPING, "layer"),
            Place("/layers/*", Role.MAPPING, "property"),
            Place("/layers/*/color", Role.SETTING, "colour", choices=_COLORS, is_look=True),
            Place("/layers/*/lineweight", Role.MEASURE, "line weight", is_look=True),
        ),
        top=("entities", "layers", "blocks", "units"),
        is_typed=True,
    ),
    read=dxf_view,
    takes="bytes",
    is_text=True,
    aspects={"text": dxf_visible_text},
    text=dxf_whole_text,
    unread=_unread,
    respellings=respellings,
    sabotage=sabotage,
)
