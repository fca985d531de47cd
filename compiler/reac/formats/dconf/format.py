"""How dconf databases are read, compared and edited."""

from typing import Any

from reac.formats.dconf import SIGNATURE
from reac.formats.dconf.reader.database import dconf_view
from reac.formats.dconf.writer import respellings, sabotage, write
from reac.formats.format import Format
from reac.formats.shape import Place, Role, Shape
from reac.runtime.failure import Fail
from reac.runtime.values import equal


def _can_hold(data: bytes, meaning: Any, edited: Any) -> bool:
    """A value must be of its type, and a group exists only through its keys."""
    try:
        return equal(dconf_view(write(edited)), edited)
    except (ValueError, Fail):
        return False


FORMAT = Format(
    name="dconf",
    signature=SIGNATURE,
    shape=Shape(
        (
            Place("/groups", Role.MAPPING, "group"),
            Place("/groups/*", Role.MAPPING, "setting"),
            Place("/groups/*/*/type", Role.SETTING, "type", choices=("b", "i", "u", "x", "d", "s", "as")),
            Place("/groups/*/*/value/**", Role.DATA),
            Place("/locks", Role.RECORDS, "lock"),
            Place("/locks/*", Role.CONTENT, "lock"),
        ),
        top=("groups", "locks"),
        is_typed=True,
    ),
    read=dconf_view,
    takes="bytes",
    can_hold=_can_hold,
    write=write,
    respellings=respellings,
    sabotage=sabotage,
)
