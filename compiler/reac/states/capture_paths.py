"""Which of a capture's files REA's export owns, and under which paths it serves them."""

import posixpath
import re
from collections.abc import Collection, Iterable
from typing import Any

from reac.task.model import is_under

# A file directly in one of these is owned alone, without its folder.
_SHARED_FOLDERS = ("", ".config", ".local", ".local/share", ".local/state", ".cache")
# Toolkits and desktop services keep these for all applications.
_DESKTOP_FILES = re.compile(
    r"(\.cache|\.dbus|\.(config|local/share)/(dconf|gtk-[\d.]+|ibus|pulse|fontconfig|Trash|gvfs-metadata|keyrings"
    r"|QtProject\.conf|mimeapps\.list|recently-used\.xbel))(/.*)?"
)


class CapturePaths:
    """`recorded` holds the absolute path of every file in the capture."""

    def __init__(self, result: dict[str, Any], recorded: Collection[str]) -> None:
        self.result = result
        self.home: str = result["host"]["home"].rstrip("/")
        self.application = result.get("application") or {}
        spelled = [entry["path"].rstrip("/") for entry in self.application.get("state_directories") or ()]
        physical = [path.rstrip("/") for path in result["state"].get("state_directories") or ()]
        pairs = zip(physical, spelled, strict=True) if len(physical) == len(spelled) else ()
        links = [(real, link) for real, link in pairs if real not in spelled and is_under(link, self.home)]
        self._links = sorted(links, key=lambda pair: -len(pair[0]))
        self.files = set(self._served(recorded))
        self.state_folders = self._state_folders(self._served(spelled))

    def served(self, path: str) -> str | None:
        """The path from the home, through the innermost linked state folder; None if it lies outside."""
        for real, link in self._links:
            if is_under(path, real):
                path = link + path.removeprefix(real)
                break
        return path.removeprefix(self.home + "/") if path.startswith(self.home + "/") else None

    def owned(self) -> tuple[str, ...]:
        roots = set(self.state_folders)
        for path in self._used_files():
            if not any(is_under(path, folder) for folder in self.state_folders):
                parent = posixpath.dirname(path)
                roots.add(path if parent in _SHARED_FOLDERS else parent)
        outermost = (root for root in roots if not any(root != other and is_under(root, other) for other in roots))
        return tuple(sorted(outermost))

    def _served(self, paths: Iterable[str]) -> list[str]:
        return [served for served in map(self.served, paths) if served]

    def _state_folders(self, candidates: list[str]) -> tuple[str, ...]:
        """Those that hold files, in the files' spelling: GIMP makes .config/GIMP where .config/gimp is expected."""
        folders = {
            path[: len(folder)]
            for folder in candidates
            for path in self.files
            if is_under(path.lower(), folder.lower())
        }
        return tuple(sorted(folders))

    def _used_files(self) -> set[str]:
        """Those that the application held open, was given or named in a title."""
        session, state = self.result.get("session") or {}, self.result["state"]
        opened = [entry["path"] if isinstance(entry, dict) else entry for entry in session.get("opened_files") or ()]
        for checkpoint in state["checkpoints"]:
            changes = checkpoint.get("changes", ())
            opened += [change["path"] for change in changes if change.get("opened_by_application")]
        used = {path for path in self._served(opened) if path in self.files and not _DESKTOP_FILES.fullmatch(path)}
        selected = self._served([*(self.application.get("argv") or ()), *(state.get("selected_paths") or ())])
        titles = "\n".join(_titles(session.get("windows") or ()))
        for path in self.files:
            is_named = re.search(rf"(?<![\w.-]){re.escape(posixpath.basename(path))}(?![\w.-])", titles)
            if is_named or any(is_under(path, given) for given in selected):
                used.add(path)
        return {path for path in used if not is_under(path, ".local/share/Trash")}


def _titles(windows: Iterable[dict[str, Any]]) -> list[str]:
    titles = [title for window in windows for title in (window.get("title"), *(window.get("titles") or ())) if title]
    return [title["title"] if isinstance(title, dict) else title for title in titles]
