"""The files that a task is about, each in the versions that a home may hold."""

import gzip
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from reac.formats.documents import read_document
from reac.runtime.failure import Fail
from reac.task.model import Source
from tests.differential import databases, office, writers
from tests.differential.dice import Dice

Files = dict[str, bytes]

OFFICE_FORMATS = ("sheets", "document", "slides")


@dataclass(frozen=True)
class Format:
    """`share` is how often it is drawn: less where both evaluators use one reader, and that is slow."""

    share: float
    suffixes: tuple[str, ...]
    write: Callable[[Dice, Any], Any]
    new: Callable[[Dice], Any] | None = None


FORMATS = {
    "text": Format(5, (".txt", ".md", ""), writers.write_text, writers.new_text),
    "json": Format(6, (".json", ".json", ""), writers.write_json, writers.new_json),
    "jsonc": Format(1, (".jsonc", ".json"), writers.write_jsonc, writers.new_json),
    "jsonl": Format(1.5, (".jsonl", ".log"), writers.write_jsonl, lambda dice: dice.records(1)),
    "toml": Format(1, (".toml",), writers.write_toml, writers.new_json),
    "keyfile": Format(1.5, (".ini", ".conf"), writers.write_keyfile, writers.new_keyfile),
    "xml": Format(4, (".xml", ".SVG", ""), writers.write_xml, writers.new_xml),
    "csv": Format(3, (".csv",), writers.write_csv, writers.new_csv),
    "sqlite": Format(5, (".db", ""), databases.write_database, databases.new_database),
    "zip": Format(2, (".zip",), writers.write_zip, writers.new_zip),
    "sheets": Format(3, (".xlsx", ".xlsx", ".xlsx", ".xlsx", ".ods", ".gnumeric"), office.write_office),
    "document": Format(1, (".docx", ".odt", ".abw"), office.write_office),
    "slides": Format(0.8, (".pptx", ".odp", ".odp"), office.write_office),
}
FOLDERS = ("Documents", "Documents/old", ".config/app")


def file_name(dice: Dice) -> str:
    return "n" + re.sub("[\0/\\\\\ud83e*]", "-", dice.awkward()) if dice.chance(0.3) else dice.pick("a", "b", "todo")


class Subject:
    """`seed`, `end` and `later` are contents, each an edit of the one before."""

    def __init__(self, dice: Dice, number: int, only_format: str | None = None) -> None:
        self.format = only_format or dice.choices(list(FORMATS), [format.share for format in FORMATS.values()])[0]
        format = FORMATS[self.format]
        suffix = dice.choice(format.suffixes)
        self.is_packed = self.format not in (*OFFICE_FORMATS, "sqlite", "zip") and dice.chance(0.08)
        name = f"{file_name(dice)}{number}{suffix}{'.gz' if self.is_packed else ''}"
        self.path = f"{dice.choice(FOLDERS)}/{name}"
        edit = Dice.edited if format.new else office.edit_office
        seed = format.new(dice) if format.new else dice.choice(office.samples(suffix[1:]))
        end = edit(dice, seed)
        self.contents = {"seed": seed, "end": end, "later": edit(dice, end)}
        self.saved = {version: self.written(dice, version) for version in self.contents}
        self.view = cache(self._view)

    def written(self, dice: Dice, version: str) -> Files:
        data = FORMATS[self.format].write(dice, self.contents[version])
        if isinstance(data, dict):
            return {self.path + suffix: content for suffix, content in data.items()}
        return {self.path: gzip.compress(data, 1, mtime=0) if self.is_packed else data}

    def _view(self, version: str) -> Any:
        """What checks are aimed at; None if an edit has left the file without a view."""
        files = self.saved[version]
        logs = {path.removeprefix(self.path): data for path, data in files.items() if path != self.path}
        try:
            return read_document(files[self.path], Source(self.path, self.format, self.is_packed), logs).view
        except Fail:
            return None

    @property
    def end_view(self) -> Any:
        return self.view("end")
