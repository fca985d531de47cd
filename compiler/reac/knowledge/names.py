"""What applications in general call their own bookkeeping, from `names.toml`, which says what a rule holds."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from reac.knowledge.values import VALUE_CLASSES
from reac.knowledge.words import words

# A shorter word must stand alone in a name. A longer one may be run together with others, as in `msgwindow`.
_SHORTEST_PART = 5


@dataclass(frozen=True, eq=False)
class NameRule:
    reason: str
    values: Sequence[str]
    example: Sequence[Any]
    counterexample: Sequence[Any] = ()
    name: Sequence[Sequence[str]] = ()
    near: Sequence[str] = ()
    unless: Sequence[str] = ()
    unless_near: Sequence[str] = ()
    where: Sequence[str] = ("settings",)
    is_certain: bool = False
    is_option_safe: bool = False
    likely: Sequence[str] = ()

    def fits_names(self, parent: str, name: str) -> bool:
        if not all(_has_any(name, group) for group in self.name) or _has_any(name, self.unless):
            return False
        if not self.is_option_safe and _is_option(name):
            return False
        both = f"{parent} {name}"
        return (not self.near or _has_any(both, self.near)) and not _has_any(both, self.unless_near)


def _has_any(name: str, wanted: Sequence[str]) -> bool:
    own = _words(name)
    joined = "".join(own)
    return any(word in own or (len(word) >= _SHORTEST_PART and word in joined) for word in wanted)


def _is_option(name: str) -> bool:
    own = _words(name)
    joined = "".join(own)
    return any(word in own or (len(word) >= _SHORTEST_PART and joined.startswith(word)) for word in _data()["options"])


@lru_cache(4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(words(name[-200:]))


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


@cache
def name_rules() -> tuple[NameRule, ...]:
    return tuple(NameRule(**rule) for rule in _data()["rule"])


def filled_in_fields(noun: str) -> list[str]:
    """What a program may add by itself to a new record of this kind."""
    return list(_data()["filled_in"].get(noun, ()))


def stamped_fields(noun: str) -> list[str]:
    return list(_data()["stamped"].get(noun, ()))


def is_caption_field(name: str) -> bool:
    return " ".join(_words(name)) in _data()["captions"]


def is_position(column: str) -> bool:
    return " ".join(_words(column)) in _data()["positions"]


def run_tag(tag: str) -> str | None:
    """The tag of the runs into which an editor may split the text of such an element."""
    runs: dict[str, str] = _data()["runs"]
    return runs.get(tag)


@lru_cache(16384)
def _named_rules(parent: str, name: str, where: str) -> tuple[NameRule, ...]:
    return tuple(rule for rule in name_rules() if where in rule.where and rule.fits_names(parent, name))


def bookkeeping(names: Sequence[str], value: Any, where: str) -> NameRule | None:
    """The first rule for a value under these names, the innermost last. `where` is settings, data or new."""
    parent, name = ("", "", *names)[-2:]
    rules = _named_rules(parent, name, where)
    return next((rule for rule in rules if any(VALUE_CLASSES[each](value) for each in rule.values)), None)
