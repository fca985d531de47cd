"""How a task spells a path under the home."""

import posixpath
import re

from reac.task.origin import Location
from reac.task.problems import Problems, quote

# In a glob that has been read, this stands for a star that is meant as itself. No file name can hold it.
LITERAL_STAR = "\0"


def read_path(path: str, at: Location, problems: Problems, base: str = "the home") -> str:
    """Each path has one spelling, since another would name nothing and so pass every `_absent` check."""
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", path):
        problems.error(at, f"the path {quote(path)} holds a character that no file name can", "remove it")
        return path
    names = path.split("/")
    if {"", ".", ".."} & set(names) or "\\" in path or names[0] == "~":
        from_home = re.sub(r"^(~|/home/[^/]+)/", "", path.replace("\\", "/"))
        plain = posixpath.normpath(f"/{from_home}").lstrip("/")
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
        has_drive = not path.startswith("/")
        home_names = [name for name in home.split("/") if name]
        start, names = names[: len(home_names)], names[len(home_names) :]
        if has_drive != is_windows or not _same_names(start, home_names, ignore_case=is_windows):
            return None
    if not names or ".." in names or "\0" in path:
        return None
    return "/".join(names)


def _same_names(ours: list[str], theirs: list[str], *, ignore_case: bool) -> bool:
    if ignore_case:
        return [name.lower() for name in ours] == [name.lower() for name in theirs]
    return ours == theirs


def read_glob(glob: str, at: Location, problems: Problems) -> str:
    """In a task's glob, `\\*` is a star that is meant as itself, and `\\\\` a backslash."""
    read_path(re.sub(r"\\[*\\]", "_", glob), at, problems)
    return re.sub(r"\\([*\\])", lambda escape: LITERAL_STAR if escape[1] == "*" else "\\", glob)


def literal_glob(path: str) -> str:
    """The glob, as a task writes it, that names just this path."""
    return re.sub(r"([*\\])", r"\\\1", path)
