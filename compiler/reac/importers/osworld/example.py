"""An example's files: its seed, and the gold files in OSWorld's cache."""

import posixpath
import re
import shlex
import uuid
from pathlib import Path
from typing import Any

from reac.importers.folders import Unfit
from reac.importers.json_input import TEXT, list_of, record
from reac.task.problems import quote

Json = dict[str, Any]

HOME = "/home/user/"
_STEPS = list_of(record({"type": TEXT}, parameters={"type": "object"}))
_EVALUATOR = record({"func": {"type": ["string", "array"]}}, conj={"enum": ["and", "or"]}, postconfig=_STEPS)
_ID = {"type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
SHAPE = record({"id": _ID, "instruction": TEXT, "evaluator": _EVALUATOR}, config=_STEPS)

# Commands that leave the graded files as they are: they point, save, close a program, make a folder or print a sheet.
_HARMLESS = re.compile(
    r"python3? -c .import (time; import )?pyautogui;"
    r"(\s*(import time|(pyautogui|time)\.(?!(type)?write)\w+\([^;]*\));?)*\s*."
    r"|(pkill|killall|mkdir) [^;&|<>`]*|libreoffice --convert-to .csv:.*"
)


def untranslatable(what: str, field: str = "evaluator") -> Unfit:
    return Unfit(f"{what} cannot be translated", "write this task by hand, or draft it from its states", field)


def shell_steps(steps: list[Json]) -> list[str]:
    """The commands that may change files."""
    commands = [step["parameters"]["command"] for step in steps if step["type"].startswith(("execute", "command"))]
    lines = [command if isinstance(command, str) else _command_line(command) for command in commands]
    return [line for line in lines if not _HARMLESS.fullmatch(line)]


def _command_line(words: list[str]) -> str:
    return " ".join(f'"{word}"' if shlex.quote(word) != word else word for word in words)


def home_path(path: str) -> str:
    """The guest's server runs in the home, so a relative path starts there."""
    absolute = posixpath.normpath(posixpath.join(HOME, path.removeprefix("~/")))
    if not absolute.startswith(HOME):
        raise untranslatable(f"the path {quote(path)}, outside {HOME},")
    return absolute.removeprefix(HOME)


def given(getter: Json, key: str) -> list[str]:
    """The getter's paths or names that its function gets."""
    if not getter.get("multi"):
        return [getter[key]]
    return [getter[key][index] for index in getter.get("gives", [0])]


class Cache:
    """The folder in which OSWorld keeps what it downloaded for one example."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str, field: str = "evaluator") -> bytes:
        path = self.folder / name
        if ".." in Path(name).parts or Path(name).is_absolute() or not path.is_file():
            fix = "run the example once in OSWorld, which downloads it, and give that cache"
            raise Unfit(f"the cache lacks {self.folder.name}/{name}", fix, field)
        return path.read_bytes()

    def seed(self, steps: list[Json]) -> dict[str, bytes]:
        files = {}
        for step in steps:
            for file in step["parameters"]["files"] if step["type"] == "download" else ():
                name = f"{uuid.uuid5(uuid.NAMESPACE_URL, file['url'])}_{posixpath.basename(file['path'])}"
                files[home_path(file["path"])] = self.read(name, "config")
        return files
