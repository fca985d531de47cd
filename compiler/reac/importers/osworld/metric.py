"""One call of an OSWorld function, and the checks that it becomes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reac.formats.detection import readable_formats
from reac.importers.folders import Unfit
from reac.importers.osworld.example import Json, untranslatable
from reac.task.problems import quote

_BOUNDS = {"eq": "equals", "le": "at_most", "lt": "below", "ge": "at_least", "gt": "above"}
_REGEX_SYNTAX = set(r"\.^$*+?{}[]|()")


@dataclass
class Metric:
    """One function, applied to one file. Its translation fills in the last three fields.

    `end` is the file in the end state. It starts as the gold file, and is replaced where that is not the finished work.
    `checks` say that the work was done. `free` holds the exceptions of the guard on the rest of the file, and is None
    if the file has no guard.
    """

    file: str
    seed: bytes | None
    gold: bytes | None
    rules: Json
    options: Json
    end: bytes | None = None
    checks: list[Json] = field(default_factory=list)
    free: list[Any] | None = field(default_factory=list)

    @cached_property
    def seed_view(self) -> Any:
        return {} if self.seed is None else self._view(self.seed)

    @cached_property
    def gold_view(self) -> Any:
        if self.gold is None:
            raise untranslatable("a comparison with no gold file")
        return self._view(self.gold)

    def _view(self, data: bytes) -> Any:
        for document in readable_formats(data, self.file).values():
            return document.view
        raise Unfit(f"the cache's {quote(self.file)} cannot be read", "download it again", "evaluator")

    def check(self, id: str, kind: str, **fields: Any) -> None:
        """Empty fields are left out, but for a `value`, which may be null."""
        stated = {key: value for key, value in fields.items() if value not in (None, [], {}) or key == "value"}
        self.checks.append({"id": id, "kind": kind, "file": self.file, **stated})

    def same(self, id: str, only: Iterable[str] = (), *, but: Iterable[Any] = (), **fields: Any) -> None:
        """These places are as in the gold file."""
        if self.gold is None:
            raise untranslatable("a comparison with no gold file")
        self.check(id, "same_as", only=list(only), **{"except": list(but)}, **fields)

    def held(self, places: Iterable[str]) -> list[str]:
        """The places whose last key the gold file or the seed has. Validation refuses a pointer that names nothing."""
        keys = {*_keys(self.gold_view), *_keys(self.seed_view)}
        return [place for place in places if place.rpartition("/")[2] in keys]

    def allow(self, *exceptions: Any) -> None:
        """Add to the guard's `except`."""
        if self.free is not None:
            self.free += [exception for exception in exceptions if exception not in self.free]


Translation = Callable[[Metric], None]


def _keys(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from node
        node = list(node.values())
    if isinstance(node, list):
        for member in node:
            yield from _keys(member)


def looked_up(table: dict[str, Any], name: str, what: str) -> Any:
    if name not in table:
        raise untranslatable(f"the {what} {quote(name)}")
    return table[name]


def text_options(options: Json, *, ignore_blanks: bool = False) -> Json:
    chosen = {
        "normalize_whitespace": options.get("ignore_blanks", ignore_blanks),
        "ignore_case": options.get("ignore_case"),
    }
    return {option: True for option, is_on in chosen.items() if is_on}


def compared(pointer: str, match: Json) -> list[Json]:
    return [{"pointer": pointer, "match": match}] if match else []


def matcher(rule: Json) -> Json:
    """From OSWorld's `method` and `ref`."""
    method, wanted = rule["method"], rule["ref"]
    if method in _BOUNDS:
        return {_BOUNDS[method]: wanted}
    if method == "ne":
        return {"not": {"equals": wanted}}
    if method.startswith("approx:"):
        return {"equals": wanted, "tolerance": float(method.partition(":")[2])}
    if method.startswith("range."):
        low, high = method.removeprefix("range.")
        return {_BOUNDS[f"g{low}"]: wanted[0], _BOUNDS[f"l{high}"]: wanted[1]}
    if method in ("str_list_eq", "str_set_eq"):
        return {"equals": wanted, "as_set": True}
    name, *flags = method.split(".")
    if name == "re" and not set(wanted) & _REGEX_SYNTAX:
        ignores_case = "I" in flags or "IGNORECASE" in flags
        return {"contains": wanted, "ignore_case": True} if ignores_case else {"contains": wanted}
    raise untranslatable(f"the method {quote(method)}")
