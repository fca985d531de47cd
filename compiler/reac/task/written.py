"""A check as task.json has it, and the parts that many kinds share."""

from dataclasses import dataclass
from typing import Any

from reac.formats.registry import FORMATS
from reac.task import model
from reac.task.matchers import Matcher, equal_to, read_matcher, read_pointer
from reac.task.origin import Location
from reac.task.paths import read_path
from reac.task.pointers import Pointer
from reac.task.problems import Problems, quote, suggestion


@dataclass(frozen=True)
class Written:
    """A check as task.json has it."""

    raw: dict[str, Any]
    at: Location
    id: str
    problems: Problems

    def error(self, key: str, message: str, fix: str) -> None:
        self.problems.error((*self.at, key), message, fix)

    def common(self) -> dict[str, Any]:
        """The fields of a `model.Check`."""
        raw = self.raw
        return {
            "id": self.id,
            "kind": raw["kind"],
            "at": self.at,
            "weight": raw.get("weight", 1),
            "guard": raw.get("guard", _is_unchanged(raw)),
            "allow_volatile": raw.get("allow_volatile", False),
        }

    def on_file(self) -> dict[str, Any]:
        """The fields of a `model.FileCheck`."""
        path = read_path(self.raw["file"], (*self.at, "file"), self.problems) if "file" in self.raw else ""
        format = self.raw.get("format")
        if format is not None and format not in FORMATS:
            self.error("format", f"unknown format {quote(format)}", suggestion(format, FORMATS))
        return {**self.common(), "source": model.Source(path, format, aspect=self.raw.get("aspect"))}

    def pointer(self, *, may_be_empty: bool = False) -> Pointer:
        if not self.raw["pointer"] and not may_be_empty:
            self.error("pointer", "the empty pointer names the whole file", "name a value in it, or use same_as")
        return read_pointer(self.raw["pointer"], (*self.at, "pointer"), self.problems)

    def optional_pointer(self) -> Pointer | None:
        return self.pointer(may_be_empty=True) if "pointer" in self.raw else None

    def matcher(self, *, has_view: bool = True, has_place: bool = True) -> Matcher:
        """`match`, or else `value` with its `tolerance`."""
        raw = self.raw
        if "match" not in raw:
            if "tolerance" in raw and type(raw["value"]) not in (int, float):
                self.error("value", f"`tolerance` needs a number, not {quote(raw['value'])}", "remove one of the two")
            return equal_to(raw["value"], raw.get("tolerance"))
        matcher = read_matcher(raw["match"], (*self.at, "match"), self.problems)
        if not has_view and matcher.reads_view:
            self.error("match", f"`value_at` has no view to point into in {raw['kind']}", "give the value itself")
        if not has_place:
            self.refuse_relative("match", matcher)
        return matcher

    def refuse_relative(self, key: str, matcher: Matcher) -> None:
        if matcher.is_relative:
            message = f"{self.raw['kind']} names no one place to look up in the seed or the reference"
            self.error(key, message, "give the value itself, or use values_match")

    def many(self) -> dict[str, Any]:
        """The fields of a `model.Many`."""
        if self.raw.get("partial") and self.at.count("checks") > 1:
            self.error("partial", "`partial` has no effect inside a group", "take the check out of the group")
        if "reference" in self.raw:
            read_path(self.raw["reference"], (*self.at, "reference"), self.problems, "the task's folder")
        return {**self.on_file(), "partial": self.raw.get("partial", False)}


def _is_unchanged(raw: dict[str, Any]) -> bool:
    """`unchanged`, or a group of nothing else."""
    return all(map(_is_unchanged, raw["checks"])) if "checks" in raw else bool(raw["kind"] == "unchanged")
