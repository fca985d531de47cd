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
