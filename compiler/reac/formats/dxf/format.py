"""How DXF drawings are read, compared and edited."""

from reac.formats.dxf import SIGNATURE
from reac.formats.dxf.reader.drawing import DXF_COLORS, dxf_view, dxf_visible_text, dxf_whole_text
from reac.formats.dxf.respellings import respellings, sabotage
from reac.formats.dxf.unread import dxf_unread
from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape

# Two numbers that differ by float noise may round to neighbours.
_NOISE = {"tolerance": 2e-6}
_POINTS = ("start", "end", "center", "position", "major_axis", "direction", "scale", "normal", "grid", "base")
_PATHS = ("points", "fit_points")
_NUMBERS = ("radius", "ratio", "start_angle", "end_angle", "height", "rotation", "thickness")
_COLORS = tuple(DXF_COLORS.values())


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
    unread=dxf_unread,
    respellings=respellings,
    sabotage=sabotage,
)
