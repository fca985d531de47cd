"""One value of a file's meaning, and what sort of value it is."""

import re
from dataclasses import dataclass
from typing import Any

from reac.changes.edits import Edit
from reac.changes.sites import Site
from reac.formats.shape import Keys, Role

_NUMERAL = re.compile(r"-?[0-9]+([.,][0-9]+)?")
_HEX_DIGEST = re.compile(r"[0-9a-f]{16,}")


@dataclass(frozen=True, eq=False)
class Spot:
    """`before` is what the seed has there, and `edit` the one that wrote it, if one did.

    A value `is_worked_out` if it is a formula, or a number or a copied text that the work put into a cell.
    """

    path: Keys
    site: Site
    value: Any
    before: Any
    edit: Edit | None = None
    is_worked_out: bool = False

    @property
    def is_content(self) -> bool:
        return is_content(self.site)

    @property
    def is_formula(self) -> bool:
        """A place in that role may also hold a bare range."""
        return self.site.role is Role.FORMULA and str(self.value).startswith("=")

    @property
    def is_wording(self) -> bool:
        if not self.is_content or self.site.role is not Role.CONTENT or not isinstance(self.value, str):
            return False
        return bool(self.value.strip()) and not is_numeral(self.value)

    @property
    def is_line(self) -> bool:
        return is_line(self.path)

    @property
    def is_whole_edit(self) -> bool:
        """Whether one edit set just this value, in a place that stays where it is."""
        return self.edit is not None and self.edit.new_path == self.path and not self.edit.is_member


def is_content(site: Site) -> bool:
    """Whether somebody typed it, as against choosing a look or a setting."""
    return site.role in (Role.CONTENT, Role.FORMULA) and not site.is_look and not site.is_derived


def can_be_mutated(site: Site, value: Any) -> bool:
    """An id has no right value, and a fingerprint that a judge compares has no wrong one that could be made up."""
    if site.is_derived or site.role is Role.ID or value in ("", None) or isinstance(value, dict | list):
        return False
    if site.role is Role.DIGEST:
        return not site.place.judge and isinstance(value, str) and bool(_HEX_DIGEST.fullmatch(value))
    return True


def is_line(path: Keys) -> bool:
    """Whether it is a line of a text, which a description quotes rather than points to."""
    return path[-2:-1] == ("lines",)


def is_numeral(value: Any) -> bool:
    return type(value) in (int, float) or (isinstance(value, str) and _NUMERAL.fullmatch(value) is not None)
