"""`[added]`: the member, sheet or file that the seed lacks, whatever its name."""

from __future__ import annotations

import hashlib
import json
from typing import Any, Callable, Container, Iterator, Mapping, Sequence

from reac.runtime.failure import Fail
from reac.runtime.home import Home
from reac.runtime.listing import list_files, name_fits

ADDED = "[added]"


def member_texts(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and isinstance(node.get("text"), str):
        yield node["text"]
    elif isinstance(node, (dict, list)):
        for key in sorted(node) if isinstance(node, dict) else range(len(node)):
            yield from member_texts(node[key])


def member_identity(member: Any, key: Sequence[str]) -> str:
    """What tells a member from the others: the fields that name it, or else its words, or else all of it."""
    if key and hasattr(member, "get") and all(member.get(field) is not None for field in key):
        named = [member.get(field) for field in key]
    else:
        named = list(member_texts(member)) or [member]
    return hashlib.sha256(json.dumps(named, sort_keys=True).encode()).hexdigest()[:12]


def added_is(member: Any, key: Sequence[str], known: Container[str]) -> bool:
    return member_identity(member, key) not in known


def added_name(number: int) -> str:
    return "(added)" if number == 1 else f"(added {number})"


def with_added_named(view: Any, key: str, known: Sequence[str], rename: Callable[[Any, Mapping[str, str]], Any]) -> Any:
    """Name the members at `key` that the seed lacks by their order, also wherever they are referred to."""
    added = [member["name"] for member in view[key] if member["name"] not in known]
    return rename(view, {name: added_name(number) for number, name in enumerate(added, 1)}) if added else view


def added_file(paths: Sequence[str], pattern: str, known: Container[str]) -> str | None:
    """Which of a folder's files the pattern names; None if none."""
    folder, _, name = pattern.rpartition("/")
    siblings = [path for path in paths if path.rpartition("/")[0] == folder and path not in known]
    added = [path for path in siblings if name_fits(path.rpartition("/")[2], name.split(ADDED))]
    if len(added) > 1:
        raise Fail("ambiguous", f"may be any of {len(added)} new files")
    return added[0] if added else None


def find_added_file(home: Home, pattern: str, known: Container[str]) -> None:
    """From here on, the pattern is another name for the file."""
    if pattern not in home.aliases:
        paths = list_files(home, pattern.rpartition("/")[0], lambda path: path.count("/") > pattern.count("/"))
        home.alias(pattern, added_file(paths, pattern, known) or pattern + "/none")
