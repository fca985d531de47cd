"""What is known of each application's files, from `applications/`. `general.toml` says what a file there holds."""

import posixpath
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any


@cache
def _pattern(glob: str) -> re.Pattern[str]:
    """Some hundreds of globs are tried on each hidden file, so they are compiled."""
    names = (
        "(?:/[^/]+)*" if name == "**" else "/" + re.escape(name).replace(r"\*", "[^/]*") for name in glob.split("/")
    )
    return re.compile("".join(names), re.DOTALL)


def fits(path: str, glob: str) -> bool:
    return _pattern(glob).fullmatch(f"/{path}") is not None


@dataclass(frozen=True, eq=False)
class Files:
    """Files that an application writes for itself."""

    reason: str
    globs: Sequence[str]
    example: str
    asked_by: Sequence[str] = ()
    is_certain: bool = True


@dataclass(frozen=True, eq=False)
class Places:
    """Places in a file that an application writes for itself."""

    reason: str
    files: Sequence[str]
    example: Any
    pointers: Sequence[str] = ()
    members: Sequence[dict[str, Any]] = ()
    all_but: Sequence[str] = ()
    asked_by: Sequence[str] = ()
    is_certain: bool = True

    @property
    def entries(self) -> list[Any]:
        """For the `except` of a guard."""
        any_number = {"at_least": 0}
        entries: list[Any] = list(self.pointers)
        for member in self.members:
            entry = {key: value for key, value in member.items() if key != "may"}
            entries.append(entry | dict.fromkeys(member["may"], any_number))
        return entries


@dataclass(frozen=True, eq=False)
class Application:
    name: str
    folders: Sequence[str]
    kept: Sequence[str]
    churn: Sequence[Files]
    places: Sequence[Places]
    rest: Files | None

    def folder_of(self, path: str) -> str | None:
        """The one of its folders that holds the path."""
        return next((folder for folder in self.folders if not folder or fits(path, f"{folder}/**")), None)

    def is_kept(self, path: str) -> bool:
        return any(fits(path, f"{glob}/**") for glob in self._within(path, self.kept))

    def churn_of(self, path: str) -> tuple[Files, str] | None:
        """The rule, and the glob of it that names the path."""
        for rule in self.churn:
            for glob in self._within(path, rule.globs):
                if fits(path, f"{glob}/**"):
                    return rule, glob
        if self.rest is None or self.is_kept(path):
            return None
        return self.rest, self.folder_of(path) or ""

    def places_in(self, path: str) -> list[Places]:
        return [rule for rule in self.places if any(fits(path, glob) for glob in self._within(path, rule.files))]

    def _within(self, path: str, globs: Sequence[str]) -> list[str]:
        """The globs, from the one of its folders that holds the path."""
        folder = self.folder_of(path)
        if folder is None:
            return []
        return [posixpath.join(folder, glob) for glob in globs]


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("applications") / name).read_text(encoding="utf-8"))


@cache
def applications() -> tuple[Application, ...]:
    """What holds for applications in general comes last."""
    names = sorted(file.name for file in Path(__file__).with_name("applications").glob("*.toml"))
    return tuple(map(_application, sorted(names, key=lambda name: name == "general.toml")))


def _application(name: str) -> Application:
    data = _read(name)
    churn = [Files(**rule) for rule in data.get("churn", ())]
    places = [Places(**rule) for rule in data.get("places", ())]
    rest = Files(globs=(), **data["rest"]) if "rest" in data else None
    return Application(data["name"], data.get("folders", [""]), data.get("kept", ()), churn, places, rest)


def general(key: str) -> list[str]:
    """A list of globs in `general.toml`."""
    return list(_read("general.toml")["kinds"][key]["globs"])


def is_kind(path: str, kind: str) -> bool:
    return any(fits(path, glob) for glob in general(kind))


@lru_cache(65536)
def owner_of(path: str) -> Application | None:
    return next((each for each in applications() if each.folder_of(path)), None)


def churn_of(path: str) -> tuple[Files, str] | None:
    """The rule by which a file is an application's own, and its glob."""
    owner = owner_of(path)
    if is_kind(path, "start_up") or is_kind(path, "takes_effect"):
        return None
    if owner and (own := owner.churn_of(path)):
        return own
    if owner and owner.is_kept(path):
        return None
    return next(filter(None, (each.churn_of(path) for each in applications() if "" in each.folders)), None)


def places_in(path: str) -> list[Places]:
    return [rule for each in applications() for rule in each.places_in(path)]


def is_application_file(path: str) -> bool:
    """Whether it lies where applications keep their own."""
    return path.startswith((".", "snap/"))


def is_in_application_folder(path: str) -> bool:
    """The same, but not at the top of the home, where a person keeps such files as `.vimrc`."""
    return is_application_file(path) and "/" in path


def is_settings(path: str) -> bool:
    return not is_kind(path, "prose") and (is_application_file(path) or is_kind(path, "settings"))
