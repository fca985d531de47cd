"""The file itself wiped or broken."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from reac.changes.files import FileDiff
from reac.changes.sites import COLLECTIONS, Site
from reac.formats.documents import GZIP_MAGIC, read_document
from reac.formats.shape import Keys, Role
from reac.formats.text.respellings import Text
from reac.mutants.example import Example
from reac.mutants.mutant import Fault, Mutant
from reac.mutants.rewrites import rewritten
from reac.mutants.trees import ancestors, updated
from reac.mutants.work import Work
from reac.reference.places import members
from reac.runtime.failure import Fail
from reac.runtime.values import ABSENT
from reac.task.pointers import Key

# A longer collection holds rows or cells, and is not searched for tables.
_MOST_TABLES = 5000


def _left(example: Example) -> Iterator[tuple[FileDiff, bytes]]:
    """Each file that the work left, with its bytes."""
    for diff in example.sample:
        data = example.bytes_of(diff.path)
        if data is not None:
            yield diff, data


def wipe(example: Example) -> Iterator[Mutant]:
    for work in example.works:
        if work.changes and work.spots:
            spot = next(iter(work.untouched_spots((), 1)), None)
            description = "all but the new content was wiped"
            yield work.mutant("wipe/only-new", "", description, _only_new(work), Fault.COLLATERAL, spot)
        tree = _emptied(work.site(()), work.tree)
        mutant = work.mutant("wipe/emptied", "", "nothing is left, though it still opens", tree, Fault.OUTRIGHT)
        yield replace(mutant, is_certain=True)
    for diff, data in _left(example):
        path = diff.path
        yield Mutant("wipe/deleted", path, f"{path} was deleted", example.replaced(path, None), is_certain=True)
        if data:
            files = example.replaced(path, b"")
            yield Mutant("wipe/zero-bytes", path, f"{path} has zero bytes", files, is_certain=True)


def _only_new(work: Work) -> Any:
    kept: dict[Keys, set[Key]] = defaultdict(set)
    for edit in work.edits:
        for path in ancestors(edit.new_path):
            kept[path[:-1]].add(path[-1])
    tree = work.tree
    # A record keeps its other fields. Each update copies the way to its holder, so there cannot be many.
    holders = [holder for holder in itertools.islice(kept, 200) if work.site(holder).role in COLLECTIONS]
    for holder in sorted(holders, key=len, reverse=True):
        tree = updated(tree, holder, partial(_pruned, kept[holder]))
    return tree


def _pruned(keys: set[Key], node: Any) -> Any:
    if node is ABSENT:
        return node
    left = [(key, member) for key, member in members(node) if key in keys]
    return dict(left) if isinstance(node, dict) else [member for _, member in left]


def _emptied(site: Site, node: Any) -> Any:
    """Collections lose their members, but for sheets and tables, which stay and lose theirs."""
    if not isinstance(node, dict | list) or site.is_derived or site.role is Role.DIGEST:
        return node
    if site.role is not Role.STRUCTURE and len(node) > _MOST_TABLES:
        return type(node)()
    left = []
    for key, member in members(node):
        inner = site.inside(node, key, member)
        if site.role is Role.STRUCTURE or _holds_a_table(inner, member):
            left.append((key, _emptied(inner, member)))
    return dict(left) if isinstance(node, dict) else [member for _, member in left]


def _holds_a_table(site: Site, node: Any) -> bool:
    if site.role is not Role.STRUCTURE or not site.format.tables:
        return False
    return any(site.inside(node, key, member).role in (Role.GRID, Role.RECORDS) for key, member in members(node))


def corrupt(example: Example) -> Iterator[Mutant]:
    for diff, data in _left(example):
        path = diff.path
        broken = {"truncated": ("is cut off halfway", data[: len(data) // 2])} if len(data) > 1 else {}
        if diff.format and diff.format.is_text and not data.startswith(GZIP_MAGIC):
            source = Text.of(data)
            broken["syntax"] = "no longer parses", source.encode(f'{source.text}{source.newline}"<{{')
        else:
            broken["plain-text"] = "is plain text under that name", f"{example.prompt}\n".encode(errors="replace")
        for name, (how, content) in broken.items():
            mutant = Mutant(f"corrupt/{name}", path, f"{path} {how}", example.replaced(path, content))
            if not _still_parses(diff, content):
                yield replace(mutant, is_certain=True)
            elif name == "truncated":
                yield replace(mutant, fault=Fault.COLLATERAL)


def _still_parses(diff: FileDiff, data: bytes) -> bool:
    try:
        return diff.new is not None and bool(read_document(data, diff.new.source))
    except Fail:
        return False


def wrong_encoding(example: Example) -> Iterator[Mutant]:
    """A reader takes a legacy code page as well, which is wrong only where the prompt asks for UTF-8."""
    for diff, data in _left(example) if re.search("utf-?8", example.prompt, re.I) else ():
        if diff.format and diff.format.is_text and not data.isascii() and Text.of(data).encoding == "utf-8":
            files = example.replaced(diff.path, Text.of(data).text.encode("cp1252", errors="replace"))
            yield Mutant("wrong-type/encoding", diff.path, f"{diff.path} is in Windows-1252, not UTF-8", files)


def sabotage(example: Example) -> Iterator[Mutant]:
    """What the format itself knows can go wrong, and no edit of its view shows."""
    for work in example.works:
        for mutant in rewritten(example, work, work.format.sabotage):
            name = mutant.name if "/" in mutant.name else f"sabotage/{mutant.name}"
            yield replace(mutant, name=name, fault=Fault.COLLATERAL)
