"""How pictures are read, compared and edited."""

from typing import Any

from reac.formats.format import Format
from reac.formats.image import SIGNATURE
from reac.formats.image.reader.likeness import pictures_look_alike
from reac.formats.image.reader.view import image_look, image_meaning, image_values, image_view
from reac.formats.image.respellings import respellings, sabotage
from reac.formats.image.unread import unread
from reac.formats.shape import Place, Role, Shape


def _view_of(meaning: Any, like: Any) -> Any:
    return {**meaning, "sharpness": like["sharpness"]}


FORMAT = Format(
    name="image",
    signature=SIGNATURE,
    shape=Shape(
        (
            Place("/type", Role.SETTING, "type", choices=("png", "jpeg", "gif", "bmp")),
            Place("/width", Role.MEASURE, "width"),
            Place("/height", Role.MEASURE, "height"),
            Place("/frames", Role.MEASURE, "number of frames"),
            Place("/duration", Role.MEASURE, "duration", options={"relative_tolerance": 0.05}),
            Place("/look", Role.DIGEST, "picture", is_look=True, judge=pictures_look_alike),
            Place("/pixels", Role.DIGEST, "pixels"),
        ),
        top=("type", "width", "height", "grey", "transparent", "frames", "duration", "sharpness", "look", "pixels"),
        is_typed=True,
    ),
    read=image_view,
    meaning=image_meaning,
    view_of=_view_of,
    aspects={"look": image_look, "values": image_values},
    unread=unread,
    respellings=respellings,
    sabotage=sabotage,
)
