"""How Mozilla's preferences are read, compared and edited."""

from typing import Any

from reac.formats.format import Format
from reac.formats.prefs import SIGNATURE
from reac.formats.prefs.reader import prefs_view
from reac.formats.prefs.writer import respellings, sabotage, write
from reac.formats.shape import Place, Role, Shape
from reac.runtime.failure import Fail
from reac.runtime.values import equal


def _can_hold(data: bytes, meaning: Any, edited: Any) -> bool:
    """A preference is a string, a boolean or an integer of 32 bits."""
    try:
        return equal(prefs_view(write(edited)), edited)
    except Fail:
        return False


FORMAT = Format(
    name="prefs",
    signature=SIGNATURE,
    shape=Shape(
        (Place("/*", Role.MAPPING, "preference"), Place("/*/*", Role.CONTENT, "preference")),
        top=("prefs", "defaults"),
        is_typed=True,
    ),
    read=prefs_view,
    takes="bytes",
    is_text=True,
    can_hold=_can_hold,
    write=write,
    respellings=respellings,
    sabotage=sabotage,
)
