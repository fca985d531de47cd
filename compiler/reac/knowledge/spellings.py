"""The ways in which an application's file may say one thing, from `spellings.toml`, which says what a rule holds."""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from reac.knowledge.applications import fits


@dataclass(frozen=True, eq=False)
class ValueRule:
    files: Sequence[str]
    places: Sequence[str]
    example: Sequence[Any]
    unless: Sequence[str] = ()
    alike: Sequence[str] = ()
    ending: str = ""

    def applies_to(self, path: str, keys: Sequence[str | int]) -> bool:
        place = "".join(f"/{key}" for key in keys).lower()
        is_named = any(fnmatchcase(place, pattern) for pattern in self.places)
        is_excepted = any(fnmatchcase(place, pattern) for pattern in self.unless)
        return is_named and not is_excepted and any(fits(path, glob) for glob in self.files)

    def spellings(self, value: Any) -> list[Any]:
        if self.ending and isinstance(value, str) and (bare := value.removesuffix(self.ending)):
            return [bare, bare + self.ending]
        return next((group for group in map(json.loads, self.alike) if value in group), [])


@dataclass(frozen=True, eq=False)
class EchoRule:
    files: Sequence[str]
    group: str
    echo: str
    separator: str
    asked_by: Sequence[str]
    example: str


@dataclass(frozen=True, eq=False)
class FileNameRule:
    files: Sequence[str]
    kept_from: str
    example: str
    unless_lines: Sequence[str] = ()


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("spellings.toml").read_text(encoding="utf-8"))


@cache
def value_rules() -> tuple[ValueRule, ...]:
    return tuple(ValueRule(**rule) for rule in _data()["value"])


@cache
def echo_rules() -> tuple[EchoRule, ...]:
    return tuple(EchoRule(**rule) for rule in _data()["echo"])


@cache
def file_name_rules() -> tuple[FileNameRule, ...]:
    return tuple(FileNameRule(**rule) for rule in _data()["file_name"])


def spellings_of(path: str, keys: Sequence[str | int], value: Any) -> list[Any]:
    """The value, and then the others that mean the same at this place of this file."""
    others = [way for rule in value_rules() if rule.applies_to(path, keys) for way in rule.spellings(value)]
    return [value, *(way for way in others if way != value)]


def echo_rule(path: str) -> EchoRule | None:
    return next((rule for rule in echo_rules() if any(fits(path, glob) for glob in rule.files)), None)


def file_name_rule(path: str) -> FileNameRule | None:
    return next((rule for rule in file_name_rules() if any(fits(path, glob) for glob in rule.files)), None)
