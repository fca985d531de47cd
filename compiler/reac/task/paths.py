"""How a task spells a path under the home."""

import posixpath
import re

from reac.task.origin import Location
from reac.task.problems import Problems, quote


def read_path(path: str, at: Location, problems: Problems, base: str = "the home") -> str:
    """Each path has one spelling, since another would name nothing and so pass every `_absent` check."""
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", path):
        problems.error(at, f"the path {quote(path)} holds a character that no file name can", "remove it")
        return path
    names = path.split("/")
    if {"", ".", ".."} & set(names) or "\\" in path or names[0] == "~":
        plain = posixpath.normpath("/" + re.sub(r"^(~|/home/[^/]+)/", "", path.replace("\\", "/"))).lstrip("/")
        fix = f"write {quote(plain)}" if plain and ".." not in names else f"give a path inside {base}"
        message = f"the path {quote(path)} must be given from {base}, with no leading or trailing /, no \\, `.` or `..`"
        problems.error(at, message, fix)
    return path


def glob_root(glob: str) -> str:
    """The folder that holds every match."""
    return glob.partition("*")[0].rpartition("/")[0] if "*" in glob else glob


def home_path(path: str, home: str) -> str | None:
    """The path from the home, given that or an absolute one; None if it is not under the home."""
    is_windows = not home.startswith("/")
    if is_windows:
        path, home = path.replace("\\", "/"), home.replace("\\", "/")
    names = [name for name in path.removeprefix("~/").split("/") if name not in ("", ".")]
    if re.match(r"/|[A-Za-z]:[\\/]", path):
        root = [name for name in home.split("/") if name]
        fold = str.lower if is_windows else str
        if path.startswith("/") == is_windows or list(map(fold, names[: len(root)])) != list(map(fold, root)):
            return None
        names = names[len(root) :]
    return "/".join(names) if names and ".." not in names and "\0" not in path else None


def read_glob(glob: str, at: Location, problems: Problems) -> str:
    """`\\*` is a star that is meant as itself, which is a NUL from here on, and `\\\\` a backslash."""
    read_path(re.sub(r"\\[*\\]", "_", glob), at, problems)
    return re.sub(r"\\([*\\])", lambda escape: "\0" if escape[1] == "*" else "\\", glob)


def literal_glob(path: str) -> str:
    """The glob, as a task writes it, that names just this path."""
    return re.sub(r"([*\\])", r"\\\1", path)
