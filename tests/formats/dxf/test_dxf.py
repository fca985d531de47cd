import io
import math

import ezdxf
import pytest
from ezdxf.enums import TextEntityAlignment
from ezdxf.math import Matrix44
from ezdxf.upright import upright_all
from hypothesis import given, settings
from hypothesis import strategies as st

from reac.formats.dxf.format import FORMAT
from reac.runtime.failure import Fail

NUMBERS = st.integers(-8000, 8000).map(lambda number: number / 8)
POINTS = st.lists(NUMBERS, min_size=2, max_size=2)


def saved(draw, version="R2010", binary=False):
    drawing = ezdxf.new(version, units=4 if version != "R12" else 0)
    draw(drawing.modelspace())
    stream = io.BytesIO() if binary else io.StringIO()
    drawing.write(stream, fmt="bin" if binary else "asc")
    return stream.getvalue() if binary else drawing.encode(stream.getvalue())


def entities(draw, **options):
    return FORMAT.read(saved(draw, **options))["entities"]


def typed(*tags):
    lines = ["0", "SECTION", "2", "ENTITIES", *tags, "0", "ENDSEC", "0", "EOF"]
    return "\n".join(map(str, lines)).encode()


def bracket(space):
    drawing = space.doc
    drawing.layers.add("Holes", color=1).lock()
    bolt = drawing.blocks.new("Bolt", base_point=(1, 1))
    bolt.add_circle((0, 0), 2)
    space.add_blockref("BOLT", (5, 6), {"rotation": 90}).add_attrib("SIZE", "M6")
    space.add_circle((1, 2), 3, {"layer": "HOLES", "color": 5})
    space.add_text("Ø6 %%p0.1 Ж", height=2).set_placement((3, 4), align=TextEntityAlignment.MIDDLE_CENTER)
    space.add_polyline2d([(0, 0, 0), (4, 0, 1), (4, 3, 0)], format="xyb", close=True)
    space.add_linear_dim((0, 9), (0, 0), (4, 0)).render()


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("version", ["R12", "R2000", "R2007", "R2018"])
def test_a_drawing_is_the_same_in_every_version(version, binary):
    plain = {"layer": "0"}
    text = {"text": "Ø6 ±0.1 Ж", "position": [3, 4], "height": 2, "align": "middle center"}
    assert FORMAT.read(saved(bracket, version, binary)) == {
        "entities": [
            {
                "type": "insert",
                **plain,
                "block": "Bolt",
                "position": [5, 6],
                "rotation": 90,
                "attributes": {"SIZE": "M6"},
            },
            {"type": "circle", "layer": "Holes", "center": [1, 2], "radius": 3, "color": "blue"},
            {"type": "text", **plain, **text},
            {"type": "polyline", **plain, "points": [[0, 0], [4, 0], [4, 3]], "closed": True, "bulges": [0, 1, 0]},
            {"type": "dimension", **plain, "kind": "linear", "points": [[0, 0], [4, 0]], "position": [0, 9]},
        ],
        "layers": {"0": {}, "Holes": {"color": "red", "locked": True}},
        "blocks": {"Bolt": {"base": [1, 1], "entities": [{"type": "circle", **plain, "center": [0, 0], "radius": 2}]}},
    }


@settings(max_examples=20)
@given(POINTS, POINTS, st.integers(1, 99), st.integers(-360, 360))
def test_shapes_have_the_numbers_that_ezdxf_was_given(start, end, radius, angle):
    def draw(space):
        space.add_line(start, end)
        space.add_line(end, start)
        space.add_arc(start, radius, angle, angle + 30)

    line, line_back, arc = entities(draw)
    assert line == line_back == {"type": "line", "layer": "0", "start": min(start, end), "end": max(start, end)}
    assert list(arc.values())[2:] == [start, radius, angle % 360, (angle + 30) % 360]


@settings(max_examples=20)
@given(st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), min_size=3, max_size=6, unique_by=lambda vertex: vertex[:2]))
def test_an_outline_is_the_same_from_any_vertex_in_either_direction(vertices):
    backwards = [(x, y, -vertices[index - 1][2]) for index, (x, y, _) in enumerate(vertices)][::-1]

    def draw(space):
        space.add_lwpolyline(vertices, "xyb", close=True)
        space.add_lwpolyline(vertices[1:] + vertices[:1], "xyb", close=True)
        space.add_lwpolyline([*vertices, vertices[0]], "xyb")
        space.add_polyline2d(backwards, "xyb", close=True)
        space.add_lwpolyline(vertices, "xyb")

    *closed, left_open = entities(draw)
    assert closed == [closed[0]] * 4
    assert left_open != closed[0]


def test_a_mirrored_shape_is_the_same_with_its_plane_turned_over_or_not():
    def mirrored(space):
        space.add_arc((3, 1), 2, 10, 80)
        space.add_lwpolyline([(1, 1, 0.5), (4, 2, 0)], "xyb")
        space.add_ellipse((3, 1), (2, 1), 0.5, 0.2, math.pi / 2)
        for entity in space:
            entity.transform(Matrix44.scale(-1, 1, 1))
            assert entity.dxf.extrusion.z == -1

    def upright(space):
        mirrored(space)
        upright_all(space)

    assert entities(mirrored) == entities(upright)


def test_a_text_shows_without_its_markup():
    (text,) = entities(lambda space: space.add_mtext("{\\fArial|b1;Top}\\P\\S1/2;\\~\\{x\\}" + "y" * 300))
    assert text["text"] == "Top\n1/2 {x}" + "y" * 300


def test_formatting_within_a_text_is_named_as_unread():
    assert list(FORMAT.unread(saved(lambda space: space.add_mtext("{\\C1;Top}")))) == [
        "the formatting within its texts"
    ]
    assert not FORMAT.unread(saved(bracket))


def test_a_hatch_has_one_boundary_whether_it_is_edges_or_a_polyline():
    corners = [(0, 0), (4, 0), (4, 3)]

    def draw(space):
        space.add_hatch().paths.add_polyline_path(corners)
        path = space.add_hatch().paths.add_edge_path()
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            path.add_line(start, end)

    first, second = entities(draw)
    assert first == second
    assert first["boundaries"] == [{"points": [[0, 0], [4, 0], [4, 3]]}]


def test_an_entity_that_is_not_interpreted_is_told_by_its_tags_and_not_its_handle():
    def view(handle, x):
        return FORMAT.read(typed(0, "WIPEOUT", 5, handle, 10, x))

    assert view("A", 1) == view("B", "1.0") != view("A", 2)


def test_text_on_a_layer_that_is_off_is_not_visible_text():
    def draw(space):
        space.doc.layers.add("Notes").off()
        space.add_text("hidden", dxfattribs={"layer": "Notes"})
        space.add_text("shown")

    assert FORMAT.text(FORMAT.aspects["text"](FORMAT.read(saved(draw)))) == "shown"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is not a DXF drawing"),
        (b"<svg>\n</svg>\n", "is not a DXF drawing"),
        (b"AC1027\0\0\0", "is a DWG drawing"),
        (typed(0, "LINE")[:-6], "cut short"),
        (typed(0, "LINE", 10, "ten"), "lines 7 and 8"),
        (typed(0, "LINE", 10, "nan"), "out of range"),
    ],
)
def test_a_damaged_drawing_is_refused_with_the_cause(data, cause):
    with pytest.raises(Fail, match=cause):
        FORMAT.read(data)
